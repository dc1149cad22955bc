//! Works out the odds of each node from those of its parts.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::chance::{self, Race};
use super::{Odds, Outcome, TableOdds};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::loot::loot_table::{ArchivedDropNode as Node, ArchivedDropNodes};
use crate::loot::weighted::ArchivedWeighted;
use crate::loot::{GearCatalog, LootTable, Looter};

type Chances = BTreeMap<Outcome, Odds>;

/// The odds of each of `tables`: of everything, or of `only` one outcome.
pub fn tables(bundle: &Bundle, tables: &[Link<LootTable>], looter: &Looter, only: Option<Outcome>) -> Vec<TableOdds> {
    let Some(shared) = bundle.shared::<LootTable>() else { return Vec::new() };
    let mut evaluation = Evaluation { bundle, shared, looter, only, nodes: HashMap::new() };
    let root = |table: &Link<LootTable>| bundle.record(*table).root.to_native() as usize;

    let mut order = Vec::new();
    let mut unseen: Vec<_> = tables.iter().map(root).collect();
    while let Some(node) = unseen.pop() {
        let progress = evaluation.nodes.entry(node).or_default();
        progress.users += 1;
        if progress.users == 1 {
            order.push(node);
            unseen.extend(evaluation.parts(node).into_iter().map(|(part, _)| part));
        }
    }
    // A node's parts always come before it.
    order.sort_unstable();
    for node in order {
        let chances = evaluation.node(node);
        evaluation.nodes.entry(node).or_default().chances = chances;
    }
    let with_pity = |table| {
        let chances = Rc::unwrap_or_clone(evaluation.take(root(table)));
        evaluation.with_pity(*table, chances)
    };
    tables.iter().map(with_pity).collect()
}

struct Evaluation<'a> {
    bundle: &'a Bundle,
    shared: &'a ArchivedDropNodes,
    looter: &'a Looter<'a>,
    only: Option<Outcome>,
    nodes: HashMap<usize, Progress>,
}

#[derive(Default)]
struct Progress {
    /// Those that have yet to take `chances`. The last can change them in place.
    users: usize,
    chances: Rc<Chances>,
}

impl Evaluation<'_> {
    /// The nodes that this one can lead to for this looter, each with its weight.
    fn parts(&self, node: usize) -> Vec<(usize, f64)> {
        let sole = |node: &rkyv::Archived<u32>| (node.to_native() as usize, 1.0);
        match &self.shared.nodes[node] {
            Node::Nothing | Node::Item(_) | Node::Stack { .. } | Node::Currency { .. } | Node::Gear { .. } => {
                Vec::new()
            }
            Node::Table(table) => vec![sole(&self.bundle.record(*table).root)],
            Node::All(run) => run.of(&self.shared.children).iter().map(sole).collect(),
            Node::OneOf(run) | Node::OneOfOpen(run) | Node::Distinct { of: run, .. } => {
                let is_open = |entry: &&ArchivedWeighted| {
                    entry.weight > 0.0 && self.shared.is_in_draw(entry, self.looter, self.bundle)
                };
                let open = run.of(&self.shared.entries).iter().filter(is_open);
                open.map(|entry| (entry.value(), entry.weight.to_native())).collect()
            }
            Node::Gated { gate, .. }
                if !self.looter.passes(&self.shared.gates[gate.to_native() as usize], self.bundle) =>
            {
                Vec::new()
            }
            Node::Chance { node, .. }
            | Node::Repeat { node, .. }
            | Node::Gated { node, .. }
            | Node::GatedEntry { node, .. } => vec![sole(node)],
        }
    }

    fn take(&mut self, node: usize) -> Rc<Chances> {
        let progress = self.nodes.entry(node).or_default();
        progress.users = progress.users.saturating_sub(1);
        if progress.users == 0 { std::mem::take(&mut progress.chances) } else { progress.chances.clone() }
    }

    fn node(&mut self, node: usize) -> Rc<Chances> {
        let (parts, weights): (Vec<_>, Vec<_>) =
            self.parts(node).into_iter().map(|(part, weight)| (self.take(part), weight)).unzip();
        let bundle = self.bundle;
        Rc::new(match &self.shared.nodes[node] {
            Node::Item(item) => self.leaf([(Outcome::Item(bundle.handle(*item)), counted(1, 1))]),
            Node::Stack { item, min, max } => {
                self.leaf([(Outcome::Item(bundle.handle(*item)), counted(min.into(), max.into()))])
            }
            Node::Currency { currency, min, max } => {
                self.leaf([(Outcome::Currency(bundle.handle(*currency)), counted(min.into(), max.into()))])
            }
            Node::Gear { catalog, pins, .. } => self.gear(*catalog, pins.to_native().rarity),
            Node::Nothing | Node::Table(_) | Node::Gated { .. } | Node::GatedEntry { .. } => {
                return parts.into_iter().next().unwrap_or_default();
            }
            Node::All(_) => all(parts),
            Node::Distinct { min, .. } if usize::from(*min) >= parts.len() => all(parts),
            Node::OneOf(_) | Node::OneOfOpen(_) | Node::Distinct { min: 1, max: 1, .. } => {
                let total: f64 = weights.iter().sum();
                mixed(parts, weights.iter().map(|weight| weight / total))
            }
            Node::Distinct { min, max, .. } => distinct(&parts, &Race::new(&weights, (*min).into(), (*max).into())),
            Node::Chance { p, .. } => mixed(parts, [p.to_native()]),
            Node::Repeat { min, max, .. } => {
                let (min, max) = (min.to_native(), max.to_native());
                let repeat = |once: &Odds| {
                    odds(once.expected * counted(min, max).expected, chance::repeated(once.at_least_one, min, max))
                };
                self.leaf(parts.iter().flat_map(|part| part.iter()).map(|(outcome, once)| (*outcome, repeat(once))))
            }
        })
    }

    fn gear(&self, catalog: Link<GearCatalog>, pinned: Option<u8>) -> Chances {
        let rarities = self.bundle.record(catalog).rarity_draw.iter();
        let rarities = rarities.filter(|entry| pinned.is_none_or(|pinned| entry.value() == pinned.into()));
        let total: f64 = rarities.clone().map(|entry| entry.weight.to_native()).sum();
        let catalog = self.bundle.handle(catalog);
        let shares =
            rarities.map(|entry| (Outcome::GearOfRarity(catalog, entry.value()), entry.weight.to_native() / total));
        self.leaf(shares.chain([(Outcome::Gear(catalog), 1.0)]).map(|(outcome, share)| (outcome, odds(share, share))))
    }

    fn leaf(&self, chances: impl IntoIterator<Item = (Outcome, Odds)>) -> Chances {
        chances.into_iter().filter(|(outcome, odds)| odds.expected > 0.0 && self.wants(*outcome)).collect()
    }

    fn wants(&self, outcome: Outcome) -> bool {
        self.only.is_none_or(|only| only == outcome)
    }

    fn with_pity(&self, table: Link<LootTable>, mut chances: Chances) -> TableOdds {
        for counter in self.bundle.record(table).pity.iter().map(|counter| self.bundle.record(*counter)) {
            let outcome = counter.outcome(self.bundle);
            if self.wants(outcome) && self.looter.passes(&counter.gate, self.bundle) {
                let within = &mut chances.entry(outcome).or_default().guaranteed_within;
                *within = Some(within.unwrap_or(u32::MAX).min(counter.after.to_native() + 1));
            }
        }
        TableOdds(chances)
    }
}

/// Rounding can leave a sum of shares a hair above 1.
fn odds(expected: f64, at_least_one: f64) -> Odds {
    Odds { expected, at_least_one: at_least_one.min(1.0), guaranteed_within: None }
}

/// A count from `min` to `max`.
fn counted(min: u32, max: u32) -> Odds {
    let (min, max) = (f64::from(min), f64::from(max));
    odds((min + max) / 2.0, if min > 0.0 { 1.0 } else { max / (max + 1.0) })
}

/// The smaller parts are added to the largest, so a long chain of tables is not copied at each link.
fn all(mut parts: Vec<Rc<Chances>>) -> Chances {
    let Some(largest) = (0..parts.len()).max_by_key(|part| parts[*part].len()) else { return Chances::new() };
    let mut chances = Rc::unwrap_or_clone(parts.swap_remove(largest));
    for (outcome, part) in parts.iter().flat_map(|part| part.iter()) {
        let sum = chances.entry(*outcome).or_default();
        *sum = odds(sum.expected + part.expected, chance::either(sum.at_least_one, part.at_least_one));
    }
    chances
}

/// Each part with its own chance, when no two can both drop an outcome.
fn mixed(parts: Vec<Rc<Chances>>, shares: impl IntoIterator<Item = f64>) -> Chances {
    let mut parts: Vec<_> = parts.into_iter().zip(shares).filter(|(_, share)| *share > 0.0).collect();
    let Some(largest) = (0..parts.len()).max_by_key(|part| parts[*part].0.len()) else { return Chances::new() };
    let (largest, share) = parts.swap_remove(largest);
    let mut chances = Rc::unwrap_or_clone(largest);
    chances.values_mut().for_each(|part| *part = odds(share * part.expected, share * part.at_least_one));
    for (part, share) in parts {
        for (outcome, part) in part.iter() {
            let sum = chances.entry(*outcome).or_default();
            *sum = odds(sum.expected + share * part.expected, sum.at_least_one + share * part.at_least_one);
        }
    }
    chances
}

fn distinct(parts: &[Rc<Chances>], race: &Race) -> Chances {
    if parts.iter().all(|part| part.is_empty()) {
        return Chances::new();
    }
    let mut chances = mixed(parts.to_vec(), race.drawn_before_any_hit(&vec![0.0; parts.len()]));
    // Where several entries can drop an outcome, only the first that does may count toward its chance.
    // Outcomes that come from the same entries with the same chances share one integral.
    let mut known = HashMap::new();
    for (outcome, odds) in &mut chances {
        let hits: Vec<_> = parts.iter().map(|part| part.get(outcome).map_or(0.0, |odds| odds.at_least_one)).collect();
        if hits.iter().filter(|hit| **hit > 0.0).count() > 1 {
            let any_hit = || race.drawn_before_any_hit(&hits).iter().zip(&hits).map(|(first, hit)| first * hit).sum();
            let key: Vec<_> = hits.iter().map(|hit| hit.to_bits()).collect();
            odds.at_least_one = f64::min(*known.entry(key).or_insert_with(any_hit), 1.0);
        }
    }
    chances
}
