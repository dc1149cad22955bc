//! The saves that version 2 changes or adds. Times are microseconds and angles are radians.

use std::num::NonZeroU32;

pub use super::v1::{Angles, Counters, Gauge, Guard, ReloadState, Stance, WeaponNumber};
use crate::save::Version;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WeaponSnapshot {
    pub version: Version<2>,
    pub weapon: String,
    pub replaced: Vec<(WeaponNumber, f64)>,
    /// The time between shots, and the cone at rest, when it was saved.
    pub interval: u64,
    pub resting_cone: f64,
    pub mechanism: Mechanism,
    /// Whether the mechanism's reserve is only the level of a pool.
    pub reserve_is_pool: bool,
    pub handling: Handling,
    /// The same, with the recovery so far worked in. It is used when the content has changed the rates.
    pub settled_handling: Handling,
    pub projectiles: Vec<Projectile>,
    pub delayed_blasts: Vec<DelayedBlast>,
    pub pools: Pools,
    pub extra_statuses: Vec<Dose>,
    pub counters: Counters,
    pub source: Option<u64>,
    pub team: Option<u32>,
    pub lock: Option<BodyId>,
    pub seed: Option<u64>,
    pub hit_rng: u64,
    pub arena_time: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mechanism {
    pub held: bool,
    pub pull: bool,
    pub refusal_told: bool,
    pub burst_left: u8,
    pub wait: u64,
    pub recovery: u64,
    pub since_shot: u64,
    pub action: Action,
    pub elapsed: u64,
    pub charge: f64,
    pub strike: Option<u8>,
    pub loaded: Option<u32>,
    pub reserve: Option<u32>,
    pub reload: ReloadState,
    pub progress: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    Idle,
    WindingUp,
    Charging,
    Beaming,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handling {
    pub stance: Stance,
    pub ads_progress: f64,
    pub since_sights: u64,
    pub aim: Angles,
    pub camera: Angles,
    pub bloom: f64,
    pub since_shot: u64,
    pub settled_at: u64,
    pub pattern_index: u32,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Projectile {
    pub id: u64,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub distance: f64,
    pub age: u64,
    /// The time since its latest step.
    pub owed: u64,
    pub round: Round,
    pub lock: Option<BodyId>,
    pub pierced: u16,
    pub bounced: u16,
    pub is_resting: bool,
    /// The latest bodies that it has gone through, oldest first.
    pub passed: Vec<BodyId>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Round {
    /// The weapon that it is a submunition from. `None` for a round of the saved weapon itself.
    pub submunition: Option<String>,
    pub shot: u64,
    pub power: f64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DelayedBlast {
    pub round: Round,
    pub blast: u8,
    pub point: [f64; 3],
    pub distance: f64,
    pub due: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BodyId {
    Target(TargetId),
    Tag(u64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TargetId {
    pub index: u32,
    pub serial: NonZeroU32,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dose {
    pub status: String,
    pub chance_scale: f64,
    pub duration_scale: f64,
    pub magnitude_scale: f64,
    pub share_of_hit: f64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PoolsSnapshot {
    pub version: Version<2>,
    pub pools: Pools,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pools {
    pub now: u64,
    pub levels: Vec<Pool>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pool {
    pub pool: String,
    pub level: Level,
    pub has_run_out: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Level {
    pub amount: f64,
    pub refills_at: u64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ArenaSnapshot {
    pub version: Version<2>,
    pub table: String,
    pub last_serial: u32,
    pub clock: ArenaClock,
    /// Every place, empty ones too, so that the arena comes back with the same room.
    pub places: Vec<Option<Fighter>>,
    /// The places of the targets that carry a status, in the order first afflicted.
    pub afflicted: Vec<u32>,
    pub untold: Vec<StatusEvent>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ArenaClock {
    pub now: u64,
    pub last_step: u64,
    pub expects_shots: bool,
    pub is_behind: bool,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fighter {
    pub serial: NonZeroU32,
    pub profile: String,
    pub health: f64,
    pub max_health: Option<f64>,
    pub armor: Option<f64>,
    pub shield: Option<Level>,
    pub guard: Guard,
    pub statuses: Vec<Carried>,
    pub meters: Vec<Gauge>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Carried {
    pub status: String,
    pub stacks: u32,
    pub magnitude_scale: f64,
    pub magnitude_bonus: f64,
    pub ends_at: u64,
    pub pulses_at: u64,
    /// The time between its pulses when it was saved, if that is known.
    pub period: Option<u64>,
    pub source: Option<u64>,
}

/// A pulse or an expiry that has happened, and that the game has yet to hear of.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StatusEvent {
    pub target: TargetId,
    pub status: String,
    pub what: StatusEventKind,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum StatusEventKind {
    Pulse(Pulse),
    StatPulse { stat: String, stacks: u32, delta: f64 },
    Expired,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pulse {
    pub source: Option<u64>,
    pub stacks: u32,
    pub base: f64,
    pub multiplier: f64,
    pub mitigation: f64,
    pub shield_damage: f64,
    pub damage: f64,
    pub healed: f64,
    pub health: f64,
    pub killed: bool,
}
