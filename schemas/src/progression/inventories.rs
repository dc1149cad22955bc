//! The `inventories` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, NonNegative, Probability};

/// How much a character can carry and store, and what a heavy load does.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InventoryRulesDef {
    /// The most that can be carried, in kilograms. Above it the character cannot move.
    pub capacity: NonNegative,
    /// The share of the capacity from which the character slows, and cannot sprint or jump.
    #[serde(default = "slows_from")]
    pub slows_from: Probability,
    /// The share of normal speed that is left at exactly the capacity.
    #[serde(default = "slowest_speed")]
    pub slowest_speed: Probability,
    /// The factor on the mass of what is equipped.
    #[serde(default = "one")]
    #[schemars(range(max = 1000))]
    pub worn_factor: NonNegative,
    /// Different things that the pack holds. Any number of one item takes one.
    #[serde(default = "pack_stacks")]
    #[schemars(range(max = 4096))]
    pub pack_stacks: u32,
    /// Different things that the stash holds. What is in it weighs nothing.
    #[serde(default = "stash_stacks")]
    #[schemars(range(max = 4096))]
    pub stash_stacks: u32,
}

impl Definition for InventoryRulesDef {
    const KIND: &'static str = "inventories";
    const NOUN: &'static str = "inventory";
}

fn slows_from() -> Probability {
    Probability(0.85)
}

fn slowest_speed() -> Probability {
    Probability(0.5)
}

fn one() -> NonNegative {
    NonNegative(1.0)
}

fn pack_stacks() -> u32 {
    64
}

fn stash_stacks() -> u32 {
    256
}
