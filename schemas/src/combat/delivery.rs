//! How a weapon's pellets travel.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::number;
use crate::{Degrees, Metres, NonNegative, PositiveSeconds, Probability, Seconds};

/// How a pellet gets to what it hits.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum DeliveryDef {
    /// At once, along a ray.
    Hitscan {
        /// The farthest that it hits, in metres.
        #[schemars(range(min = 1e-6))]
        max_range: Metres,
    },
    /// Along a ray for as long as the trigger is held. Its damage and costs are by the second.
    Beam {
        /// The farthest that it hits, in metres.
        #[schemars(range(min = 1e-6))]
        max_range: Metres,
    },
    /// At once, to what is straight ahead and then to the nearest bodies in an arc.
    Melee {
        /// The farthest that it hits, to a body's edge, in metres.
        #[schemars(range(min = 1e-6))]
        reach: Metres,
        /// The whole width of the swing, seen from above, in degrees.
        #[schemars(range(min = 0))]
        arc: Degrees,
        /// The most bodies that one swing hits.
        #[serde(default = "number::<1>")]
        #[schemars(range(min = 1, max = 4096))]
        max_targets: u32,
    },
    /// Nothing is fired: its blasts and submunitions go off at the muzzle, as for a mine or a death.
    InPlace,
    /// Along an arc, in fixed steps that are each swept for contacts.
    Projectile {
        /// Its speed at the muzzle, in metres a second.
        #[schemars(range(min = 1e-6))]
        speed: NonNegative,
        /// The longest that it flies, in seconds.
        lifetime: PositiveSeconds,
        /// The longest path that it flies, in metres. No limit, if left out.
        #[schemars(range(min = 1e-6))]
        max_range: Option<Metres>,
        /// Its downward acceleration, in metres a second squared.
        #[serde(default)]
        #[schemars(range(max = 100_000))]
        gravity: NonNegative,
        /// The share of its speed that it loses, as a rate a second.
        #[serde(default)]
        #[schemars(range(max = 100_000))]
        drag: NonNegative,
        /// The radius that the game sweeps, in metres.
        #[serde(default)]
        radius: Metres,
        /// The length of one step of its flight, in seconds. The arc is the same at any frame rate.
        #[serde(default = "projectile_step")]
        #[schemars(range(max = 10))]
        step: PositiveSeconds,
        /// The most that one weapon has in the air. Any more are dropped. No limit, if left out.
        #[schemars(range(min = 1, max = 65_535))]
        max_in_flight: Option<u32>,
        /// The speed that it gains along its path, in metres a second squared.
        #[serde(default)]
        #[schemars(range(max = 100_000))]
        acceleration: NonNegative,
        /// How it steers. It does not, if left out.
        homing: Option<HomingDef>,
        /// How it bounces off walls. It does not, if left out.
        bounce: Option<BounceDef>,
        /// When its blasts and submunitions go off.
        #[serde(default)]
        fuse: FuseDef,
    },
}

/// How a projectile steers toward the body that the game has locked on.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HomingDef {
    /// The most that it turns, in degrees a second.
    pub turn_rate: NonNegative,
    /// The time that it flies straight first, in seconds.
    #[serde(default)]
    pub delay: Seconds,
    /// It steers only if the body is this near when it is launched, in metres. No limit, if left out.
    pub lock_range: Option<Metres>,
    /// It steers to a random point up to this far from the body, in metres.
    #[serde(default)]
    pub inaccuracy: Metres,
}

/// How a projectile bounces off walls.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BounceDef {
    /// The most bounces.
    #[schemars(range(min = 1, max = 256))]
    pub count: u32,
    /// The share of its speed that it keeps at each.
    #[serde(default = "super::whole")]
    pub speed_scale: Probability,
}

/// When a projectile's blasts and submunitions go off.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum FuseDef {
    /// Where it is stopped. If its `lifetime` or `max_range` ends first, they do not.
    #[default]
    Impact,
    /// At the end of its `lifetime` or `max_range`. Until then it bounces, or lies where it was stopped.
    Timed,
    /// At whichever comes first.
    ImpactOrTimed,
}

/// How a pellet goes through bodies.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PierceDef {
    /// The most bodies that it goes through. It stops in the next.
    #[schemars(range(min = 1, max = 256))]
    pub count: u32,
    /// The share of its damage that it keeps after each.
    #[serde(default = "super::whole")]
    pub damage_scale: Probability,
}

fn projectile_step() -> PositiveSeconds {
    PositiveSeconds(0.008)
}
