//! Encounters, and what a bundle must prove of them.

use super::Phase;
use super::condition::{self, MAX_PHASE_ROWS};
use super::format::{
    ArchivedCueRecord, ArchivedEncounterRecord, ArchivedOnFail, ArchivedPhaseRecord, ArchivedRow, ArchivedSpawnRecord,
    EncounterRecord, SpawnRecord,
};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// A tree of phases: a fight, a chase or a set piece. A [`Campaign`](super::Campaign) plays it.
    Encounter { section: "encounters", noun: "encounter", record: EncounterRecord }
}

impl EncounterRecord {
    /// The most phases that can be around one.
    pub const MAX_DEPTH: usize = 64;
}

impl SpawnRecord {
    /// The most that one spawn makes.
    pub const MAX_COUNT: u32 = 10_000;
}

impl Verify for ArchivedEncounterRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(!self.phases.is_empty(), "it has no phases")?;
        for (index, phase) in self.phases.iter().enumerate() {
            require(phase.parent().is_none_or(|parent| parent < index), "its phases are not a tree")?;
            // The parents of earlier phases have been checked.
            let mut around = std::iter::successors(phase.parent(), |parent| self.phases[*parent].parent());
            require(around.nth(EncounterRecord::MAX_DEPTH).is_none(), "its phases are nested too deeply")?;
            let on_fail = if let ArchivedOnFail::Goto(to) = &phase.on_fail { Some(to) } else { None };
            for to in phase.branches.iter().filter_map(|branch| branch.to.as_ref()).chain(on_fail) {
                let is_sibling = self.phases.get(to.to_native() as usize).is_some_and(|to| to.parent == phase.parent);
                require(is_sibling, "a branch leaves its list of phases")?;
            }
            for rows in phase.conditions() {
                require(rows.len() <= MAX_PHASE_ROWS, "a condition is too large")?;
                condition::verify(rows, check)?;
            }
            require(phase.cues.is_sorted_by_key(|cue| cue.at), "its cues are out of order")?;
            phase.cues.verify(check)?;
            phase.spawns.verify(check)?;
            phase.results.verify(check)?;
        }
        Ok(())
    }
}

impl Verify for ArchivedSpawnRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.count <= SpawnRecord::MAX_COUNT, "a spawn is too large")?;
        self.target.verify(check)?;
        self.points.verify(check)?;
        self.tag.verify(check)
    }
}

impl Verify for ArchivedCueRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.effect.verify(check)?;
        self.points.verify(check)
    }
}

impl ArchivedPhaseRecord {
    pub(super) fn parent(&self) -> Option<usize> {
        self.parent.as_ref().map(|parent| parent.to_native() as usize)
    }

    pub(super) fn conditions(&self) -> impl Iterator<Item = &[ArchivedRow]> {
        let branches = self.branches.iter().map(|branch| &branch.when);
        [&self.until, &self.fail_when].into_iter().chain(branches).map(|rows| rows.as_slice())
    }
}

impl Encounter {
    /// Every phase in the order written, each before those inside it. Allocates nothing.
    pub fn phases(&self) -> impl ExactSizeIterator<Item = Phase> + Clone {
        (0..self.0.phases.len()).map(|index| Phase { encounter: self.clone(), index })
    }
}
