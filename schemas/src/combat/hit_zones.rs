//! The `hit_zones` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, IndexMap, NonNegative, Probability, Signed};

/// The parts of a target that take different damage, and the chance of a critical hit on each.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HitZonesDef {
    /// Each zone, by name.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 256))]
    pub zones: IndexMap<String, ZoneDef>,
    /// The zone of a hit that names none, or names one that is not in `zones`.
    pub default_zone: String,
    /// The chance of a critical hit on any zone.
    #[serde(default)]
    pub crit_chance: Probability,
    /// The multiplier of a critical hit, for zones with none of their own.
    #[serde(default = "double")]
    pub crit_multiplier: NonNegative,
}

impl Definition for HitZonesDef {
    const KIND: &'static str = "hit_zones";
    const NOUN: &'static str = "set of hit zones";
}

/// One part of a target.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ZoneDef {
    /// Multiplies the damage of an ordinary hit.
    #[serde(default = "super::one")]
    pub multiplier: NonNegative,
    /// Added to the set's `crit_chance`. A negative chance makes critical hits rarer here.
    #[serde(default)]
    #[schemars(range(min = -1, max = 1))]
    pub crit_chance: Signed,
    /// Multiplies the damage of a critical hit, instead of `multiplier`. The set's, if left out.
    pub crit_multiplier: Option<NonNegative>,
}

fn double() -> NonNegative {
    NonNegative(2.0)
}
