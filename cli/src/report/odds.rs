//! Drop odds. The page cannot run the game's rules, so each table's odds are worked out here for every case that a
//! reader can choose: each band of levels, setting of the flags and value of the inputs that the table reads.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fwc_runtime::loot::{LootInput, LootTable, Looter, Outcome, Reads, TableOdds};
use fwc_runtime::missions::Flag;
use fwc_runtime::{Bundle, Error, Handle};
use serde_json::{Map, Value, json};

use super::short;
use crate::figures::plainest_cases;

/// Rows of odds and cases on the page. This keeps it to a few megabytes.
const MAX_ROWS: usize = 150_000;
/// Nodes read, over every table and case. A table with few rows can still be large, behind a gate.
const MAX_NODES: usize = 4_000_000;
const MAX_CASES_A_TABLE: usize = 4096;
/// A curve that follows the level gets a band for each level, if it has at most this many.
const MAX_LEVELS_A_SLOPE: u32 = 200;
/// An input gets each whole number in its range, if there are at most this many.
const MAX_WHOLE_VALUES: f64 = 12.0;

/// The values on offer for each input that some table reads, with the default first.
type InputValues = BTreeMap<Handle<LootInput>, Vec<f64>>;

fn input_values(bundle: &Bundle, asked_for: &[(Handle<LootInput>, f64)]) -> Result<InputValues, Error> {
    let mut inputs = Reads::of(bundle, bundle.all()).inputs;
    for (input, values) in &mut inputs {
        let default = bundle.get(*input)?.default_value();
        let (first, last) = (values[0].ceil(), values[values.len() - 1]);
        if last - first <= MAX_WHOLE_VALUES {
            values.extend((0..).map(|step| first + f64::from(step)).take_while(|value| *value <= last));
        }
        values.extend(asked_for.iter().filter(|(asked, _)| asked == input).map(|(_, value)| value));
        values.sort_by(|a, b| (*a != default).cmp(&(*b != default)).then(a.total_cmp(b)));
        values.dedup();
    }
    Ok(inputs)
}

/// What one table's odds depend on.
struct Axes<'a> {
    /// The first level of each band.
    levels: Vec<u32>,
    /// Spans with too many levels for a band each. The odds change between their ends, so the page has none there.
    long_slopes: Vec<(u32, u32)>,
    flags: Vec<Handle<Flag>>,
    inputs: Vec<(Handle<LootInput>, &'a [f64])>,
    /// The nodes that the table reaches.
    size: usize,
}

/// A position on each axis: the band of levels, then 0 or 1 for each flag, then a value of each input.
type Case = Vec<usize>;

impl<'a> Axes<'a> {
    fn of(table: &LootTable, values: &'a InputValues) -> Self {
        let Reads { mut levels, slopes, flags, inputs, size, .. } = Reads::of(table.bundle(), [table.clone()]);
        let mut long_slopes = Vec::new();
        for (from, to) in slopes {
            if to - from <= MAX_LEVELS_A_SLOPE {
                levels.extend(from..to);
            } else {
                levels.insert(from + 1);
                long_slopes.push((from, to));
            }
        }
        let inputs = inputs.into_keys().map(|input| (input, &values[&input][..])).collect();
        Self { levels: levels.into_iter().collect(), long_slopes, flags: flags.into_iter().collect(), inputs, size }
    }

    /// The level comes first, so that it is varied last: it may have many bands.
    fn lengths(&self) -> Vec<usize> {
        let inputs = self.inputs.iter().map(|(_, values)| values.len());
        [self.levels.len()].into_iter().chain(self.flags.iter().map(|_| 2)).chain(inputs).collect()
    }

    fn has_one_answer(&self, case: &Case) -> bool {
        let level = self.levels[case[0]];
        !self.long_slopes.iter().any(|(from, to)| *from < level && level < *to)
    }

    fn odds(&self, table: &LootTable, case: &Case) -> TableOdds {
        let is_set = |flag| self.flags.iter().zip(&case[1..]).any(|(known, position)| *known == flag && *position == 1);
        let inputs = self.inputs.iter().zip(&case[1 + self.flags.len()..]);
        let inputs: Vec<_> = inputs.map(|((input, values), position)| (*input, values[*position])).collect();
        table.odds(&Looter::at_level(self.levels[case[0]]).flags(&is_set).inputs(&inputs))
    }
}

/// Numbers things in the order that they are first seen.
struct Numbering<T>(BTreeMap<T, usize>);

impl<T: Ord + Copy> Numbering<T> {
    fn index(&mut self, item: T) -> usize {
        let next = self.0.len();
        *self.0.entry(item).or_insert(next)
    }

    fn into_list(self) -> Vec<T> {
        let mut items: Vec<_> = self.0.into_iter().collect();
        items.sort_by_key(|(_, index)| *index);
        items.into_iter().map(|(item, _)| item).collect()
    }
}

pub fn odds(bundle: &Bundle, asked_for: &[(Handle<LootInput>, f64)]) -> Result<Value, Error> {
    // Every table gets its default case before any gets a second.
    let values = input_values(bundle, asked_for)?;
    let mut room = MAX_ROWS;
    let mut nodes_left = MAX_NODES;
    let mut tables = Vec::new();
    for table in innermost_first(bundle) {
        let (axes, default) = (Axes::of(&table, &values), table.odds(&Looter::default()));
        if default.iter().len() >= room || axes.size > nodes_left {
            break;
        }
        room -= default.iter().len() + 1;
        nodes_left -= axes.size;
        tables.push((axes, table, default));
    }
    tables.sort_by_key(|(_, table, _)| table.handle().index());
    let (shown, whole) = (tables.len(), bundle.handles::<LootTable>().len());
    let omitted = (shown < whole).then(|| {
        format!("To keep the page small, this has {shown} of {whole} loot tables. `fwc query odds` gives any table.")
    });

    let mut outcomes = Numbering(BTreeMap::new());
    let mut flags = Numbering(BTreeMap::new());
    let mut inputs = Numbering(BTreeMap::new());
    let mut varying = tables.iter().filter(|(axes, ..)| axes.lengths().iter().any(|length| *length > 1)).count();
    let mut described = Vec::new();
    for (axes, table, default) in tables {
        let mut cases = Cases::default();
        let all = plainest_cases(&axes.lengths(), MAX_CASES_A_TABLE.min(room + 1));
        cases.add(&all[0], rows(&default, &mut outcomes));
        if all.len() > 1 {
            let mut share = room / varying;
            let most_cases = nodes_left / varying / axes.size.max(1);
            varying -= 1;
            for case in all[1..].iter().filter(|case| axes.has_one_answer(case)).take(most_cases) {
                let odds = axes.odds(&table, case);
                let cost = odds.iter().len() + 1;
                if cost > share {
                    break;
                }
                share -= cost;
                room -= cost;
                nodes_left -= axes.size;
                cases.add(case, rows(&odds, &mut outcomes));
            }
        }
        described.push(json!({
            "id": table.id(), "levels": axes.levels, "cases": cases.keys, "odds": cases.odds,
            "flags": axes.flags.iter().map(|flag| flags.index(*flag)).collect::<Value>(),
            "inputs": axes.inputs.iter().map(|(input, _)| inputs.index(*input)).collect::<Value>(),
        }));
    }
    let input = |input| Ok(json!({ "id": bundle.id(input)?, "values": values[&input] }));
    Ok(json!({
        "tables": described,
        "outcomes": outcomes.into_list().into_iter().map(|outcome| named(bundle, outcome)).collect::<Result<Value, _>>()?,
        "flags": flags.into_list().into_iter().map(|flag| bundle.id(flag)).collect::<Result<Value, _>>()?,
        "inputs": inputs.into_list().into_iter().map(input).collect::<Result<Value, Error>>()?,
        "omitted": omitted,
    }))
}

/// The tables that hold no other, then those that others hold, and then the rest. In a game that is too large for the
/// page, the rest are thousands of monsters whose rows mostly repeat those of the tables that they share.
fn innermost_first(bundle: &Bundle) -> Vec<LootTable> {
    let mut tables: Vec<_> = bundle.all().map(|table| (Reads::own(&table).nested, table)).collect();
    let held: BTreeSet<_> = tables.iter().flat_map(|(nested, _)| nested).copied().collect();
    tables.sort_by_key(|(nested, table)| (!nested.is_empty(), !held.contains(&table.handle())));
    tables.into_iter().map(|(_, table)| table).collect()
}

/// One table's cases. Those with equal odds share them.
#[derive(Default)]
struct Cases {
    keys: Map<String, Value>,
    odds: Vec<Value>,
    positions: HashMap<Value, usize>,
}

impl Cases {
    fn add(&mut self, case: &Case, rows: Value) {
        let position = *self.positions.entry(rows.clone()).or_insert(self.odds.len());
        if position == self.odds.len() {
            self.odds.push(rows);
        }
        let key: Vec<_> = case.iter().map(usize::to_string).collect();
        self.keys.insert(key.join(","), position.into());
    }
}

/// The likeliest first.
fn rows(odds: &TableOdds, outcomes: &mut Numbering<Outcome>) -> Value {
    // Rounding must not make a likely drop certain.
    let share = |share: f64| if share > 0.999 { share.into() } else { short(share) };
    let mut odds: Vec<_> = odds.iter().collect();
    odds.sort_by(|(_, a), (_, b)| b.long_run_share().total_cmp(&a.long_run_share()));
    let rows = odds.into_iter().map(|(outcome, odds)| {
        json!([
            outcomes.index(outcome),
            share(odds.at_least_one),
            short(odds.expected),
            odds.rolls_for(0.95),
            odds.guaranteed_within,
            share(odds.long_run_share()),
        ])
    });
    rows.collect()
}

fn named(bundle: &Bundle, outcome: Outcome) -> Result<Value, Error> {
    let (id, name, kind): (_, String, _) = match outcome {
        Outcome::Item(item) => (bundle.id(item)?, bundle.get(item)?.name().into(), ""),
        Outcome::Currency(currency) => (bundle.id(currency)?, bundle.get(currency)?.name().into(), "currency"),
        Outcome::Gear(catalog) => (bundle.id(catalog)?, format!("any {}", bundle.id(catalog)?), "gear"),
        Outcome::GearOfRarity(catalog, rarity) => {
            let (id, catalog) = (bundle.id(catalog)?, bundle.get(catalog)?);
            (id, format!("{} {id}", catalog.rarities().nth(rarity).unwrap_or_default()), "gear")
        }
        Outcome::Unique(catalog, unique) => {
            let (id, catalog) = (bundle.id(catalog)?, bundle.get(catalog)?);
            (id, catalog.record().uniques[unique].name.as_str().into(), "unique")
        }
        _ => ("", format!("{outcome:?}"), ""),
    };
    Ok(json!({ "id": id, "name": name, "kind": kind }))
}
