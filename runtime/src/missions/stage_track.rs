//! Thresholds on a signal.

use std::fmt;

use super::format::{ArchivedStageRecord, ArchivedStageTrackRecord, StageTrackRecord};
use super::{Change, Mission, Signal, SpawnPoints};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::effects::Effect;
use crate::{Error, Handle, Name};

kind! {
    /// Thresholds on one signal, which a [`Campaign`](super::Campaign) crosses in order.
    StageTrack { section: "stage_tracks", noun: "stage track", record: StageTrackRecord }
}

impl Verify for ArchivedStageTrackRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.hysteresis >= 0.0, "its hysteresis is negative")?;
        self.signal.verify(check)?;
        self.mission.verify(check)?;
        self.stages.verify(check)
    }
}

impl Verify for ArchivedStageRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.at.to_native().is_finite(), "a threshold is not finite")?;
        self.effect.verify(check)?;
        self.points.verify(check)?;
        self.results.verify(check)?;
        self.on_leave.verify(check)
    }
}

impl ArchivedStageTrackRecord {
    /// How far `value` is past a threshold, in the track's direction.
    pub(super) fn past(&self, stage: &ArchivedStageRecord, value: f64) -> f64 {
        if self.falling { stage.at - value } else { value - stage.at }
    }

    /// Whether a track that is in `reached` stages enters the next one at `value`.
    pub(super) fn enters(&self, reached: usize, value: f64) -> bool {
        self.stages.get(reached).is_some_and(|next| self.past(next, value) >= 0.0)
    }

    /// Whether it leaves the last one.
    pub(super) fn leaves(&self, reached: usize, value: f64) -> bool {
        self.repeat && reached > 0 && -self.past(&self.stages[reached - 1], value) > self.hysteresis.to_native()
    }
}

impl StageTrack {
    /// The signal that it watches.
    pub fn signal(&self) -> Handle<Signal> {
        self.bundle().handle(self.0.signal)
    }

    /// The mission during which it runs. `None` when it always does.
    pub fn mission(&self) -> Option<Handle<Mission>> {
        self.0.mission.as_ref().map(|mission| self.bundle().handle(*mission))
    }

    /// Its stages, in the order that they are reached. Allocates nothing.
    pub fn stages(&self) -> impl ExactSizeIterator<Item = Stage> + Clone {
        (0..self.0.stages.len()).map(|index| Stage { track: self.clone(), index })
    }
}

/// One threshold of a track. Cloning and comparing allocate nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Stage {
    pub(super) track: StageTrack,
    pub(super) index: usize,
}

impl StageTrack {
    /// Looks a stage up by its id, or by a former id from its `was` list. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn stage(&self, id: impl Name<Stage>) -> Result<Stage, Error> {
        match self.0.position(id.text()) {
            Some(index) => Ok(Stage { track: self.clone(), index }),
            None => Err(Error::UnknownId { kind: "stage", id: id.text().into() }),
        }
    }
}

impl ArchivedStageTrackRecord {
    /// Where the stage with this id, present or former, is.
    pub(super) fn position(&self, id: &str) -> Option<usize> {
        self.renames.position(id, self.stages.iter().map(|stage| stage.id.as_str()))
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.track.id(), self.id())
    }
}

impl Stage {
    pub(super) fn record(&self) -> &ArchivedStageRecord {
        &self.track.0.stages[self.index]
    }

    /// The name that the author gave it.
    pub fn id(&self) -> &str {
        &self.record().id
    }

    /// Its position in its track, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The track that it is part of.
    pub fn track(&self) -> &StageTrack {
        &self.track
    }

    /// The signal's value at which it is entered.
    pub fn at(&self) -> f64 {
        self.record().at.into()
    }

    /// An effect to play on entering.
    pub fn effect(&self) -> Option<Handle<Effect>> {
        self.record().effect.as_ref().map(|effect| self.track.bundle().handle(*effect))
    }

    /// Where to play it.
    pub fn points(&self) -> Option<SpawnPoints> {
        self.record().points.as_ref().map(|points| self.track.bundle().view(*points))
    }

    /// What entering it changes.
    pub fn results(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.record().results.iter().map(|change| change.public(self.track.bundle()))
    }

    /// What going back out of it changes.
    pub fn on_leave(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.record().on_leave.iter().map(|change| change.public(self.track.bundle()))
    }
}
