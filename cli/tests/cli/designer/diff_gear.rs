//! What `fwc diff` finds in gear that is neither the best nor the worst.

use serde_json::{Value, json};

use super::diff::Edited;
use super::diff_consequences::lists;

const GAME: &str = r#"(
resistance_classes: { "hide": () }, damage_types: { "blunt": () }, damage_tables: { "main": () },
targets: { "boar": (resistance: "hide", health: 400) },
stats: { "damage": (), "speed": () }, loot_inputs: { "luck": (min: 0, max: 5) },
statuses: { "burn": (duration: 3, interval: 0.5, effect: Damage("blunt"), magnitude: 4) },
weapons: { "sling": (rounds_per_minute: 300, fire_mode: Auto, delivery: Hitscan(max_range: 30), damage: (type: "blunt", base: 1)) },
gear_catalogs: { "slings": (
    max_level: 10, stats: { "damage": (scales: Fixed, weapon: Damage), "speed": (scales: Fixed) },
    bases: { "fine": (weapon: "sling", stats: { "damage": 10 }, pools: ["all"]) },
    rarities: { "plain": (weight: 3, affixes: (min: 1, max: 1)), "fabled": (weight: 1) },
    pools: { "all": {
        "huge": (stat: "damage", roll: Add(min: 40, max: 40)),
        "mild": (stat: "damage", roll: Add(min: 1, max: 1)),
        "poor": (stat: "damage", roll: Add(min: -2, max: -2)),
        "fleet": (stat: "speed", roll: MultiplyWearer(min: 1.5, max: 1.5), weight: 1),
        "fiery": (statuses: { "burn": (magnitude_scale: 1) }, min_level: 4, max_level: 6, weight: 2),
    } },
    uniques: { "torch": (base: "fine", rarity: "fabled", affixes: { "lit": (statuses: { "burn": () }) }) },
) },
)"#;

fn found<'a>(diff: &'a Value, measure: &'a str) -> impl Iterator<Item = &'a Value> {
    diff["consequences"].as_array().unwrap().iter().filter(move |it| it["measure"] == measure)
}

/// Whether one of the `measure`'s figures that has `wanted` goes from about `old` to about `new`.
fn lists_about(diff: &Value, measure: &str, wanted: &Value, [old, new]: [f64; 2]) -> bool {
    let is_near = |found: &Value, wanted: f64| (found.as_f64().unwrap() / wanted - 1.0).abs() < 0.08;
    found(diff, measure).any(|it| {
        lists(&json!({ "consequences": [it] }), wanted) && is_near(&it["old"], old) && is_near(&it["new"], new)
    })
}

#[test]
fn a_status_on_a_middling_roll_is_played() {
    let time = |roll: &str| json!({ "measure": "time_to_kill", "weapon": format!("slings/fine ({roll})") });
    let diff = Edited::new(GAME, &[("magnitude: 4", "magnitude: 12")]).json();
    assert!(lists(&diff, &time("unique torch")) && lists(&diff, &time("with fiery")), "{diff:#}");
    assert_eq!(diff["consequences_complete"], true);
    let diff = Edited::new(GAME, &[("magnitude_scale: 1", "magnitude_scale: 3")]).json();
    assert!(lists(&diff, &time("with fiery")) && !lists(&diff, &time("unique torch")), "{diff:#}");
    // The boar dies before a burn begins.
    let diff = Edited::new(&GAME.replace("400", "5"), &[("magnitude: 4", "magnitude: 12")]).json();
    assert_eq!([&diff["consequences"], &diff["consequences_complete"]], [&json!([]), &json!(false)]);
}

#[test]
fn two_rolls_that_tie_are_not_taken_for_a_change_in_one() {
    // Every roll kills with its first shot, and the edit changes which of them comes first.
    let game =
        GAME.replace("400", "5").replace("min: 1, max: 1)),\n        \"poor", "min: 39, max: 39)),\n        \"poor");
    let diff = Edited::new(&game, &[("min: 39, max: 39", "min: 41, max: 41")]).json();
    assert_eq!(found(&diff, "hit_damage").count(), 0, "{diff:#}");
}

#[test]
fn a_small_edit_does_not_hide_a_large_one() {
    let edits = [("Add(min: 1, max: 1)", "Add(min: 21, max: 21)"), ("max: 40", "max: 40.5")];
    let diff = Edited::new(GAME, &edits).json();
    assert!(lists_about(&diff, "mean_gear_stat", &json!({ "with": "pools.all.mild" }), [11.0, 31.0]), "{diff:#}");
    assert!(lists(&diff, &json!({ "measure": "hit_damage", "old": 50.0, "new": 50.5 })), "{diff:#}");
    assert!(lists_about(&diff, "mean_gear_stat", &json!({ "with": null }), [17.3, 21.1]), "{diff:#}");
    assert_eq!(diff["consequences_complete"], true);
    let rare = GAME.replace(r#""mild": ("#, r#""mild": (weight: 1e-6, "#);
    assert_eq!(Edited::new(&rare, &edits).json()["consequences_complete"], false);

    let edits = [(r#""damage": 10"#, r#""damage": 11"#), ("1.5), weight: 1", "1.5), weight: 97")];
    let diff = Edited::new(GAME, &edits).json();
    assert!(lists_about(&diff, "mean_gear_stat", &json!({ "wearer": true }), [1.094, 1.364]), "{diff:#}");
    assert!(lists_about(&diff, "gear_share", &json!({ "member": "pools.all.fleet" }), [0.1875, 0.7275]), "{diff:#}");
}

#[test]
fn a_weight_is_compared_only_for_the_players_whom_it_reaches() {
    let diff = Edited::new(GAME, &[("weight: 2", r#"weight: By(input: "luck", points: [(4, 2), (5, 12)])"#)]).json();
    let wanted = json!({ "member": "pools.all.fiery", "level": 4, "inputs": { "luck": 5.0 } });
    assert!(lists_about(&diff, "gear_share", &wanted, [0.25, 0.5625]), "{diff:#}");
    for it in diff["consequences"].as_array().unwrap() {
        assert!(it["inputs"]["luck"].as_f64() > Some(4.0) && it["within_chance"].is_null(), "{it}");
    }
    assert_eq!(diff["consequences_complete"], true);
}
