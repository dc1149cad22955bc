//! Thresholds on a signal.

use rkyv::{Archive, Deserialize, Serialize};

use super::flag::ChangeRecord;
use super::{Change, Mission, Signal, SpawnPoints};
use crate::Handle;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::effects::Effect;
use crate::loot::format::Renames;

kind! {
    /// Thresholds on one signal, which a [`Campaign`](super::Campaign) crosses in order.
    StageTrack { section: "stage_tracks", noun: "stage track", record: StageTrackRecord }
}

#[derive(Archive, Serialize, Deserialize, Clone)]
#[allow(missing_docs)]
pub struct StageTrackRecord {
    pub signal: Link<Signal>,
    pub falling: bool,
    pub repeat: bool,
    pub hysteresis: f64,
    pub mission: Option<Link<Mission>>,
    pub stages: Vec<StageRecord>,
    pub renames: Renames,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
#[allow(missing_docs)]
pub struct StageRecord {
    pub id: String,
    pub at: f64,
    pub effect: Option<Link<Effect>>,
    pub points: Option<Link<SpawnPoints>>,
    pub results: Vec<ChangeRecord>,
    pub on_leave: Vec<ChangeRecord>,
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

part! {
    /// One threshold of a track.
    Stage of track: StageTrack, stage in stages: ArchivedStageRecord
}

impl Stage {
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
