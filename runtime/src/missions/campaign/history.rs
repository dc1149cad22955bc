//! Giving a restored campaign the results that a patch has put behind the player.
//!
//! A campaign numbers each time that a mission, a phase or a stage applies its results, and each flag knows the number
//! of its last write. So restoring applies the present results of all that was passed, in the order that it was passed,
//! and leaves out those that a later write has overruled. Under unchanged content that changes nothing.

use super::restore::find;
use super::{Campaign, EncounterStatus};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
use crate::missions::format::{ArchivedChangeRecord, ArchivedOnFail, ArchivedPhaseRecord, ArchivedSource, Moment};
use crate::missions::save::v2 as saved;
use crate::missions::{Encounter, Flag, Signal, StageTrack, Unlock, supplies};
use crate::save::Change;

/// What is known of one encounter's phases, by position.
struct Walk<'a> {
    run: usize,
    phases: &'a [ArchivedPhaseRecord],
    is_behind: Vec<bool>,
    is_bypassed: Vec<bool>,
    /// The serial number of the last thing passed on the way.
    serial: u64,
}

impl Campaign {
    pub(super) fn catch_up_with_content(&mut self, history: Option<&saved::History>) {
        match history {
            Some(history) => self.restore_history(history),
            None => self.infer_history(),
        }
        self.replay_results(history.is_none());
        self.recount_counters();
        for mission in 0..self.state.missions.len() {
            if self.state.missions[mission].is_accepted() {
                self.state.count_items(&self.bundle, Link::new(mission));
            }
        }
    }

    /// For each of an encounter's phases, whether play has gone past it and a retry would not come back to it.
    pub(super) fn phases_behind(&self, run: usize) -> Vec<bool> {
        let state = &self.state;
        let count = self.bundle.records::<Encounter>()[run].phases.len();
        let was_turned_in =
            state.runs[run].mission.is_some_and(|mission| state.missions[mission.index()].completions() > 0);
        let mut waiting = Vec::new();
        let place = match state.runs[run].status {
            _ if was_turned_in => return vec![true; count],
            EncounterStatus::Completed => return vec![true; count],
            EncounterStatus::Playing => {
                // The phases inside the cursor are over.
                waiting.extend(state.children(state.runs[run].cursor));
                Some(state.runs[run].cursor)
            }
            EncounterStatus::Failed => state.runs[run].checkpoint,
            EncounterStatus::Idle | EncounterStatus::Injected => None,
        };
        for node in place.into_iter().flat_map(|place| state.path(place)) {
            let siblings = state.nodes[node].parent.into_iter().flat_map(|parent| state.children(parent));
            waiting.extend(siblings.take_while(|sibling| *sibling != node));
        }
        let mut is_behind = vec![false; count];
        while let Some(node) = waiting.pop() {
            if let Some(phase) = state.nodes[node].phase
                && state.nodes[node].encounter == run
            {
                is_behind[phase] = true;
                waiting.extend(state.children(node));
            }
        }
        is_behind
    }

    fn restore_history(&mut self, history: &saved::History) {
        let bundle = self.bundle.clone();
        let encounters = bundle.records::<Encounter>();
        self.state.serial = history.serial;
        let mut bypassed: Vec<_> = encounters.iter().map(|encounter| vec![false; encounter.phases.len()]).collect();
        for saved in &history.encounters {
            let Some(run) = find::<Encounter>(&bundle, &saved.id) else { continue };
            let root = self.state.runs[run].root;
            self.state.nodes[root].passed_at = saved.started_at;
            for (id, serial) in &saved.passed {
                if let Some(phase) = encounters[run].position(id) {
                    let node = self.state.node_of(run, phase);
                    self.state.nodes[node].passed_at = *serial;
                }
            }
            for phase in saved.bypassed.iter().filter_map(|id| encounters[run].position(id)) {
                bypassed[run][phase] = true;
            }
        }
        for (run, is_bypassed) in bypassed.into_iter().enumerate() {
            let root = self.state.runs[run].root;
            let serial = match (self.state.nodes[root].passed_at, self.state.runs[run].mission) {
                (0, Some(mission)) => self.state.missions[mission.index()].moments[Moment::Accept as usize].last_at,
                (started_at, _) => started_at,
            };
            let is_behind = self.phases_behind(run);
            let mut walk = Walk { run, phases: &encounters[run].phases, is_behind, is_bypassed, serial: serial.max(1) };
            self.pass_new_phases(&mut walk, root, true);
        }
    }

    /// Follows the player's way through the phases inside `parent`, and marks as passed those that a patch put on it.
    /// It recurses as deep as phases nest.
    fn pass_new_phases(&mut self, walk: &mut Walk, parent: usize, is_on_way: bool) {
        let own = self.state.children(parent).filter(|node| self.state.nodes[*node].encounter == walk.run);
        let list: Vec<_> = own.filter_map(|node| self.state.nodes[node].phase).collect();
        let mut expected = if is_on_way { list.first().copied() } else { None };
        for (index, &phase) in list.iter().enumerate() {
            let node = self.state.node_of(walk.run, phase);
            let next = list.get(index + 1).copied();
            let was_passed = self.state.nodes[node].passed_at > 0;
            let is_expected = expected == Some(phase);
            let is_around_player = !walk.is_behind[phase];
            self.pass_new_phases(walk, node, was_passed || is_around_player || is_expected && !walk.is_bypassed[phase]);
            if was_passed {
                walk.serial = self.state.nodes[node].passed_at;
            } else if !is_expected || !walk.is_behind[phase] {
                continue;
            } else if walk.is_bypassed[phase] {
                expected = match walk.phases[phase].on_fail {
                    ArchivedOnFail::Continue => next,
                    ArchivedOnFail::Goto(to) => Some(to.to_native() as usize),
                    ArchivedOnFail::Fail | ArchivedOnFail::Retry => None,
                };
                continue;
            } else {
                self.state.nodes[node].passed_at = walk.serial;
            }
            expected = self.way_on(walk, phase, next);
        }
    }

    /// Where play went from a phase. The flags may have changed since, so what is known of the phases comes first.
    fn way_on(&self, walk: &Walk, phase: usize, next: Option<usize>) -> Option<usize> {
        let node = self.state.node_of(walk.run, phase);
        let mut ways: Vec<_> = (walk.phases[phase].branches.iter())
            .map(|branch| {
                let to = branch.to.as_ref().map(|to| to.to_native() as usize);
                (to, self.state.holds_at(node, &branch.when, self.state.clock))
            })
            .chain([(next, true)])
            .collect();
        ways.retain(|(to, _)| to.is_none_or(|to| to > phase && !walk.is_bypassed[to]));
        ways.iter().find(|(_, holds)| *holds).or(ways.first())?.0
    }

    /// A save of version 1 has no serial numbers, and does not say which phases were played or which items were got.
    fn infer_history(&mut self) {
        let bundle = self.bundle.clone();
        self.state.serial = 2;
        for (run, encounter) in bundle.records::<Encounter>().iter().enumerate() {
            let is_behind = self.phases_behind(run);
            for (phase, is_certain) in certain_phases(&encounter.phases).into_iter().enumerate() {
                let node = self.state.node_of(run, phase);
                self.state.nodes[node].passed_at = (is_certain && is_behind[phase]).into();
            }
        }
        for supply in supplies::all(&bundle) {
            for gift in supply.gifts.iter().filter(|gift| gift.when.is_empty()) {
                let times = u64::from(self.state.missions[gift.mission.index()].completions());
                let counts = &mut self.state.items[supply.item.index()];
                counts.collected = counts.collected.saturating_add(times * u64::from(gift.count.to_native()));
                counts.held = counts.collected;
            }
        }
    }

    /// For each flag, whether it can be both set and cleared, so that its value depends on the order of play.
    fn two_way_flags(&self) -> Vec<bool> {
        let bundle = &self.bundle;
        let mut writes: Vec<_> = bundle.records::<Flag>().iter().map(|flag| [flag.external; 2]).collect();
        let missions = bundle.missions().flat_map(|mission| mission.results.iter());
        let phases = bundle.records::<Encounter>().iter().flat_map(|encounter| encounter.phases.iter());
        let stages = bundle.records::<StageTrack>().iter().flat_map(|track| track.stages.iter());
        let lists = (missions.map(|results| &results.changes))
            .chain(phases.map(|phase| &phase.results))
            .chain(stages.flat_map(|stage| [&stage.results, &stage.on_leave]));
        for change in lists.flat_map(|list| list.iter()) {
            if let ArchivedChangeRecord::Flag(flag, value) = *change {
                writes[flag.index()][usize::from(value)] = true;
            }
        }
        writes.into_iter().map(|[clears, sets]| clears && sets).collect()
    }

    fn replay_results(&mut self, is_order_unknown: bool) {
        let bundle = self.bundle.clone();
        let mut passed: Vec<(u64, &[ArchivedChangeRecord])> = Vec::new();
        for (mission, state) in bundle.missions().zip(&self.state.missions) {
            for (moment, occurrence) in Moment::ALL.into_iter().zip(state.moments) {
                passed
                    .extend(mission.results_at(moment).map(|results| (occurrence.last_at, results.changes.as_slice())));
            }
        }
        for node in &self.state.nodes {
            passed.extend(node.record(&bundle).map(|phase| (node.passed_at, phase.results.as_slice())));
        }
        for (track, state) in bundle.records::<StageTrack>().iter().zip(&self.state.tracks) {
            let entered = state.entered_at[..state.reached].iter().zip(track.stages.iter());
            passed.extend(entered.map(|(serial, stage)| (*serial, stage.results.as_slice())));
        }
        let passed = passed.into_iter().filter(|(serial, _)| *serial > 0);
        let mut changes: Vec<_> =
            passed.flat_map(|(serial, list)| list.iter().map(move |change| (serial, change))).collect();
        // With nothing else to go by, a change back to a flag's initial value is there to follow another.
        changes.sort_by_key(|(serial, change)| match **change {
            ArchivedChangeRecord::Flag(flag, value) => {
                (*serial, is_order_unknown && value == bundle.record(flag).initial)
            }
            ArchivedChangeRecord::Unlock(_) => (*serial, false),
        });

        let is_settled = if is_order_unknown { self.two_way_flags() } else { Vec::new() };
        self.settle(&is_settled);
        let before: Vec<_> = self.state.flags.iter().map(|flag| flag.is_set).collect();
        for (serial, change) in changes {
            match *change {
                ArchivedChangeRecord::Flag(flag, value) => {
                    let state = &mut self.state.flags[flag.index()];
                    if serial >= state.written_at {
                        state.is_set = value;
                        state.written_at = serial;
                    }
                }
                ArchivedChangeRecord::Unlock(unlock) => {
                    let is_new = self.state.unlock(unlock);
                    self.adjustments.add(Unlock::NOUN, bundle.id_of(unlock), Change::Granted, is_new.into());
                }
            }
        }
        self.settle(&is_settled);
        for (index, was_set) in before.into_iter().enumerate() {
            if self.state.flags[index].is_set != was_set {
                self.adjustments.add(Flag::NOUN, &self.id::<Flag>(index), Change::Granted, 1);
            }
        }
    }

    /// Puts the last write of these flags after all that a save of version 1 has passed.
    fn settle(&mut self, is_settled: &[bool]) {
        for (flag, is_settled) in self.state.flags.iter_mut().zip(is_settled) {
            if *is_settled && flag.written_at > 0 {
                flag.written_at = self.state.serial;
            }
        }
    }

    /// A counter is the sum of what missions have added to it. A patch that would lower a saved one leaves it alone.
    fn recount_counters(&mut self) {
        let bundle = self.bundle.clone();
        let signals = bundle.records::<Signal>();
        let mut totals: Vec<f64> =
            signals.iter().map(|signal| signal.initial.as_ref().map_or(0.0, Into::into)).collect();
        for (mission, state) in bundle.missions().zip(&self.state.missions) {
            for (moment, occurrence) in Moment::ALL.into_iter().zip(state.moments) {
                for addition in mission.results_at(moment).iter().flat_map(|results| results.additions.iter()) {
                    totals[addition.counter.index()] +=
                        f64::from(addition.amount.to_native()) * f64::from(occurrence.times);
                }
            }
        }
        for (index, total) in totals.into_iter().enumerate() {
            let gain = total - self.state.signals[index];
            if matches!(signals[index].source, ArchivedSource::Counter) && (gain > 0.0 || !self.state.is_touched[index])
            {
                self.state.set_signal(&bundle, Link::new(index), total);
                self.adjustments.add(Signal::NOUN, &self.id::<Signal>(index), Change::Granted, gain.abs() as u64);
            }
        }
    }
}

/// For each phase, whether every way past it applies its results.
fn certain_phases(phases: &[ArchivedPhaseRecord]) -> Vec<bool> {
    let mut is_certain: Vec<bool> = Vec::with_capacity(phases.len());
    // For each list, the furthest place that a phase so far can jump to. The last is for the outermost list.
    let mut furthest = vec![0; phases.len() + 1];
    for (index, phase) in phases.iter().enumerate() {
        let furthest = &mut furthest[phase.parent().unwrap_or(phases.len())];
        let can_be_failed = matches!(phase.on_fail, ArchivedOnFail::Continue | ArchivedOnFail::Goto(_));
        is_certain.push(index >= *furthest && !can_be_failed && phase.parent().is_none_or(|parent| is_certain[parent]));
        for branch in phase.branches.iter() {
            *furthest = branch.to.as_ref().map_or(usize::MAX, |to| to.to_native() as usize).max(*furthest);
        }
        if let ArchivedOnFail::Goto(to) = phase.on_fail {
            *furthest = (to.to_native() as usize).max(*furthest);
        }
    }
    is_certain
}
