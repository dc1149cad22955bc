//! Damage and weapons.

mod weapons;

pub use weapons::WeaponDef;
