//! The state of encounters, and when their next step is due.
//!
//! Each encounter has one node for itself, then one for each phase, linked as a tree. Injecting an
//! encounter splices its own node into another's tree, so play never needs more nodes.

use std::iter::successors;

use super::results;
use super::state::State;
use super::tick::Pace;
use crate::Bundle;
use crate::bundle::link::Link;
use crate::missions::condition;
use crate::missions::format::ArchivedPhaseRecord;
use crate::missions::format::{ArchivedRow, ArchivedTest};
use crate::missions::{Encounter, Flag, Mission, Phase, Signal};

/// Where an encounter stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EncounterStatus {
    /// It has not been started, or was stopped.
    Idle,
    /// One of its phases is playing.
    Playing,
    /// It is part of another encounter until that one ends.
    Injected,
    /// It failed, and can be retried.
    Failed,
    /// Its last phase is over.
    Completed,
}

/// One encounter's state. Runs are indexed as their encounters are.
#[derive(Clone)]
pub struct Run {
    pub status: EncounterStatus,
    pub mission: Option<Link<Mission>>,
    /// The encounter's own node. Its phases' nodes follow.
    pub root: usize,
    /// While playing, the node of the deepest active phase.
    pub cursor: usize,
    pub checkpoint: Option<usize>,
    /// Its phases and those injected.
    pub phase_count: usize,
    /// When it must be looked at even if nothing wakes it.
    pub due: u64,
    pub pace: Pace,
    /// The run that it is injected into, or else itself.
    pub host: usize,
    /// From a host, a list of its guests in the order that they were injected.
    pub next_guest: Option<usize>,
    /// Each value of a flag that holds one of its phases up or fails it, sorted. A new try takes these back.
    pub obstacles: Vec<(Link<Flag>, bool)>,
}

#[derive(Clone, Default)]
pub struct Node {
    pub encounter: usize,
    /// `None` for an encounter's own node.
    pub phase: Option<usize>,
    pub parent: Option<usize>,
    pub first_child: Option<usize>,
    pub next: Option<usize>,
    pub iteration: u32,
    pub entered_at: u64,
    pub cues_fired: usize,
    /// The serial number of the last time that it applied its results, or for an encounter's own node, that it
    /// was started. 0 is never.
    pub passed_at: u64,
    /// The totals, on entry, of the events that it counts from then.
    pub totals_on_entry: Vec<(Link<Signal>, f64)>,
    /// On the way to the checkpoint: the iteration that it was in, and the next node down.
    pub saved_iteration: u32,
    pub saved_child: Option<usize>,
}

/// What happens next, in the order that wins a tie: a phase that is completed exactly at its
/// deadline is in time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    FailureHolds,
    Complete,
    DeadlinePasses,
}

impl Node {
    pub fn record<'a>(&self, bundle: &'a Bundle) -> Option<&'a ArchivedPhaseRecord> {
        Some(&bundle.records::<Encounter>()[self.encounter].phases[self.phase?])
    }

    pub fn view(&self, bundle: &Bundle) -> Option<Phase> {
        Some(Phase { encounter: bundle.view(Link::new(self.encounter)), index: self.phase? })
    }
}

impl State {
    pub fn lay_out_runs(&mut self, bundle: &Bundle) {
        for (encounter, record) in bundle.records::<Encounter>().iter().enumerate() {
            let root = self.nodes.len();
            self.runs.push(Run {
                status: EncounterStatus::Idle,
                mission: None,
                root,
                cursor: root,
                checkpoint: None,
                phase_count: 0,
                due: u64::MAX,
                pace: Pace::default(),
                host: encounter,
                next_guest: None,
                obstacles: results::obstacles(bundle, record),
            });
            self.nodes.push(Node { encounter, ..Node::default() });
            self.nodes.extend(record.phases.iter().enumerate().map(|(index, phase)| {
                let counted = phase.conditions().flatten().filter_map(|row| match row.test {
                    ArchivedTest::Gained(signal, _) => Some((signal, 0.0)),
                    _ => None,
                });
                let mut totals_on_entry: Vec<_> = counted.collect();
                totals_on_entry.sort_by_key(|(signal, _)| *signal);
                totals_on_entry.dedup();
                Node { encounter, phase: Some(index), totals_on_entry, ..Node::default() }
            }));
            self.link_as_written(bundle, encounter);
        }
        for (index, mission) in bundle.missions().enumerate() {
            if let Some(encounter) = mission.encounter.as_ref() {
                self.runs[encounter.index()].mission = Some(Link::new(index));
            }
        }
    }

    fn link_as_written(&mut self, bundle: &Bundle, run: usize) {
        let (root, phases) = (self.runs[run].root, &bundle.records::<Encounter>()[run].phases);
        for node in &mut self.nodes[root..=root + phases.len()] {
            node.parent = None;
            node.first_child = None;
            node.next = None;
        }
        for (index, phase) in phases.iter().enumerate().rev() {
            let node = root + 1 + index;
            let parent = phase.parent().map_or(root, |parent| root + 1 + parent);
            self.nodes[node].parent = Some(parent);
            self.nodes[node].next = self.nodes[parent].first_child.replace(node);
        }
        self.runs[run].phase_count = phases.len();
    }

    pub fn node_of(&self, encounter: usize, phase: usize) -> usize {
        self.runs[encounter].root + 1 + phase
    }

    /// A node, then each one around it.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(node), |node| self.nodes[*node].parent)
    }

    /// The phases that are playing, from the deepest out.
    pub fn active<'a>(&self, bundle: &'a Bundle, run: usize) -> impl Iterator<Item = (usize, &'a ArchivedPhaseRecord)> {
        let run = &self.runs[run];
        let cursor = (run.status == EncounterStatus::Playing).then_some(run.cursor);
        successors(cursor, |node| self.nodes[*node].parent)
            .filter_map(|node| Some((node, self.nodes[node].record(bundle)?)))
    }

    pub fn wake_run(&mut self, run: usize) {
        if self.runs[run].status == EncounterStatus::Playing {
            self.awake.runs.insert(run);
        }
    }

    pub fn set_status(&mut self, run: usize, status: EncounterStatus) {
        self.runs[run].status = status;
        if status == EncounterStatus::Playing {
            self.playing.insert(run);
            self.awake.runs.insert(run);
        } else {
            self.playing.remove(run);
        }
        if let Some(mission) = self.runs[run].mission {
            self.awake.missions.insert(mission.index());
        }
    }

    /// Ends a run for good, which frees its guests.
    pub fn end_run(&mut self, bundle: &Bundle, run: usize, status: EncounterStatus) {
        self.set_status(run, status);
        self.runs[run].checkpoint = None;
        let mut last = run;
        while let Some(guest) = self.runs[last].next_guest.take() {
            self.runs[guest].host = guest;
            self.runs[guest].status = EncounterStatus::Idle;
            self.link_as_written(bundle, guest);
            last = guest;
        }
        if last != run {
            self.link_as_written(bundle, run);
        }
    }

    pub fn save_checkpoint(&mut self, run: usize, checkpoint: usize) {
        self.runs[run].checkpoint = Some(checkpoint);
        let mut child = None;
        let mut next = Some(checkpoint);
        while let Some(index) = next {
            let node = &mut self.nodes[index];
            node.saved_iteration = node.iteration;
            node.saved_child = child;
            child = Some(index);
            next = node.parent;
        }
    }

    /// Starts a phase's clock and its counts of events.
    pub fn reset_node(&mut self, node: usize, iteration: u32, time: u64) {
        let node = &mut self.nodes[node];
        node.iteration = iteration;
        node.entered_at = time;
        node.cues_fired = 0;
        for (signal, total) in &mut node.totals_on_entry {
            *total = self.signals[signal.index()];
        }
    }

    pub fn holds_at(&self, node: usize, rows: &[ArchivedRow], time: u64) -> bool {
        let node = &self.nodes[node];
        condition::holds(rows, |row| {
            let passes = match row.test {
                ArchivedTest::Timer(wait) => time.saturating_sub(node.entered_at) >= wait.to_native(),
                ArchivedTest::Gained(signal, count) => {
                    node.totals_on_entry.binary_search_by_key(&signal, |(signal, _)| *signal).is_ok_and(|found| {
                        self.signals[signal.index()] - node.totals_on_entry[found].1 >= count.to_native()
                    })
                }
                _ => self.passes(&row.test),
            };
            passes != row.negated
        })
    }

    /// The first time from `from` on at which a condition holds, if only time passes.
    fn first_holds(&self, node: usize, rows: &[ArchivedRow], from: u64) -> Option<u64> {
        if self.holds_at(node, rows, from) {
            return Some(from);
        }
        let timers = rows.iter().filter_map(|row| match row.test {
            ArchivedTest::Timer(wait) => self.nodes[node].entered_at.checked_add(wait.into()),
            _ => None,
        });
        timers.filter(|due| *due > from && self.holds_at(node, rows, *due)).min()
    }

    /// The run's next step from `from` on, if only time passes, with its time and node. Of two
    /// failures at once, the outer counts.
    pub fn next_step(&self, bundle: &Bundle, run: usize, from: u64) -> Option<(u64, Step, usize)> {
        let mut next = None;
        for (node, phase) in self.active(bundle, run) {
            let mut consider = |time: Option<u64>, step| {
                if let Some(time) = time
                    && next.is_none_or(|(first, kind, _)| (time, step) <= (first, kind))
                {
                    next = Some((time, step, node));
                }
            };
            if node == self.runs[run].cursor {
                consider(self.first_holds(node, &phase.until, from), Step::Complete);
            }
            if !phase.fail_when.is_empty() {
                consider(self.first_holds(node, &phase.fail_when, from), Step::FailureHolds);
            }
            if let Some(limit) = phase.deadline.as_ref() {
                let deadline = self.nodes[node].entered_at.checked_add(limit.into());
                consider(deadline.map(|time| time.max(from)), Step::DeadlinePasses);
            }
        }
        next
    }

    /// The time and node of the run's next cue. Of two at once, the outer phase's is first.
    pub fn next_cue(&self, bundle: &Bundle, run: usize) -> Option<(u64, usize)> {
        let cues = self.active(bundle, run).filter_map(|(index, phase)| {
            let node = &self.nodes[index];
            Some((node.entered_at.checked_add(phase.cues.get(node.cues_fired)?.at.into())?, index))
        });
        cues.reduce(|inner, outer| if outer.0 <= inner.0 { outer } else { inner })
    }
}
