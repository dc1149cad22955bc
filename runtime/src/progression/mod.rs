//! Levels, skills, equipment, carrying and run drafts.
//!
//! Skills, equipment and drafts each give `modifiers()`, for a [`StatSheet`](crate::combat::StatSheet).

mod belonging;
mod draft;
mod draft_run;
mod equipment;
mod experience;
#[doc(hidden)]
pub mod format;
mod gear_score;
mod inventory;
mod load;
mod save;
mod skill_tree;
mod skills;
mod storage;
mod totals;
mod xp_curve;

pub use belonging::Belonging;
pub use draft::{Draft, Offer};
pub use draft_run::{DraftRefusal, DraftRun, DraftRunSnapshot};
pub use equipment::{EquipRefusal, Equipment, EquipmentSnapshot};
pub use experience::{Experience, ExperienceSnapshot};
pub use gear_score::{GearScore, LoadoutScore};
pub use inventory::{Inventory, InventoryRefusal, InventorySnapshot};
pub use load::{InventoryRules, Load, Mobility};
pub use skill_tree::{Active, Skill, SkillTree, Synergy};
pub use skills::{SkillRefusal, Skills, SkillsSnapshot};
pub use storage::Storage;
pub use xp_curve::{LevelProgress, XpCurve};
