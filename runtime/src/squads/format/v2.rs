//! The `cover_maps` and `squads` sections, which format 2 brought in. Times are microseconds, and angles are radians.

use rkyv::{Archive, Serialize};

use crate::bundle::link::Link;
use crate::combat::{Target, Weapon};
use crate::loot::format::Renames;

/// The most cover points that a member weighs at once.
pub const MAX_CANDIDATES: u32 = 128;
/// The most enemies that a member remembers.
pub const MAX_THREATS: u32 = 64;
/// The most points along one side of a box.
pub const MAX_PER_FACE: u32 = 256;
/// The shortest time between a squad's decisions.
pub const MIN_THINK_INTERVAL: u64 = 10_000;

#[derive(Archive, Serialize, Clone)]
pub struct CoverMapRecord {
    pub points: Vec<CoverPointRecord>,
    pub stand_off: f64,
    pub spacing: f64,
    pub min_face_length: f64,
    pub min_height: f64,
    pub max_per_face: u32,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub struct CoverPointRecord {
    pub position: [f64; 3],
    pub facing: f64,
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct SquadRecord {
    pub roles: Vec<RoleRecord>,
    pub renames: Renames,
    pub think_interval: u64,
    pub senses: SensesRecord,
    pub cover: CoverUseRecord,
    pub suppression: SuppressionRecord,
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct SensesRecord {
    pub sight_range: f64,
    pub memory: u64,
    pub min_confidence: f64,
    pub max_threats: u32,
    pub target_age: u64,
    pub fresh_age: u64,
    pub callout_range: f64,
    pub callout_confidence: f64,
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct CoverUseRecord {
    pub search_radius: f64,
    pub candidates: u32,
    pub search_interval: u64,
    pub switch_margin: f64,
    pub arrival_radius: f64,
    pub body_radius: f64,
    pub enemy_drift: f64,
    pub exposure_limit: u64,
    pub longest_dash: u64,
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct SuppressionRecord {
    pub per_shot: f64,
    pub drain: u64,
    pub pinned_at: f64,
    pub near_miss: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct RoleRecord {
    pub id: String,
    pub count: u32,
    pub weapon: Link<Weapon>,
    pub target: Option<Link<Target>>,
    pub speed: f64,
    pub eye_height: f64,
    pub crouch_height: f64,
    pub preferred_range: f64,
    pub fire_range: f64,
    pub flank_angle: f64,
    pub retreat_below: f64,
    pub hold_cover: bool,
    pub hold_time: u64,
    pub hold_variation: f64,
    pub peek_time: u64,
    pub peek_distance: f64,
    pub fire_interval: u64,
    pub shots: u32,
    pub weights: WeightsRecord,
    pub retreat_weights: WeightsRecord,
    pub exposed_weights: WeightsRecord,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub struct WeightsRecord {
    pub hidden: f64,
    pub range: f64,
    pub flank: f64,
    pub near: f64,
    pub retreat: f64,
    pub taken: f64,
    pub detour: f64,
    pub no_shot: f64,
}
