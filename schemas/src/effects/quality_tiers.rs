//! The `quality_tiers` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::effects::whole;
use super::limits::MAX_DETAIL;
use super::looks::unscaled;
use crate::{Definition, Positive, Probability};

/// How much of every effect to show. A game can change tiers while playing, and no pipeline is built.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QualityTierDef {
    /// Its place among the tiers: a higher rank costs more. No two may be equal.
    #[schemars(range(min = 0, max = 1000))]
    pub rank: u32,
    /// Multiplies rates and bursts. A burst keeps at least one particle.
    #[serde(default = "whole")]
    pub density: Probability,
    /// The share of each emitter's capacity that its own bursts and plays may fill.
    #[serde(default = "whole")]
    pub capacity: Probability,
    /// Emitters, meshes and lights whose `detail` is above this are left out.
    #[schemars(range(min = 0, max = MAX_DETAIL))]
    pub max_detail: Option<u8>,
    /// Whether particles are sorted by depth. If not, instances still are.
    #[serde(default = "on")]
    pub sorting: bool,
    /// Whether lit looks are shaded. If not, they take an even light of about the same brightness.
    #[serde(default = "on")]
    pub lighting: bool,
    /// Whether effects cast and receive shadows.
    #[serde(default = "on")]
    pub shadows: bool,
    /// Whether particles fade where they meet the scene, which costs a copy of its depth.
    #[serde(default = "on")]
    pub soft_particles: bool,
    /// Multiplies the distances of every effect's levels of detail.
    #[serde(default = "unscaled")]
    pub distance_scale: Positive,
    /// The most particles in a world. Past it, the least significant instances are shed.
    #[schemars(range(min = 0, max = 1_000_000_000))]
    pub particle_budget: Option<u32>,
}

impl Definition for QualityTierDef {
    const KIND: &'static str = "quality_tiers";
    const NOUN: &'static str = "quality tier";
}

fn on() -> bool {
    true
}
