//! The consequences for drop odds.
//!
//! One weight in a table that every monster uses changes more odds than the bundle has bytes. So tables are compared
//! one at a time, from the edit outwards, for as long as the budget lasts.

use std::collections::{BTreeMap, HashMap};

use fwc_compiler::measure::loot_dependencies;
use fwc_runtime::loot::{GearCatalog, LootTable, Odds, Outcome, Reads};
use fwc_runtime::{Bundle, Handle, Kind};

use super::edits::Edits;
use super::players::{Player, players};
use super::{CHANCE, Consequence, Consequences, MEAN_DROPS, differ, is_far_larger};
use crate::terminal::counted;

/// In nodes and outcomes, over every table and player.
const BUDGET: usize = 4_000_000;
/// Working any odds out costs about as much as so many of those.
const SETTING_UP: usize = 10;
/// No more tables are begun after this many consequences.
const MAX_LISTED: usize = 50_000;

pub fn compare([old, new]: [&Bundle; 2], edits: &Edits, all: &mut Consequences) {
    let affected = affected_tables(old, edits);
    let mut comparer = Comparer { old, new, successors: HashMap::new(), budget: BUDGET, is_cut: false };
    let mut found = Vec::new();
    for (nth, table) in affected.iter().enumerate() {
        let left = affected.len() - nth;
        if comparer.budget == 0 || found.len() >= MAX_LISTED {
            let tables = counted(left, "more loot table");
            all.omitted
                .push(format!("There were too many odds to compare them all. Those of {tables} may have changed."));
            break;
        }
        if let Ok(successor) = new.lookup(table.id()) {
            // One table with many flags must leave something for the others.
            let shares = [left.min(4), left].map(|tables| comparer.budget / tables);
            found.extend(comparer.table(&[table.clone(), successor], shares));
        }
    }
    if comparer.is_cut {
        all.omitted.push(
            "There were too many levels, flags and inputs to try them all, so other odds may have changed.".into(),
        );
    }
    let repins = |path: &&str| ["Gear.base", "Gear.maker", "Gear.level_offset"].iter().any(|pin| path.ends_with(pin));
    if affected.iter().any(|table| edits.fields(table.handle()).iter().any(repins)) {
        all.omitted.push("A table drops gear of another base, maker or level, which drop odds do not show.".into());
    }
    let reweighs = |table: &LootTable| {
        let catalogs = || Reads::of(old, [table.clone()]).catalogs.into_iter().filter_map(|it| old.get(it).ok());
        edits.fields(table.handle()).iter().any(|path| path.contains("With.inputs") || path.ends_with("With"))
            && catalogs().any(|catalog| !Reads::of_catalog(&catalog).inputs.is_empty())
    };
    if affected.iter().any(reweighs) {
        all.omitted.push("A table rolls gear with other inputs, and drop odds show only its rarity.".into());
    }
    found.sort_by(|a, b| a.subjects.iter().map(|it| it.as_str()).cmp(b.subjects.iter().map(|it| it.as_str())));
    all.found.extend(found);
}

/// Those that were edited, those that use an edited catalog, input or pity counter, and then those that hold any of
/// these, nearest first.
fn affected_tables(old: &Bundle, edits: &Edits) -> Vec<LootTable> {
    let tables: Vec<LootTable> = old.all().collect();
    let mut users = vec![Vec::new(); tables.len()];
    let mut order = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let mut reads = Reads::own(table);
        for nested in std::mem::take(&mut reads.nested) {
            users[nested.index()].push(index);
        }
        if edits.touch(loot_dependencies(std::slice::from_ref(table), &reads)) {
            order.push(index);
        }
    }
    order.sort_by_key(|index| edits.fields(tables[*index].handle()).is_empty());
    let mut is_listed = vec![false; tables.len()];
    for index in &order {
        is_listed[*index] = true;
    }
    let mut next = 0;
    while let Some(&index) = order.get(next) {
        order.extend(users[index].iter().filter(|user| !std::mem::replace(&mut is_listed[**user], true)));
        next += 1;
    }
    order.into_iter().map(|index| tables[index].clone()).collect()
}

struct Comparer<'a> {
    old: &'a Bundle,
    new: &'a Bundle,
    /// What each old outcome has become. One that is gone stands for itself.
    successors: HashMap<Outcome, Outcome>,
    budget: usize,
    /// Whether any table was not tried for every player.
    is_cut: bool,
}

/// A figure before and after, for one player.
#[derive(Clone, Copy)]
struct Sighting<'a> {
    player: &'a Player,
    figures: [f64; 2],
}

impl Sighting<'_> {
    fn size(&self) -> f64 {
        (self.figures[1] / self.figures[0]).ln().abs()
    }
}

impl Comparer<'_> {
    /// Tells each change for the plainest player who sees it, and again for one who sees a far larger change.
    /// `share` is the most work that it may take, and `fair_share` the most for the finer cases.
    fn table(&mut self, tables: &[LootTable; 2], [share, fair_share]: [usize; 2]) -> Vec<Consequence> {
        let reads = tables.each_ref().map(|table| Reads::of(table.bundle(), [table.clone()]));
        let nodes = reads[0].size + reads[1].size;
        let players = players(reads, [self.old, self.new], fair_share / (SETTING_UP + 2 * nodes));
        self.is_cut |= !players.is_complete;
        let mut spent = 0;
        // By outcome, and whether it is of the mean count: the first sighting, and the largest.
        let mut seen = BTreeMap::<_, [Sighting; 2]>::new();
        for player in &players.list {
            if spent > share {
                self.is_cut = true;
                break;
            }
            let both = self.odds(tables, player);
            spent += SETTING_UP + nodes + 2 * both.len();
            for (outcome, odds) in both {
                let chance = Sighting { player, figures: odds.map(|odds| odds.long_run_share()) };
                let mean = Sighting { player, figures: odds.map(|odds| odds.long_run_mean()) };
                // A mean that merely follows the chance says nothing more.
                let is_mean_news = !differ(chance.figures.map(Some)) || (mean.size() - chance.size()).abs() > 0.4;
                for (is_mean, sighting) in [(false, chance), (true, mean)] {
                    if differ(sighting.figures.map(Some)) && (!is_mean || is_mean_news) {
                        let [_, largest] = seen.entry((outcome, is_mean)).or_insert([sighting; 2]);
                        if sighting.size() > largest.size() {
                            *largest = sighting;
                        }
                    }
                }
            }
        }
        self.budget = self.budget.saturating_sub(spent + players.list.len());

        let mut found = Vec::new();
        for ((outcome, is_mean), [first, largest]) in seen {
            let is_news = is_far_larger(largest.figures, first.figures);
            for Sighting { player, figures } in [first].into_iter().chain(is_news.then_some(largest)) {
                let drop = name(self.new, outcome).or_else(|| name(self.old, outcome));
                let subjects = || vec![tables[1].id().into(), drop.into(), player.level.into()];
                let told = Consequence::of(if is_mean { &MEAN_DROPS } else { &CHANCE }, figures.map(Some), subjects);
                found.extend(told.map(|told| Consequence { terms: player.terms(), ..told }));
            }
        }
        found
    }

    fn odds(&mut self, [old, new]: &[LootTable; 2], player: &Player) -> BTreeMap<Outcome, [Odds; 2]> {
        let [before, after] = [old, new].map(|table| player.with_looter(table.bundle(), |it| table.long_run_odds(it)));
        let mut both: BTreeMap<_, _> = after.iter().map(|(outcome, odds)| (outcome, [Odds::default(), odds])).collect();
        for (outcome, odds) in before.iter() {
            let successor = || successor(self.old, outcome, self.new).unwrap_or(outcome);
            both.entry(*self.successors.entry(outcome).or_insert_with(successor)).or_default()[0] = odds;
        }
        both
    }
}

fn successor(old: &Bundle, outcome: Outcome, new: &Bundle) -> Option<Outcome> {
    fn handle<K: Kind>(old: &Bundle, handle: Handle<K>, new: &Bundle) -> Option<Handle<K>> {
        new.find(old.id(handle).ok()?).ok()
    }
    let catalogs = |catalog: Handle<GearCatalog>| old.get(catalog).ok().zip(new.get(handle(old, catalog, new)?).ok());
    match outcome {
        Outcome::Item(item) => handle(old, item, new).map(Outcome::Item),
        Outcome::Currency(currency) => handle(old, currency, new).map(Outcome::Currency),
        Outcome::Gear(catalog) => handle(old, catalog, new).map(Outcome::Gear),
        Outcome::GearOfRarity(catalog, rarity) => {
            let (old, new) = catalogs(catalog)?;
            new.of_rarity(old.rarities().nth(rarity)?).ok()
        }
        Outcome::Unique(catalog, unique) => {
            let (old, new) = catalogs(catalog)?;
            new.of_unique(old.uniques().nth(unique)?).ok()
        }
        _ => None,
    }
}

/// As `items/gem`. `None` for an outcome of another bundle.
fn name(bundle: &Bundle, outcome: Outcome) -> Option<String> {
    Some(match outcome {
        Outcome::Item(item) => format!("items/{}", bundle.id(item).ok()?),
        Outcome::Currency(currency) => format!("currencies/{}", bundle.id(currency).ok()?),
        Outcome::Gear(catalog) => format!("gear_catalogs/{}", bundle.id(catalog).ok()?),
        Outcome::GearOfRarity(catalog, rarity) => {
            let catalog = bundle.get(catalog).ok()?;
            format!("gear_catalogs/{} ({})", catalog.id(), catalog.rarities().nth(rarity)?)
        }
        Outcome::Unique(catalog, unique) => {
            let catalog = bundle.get(catalog).ok()?;
            format!("gear_catalogs/{} (unique {})", catalog.id(), catalog.uniques().nth(unique)?)
        }
        _ => format!("{outcome:?}"),
    })
}
