//! The `flags` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One flag.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlagDef {}

impl Definition for FlagDef {
    const KIND: &'static str = "flags";
    const NOUN: &'static str = "flag";
}
