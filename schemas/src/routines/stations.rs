//! The `stations` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::combat::StatDef;
use crate::loot::ItemDef;
use crate::missions::{Amount, UnlockDef};
use crate::{Definition, NonNegative, Probability, Ref, RefMap};

/// Something that turns items into other items, at a rate that comes from its workers.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StationDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Cycles a second with no workers.
    #[serde(default)]
    pub base_rate: NonNegative,
    /// What each point of a worker's stat adds to that.
    #[serde(default)]
    pub rate_per_stat: NonNegative,
    /// The stat that the game should give for each worker.
    pub stat: Option<Ref<StatDef>>,
    /// How many workers count.
    #[serde(default = "one")]
    #[schemars(range(max = 256))]
    pub slots: u32,
    /// Multiplies the rate. The game can scale it, up to 1.
    #[serde(default = "full")]
    pub efficiency: Probability,
    /// How many of each item one cycle uses up.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub takes: RefMap<ItemDef, Amount>,
    /// How many of each item one cycle makes.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub gives: RefMap<ItemDef, Amount>,
    /// The most of each input, and of each output, that it holds. The default is no limit.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub capacity: Option<u32>,
    /// What the player must have been granted to use it. The mission proof goes by this, and the game enforces it.
    pub unlock: Option<Ref<UnlockDef>>,
}

impl Definition for StationDef {
    const KIND: &'static str = "stations";
    const NOUN: &'static str = "station";
}

fn one() -> u32 {
    1
}

fn full() -> Probability {
    Probability(1.0)
}
