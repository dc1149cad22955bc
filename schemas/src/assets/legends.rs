//! The `legends` kind.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::effects::EffectDef;
use crate::{Definition, Ref};

/// What the characters of a map stand for. Art packs say how each looks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LegendDef {
    /// The things that a map can hold, by name.
    #[schemars(extend("minProperties" = 1, "maxProperties" = 4096))]
    pub kinds: IndexMap<String, SceneKindDef>,
    /// The rows of a small map, north first, that previews draw in each pack.
    #[serde(default)]
    #[schemars(length(max = 64), inner(length(max = 64)))]
    pub sample: Vec<String>,
}

impl Definition for LegendDef {
    const KIND: &'static str = "legends";
    const NOUN: &'static str = "legend";
}

/// A thing that a map can hold.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneKindDef {
    /// Each of these characters stands for it in a map. With none, only the game places it.
    #[serde(default)]
    pub symbols: String,
    /// What part it plays.
    #[serde(default)]
    pub role: RoleDef,
    /// The kind that is drawn beneath it, such as the wall behind a torch.
    pub over: Option<String>,
    /// An effect that it carries, such as a flame.
    pub effect: Option<Ref<EffectDef>>,
    /// An effect that lies flat over its cell to warn of danger, such as lava.
    pub hazard: Option<Ref<EffectDef>>,
}

/// What part a kind plays.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub enum RoleDef {
    /// The ground and the walls.
    #[default]
    Terrain,
    /// Something that stays in its cell: an entrance, an exit, treasure.
    Feature,
    /// Something that moves. The map says where it starts.
    Actor,
}
