//! The `loot_inputs` kind, and numbers that follow an input.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Signed};

/// A number that the game passes to a roll, such as luck or the size of the party.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootInputDef {
    /// Its value when the game passes none.
    #[serde(default)]
    pub default: Signed,
    /// A lower value counts as this.
    pub min: Option<Signed>,
    /// A higher value counts as this.
    pub max: Option<Signed>,
}

impl Definition for LootInputDef {
    const KIND: &'static str = "loot_inputs";
    const NOUN: &'static str = "loot input";
}

/// A number, or `By(input, points)` for one that follows a loot input or the level.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Amount<Fixed, Point = Fixed> {
    /// Always this.
    Fixed(Fixed),
    /// It depends on the roll.
    Varying(Box<Varying<Point>>),
}

/// A number that depends on the roll.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub enum Varying<T> {
    /// Linear between its points and flat outside them. A count is rounded to the nearest whole number.
    By {
        /// The id of a loot input, or "level".
        #[serde(default = "level")]
        #[schemars(length(min = 1))]
        input: String,
        /// Pairs of (input, result), with the input rising.
        #[schemars(length(min = 1, max = 256))]
        points: Vec<(Signed, T)>,
    },
}

/// What `By` calls the level. A game's own input of that name takes its place.
pub const LEVEL_INPUT: &str = "level";

fn level() -> String {
    LEVEL_INPUT.into()
}

/// A change to a loot input. The result stays within the input's `min` and `max`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub enum InputChange {
    /// Replaces it.
    Set(Signed),
    /// Adds to it.
    Add(Signed),
    /// Raises it to this, if it is lower.
    AtLeast(Signed),
}

/// The values of a loot input that pass a condition.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InputRange {
    /// The lowest that passes.
    pub min: Option<Signed>,
    /// The highest that passes.
    pub max: Option<Signed>,
}
