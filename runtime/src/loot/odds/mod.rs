//! Exact odds: computed from the tables, never sampled.

mod chance;
mod evaluate;
mod limited;
mod plan;
mod unlimited;

use std::collections::BTreeMap;

use super::{Currency, GearCatalog, Item, LootTable, Looter};
use crate::bundle::link::Link;
use crate::{Bundle, Handle};

/// Something whose odds can be asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// An item.
    Item(Handle<Item>),
    /// A currency.
    Currency(Handle<Currency>),
    /// Any gear from a catalog.
    Gear(Handle<GearCatalog>),
    /// Gear from a catalog, with the rarity at this position in [`GearCatalog::rarities`].
    GearOfRarity(Handle<GearCatalog>, usize),
    /// The unique at this position in [`GearCatalog::uniques`].
    Unique(Handle<GearCatalog>, usize),
}

/// How often one roll of a table drops one [`Outcome`]. The default is never.
///
/// `expected` and `at_least_one` describe a roll on which no pity counter is due.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The mean count, or amount, per roll.
    pub expected: f64,
    /// The chance that a roll has any.
    pub at_least_one: f64,
    /// With a pity counter: any run of this many rolls has one.
    pub guaranteed_within: Option<u32>,
}

impl Odds {
    /// Rounding can leave a sum of shares a hair above 1.
    fn new(expected: f64, at_least_one: f64) -> Self {
        Self { expected, at_least_one: at_least_one.min(1.0), guaranteed_within: None }
    }

    /// The fewest rolls that give at least this `chance` of one or more, pity included.
    /// `None` when no number of rolls does, or `chance` is not from 0 to 1.
    pub fn rolls_for(&self, chance: f64) -> Option<u64> {
        if chance <= 0.0 || !(0.0..=1.0).contains(&chance) {
            return (chance == 0.0).then_some(0);
        }
        let by_luck = if self.at_least_one >= chance {
            1.0
        } else {
            // Rounding noise must not turn an exact answer into one more roll.
            libm::ceil(libm::log1p(-chance) / libm::log1p(-self.at_least_one) * (1.0 - 1e-13))
        };
        let by_luck = (by_luck < u64::MAX as f64).then_some(by_luck as u64);
        by_luck.into_iter().chain(self.guaranteed_within.map(u64::from)).min()
    }

    /// The share of rolls that have any over a long run, guaranteed ones included.
    pub fn long_run_share(&self) -> f64 {
        match self.guaranteed_within {
            None => self.at_least_one,
            // The mean wait is the sum of the chances of still waiting after 0, 1, 2... rolls.
            Some(rolls) => 1.0 / chance::Tries::of(self.at_least_one, rolls.into()).mean_wait,
        }
    }
}

/// The odds of everything that one table can drop.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TableOdds(BTreeMap<Outcome, Odds>);

impl TableOdds {
    /// The odds of one outcome: zero when it cannot drop.
    pub fn of(&self, outcome: Outcome) -> Odds {
        self.0.get(&outcome).copied().unwrap_or_default()
    }

    /// Every outcome that can drop: items, then currencies, then gear, each in id order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Outcome, Odds)> + Clone {
        self.0.iter().map(|(outcome, odds)| (*outcome, *odds))
    }
}

impl LootTable {
    /// The exact odds of one roll for this looter. It works each nested table out once, however
    /// often it is used. Inputs of another bundle are ignored. Allocates.
    pub fn odds(&self, looter: &Looter) -> TableOdds {
        let mut odds = evaluate::tables(self.bundle(), &[self.0.link()], looter, None);
        odds.pop().unwrap_or_default()
    }
}

/// [`LootTable::odds`] for every table, in id order, sharing the work on nested ones. Allocates.
#[doc(hidden)]
pub fn every_table_odds(bundle: &Bundle, looter: &Looter) -> Vec<(Handle<LootTable>, TableOdds)> {
    every_table(bundle, looter, None).collect()
}

/// The tables that can drop `outcome` for this looter, likeliest first. It takes time in proportion
/// to the size of the tables. Allocates.
pub fn sources(bundle: &Bundle, outcome: Outcome, looter: &Looter) -> Vec<(Handle<LootTable>, Odds)> {
    let tables = every_table(bundle, looter, Some(outcome));
    let mut sources: Vec<_> = tables.filter_map(|(table, odds)| Some((table, *odds.0.get(&outcome)?))).collect();
    sources.sort_by(|(_, a), (_, b)| b.at_least_one.total_cmp(&a.at_least_one));
    sources
}

fn every_table(
    bundle: &Bundle,
    looter: &Looter,
    only: Option<Outcome>,
) -> impl Iterator<Item = (Handle<LootTable>, TableOdds)> {
    let tables: Vec<_> = (0..bundle.records::<LootTable>().len()).map(Link::new).collect();
    bundle.handles().zip(evaluate::tables(bundle, &tables, looter, only))
}
