//! Emitters and their reactions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effects::{once, whole};
use super::graph::{RenderGraph, SpawnGraph, UpdateGraph};
use super::limits::{MAX_DETAIL, MAX_LAYER, MAX_PARTICLES, MAX_PREWARM_SECONDS, MAX_SECONDS, MIN_BURST_SECONDS};
use super::looks::unscaled;
use super::{BlendDef, CountDef, ShapeDef, TrailDef};
use crate::media::NodeRef;
use crate::{Coordinate, Degrees, NonNegative, Positive, PositiveMetres, PositiveSeconds, Probability, Seconds};

/// A source of particles.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EmitterDef {
    /// Particles a second, from the start of the timeline to its end.
    pub rate: Option<NonNegative>,
    /// Particles at the start of the timeline.
    pub burst: Option<CountDef>,
    /// Repeats `burst` at this interval, until the timeline's end.
    #[schemars(range(min = MIN_BURST_SECONDS, max = MAX_SECONDS))]
    pub burst_every: Option<PositiveSeconds>,
    /// A parameter that multiplies every rate of this emitter.
    pub rate_scale: Option<String>,
    /// The plays that begin at time 0 start as if they had been going this long.
    #[serde(default)]
    #[schemars(range(max = MAX_PREWARM_SECONDS))]
    pub prewarm: Seconds,
    /// A node of a model that its position and rotation count from, in place of the effect's attachment.
    pub attachment: Option<NodeRef>,
    /// Where it stands under the effect's root.
    #[serde(default)]
    pub position: [Coordinate; 3],
    /// Its turn in degrees about X, Y and Z. Z is applied first, then X, then Y: roll, pitch and yaw.
    #[serde(default)]
    pub rotation: [Degrees; 3],
    /// Multiplies its sizes, offsets and launch speeds.
    #[serde(default = "unscaled")]
    pub scale: Positive,
    /// Whether particles stay behind when the emitter moves, or move with it.
    #[serde(default)]
    pub space: SpaceDef,
    /// The most particles that one instance holds. It is derived from the timeline and the lifetime when left out.
    #[schemars(range(min = 1, max = MAX_PARTICLES))]
    pub capacity: Option<u32>,
    /// What a birth does when there is no room. The default is `DropNew`.
    pub overflow: Option<OverflowDef>,
    /// Nothing of a particle is ever drawn farther than this from where the emitter stood at its birth. It is derived when left out.
    pub bounds: Option<PositiveMetres>,
    /// What a particle starts with, in the emitter's own frame.
    pub spawn: SpawnGraph,
    /// How a particle changes in each step. When left out it moves by its velocity.
    #[serde(default)]
    pub update: UpdateGraph,
    /// How a particle looks. An emitter with a trail or reactions may leave it out.
    pub render: Option<RenderGraph>,
    /// What each particle is drawn as.
    #[serde(default)]
    pub shape: ShapeDef,
    /// How its colour meets the scene.
    #[serde(default)]
    pub blend: BlendDef,
    /// Whether to draw far particles before near ones, across all instances. The default is true for `Blend`.
    pub sort: Option<bool>,
    /// Whether to draw back faces. The default is true for flat shapes and the cylinder.
    pub two_sided: Option<bool>,
    /// Whether to draw into the game's shadow map.
    #[serde(default)]
    pub cast_shadows: bool,
    /// Whether to draw it and its trail over everything, even what stands in front of it.
    #[serde(default)]
    pub on_top: bool,
    /// Higher layers of an effect are drawn later. Within one, the order is as written.
    #[serde(default)]
    #[schemars(range(min = -MAX_LAYER, max = MAX_LAYER))]
    pub layer: i8,
    /// Above 0 it is optional: quality tiers and levels of detail with a lower `max_detail` leave it out.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DETAIL))]
    pub detail: u8,
    /// A band through each particle's recent positions.
    pub trail: Option<TrailDef>,
    /// Births on other emitters that this one's particles cause.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub reactions: Vec<ReactionDef>,
    /// What the game is told of, particle by particle.
    #[serde(default)]
    #[schemars(length(max = 2))]
    pub report: Vec<ReportDef>,
}

/// Something that happens to a particle, which the game can read from `particle_events`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum ReportDef {
    /// It strikes a collider.
    Collision,
    /// It reaches its lifetime, or is killed.
    Death,
}

/// The frame that particles live in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum SpaceDef {
    /// They stay behind when the emitter moves. Positions in the update graph are the world's.
    #[default]
    World,
    /// They move, turn and scale with the emitter. Positions in the update graph are the emitter's.
    Local,
}

/// What a birth does when its slot is taken. Either way it is counted in the frame statistics.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
pub enum OverflowDef {
    /// It does not happen.
    DropNew,
    /// It takes the place of the oldest particle, which causes no reaction.
    ReplaceOldest,
}

/// Births on another emitter, where a particle of this one is. They can inherit its attributes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReactionDef {
    /// What the particle does.
    pub on: TriggerDef,
    /// The emitter that gives birth.
    pub emitter: String,
    /// Children at once, up to 4096. Give this or `rate`.
    pub burst: Option<CountDef>,
    /// Children a second.
    #[schemars(range(max = 100_000))]
    pub rate: Option<Positive>,
    /// How long a `rate` goes on. With `on: Life` it may be left out, to go on until the particle dies.
    #[schemars(range(max = MAX_SECONDS))]
    pub duration: Option<PositiveSeconds>,
    /// The chance that an event reacts at all.
    #[serde(default = "whole")]
    pub chance: Probability,
    /// How many of a particle's collisions react, counted from its first.
    #[serde(default = "once")]
    #[schemars(range(min = 1, max = 250))]
    pub times: u32,
}

/// Something that a particle does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
pub enum TriggerDef {
    /// It is born.
    Birth,
    /// It reaches its lifetime, or is killed.
    Death,
    /// It strikes a collider.
    Collision,
    /// It lives: children are left along its path, at a `rate`.
    Life,
}
