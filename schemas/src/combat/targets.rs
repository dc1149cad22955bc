//! The `targets` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{HitZonesDef, MeterDef, ResistanceClassDef, StatusDef};
use crate::{Definition, Metres, NonNegative, Positive, PositiveMetres, Probability, Ref, Seconds};

/// Something that can be hit: an enemy, a player, a barrel.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// What it is made of.
    pub resistance: Ref<ResistanceClassDef>,
    /// Its full health, in points of damage.
    #[serde(default = "hundred")]
    pub health: Positive,
    /// Its armour points, before statuses.
    #[serde(default)]
    pub armor: NonNegative,
    /// A layer over its health that takes damage first.
    pub shield: Option<ShieldDef>,
    /// Its hit zones. If left out, every hit counts the same and none is critical.
    pub hit_zones: Option<Ref<HitZonesDef>>,
    /// The statuses that never land on it.
    #[serde(default)]
    #[schemars(extend("uniqueItems" = true))]
    pub immune_to: Vec<Ref<StatusDef>>,
    /// The meters that hits build up on it.
    #[serde(default)]
    #[schemars(length(max = 16))]
    #[schemars(extend("uniqueItems" = true))]
    pub meters: Vec<Ref<MeterDef>>,
    /// Limits on what one hit can take, applied after armour.
    #[serde(default)]
    pub interceptors: InterceptorsDef,
    /// The upright cylinder that the reticle and bullets both test.
    #[serde(default)]
    pub body: BodyDef,
}

impl Definition for TargetDef {
    const KIND: &'static str = "targets";
    const NOUN: &'static str = "target";
}

/// A layer over health that takes damage first, and refills. Armour does not protect it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShieldDef {
    /// What it is made of.
    pub resistance: Ref<ResistanceClassDef>,
    /// The most that it holds, in points of damage.
    pub capacity: Positive,
    /// The points that it gains each second.
    #[serde(default)]
    pub refill: NonNegative,
    /// The wait after the target takes damage before it refills, in seconds.
    #[serde(default)]
    pub refill_delay: Seconds,
}

/// Limits on what one hit can take. The cap comes first.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InterceptorsDef {
    /// The most that one hit deals, in points of damage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage_cap: Option<NonNegative>,
    /// Keeps a healthy target from dying to a single shot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_shot_protection: Option<OneShotProtectionDef>,
}

/// A shot that finds the target healthy cannot kill it.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct OneShotProtectionDef {
    /// The share of full health from which the target counts as healthy.
    pub above: Probability,
    /// The share of full health that the shot must leave.
    #[schemars(range(max = 1))]
    pub leave: Positive,
    /// How long further hits count as the same shot, in seconds. Those of the same instant always do.
    pub grace: Seconds,
    /// The wait after it has saved the target before it can do so again, in seconds.
    pub cooldown: Seconds,
}

impl Default for OneShotProtectionDef {
    fn default() -> Self {
        Self { above: Probability(0.9), leave: Positive(0.1), grace: Seconds(0.0), cooldown: Seconds(0.0) }
    }
}

/// An upright cylinder, measured from the feet.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct BodyDef {
    /// Its radius, in metres.
    pub radius: PositiveMetres,
    /// The height of its lower end, in metres.
    pub bottom: Metres,
    /// The height of its upper end, in metres.
    pub top: PositiveMetres,
    /// The height above which a hit is on the head, in metres.
    pub head_above: Metres,
    /// The zone of a hit on the head. If left out, the zone named "head", where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head_zone: Option<String>,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self {
            radius: PositiveMetres(0.42),
            bottom: Metres(0.25),
            top: PositiveMetres(1.8),
            head_above: Metres(1.5),
            head_zone: None,
        }
    }
}

fn hundred() -> Positive {
    Positive(100.0)
}
