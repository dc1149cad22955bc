//! Continuing from a save, in the same bundle or a rebuilt one.

use super::inject::Gap;
use super::missions::{Occurrence, Standing};
use super::objectives::Progress;
use super::results::{FlagState, Undo};
use super::signals::{Course, SAMPLE_INTERVAL, takes_time};
use super::{Campaign, EncounterStatus, MissionStatus};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::loot::Item;
use crate::missions::format::ArchivedGoalRecord;
use crate::missions::save::v2 as saved;
use crate::missions::signal::MAX_SIGNAL;
use crate::missions::{CampaignSnapshot, Encounter, Flag, Mission, Signal, StageTrack, Unlock};
use crate::save::{Adjustment, Change};
use crate::{Bundle, Error};

impl Campaign {
    /// Continues from a snapshot. In the same bundle, play goes on exactly as it would have.
    ///
    /// In a rebuilt one, things are matched by id or former id. What is new or untouched starts as in a new
    /// campaign, and what is gone is forgotten. The missions, phases and stages that the player has passed give the
    /// flags, unlocks and counters that their results now name. New phases play if they are ahead of the cursor.
    /// An objective that was met stays met. An encounter that has lost the phase it was on, or that an active mission
    /// has gained, waits as failed for a [`retry`](Self::retry). [`adjustments`](Self::adjustments) lists all this.
    /// Allocates.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`]: play could not have produced the snapshot. No change of content causes this.
    pub fn restore(bundle: &Bundle, snapshot: &CampaignSnapshot) -> Result<Self, Error> {
        let save = &snapshot.0;
        let mut campaign = Self::new(bundle);
        campaign.state.clock = save.clock;
        campaign.state.owed = save.owed;
        campaign.state.next_due = save.clock;
        campaign.state.level = save.level;
        for flag in &save.flags {
            campaign.restore_flag(flag);
        }
        for id in &save.unlocks {
            if let Some(unlock) = campaign.find_or_drop::<Unlock>(id, true) {
                campaign.state.unlocks[unlock] = true;
            }
        }
        for (id, bits) in &save.signals {
            campaign.restore_signal(id, number(*bits)?);
        }
        for course in &save.courses {
            campaign.restore_course(course)?;
        }
        for item in &save.items {
            // The inventory is what tells the player of a removed item.
            if let Some(index) = find::<Item>(bundle, &item.id) {
                let counts = &mut campaign.state.items[index];
                counts.collected = counts.collected.saturating_add(item.collected);
                counts.held = counts.held.saturating_add(item.held.min(item.collected));
            }
        }
        for track in &save.tracks {
            campaign.restore_track(track);
        }
        for mission in &save.missions {
            campaign.restore_mission(mission);
        }
        for run in &save.encounters {
            campaign.restore_run(run)?;
        }
        campaign.match_runs_to_missions();
        campaign.catch_up_with_content(save.history.as_ref());
        campaign.note_reopened(&save.missions);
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

    /// What the last [`restore`](Self::restore) or [`retune`](Self::retune) changed to fit the content.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }

    /// Finds a definition that the save names. One that is gone is listed if the player had anything of it.
    fn find_or_drop<K: Stored>(&mut self, id: &str, is_held: bool) -> Option<usize> {
        let found = find::<K>(&self.bundle, id);
        if found.is_none() {
            self.adjustments.add(K::NOUN, id, Change::Removed, is_held.into());
        }
        found
    }

    fn restore_flag(&mut self, saved: &saved::Flag) {
        let Some(index) = self.find_or_drop::<Flag>(&saved.id, saved.value) else { return };
        let undo = saved.undo.as_ref().and_then(|undo| {
            let run = find::<Encounter>(&self.bundle, &undo.encounter)?;
            Some(Undo { run, on_start: undo.on_start, on_retry: undo.on_retry })
        });
        self.state.flags[index] = FlagState { is_set: saved.value, written_at: saved.written_at.max(1), undo };
    }

    fn restore_signal(&mut self, id: &str, value: f64) {
        let Some(index) = self.find_or_drop::<Signal>(id, value != 0.0) else { return };
        let clamped = self.bundle.records::<Signal>()[index].source.clamp(value);
        self.adjustments.add(Signal::NOUN, id, Change::Reduced, (clamped < value).into());
        self.state.signals[index] = clamped;
        self.state.is_touched[index] = true;
    }

    /// A course that no longer leads to the saved value is dropped, and the signal sets off from that value.
    fn restore_course(&mut self, saved: &saved::Course) -> Result<(), Error> {
        let Some(signal) = find::<Signal>(&self.bundle, &saved.signal).map(Link::<Signal>::new) else { return Ok(()) };
        let Some(since) = self.state.clock.checked_sub(saved.elapsed) else {
            return Err(Error::bad_snapshot("a signal has been moving for longer than its campaign"));
        };
        let held_until = since.saturating_add(saved.held_for.min(SAMPLE_INTERVAL));
        let course = Course { since, from: number(saved.from)?, input: f64::from_bits(saved.input), held_until };
        let source = &self.bundle.record(signal).source;
        let leads_there = course.value_at(source, self.state.clock) == self.state.signals[signal.index()];
        if takes_time(source) && course.input.is_finite() && leads_there {
            self.state.set_course(signal, Some(course));
        }
        Ok(())
    }

    fn restore_track(&mut self, saved: &saved::Track) {
        let Some((last, last_at)) = saved.stages.last() else { return };
        let Some(index) = self.find_or_drop::<StageTrack>(&saved.id, true) else { return };
        let track = &self.bundle.records::<StageTrack>()[index];
        let state = &mut self.state.tracks[index];
        for (id, serial) in &saved.stages {
            if let Some(stage) = track.position(id) {
                state.entered_at[stage] = *serial;
                state.reached = state.reached.max(stage + 1);
            }
        }
        if track.position(last).is_none() {
            let passed =
                track.stages.iter().take_while(|stage| track.past(stage, f64::from_bits(saved.threshold)) >= 0.0);
            state.reached = state.reached.max(passed.count());
        }
        // A stage that is new behind the player counts as entered along with the next one.
        let mut next_at = *last_at;
        for serial in state.entered_at[..state.reached].iter_mut().rev() {
            if *serial == 0 {
                *serial = next_at;
            }
            next_at = *serial;
        }
    }

    fn restore_mission(&mut self, saved: &saved::Mission) {
        let standing = match saved.standing {
            saved::Standing::Idle => Standing::Idle,
            saved::Standing::Accepted => Standing::Accepted,
            saved::Standing::Granted => Standing::Granted,
            saved::Standing::Abandoned => Standing::Abandoned,
        };
        let is_accepted = matches!(standing, Standing::Accepted | Standing::Granted);
        let Some(index) = self.find_or_drop::<Mission>(&saved.id, is_accepted || saved.turned_in.times > 0) else {
            return;
        };
        // A rebuild can make two missions one, with `was`. The one that is further on counts.
        let state = &mut self.state.missions[index];
        if (state.completions(), state.is_accepted()) > (saved.turned_in.times, is_accepted) {
            return;
        }
        state.standing = standing;
        state.announced = match saved.announced {
            saved::MissionStatus::Locked => MissionStatus::Locked,
            saved::MissionStatus::Available => MissionStatus::Available,
            saved::MissionStatus::Active => MissionStatus::Active,
            saved::MissionStatus::Ready => MissionStatus::Ready,
            saved::MissionStatus::Failed => MissionStatus::Failed,
            saved::MissionStatus::Completed => MissionStatus::Completed,
        };
        state.moments = [&saved.accepted, &saved.failed, &saved.abandoned, &saved.turned_in]
            .map(|saved| Occurrence { times: saved.times, last_at: saved.last_at });
        for objective in &saved.objectives {
            self.restore_objective(index, saved, objective);
        }
    }

    /// Progress belongs to the objective, and one that was met stays met, whatever its new goal or count. A
    /// hand-in follows what the player holds.
    fn restore_objective(&mut self, mission: usize, saved_mission: &saved::Mission, saved: &saved::Objective) {
        let (record, state) = (self.bundle.mission(Link::new(mission)), &mut self.state.missions[mission]);
        let (change, count) = match record.position(&saved.id) {
            None => (Change::Removed, saved.progress),
            Some(index) => {
                let objective = &record.objectives[index];
                let was_met = saved.is_met || saved_mission.is_ready && !objective.optional;
                let max = objective.count.to_native();
                let kept = max.min(saved.progress);
                let count = match objective.goal {
                    ArchivedGoalRecord::HandIn(item) if state.is_accepted() => {
                        self.state.items[item.index()].held.min(kept.into()) as u32
                    }
                    ArchivedGoalRecord::HandIn(_) => kept,
                    _ if was_met => max,
                    _ => kept,
                };
                let announced = if state.is_accepted() { max.min(saved.announced) } else { count };
                state.progress[index] = Progress { count, announced };
                if count < kept {
                    (Change::Reduced, kept - count)
                } else {
                    (Change::Granted, count.saturating_sub(saved.progress))
                }
            }
        };
        if state.is_accepted() {
            self.adjustments.add("objective", &format!("{}/{}", saved_mission.id, saved.id), change, count.into());
        }
    }

    /// Lists the missions that could be turned in, and now ask for more.
    fn note_reopened(&mut self, saved: &[saved::Mission]) {
        for saved in saved.iter().filter(|saved| saved.is_ready) {
            let status =
                find::<Mission>(&self.bundle, &saved.id).map(|it| self.state.status(&self.bundle, Link::new(it)));
            self.adjustments.add(
                Mission::NOUN,
                &saved.id,
                Change::Reopened,
                (status == Some(MissionStatus::Active)).into(),
            );
        }
    }

    fn restore_run(&mut self, saved: &saved::Run) -> Result<(), Error> {
        let mut status = match saved.status {
            saved::RunStatus::Idle => EncounterStatus::Idle,
            saved::RunStatus::Playing => EncounterStatus::Playing,
            saved::RunStatus::Failed => EncounterStatus::Failed,
            saved::RunStatus::Completed => EncounterStatus::Completed,
        };
        let Some(run) = self.find_or_drop::<Encounter>(&saved.id, status != EncounterStatus::Idle) else {
            return Ok(());
        };
        // A rebuild can make two encounters one, with `was`. The first in the save counts.
        if self.state.runs[run].status != EncounterStatus::Idle {
            return Ok(());
        }
        for guest in &saved.guests {
            self.restore_guest(run, guest);
        }
        self.restore_checkpoint(run, saved);
        if status == EncounterStatus::Playing && !self.restore_cursor(run, saved)? {
            self.adjustments.add(Encounter::NOUN, &saved.id, Change::Reset, 1);
            status = EncounterStatus::Failed;
        }
        self.state.set_status(run, status);
        Ok(())
    }

    /// A guest whose place is gone is dropped.
    fn restore_guest(&mut self, host: usize, saved: &saved::Guest) {
        let gap = match &saved.after {
            Some(after) => self
                .node(host, after)
                .and_then(|after| self.state.nodes[after].parent.map(|parent| Gap { parent, after: Some(after) })),
            None => self.node(host, &saved.parent).map(|parent| Gap { parent, after: None }),
        };
        let Some(guest) = self.find_or_drop::<Encounter>(&saved.id, true) else { return };
        match gap {
            Some(gap) if self.state.can_be_guest(guest, host) => self.state.splice(guest, host, gap),
            _ => self.adjustments.add(Encounter::NOUN, &saved.id, Change::Reset, 1),
        }
    }

    fn restore_checkpoint(&mut self, run: usize, saved: &saved::Run) {
        let Some((name, _)) = saved.checkpoint.first() else { return };
        let Some(checkpoint) = self.node(run, name) else {
            return self.adjustments.add("checkpoint", &saved.id, Change::Removed, 1);
        };
        for (name, iteration) in &saved.checkpoint {
            if let Some(node) = self.node(run, name) {
                self.state.nodes[node].iteration = self.clamp_iteration(node, *iteration);
            }
        }
        self.state.save_checkpoint(run, checkpoint);
    }

    /// Returns whether the phase that it was on is still there.
    fn restore_cursor(&mut self, run: usize, saved: &saved::Run) -> Result<bool, Error> {
        let Some(name) = saved.active.first().map(|phase| &phase.name).filter(|name| name.phase.is_some()) else {
            return Err(Error::bad_snapshot("an encounter is playing with no phase"));
        };
        let Some(cursor) = self.node(run, name) else { return Ok(false) };
        self.state.runs[run].cursor = cursor;

        // A phase that the rebuild put around the cursor starts now.
        let clock = self.state.clock;
        for node in self.state.path(cursor).collect::<Vec<_>>() {
            self.state.reset_node(node, 0, clock);
        }
        for phase in &saved.active {
            let Some(index) = self.node(run, &phase.name) else { continue };
            let Some(entered_at) = clock.checked_sub(phase.elapsed) else {
                return Err(Error::bad_snapshot("a phase is older than its campaign"));
            };
            let iteration = self.clamp_iteration(index, phase.iteration);
            self.state.reset_node(index, iteration, entered_at);
            let node = &mut self.state.nodes[index];
            let cues = node.record(&self.bundle).map_or(&[][..], |record| &record.cues);
            node.cues_fired = cues.partition_point(|cue| cue.at <= phase.elapsed);
            for (id, bits) in &phase.totals_on_entry {
                let signal = find::<Signal>(&self.bundle, id).map(Link::new);
                if let Some((_, total)) = node.totals_on_entry.iter_mut().find(|(other, _)| Some(*other) == signal) {
                    *total = number(*bits)?;
                }
            }
        }
        Ok(true)
    }

    /// A rebuild may have given a mission another encounter, or an encounter to a mission.
    fn match_runs_to_missions(&mut self) {
        for run in 0..self.state.runs.len() {
            let Some(mission) = self.state.runs[run].mission else { continue };
            match (self.state.missions[mission.index()].is_accepted(), self.state.runs[run].status) {
                (true, EncounterStatus::Idle) => self.state.set_status(run, EncounterStatus::Failed),
                (false, EncounterStatus::Playing | EncounterStatus::Failed) => {
                    self.state.end_run(&self.bundle, run, EncounterStatus::Idle);
                }
                _ => continue,
            }
            self.adjustments.add(Encounter::NOUN, &self.id::<Encounter>(run), Change::Reset, 1);
        }
    }

    /// The node that a name leads to, if that is in `host`'s tree.
    fn node(&self, host: usize, name: &saved::NodeName) -> Option<usize> {
        let encounter = find::<Encounter>(&self.bundle, &name.encounter)?;
        if self.state.runs[encounter].host != host {
            return None;
        }
        let Some(id) = &name.phase else { return Some(self.state.runs[encounter].root) };
        let phase = self.bundle.records::<Encounter>()[encounter].position(id)?;
        Some(self.state.node_of(encounter, phase))
    }

    fn clamp_iteration(&self, node: usize, iteration: u32) -> u32 {
        self.state.nodes[node].record(&self.bundle).map_or(0, |phase| iteration.min(phase.repeat.into()))
    }
}

pub fn find<K: Stored>(bundle: &Bundle, id: &str) -> Option<usize> {
    bundle.find_link::<K>(id).ok().map(|link| link.index())
}

fn number(bits: u64) -> Result<f64, Error> {
    let value = f64::from_bits(bits);
    if value.abs() <= MAX_SIGNAL { Ok(value) } else { Err(Error::bad_snapshot("a signal is out of range")) }
}
