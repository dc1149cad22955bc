//! The `items` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One item.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemDef {}

impl Definition for ItemDef {
    const KIND: &'static str = "items";
    const NOUN: &'static str = "item";
}
