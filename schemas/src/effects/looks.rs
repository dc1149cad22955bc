//! What is drawn: shapes, blending, trails, standalone meshes and lights.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effects::ordinary;
use super::graph::RenderGraph;
use super::limits::{MAX_DETAIL, MAX_LAYER, MAX_SECONDS, MAX_TRAIL_SEGMENTS};
use crate::media::{ModelDef, NodeRef};
use crate::{Coordinate, Degrees, NonNegative, Positive, PositiveMetres, PositiveSeconds, Probability, Ref, Seconds};

/// Geometry. The built-in shapes are 1 m across, before the render graph's `size`.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum ShapeDef {
    /// A square that faces the camera, unless the render graph orients it.
    #[default]
    Quad,
    /// A quad with its corners cut off, which saves a sixth of the pixels of a large round sprite.
    Octagon,
    /// A cube.
    Box,
    /// A ball.
    Sphere {
        /// 0 has 20 flat faces and 1 has 80; 2 to 4 are smooth, with four times the faces at each step.
        #[serde(default = "smooth")]
        #[schemars(range(min = 0, max = 4))]
        detail: u8,
    },
    /// A flat ring that lies on the ground. u runs round it, and v from the outer edge inwards.
    Ring {
        /// The hole's width as a share of the whole. 0 gives a disc.
        #[serde(default)]
        inner: Probability,
    },
    /// An upright tube with open ends. u runs round it, and v from the top down.
    Cylinder,
    /// A model in its rest pose, at its own size.
    Model(Ref<ModelDef>),
    /// One band through an emitter's particles, in the order of their birth. `size` is its width.
    Ribbon,
    /// A band from each particle to the `end` that its spawn or render graph gives. `size` is its width.
    Beam {
        /// How many straight pieces it has, which `position` or `vertex` can bend.
        #[serde(default = "few_segments")]
        #[schemars(range(min = 1, max = MAX_TRAIL_SEGMENTS))]
        segments: u32,
    },
    /// A picture projected down its own Y axis onto the scene inside a box. `size` is the box.
    Decal,
}

/// How colour meets the scene.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
pub enum BlendDef {
    /// It covers the scene by its alpha, as smoke does.
    #[default]
    Blend,
    /// It adds light, as fire does.
    Additive,
    /// It darkens and tints the scene, as a scorch mark does.
    Multiply,
    /// It is solid where alpha reaches the graph's `alpha_threshold`, or 0.5, and absent elsewhere.
    AlphaTest,
    /// It is solid in a scattered share of the pixels that equals its alpha.
    AlphaHash,
    /// It is solid.
    Opaque,
}

/// A band through one particle's recent positions. It lingers after the particle dies.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrailDef {
    /// How far back it reaches.
    #[schemars(range(min = 0.01, max = 60))]
    pub seconds: PositiveSeconds,
    /// How many straight pieces it has. Each costs 16 bytes a particle.
    #[serde(default = "few_segments")]
    #[schemars(range(min = 1, max = MAX_TRAIL_SEGMENTS))]
    pub segments: u32,
    /// How it looks. `size` is its width, and u runs from 0 at the head to 1 at the tail.
    pub render: RenderGraph,
    /// How its colour meets the scene.
    #[serde(default)]
    pub blend: BlendDef,
    /// Whether to draw into the game's shadow map.
    #[serde(default)]
    pub cast_shadows: bool,
}

/// A shape that is drawn once for each instance, such as a shockwave or a beam.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MeshDef {
    /// When it appears in the timeline.
    #[serde(default)]
    #[schemars(range(max = MAX_SECONDS))]
    pub start: Seconds,
    /// How long it stays, which is the lifetime that its graph sees. When left out it stays for good.
    #[schemars(range(max = MAX_SECONDS))]
    pub duration: Option<PositiveSeconds>,
    /// A node of a model that its position and rotation count from, in place of the effect's attachment.
    pub attachment: Option<NodeRef>,
    /// Where it stands under the effect's root.
    #[serde(default)]
    pub position: [Coordinate; 3],
    /// Its turn in degrees about X, Y and Z. Z is applied first, then X, then Y: roll, pitch and yaw.
    #[serde(default)]
    pub rotation: [Degrees; 3],
    /// Multiplies its size.
    #[serde(default = "unscaled")]
    pub scale: Positive,
    /// Nothing of it is ever drawn farther than this from where it stands. It is derived when left out.
    pub bounds: Option<PositiveMetres>,
    /// How it looks.
    pub render: RenderGraph,
    /// What it is drawn as.
    #[serde(default)]
    pub shape: ShapeDef,
    /// How its colour meets the scene.
    #[serde(default)]
    pub blend: BlendDef,
    /// Whether to draw back faces. The default is true for flat shapes and the cylinder.
    pub two_sided: Option<bool>,
    /// Whether to draw into the game's shadow map.
    #[serde(default)]
    pub cast_shadows: bool,
    /// Whether to draw it over everything, even what stands in front of it.
    #[serde(default)]
    pub on_top: bool,
    /// Higher layers of an effect are drawn later. Within one, meshes follow emitters, as written.
    #[serde(default)]
    #[schemars(range(min = -MAX_LAYER, max = MAX_LAYER))]
    pub layer: i8,
    /// Above 0 it is optional: quality tiers and levels of detail with a lower `max_detail` leave it out.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DETAIL))]
    pub detail: u8,
}

/// A point light. fwc works out its place and intensity, and the game lights its scene with it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LightDef {
    /// Its colour.
    #[serde(default = "white")]
    pub color: LightColor,
    /// In whatever unit the game's lights use.
    #[serde(default = "ordinary")]
    pub intensity: NonNegative,
    /// A parameter that multiplies the intensity.
    pub intensity_scale: Option<String>,
    /// How far it reaches.
    pub range: PositiveMetres,
    /// A node of a model that its position and rotation count from, in place of the effect's attachment.
    pub attachment: Option<NodeRef>,
    /// Where it stands under the effect's root.
    #[serde(default)]
    pub position: [Coordinate; 3],
    /// A smooth random waver of the intensity, different in each instance.
    pub flicker: Option<FlickerDef>,
    /// Above 0 it is optional: quality tiers and levels of detail with a lower `max_detail` leave it out.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DETAIL))]
    pub detail: u8,
}

/// The colour of a light.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum LightColor {
    /// Linear red, green and blue.
    Linear([NonNegative; 3]),
    /// sRGB, as a colour picker gives it: `"#rrggbb"`.
    Srgb(String),
}

/// How a light wavers.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlickerDef {
    /// The most that it strays either way, as a share of the intensity.
    pub amount: Probability,
    /// Changes a second.
    #[schemars(range(max = 1000))]
    pub frequency: Positive,
}

pub(super) fn unscaled() -> Positive {
    Positive(1.0)
}

fn smooth() -> u8 {
    2
}

fn few_segments() -> u32 {
    8
}

fn white() -> LightColor {
    LightColor::Linear([NonNegative(1.0); 3])
}
