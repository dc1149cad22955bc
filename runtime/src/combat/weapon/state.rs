//! One weapon in someone's hands: its controls and what can be read from it.

use std::sync::Arc;

use super::air::Air;
use super::firing::{Holder, stream};
use super::funds::{Funds, until_affordable};
use super::handling::Handling;
use super::mechanism::{Mechanism, Waits};
use super::rule::{Hold, Rule};
use super::tick::Lull;
use super::{Action, Angles, Counters, Projectile, ReloadState, Stance, Weapon, WeaponNumbers, WeaponSnapshot};
use crate::combat::limits::NEVER;
use crate::combat::reserved::clone_by_field;
use crate::combat::{BodyId, Dose, Pools};
use crate::{Adjustment, Error, Rng};

/// One weapon in someone's hands. Give it input, then [`tick`](Self::tick) it.
///
/// Making one allocates room for all the projectiles and delayed blasts that its rate of fire can leave
/// waiting. A clone has the same room, so rolling back with `clone_from` allocates nothing.
#[derive(Debug)]
pub struct WeaponState {
    pub(super) rule: Rule,
    /// The clocks of these two are behind during a `lull`.
    pub(super) mechanism: Mechanism,
    pub(super) handling: Handling,
    pub(super) lull: Lull,
    pub(super) air: Air,
    pub(super) pools: Pools,
    pub(super) holder: Holder,
    pub(super) counters: Counters,
    /// Decides where each shot goes.
    pub(super) seed: Option<u64>,
    /// Decides crits and statuses.
    pub(super) hit_rng: Rng,
    /// Where its latest tick ended on the arena's clock.
    pub(super) arena_time: u64,
    pub(super) adjustments: Arc<[Adjustment]>,
    /// For a state that is [removed](Self::is_removed).
    pub(super) kept_save: Option<Arc<WeaponSnapshot>>,
}

clone_by_field!(WeaponState {
    rule,
    mechanism,
    handling,
    lull,
    air,
    pools,
    holder,
    counters,
    seed,
    hit_rng,
    arena_time,
    adjustments,
    kept_save,
});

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
        let rule = Rule::new(weapon, numbers);
        let mut state = Self {
            mechanism: Mechanism::new(&rule),
            handling: Handling::new(&rule.handling),
            lull: Lull::default(),
            air: Air::default(),
            pools: Pools::of(weapon.bundle(), rule.costs().map(|(pool, _)| pool).chain(rule.reserve_pool)),
            holder: Holder::default(),
            counters: Counters::default(),
            seed: None,
            hit_rng: Rng::from_seed(0),
            arena_time: 0,
            adjustments: Arc::default(),
            kept_save: None,
            rule,
        };
        state.air.reserve(weapon.room(&numbers));
        if state.rule.reserve_pool.is_some() {
            let mut funds = Funds { own: &mut state.pools, shared: None, dt: 0 };
            state.mechanism.reserve = funds.spare_rounds(&state.rule, 0);
        }
        state
    }

    /// The weapon's definition.
    #[inline]
    pub fn weapon(&self) -> &Weapon {
        self.rule.weapon()
    }

    /// The numbers that it fires with.
    pub fn numbers(&self) -> WeaponNumbers {
        self.rule.numbers
    }

    /// Changes its numbers in mid-fight, as for a buff. Ammunition, aim and reload progress are kept, and
    /// rounds over a smaller capacity go back to the reserve. It allocates only if the weapon can now
    /// have more in the air than it has room for.
    ///
    /// # Errors
    /// As for [`with_numbers`](Self::with_numbers). Nothing is changed.
    pub fn set_numbers(&mut self, numbers: WeaponNumbers) -> Result<(), Error> {
        if self.is_removed() {
            return Ok(());
        }
        let numbers = self.weapon().numbers().with(numbers.replaced())?;
        if numbers == self.rule.numbers {
            return Ok(());
        }
        self.wake();
        let new = self.rule.with_numbers(numbers);
        let old = std::mem::replace(&mut self.rule, new);
        let excess = self.mechanism.fit(old.cadence.interval, &self.rule.cadence);
        self.put_back(excess);
        self.handling = self.handling.settled(&old.handling);
        self.handling.fit(old.handling.base, &self.rule.handling);
        self.air.reserve(self.rule.weapon().room(&numbers));
        Ok(())
    }

    /// Keeps rounds that no longer fit in the magazine. A pool may be shared and full, so where one is the
    /// reserve they stay loaded until they are fired.
    pub(super) fn put_back(&mut self, rounds: u32) {
        match self.rule.reserve_pool {
            None => self.add_reserve(rounds),
            Some(_) => self.mechanism.loaded = self.mechanism.loaded.map(|loaded| loaded + rounds),
        }
    }

    /// Decides its spread, recoil, crits and statuses from here on. Where its nth shot goes depends on
    /// this seed and on `n`, never on what earlier shots hit, so give a client's weapon and the server's
    /// the same one. A weapon that is given none draws one on its first tick.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Some(seed);
        // Shots count from 1, so no shot has this sequence.
        self.hit_rng = stream(seed, 0);
    }

    /// Says who holds it, as any number of the game's. Its hits and statuses carry that, and its pellets
    /// go through the body that has it as its [tag](crate::combat::Contact::tag).
    pub fn set_source(&mut self, source: Option<u64>) {
        self.holder.source = source;
    }

    /// Says which team its holder is on. Bodies of the same [team](crate::combat::Contact::team) are allies.
    pub fn set_team(&mut self, team: Option<u32>) {
        self.holder.team = team;
    }

    /// Says which body homing rounds go for. Each round keeps the lock that it was launched with.
    pub fn set_lock(&mut self, lock: Option<BodyId>) {
        self.holder.lock = lock;
    }

    /// Sets the statuses that each hit applies after the weapon's own, as for an affix. Allocates.
    ///
    /// # Errors
    /// A status is from another bundle, or a scale is out of range. Nothing is changed.
    pub fn set_extra_statuses(&mut self, statuses: impl IntoIterator<Item = Dose>) -> Result<(), Error> {
        if self.is_removed() {
            return Ok(());
        }
        let statuses = Vec::from_iter(statuses);
        statuses.iter().try_for_each(|dose| dose.check(self.weapon().bundle()))?;
        self.holder.extra_statuses = if statuses.is_empty() { Arc::default() } else { statuses.into() };
        Ok(())
    }

    /// The statuses that were set with [`set_extra_statuses`](Self::set_extra_statuses).
    pub fn extra_statuses(&self) -> &[Dose] {
        &self.holder.extra_statuses
    }

    /// Presses or releases the trigger. A press counts from the next tick, even if released before it.
    #[inline]
    pub fn set_trigger(&mut self, down: bool) {
        // Games call this in every frame, which must not end a lull.
        if down != self.mechanism.held || self.mechanism.refusal_told && !down {
            self.wake();
            self.mechanism.set_trigger(down);
        }
    }

    /// Says what the holder is doing.
    #[inline]
    pub fn set_stance(&mut self, stance: Stance) {
        if stance != self.handling.stance {
            self.wake();
            self.handling.set_stance(stance, &self.rule.handling);
        }
    }

    /// Breaks off a charge, wind-up, burst, beam or recovery, as for a dodge or a stagger. A shot that has not
    /// left costs nothing, and a combo starts again. Returns whether there was anything to break off.
    pub fn interrupt(&mut self) -> bool {
        self.wake();
        let was_busy = self.action() != Action::Idle || self.mechanism.burst_left > 0;
        self.mechanism.cancel();
        self.mechanism.pull = false;
        self.mechanism.recovery = 0;
        was_busy
    }

    /// Resumes an interrupted reload, or starts one if there is room in the magazine and a round to
    /// spare. Returns whether it did either.
    pub fn reload(&mut self) -> bool {
        self.wake();
        self.resume_reload() || self.mechanism.start_reload(&self.rule.cadence)
    }

    /// Puts a reload on hold, keeping its progress. Returns whether one was under way.
    pub fn interrupt_reload(&mut self) -> bool {
        self.wake();
        self.mechanism.switch_reload(ReloadState::Reloading, ReloadState::Interrupted)
    }

    /// Goes on with an interrupted reload. Returns whether there was one.
    pub fn resume_reload(&mut self) -> bool {
        self.wake();
        self.mechanism.switch_reload(ReloadState::Interrupted, ReloadState::Reloading)
    }

    /// Abandons any reload, and its progress.
    pub fn cancel_reload(&mut self) {
        self.wake();
        self.mechanism.end_reload();
    }

    /// Sets the rounds in the magazine, up to its capacity. A weapon with no magazine is unchanged.
    pub fn set_loaded(&mut self, rounds: u32) {
        self.wake();
        if let Some(loaded) = &mut self.mechanism.loaded {
            *loaded = rounds.min(self.rule.cadence.capacity);
        }
        if self.mechanism.is_empty() {
            self.mechanism.cancel();
        }
    }

    /// Sets the spare rounds, unless they never run out or come from a pool.
    pub fn set_reserve(&mut self, rounds: u32) {
        if self.rule.reserve_pool.is_none() && self.mechanism.reserve.is_some() {
            self.wake();
            self.mechanism.reserve = Some(rounds);
        }
    }

    /// Adds spare rounds, unless they never run out or come from a pool.
    pub fn add_reserve(&mut self, rounds: u32) {
        self.set_reserve(self.reserve().unwrap_or(0).saturating_add(rounds));
    }

    /// Rounds in the magazine. `None` for a weapon that has none.
    pub fn loaded(&self) -> Option<u32> {
        self.mechanism.loaded
    }

    /// Spare rounds. `None` when they never run out. For a pool, what it held at the latest tick.
    pub fn reserve(&self) -> Option<u32> {
        self.mechanism.reserve
    }

    /// Its own pools, such as its heat or its cooldown.
    pub fn pools(&self) -> &Pools {
        &self.pools
    }

    /// Its own pools, to set or spend. The weapon ticks, saves and retunes them.
    pub fn pools_mut(&mut self) -> &mut Pools {
        &mut self.pools
    }

    /// Where the reload stands.
    pub fn reload_state(&self) -> ReloadState {
        self.mechanism.reload
    }

    /// How far the reload has got, from 0 to 1. It is 0 when there is none.
    pub fn reload_fraction(&self) -> f64 {
        fraction(self.mechanism_now().progress, self.rule.cadence.reload)
    }

    /// Where its attack stands.
    pub fn action(&self) -> Action {
        match self.mechanism.action {
            Action::Idle if self.mechanism_now().recovery > 0 => Action::Recovering,
            action => action,
        }
    }

    /// How far the charge, wind-up or recovery has got, from 0 to 1. It is 0 in any other action.
    pub fn action_fraction(&self) -> f64 {
        let Mechanism { strike, elapsed, recovery, .. } = self.mechanism_now();
        let attack = self.rule.attack(strike);
        match (self.action(), self.rule.cadence.hold) {
            (Action::Charging, Hold::Charge { time, .. }) => fraction(elapsed, time),
            (Action::WindingUp, _) => fraction(elapsed, attack.wind_up),
            (Action::Recovering, _) => 1.0 - fraction(recovery, attack.recovery),
            _ => 0.0,
        }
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
        self.handling_now().cone(&self.rule.handling)
    }

    /// The recoil that is added to the look when it fires.
    pub fn aim_offset(&self) -> Angles {
        self.handling_now().aim(&self.rule.handling)
    }

    /// The recoil that moves only the camera.
    pub fn camera_offset(&self) -> Angles {
        self.handling_now().camera(&self.rule.handling)
    }

    /// How far the sights are raised, from 0 to 1.
    pub fn ads_progress(&self) -> f64 {
        self.handling_now().ads_progress(&self.rule.handling)
    }

    /// Its projectiles in the air, oldest first.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.air.projectiles
    }

    /// Whether it has projectiles in the air or blasts still to go off, and so must be ticked even when holstered.
    pub fn has_live_rounds(&self) -> bool {
        !self.air.is_empty()
    }

    /// What it has done since it was made.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Works the trigger as a perfect shooter would: reloads when empty, attacks as soon as it can, and
    /// charges fully. Returns the microseconds until that must be done again, or `None` if it never need be.
    pub(crate) fn operate(&mut self) -> Option<u64> {
        self.wake();
        let cadence = self.rule.cadence;
        if self.mechanism.is_empty() {
            self.reload();
        }
        let wait = match (self.mechanism.action, cadence.hold) {
            (Action::Charging, Hold::Charge { time, .. }) => {
                let left = time.saturating_sub(self.mechanism.elapsed);
                self.set_trigger(left > 0);
                left
            }
            (Action::Idle, _) if self.mechanism.reload == ReloadState::Idle => self.operate_when_idle(),
            _ => self.mechanism.next(&self.rule, Waits::default()).0,
        };
        Some(wait).filter(|wait| *wait != NEVER)
    }

    fn operate_when_idle(&mut self) -> u64 {
        self.set_trigger(false);
        if self.mechanism.is_empty() {
            let mut funds = Funds { own: &mut self.pools, shared: None, dt: 0 };
            return if self.rule.reserve_pool.is_some() { funds.waits(&self.rule, 0).spare_round } else { NEVER };
        }
        let funds = until_affordable(&self.rule, &self.pools, None, 0).map_or(0, |(wait, _)| wait);
        let ready = self.mechanism.until_ready(&self.rule.cadence);
        // A press is remembered until the weapon is ready, unless a pool holds it up.
        if funds <= ready {
            self.set_trigger(true);
            self.set_trigger(self.rule.cadence.hold != Hold::Nothing);
        }
        ready.max(funds)
    }
}

fn fraction(part: u64, whole: u64) -> f64 {
    (part as f64 / whole.max(1) as f64).min(1.0)
}
