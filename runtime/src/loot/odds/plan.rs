//! Reading each node, for one looter, as a rule that combines the odds of its parts.

use std::collections::HashMap;

use rkyv::Archived;

use super::Outcome;
use super::chance::{Chance, Race};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::loot::format::{ArchivedDraw, ArchivedDropNode as Node, ArchivedDropNodes, ArchivedRun};
use crate::loot::looter::{InputOverride, Scope};
use crate::loot::{LootTable, Looter};

/// A node, with all else that its odds depend on. Sorting puts each after its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// Signed, so that inline items, which have the top bit set, sort first.
    node: i32,
    /// A position in `Planner::overrides`.
    overrides: u32,
    /// The drops that the enclosing `Limit`s allow, if there are any. Never 0.
    pub limit: Option<u8>,
}

/// `K` is what the odds are of.
pub enum Rule<K = Outcome> {
    /// At most one drop, with this chance, and the odds that it is each outcome.
    Drop(f64, Vec<(K, Chance)>),
    /// Each part, in order.
    All,
    /// At most one part, each with its chance. The second number is the chance of none.
    Mix(Vec<f64>, f64),
    Distinct(Race),
    /// The only part, from `min` to `max` times.
    Repeat {
        min: u32,
        max: u32,
    },
    /// The only part, whose case has the limit.
    Limit,
}

impl Rule {
    /// The same rule, with the odds of a single drop restated.
    pub fn map<K>(self, restate: impl Fn(Vec<(Outcome, Chance)>) -> Vec<(K, Chance)>) -> Rule<K> {
        match self {
            Self::Drop(chance, outcomes) => Rule::Drop(chance, restate(outcomes)),
            Self::All => Rule::All,
            Self::Mix(shares, none) => Rule::Mix(shares, none),
            Self::Distinct(race) => Rule::Distinct(race),
            Self::Repeat { min, max } => Rule::Repeat { min, max },
            Self::Limit => Rule::Limit,
        }
    }
}

pub struct Planner<'a> {
    bundle: &'a Bundle,
    nodes: &'a ArchivedDropNodes,
    looter: &'a Looter<'a>,
    /// Each different result of the `With`s around a node, sorted by input. The first is empty.
    overrides: Vec<Vec<InputOverride>>,
    positions: HashMap<Vec<(usize, u64)>, u32>,
}

impl<'a> Planner<'a> {
    pub fn new(bundle: &'a Bundle, nodes: &'a ArchivedDropNodes, looter: &'a Looter<'a>) -> Self {
        Self { bundle, nodes, looter, overrides: vec![Vec::new()], positions: HashMap::new() }
    }

    pub fn root(&self, table: Link<LootTable>) -> Case {
        Case { node: self.bundle.record(table).root.to_native().cast_signed(), overrides: 0, limit: None }
    }

    /// A case's rule and its parts.
    pub fn step(&mut self, case: Case) -> (Rule, Vec<Case>) {
        let (bundle, nodes) = (self.bundle, self.nodes);
        let mut scope = Scope::new(bundle, self.looter, &self.overrides[case.overrides as usize]);
        let part = |node: Archived<u32>| Case { node: node.to_native().cast_signed(), ..case };
        let only = |node: Archived<u32>| (Rule::All, vec![part(node)]);
        let nothing = (Rule::All, Vec::new());
        let node = match nodes.node(case.node.cast_unsigned().into()) {
            Node::Varying { node, min, max } => nodes.vary(node, [min, max], &scope),
            node => node,
        };
        match node {
            Node::Nothing | Node::Varying { .. } => nothing,
            Node::Item(item) => counted(Outcome::Item(bundle.handle(item)), 1, 1),
            Node::Stack { item, min, max } => counted(Outcome::Item(bundle.handle(item)), min.into(), max.into()),
            Node::Currency { currency, min, max } => {
                counted(Outcome::Currency(bundle.handle(currency)), min.into(), max.into())
            }
            Node::Gear { catalog, pins, level_offset } => {
                scope.level = bundle.record(catalog).gear_level(scope.level, level_offset.into());
                let chances = bundle.view(catalog).outcome_chances(pins.to_native(), &scope);
                let odds = chances.into_iter().map(|(outcome, chance)| (outcome, Chance::new(chance, chance)));
                (Rule::Drop(1.0, odds.collect()), Vec::new())
            }
            Node::Table(table) => only(bundle.record(table).root),
            Node::FirstOf(run) if !scope.passes_all() => {
                let first = run.of(&nodes.children).iter().find(|entry| nodes.applies(**entry, &scope));
                first.map_or(nothing, |entry| only(*entry))
            }
            Node::All(run) | Node::FirstOf(run) => {
                (Rule::All, run.of(&nodes.children).iter().copied().map(part).collect())
            }
            Node::OneOf(of) | Node::OneOfOpen { of, .. } => draw(nodes, of, 1, 1, case, &scope),
            Node::Distinct { min, max, of, .. } => draw(nodes, of, min.into(), max.into(), case, &scope),
            Node::Chance { node, p } => (Rule::Mix(vec![p.into()], 1.0 - p.to_native()), vec![part(node)]),
            Node::Repeat { node, min, max } => (Rule::Repeat { min: min.into(), max: max.into() }, vec![part(node)]),
            Node::Gated { gate, .. } if !nodes.is_open(gate, &scope) => nothing,
            Node::Gated { node, .. } | Node::GatedEntry { node, .. } | Node::VaryingEntry { node, .. } => only(node),
            Node::Limit { max: 0, .. } => nothing,
            Node::Limit { node, .. } if scope.passes_all() => only(node),
            Node::Limit { max, node } => {
                let limit = Some(case.limit.map_or(max, |outer| outer.min(max)));
                (Rule::Limit, vec![Case { limit, ..part(node) }])
            }
            Node::With { node, .. } if scope.passes_all() => only(node),
            Node::With { node, changes } => {
                (Rule::All, vec![Case { overrides: self.changed(case.overrides, changes), ..part(node) }])
            }
        }
    }

    /// The compiler limits how many different results the `With`s around one table can have.
    fn changed(&mut self, outer: u32, changes: ArchivedRun) -> u32 {
        let mut overrides = self.overrides[outer as usize].clone();
        for change in changes.of(&self.nodes.input_changes) {
            let changed = Scope::new(self.bundle, self.looter, &overrides).changed(change);
            overrides.retain(|(input, _)| *input != change.input);
            overrides.push(changed);
        }
        overrides.sort_by_key(|(input, _)| *input);
        let key = overrides.iter().map(|(input, value)| (input.index(), value.to_bits())).collect();
        *self.positions.entry(key).or_insert_with(|| {
            self.overrides.push(overrides);
            self.overrides.len() as u32 - 1
        })
    }
}

/// One drop with a count from `min` to `max`, where 0 is no drop.
fn counted(outcome: Outcome, min: u32, max: u32) -> (Rule, Vec<Case>) {
    let (min, max) = (f64::from(min), f64::from(max));
    let chance = if min > 0.0 { 1.0 } else { max / (max + 1.0) };
    (Rule::Drop(chance, vec![(outcome, Chance::new((min + max) / 2.0, chance))]), Vec::new())
}

fn draw(
    nodes: &ArchivedDropNodes,
    of: ArchivedDraw,
    min: usize,
    max: usize,
    case: Case,
    scope: &Scope,
) -> (Rule, Vec<Case>) {
    let (children, entries) = nodes.draw(of);
    let entries = children.iter().zip(entries);
    let part = |node: &Archived<u32>| Case { node: node.to_native().cast_signed(), ..case };
    let entries = entries.map(|(node, entry)| (part(node), nodes.weight(*node, entry, scope)));
    let (parts, weights): (Vec<_>, Vec<_>) = entries.filter(|(_, weight)| *weight > 0.0).unzip();
    // The order of drawing matters only under a limit.
    let rule = if parts.is_empty() || min >= parts.len() && case.limit.is_none() {
        Rule::All
    } else if (min, max) == (1, 1) {
        let total: f64 = weights.iter().sum();
        Rule::Mix(weights.iter().map(|weight| weight / total).collect(), 0.0)
    } else {
        Rule::Distinct(Race::new(&weights, min, max))
    };
    (rule, parts)
}
