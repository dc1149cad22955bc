//! The `gear_scores` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::combat::StatDef;
use crate::loot::{EquipmentSlotDef, GearCatalogDef};
use crate::{Definition, IndexMap, NonNegative, Ref, RefMap, Signed};

/// A way of putting one number on a piece of gear, and on all that a character wears.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GearScoreDef {
    /// Score for each unit of a stat. It counts against the gear where lower is better.
    #[serde(default)]
    pub weights: RefMap<StatDef, NonNegative>,
    /// The weight of a stat that `weights` does not list.
    #[serde(default = "one")]
    pub default_weight: NonNegative,
    /// Score for each level of the gear.
    #[serde(default)]
    pub level_weight: NonNegative,
    /// Score for a rarity: catalog id, then rarity id. Any other rarity scores 0.
    #[serde(default)]
    pub rarities: RefMap<GearCatalogDef, IndexMap<String, Signed>>,
    /// The slots that a character is expected to fill.
    #[serde(default)]
    #[schemars(length(max = 256))]
    #[schemars(extend("uniqueItems" = true))]
    pub expected_slots: Vec<Ref<EquipmentSlotDef>>,
    /// Score taken off for each of those that is empty.
    #[serde(default)]
    pub empty_slot_penalty: NonNegative,
}

impl Definition for GearScoreDef {
    const KIND: &'static str = "gear_scores";
    const NOUN: &'static str = "gear score";
}

fn one() -> NonNegative {
    NonNegative(1.0)
}
