//! Phases, and the cues and spawns that they give.

use std::fmt;

use super::format::{ArchivedCueRecord, ArchivedEncounterRecord, ArchivedPhaseRecord, ArchivedSpawnRecord};
use super::{Change, Encounter, Signal, SpawnPoint, SpawnPoints};
use crate::combat::Target;
use crate::effects::Effect;
use crate::time::seconds;
use crate::{Bundle, Error, Handle, Name};

/// One step of an encounter. Cloning and comparing allocate nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Phase {
    pub(crate) encounter: Encounter,
    pub(super) index: usize,
}

impl Encounter {
    /// Looks a phase up by its id, or by a former id from its `was` list. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn phase(&self, id: impl Name<Phase>) -> Result<Phase, Error> {
        match self.0.position(id.text()) {
            Some(index) => Ok(Phase { encounter: self.clone(), index }),
            None => Err(Error::UnknownId { kind: "phase", id: id.text().into() }),
        }
    }
}

impl ArchivedEncounterRecord {
    /// Where the phase with this id, present or former, is.
    pub(super) fn position(&self, id: &str) -> Option<usize> {
        self.renames.position(id, self.phases.iter().map(|phase| phase.id.as_str()))
    }
}

impl fmt::Debug for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.encounter.id(), self.id())
    }
}

impl Phase {
    pub(super) fn record(&self) -> &ArchivedPhaseRecord {
        &self.encounter.0.phases[self.index]
    }

    /// The name that the author gave it.
    pub fn id(&self) -> &str {
        &self.record().id
    }

    /// Its position in its encounter, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The encounter that it is part of.
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// The line that players see. It may be empty.
    pub fn text(&self) -> &str {
        &self.record().text
    }

    /// The phase that it is written inside.
    pub fn parent(&self) -> Option<Phase> {
        self.record().parent().map(|index| Phase { encounter: self.encounter.clone(), index })
    }

    /// How many more times it plays after the first.
    pub fn repeat(&self) -> u32 {
        self.record().repeat.into()
    }

    /// The seconds that it may take, each time that it plays.
    pub fn deadline(&self) -> Option<f64> {
        self.record().deadline.as_ref().map(|deadline| seconds(deadline.into()))
    }

    /// Whether a retry starts here, once it has been entered.
    pub fn is_checkpoint(&self) -> bool {
        self.record().checkpoint
    }

    /// Whether players may skip it.
    pub fn is_skippable(&self) -> bool {
        self.record().skippable
    }

    /// Its cues, in order of time.
    pub fn cues(&self) -> impl ExactSizeIterator<Item = Cue> + Clone {
        (0..self.record().cues.len()).map(|index| Cue { phase: self.clone(), index })
    }

    /// Everything that appears when it is entered, in order. Use it to load things ahead of time.
    pub fn spawns(&self) -> impl Iterator<Item = Spawn> + Clone {
        self.record().spawns.iter().enumerate().flat_map(move |(index, spawn)| {
            (0..spawn.count.to_native() as usize).map(move |number| Spawn { phase: self.clone(), index, number })
        })
    }

    /// What changes when it is completed, forced or skipped.
    pub fn results(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.record().results.iter().map(|change| change.public(self.bundle()))
    }

    fn bundle(&self) -> &Bundle {
        self.encounter.bundle()
    }
}

/// A timed moment of a phase. Cloning and comparing allocate nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Cue {
    pub(super) phase: Phase,
    pub(super) index: usize,
}

impl Cue {
    /// The phase that it belongs to.
    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The game's name for it. It may be empty.
    pub fn name(&self) -> &str {
        &self.record().name
    }

    /// Whether this is its name. With a generated name, a typo does not compile.
    pub fn is(&self, name: impl Name<Cue>) -> bool {
        self.name() == name.text()
    }

    /// Seconds after its phase is entered.
    pub fn at(&self) -> f64 {
        seconds(self.record().at.into())
    }

    /// An effect to play.
    pub fn effect(&self) -> Option<Handle<Effect>> {
        self.record().effect.as_ref().map(|effect| self.phase.bundle().handle(*effect))
    }

    /// Where to play it.
    pub fn points(&self) -> Option<SpawnPoints> {
        self.record().points.as_ref().map(|points| self.phase.bundle().view(*points))
    }

    /// Whether it fires even when its phase is skipped or completed before its time.
    pub fn is_lasting(&self) -> bool {
        self.record().lasting
    }

    fn record(&self) -> &ArchivedCueRecord {
        &self.phase.record().cues[self.index]
    }
}

impl fmt::Debug for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?} at {} s", self.phase, self.name(), self.at())
    }
}

/// One thing for the game to create. Cloning and comparing allocate nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Spawn {
    phase: Phase,
    index: usize,
    number: usize,
}

impl Spawn {
    /// The phase that makes it.
    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    /// The game's name for it.
    pub fn entity(&self) -> &str {
        &self.record().entity
    }

    /// Its target profile.
    pub fn target(&self) -> Option<Handle<Target>> {
        self.record().target.as_ref().map(|target| self.phase.bundle().handle(*target))
    }

    /// Where it appears. `None` leaves that to the game.
    pub fn point(&self) -> Option<SpawnPoint> {
        let points = &self.phase.bundle().record(*self.record().points.as_ref()?).points;
        Some(points[self.number.checked_rem(points.len())?].public())
    }

    /// The count that it has been added to. [`Add`](super::Campaign::add_to_signal) -1 to that when it is gone.
    pub fn tag(&self) -> Option<Handle<Signal>> {
        self.record().tag.as_ref().map(|tag| self.phase.bundle().handle(*tag))
    }

    fn record(&self) -> &ArchivedSpawnRecord {
        &self.phase.record().spawns[self.index]
    }
}

impl fmt::Debug for Spawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.phase, self.entity())?;
        self.point().map_or(Ok(()), |point| write!(f, " at {:?}", point.position))
    }
}
