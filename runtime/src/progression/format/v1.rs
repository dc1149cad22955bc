//! Version 1 of the progression sections. These layouts never change.

use rkyv::{Archive, Serialize};

use crate::bundle::link::Link;
use crate::combat::Stat;
use crate::combat::format::StatModifierRecord;
use crate::loot::format::{NameRecord, Renames, Weighted};
use crate::loot::{EquipmentSlot, GearCatalog};

#[derive(Archive, Serialize, Clone)]
pub struct XpCurveRecord {
    pub start_level: u32,
    /// From the first level, whose total is 0, to the last.
    pub totals: Vec<u64>,
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct SkillTreeRecord {
    pub skills: Vec<SkillRecord>,
    pub synergies: Vec<NodeRecord>,
    pub branches: Vec<String>,
    pub points: u32,
    pub max_points: Option<u32>,
    pub renames: Renames,
}

#[derive(Archive, Serialize, Clone)]
pub struct SkillRecord {
    pub node: NodeRecord,
    pub branch: u32,
    pub cost: u32,
    pub max_rank: u32,
    pub branch_points: u32,
    /// Whichever side declared it.
    pub excludes: Vec<u32>,
}

/// What a skill and a synergy have in common.
#[derive(Archive, Serialize, Clone)]
pub struct NodeRecord {
    pub id: String,
    pub name: NameRecord,
    pub requires: Vec<Requirement>,
    pub modifiers: Vec<StatModifierRecord>,
    pub actives: Vec<ActiveRecord>,
}

/// A rank of the skill at a position.
#[derive(Archive, Serialize, Clone, Copy)]
pub struct Requirement {
    pub skill: u32,
    pub rank: u32,
}

#[derive(Archive, Serialize, Clone)]
pub struct ActiveRecord {
    pub id: String,
    /// The same for every active of the tree with this id, and below their count.
    pub key: u32,
    pub numbers: Vec<(String, f64)>,
}

#[derive(Archive, Serialize, Clone, Default)]
pub struct DraftRecord {
    pub offers: Vec<OfferRecord>,
    /// One entry for each offer, in the same order.
    pub draw: Vec<Weighted>,
    pub choices: u32,
    pub renames: Renames,
}

#[derive(Archive, Serialize, Clone)]
pub struct OfferRecord {
    pub id: String,
    pub name: NameRecord,
    /// `u32::MAX` for no limit.
    pub max_stacks: u32,
    pub modifiers: Vec<StatModifierRecord>,
}

#[derive(Archive, Serialize, Clone)]
pub struct GearScoreRecord {
    pub weights: Vec<StatWeightRecord>,
    pub default_weight: f64,
    pub level_weight: f64,
    pub rarities: Vec<RarityScoreRecord>,
    pub expected_slots: Vec<Link<EquipmentSlot>>,
    pub empty_slot_penalty: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct StatWeightRecord {
    pub stat: Link<Stat>,
    pub weight: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct RarityScoreRecord {
    pub catalog: Link<GearCatalog>,
    pub rarity: u32,
    pub score: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct InventoryRulesRecord {
    pub capacity: f64,
    pub slows_from: f64,
    pub slowest_speed: f64,
    pub worn_factor: f64,
    pub pack_stacks: u32,
    pub stash_stacks: u32,
}
