//! Checks each skill and synergy, and turns their ids into positions. A bad reference is reported
//! and left out, so that the proof can still find what else is wrong.

use fwc_runtime::progression::format::{ActiveRecord, NodeRecord, Requirement, SkillRecord, SkillTreeRecord};
use fwc_schemas::IndexMap;
use fwc_schemas::combat::Modifiers;
use fwc_schemas::progression::{Actives, SkillDef, SkillRank, SkillTreeDef};

use super::UNREACHABLE_SKILL;
use crate::combat::stats::lower_modifiers;
use crate::diagnostics::codes::{OUT_OF_RANGE, UNKNOWN_ID};
use crate::loot::{check_ascending, check_unrepeated, former_ids, members, name_record, renames};
use crate::prelude::*;

pub fn tree(def: &SkillTreeDef, at: Place, cx: &mut Context) -> SkillTreeRecord {
    check_ascending(("points", def.points), ("max_points", def.max_points.unwrap_or(u32::MAX)), at, cx);
    let mut tree = Lowering { def, at, branches: IndexMap::new(), active_keys: IndexMap::new() };
    let mut skills = members(&def.skills, at.field("skills"), cx, |id, skill, at, cx| tree.skill(id, skill, at, cx));
    let synergies = members(&def.synergies, at.field("synergies"), cx, |id, synergy, at, cx| {
        tree.node(id, &synergy.name, (&synergy.requires, &synergy.modifiers, &synergy.actives), at, cx)
    });

    for skill in 0..skills.len() {
        for other in skills[skill].excludes.clone() {
            skills[other as usize].excludes.push(skill as u32);
        }
    }
    for skill in &mut skills {
        skill.excludes.sort_unstable();
        skill.excludes.dedup();
    }
    let branches = tree.branches.into_keys().map(Into::into).collect();
    let renames = renames(former_ids(&def.skills, at.field("skills"), |skill| &skill.was), cx);
    SkillTreeRecord { skills, synergies, branches, points: def.points, max_points: def.max_points, renames }
}

struct Lowering<'a> {
    def: &'a SkillTreeDef,
    at: Place<'a>,
    branches: IndexMap<&'a str, ()>,
    active_keys: IndexMap<&'a str, ()>,
}

impl<'a> Lowering<'a> {
    fn skill(&mut self, id: &str, def: &'a SkillDef, at: Place<'a>, cx: &mut Context) -> SkillRecord {
        check_unrepeated(def.excludes.iter().map(String::as_str), |index| at.field("excludes").index(index), cx);
        let excludes = def.excludes.iter().enumerate().filter_map(|(index, other)| {
            let at = at.field("excludes").index(index);
            if other == id {
                cx.error(UNREACHABLE_SKILL, at, format!("skill {id:?} excludes itself"));
                return None;
            }
            self.position(other, at, cx)
        });
        SkillRecord {
            excludes: excludes.collect(),
            node: self.node(id, &def.name, (&def.requires, &def.modifiers, &def.actives), at, cx),
            branch: self.branches.insert_full(&def.branch, ()).0 as u32,
            cost: def.cost,
            max_rank: def.max_rank.0,
            branch_points: def.branch_points,
        }
    }

    fn node(
        &mut self,
        id: &str,
        name: &Option<String>,
        (requires, modifiers, actives): (&IndexMap<String, SkillRank>, &Modifiers, &'a Actives),
        at: Place<'a>,
        cx: &mut Context,
    ) -> NodeRecord {
        let requires =
            requires.iter().filter_map(|(id, rank)| self.need(id, rank.0, at.field("requires").field(id), cx));
        NodeRecord {
            id: id.into(),
            name: name_record(name),
            requires: requires.collect(),
            modifiers: lower_modifiers(modifiers, cx),
            actives: members(actives, at.field("actives"), cx, |id, numbers, _, _| ActiveRecord {
                id: id.into(),
                key: self.active_keys.insert_full(id, ()).0 as u32,
                numbers: numbers.iter().map(|(name, value)| (name.clone(), value.0)).collect(),
            }),
        }
    }

    fn need(&self, id: &str, rank: u32, at: Place, cx: &mut Context) -> Option<Requirement> {
        let skill = self.position(id, at.key(), cx)?;
        let most = self.def.skills[skill as usize].max_rank.0;
        if rank > most {
            cx.error(OUT_OF_RANGE, at, format!("skill {id:?} has no rank {rank}"))
                .also(self.at.field("skills").field(id).field("max_rank"), format!("its highest is {most}"));
        }
        Some(Requirement { skill, rank: rank.min(most) })
    }

    fn position(&self, id: &str, at: Place, cx: &mut Context) -> Option<u32> {
        let position = self.def.skills.get_index_of(id);
        if position.is_none() {
            cx.error(UNKNOWN_ID, at, format!("the tree has no skill named {id:?}"))
                .suggest(id, self.def.skills.keys().map(String::as_str));
        }
        position.map(|position| position as u32)
    }
}
