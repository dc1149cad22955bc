//! The `models` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One model.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelDef {}

impl Definition for ModelDef {
    const KIND: &'static str = "models";
    const NOUN: &'static str = "model";
}
