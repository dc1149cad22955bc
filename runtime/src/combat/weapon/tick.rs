//! A weapon's tick: each shot, reload and projectile step at its own moment, in order.

use std::f64::consts::FRAC_PI_2;

use super::air::Round;
use super::events::count;
use super::firing::{Firing, stream};
use super::funds::Funds;
use super::handling::{Handling, Scatter};
use super::mechanism::{Mechanism, Step, Strength, Waits};
use super::{Action, ReloadState, Shot, WeaponEvent, WeaponState};
use crate::combat::limits::{END_OF_TIME, NEVER, bounded_micros};
use crate::combat::{Arena, Look, Pools, Scene};
use crate::time::seconds;
use crate::{Error, Rng};

/// What a weapon shares with others during a call. The default is nothing, so that weapons can tick in parallel.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Shared<'a> {
    /// The arena that takes its hits. With none, each [`Impact`](super::Impact) only reports its [`Blow`](super::Blow).
    pub arena: Option<&'a mut Arena>,
    /// Its holder's shared pools. With none, it draws on its own copy of each.
    pub pools: Option<&'a mut Pools>,
}

impl<'a> Shared<'a> {
    /// The same, with an arena.
    #[must_use]
    #[inline]
    pub fn arena(self, arena: &'a mut Arena) -> Self {
        Self { arena: Some(arena), ..self }
    }

    /// The same, with the holder's shared pools.
    #[must_use]
    #[inline]
    pub fn pools(self, pools: &'a mut Pools) -> Self {
        Self { pools: Some(pools), ..self }
    }
}

/// A stretch of time in which a weapon only waits. Most ticks fall inside one, and do nothing but add to `passed`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Lull {
    /// The microseconds that the mechanism and the handling have yet to be told of.
    passed: u64,
    length: u64,
}

/// How far a weapon has got in one tick. Times are microseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    dt: u64,
    /// The start of the tick on the arena's clock.
    arena_start: u64,
    offset: u64,
    shots_left: u32,
}

impl Progress {
    /// For what happens at once, between ticks.
    fn instant(shared: &Shared<'_>) -> Self {
        Self { dt: 0, arena_start: shared.arena.as_ref().map_or(0, |arena| arena.now()), offset: 0, shots_left: 0 }
    }
}

/// A weapon, taken apart for one call.
pub(super) struct Tick<'a, S: ?Sized, E> {
    mechanism: &'a mut Mechanism,
    handling: &'a mut Handling,
    lull: &'a mut Lull,
    funds: Funds<'a>,
    firing: Firing<'a, S, E>,
    look: Look,
    shots_left: u32,
}

impl WeaponState {
    /// Lets `dt` seconds of world time pass. Shots along `look`, reloads, projectile steps and blasts each
    /// happen at their own moment in it, so the result is the same at any frame rate. Input counts from its
    /// start. A negative or non-finite `dt` counts as zero. Allocates nothing.
    ///
    /// This plays one weapon's whole tick. For weapons that share targets or pools, use a
    /// [`WeaponScheduler`](super::WeaponScheduler).
    ///
    /// The first call draws once from `rng` to [seed](Self::set_seed) the weapon. Later calls draw nothing.
    ///
    /// # Errors
    /// The arena belongs to another bundle, as after retuning only one of the two. Nothing is changed.
    #[inline(always)]
    pub fn tick(
        &mut self,
        dt: f64,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        arena: &mut Arena,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) -> Result<(), Error> {
        self.tick_with(dt, look, scene, Shared::default().arena(arena), rng, on_event)
    }

    /// As [`tick`](Self::tick), with no arena or with shared pools.
    ///
    /// # Errors
    /// The arena or the pools belong to another bundle. Nothing is changed.
    #[inline(always)]
    pub fn tick_with(
        &mut self,
        dt: f64,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        mut shared: Shared<'_>,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) -> Result<(), Error> {
        self.check_bundles(&shared)?;
        let dt = bounded_micros(dt);
        if let Some(arena_start) = self.pass_if_quiet(dt, &mut shared) {
            self.play_whole_tick((dt, arena_start), look, scene, shared, rng, on_event);
        }
        Ok(())
    }

    #[inline(never)]
    fn play_whole_tick(
        &mut self,
        (dt, arena_start): (u64, u64),
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        shared: Shared<'_>,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) {
        let progress = self.begin_tick(dt, arena_start);
        self.take_apart(progress, look, scene, shared, rng, on_event).run(NEVER);
    }

    /// Fires one round at once, whatever the trigger, the cadence and the wind-up say: a shot that a script
    /// or a server has decided on, or a mine going off. It is fully charged. Returns false when the
    /// weapon is empty or reloading, or a pool cannot pay.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    pub fn fire_now(
        &mut self,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        arena: &mut Arena,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) -> Result<bool, Error> {
        self.fire_now_with(look, scene, Shared::default().arena(arena), rng, on_event)
    }

    /// As [`fire_now`](Self::fire_now), with no arena or with shared pools.
    ///
    /// # Errors
    /// As for [`tick_with`](Self::tick_with).
    pub fn fire_now_with(
        &mut self,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        shared: Shared<'_>,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) -> Result<bool, Error> {
        self.check_bundles(&shared)?;
        if self.is_removed() {
            return Ok(false);
        }
        self.wake();
        let mut tick = self.take_apart(Progress::instant(&shared), look, scene, shared, rng, on_event);
        let rule = tick.firing.rule;
        let is_loaded = tick.mechanism.reload == ReloadState::Idle && !tick.mechanism.is_empty();
        if !is_loaded || tick.funds.waits(rule, 0).shot > 0 {
            return Ok(false);
        }
        let strength = tick.mechanism.fire_forced(&rule.cadence);
        tick.shoot(strength);
        Ok(true)
    }

    /// Sets off one round's blasts at `point` with no shot, and leaves its submunitions out.
    pub(in crate::combat) fn detonate(
        &mut self,
        point: [f64; 3],
        scene: &mut impl Scene,
        arena: &mut Arena,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) {
        self.wake();
        let shared = Shared::default().arena(arena);
        let mut tick = self.take_apart(Progress::instant(&shared), Look::default(), scene, shared, rng, on_event);
        tick.firing.set_off_blasts(Round { stage: 0, shot: 0, power: 1.0 }, point.into(), 0.0, None);
    }

    #[inline]
    pub(super) fn check_bundles(&self, shared: &Shared<'_>) -> Result<(), Error> {
        let bundle = self.weapon().bundle();
        let is_foreign = shared.arena.as_ref().is_some_and(|arena| arena.bundle() != bundle)
            || shared.pools.as_ref().is_some_and(|pools| pools.bundle() != bundle);
        if is_foreign && !self.is_removed() {
            return Err(Error::ForeignHandle { kind: "weapon" });
        }
        Ok(())
    }

    /// Passes a tick of `dt` in which nothing can happen. For any other, gives its start on the arena's clock.
    #[inline(always)]
    pub(super) fn pass_if_quiet(&mut self, dt: u64, shared: &mut Shared<'_>) -> Option<u64> {
        let arena_start = shared.arena.as_mut().map_or(0, |arena| arena.begin_weapon_tick(&mut self.arena_time, dt));
        if self.lull.passed + dt < self.lull.length {
            self.lull.passed += dt;
            return None;
        }
        (!self.is_removed()).then_some(arena_start)
    }

    #[inline(always)]
    pub(super) fn begin_tick(&mut self, dt: u64, arena_start: u64) -> Progress {
        // A weapon with pools has no lulls, so their clock misses no tick.
        if self.rule.uses_pools {
            self.pools.pass(dt);
        }
        self.mechanism.accept_pull(&self.rule.cadence, dt);
        self.air.begin_tick(dt);
        Progress { dt, arena_start, offset: 0, shots_left: self.rule.cadence.max_shots_per_tick }
    }

    /// Ends any lull. Whatever changes the mechanism or the handling between ticks does this first.
    #[inline]
    pub(super) fn wake(&mut self) {
        let passed = std::mem::take(&mut self.lull).passed;
        self.mechanism.pass(passed);
        self.handling.pass(passed);
    }

    /// The mechanism, with the time of any lull.
    #[inline]
    pub(super) fn mechanism_now(&self) -> Mechanism {
        let mut mechanism = self.mechanism;
        mechanism.pass(self.lull.passed);
        mechanism
    }

    /// The handling, with the time of any lull.
    #[inline]
    pub(super) fn handling_now(&self) -> Handling {
        let mut handling = self.handling;
        handling.pass(self.lull.passed);
        handling
    }

    #[inline(always)]
    pub(super) fn take_apart<'a, 'shared: 'a, S: Scene + ?Sized, E: FnMut(WeaponEvent)>(
        &'a mut self,
        progress: Progress,
        look: Look,
        scene: &'a mut S,
        shared: Shared<'shared>,
        rng: &mut Rng,
        tell: E,
    ) -> Tick<'a, S, E> {
        if self.seed.is_none() {
            self.set_seed(rng.next_u64());
        }
        let Progress { dt, arena_start, offset, shots_left } = progress;
        Tick {
            mechanism: &mut self.mechanism,
            handling: &mut self.handling,
            lull: &mut self.lull,
            funds: Funds { own: &mut self.pools, shared: shared.pools, dt },
            firing: Firing {
                rule: &self.rule,
                holder: &self.holder,
                air: &mut self.air,
                counters: &mut self.counters,
                seed: self.seed.unwrap_or_default(),
                hit_rng: &mut self.hit_rng,
                scene,
                arena: shared.arena,
                arena_start,
                offset,
                tell,
            },
            look,
            shots_left,
        }
    }
}

impl<S: Scene + ?Sized, E: FnMut(WeaponEvent)> Tick<'_, S, E> {
    /// Plays what ranks below `end`. Returns the rank of what is next, or `None` when the tick is over.
    ///
    /// A step of the mechanism ranks as twice its moment, and that of a round in the air as one more.
    #[inline(always)]
    pub fn run(&mut self, end: u64) -> Option<u64> {
        let (rule, dt) = (self.firing.rule, self.funds.dt);
        loop {
            let (now, lag) = (self.firing.offset, std::mem::take(self.lull).passed);
            let waits = if rule.uses_pools { self.funds.waits(rule, now) } else { Waits::default() };
            let (wait, step) = self.mechanism.next(rule, waits);
            let is_over_limit = step == Step::Start && self.shots_left == 0;
            let moment = if is_over_limit { NEVER } else { now.saturating_add(wait - lag) };
            let has_work = is_over_limit | self.mechanism.pull | rule.uses_pools | !self.firing.air.is_empty();
            if moment > dt && !has_work {
                *self.lull = Lull { passed: lag + dt - now, length: wait.min(END_OF_TIME) };
                return None;
            }
            let mut rank = if moment <= dt { 2 * moment } else { 2 * dt + 1 };
            if !self.firing.air.is_empty() {
                rank = self.firing.run_air(rank.min(end)).clamp(2 * now, rank);
            }
            self.mechanism.pass(lag + rank / 2 - now);
            self.handling.pass(lag + rank / 2 - now);
            self.firing.offset = rank / 2;
            if rule.reserve_pool.is_some() {
                self.mechanism.reserve = self.funds.spare_rounds(rule, rank / 2);
            }
            // What a shared pool holds at the end is known only when every other weapon has paid.
            let is_over = rank > 2 * dt;
            if rank >= end && !(is_over && self.funds.shared.is_none()) {
                return Some(rank);
            }
            if is_over {
                self.firing.air.end_tick(rule);
                return None;
            }
            self.take_step(step);
        }
    }

    pub fn progress(&self) -> Progress {
        let Firing { arena_start, offset, .. } = self.firing;
        Progress { dt: self.funds.dt, arena_start, offset, shots_left: self.shots_left }
    }

    #[inline(always)]
    fn take_step(&mut self, step: Step) {
        let rule = self.firing.rule;
        let began = match step {
            Step::Start => self.mechanism.start(rule),
            Step::Continue => self.mechanism.go_on(rule),
            Step::Fire => false,
            Step::Cancel => return self.mechanism.cancel(),
            Step::FinishReload => return self.finish_reload(),
            Step::DryPull => return self.dry_pull(),
            Step::Refuse => return self.refuse(),
            Step::AwaitPool => return self.mechanism.wait = self.funds.waits(rule, self.firing.offset).shot,
        };
        if began {
            let strike = self.mechanism.strike.unwrap_or(0).into();
            (self.firing.tell)(WeaponEvent::Began { action: self.mechanism.action, strike });
        } else if step == Step::Fire || self.mechanism.action == Action::Idle {
            self.shots_left = self.shots_left.saturating_sub(1);
            let strength = self.mechanism.fire(rule);
            self.shoot(strength);
        }
    }

    fn finish_reload(&mut self) {
        let rule = self.firing.rule;
        let rounds = self.mechanism.finish_reload(&rule.cadence);
        self.funds.take_rounds(rule, rounds, self.firing.offset);
        count(&mut self.firing.counters.reloads, 1u8);
        (self.firing.tell)(WeaponEvent::Reloaded { rounds });
    }

    fn dry_pull(&mut self) {
        if self.mechanism.refuse() {
            count(&mut self.firing.counters.dry_pulls, 1u8);
            (self.firing.tell)(WeaponEvent::DryPull);
        }
        if self.mechanism.start_auto_reload(&self.firing.rule.cadence) {
            (self.firing.tell)(WeaponEvent::ReloadStarted);
        }
    }

    fn refuse(&mut self) {
        let rule = self.firing.rule;
        if self.mechanism.refuse()
            && let Some((_, pool)) = self.funds.slowest(rule, self.firing.offset)
        {
            (self.firing.tell)(WeaponEvent::Exhausted { pool: rule.weapon().bundle().handle(pool) });
        }
    }

    #[inline(always)]
    fn shoot(&mut self, strength: Strength) {
        let firing = &mut self.firing;
        let rule = firing.rule;
        if rule.uses_pools {
            self.funds.pay_for_shot(rule, strength.cost, firing.offset);
        }
        count(&mut firing.counters.shots, 1u8);
        let round = Round { stage: 0, shot: firing.counters.shots, power: strength.power };
        // Each shot has a sequence of its own, so nothing that earlier ones hit can change where it goes.
        let mut rng = stream(firing.seed, round.shot);
        let look = self.look.checked();
        let (axis, cone, kick) = self.handling.fire(&look, &rule.handling, &mut rng);
        (firing.tell)(WeaponEvent::Shot(Shot {
            at: seconds(firing.offset),
            number: round.shot,
            strike: self.mechanism.strike.unwrap_or(0).into(),
            charge: strength.charge,
            origin: look.origin,
            direction: axis.into(),
            cone,
            kick,
            effect: rule.first.feedback.muzzle,
            shake: rule.first.feedback.shake,
        }));
        let scatter = Scatter::new(axis, cone.min(FRAC_PI_2));
        for _ in 0..rule.pellets {
            count(&mut firing.counters.pellets, 1u8);
            let direction = scatter.draw(&mut rng);
            firing.deliver(round, firing.counters.pellets, look.origin.into(), direction, strength.speed);
        }
    }
}
