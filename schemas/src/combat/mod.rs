//! Damage, statuses, weapons and game feel.

mod damage;
mod delivery;
mod feel;
mod handling;
mod hit_zones;
mod matrices;
mod payloads;
mod pools;
mod stats;
mod statuses;
mod targets;
mod weapons;

pub use damage::{ArmorDef, DamageTableDef, DamageTypeDef, ResistanceClassDef};
pub use delivery::{BounceDef, DeliveryDef, FuseDef, HomingDef, PierceDef};
pub use feel::{AimDef, ClockDef, FeelProfileDef, FramePhaseDef};
pub use handling::{HandlingDef, RecoilDef, SpreadDef};
pub use hit_zones::{HitZonesDef, ZoneDef};
pub use matrices::{ResistanceMatrixDef, VerdictDef, VerdictMultipliersDef};
pub use payloads::{AffectsDef, BlastDef, DamageDef, SubmunitionsDef};
pub use pools::PoolDef;
pub use stats::{ModifierDef, Modifiers, StatDef};
pub use statuses::{DoseDef, MeterDef, StackingDef, StatusDef, StatusEffectDef};
pub use targets::{BodyDef, InterceptorsDef, OneShotProtectionDef, ShieldDef, TargetDef};
pub use weapons::{ComboDef, FalloffDef, FeedbackDef, FireModeDef, MagazineDef, StrikeDef, WeaponDef, WeaponNumberDef};

fn one() -> crate::NonNegative {
    crate::NonNegative(1.0)
}

fn unscaled() -> crate::Scale {
    crate::Scale(1.0)
}

fn whole() -> crate::Probability {
    crate::Probability(1.0)
}

fn number<const N: u32>() -> u32 {
    N
}

fn yes() -> bool {
    true
}
