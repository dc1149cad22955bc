//! The `art_packs` and `art_modes` kinds.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LegendDef, ModelDef, TextureDef};
use crate::effects::EffectDef;
use crate::{Coordinate, Definition, Positive, Ref};

/// One style for maps: a look for every kind of its legends.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArtPackDef {
    /// What players see it called. The default is its id.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The view that its art is drawn for.
    pub projection: ProjectionDef,
    /// The legends that it covers.
    #[schemars(length(min = 1, max = 256))]
    pub legends: Vec<Ref<LegendDef>>,
    /// Who may choose it.
    #[serde(default)]
    pub entitlement: EntitlementDef,
    /// Its place in a menu, lowest first. The first unlocked pack is a projection's default.
    #[serde(default)]
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub order: i32,
    /// How each kind looks, by the kind's name.
    pub looks: IndexMap<String, LookDef>,
}

impl Definition for ArtPackDef {
    const KIND: &'static str = "art_packs";
    const NOUN: &'static str = "art pack";
}

/// One of the game's ways of drawing a map. It is usable when any pack of its projection is unlocked.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArtModeDef {
    /// What players see it called. The default is its id.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The view that it draws.
    pub projection: ProjectionDef,
}

impl Definition for ArtModeDef {
    const KIND: &'static str = "art_modes";
    const NOUN: &'static str = "art mode";
}

/// A view of a map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
pub enum ProjectionDef {
    /// From straight above, with north at the top.
    TopDown,
    /// From the south-east, without perspective.
    Isometric,
    /// From a camera in the world.
    ThreeD,
}

/// Who may choose a pack. The game supplies the account's facts.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
pub enum EntitlementDef {
    /// Everyone.
    #[default]
    Free,
    /// Accounts that have this grant.
    Grant(#[schemars(length(min = 1))] String),
    /// Accounts that have earned this many credits in their lifetime.
    Credits(#[schemars(range(min = 1, max = 1_000_000_000))] u64),
    /// Accounts that subscribe at this tier or a higher one.
    Subscription(#[schemars(range(min = 1, max = 1000))] u32),
}

/// How a kind looks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LookDef {
    /// Its art, when it faces no way or a way that has none of its own.
    pub art: ArtDef,
    /// Its art when it faces north.
    pub north: Option<ArtDef>,
    /// Its art when it faces east.
    pub east: Option<ArtDef>,
    /// Its art when it faces south.
    pub south: Option<ArtDef>,
    /// Its art when it faces west.
    pub west: Option<ArtDef>,
    /// A model that the game loads by itself, and that may be missing. The art is then its placeholder.
    #[schemars(length(min = 1))]
    pub host_model: Option<String>,
    /// Plays in place of the effect that the legend gives the kind.
    pub effect: Option<Ref<EffectDef>>,
    /// Where that effect stands, from the middle of the cell's floor. It turns with the kind: +Z is the way it faces.
    #[serde(default)]
    pub effect_offset: [Coordinate; 3],
    /// Multiplies that effect's size.
    #[serde(default = "crate::media::one")]
    #[schemars(range(min = 0.001, max = 1000))]
    pub effect_scale: Positive,
}

/// Something to draw in a cell.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum ArtDef {
    /// A coloured character.
    Glyph {
        /// The character.
        #[schemars(length(min = 1, max = 1))]
        glyph: String,
        /// Its colour: "#rrggbb" or "#rrggbbaa".
        color: String,
        /// The colour of the rest of the cell. Left out, what is beneath shows through.
        background: Option<String>,
    },
    /// A region of an atlas, or an animated strip.
    Sprite {
        /// The atlas.
        texture: Ref<TextureDef>,
        /// One of its regions.
        region: String,
        /// How many frames of equal width the region holds, from left to right.
        #[serde(default = "one_frame")]
        #[schemars(range(min = 1, max = 1024))]
        frames: u32,
        /// Frames a second.
        #[serde(default = "eight")]
        #[schemars(range(min = 0.01, max = 1000))]
        fps: Positive,
    },
    /// A model that faces +Z, with its origin in the middle of the cell's floor.
    Model {
        /// The model.
        model: Ref<ModelDef>,
        /// Draws only this node's mesh, about its own origin, so that one file can hold a whole kit.
        node: Option<String>,
        /// The animation that it plays.
        clip: Option<String>,
    },
    /// Nothing at all.
    Invisible,
}

fn one_frame() -> u32 {
    1
}

fn eight() -> Positive {
    Positive(8.0)
}
