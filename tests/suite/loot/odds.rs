use std::collections::BTreeMap;

use fwc_runtime::loot::{self, Drops, Loot, LootTable, Looter, Odds, Outcome};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{built, bundle, bundle_from_json, get, sample_game};
use serde_json::{Value, json};

use super::{assert_close, assert_share, item, pick};

fn odds_of_gem(drop: &str) -> Odds {
    let bundle = bundle(&format!(r#"(items: {{ "gem": () }}, loot_tables: {{ "t": (drop: {drop}) }})"#));
    get::<LootTable>(&bundle, "t").odds(&Looter::default()).of(item(&bundle, "gem"))
}

#[test]
fn a_chance_of_one_in_a_trillion_keeps_its_digits() {
    let odds =
        odds_of_gem(r#"Repeat(min: 1, max: 3, drop: Chance(p: 1e-6, drop: Chance(p: 1e-6, drop: Item("gem"))))"#);
    assert_close(odds.expected, 2e-12);
    assert_close(odds.at_least_one, 2e-12);
}

#[test]
fn the_rolls_for_a_chance_are_the_fewest_that_reach_it() {
    let at = |p: f64| odds_of_gem(&format!(r#"Chance(p: {p}, drop: Item("gem"))"#));
    let rolls = |odds: Odds| [0.0, 0.5, 0.75, 0.95, 1.0].map(|chance| odds.rolls_for(chance));
    assert_eq!(rolls(at(0.01)), [Some(0), Some(69), Some(138), Some(299), None]);
    assert_eq!(rolls(at(0.5)), [Some(0), Some(1), Some(2), Some(5), None]);
    assert_eq!(rolls(at(1.0)), [Some(0), Some(1), Some(1), Some(1), Some(1)]);
    assert_eq!(rolls(at(0.0)), [Some(0), None, None, None, None]);
    assert_eq!([-0.1, 1.1, f64::NAN].map(|chance| at(0.5).rolls_for(chance)), [None; 3]);
}

#[test]
fn drawing_every_entry_is_exactly_certain() {
    let odds =
        odds_of_gem(r#"Distinct(min: 2, max: 2, of: [(weight: 1e-9, drop: Item("gem")), (weight: 7, drop: Nothing)])"#);
    assert_eq!((odds.expected, odds.at_least_one), (1.0, 1.0));
}

#[test]
fn the_sources_of_an_item_come_likeliest_first_and_agree_with_each_table() {
    let (bundle, looter) = (built(sample_game()), Looter::at_level(9));
    let core = item(&bundle, "ember_core");
    let sources = loot::sources(&bundle, core, &looter);
    let ids: Vec<_> = sources.iter().map(|(table, _)| bundle.id(*table).unwrap()).collect();
    assert_eq!(ids, ["kiln_warden", "warden"]);
    for (table, odds) in loot::every_table_odds(&bundle, &looter) {
        assert_eq!(odds, bundle.get(table).unwrap().odds(&looter));
        assert_eq!(odds.of(core), sources.iter().find(|it| it.0 == table).map_or(Odds::default(), |it| it.1));
    }
}

/// Checks every outcome's frequency and mean, and that nothing else drops.
fn assert_rolls_match(table: &LootTable, level: u32, are_flags_set: bool, rolls: usize) {
    let is_set = |_| are_flags_set;
    let looter = || Looter::at_level(level).flags(&is_set);
    let odds: Vec<_> = table.odds(&looter()).iter().collect();
    let (mut rng, mut drops) = (Rng::from_seed(level.into()), Drops::for_table(table));
    let mut tallies = vec![(0, 0.0, 0.0); odds.len()];
    for _ in 0..rolls {
        table.roll_for(looter(), &mut rng, &mut drops).unwrap();
        assert!(drops.iter().all(|loot| odds.iter().any(|(outcome, _)| loot.is(*outcome))));
        for ((outcome, _), (hits, sum, squares)) in odds.iter().zip(&mut tallies) {
            let amount = |loot| match loot {
                Loot::Item { count, .. } | Loot::Currency { amount: count, .. } => f64::from(count),
                _ => 1.0,
            };
            let count: f64 = drops.iter().filter(|loot| loot.is(*outcome)).map(amount).sum();
            (*hits, *sum, *squares) = (*hits + usize::from(count > 0.0), *sum + count, *squares + count * count);
        }
    }
    for ((outcome, odds), (hits, sum, squares)) in odds.iter().zip(tallies) {
        // Too few hits are not normally distributed.
        if odds.at_least_one * rolls as f64 > 20.0 {
            assert_share(hits, rolls, odds.at_least_one);
            let mean = sum / rolls as f64;
            let deviation = ((squares / rolls as f64 - mean * mean) / rolls as f64).sqrt();
            assert!((mean - odds.expected).abs() <= 5.0 * deviation + 1e-12, "{outcome:?}: {mean} is not {odds:?}");
        }
    }
}

#[test]
fn seeded_rolls_of_the_sample_game_match_its_odds() {
    for table in built(sample_game()).all::<LootTable>() {
        assert_rolls_match(&table, 1, false, 3000);
        assert_rolls_match(&table, 12, true, 3000);
    }
}

const LEVEL: u32 = 5;
const TABLES: usize = 80;

/// A drop of every shape, which may use the `earlier` tables.
fn random_drop(rng: &mut Rng, depth: u32, earlier: usize) -> Value {
    let entries = |rng: &mut Rng, count: u64| -> Vec<Value> {
        let entry = |_| {
            let mut entry =
                json!({ "weight": pick(rng, &[0.01, 1.0, 2.5, 40.0]), "drop": random_drop(rng, depth - 1, earlier) });
            if rng.below(4) == 0 {
                entry["when"] = json!({ "min_level": pick(rng, &[LEVEL, LEVEL + 1]) });
            }
            entry
        };
        (0..count).map(entry).collect()
    };
    let (id, min) = (pick(rng, &["a", "a", "a", "b"]), rng.below(3));
    let max = min + rng.below(2);
    match if depth == 0 { rng.below(4) } else { 4 + rng.below(6) } {
        0 => json!("Nothing"),
        1 => json!({ "Stack": { "item": id, "min": min, "max": max } }),
        2 if earlier > 0 => json!({ "Table": format!("t{}", rng.below(earlier.min(8) as u64)) }),
        2 | 3 => json!({ "Item": id }),
        4 => json!({ "All": [random_drop(rng, depth - 1, earlier), random_drop(rng, depth - 1, earlier)] }),
        5 => json!({ "OneOf": entries(rng, 3) }),
        6 => json!({ "Distinct": { "min": min, "max": max, "of": entries(rng, 4) } }),
        7 => {
            json!({ "Chance": { "p": pick(rng, &[0.1, 0.5, 0.9, 1.0]), "drop": random_drop(rng, depth - 1, earlier) } })
        }
        8 => json!({ "Repeat": { "min": min, "max": max, "drop": random_drop(rng, depth - 1, earlier) } }),
        _ => {
            json!({ "Gated": { "when": { "max_level": pick(rng, &[4, 5, 5, 6]) }, "drop": random_drop(rng, depth - 1, earlier) } })
        }
    }
}

fn random_tables() -> (Value, Bundle) {
    let mut rng = Rng::from_seed(11);
    let table = |index| {
        let (depth, earlier) = if index < 8 { (1, 0) } else { (2, index) };
        (format!("t{index}"), json!({ "drop": random_drop(&mut rng, depth, earlier) }))
    };
    let tables: Value = (0..TABLES).map(table).collect();
    let bundle = bundle_from_json(&json!({ "items": { "a": {}, "b": {} }, "loot_tables": tables }));
    (tables, bundle)
}

/// The chance of each count of item "a".
type Counts = BTreeMap<u64, f64>;

fn none() -> Counts {
    [(0, 1.0)].into()
}

fn both(first: &Counts, second: &Counts) -> Counts {
    mix(first.iter().map(|(count, p)| (*p, second.iter().map(|(more, p)| (count + more, *p)).collect())))
}

fn mix(cases: impl IntoIterator<Item = (f64, Counts)>) -> Counts {
    let (mut all, mut total) = (Counts::new(), 0.0);
    for (weight, counts) in cases {
        total += weight;
        counts.into_iter().for_each(|(count, p)| *all.entry(count).or_default() += weight * p);
    }
    if total == 0.0 { none() } else { all.into_iter().map(|(count, p)| (count, p / total)).collect() }
}

/// Follows every order of drawing.
fn drawn(entries: &[(f64, Counts)], count: u64) -> Counts {
    let first = |(index, (weight, counts)): (usize, &(f64, Counts))| {
        (*weight, both(counts, &drawn(&[&entries[..index], &entries[index + 1..]].concat(), count - 1)))
    };
    if count == 0 { none() } else { mix(entries.iter().enumerate().map(first)) }
}

fn enumerated(drop: &Value, tables: &Value) -> Counts {
    let Some((variant, fields)) = drop.as_object().and_then(|drop| drop.iter().next()) else { return none() };
    let range = || fields["min"].as_u64().unwrap()..=fields["max"].as_u64().unwrap();
    let inner = || enumerated(&fields["drop"], tables);
    let open = |entries: &Value| -> Vec<_> {
        let open = entries.as_array().unwrap().iter().filter(|entry| entry["when"]["min_level"] != LEVEL + 1);
        open.map(|entry| (entry["weight"].as_f64().unwrap(), enumerated(&entry["drop"], tables))).collect()
    };
    match variant.as_str() {
        "Item" => [(u64::from(fields == "a"), 1.0)].into(),
        "Stack" if fields["item"] == "a" => mix(range().map(|count| (1.0, [(count, 1.0)].into()))),
        "Table" => enumerated(&tables[fields.as_str().unwrap()]["drop"], tables),
        "All" => both(&enumerated(&fields[0], tables), &enumerated(&fields[1], tables)),
        "OneOf" => drawn(&open(fields), 1),
        "Distinct" => mix(range().map(|count| (1.0, drawn(&open(&fields["of"]), count)))),
        "Chance" => mix([(fields["p"].as_f64().unwrap(), inner()), (1.0 - fields["p"].as_f64().unwrap(), none())]),
        "Repeat" => mix(range().map(|times| (1.0, (0..times).fold(none(), |sum, _| both(&sum, &inner()))))),
        "Gated" if fields["when"]["max_level"] != LEVEL - 1 => inner(),
        _ => none(),
    }
}

#[test]
fn the_odds_of_random_tables_equal_those_from_following_every_path() {
    let (tables, bundle) = random_tables();
    let (a, mut uncertain): (Outcome, _) = (item(&bundle, "a"), 0);
    for table in bundle.all::<LootTable>() {
        let counts = enumerated(&tables[table.id()]["drop"], &tables);
        let odds = table.odds(&Looter::at_level(LEVEL)).of(a);
        assert_close(odds.expected, counts.iter().map(|(count, p)| *count as f64 * p).sum());
        assert_close(odds.at_least_one, counts.range(1..).map(|(_, p)| p).sum());
        uncertain += usize::from(0.0 < odds.at_least_one && odds.at_least_one < 1.0);
    }
    assert!(uncertain > TABLES / 3, "only {uncertain} tables leave anything to chance");
}

#[test]
fn seeded_rolls_of_random_tables_match_their_odds() {
    random_tables().1.all::<LootTable>().for_each(|table| assert_rolls_match(&table, LEVEL, false, 2000));
}
