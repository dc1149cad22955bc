//! The `currencies` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One currency.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CurrencyDef {}

impl Definition for CurrencyDef {
    const KIND: &'static str = "currencies";
    const NOUN: &'static str = "currency";
}
