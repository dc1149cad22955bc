//! The part of a campaign that bears on one question.
//!
//! A slice *keeps* a few missions, which are played for real, along with all that changes what they read. A mission
//! that changes it only by being turned in is a *stub*: the search may take it as turned in at any time, without asking
//! how. So a slice allows every real play and some more, and what fails in it fails in the whole campaign. Keeping a
//! stub makes it more exact, and a slice with no stubs is exact.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::missions::format::{GoalRecord, Moment, Row, Scope, Source, Test};

use super::action::Action;
use super::inputs::{Inputs, conditions};
use super::rules::{Actor, Rules, Var, follow_ups, tested};
use super::search::Undecided;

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

/// One use of a variable.
pub struct Read {
    pub var: Var,
    pub wants_high: bool,
    pub reader: Reader,
    /// A phase counts an event from its entry, so the total makes no difference.
    pub is_since_entry: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Requires,
    /// The `requires` of a mission that starts something when another's turn-in accepts it.
    FollowUp,
    Supply,
    Phase,
    Automatic,
}

impl Reader {
    pub fn is_forcing(self) -> bool {
        !matches!(self, Self::Requires | Self::Supply)
    }
}

impl Read {
    fn of(var: Var, reader: Reader) -> Self {
        Self { var, wants_high: true, reader, is_since_entry: false }
    }

    fn of_rows<'r>(rows: impl IntoIterator<Item = &'r Row>, reader: Reader) -> impl Iterator<Item = Self> {
        rows.into_iter().filter_map(move |row| {
            let (var, wants_high) = tested(row)?;
            Some(Self { var, wants_high, reader, is_since_entry: matches!(row.test, Test::Gained(..)) })
        })
    }
}

/// Each halving makes several times the states.
const MAX_HALVINGS: u32 = 3;

pub struct Slice {
    pub goal: Actor,
    pub kept: BTreeSet<Actor>,
    pub stubs: BTreeSet<usize>,
    pub vars: BTreeMap<Var, Uses>,
    pub scope: Scope,
    pub inputs: Inputs,
    /// Saves are made of it or restored into it, so it matters just which missions are accepted and done.
    pub is_of_saves: bool,
}

impl Slice {
    /// Keeps `goal`, `also`, and whatever else cannot be a stub.
    pub fn new(rules: &Rules, goal: Actor, also: impl IntoIterator<Item = Actor>) -> Self {
        Self::build(rules, goal, also.into_iter().chain([goal]).collect(), &[], true)
    }

    /// Leaves the missions that it is not given as they are, for finding a way on from some point of a real play.
    pub fn local(rules: &Rules, goal: Actor, also: impl IntoIterator<Item = Actor>) -> Self {
        Self::build(rules, goal, also.into_iter().chain([goal]).collect(), &[], false)
    }

    /// Also follows `vars`, for making saves. `goal` is the new campaign's, and is not kept.
    pub fn of_saves(rules: &Rules, goal: Actor, kept: Vec<Actor>, vars: &[Var]) -> Self {
        Self { is_of_saves: true, ..Self::build(rules, goal, kept.into_iter().collect(), vars, true) }
    }

    fn build(rules: &Rules, goal: Actor, kept: BTreeSet<Actor>, vars: &[Var], is_closed: bool) -> Self {
        let mut builder = Builder {
            rules,
            kept,
            stubs: BTreeSet::new(),
            vars: BTreeMap::new(),
            unread: Vec::new(),
            unwritten: Vec::new(),
            is_closed,
        };
        builder.unread.extend(&builder.kept);
        for var in vars {
            builder.read(Read::of(*var, Reader::Requires));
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
        Self { goal, kept, stubs, vars, scope, inputs, is_of_saves: false }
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

    /// The same, with time passing in steps half as long. `None` when that cannot help, or has been tried enough.
    pub fn finer(&self, rules: &Rules) -> Option<Self> {
        if !self.inputs.has_rival_clocks || self.inputs.halvings == MAX_HALVINGS {
            return None;
        }
        let mut slice = Self::new(rules, self.goal, self.kept.iter().copied());
        slice.inputs.halve_steps(self.inputs.halvings + 1);
        Some(slice)
    }

    /// Running out of work in finer steps is down to the race that called for them.
    pub fn blame(&self, why: Undecided) -> Undecided {
        if self.inputs.halvings > 0 { Undecided::Timing } else { why }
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

    /// Whether the player can miss something by turning a stub in late: a follow-up, or a reward that it improves.
    pub fn can_come_too_late(&self, rules: &Rules, stub: usize) -> bool {
        let record = &rules.missions[stub];
        if follow_ups(record).any(|next| self.kept.contains(&Actor::Mission(next)) && rules.can_lapse(next)) {
            return true;
        }
        let writes = rules.writes_of(Actor::Mission(stub));
        let gifts = self.scope.items.iter().flat_map(|item| &rules.supplies[item].gifts);
        let mut gates = gifts.flat_map(|gift| &gift.when).filter_map(tested);
        gates.any(|(var, _)| var == Var::Level && record.xp > 0 || writes.iter().any(|(written, _)| *written == var))
    }

    /// Whether turning a stub in can be of any use here.
    pub fn can_help(&self, rules: &Rules, stub: usize) -> bool {
        rules.writes_of(Actor::Mission(stub)).into_iter().any(|(var, write)| {
            self.vars
                .get(&var)
                .is_some_and(|uses| uses.is_forcing || if write.amount > 0 { uses.wants_high } else { uses.wants_low })
        })
    }

    /// The missions that can give an item by chance, and are not played here.
    pub fn other_chance_givers(&self, rules: &Rules, item: usize) -> Vec<usize> {
        rules.chance_givers(item).filter(|mission| !self.kept.contains(&Actor::Mission(*mission))).collect()
    }

    /// Those that the windfalls in a play stand for.
    pub fn behind_windfalls(&self, rules: &Rules, actions: &[Action]) -> Vec<usize> {
        let items = self.scope.items.iter().filter(|item| actions.contains(&Action::Windfall(**item)));
        items.flat_map(|item| self.other_chance_givers(rules, *item)).collect()
    }

    /// The reason when a play of an exact slice still cannot be confirmed.
    pub fn why_undecided(&self) -> Undecided {
        if self.inputs.does_timing_matter() { Undecided::Timing } else { Undecided::Bound }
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

    fn read(&mut self, Read { var, wants_high, reader, .. }: Read) {
        let uses = self.vars.entry(var).or_insert_with(|| {
            self.unwritten.push(var);
            Uses::default()
        });
        uses.wants_high |= wants_high;
        uses.wants_low |= !wants_high;
        uses.is_forcing |= reader.is_forcing();
        uses.is_inside |= !matches!(reader, Reader::Requires | Reader::FollowUp);
        uses.is_outside_phases |= reader != Reader::Phase;
    }

    fn add_reads(&mut self, actor: Actor) {
        for read in reads_of(self.rules, actor) {
            self.read(read);
        }
        if let Some(mission) = self.rules.mission_of(actor) {
            self.keep(Actor::Mission(mission));
        }
    }

    fn add_writers(&mut self, var: Var) {
        let rules = self.rules;
        let is_tried_for = |mission: usize| {
            let mut gifts = rules.gifts[mission].iter();
            rules.missions[mission].repeatable && gifts.any(|(item, gift)| Var::Item(*item) == var && gift.count == 0)
        };
        for write in rules.writes(var) {
            // What it takes, or gives by luck, depends on how it is played.
            let is_played = |mission| matches!(var, Var::Item(_)) && (write.amount < 0 || is_tried_for(mission));
            match rules.mission_of(write.actor) {
                Some(mission) if !self.is_closed && !self.kept.contains(&Actor::Mission(mission)) => {
                    self.stubs.insert(mission);
                }
                Some(mission) if write.is_at_turn_in && !is_played(mission) => _ = self.stubs.insert(mission),
                _ => self.keep(write.actor),
            }
        }
        for read in reads_behind(rules, var) {
            self.read(read);
        }
    }
}

/// All that an actor reads.
pub fn reads_of(rules: &Rules, actor: Actor) -> Vec<Read> {
    let phases = rules.encounter_of(actor).map_or(&[][..], |encounter| &rules.encounters[encounter].phases);
    let mut reads: Vec<_> = Read::of_rows(phases.iter().flat_map(conditions), Reader::Phase).collect();
    match actor {
        Actor::Mission(mission) => {
            let record = &rules.missions[mission];
            let starts_something =
                record.encounter.is_some() || record.results.iter().any(|results| results.moment == Moment::Accept);
            let reader =
                if rules.is_follow_up[mission] && starts_something { Reader::FollowUp } else { Reader::Requires };
            reads.extend(Read::of_rows(&record.requires, reader));
            reads.extend(Read::of_rows(rules.luck.get(&mission).into_iter().flatten(), Reader::Supply));
            for objective in &record.objectives {
                if let Some(item) = rules.supplied_item(objective.goal)
                    && (!objective.optional || matches!(objective.goal, GoalRecord::HandIn(_)))
                {
                    reads.push(Read::of(Var::Item(item), Reader::Supply));
                }
            }
        }
        Actor::Track(track) => reads.push(Read::of(Var::Signal(rules.tracks[track].signal.index()), Reader::Automatic)),
        Actor::Exchange(exchange) => {
            let exchange = &rules.exchanges[exchange];
            reads.extend(Read::of_rows(&exchange.when, Reader::Supply));
            let items =
                exchange.takes.iter().map(|stack| stack.item.index()).filter(|it| rules.supplies.contains_key(it));
            reads.extend(items.map(|item| Read::of(Var::Item(item), Reader::Supply)));
        }
        Actor::Encounter(_) => {}
    }
    reads
}

/// What a variable follows, other than the actors that write it.
pub fn reads_behind(rules: &Rules, var: Var) -> Vec<Read> {
    match var {
        Var::Signal(signal) => {
            let boost = match rules.signals[signal].source {
                Source::Accumulated { boost, .. } => boost.map(|flag| Var::Flag(flag.index())),
                _ => None,
            };
            let vars = rules.followed(signal).map(Var::Signal).into_iter().chain(boost);
            vars.map(|var| Read::of(var, Reader::Automatic)).collect()
        }
        Var::Item(item) => {
            let supply = &rules.supplies[&item];
            let gates = supply.drops.iter().map(|drop| &drop.when).chain(supply.gifts.iter().map(|gift| &gift.when));
            Read::of_rows(gates.flatten(), Reader::Supply).collect()
        }
        _ => Vec::new(),
    }
}
