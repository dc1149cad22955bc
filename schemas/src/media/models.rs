//! The `models` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, Positive, Ref};

/// A glTF 2.0 model: its meshes, baked ready to upload, and the nodes and clips that a game finds by name.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelDef {
    /// The `.glb` or `.gltf` file, relative to the file that this is written in.
    #[schemars(length(min = 1))]
    pub file: String,
    /// Metres for each of the file's units: 0.01 for a model made in centimetres.
    #[serde(default = "super::one")]
    #[schemars(range(min = 1e-6, max = 1e6))]
    pub scale: Positive,
    /// What the game relies on. The build fails when an export loses any of it.
    #[serde(default)]
    pub requires: Requirements,
}

impl Definition for ModelDef {
    const KIND: &'static str = "models";
    const NOUN: &'static str = "model";
}

/// What a model must have.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Requirements {
    /// Objects, empties and bones.
    #[serde(default)]
    #[schemars(length(max = 1024))]
    pub nodes: Vec<Requirement>,
    /// Animations.
    #[serde(default)]
    #[schemars(length(max = 1024))]
    pub clips: Vec<Requirement>,
    /// Vertex attributes as glTF spells them, such as "COLOR_0" or "TEXCOORD_1". A count counts meshes.
    #[serde(default)]
    #[schemars(length(max = 1024))]
    pub attributes: Vec<Requirement>,
}

/// A name that must be found. In a name, `*` stands for any text.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Requirement {
    /// At least one must match.
    Name(#[schemars(length(min = 1, max = 256))] String),
    /// A given number must match.
    Counted(CountedName),
}

/// A name, and how many must match it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CountedName {
    /// The name, in which `*` stands for any text.
    #[schemars(length(min = 1, max = 256))]
    pub name: String,
    /// Exactly this many must match. Leave it out to give `min` or `max`.
    #[schemars(range(max = 65_536))]
    pub count: Option<u32>,
    /// At least this many must match: 1 unless `max` is 0.
    #[schemars(range(max = 65_536))]
    pub min: Option<u32>,
    /// At most this many may match.
    #[schemars(range(max = 65_536))]
    pub max: Option<u32>,
}

/// A node of a model. Its rest transform is baked into the bundle.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NodeRef {
    /// The model.
    pub model: Ref<ModelDef>,
    /// The name of an object, empty or bone in it.
    #[schemars(length(min = 1))]
    pub node: String,
}
