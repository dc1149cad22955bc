//! The `routines` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{NeedDef, PlaceDef};
use crate::{Definition, Positive, PositiveSeconds, Ref, RefMap, Seconds, Signed};

/// Where someone goes through a day, and what they do there.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoutineDef {
    /// Its stops, in the order of their times. After the last comes the first again.
    #[schemars(length(min = 1, max = 1024))]
    pub stops: Vec<StopDef>,
    /// The length of its day.
    #[serde(default = "day")]
    #[schemars(range(min = 1))]
    pub cycle: PositiveSeconds,
    /// Metres a second, in a straight line, for stops with no `travel`. Without it those journeys take no time.
    #[schemars(range(min = 0.001))]
    pub speed: Option<Positive>,
    /// Needs that its residents have, beside those that its stops refill.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub needs: Vec<Ref<NeedDef>>,
    /// What one of its residents takes from a population's `budget` while it is near.
    #[serde(default = "one")]
    pub cost: u32,
}

impl Definition for RoutineDef {
    const KIND: &'static str = "routines";
    const NOUN: &'static str = "routine";
}

/// One stop of a routine.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StopDef {
    /// Where it is.
    pub place: Ref<PlaceDef>,
    /// When the resident means to be there. It sets out in time for that, and stays until it must leave for the next stop.
    pub arrive_at: TimeOfDay,
    /// The game's own word for what is done there, such as the name of an animation.
    #[schemars(length(min = 1, max = 256))]
    pub activity: Option<String>,
    /// How long the journey to it takes. The default comes from the routine's `speed`.
    pub travel: Option<Seconds>,
    /// What arriving adds to each need. A negative amount takes away.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 64))]
    pub refill: RefMap<NeedDef, Signed>,
}

/// A time within a routine's cycle.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum TimeOfDay {
    /// Seconds from its start.
    Seconds(Seconds),
    /// A time such as "07:30" or "07:30:15", on a clock whose 24 hours span the cycle.
    Clock(#[schemars(length(min = 1, max = 16))] String),
}

fn day() -> PositiveSeconds {
    PositiveSeconds(86_400.0)
}

fn one() -> u32 {
    1
}
