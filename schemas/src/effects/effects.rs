//! The `effects` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One effect.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EffectDef {}

impl Definition for EffectDef {
    const KIND: &'static str = "effects";
    const NOUN: &'static str = "effect";
}
