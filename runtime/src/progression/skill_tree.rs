//! Skill trees, and views of their skills and synergies.

use super::format::{
    ArchivedActiveRecord, ArchivedNodeRecord, ArchivedSkillRecord, ArchivedSkillTreeRecord, SkillTreeRecord,
};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::{Modifier, Stat};
use crate::{Error, Handle};

kind! {
    /// Skills that a character buys with points. The compiler has proved that every rank of every
    /// skill can be bought.
    SkillTree { section: "skill_trees", noun: "skill tree", record: SkillTreeRecord }
}

impl ArchivedSkillTreeRecord {
    /// Skills, then synergies.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &ArchivedNodeRecord> + Clone {
        self.skills.iter().map(|skill| &skill.node).chain(self.synergies.iter())
    }

    pub(super) fn active_count(&self) -> usize {
        self.nodes().map(|node| node.actives.len()).sum()
    }
}

impl Verify for ArchivedSkillTreeRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.skills.len() <= 2048, "it has too many skills")?;
        let is_skill = |skill: &rkyv::Archived<u32>| (skill.to_native() as usize) < self.skills.len();
        let actives = self.active_count();
        for node in self.nodes() {
            node.modifiers.verify(check)?;
            require(node.requires.iter().all(|need| is_skill(&need.skill)), "it requires a skill that it lacks")?;
            require(node.actives.iter().all(|it| (it.key.to_native() as usize) < actives), "an active is malformed")?;
        }
        for skill in self.skills.iter() {
            let is_placed =
                (skill.branch.to_native() as usize) < self.branches.len() && skill.excludes.iter().all(is_skill);
            let is_priced = (1..=1_000_000).contains(&skill.cost.to_native()) && skill.max_rank <= 1000;
            require(is_placed && is_priced, "a skill is malformed")?;
        }
        require(self.max_points.as_ref().is_none_or(|most| self.points <= *most), "it starts with too many points")
    }
}

impl SkillTree {
    /// Its skills, as declared.
    pub fn skills(&self) -> impl ExactSizeIterator<Item = Skill> + Clone {
        (0..self.0.skills.len()).map(|index| Skill { tree: self.clone(), index })
    }

    /// Looks a skill up by its id, or a former one. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`] when the tree has no such skill.
    pub fn skill(&self, id: &str) -> Result<Skill, Error> {
        let index = self.0.renames.position(id, self.0.skills.iter().map(|skill| &*skill.node.id));
        Ok(Skill { tree: self.clone(), index: index.ok_or_else(|| Error::UnknownId { kind: "skill", id: id.into() })? })
    }

    /// Its synergies, as declared.
    pub fn synergies(&self) -> impl ExactSizeIterator<Item = Synergy> + Clone {
        (0..self.0.synergies.len()).map(|index| Synergy { tree: self.clone(), index })
    }

    /// Points that a new character has.
    pub fn starting_points(&self) -> u32 {
        self.0.points.into()
    }

    /// The most points that a character can ever have, if there is a limit.
    pub fn max_points(&self) -> Option<u32> {
        self.0.max_points.as_ref().map(u32::from)
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedSkillTreeRecord {
        &self.0
    }

    fn requirements<'a>(&'a self, node: &'a ArchivedNodeRecord) -> impl ExactSizeIterator<Item = (Skill, u32)> {
        node.requires.iter().map(|required| (self.skill_at(&required.skill), required.rank.into()))
    }

    fn skill_at(&self, index: &rkyv::Archived<u32>) -> Skill {
        Skill { tree: self.clone(), index: index.to_native() as usize }
    }
}

/// One skill of a [`SkillTree`]. Cloning allocates nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Skill {
    pub(crate) tree: SkillTree,
    pub(super) index: usize,
}

impl Skill {
    /// The id that the author gave it.
    pub fn id(&self) -> &str {
        &self.node().id
    }

    /// What players see.
    pub fn name(&self) -> &str {
        self.node().name.or(self.id())
    }

    /// Its position among the tree's skills, as declared.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The skills that it needs, each with a rank.
    pub fn requires(&self) -> impl ExactSizeIterator<Item = (Skill, u32)> {
        self.tree.requirements(self.node())
    }

    /// What each rank does to its owner's stats.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        crate::loot::modifiers(self.tree.bundle(), &self.node().modifiers)
    }

    /// The abilities that it gives.
    pub fn actives(&self) -> impl ExactSizeIterator<Item = Active<'_>> {
        self.node().actives.iter().map(Active)
    }

    /// The group that its points count toward.
    pub fn branch(&self) -> &str {
        &self.tree.0.branches[self.record().branch.to_native() as usize]
    }

    /// Points that each rank costs.
    pub fn cost(&self) -> u32 {
        self.record().cost.into()
    }

    /// How many times it can be bought.
    pub fn max_rank(&self) -> u32 {
        self.record().max_rank.into()
    }

    /// Points that must first be spent on other skills of its branch.
    pub fn branch_points(&self) -> u32 {
        self.record().branch_points.into()
    }

    /// The skills that cannot be owned along with it, whichever side declared that.
    pub fn excludes(&self) -> impl ExactSizeIterator<Item = Self> {
        self.record().excludes.iter().map(|skill| self.tree.skill_at(skill))
    }

    fn record(&self) -> &ArchivedSkillRecord {
        &self.tree.0.skills[self.index]
    }

    fn node(&self) -> &ArchivedNodeRecord {
        &self.record().node
    }
}

/// A bonus for owning several skills at once. Cloning allocates nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Synergy {
    pub(crate) tree: SkillTree,
    pub(super) index: usize,
}

impl Synergy {
    /// The id that the author gave it.
    pub fn id(&self) -> &str {
        &self.node().id
    }

    /// What players see.
    pub fn name(&self) -> &str {
        self.node().name.or(self.id())
    }

    /// Its position among the tree's synergies, as declared.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The skills that it needs, each with a rank.
    pub fn requires(&self) -> impl ExactSizeIterator<Item = (Skill, u32)> {
        self.tree.requirements(self.node())
    }

    /// What it does to its owner's stats.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        crate::loot::modifiers(self.tree.bundle(), &self.node().modifiers)
    }

    /// The abilities that it gives.
    pub fn actives(&self) -> impl ExactSizeIterator<Item = Active<'_>> {
        self.node().actives.iter().map(Active)
    }

    pub(super) fn node(&self) -> &ArchivedNodeRecord {
        &self.tree.0.synergies[self.index]
    }
}

/// An ability for the game to act on.
#[derive(Clone, Copy)]
pub struct Active<'a>(pub(super) &'a ArchivedActiveRecord);

impl<'a> Active<'a> {
    /// The id that the author gave it.
    pub fn id(&self) -> &'a str {
        &self.0.id
    }

    /// The name and value of each of its numbers.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = (&'a str, f64)> + use<'a> {
        self.0.numbers.iter().map(|number| (number.0.as_str(), number.1.into()))
    }

    /// One of its numbers.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers().find_map(|(own, value)| (own == name).then_some(value))
    }
}

impl std::fmt::Debug for Active<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Active({:?})", self.id())
    }
}
