//! One character's points and ranks.

use super::format::{ArchivedNodeRecord, ArchivedSkillRecord, SkillTreeRecord};
use super::totals::ModifierTotals;
use super::{Active, Skill, SkillTree, Synergy, save};
use crate::combat::{Modifier, Stat};
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Handle};

/// One character's points and ranks in one tree. Only making one and snapshots allocate.
#[derive(Debug, Clone, PartialEq)]
pub struct Skills {
    tree: SkillTree,
    /// The most that any version of the tree has started this character with.
    starting_points: u32,
    /// Points granted, beyond the starting ones.
    granted: u32,
    spent: u32,
    ranks: Vec<u32>,
    spent_by_branch: Vec<u32>,
    totals: ModifierTotals,
    /// For each key of an active, the skill or synergy that gives it, and which of its actives it is.
    actives: Vec<Option<(usize, usize)>>,
    adjustments: Adjustments,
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
pub struct SkillsSnapshot(save::v2::SkillsSnapshot);

save_versions!(SkillsSnapshot: 1 => save::v1::SkillsSnapshot, 2 => save::v2::SkillsSnapshot);

impl SkillsSnapshot {
    /// The same character with every point refunded, as for a free respec that comes with a patch.
    #[must_use]
    pub fn respecced(&self) -> Self {
        Self(save::v2::SkillsSnapshot { ranks: Vec::new(), ..self.0.clone() })
    }
}

impl Skills {
    /// Starts with the tree's starting points and no ranks.
    pub fn new(tree: &SkillTree) -> Self {
        Self {
            tree: tree.clone(),
            starting_points: tree.starting_points(),
            granted: 0,
            spent: 0,
            ranks: vec![0; tree.0.skills.len()],
            spent_by_branch: vec![0; tree.0.branches.len()],
            totals: ModifierTotals::new(tree.bundle()),
            actives: vec![None; tree.0.active_count()],
            adjustments: Adjustments::default(),
        }
    }

    /// The tree that it follows.
    pub fn tree(&self) -> &SkillTree {
        &self.tree
    }

    /// Points left to spend.
    pub fn points(&self) -> u32 {
        self.usable_points() - self.spent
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
        self.tree.synergies().filter(|synergy| self.meets(synergy.node()))
    }

    /// Every rank and synergy together: one modifier for each stat that they change, in id order.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.totals.iter(self.tree.bundle())
    }

    /// The abilities owned, each once. Of those with one id, the first declared wins, skills before synergies.
    pub fn actives(&self) -> impl Iterator<Item = Active<'_>> {
        let tree = &*self.tree.0;
        self.actives.iter().flatten().map(|&(node, active)| {
            let node =
                tree.skills.get(node).map_or_else(|| &tree.synergies[node - tree.skills.len()], |skill| &skill.node);
            Active(&node.actives[active])
        })
    }

    /// Captures the state, naming the tree and skills by id.
    pub fn snapshot(&self) -> SkillsSnapshot {
        let owned = self.tree.skills().zip(&self.ranks).filter(|(_, rank)| **rank > 0);
        SkillsSnapshot(save::v2::SkillsSnapshot {
            version: Version,
            tree: self.tree.id().into(),
            starting_points: Some(self.starting_points),
            granted: self.granted,
            usable_points: Some(self.usable_points()),
            ranks: owned.map(|(skill, rank)| (skill.id().into(), *rank)).collect(),
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one, by buying its ranks again under the present
    /// rules. Ranks that cannot be bought are refunded. Where skills compete, the one declared first is kept.
    ///
    /// A tree that is gone counts as one with no skills, so the character keeps every point.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn restore(bundle: &Bundle, snapshot: &SkillsSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        let mut adjustments = Adjustments::default();
        let empty = || SkillTreeRecord { max_points: saved.usable_points, ..SkillTreeRecord::default() };
        let tree: SkillTree = bundle.lookup_or_empty(&saved.tree, &mut adjustments, empty)?;
        let mut skills = Self { adjustments, ..Self::new(&tree) };
        skills.starting_points = skills.starting_points.max(saved.starting_points.unwrap_or(0));
        skills.granted = saved.granted;
        let usable = skills.usable_points();
        let saved_usable = saved.usable_points.unwrap_or(usable);
        skills.adjustments.add("skill point", tree.id(), Change::Granted, usable.saturating_sub(saved_usable).into());
        skills.adjustments.add("skill point", tree.id(), Change::Reduced, saved_usable.saturating_sub(usable).into());

        let mut wanted = vec![0u32; skills.ranks.len()];
        for (id, rank) in &saved.ranks {
            match tree.skill(id) {
                Ok(skill) => wanted[skill.index] = wanted[skill.index].saturating_add(*rank),
                Err(_) => skills.adjustments.add("skill", id, Change::Refunded, (*rank).into()),
            }
        }
        skills.buy_up_to(&wanted);
        for (skill, wanted) in tree.skills().zip(wanted) {
            skills.adjustments.add("skill", skill.id(), Change::Refunded, (wanted - skills.ranks[skill.index]).into());
        }
        skills.refresh();
        Ok(skills)
    }

    /// Whether its tree was gone from the content that it was restored under. [`tree`](Self::tree) is then an empty
    /// one with the same id.
    pub fn is_removed(&self) -> bool {
        self.tree.bundle().is_placeholder()
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Look skills up again. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }

    /// Buys as many of these ranks as the rules allow. If some order of buying reaches them all, every order does,
    /// since one of them never stands in the way of another.
    fn buy_up_to(&mut self, wanted: &[u32]) {
        loop {
            let spent = self.spent;
            for (skill, rank) in wanted.iter().enumerate() {
                while self.ranks[skill] < *rank && self.add_rank(skill).is_ok() {}
            }
            if self.spent == spent {
                return;
            }
        }
    }

    fn usable_points(&self) -> u32 {
        self.starting_points.saturating_add(self.granted).min(self.tree.max_points().unwrap_or(u32::MAX))
    }

    fn position(&self, skill: &Skill) -> Result<usize, SkillRefusal> {
        if skill.tree == self.tree && skill.index < self.ranks.len() {
            Ok(skill.index)
        } else {
            Err(SkillRefusal::UnknownSkill)
        }
    }

    fn record(&self, skill: usize) -> &ArchivedSkillRecord {
        &self.tree.0.skills[skill]
    }

    fn meets(&self, node: &ArchivedNodeRecord) -> bool {
        node.requires.iter().all(|need| self.ranks[need.skill.to_native() as usize] >= need.rank.to_native())
    }

    fn check(&self, skill: usize) -> Result<(), SkillRefusal> {
        let (record, rank) = (self.record(skill), self.ranks[skill]);
        let spent_on_others = self.spent_by_branch[record.branch.to_native() as usize] - rank * record.cost.to_native();
        if rank >= record.max_rank.to_native() {
            return Err(SkillRefusal::MaxRank);
        }
        if self.points() < record.cost.to_native() {
            return Err(SkillRefusal::NoPoints);
        }
        if !self.meets(&record.node) {
            return Err(SkillRefusal::Requires);
        }
        if spent_on_others < record.branch_points.to_native() {
            return Err(SkillRefusal::BranchPoints);
        }
        if record.excludes.iter().any(|other| self.ranks[other.to_native() as usize] > 0) {
            return Err(SkillRefusal::Excluded);
        }
        Ok(())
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
        for (index, node) in self.tree.0.nodes().enumerate() {
            let count = self.ranks.get(index).copied().unwrap_or_else(|| self.meets(node).into());
            if count > 0 {
                self.totals.add(crate::loot::modifiers(self.tree.bundle(), &node.modifiers), count);
                for (position, active) in node.actives.iter().enumerate() {
                    self.actives[active.key.to_native() as usize].get_or_insert((index, position));
                }
            }
        }
    }
}
