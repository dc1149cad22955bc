//! The `stats` kind, and the modifiers that other kinds put on stats.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, NonNegative, RefMap, Signed};

/// A named number that statuses, skills and gear can change. The stat with the id "armor" is the
/// one that adds to a target's armour.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The value before any modifier.
    #[serde(default)]
    pub base: Signed,
    /// The least that modifiers can bring it to. No limit, if left out.
    pub min: Option<Signed>,
    /// The most that modifiers can bring it to. No limit, if left out.
    pub max: Option<Signed>,
    /// Whether less is an improvement, as for a reload time.
    #[serde(default)]
    pub lower_is_better: bool,
}

impl Definition for StatDef {
    const KIND: &'static str = "stats";
    const NOUN: &'static str = "stat";
}

/// A change to one stat. A stat is (base + every `add`) x every `multiply`.
#[derive(Debug, Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModifierDef {
    /// Added to the base, in the stat's own unit.
    #[serde(default)]
    pub add: Signed,
    /// Multiplies the base and all the additions.
    #[serde(default = "super::one")]
    pub multiply: NonNegative,
}

/// A modifier for each of some stats.
pub type Modifiers = RefMap<StatDef, ModifierDef>;
