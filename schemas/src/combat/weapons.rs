//! The `weapons` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{DamageTypeDef, DoseDef, HandlingDef, StatusDef};
use crate::assets::ModelDef;
use crate::effects::EffectDef;
use crate::{Definition, Metres, NonNegative, PositiveSeconds, Probability, Ref, RefMap, Seconds};

/// A gun, or anything else that fires at a steady rate.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The fastest that it fires, in shots a minute.
    #[schemars(range(min = 0.001, max = 1_000_000))]
    pub rounds_per_minute: NonNegative,
    /// What one pull of the trigger does.
    pub fire_mode: FireModeDef,
    /// How a pellet gets to what it hits.
    pub delivery: DeliveryDef,
    /// What each pellet does.
    pub damage: WeaponDamageDef,
    /// The pellets of one shot, which together spend one round.
    #[serde(default = "number::<1>")]
    #[schemars(range(min = 1, max = 64))]
    pub pellets: u32,
    /// Its ammunition. If left out it never runs dry.
    pub magazine: Option<MagazineDef>,
    /// Whether pulling the trigger on an empty magazine starts a reload.
    #[serde(default = "yes")]
    pub auto_reload: bool,
    /// The most shots in one tick, which keeps a long frame from emptying the magazine.
    #[serde(default = "number::<4>")]
    #[schemars(range(min = 1, max = 16))]
    pub max_shots_per_tick: u32,
    /// Spread, recoil and aiming down sights.
    #[serde(default)]
    pub handling: HandlingDef,
    /// How damage fades with distance. It does not, if left out.
    pub falloff: Option<FalloffDef>,
    /// What players see and feel. The weapon's events carry it.
    pub feedback: Option<Box<FeedbackDef>>,
}

impl Definition for WeaponDef {
    const KIND: &'static str = "weapons";
    const NOUN: &'static str = "weapon";
}

/// What one pull of the trigger does.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum FireModeDef {
    /// One shot.
    Single,
    /// Shots for as long as it is held.
    Auto,
    /// Several shots, even if it is released.
    Burst {
        /// The shots of one burst.
        #[schemars(range(min = 1, max = 64))]
        count: u32,
        /// The wait after a burst, on top of the time between shots, in seconds.
        #[serde(default)]
        pause: Seconds,
    },
}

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
        /// The most that one weapon has in the air. Any more are dropped.
        #[serde(default = "number::<32>")]
        #[schemars(range(min = 1, max = 256))]
        max_in_flight: u32,
    },
}

/// What one pellet does.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponDamageDef {
    /// Its damage type.
    #[serde(rename = "type")]
    pub damage_type: Ref<DamageTypeDef>,
    /// Its damage before falloff, zone, table and armour, in points.
    #[schemars(range(min = 1e-6))]
    pub base: NonNegative,
    /// The statuses that it applies after its damage, in this order.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub statuses: RefMap<StatusDef, DoseDef>,
}

/// A weapon's ammunition.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MagazineDef {
    /// The rounds that it holds.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub capacity: u32,
    /// The time that a reload takes, in seconds.
    pub reload: Seconds,
    /// The spare rounds at the start. They never run out, if left out.
    #[schemars(range(max = 1_000_000_000))]
    pub reserve: Option<u32>,
}

/// Damage is whole up to `start`, falls evenly to `end_scale` at `end`, and stays there.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FalloffDef {
    /// The farthest that damage is whole, in metres.
    pub start: Metres,
    /// Where damage stops falling, in metres.
    pub end: Metres,
    /// The share of damage that is left from `end` on.
    pub end_scale: Probability,
}

/// What players see and feel of a weapon.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FeedbackDef {
    /// The weapon's model.
    pub model: Option<Ref<ModelDef>>,
    /// The node of `model` that shots leave from.
    pub muzzle_node: Option<String>,
    /// The effect at the muzzle, once a shot.
    pub muzzle: Option<Ref<EffectDef>>,
    /// The effect along each pellet's path. A projectile's follows it, and may be endless.
    pub tracer: Option<Ref<EffectDef>>,
    /// The effect where each pellet lands.
    pub impact: Option<Ref<EffectDef>>,
    /// The camera shake of a shot. 1 is a heavy blow.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub shake: NonNegative,
    /// How long the world slows when a pellet hits a target, in seconds.
    #[serde(default)]
    #[schemars(range(max = 10))]
    pub hit_stop: Seconds,
}

/// A number of a weapon that a rolled item can replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema)]
pub enum WeaponNumberDef {
    /// `rounds_per_minute`.
    RoundsPerMinute,
    /// `damage.base`.
    Damage,
    /// `pellets`.
    Pellets,
    /// The delivery's `max_range`, in metres.
    Range,
    /// A projectile's `speed`, in metres a second.
    Speed,
    /// `magazine.capacity`.
    Capacity,
    /// `magazine.reload`, in seconds.
    Reload,
    /// `handling.spread.base`, in degrees. The widest cone moves with it.
    Spread,
    /// A multiplier on every kick of the recoil.
    Recoil,
    /// `handling.ads_time`, in seconds.
    AdsTime,
}

fn number<const N: u32>() -> u32 {
    N
}

fn yes() -> bool {
    true
}

fn projectile_step() -> PositiveSeconds {
    PositiveSeconds(0.008)
}
