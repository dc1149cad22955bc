//! Combining odds inside a `Limit`, where what a part adds depends on how many drops came before it.
//!
//! Each figure becomes a series with one term for each amount of room, and rolling one part after another is a
//! convolution of their series. Terms past the limit cannot matter, and are cut off.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::chance::{Chance, Chances, Race, add_product};
use super::plan::Rule;

/// The odds of a node under a limit. Every series has as many terms as the limit.
#[derive(Clone)]
pub struct Limited<K> {
    /// Term n is the chance of exactly n drops.
    counts: Vec<f64>,
    outcomes: BTreeMap<K, Series>,
}

#[derive(Clone)]
struct Series {
    /// Term n is the mean amount of the outcome in the first n + 1 drops.
    expected: Vec<f64>,
    /// Term n is the chance that the first n + 1 drops have it.
    hit: Vec<f64>,
    /// Term n is the chance of exactly n drops, none of them the outcome.
    missed: Vec<f64>,
}

pub fn combine<K: Ord + Copy>(rule: Rule<K>, mut parts: Vec<Rc<Limited<K>>>, limit: usize) -> Rc<Limited<K>> {
    let sequence = |parts: &[Rc<Limited<K>>]| parts.iter().fold(Limited::nothing(limit), |sum, part| sum.then(part));
    Rc::new(match rule {
        Rule::Drop(chance, outcomes) => Limited::one_drop(chance, outcomes, limit),
        Rule::All if parts.len() == 1 => return parts.remove(0),
        Rule::All => sequence(&parts),
        Rule::Mix(shares, none) => {
            let nothing = Limited::nothing(limit);
            let parts: Vec<_> =
                shares.into_iter().zip(parts.iter().map(Rc::as_ref)).chain([(none, &nothing)]).collect();
            Limited::mix(&parts, limit)
        }
        Rule::Distinct(race) => Limited::distinct(&parts, &race, limit),
        Rule::Repeat { min, max } => sequence(&parts).repeated(min, max),
        Rule::Limit => parts.first().map_or_else(|| Limited::nothing(limit), |inner| inner.widened(limit)),
    })
}

impl<K: Ord + Copy> Limited<K> {
    /// The odds when all the room is used.
    pub fn chances(&self) -> Chances<K> {
        let last = self.limit() - 1;
        let odds = self.outcomes.iter().map(|(outcome, it)| (*outcome, Chance::new(it.expected[last], it.hit[last])));
        odds.filter(|(_, odds)| odds.expected > 0.0).collect()
    }

    fn limit(&self) -> usize {
        self.counts.len()
    }

    fn nothing(limit: usize) -> Self {
        Self::one_drop(0.0, Vec::new(), limit)
    }

    fn one_drop(chance: f64, outcomes: Vec<(K, Chance)>, limit: usize) -> Self {
        let none_or_one =
            |one: f64| [1.0 - chance, one].into_iter().chain([0.0].into_iter().cycle()).take(limit).collect();
        let series = |odds: Chance| Series {
            expected: vec![odds.expected; limit],
            hit: vec![odds.at_least_one; limit],
            missed: none_or_one((chance - odds.at_least_one).max(0.0)),
        };
        let outcomes = outcomes.into_iter().map(|(outcome, odds)| (outcome, series(odds))).collect();
        Self { counts: none_or_one(chance), outcomes }
    }

    /// The series of an outcome that this cannot drop.
    fn never(&self) -> Series {
        Series { expected: vec![0.0; self.limit()], hit: vec![0.0; self.limit()], missed: self.counts.clone() }
    }

    fn then(&self, next: &Self) -> Self {
        let product = |a: &[f64], b: &[f64]| {
            let mut product = vec![0.0; self.limit()];
            add_product(&mut product, a, b, 1.0);
            product
        };
        let (never_first, never_next) = (self.never(), next.never());
        let mut outcomes = BTreeMap::new();
        for outcome in self.outcomes.keys().chain(next.outcomes.keys()) {
            outcomes.entry(*outcome).or_insert_with(|| {
                let first = self.outcomes.get(outcome).unwrap_or(&never_first);
                let second = next.outcomes.get(outcome).unwrap_or(&never_next);
                let mut both = Series { missed: product(&first.missed, &second.missed), ..first.clone() };
                add_product(&mut both.expected, &self.counts, &second.expected, 1.0);
                add_product(&mut both.hit, &first.missed, &second.hit, 1.0);
                both
            });
        }
        Self { counts: product(&self.counts, &next.counts), outcomes }
    }

    /// One of the parts, each with its chance.
    fn mix(parts: &[(f64, &Self)], limit: usize) -> Self {
        let add = |sum: &mut [f64], terms: &[f64], share: f64| add_product(sum, &[1.0], terms, share);
        let mut mixed = Self { counts: vec![0.0; limit], outcomes: BTreeMap::new() };
        for (share, part) in parts {
            add(&mut mixed.counts, &part.counts, *share);
        }
        // Each outcome starts as if no part dropped it, so that a part costs only as much as its own outcomes.
        let never = mixed.never();
        for (share, part) in parts {
            for (outcome, series) in &part.outcomes {
                let sum = mixed.outcomes.entry(*outcome).or_insert_with(|| never.clone());
                add(&mut sum.expected, &series.expected, *share);
                add(&mut sum.hit, &series.hit, *share);
                for (sum, (count, missed)) in sum.missed.iter_mut().zip(part.counts.iter().zip(&series.missed)) {
                    *sum = (*sum - share * (count - missed)).max(0.0);
                }
            }
        }
        mixed
    }

    /// By doubling, so that it takes time in proportion to the digits of the counts.
    fn repeated(&self, min: u32, max: u32) -> Self {
        let (at_least, _) = self.runs(min.into());
        let (_, further) = self.runs(u64::from(max - min) + 1);
        at_least.then(&further)
    }

    /// A run of exactly `count` rolls, and one whose length is any below `count` with equal chance.
    fn runs(&self, count: u64) -> (Self, Self) {
        let limit = self.limit();
        let (mut exact, mut shorter) = (Self::nothing(limit), Self::nothing(limit));
        let mut length = 0.0;
        for bit in (0..u64::BITS - count.leading_zeros()).rev() {
            shorter = Self::mix(&[(0.5, &shorter), (0.5, &exact.then(&shorter))], limit);
            exact = exact.then(&exact);
            length *= 2.0;
            if count >> bit & 1 == 1 {
                shorter = Self::mix(&[(length / (length + 1.0), &shorter), (1.0 / (length + 1.0), &exact)], limit);
                exact = exact.then(self);
                length += 1.0;
            }
        }
        (exact, shorter)
    }

    fn distinct(parts: &[Rc<Self>], race: &Race, limit: usize) -> Self {
        let counts: Vec<_> = parts.iter().map(|part| &part.counts[..]).collect();
        let nevers: Vec<_> = parts.iter().map(|part| part.never()).collect();
        let all_outcomes: BTreeSet<_> = parts.iter().flat_map(|part| part.outcomes.keys()).collect();
        let series = |outcome: &K| {
            let own = || parts.iter().zip(&nevers).map(|(part, never)| part.outcomes.get(outcome).unwrap_or(never));
            let expected: Vec<_> = own().map(|series| &series.expected[..]).collect();
            let hit: Vec<_> = own().map(|series| &series.hit[..]).collect();
            let missed: Vec<_> = own().map(|series| &series.missed[..]).collect();
            Series {
                expected: race.sum_over_drawn(&counts, &expected, limit),
                hit: race.sum_over_drawn(&missed, &hit, limit),
                missed: race.product_of_drawn(&missed, limit),
            }
        };
        let outcomes = all_outcomes.into_iter().map(|outcome| (*outcome, series(outcome))).collect();
        Self { counts: race.product_of_drawn(&counts, limit), outcomes }
    }

    /// This, stopping at its own limit, inside a limit that is at least as large.
    fn widened(&self, limit: usize) -> Self {
        let flat = |terms: &[f64]| (0..limit).map(|term| terms[term.min(terms.len() - 1)]).collect();
        // Whatever chance the shorter counts leave is that of stopping at the inner limit.
        let stopping = |terms: &[f64], whole: f64| {
            let mut terms = terms.to_vec();
            terms.push((whole - terms.iter().sum::<f64>()).max(0.0));
            terms.resize(limit, 0.0);
            terms
        };
        let series = |it: &Series| Series {
            expected: flat(&it.expected),
            hit: flat(&it.hit),
            missed: stopping(&it.missed, 1.0 - it.hit[self.limit() - 1]),
        };
        let outcomes = self.outcomes.iter().map(|(outcome, inner)| (*outcome, series(inner))).collect();
        Self { counts: stopping(&self.counts, 1.0), outcomes }
    }
}
