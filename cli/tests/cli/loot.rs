//! `fwc query odds`, and inspecting loot and progression.

use serde_json::json;

use crate::{Project, sample_game};

const GAME: &str = r#"(
    items: { "gem": (), "gold": (name: "Gold"), "relic": () },
    currencies: { "marks": () },
    flags: { "night": (external: true) },
    stats: { "armor": () },
    gear_catalogs: { "wear": (
        stats: { "armor": (scales: Fixed) }, bases: { "cap": () },
        rarities: { "plain": (weight: 3), "fine": (weight: 1, was: ["good"]) },
    )},
    pity_counters: { "dry": (guarantees: Item("gem"), after: 4) },
    loot_tables: {
        "gems": (drop: Chance(p: 0.25, drop: Item("gem"))),
        "empty": (drop: Nothing),
        "chest": (pity: ["dry"], drop: All([
            Stack(item: "gold", min: 5, max: 20),
            Repeat(min: 2, max: 2, drop: Table("gems")),
            Currency(currency: "marks", min: 0, max: 3),
            Chance(p: 0.5, drop: Gear(catalog: "wear")),
            Gated(when: (min_level: 5, flags: ["night"]), drop: Chance(p: 0.00001, drop: Item("relic"))),
        ])),
    },
)"#;

fn odds(project: &Project, words: &str) -> crate::Run {
    project.fwc(&["query", "odds", "build/content.fwb"].into_iter().chain(words.split_whitespace()).collect::<Vec<_>>())
}

#[test]
fn json_holds_only_each_item_s_two_figures_unless_more_is_asked_for() {
    let project = Project::built(GAME);
    let of = |expected: f64, at_least_one: f64| json!({ "expected": expected, "at_least_one": at_least_one });
    assert_eq!(
        odds(&project, "chest --json").json(),
        json!({ "items": { "gem": of(0.5, 0.4375), "gold": of(12.5, 1.0) } })
    );
    assert_eq!(odds(&project, "empty --json").json(), json!({ "items": {} }));
    assert_eq!(odds(&project, "chest --json --level 5 --flag night").json()["items"]["relic"], of(1e-5, 1e-5));

    let full = odds(&project, "chest --json --full").json();
    assert_eq!(full["items"]["gem"]["guaranteed_within"], 5);
    assert_eq!(full["currencies"], json!({ "marks": of(1.5, 0.75) }));
    assert_eq!(full["gear"]["wear"]["rarities"], json!({ "plain": of(0.375, 0.375), "fine": of(0.125, 0.125) }));
}

#[test]
fn the_reverse_query_gives_the_rolls_for_an_even_and_a_near_certain_chance() {
    let project = Project::built(GAME);
    let tables = &odds(&project, "--item gem --json").json()["tables"];
    assert_eq!(
        tables["gems"],
        json!({ "expected": 0.25, "at_least_one": 0.25, "rolls_for_50": 3, "rolls_for_95": 11 })
    );
    assert_eq!([&tables["chest"]["rolls_for_50"], &tables["chest"]["rolls_for_95"]], [2, 5]);
    assert_eq!(odds(&project, "--item relic --json").json(), json!({ "tables": {} }));
}

#[test]
fn pity_for_any_gear_shows_in_each_rarity() {
    let project = Project::built(&GAME.replace(r#"guarantees: Item("gem")"#, r#"guarantees: Gear(catalog: "wear")"#));
    let fine = &odds(&project, "chest --json --full").json()["gear"]["wear"]["rarities"]["fine"];
    let wanted = 0.25 * 0.5 / (1.0 - 0.5f64.powi(5));
    assert!((fine["long_run_share"].as_f64().unwrap() - wanted).abs() < 1e-9 && fine["guaranteed_within"].is_null());
    assert!(odds(&project, "--gear wear --rarity fine").success().contains("12.903%"));
}

#[test]
fn tables_for_people() {
    let project = Project::built(GAME);
    let calls = [
        "chest",
        "chest --level 5 --flag night",
        "empty",
        "--item gem",
        "--item relic",
        "--currency marks",
        "--gear wear --rarity fine",
    ];
    insta::assert_snapshot!(calls.map(|call| format!("$ {call}\n{}", odds(&project, call).success())).join("\n"));
}

#[test]
fn a_bad_call_says_what_there_is() {
    let project = Project::built(GAME);
    let calls = ["chets", "gem", "--item gme", "chest --flag day", "--gear wear --rarity epic"];
    insta::assert_snapshot!(calls.map(|call| format!("$ {call}\n{}", odds(&project, call).failure(2))).join("\n"));
    for call in ["", "chest --item gem", "chest --level 0", "chest --rarity fine", "chest --full"] {
        odds(&project, call).failure(2);
    }
}

#[test]
fn each_kind_of_the_sample_game_can_be_inspected() {
    let project = Project::new(&[]);
    project.fwc(&["build", &sample_game(), "-o", "game.fwb"]).success();
    let facts = [
        ("loot_tables/warden", "/drop/All/2/Chance/drop/Gear/maker", json!("kilnworks")),
        ("pity_counters/masterwork_gun", "/guarantees/Gear/rarity", json!("masterwork")),
        ("gear_catalogs/guns", "/pools/power/hot_load/roll/Add/max", json!(3.0)),
        ("items/porters_tag", "/equip/slots/1", json!("charm_right")),
        ("currencies/marks", "/name", json!("Foundry Marks")),
        ("item_kinds/tool", "/name", json!("Tool")),
        ("equipment_slots/off_hand", "/accepts", json!(["sidearm", "tool"])),
        ("skill_trees/salvager", "/skills/chain_fire/excludes", json!(["lighthouse_eye"])),
        ("drafts/field_repairs", "/offers/glass_heart/max_stacks", json!(1)),
        ("gear_scores/readiness", "/rarities/guns/fine", json!(5.0)),
        ("inventories/crew", "/slows_from", json!(0.85)),
    ];
    for (name, path, value) in facts {
        assert_eq!(project.fwc(&["inspect", "game.fwb", name, "--json"]).json().pointer(path), Some(&value), "{name}");
    }
}

#[test]
fn inspecting_shows_a_member_s_former_ids() {
    let catalog = Project::built(GAME).fwc(&["inspect", "build/content.fwb", "gear_catalogs/wear", "--json"]).json();
    assert_eq!(["fine", "plain"].map(|id| &catalog["rarities"][id]["was"]), [&json!(["good"]), &json!([])]);
}

#[test]
fn the_manual_shows_what_the_queries_print() {
    let page = include_str!("../../../docs/loot.md");
    let project = Project::new(&[]);
    for (index, block) in page.split("```").filter_map(|block| block.strip_prefix("ron")).enumerate() {
        project.write(&format!("content/{index}.ron"), block);
    }
    project.fwc(&["build", "content"]).success();
    for call in ["chest --level 12 --flag night", "--item gem"] {
        let shown = format!("$ fwc query odds build/content.fwb {call}\n{}", odds(&project, call).success());
        assert!(page.contains(&shown), "{shown}");
    }
}

#[test]
fn inputs_and_uniques_can_be_asked_about() {
    let project = Project::new(&[]);
    let page = include_str!("../../../docs/loot.md");
    for (index, block) in page.split("```").filter_map(|block| block.strip_prefix("ron")).enumerate() {
        project.write(&format!("content/{index}.ron"), block);
    }
    project.fwc(&["build", "content"]).success();
    let number = |call: &str, path: &str| odds(&project, call).json().pointer(path).unwrap().as_f64().unwrap();
    assert!((number("ore --input luck=2 --json", "/items/elixir/at_least_one") - 0.3).abs() < 1e-15);
    let widow = number("chest --level 12 --input luck=3 --json --full", "/gear/guns/uniques/widow/expected");
    assert!((widow - 10.0 / 21.0 * 0.3 / 10.3).abs() < 1e-12);
    assert_eq!(number("--gear guns --unique widow --level 12 --input luck=3 --json", "/tables/chest/expected"), widow);

    assert!(odds(&project, "ore --input luck=9").err.contains("counts as 3"));
    assert!(odds(&project, "ore --input luk=1").failure(2).contains("luck"));
    assert!(odds(&project, "ore --input luck=high").failure(2).contains("not a number"));
}

#[test]
fn what_no_player_can_get_is_not_said_to_need_another() {
    let project = Project::built(
        r#"(items: { "coin": (), "key": (), "map": () }, flags: { "night": (external: true) }, loot_tables: {
            "boss": (drop: Limit(max: 2, drop: All([
                Item("coin"), Gated(when: (not_flags: ["night"]), drop: Item("coin")), Item("map"), Item("key"),
            ]))),
        })"#,
    );
    assert!(odds(&project, "boss").out.ends_with("With another --level or --flag: map\n"));
    assert!(odds(&project, "--item map").out.contains("With another"));
    assert!(!odds(&project, "--item key").out.contains("With another"));
}
