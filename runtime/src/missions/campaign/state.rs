//! Everything that a campaign remembers.

use super::missions::MissionState;
use super::objectives::ItemCounts;
use super::results::FlagState;
use super::runs::{Node, Run};
use super::signals::Follower;
use super::stages::TrackState;
use super::watch::{Awake, IndexSet, Topic, Watcher, Watchers};
use crate::Bundle;
use crate::loot::Item;
use crate::missions::format::ArchivedTest;
use crate::missions::{Encounter, Flag, Mission, Signal, StageTrack, Unlock};

/// Lists of a kind's state follow the bundle's order.
#[derive(Clone)]
pub struct State {
    /// In microseconds, like every time here.
    pub clock: u64,
    /// The time that the last tick left unplayed, because an encounter paused it.
    pub owed: u64,
    /// Counts the moments that ticks have played.
    pub moments: u64,
    /// No run's timer is due before this. While time is owed, it is not after the clock.
    pub next_due: u64,
    pub awake: Awake,
    pub watchers: Watchers,
    pub level: u32,
    /// Counts the times that results were applied or a flag was written, which puts them in order for saves.
    pub serial: u64,
    pub flags: Vec<FlagState>,
    pub unlocks: Vec<bool>,
    pub signals: Vec<f64>,
    /// For each signal, whether the game has reported it or it has moved.
    pub is_touched: Vec<bool>,
    pub items: Vec<ItemCounts>,
    /// Signals that follow others, each after its source.
    pub followers: Vec<Follower>,
    /// For each signal, its position in `followers`.
    pub follower_positions: Vec<Option<usize>>,
    pub tracks: Vec<TrackState>,
    pub missions: Vec<MissionState>,
    pub runs: Vec<Run>,
    pub nodes: Vec<Node>,
    /// The runs that are playing.
    pub playing: IndexSet,
}

impl State {
    pub fn new(bundle: &Bundle) -> Self {
        let missions = bundle.records::<Mission>();
        let signals = bundle.records::<Signal>();
        let tracks = bundle.records::<StageTrack>();
        let encounters = bundle.records::<Encounter>().len();
        let mut state = Self {
            clock: 0,
            owed: 0,
            moments: 0,
            next_due: u64::MAX,
            awake: Awake {
                followers: IndexSet::empty(0),
                tracks: IndexSet::full(tracks.len()),
                runs: IndexSet::empty(encounters),
                missions: IndexSet::full(missions.len()),
            },
            watchers: Watchers::new(bundle),
            level: 1,
            serial: 0,
            flags: bundle.records::<Flag>().iter().map(|flag| FlagState::new(flag.initial)).collect(),
            unlocks: vec![false; bundle.records::<Unlock>().len()],
            signals: signals.iter().map(|signal| signal.initial.as_ref().map_or(0.0, Into::into)).collect(),
            is_touched: vec![false; signals.len()],
            items: vec![ItemCounts::default(); bundle.records::<Item>().len()],
            followers: Vec::new(),
            follower_positions: vec![None; signals.len()],
            tracks: tracks.iter().map(TrackState::new).collect(),
            missions: bundle.missions().map(MissionState::new).collect(),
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

    /// The answer to a test that needs no phase, before any negation.
    pub fn passes(&self, test: &ArchivedTest) -> bool {
        match test {
            ArchivedTest::Done(mission) => self.missions[mission.index()].completions() > 0,
            ArchivedTest::Flag(flag) => self.flags[flag.index()].is_set,
            ArchivedTest::Unlocked(unlock) => self.unlocks[unlock.index()],
            ArchivedTest::Level(level) => self.level >= level.to_native(),
            ArchivedTest::AtLeast(signal, bound) => self.signals[signal.index()] >= bound.to_native(),
            ArchivedTest::AtMost(signal, bound) => self.signals[signal.index()] <= bound.to_native(),
            _ => false,
        }
    }
}
