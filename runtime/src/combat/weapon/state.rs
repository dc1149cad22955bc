//! One weapon in someone's hands: its controls and what can be read from it.

use super::flight::FlightRule;
use super::handling::{Handling, HandlingRule};
use super::mechanism::{Mechanism, MechanismRule};
use super::{
    Angles, Counters, Delivery, Falloff, Feedback, Projectile, ReloadState, Stance, Weapon, WeaponNumber, WeaponNumbers,
};
use crate::combat::DamageType;
use crate::{Error, Handle};

/// One weapon in someone's hands. Give it input, then [`tick`](Self::tick) it.
///
/// Making one for a projectile weapon allocates room for all that it may have in the air. After
/// that only snapshots allocate. A clone starts with room for only the projectiles that it holds.
#[derive(Debug, Clone)]
pub struct WeaponState {
    pub(super) weapon: Weapon,
    pub(super) numbers: WeaponNumbers,
    pub(super) rule: Rule,
    pub(super) mechanism: Mechanism,
    pub(super) handling: Handling,
    pub(super) projectiles: Vec<Projectile>,
    pub(super) counters: Counters,
    pub(super) source: Option<u64>,
}

/// The definition and its numbers, in the units that a tick works in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rule {
    pub mechanism: MechanismRule,
    pub handling: HandlingRule,
    pub flight: Option<FlightRule>,
    pub falloff: Option<Falloff>,
    pub feedback: Feedback,
    pub pellets: u32,
    pub damage_type: Handle<DamageType>,
    pub damage: f64,
    pub range: f64,
}

impl Rule {
    fn new(weapon: &Weapon, numbers: &WeaponNumbers) -> Self {
        Self {
            mechanism: MechanismRule::new(weapon, numbers),
            handling: HandlingRule::new(weapon, numbers),
            flight: match weapon.delivery() {
                Delivery::Hitscan => None,
                Delivery::Projectile { ballistics, max_in_flight } => {
                    Some(FlightRule::new(&ballistics, numbers.value(WeaponNumber::Speed), max_in_flight))
                }
            },
            falloff: weapon.falloff(),
            feedback: weapon.feedback(),
            pellets: numbers.value(WeaponNumber::Pellets) as u32,
            damage_type: weapon.damage_type(),
            damage: numbers.value(WeaponNumber::Damage),
            range: numbers.value(WeaponNumber::Range),
        }
    }
}

impl WeaponState {
    /// Full, at rest and ready to fire.
    pub fn new(weapon: &Weapon) -> Self {
        Self::with_own_numbers(weapon, weapon.numbers())
    }

    /// As [`new`](Self::new), with the numbers that were replaced in `numbers`.
    ///
    /// # Errors
    /// One of those is a number that this weapon lacks.
    pub fn with_numbers(weapon: &Weapon, numbers: WeaponNumbers) -> Result<Self, Error> {
        Ok(Self::with_own_numbers(weapon, weapon.numbers().with(numbers.replaced())?))
    }

    pub(super) fn with_own_numbers(weapon: &Weapon, numbers: WeaponNumbers) -> Self {
        let rule = Rule::new(weapon, &numbers);
        Self {
            weapon: weapon.clone(),
            numbers,
            mechanism: Mechanism::new(weapon, &rule.mechanism),
            handling: Handling::new(&rule.handling),
            projectiles: Vec::with_capacity(rule.flight.map_or(0, |flight| flight.max_in_flight)),
            counters: Counters::default(),
            source: None,
            rule,
        }
    }

    /// The weapon's definition.
    pub fn weapon(&self) -> &Weapon {
        &self.weapon
    }

    /// The numbers that it fires with.
    pub fn numbers(&self) -> WeaponNumbers {
        self.numbers
    }

    /// Changes its numbers in mid-fight, as for a buff. Ammo, aim and reload progress are kept,
    /// except rounds over a smaller capacity.
    ///
    /// # Errors
    /// As for [`with_numbers`](Self::with_numbers). Nothing is changed.
    pub fn set_numbers(&mut self, numbers: WeaponNumbers) -> Result<(), Error> {
        self.numbers = self.weapon.numbers().with(numbers.replaced())?;
        let old = std::mem::replace(&mut self.rule, Rule::new(&self.weapon, &self.numbers));
        self.mechanism.fit(old.mechanism.interval, &self.rule.mechanism);
        self.handling.fit(old.handling.base, &self.rule.handling);
        Ok(())
    }

    /// Says who holds it, as any number of the game's. Its hits and statuses carry that.
    pub fn set_source(&mut self, source: Option<u64>) {
        self.source = source;
    }

    /// Presses or releases the trigger. A press counts from the next tick, even if released before it.
    #[inline]
    pub fn set_trigger(&mut self, down: bool) {
        self.mechanism.set_trigger(down);
    }

    /// Says what the holder is doing.
    #[inline]
    pub fn set_stance(&mut self, stance: Stance) {
        self.handling.stance = stance;
    }

    /// Resumes an interrupted reload, or starts one if there is room in the magazine and a round to
    /// spare. Returns whether it did either.
    pub fn reload(&mut self) -> bool {
        self.resume_reload() || self.mechanism.start_reload(&self.rule.mechanism)
    }

    /// Puts a reload on hold, keeping its progress. Returns whether one was under way.
    pub fn interrupt_reload(&mut self) -> bool {
        self.mechanism.switch_reload(ReloadState::Reloading, ReloadState::Interrupted)
    }

    /// Goes on with an interrupted reload. Returns whether there was one.
    pub fn resume_reload(&mut self) -> bool {
        self.mechanism.switch_reload(ReloadState::Interrupted, ReloadState::Reloading)
    }

    /// Abandons any reload, and its progress.
    pub fn cancel_reload(&mut self) {
        self.mechanism.end_reload();
    }

    /// Adds spare rounds, unless they never run out.
    pub fn add_reserve(&mut self, rounds: u32) {
        self.mechanism.reserve = self.mechanism.reserve.map(|reserve| reserve.saturating_add(rounds));
    }

    /// Rounds in the magazine. `None` for a weapon that has none.
    pub fn loaded(&self) -> Option<u32> {
        self.mechanism.loaded
    }

    /// Spare rounds. `None` when they never run out.
    pub fn reserve(&self) -> Option<u32> {
        self.mechanism.reserve
    }

    /// Where the reload stands.
    pub fn reload_state(&self) -> ReloadState {
        self.mechanism.reload
    }

    /// How far the reload has got, from 0 to 1. It is 0 when there is none.
    pub fn reload_fraction(&self) -> f64 {
        (self.mechanism.progress as f64 / self.rule.mechanism.reload.max(1) as f64).min(1.0)
    }

    /// Shots left in the burst that is running.
    pub fn burst_left(&self) -> u32 {
        self.mechanism.burst_left.into()
    }

    /// What the holder was last said to be doing.
    pub fn stance(&self) -> Stance {
        self.handling.stance
    }

    /// Radians from the axis to the edge of the next shot's cone. Pellets keep within a right angle.
    #[inline]
    pub fn cone(&self) -> f64 {
        self.handling.cone(&self.rule.handling)
    }

    /// The recoil that is added to the look when it fires.
    pub fn aim_offset(&self) -> Angles {
        self.handling.aim
    }

    /// The recoil that moves only the camera.
    pub fn camera_offset(&self) -> Angles {
        self.handling.camera
    }

    /// How far the sights are raised, from 0 to 1.
    pub fn ads_progress(&self) -> f64 {
        self.handling.ads_progress
    }

    /// Its projectiles in the air, oldest first.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    /// What it has done since it was made.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Microseconds until it could fire or its reload ends, and until one of its projectiles moves.
    pub(crate) fn waits(&self) -> [Option<u64>; 2] {
        let flight = self.rule.flight.and_then(|rule| self.projectiles.iter().map(|one| one.wait(&rule)).min());
        [self.mechanism.wait(&self.rule.mechanism), flight]
    }
}
