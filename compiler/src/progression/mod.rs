//! Levels, skills and equipment.

pub mod drafts;
pub mod gear_scores;
pub mod inventories;
pub mod skill_trees;
pub mod xp_curves;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<xp_curves::XpCurves>(),
        row::<skill_trees::SkillTrees>(),
        row::<drafts::Drafts>(),
        row::<gear_scores::GearScores>(),
        row::<inventories::Inventories>(),
    ],
    codes: &[xp_curves::CODES, skill_trees::CODES],
};
