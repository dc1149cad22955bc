//! The `loot_tables` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One loot table.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootTableDef {}

impl Definition for LootTableDef {
    const KIND: &'static str = "loot_tables";
    const NOUN: &'static str = "loot table";
}
