//! The live targets of a fight: their health, shields, armour, statuses and meters.
//!
//! Everything here happens at a *moment*: a microsecond on the arena's clock. `clock.rs` explains how
//! a weapon's hits and a status's pulses are put in order inside one tick.

mod clock;
mod events;
mod fighter;
mod hit;
mod meters;
mod snapshot;
mod statuses;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::Arc;

use clock::Clock;
pub use events::{ActiveStatus, Application, ArenaEvent, Pulse, StatusOutcome};
use fighter::{Fighter, Lookup};
pub use hit::{Hit, HitReport};
pub(super) use hit::{Strike, Struck};
pub use snapshot::ArenaSnapshot;
pub(super) use statuses::Cause;

use super::limits::{AMOUNT, LONG_TICK, POSITIVE, clamp_to};
use super::reserved::{Reserved, clone_by_field};
use super::{DamageTable, Status, Target};
use crate::{Adjustment, Bundle, Error, Handle};

/// Names one target in one [`Arena`], and in that arena's clones and restored saves. Any other arena
/// refuses it. Once the target is removed it names nothing, even if its place is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetId {
    // Games' saves hold these two fields with no version, so they never change.
    pub(super) index: u32,
    pub(super) serial: NonZeroU32,
}

impl TargetId {
    /// No arena holds it.
    pub(super) const NONE: Self = Self { index: u32::MAX, serial: NonZeroU32::MAX };

    /// Its place in the arena, for indexing the game's own arrays. Places are reused, lowest first.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// The targets of a fight, under one damage table.
///
/// A target whose health reaches 0 stays, with its statuses, until the game removes it. After
/// [`new`](Self::new) the arena allocates only for snapshots, for more targets than its capacity,
/// and for more than 16 different statuses on one target. A clone has the same room, so rolling
/// back with `clone_from` allocates nothing.
#[derive(Debug)]
pub struct Arena {
    lookup: Lookup,
    fighters: Vec<Fighter>,
    free: Reserved<BinaryHeap<Reverse<u32>>>,
    /// The fighters that carry a status, and those whose last one has ended since the last tick.
    afflicted: Reserved<Vec<u32>>,
    /// How many times a fighter with no status has gained one.
    afflictions: u64,
    /// Used inside a tick: the moment of each fighter's next pulse or expiry, its `affliction` and its place.
    agenda: Reserved<BinaryHeap<Reverse<(u64, u64, u32)>>>,
    /// Pulses and expiries that came before a hit. The next tick tells of them.
    untold: Reserved<Vec<ArenaEvent>>,
    clock: Clock,
    last_serial: u32,
    adjustments: Arc<[Adjustment]>,
}

clone_by_field!(Arena {
    lookup,
    fighters,
    free,
    afflicted,
    afflictions,
    agenda,
    untold,
    clock,
    last_serial,
    adjustments
});

const RESERVED_STATUSES: usize = 16;
const NO_SUCH_TARGET: Error = Error::InvalidArgument { reason: "the target is not in the arena" };

impl Arena {
    /// An empty arena with room for `capacity` targets. Its identity is random, so that its [`TargetId`]s differ
    /// from those of other arenas, and of saves from other runs. That decides nothing in play.
    pub fn new(table: &DamageTable, capacity: usize) -> Self {
        Self::with_identity(table, capacity, RandomState::new().hash_one(()) as u32)
    }

    /// As [`new`](Self::new), but arenas with the same `identity` give out the same [`TargetId`]s. Use it
    /// where peers or replays exchange ids or compare snapshots.
    pub fn with_identity(table: &DamageTable, capacity: usize, identity: u32) -> Self {
        /// Multiples of the golden ratio keep the arenas' serials as far apart as they can be.
        const SERIAL_STRIDE: u32 = 0x9e37_79b9;
        let bundle = table.bundle();
        let mut arena = Self {
            lookup: Lookup::new(table),
            fighters: (0..capacity).map(|_| Fighter::empty(bundle)).collect(),
            free: Reserved::new(capacity),
            afflicted: Reserved::new(capacity),
            afflictions: 0,
            agenda: Reserved::new(capacity),
            untold: Reserved::new(room_for_untold_events(bundle, capacity)),
            clock: Clock::default(),
            last_serial: identity.wrapping_mul(SERIAL_STRIDE),
            adjustments: Arc::default(),
        };
        arena.free.extend((0..capacity as u32).map(Reverse));
        arena
    }

    /// The damage table in force.
    pub fn table(&self) -> &DamageTable {
        &self.lookup.table
    }

    #[inline]
    pub(super) fn bundle(&self) -> &Bundle {
        self.lookup.bundle()
    }

    /// Adds a target at full health.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn add(&mut self, profile: Handle<Target>) -> Result<TargetId, Error> {
        let profile = self.bundle().get(profile)?;
        let index = match self.free.pop() {
            Some(Reverse(index)) => index,
            None => {
                self.fighters.push(Fighter::empty(profile.bundle()));
                self.fighters.len() as u32 - 1
            }
        };
        let serial = NonZeroU32::new(self.last_serial.wrapping_add(1)).unwrap_or(NonZeroU32::MIN);
        self.last_serial = serial.get();
        self.fighters[index as usize].occupy(serial, &profile, &self.lookup);
        Ok(TargetId { index, serial })
    }

    /// Removes a target and its statuses. Returns whether it was there.
    pub fn remove(&mut self, target: TargetId) -> bool {
        let Some(fighter) = fighter_mut(&mut self.fighters, target) else { return false };
        fighter.vacate();
        self.free.push(Reverse(target.index));
        true
    }

    /// Every target, by place.
    pub fn targets(&self) -> impl Iterator<Item = TargetId> {
        self.fighters.iter().zip(0..).filter_map(|(fighter, index)| fighter.id(index))
    }

    #[inline]
    fn fighter(&self, target: TargetId) -> Option<&Fighter> {
        self.fighters.get(target.index()).filter(|fighter| fighter.serial == target.serial.get())
    }

    /// A target that the game is about to change, with its statuses brought up to the present.
    fn fighter_now(&mut self, target: TargetId) -> Result<(&mut Fighter, &Lookup), Error> {
        let fighter = fighter_mut(&mut self.fighters, target).ok_or(NO_SUCH_TARGET)?;
        fighter.catch_up(target, self.clock.now, &self.lookup, &mut self.untold);
        Ok((fighter, &self.lookup))
    }

    /// The profile that a target was added with. Like every reader, it gives `None` for a target
    /// that is not in the arena.
    pub fn profile(&self, target: TargetId) -> Option<Handle<Target>> {
        self.fighter(target).map(|fighter| self.bundle().handle(fighter.profile))
    }

    /// Its health. It is dead at 0.
    pub fn health(&self, target: TargetId) -> Option<f64> {
        self.fighter(target).map(|fighter| fighter.health)
    }

    /// Its full health.
    pub fn max_health(&self, target: TargetId) -> Option<f64> {
        self.fighter(target).map(|fighter| fighter.max_health)
    }

    /// What its shield holds. It is 0 for a target that has none, or is dead.
    pub fn shield(&self, target: TargetId) -> Option<f64> {
        self.fighter(target).map(|fighter| fighter.shield_at(self.clock.now, self.bundle()))
    }

    /// Its armour after statuses, never below 0.
    pub fn armor(&self, target: TargetId) -> Option<f64> {
        self.fighter(target).map(|fighter| fighter.armor)
    }

    /// Sets a target's health, between 0 and full. Nothing else revives the dead.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_health(&mut self, target: TargetId, health: f64) -> Result<(), Error> {
        let (fighter, _) = self.fighter_now(target)?;
        fighter.health = clamp_to(health, 0.0..=fighter.max_health);
        Ok(())
    }

    /// Sets what a target's shield holds, between 0 and its capacity. A target with no shield is unchanged.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_shield(&mut self, target: TargetId, level: f64) -> Result<(), Error> {
        let now = self.clock.now;
        let (fighter, lookup) = self.fighter_now(target)?;
        if let Some(shield) = lookup.bundle().record(fighter.profile).shield.as_deref() {
            fighter.shield.set(clamp_to(level, 0.0..=shield.supply.capacity.into()), now);
        }
        Ok(())
    }

    /// Replaces the profile's full health, above 0 and up to a billion. The target keeps the same share of it.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_max_health(&mut self, target: TargetId, max_health: f64) -> Result<(), Error> {
        let (fighter, _) = self.fighter_now(target)?;
        let max_health = clamp_to(max_health, POSITIVE);
        fighter.health = fighter.health / fighter.max_health * max_health;
        fighter.max_health = max_health;
        fighter.own_max_health = Some(max_health);
        Ok(())
    }

    /// Replaces the profile's armour, between 0 and a billion. Statuses add to it.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_armor(&mut self, target: TargetId, armor: f64) -> Result<(), Error> {
        let (fighter, lookup) = self.fighter_now(target)?;
        fighter.own_armor = Some(clamp_to(armor, AMOUNT));
        fighter.refresh_armor(&lookup.table);
        Ok(())
    }
}

#[inline]
fn fighter_mut(fighters: &mut [Fighter], target: TargetId) -> Option<&mut Fighter> {
    fighters.get_mut(target.index()).filter(|fighter| fighter.serial == target.serial.get())
}

/// Enough for a long tick in which every target is hit while it carries the statuses that pulse fastest.
fn room_for_untold_events(bundle: &Bundle, capacity: usize) -> usize {
    const MAX_ROOM: usize = 1 << 16;
    let statuses = bundle.records::<Status>();
    let shortest = statuses.iter().map(|status| status.period.to_native()).min().unwrap_or(LONG_TICK);
    let per_status = (LONG_TICK / shortest) as usize + 2;
    (per_status * statuses.len().min(RESERVED_STATUSES)).saturating_mul(capacity).min(MAX_ROOM)
}
