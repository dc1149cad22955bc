//! Crossing thresholds.

use super::{Campaign, Driver};
use crate::bundle::link::Link;
use crate::missions::format::ArchivedStageTrackRecord;
use crate::missions::{CampaignEvent, Stage, StageTrack};
use crate::{Error, Handle};

#[derive(Clone)]
pub struct TrackState {
    /// How many of its stages it is in.
    pub reached: usize,
    /// For each stage, the serial number of the last time that it was entered.
    pub entered_at: Vec<u64>,
}

impl TrackState {
    pub fn new(track: &ArchivedStageTrackRecord) -> Self {
        Self { reached: 0, entered_at: vec![0; track.stages.len()] }
    }
}

impl Campaign {
    /// The furthest stage that a track is in. `None` before its first.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn stage(&self, track: Handle<StageTrack>) -> Result<Option<Stage>, Error> {
        let track = self.bundle.get(track)?;
        let last = self.state.tracks[track.handle().index()].reached.checked_sub(1);
        Ok(last.map(|index| Stage { track, index }))
    }
}

impl Driver<'_> {
    pub(super) fn cross_stages(&mut self) {
        let mut from = 0;
        while let Some(track) = self.state.awake.tracks.take_next(&mut from) {
            self.cross(Link::new(track));
        }
    }

    fn cross(&mut self, link: Link<StageTrack>) {
        let bundle = self.bundle;
        let track = bundle.record(link);
        let mut run = None;
        if let Some(mission) = track.mission.as_ref() {
            if !self.state.missions[mission.index()].is_accepted() {
                return;
            }
            run = bundle.record(*mission).encounter.as_ref().map(|encounter| encounter.index());
        }
        let stage = |index| Stage { track: bundle.view(link), index };
        let value = self.state.signals[track.signal.index()];
        let mut reached = self.state.tracks[link.index()].reached;
        while track.enters(reached, value) {
            let next = &track.stages[reached];
            (self.emit)(CampaignEvent::StageEntered(stage(reached)));
            self.state.tracks[link.index()].entered_at[reached] = self.state.next_serial();
            for change in next.results.iter() {
                // What leaving the stage changes again follows the signal, so a new try leaves it alone.
                let is_latched = !next.on_leave.iter().any(|other| other.flag() == change.flag());
                self.apply(change, if is_latched { run } else { None });
            }
            reached += 1;
        }
        while track.leaves(reached, value) {
            reached -= 1;
            (self.emit)(CampaignEvent::StageLeft(stage(reached)));
            self.apply_all(&track.stages[reached].on_leave, None);
        }
        self.state.tracks[link.index()].reached = reached;
    }
}
