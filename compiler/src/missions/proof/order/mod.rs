//! Suggests an order in which to accept and turn in missions.
//!
//! It sees each mission as played once, and leaves out what goes on inside. That makes it quick on thousands of
//! missions, and sometimes wrong, which does no harm: an order counts only once a real campaign has played it.

mod precedence;
mod solver;

use std::collections::BTreeMap;

use foldhash::HashMap;
use solver::Solver;

use super::needs::{Fact, Input, Needs, Role};
use super::rules::{Actor, Rules, Var, tested};

/// Past these, a need is left for the play to find out about.
const MAX_FLAG_CLAUSES: usize = 2000;
const MAX_SUM_VARIABLES: usize = 20_000;
const MAX_DEPTH: usize = 72;
const MAX_NESTED_ITEMS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Accept(usize),
    /// With accepting it, if that has no event of its own.
    TurnIn(usize),
}

pub struct Scheduler {
    solver: Solver,
    /// For each mission, the variable that says it is played, and its events.
    missions: Vec<Scheduled>,
    /// Every mission, in the order to try them.
    pub ranked: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Scheduled {
    is_played: usize,
    accept: usize,
    turn_in: usize,
}

impl Scheduler {
    pub fn new(rules: &Rules, needs: &Needs, reach: &[Option<usize>]) -> Self {
        let ranked = rank(rules, needs, reach);
        let mut solver = Solver::new(2 * ranked.len());
        let mut missions = vec![Scheduled::default(); ranked.len()];
        for (rank, &mission) in ranked.iter().enumerate() {
            let record = &rules.missions[mission];
            // Accepting early gets past a test that will not hold later. It is left alone where accepting does more.
            let can_lapse = record.requires.iter().filter_map(tested).any(|(var, _)| matches!(var, Var::Flag(_)));
            let accept = if can_lapse && record.encounter.is_none() { 2 * rank } else { 2 * rank + 1 };
            missions[mission] = Scheduled { is_played: solver.variable(), accept, turn_in: 2 * rank + 1 };
        }
        let mut last_writes: HashMap<usize, BTreeMap<usize, bool>> = HashMap::default();
        for mission in 0..missions.len() {
            for (var, write) in rules.writes_of(Actor::Mission(mission)) {
                if let Var::Flag(flag) = var {
                    last_writes.entry(flag).or_default().insert(mission, write.amount > 0);
                }
            }
        }
        let mut encoder = Encoder { rules, needs, solver, missions: &missions, last_writes, edges: HashMap::default() };
        for mission in 0..missions.len() {
            encoder.mission(mission);
        }
        Self { solver: encoder.solver, missions, ranked }
    }

    /// An order that plays as many of `goals` as fit together, preferring the earlier, and only what they need.
    pub fn schedule(&mut self, goals: &[usize], work: &mut usize) -> Vec<Event> {
        let goals: Vec<_> = goals.iter().map(|mission| self.missions[*mission].is_played).collect();
        self.solver.solve(&goals, work);
        *work = work.saturating_sub(self.missions.len());
        let mut events = Vec::new();
        for (mission, scheduled) in self.missions.iter().enumerate().filter(|(_, it)| self.solver.is_true(it.is_played))
        {
            if scheduled.accept != scheduled.turn_in {
                events.push((self.solver.position(scheduled.accept), Event::Accept(mission)));
            }
            events.push((self.solver.position(scheduled.turn_in), Event::TurnIn(mission)));
        }
        events.sort_unstable_by_key(|(position, _)| *position);
        events.into_iter().map(|(_, event)| event).collect()
    }
}

/// The missions as they come within reach, but each after those that it needs and those that forbid it.
fn rank(rules: &Rules, needs: &Needs, reach: &[Option<usize>]) -> Vec<usize> {
    let count = rules.missions.len();
    let mut earlier = vec![Vec::new(); count];
    for mission in 0..count {
        let mut waiting = vec![needs.accept(mission)];
        while let Some(node) = waiting.pop() {
            match needs.nodes[node].role {
                Role::Fact(Fact { var: Var::Done(other), is_high: true, .. }) => earlier[mission].push(other),
                Role::Fact(Fact { var: Var::Done(other), is_high: false, .. }) => earlier[other].push(mission),
                Role::Fact(_) => {}
                _ => waiting.extend(needs.nodes[node].necessary().map(|input| input.from)),
            }
        }
    }
    let mut waiting: Vec<_> = (0..count).map(|mission| (mission, false)).collect();
    waiting.sort_by_key(|(mission, _)| {
        std::cmp::Reverse(reach[needs.finish(Actor::Mission(*mission))].unwrap_or(usize::MAX))
    });
    let mut is_visited = vec![false; count];
    let mut ranked = Vec::with_capacity(count);
    while let Some((mission, is_ready)) = waiting.pop() {
        if is_ready {
            ranked.push(mission);
        } else if !std::mem::replace(&mut is_visited[mission], true) {
            waiting.push((mission, true));
            waiting.extend(earlier[mission].iter().map(|other| (*other, false)));
        }
    }
    ranked
}

struct Encoder<'a> {
    rules: &'a Rules,
    needs: &'a Needs,
    solver: Solver,
    missions: &'a [Scheduled],
    /// For each flag, the value that each mission leaves it at.
    last_writes: HashMap<usize, BTreeMap<usize, bool>>,
    edges: HashMap<(usize, usize), usize>,
}

/// Who has a need, and when.
#[derive(Clone, Copy)]
struct Asker {
    mission: usize,
    event: usize,
    /// The need is inside the mission, rather than in its `requires`.
    is_inside: bool,
    depth: usize,
    nested_items: usize,
}

impl Encoder<'_> {
    fn mission(&mut self, mission: usize) {
        let Scheduled { is_played, accept, turn_in } = self.missions[mission];
        if accept != turn_in {
            let edge = self.edge(accept, turn_in);
            self.solver.imply(&[is_played], &[edge]);
        }
        let asker = Asker { mission, event: accept, is_inside: false, depth: 0, nested_items: 0 };
        self.inputs(is_played, self.needs.accept(mission), asker);
        let needs = self.needs;
        for input in &needs.nodes[needs.finish(Actor::Mission(mission))].inputs[1..] {
            self.require(is_played, input.from, Asker { event: turn_in, is_inside: true, ..asker });
        }
    }

    fn edge(&mut self, before: usize, after: usize) -> usize {
        *self.edges.entry((before, after)).or_insert_with(|| self.solver.edge(before, after))
    }

    /// Makes `when` imply that a node holds.
    fn require(&mut self, when: usize, node: usize, mut asker: Asker) {
        asker.depth += 1;
        match self.needs.nodes[node].role {
            _ if asker.depth > MAX_DEPTH => {}
            Role::Accept(other) if other == asker.mission && asker.is_inside => {}
            Role::Accept(other) | Role::Finish(Actor::Mission(other)) => self.played_before(when, other, asker.event),
            Role::Fact(Fact { var: Var::Flag(flag), is_high, .. }) => self.flag(when, flag, is_high, asker),
            Role::Fact(Fact { var: var @ (Var::Done(_) | Var::Unlock(_)), is_high: false, .. }) => {
                let writers = self.rules.writes(var).iter().filter_map(|write| self.rules.mission_of(write.actor));
                for other in writers.filter(|other| *other != asker.mission).collect::<Vec<_>>() {
                    let edge = self.edge(self.missions[asker.mission].turn_in, self.missions[other].turn_in);
                    self.solver.imply(&[when, self.missions[other].is_played], &[edge]);
                }
            }
            Role::Fact(Fact { var: Var::Item(_), .. }) if asker.nested_items == MAX_NESTED_ITEMS => {}
            Role::Fact(Fact { var: Var::Item(_), .. }) => {
                self.inputs(when, node, Asker { nested_items: asker.nested_items + 1, ..asker });
            }
            _ => self.inputs(when, node, asker),
        }
    }

    fn played_before(&mut self, when: usize, mission: usize, event: usize) {
        let edge = self.edge(self.missions[mission].turn_in, event);
        self.solver.imply(&[when], &[self.missions[mission].is_played]);
        self.solver.imply(&[when], &[edge]);
    }

    fn inputs(&mut self, when: usize, index: usize, asker: Asker) {
        let node = &self.needs.nodes[index];
        if node.threshold == 0 {
            return;
        }
        if node.total() < node.threshold {
            return self.solver.imply(&[when], &[]);
        }
        if node.necessary().count() == node.inputs.len() {
            return node.inputs.iter().for_each(|input| self.require(when, input.from, asker));
        }
        let mut inputs: Vec<&Input> = node.inputs.iter().collect();
        inputs.sort_by_key(|input| self.lateness(input.from, 0));
        let options = inputs.into_iter().map(|input| {
            let option = self.solver.variable();
            self.require(option, input.from, asker);
            (option, input.weight.min(node.threshold))
        });
        let options: Vec<_> = options.collect();
        if options.iter().all(|(_, weight)| *weight == node.threshold) {
            let options: Vec<_> = options.iter().map(|(option, _)| *option).collect();
            return self.solver.imply(&[when], &options);
        }
        self.sum(when, &options, node.threshold);
    }

    /// Roughly how late in the campaign a node can first hold, so that the earliest option is tried first.
    fn lateness(&self, node: usize, depth: usize) -> usize {
        let node = &self.needs.nodes[node];
        match node.role {
            Role::Accept(mission) | Role::Finish(Actor::Mission(mission)) => self.missions[mission].turn_in,
            _ if depth == 3 => 0,
            _ => node.inputs.iter().take(8).map(|input| self.lateness(input.from, depth + 1)).max().unwrap_or(0),
        }
    }

    /// Makes `when` imply that the weights of the true options add up to `threshold`.
    fn sum(&mut self, when: usize, options: &[(usize, u64)], threshold: u64) {
        let mut left: u128 = options.iter().map(|(_, weight)| u128::from(*weight)).sum();
        let width = (MAX_SUM_VARIABLES / options.len()).max(1);
        // For each amount, a variable that says that the options still to come give that much.
        let mut amounts = BTreeMap::from([(threshold, when)]);
        for &(option, weight) in options {
            left -= u128::from(weight);
            let mut next = BTreeMap::new();
            for (amount, variable) in amounts {
                if amount > weight {
                    let rest = *next.entry(amount - weight).or_insert_with(|| self.solver.variable());
                    self.solver.imply(&[variable], &[rest]);
                }
                if left >= amount.into() && next.len() < width {
                    let rest = *next.entry(amount).or_insert_with(|| self.solver.variable());
                    self.solver.imply(&[variable], &[option, rest]);
                } else {
                    self.solver.imply(&[variable], &[option]);
                }
            }
            amounts = next;
        }
    }

    /// A flag has a value if it starts with it or a mission gives it, and no mission changes it in between.
    fn flag(&mut self, when: usize, flag: usize, value: bool, asker: Asker) {
        let rules = self.rules;
        let mut givers = rules.writes(Var::Flag(flag)).iter().filter(|write| (write.amount > 0) == value);
        let comes_by_itself = givers.any(|write| match write.actor {
            Actor::Mission(mission) => mission == asker.mission && asker.is_inside && !write.is_at_turn_in,
            _ => true,
        });
        if comes_by_itself || rules.flags[flag].external {
            return;
        }
        let others =
            self.last_writes.get(&flag).into_iter().flatten().filter(|(mission, _)| **mission != asker.mission);
        let (mut givers, takers): (Vec<_>, Vec<_>) =
            others.map(|(mission, is_set)| (*mission, *is_set)).partition(|it| it.1 == value);
        givers.sort_by_key(|(mission, _)| {
            let event = self.missions[*mission].turn_in;
            (event > asker.event, event.abs_diff(asker.event))
        });
        givers.truncate((MAX_FLAG_CLAUSES / (takers.len() + 1)).max(1));
        let from_start = (rules.flags[flag].initial == value).then_some(None);
        let mut options = Vec::new();
        for giver in from_start.into_iter().chain(givers.into_iter().map(|(mission, _)| Some(mission))) {
            let option = self.solver.variable();
            if let Some(giver) = giver {
                self.played_before(option, giver, asker.event);
            }
            for (taker, _) in &takers {
                let taker = self.missions[*taker];
                let mut ways = vec![self.edge(asker.event, taker.turn_in)];
                ways.extend(giver.map(|giver| self.edge(taker.turn_in, self.missions[giver].turn_in)));
                self.solver.imply(&[option, taker.is_played], &ways);
            }
            options.push(option);
        }
        self.solver.imply(&[when], &options);
    }
}
