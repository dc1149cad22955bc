//! The records of format 1. Released bundles hold these layouts, so they never change.

use rkyv::with::Niche;
use rkyv::{Archive, Deserialize, Serialize};

use crate::assets::Model;
use crate::bundle::link::Link;
use crate::combat::{DamageType, HitZones, Meter, ResistanceClass, Stat, Status};
use crate::effects::Effect;

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct StatRecord {
    pub name: Option<String>,
    pub base: f64,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub lower_is_better: bool,
}

/// A modifier on one stat, inside another kind's record.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct StatModifierRecord {
    pub stat: Link<Stat>,
    pub add: f64,
    pub multiply: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ResistanceClassRecord {
    pub name: Option<String>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct DamageTypeRecord {
    pub name: Option<String>,
    pub bypass_armor: bool,
    pub heals: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct DamageTableRecord {
    /// Only the pairs that were written, sorted by type and then class.
    pub multipliers: Vec<MultiplierRecord>,
    pub default_multiplier: f64,
    pub armor: ArmorCurveRecord,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct MultiplierRecord {
    pub damage_type: Link<DamageType>,
    pub class: Link<ResistanceClass>,
    pub value: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ArmorCurveRecord {
    pub half_value: f64,
    pub max_mitigation: f64,
}

/// Verdicts are stored as their position in `VERDICTS`.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct MatrixRecord {
    /// Sorted.
    pub categories: Vec<String>,
    /// Sorted.
    pub properties: Vec<String>,
    /// Category, property and verdict, sorted.
    pub cells: Vec<[u32; 3]>,
    pub default: u8,
    pub unknown_category: Option<u8>,
    pub refuses_other_properties: bool,
    pub multipliers: VerdictMultipliersRecord,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct VerdictMultipliersRecord {
    pub immune: f64,
    pub resist: f64,
    pub normal: f64,
    pub vulnerable: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct HitZonesRecord {
    pub names: Vec<String>,
    pub rules: Vec<ZoneRuleRecord>,
    pub default_zone: u32,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ZoneRuleRecord {
    pub multiplier: f64,
    pub crit_multiplier: f64,
    pub crit_chance: f64,
}

/// Times are microseconds.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct StatusRecord {
    pub name: Option<String>,
    pub duration: u64,
    pub period: u64,
    pub magnitude: f64,
    pub chance: f64,
    pub stacking: StackingRecord,
    pub effect: StatusEffectRecord,
    pub immune_classes: Vec<Link<ResistanceClass>>,
    pub visual: Option<Link<Effect>>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub enum StackingRecord {
    Refresh,
    Stack { add: u32, max: u32 },
    Replace,
    Ignore,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub enum StatusEffectRecord {
    Mark,
    Damage(Link<DamageType>),
    Stat { stat: Link<Stat>, is_armor: bool },
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct DoseRecord {
    pub status: Link<Status>,
    pub chance_scale: f64,
    pub duration_scale: f64,
    pub magnitude_scale: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct MeterRecord {
    pub name: Option<String>,
    pub rule: MeterRuleRecord,
    pub fed_by: Vec<(Link<DamageType>, f64)>,
    pub status: Link<Status>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct MeterRuleRecord {
    pub threshold: f64,
    pub decay: f64,
    pub decay_delay: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct TargetRecord {
    pub name: Option<String>,
    pub health: f64,
    pub armor: f64,
    pub resistance: Link<ResistanceClass>,
    pub hit_zones: Option<Link<HitZones>>,
    pub head_zone: Option<u8>,
    pub immune_to: Vec<Link<Status>>,
    pub meters: Vec<Link<Meter>>,
    pub damage_cap: Option<f64>,
    #[rkyv(with = Niche)]
    pub protection: Option<Box<OneShotProtectionRecord>>,
    pub body: BodyShapeRecord,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct OneShotProtectionRecord {
    pub above: f64,
    pub leave: f64,
    pub grace: f64,
    pub cooldown: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct BodyShapeRecord {
    pub radius: f64,
    pub bottom: f64,
    pub top: f64,
    pub head_above: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct FeelRecord {
    pub time: TimeRuleRecord,
    pub aim: AimRuleRecord,
    pub time_scales: Vec<(String, f64)>,
    /// Each one's name, and whether it is given world time.
    pub phases: Vec<(String, bool)>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct TimeRuleRecord {
    pub max_frame: f64,
    pub hit_stop_scale: f64,
    pub shake_decay: f64,
    pub shake_amplitude: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct AimRuleRecord {
    pub reach: f64,
    pub open_distance: f64,
    pub segment_padding: f64,
}

/// Stands for a reserve that never runs out.
pub const UNLIMITED: u32 = u32::MAX;

/// Units are as authored. What most weapons lack is boxed, to keep the record small.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct WeaponRecord {
    pub rounds_per_minute: f64,
    pub damage: f64,
    pub range: f64,
    pub reload: f64,
    pub ads_time: f64,
    pub burst_pause: f64,
    pub name: Option<String>,
    pub damage_type: Link<DamageType>,
    /// 0 for a weapon with no magazine.
    pub capacity: u32,
    pub reserve: u32,
    pub statuses: Vec<DoseRecord>,
    #[rkyv(with = Niche)]
    pub projectile: Option<Box<ProjectileRecord>>,
    #[rkyv(with = Niche)]
    pub spread: Option<Box<SpreadRecord>>,
    #[rkyv(with = Niche)]
    pub recoil: Option<Box<KickRecord>>,
    #[rkyv(with = Niche)]
    pub falloff: Option<Box<FalloffRecord>>,
    #[rkyv(with = Niche)]
    pub feedback: Option<Box<FeedbackRecord>>,
    pub pellets: u8,
    /// 0 for a weapon that does not fire in bursts.
    pub burst_count: u8,
    pub max_shots_per_tick: u8,
    pub is_automatic: bool,
    pub auto_reload: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ProjectileRecord {
    pub ballistics: BallisticsRecord,
    pub max_in_flight: u16,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct BallisticsRecord {
    pub speed: f64,
    pub lifetime: f64,
    pub gravity: f64,
    pub drag: f64,
    pub radius: f64,
    pub step: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct SpreadRecord {
    pub base: f64,
    pub per_shot: f64,
    pub max: f64,
    pub recover_rate: f64,
    pub recover_delay: f64,
    pub ads: f64,
    pub crouching: f64,
    pub moving: f64,
    pub airborne: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct KickRecord {
    /// Pitch and yaw. Never empty.
    pub pattern: Vec<[f64; 2]>,
    pub recoil: RecoilRecord,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct RecoilRecord {
    pub random_cone: f64,
    pub camera_share: f64,
    pub recover_rate: f64,
    pub recover_delay: f64,
    pub ads_scale: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct FalloffRecord {
    pub start: f64,
    pub end: f64,
    pub end_scale: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct FeedbackRecord {
    pub shake: f64,
    pub hit_stop: f64,
    pub model: Option<Link<Model>>,
    /// Its name, and its rest pose in the model's space.
    pub muzzle_node: Option<(String, PoseRecord)>,
    pub muzzle: Option<Link<Effect>>,
    pub tracer: Option<Link<Effect>>,
    pub impact: Option<Link<Effect>>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct PoseRecord {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}
