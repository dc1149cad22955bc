//! The `drafts` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::combat::Modifiers;
use crate::{Definition, IndexMap, Positive};

/// Upgrades that are offered a few at a time during a run, for the player to take one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DraftDef {
    /// The upgrades, by id.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 4096))]
    pub offers: IndexMap<String, OfferDef>,
    /// How many are offered at a time, unless the game asks for another number.
    #[serde(default = "three")]
    #[schemars(range(min = 1, max = 64))]
    pub choices: u32,
}

impl Definition for DraftDef {
    const KIND: &'static str = "drafts";
    const NOUN: &'static str = "draft";
}

/// One upgrade.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OfferDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Its chance among the upgrades that can still be offered.
    pub weight: Positive,
    /// How many times it can be taken in one run. The default is no limit.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_stacks: Option<u32>,
    /// What each stack does to the player's stats.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

fn three() -> u32 {
    3
}
