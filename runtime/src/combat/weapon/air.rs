//! What a weapon has fired and is still waiting on: projectiles and delayed blasts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;

use super::figures::Room;
use super::rule::Rule;
use crate::combat::BodyId;
use crate::combat::limits::{MAX_IN_FLIGHT, NEVER};
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::time::seconds;

/// A projectile in the air.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Projectile {
    /// Tells it from the weapon's other projectiles, in events and across snapshots.
    pub id: u64,
    /// Where its latest step ended.
    pub position: [f64; 3],
    /// Metres a second.
    pub velocity: [f64; 3],
    /// Metres travelled along its path.
    pub distance: f64,
    /// Microseconds of flight, in whole steps.
    pub(super) age: u64,
    /// Microseconds since its latest step.
    pub(super) owed: u64,
}

impl Projectile {
    /// Seconds since it was launched.
    pub fn age(&self) -> f64 {
        seconds(self.age.saturating_add(self.owed))
    }

    /// Where to draw it: [`position`](Self::position), carried on by the time since that step.
    pub fn drawn_at(&self) -> [f64; 3] {
        (DVec3::from(self.position) + DVec3::from(self.velocity) * seconds(self.owed)).into()
    }
}

/// Where a pellet or a submunition came from, and how strong it is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Round {
    /// Its place in the weapon's chain of submunitions.
    pub stage: u8,
    pub shot: u64,
    pub power: f64,
}

/// The latest bodies that a round has gone through. It can still be inside only those.
#[derive(Debug, Clone, Copy)]
pub(super) struct Passed {
    bodies: [BodyId; 16],
    len: u8,
}

impl Passed {
    pub const NONE: Self = Self { bodies: [BodyId::Tag(0); 16], len: 0 };

    /// Oldest first.
    pub fn bodies(&self) -> &[BodyId] {
        &self.bodies[..self.len.into()]
    }

    pub fn push(&mut self, body: BodyId) {
        if usize::from(self.len) == self.bodies.len() {
            self.bodies.rotate_left(1);
            self.len -= 1;
        }
        self.bodies[usize::from(self.len)] = body;
        self.len += 1;
    }
}

/// The rest of a [`Projectile`], which games do not see.
#[derive(Debug, Clone, Copy)]
pub(super) struct Flight {
    pub round: Round,
    /// Microseconds from the start of the tick, or of the next one, to its next step. `NEVER` once it has ended.
    pub due: u64,
    pub lock: Option<BodyId>,
    pub pierced: u16,
    pub bounced: u16,
    pub is_resting: bool,
    pub passed: Passed,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct DelayedBlast {
    pub round: Round,
    pub blast: u8,
    pub point: DVec3,
    /// Metres that its round travelled.
    pub distance: f64,
    /// As for [`Flight::due`].
    pub due: u64,
}

/// A position in one of the lists. At one moment projectiles go first, oldest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Waiting {
    Projectile(u32),
    Blast(u32),
}

#[derive(Debug, Default)]
pub(super) struct Air {
    /// These two go together, oldest first.
    pub projectiles: Reserved<Vec<Projectile>>,
    pub flights: Reserved<Vec<Flight>>,
    pub blasts: Reserved<Vec<DelayedBlast>>,
    /// The weapon's own projectiles that have not ended, which its `max_in_flight` limits.
    pub own_rounds: usize,
    /// Used inside a tick: what is due in it, soonest first.
    agenda: Reserved<BinaryHeap<Reverse<(u64, Waiting)>>>,
    /// The length of that tick.
    dt: u64,
}

clone_by_field!(Air { projectiles, flights, blasts, own_rounds, agenda, dt });

impl Air {
    /// Makes room for all that a weapon can have waiting.
    pub fn reserve(&mut self, room: Room) {
        /// Leaves room for shots that the game forces, and for small buffs.
        const AT_LEAST: usize = 32;
        let fit = |wanted: usize| if wanted == 0 { 0 } else { wanted.clamp(AT_LEAST, MAX_IN_FLIGHT) };
        let (projectiles, blasts) = (fit(room.projectiles), fit(room.delayed_blasts));
        let more = projectiles.saturating_sub(self.projectiles.len());
        self.projectiles.reserve_exact(more);
        self.flights.reserve_exact(more);
        let more = blasts.saturating_sub(self.blasts.len());
        self.blasts.reserve_exact(more);
        self.agenda.reserve_exact(projectiles + blasts);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.projectiles.is_empty() && self.blasts.is_empty()
    }

    #[inline]
    pub fn begin_tick(&mut self, dt: u64) {
        self.dt = dt;
        // A game may have left the last tick unfinished, or fired since.
        self.agenda.clear();
        for index in 0..self.flights.len() {
            self.schedule(self.flights[index].due, Waiting::Projectile(index as u32));
        }
        for index in 0..self.blasts.len() {
            self.schedule(self.blasts[index].due, Waiting::Blast(index as u32));
        }
    }

    /// What is due at the very end of a tick waits for the next, so that a shot at that moment always goes first.
    pub fn schedule(&mut self, due: u64, waiting: Waiting) {
        if due < self.dt {
            self.agenda.push(Reverse((due, waiting)));
        }
    }

    #[inline]
    pub fn next_in_tick(&self) -> Option<u64> {
        self.agenda.peek().map(|Reverse((due, _))| *due)
    }

    #[inline]
    pub fn pop_before(&mut self, moment: u64) -> Option<(u64, Waiting)> {
        if self.next_in_tick()? >= moment {
            return None;
        }
        self.agenda.pop().map(|Reverse(entry)| entry)
    }

    pub fn add_projectile(&mut self, projectile: Projectile, flight: Flight) {
        self.schedule(flight.due, Waiting::Projectile(self.flights.len() as u32));
        self.own_rounds += usize::from(flight.round.stage == 0);
        self.projectiles.push(projectile);
        self.flights.push(flight);
    }

    pub fn end_projectile(&mut self, index: usize) {
        self.flights[index].due = NEVER;
        self.own_rounds -= usize::from(self.flights[index].round.stage == 0);
    }

    pub fn add_blast(&mut self, blast: DelayedBlast) {
        self.schedule(blast.due, Waiting::Blast(self.blasts.len() as u32));
        self.blasts.push(blast);
    }

    /// Drops what has ended, and counts the rest from the start of the next tick.
    #[inline]
    pub fn end_tick(&mut self, rule: &Rule) {
        let dt = self.dt;
        if self.is_empty() {
            return;
        }
        let mut flights = self.flights.iter_mut();
        self.projectiles.retain_mut(|projectile| {
            let Some(flight) = flights.next().filter(|flight| flight.due != NEVER) else { return false };
            flight.due = flight.due.saturating_sub(dt);
            let step = rule.stage(flight.round.stage).flight().map_or(0, |rule| rule.step);
            projectile.owed = step.saturating_sub(flight.due);
            true
        });
        self.flights.retain(|flight| flight.due != NEVER);
        self.blasts.retain_mut(|blast| {
            let is_waiting = blast.due != NEVER;
            blast.due = blast.due.saturating_sub(dt);
            is_waiting
        });
    }
}
