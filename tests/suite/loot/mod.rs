//! Tests of loot.

mod affix_rules;
mod affixes;
mod alias_tables;
mod expectations;
mod gear;
mod gear_mistakes;
mod gear_proof;
mod gear_saves;
mod gear_weights;
mod inputs;
mod large_tables;
pub mod manual;
mod odds;
mod pity;
mod pity_odds;
mod random_tables;
mod table_mistakes;
mod tables;
mod uniques;

use fwc_compiler::Build;
use fwc_runtime::loot::{Drops, Loot, Outcome};
use fwc_runtime::{Adjustment, Bundle, Rng};
use fwc_tests::{built, compile_files};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// What the gear of these tests refers to.
const ARMS: &str = r#"(
    resistance_classes: { "flesh": () },
    damage_types: { "kinetic": () },
    damage_tables: { "pve": (multipliers: {}) },
    targets: { "dummy": (resistance: "flesh", health: 1000000) },
    stats: {
        "damage": (), "rate": (), "pellets": (), "magazine": (), "speed": (), "armor": (), "luck": (base: 10),
        "reload": (lower_is_better: true), "spread": (lower_is_better: true),
    },
    weapons: {
        "rifle": (
            rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 120),
            damage: (type: "kinetic", base: 20), magazine: (capacity: 30, reload: 1.8),
        ),
        "beam": (rounds_per_minute: 60, fire_mode: Auto, delivery: Hitscan(max_range: 9), damage: (type: "kinetic", base: 1)),
    },
)"#;

/// Compiles a file beside `ARMS`.
pub fn compile_armed(ron: &str) -> Build {
    compile_files(&[("content/arms.ron", ARMS), ("content/game.ron", &ron.replace("\n        ", "\n"))])
}

#[track_caller]
pub fn armed(ron: &str) -> Bundle {
    built(&compile_armed(ron))
}

/// A snapshot after a trip through JSON text, with an edit on the way.
pub fn edited<S: Serialize + DeserializeOwned>(snapshot: &S, edit: impl FnOnce(&mut Value)) -> S {
    let mut save = serde_json::to_value(snapshot).unwrap();
    edit(&mut save);
    serde_json::from_str(&save.to_string()).unwrap()
}

/// Text with each of some passages, which it must have, replaced.
#[track_caller]
pub fn replaced(text: &str, edits: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (from, to) in edits {
        assert!(text.contains(from), "{from}");
        text = text.replace(from, to);
    }
    text
}

pub fn adjustments(adjustments: &[Adjustment]) -> String {
    adjustments.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

/// Checks that `hits` of `trials` is within five standard deviations of `chance`.
#[track_caller]
pub fn assert_share(hits: usize, trials: usize, chance: f64) {
    let (share, deviation) = (hits as f64 / trials as f64, (chance * (1.0 - chance) / trials as f64).sqrt());
    assert!((share - chance).abs() <= 5.0 * deviation + 1e-12, "{hits} of {trials} is not {chance}");
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-11 * expected.abs(), "{found} is not {expected}");
}

pub fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.below(options.len() as u64) as usize]
}

fn item(bundle: &Bundle, id: &str) -> Outcome {
    Outcome::Item(bundle.find(id).unwrap())
}

/// Each drop as its id and count.
fn listed(bundle: &Bundle, drops: &Drops) -> Vec<(String, u32)> {
    let named = |loot| match loot {
        Loot::Item { item, count, .. } => (bundle.id(item).unwrap().into(), count),
        Loot::Currency { currency, amount, .. } => (bundle.id(currency).unwrap().into(), amount),
        Loot::Gear(gear) => (gear.base().into(), 1),
        _ => unreachable!(),
    };
    drops.iter().map(named).collect()
}
