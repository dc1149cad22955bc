//! One member of a squad: what the game tells it, and what it asks of the game.

use super::format::ArchivedSquadRecord;
use super::memory::Memory;
use super::{CoverPoint, Enemy, Role, Threat};
use crate::Error;
use crate::combat::WeaponState;
use crate::combat::limits::{SHARE, clamp_to};
use crate::combat::reserved::clone_by_field;
use crate::ground::{checked, raised};

/// What a member is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It knows of no enemy. The game may walk it anywhere, as on a patrol.
    #[default]
    Idle,
    /// It is on its way to cover.
    Moving,
    /// It is in cover.
    Hiding,
    /// It is standing up or leaning out, to look and fire.
    Peeking,
    /// It knows of an enemy, and has found nowhere to hide. It fires from wherever the game walks it.
    WithoutCover,
    /// Its health is 0.
    Down,
}

/// One member of a [`SquadState`](super::SquadState). None of its methods allocates.
#[derive(Debug)]
pub struct Member {
    pub(super) role: Role,
    pub(super) tag: u64,
    pub(super) position: [f64; 3],
    pub(super) health: f64,
    pub(super) plan: Plan,
    pub(super) memory: Memory,
    pub(super) weapon: WeaponState,
}

clone_by_field!(Member { role, tag, position, health, plan, memory, weapon });

/// Times are microseconds. All but `until_trigger` change only when the squad thinks.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Plan {
    pub activity: Activity,
    pub is_crouching: bool,
    pub point: Option<CoverPoint>,
    /// Where it stands for the peek that is under way.
    pub peek: Option<[f64; 3]>,
    /// The remembered position that it faces or fires at.
    pub aim: Option<[f64; 3]>,
    /// What is left of the peek, or of the hold.
    pub stance_left: u64,
    pub until_search: u64,
    /// Until long exposure can drive it from its point again.
    pub until_flush: u64,
    pub until_attack: u64,
    /// Until the trigger must be worked again.
    pub until_trigger: Option<u64>,
    pub shots_left: u32,
    pub exposed_for: u64,
    /// How long it is since it got nearer to its point than `closest`.
    pub stalled_for: u64,
    pub closest: Option<f64>,
    /// How long its suppression will take to drain.
    pub suppressed_for: u64,
    /// Whether it has chosen a point since it began to retreat.
    pub has_fallen_back: bool,
}

impl Member {
    pub(super) fn new(role: Role, tag: u64, position: [f64; 3], weapon: WeaponState) -> Self {
        let memory = Memory::new(&role.squad.record().senses);
        Self { role, tag, position, health: 1.0, plan: Plan::default(), memory, weapon }
    }

    /// The part that it plays.
    pub fn role(&self) -> &Role {
        &self.role
    }

    /// The game's own number for it, which is its weapon's [source](WeaponState::set_source).
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Where its feet were last said to be.
    pub fn position(&self) -> [f64; 3] {
        self.position
    }

    /// Says where its feet are. Call it whenever the game has moved it.
    ///
    /// # Errors
    /// The position is not finite. Nothing is changed.
    pub fn set_position(&mut self, position: [f64; 3]) -> Result<(), Error> {
        self.position = checked(position)?;
        Ok(())
    }

    /// Says how much of its health it has, from 0 to 1. At 0 it is [down](Activity::Down), and stops firing at once.
    pub fn set_health(&mut self, share: f64) {
        self.health = clamp_to(share, SHARE);
        if self.is_down() || self.is_retreating() {
            self.cease_fire();
        }
    }

    /// What it is doing.
    pub fn activity(&self) -> Activity {
        self.plan.activity
    }

    /// Where the game should walk it, at its role's [`speed`](Role::speed). `None` when it has nowhere to be.
    pub fn destination(&self) -> Option<[f64; 3]> {
        self.plan.peek.or(self.plan.point.map(|point| point.position))
    }

    /// The cover that it holds, or is on its way to.
    pub fn cover_point(&self) -> Option<CoverPoint> {
        self.plan.point
    }

    /// Whether it is keeping low. The game should lower its body to match.
    pub fn is_crouching(&self) -> bool {
        self.plan.is_crouching
    }

    /// The point that it sees and fires from.
    pub fn eye(&self) -> [f64; 3] {
        let role = self.role.record();
        raised(self.position, if self.plan.is_crouching { role.crouch_height } else { role.eye_height }.into())
    }

    /// The remembered position that it is facing, if it knows of an enemy.
    pub fn aim(&self) -> Option<[f64; 3]> {
        self.plan.aim
    }

    /// The enemies that it knows of, strongest first.
    pub fn threats(&self) -> &[Threat] {
        self.memory.threats()
    }

    /// Tells it where an enemy is, as when it hears a shot. `confidence` is from 0 to 1.
    ///
    /// # Errors
    /// The position is not finite. Nothing is changed.
    pub fn tell(&mut self, enemy: Enemy, confidence: f64) -> Result<(), Error> {
        checked(enemy.position)?;
        self.learn(Threat::fresh(&enemy, clamp_to(confidence, SHARE), false));
        Ok(())
    }

    /// Tells it that one shot has come close.
    pub fn suppress(&mut self) {
        let rule = &self.rules().suppression;
        let added = (rule.per_shot.to_native() * rule.drain.to_native() as f64) as u64;
        self.plan.suppressed_for = self.plan.suppressed_for.saturating_add(added).min(rule.drain.into());
        if self.is_pinned() {
            self.cease_fire();
        }
    }

    /// How suppressed it is, from 0 to 1.
    pub fn suppression(&self) -> f64 {
        self.plan.suppressed_for as f64 / self.rules().suppression.drain.to_native().max(1) as f64
    }

    /// Whether it is too suppressed to peek or fire.
    pub fn is_pinned(&self) -> bool {
        self.plan.suppressed_for > 0 && self.suppression() >= self.rules().suppression.pinned_at.to_native()
    }

    /// Whether it is so badly hurt that it has stopped firing, and keeps away.
    pub fn is_retreating(&self) -> bool {
        !self.is_down() && self.health <= self.role.record().retreat_below.to_native()
    }

    /// Its weapon.
    pub fn weapon(&self) -> &WeaponState {
        &self.weapon
    }

    /// Its weapon, to give it ammunition or other numbers, or to replace it. The squad ticks, saves and retunes it.
    pub fn weapon_mut(&mut self) -> &mut WeaponState {
        &mut self.weapon
    }

    #[inline]
    pub(super) fn rules(&self) -> &ArchivedSquadRecord {
        self.role.squad.record()
    }

    #[inline]
    pub(super) fn is_down(&self) -> bool {
        self.health == 0.0
    }

    /// Returns whether the enemy is new to it.
    pub(super) fn learn(&mut self, report: Threat) -> bool {
        !self.is_down() && self.memory.learn(report, self.position, &self.role.squad.record().senses)
    }
}
