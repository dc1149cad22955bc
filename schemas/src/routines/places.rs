//! The `places` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::assets::NodeRef;
use crate::{Coordinate, Definition};

/// Somewhere that routines stop. The game can give each resident a position of its own for it, as for a home.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceDef {
    /// What players see. The default is the id.
    #[schemars(length(min = 1), extend("x-text" = "id"))]
    pub name: Option<String>,
    /// Its x, y and z, with y up. With `node`, it is added to where that node is.
    pub position: Option<[Coordinate; 3]>,
    /// The node of a model that marks it.
    pub node: Option<NodeRef>,
}

impl Definition for PlaceDef {
    const KIND: &'static str = "places";
    const NOUN: &'static str = "place";
}
