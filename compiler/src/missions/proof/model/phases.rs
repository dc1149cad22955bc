//! The moves through an encounter.

use std::iter::successors;

use fwc_runtime::missions::format::{OnFail, PhaseRecord, Test};

use super::{AS_WRITTEN, Builder, Reading};
use crate::missions::encounters::{Layout, LoweredEncounter};
use crate::missions::proof::label::{Act, Owner, Way};
use crate::missions::proof::puzzle::{Id, Input};

/// The most phases that are followed from one place in a skip. Past that the model stops, and skips
/// again from there, which lets it do a little more than a player could.
const MOST_PASSED: usize = 32;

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

    /// A phase, then its first child, and so on down.
    fn inward(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        successors(Some(index), |index| self.layout.first_child[*index])
    }

    /// The effects of entering a phase.
    fn entering(&self, index: usize) -> Vec<Id> {
        let inward = self.inward(index);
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
    /// Whether an encounter can loop, or reads or changes anything that the puzzle holds. Any other
    /// is finished by finishing each phase.
    pub(super) fn needs_moves(&self, encounter: usize) -> bool {
        let phases = self.rules.encounters[encounter].iter().flat_map(|lowered| &lowered.record.phases);
        phases.zip(0..).any(|(phase, index)| {
            let branches = phase.branches.iter().flat_map(|branch| &branch.when);
            let mut rows = phase.until.iter().chain(&phase.fail_when).chain(branches);
            !phase.results.is_empty()
                || rows.any(|row| matches!(row.test, Test::Flag(_)))
                || phase.branches.iter().any(|branch| branch.to.is_some_and(|to| to <= index))
        })
    }

    pub(super) fn add_free_encounters(&mut self) {
        let mut is_free = vec![true; self.rules.encounters.len()];
        for encounter in self.rules.missions.iter().flatten().filter_map(|mission| mission.record.encounter) {
            is_free[encounter.index()] = false;
        }
        for (encounter, is_free) in is_free.into_iter().enumerate() {
            if is_free && self.needs_moves(encounter) {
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
                let avoided = self.condition(&phase.fail_when, spans, Reading { is_negated: true, ..AS_WRITTEN });
                is_calm = self.all(vec![is_calm, avoided]);
            }
            calm.push(is_calm);
            triggers.push((!trigger.is_empty()).then(|| self.model.puzzle.add_gate(1, trigger)));

            // The game forces a `Manual` phase.
            let forced = Reading { counts: |row| !matches!(row.test, Test::Manual), ..AS_WRITTEN };
            let until = self.condition(&phase.until, spans.map_or(&[], |spans| &spans.until), forced);
            let results = self.effects(&phase.results);
            for (taken, to) in self.ways_on(&places, index, &results, true) {
                let effects = [results.clone(), places.onward(index, to)].concat();
                self.add_way(&places, index, (index, Way::Finish), vec![until, is_calm, taken], effects);
            }
            self.add_skips(&places, index);
            if phase.repeat > 0 && places.layout.first_child[index].is_some() {
                self.add_way(&places, index, (index, Way::Repeat), vec![until, is_calm], places.entering(index));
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

    /// The sibling that each branch leads to, then the next one, with what it takes to go there.
    /// Branches see `results`, the facts that have just been brought about.
    fn ways_on(
        &mut self,
        places: &Places,
        index: usize,
        results: &[Id],
        may_go_back: bool,
    ) -> Vec<(Input, Option<usize>)> {
        let (reading, mut none_taken) = (Reading { after: results, ..AS_WRITTEN }, Input::from(self.always));
        let mut ways = Vec::new();
        for (nth, branch) in places.phase(index).branches.iter().enumerate() {
            let to = branch.to.map(|to| to as usize);
            if !may_go_back && to.is_some_and(|to| to <= index) {
                continue;
            }
            let spans = places.lowered.spans.get(index).map_or(&[][..], |spans| &spans.branches[nth]);
            let taken = self.condition(&branch.when, spans, reading);
            ways.push((self.all(vec![none_taken, taken]), to));
            if branch.when.is_empty() {
                return ways;
            }
            let passed = self.condition(&branch.when, spans, Reading { is_negated: true, ..reading });
            none_taken = self.all(vec![none_taken, passed]);
        }
        ways.push((none_taken, places.layout.next[index]));
        ways
    }

    /// A skip happens all at once, so each way from the cursor out of what is skipped is one move.
    fn add_skips(&mut self, places: &Places, from: usize) {
        let Some(skipped) = places.outward(from).find(|around| places.phase(*around).skippable) else { return };
        let (mut waiting, mut passed) = (vec![(from, Input::from(self.always), Vec::new())], 0);
        while let Some((index, needs, mut effects)) = waiting.pop() {
            passed += 1;
            if passed > MOST_PASSED {
                effects.push(places.on[index]);
                self.add_way(places, from, (skipped, Way::Skip), vec![needs], effects);
                continue;
            }
            let results = self.effects(&places.phase(index).results);
            effects.retain(|earlier| !results.contains(earlier) && !results.contains(&self.not(*earlier)));
            effects.extend(results);
            for (taken, to) in self.ways_on(places, index, &effects, index == skipped) {
                let next = to.map_or(places.outward(index).nth(1), |to| places.inward(to).last());
                if let Some(next) = next.filter(|_| index != skipped) {
                    waiting.push((next, self.all(vec![needs, taken]), effects.clone()));
                } else {
                    let effects = [effects.clone(), places.onward(index, to)].concat();
                    self.add_way(places, from, (skipped, Way::Skip), vec![needs, taken], effects);
                }
            }
        }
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
