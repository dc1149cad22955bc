//! The `xp_curves` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, NonNegative, Positive};

/// The XP that each level takes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct XpCurveDef {
    /// The level of a character with no XP.
    #[serde(default = "first_level")]
    #[schemars(range(min = 1, max = 99_999))]
    pub start_level: u32,
    /// The last level. It must be above `start_level`.
    #[schemars(range(min = 2, max = 100_000))]
    pub max_level: u32,
    /// What leaving each level costs. In the formulas, k is 0 at `start_level`.
    pub growth: Growth,
    /// How a formula's result becomes a whole cost. Every cost is at least 1.
    #[serde(default)]
    pub round: Rounding,
}

impl Definition for XpCurveDef {
    const KIND: &'static str = "xp_curves";
    const NOUN: &'static str = "XP curve";
}

/// The cost of leaving a level.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Growth {
    /// Every level costs `step`.
    Flat {
        /// The cost of each level, in XP.
        step: Positive,
    },
    /// A level costs `step + rate * k`.
    Linear {
        /// The cost of the first level, in XP.
        step: Positive,
        /// What each level adds to the cost, in XP.
        #[serde(default)]
        rate: NonNegative,
    },
    /// A level costs `step * (k + 1) ^ rate`.
    Power {
        /// The cost of the first level, in XP.
        step: Positive,
        /// The exponent.
        #[serde(default = "one")]
        rate: Positive,
    },
    /// A level costs `step * rate ^ k`.
    Geometric {
        /// The cost of the first level, in XP.
        step: Positive,
        /// How many times dearer each level is than the one before.
        #[serde(default = "one")]
        rate: Positive,
    },
    /// The cost of leaving each level, in XP, from the first level on.
    Table(#[schemars(inner(range(min = 1)))] Vec<u64>),
    /// The lifetime XP at which each level is reached, starting with 0 for the first level.
    Totals(Vec<u64>),
}

/// A way of rounding.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub enum Rounding {
    /// Up.
    #[default]
    Ceil,
    /// Down.
    Floor,
    /// To the nearest, with halves going up.
    Round,
}

fn first_level() -> u32 {
    1
}

fn one() -> Positive {
    Positive(1.0)
}
