//! The `weapons` kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AffectsDef, BlastDef, DamageDef, DeliveryDef, HandlingDef, PierceDef, PoolDef, SubmunitionsDef, number, yes,
};
use crate::assets::ModelDef;
use crate::effects::EffectDef;
use crate::{Definition, Metres, NonNegative, Positive, PositiveSeconds, Probability, Ref, RefMap, Scale, Seconds};

/// A gun, a blade, an ability or anything else that attacks.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponDef {
    /// What players see. The id, if left out.
    #[schemars(extend("x-text" = "id"))]
    pub name: Option<String>,
    /// The fastest that it fires, in shots a minute. For a beam, how often it deals its damage.
    #[schemars(range(min = 0.001, max = 1_000_000))]
    pub rounds_per_minute: NonNegative,
    /// What one pull of the trigger does.
    pub fire_mode: FireModeDef,
    /// How a pellet gets to what it hits.
    pub delivery: DeliveryDef,
    /// What each pellet does to the body that it strikes. A weapon with `blasts` or `submunitions` can leave it out.
    pub damage: Option<DamageDef>,
    /// The explosions where each pellet ends.
    #[serde(default)]
    #[schemars(length(max = 32))]
    pub blasts: Vec<BlastDef>,
    /// The rounds that each pellet splits into where it ends.
    pub submunitions: Option<SubmunitionsDef>,
    /// How each pellet goes through bodies. It stops in the first, if left out.
    pub pierce: Option<PierceDef>,
    /// Whom its pellets hit. They go through everyone else, and always through the holder.
    #[serde(default)]
    pub affects: AffectsDef,
    /// Whether its rays and projectiles go through the walls that the game calls obstacles, such as fences.
    #[serde(default)]
    pub passes_obstacles: bool,
    /// A pellet that meets something before it has gone this far does nothing, in metres.
    #[serde(default)]
    pub min_range: Metres,
    /// The time from the start of an attack to its shot, in seconds.
    #[serde(default)]
    pub wind_up: Seconds,
    /// The time after a shot in which no attack can start, in seconds.
    #[serde(default)]
    pub recovery: Seconds,
    /// A chain of different strikes, for attacks that follow each other closely.
    pub combo: Option<ComboDef>,
    /// What each shot takes from each pool. A beam's costs are by the second.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 16))]
    pub costs: RefMap<PoolDef, Positive>,
    /// The pellets of one shot, which together spend one round.
    #[serde(default = "number::<1>")]
    #[schemars(range(min = 1, max = 64))]
    pub pellets: u32,
    /// Its ammunition. If left out it never runs dry.
    pub magazine: Option<MagazineDef>,
    /// Whether pulling the trigger on an empty magazine starts a reload.
    #[serde(default = "yes")]
    pub auto_reload: bool,
    /// The most shots in one tick, which keeps a stall from emptying the magazine. If left out, enough for
    /// a tick of 0.1 s, and at least 4.
    #[schemars(range(min = 1, max = 16))]
    pub max_shots_per_tick: Option<u32>,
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
        /// Whether bursts follow each other while the trigger is held.
        #[serde(default)]
        repeat: bool,
    },
    /// One shot on release, stronger the longer it was held.
    Charge {
        /// The time to a full charge, in seconds.
        time: PositiveSeconds,
        /// Released sooner than this it does not fire, in seconds.
        #[serde(default)]
        min_time: Seconds,
        /// Multiplies damage, knockback and build-up at a full charge. The multiplier rises evenly from 1.
        #[serde(default = "super::unscaled")]
        damage_scale: Scale,
        /// Multiplies a projectile's speed at a full charge, likewise.
        #[serde(default = "super::unscaled")]
        speed_scale: Scale,
        /// Whether it fires by itself at a full charge.
        #[serde(default)]
        auto_release: bool,
    },
}

/// A chain of strikes. After the last, or when the window is missed, it starts again.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ComboDef {
    /// The time after a strike's recovery in which the next attack continues the chain, in seconds.
    pub window: Seconds,
    /// The strikes in turn.
    #[schemars(length(min = 1, max = 64))]
    pub strikes: Vec<StrikeDef>,
}

/// One attack of a combo.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StrikeDef {
    /// Multiplies damage, knockback and build-up.
    #[serde(default = "super::unscaled")]
    pub damage_scale: Scale,
    /// Its wind-up, in seconds. The weapon's, if left out.
    pub wind_up: Option<Seconds>,
    /// Its recovery, in seconds. The weapon's, if left out.
    pub recovery: Option<Seconds>,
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
    /// The spare rounds at the start. With neither this nor a `pool`, they never run out.
    #[schemars(range(max = 1_000_000_000))]
    pub reserve: Option<u32>,
    /// The pool that spare rounds come from, in place of a `reserve`.
    pub pool: Option<Ref<PoolDef>>,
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
    pub shake: Scale,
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
    /// `damage.base`, or else that of the first blast. Blasts and submunitions scale with it.
    Damage,
    /// `pellets`.
    Pellets,
    /// The delivery's `max_range` or `reach`, in metres.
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
