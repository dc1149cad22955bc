//! The `items` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{CurrencyDef, EquipDef, ItemKindDef};
use crate::{Definition, NonNegative, Ref, RefMap};

/// An amount of each of some currencies.
pub type Price = RefMap<CurrencyDef, u64>;

/// Something that can be dropped, granted and carried.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Text for a tooltip.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub description: String,
    /// Labels for the game to sort or filter by.
    #[serde(default)]
    #[schemars(length(max = 64), inner(length(min = 1)))]
    #[schemars(extend("uniqueItems" = true))]
    pub tags: Vec<String>,
    /// What one costs, in each currency.
    #[serde(default)]
    pub price: Price,
    /// The most that one stack of a pack or a stash holds. The default is no limit.
    #[schemars(range(min = 1))]
    pub max_stack: Option<u32>,
    /// The mass of one, in kilograms.
    #[serde(default)]
    pub mass: NonNegative,
    /// What sort of thing it is, for slots that accept only some.
    pub kind: Option<Ref<ItemKindDef>>,
    /// How it is worn or held. Without this it cannot be equipped.
    pub equip: Option<Box<EquipDef>>,
    /// The game itself hands it out (a shop, crafting, a starting kit), so no table or mission has to.
    #[serde(default)]
    pub external: bool,
}

impl Definition for ItemDef {
    const KIND: &'static str = "items";
    const NOUN: &'static str = "item";
}
