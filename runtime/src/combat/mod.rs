//! Damage and weapons.

mod weapon;

pub use weapon::Weapon;

area!(Combat: Weapon);
