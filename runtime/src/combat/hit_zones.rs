//! The parts of a target, and critical hits.

use rkyv::{Archive, Serialize};

use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::numbers::{AMOUNT, SHARE};
use crate::{Error, Rng};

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
        all.map(|(index, (name, rule))| (self.zone_at(index as u32), name.as_str(), ZoneRule::read(rule)))
    }

    /// Settles the zone, and then whether the hit is critical. Allocates nothing.
    #[inline]
    pub fn resolve(&self, zone: Option<Zone>, crit: Crit, rng: &mut Rng) -> ZoneHit {
        self.resolve_from(self.zone_at(0), zone, crit, rng)
    }

    #[inline]
    pub(super) fn zone_at(&self, index: u32) -> Zone {
        // A set's index fits in 24 bits, so the turn leaves the low 8 for its 256 zones.
        Zone(self.handle().key().rotate_left(40).wrapping_add(index.into()))
    }

    /// As `resolve`, for a caller that has kept the `first` zone, and so need not reach for the bundle.
    #[inline(always)]
    pub(super) fn resolve_from(&self, first: Zone, named: Option<Zone>, crit: Crit, rng: &mut Rng) -> ZoneHit {
        let rules = self.0.rules.as_slice();
        let default = |fallback| (self.default_zone(), &rules[self.0.default_zone.to_native() as usize], fallback);
        let (zone, rule, fallback) = match named.map(|zone| (zone, rules.get(zone.after(first)))) {
            Some((zone, Some(rule))) => (zone, rule, false),
            Some((_, None)) => {
                std::hint::cold_path();
                default(true)
            }
            None => default(false),
        };
        let crit = match crit {
            Crit::Rolled => rule.crit_chance > 0.0 && rng.unit() < rule.crit_chance.to_native(),
            stated => stated == Crit::Always,
        };
        // Crits are random, so a branch here would be mispredicted.
        let multiplier = std::hint::select_unpredictable(crit, &rule.crit_multiplier, &rule.multiplier).into();
        ZoneHit { zone: Some(zone), fallback, crit, multiplier }
    }
}

impl ZoneHit {
    /// A hit on a target with no zones.
    #[inline]
    pub(super) fn plain(named: Option<Zone>) -> Self {
        Self { zone: None, fallback: named.is_some(), crit: false, multiplier: 1.0 }
    }
}
