//! The odds and the rolls of random tables with every sort of drop, against following every path through them.

use std::collections::BTreeMap;

use fwc_runtime::loot::{LootTable, Looter};
use fwc_runtime::{Bundle, Rng};
use fwc_tests::{bundle_from_json, get};
use serde_json::{Value, json};

use super::odds::assert_rolls_match;
use super::{item, pick};

const LEVEL: u32 = 5;
const LUCK: f64 = 1.5;
const TABLES: usize = 160;

/// A fixed number, or one that goes between two of the options.
fn number(rng: &mut Rng, options: &[f64]) -> Value {
    let mut option = || match pick(rng, options) {
        whole if whole.fract() == 0.0 => json!(whole as u64),
        other => json!(other),
    };
    let (from, to) = (option(), option());
    match rng.below(5) {
        0 => json!({ "By": { "input": "luck", "points": [[0.5, from], [2.5, to]] } }),
        1 => json!({ "By": { "input": "level", "points": [[2, from], [6, to]] } }),
        _ => from,
    }
}

fn condition(rng: &mut Rng) -> Value {
    match rng.below(3) {
        0 => json!({ "min_level": pick(rng, &[LEVEL, LEVEL + 1]) }),
        1 => json!({ "inputs": { "luck": { "min": pick(rng, &[1, 2]) } } }),
        _ => json!({ "inputs": { "luck": { "max": pick(rng, &[1, 2]) } } }),
    }
}

fn gate(rng: &mut Rng) -> Value {
    if rng.below(3) == 0 { json!({ "any_of": [condition(rng), condition(rng)] }) } else { condition(rng) }
}

/// A drop of every shape, which may use the `earlier` tables.
fn random_drop(rng: &mut Rng, depth: u32, earlier: usize) -> Value {
    let inner = |rng: &mut Rng| random_drop(rng, depth - 1, earlier);
    let entries = |rng: &mut Rng, count: u64, is_weighted: bool| -> Vec<Value> {
        let entry = |_| {
            let mut entry = json!({ "drop": inner(rng) });
            if is_weighted {
                entry["weight"] = number(rng, &[0.01, 1.0, 2.5, 40.0]);
            }
            if !is_weighted || rng.below(4) == 0 {
                entry["when"] = gate(rng);
            }
            entry
        };
        (0..count).map(entry).collect()
    };
    let (id, min, max) = (pick(rng, &["a", "a", "b"]), number(rng, &[0.0, 1.0]), number(rng, &[1.0, 2.0, 2.0, 3.0]));
    match if depth == 0 { rng.below(5) } else { 5 + rng.below(9) } {
        0 => json!("Nothing"),
        1 => json!({ "Stack": { "item": id, "min": min, "max": max } }),
        2 if earlier > 0 => json!({ "Table": format!("t{}", rng.below(earlier as u64)) }),
        2..5 => json!({ "Item": id }),
        5 => json!({ "All": [inner(rng), inner(rng)] }),
        6 => json!({ "OneOf": entries(rng, 3, true) }),
        7 => json!({ "Distinct": { "min": min, "max": max, "of": entries(rng, 3, true) } }),
        8 => json!({ "Chance": { "p": number(rng, &[0.1, 0.5, 0.9, 1.0]), "drop": inner(rng) } }),
        9 => json!({ "Repeat": { "min": min, "max": max, "drop": inner(rng) } }),
        10 => json!({ "Gated": { "when": gate(rng), "drop": inner(rng) } }),
        11 => json!({ "FirstOf": entries(rng, 3, false) }),
        12 => {
            let change = json!({ pick(rng, &["Set", "Add", "AtLeast"]): pick(rng, &[-1, 1, 2]) });
            json!({ "With": { "inputs": { "luck": change }, "drop": inner(rng) } })
        }
        _ => json!({ "Limit": { "max": max, "drop": { "All": [inner(rng), inner(rng)] } } }),
    }
}

fn random_tables() -> (Value, Bundle) {
    let mut rng = Rng::from_seed(11);
    let table = |index: usize| {
        let mut drop = if index < 16 { random_drop(&mut rng, 1, 0) } else { random_drop(&mut rng, 2, 16) };
        if index >= 16 && index.is_multiple_of(2) {
            // The limit must see how many drops the first part made, and whether they were the item.
            drop = json!({ "Limit": { "max": pick(&mut rng, &[1, 2, 3, 4]), "drop": { "All": [drop, { "Item": "a" }] } } });
        }
        (format!("t{index}"), json!({ "drop": drop }))
    };
    let tables: Value = (0..TABLES).map(table).collect();
    let inputs = json!({ "luck": { "min": 0, "max": 3 } });
    let bundle =
        bundle_from_json(&json!({ "items": { "a": {}, "b": {} }, "loot_inputs": inputs, "loot_tables": tables }));
    (tables, bundle)
}

/// The chance of each roll. A roll is the count of item "a" in each of its drops. No limit keeps more than four drops,
/// so any later ones are summed into a fifth.
type Rolls = BTreeMap<Vec<u64>, f64>;

fn only(drops: &[u64]) -> Rolls {
    let (first, later) = drops.split_at(drops.len().min(4));
    let rest = (!later.is_empty()).then(|| later.iter().sum());
    [(first.iter().copied().chain(rest).collect(), 1.0)].into()
}

fn both(first: &Rolls, second: &Rolls) -> Rolls {
    mix(first.iter().flat_map(|(a, p)| second.iter().map(move |(b, q)| (p * q, only(&[&a[..], b].concat())))))
}

fn mix(cases: impl IntoIterator<Item = (f64, Rolls)>) -> Rolls {
    let (mut all, mut total) = (Rolls::new(), 0.0);
    for (weight, rolls) in cases {
        total += weight;
        for (roll, p) in rolls {
            *all.entry(roll).or_default() += weight * p;
        }
    }
    if total == 0.0 { only(&[]) } else { all.into_iter().map(|(roll, p)| (roll, p / total)).collect() }
}

/// Follows every order of drawing.
fn drawn(entries: &[(f64, Rolls)], count: u64) -> Rolls {
    let first = |(index, (weight, rolls)): (usize, &(f64, Rolls))| {
        (*weight, both(rolls, &drawn(&[&entries[..index], &entries[index + 1..]].concat(), count - 1)))
    };
    if count == 0 { only(&[]) } else { mix(entries.iter().enumerate().map(first)) }
}

fn value(number: &Value, luck: f64) -> f64 {
    number.as_f64().unwrap_or_else(|| {
        let at = |point: usize, side: usize| number["By"]["points"][point][side].as_f64().unwrap();
        let input = if number["By"]["input"] == "luck" { luck } else { LEVEL.into() };
        let share = ((input - at(0, 0)) / (at(1, 0) - at(0, 0))).clamp(0.0, 1.0);
        at(0, 1) * (1.0 - share) + at(1, 1) * share
    })
}

fn holds(when: &Value, luck: f64) -> bool {
    let range = &when["inputs"]["luck"];
    when["min_level"] != LEVEL + 1
        && range["min"].as_f64().is_none_or(|min| luck >= min)
        && range["max"].as_f64().is_none_or(|max| luck <= max)
        && when["any_of"].as_array().is_none_or(|choices| choices.iter().any(|choice| holds(choice, luck)))
}

fn enumerated(drop: &Value, tables: &Value, luck: f64) -> Rolls {
    let Some((variant, fields)) = drop.as_object().and_then(|drop| drop.iter().next()) else { return only(&[]) };
    let count = |field: &str| value(&fields[field], luck).round() as u64;
    let range = || count("min")..=count("max");
    let of = |drop: &Value| enumerated(drop, tables, luck);
    let open = |entries: &Value| -> Vec<_> {
        let open = entries.as_array().unwrap().iter().filter(|entry| holds(&entry["when"], luck));
        open.map(|entry| (entry.get("weight").map_or(1.0, |weight| value(weight, luck)), of(&entry["drop"]))).collect()
    };
    match variant.as_str() {
        "Item" => only(&[u64::from(fields == "a")]),
        "Stack" => {
            mix(range().map(|count| (1.0, only(&[count * u64::from(fields["item"] == "a")][..count.min(1) as usize]))))
        }
        "Table" => of(&tables[fields.as_str().unwrap()]["drop"]),
        "All" => both(&of(&fields[0]), &of(&fields[1])),
        "OneOf" => drawn(&open(fields), 1),
        "Distinct" => mix(range().map(|count| (1.0, drawn(&open(&fields["of"]), count)))),
        "Chance" => {
            mix([(value(&fields["p"], luck), of(&fields["drop"])), (1.0 - value(&fields["p"], luck), only(&[]))])
        }
        "Repeat" => {
            let once = of(&fields["drop"]);
            mix(range().map(|times| (1.0, (0..times).fold(only(&[]), |sum, _| both(&sum, &once)))))
        }
        "Gated" if holds(&fields["when"], luck) => of(&fields["drop"]),
        "FirstOf" => mix(open(fields).into_iter().take(1)),
        "Limit" => {
            mix(of(&fields["drop"]).iter().map(|(roll, p)| (*p, only(&roll[..roll.len().min(count("max") as usize)]))))
        }
        "With" => {
            let change = |name: &str| fields["inputs"]["luck"][name].as_f64();
            let luck =
                change("Set").unwrap_or(luck + change("Add").unwrap_or(0.0)).max(change("AtLeast").unwrap_or(0.0));
            enumerated(&fields["drop"], tables, luck.clamp(0.0, 3.0))
        }
        _ => only(&[]),
    }
}

#[test]
fn their_odds_equal_those_from_following_every_path() {
    let (tables, bundle) = random_tables();
    let (a, inputs, mut uncertain) = (item(&bundle, "a"), [(bundle.find("luck").unwrap(), LUCK)], 0);
    for (id, table) in tables.as_object().unwrap() {
        let rolls = enumerated(&table["drop"], &tables, LUCK);
        let counts = rolls.iter().map(|(roll, p)| (roll.iter().sum::<u64>() as f64, p));
        let (expected, at_least_one) =
            counts.fold((0.0, 0.0), |sum, (count, p)| (sum.0 + count * p, sum.1 + count.min(1.0) * p));
        let odds = get::<LootTable>(&bundle, id).odds(&Looter::at_level(LEVEL).inputs(&inputs)).of(a);
        let is_close = |found: f64, right: f64| (found - right).abs() <= 1e-10 * right;
        assert!(
            is_close(odds.expected, expected) && is_close(odds.at_least_one, at_least_one),
            "{odds:?} is not {expected} and {at_least_one}: {table}"
        );
        uncertain += usize::from(0.0 < at_least_one && at_least_one < 0.999);
    }
    assert!(uncertain > TABLES / 4, "only {uncertain} tables leave anything to chance");
}

#[test]
fn their_seeded_rolls_match_their_odds_and_allocate_nothing() {
    let (_, bundle) = random_tables();
    let inputs = [(bundle.find("luck").unwrap(), LUCK)];
    for table in bundle.all::<LootTable>() {
        assert_rolls_match(&table, || Looter::at_level(LEVEL).inputs(&inputs), 1500);
    }
}
