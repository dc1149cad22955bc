//! The `effects` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::graph::ParameterDef;
use super::limits::{MAX_DETAIL, MAX_PREWARM_SECONDS};
use super::{EmitterDef, LightDef, MeshDef, TimelineDef};
use crate::media::NodeRef;
use crate::{Definition, IndexMap, NonNegative, PositiveMetres, Probability, Seconds};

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
    /// Point lights for the game to read, by name.
    #[serde(default)]
    pub lights: IndexMap<String, LightDef>,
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
    /// What to leave out at a distance, nearest first.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub levels_of_detail: Vec<LevelDef>,
}

impl Definition for EffectDef {
    const KIND: &'static str = "effects";
    const NOUN: &'static str = "effect";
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
