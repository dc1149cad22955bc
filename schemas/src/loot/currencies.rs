//! The `currencies` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// Money of some sort: it is counted, and weighs nothing.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CurrencyDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
}

impl Definition for CurrencyDef {
    const KIND: &'static str = "currencies";
    const NOUN: &'static str = "currency";
}
