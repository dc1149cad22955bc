//! The `signals` kind.

use schemars::JsonSchema;
use serde::Deserialize;

use super::FlagDef;
use crate::{Definition, NonNegative, Positive, Ref, Seconds, Signed};

/// A number that objectives, phases and stages can watch.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SignalDef {
    /// What the number means, and where it comes from.
    pub kind: SignalKind,
    /// Its value in a new campaign. By default 0, or what its source gives for a `Mapped` signal.
    pub initial: Option<Signed>,
}

impl Definition for SignalDef {
    const KIND: &'static str = "signals";
    const NOUN: &'static str = "signal";
}

/// The sorts of signal. The game reports the first three, missions change a `Counter`, and the rest follow another signal.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum SignalKind {
    /// How many times something has happened, such as a valve being turned.
    Event,
    /// How many of something there are now, such as living enemies.
    Count,
    /// A measurement, such as a boss's health.
    Metric,
    /// A whole number that only missions change, with `add`, such as a faction's regard for the player.
    Counter,
    /// Another signal, scaled from one range to another and held within it.
    Mapped {
        /// The signal that it follows.
        from: Ref<SignalDef>,
        /// The two values of that signal between which this one changes.
        input: [Signed; 2],
        /// This signal's value at each of them.
        #[serde(default = "zero_to_one")]
        output: [Signed; 2],
        /// Bends the response: the share of the input range is raised to this power.
        #[serde(default = "straight")]
        power: Positive,
        /// The time that it takes to cover 63% of a change.
        #[serde(default)]
        smoothing: Seconds,
    },
    /// A total that grows each second by another signal's value, such as the turn of a wheel. It stops at 0.
    Accumulated {
        /// The signal that gives the growth per second.
        rate: Ref<SignalDef>,
        /// Where the total stops.
        max: Option<Positive>,
        /// Speeds it up, or slows it down, while a flag is set.
        boost: Option<BoostDef>,
    },
}

/// A change of pace.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BoostDef {
    /// The flag that turns it on.
    pub flag: Ref<FlagDef>,
    /// What the rate is multiplied by.
    pub factor: NonNegative,
}

fn zero_to_one() -> [Signed; 2] {
    [Signed(0.0), Signed(1.0)]
}

fn straight() -> Positive {
    Positive(1.0)
}
