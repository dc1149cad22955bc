//! The `missions` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One mission.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MissionDef {}

impl Definition for MissionDef {
    const KIND: &'static str = "missions";
    const NOUN: &'static str = "mission";
}
