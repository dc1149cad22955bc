//! Continuing from a save, in the same bundle or a rebuilt one.

use super::inject::Gap;
use super::quests::Progress;
use super::snapshot::{CampaignSnapshot, NodeName, SavedGuest, SavedMission, SavedRun, SavedTrack, VERSION};
use super::{Campaign, EncounterStatus};
use crate::bundle::kind::Stored;
use crate::missions::flag::ArchivedChangeRecord;
use crate::missions::signal::LARGEST;
use crate::missions::{Encounter, Flag, Mission, Signal, StageTrack, Unlock};
use crate::{Bundle, Error};

impl Campaign {
    /// Continues from a snapshot. In the same bundle, play goes on exactly as it would have.
    ///
    /// In a rebuilt one, things are matched by id or former id. What is new starts as in a new
    /// campaign, and what is gone is forgotten. Completed missions give the unlocks, and change the
    /// new flags, that their rewards now name. New phases play if they are ahead of the cursor. An
    /// encounter that has lost the phase it was on, or that an active mission has gained, waits as
    /// failed for a [`retry`](Self::retry). So no change of content makes a save unreadable. Allocates.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`]: the snapshot is from a later release, or play could not have produced it.
    pub fn restore(bundle: &Bundle, snapshot: &CampaignSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, VERSION)?;
        let mut campaign = Self::new(bundle);
        let state = &mut campaign.state;
        (state.clock, state.level) = (snapshot.clock, snapshot.level);
        let mut is_new_flag = vec![true; state.flags.len()];
        for (flag, value) in snapshot.flags.iter().filter_map(|(id, value)| Some((find::<Flag>(bundle, id)?, *value))) {
            (state.flags[flag], is_new_flag[flag]) = (value, false);
        }
        for unlock in snapshot.unlocks.iter().filter_map(|id| find::<Unlock>(bundle, id)) {
            state.unlocks[unlock] = true;
        }
        for (signal, bits) in
            snapshot.signals.iter().filter_map(|(id, bits)| Some((find::<Signal>(bundle, id)?, *bits)))
        {
            state.signals[signal] = bundle.records::<Signal>()[signal].source.clamp(number(bits)?);
        }
        snapshot.tracks.iter().for_each(|track| campaign.restore_track(track));
        snapshot.missions.iter().for_each(|mission| campaign.restore_mission(mission));
        campaign.give_new_rewards(&is_new_flag);
        snapshot.encounters.iter().try_for_each(|run| campaign.restore_run(run))?;
        campaign.match_runs_to_missions();
        Ok(campaign)
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). The campaign then stays on its old bundle.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    fn restore_track(&mut self, saved: &SavedTrack) {
        let Some(index) = find::<StageTrack>(&self.bundle, &saved.id) else { return };
        let track = &self.bundle.records::<StageTrack>()[index];
        let passed = track.stages.iter().take_while(|stage| track.past(stage, f64::from_bits(saved.threshold)) >= 0.0);
        let named = track.renames.position(&saved.stage, track.stages.iter().map(|stage| stage.id.as_str()));
        self.state.stages_reached[index] = named.map_or(passed.count(), |stage| stage + 1);
    }

    fn restore_mission(&mut self, saved: &SavedMission) {
        let Some(index) = find::<Mission>(&self.bundle, &saved.id) else { return };
        let quest = &mut self.state.quests[index];
        (quest.is_active, quest.is_granted) = (saved.active, saved.granted);
        (quest.completions, quest.announced) = (saved.completions, saved.announced);
        let mission = &self.bundle.records::<Mission>()[index];
        for (id, count, announced) in &saved.objectives {
            if let Some(found) = mission.renames.position(id, mission.objectives.iter().map(|part| part.id.as_str())) {
                let most = mission.objectives[found].count.to_native();
                quest.progress[found] = Progress { count: most.min(*count), announced: most.min(*announced) };
            }
        }
    }

    /// A rebuild may have added a flag or an unlock to a mission that is already completed. Without
    /// it, the player could never reach what was added behind it.
    fn give_new_rewards(&mut self, is_new_flag: &[bool]) {
        let (flags, state) = (self.bundle.records::<Flag>(), &mut self.state);
        let missions = self.bundle.records::<Mission>().iter().zip(&state.quests);
        let changes =
            missions.filter(|(_, quest)| quest.completions > 0).flat_map(|(mission, _)| mission.results.iter());
        // The order of play is not known, but a change back to a flag's initial value is there to follow another.
        for is_change_back in [false, true] {
            for change in changes.clone() {
                match *change {
                    ArchivedChangeRecord::Unlock(unlock) => state.unlocks[unlock.index()] = true,
                    ArchivedChangeRecord::Flag(flag, value) => {
                        if is_new_flag[flag.index()] && (value == flags[flag.index()].initial) == is_change_back {
                            state.flags[flag.index()] = value;
                        }
                    }
                }
            }
        }
    }

    fn restore_run(&mut self, saved: &SavedRun) -> Result<(), Error> {
        let Some(run) = find::<Encounter>(&self.bundle, &saved.id) else { return Ok(()) };
        if saved.status == EncounterStatus::Injected {
            return Err(Error::bad_snapshot(format!("encounter {:?} is injected into nothing", saved.id)));
        }
        // A rebuild can make two encounters one, with `was`. The first in the save counts.
        if self.state.runs[run].status != EncounterStatus::Idle {
            return Ok(());
        }
        saved.guests.iter().for_each(|guest| self.restore_guest(run, guest));
        if let Some(checkpoint) = saved.checkpoint.first().and_then(|(name, _)| self.node(run, name)) {
            for (name, iteration) in &saved.checkpoint {
                if let Some(node) = self.node(run, name) {
                    self.state.nodes[node].iteration = self.clamp_iteration(node, *iteration);
                }
            }
            self.state.save_checkpoint(run, checkpoint);
        }
        let status = match saved.status {
            EncounterStatus::Playing => self.restore_cursor(run, saved)?,
            status => status,
        };
        self.state.set_status(run, status);
        Ok(())
    }

    /// A guest whose place is gone is dropped.
    fn restore_guest(&mut self, host: usize, saved: &SavedGuest) {
        let gap = match &saved.after {
            Some(after) => self
                .node(host, after)
                .and_then(|after| self.state.nodes[after].parent.map(|parent| Gap { parent, after: Some(after) })),
            None => self.node(host, &saved.parent).map(|parent| Gap { parent, after: None }),
        };
        if let (Some(guest), Some(gap)) = (find::<Encounter>(&self.bundle, &saved.id), gap)
            && self.state.can_be_guest(guest, host)
        {
            self.state.splice(guest, host, gap);
        }
    }

    fn restore_cursor(&mut self, run: usize, saved: &SavedRun) -> Result<EncounterStatus, Error> {
        let name = saved.active.first().map(|phase| &phase.name).filter(|name| name.phase.is_some());
        let name = name.ok_or_else(|| Error::bad_snapshot("an encounter is playing with no phase"))?;
        let Some(cursor) = self.node(run, name) else { return Ok(EncounterStatus::Failed) };
        self.state.runs[run].cursor = cursor;

        // A phase that the rebuild put around the cursor starts now.
        let clock = self.state.clock;
        self.state.path(cursor).collect::<Vec<_>>().into_iter().for_each(|node| self.state.reset_node(node, 0, clock));
        for phase in &saved.active {
            let Some(index) = self.node(run, &phase.name) else { continue };
            let entered_at = clock.checked_sub(phase.elapsed);
            let entered_at = entered_at.ok_or_else(|| Error::bad_snapshot("a phase is older than its campaign"))?;
            self.state.reset_node(index, self.clamp_iteration(index, phase.iteration), entered_at);
            let node = &mut self.state.nodes[index];
            let cues = node.record(&self.bundle).map_or(&[][..], |record| &record.cues);
            node.cues_fired = cues.partition_point(|cue| cue.at <= phase.elapsed);
            for (id, bits) in &phase.totals_on_entry {
                let saved = find::<Signal>(&self.bundle, id);
                if let Some((_, total)) =
                    node.totals_on_entry.iter_mut().find(|(signal, _)| Some(signal.index()) == saved)
                {
                    *total = number(*bits)?;
                }
            }
        }
        Ok(EncounterStatus::Playing)
    }

    /// A rebuild may have given a mission another encounter, or an encounter to a mission.
    fn match_runs_to_missions(&mut self) {
        for run in 0..self.state.runs.len() {
            let Some(mission) = self.state.runs[run].mission else { continue };
            match (self.state.quests[mission.index()].is_active, self.state.runs[run].status) {
                (true, EncounterStatus::Idle) => self.state.set_status(run, EncounterStatus::Failed),
                (false, EncounterStatus::Playing | EncounterStatus::Failed) => {
                    self.state.end_run(&self.bundle, run, EncounterStatus::Idle);
                }
                _ => {}
            }
        }
    }

    /// The node that a name leads to, if that is in `host`'s tree.
    fn node(&self, host: usize, name: &NodeName) -> Option<usize> {
        let encounter =
            find::<Encounter>(&self.bundle, &name.encounter).filter(|run| self.state.runs[*run].host == host)?;
        let Some(id) = &name.phase else { return Some(self.state.runs[encounter].root) };
        let record = &self.bundle.records::<Encounter>()[encounter];
        let phase = record.renames.position(id, record.phases.iter().map(|phase| phase.id.as_str()))?;
        Some(self.state.node_of(encounter, phase))
    }

    fn clamp_iteration(&self, node: usize, iteration: u32) -> u32 {
        self.state.nodes[node].record(&self.bundle).map_or(0, |phase| iteration.min(phase.repeat.into()))
    }
}

fn find<K: Stored>(bundle: &Bundle, id: &str) -> Option<usize> {
    bundle.find_link::<K>(id).ok().map(|link| link.index())
}

fn number(bits: u64) -> Result<f64, Error> {
    let value = f64::from_bits(bits);
    if value.abs() <= LARGEST { Ok(value) } else { Err(Error::bad_snapshot("a signal is out of range")) }
}
