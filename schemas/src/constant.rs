//! Named numbers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Definition;

/// A number with a name. Write `Const("id")` wherever a number goes.
#[derive(Debug, Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConstantDef {
    /// The number. Its range is checked wherever it is used.
    #[schemars(range(min = -1e18, max = 1e18))]
    pub value: f64,
}

impl Definition for ConstantDef {
    const KIND: &str = "constants";
    const NOUN: &str = "constant";
}
