//! The `textures` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One texture.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextureDef {}

impl Definition for TextureDef {
    const KIND: &'static str = "textures";
    const NOUN: &'static str = "texture";
}
