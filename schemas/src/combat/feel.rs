//! The `feel_profiles` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Definition, IndexMap, Metres, NonNegative, PositiveMetres, PositiveSeconds, Probability};

/// How time passes in a frame, how blows are felt, and how the crosshair finds its mark.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct FeelProfileDef {
    /// The most time that one frame counts for, in seconds.
    #[schemars(range(max = 10))]
    pub max_frame: PositiveSeconds,
    /// The world's speed under each named time scale at full strength. Those in force multiply.
    #[schemars(extend("maxProperties" = 16))]
    pub time_scales: IndexMap<String, NonNegative>,
    /// The world's speed during a hit-stop.
    pub hit_stop_scale: Probability,
    /// The shake that fades each second.
    pub shake_decay: NonNegative,
    /// The width of the camera's travel at a shake of 1, in metres.
    pub shake_amplitude: Metres,
    /// The parts of a frame, in the order that they run.
    #[schemars(length(min = 1, max = 64))]
    pub phases: Vec<FramePhaseDef>,
    /// How the crosshair finds its mark.
    pub aim: AimDef,
}

impl Definition for FeelProfileDef {
    const KIND: &'static str = "feel_profiles";
    const NOUN: &'static str = "feel profile";
}

impl Default for FeelProfileDef {
    fn default() -> Self {
        let phase = |name: &str, clock| FramePhaseDef { name: name.into(), clock };
        Self {
            max_frame: PositiveSeconds(0.1),
            time_scales: IndexMap::new(),
            hit_stop_scale: Probability(0.12),
            shake_decay: NonNegative(1.8),
            shake_amplitude: Metres(0.75),
            phases: vec![
                phase("input", ClockDef::SetsScale),
                phase("aim", ClockDef::Raw),
                phase("world", ClockDef::World),
                phase("camera", ClockDef::Raw),
            ],
            aim: AimDef::default(),
        }
    }
}

/// One part of a frame.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FramePhaseDef {
    /// The name that the game knows it by.
    #[schemars(length(min = 1))]
    pub name: String,
    /// The time that it is given.
    pub clock: ClockDef,
}

/// The time that a phase is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum ClockDef {
    /// Real time, for a phase that sets time scales or pauses. It must come before every `World` phase.
    SetsScale,
    /// Real time, for the camera, aim and menus.
    Raw,
    /// Time after every scale, hit-stop and pause.
    World,
}

/// How the crosshair finds its mark.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct AimDef {
    /// The farthest that the crosshair looks for something, in metres.
    pub reach: PositiveMetres,
    /// Where shots converge when nothing is under the crosshair, in metres.
    pub open_distance: PositiveMetres,
    /// What each step of a projectile is lengthened by at both ends when testing bodies, in metres.
    pub segment_padding: Metres,
}

impl Default for AimDef {
    fn default() -> Self {
        Self { reach: PositiveMetres(600.0), open_distance: PositiveMetres(140.0), segment_padding: Metres(0.15) }
    }
}
