//! The live targets of a fight: their health, armour, statuses and meters.

mod hit;
mod meters;
mod snapshot;
mod statuses;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU32;
use std::sync::Arc;

use hit::Guard;
pub(super) use hit::Strike;
pub use hit::{Hit, HitReport};
use meters::Gauge;
pub use snapshot::ArenaSnapshot;
use statuses::Carried;
pub use statuses::{ActiveStatus, Application, ArenaEvent, Pulse, StatusOutcome};

use super::damage::Pairing;
use super::hit_zones::ZoneChart;
use super::limits::{AMOUNT, MAX_METERS, POSITIVE, clamp_to};
use super::{DamageTable, DamageType, HitZones, Meter, ResistanceClass, Status, Target};
use crate::bundle::Tag;
use crate::bundle::link::Link;
use crate::{Bundle, Error, Handle};

/// Names one target in one [`Arena`]. Once that target is removed it names nothing, even if its
/// place is taken. It stays good across a snapshot and a retune, so a save can hold it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetId {
    index: u32,
    serial: NonZeroU32,
}

impl TargetId {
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
/// and for more than 16 different statuses on one target. A clone starts with room for only the
/// statuses that it holds.
#[derive(Debug, Clone)]
pub struct Arena {
    table: DamageTable,
    /// The bundle's, kept here to spare a hit the way to it.
    tag: Tag,
    /// Each class's entries in the table, as far as `MAX_PAIRINGS` in all.
    pairings: Vec<Arc<[Pairing]>>,
    /// Each set of hit zones.
    zones: Vec<ZoneChart>,
    fighters: Vec<Fighter>,
    free: BinaryHeap<Reverse<u32>>,
    /// The fighters that carry a status, in the order first afflicted.
    afflicted: Vec<u32>,
    /// Microseconds.
    now: u64,
    last_serial: u32,
}

/// A table has an entry for every type and class, so it could be vast. Those past this are searched for.
const MAX_PAIRINGS: usize = 1 << 16;
const RESERVED_STATUSES: usize = 16;

/// One place in the arena. It keeps its buffers when it is empty.
#[derive(Debug, Clone)]
struct Fighter {
    /// 0 when the place is empty.
    serial: u32,
    profile: Link<Target>,
    class: Link<ResistanceClass>,
    /// Its class's, by damage type. Empty if it has an interceptor or a meter, so that one test finds a plain hit.
    plain_pairings: Arc<[Pairing]>,
    zones: ZoneChart,
    health: f64,
    max_health: f64,
    /// After statuses. It and `mitigation` change far less often than hits read them.
    armor: f64,
    mitigation: f64,
    guard: Guard,
    /// What the game has set in place of the profile's.
    own_armor: Option<f64>,
    own_max_health: Option<f64>,
    statuses: Vec<Carried<Link<Status>>>,
    gauges: Vec<Gauge<Link<Meter>>>,
}

const NO_SUCH_TARGET: Error = Error::InvalidArgument { reason: "the target is not in the arena" };

impl Arena {
    /// An empty arena with room for `capacity` targets.
    pub fn new(table: &DamageTable, capacity: usize) -> Self {
        let bundle = table.bundle();
        let (types, classes) = (bundle.records::<DamageType>().len(), bundle.records::<ResistanceClass>().len());
        let column = |class| (0..types).map(|sort| table.pairing(Link::new(sort), Link::new(class))).collect();
        let mut arena = Self {
            table: table.clone(),
            tag: bundle.tag(),
            pairings: (0..classes.min(MAX_PAIRINGS / types.max(1))).map(column).collect(),
            zones: bundle.all::<HitZones>().map(|zones| ZoneChart::new(&zones)).collect(),
            fighters: Vec::with_capacity(capacity),
            free: BinaryHeap::with_capacity(capacity),
            afflicted: Vec::with_capacity(capacity),
            now: 0,
            last_serial: 0,
        };
        for _ in 0..capacity {
            let index = arena.make_place();
            arena.free.push(Reverse(index));
        }
        arena
    }

    fn make_place(&mut self) -> u32 {
        self.fighters.push(Fighter {
            serial: 0,
            profile: Link::new(0),
            class: Link::new(0),
            plain_pairings: Arc::default(),
            zones: ZoneChart::empty(),
            health: 0.0,
            max_health: 0.0,
            armor: 0.0,
            mitigation: 0.0,
            guard: Guard::default(),
            own_armor: None,
            own_max_health: None,
            statuses: Vec::with_capacity(self.bundle().records::<Status>().len().min(RESERVED_STATUSES)),
            gauges: Vec::with_capacity(self.bundle().records::<Meter>().len().min(MAX_METERS)),
        });
        self.fighters.len() as u32 - 1
    }

    /// The damage table in force.
    pub fn table(&self) -> &DamageTable {
        &self.table
    }

    #[inline]
    pub(super) fn bundle(&self) -> &Bundle {
        self.table.bundle()
    }

    /// Adds a target at full health.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn add(&mut self, profile: Handle<Target>) -> Result<TargetId, Error> {
        let profile = self.bundle().get(profile)?;
        let index = self.free.pop().map_or_else(|| self.make_place(), |free| free.0);
        let serial = NonZeroU32::new(self.last_serial.wrapping_add(1)).unwrap_or(NonZeroU32::MIN);
        self.last_serial = serial.get();
        let id = TargetId { index, serial };
        self.seat(id, &profile);
        Ok(id)
    }

    fn seat(&mut self, id: TargetId, profile: &Target) {
        let fighter = &mut self.fighters[id.index()];
        (fighter.serial, fighter.profile, fighter.class) = (id.serial.get(), profile.0.link(), profile.0.resistance);
        let is_plain = profile.0.damage_cap.is_none() && profile.0.protection.is_none() && profile.0.meters.is_empty();
        let pairings = self.pairings.get(fighter.class.index()).filter(|_| is_plain);
        fighter.plain_pairings = pairings.cloned().unwrap_or_default();
        let zones = profile.0.hit_zones.as_ref();
        fighter.zones = zones.map_or_else(ZoneChart::empty, |zones| self.zones[zones.index()].clone());
        (fighter.health, fighter.max_health) = (profile.health(), profile.health());
        (fighter.own_armor, fighter.own_max_health) = (None, None);
        fighter.guard = Guard::default();
        fighter.gauges.clear();
        fighter.gauges.extend(profile.0.meters.iter().copied().map(Gauge::empty));
        fighter.refresh_armor(&self.table);
    }

    /// Removes a target and its statuses. Returns whether it was there.
    pub fn remove(&mut self, target: TargetId) -> bool {
        let Ok(fighter) = fighter_mut(&mut self.fighters, target) else { return false };
        fighter.serial = 0;
        if !fighter.statuses.is_empty() {
            fighter.statuses.clear();
            self.afflicted.retain(|index| *index != target.index);
        }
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

    /// Its armour after statuses, never below 0.
    pub fn armor(&self, target: TargetId) -> Option<f64> {
        self.fighter(target).map(|fighter| fighter.armor)
    }

    /// Sets a target's health, held between 0 and full. Nothing else revives the dead.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_health(&mut self, target: TargetId, health: f64) -> Result<(), Error> {
        let fighter = fighter_mut(&mut self.fighters, target)?;
        fighter.health = clamp_to(health, 0.0..=fighter.max_health);
        Ok(())
    }

    /// Replaces the profile's full health, held above 0 and up to a billion. The target keeps the
    /// same share of it.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_max_health(&mut self, target: TargetId, max_health: f64) -> Result<(), Error> {
        let (fighter, max_health) = (fighter_mut(&mut self.fighters, target)?, clamp_to(max_health, POSITIVE));
        fighter.health = fighter.health / fighter.max_health * max_health;
        (fighter.max_health, fighter.own_max_health) = (max_health, Some(max_health));
        Ok(())
    }

    /// Replaces the profile's armour, held between 0 and a billion. Statuses add to it.
    ///
    /// # Errors
    /// The target is not in the arena.
    pub fn set_armor(&mut self, target: TargetId, armor: f64) -> Result<(), Error> {
        let fighter = fighter_mut(&mut self.fighters, target)?;
        fighter.own_armor = Some(clamp_to(armor, AMOUNT));
        fighter.refresh_armor(&self.table);
        Ok(())
    }
}

#[inline]
fn fighter_mut(fighters: &mut [Fighter], target: TargetId) -> Result<&mut Fighter, Error> {
    match fighters.get_mut(target.index()) {
        Some(fighter) if fighter.serial == target.serial.get() => Ok(fighter),
        _ => Err(NO_SUCH_TARGET),
    }
}

impl Fighter {
    fn id(&self, index: u32) -> Option<TargetId> {
        NonZeroU32::new(self.serial).map(|serial| TargetId { index, serial })
    }

    fn refresh_armor(&mut self, table: &DamageTable) {
        let base = self.own_armor.unwrap_or_else(|| table.bundle().record(self.profile).armor.into());
        self.armor = (base + self.stat_delta(table.bundle(), |_, is_armor| is_armor)).max(0.0);
        self.mitigation = table.armor().mitigation(self.armor);
    }

    fn pairing(&self, pairings: &[Arc<[Pairing]>], table: &DamageTable, damage_type: Link<DamageType>) -> Pairing {
        let spread_out = pairings.get(self.class.index());
        spread_out.map_or_else(|| table.pairing(damage_type, self.class), |pairings| pairings[damage_type.index()])
    }

    /// Returns whether this killed it.
    #[inline]
    fn wound(&mut self, damage: f64) -> bool {
        let (before, after) = (self.health, self.health - damage);
        self.health = if after > self.max_health * DEATH_TOLERANCE { after } else { 0.0 };
        (before > 0.0) & (self.health == 0.0)
    }

    /// Returns the health that it gained.
    fn heal(&mut self, amount: f64) -> f64 {
        let before = self.health;
        if before > 0.0 {
            self.health = self.max_health.min(before + amount);
        }
        self.health - before
    }
}

/// Ten hits of a tenth of full health must kill, whatever crumb the subtractions leave.
const DEATH_TOLERANCE: f64 = 1e-12;
