//! The `skill_trees` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::Modifiers;
use crate::{Definition, IndexMap, Signed};

/// Skills that a character buys with points, one rank at a time.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillTreeDef {
    /// The skills, by id.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 2048))]
    pub skills: IndexMap<String, SkillDef>,
    /// Bonuses for owning several skills at once, by id.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 1024))]
    pub synergies: IndexMap<String, SynergyDef>,
    /// Points that a new character has.
    #[serde(default)]
    pub points: u32,
    /// The most points that a character can ever have, starting ones included. Every rank of every
    /// skill must be within reach of them. The default is no limit.
    #[schemars(range(min = 1))]
    pub max_points: Option<u32>,
}

impl Definition for SkillTreeDef {
    const KIND: &'static str = "skill_trees";
    const NOUN: &'static str = "skill tree";
}

/// Abilities for the game to act on: ability id, then the name and value of each of its numbers.
pub type Actives = IndexMap<String, IndexMap<String, Signed>>;

/// A count of ranks.
#[derive(Debug, Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct SkillRank(#[schemars(range(min = 1, max = 1000))] pub u32);

/// One node of a skill tree.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The group that its points count toward.
    #[serde(default)]
    pub branch: String,
    /// Points that each rank costs.
    #[serde(default = "one_point")]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub cost: u32,
    /// How many times it can be bought.
    #[serde(default = "one_rank")]
    pub max_rank: SkillRank,
    /// Skills that must be owned first, each with the rank that it needs.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub requires: IndexMap<String, SkillRank>,
    /// Points that must first be spent on other skills of its branch.
    #[serde(default)]
    pub branch_points: u32,
    /// Skills that cannot be owned along with it. Either side may say so.
    #[serde(default)]
    #[schemars(length(max = 64))]
    #[schemars(extend("uniqueItems" = true))]
    pub excludes: Vec<String>,
    /// What each rank does to the owner's stats.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Abilities that it gives. Where several owned skills give the same one, the first declared wins.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub actives: Actives,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// A bonus for owning several skills at once.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SynergyDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Two or more skills, each with the rank that it needs.
    #[schemars(extend("minProperties" = 2, "maxProperties" = 64))]
    pub requires: IndexMap<String, SkillRank>,
    /// What it does to the owner's stats, once.
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Abilities that it gives, unless a skill or an earlier synergy gives them.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub actives: Actives,
}

fn one_point() -> u32 {
    1
}

fn one_rank() -> SkillRank {
    SkillRank(1)
}
