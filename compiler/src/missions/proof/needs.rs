//! What each mission needs, as a graph of thresholds, and how far play gets if nothing is ever undone.
//!
//! The graph asks less than the real rules do. So what it cannot reach is impossible, and the reason can be read off it.

use std::collections::VecDeque;

use foldhash::HashMap;
use fwc_runtime::missions::format::{OnFail, PhaseRecord, Row, Source, Test};
use smallvec::SmallVec;

use super::rules::{Actor, Rules, Var, tested};
use crate::missions::conditions::members;

/// The weight of a source that never runs out.
const ENDLESS: u64 = 1 << 62;

/// Where a need is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Requires { mission: usize, row: usize },
    Objective { mission: usize, objective: usize },
    Phase { encounter: usize, phase: usize, field: Field, row: usize },
    Boost { signal: usize },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Until,
    FailWhen,
    Branch(usize),
}

/// That a variable is at least `bound`, or if not `is_high`, below it. For what is only true or false, `bound` is 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact {
    pub var: Var,
    pub is_high: bool,
    pub bound: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Accept(usize),
    Finish(Actor),
    Fact(Fact),
    Group,
}

#[derive(Clone, Copy)]
pub struct Input {
    pub from: usize,
    pub weight: u64,
    pub site: Option<Site>,
}

/// It is reached once the weights of its inputs that are reached add up to `threshold`.
pub struct Node {
    pub role: Role,
    pub threshold: u64,
    pub inputs: Vec<Input>,
}

impl Node {
    pub fn total(&self) -> u64 {
        self.inputs.iter().fold(0, |total, input| input.weight.saturating_add(total))
    }

    /// The inputs that it cannot do without.
    pub fn necessary(&self) -> impl Iterator<Item = &Input> {
        let total: u128 = self.inputs.iter().map(|input| u128::from(input.weight)).sum();
        self.inputs.iter().filter(move |input| total - u128::from(input.weight) < self.threshold.into())
    }
}

pub struct Needs {
    /// Each mission's `Accept` and `Finish`, then a `Finish` for each encounter, then the rest.
    pub nodes: Vec<Node>,
    /// Each fact that is written somewhere, even where play can go around it.
    pub mentions: Vec<(usize, Site)>,
    outputs: Vec<SmallVec<[(usize, u64); 1]>>,
    missions: usize,
}

impl Needs {
    pub fn new(rules: &Rules) -> Self {
        let node = |role| Node { role, threshold: 0, inputs: Vec::new() };
        let missions = rules.missions.len();
        let mut nodes: Vec<_> = (0..missions)
            .flat_map(|mission| [Role::Accept(mission), Role::Finish(Actor::Mission(mission))])
            .map(node)
            .collect();
        nodes.extend((0..rules.encounters.len()).map(|encounter| node(Role::Finish(Actor::Encounter(encounter)))));
        let needs = Self { nodes, mentions: Vec::new(), outputs: Vec::new(), missions };
        let mut builder = Builder { rules, needs, facts: HashMap::default(), unsupplied: Vec::new() };
        for goal in rules.goals() {
            builder.add_goal(goal);
        }
        for (signal, record) in rules.signals.iter().enumerate() {
            if let Source::Accumulated { boost: Some(flag), .. } = record.source {
                builder.mention(
                    Fact { var: Var::Flag(flag.index()), is_high: true, bound: 1 },
                    Some(Site::Boost { signal }),
                );
            }
        }
        while let Some((node, fact)) = builder.unsupplied.pop() {
            builder.supply(node, fact);
        }
        let mut needs = builder.needs;
        needs.outputs = vec![SmallVec::new(); needs.nodes.len()];
        for (index, node) in needs.nodes.iter().enumerate() {
            for input in &node.inputs {
                needs.outputs[input.from].push((index, input.weight));
            }
        }
        needs
    }

    pub fn accept(&self, mission: usize) -> usize {
        2 * mission
    }

    pub fn finish(&self, goal: Actor) -> usize {
        match goal {
            Actor::Mission(mission) => 2 * mission + 1,
            Actor::Encounter(encounter) => 2 * self.missions + encounter,
            Actor::Track(_) | Actor::Exchange(_) => unreachable!("only missions and encounters are finished"),
        }
    }

    /// For each node, its place in the order of being reached. `excused` nodes are taken as reached, and `barred`
    /// ones never are.
    pub fn reach(&self, excused: &[usize], barred: &[usize]) -> Vec<Option<usize>> {
        let mut lacking: Vec<_> = self.nodes.iter().map(|node| Some(node.threshold)).collect();
        for node in barred {
            lacking[*node] = None;
        }
        let mut waiting: VecDeque<_> = (0..lacking.len()).filter(|node| lacking[*node] == Some(0)).collect();
        waiting.extend(excused);
        let mut order = vec![None; self.nodes.len()];
        let mut count = 0;
        while let Some(node) = waiting.pop_front() {
            if order[node].is_some() {
                continue;
            }
            order[node] = Some(count);
            count += 1;
            for &(output, weight) in &self.outputs[node] {
                if let Some(left @ 1..) = &mut lacking[output] {
                    *left = left.saturating_sub(weight);
                    if *left == 0 {
                        waiting.push_back(output);
                    }
                }
            }
        }
        order
    }

    /// The nodes that every way to `goal` passes, each with the one that first needed it and where that says so.
    pub fn necessary(&self, goal: usize) -> indexmap::IndexMap<usize, Option<(usize, Option<Site>)>> {
        let mut found = indexmap::IndexMap::from([(goal, None)]);
        let mut next = 0;
        while let Some((&node, _)) = found.get_index(next) {
            for input in self.nodes[node].necessary() {
                found.entry(input.from).or_insert(Some((node, input.site)));
            }
            next += 1;
        }
        found
    }
}

struct Builder<'a> {
    rules: &'a Rules,
    needs: Needs,
    facts: HashMap<Fact, usize>,
    /// Facts whose sources have yet to be added. Recipes can lead in a circle, so this is no recursion.
    unsupplied: Vec<(usize, Fact)>,
}

fn plain(from: usize) -> Input {
    Input { from, weight: 1, site: None }
}

impl Builder<'_> {
    fn add_goal(&mut self, goal: Actor) {
        let rules = self.rules;
        // Most have just the one, and a large campaign has many.
        let mut inputs = Vec::with_capacity(1);
        if let Actor::Mission(mission) = goal {
            let record = &rules.missions[mission];
            let accept = self.needs.accept(mission);
            if !record.external {
                let requires = self.condition(&record.requires, 0, false, &|row| Some(Site::Requires { mission, row }));
                self.set_all(accept, vec![requires]);
            }
            inputs.push(plain(accept));
            for (objective, wanted) in record.objectives.iter().enumerate() {
                if let Some(item) = rules.supplied_item(wanted.goal) {
                    let fact = Fact { var: Var::Item(item), is_high: true, bound: wanted.count.into() };
                    let input = self.mention(fact, Some(Site::Objective { mission, objective }));
                    if !wanted.optional {
                        inputs.push(input);
                    }
                }
            }
        }
        if let Some(encounter) = rules.encounter_of(goal) {
            let phases = &rules.encounters[encounter].phases;
            for (phase, is_unavoidable) in unavoidable_phases(phases).into_iter().enumerate() {
                let record = &phases[phase];
                let site = |field| move |row| Some(Site::Phase { encounter, phase, field, row });
                let mut needs = vec![self.condition(&record.until, 0, false, &site(Field::Until))];
                if !record.fail_when.is_empty() {
                    let is_spared = self.condition(&record.fail_when, 0, true, &site(Field::FailWhen));
                    if !can_be_forced_while_failing(phases, phase) {
                        needs.push(is_spared);
                    }
                    self.condition(&record.fail_when, 0, false, &site(Field::FailWhen));
                }
                for (index, branch) in record.branches.iter().enumerate() {
                    for is_negated in [false, true] {
                        self.condition(&branch.when, 0, is_negated, &site(Field::Branch(index)));
                    }
                }
                if is_unavoidable {
                    inputs.extend(needs);
                }
            }
        }
        self.set_all(self.needs.finish(goal), inputs);
    }

    fn set_all(&mut self, node: usize, inputs: Vec<Input>) {
        self.needs.nodes[node].threshold = inputs.len() as u64;
        self.needs.nodes[node].inputs = inputs;
    }

    fn group(&mut self, threshold: usize, inputs: Vec<Input>) -> Input {
        self.needs.nodes.push(Node { role: Role::Group, threshold: threshold as u64, inputs });
        plain(self.needs.nodes.len() - 1)
    }

    /// `first` is the position of `rows` in the whole condition. It recurses as deep as conditions nest.
    fn condition(
        &mut self,
        rows: &[Row],
        first: usize,
        is_negated: bool,
        site: &dyn Fn(usize) -> Option<Site>,
    ) -> Input {
        let Some(row) = rows.first() else { return self.group(0, Vec::new()) };
        if let Test::Group(need) = row.test {
            let mut inputs = Vec::with_capacity(members(rows).count());
            let mut start = first + 1;
            for member in members(rows) {
                inputs.push(self.condition(member, start, is_negated, site));
                start += member.len();
            }
            let need = if is_negated { (inputs.len() + 1).saturating_sub(need as usize) } else { need as usize };
            return self.group(need, inputs);
        }
        let is_counter = |signal: usize| matches!(self.rules.signals[signal].source, Source::Counter);
        let bound = match row.test {
            Test::Done(_) | Test::Flag(_) | Test::Unlocked(_) => Some(1),
            Test::Level(level) => Some(level.into()),
            Test::AtLeast(signal, bound) if is_counter(signal.index()) => Some(bound.ceil() as i64),
            Test::AtMost(signal, bound) if is_counter(signal.index()) => Some((bound.floor() as i64).saturating_add(1)),
            _ => None,
        };
        match tested(row).zip(bound) {
            Some(((var, is_high), bound)) => {
                self.mention(Fact { var, is_high: is_high != is_negated, bound }, site(first))
            }
            None => self.group(0, Vec::new()),
        }
    }

    fn mention(&mut self, fact: Fact, site: Option<Site>) -> Input {
        let from = *self.facts.entry(fact).or_insert_with(|| {
            self.needs.nodes.push(Node { role: Role::Fact(fact), threshold: 0, inputs: Vec::new() });
            self.unsupplied.push((self.needs.nodes.len() - 1, fact));
            self.needs.nodes.len() - 1
        });
        self.needs.mentions.extend(site.map(|site| (from, site)));
        Input { from, weight: 1, site }
    }

    fn supply(&mut self, node: usize, fact: Fact) {
        let rules = self.rules;
        let start = match fact.var {
            Var::Flag(flag) if rules.flags[flag].external => return,
            Var::Unlock(unlock) if rules.unlocks[unlock].external => return,
            Var::Level if fact.is_high => rules.levels.last().map_or(i64::MAX, i64::from),
            Var::Level => rules.levels.at(0).into(),
            Var::Flag(flag) => rules.flags[flag].initial.into(),
            Var::Signal(signal) => rules.signals[signal].initial.unwrap_or_default() as i64,
            Var::Done(_) | Var::Unlock(_) | Var::Item(_) => 0,
        };
        let gap = if fact.is_high { fact.bound.saturating_sub(start) } else { start.saturating_sub(fact.bound) + 1 };
        if gap <= 0 {
            return;
        }
        let inputs = match fact.var {
            Var::Item(item) => self.sources(item),
            var => {
                let writes = rules.writes(var).iter().filter(|write| (write.amount > 0) == fact.is_high);
                let inputs = writes.map(|write| {
                    let (from, is_once) = match rules.mission_of(write.actor) {
                        Some(mission) if write.is_at_turn_in => {
                            (self.needs.finish(write.actor), !rules.missions[mission].repeatable)
                        }
                        Some(mission) => (self.needs.accept(mission), false),
                        None => (self.group(0, Vec::new()).from, false),
                    };
                    Input { from, weight: if is_once { write.amount.unsigned_abs() } else { ENDLESS }, site: None }
                });
                inputs.collect()
            }
        };
        self.needs.nodes[node].threshold = gap as u64;
        self.needs.nodes[node].inputs = inputs;
    }

    fn sources(&mut self, item: usize) -> Vec<Input> {
        let rules = self.rules;
        let mut inputs = Vec::new();
        for drop in &rules.supplies[&item].drops {
            inputs.push(Input { weight: ENDLESS, ..self.condition(&drop.when, 0, false, &|_| None) });
        }
        for gift in &rules.supplies[&item].gifts {
            let mission = gift.mission.index();
            let weight = if rules.missions[mission].repeatable { ENDLESS } else { gift.count.into() };
            let needs = vec![
                plain(self.needs.finish(Actor::Mission(mission))),
                self.condition(&gift.when, 0, false, &|_| None),
            ];
            if weight > 0 {
                inputs.push(Input { weight, ..self.group(2, needs) });
            }
        }
        for write in rules.writes(Var::Item(item)).iter().filter(|write| write.amount > 0) {
            let Actor::Exchange(exchange) = write.actor else { continue };
            let exchange = &rules.exchanges[exchange];
            let mut needs = vec![self.condition(&exchange.when, 0, false, &|_| None)];
            for stack in exchange.takes.iter().filter(|stack| rules.supplies.contains_key(&stack.item.index())) {
                let fact = Fact { var: Var::Item(stack.item.index()), is_high: true, bound: stack.count.into() };
                needs.push(self.mention(fact, None));
            }
            inputs.push(Input { weight: ENDLESS, ..self.group(needs.len(), needs) });
        }
        inputs
    }
}

/// Forcing ignores `fail_when`, and a `Retry` on the phase or around it keeps it playing however often it fails.
fn can_be_forced_while_failing(phases: &[PhaseRecord], phase: usize) -> bool {
    let mut around = std::iter::successors(Some(&phases[phase]), |inner| Some(&phases[inner.parent? as usize]));
    phases[phase].until.iter().any(|row| matches!(row.test, Test::Manual))
        && around.any(|phase| matches!(phase.on_fail, OnFail::Retry))
}

/// For each phase, whether every way through the encounter has to meet its `until`.
pub fn unavoidable_phases(phases: &[PhaseRecord]) -> Vec<bool> {
    let mut is_unavoidable: Vec<bool> = Vec::with_capacity(phases.len());
    // For each list, the furthest place that a phase so far can jump to. The last is for the outermost list.
    let mut furthest = vec![0; phases.len() + 1];
    for (index, phase) in phases.iter().enumerate() {
        let parent = phase.parent.map(|parent| parent as usize);
        let furthest = &mut furthest[parent.unwrap_or(phases.len())];
        let has_way_out = phase.skippable || matches!(phase.on_fail, OnFail::Continue | OnFail::Goto(_));
        is_unavoidable.push(index >= *furthest && !has_way_out && parent.is_none_or(|parent| is_unavoidable[parent]));
        for branch in &phase.branches {
            *furthest = branch.to.map_or(usize::MAX, |to| to as usize).max(*furthest);
        }
        if let OnFail::Goto(to) = phase.on_fail {
            *furthest = (to as usize).max(*furthest);
        }
    }
    is_unavoidable
}
