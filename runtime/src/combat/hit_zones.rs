//! The parts of a target, and critical hits.

use std::borrow::Borrow;
use std::sync::Arc;

use super::format::{ArchivedZoneRuleRecord, HitZonesRecord};
use crate::{Error, Rng};

kind! {
    /// The parts of a target that take different damage.
    HitZones { section: "hit_zones", noun: "set of hit zones", record: HitZonesRecord }
}

/// What a hit on one zone is worth, with the set's own chance and multiplier worked in.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ZoneRule {
    /// Multiplies an ordinary hit.
    pub multiplier: f64,
    /// Multiplies a critical hit, instead of `multiplier`.
    pub crit_multiplier: f64,
    /// The chance that a hit is critical.
    pub crit_chance: f64,
}

impl From<&ArchivedZoneRuleRecord> for ZoneRule {
    #[inline]
    fn from(record: &ArchivedZoneRuleRecord) -> Self {
        Self {
            multiplier: record.multiplier.into(),
            crit_multiplier: record.crit_multiplier.into(),
            crit_chance: record.crit_chance.into(),
        }
    }
}

/// One zone of one [`HitZones`]. Any other set takes it for an unknown zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Zone(
    /// The zones of a set are numbered in a row, so one comparison finds a zone or refuses it.
    u64,
);

impl Zone {
    /// The position in the set that starts at `first`. For a zone of another set, it is past the end.
    #[inline]
    fn after(self, first: Self) -> usize {
        usize::try_from(self.0.wrapping_sub(first.0)).unwrap_or(usize::MAX)
    }
}

/// Whether a hit is critical.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crit {
    /// By the zone's chance. Nothing is drawn when that is 0.
    #[default]
    Rolled,
    /// It is not.
    Never,
    /// It is.
    Always,
}

/// Where a hit landed, and what that is worth.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ZoneHit {
    /// The zone that was used. `None` for a blast, or on a target with no hit zones.
    pub zone: Option<Zone>,
    /// Whether the hit named a zone that the target does not have.
    pub fallback: bool,
    /// Whether it was critical.
    pub crit: bool,
    /// The zone's multiplier, or its crit multiplier.
    pub multiplier: f64,
}

impl ZoneHit {
    pub(super) const NONE: Self = Self { zone: None, fallback: false, crit: false, multiplier: 1.0 };
}

impl HitZones {
    /// Looks a zone up by name. Do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`].
    pub fn zone(&self, name: &str) -> Result<Zone, Error> {
        let index = self.0.names.iter().position(|known| known == name);
        index
            .map(|index| self.zone_at(index as u32))
            .ok_or_else(|| Error::UnknownId { kind: "hit zone", id: name.into() })
    }

    /// The zone of a hit that names none.
    #[inline]
    pub fn default_zone(&self) -> Zone {
        self.zone_at(self.0.default_zone.into())
    }

    /// The name of one of its zones.
    pub fn name(&self, zone: Zone) -> Option<&str> {
        self.0.names.get(zone.after(self.zone_at(0))).map(|name| name.as_str())
    }

    /// Every zone with its name and rule, in the order written.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = (Zone, &str, ZoneRule)> {
        let all = self.0.names.iter().zip(self.0.rules.iter()).enumerate();
        all.map(|(index, (name, rule))| (self.zone_at(index as u32), name.as_str(), ZoneRule::from(rule)))
    }

    /// Settles the zone, and then whether the hit is critical. Allocates nothing.
    pub fn resolve(&self, zone: Option<Zone>, crit: Crit, rng: &mut Rng) -> ZoneHit {
        let odds = |index: usize| self.0.rules.get(index).map(ZoneOdds::of);
        resolve(odds, self.zone_at(0), self.0.default_zone.into(), zone, crit, rng)
    }

    #[inline]
    pub(super) fn zone_at(&self, index: u32) -> Zone {
        // A set's index fits in 24 bits, so the turn leaves the low 8 for its 256 zones.
        Zone(self.handle().key().rotate_left(40).wrapping_add(index.into()))
    }
}

/// A [`ZoneRule`] in the form that a hit works with.
#[derive(Debug, Clone, Copy)]
struct ZoneOdds {
    /// Of an ordinary hit, and of a critical one. Crits are random, so a branch would be mispredicted.
    multipliers: [f64; 2],
    crit_threshold: u64,
}

impl ZoneOdds {
    fn of(rule: &ArchivedZoneRuleRecord) -> Self {
        let ZoneRule { multiplier, crit_multiplier, crit_chance } = ZoneRule::from(rule);
        Self { multipliers: [multiplier, crit_multiplier], crit_threshold: Rng::threshold(crit_chance) }
    }
}

/// A set of zones, unpacked once for all the targets that have it.
#[derive(Debug, Clone)]
pub(super) struct ZoneChart {
    odds: Arc<[ZoneOdds]>,
    first: Zone,
    default: u32,
}

impl ZoneChart {
    pub fn new(zones: &HitZones) -> Self {
        let odds = zones.0.rules.iter().map(ZoneOdds::of).collect();
        Self { odds, first: zones.zone_at(0), default: zones.0.default_zone.into() }
    }

    /// For a target with no zones.
    pub fn empty() -> Self {
        Self { odds: Arc::default(), first: Zone(0), default: 0 }
    }

    #[inline(always)]
    pub fn resolve(&self, zone: Option<Zone>, crit: Crit, rng: &mut Rng) -> ZoneHit {
        resolve(|index| self.odds.get(index), self.first, self.default, zone, crit, rng)
    }
}

#[inline(always)]
fn resolve<O: Borrow<ZoneOdds>>(
    odds_at: impl Fn(usize) -> Option<O>,
    first: Zone,
    default: u32,
    named: Option<Zone>,
    crit: Crit,
    rng: &mut Rng,
) -> ZoneHit {
    let find = |zone: Zone| Some((zone, odds_at(zone.after(first))?));
    let (found, fallback) = match named.and_then(find) {
        None => {
            if named.is_some() {
                std::hint::cold_path();
            }
            (find(Zone(first.0.wrapping_add(default.into()))), named.is_some())
        }
        found => (found, false),
    };
    let Some((zone, odds)) = found else { return ZoneHit { fallback, ..ZoneHit::NONE } };
    let odds = odds.borrow();
    let crit = match crit {
        Crit::Rolled => odds.crit_threshold > 0 && rng.is_below(odds.crit_threshold),
        stated => stated == Crit::Always,
    };
    ZoneHit { zone: Some(zone), fallback, crit, multiplier: odds.multipliers[usize::from(crit)] }
}
