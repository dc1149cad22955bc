//! One character's points and ranks.

use super::skill_tree::{ArchivedBoonRecord, ArchivedSkillRecord};
use super::totals::Totals;
use super::{Active, Skill, SkillTree, Synergy};
use crate::combat::{Modifier, Stat};
use crate::{Bundle, Error, Handle};

/// One character's points and ranks in one tree. Only making one and snapshots allocate.
#[derive(Debug, Clone, PartialEq)]
pub struct Skills {
    tree: SkillTree,
    /// Points granted, beyond the tree's starting ones.
    granted: u32,
    spent: u32,
    ranks: Vec<u32>,
    spent_by_branch: Vec<u32>,
    totals: Totals,
    /// For each key of an active, the skill or synergy that gives it, and which of its actives it is.
    actives: Vec<Option<(usize, usize)>>,
}

/// Why a rank cannot be bought. The first that applies is given, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkillRefusal {
    /// The skill is of another tree or bundle.
    #[error("the skill is not in this tree")]
    UnknownSkill,
    /// It is at its highest rank.
    #[error("the skill is at its highest rank")]
    MaxRank,
    /// It costs more points than are left.
    #[error("there are too few points")]
    NoPoints,
    /// A skill that it requires is missing, or of too low a rank.
    #[error("a required skill is missing")]
    Requires,
    /// Too few points have been spent on other skills of its branch.
    #[error("too few points have been spent in its branch")]
    BranchPoints,
    /// An owned skill excludes it, or it excludes an owned one.
    #[error("an owned skill excludes it")]
    Excluded,
}

/// [`Skills`] as a save holds them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SkillsSnapshot {
    version: u32,
    tree: String,
    granted: u32,
    ranks: Vec<(String, u32)>,
}

const SNAPSHOT_VERSION: u32 = 1;

impl SkillsSnapshot {
    /// The same character with every point refunded: the way to carry a save over when the tree has
    /// changed so that its ranks no longer restore.
    #[must_use]
    pub fn respecced(&self) -> Self {
        Self { ranks: Vec::new(), tree: self.tree.clone(), ..*self }
    }
}

impl Skills {
    /// Starts with the tree's starting points and no ranks.
    pub fn new(tree: &SkillTree) -> Self {
        Self {
            tree: tree.clone(),
            granted: 0,
            spent: 0,
            ranks: vec![0; tree.0.skills.len()],
            spent_by_branch: vec![0; tree.0.branches.len()],
            totals: Totals::new(tree.bundle()),
            actives: vec![None; tree.0.active_count()],
        }
    }

    /// The tree that it follows.
    pub fn tree(&self) -> &SkillTree {
        &self.tree
    }

    /// Points left to spend.
    pub fn points(&self) -> u32 {
        let earned = self.tree.starting_points().saturating_add(self.granted);
        earned.min(self.tree.max_points().unwrap_or(u32::MAX)) - self.spent
    }

    /// Points spent.
    pub fn spent(&self) -> u32 {
        self.spent
    }

    /// Adds points. Those past the tree's limit are remembered, and count if a later tree raises it.
    pub fn grant_points(&mut self, points: u32) {
        self.granted = self.granted.saturating_add(points);
    }

    /// The ranks owned of a skill: 0 for one of another tree.
    pub fn rank(&self, skill: &Skill) -> u32 {
        self.position(skill).map_or(0, |skill| self.ranks[skill])
    }

    /// Whether one more rank of a skill can be bought now.
    ///
    /// # Errors
    /// Why it cannot.
    pub fn can_buy(&self, skill: &Skill) -> Result<(), SkillRefusal> {
        self.check(self.position(skill)?)
    }

    /// Buys one rank, and returns the rank reached.
    ///
    /// # Errors
    /// As for [`can_buy`](Self::can_buy). Nothing is changed.
    pub fn buy(&mut self, skill: &Skill) -> Result<u32, SkillRefusal> {
        self.add_rank(self.position(skill)?)?;
        self.refresh();
        Ok(self.ranks[skill.index])
    }

    /// Gives up every rank, and returns the points refunded.
    pub fn respec(&mut self) -> u32 {
        self.ranks.fill(0);
        self.spent_by_branch.fill(0);
        self.refresh();
        std::mem::take(&mut self.spent)
    }

    /// The synergies whose requirements are met.
    pub fn synergies(&self) -> impl Iterator<Item = Synergy> {
        self.tree.synergies().filter(|synergy| self.meets(synergy.boon()))
    }

    /// Every rank and synergy together: one modifier for each stat that they change, in id order.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.totals.iter(self.tree.bundle())
    }

    /// The abilities owned, each once. Of those with one id, the first declared wins, skills before synergies.
    pub fn actives(&self) -> impl Iterator<Item = Active<'_>> {
        let tree = &*self.tree.0;
        self.actives.iter().flatten().map(|&(boon, active)| {
            let boon =
                tree.skills.get(boon).map_or_else(|| &tree.synergies[boon - tree.skills.len()], |skill| &skill.boon);
            Active(&boon.actives[active])
        })
    }

    /// Captures the state, naming the tree and skills by id.
    pub fn snapshot(&self) -> SkillsSnapshot {
        let owned = self.tree.skills().zip(&self.ranks).filter(|(_, rank)| **rank > 0);
        SkillsSnapshot {
            version: SNAPSHOT_VERSION,
            tree: self.tree.id().into(),
            granted: self.granted,
            ranks: owned.map(|(skill, rank)| (skill.id().into(), *rank)).collect(),
        }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one, by buying its ranks again.
    ///
    /// # Errors
    /// The snapshot is from a later release, names what `bundle` lacks, or has ranks that could not be
    /// bought in any order. [`SkillsSnapshot::respecced`] restores where only the ranks are at fault.
    pub fn restore(bundle: &Bundle, snapshot: &SkillsSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        let tree: SkillTree = bundle.lookup(&snapshot.tree)?;
        let mut skills = Self { granted: snapshot.granted, ..Self::new(&tree) };
        let mut wanted = vec![0; skills.ranks.len()];
        for (id, rank) in &snapshot.ranks {
            if std::mem::replace(&mut wanted[tree.skill(id)?.index], *rank) != 0 {
                return Err(Error::bad_snapshot(format!("it lists skill {id:?} twice")));
            }
        }
        // Buying one rank never stands in the way of another that a valid save has, so any order will do.
        loop {
            let (spent, mut refused) = (skills.spent, None);
            for (skill, rank) in wanted.iter().enumerate() {
                let outcome = (skills.ranks[skill]..*rank).try_for_each(|_| skills.add_rank(skill));
                refused = refused.or(outcome.err().map(|refusal| (skill, refusal)));
            }
            match refused {
                None => break,
                Some((skill, refusal)) if skills.spent == spent => {
                    let id = tree.0.skills[skill].boon.id.as_str();
                    return Err(Error::bad_snapshot(format!("skill {id:?} cannot have been bought: {refusal}")));
                }
                Some(_) => {}
            }
        }
        skills.refresh();
        Ok(skills)
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Look skills up again. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    fn position(&self, skill: &Skill) -> Result<usize, SkillRefusal> {
        (skill.tree == self.tree && skill.index < self.ranks.len())
            .then_some(skill.index)
            .ok_or(SkillRefusal::UnknownSkill)
    }

    fn record(&self, skill: usize) -> &ArchivedSkillRecord {
        &self.tree.0.skills[skill]
    }

    fn meets(&self, boon: &ArchivedBoonRecord) -> bool {
        boon.requires.iter().all(|need| self.ranks[need.skill.to_native() as usize] >= need.rank.to_native())
    }

    fn check(&self, skill: usize) -> Result<(), SkillRefusal> {
        let (record, rank) = (self.record(skill), self.ranks[skill]);
        let spent_on_others = self.spent_by_branch[record.branch.to_native() as usize] - rank * record.cost.to_native();
        let rules = [
            (rank < record.max_rank.to_native(), SkillRefusal::MaxRank),
            (self.points() >= record.cost.to_native(), SkillRefusal::NoPoints),
            (self.meets(&record.boon), SkillRefusal::Requires),
            (spent_on_others >= record.branch_points.to_native(), SkillRefusal::BranchPoints),
            (record.excludes.iter().all(|other| self.ranks[other.to_native() as usize] == 0), SkillRefusal::Excluded),
        ];
        rules.into_iter().try_for_each(|(holds, refusal)| if holds { Ok(()) } else { Err(refusal) })
    }

    fn add_rank(&mut self, skill: usize) -> Result<(), SkillRefusal> {
        self.check(skill)?;
        let (cost, branch) = (self.record(skill).cost.to_native(), self.record(skill).branch.to_native());
        self.ranks[skill] += 1;
        self.spent += cost;
        self.spent_by_branch[branch as usize] += cost;
        Ok(())
    }

    /// From scratch and in declared order, so the totals do not depend on the order of buying.
    fn refresh(&mut self) {
        self.totals.clear();
        self.actives.fill(None);
        for (index, boon) in self.tree.0.boons().enumerate() {
            let count = self.ranks.get(index).copied().unwrap_or_else(|| self.meets(boon).into());
            if count > 0 {
                self.totals.add(crate::loot::modifiers(self.tree.bundle(), &boon.modifiers), count);
                for (position, active) in boon.actives.iter().enumerate() {
                    self.actives[active.key.to_native() as usize].get_or_insert((index, position));
                }
            }
        }
    }
}
