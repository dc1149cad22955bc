//! The parts of a target, and critical hits.

use rkyv::{Archive, Serialize};

use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::numbers::{AMOUNT, SHARE};
use crate::{Error, Handle, Rng};

kind! {
    /// The parts of a target that take different damage.
    HitZones { section: "hit_zones", noun: "set of hit zones", record: HitZonesRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct HitZonesRecord {
    pub names: Vec<String>,
    pub rules: Vec<ZoneRuleRecord>,
    pub default_zone: u32,
}

impl Verify for ArchivedHitZonesRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.names.len() == self.rules.len(), "its zones and their names differ in number")?;
        require((self.default_zone.to_native() as usize) < self.rules.len(), "its default zone does not exist")?;
        self.rules.verify(check)
    }
}

numbers! {
    /// What a hit on one zone is worth, with the set's own chance and multiplier worked in.
    ZoneRule / ZoneRuleRecord {
        /// Multiplies an ordinary hit.
        multiplier: AMOUNT,
        /// Multiplies a critical hit, instead of `multiplier`.
        crit_multiplier: AMOUNT,
        /// The chance that a hit is critical.
        crit_chance: SHARE,
    }
}

/// One zone of one [`HitZones`]. Any other set takes it for an unknown zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Zone {
    set: Handle<HitZones>,
    index: u32,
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
    /// The zone that was used. `None` on a target with no hit zones.
    pub zone: Option<Zone>,
    /// Whether the hit named a zone that the target does not have.
    pub fallback: bool,
    /// Whether it was critical.
    pub crit: bool,
    /// The zone's multiplier, or its crit multiplier.
    pub multiplier: f64,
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
    pub fn default_zone(&self) -> Zone {
        self.zone_at(self.0.default_zone.into())
    }

    /// The name of one of its zones.
    pub fn name(&self, zone: Zone) -> Option<&str> {
        self.0.names.get(zone.index as usize).filter(|_| zone.set == self.handle()).map(|name| name.as_str())
    }

    /// Every zone with its name and rule, in the order written.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = (Zone, &str, ZoneRule)> {
        let all = self.0.names.iter().zip(self.0.rules.iter()).enumerate();
        all.map(|(index, (name, rule))| (self.zone_at(index as u32), name.as_str(), ZoneRule::read(rule)))
    }

    /// Settles the zone, and then whether the hit is critical. Allocates nothing.
    #[inline]
    pub fn resolve(&self, zone: Option<Zone>, crit: Crit, rng: &mut Rng) -> ZoneHit {
        self.lookup().resolve(self, zone, crit, rng)
    }

    #[inline]
    pub(super) fn lookup(&self) -> ZoneLookup {
        ZoneLookup { set: self.handle() }
    }

    pub(super) fn zone_at(&self, index: u32) -> Zone {
        Zone { set: self.handle(), index }
    }
}

/// The set's handle, kept beside it so that a hit need not reach for the bundle's fingerprint.
#[derive(Debug, Clone, Copy)]
pub(super) struct ZoneLookup {
    set: Handle<HitZones>,
}

impl ZoneLookup {
    #[inline(always)]
    pub fn resolve(self, zones: &HitZones, zone: Option<Zone>, crit: Crit, rng: &mut Rng) -> ZoneHit {
        let rules = zones.0.rules.as_slice();
        let (index, fallback) = match zone {
            Some(zone) if zone.set == self.set && (zone.index as usize) < rules.len() => (zone.index, false),
            None => (zones.0.default_zone.into(), false),
            Some(_) => {
                std::hint::cold_path();
                (zones.0.default_zone.into(), true)
            }
        };
        let rule = &rules[index as usize];
        let crit = match crit {
            Crit::Rolled => rule.crit_chance > 0.0 && rng.unit() < rule.crit_chance.to_native(),
            stated => stated == Crit::Always,
        };
        // Crits are random, so a branch here would be mispredicted.
        let multiplier = std::hint::select_unpredictable(crit, &rule.crit_multiplier, &rule.multiplier).into();
        ZoneHit { zone: Some(Zone { set: self.set, index }), fallback, crit, multiplier }
    }
}

impl ZoneHit {
    /// A hit on a target with no zones.
    #[inline]
    pub(super) fn plain(named: Option<Zone>) -> Self {
        Self { zone: None, fallback: named.is_some(), crit: false, multiplier: 1.0 }
    }
}
