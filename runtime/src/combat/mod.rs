//! Damage and weapons.

#[macro_use]
mod numbers;
mod damage;
mod stat;
mod stat_sheet;
mod target;
mod weapon;

pub use damage::{ArmorCurve, DamageTable, DamageType, Matchup, ResistanceClass};
pub use stat::{Modifier, Stat};
pub use stat_sheet::{StatSheet, StatSheetSnapshot};
pub use target::Target;
pub use weapon::Weapon;

#[doc(hidden)]
pub mod format {
    pub use super::damage::{
        ArmorCurveRecord, DamageTableRecord, DamageTypeRecord, MultiplierRecord, ResistanceClassRecord,
    };
    pub use super::stat::{StatModifierRecord, StatRecord};
}

area!(Combat: Stat, ResistanceClass, DamageType, DamageTable, Target, Weapon);
