//! The `flags` kind, which loot and missions both read.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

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
