//! Proves that the top rank of every skill, and every synergy, can be had by some order of buying.

use fwc_runtime::progression::format::{NodeRecord, Requirement, SkillTreeRecord};
use fwc_schemas::progression::SkillTreeDef;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;

use super::plan::{Obstacle, Planner};
use super::{SKILL_CYCLE, UNPROVED_SKILL, UNREACHABLE_SKILL};
use crate::prelude::*;

pub fn check(tree: &SkillTreeRecord, def: &SkillTreeDef, at: Place, cx: &mut Context) {
    let proof = Proof { tree, def, at };
    let order = proof.required_first(cx);
    let planner = Planner::new(tree, &order);
    // What requires a skill that has failed stays quiet.
    let mut is_proved = vec![false; tree.skills.len()];
    let mut is_blamed = vec![false; tree.skills.len()];
    let skills = order.iter().map(|skill| (Some(*skill), &tree.skills[*skill].node));
    for (skill, node) in skills.chain(tree.synergies.iter().map(|synergy| (None, synergy))) {
        if node.requires.iter().any(|need| !is_proved[need.skill as usize]) {
            continue;
        }
        let top_rank = skill.map(|skill| [Requirement { skill: skill as u32, rank: tree.skills[skill].max_rank }]);
        let goal = Goal { skill, node };
        match planner.reach(top_rank.as_ref().map_or(&node.requires, |need| need)) {
            Ok(()) => skill.into_iter().for_each(|skill| is_proved[skill] = true),
            Err(Obstacle::GaveUp) => return proof.report(&goal, Obstacle::GaveUp, cx),
            // Higher tiers of a branch that is short of points fail with its lowest.
            Err(Obstacle::Branch(short, _)) if proof.follows_from(short, &is_blamed) => {}
            Err(obstacle) => {
                if let Obstacle::Branch(short, _) = obstacle {
                    is_blamed[short] = true;
                }
                proof.report(&goal, obstacle, cx);
            }
        }
    }
}

struct Proof<'a> {
    tree: &'a SkillTreeRecord,
    def: &'a SkillTreeDef,
    at: Place<'a>,
}

struct Goal<'a> {
    /// `None` for a synergy.
    skill: Option<usize>,
    node: &'a NodeRecord,
}

impl<'a> Proof<'a> {
    /// The skills that are in no circle, each after those that it requires. Reports the circles.
    fn required_first(&self, cx: &mut Context) -> Vec<usize> {
        let mut graph = DiGraphMap::<usize, ()>::new();
        for (index, skill) in self.tree.skills.iter().enumerate() {
            graph.add_node(index);
            graph.extend(skill.node.requires.iter().map(|need| (index, need.skill as usize)));
        }
        let mut order = Vec::new();
        for group in kosaraju_scc(&graph) {
            let first = group.iter().copied().min().unwrap_or_default();
            if group.len() == 1 && !graph.contains_edge(first, first) {
                order.push(first);
            } else if let Some((_, path)) = astar(&graph, first, |last| graph.contains_edge(last, first), |_| 1, |_| 0)
            {
                self.report_circle(&path, cx);
            }
        }
        // Lower tiers first, as far as requirements allow, so that the lowest takes the blame for a branch.
        let mut tiers = vec![0; self.tree.skills.len()];
        for skill in &order {
            let required = self.tree.skills[*skill].node.requires.iter().map(|need| tiers[need.skill as usize]);
            tiers[*skill] = required.fold(self.tree.skills[*skill].branch_points, u32::max);
        }
        order.sort_by_key(|skill| tiers[*skill]);
        order
    }

    fn follows_from(&self, short: usize, is_blamed: &[bool]) -> bool {
        let skills = &self.tree.skills;
        let is_lower = |other: usize| {
            skills[other].branch == skills[short].branch && skills[other].branch_points <= skills[short].branch_points
        };
        (0..skills.len()).any(|other| is_blamed[other] && is_lower(other))
    }

    fn id(&self, skill: usize) -> &'a str {
        &self.tree.skills[skill].node.id
    }

    fn place(&self, skill: usize) -> Place<'a> {
        self.at.field("skills").field(self.id(skill))
    }

    fn report_circle(&self, circle: &[usize], cx: &mut Context) {
        const STEPS_SHOWN: usize = 5;
        let next = |step: usize| self.id(circle[(step + 1) % circle.len()]);
        let place = |step: usize| self.place(circle[step]).field("requires").field(next(step)).key();
        let path = suggest::path(circle.iter().chain(&circle[..1]).map(|skill| self.id(*skill)));
        let finding =
            cx.error(SKILL_CYCLE, place(0), format!("skill {:?} requires itself: {path}", self.id(circle[0])));
        for (step, skill) in circle.iter().enumerate().take(STEPS_SHOWN).skip(1) {
            finding.also(place(step), format!("{:?} requires {:?} here", self.id(*skill), next(step)));
        }
    }

    fn report(&self, goal: &Goal, obstacle: Obstacle, cx: &mut Context) {
        let id = &goal.node.id;
        let (at, never) = match goal.skill {
            Some(skill) => (self.place(skill), format!("skill {id:?} can never be bought")),
            None => (self.at.field("synergies").field(id), format!("synergy {id:?} can never apply")),
        };
        match obstacle {
            Obstacle::Exclusion(a, b) => {
                let declared = |a: usize, b: usize| {
                    Some((a, b, self.def.skills[a].excludes.iter().position(|it| it == self.id(b))?))
                };
                let Some((a, b, index)) = declared(a, b).or(declared(b, a)) else { return };
                let reason = match [a, b].iter().position(|it| Some(*it) == goal.skill) {
                    Some(own) => format!("it requires {:?}, and cannot be owned with it", self.id([b, a][own])),
                    None => format!("it requires both {:?} and {:?}", self.id(a), self.id(b)),
                };
                cx.error(UNREACHABLE_SKILL, at.field("requires"), format!("{never}: {reason}")).also(
                    self.place(a).field("excludes").index(index),
                    format!("{:?} excludes {:?} here", self.id(a), self.id(b)),
                );
            }
            Obstacle::Points(least) => {
                let has_ranks = goal.skill.is_some_and(|skill| self.tree.skills[skill].max_rank > 1);
                let never = if has_ranks { format!("{never} to its top rank") } else { never };
                cx.error(UNREACHABLE_SKILL, at.key(), format!("{never}: that takes at least {least} points"))
                    .also(self.at.field("max_points"), "no character has more than this");
            }
            Obstacle::Branch(short, most) => self.report_branch(goal, &never, short, most, cx),
            Obstacle::EveryWay => {
                cx.error(UNREACHABLE_SKILL, at.key(), format!("{never}: there is no way to spend the `branch_points` that it takes"))
                    .help("every choice of other skills runs into an exclusion, another skill's `branch_points` or `max_points`");
            }
            Obstacle::GaveUp => {
                cx.error(
                    UNPROVED_SKILL,
                    at.key(),
                    format!("there are too many choices to prove that {id:?} can be reached"),
                )
                .help("lower the `branch_points` on the way to it, or raise `max_points`");
            }
        }
    }

    fn report_branch(&self, goal: &Goal, never: &str, short: usize, most: u64, cx: &mut Context) {
        let skill = &self.tree.skills[short];
        let who = if goal.skill == Some(short) { "it".into() } else { format!("{:?}", self.id(short)) };
        let branch = self.tree.branches[skill.branch as usize].as_str();
        let points = if skill.branch_points == 1 { "point" } else { "points" };
        let message = format!("{never}: {who} needs {} {points} in branch {branch:?}", skill.branch_points);
        let finding = cx.error(UNREACHABLE_SKILL, self.place(short).field("branch_points"), message);
        finding.label(format!("at most {most} can be spent there first"));
        if self.tree.skills.iter().filter(|other| other.branch == skill.branch).count() == 1 {
            let others = self.tree.branches.iter().map(String::as_str).filter(|other| *other != branch);
            let slip = suggest::nearest(branch, others).map_or(String::new(), |it| format!("; did you mean {it:?}?"));
            finding.also(self.place(short).field("branch"), format!("no other skill is in this branch{slip}"));
        }
    }
}
