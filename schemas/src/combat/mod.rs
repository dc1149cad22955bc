//! Damage, statuses, weapons and game feel.

mod damage;
mod stats;
mod targets;
mod weapons;

pub use damage::{ArmorDef, DamageTableDef, DamageTypeDef, ResistanceClassDef};
pub use stats::{ModifierDef, Modifiers, StatDef};
pub use targets::TargetDef;
pub use weapons::WeaponDef;

fn one() -> crate::NonNegative {
    crate::NonNegative(1.0)
}
