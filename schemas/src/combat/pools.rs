//! The `pools` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Definition, NonNegative, Positive, PositiveSeconds, Probability, Seconds};

/// Something that weapons spend: energy, fuel, heat, shared ammunition or an ability's charges.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PoolDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The most that it holds.
    pub capacity: Positive,
    /// What it holds at first. Full, if left out.
    pub start: Option<NonNegative>,
    /// What it gains each second. With neither this nor a `cooldown`, only the game refills it.
    pub refill: Option<NonNegative>,
    /// The time to gain 1, in seconds, in place of `refill`.
    pub cooldown: Option<PositiveSeconds>,
    /// The wait after it is drawn on before it refills, in seconds.
    #[serde(default)]
    pub refill_delay: Seconds,
    /// Once it has run out, nothing can be spent until it has refilled to this share. A gun overheats this way.
    pub lockout: Option<Probability>,
    /// Whether all of a character's weapons draw on one such pool. Otherwise each has its own.
    #[serde(default)]
    pub shared: bool,
}

impl Definition for PoolDef {
    const KIND: &'static str = "pools";
    const NOUN: &'static str = "pool";
}
