//! The `gear_catalogs` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AffixDef, Amount, EquipDef, ItemKindDef, MAX_DRAWN_AFFIXES, MAX_LEVEL, MAX_SLOTS, Price, UniqueDef};
use crate::combat::{Modifiers, StatDef, WeaponDef, WeaponNumberDef};
use crate::{Definition, IndexMap, NonNegative, Positive, Ref, RefMap, Signed};

/// Generated gear. A roll picks a maker, a base, a rarity, a part for each slot and some affixes.
/// Each stat is then (base value + every addition) x every multiplier.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GearCatalogDef {
    /// The stats that this catalog's gear can have, and how each behaves.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 2048))]
    pub stats: RefMap<StatDef, GearStatDef>,
    /// The sorts of gear, by id.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 4096))]
    pub bases: IndexMap<String, GearBaseDef>,
    /// Grades of quality, by id, from the lowest to the highest.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 32))]
    pub rarities: IndexMap<String, RarityDef>,
    /// What can fill the bases' slots, by id.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 2048))]
    pub parts: IndexMap<String, GearPartDef>,
    /// Pools of affixes: pool id, then affix id. No two affixes of a catalog share an id.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 2048))]
    pub pools: IndexMap<String, IndexMap<String, AffixDef>>,
    /// Named pieces with a fixed list of affixes, by id.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 2048))]
    pub uniques: IndexMap<String, UniqueDef>,
    /// Manufacturers, by id. With none, gear has no maker.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 256))]
    pub makers: IndexMap<String, MakerDef>,
    /// The factor on stats that scale with level: linear between these points, and flat outside them.
    #[serde(default)]
    #[schemars(length(max = 1024))]
    pub level_scale: Vec<LevelPoint>,
    /// The highest level of gear. A roll for a higher level gives this one.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub max_level: Option<u32>,
}

impl Definition for GearCatalogDef {
    const KIND: &'static str = "gear_catalogs";
    const NOUN: &'static str = "gear catalog";
}

/// How one stat of generated gear behaves.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GearStatDef {
    /// What makes it grow.
    pub scales: StatScaling,
    /// A lower result is raised to this, in the stat's own unit.
    pub min: Option<Signed>,
    /// A higher result is cut to this, in the stat's own unit.
    pub max: Option<Signed>,
    /// Decimal places that it is rounded to. By default it is not rounded, unless it sets a whole number of a weapon.
    #[schemars(range(max = 9))]
    pub decimals: Option<u32>,
    /// The number of a weapon that it sets. Any other stat is added to the wearer's.
    pub weapon: Option<WeaponNumberDef>,
}

/// What makes a stat grow.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
pub enum StatScaling {
    /// Nothing: right for reload times and spread.
    Fixed,
    /// The base value and every addition are multiplied by `level_scale`.
    Level,
    /// The base value is multiplied by the rarity's `stat_scale`.
    Rarity,
    /// Both.
    LevelAndRarity,
}

/// A point on a level curve.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelPoint {
    /// The level. Each point's is above the one before.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub level: u32,
    /// The factor at that level.
    pub factor: Positive,
}

/// A sort of gear.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GearBaseDef {
    /// The noun in its generated name. The default is the id.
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
    /// Its chance among its maker's bases. With `By`, it can follow a loot input or the gear's level.
    #[serde(default = "even_weight")]
    #[schemars(extend("default" = 1.0))]
    pub weight: Amount<Positive>,
    /// The weapon that it fires as, with the numbers that its stats set replaced.
    pub weapon: Option<Ref<WeaponDef>>,
    /// Its stats before scaling, parts, maker and affixes, each in its own unit.
    #[serde(default)]
    pub stats: RefMap<StatDef, Signed>,
    /// Slot id to the categories of part that fit it. Each slot gets one part.
    #[serde(default)]
    #[schemars(extend("maxProperties" = MAX_SLOTS))]
    pub slots: IndexMap<String, Vec<String>>,
    /// The pools that its affixes come from.
    #[serde(default)]
    #[schemars(length(max = 1024))]
    #[schemars(extend("uniqueItems" = true))]
    pub pools: Vec<String>,
    /// Its mass, in kilograms.
    #[serde(default)]
    pub mass: NonNegative,
    /// What sort of thing it is, for slots that accept only some.
    pub kind: Option<Ref<ItemKindDef>>,
    /// How it is worn or held. Without this it cannot be equipped.
    pub equip: Option<EquipDef>,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// Something that fills a slot.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GearPartDef {
    /// Decides the slots that it fits.
    #[schemars(length(min = 1))]
    pub category: String,
    /// Its chance among the parts that fit a slot. With `By`, it can follow a loot input or the gear's level.
    #[serde(default = "even_weight")]
    #[schemars(extend("default" = 1.0))]
    pub weight: Amount<Positive>,
    /// A word for the gear's name. The first slot whose part has one gives it.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub word: String,
    /// What it does to the gear's stats.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// A grade of quality.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RarityDef {
    /// Its chance among the rarities. With `By`, it can follow magic find or the gear's level.
    pub weight: Amount<Positive, NonNegative>,
    /// A word for the gear's name.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub word: String,
    /// How many affixes it brings. The default is none.
    #[serde(default)]
    pub affixes: AffixCount,
    /// The most of those affixes that may have a `prefix`. The default is no limit.
    #[schemars(range(max = MAX_DRAWN_AFFIXES))]
    pub max_prefixes: Option<u32>,
    /// The most of those affixes that may have a `suffix`. The default is no limit.
    #[schemars(range(max = MAX_DRAWN_AFFIXES))]
    pub max_suffixes: Option<u32>,
    /// The factor on the base value of stats that scale with rarity.
    #[serde(default = "one")]
    pub stat_scale: Positive,
    /// If any are listed, affixes come only from those of the base's pools that are.
    #[serde(default)]
    #[schemars(length(max = 2048))]
    #[schemars(extend("uniqueItems" = true))]
    pub pools: Vec<String>,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// A number of affixes. Every count in the range is equally likely.
#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AffixCount {
    /// The fewest.
    #[schemars(range(max = MAX_DRAWN_AFFIXES))]
    pub min: u32,
    /// The most. Fewer come when the pools run out.
    #[schemars(range(max = MAX_DRAWN_AFFIXES))]
    pub max: u32,
}

/// A manufacturer.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MakerDef {
    /// The first word of the gear's name. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Its chance among the makers. With `By`, it can follow a loot input or the gear's level.
    #[serde(default = "even_weight")]
    #[schemars(extend("default" = 1.0))]
    pub weight: Amount<Positive>,
    /// The bases that it makes. The default is all of them.
    #[schemars(length(min = 1, max = 4096))]
    pub bases: Option<Vec<String>>,
    /// What it does to the gear's stats.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Pools whose affixes it gets more often.
    #[serde(default)]
    #[schemars(length(max = 2048))]
    #[schemars(extend("uniqueItems" = true))]
    pub favored_pools: Vec<String>,
    /// The factor on the weights of those affixes.
    #[serde(default = "three")]
    pub favored_weight: Positive,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

pub(super) fn even_weight() -> Amount<Positive> {
    Amount::Fixed(one())
}

fn one() -> Positive {
    Positive(1.0)
}

fn three() -> Positive {
    Positive(3.0)
}
