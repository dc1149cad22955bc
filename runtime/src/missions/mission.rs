//! Missions and their objectives.

use std::fmt;

use rkyv::Archived;

use super::format::{
    ArchivedGoalRecord, ArchivedGrant, ArchivedMissionLists, ArchivedMissionRow, ArchivedObjectiveRecord,
    ArchivedResultsRecord, ArchivedRow, MissionLists, MissionRow, Moment, v2,
};
use super::{Change, Encounter, Prerequisite, Rewards, Signal, condition};
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::Target;
use crate::loot::{Item, member_position};
use crate::{Bundle, Error, Handle, Name};

kind! {
    /// Something for a player to accept, do and turn in. A [`Campaign`](super::Campaign) plays it.
    Mission {
        section: "missions", noun: "mission", record: MissionRow, shared: MissionLists,
        version: 2, earlier: [1 => v2::upgrade_missions],
    }
}

impl Verify for ArchivedMissionRow {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        self.encounter.verify(check)
    }
}

impl Verify for ArchivedMissionLists {
    fn verify(&self, check: &Verifier) -> Verified {
        self.requires.verify_each(|rows| condition::verify(rows, check))?;
        self.objectives.verify(check)?;
        self.renames.verify_each(|_| Ok(()))?;
        self.grants.verify(check)?;
        self.results.verify(check)?;
        self.supplies.verify(check)
    }
}

impl Verify for ArchivedResultsRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.changes.verify(check)?;
        self.additions.iter().try_for_each(|addition| addition.counter.verify(check))
    }
}

/// What the rules read of one mission.
#[derive(Clone, Copy)]
pub(super) struct StoredMission<'a> {
    pub requires: &'a [ArchivedRow],
    pub objectives: &'a [ArchivedObjectiveRecord],
    pub renames: &'a [Archived<(String, String)>],
    pub grants: &'a [ArchivedGrant],
    pub results: &'a [ArchivedResultsRecord],
    pub encounter: Option<Link<Encounter>>,
    pub repeatable: bool,
}

impl Bundle {
    /// Once it is inlined, only the lists that the caller uses are looked up.
    #[inline]
    pub(super) fn mission(&self, link: Link<Mission>) -> StoredMission<'_> {
        let (row, lists, index) = (self.record(link), self.shared_of(link), link.index());
        StoredMission {
            requires: lists.requires.get(index),
            objectives: lists.objectives.get(index),
            renames: lists.renames.get(index),
            grants: lists.grants.get(index),
            results: lists.results.get(index),
            encounter: row.encounter.as_ref().copied(),
            repeatable: row.repeatable,
        }
    }

    pub(super) fn missions(&self) -> impl ExactSizeIterator<Item = StoredMission<'_>> {
        (0..self.records::<Mission>().len()).map(|index| self.mission(Link::new(index)))
    }
}

impl<'a> StoredMission<'a> {
    pub fn results_at(self, moment: Moment) -> Option<&'a ArchivedResultsRecord> {
        self.results.iter().find(|results| results.moment == moment)
    }

    /// Where the objective with this id, present or former, is.
    pub fn position(self, id: &str) -> Option<usize> {
        member_position(self.renames, id, self.objectives.iter().map(|objective| objective.id.as_str()))
    }
}

impl Verify for ArchivedObjectiveRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.count > 0, "an objective has a count of 0")?;
        match &self.goal {
            ArchivedGoalRecord::Kill(target) => target.verify(check),
            ArchivedGoalRecord::Collect(item) | ArchivedGoalRecord::HandIn(item) => item.verify(check),
            ArchivedGoalRecord::Signal(signal) => signal.verify(check),
        }
    }
}

impl Mission {
    #[inline]
    pub(super) fn stored(&self) -> StoredMission<'_> {
        self.bundle().mission(self.0.link())
    }

    /// The name that players see. It may be empty, as may the other texts.
    pub fn title(&self) -> &str {
        self.0.shared().titles.get(self.0.link().index())
    }

    /// The briefing that players see.
    pub fn description(&self) -> &str {
        self.0.shared().descriptions.get(self.0.link().index())
    }

    /// The game's name for whoever offers it.
    pub fn giver(&self) -> &str {
        self.0.shared().givers.get(self.0.link().index())
    }

    /// The game's name for whoever takes it back: the `turn_in` of its content.
    pub fn turn_in_to(&self) -> &str {
        self.0.shared().turn_ins.get(self.0.link().index())
    }

    /// What must hold to accept it; an empty `All` when nothing must. Allocates the tree.
    pub fn prerequisite(&self) -> Prerequisite {
        Prerequisite::read(self.stored().requires, self.bundle())
    }

    /// Its objectives, in the order written.
    pub fn objectives(&self) -> impl ExactSizeIterator<Item = Objective> + Clone {
        (0..self.stored().objectives.len()).map(|index| Objective { mission: self.clone(), index })
    }

    /// The phases that start when it is accepted.
    pub fn encounter(&self) -> Option<Handle<Encounter>> {
        self.0.encounter.as_ref().map(|encounter| self.bundle().handle(*encounter))
    }

    /// What turning it in gives.
    pub fn rewards(&self) -> Rewards {
        Rewards(self.clone())
    }

    /// What accepting it changes.
    pub fn on_accept(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.changes_at(Moment::Accept)
    }

    /// What changes each time that its encounter fails.
    pub fn on_fail(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.changes_at(Moment::Fail)
    }

    /// What abandoning it changes.
    pub fn on_abandon(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.changes_at(Moment::Abandon)
    }

    pub(super) fn changes_at(&self, moment: Moment) -> impl ExactSizeIterator<Item = Change> + Clone {
        let (changes, additions) = match self.stored().results_at(moment) {
            Some(results) => (results.changes.as_slice(), results.additions.as_slice()),
            None => (&[][..], &[][..]),
        };
        (0..changes.len() + additions.len()).map(move |index| match changes.get(index) {
            Some(change) => change.public(self.bundle()),
            None => {
                let addition = &additions[index - changes.len()];
                Change::Add(self.bundle().handle(addition.counter), addition.amount.into())
            }
        })
    }

    /// Whether the build proved that no play can lose it.
    pub fn is_essential(&self) -> bool {
        self.0.essential
    }

    /// Whether it can be accepted again after it is completed.
    pub fn is_repeatable(&self) -> bool {
        self.0.repeatable
    }

    /// Whether the build counted on the game to [`grant`](super::Campaign::grant) it.
    pub fn is_external(&self) -> bool {
        self.0.external
    }
}

/// One thing to do in a mission. Cloning and comparing allocate nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Objective {
    pub(crate) mission: Mission,
    pub(super) index: usize,
}

impl Mission {
    /// Looks an objective up by its id, or by a former id from its `was` list. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn objective(&self, id: impl Name<Objective>) -> Result<Objective, Error> {
        match self.stored().position(id.text()) {
            Some(index) => Ok(Objective { mission: self.clone(), index }),
            None => Err(Error::UnknownId { kind: "objective", id: id.text().into() }),
        }
    }
}

impl fmt::Debug for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.mission.id(), self.id())
    }
}

/// What an objective counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Kills of a target.
    Kill(Handle<Target>),
    /// Pieces of an item picked up.
    Collect(Handle<Item>),
    /// Times that an event happens.
    Signal(Handle<Signal>),
    /// Pieces of an item that the player holds, and gives up when the mission is turned in.
    HandIn(Handle<Item>),
}

impl Objective {
    pub(super) fn record(&self) -> &ArchivedObjectiveRecord {
        &self.mission.stored().objectives[self.index]
    }

    /// The name that the author gave it.
    pub fn id(&self) -> &str {
        &self.record().id
    }

    /// Its position in its mission, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The mission that it is part of.
    pub fn mission(&self) -> &Mission {
        &self.mission
    }

    /// The line that players see. It may be empty.
    pub fn text(&self) -> &str {
        &self.record().text
    }

    /// What it counts.
    pub fn goal(&self) -> Goal {
        let bundle = self.mission.bundle();
        match self.record().goal {
            ArchivedGoalRecord::Kill(target) => Goal::Kill(bundle.handle(target)),
            ArchivedGoalRecord::Collect(item) => Goal::Collect(bundle.handle(item)),
            ArchivedGoalRecord::HandIn(item) => Goal::HandIn(bundle.handle(item)),
            ArchivedGoalRecord::Signal(signal) => Goal::Signal(bundle.handle(signal)),
        }
    }

    /// How many it takes.
    pub fn count(&self) -> u32 {
        self.record().count.into()
    }

    /// Whether the mission can be turned in without it.
    pub fn is_optional(&self) -> bool {
        self.record().optional
    }

    /// The distance, in metres, within which a party member's kill counts. `None` when it never does.
    pub fn party_radius(&self) -> Option<f64> {
        self.record().party_radius.as_ref().map(Into::into)
    }
}
