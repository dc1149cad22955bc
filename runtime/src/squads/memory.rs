//! What one member knows of its enemies. Every decision reads this, and never an [`Enemy`].

use super::format::ArchivedSensesRecord;
use crate::combat::BodyId;
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::ground::distance;
use crate::time::seconds;

/// Someone whom a squad fights, and where they are.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Enemy {
    /// Who it is.
    pub id: BodyId,
    /// The point that members look for, aim at and hide from, such as its upper chest.
    pub position: [f64; 3],
}

impl Enemy {
    /// `id`, at `position`.
    pub fn new(id: BodyId, position: [f64; 3]) -> Self {
        Self { id, position }
    }
}

/// An enemy as a member remembers it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    /// Who it is.
    pub enemy: BodyId,
    /// Where it was last seen or said to be.
    pub position: [f64; 3],
    /// How sure the member is, from 0 to 1. It fades with age.
    pub confidence: f64,
    /// Whether the member saw it there itself.
    pub is_firsthand: bool,
    pub(super) age: u64,
    /// The confidence at an age of 0.
    pub(super) trust: f64,
}

impl Threat {
    /// Seconds since it was there.
    pub fn age(&self) -> f64 {
        seconds(self.age)
    }

    pub(super) fn fresh(enemy: &Enemy, trust: f64, is_firsthand: bool) -> Self {
        Self { enemy: enemy.id, position: enemy.position, confidence: trust, is_firsthand, age: 0, trust }
    }

    pub(super) fn is_in_sight(&self) -> bool {
        self.is_firsthand && self.age == 0
    }

    /// Brings `confidence` up to date, and returns whether it is still worth remembering.
    fn fade(&mut self, senses: &ArchivedSensesRecord) -> bool {
        self.confidence = self.trust * (1.0 - self.age as f64 / senses.memory.to_native().max(1) as f64);
        self.confidence > 0.0 && self.confidence >= senses.min_confidence.to_native()
    }
}

/// The strongest threats, strongest first. Of those equally strong, the nearest comes first.
#[derive(Debug)]
pub(super) struct Memory {
    threats: Reserved<Vec<Threat>>,
}

clone_by_field!(Memory { threats });

impl Memory {
    pub fn new(senses: &ArchivedSensesRecord) -> Self {
        Self { threats: Reserved::new(senses.max_threats.to_native() as usize + 1) }
    }

    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    pub fn pass(&mut self, dt: u64, senses: &ArchivedSensesRecord) {
        self.threats.retain_mut(|threat| {
            threat.age = threat.age.saturating_add(dt);
            threat.fade(senses)
        });
    }

    /// Takes a report in, unless what it knows of that enemy is newer. Returns whether the enemy is new to it.
    pub fn learn(&mut self, mut report: Threat, own: [f64; 3], senses: &ArchivedSensesRecord) -> bool {
        let known = self.threats.iter().position(|threat| threat.enemy == report.enemy);
        if let Some(index) = known {
            let known = self.threats[index];
            if known.age < report.age || known.age == report.age && known.is_firsthand && !report.is_firsthand {
                return false;
            }
            // Faint news of an enemy says where it is now, and is no reason to doubt that it exists.
            report.trust = report.trust.max(known.confidence);
        }
        if !report.fade(senses) {
            return false;
        }
        match known {
            Some(index) => self.threats[index] = report,
            None => self.threats.push(report),
        }
        self.sort(own);
        self.threats.truncate(senses.max_threats.to_native() as usize);
        known.is_none() && self.threats.iter().any(|threat| threat.enemy == report.enemy)
    }

    /// Appends a saved threat, keeping the saved order. Returns whether there was room for it.
    pub fn recall(&mut self, mut threat: Threat, senses: &ArchivedSensesRecord) -> bool {
        let has_room = self.threats.len() < senses.max_threats.to_native() as usize;
        if has_room && threat.fade(senses) {
            self.threats.push(threat);
        }
        has_room
    }

    pub fn sort(&mut self, own: [f64; 3]) {
        self.threats.sort_unstable_by(|a, b| {
            let by_distance = || distance(own, a.position).total_cmp(&distance(own, b.position));
            b.confidence.total_cmp(&a.confidence).then_with(by_distance).then(a.enemy.cmp(&b.enemy))
        });
    }

    pub fn forget(&mut self, enemy: BodyId) {
        self.threats.retain(|threat| threat.enemy != enemy);
    }

    pub fn clear(&mut self) {
        self.threats.clear();
    }
}
