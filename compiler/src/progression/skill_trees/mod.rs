//! Skill trees: checked, flattened, and proved to have no skill that cannot be bought.

mod lower;
mod plan;
mod proof;

use fwc_runtime::progression::format::SkillTreeRecord;
use fwc_runtime::progression::{Active, Skill, SkillTree};
use fwc_schemas::progression::SkillTreeDef;

use crate::combat::stats::describe_modifiers;
use crate::loot::describe_formers;
use crate::prelude::*;

codes! {
    /// Skills require each other in a circle, so none of them can be bought first. The message gives the path.
    SKILL_CYCLE = "skill-cycle";
    /// No order of buying reaches a skill's top rank, or a synergy: it needs skills that exclude each
    /// other, more points in its branch than can be spent there, or more than `max_points`.
    UNREACHABLE_SKILL = "unreachable-skill";
    /// fwc gave up looking for an order of buying that reaches a skill. Its `branch_points` can be met,
    /// if at all, only by a rare choice among many skills: lower them, or raise `max_points`.
    UNPROVED_SKILL = "unproved-skill";
}

pub struct SkillTrees;

impl Kind for SkillTrees {
    type Def = SkillTreeDef;
    type Target = SkillTree;
    type Lowered = SkillTreeRecord;

    fn lower(def: &SkillTreeDef, at: Place, cx: &mut Context) -> Option<SkillTreeRecord> {
        let tree = lower::tree(def, at, cx);
        proof::check(&tree, def, at, cx);
        Some(tree)
    }

    fn link(cx: &mut Context) -> Option<Linked<SkillTree>> {
        cx.as_lowered::<Self>()
    }

    fn describe(tree: &SkillTree) -> Json {
        let skills = tree.skills().map(|skill| {
            let description = json!({
                "name": skill.name(),
                "branch": skill.branch(),
                "cost": skill.cost(),
                "max_rank": skill.max_rank(),
                "requires": describe_needs(skill.requires()),
                "branch_points": skill.branch_points(),
                "excludes": skill.excludes().map(|other| other.id().to_owned()).collect::<Json>(),
                "modifiers": describe_modifiers(tree.bundle(), skill.modifiers()),
                "actives": describe_actives(skill.actives()),
                "was": describe_formers(&tree.record().renames, skill.id()),
            });
            (skill.id().to_owned(), description)
        });
        let synergies = tree.synergies().map(|synergy| {
            let description = json!({
                "name": synergy.name(),
                "requires": describe_needs(synergy.requires()),
                "modifiers": describe_modifiers(tree.bundle(), synergy.modifiers()),
                "actives": describe_actives(synergy.actives()),
            });
            (synergy.id().to_owned(), description)
        });
        json!({
            "skills": skills.collect::<Json>(),
            "synergies": synergies.collect::<Json>(),
            "points": tree.starting_points(),
            "max_points": tree.max_points(),
        })
    }
}

fn describe_needs(needs: impl Iterator<Item = (Skill, u32)>) -> Json {
    needs.map(|(skill, rank)| (skill.id().to_owned(), rank)).collect()
}

fn describe_actives<'a>(actives: impl Iterator<Item = Active<'a>>) -> Json {
    actives.map(|active| (active.id(), active.numbers().collect::<Json>())).collect()
}
