//! The moves through an encounter.

use std::iter::successors;

use fwc_runtime::missions::format::{OnFail, PhaseRecord, Test};

use super::{AS_WRITTEN, Builder, Reading};
use crate::missions::encounters::{Layout, LoweredEncounter};
use crate::missions::proof::label::{Act, Owner, Way};
use crate::missions::proof::puzzle::{Id, Input};

/// One encounter, with a fact for each place that its cursor can be.
struct Places<'a> {
    encounter: usize,
    lowered: &'a LoweredEncounter,
    owner: Owner,
    layout: Layout,
    /// The cursor is on the phase: for a group, after the phases inside it.
    on: Vec<Id>,
    completed: Id,
    underway: Id,
}

impl Places<'_> {
    fn phase(&self, index: usize) -> &PhaseRecord {
        &self.lowered.record.phases[index]
    }

    /// A phase, then each one around it.
    fn outward(&self, index: usize) -> impl Iterator<Item = usize> {
        successors(Some(index), |index| self.phase(*index).parent.map(|parent| parent as usize))
    }

    fn entering(&self, index: usize) -> Id {
        self.on[successors(Some(index), |index| self.layout.first_child[*index]).last().unwrap_or(index)]
    }

    /// The place after going from a phase to a sibling, or with none, out of its list.
    fn onward(&self, from: usize, to: Option<usize>) -> Id {
        let around = || self.outward(from).nth(1).map_or(self.completed, |parent| self.on[parent]);
        to.map_or_else(around, |to| self.entering(to))
    }

    /// The place after a phase fails; `None` when the encounter fails with it.
    fn after_failure(&self, failed: usize) -> Option<Id> {
        self.outward(failed).find_map(|index| match self.phase(index).on_fail {
            OnFail::Fail => None,
            OnFail::Continue => Some(self.onward(index, self.layout.next[index])),
            OnFail::Retry => Some(self.entering(index)),
            OnFail::Goto(to) => Some(self.entering(to as usize)),
        })
    }
}

impl Builder<'_> {
    /// Whether an encounter reads or changes anything that the puzzle holds.
    pub(super) fn has_flags(&self, encounter: usize) -> bool {
        self.rules.encounters[encounter].iter().flat_map(|lowered| &lowered.record.phases).any(|phase| {
            let branches = phase.branches.iter().flat_map(|branch| &branch.when);
            let mut rows = phase.until.iter().chain(&phase.fail_when).chain(branches);
            !phase.results.is_empty() || rows.any(|row| matches!(row.test, Test::Flag(_)))
        })
    }

    pub(super) fn add_free_encounters(&mut self) {
        let mut is_free = vec![true; self.rules.encounters.len()];
        for encounter in self.rules.missions.iter().flatten().filter_map(|mission| mission.record.encounter) {
            is_free[encounter.index()] = false;
        }
        for encounter in 0..is_free.len() {
            if is_free[encounter] && self.has_flags(encounter) {
                let owner = Owner::Encounter(encounter);
                let (start, completed) = self.add_phases(encounter, owner, self.always);
                self.add_move(owner, Act::Start, Vec::new(), start);
                let goal = self.add_move(owner, Act::Bookkeeping, vec![completed.into()], Vec::new());
                self.model.goals.push(goal);
            }
        }
    }

    /// Returns the effects of starting the encounter, and the fact that it is completed.
    pub(super) fn add_phases(&mut self, encounter: usize, owner: Owner, underway: Id) -> (Vec<Id>, Id) {
        let Some(lowered) = self.rules.encounters[encounter] else { return (Vec::new(), self.always) };
        let phases = &lowered.record.phases;
        let (on, completed) = (phases.iter().map(|_| self.marker()).collect(), self.marker());
        let places = Places { encounter, lowered, owner, layout: Layout::of(phases), on, completed, underway };

        // For each phase: that nothing fails it or a phase around it, and what can fail it.
        let (mut calm, mut triggers, mut checkpoint) = (Vec::<Input>::new(), Vec::new(), 0);
        for (index, phase) in phases.iter().enumerate() {
            let spans = lowered.spans.get(index);
            let mut is_calm = phase.parent.map_or(self.always.into(), |parent| calm[parent as usize]);
            let mut trigger = Vec::from_iter(phase.deadline.map(|_| Input::from(self.always)));
            if !phase.fail_when.is_empty() {
                let spans = spans.map_or(&[][..], |spans| &spans.fail_when);
                trigger.push(self.condition(&phase.fail_when, spans, AS_WRITTEN));
                let avoided = self.condition(&phase.fail_when, &[], Reading { is_negated: true, ..AS_WRITTEN });
                is_calm = self.all(vec![is_calm, avoided]);
            }
            calm.push(is_calm);
            triggers.push((!trigger.is_empty()).then(|| self.model.puzzle.add_gate(1, trigger)));
            checkpoint = if phase.checkpoint { index } else { checkpoint };

            // The game forces a `Manual` phase.
            let forced = Reading { counts: |row| !matches!(row.test, Test::Manual), ..AS_WRITTEN };
            let until = self.condition(&phase.until, spans.map_or(&[], |spans| &spans.until), forced);
            self.add_ways_on(&places, index, Way::Finish, &[until, is_calm]);
            if phase.repeat > 0 && places.layout.first_child[index].is_some() {
                self.add_way(&places, index, (index, Way::Repeat), vec![until, is_calm], vec![places.entering(index)]);
            }
            if places.outward(index).any(|around| phases[around].skippable) {
                self.add_ways_on(&places, index, Way::Skip, &[]);
            }
            for (failed, trigger) in places.outward(index).filter_map(|around| Some((around, triggers[around]?))) {
                let (way, place) = match places.after_failure(failed) {
                    Some(place) => (Way::Fail, place),
                    None => (Way::FailAndRetry, places.entering(checkpoint)),
                };
                self.add_way(&places, index, (failed, way), vec![trigger.into()], vec![place]);
            }
        }
        let first = places.entering(0);
        let elsewhere = places.on.iter().chain([&completed]).filter(|place| **place != first);
        (elsewhere.map(|place| self.not(*place)).chain([first]).collect(), completed)
    }

    /// One move for each branch, and one for taking none. Branches see the phase's results.
    fn add_ways_on(&mut self, places: &Places, index: usize, way: Way, needs: &[Input]) {
        let (phase, results) = (places.phase(index), self.effects(&places.phase(index).results));
        let (reading, mut none_taken) = (Reading { after: &results, ..AS_WRITTEN }, Input::from(self.always));
        let add = |builder: &mut Self, taken: &[Input], to| {
            let effects = [&results[..], &[places.onward(index, to)]].concat();
            builder.add_way(places, index, (index, way), [needs, taken].concat(), effects);
        };
        for (nth, branch) in phase.branches.iter().enumerate() {
            let to = branch.to.map(|to| to as usize);
            // Inside what is skipped, branches lead only forward.
            if way == Way::Skip && !phase.skippable && to.is_some_and(|to| to <= index) {
                continue;
            }
            let spans = places.lowered.spans.get(index).map_or(&[][..], |spans| &spans.branches[nth]);
            let taken = self.condition(&branch.when, spans, reading);
            add(self, &[none_taken, taken], to);
            let passed = self.condition(&branch.when, &[], Reading { is_negated: true, ..reading });
            none_taken = self.all(vec![none_taken, passed]);
        }
        add(self, &[none_taken], places.layout.next[index]);
    }

    /// A move that takes the cursor off the phase `from`, by leaving `phase`: that one, or one around it.
    fn add_way(
        &mut self,
        places: &Places,
        from: usize,
        (phase, way): (usize, Way),
        mut needs: Vec<Input>,
        mut effects: Vec<Id>,
    ) {
        needs.extend([places.on[from], places.underway].map(Input::from));
        effects.insert(0, self.not(places.on[from]));
        self.add_move(places.owner, Act::Phase { encounter: places.encounter, phase, way }, needs, effects);
    }
}
