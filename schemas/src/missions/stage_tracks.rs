//! The `stage_tracks` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MissionDef, ResultsDef, SignalDef, SpawnPointsDef};
use crate::effects::EffectDef;
use crate::{Definition, NonNegative, Ref, Signed};

/// Thresholds on one signal, such as the stages of a machine or of a boss's health.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StageTrackDef {
    /// The signal that it watches.
    pub signal: Ref<SignalDef>,
    /// The way that the signal moves to reach later stages.
    #[serde(default)]
    pub direction: Direction,
    /// Stages are left when the signal goes back, and can be entered again. Otherwise each is entered once.
    #[serde(default)]
    pub repeat: bool,
    /// With `repeat`, how far back past a threshold the signal must go to leave its stage.
    #[serde(default)]
    pub hysteresis: NonNegative,
    /// The track runs only while this mission is active, and starts over when it is accepted.
    pub mission: Option<Ref<MissionDef>>,
    /// The stages, in the order that they are reached.
    #[schemars(length(min = 1))]
    pub stages: Vec<StageDef>,
}

impl Definition for StageTrackDef {
    const KIND: &'static str = "stage_tracks";
    const NOUN: &'static str = "stage track";
}

/// The way that a signal moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum Direction {
    /// A stage is entered when the signal is at or above its threshold.
    #[default]
    Rising,
    /// A stage is entered when the signal is at or below its threshold.
    Falling,
}

/// One threshold.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StageDef {
    /// Its name, unique in the track. Saves hold it.
    #[schemars(length(min = 1))]
    pub id: String,
    /// The signal's value at which it is entered.
    pub at: Signed,
    /// An effect for the game to play on entering.
    pub effect: Option<Ref<EffectDef>>,
    /// Where to play it.
    pub points: Option<Ref<SpawnPointsDef>>,
    /// What entering it changes.
    #[serde(default)]
    pub results: ResultsDef,
    /// With `repeat`, what going back out of it changes.
    #[serde(default)]
    pub on_leave: ResultsDef,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}
