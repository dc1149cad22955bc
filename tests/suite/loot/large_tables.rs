//! Tables whose paths are far too many to follow, or too long to recurse along.

use fwc_compiler::Build;
use fwc_runtime::Rng;
use fwc_runtime::loot::{self, Drops, LootTable, Looter};
use fwc_tests::{allocations, built, bundle_from_json, codes, compile_files, get, rendered};
use serde_json::json;

use super::{assert_close, item};

/// Table 0 is `first`, and each later one is `step` with `BELOW` standing for the one before.
fn tower(height: usize, first: &str, step: &str) -> Build {
    let floor = |index| {
        let drop = if index == 0 { first.into() } else { step.replace("BELOW", &format!("Table(\"t{}\")", index - 1)) };
        format!("\"t{index}\": (drop: {drop}),\n")
    };
    let tables: String = (0..=height).map(floor).collect();
    compile_files(&[(
        "content/game.ron",
        format!("(items: {{ \"gem\": (external: true) }}, loot_tables: {{\n{tables}}})"),
    )])
}

#[test]
fn tables_that_double_are_refused_once_where_they_pass_the_limit() {
    let drops = tower(200, r#"Item("gem")"#, "All([BELOW, BELOW])");
    let steps = tower(200, "Nothing", "All([BELOW, BELOW])");
    let repeats =
        tower(0, &format!("{}Item(\"gem\"){}", "Repeat(min: 0, max: 4000000000, drop: ".repeat(3), ")))"), "");
    insta::assert_snapshot!([drops, steps, repeats].map(|build| rendered(&build)).join("\n\n"));
}

#[test]
fn a_table_exactly_at_the_limit_rolls_in_full_without_allocating() {
    let bundle = built(&tower(16, r#"Item("gem")"#, "All([BELOW, BELOW])"));
    let table: LootTable = get(&bundle, "t16");
    let mut drops = Drops::for_table(&table);
    assert_eq!(allocations::during(|| table.roll(&mut Rng::from_seed(1), &mut drops)).calls, 0);
    assert_eq!((drops.len(), table.odds(&Looter::default()).of(item(&bundle, "gem")).expected), (65_536, 65_536.0));
}

#[test]
fn settings_can_lower_the_limit() {
    let game = r#"(items: { "gem": () }, loot_tables: { "t": (drop: Repeat(min: 1, max: 9, drop: Item("gem"))) })"#;
    let with = |limit| {
        let settings = format!("(limits: (drops_per_roll: {limit}))");
        codes(&compile_files(&[("content/game.ron", game), ("content/fwc.ron", &settings)]))
    };
    assert_eq!((with(9), with(8)), (vec![], vec!["limit-exceeded"]));
}

#[test]
fn odds_over_two_to_the_500_paths_take_little_memory() {
    let step = "OneOf([(weight: 1, drop: BELOW), (weight: 1, drop: Chance(p: 0.98, drop: BELOW))])";
    let bundle = built(&tower(500, r#"Item("gem")"#, step));
    let (gem, looter) = (item(&bundle, "gem"), Looter::default());
    let allocated = allocations::during(|| {
        assert_close(get::<LootTable>(&bundle, "t500").odds(&looter).of(gem).at_least_one, 0.99f64.powi(500));
        assert_eq!(loot::sources(&bundle, gem, &looter).len(), 501);
    });
    assert!(allocated.bytes < 8 << 20, "{allocated:?}");
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let bundle = built(&tower(3000, r#"Item("gem")"#, "All([BELOW, Nothing])"));
    let table: LootTable = get(&bundle, "t3000");
    let play = move || {
        let mut drops = Drops::for_table(&table);
        assert_eq!(allocations::during(|| table.roll(&mut Rng::from_seed(1), &mut drops)).calls, 0);
        (drops.len(), table.odds(&Looter::default()).of(item(&bundle, "gem")).expected)
    };
    assert_eq!(std::thread::Builder::new().stack_size(128 << 10).spawn(play).unwrap().join().unwrap(), (1, 1.0));
}

#[test]
fn a_wide_draw_without_replacement_is_exact() {
    let entry =
        |index| json!({ "weight": 1, "drop": if index < 2 { json!({ "Item": "gem" }) } else { json!("Nothing") } });
    let drop = json!({ "Distinct": { "min": 20, "max": 20, "of": (0..60).map(entry).collect::<Vec<_>>() } });
    let bundle = bundle_from_json(&json!({ "items": { "gem": {} }, "loot_tables": { "t": { "drop": drop } } }));
    let odds = get::<LootTable>(&bundle, "t").odds(&Looter::default()).of(item(&bundle, "gem"));
    assert_close(odds.expected, 2.0 * 20.0 / 60.0);
    assert_close(odds.at_least_one, 1.0 - (40.0 * 39.0) / (60.0 * 59.0));
}
