//! Version 1 of progression's saves.

use crate::loot::GearSnapshot;
use crate::save::Version;

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub struct ExperienceSnapshot {
    pub version: Version<1>,
    pub curve: String,
    pub total: u64,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub struct SkillsSnapshot {
    pub version: Version<1>,
    pub tree: String,
    pub granted: u32,
    pub ranks: Vec<(String, u32)>,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub struct DraftRunSnapshot {
    pub version: Version<1>,
    pub draft: String,
    pub stacks: Vec<(String, u32)>,
    pub presented: Vec<String>,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub struct EquipmentSnapshot {
    pub version: Version<1>,
    pub slots: Vec<(String, SavedBelonging)>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct InventorySnapshot {
    pub version: Version<1>,
    pub rules: String,
    pub capacity: Option<f64>,
    pub pack: Vec<SavedStack>,
    pub stash: Vec<SavedStack>,
    pub equipment: crate::progression::EquipmentSnapshot,
    pub money: Vec<(String, u64)>,
}

/// A position, what is there, and how many.
pub type SavedStack = (usize, SavedBelonging, u32);

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SavedBelonging {
    Item(String),
    Gear(Box<GearSnapshot>),
}
