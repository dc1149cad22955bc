//! Applying results, and taking back those that would stop a new try of an encounter.
//!
//! A try can leave a flag that fails every later one, such as an alarm that a stage set. So each encounter knows its
//! *obstacles*: the values of flags that hold one of its phases up or fail it. When its own phases or stages write such
//! a flag, the earlier value is noted, and a new try puts it back. Any other writer has the last word.

use super::Driver;
use super::state::State;
use super::watch::{Topic, Watcher};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::missions::format::{ArchivedChangeRecord, ArchivedEncounterRecord, ArchivedOnFail, ArchivedTest, Moment};
use crate::missions::{CampaignEvent, Change, Flag, Mission, Unlock};

#[derive(Clone, Copy)]
pub struct FlagState {
    pub is_set: bool,
    /// The serial number of the last write. 0 is never.
    pub written_at: u64,
    pub undo: Option<Undo>,
}

/// A flag's values before the run that last wrote it did so.
#[derive(Clone, Copy)]
pub struct Undo {
    pub run: usize,
    pub on_start: bool,
    /// At the last checkpoint.
    pub on_retry: bool,
}

impl FlagState {
    pub fn new(is_set: bool) -> Self {
        Self { is_set, written_at: 0, undo: None }
    }
}

pub fn obstacles(bundle: &Bundle, encounter: &ArchivedEncounterRecord) -> Vec<(Link<Flag>, bool)> {
    let mut obstacles = Vec::new();
    for phase in encounter.phases.iter() {
        // A failure that play goes on from is a branch that the author wrote.
        let fail_when = match phase.on_fail {
            ArchivedOnFail::Fail | ArchivedOnFail::Retry => phase.fail_when.as_slice(),
            ArchivedOnFail::Continue | ArchivedOnFail::Goto(_) => &[],
        };
        for (rows, is_bad_if_it_holds) in [(phase.until.as_slice(), false), (fail_when, true)] {
            for row in rows {
                if let ArchivedTest::Flag(flag) = row.test
                    && !bundle.record(flag).external
                {
                    obstacles.push((flag, is_bad_if_it_holds != row.negated));
                }
            }
        }
    }
    obstacles.sort_unstable();
    obstacles.dedup();
    obstacles
}

impl State {
    pub fn next_serial(&mut self) -> u64 {
        self.serial = self.serial.saturating_add(1);
        self.serial
    }

    /// `run` is the one whose try this is part of. Returns whether the flag changed, as `unlock` does.
    pub fn set_flag(&mut self, flag: Link<Flag>, value: bool, run: Option<usize>) -> bool {
        let state = &mut self.flags[flag.index()];
        let before = state.is_set;
        state.undo = match (run, state.undo) {
            (Some(run), Some(undo)) if undo.run == run => Some(undo),
            (Some(run), _) if self.runs[run].obstacles.binary_search_by_key(&flag, |(flag, _)| *flag).is_ok() => {
                Some(Undo { run, on_start: before, on_retry: before })
            }
            _ => None,
        };
        state.is_set = value;
        state.written_at = self.serial;
        if value != before {
            self.wake(Topic::Flag(flag));
        }
        value != before
    }

    pub fn unlock(&mut self, unlock: Link<Unlock>) -> bool {
        let changed = !std::mem::replace(&mut self.unlocks[unlock.index()], true);
        if changed {
            self.wake(Topic::Unlock(unlock));
        }
        changed
    }

    pub fn note_flags_at_checkpoint(&mut self, run: usize) {
        for (flag, _) in &self.runs[run].obstacles {
            let state = &mut self.flags[flag.index()];
            if let Some(undo) = &mut state.undo
                && undo.run == run
            {
                undo.on_retry = state.is_set;
            }
        }
    }

    /// Makes what a run has changed final.
    pub fn keep_try(&mut self, run: usize) {
        for (flag, _) in &self.runs[run].obstacles {
            self.flags[flag.index()].undo.take_if(|undo| undo.run == run);
        }
    }

    /// Lets the stages that gave a flag this value be entered again.
    fn rewind_tracks(&mut self, bundle: &Bundle, mission: Link<Mission>, flag: Link<Flag>, value: bool) {
        let gave = |change: &ArchivedChangeRecord| matches!(*change, ArchivedChangeRecord::Flag(f, v) if (f, v) == (flag, value));
        for position in self.watchers.of(Topic::Accepted(mission)) {
            let Watcher::Track(track) = self.watchers.at(position) else { continue };
            let entered = &bundle.record(track).stages[..self.tracks[track.index()].reached];
            if let Some(stage) = entered.iter().rposition(|stage| stage.results.iter().any(gave)) {
                self.tracks[track.index()].reached = stage;
                self.awake.tracks.insert(track.index());
            }
        }
    }
}

impl Driver<'_> {
    pub(super) fn apply(&mut self, change: &ArchivedChangeRecord, run: Option<usize>) {
        let changed = match *change {
            ArchivedChangeRecord::Flag(flag, value) => self.state.set_flag(flag, value, run),
            ArchivedChangeRecord::Unlock(unlock) => self.state.unlock(unlock),
        };
        if changed {
            (self.emit)(CampaignEvent::Changed(change.public(self.bundle)));
        }
    }

    /// Returns the serial number that they share.
    pub(super) fn apply_all(&mut self, changes: &[ArchivedChangeRecord], run: Option<usize>) -> u64 {
        let serial = self.state.next_serial();
        for change in changes {
            self.apply(change, run);
        }
        serial
    }

    /// Notes that a mission was accepted, failed, abandoned or turned in, and applies its results for that.
    pub(super) fn reach_moment(&mut self, mission: Link<Mission>, moment: Moment) {
        let bundle = self.bundle;
        let results = bundle.mission(mission).results_at(moment);
        let serial = self.apply_all(results.map_or(&[], |results| &results.changes), None);
        let occurrence = &mut self.state.missions[mission.index()].moments[moment as usize];
        occurrence.times = occurrence.times.saturating_add(1);
        occurrence.last_at = serial;
        for addition in results.iter().flat_map(|results| results.additions.iter()) {
            let amount = addition.amount.to_native();
            let total = self.state.signals[addition.counter.index()] + f64::from(amount);
            self.state.set_signal(bundle, addition.counter, total);
            (self.emit)(CampaignEvent::Changed(Change::Add(bundle.handle(addition.counter), amount)));
        }
    }

    /// Before a run starts from its first phase.
    pub(super) fn undo_try(&mut self, run: usize) {
        self.clear_obstacles(run, |undo| undo.on_start);
        self.state.keep_try(run);
    }

    pub(super) fn undo_to_checkpoint(&mut self, run: usize) {
        self.clear_obstacles(run, |undo| undo.on_retry);
    }

    fn clear_obstacles(&mut self, run: usize, earlier_value: fn(Undo) -> bool) {
        for index in 0..self.state.runs[run].obstacles.len() {
            let (flag, value) = self.state.runs[run].obstacles[index];
            let FlagState { is_set, undo: Some(undo), .. } = self.state.flags[flag.index()] else { continue };
            if undo.run != run || is_set != value || earlier_value(undo) == value {
                continue;
            }
            self.state.next_serial();
            self.apply(&ArchivedChangeRecord::Flag(flag, !value), Some(run));
            if let Some(mission) = self.state.runs[run].mission {
                self.state.rewind_tracks(self.bundle, mission, flag, value);
            }
        }
    }
}
