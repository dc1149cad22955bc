//! The `pity_counters` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{GateDef, GearCatalogDef, ItemDef};
use crate::{Definition, Ref};

/// Ends a run of bad luck. It counts rolls of every table that lists it under `pity`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PityCounterDef {
    /// What the player is waiting for. A roll that drops it resets the count.
    pub guarantees: Guarantee,
    /// After this many rolls in a row without it, the next roll has it.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub after: u32,
    /// Rolls made while this does not hold are not counted, and get no guarantee.
    pub when: Option<GateDef>,
}

impl Definition for PityCounterDef {
    const KIND: &'static str = "pity_counters";
    const NOUN: &'static str = "pity counter";
}

/// What a pity counter waits for.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Guarantee {
    /// One of this item.
    Item(Ref<ItemDef>),
    /// One piece of generated gear, at the player's level.
    Gear {
        /// The catalog that it is rolled from.
        catalog: Ref<GearCatalogDef>,
        /// The rarity that it must have. The default is any.
        rarity: Option<String>,
        /// The unique that it must be. The default is any gear.
        unique: Option<String>,
    },
}
