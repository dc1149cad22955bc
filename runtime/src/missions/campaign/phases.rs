//! Moving through an encounter's phases.

use super::runs::Step;
use super::{Driver, EncounterStatus};
use crate::bundle::link::Link;
use crate::missions::format::{ArchivedOnFail, Moment};
use crate::missions::{CampaignEvent, Cue};

/// Whether a run may go on in this tick. After a spawn it may not, since the game has yet to count what appeared.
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
        let mut node = self.state.runs[run].root;
        let mut iteration = 0;
        while self.state.runs[run].checkpoint.is_some_and(|checkpoint| checkpoint != node)
            && let Some(child) = self.state.nodes[node].saved_child
        {
            self.open(run, node, iteration);
            node = child;
            iteration = self.state.nodes[child].saved_iteration;
        }
        self.enter(run, node, iteration);
    }

    /// Takes the steps that are due now. `steps` counts those taken at this moment.
    pub(super) fn take_steps(&mut self, run: usize, steps: &mut usize) -> Flow {
        // Phases that wait for nothing can loop, so a moment takes only so many steps.
        let max_steps = 2 * self.state.runs[run].phase_count + 2;
        let mut flow = Flow::Go;
        while flow == Flow::Go
            && let Some((time, step, node)) = self.state.next_step(self.bundle, run, self.state.clock)
            && time == self.state.clock
        {
            *steps += 1;
            flow = match step {
                _ if *steps > max_steps => Flow::Pause,
                Step::Complete => self.finish_iteration(run, node),
                Step::FailureHolds | Step::DeadlinePasses => self.fail(run, Some(node)),
            };
        }
        self.state.wake_run(run);
        flow
    }

    /// Enters a phase and its first child, and so on down.
    fn enter(&mut self, run: usize, node: usize, iteration: u32) -> Flow {
        let (mut flow, mut next) = (Flow::Go, Some((node, iteration)));
        while let Some((node, iteration)) = next {
            if self.open(run, node, iteration) == Flow::Pause {
                flow = Flow::Pause;
            }
            next = self.state.nodes[node].first_child.map(|child| (child, 0));
        }
        flow
    }

    /// Enters one phase.
    fn open(&mut self, run: usize, node: usize, iteration: u32) -> Flow {
        let Some(phase) = self.state.nodes[node].view(self.bundle) else { return Flow::Go };
        self.state.reset_node(node, iteration, self.state.clock);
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

    pub(super) fn fire_cues(&mut self, run: usize) {
        while let Some((_, node)) = self.state.next_cue(self.bundle, run).filter(|(at, _)| *at <= self.state.clock) {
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

    fn finish_iteration(&mut self, run: usize, node: usize) -> Flow {
        let iteration = self.state.nodes[node].iteration;
        if self.state.nodes[node].record(self.bundle).is_some_and(|phase| iteration < phase.repeat.to_native()) {
            self.fire_lasting_cues(node);
            return self.enter(run, node, iteration + 1);
        }
        self.close(node, false);
        self.go(run, self.branch(node, true))
    }

    /// Ends an active phase now, whatever it waits for, and skips what is left inside it.
    pub(super) fn cut_short(&mut self, run: usize, target: usize, is_skipped: bool) {
        let mut node = self.state.runs[run].cursor;
        while node != target {
            self.close(node, true);
            // Only forward branches are followed, so this ends.
            node = match self.branch(node, false) {
                Onward::Into(mut next) => loop {
                    self.state.reset_node(next, 0, self.state.clock);
                    let Some(child) = self.state.nodes[next].first_child else { break next };
                    next = child;
                },
                Onward::BackTo(parent) => parent,
                Onward::End => target,
            };
        }
        self.close(target, is_skipped);
        if self.go(run, self.branch(target, true)) == Flow::Go {
            self.take_steps(run, &mut 1);
        }
        self.state.wake_run(run);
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

    fn branch(&self, node: usize, may_go_back: bool) -> Onward {
        let from = &self.state.nodes[node];
        let branches = from.record(self.bundle).into_iter().flat_map(|phase| phase.branches.iter());
        for branch in branches.filter(|branch| self.state.holds_at(node, &branch.when, self.state.clock)) {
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

    fn go(&mut self, run: usize, onward: Onward) -> Flow {
        match onward {
            Onward::Into(node) => return self.enter(run, node, 0),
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
    pub(super) fn fail(&mut self, run: usize, failed: Option<usize>) -> Flow {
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
                ArchivedOnFail::Retry => return self.enter(run, node, state.iteration),
                ArchivedOnFail::Continue => self.onward(node, state.next),
                ArchivedOnFail::Goto(to) => Onward::Into(self.state.node_of(state.encounter, to.to_native() as usize)),
            };
            return self.go(run, onward);
        }
        self.state.set_status(run, EncounterStatus::Failed);
        (self.emit)(CampaignEvent::EncounterFailed(self.bundle.handle(Link::new(run))));
        if let Some(mission) = self.state.runs[run].mission {
            self.reach_moment(mission, Moment::Fail);
        }
        Flow::Pause
    }
}
