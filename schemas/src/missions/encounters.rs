//! The `encounters` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FlagDef, MAX_COUNT, MAX_SPAWN_COUNT, MAX_TIMES, ResultsDef, SignalDef, SpawnPointsDef, one};
use crate::combat::TargetDef;
use crate::effects::EffectDef;
use crate::{Definition, PositiveSeconds, Ref, Seconds, Signed};

/// Phases that play one after another: a fight, a chase or a set piece. It belongs to the mission
/// that names it. If none does, the game starts it, or injects it into another encounter.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EncounterDef {
    /// The phases, in order.
    #[schemars(length(min = 1))]
    pub phases: Vec<PhaseDef>,
}

impl Definition for EncounterDef {
    const KIND: &'static str = "encounters";
    const NOUN: &'static str = "encounter";
}

/// One step of an encounter.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PhaseDef {
    /// Its name, unique in the encounter. Saves hold it.
    #[schemars(length(min = 1))]
    pub id: String,
    /// The line that players see.
    #[serde(default)]
    #[schemars(extend("x-text" = true))]
    pub text: String,
    /// Phases inside this one. They play first, and then `until` is tested.
    #[serde(default)]
    pub phases: Vec<PhaseDef>,
    /// What completes it.
    #[serde(default)]
    pub until: Condition,
    /// How many more times it plays after the first.
    #[serde(default)]
    #[schemars(range(max = MAX_TIMES))]
    pub repeat: u32,
    /// What appears each time that it is entered.
    #[serde(default)]
    pub spawns: Vec<SpawnDef>,
    /// Timed moments, counted from each time that it is entered.
    #[serde(default)]
    pub cues: Vec<CueDef>,
    /// What changes when it is completed, forced or skipped.
    #[serde(default)]
    pub results: ResultsDef,
    /// Where to go when it is completed: the first branch that holds, or else the next phase.
    #[serde(default)]
    pub branches: Vec<BranchDef>,
    /// It fails if it is still playing this long after it was entered.
    pub deadline: Option<PositiveSeconds>,
    /// It fails as soon as this holds, even while a phase inside it is playing.
    pub fail_when: Option<Condition>,
    /// What happens when it fails, or when a phase inside it passes its failure up.
    #[serde(default)]
    pub on_fail: OnFail,
    /// Once this phase has been entered, retrying a failed encounter starts here.
    #[serde(default)]
    pub checkpoint: bool,
    /// Players may skip it, with everything inside it.
    #[serde(default)]
    pub skippable: bool,
    /// Ids that it used to have, so that saves which name them still load.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub was: Vec<String>,
}

/// Something that a phase waits for.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    /// Always holds.
    #[default]
    Immediate,
    /// Never holds, so the phase waits for the game to force it.
    Manual,
    /// This flag is set.
    Flag(Ref<FlagDef>),
    /// This flag is clear.
    NotFlag(Ref<FlagDef>),
    /// This long has passed since the phase was entered.
    Timer(Seconds),
    /// A `Count` signal is down to `remaining` or fewer.
    Cleared {
        /// The count.
        signal: Ref<SignalDef>,
        /// How many may be left.
        #[serde(default)]
        #[schemars(range(max = MAX_COUNT))]
        remaining: u32,
    },
    /// A signal is within bounds. Give either bound, or both.
    Metric {
        /// The signal.
        signal: Ref<SignalDef>,
        /// The lowest value that will do.
        at_least: Option<Signed>,
        /// The highest value that will do.
        at_most: Option<Signed>,
    },
    /// An `Event` signal has happened `count` times.
    Event {
        /// The event.
        signal: Ref<SignalDef>,
        /// How many times.
        #[serde(default = "one")]
        #[schemars(range(min = 1, max = MAX_COUNT))]
        count: u32,
        /// When counting starts.
        #[serde(default)]
        since: Since,
    },
    /// Every one of these holds.
    All(#[schemars(length(min = 1))] Vec<Condition>),
    /// At least one of these holds.
    Any(#[schemars(length(min = 1))] Vec<Condition>),
    /// At least `count` of these hold at once.
    Quorum {
        /// How many must hold. By default, all.
        #[schemars(range(min = 1, max = MAX_TIMES))]
        count: Option<u32>,
        /// The conditions.
        #[schemars(length(min = 1))]
        of: Vec<Condition>,
    },
}

/// When an event's count starts.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub enum Since {
    /// Each time that the phase is entered.
    #[default]
    Entry,
    /// At the start of the campaign: it is the signal's running total.
    Start,
}

/// Things for the game to create.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpawnDef {
    /// The target profile of what appears.
    pub target: Option<Ref<TargetDef>>,
    /// The game's name for what appears. By default the id of `target`, or else of `points`.
    #[schemars(length(min = 1))]
    pub entity: Option<String>,
    /// Where: the points are taken in turn, and again from the first when they run out.
    pub points: Option<Ref<SpawnPointsDef>>,
    /// How many. By default one for each point, or one when there is no `points`.
    #[schemars(range(min = 1, max = MAX_SPAWN_COUNT))]
    pub count: Option<u32>,
    /// A `Count` signal that goes up by one for each. The game takes one off when each is gone.
    pub tag: Option<Ref<SignalDef>>,
}

/// A timed moment: a line of dialogue, a camera cut, an effect.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CueDef {
    /// How long after the phase is entered.
    #[serde(default)]
    pub at: Seconds,
    /// The game's name for it. Other phases can use the same name.
    #[serde(default)]
    pub name: String,
    /// An effect for the game to play.
    pub effect: Option<Ref<EffectDef>>,
    /// Where to play it.
    pub points: Option<Ref<SpawnPointsDef>>,
    /// It changes the world for good, so it fires even when the phase is skipped or completed before its time.
    #[serde(default)]
    pub lasting: bool,
}

/// A way on from a phase.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BranchDef {
    /// What must hold as the phase is completed.
    #[serde(default)]
    pub when: Condition,
    /// A phase in the same list, earlier or later. Without it, the rest of the list is left out.
    pub to: Option<String>,
}

/// What follows a failure.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
pub enum OnFail {
    /// The phase around this one fails too. With none, the encounter fails.
    #[default]
    Fail,
    /// Go on to the next phase, without this one's results.
    Continue,
    /// Enter this phase again.
    Retry,
    /// Go to this phase in the same list.
    Goto(String),
}
