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
    failed: Id,
    underway: Id,
    /// For each checkpoint, the facts that say it was the last entered. They spell its number in
    /// binary, so that entering one does not have to unsay every other.
    saved: Vec<Vec<Id>>,
}

impl Places<'_> {
    fn phase(&self, index: usize) -> &PhaseRecord {
        &self.lowered.record.phases[index]
    }

    /// A phase, then each one around it.
    fn outward(&self, index: usize) -> impl Iterator<Item = usize> {
        successors(Some(index), |index| self.phase(*index).parent.map(|parent| parent as usize))
    }

    /// The effects of entering a phase, and so its first child, and so on down.
    fn entering(&self, index: usize) -> Vec<Id> {
        let inward = successors(Some(index), |index| self.layout.first_child[*index]);
        let saved = inward.clone().map(|index| &self.saved[index]).filter(|saved| !saved.is_empty()).last();
        saved.into_iter().flatten().copied().chain(inward.last().map(|deepest| self.on[deepest])).collect()
    }

    /// The effects of going from a phase to a sibling, or with none, out of its list.
    fn onward(&self, from: usize, to: Option<usize>) -> Vec<Id> {
        let around = || vec![self.outward(from).nth(1).map_or(self.completed, |parent| self.on[parent])];
        to.map_or_else(around, |to| self.entering(to))
    }

    fn after_failure(&self, failed: usize) -> Vec<Id> {
        let handled = self.outward(failed).find_map(|index| match self.phase(index).on_fail {
            OnFail::Fail => None,
            OnFail::Continue => Some(self.onward(index, self.layout.next[index])),
            OnFail::Retry => Some(self.entering(index)),
            OnFail::Goto(to) => Some(self.entering(to as usize)),
        });
        handled.unwrap_or_else(|| vec![self.failed])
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
        for (encounter, is_free) in is_free.into_iter().enumerate() {
            if is_free && self.has_flags(encounter) {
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
        let (on, completed, failed) = (phases.iter().map(|_| self.marker()).collect(), self.marker(), self.marker());
        let (unsaved, saved) = self.number_checkpoints(phases);
        let layout = Layout::of(phases);
        let places = Places { encounter, lowered, owner, layout, on, completed, failed, underway, saved };

        // For each phase: that nothing fails it or a phase around it, and what can fail it.
        let (mut calm, mut triggers) = (Vec::<Input>::new(), Vec::new());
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

            // The game forces a `Manual` phase.
            let forced = Reading { counts: |row| !matches!(row.test, Test::Manual), ..AS_WRITTEN };
            let until = self.condition(&phase.until, spans.map_or(&[], |spans| &spans.until), forced);
            self.add_ways_on(&places, index, Way::Finish, &[until, is_calm]);
            if phase.repeat > 0 && places.layout.first_child[index].is_some() {
                self.add_way(&places, index, (index, Way::Repeat), vec![until, is_calm], places.entering(index));
            }
            if places.outward(index).any(|around| phases[around].skippable) {
                self.add_ways_on(&places, index, Way::Skip, &[]);
            }
            for (failed, trigger) in places.outward(index).filter_map(|around| Some((around, triggers[around]?))) {
                self.add_way(&places, index, (failed, Way::Fail), vec![trigger.into()], places.after_failure(failed));
            }
        }
        let checkpoints = places.saved.iter().enumerate().filter(|(_, saved)| !saved.is_empty());
        for (index, saved) in checkpoints.chain([(0, &unsaved)]) {
            let needs = saved.iter().chain([&failed, &underway]).map(|fact| Input::from(*fact)).collect();
            let effects = [vec![self.not(failed)], places.entering(index)].concat();
            self.add_move(owner, Act::Retry(encounter), needs, effects);
        }
        let first = places.entering(0);
        let blank = places.on.iter().chain([&completed, &failed]).map(|place| self.not(*place)).chain(unsaved);
        (blank.filter(|fact| !first.contains(&self.not(*fact))).chain(first.iter().copied()).collect(), completed)
    }

    /// The facts that say no checkpoint has been entered, and `Places::saved`.
    fn number_checkpoints(&mut self, phases: &[PhaseRecord]) -> (Vec<Id>, Vec<Vec<Id>>) {
        let count = phases.iter().filter(|phase| phase.checkpoint).count();
        let digits: Vec<_> = (0..usize::BITS - count.leading_zeros()).map(|_| self.marker()).collect();
        let spell = |number: usize| {
            let digits = digits.iter().enumerate();
            digits.map(|(place, digit)| if number >> place & 1 == 1 { *digit } else { self.not(*digit) }).collect()
        };
        let mut numbers = 1..;
        let saved = phases.iter().map(|phase| phase.checkpoint.then(|| numbers.next()).flatten().map(spell));
        (spell(0), saved.map(Option::unwrap_or_default).collect())
    }

    /// One move for each branch, and one for taking none. Branches see the phase's results.
    fn add_ways_on(&mut self, places: &Places, index: usize, way: Way, needs: &[Input]) {
        let (phase, results) = (places.phase(index), self.effects(&places.phase(index).results));
        let (reading, mut none_taken) = (Reading { after: &results, ..AS_WRITTEN }, Input::from(self.always));
        let add = |builder: &mut Self, taken: &[Input], to| {
            let effects = [results.clone(), places.onward(index, to)].concat();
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
