//! Everything that a campaign remembers, and the changes that all its parts make.

use super::Turn;
use super::quests::Quest;
use super::runs::{Node, Run};
use super::watch::{Awake, IndexSet, Topic, Watcher, Watchers};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::missions::condition::ArchivedTest;
use crate::missions::flag::ArchivedChangeRecord;
use crate::missions::{CampaignEvent, Encounter, Flag, Mission, Signal, StageTrack, Unlock};

/// Lists of a kind's state follow the bundle's order.
#[derive(Clone)]
pub struct State {
    /// In microseconds, like every time here.
    pub clock: u64,
    /// No run's timer is due before this.
    pub next_due: u64,
    pub awake: Awake,
    pub watchers: Watchers,
    pub level: u32,
    pub flags: Vec<bool>,
    pub unlocks: Vec<bool>,
    pub signals: Vec<f64>,
    /// Signals that follow others, each after its source.
    pub followers: Vec<Link<Signal>>,
    /// For each signal, its position in `followers`.
    pub follower_positions: Vec<Option<usize>>,
    /// For each track, how many of its stages it is in.
    pub stages_reached: Vec<usize>,
    pub quests: Vec<Quest>,
    pub runs: Vec<Run>,
    pub nodes: Vec<Node>,
    /// The runs that are playing.
    pub playing: IndexSet,
}

impl State {
    pub fn new(bundle: &Bundle) -> Self {
        let (missions, signals) = (bundle.records::<Mission>(), bundle.records::<Signal>());
        let (tracks, encounters) = (bundle.records::<StageTrack>().len(), bundle.records::<Encounter>().len());
        let mut state = Self {
            clock: 0,
            next_due: u64::MAX,
            awake: Awake {
                followers: IndexSet::empty(0),
                tracks: IndexSet::full(tracks),
                runs: IndexSet::empty(encounters),
                missions: IndexSet::full(missions.len()),
            },
            watchers: Watchers::new(bundle),
            level: 1,
            flags: bundle.records::<Flag>().iter().map(|flag| flag.initial).collect(),
            unlocks: vec![false; bundle.records::<Unlock>().len()],
            signals: signals.iter().map(|signal| signal.initial.as_ref().map_or(0.0, Into::into)).collect(),
            followers: Vec::new(),
            follower_positions: vec![None; signals.len()],
            stages_reached: vec![0; tracks],
            quests: missions.iter().map(Quest::new).collect(),
            runs: Vec::new(),
            nodes: Vec::new(),
            playing: IndexSet::empty(encounters),
        };
        state.line_up_followers(bundle);
        state.lay_out_runs(bundle);
        state
    }

    pub fn wake(&mut self, topic: Topic) {
        for position in self.watchers.of(topic) {
            match self.watchers.at(position) {
                Watcher::Mission(mission) | Watcher::Objective(mission, _) => {
                    self.awake.missions.insert(mission.index())
                }
                Watcher::Encounter(encounter) => self.wake_run(self.runs[encounter.index()].host),
                Watcher::Track(track) => self.awake.tracks.insert(track.index()),
                Watcher::Follower(signal) => self.wake_follower(signal),
            }
        }
    }

    /// Returns whether that was a change, as `unlock` does.
    pub fn set_flag(&mut self, flag: Link<Flag>, value: bool) -> bool {
        let changed = std::mem::replace(&mut self.flags[flag.index()], value) != value;
        if changed {
            self.wake(Topic::Flag(flag));
        }
        changed
    }

    pub fn unlock(&mut self, unlock: Link<Unlock>) -> bool {
        let changed = !std::mem::replace(&mut self.unlocks[unlock.index()], true);
        if changed {
            self.wake(Topic::Unlock(unlock));
        }
        changed
    }

    /// The answer to a test that needs no phase, before any negation.
    pub fn passes(&self, test: &ArchivedTest) -> bool {
        match test {
            ArchivedTest::Done(mission) => self.quests[mission.index()].completions > 0,
            ArchivedTest::Flag(flag) => self.flags[flag.index()],
            ArchivedTest::Unlocked(unlock) => self.unlocks[unlock.index()],
            ArchivedTest::Level(level) => self.level >= level.to_native(),
            ArchivedTest::AtLeast(signal, bound) => self.signals[signal.index()] >= bound.to_native(),
            ArchivedTest::AtMost(signal, bound) => self.signals[signal.index()] <= bound.to_native(),
            _ => false,
        }
    }
}

impl Turn<'_> {
    pub(super) fn apply(&mut self, results: &[ArchivedChangeRecord]) {
        for change in results {
            let changed = match *change {
                ArchivedChangeRecord::Flag(flag, value) => self.state.set_flag(flag, value),
                ArchivedChangeRecord::Unlock(unlock) => self.state.unlock(unlock),
            };
            if changed {
                (self.emit)(CampaignEvent::Changed(change.public(self.bundle)));
            }
        }
    }
}
