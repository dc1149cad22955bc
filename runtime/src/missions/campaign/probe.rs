//! What the compiler's proof needs of a campaign, beyond what a game can do. No part of the public API.
//!
//! The proof tries thousands of plays of a few missions at a time, in a campaign that may have thousands. So it saves
//! and loads just that part of the state, as plain numbers.

use super::missions::Standing;
use super::results::Undo;
use super::signals::Course;
use super::state::State;
use super::tick::Pace;
use super::watch::Topic;
use super::{Campaign, EncounterStatus};
use crate::bundle::link::Link;
use crate::combat::Target;
use crate::missions::format::Moment;
use crate::missions::{CampaignEvent, Mission, Signal};

/// Positions in the bundle. It holds everything that its missions, encounters and tracks read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Scope {
    pub missions: Vec<usize>,
    /// None of them has phases injected.
    pub encounters: Vec<usize>,
    pub tracks: Vec<usize>,
    pub flags: Vec<usize>,
    pub unlocks: Vec<usize>,
    pub signals: Vec<usize>,
    pub items: Vec<usize>,
}

/// Later than any phase is old.
const CLOCK: u64 = 1 << 62;
const STANDINGS: [Standing; 4] = [Standing::Idle, Standing::Accepted, Standing::Granted, Standing::Abandoned];
const STATUSES: [EncounterStatus; 5] = [
    EncounterStatus::Idle,
    EncounterStatus::Playing,
    EncounterStatus::Injected,
    EncounterStatus::Failed,
    EncounterStatus::Completed,
];

/// The functions that take a campaign apart. They panic on a position that is not in its bundle.
pub struct Probe;

impl Probe {
    /// Appends the state of everything in `scope`. The last tick was one of no time, so none is owed.
    pub fn save(campaign: &Campaign, scope: &Scope, words: &mut Vec<u64>) {
        let state = &campaign.state;
        Self::save_discrete(campaign, scope, words);
        words.push(state.level.into());
        for &mission in &scope.missions {
            let mission = &state.missions[mission];
            words.push(mission.completions().into());
            words.extend(mission.progress.iter().map(|progress| u64::from(progress.count)));
        }
        for &signal in &scope.signals {
            words.push(state.signals[signal].to_bits());
            let course = state.follower(Link::new(signal)).and_then(|follower| follower.course);
            words.push(course.is_some().into());
            if let Some(course) = course {
                words.extend([state.clock - course.since, course.held_until - course.since]);
                words.extend([course.from, course.input].map(f64::to_bits));
            }
        }
        words.extend(scope.items.iter().flat_map(|item| [state.items[*item].collected, state.items[*item].held]));
        for &run in &scope.encounters {
            for (node, _) in state.active(&campaign.bundle, run) {
                let node = &state.nodes[node];
                words.push(state.clock - node.entered_at);
                words.extend(node.totals_on_entry.iter().map(|(_, total)| total.to_bits()));
            }
        }
    }

    /// Appends the part of that state which has only a few values: all but the level, counts, signals and clocks.
    pub fn save_discrete(campaign: &Campaign, scope: &Scope, words: &mut Vec<u64>) {
        let state = &campaign.state;
        words.extend(scope.missions.iter().map(|mission| state.missions[*mission].standing as u64));
        words.extend(scope.tracks.iter().map(|track| state.tracks[*track].reached as u64));
        words.extend(scope.unlocks.iter().map(|unlock| u64::from(state.unlocks[*unlock])));
        for &flag in &scope.flags {
            let flag = state.flags[flag];
            let undo = flag.undo.map_or(0, |undo| {
                (undo.run as u64 + 1) << 2 | u64::from(undo.on_start) << 1 | u64::from(undo.on_retry)
            });
            words.push(undo << 1 | u64::from(flag.is_set));
        }
        for &index in &scope.encounters {
            let run = &state.runs[index];
            words.push(run.status as u64);
            words.push(run.checkpoint.map_or(0, |node| node as u64));
            for node in run.checkpoint.into_iter().flat_map(|checkpoint| state.path(checkpoint)) {
                words.push(state.nodes[node].saved_iteration.into());
            }
            if run.status == EncounterStatus::Playing {
                words.push(run.cursor as u64);
                words.extend(state.path(run.cursor).map(|node| u64::from(state.nodes[node].iteration)));
            }
        }
    }

    /// Takes back what `save` wrote, which may have come from another campaign of the same bundle.
    pub fn load(campaign: &mut Campaign, scope: &Scope, words: &[u64]) {
        let mut words = words.iter().copied();
        let mut next = || words.next().unwrap_or_default();
        Self::load_discrete(campaign, scope, &mut next);
        let state = &mut campaign.state;
        state.clock = CLOCK;
        state.next_due = u64::MAX;
        state.level = next() as u32;
        for &mission in &scope.missions {
            let mission = &mut state.missions[mission];
            mission.moments[Moment::TurnIn as usize].times = next() as u32;
            for progress in &mut mission.progress {
                progress.count = next() as u32;
                progress.announced = progress.count;
            }
        }
        state.awake.followers.clear();
        for &signal in &scope.signals {
            state.signals[signal] = f64::from_bits(next());
            let course = (next() == 1).then(|| {
                let since = CLOCK.saturating_sub(next());
                Course {
                    since,
                    held_until: since + next(),
                    from: f64::from_bits(next()),
                    input: f64::from_bits(next()),
                }
            });
            state.set_course(Link::new(signal), course);
        }
        for &item in &scope.items {
            state.items[item].collected = next();
            state.items[item].held = next();
        }
        for &run in scope.encounters.iter().filter(|run| state.runs[**run].status == EncounterStatus::Playing) {
            let mut index = state.runs[run].cursor;
            while let Some(parent) = state.nodes[index].parent {
                let node = &mut state.nodes[index];
                node.entered_at = CLOCK.saturating_sub(next());
                node.cues_fired = usize::MAX;
                for (_, total) in &mut node.totals_on_entry {
                    *total = f64::from_bits(next());
                }
                index = parent;
            }
        }
    }

    fn load_discrete(campaign: &mut Campaign, scope: &Scope, next: &mut impl FnMut() -> u64) {
        let state = &mut campaign.state;
        state.awake.tracks.clear();
        state.awake.missions.clear();
        for &mission in &scope.missions {
            state.missions[mission].standing = STANDINGS[next() as usize];
        }
        for &track in &scope.tracks {
            state.tracks[track].reached = next() as usize;
            state.awake.tracks.insert(track);
        }
        for &unlock in &scope.unlocks {
            state.unlocks[unlock] = next() == 1;
        }
        for &flag in &scope.flags {
            let word = next();
            let run = ((word >> 3) as usize).checked_sub(1);
            state.flags[flag].is_set = word & 1 != 0;
            state.flags[flag].undo = run.map(|run| Undo { run, on_start: word & 4 != 0, on_retry: word & 2 != 0 });
        }
        for &run in &scope.encounters {
            let status = STATUSES[next() as usize];
            state.set_status(run, status);
            state.runs[run].pace = Pace::default();
            state.runs[run].checkpoint = None;
            let mut load_iterations = |state: &mut State| {
                let deepest = next() as usize;
                let mut node = (deepest > 0).then_some(deepest);
                while let Some(index) = node {
                    state.nodes[index].iteration = next() as u32;
                    node = state.nodes[index].parent;
                }
                deepest
            };
            if let checkpoint @ 1.. = load_iterations(state) {
                state.save_checkpoint(run, checkpoint);
            }
            if status == EncounterStatus::Playing {
                state.runs[run].cursor = load_iterations(state);
            }
        }
    }

    /// Takes a mission out of the journal, with no results and no events.
    pub fn drop_mission(campaign: &mut Campaign, mission: usize) {
        campaign.state.drop_mission(&campaign.bundle, Link::new(mission), Standing::Idle);
    }

    /// Turns a mission in, whatever its status.
    pub fn complete(campaign: &mut Campaign, mission: usize, mut on_event: impl FnMut(CampaignEvent)) {
        campaign.driver(&mut on_event).complete(Link::<Mission>::new(mission));
    }

    /// Reports many kills at once.
    pub fn kill(campaign: &mut Campaign, target: Link<Target>, count: u32) {
        campaign.state.credit(&campaign.bundle, Topic::Killed(target), count, None);
    }

    /// Makes a phase that is playing this old, in microseconds, with no time passing for anything else.
    pub fn set_elapsed(campaign: &mut Campaign, (encounter, phase): (usize, usize), elapsed: u64) {
        let state = &mut campaign.state;
        let node = state.node_of(encounter, phase);
        state.nodes[node].entered_at = state.clock.saturating_sub(elapsed);
        state.wake_run(encounter);
    }

    /// Moves a signal of any sort to a finite value, with no time passing.
    pub fn move_signal(campaign: &mut Campaign, signal: usize, value: f64) {
        campaign.state.set_signal(&campaign.bundle, Link::new(signal), value);
        campaign.state.set_course(Link::new(signal), None);
    }

    /// The value that a `Mapped` signal has, or is moving toward.
    pub fn goal(campaign: &Campaign, signal: usize) -> f64 {
        let (state, source) = (&campaign.state, &campaign.bundle.records::<Signal>()[signal].source);
        source.followed().map_or(state.signals[signal], |followed| state.input(source, state.signals[followed.index()]))
    }

    /// The phase that a retry would start at.
    pub fn checkpoint(campaign: &Campaign, encounter: usize) -> Option<usize> {
        campaign.state.nodes[campaign.state.runs[encounter].checkpoint?].phase
    }

    /// How many of an item have ever been collected.
    pub fn collected(campaign: &Campaign, item: usize) -> u64 {
        campaign.state.items[item].collected
    }

    /// How often an event has happened since a phase that counts it was entered.
    pub fn gained(campaign: &Campaign, (encounter, phase): (usize, usize), signal: Link<Signal>) -> f64 {
        let state = &campaign.state;
        let node = &state.nodes[state.node_of(encounter, phase)];
        let total = node.totals_on_entry.iter().find(|(counted, _)| *counted == signal);
        total.map_or(0.0, |(_, total)| state.signals[signal.index()] - total)
    }
}
