//! The saves of version 1. Players have these files, so the fields and their order never change.
//! Times are microseconds and angles are radians.

use std::num::NonZeroU32;

use crate::save::Version;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WeaponSnapshot {
    pub version: Version<1>,
    pub weapon: String,
    pub replaced: Vec<(WeaponNumber, f64)>,
    /// The time between shots, and the cone at rest, when it was saved.
    pub interval: u64,
    pub resting_cone: f64,
    pub mechanism: Mechanism,
    pub handling: Handling,
    pub projectiles: Vec<Projectile>,
    pub counters: Counters,
    pub source: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum WeaponNumber {
    RoundsPerMinute,
    Damage,
    Pellets,
    Range,
    Speed,
    Capacity,
    Reload,
    Spread,
    Recoil,
    AdsTime,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mechanism {
    pub held: bool,
    pub pull: bool,
    pub dry_pull_told: bool,
    pub burst_left: u8,
    /// Time saved up toward the next shot.
    pub clock: u64,
    /// What is left of the pause after a burst.
    pub pause: u64,
    pub loaded: Option<u32>,
    pub reserve: Option<u32>,
    pub reload: ReloadState,
    pub progress: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum ReloadState {
    Idle,
    Reloading,
    Interrupted,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handling {
    pub stance: Stance,
    pub ads_progress: f64,
    pub aim: Angles,
    pub camera: Angles,
    pub bloom: f64,
    pub since_shot: u64,
    pub pattern_index: u32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stance {
    pub ads: bool,
    pub crouching: bool,
    pub moving: bool,
    pub airborne: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angles {
    pub pitch: f64,
    pub yaw: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Projectile {
    pub id: u64,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub distance: f64,
    pub age: u64,
    /// The time since its latest step.
    pub owed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counters {
    pub shots: u64,
    pub pellets: u64,
    pub hits: u64,
    pub crits: u64,
    pub kills: u64,
    pub dropped: u64,
    pub dry_pulls: u64,
    pub reloads: u64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ArenaSnapshot {
    pub version: Version<1>,
    pub table: String,
    pub now: u64,
    pub last_serial: u32,
    pub places: Vec<Option<Fighter>>,
    pub afflicted: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Fighter {
    pub serial: NonZeroU32,
    pub profile: String,
    pub health: f64,
    pub max_health: Option<f64>,
    pub armor: Option<f64>,
    pub guard: Guard,
    pub statuses: Vec<Carried>,
    pub meters: Vec<Gauge>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guard {
    pub until: Option<u64>,
    pub ready_at: u64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Carried {
    pub status: String,
    pub run: Run,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    pub stacks: u32,
    pub magnitude_scale: f64,
    pub remaining: u64,
    /// The time until the next pulse.
    pub countdown: u64,
    pub source: Option<u64>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gauge {
    pub meter: String,
    pub level: f64,
    pub fed_at: u64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameClockSnapshot {
    pub version: Version<1>,
    pub profile: String,
    /// Those in force, with their strengths.
    pub time_scales: Vec<(String, f64)>,
    pub state: ClockState,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ClockState {
    pub raw: u64,
    pub world: u64,
    pub paused: bool,
    pub hit_stop: u64,
    pub shake: f64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimersSnapshot {
    pub version: Version<1>,
    pub capacity: u16,
    pub now: u64,
    pub started: u64,
    pub pending: Vec<Timer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    pub deadline: u64,
    pub id: TimerId,
    pub tag: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimerId(pub u64);

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StatSheetSnapshot {
    pub version: Version<1>,
    pub capacity: u16,
    pub entries: Vec<StatEntry>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StatEntry {
    pub stat: String,
    pub change: StatChange,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum StatChange {
    Base(f64),
    Modifier { source: u64, modifier: Modifier, micros_left: Option<u64> },
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Modifier {
    pub add: f64,
    pub multiply: f64,
}
