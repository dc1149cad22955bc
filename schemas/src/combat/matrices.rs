//! The `resistance_matrices` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, IndexMap, NonNegative};

/// How categories of attack fare against targets that have several properties at once, such as
/// "wet" and "metal". It stands apart from damage tables; the game multiplies the two.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResistanceMatrixDef {
    /// Category of attack, then property of the target, then the verdict.
    #[serde(default)]
    pub categories: IndexMap<String, IndexMap<String, VerdictDef>>,
    /// The verdict when the category lists none of the target's properties. `Normal`, if left out.
    pub default: Option<VerdictDef>,
    /// The verdict for a category that the matrix does not know. If left out, looking one up is an error.
    pub unknown_category: Option<VerdictDef>,
    /// Every category that exists. When given, any other in `categories` is an error.
    pub category_ids: Option<Vec<String>>,
    /// Every property that exists. When given, any other is an error, here and in the game.
    pub property_ids: Option<Vec<String>>,
    /// What each verdict is worth.
    #[serde(default)]
    pub multipliers: VerdictMultipliersDef,
}

impl Definition for ResistanceMatrixDef {
    const KIND: &'static str = "resistance_matrices";
    const NOUN: &'static str = "resistance matrix";
}

/// How an attack fares against one property.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub enum VerdictDef {
    /// It does nothing, whatever the other properties say.
    Immune,
    /// It does less.
    Resist,
    /// It does as usual.
    Normal,
    /// It does more.
    Vulnerable,
}

/// The multiplier of each verdict.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct VerdictMultipliersDef {
    /// For `Immune` as the `default` or the `unknown_category`. An immune property always gives 0.
    pub immune: NonNegative,
    /// For each property that resists.
    pub resist: NonNegative,
    /// For each property that is `Normal`.
    pub normal: NonNegative,
    /// For each property that is vulnerable.
    pub vulnerable: NonNegative,
}

impl Default for VerdictMultipliersDef {
    fn default() -> Self {
        let [immune, resist, normal, vulnerable] = [0.0, 0.5, 1.0, 2.0].map(NonNegative);
        Self { immune, resist, normal, vulnerable }
    }
}
