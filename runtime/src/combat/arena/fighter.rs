//! One place in an arena, and the tables that its hits read.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::hit::Guard;
use super::meters::Gauge;
use super::statuses::Carried;
use super::{RESERVED_STATUSES, TargetId};
use crate::Bundle;
use crate::bundle::Tag;
use crate::bundle::link::Link;
use crate::combat::damage::Pairing;
use crate::combat::hit_zones::ZoneChart;
use crate::combat::limits::{MAX_METERS, MAX_NUMBER, NEVER};
use crate::combat::pool::Level;
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::combat::{DamageTable, DamageType, HitZones, Meter, ResistanceClass, Status, Supply, Target};

/// A table has an entry for every type and class, so it could be vast. Those past this are searched for.
const MAX_PAIRINGS: usize = 1 << 16;
/// Ten hits of a tenth of full health must kill, whatever crumb the subtractions leave.
const DEATH_TOLERANCE: f64 = 1e-12;

/// The damage table and the hit zones, unpacked once.
#[derive(Debug, Clone)]
pub(super) struct Lookup {
    pub table: DamageTable,
    /// The bundle's, kept here to spare a hit the way to it.
    pub tag: Tag,
    /// Each class's entries in the table, as far as `MAX_PAIRINGS` in all.
    pairings: Arc<[Arc<[Pairing]>]>,
    zones: Arc<[ZoneChart]>,
}

impl Lookup {
    pub fn new(table: &DamageTable) -> Self {
        let bundle = table.bundle();
        let types = bundle.records::<DamageType>().len();
        let classes = bundle.records::<ResistanceClass>().len().min(MAX_PAIRINGS / types.max(1));
        let column = |class| (0..types).map(|row| table.pairing(Link::new(row), Link::new(class))).collect();
        Self {
            table: table.clone(),
            tag: bundle.tag(),
            pairings: (0..classes).map(column).collect(),
            zones: bundle.all::<HitZones>().map(|zones| ZoneChart::new(&zones)).collect(),
        }
    }

    #[inline]
    pub fn bundle(&self) -> &Bundle {
        self.table.bundle()
    }

    pub fn pairing(&self, damage_type: Link<DamageType>, class: Link<ResistanceClass>) -> Pairing {
        match self.pairings.get(class.index()) {
            Some(column) => column[damage_type.index()],
            None => self.table.pairing(damage_type, class),
        }
    }
}

/// One place in the arena. It keeps its buffers when it is empty.
#[derive(Debug)]
pub(super) struct Fighter {
    /// 0 when the place is empty.
    pub serial: u32,
    pub profile: Link<Target>,
    pub class: Link<ResistanceClass>,
    /// Its class's, by damage type. Empty if it has a shield, an interceptor or a meter, so that one test finds a plain hit.
    pub plain_pairings: Arc<[Pairing]>,
    pub zones: ZoneChart,
    pub health: f64,
    pub max_health: f64,
    /// After statuses. It and `mitigation` change far less often than hits read them.
    pub armor: f64,
    pub mitigation: f64,
    /// The moment at which one of its statuses next pulses or ends.
    pub next_event: u64,
    /// Whether it is in the arena's list of the afflicted.
    pub is_afflicted: bool,
    /// Its place in the order first afflicted, which settles ties between targets.
    pub affliction: u64,
    pub shield: Level,
    pub guard: Guard,
    /// What the game has set in place of the profile's.
    pub own_armor: Option<f64>,
    pub own_max_health: Option<f64>,
    pub statuses: Reserved<Vec<Carried>>,
    pub gauges: Reserved<Vec<Gauge>>,
}

clone_by_field!(Fighter {
    serial,
    profile,
    class,
    plain_pairings,
    zones,
    health,
    max_health,
    armor,
    mitigation,
    next_event,
    is_afflicted,
    affliction,
    shield,
    guard,
    own_armor,
    own_max_health,
    statuses,
    gauges,
});

/// What a shield did with some damage.
#[derive(Clone, Copy, Default)]
pub(super) struct Shielded {
    /// What the shield lost.
    pub absorbed: f64,
    /// The damage that goes on to health, before table and armour.
    pub rest: f64,
    pub broke: bool,
}

impl Fighter {
    pub fn empty(bundle: &Bundle) -> Self {
        Self {
            serial: 0,
            profile: Link::new(0),
            class: Link::new(0),
            plain_pairings: Arc::default(),
            zones: ZoneChart::empty(),
            health: 0.0,
            max_health: 0.0,
            armor: 0.0,
            mitigation: 0.0,
            next_event: NEVER,
            is_afflicted: false,
            affliction: 0,
            shield: Level::default(),
            guard: Guard::default(),
            own_armor: None,
            own_max_health: None,
            statuses: Reserved::new(bundle.records::<Status>().len().min(RESERVED_STATUSES)),
            gauges: Reserved::new(bundle.records::<Meter>().len().min(MAX_METERS)),
        }
    }

    pub fn occupy(&mut self, serial: NonZeroU32, profile: &Target, lookup: &Lookup) {
        let record = &profile.0;
        self.serial = serial.get();
        self.profile = record.link();
        self.class = record.resistance;
        let is_plain = record.shield.is_none()
            && record.damage_cap.is_none()
            && record.protection.is_none()
            && record.meters.is_empty();
        self.plain_pairings = match lookup.pairings.get(self.class.index()) {
            Some(column) if is_plain => column.clone(),
            _ => Arc::default(),
        };
        self.zones = match record.hit_zones.as_ref() {
            Some(zones) => lookup.zones[zones.index()].clone(),
            None => ZoneChart::empty(),
        };
        self.health = profile.health();
        self.max_health = profile.health();
        self.shield = Level { amount: profile.shield().map_or(0.0, |shield| shield.supply.capacity), refills_at: 0 };
        self.own_armor = None;
        self.own_max_health = None;
        self.guard = Guard::default();
        self.gauges.clear();
        self.gauges.extend(record.meters.iter().copied().map(Gauge::empty));
        self.refresh_armor(&lookup.table);
    }

    pub fn vacate(&mut self) {
        self.serial = 0;
        self.statuses.clear();
        self.next_event = NEVER;
    }

    pub fn id(&self, index: u32) -> Option<TargetId> {
        NonZeroU32::new(self.serial).map(|serial| TargetId { index, serial })
    }

    pub fn refresh_armor(&mut self, table: &DamageTable) {
        let base = self.own_armor.unwrap_or_else(|| table.bundle().record(self.profile).armor.into());
        self.armor = (base + self.stat_delta(table.bundle(), |_, is_armor| is_armor)).max(0.0);
        self.mitigation = table.armor().mitigation(self.armor);
    }

    pub fn shield_at(&self, moment: u64, bundle: &Bundle) -> f64 {
        match bundle.record(self.profile).shield.as_deref() {
            Some(shield) if self.health > 0.0 => self.shield.at(moment, &Supply::from(&shield.supply)),
            _ => 0.0,
        }
    }

    /// Passes `damage` through the shield, except for the share that pierces it.
    pub fn absorb(
        &mut self,
        damage: f64,
        pierce: f64,
        damage_type: Link<DamageType>,
        moment: u64,
        lookup: &Lookup,
    ) -> Shielded {
        let unshielded = Shielded { rest: damage, ..Shielded::default() };
        let Some(shield) = lookup.bundle().record(self.profile).shield.as_deref() else { return unshielded };
        if damage <= 0.0 || self.health <= 0.0 {
            return unshielded;
        }
        let supply = Supply::from(&shield.supply);
        let level = self.shield.at(moment, &supply);
        let blocked = damage * (1.0 - pierce);
        let pressure = blocked * lookup.pairing(damage_type, shield.resistance).with_mitigation(0.0).multiplier;
        let holds = level - pressure > supply.capacity * DEATH_TOLERANCE;
        let absorbed = if holds { pressure } else { level };
        // Even a hit on a shield that is down keeps it from refilling.
        self.shield.spend(absorbed, moment, &supply);
        let share_stopped = if level <= 0.0 {
            0.0
        } else if pressure <= level {
            1.0
        } else {
            level / pressure
        };
        Shielded { absorbed, rest: damage - blocked * share_stopped, broke: level > 0.0 && !holds }
    }

    /// Returns whether this killed it.
    #[inline]
    pub fn wound(&mut self, damage: f64) -> bool {
        let left = self.health - damage;
        if left > MAX_NUMBER * DEATH_TOLERANCE {
            self.health = left;
            return false;
        }
        std::hint::cold_path();
        let was_alive = self.health > 0.0;
        self.health = if left > self.max_health * DEATH_TOLERANCE { left } else { 0.0 };
        was_alive && self.health == 0.0
    }

    /// Returns the health that it gained.
    pub fn heal(&mut self, amount: f64) -> f64 {
        let before = self.health;
        if before > 0.0 {
            self.health = self.max_health.min(before + amount);
        }
        self.health - before
    }
}
