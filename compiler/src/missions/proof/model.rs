//! A campaign's rules as a puzzle.
//!
//! The game is taken to be helpful: it can make any kill, move any signal, wait any time, raise the
//! level and supply what is external. So what is left of a condition is its missions, flags,
//! unlocks and levels.

mod phases;
mod supplies;

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::loot::Item;
use fwc_runtime::missions::Flag;
use fwc_runtime::missions::format::{ChangeRecord, FlagRecord, Row, StageTrackRecord, Test, UnlockRecord};
pub use supplies::Shortfall;

use super::label::{Act, Label, Owner, Subject};
use super::puzzle::{Id, Input, Puzzle};
use crate::missions::conditions::members;
use crate::missions::encounters::LoweredEncounter;
use crate::missions::missions::LoweredMission;
use crate::prelude::*;
use crate::tree::Span;

/// Each list is in the bundle's order. `None` is a definition with a mistake, of which the best is assumed.
pub struct Rules<'a> {
    pub missions: Vec<Option<&'a LoweredMission>>,
    pub encounters: Vec<Option<&'a LoweredEncounter>>,
    pub tracks: Vec<Option<&'a StageTrackRecord>>,
    pub flags: Vec<Option<&'a FlagRecord>>,
    pub unlocks: Vec<Option<&'a UnlockRecord>>,
    /// The items that only missions give, sorted.
    pub scarce_items: &'a [Link<Item>],
    /// The flags that speed signals up, and where each is named.
    pub boosts: Vec<(Link<Flag>, Span)>,
}

pub struct Model {
    pub puzzle: Puzzle,
    /// The move that finishes each mission, in order, then each encounter that belongs to none.
    pub goals: Vec<Id>,
    pub shortfalls: Vec<Shortfall>,
    /// Missions with an objective that was too large to model, and is taken as met.
    pub unchecked: Vec<usize>,
}

struct Builder<'a> {
    rules: &'a Rules<'a>,
    model: Model,
    always: Id,
    never: Id,
    flags: Vec<Id>,
    unlocks: Vec<Id>,
    levels: BTreeMap<u32, Id>,
    missions: Vec<Quest>,
}

/// What the other parts add to one mission.
#[derive(Default)]
struct Quest {
    done: Id,
    /// The fact that it is accepted, and the gate that also needs it not to have been withdrawn.
    active: Option<(Id, Id)>,
    on_accept: Vec<Id>,
    to_turn_in: Vec<Input>,
    on_turn_in: Vec<Id>,
}

/// How to read a condition.
#[derive(Clone, Copy)]
struct Reading<'a> {
    /// Asks that it does not hold.
    is_negated: bool,
    /// Other rows are taken as met.
    counts: fn(&Row) -> bool,
    /// Facts that will just have been brought about.
    after: &'a [Id],
}

const AS_WRITTEN: Reading = Reading { is_negated: false, counts: |_| true, after: &[] };

fn is_lasting(row: &Row) -> bool {
    matches!(row.test, Test::Done(_) | Test::Unlocked(_))
}

impl Model {
    pub fn of(rules: &Rules) -> Self {
        let mut puzzle = Puzzle::default();
        let mut builder = Builder {
            rules,
            always: puzzle.add_gate(0, Vec::new()),
            never: puzzle.add_fact(false, Label::Fact(Subject::Impossible, true)),
            model: Self { puzzle, goals: Vec::new(), shortfalls: Vec::new(), unchecked: Vec::new() },
            flags: Vec::new(),
            unlocks: Vec::new(),
            levels: BTreeMap::new(),
            missions: Vec::new(),
        };
        builder.add_facts();
        builder.add_supplies();
        (0..rules.tracks.len()).for_each(|track| builder.add_track(track));
        (0..rules.missions.len()).for_each(|mission| builder.add_mission(mission));
        builder.add_free_encounters();
        builder.model
    }
}

impl Builder<'_> {
    fn fact(&mut self, subject: Subject, initial: bool) -> Id {
        self.model.puzzle.add_fact(initial, Label::Fact(subject, true))
    }

    /// A fact that only the model knows of.
    fn marker(&mut self) -> Id {
        self.model.puzzle.add_fact(false, Label::Plain)
    }

    fn not(&self, fact: Id) -> Id {
        self.model.puzzle.opposite(fact)
    }

    fn all(&mut self, inputs: Vec<Input>) -> Input {
        self.model.puzzle.add_gate(inputs.len() as u64, inputs).into()
    }

    fn add_move(&mut self, owner: Owner, act: Act, inputs: Vec<Input>, effects: Vec<Id>) -> Id {
        self.model.puzzle.add_move(Label::Move(owner, act), inputs, effects)
    }

    fn add_facts(&mut self) {
        for (index, flag) in self.rules.flags.iter().enumerate() {
            let set = self.fact(Subject::Flag(index), flag.is_some_and(|flag| flag.initial));
            self.flags.push(set);
            if flag.is_none_or(|flag| flag.external) {
                self.add_move(Owner::Game, Act::SetFlag(index, true), Vec::new(), vec![set]);
                self.add_move(Owner::Game, Act::SetFlag(index, false), Vec::new(), vec![self.not(set)]);
            }
        }
        // No move waits for a boost, but one that nothing turns on is worth a warning.
        for (flag, at) in &self.rules.boosts {
            self.all(vec![Input { at: Some(*at), ..self.flags[flag.index()].into() }]);
        }
        for (index, unlock) in self.rules.unlocks.iter().enumerate() {
            let granted = self.fact(Subject::Unlock(index), false);
            self.unlocks.push(granted);
            if unlock.is_none_or(|unlock| unlock.external) {
                self.add_move(Owner::Game, Act::Unlock(index), Vec::new(), vec![granted]);
            }
        }
        let rows = self.rules.missions.iter().flatten().flat_map(|mission| &mission.record.requires);
        let levels = rows.filter_map(|row| if let Test::Level(level) = row.test { Some(level) } else { None });
        let mut below = self.always;
        for level in levels.collect::<BTreeSet<_>>() {
            let reached = self.fact(Subject::Level(level), level <= 1);
            self.levels.insert(level, reached);
            self.add_move(Owner::Game, Act::ReachLevel(level), vec![below.into()], vec![reached]);
            below = reached;
        }
        for index in 0..self.rules.missions.len() {
            let done = self.fact(Subject::Done(index), false);
            self.missions.push(Quest { done, ..Quest::default() });
        }
    }

    fn effects(&self, changes: &[ChangeRecord]) -> Vec<Id> {
        let effects = changes.iter().map(|change| match *change {
            ChangeRecord::Flag(flag, true) => self.flags[flag.index()],
            ChangeRecord::Flag(flag, false) => self.not(self.flags[flag.index()]),
            ChangeRecord::Unlock(unlock) => self.unlocks[unlock.index()],
        });
        effects.collect()
    }

    /// `spans` may be empty. It recurses only as deep as the limit on a condition's nesting.
    fn condition(&mut self, rows: &[Row], spans: &[Span], reading: Reading) -> Input {
        let (always, never) = (self.always, self.never);
        let constant = |holds: bool| Input::from(if holds { always } else { never });
        let Some(row) = rows.first() else { return constant(!reading.is_negated) };
        let at = spans.first().copied();
        let fact = match row.test {
            Test::Group(need) => {
                let (mut inputs, mut start) = (Vec::new(), 1);
                for member in members(rows) {
                    inputs.push(self.condition(member, spans.get(start..).unwrap_or_default(), reading));
                    start += member.len();
                }
                let need =
                    if reading.is_negated { (inputs.len() + 1).saturating_sub(need as usize) } else { need as usize };
                return match need > inputs.len() {
                    true => Input { at, ..constant(false) },
                    false => self.model.puzzle.add_gate(need as u64, inputs).into(),
                };
            }
            _ if !(reading.counts)(row) => return constant(true),
            Test::Done(mission) => self.missions[mission.index()].done,
            Test::Flag(flag) => self.flags[flag.index()],
            Test::Unlocked(unlock) => self.unlocks[unlock.index()],
            Test::Level(level) => self.levels.get(&level).copied().unwrap_or(always),
            Test::Manual => return constant(reading.is_negated),
            Test::Timer(_) | Test::AtLeast(..) | Test::AtMost(..) | Test::Gained(..) => return constant(true),
        };
        let fact = if row.negated != reading.is_negated { self.not(fact) } else { fact };
        match reading.after.iter().rfind(|effect| [fact, self.not(fact)].contains(effect)) {
            Some(effect) => constant(*effect == fact),
            None => Input { at, ..fact.into() },
        }
    }

    /// The mission's prerequisites, counting only some rows. A mission that the game grants has none.
    fn requires(&mut self, mission: usize, counts: fn(&Row) -> bool) -> Input {
        match self.rules.missions[mission].filter(|mission| !mission.record.external) {
            Some(mission) => self.condition(&mission.record.requires, &mission.spans, Reading { counts, ..AS_WRITTEN }),
            None => self.always.into(),
        }
    }

    /// As `Quest::active`.
    fn active(&mut self, mission: usize) -> (Id, Id) {
        self.missions[mission].active.unwrap_or_else(|| {
            let (accepted, kept) = (self.marker(), self.requires(mission, |row| row.negated && is_lasting(row)));
            let underway = self.all(vec![accepted.into(), kept]).from;
            *self.missions[mission].active.insert((accepted, underway))
        })
    }

    fn add_track(&mut self, index: usize) {
        let Some(track) = self.rules.tracks[index] else { return };
        let stages = track.stages.iter().enumerate();
        let stages = stages.filter(|(_, stage)| !stage.results.is_empty() || !stage.on_leave.is_empty());
        let stages: Vec<_> = stages.map(|(position, stage)| (position, stage, self.marker())).collect();
        let mission = track.mission.map(Link::index).filter(|_| !stages.is_empty());
        let runs = mission.map_or(self.always, |mission| self.active(mission).1);
        for (nth, &(stage, record, inside)) in stages.iter().enumerate() {
            let outside = self.not(inside);
            let before = nth.checked_sub(1).map_or(self.always, |before| stages[before].2);
            let effects = [self.effects(&record.results), vec![inside]].concat();
            let inputs = [runs, before, outside].map(Input::from).into();
            self.add_move(Owner::Track(index), Act::Stage { stage, is_entered: true }, inputs, effects);
            if track.repeat {
                let after = stages.get(nth + 1).map_or(self.always, |after| self.not(after.2));
                let effects = [self.effects(&record.on_leave), vec![outside]].concat();
                let inputs = [runs, after, inside].map(Input::from).into();
                self.add_move(Owner::Track(index), Act::Stage { stage, is_entered: false }, inputs, effects);
            }
            if let Some(mission) = mission {
                self.missions[mission].on_accept.push(outside);
            }
        }
    }

    fn add_mission(&mut self, index: usize) {
        let (owner, done) = (Owner::Mission(index), self.missions[index].done);
        let Some(LoweredMission { record, .. }) = self.rules.missions[index] else {
            let goal = self.add_move(owner, Act::Play, Vec::new(), vec![done]);
            return self.model.goals.push(goal);
        };
        if let Some(encounter) = record.encounter.map(Link::index).filter(|encounter| self.needs_moves(*encounter)) {
            let underway = self.active(index).1;
            let (start, completed) = self.add_phases(encounter, owner, underway);
            self.missions[index].on_accept.extend(start);
            self.missions[index].to_turn_in.push(completed.into());
        }
        let can_wait = record.requires.iter().any(|row| matches!(row.test, Test::Flag(_) | Test::Level(_)));
        let is_instant = !can_wait && !record.external && self.missions[index].active.is_none();

        let mut to_accept = vec![self.requires(index, |_| true)];
        let mut effects = std::mem::take(&mut self.missions[index].on_turn_in);
        // Playing a mission again changes nothing, unless it does more than what lasts.
        let lasts = effects.is_empty() && record.results.iter().all(|change| matches!(change, ChangeRecord::Unlock(_)));
        if !(record.repeatable || is_instant && lasts) {
            to_accept.push(self.not(done).into());
        }
        effects.push(done);
        effects.extend(self.effects(&record.results));
        let goal = if is_instant {
            self.add_move(owner, Act::Play, to_accept, effects)
        } else {
            let accepted = self.missions[index].active.map_or_else(|| self.marker(), |(accepted, _)| accepted);
            let (idle, mut on_accept) = (self.not(accepted), std::mem::take(&mut self.missions[index].on_accept));
            if !on_accept.is_empty() {
                self.add_move(owner, Act::Abandon, vec![accepted.into()], vec![idle]);
            }
            to_accept.push(idle.into());
            on_accept.push(accepted);
            self.add_move(owner, if record.external { Act::Grant } else { Act::Accept }, to_accept, on_accept);

            let mut to_turn_in = vec![accepted.into(), self.requires(index, is_lasting)];
            to_turn_in.append(&mut self.missions[index].to_turn_in);
            effects.push(idle);
            self.add_move(owner, Act::TurnIn, to_turn_in, effects)
        };
        self.model.goals.push(goal);
    }
}
