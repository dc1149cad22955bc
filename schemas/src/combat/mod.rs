//! Damage, statuses, weapons and game feel.

mod damage;
mod feel;
mod handling;
mod hit_zones;
mod matrices;
mod stats;
mod statuses;
mod targets;
mod weapons;

pub use damage::{ArmorDef, DamageTableDef, DamageTypeDef, ResistanceClassDef};
pub use feel::{AimDef, ClockDef, FeelProfileDef, FramePhaseDef};
pub use handling::{HandlingDef, RecoilDef, SpreadDef};
pub use hit_zones::{HitZonesDef, ZoneDef};
pub use matrices::{ResistanceMatrixDef, VerdictDef, VerdictMultipliersDef};
pub use stats::{ModifierDef, Modifiers, StatDef};
pub use statuses::{DoseDef, MeterDef, StackingDef, StatusDef, StatusEffectDef};
pub use targets::{BodyDef, InterceptorsDef, OneShotProtectionDef, TargetDef};
pub use weapons::{
    DeliveryDef, FalloffDef, FeedbackDef, FireModeDef, MagazineDef, WeaponDamageDef, WeaponDef, WeaponNumberDef,
};

fn one() -> crate::NonNegative {
    crate::NonNegative(1.0)
}
