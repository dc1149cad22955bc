//! The `flags` and `unlocks` kinds, and the results that change them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, Ref};

/// A fact about the world that is either set or clear, such as an open door or a solved puzzle.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlagDef {
    /// The game sets and clears it. Otherwise only missions, phases and stages can.
    #[serde(default)]
    pub external: bool,
    /// Whether it is set in a new campaign.
    #[serde(default)]
    pub initial: bool,
}

impl Definition for FlagDef {
    const KIND: &'static str = "flags";
    const NOUN: &'static str = "flag";
}

/// Something that a player earns and never loses, such as a region or a recipe.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnlockDef {
    /// The name that players see.
    #[serde(default)]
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
