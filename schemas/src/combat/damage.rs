//! The `resistance_classes`, `damage_types` and `damage_tables` kinds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, NonNegative, Positive, Probability, RefMap};

/// What a target is made of, such as flesh or plate: a column of every damage table.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResistanceClassDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
}

impl Definition for ResistanceClassDef {
    const KIND: &'static str = "resistance_classes";
    const NOUN: &'static str = "resistance class";
}

/// A sort of damage, such as kinetic or fire: a row of every damage table.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageTypeDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Whether armour does nothing against it.
    #[serde(default)]
    pub bypass_armor: bool,
    /// Whether it restores health. Healing is scaled by the table, and passes armour and interceptors.
    #[serde(default)]
    pub heals: bool,
}

impl Definition for DamageTypeDef {
    const KIND: &'static str = "damage_types";
    const NOUN: &'static str = "damage type";
}

/// How well each damage type does against each resistance class, and what armour is worth.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DamageTableDef {
    /// Damage type, then resistance class, then the multiplier.
    #[serde(default)]
    pub multipliers: RefMap<DamageTypeDef, RefMap<ResistanceClassDef, NonNegative>>,
    /// The multiplier of every pair that `multipliers` leaves out.
    #[serde(default = "super::one")]
    pub default_multiplier: NonNegative,
    /// How armour turns into mitigation: armor / (armor + half_value), up to `max_mitigation`.
    #[serde(default)]
    pub armor: ArmorDef,
}

impl Definition for DamageTableDef {
    const KIND: &'static str = "damage_tables";
    const NOUN: &'static str = "damage table";
}

/// The curve from armour to mitigation.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ArmorDef {
    /// The armour that stops half of the damage, in armour points.
    pub half_value: Positive,
    /// The largest share of damage that armour can stop.
    pub max_mitigation: Probability,
}

impl Default for ArmorDef {
    fn default() -> Self {
        Self { half_value: Positive(100.0), max_mitigation: Probability(0.9) }
    }
}
