//! The `effects` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::graph::{Literal, ParameterDef};
use super::limits::{MAX_DETAIL, MAX_PREWARM_SECONDS, MAX_SECONDS};
use super::looks::unscaled;
use super::{EmitterDef, LightDef, MeshDef, TimelineDef};
use crate::media::NodeRef;
use crate::{
    Coordinate, Definition, Degrees, IndexMap, NonNegative, Positive, PositiveMetres, Probability, Ref, Seconds,
};

/// Emitters, meshes and lights under one root, and a timeline that drives them.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EffectDef {
    /// Values that graphs read. A track may drive one; the game may set any other, for each instance.
    #[serde(default)]
    pub parameters: IndexMap<String, ParameterDef>,
    /// Sources of particles, by name.
    #[serde(default)]
    pub emitters: IndexMap<String, EmitterDef>,
    /// Shapes that are drawn once, with no simulation, by name.
    #[serde(default)]
    pub meshes: IndexMap<String, MeshDef>,
    /// Point lights, by name. They light the lit looks of effects nearby, and the game can read them.
    #[serde(default)]
    pub lights: IndexMap<String, LightDef>,
    /// Other effects that play as part of this one, by name.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub effects: IndexMap<String, InnerEffectDef>,
    /// A node of a model that the whole effect stands on. The game then gives the model's pose.
    pub attachment: Option<NodeRef>,
    /// Bursts, plays and tracks.
    pub timeline: Option<TimelineDef>,
    /// Changes every random value of the effect.
    #[serde(default)]
    #[schemars(range(min = 0, max = 4_294_967_295u32))]
    pub seed: u32,
    /// Playing starts this far into the timeline, with the particles that would be there by then.
    #[serde(default)]
    #[schemars(range(max = MAX_PREWARM_SECONDS))]
    pub prewarm: Seconds,
    /// How many plays of one instance may be alive at once when the game retriggers it. It multiplies derived capacities.
    #[serde(default = "once")]
    #[schemars(range(min = 1, max = 1000))]
    pub overlap: u32,
    /// When the world is over its particle budget, instances with the least significance for their distance are shed first.
    #[serde(default = "ordinary")]
    pub significance: NonNegative,
    /// Whether to pause an instance while none of the cameras that the game gives can see it. Only for effects that never end.
    #[serde(default)]
    pub sleep_when_unseen: bool,
    /// What to leave out at a distance, nearest first.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub levels_of_detail: Vec<LevelDef>,
}

impl Definition for EffectDef {
    const KIND: &'static str = "effects";
    const NOUN: &'static str = "effect";
}

/// An effect inside another. Its parts and parameters join the outer effect's, with its name and `_` in front of theirs.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InnerEffectDef {
    /// The effect. One that loops goes on looping until the outer timeline ends.
    pub effect: Ref<EffectDef>,
    /// When it starts in the outer timeline.
    #[serde(default)]
    #[schemars(range(max = MAX_SECONDS))]
    pub start: Seconds,
    /// Where its root stands under the outer effect's root.
    #[serde(default)]
    pub position: [Coordinate; 3],
    /// Its turn in degrees about X, Y and Z. Z is applied first, then X, then Y: roll, pitch and yaw.
    #[serde(default)]
    pub rotation: [Degrees; 3],
    /// Multiplies its sizes, offsets and launch speeds.
    #[serde(default = "unscaled")]
    pub scale: Positive,
    /// New defaults for its parameters.
    #[serde(default)]
    pub parameters: IndexMap<String, Literal>,
    /// Above 0 it is optional: quality tiers and levels of detail with a lower `max_detail` leave it out.
    #[serde(default)]
    #[schemars(range(min = 0, max = MAX_DETAIL))]
    pub detail: u8,
}

/// How an effect plays beyond some distance from the viewer.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelDef {
    /// It applies from this far away.
    pub distance: PositiveMetres,
    /// Multiplies rates and bursts. At 0 the effect shows nothing new.
    #[serde(default = "whole")]
    pub density: Probability,
    /// Emitters, meshes and lights whose `detail` is above this are left out.
    #[schemars(range(min = 0, max = MAX_DETAIL))]
    pub max_detail: Option<u8>,
}

pub(super) fn once() -> u32 {
    1
}

pub(super) fn ordinary() -> NonNegative {
    NonNegative(1.0)
}

pub(super) fn whole() -> Probability {
    Probability(1.0)
}
