//! The records of the loot sections, shared with `fwc-compiler`. No part of the public API.
//!
//! `v1` and `v2` hold the layouts and nothing else. Version 2 reuses the types of version 1 that it does not change.

#![allow(missing_docs)]

mod upgrade;
pub(super) mod v1;
mod v2;

pub(super) use upgrade::{upgrade_items, upgrade_tables};
pub use v1::{
    ArchivedChangeBlock, ArchivedEquipmentSlotRecord, ArchivedGearStatRecord, ArchivedNameRecord, ArchivedRenames,
    ArchivedRollRoom, ArchivedRun, ArchivedSlotRecord, ArchivedWeighted, BLOCK, ChangeBlock, EquipRecord,
    EquipmentSlotRecord, GearStatRecord, LevelPointRecord, NameRecord, PoolRecord, Renames, RollRoom, Run, SlotRecord,
    Weighted,
};
pub use v2::*;

pub use super::gear::affix_sets::{AffixCandidate, AffixLimits, AffixSet, furthest_affixes, unique_affix_sets};
pub use super::gear::changes::{StatChange, settle};
pub use super::gear::search::{End, Search, Stage, Verdict};
pub use super::input::interpolate;
