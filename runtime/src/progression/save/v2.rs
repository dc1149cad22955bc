//! Version 2 of progression's saves. Where a field is optional, `None` is what version 1 did not record.

#[cfg(feature = "serde")]
use super::v1;
use super::v1::SavedBelonging;
use crate::save::Version;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ExperienceSnapshot {
    pub version: Version<2>,
    pub curve: String,
    pub total: u64,
    pub level: Option<u32>,
    /// The highest level that `grant` has returned.
    pub reported: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SkillsSnapshot {
    pub version: Version<2>,
    pub tree: String,
    pub starting_points: Option<u32>,
    pub granted: u32,
    /// Points spent and left to spend, within the tree's limit.
    pub usable_points: Option<u32>,
    pub ranks: Vec<(String, u32)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DraftRunSnapshot {
    pub version: Version<2>,
    pub draft: String,
    pub stacks: Vec<(String, u32)>,
    pub presented: Vec<String>,
    pub refunded_picks: u32,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EquipmentSnapshot {
    pub version: Version<2>,
    pub slots: Vec<(String, SavedBelonging)>,
    /// The wearer's level, if the game has given it.
    pub level: Option<u32>,
    pub taken_off: Vec<SavedBelonging>,
}

#[cfg(feature = "serde")]
impl From<v1::ExperienceSnapshot> for ExperienceSnapshot {
    fn from(old: v1::ExperienceSnapshot) -> Self {
        let v1::ExperienceSnapshot { version: Version, curve, total } = old;
        Self { version: Version, curve, total, level: None, reported: None }
    }
}

#[cfg(feature = "serde")]
impl From<v1::SkillsSnapshot> for SkillsSnapshot {
    fn from(old: v1::SkillsSnapshot) -> Self {
        let v1::SkillsSnapshot { version: Version, tree, granted, ranks } = old;
        Self { version: Version, tree, starting_points: None, granted, usable_points: None, ranks }
    }
}

#[cfg(feature = "serde")]
impl From<v1::DraftRunSnapshot> for DraftRunSnapshot {
    fn from(old: v1::DraftRunSnapshot) -> Self {
        let v1::DraftRunSnapshot { version: Version, draft, stacks, presented } = old;
        Self { version: Version, draft, stacks, presented, refunded_picks: 0 }
    }
}

#[cfg(feature = "serde")]
impl From<v1::EquipmentSnapshot> for EquipmentSnapshot {
    fn from(old: v1::EquipmentSnapshot) -> Self {
        let v1::EquipmentSnapshot { version: Version, slots } = old;
        Self { version: Version, slots, level: None, taken_off: Vec::new() }
    }
}
