//! The affixes and uniques of a gear catalog.

use schemars::JsonSchema;
use serde::Deserialize;

use super::gear_catalogs::even_weight;
use super::{Amount, MAX_AFFIX_STATS, MAX_LEVEL, MAX_UNIQUE_AFFIXES, Price};
use crate::combat::{DoseDef, StatDef, StatusDef};
use crate::{IndexMap, Positive, Ref, RefMap, Signed};

/// A bonus or flaw that is drawn from a pool.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AffixDef {
    /// The stat that it changes, if that is just one.
    pub stat: Option<Ref<StatDef>>,
    /// The change to `stat`.
    pub roll: Option<AffixRoll>,
    /// In place of `stat` and `roll`: several stats, each with a change that is rolled separately.
    #[serde(default)]
    #[schemars(extend("maxProperties" = MAX_AFFIX_STATS))]
    pub stats: RefMap<StatDef, AffixRoll>,
    /// Statuses that the gear applies on a hit.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 2))]
    pub statuses: RefMap<StatusDef, DoseDef>,
    /// Its chance among the affixes that the gear can still get. With `By`, it can follow a loot input or the gear's level.
    #[serde(default = "even_weight")]
    #[schemars(extend("default" = 1.0))]
    pub weight: Amount<Positive>,
    /// A piece of gear gets at most one affix of each group. Any name will do.
    #[schemars(length(min = 1))]
    pub group: Option<String>,
    /// The lowest level of gear that it is drawn for. The default is 1.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub min_level: Option<u32>,
    /// The highest level of gear that it is drawn for. The default is no limit.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub max_level: Option<u32>,
    /// The level that the wearer needs. Gear needs the highest that its base, affixes or unique ask for.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub required_level: Option<u32>,
    /// A word for before the base's name. The first affix drawn that has one gives it.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub prefix: String,
    /// Words for after the base's name. The first affix drawn that has some gives them.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub suffix: String,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// An affix's change, drawn evenly from a range.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum AffixRoll {
    /// Adds to the gear's stat.
    Add {
        /// The least, in the stat's own unit.
        min: Signed,
        /// The most, in the stat's own unit.
        max: Signed,
        /// The gap between possible values, such as 1 for whole numbers. The default is any value in the range.
        step: Option<Positive>,
    },
    /// Multiplies the gear's stat.
    Multiply {
        /// The least.
        min: Positive,
        /// The most.
        max: Positive,
        /// The gap between possible values, such as 1 for whole numbers. The default is any value in the range.
        step: Option<Positive>,
    },
    /// Multiplies the wearer's stat: 1.1 on run speed is +10% run speed.
    MultiplyWearer {
        /// The least.
        min: Positive,
        /// The most.
        max: Positive,
        /// The gap between possible values, such as 1 for whole numbers. The default is any value in the range.
        step: Option<Positive>,
    },
}

/// A named piece of gear. It always has the same affixes, and only their values are rolled.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UniqueDef {
    /// Its whole name. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Text for a tooltip. The default is its base's.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub description: String,
    /// Labels for the game to sort or filter by, besides its base's.
    #[serde(default)]
    #[schemars(length(max = 64), inner(length(min = 1)))]
    #[schemars(extend("uniqueItems" = true))]
    pub tags: Vec<String>,
    /// What one costs, in each currency. The default is its base's price.
    #[serde(default)]
    pub price: Price,
    /// Its base.
    pub base: String,
    /// Its rarity. All gear of a rarity that has uniques is one of them.
    pub rarity: String,
    /// Its chance among the uniques that a roll can give. With `By`, it can follow a loot input or the gear's level.
    #[serde(default = "even_weight")]
    #[schemars(extend("default" = 1.0))]
    pub weight: Amount<Positive>,
    /// The lowest level of gear that it is drawn for. The default is 1.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub min_level: Option<u32>,
    /// The highest level of gear that it is drawn for. The default is no limit.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub max_level: Option<u32>,
    /// The level that the wearer needs. Gear needs the highest that its base, affixes or unique ask for.
    #[schemars(range(min = 1, max = MAX_LEVEL))]
    pub required_level: Option<u32>,
    /// Its affixes, by id.
    #[serde(default)]
    #[schemars(extend("maxProperties" = MAX_UNIQUE_AFFIXES))]
    pub affixes: IndexMap<String, UniqueAffixDef>,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// One affix of a unique.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UniqueAffixDef {
    /// The stat that it changes, if that is just one.
    pub stat: Option<Ref<StatDef>>,
    /// The change to `stat`.
    pub roll: Option<AffixRoll>,
    /// In place of `stat` and `roll`: several stats, each with a change that is rolled separately.
    #[serde(default)]
    #[schemars(extend("maxProperties" = MAX_AFFIX_STATS))]
    pub stats: RefMap<StatDef, AffixRoll>,
    /// Statuses that the gear applies on a hit.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 2))]
    pub statuses: RefMap<StatusDef, DoseDef>,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}
