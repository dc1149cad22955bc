//! The `needs` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Signed};

/// A resident's level that changes steadily and is refilled at stops, such as food or rest.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NeedDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// What it loses each second. A negative decay makes it rise, as tiredness does.
    pub decay: Signed,
    /// Its lowest level.
    #[serde(default)]
    pub min: Signed,
    /// Its highest level.
    #[serde(default = "hundred")]
    pub max: Signed,
    /// A new resident's level. The default is `max`, or `min` for a need that rises.
    pub start: Option<Signed>,
}

impl Definition for NeedDef {
    const KIND: &'static str = "needs";
    const NOUN: &'static str = "need";
}

fn hundred() -> Signed {
    Signed(100.0)
}
