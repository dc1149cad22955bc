//! Pools: energy, fuel, heat, shared ammunition and an ability's charges.
//!
//! They are all one thing: a level that is spent and then refills. The level is stored as of its last
//! change and worked out when read, so it is the same at any frame rate and a tick costs nothing.

use std::sync::Arc;

use super::format::{ArchivedSupplyRecord, PoolRecord};
use super::limits::{END_OF_TIME, MAX_BASE, NEVER, bounded_micros, clamp_to};
use super::reserved::{Reserved, clone_by_field};
use super::save::v2;
use crate::bundle::link::Link;
use crate::save::{Adjustments, Version};
use crate::time::{micros, seconds};
use crate::{Adjustment, Bundle, Change, Error, Handle};

kind! {
    /// Something that weapons spend: energy, fuel, heat, shared ammunition or an ability's charges.
    /// [`Pools`] holds the live ones.
    Pool { section: "pools", noun: "pool", record: PoolRecord, version: 2 }
}

/// How much a pool or a shield holds, and how it refills.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Supply {
    /// The most that it holds.
    pub capacity: f64,
    /// What it gains each second.
    pub refill: f64,
    /// Seconds after it was last drawn on before it refills.
    pub refill_delay: f64,
}

impl From<&ArchivedSupplyRecord> for Supply {
    fn from(record: &ArchivedSupplyRecord) -> Self {
        Self {
            capacity: record.capacity.into(),
            refill: record.refill.into(),
            refill_delay: record.refill_delay.into(),
        }
    }
}

impl Pool {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }

    /// How much it holds, and how it refills.
    pub fn supply(&self) -> Supply {
        Supply::from(&self.0.supply)
    }

    /// What it holds at first.
    pub fn start(&self) -> f64 {
        self.0.start.into()
    }

    /// The share of its capacity that it must refill to, after running out, before it can be spent again.
    pub fn lockout(&self) -> Option<f64> {
        self.0.lockout.as_ref().map(f64::from)
    }

    /// Whether all of a character's weapons draw on one such pool, and not each on its own.
    pub fn is_shared(&self) -> bool {
        self.0.shared
    }
}

/// The level of a pool or a shield. Moments are microseconds on its owner's clock.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Level {
    /// What it holds until `refills_at`. Two weapons that wind up together can leave it below zero.
    pub amount: f64,
    pub refills_at: u64,
}

impl Level {
    pub fn at(&self, moment: u64, supply: &Supply) -> f64 {
        supply.capacity.min(self.amount + supply.refill * seconds(moment.saturating_sub(self.refills_at)))
    }

    /// Sets it without delaying its refill.
    pub fn set(&mut self, amount: f64, moment: u64) {
        *self = Self { amount, refills_at: self.refills_at.max(moment) };
    }

    pub fn spend(&mut self, amount: f64, moment: u64, supply: &Supply) {
        self.set((self.at(moment, supply) - amount).max(-MAX_BASE), moment + micros(supply.refill_delay));
    }

    /// The first moment at which it holds `wanted`.
    fn reaches(&self, wanted: f64, supply: &Supply) -> u64 {
        // Ten payments of a tenth must empty it, whatever crumb the subtractions leave.
        let wanted = wanted * (1.0 - 1e-9);
        if self.amount >= wanted {
            return 0;
        }
        if wanted > supply.capacity {
            return NEVER;
        }
        self.refills_at.saturating_add(libm::ceil((wanted - self.amount) / supply.refill * 1e6) as u64)
    }

    pub fn is_valid(&self) -> bool {
        self.amount.abs() <= MAX_BASE && self.refills_at <= 2 * END_OF_TIME
    }
}

/// One live pool.
#[derive(Debug, Clone, Copy)]
pub(super) struct LivePool {
    pool: Link<Pool>,
    supply: Supply,
    /// The level that ends a lockout.
    unlocks_at: Option<f64>,
    level: Level,
    has_run_out: bool,
}

impl LivePool {
    fn new(pool: &Pool) -> Self {
        let supply = pool.supply();
        Self {
            pool: pool.0.link(),
            supply,
            unlocks_at: pool.lockout().map(|share| share * supply.capacity),
            level: Level { amount: pool.start(), refills_at: 0 },
            has_run_out: false,
        }
    }

    /// The first moment at which it can pay `cost`.
    pub fn affords_at(&self, cost: f64) -> u64 {
        match self.unlocks_at {
            Some(level) if self.has_run_out => self.level.reaches(cost.max(level), &self.supply),
            _ => self.level.reaches(cost, &self.supply),
        }
    }

    /// It has run out when it cannot pay `next_cost` as well. Paying for an attack that began before a lockout does not end it.
    pub fn pay(&mut self, cost: f64, next_cost: f64, moment: u64) {
        let is_locked = self.affords_at(0.0) > moment;
        self.level.spend(cost, moment, &self.supply);
        self.has_run_out = is_locked || self.level.reaches(next_cost, &self.supply) > 0;
    }

    pub fn amount(&self, moment: u64) -> f64 {
        self.level.at(moment, &self.supply).max(0.0)
    }

    pub fn set(&mut self, amount: f64, moment: u64) {
        self.has_run_out = self.affords_at(0.0) > moment;
        self.level.set(clamp_to(amount, 0.0..=self.supply.capacity), moment);
    }
}

/// Live pools. [`new`](Self::new) makes one character's shared pools, and each
/// [`WeaponState`](super::WeaponState) holds its own. Only making, saving and restoring them allocates.
#[derive(Debug)]
pub struct Pools {
    bundle: Bundle,
    now: u64,
    /// In the order of their links.
    live: Reserved<Vec<LivePool>>,
    adjustments: Arc<[Adjustment]>,
}

clone_by_field!(Pools { bundle, now, live, adjustments });

/// [`Pools`] as a save holds them.
#[derive(Debug, Clone, PartialEq)]
pub struct PoolsSnapshot(v2::PoolsSnapshot);
save_versions!(PoolsSnapshot: 2 => v2::PoolsSnapshot);

const NO_SUCH_POOL: Error = Error::InvalidArgument { reason: "the pool is not among these" };

impl Pools {
    /// Every pool that content marks as `shared`, each at its start.
    pub fn new(bundle: &Bundle) -> Self {
        Self::of(bundle, bundle.all::<Pool>().filter(Pool::is_shared).map(|pool| pool.0.link()))
    }

    pub(super) fn of(bundle: &Bundle, pools: impl Iterator<Item = Link<Pool>>) -> Self {
        let mut live = Reserved::<Vec<_>>::default();
        live.extend(pools.map(|pool| LivePool::new(&bundle.view(pool))));
        live.sort_unstable_by_key(|live| live.pool);
        live.dedup_by_key(|live| live.pool);
        Self { bundle: bundle.clone(), now: 0, live, adjustments: Arc::default() }
    }

    /// Lets `dt` seconds of world time pass. Tick shared pools once a frame, before the weapons that draw on them.
    #[inline]
    pub fn tick(&mut self, dt: f64) {
        self.pass(bounded_micros(dt));
    }

    #[inline]
    pub(super) fn pass(&mut self, dt: u64) {
        self.now = (self.now + dt).min(END_OF_TIME);
    }

    pub(super) fn now(&self) -> u64 {
        self.now
    }

    pub(super) fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub(super) fn find(&self, pool: Link<Pool>) -> Option<&LivePool> {
        self.live.iter().find(|live| live.pool == pool)
    }

    pub(super) fn find_mut(&mut self, pool: Link<Pool>) -> Option<&mut LivePool> {
        self.live.iter_mut().find(|live| live.pool == pool)
    }

    /// What a pool holds. Heat is its capacity less this. `None` for a pool that is not among these.
    pub fn level(&self, pool: Handle<Pool>) -> Option<f64> {
        Some(self.find(self.bundle.link(pool).ok()?)?.amount(self.now))
    }

    /// Whether a pool has run out and not yet refilled to its `lockout`, as when a gun has overheated.
    pub fn is_locked(&self, pool: Handle<Pool>) -> bool {
        let live = self.bundle.link(pool).ok().and_then(|pool| self.find(pool));
        live.is_some_and(|live| live.unlocks_at.is_some() && live.affords_at(0.0) > self.now)
    }

    /// Sets what a pool holds, between 0 and its capacity, as for a pickup.
    ///
    /// # Errors
    /// The pool is not among these, or is from another bundle.
    pub fn set_level(&mut self, pool: Handle<Pool>, level: f64) -> Result<(), Error> {
        let (now, pool) = (self.now, self.bundle.link(pool)?);
        self.find_mut(pool).ok_or(NO_SUCH_POOL)?.set(level, now);
        Ok(())
    }

    /// Pays for something that is not a shot, such as a dodge. Returns whether the pool could pay.
    ///
    /// # Errors
    /// As for [`set_level`](Self::set_level).
    pub fn spend(&mut self, pool: Handle<Pool>, cost: f64) -> Result<bool, Error> {
        let (now, pool, cost) = (self.now, self.bundle.link(pool)?, clamp_to(cost, 0.0..=MAX_BASE));
        let live = self.find_mut(pool).ok_or(NO_SUCH_POOL)?;
        if live.affords_at(cost) > now {
            return Ok(false);
        }
        live.pay(cost, cost, now);
        Ok(true)
    }

    /// Captures the state, naming pools by id.
    pub fn snapshot(&self) -> PoolsSnapshot {
        PoolsSnapshot(v2::PoolsSnapshot { version: Version, pools: self.saved() })
    }

    pub(super) fn saved(&self) -> v2::Pools {
        let levels = self.live.iter().map(|live| v2::Pool {
            pool: self.bundle.id_of(live.pool).into(),
            level: live.level.into(),
            has_run_out: live.has_run_out,
        });
        v2::Pools { now: self.now, levels: levels.collect() }
    }

    /// Continues from a snapshot of shared pools, under any later content. A new pool is at its start.
    ///
    /// # Errors
    /// The snapshot holds values that play could not have produced.
    pub fn restore(bundle: &Bundle, snapshot: &PoolsSnapshot) -> Result<Self, Error> {
        let (mut pools, mut adjustments) = (Self::new(bundle), Adjustments::default());
        pools.load(&snapshot.0.pools, &mut adjustments)?;
        pools.adjustments = adjustments[..].into();
        Ok(pools)
    }

    pub(super) fn load(&mut self, saved: &v2::Pools, adjustments: &mut Adjustments) -> Result<(), Error> {
        let now = saved.now.min(END_OF_TIME);
        self.now = now;
        for live in self.live.iter_mut() {
            live.level.refills_at = now;
        }
        for saved in &saved.levels {
            let level = Level::from(saved.level);
            if !level.is_valid() {
                return Err(Error::bad_snapshot("one of its pools is out of range"));
            }
            let link = self.bundle.find_link(&saved.pool).ok();
            let Some(live) = link.and_then(|link| self.find_mut(link)) else {
                adjustments.add("pool", &saved.pool, Change::Removed, 1);
                continue;
            };
            let excess = level.amount - live.supply.capacity;
            adjustments.add("pool", &saved.pool, Change::Reduced, libm::ceil(excess) as u64);
            live.level = Level { amount: level.amount.min(live.supply.capacity), ..level };
            live.has_run_out = saved.has_run_out;
        }
        Ok(())
    }

    /// Moves shared pools to a rebuilt bundle, by the rules of [`restore`](Self::restore).
    ///
    /// # Errors
    /// None: it has the signature of every other state's `retune`.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

impl From<v2::Level> for Level {
    fn from(v2::Level { amount, refills_at }: v2::Level) -> Self {
        Self { amount, refills_at }
    }
}

impl From<Level> for v2::Level {
    fn from(Level { amount, refills_at }: Level) -> Self {
        Self { amount, refills_at }
    }
}
