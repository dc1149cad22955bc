//! What happens when.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::graph::Literal;
use super::limits::{MAX_EVENTS, MAX_KEYS, MAX_PARTICLES, MAX_SECONDS, MIN_BURST_SECONDS, MIN_LAP_SECONDS};
use crate::{Coordinate, Degrees, NonNegative, PositiveSeconds, Seconds};

/// Events and tracks.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TimelineDef {
    /// Where it ends or loops. When left out, it ends with its last event, key or mesh.
    #[schemars(range(min = MIN_LAP_SECONDS, max = MAX_SECONDS))]
    pub duration: Option<PositiveSeconds>,
    /// Whether it starts again at its `duration`. Particles live on across the seam.
    #[serde(default)]
    pub looping: bool,
    /// Bursts, plays and cues, in any order.
    #[serde(default)]
    #[schemars(length(max = MAX_EVENTS))]
    pub events: Vec<EventDef>,
    /// Values that change with time.
    #[serde(default)]
    #[schemars(length(max = 256))]
    pub tracks: Vec<TrackDef>,
}

/// A number of particles: a whole number, or `Random(5, 20)`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum CountDef {
    /// Always this many.
    Exactly(#[schemars(range(min = 0, max = MAX_PARTICLES))] u32),
    /// A new number each time.
    Between(RandomCount),
}

/// A number of particles that is drawn anew for each burst.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
pub enum RandomCount {
    /// Any whole number from the first to the second, both included.
    Random(#[schemars(range(min = 0, max = MAX_PARTICLES))] u32, #[schemars(range(min = 0, max = MAX_PARTICLES))] u32),
}

/// Something that happens at a time.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum EventDef {
    /// Many particles at once.
    Burst {
        /// The emitter's name.
        emitter: String,
        /// When.
        #[serde(default)]
        #[schemars(range(max = MAX_SECONDS))]
        time: Seconds,
        /// How many.
        count: CountDef,
        /// Repeats it at this interval, until the timeline's end or for `times` bursts.
        #[schemars(range(min = MIN_BURST_SECONDS, max = MAX_SECONDS))]
        every: Option<PositiveSeconds>,
        /// How many bursts there are in all. It needs `every`.
        #[schemars(range(min = 1, max = 1_000_000))]
        times: Option<u32>,
    },
    /// A named moment that the game is told of, for a sound or a camera shake.
    Cue {
        /// What the game knows it by. Several cues may share a name.
        #[schemars(length(min = 1, max = 64))]
        name: String,
        /// When.
        #[serde(default)]
        #[schemars(range(max = MAX_SECONDS))]
        time: Seconds,
    },
    /// A steady stream.
    Play {
        /// The emitter's name.
        emitter: String,
        /// When it starts.
        #[serde(default)]
        #[schemars(range(max = MAX_SECONDS))]
        time: Seconds,
        /// Particles for each second or metre.
        rate: NonNegative,
        /// How long it goes on. When left out or 0, it goes on to the timeline's end.
        #[serde(default)]
        #[schemars(range(max = MAX_SECONDS))]
        duration: Seconds,
        /// What the rate counts.
        #[serde(default)]
        per: RateUnit,
    },
}

/// What a rate counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum RateUnit {
    /// Time.
    #[default]
    Second,
    /// The distance that the emitter moves. The emitter then needs a `capacity`.
    Meter,
}

/// One value through time. It holds its first key before that key's time, and its last key after.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum TrackDef {
    /// Where an emitter, mesh or light stands under the root.
    Position {
        /// Its name.
        of: String,
        /// In order of time.
        #[schemars(length(min = 1, max = MAX_KEYS))]
        keys: Vec<KeyDef<[Coordinate; 3]>>,
    },
    /// An emitter's or mesh's turn about X, Y and Z. It takes the shorter arc between keys.
    Rotation {
        /// Its name.
        of: String,
        /// In order of time.
        #[schemars(length(min = 1, max = MAX_KEYS))]
        keys: Vec<KeyDef<[Degrees; 3]>>,
    },
    /// An emitter's or mesh's scale.
    Scale {
        /// Its name.
        of: String,
        /// In order of time.
        #[schemars(length(min = 1, max = MAX_KEYS))]
        keys: Vec<KeyDef<NonNegative>>,
    },
    /// A parameter, which the game then cannot set.
    Parameter {
        /// Its name.
        of: String,
        /// In order of time.
        #[schemars(length(min = 1, max = MAX_KEYS))]
        keys: Vec<KeyDef<Literal>>,
    },
    /// A light's intensity.
    Intensity {
        /// Its name.
        of: String,
        /// In order of time.
        #[schemars(length(min = 1, max = MAX_KEYS))]
        keys: Vec<KeyDef<NonNegative>>,
    },
}

/// A value at a time.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub struct KeyDef<T> {
    /// When.
    #[schemars(range(max = MAX_SECONDS))]
    pub time: Seconds,
    /// The value then.
    pub value: T,
    /// How the value arrives here from the key before.
    #[serde(default)]
    pub ease: EaseDef,
}

/// How a track moves between two keys.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub enum EaseDef {
    /// At an even pace.
    #[default]
    Linear,
    /// Slowly at first.
    In,
    /// Slowly at the end.
    Out,
    /// Slowly at both ends.
    InOut,
    /// Not at all, and then at once.
    Step,
}
