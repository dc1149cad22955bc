//! Missions and their objectives.

use rkyv::{Archive, Deserialize, Serialize};

use super::condition::{self, Row};
use super::flag::ChangeRecord;
use super::rewards::Grant;
use super::{Encounter, Prerequisite, Rewards, Signal};
use crate::Handle;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::Target;
use crate::loot::Item;
use crate::loot::format::Renames;

kind! {
    /// Something for a player to accept, do and turn in. A [`Campaign`](super::Campaign) plays it.
    Mission { section: "missions", noun: "mission", record: MissionRecord, shared: Vec<Link<Item>> }
}

/// The section's shared list holds the items to collect that only missions give.
#[derive(Archive, Serialize, Deserialize, Clone)]
#[allow(missing_docs)]
pub struct MissionRecord {
    pub title: String,
    pub description: String,
    pub giver: String,
    pub turn_in: String,
    pub requires: Vec<Row>,
    pub objectives: Vec<ObjectiveRecord>,
    pub renames: Renames,
    pub encounter: Option<Link<Encounter>>,
    pub xp: u64,
    pub grants: Vec<Grant>,
    pub results: Vec<ChangeRecord>,
    pub repeatable: bool,
    pub external: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
#[allow(missing_docs)]
pub struct ObjectiveRecord {
    pub id: String,
    pub text: String,
    pub goal: GoalRecord,
    pub count: u32,
    pub optional: bool,
    pub party_radius: Option<f64>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
#[allow(missing_docs)]
pub enum GoalRecord {
    Kill(Link<Target>),
    Collect(Link<Item>),
    Signal(Link<Signal>),
}

impl Verify for ArchivedMissionRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        condition::verify(&self.requires, check)?;
        self.objectives.verify(check)?;
        self.encounter.verify(check)?;
        self.grants.verify(check)?;
        self.results.verify(check)
    }
}

impl Verify for ArchivedObjectiveRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.count > 0, "an objective has a count of 0")?;
        match &self.goal {
            ArchivedGoalRecord::Kill(target) => target.verify(check),
            ArchivedGoalRecord::Collect(item) => item.verify(check),
            ArchivedGoalRecord::Signal(signal) => signal.verify(check),
        }
    }
}

impl Mission {
    /// The name that players see. It may be empty, as may the other texts.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The briefing that players see.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// The game's name for whoever offers it.
    pub fn giver(&self) -> &str {
        &self.0.giver
    }

    /// The game's name for whoever takes it back: the `turn_in` of its content.
    pub fn turn_in_to(&self) -> &str {
        &self.0.turn_in
    }

    /// What must hold to accept it; an empty `All` when nothing must. Allocates the tree.
    pub fn prerequisite(&self) -> Prerequisite {
        Prerequisite::read(&self.0.requires, self.bundle())
    }

    /// Its objectives, in the order written.
    pub fn objectives(&self) -> impl ExactSizeIterator<Item = Objective> + Clone {
        (0..self.0.objectives.len()).map(|index| Objective { mission: self.clone(), index })
    }

    /// The phases that start when it is accepted.
    pub fn encounter(&self) -> Option<Handle<Encounter>> {
        self.0.encounter.as_ref().map(|encounter| self.bundle().handle(*encounter))
    }

    /// What turning it in gives.
    pub fn rewards(&self) -> Rewards {
        Rewards(self.clone())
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

part! {
    /// One thing to do in a mission.
    Objective of mission: Mission, objective in objectives: ArchivedObjectiveRecord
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
}

impl Objective {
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
