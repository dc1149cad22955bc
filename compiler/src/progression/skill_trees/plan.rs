//! Looks for an order of buying that reaches a goal.
//!
//! A plan is a rank for each skill. It starts as what the goal requires. While some of it is held
//! back by `branch_points`, it grows by ranks in the branches that are short, trying every way to.

use std::cell::Cell;

use foldhash::HashSet;
use fwc_runtime::progression::format::{Requirement, SkillRecord, SkillTreeRecord};

/// Skills and their links looked at in one tree's searches.
const BUDGET: usize = 200_000_000;

/// Bounding what can be spent only saves time, so it is not worth doing for every skill that is stuck.
const STUCK_SKILLS_BOUNDED: usize = 2;

type Ranks = Vec<u16>;

/// Why a goal cannot be reached.
pub enum Obstacle {
    /// It needs both of these skills, which exclude each other.
    Exclusion(usize, usize),
    /// It takes at least this many points, which is over the tree's limit.
    Points(u64),
    /// This skill's `branch_points` cannot be met: at most so many can be spent.
    Branch(usize, u64),
    /// Each way of meeting the `branch_points` runs into an exclusion or the limit on points.
    EveryWay,
    GaveUp,
}

pub struct Planner<'a> {
    tree: &'a SkillTreeRecord,
    /// Every skill outside a circle, after those that it requires.
    order: &'a [usize],
    /// About what one pass over the tree costs.
    size: usize,
    work: Cell<usize>,
}

/// What can be bought of a plan.
struct Bought {
    ranks: Ranks,
    by_branch: Vec<u64>,
}

impl<'a> Planner<'a> {
    pub fn new(tree: &'a SkillTreeRecord, order: &'a [usize]) -> Self {
        let size = tree.skills.iter().map(|skill| 1 + skill.node.requires.len() + skill.excludes.len()).sum();
        Self { tree, order, size, work: Cell::new(0) }
    }

    pub fn reach(&self, goal: &[Requirement]) -> Result<(), Obstacle> {
        let mut first = vec![0; self.tree.skills.len()];
        self.extend(&mut first, goal);
        self.charge(0)?;
        let options = self.assess(&first)?;
        if options.is_empty() {
            return Ok(());
        }
        // Each plan on the path, and the ways of growing it that are left: the likeliest last.
        let mut seen = HashSet::default();
        let mut path = vec![(first, options)];
        while let Some((plan, options)) = path.last_mut() {
            let Some(option) = options.pop() else {
                path.pop();
                continue;
            };
            // Copying, hashing and sorting make a step dear even in a small tree.
            self.charge(4 * self.size + 4000)?;
            let mut grown = plan.clone();
            self.extend(&mut grown, &[option]);
            if seen.insert(grown.clone()) {
                match self.assess(&grown) {
                    Ok(options) if options.is_empty() => return Ok(()),
                    Ok(options) => path.push((grown, options)),
                    Err(_) => {}
                }
            }
        }
        Err(Obstacle::EveryWay)
    }

    fn charge(&self, work: usize) -> Result<(), Obstacle> {
        self.work.update(|done| done + work);
        if self.work.get() > BUDGET { Err(Obstacle::GaveUp) } else { Ok(()) }
    }

    /// Adds ranks to a plan, with all that they require.
    fn extend(&self, plan: &mut Ranks, needs: &[Requirement]) {
        let mut unmet = needs.to_vec();
        while let Some(Requirement { skill, rank }) = unmet.pop() {
            let planned = &mut plan[skill as usize];
            if *planned == 0 {
                unmet.extend(&self.tree.skills[skill as usize].node.requires);
            }
            *planned = (*planned).max(rank as u16);
        }
    }

    /// The ways to grow a plan that cannot be bought yet: none when it can.
    fn assess(&self, plan: &Ranks) -> Result<Vec<Requirement>, Obstacle> {
        let skills = &self.tree.skills;
        let planned = || (0..plan.len()).filter(|skill| plan[*skill] > 0);
        if let Some((a, b)) = planned().find_map(|skill| Some((skill, self.rival(skill, plan)?))) {
            return Err(Obstacle::Exclusion(a, b));
        }
        let bought = self.buy(plan);
        let stuck: Vec<_> =
            planned().filter(|skill| bought.ranks[*skill] == 0 && meets(&skills[*skill], &bought.ranks)).collect();

        // A branch takes at least what is planned there, and at least what any one skill asks for and costs.
        let mut least_by_branch = vec![0; self.tree.branches.len()];
        planned().for_each(|skill| least_by_branch[skills[skill].branch as usize] += self.cost(skill, plan[skill]));
        for skill in planned() {
            let least = &mut least_by_branch[skills[skill].branch as usize];
            *least = (*least).max(u64::from(skills[skill].branch_points) + self.cost(skill, plan[skill]));
        }
        let mut available =
            stuck.iter().take(STUCK_SKILLS_BOUNDED).map(|skill| (*skill, self.most_before(*skill, plan)));
        if let Some((skill, most)) = available.find(|(skill, most)| *most < skills[*skill].branch_points.into()) {
            return Err(Obstacle::Branch(skill, most));
        }
        let least: u64 = least_by_branch.iter().sum();
        if self.tree.max_points.is_some_and(|most| least > most.into()) {
            return Err(Obstacle::Points(least));
        }
        let options = self.options(plan, &bought, &stuck);
        if options.is_empty() && !stuck.is_empty() { Err(Obstacle::EveryWay) } else { Ok(options) }
    }

    /// Whichever stuck skill is bought first needs another rank of some skill in its branch, so
    /// these cover every solution.
    fn options(&self, plan: &Ranks, bought: &Bought, stuck: &[usize]) -> Vec<Requirement> {
        let mut shortfalls = vec![None; self.tree.branches.len()];
        for skill in stuck.iter().map(|skill| &self.tree.skills[*skill]) {
            let short = u64::from(skill.branch_points) - bought.by_branch[skill.branch as usize];
            let shortfall = &mut shortfalls[skill.branch as usize];
            *shortfall = Some(short.min(shortfall.unwrap_or(u64::MAX)));
        }
        let mut options = Vec::new();
        for (index, skill) in self.tree.skills.iter().enumerate() {
            let (rank, Some(short)) = (u32::from(plan[index]), shortfalls[skill.branch as usize]) else { continue };
            if rank == skill.max_rank || plan[index] != bought.ranks[index] || self.rival(index, plan).is_some() {
                continue;
            }
            let is_open =
                meets(skill, &bought.ranks) && bought.by_branch[skill.branch as usize] >= skill.branch_points.into();
            let leap = (short / u64::from(skill.cost)).clamp(1, (skill.max_rank - rank).into()) as u32;
            for more in [Some(1), Some(leap).filter(|leap| *leap > 1)].into_iter().flatten() {
                let gain = u64::from(more) * u64::from(skill.cost);
                let promise =
                    (is_open, skill.excludes.is_empty(), gain <= short, std::cmp::Reverse(gain.abs_diff(short)));
                options.push((promise, Requirement { skill: index as u32, rank: rank + more }));
            }
        }
        options.sort_by_key(|(promise, _)| *promise);
        options.into_iter().map(|(_, need)| need).collect()
    }

    /// No fewer than the points that can be spent in a skill's branch before it, by an owner of `plan`.
    fn most_before(&self, target: usize, plan: &Ranks) -> u64 {
        let skills = &self.tree.skills;
        let top = |skill: usize| {
            if skill == target || self.rival(skill, plan).is_some() { 0 } else { skills[skill].max_rank as u16 }
        };
        let mut ranks = self.buy(&(0..plan.len()).map(top).collect()).ranks;
        // Of skills that all exclude each other, only the dearest counts.
        let mut most = 0;
        for skill in (0..plan.len()).filter(|skill| skills[*skill].branch == skills[target].branch) {
            let (mut group, mut dearest) = (vec![skill as u32], self.cost(skill, std::mem::take(&mut ranks[skill])));
            for other in skills[skill].excludes.iter().filter(|_| dearest > 0).copied().collect::<Vec<_>>() {
                let rival = &skills[other as usize];
                if rival.branch == skills[target].branch
                    && group.iter().all(|it| rival.excludes.binary_search(it).is_ok())
                {
                    dearest = dearest.max(self.cost(other as usize, std::mem::take(&mut ranks[other as usize])));
                    group.push(other);
                }
            }
            most += dearest;
        }
        most
    }

    /// Buys all of a plan that `requires` and `branch_points` allow. Order does not matter, since a
    /// purchase only ever opens others.
    fn buy(&self, plan: &Ranks) -> Bought {
        let mut bought = Bought { ranks: vec![0; plan.len()], by_branch: vec![0; self.tree.branches.len()] };
        let mut waiting: Vec<_> = self.order.iter().copied().filter(|skill| plan[*skill] > 0).collect();
        loop {
            let before = waiting.len();
            self.work.update(|done| done + before);
            waiting.retain(|&index| {
                let skill = &self.tree.skills[index];
                let spent = &mut bought.by_branch[skill.branch as usize];
                let is_open = *spent >= skill.branch_points.into() && meets(skill, &bought.ranks);
                if is_open {
                    bought.ranks[index] = plan[index];
                    *spent += self.cost(index, plan[index]);
                }
                !is_open
            });
            if waiting.len() == before {
                return bought;
            }
        }
    }

    /// A planned skill that excludes this one.
    fn rival(&self, skill: usize, plan: &Ranks) -> Option<usize> {
        self.tree.skills[skill].excludes.iter().map(|other| *other as usize).find(|other| plan[*other] > 0)
    }

    fn cost(&self, skill: usize, rank: u16) -> u64 {
        u64::from(self.tree.skills[skill].cost) * u64::from(rank)
    }
}

fn meets(skill: &SkillRecord, ranks: &Ranks) -> bool {
    skill.node.requires.iter().all(|need| u32::from(ranks[need.skill as usize]) >= need.rank)
}
