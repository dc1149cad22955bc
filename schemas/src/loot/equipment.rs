//! The `item_kinds` and `equipment_slots` kinds, and how a thing is worn.

use schemars::JsonSchema;
use serde::Deserialize;

use super::MAX_LEVEL;
use crate::combat::Modifiers;
use crate::{Definition, Ref};

/// A sort of item or gear, such as a sidearm or a helmet.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemKindDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
}

impl Definition for ItemKindDef {
    const KIND: &'static str = "item_kinds";
    const NOUN: &'static str = "item kind";
}

/// A place on a character that holds one item or piece of gear.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EquipmentSlotDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The kinds that it takes. The default is anything that lists this slot.
    #[schemars(length(min = 1, max = 256))]
    pub accepts: Option<Vec<Ref<ItemKindDef>>>,
}

impl Definition for EquipmentSlotDef {
    const KIND: &'static str = "equipment_slots";
    const NOUN: &'static str = "equipment slot";
}

/// How something is worn or held.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EquipDef {
    /// The slots that it can go in, the preferred one first.
    #[schemars(length(min = 1, max = 64))]
    #[schemars(extend("uniqueItems" = true))]
    pub slots: Vec<Ref<EquipmentSlotDef>>,
    /// Other slots that must stay empty while it is equipped, as for a two-handed weapon.
    #[serde(default)]
    #[schemars(length(max = 64))]
    #[schemars(extend("uniqueItems" = true))]
    pub blocks: Vec<Ref<EquipmentSlotDef>>,
    /// The level that the wearer needs. The default is 1.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub required_level: Option<u32>,
    /// What it does to the wearer's stats.
    #[serde(default)]
    pub modifiers: Modifiers,
}
