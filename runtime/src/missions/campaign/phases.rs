//! Moving through an encounter's phases.

use super::runs::Step;
use super::{Driver, EncounterStatus};
use crate::bundle::link::Link;
use crate::missions::format::{ArchivedOnFail, Moment};
use crate::missions::{CampaignEvent, Cue};

/// How often in one update a timer that ends inside it may start its count of steps again.
const MAX_RENEWALS: usize = 10_000;

/// Whether an update may go on. After a spawn it may not, since the game has yet to count what appeared.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Go,
    Pause,
}

/// Where play goes from a phase.
enum Onward {
    Into(usize),
    /// The phases inside this one are over, so its own condition is tested.
    BackTo(usize),
    End,
}

impl Driver<'_> {
    pub(super) fn start_run(&mut self, run: usize) {
        let root = self.state.runs[run].root;
        self.state.nodes[root].passed_at = self.state.next_serial();
        self.state.runs[run].checkpoint = None;
        self.resume_run(run);
    }

    pub(super) fn retry_run(&mut self, run: usize) {
        match self.state.runs[run].checkpoint {
            Some(_) => self.undo_to_checkpoint(run),
            None => self.undo_try(run),
        }
        self.resume_run(run);
    }

    /// Enters the checkpoint and each phase around it, or with none, the first phase.
    fn resume_run(&mut self, run: usize) {
        self.state.set_status(run, EncounterStatus::Playing);
        let now = self.state.clock;
        let mut node = self.state.runs[run].root;
        let mut iteration = 0;
        while self.state.runs[run].checkpoint.is_some_and(|checkpoint| checkpoint != node)
            && let Some(child) = self.state.nodes[node].saved_child
        {
            self.open(run, node, iteration, now);
            node = child;
            iteration = self.state.nodes[child].saved_iteration;
        }
        self.enter(run, node, iteration, now);
        self.state.pause_if_due(self.bundle, run);
    }

    pub(super) fn update_runs(&mut self, start: u64) {
        let state = &mut *self.state;
        if state.next_due <= state.clock {
            state.next_due = u64::MAX;
            let mut from = 0;
            while let Some(run) = state.playing.next(&mut from) {
                match state.runs[run].due {
                    due if due <= state.clock => state.awake.runs.insert(run),
                    due => state.next_due = state.next_due.min(due),
                }
            }
        }
        let mut from = 0;
        while let Some(run) = self.state.awake.runs.take_next(&mut from) {
            self.update(run, start, 0, Flow::Go);
        }
    }

    /// Plays the time from `start` to now, in order. A timer that ends inside that time hands the
    /// rest of it to the next phase, and so does a step that was left from the last update. A step
    /// that a report brings about happens now.
    pub(super) fn update(&mut self, run: usize, start: u64, mut steps: usize, mut flow: Flow) {
        let (bundle, now) = (self.bundle, self.state.clock);
        // Phases that wait for nothing can loop, so an update takes only so many steps.
        let max_steps = 2 * self.state.runs[run].phase_count + 2;
        let paused_at = self.state.runs[run].paused_at;
        let (mut time, mut renewals) = (paused_at.unwrap_or(start), 0);
        let mut entry = time;
        let next = loop {
            let next = self.state.next_step(bundle, run, time);
            let Some((at, step, node)) = next else { break next };
            if at > now || flow == Flow::Pause {
                break next;
            }
            if time < at && at < now && renewals < MAX_RENEWALS {
                steps = 0;
                renewals += 1;
            }
            if steps >= max_steps {
                break next;
            }
            time = at;
            steps += 1;
            self.fire_cues(run, time);
            entry = if time > start || paused_at.is_some() { time } else { now };
            flow = match step {
                Step::Complete => self.finish_iteration(run, node, entry),
                Step::FailureHolds | Step::DeadlinePasses => self.fail(run, Some(node), entry),
            };
        };
        // What a report set off has no moment of its own to keep. And play falls at most one tick behind, so a
        // long loop saves up no time against the phases after it.
        let paused_at = next.filter(|next| next.0 <= now && entry == time).map(|next| next.0.max(start));
        self.state.runs[run].paused_at = paused_at;
        self.fire_cues(run, paused_at.unwrap_or(now));
        let cue = self.state.next_cue(bundle, run);
        let due = next.map_or(u64::MAX, |next| next.0).min(cue.map_or(u64::MAX, |cue| cue.0));
        self.state.runs[run].due = due;
        self.state.next_due = self.state.next_due.min(due);
    }

    /// Enters a phase and its first child, and so on down.
    fn enter(&mut self, run: usize, node: usize, iteration: u32, time: u64) -> Flow {
        let (mut flow, mut next) = (Flow::Go, Some((node, iteration)));
        while let Some((node, iteration)) = next {
            if self.open(run, node, iteration, time) == Flow::Pause {
                flow = Flow::Pause;
            }
            next = self.state.nodes[node].first_child.map(|child| (child, 0));
        }
        flow
    }

    /// Enters one phase.
    fn open(&mut self, run: usize, node: usize, iteration: u32, time: u64) -> Flow {
        let Some(phase) = self.state.nodes[node].view(self.bundle) else { return Flow::Go };
        self.state.reset_node(node, iteration, time);
        self.state.runs[run].cursor = node;
        if phase.is_checkpoint() {
            self.state.save_checkpoint(run, node);
            self.state.note_flags_at_checkpoint(run);
        }
        (self.emit)(CampaignEvent::PhaseEntered(phase.clone(), iteration));
        for spawn in phase.spawns() {
            (self.emit)(CampaignEvent::Spawn(spawn));
        }
        let record = phase.record();
        for spawn in record.spawns.iter() {
            if let Some(tag) = spawn.tag.as_ref() {
                let count = self.state.signals[tag.index()] + f64::from(spawn.count.to_native());
                self.state.set_signal(self.bundle, *tag, count);
            }
        }
        while record.cues.get(self.state.nodes[node].cues_fired).is_some_and(|cue| cue.at == 0) {
            self.fire_cue(node, CampaignEvent::Cue);
        }
        if record.spawns.is_empty() { Flow::Go } else { Flow::Pause }
    }

    fn fire_cues(&mut self, run: usize, until: u64) {
        while let Some((_, node)) = self.state.next_cue(self.bundle, run).filter(|(at, _)| *at <= until) {
            self.fire_cue(node, CampaignEvent::Cue);
        }
    }

    fn fire_cue(&mut self, node: usize, event: fn(Cue) -> CampaignEvent) {
        let node = &mut self.state.nodes[node];
        if let Some(phase) = node.view(self.bundle) {
            (self.emit)(event(Cue { phase, index: node.cues_fired }));
        }
        node.cues_fired += 1;
    }

    fn fire_lasting_cues(&mut self, node: usize) {
        let cues = self.state.nodes[node].record(self.bundle).map_or(&[][..], |phase| &phase.cues);
        for (index, _) in cues.iter().enumerate().skip(self.state.nodes[node].cues_fired).filter(|(_, cue)| cue.lasting)
        {
            self.state.nodes[node].cues_fired = index;
            self.fire_cue(node, CampaignEvent::CueSkipped);
        }
    }

    fn finish_iteration(&mut self, run: usize, node: usize, time: u64) -> Flow {
        let iteration = self.state.nodes[node].iteration;
        if self.state.nodes[node].record(self.bundle).is_some_and(|phase| iteration < phase.repeat.to_native()) {
            self.fire_lasting_cues(node);
            return self.enter(run, node, iteration + 1, time);
        }
        self.close(node, false);
        self.go(run, self.branch(node, time, true), time)
    }

    /// Ends an active phase now, whatever it waits for, and skips what is left inside it.
    pub(super) fn cut_short(&mut self, run: usize, target: usize, is_skipped: bool) {
        let (now, mut node) = (self.state.clock, self.state.runs[run].cursor);
        while node != target {
            self.close(node, true);
            // Only forward branches are followed, so this ends.
            node = match self.branch(node, now, false) {
                Onward::Into(mut next) => loop {
                    self.state.reset_node(next, 0, now);
                    let Some(child) = self.state.nodes[next].first_child else { break next };
                    next = child;
                },
                Onward::BackTo(parent) => parent,
                Onward::End => target,
            };
        }
        self.close(target, is_skipped);
        let flow = self.go(run, self.branch(target, now, true), now);
        self.state.runs[run].paused_at = None;
        self.update(run, now, 1, flow);
    }

    /// Applies all that lasts of a phase.
    fn close(&mut self, node: usize, is_skipped: bool) {
        let Some(phase) = self.state.nodes[node].view(self.bundle) else { return };
        self.fire_lasting_cues(node);
        if is_skipped {
            (self.emit)(CampaignEvent::PhaseSkipped(phase.clone()));
        } else {
            (self.emit)(CampaignEvent::PhaseCompleted(phase.clone(), self.state.nodes[node].iteration));
        }
        let host = self.state.runs[self.state.nodes[node].encounter].host;
        self.state.nodes[node].passed_at = self.apply_all(&phase.record().results, Some(host));
    }

    fn branch(&self, node: usize, time: u64, may_go_back: bool) -> Onward {
        let from = &self.state.nodes[node];
        let branches = from.record(self.bundle).into_iter().flat_map(|phase| phase.branches.iter());
        for branch in branches.filter(|branch| self.state.holds_at(node, &branch.when, time)) {
            let to = branch.to.as_ref().map(|to| self.state.node_of(from.encounter, to.to_native() as usize));
            if may_go_back || to.is_none_or(|to| to > node) {
                return self.onward(node, to);
            }
        }
        self.onward(node, from.next)
    }

    /// `next` is the sibling to go to, if any. An injected encounter's own node is passed through.
    fn onward(&self, mut node: usize, mut next: Option<usize>) -> Onward {
        loop {
            match (next, self.state.nodes[node].parent) {
                (Some(next), _) => return Onward::Into(next),
                (None, None) => return Onward::End,
                (None, Some(parent)) if self.state.nodes[parent].phase.is_some() => return Onward::BackTo(parent),
                (None, Some(parent)) => (node, next) = (parent, self.state.nodes[parent].next),
            }
        }
    }

    fn go(&mut self, run: usize, onward: Onward, time: u64) -> Flow {
        match onward {
            Onward::Into(node) => return self.enter(run, node, 0, time),
            Onward::BackTo(parent) => self.state.runs[run].cursor = parent,
            Onward::End => {
                self.state.end_run(self.bundle, run, EncounterStatus::Completed);
                // A mission can still be abandoned, and keeps its results only once it is turned in.
                if self.state.runs[run].mission.is_none() {
                    self.state.keep_try(run);
                }
                (self.emit)(CampaignEvent::EncounterCompleted(self.bundle.handle(Link::new(run))));
            }
        }
        Flow::Go
    }

    /// Fails every phase from the cursor out to `failed`, then on out until one handles it. With
    /// no `failed`, none does.
    pub(super) fn fail(&mut self, run: usize, failed: Option<usize>, time: u64) -> Flow {
        let (mut next, mut may_handle) = (Some(self.state.runs[run].cursor), false);
        while let Some(node) = next {
            let state = &self.state.nodes[node];
            next = state.parent;
            may_handle |= failed == Some(node);
            let Some(phase) = state.view(self.bundle) else { continue };
            (self.emit)(CampaignEvent::PhaseFailed(phase.clone()));
            let onward = match phase.record().on_fail {
                _ if !may_handle => continue,
                ArchivedOnFail::Fail => continue,
                ArchivedOnFail::Retry => return self.enter(run, node, state.iteration, time),
                ArchivedOnFail::Continue => self.onward(node, state.next),
                ArchivedOnFail::Goto(to) => Onward::Into(self.state.node_of(state.encounter, to.to_native() as usize)),
            };
            return self.go(run, onward, time);
        }
        self.state.set_status(run, EncounterStatus::Failed);
        (self.emit)(CampaignEvent::EncounterFailed(self.bundle.handle(Link::new(run))));
        if let Some(mission) = self.state.runs[run].mission {
            self.reach_moment(mission, Moment::Fail);
        }
        Flow::Pause
    }
}
