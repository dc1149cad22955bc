//! The `unlocks` kind, and the results that change flags and unlocks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::FlagDef;
use crate::{Definition, Ref};

/// Something that a player earns and never loses, such as a region or a recipe.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnlockDef {
    /// The name that players see.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub name: String,
    /// The game grants it. Otherwise only missions, phases and stages can.
    #[serde(default)]
    pub external: bool,
}

impl Definition for UnlockDef {
    const KIND: &'static str = "unlocks";
    const NOUN: &'static str = "unlock";
}

/// Lasting changes to the campaign.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ResultsDef {
    /// Flags to set.
    pub set: Vec<Ref<FlagDef>>,
    /// Flags to clear.
    pub clear: Vec<Ref<FlagDef>>,
    /// Unlocks to grant.
    pub unlocks: Vec<Ref<UnlockDef>>,
}
