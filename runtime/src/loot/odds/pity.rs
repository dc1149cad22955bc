//! What pity counters add to a table's odds.
//!
//! A guaranteed drop counts for every outcome that it can be: guaranteed gear may be epic, and a guaranteed epic is
//! gear. It also resets any other counter that it satisfies. So each outcome has a few counters that bear on it, and
//! their misses form a Markov `chain`. That needs to know which of their outcomes a roll has together, which follows
//! from the chance of each union of them.

use std::collections::{BTreeMap, BTreeSet};

use super::chain::{Chain, Guarantee, exact_sets};
use super::chance::{Chance, Tries};
use super::{Outcome, PityEffect, TableOdds, WAIT_CHANCES, evaluate, tries_for};
use crate::bundle::link::Link;
use crate::loot::format::ArchivedGuaranteeRecord;
use crate::loot::looter::Scope;
use crate::loot::{Drops, LootTable, Looter, Pity, PityCounter};
use crate::{Bundle, Rng};

/// Past either of these, what pity adds is sampled.
const MAX_CHAINED_COUNTERS: usize = 4;
const MAX_STATES: u64 = 1_000_000;
const SAMPLED_ROLLS: u32 = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Shares,
    Waits,
}

struct Counter {
    outcome: Outcome,
    after: u32,
    /// The chance that its guaranteed drop is each outcome.
    pays: BTreeMap<Outcome, f64>,
}

/// An outcome that pity can drop.
struct Touched {
    outcome: Outcome,
    /// The positions of the counters that bear on it, in the table's order.
    counters: Vec<usize>,
    method: Method,
}

enum Method {
    /// One counter waits for just this outcome.
    Own,
    /// For each subset of the counters' outcomes and this one, the number of their union.
    Chain(Vec<usize>),
    Sampled,
}

/// Numbers each different union of outcomes. No member of one contains another.
#[derive(Default)]
struct Unions(BTreeMap<Vec<Outcome>, usize>);

/// `odds` are those of `tables` without pity.
pub fn add(
    bundle: &Bundle,
    tables: &[Link<LootTable>],
    looter: &Looter,
    is_wanted: impl Fn(Outcome) -> bool,
    detail: Detail,
    odds: &mut [TableOdds],
) {
    let mut unions = Unions::default();
    let mut plans = Vec::new();
    for (table, odds) in tables.iter().zip(odds) {
        let counters = open_counters(bundle, *table, looter);
        let outcomes: BTreeSet<_> = counters.iter().flat_map(|counter| counter.pays.keys().copied()).collect();
        let outcomes = outcomes.into_iter().filter(|outcome| is_wanted(*outcome));
        let touched: Vec<_> = outcomes.map(|outcome| plan(bundle, outcome, &counters, &mut unions)).collect();
        if !touched.is_empty() {
            plans.push((*table, odds, counters, touched));
        }
    }

    let pitied: Vec<_> = plans.iter().map(|(table, ..)| *table).collect();
    let mut by_luck = unions.chances(bundle, &pitied, looter).into_iter();
    let members: BTreeMap<_, _> = unions.0.iter().map(|(members, number)| (*number, members)).collect();
    for (table, odds, counters, touched) in plans {
        let by_luck = by_luck.next().unwrap_or_default();
        let sampled = sample(bundle, table, looter, &touched);
        let mut long_runs = BTreeMap::new();
        for Touched { outcome, counters: bearing, method } in touched {
            let odds = odds.0.entry(outcome).or_default();
            let own: Vec<_> = bearing.iter().map(|position| &counters[*position]).collect();
            let guarantees = own.iter().filter(|counter| outcome.contains(bundle, counter.outcome));
            let is_certain = odds.at_least_one >= 1.0 - 1e-12;
            odds.guaranteed_within = guarantees.clone().map(|it| if is_certain { 1 } else { it.after + 1 }).min();
            // If every counter waits for some of it, none is reset before the first one drops.
            let needs_waits = detail == Detail::Waits && guarantees.count() < own.len();
            odds.pity = match method {
                Method::Own => {
                    let mean_wait = Tries::of(odds.at_least_one, u64::from(own[0].after) + 1).mean_wait;
                    let share = (1.0 / mean_wait - odds.at_least_one).max(0.0);
                    PityEffect { share, count: share, waits: None }
                }
                Method::Chain(unions) => {
                    let luck = exact_sets(&unions, |union| by_luck.get(union).map_or(0.0, |it| it.at_least_one));
                    let paid = |counter: &&Counter| {
                        let chance = |union: &usize| members[union].iter().filter_map(|it| counter.pays.get(it)).sum();
                        let is_narrower =
                            |other: Outcome| other != counter.outcome && counter.outcome.contains(bundle, other);
                        let narrower =
                            own.iter().enumerate().map(|(bit, it)| usize::from(is_narrower(it.outcome)) << bit);
                        Guarantee { after: counter.after, narrower: narrower.sum(), pays: exact_sets(&unions, chance) }
                    };
                    let chain = Chain::new(&luck, &own.iter().map(paid).collect::<Vec<_>>());
                    let [share, count] = chain.gains(long_runs.entry(bearing).or_insert_with(|| chain.long_run()));
                    PityEffect { share, count, waits: needs_waits.then(|| chain.waits(odds.at_least_one + share)) }
                }
                Method::Sampled => {
                    let [share, count] = sampled.get(&outcome).copied().unwrap_or_default();
                    let waits = WAIT_CHANCES.map(|chance| tries_for(chance, odds.at_least_one + share) as f32);
                    PityEffect { share, count, waits: needs_waits.then_some(waits) }
                }
            };
        }
    }
}

fn open_counters(bundle: &Bundle, table: Link<LootTable>, looter: &Looter) -> Vec<Counter> {
    let scope = Scope::new(bundle, looter, &[]);
    let counter = |link: &Link<PityCounter>| {
        let record = bundle.record(*link);
        if !scope.passes(&record.gate) {
            return None;
        }
        let outcome = record.outcome(bundle);
        let mut pays = BTreeMap::from([(outcome, 1.0)]);
        if let ArchivedGuaranteeRecord::Gear(catalog, pins) = &record.guarantees {
            let mut scope = scope;
            scope.level = bundle.record(*catalog).gear_level(scope.level, 0);
            let chances = bundle.view(*catalog).outcome_chances(pins.to_native(), &scope);
            pays.extend(chances.into_iter().filter(|(_, chance)| *chance > 0.0));
        }
        Some(Counter { outcome, after: record.after.to_native(), pays })
    };
    bundle.shared_of(table).pity.get(table.index()).iter().filter_map(counter).collect()
}

fn plan(bundle: &Bundle, outcome: Outcome, counters: &[Counter], unions: &mut Unions) -> Touched {
    // A counter bears on the outcome if it can drop it, or can satisfy another counter that does bear on it.
    let mut bearing = BTreeSet::new();
    let mut unread = vec![outcome];
    while let Some(event) = unread.pop() {
        for (position, counter) in counters.iter().enumerate() {
            if counter.pays.contains_key(&event) && bearing.insert(position) {
                unread.push(counter.outcome);
            }
        }
    }
    let bearing = Vec::from_iter(bearing);
    let events: Vec<_> = bearing.iter().map(|position| counters[*position].outcome).chain([outcome]).collect();
    let states = bearing.iter().map(|position| u64::from(counters[*position].after) + 1).fold(1, u64::saturating_mul);
    let method = if events == [outcome; 2] {
        Method::Own
    } else if bearing.len() > MAX_CHAINED_COUNTERS || states > MAX_STATES {
        Method::Sampled
    } else {
        Method::Chain((0..1 << events.len()).map(|subset| unions.number(bundle, &events, subset)).collect())
    };
    Touched { outcome, counters: bearing, method }
}

impl Unions {
    /// For the `events` whose bits are in `subset`.
    fn number(&mut self, bundle: &Bundle, events: &[Outcome], subset: usize) -> usize {
        let chosen = events.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
        let chosen: BTreeSet<_> = chosen.map(|(_, event)| *event).collect();
        let is_inside = |inner: Outcome| chosen.iter().any(|outer| *outer != inner && outer.contains(bundle, inner));
        let next = self.0.len();
        *self.0.entry(chosen.iter().copied().filter(|event| !is_inside(*event)).collect()).or_insert(next)
    }

    /// For each table, the odds that a roll has any member of each union.
    fn chances(&self, bundle: &Bundle, tables: &[Link<LootTable>], looter: &Looter) -> Vec<BTreeMap<usize, Chance>> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let mut unions_of = BTreeMap::<_, Vec<_>>::new();
        for (members, number) in &self.0 {
            for member in members {
                unions_of.entry(*member).or_default().push(*number);
            }
        }
        evaluate::tables(bundle, tables, looter, |outcomes| {
            let mut sums = BTreeMap::<_, f64>::new();
            for (outcome, chance) in outcomes.into_iter().filter(|(_, chance)| chance.at_least_one > 0.0) {
                for number in unions_of.get(&outcome).into_iter().flatten() {
                    *sums.entry(*number).or_default() += chance.at_least_one;
                }
            }
            sums.into_iter().map(|(number, sum)| (number, Chance::new(sum, sum))).collect()
        })
    }
}

/// For each outcome that is too much for a chain: the share of seeded rolls that have it only through pity, and
/// the mean count that pity adds.
fn sample(
    bundle: &Bundle,
    table: Link<LootTable>,
    looter: &Looter,
    touched: &[Touched],
) -> BTreeMap<Outcome, [f64; 2]> {
    let sampled = touched.iter().filter(|it| matches!(it.method, Method::Sampled));
    let mut gains: BTreeMap<_, _> = sampled.map(|it| (it.outcome, [0.0; 2])).collect();
    if gains.is_empty() {
        return gains;
    }
    let counters = bundle.shared_of(table).pity.get(table.index());
    let table: LootTable = bundle.view(table);
    let (mut pity, mut drops, mut rng) = (Pity::new(bundle), Drops::for_table(&table), Rng::from_seed(0));
    for _ in 0..SAMPLED_ROLLS {
        _ = table.roll_for(looter.without_pity(), &mut rng, &mut drops);
        let lucky = drops.len();
        pity.count_roll(counters, looter, &mut rng, &mut drops);
        if drops.len() == lucky {
            continue;
        }
        for (outcome, [share, count]) in &mut gains {
            let paid = drops.iter().skip(lucky).filter(|loot| loot.is(*outcome)).count();
            if paid > 0 && !drops.iter().take(lucky).any(|loot| loot.is(*outcome)) {
                *share += 1.0 / f64::from(SAMPLED_ROLLS);
            }
            *count += paid as f64 / f64::from(SAMPLED_ROLLS);
        }
    }
    gains
}
