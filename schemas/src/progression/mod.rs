//! Levels, skills and equipment.

mod drafts;
mod gear_scores;
mod inventories;
mod skill_trees;
mod xp_curves;

pub use drafts::{DraftDef, OfferDef};
pub use gear_scores::GearScoreDef;
pub use inventories::InventoryRulesDef;
pub use skill_trees::{Actives, SkillDef, SkillRank, SkillTreeDef, SynergyDef};
pub use xp_curves::{Growth, Rounding, XpCurveDef};
