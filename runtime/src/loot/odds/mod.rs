//! Exact odds, computed from the tables.

mod chain;
mod chance;
mod evaluate;
mod limited;
mod pity;
mod plan;
mod unlimited;

use std::collections::BTreeMap;

use self::chance::Chance;
use self::pity::Detail;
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

impl Outcome {
    /// Whether every drop that is `inner` is this too. Two outcomes that are not nested have no drop in common.
    pub(super) fn contains(self, bundle: &Bundle, inner: Self) -> bool {
        match (self, inner) {
            (Self::Gear(catalog), Self::GearOfRarity(own, _) | Self::Unique(own, _)) => catalog == own,
            (Self::GearOfRarity(catalog, rarity), Self::Unique(own, unique)) => {
                catalog == own && bundle.get(own).is_ok_and(|own| own.record().uniques[unique].rarity() == rarity)
            }
            _ => self == inner,
        }
    }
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
    pity: PityEffect,
}

/// What guaranteed drops add to an outcome over a long run.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct PityEffect {
    /// The share of rolls that have it only through pity.
    share: f64,
    count: f64,
    /// The rolls that each of `WAIT_CHANCES` takes, where luck and `guaranteed_within` do not tell them.
    waits: Option<Waits>,
}

const WAIT_CHANCES: [f64; 20] =
    [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99];

/// Whole numbers, which may be past any integer type.
type Waits = [f32; WAIT_CHANCES.len()];

/// The fewest independent tries, each with `each` of a hit, that give `chance` of any. It may be infinite.
fn tries_for(chance: f64, each: f64) -> f64 {
    if each >= chance {
        return 1.0;
    }
    // Rounding noise must not turn an exact answer into one more roll.
    libm::ceil(libm::log1p(-chance) / libm::log1p(-each) * (1.0 - 1e-13)).abs()
}

impl Odds {
    fn without_pity(Chance { expected, at_least_one }: Chance) -> Self {
        Self { expected, at_least_one, ..Self::default() }
    }

    /// The fewest rolls that give a new player at least this `chance` of one or more, pity included.
    /// `None` when no number of rolls does, or `chance` is not from 0 to 1.
    ///
    /// Where the pity of another outcome can drop this one, the answer is exact for multiples of 0.05 and for 0.99.
    /// For any other chance it may be higher than it need be.
    pub fn rolls_for(&self, chance: f64) -> Option<u64> {
        if chance <= 0.0 || !(0.0..=1.0).contains(&chance) {
            return (chance == 0.0).then_some(0);
        }
        let mut rolls = tries_for(chance, self.at_least_one);
        if let Some(waits) = &self.pity.waits {
            let step = WAIT_CHANCES.iter().position(|step| chance <= step + 1e-12).unwrap_or(WAIT_CHANCES.len() - 1);
            rolls = rolls.min(f64::from(waits[step]) * tries_for(chance - 1e-12, WAIT_CHANCES[step]));
        }
        let is_reached = rolls < u64::MAX as f64 && (chance < 1.0 || self.at_least_one == 1.0);
        is_reached.then_some(rolls as u64).into_iter().chain(self.guaranteed_within.map(u64::from)).min()
    }

    /// The share of rolls that have any over a long run of this table, with all that pity counters add.
    pub fn long_run_share(&self) -> f64 {
        (self.at_least_one + self.pity.share).min(1.0)
    }

    /// The mean count, or amount, per roll over a long run of this table, with all that pity counters add.
    pub fn long_run_mean(&self) -> f64 {
        self.expected + self.pity.count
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
        tables(self.bundle(), &[self.0.link()], looter, None, Detail::Waits).pop().unwrap_or_default()
    }

    /// As [`odds`](Self::odds), but quicker where there is pity, which [`Odds::rolls_for`] may then leave out.
    #[doc(hidden)]
    pub fn long_run_odds(&self, looter: &Looter) -> TableOdds {
        tables(self.bundle(), &[self.0.link()], looter, None, Detail::Shares).pop().unwrap_or_default()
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
    sources.sort_by(|(_, a), (_, b)| b.long_run_share().total_cmp(&a.long_run_share()));
    sources
}

fn every_table(
    bundle: &Bundle,
    looter: &Looter,
    only: Option<Outcome>,
) -> impl Iterator<Item = (Handle<LootTable>, TableOdds)> {
    let all: Vec<_> = (0..bundle.records::<LootTable>().len()).map(Link::new).collect();
    bundle.handles().zip(tables(bundle, &all, looter, only, Detail::Waits))
}

/// The odds of each of `tables`: of everything, or of `only` one outcome.
fn tables(
    bundle: &Bundle,
    tables: &[Link<LootTable>],
    looter: &Looter,
    only: Option<Outcome>,
    detail: Detail,
) -> Vec<TableOdds> {
    let is_wanted = |outcome: Outcome| only.is_none_or(|only| only == outcome);
    let by_luck = evaluate::tables(bundle, tables, looter, |mut outcomes| {
        outcomes.retain(|(outcome, chance)| chance.expected > 0.0 && is_wanted(*outcome));
        outcomes
    });
    let table_odds = |chances: chance::Chances<Outcome>| {
        TableOdds(chances.into_iter().map(|(outcome, chance)| (outcome, Odds::without_pity(chance))).collect())
    };
    let mut odds: Vec<_> = by_luck.into_iter().map(table_odds).collect();
    pity::add(bundle, tables, looter, is_wanted, detail, &mut odds);
    odds
}
