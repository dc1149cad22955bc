//! Crossing thresholds.

use super::{Campaign, Turn};
use crate::bundle::link::Link;
use crate::missions::{CampaignEvent, Stage, StageTrack};
use crate::{Error, Handle};

impl Campaign {
    /// The furthest stage that a track is in. `None` before its first.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn stage(&self, track: Handle<StageTrack>) -> Result<Option<Stage>, Error> {
        let track = self.bundle.get(track)?;
        let last = self.state.stages_reached[track.handle().index()].checked_sub(1);
        Ok(last.map(|index| Stage { track, index }))
    }
}

impl Turn<'_> {
    pub(super) fn cross_stages(&mut self) {
        let (bundle, mut from) = (self.bundle, 0);
        while let Some(index) = self.state.awake.tracks.take_next(&mut from) {
            let link = Link::<StageTrack>::new(index);
            let track = bundle.record(link);
            if track.mission.as_ref().is_some_and(|mission| !self.state.quests[mission.index()].is_active) {
                continue;
            }
            let stage = |index| Stage { track: bundle.view(link), index };
            let value = self.state.signals[track.signal.index()];
            let mut reached = self.state.stages_reached[index];
            while let Some(next) = track.stages.get(reached).filter(|next| track.past(next, value) >= 0.0) {
                (self.emit)(CampaignEvent::StageEntered(stage(reached)));
                self.apply(&next.results);
                reached += 1;
            }
            while track.repeat
                && reached > 0
                && -track.past(&track.stages[reached - 1], value) > track.hysteresis.to_native()
            {
                reached -= 1;
                (self.emit)(CampaignEvent::StageLeft(stage(reached)));
                self.apply(&track.stages[reached].on_leave);
            }
            self.state.stages_reached[index] = reached;
        }
    }
}
