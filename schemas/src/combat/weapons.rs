//! The `weapons` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Definition;

/// One weapon.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponDef {}

impl Definition for WeaponDef {
    const KIND: &'static str = "weapons";
    const NOUN: &'static str = "weapon";
}
