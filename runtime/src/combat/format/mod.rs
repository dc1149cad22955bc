//! Combat's records as a bundle stores them, shared with `fwc-compiler`. No part of the public API.
//!
//! There is a module for each format version. The names at this level are the ones in use.

#![allow(missing_docs)]

mod upgrade;
pub mod v1;
pub mod v2;
mod verify;
mod verify_weapon;

pub(super) use upgrade::upgrade_weapons;
pub use v1::*;
pub use v2::*;
// These are in both versions.
pub use v2::{
    ArchivedDoseRecord, ArchivedProjectileRecord, ArchivedTargetRecord, ArchivedWeaponRecord, DoseRecord,
    DoseRecordResolver, ProjectileRecord, ProjectileRecordResolver, TargetRecord, TargetRecordResolver, WeaponRecord,
    WeaponRecordResolver,
};

pub use super::limits::{
    MAX_FLIGHT_STEPS, MAX_IN_FLIGHT, MAX_PULSES, MAX_ROUNDS_PER_SHOT, MAX_SHOTS_PER_TICK, MAX_SUBMUNITION_DEPTH,
};
pub use super::status::scaled_life;
