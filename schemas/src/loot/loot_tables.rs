//! The `loot_tables` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Amount, CurrencyDef, GearCatalogDef, InputChange, InputRange, ItemDef, LootInputDef, MAX_LEVEL, MAX_SMALL_COUNT,
    PityCounterDef,
};
use crate::flags::FlagDef;
use crate::{Definition, NonNegative, Probability, Ref, RefMap};

/// What a kill, a chest or a reward drops.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootTableDef {
    /// What one roll drops.
    pub drop: DropDef,
    /// Pity counters that count this table's rolls.
    #[serde(default)]
    #[schemars(length(max = 16))]
    #[schemars(extend("uniqueItems" = true))]
    pub pity: Vec<Ref<PityCounterDef>>,
}

impl Definition for LootTableDef {
    const KIND: &'static str = "loot_tables";
    const NOUN: &'static str = "loot table";
}

/// Something to drop, or a way of choosing it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum DropDef {
    /// No drop.
    Nothing,
    /// One of an item.
    Item(Ref<ItemDef>),
    /// Several of an item, as one drop. Every count from `min` to `max` is equally likely.
    Stack {
        /// The item.
        item: Ref<ItemDef>,
        /// The fewest. A count of 0 drops nothing.
        min: Amount<u32>,
        /// The most.
        max: Amount<u32>,
    },
    /// An amount of money. Every amount from `min` to `max` is equally likely.
    Currency {
        /// The currency.
        currency: Ref<CurrencyDef>,
        /// The least. An amount of 0 drops nothing.
        min: Amount<u32>,
        /// The most.
        max: Amount<u32>,
    },
    /// One piece of generated gear.
    Gear {
        /// The catalog that it is rolled from.
        catalog: Ref<GearCatalogDef>,
        /// The maker that it must have. The default is to roll one.
        maker: Option<Box<str>>,
        /// The base that it must have. The default is to roll one.
        base: Option<Box<str>>,
        /// The rarity that it must have. The default is to roll one.
        rarity: Option<Box<str>>,
        /// The unique that it must be, at any level. It decides the base and the rarity.
        unique: Option<Box<str>>,
        /// How many levels above the player's it is, or below if negative.
        #[serde(default)]
        #[schemars(range(min = -10_000, max = 10_000))]
        level_offset: i32,
    },
    /// One roll of another table.
    Table(Ref<LootTableDef>),
    /// Each of these, in order.
    All(#[schemars(length(min = 1))] Vec<DropDef>),
    /// One of these, chosen by weight.
    OneOf(#[schemars(length(min = 1))] Vec<LootEntry>),
    /// Several different entries, chosen by weight without replacement.
    Distinct {
        /// The fewest entries to draw.
        min: Amount<SmallCount>,
        /// The most entries to draw. Fewer come when gates leave too few.
        max: Amount<SmallCount>,
        /// The entries.
        #[schemars(length(min = 1, max = 1024))]
        of: Vec<LootEntry>,
    },
    /// A drop that happens only sometimes.
    Chance {
        /// How likely it is, from 0 to 1.
        p: Amount<Probability>,
        /// What drops then.
        drop: Box<DropDef>,
    },
    /// A drop rolled several times over. Every count from `min` to `max` is equally likely.
    Repeat {
        /// The fewest rolls.
        min: Amount<u32>,
        /// The most rolls.
        max: Amount<u32>,
        /// What each one drops.
        drop: Box<DropDef>,
    },
    /// A drop that depends on the player's level, flags or inputs.
    Gated {
        /// What must hold.
        when: Box<GateDef>,
        /// What drops when it does.
        drop: Box<DropDef>,
    },
    /// The first entry whose `when` holds.
    FirstOf(#[schemars(length(min = 1))] Vec<FirstEntry>),
    /// A roll that stops once it has made so many drops. A stack is one drop.
    Limit {
        /// The most drops.
        max: Amount<SmallCount>,
        /// What is rolled.
        drop: Box<DropDef>,
    },
    /// A drop that is rolled with changed inputs, as are the tables inside it.
    With {
        /// The change to each input.
        #[schemars(extend("minProperties" = 1, "maxProperties" = 16))]
        inputs: Box<RefMap<LootInputDef, InputChange>>,
        /// What is rolled.
        drop: Box<DropDef>,
    },
}

/// A count of entries or drops.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct SmallCount(#[schemars(range(max = MAX_SMALL_COUNT))] pub u32);

/// One choice of a `FirstOf`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FirstEntry {
    /// What must hold. Without it the entry always applies.
    pub when: Option<Box<GateDef>>,
    /// What it drops.
    pub drop: DropDef,
}

/// One choice in a weighted draw.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootEntry {
    /// Its chance is this divided by the sum of the weights.
    pub weight: Amount<NonNegative>,
    /// What it drops.
    pub drop: DropDef,
    /// While this does not hold, the entry leaves the draw and the others share its chance.
    pub when: Option<Box<GateDef>>,
}

/// A condition on the player who is looting. Every part that is written must hold.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GateDef {
    /// The lowest level that passes.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub min_level: Option<u32>,
    /// The highest level that passes.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub max_level: Option<u32>,
    /// Flags that must all be set.
    #[serde(default)]
    #[schemars(length(max = 16))]
    #[schemars(extend("uniqueItems" = true))]
    pub flags: Vec<Ref<FlagDef>>,
    /// Flags that must all be clear.
    #[serde(default)]
    #[schemars(length(max = 16))]
    #[schemars(extend("uniqueItems" = true))]
    pub not_flags: Vec<Ref<FlagDef>>,
    /// Inputs that must each be within a range.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub inputs: RefMap<LootInputDef, InputRange>,
    /// Alternatives, of which at least one must hold.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub any_of: Vec<ConditionDef>,
}

/// One alternative in `any_of`. Every part that is written must hold.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConditionDef {
    /// The lowest level that passes.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub min_level: Option<u32>,
    /// The highest level that passes.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub max_level: Option<u32>,
    /// Flags that must all be set.
    #[serde(default)]
    #[schemars(length(max = 16))]
    #[schemars(extend("uniqueItems" = true))]
    pub flags: Vec<Ref<FlagDef>>,
    /// Flags that must all be clear.
    #[serde(default)]
    #[schemars(length(max = 16))]
    #[schemars(extend("uniqueItems" = true))]
    pub not_flags: Vec<Ref<FlagDef>>,
    /// Inputs that must each be within a range.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub inputs: RefMap<LootInputDef, InputRange>,
}
