//! The `spawn_points` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assets::ModelDef;
use crate::{Coordinate, Definition, Degrees, Ref};

/// A named list of places, which spawns take in turn.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnPointsDef {
    /// Places given by their coordinates.
    #[serde(default)]
    pub points: Vec<PointDef>,
    /// The model that `nodes` are in.
    pub model: Option<Ref<ModelDef>>,
    /// Nodes of that model, each a further place, in the model's own space.
    #[serde(default)]
    pub nodes: Vec<String>,
}

impl Definition for SpawnPointsDef {
    const KIND: &'static str = "spawn_points";
    const NOUN: &'static str = "list of spawn points";
}

/// One place.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PointDef {
    /// Its x, y and z, with y up.
    pub position: [Coordinate; 3],
    /// The way that it faces: 0 is along +z, and 90 along +x.
    #[serde(default)]
    pub yaw: Degrees,
}
