//! One piece of gear, made and dropped, against the same roll in plain Rust over indexed vectors.

use std::hint::black_box;

use fwc_runtime::Rng;
use fwc_runtime::loot::GearCatalog;
use fwc_tests::{bundle_from_json, get, timing};
use serde_json::{Value, json};

use super::plain_catalog::PlainCatalog;

const LEVEL: u32 = 25;
/// Few enough that a round often runs without being interrupted.
const ROLLS: usize = 500;
const CHECKED_ROLLS: usize = 200_000;

pub const STATS: [&str; 6] = ["damage", "fire_rate", "magazine", "range", "reload_time", "spread"];
pub const SLOTS: [&str; 4] = ["barrel", "grip", "sight", "stock"];
pub const POOLS: [&str; 4] = ["elemental", "handling", "offense", "utility"];

pub fn run() {
    let content = catalog();
    let stats = Value::from_iter(STATS.map(|stat| (stat, json!({}))));
    let bundle = bundle_from_json(&json!({ "stats": stats, "gear_catalogs": { "guns": content } }));
    let catalog: GearCatalog = get(&bundle, "guns");
    let plain = PlainCatalog::new(&content);

    // Each sequence runs on from round to round, so that no branch predictor can learn it.
    let (mut our_rng, mut their_rng) = (Rng::from_seed(1), Rng::from_seed(2));
    timing::compare(
        "gear_roll",
        4000,
        ROLLS,
        || (0..ROLLS).for_each(|_| _ = black_box(&catalog.roll(black_box(LEVEL), &mut our_rng))),
        || (0..ROLLS).for_each(|_| _ = black_box(&plain.roll(black_box(LEVEL), &mut their_rng))),
    );

    // The sum of each stat, and last the count of affixes.
    let (mut ours, mut theirs) = ([0.0; STATS.len() + 1], [0.0; STATS.len() + 1]);
    for _ in 0..CHECKED_ROLLS {
        let (gear, item) = (catalog.roll(LEVEL, &mut our_rng), plain.roll(LEVEL, &mut their_rng));
        let our_values = gear.stats().map(|(_, value)| value).chain([gear.affixes().len() as f64]);
        let their_values = item.stats.into_iter().chain([item.affix_count.into()]);
        ours.iter_mut().zip(our_values).chain(theirs.iter_mut().zip(their_values)).for_each(|(sum, it)| *sum += it);
    }
    assert!(ours.iter().zip(theirs).all(|(a, b)| (a / b - 1.0).abs() < 0.01), "{ours:?} is not {theirs:?}");
}

/// 8 bases with 4 slots each, 32 parts, 48 affixes, 6 makers and 5 rarities.
fn catalog() -> Value {
    let named = |prefix: &str, count: usize, member: &dyn Fn(usize) -> Value| -> Value {
        (0..count).map(|index| (format!("{prefix}_{index}"), member(index))).collect()
    };
    let modifiers = |index: usize| {
        let (add, multiply) = (0.25 * (1 + index % 4) as f64, 0.9 + 0.05 * (index % 6) as f64);
        json!({ STATS[index % 6]: { "add": add }, STATS[(index + 1 + index / 8) % 6]: { "multiply": multiply } })
    };
    let base = |index: usize| {
        let values = [20.0, 400.0, 24.0, 80.0, 1.8, 1.5].map(|value| value * (0.8 + 0.1 * index as f64));
        json!({
            "weight": 1 + index % 3,
            "stats": Value::from_iter(STATS.into_iter().zip(values)),
            "slots": Value::from_iter(SLOTS.map(|slot| (slot, [slot]))),
            "pools": [POOLS[index % 4], POOLS[(index + 1) % 4]],
        })
    };
    let part = |index| json!({ "category": SLOTS[index % 4], "weight": 1 + index % 5, "modifiers": modifiers(index) });
    let affix = |index: usize| {
        let roll = if index < 6 {
            json!({ "Add": { "min": 0.5, "max": 2 } })
        } else {
            json!({ "Multiply": { "min": 1.05, "max": 1.3 } })
        };
        json!({ "stat": STATS[index % 6], "weight": 1 + index % 4, "roll": roll })
    };
    let maker = |index: usize| {
        let bases: Vec<_> = (0..5).map(|base| format!("base_{}", (index + base) % 8)).collect();
        json!({
            "weight": 1 + index % 2, "bases": bases, "modifiers": modifiers(index),
            "favored_pools": [POOLS[index % 4]], "favored_weight": 3,
        })
    };
    let rarity = |index: usize| {
        let (weight, stat_scale) = ([40, 30, 18, 9, 3][index], 1.0 + 0.1 * index as f64);
        json!({ "weight": weight, "stat_scale": stat_scale, "affixes": { "min": index, "max": index + 1 } })
    };
    let scalings = ["LevelAndRarity", "Fixed", "Rarity", "Level", "Fixed", "Fixed"];
    let stats = STATS.into_iter().zip(scalings).zip([1, 0, 0, 1, 2, 3]);
    let stats = stats
        .map(|((id, scales), decimals)| (id, json!({ "scales": scales, "decimals": decimals, "min": 0, "max": 5000 })));
    json!({
        "level_scale": [{ "level": 1, "factor": 1 }, { "level": 20, "factor": 2.5 }, { "level": 50, "factor": 4 }],
        "stats": Value::from_iter(stats),
        "bases": named("base", 8, &base),
        "parts": named("part", 32, &part),
        "pools": Value::from_iter(POOLS.map(|pool| (pool, named(pool, 12, &affix)))),
        "makers": named("maker", 6, &maker),
        "rarities": named("rarity", 5, &rarity),
    })
}
