//! The part of a campaign that bears on one question.
//!
//! A slice *keeps* a few missions, which are played for real, along with all that changes what they read. A mission
//! that changes it only by being turned in is a *stub*: the search may take it as turned in at any time, without asking
//! how. So a slice allows every real play and some more, and what fails in it fails in the whole campaign. Keeping a
//! stub makes it more exact, and a slice with no stubs is exact.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::missions::format::{GoalRecord, Moment, Row, Scope, Source};

use super::inputs::Inputs;
use super::rules::{Actor, Rules, Var, follow_ups, tested};

/// How the slice uses one variable.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub wants_high: bool,
    pub wants_low: bool,
    /// Something other than a choice of the player's depends on it, such as a phase.
    pub is_forcing: bool,
    /// Something other than a `requires` reads it.
    pub is_inside: bool,
    /// Something other than a phase reads it.
    pub is_outside_phases: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Requires,
    /// The `requires` of a mission that starts something when another's turn-in accepts it.
    FollowUp,
    Supply,
    Phase,
    Automatic,
}

pub struct Slice {
    pub goal: Actor,
    pub kept: BTreeSet<Actor>,
    pub stubs: BTreeSet<usize>,
    pub vars: BTreeMap<Var, Uses>,
    pub scope: Scope,
    pub inputs: Inputs,
}

impl Slice {
    /// Keeps `goal`, `also`, and whatever else cannot be a stub.
    pub fn new(rules: &Rules, goal: Actor, also: impl IntoIterator<Item = Actor>) -> Self {
        Self::build(rules, goal, also, &[], true)
    }

    /// Leaves the missions that it is not given as they are, for finding a way on from some point of a real play.
    pub fn local(rules: &Rules, goal: Actor, also: impl IntoIterator<Item = Actor>) -> Self {
        Self::build(rules, goal, also, &[], false)
    }

    /// Also follows `vars`, these levels, and which phases have been passed, for telling saves apart.
    pub fn with_history(rules: &Rules, goal: Actor, also: Vec<Actor>, vars: &[Var], levels: &BTreeSet<u32>) -> Self {
        let mut slice = Self::build(rules, goal, also, vars, true);
        slice.scope.has_history = true;
        slice.inputs.levels.extend(levels);
        slice
    }

    fn build(rules: &Rules, goal: Actor, also: impl IntoIterator<Item = Actor>, vars: &[Var], is_closed: bool) -> Self {
        let mut builder = Builder {
            rules,
            kept: also.into_iter().chain([goal]).collect(),
            stubs: BTreeSet::new(),
            vars: BTreeMap::new(),
            unread: Vec::new(),
            unwritten: Vec::new(),
            is_closed,
        };
        builder.unread.extend(&builder.kept);
        for var in vars {
            builder.read(*var, true, Reader::Requires);
        }
        loop {
            if let Some(actor) = builder.unread.pop() {
                builder.add_reads(actor);
            } else if let Some(var) = builder.unwritten.pop() {
                builder.add_writers(var);
            } else {
                break;
            }
        }
        let Builder { kept, mut stubs, vars, .. } = builder;
        stubs.retain(|mission| !kept.contains(&Actor::Mission(*mission)));
        let mut scope = Scope::default();
        for actor in &kept {
            scope.encounters.extend(rules.encounter_of(*actor));
            match *actor {
                Actor::Mission(mission) => scope.missions.push(mission),
                Actor::Track(track) => scope.tracks.push(track),
                Actor::Encounter(_) | Actor::Exchange(_) => {}
            }
        }
        scope.missions.extend(&stubs);
        for var in vars.keys() {
            match *var {
                Var::Flag(flag) => scope.flags.push(flag),
                Var::Unlock(unlock) => scope.unlocks.push(unlock),
                Var::Signal(signal) => scope.signals.push(signal),
                Var::Item(item) => scope.items.push(item),
                Var::Done(_) | Var::Level => {}
            }
        }
        let inputs = Inputs::new(rules, &kept, &vars, &scope);
        Self { goal, kept, stubs, vars, scope, inputs }
    }

    pub fn missions(&self) -> impl Iterator<Item = usize> {
        self.scope.missions[..self.scope.missions.len() - self.stubs.len()].iter().copied()
    }

    /// Keeps these stubs, and those that `depth - 1` further rounds of keeping bring in.
    pub fn widened(&self, rules: &Rules, stubs: &[usize], depth: usize) -> Self {
        let mut kept = self.kept.clone();
        let mut round = stubs.to_vec();
        for _ in 0..depth {
            round.retain(|mission| kept.insert(Actor::Mission(*mission)));
            let vars = round.iter().flat_map(|mission| &rules.missions[*mission].requires).filter_map(tested);
            let writers = vars.flat_map(|(var, _)| rules.writes(var)).filter_map(|write| rules.mission_of(write.actor));
            round = writers.collect();
        }
        Self::new(rules, self.goal, kept)
    }

    /// Whether turning a stub in only ever opens things up here, for good. The search can then begin with it done.
    pub fn only_helps(&self, rules: &Rules, stub: usize) -> bool {
        let record = &rules.missions[stub];
        if record.xp > 0 && self.has_level_limit() || follow_ups(record).any(|next| self.starts_something(rules, next))
        {
            return false;
        }
        rules.writes_of(Actor::Mission(stub)).into_iter().all(|(var, write)| {
            let Some(uses) = self.vars.get(&var) else { return true };
            let is_raised = write.amount > 0;
            let is_unwanted = if is_raised { uses.wants_low } else { uses.wants_high };
            let can_be_undone =
                rules.is_free(var) || rules.writes(var).iter().any(|other| (other.amount > 0) != is_raised);
            let is_counted = matches!(var, Var::Item(_)) || matches!(var, Var::Signal(_)) && record.repeatable;
            !(is_unwanted || uses.is_forcing || can_be_undone || is_counted)
        })
    }

    /// Whether something inside a kept mission depends on what a stub does.
    pub fn is_needed_inside(&self, rules: &Rules, stub: usize) -> bool {
        let writes = rules.writes_of(Actor::Mission(stub));
        writes.iter().any(|(var, _)| self.vars.get(var).is_some_and(|uses| uses.is_inside))
    }

    pub fn has_level_limit(&self) -> bool {
        self.vars.get(&Var::Level).is_some_and(|uses| uses.wants_low)
    }

    /// Whether being accepted, or ceasing to be, makes any difference here beyond the mission's own objectives.
    pub fn starts_something(&self, rules: &Rules, mission: usize) -> bool {
        let record = &rules.missions[mission];
        let mut tracks = self.scope.tracks.iter().map(|track| rules.mission_of(Actor::Track(*track)));
        self.kept.contains(&Actor::Mission(mission))
            && (record.encounter.is_some()
                || record.results.iter().any(|results| results.moment != Moment::TurnIn)
                || tracks.any(|owner| owner == Some(mission)))
    }

    /// Whether the slice follows an objective's progress, rather than having it met as the mission is turned in.
    pub fn follows(&self, rules: &Rules, goal: GoalRecord) -> bool {
        match goal {
            GoalRecord::Signal(signal) => self.vars.contains_key(&Var::Signal(signal.index())),
            goal => rules.supplied_item(goal).is_some_and(|item| self.vars.contains_key(&Var::Item(item))),
        }
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    kept: BTreeSet<Actor>,
    stubs: BTreeSet<usize>,
    vars: BTreeMap<Var, Uses>,
    unread: Vec<Actor>,
    unwritten: Vec<Var>,
    is_closed: bool,
}

impl Builder<'_> {
    fn keep(&mut self, actor: Actor) {
        if self.kept.insert(actor) {
            self.unread.push(actor);
        }
    }

    fn read(&mut self, var: Var, wants_high: bool, reader: Reader) {
        let uses = self.vars.entry(var).or_insert_with(|| {
            self.unwritten.push(var);
            Uses::default()
        });
        uses.wants_high |= wants_high;
        uses.wants_low |= !wants_high;
        uses.is_forcing |= !matches!(reader, Reader::Requires | Reader::Supply);
        uses.is_inside |= !matches!(reader, Reader::Requires | Reader::FollowUp);
        uses.is_outside_phases |= reader != Reader::Phase;
    }

    fn read_rows(&mut self, rows: &[Row], reader: Reader) {
        for (var, wants_high) in rows.iter().filter_map(tested) {
            self.read(var, wants_high, reader);
        }
    }

    fn add_reads(&mut self, actor: Actor) {
        let rules = self.rules;
        for phase in rules.encounter_of(actor).iter().flat_map(|encounter| &rules.encounters[*encounter].phases) {
            for rows in
                [&phase.until, &phase.fail_when].into_iter().chain(phase.branches.iter().map(|branch| &branch.when))
            {
                self.read_rows(rows, Reader::Phase);
            }
        }
        match actor {
            Actor::Mission(mission) => {
                let record = &rules.missions[mission];
                let starts_something =
                    record.encounter.is_some() || record.results.iter().any(|results| results.moment == Moment::Accept);
                let reader =
                    if rules.is_follow_up[mission] && starts_something { Reader::FollowUp } else { Reader::Requires };
                self.read_rows(&record.requires, reader);
                for objective in &record.objectives {
                    if let Some(item) = rules.supplied_item(objective.goal)
                        && (!objective.optional || matches!(objective.goal, GoalRecord::HandIn(_)))
                    {
                        self.read(Var::Item(item), true, Reader::Supply);
                    }
                }
            }
            Actor::Track(track) => {
                self.read(Var::Signal(rules.tracks[track].signal.index()), true, Reader::Automatic);
                if let Some(mission) = rules.mission_of(actor) {
                    self.keep(Actor::Mission(mission));
                }
            }
            Actor::Exchange(exchange) => {
                let exchange = &rules.exchanges[exchange];
                self.read_rows(&exchange.when, Reader::Supply);
                for stack in exchange.takes.iter().filter(|stack| rules.supplies.contains_key(&stack.item.index())) {
                    self.read(Var::Item(stack.item.index()), true, Reader::Supply);
                }
            }
            Actor::Encounter(_) => {}
        }
    }

    fn add_writers(&mut self, var: Var) {
        let rules = self.rules;
        for write in rules.writes(var) {
            let takes_items = matches!(var, Var::Item(_)) && write.amount < 0;
            match rules.mission_of(write.actor) {
                Some(mission) if !self.is_closed && !self.kept.contains(&Actor::Mission(mission)) => {
                    self.stubs.insert(mission);
                }
                Some(mission) if write.is_at_turn_in && !takes_items => _ = self.stubs.insert(mission),
                _ => self.keep(write.actor),
            }
        }
        match var {
            Var::Signal(signal) => match rules.signals[signal].source {
                Source::Mapped { from, .. } => self.read(Var::Signal(from.index()), true, Reader::Automatic),
                Source::Accumulated { rate, boost, .. } => {
                    self.read(Var::Signal(rate.index()), true, Reader::Automatic);
                    if let Some(flag) = boost {
                        self.read(Var::Flag(flag.index()), true, Reader::Automatic);
                    }
                }
                _ => {}
            },
            Var::Item(item) => {
                let supply = &rules.supplies[&item];
                for rows in supply.drops.iter().map(|drop| &drop.when).chain(supply.gifts.iter().map(|gift| &gift.when))
                {
                    self.read_rows(rows, Reader::Supply);
                }
            }
            _ => {}
        }
    }
}
