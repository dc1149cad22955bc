//! The records that format 2 changes or adds. Units are as authored.

use rkyv::with::Niche;
use rkyv::{Archive, Deserialize, Serialize};

use super::v1::{
    BallisticsRecord, BodyShapeRecord, FalloffRecord, FeedbackRecord, KickRecord, OneShotProtectionRecord, SpreadRecord,
};
use crate::bundle::link::Link;
use crate::bundle::lists::Texts;
use crate::combat::{DamageType, HitZones, Meter, Pool, ResistanceClass, Status, Weapon};
use crate::effects::Effect;

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct DoseRecord {
    pub status: Link<Status>,
    pub chance_scale: f64,
    pub duration_scale: f64,
    pub magnitude_scale: f64,
    pub share_of_hit: f64,
}

#[derive(Archive, Serialize, Clone)]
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
    #[rkyv(with = Niche)]
    pub shield: Option<Box<ShieldRecord>>,
    pub body: BodyShapeRecord,
}

#[derive(Archive, Serialize, Clone)]
pub struct ShieldRecord {
    pub supply: SupplyRecord,
    pub resistance: Link<ResistanceClass>,
}

#[derive(Archive, Serialize, Clone)]
pub struct SupplyRecord {
    pub capacity: f64,
    pub refill: f64,
    pub refill_delay: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct PoolRecord {
    pub supply: SupplyRecord,
    pub start: f64,
    pub lockout: Option<f64>,
    pub name: Option<String>,
    pub shared: bool,
}

/// Each part is a position in [`WeaponParts`].
#[derive(Archive, Serialize, Clone)]
pub struct WeaponRecord {
    pub rounds_per_minute: f64,
    pub mechanism: u32,
    pub delivery: u32,
    /// This and the next may be `NO_PART`.
    pub damage: u32,
    pub magazine: u32,
}

/// Weapons share the parts that are equal.
#[derive(Archive, Serialize, Default)]
pub struct WeaponParts {
    /// One for each weapon.
    pub names: Texts,
    pub mechanisms: Vec<MechanismRecord>,
    pub deliveries: Vec<DeliveryRecord>,
    pub damages: Vec<PayloadRecord>,
    pub magazines: Vec<MagazineRecord>,
}

/// The rest of a weapon. What most weapons lack is boxed.
#[derive(Archive, Serialize, Clone)]
pub struct MechanismRecord {
    pub ads_time: f64,
    pub fire_mode: FireModeRecord,
    /// That of the weapon's damage, or else of the first blast, or else of the submunitions.
    pub damage_type: Link<DamageType>,
    #[rkyv(with = Niche)]
    pub spread: Option<Box<SpreadRecord>>,
    #[rkyv(with = Niche)]
    pub recoil: Option<Box<KickRecord>>,
    #[rkyv(with = Niche)]
    pub falloff: Option<Box<FalloffRecord>>,
    #[rkyv(with = Niche)]
    pub feedback: Option<Box<FeedbackRecord>>,
    #[rkyv(with = Niche)]
    pub extras: Option<Box<ExtrasRecord>>,
    pub pellets: u8,
    /// `None` when it follows from the rate of fire.
    pub max_shots_per_tick: Option<u8>,
    pub auto_reload: bool,
    /// Without a name, a weapon shows its id.
    pub is_named: bool,
}

#[derive(Archive, Serialize, Clone)]
pub enum FireModeRecord {
    Single,
    Auto,
    Burst { count: u8, repeat: bool, pause: f64 },
    Charge(Box<ChargeRecord>),
}

#[derive(Archive, Serialize, Clone)]
pub struct ChargeRecord {
    pub time: f64,
    pub min_time: f64,
    pub damage_scale: f64,
    pub speed_scale: f64,
    pub auto_release: bool,
}

#[derive(Archive, Serialize, Clone)]
pub enum DeliveryRecord {
    Hitscan { range: f64 },
    Beam { range: f64 },
    Melee { max_targets: u16, sweep: Box<MeleeRecord> },
    Projectile(Box<ProjectileRecord>),
    InPlace,
}

#[derive(Archive, Serialize, Clone)]
pub struct MeleeRecord {
    pub reach: f64,
    pub arc: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct ProjectileRecord {
    pub ballistics: BallisticsRecord,
    pub range: f64,
    pub acceleration: f64,
    #[rkyv(with = Niche)]
    pub homing: Option<Box<HomingRecord>>,
    #[rkyv(with = Niche)]
    pub bounce: Option<Box<BounceRecord>>,
    /// `None` when no round is ever dropped.
    pub max_in_flight: Option<u16>,
    pub fuse: FuseRecord,
}

#[derive(Archive, Serialize, Clone)]
pub struct HomingRecord {
    pub turn_rate: f64,
    pub delay: f64,
    pub lock_range: Option<f64>,
    pub inaccuracy: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct BounceRecord {
    pub speed_scale: f64,
    pub count: u16,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub enum FuseRecord {
    Impact,
    Timed,
    ImpactOrTimed,
}

#[derive(Archive, Serialize, Clone)]
pub struct PayloadRecord {
    pub base: f64,
    pub health_share: f64,
    pub shield_pierce: f64,
    pub knockback: f64,
    pub damage_type: Link<DamageType>,
    pub statuses: Vec<DoseRecord>,
    pub build_up: Vec<(Link<Meter>, f64)>,
}

#[derive(Archive, Serialize, Clone)]
pub struct MagazineRecord {
    pub reload: f64,
    pub capacity: u32,
    pub reserve: ReserveRecord,
}

#[derive(Archive, Serialize, Clone)]
pub enum ReserveRecord {
    Unlimited,
    Rounds(u32),
    Pool(Link<Pool>),
}

/// The parts that a plain gun has none of.
#[derive(Archive, Serialize, Clone)]
pub struct ExtrasRecord {
    pub wind_up: f64,
    pub recovery: f64,
    pub min_range: f64,
    pub blasts: Vec<BlastRecord>,
    pub costs: Vec<(Link<Pool>, f64)>,
    #[rkyv(with = Niche)]
    pub pierce: Option<Box<PierceRecord>>,
    #[rkyv(with = Niche)]
    pub submunitions: Option<Box<SubmunitionsRecord>>,
    #[rkyv(with = Niche)]
    pub combo: Option<Box<ComboRecord>>,
    pub affects: AffectsRecord,
    pub passes_obstacles: bool,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub enum AffectsRecord {
    All,
    Others,
    Enemies,
    Allies,
}

#[derive(Archive, Serialize, Clone)]
pub struct BlastRecord {
    pub damage: PayloadRecord,
    pub delay: f64,
    /// Metres and share, by distance. Never empty.
    pub shares: Vec<[f64; 2]>,
    pub effect: Option<Link<Effect>>,
    pub max_targets: Option<u16>,
    pub affects: AffectsRecord,
    pub stopped_by_cover: bool,
}

#[derive(Archive, Serialize, Clone)]
pub struct PierceRecord {
    pub damage_scale: f64,
    pub count: u16,
}

#[derive(Archive, Serialize, Clone)]
pub struct SubmunitionsRecord {
    pub cone: f64,
    pub weapon: Link<Weapon>,
    pub count: u8,
}

#[derive(Archive, Serialize, Clone)]
pub struct ComboRecord {
    pub window: f64,
    /// Never empty.
    pub strikes: Vec<StrikeRecord>,
}

#[derive(Archive, Serialize, Clone)]
pub struct StrikeRecord {
    pub damage_scale: f64,
    pub wind_up: f64,
    pub recovery: f64,
}
