//! The `cover_maps` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assets::ModelDef;
use crate::{Coordinate, Definition, Degrees, Metres, PositiveMetres, Ref};

/// The places to hide in a level or around one model. The build places them along the sides of boxes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CoverMapDef {
    /// The model that `nodes` are in. The points are in its space.
    pub model: Option<Ref<ModelDef>>,
    /// Objects of that model, each taken as the smallest upright box around its mesh. In a name, `*` stands for any text.
    #[schemars(length(max = 1024))]
    pub nodes: Vec<String>,
    /// Boxes given by their coordinates.
    pub boxes: Vec<CoverBoxDef>,
    /// Further points, which are kept as they are written.
    pub points: Vec<CoverPointDef>,
    /// From a side to its points.
    #[schemars(range(max = 100))]
    pub stand_off: Metres,
    /// The least distance between the points of one side.
    pub spacing: PositiveMetres,
    /// A side has no points if, once its ends are left out, it is shorter than this. By default that takes a side of 3 metres.
    pub min_face_length: Metres,
    /// A side has no points if it is lower than this, with whatever is stacked on it.
    pub min_height: Metres,
    /// The most points along one side.
    #[schemars(range(min = 1, max = 256))]
    pub max_per_face: u32,
}

impl Definition for CoverMapDef {
    const KIND: &'static str = "cover_maps";
    const NOUN: &'static str = "cover map";
}

impl Default for CoverMapDef {
    fn default() -> Self {
        Self {
            model: None,
            nodes: Vec::new(),
            boxes: Vec::new(),
            points: Vec::new(),
            stand_off: Metres(0.7),
            spacing: PositiveMetres(2.0),
            min_face_length: Metres(1.2),
            min_height: Metres(1.0),
            max_per_face: 3,
        }
    }
}

/// An upright box.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CoverBoxDef {
    /// The x, y and z of the middle of its base, with y up.
    pub position: [Coordinate; 3],
    /// Its whole width, height and depth.
    pub size: [Metres; 3],
    /// How far it is turned, from +z toward +x.
    #[serde(default)]
    pub yaw: Degrees,
}

/// One place to hide.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CoverPointDef {
    /// Where a member's feet go.
    pub position: [Coordinate; 3],
    /// The way to the wall: 0 is along +z, and 90 along +x.
    pub facing: Degrees,
}
