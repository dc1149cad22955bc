//! Where items come from, and handing them in.

use fwc_compiler::Build;
use fwc_compiler::campaign::{Planner, Step};
use fwc_runtime::missions::MissionStatus;
use fwc_tests::{built, codes, compile, compile_files, diagnostics, rendered, repository};

use super::game::Game;

fn door(tables: &str, missions: &str) -> String {
    format!(
        r#"(items: {{ "key": () }}, flags: {{ "night": () }}, loot_tables: {{ {tables} }},
        missions: {{ {missions} "door": (objectives: {{ "key": (goal: Collect("key"), count: 2) }}) }})"#
    )
}

#[test]
fn a_reward_counts_for_what_it_is_sure_to_give() {
    let verdict = |drop: &str, fields: &str| {
        codes(&compile(&door(
            &format!(r#""chest": (drop: {drop})"#),
            &format!(r#""find": (rewards: (loot: ["chest"]), {fields}),"#),
        )))
    };
    let either = |second: &str| {
        format!(r#"OneOf([(weight: 1, drop: Stack(item: "key", min: 3, max: 4)), (weight: 1, drop: {second})])"#)
    };
    let chance = r#"Chance(p: 0.5, drop: Stack(item: "key", min: 2, max: 2))"#;
    assert_eq!(verdict(&either(r#"Repeat(min: 2, max: 9, drop: Item("key"))"#), ""), [""; 0]);
    assert_eq!(verdict(&either(r#"Item("key")"#), ""), ["item-never-given"]);
    assert_eq!(verdict(chance, ""), ["item-never-given"]);
    assert_eq!(verdict(chance, "repeatable: true"), [""; 0]);
}

#[test]
fn a_drop_that_stops_for_good_can_be_missed() {
    let tables =
        r#""guard": (drop: Gated(when: (not_flags: ["night"]), drop: Table("pocket"))), "pocket": (drop: Item("key"))"#;
    insta::assert_snapshot!(diagnostics(&door(tables, r#""dusk": (rewards: (set: ["night"])),"#)));
    let comes_back = r#""dusk": (rewards: (set: ["night"])), "dawn": (repeatable: true, rewards: (clear: ["night"])),"#;
    assert_eq!(rendered(&compile(&door(tables, comes_back))), "");
}

#[test]
fn what_can_always_be_got_again_counts_only_from_acceptance() {
    for (tables, missions) in [
        (r#""guard": (drop: Item("key"))"#, ""),
        (
            r#""guard": (drop: Gated(when: (flags: ["night"]), drop: Item("key")))"#,
            r#""dusk": (rewards: (set: ["night"])),"#,
        ),
        ("", r#""chore": (repeatable: true, rewards: (items: { "key": 1 })),"#),
    ] {
        let mut game = Game::new(&door(tables, missions));
        game.collect("key", 5);
        assert_eq!(game.accept("door"), "accepted door", "{tables}{missions}");
    }
}

#[test]
fn a_repeatable_mission_counts_each_scarce_item_once() {
    let mut game = Game::new(
        &door("", r#""find": (rewards: (items: { "key": 5 })),"#)
            .replace(r#""door": ("#, r#""door": (repeatable: true, "#),
    );
    for mission in ["find", "door", "door"] {
        game.play(mission);
    }
    assert_eq!(game.accept("door"), "accepted door, key 1/2");
}

const TOLL: &str = r#"(
    items: { "coin": () },
    missions: {
        "earn": (rewards: (items: { "coin": 3 })),
        "toll": (objectives: { "pay": (goal: HandIn("coin"), count: 2) }),
        "tip": (objectives: { "pay": (goal: HandIn("coin")) }),
    },
)"#;

#[test]
fn a_hand_in_follows_what_is_held_and_takes_it() {
    let mut game = Game::new(TOLL);
    let (coin, toll) = (game.find("coin"), game.find("toll"));
    game.play("earn");
    assert_eq!(game.accept("toll"), "accepted toll, pay 2/2, ready toll");
    game.campaign.lose(coin, 2).unwrap();
    assert_eq!((game.tick(0.0), game.status("toll")), ("pay 1/2".into(), MissionStatus::Active));
    assert_eq!(game.campaign.hand_ins(toll).unwrap().count(), 0);
    assert_eq!(game.collect("coin", 1), "pay 2/2, ready toll");
    assert_eq!(game.campaign.hand_ins(toll).unwrap().collect::<Vec<_>>(), [(coin, 2)]);
    game.accept("tip");
    assert_eq!(game.turn_in("toll"), "completed toll, pay 0/1");
    assert_eq!(game.campaign.held(coin), Ok(0));
}

#[test]
fn two_hand_ins_that_share_too_little() {
    insta::assert_snapshot!(diagnostics(&TOLL.replace(r#""coin": 3"#, r#""coin": 2"#)));
}

#[test]
fn many_givers_of_one_item_are_decided() {
    let givers: String = (0..60).map(|n| format!(r#""find{n}": (rewards: (items: {{ "key": 1 }})),"#)).collect();
    let campaign = door("", &givers).replace(r#""door": ("#, r#""door": (essential: true, "#);
    assert_eq!(rendered(&compile(&campaign.replace("count: 2", "count: 40"))), "");
    assert_eq!(codes(&compile(&campaign.replace("count: 2", "count: 61"))), ["item-never-given"]);
}

#[test]
fn what_no_inventory_can_carry() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            items: { "brick": (mass: 15, external: true), "statue": (mass: 41, external: true) },
            inventories: { "hero": (capacity: 40), "mule": (capacity: 20) },
            loot_tables: { "pallet": (drop: Stack(item: "brick", min: 2, max: 9)) },
            missions: {
                "light": (rewards: (loot: ["pallet"]), objectives: { "a": (goal: Collect("brick"), count: 9) }),
                "paid": (rewards: (loot: ["pallet"], items: { "brick": 1 })),
                "wall": (objectives: { "a": (goal: HandIn("brick"), count: 3) }),
                "theft": (objectives: { "a": (goal: Collect("statue")) }),
            },
        )"#
    ));
}

/// Compiles content with the table of recipes that the manual shows.
fn with_recipes(ron: &str) -> Build {
    let page = std::fs::read_to_string(repository("docs/mission-proof.md")).unwrap();
    let schema = page.split("```json,file=recipes.schema.json").nth(1).unwrap().split("```").next().unwrap();
    compile_files(&[("content/recipes.schema.json", schema), ("content/game.ron", ron)])
}

const SMITHY: &str = r#"(
    items: { "ore": (), "bar": (), "sword": () },
    unlocks: { "smithing": () },
    loot_tables: { "vein": (drop: Item("ore")) },
    recipes: {
        "smelt": (ingredients: [(item: "ore", count: 3)], result: "bar", amount: 2),
        "forge": (ingredients: [(item: "bar", count: 5)], result: "sword", lesson: "smithing"),
    },
    missions: {
        "apprentice": (rewards: (unlocks: ["smithing"])),
        "armoury": (essential: true, objectives: { "swords": (goal: HandIn("sword"), count: 4) }),
    },
)"#;

#[test]
fn a_crafted_item_need_not_be_external() {
    let build = with_recipes(SMITHY);
    assert_eq!(rendered(&build), "");
    let bundle = built(&build);
    let route = Planner::new(&bundle).route(bundle.find("armoury").unwrap()).unwrap();
    let uses = |wanted: &str| {
        route
            .iter()
            .map(|step| {
                if let Step::Exchange { row, times, .. } = step
                    && row == wanted
                {
                    *times
                } else {
                    0
                }
            })
            .sum::<u32>()
    };
    assert_eq!((uses("smelt"), uses("forge")), (10, 4));
}

#[test]
fn recipes_that_cannot_be_followed_or_that_waste_what_is_needed() {
    let no_ore = SMITHY.replace(r#"loot_tables: { "vein": (drop: Item("ore")) },"#, "");
    let little_ore =
        |count| no_ore.replace(r#"["smithing"])"#, &format!(r#"["smithing"], items: {{ "ore": {count} }})"#));
    assert_eq!(rendered(&with_recipes(&little_ore(30))), "");
    let wasteful =
        little_ore(30).replace(r#""smelt":"#, r#""waste": (ingredients: [(item: "ore", count: 1)]), "smelt":"#);
    let found = [no_ore.clone(), little_ore(29), wasteful].map(|ron| rendered(&with_recipes(&ron)));
    insta::assert_snapshot!(found.join("\n\n"));
}

#[test]
fn an_exchange_names_fields_that_exist() {
    let schema = r#"{ "x-fwc-table": "shop", "x-fwc-exchange": { "give": "ware", "takes": "prize" },
        "type": "object", "properties": { "ware": { "x-ref": "items" }, "price": { "type": "integer" } } }"#;
    insta::assert_snapshot!(rendered(&compile_files(&[
        ("content/shop.schema.json", schema),
        ("content/game.ron", TOLL)
    ])));
}

#[test]
fn every_sort_of_gate_on_a_drop_counts() {
    let verdict = |drop: &str| {
        codes(&compile(&door(&format!(r#""guard": (drop: {drop})"#), r#""dusk": (rewards: (set: ["night"])),"#)))
    };
    assert_eq!(verdict(r#"FirstOf([(when: (flags: ["night"]), drop: Nothing), (drop: Item("key"))])"#), ["dead-end"]);
    assert_eq!(verdict(r#"FirstOf([(when: (not_flags: ["night"]), drop: Nothing), (drop: Item("key"))])"#), [""; 0]);
    assert_eq!(verdict(r#"Chance(p: By(points: [(1, 0.5), (9, 0)]), drop: Item("key"))"#), ["dead-end"]);
    assert_eq!(verdict(r#"Chance(p: By(points: [(9, 0), (20, 0.5)]), drop: Item("key"))"#), [""; 0]);
    assert_eq!(verdict(r#"Gated(when: (any_of: [(max_level: 3), (flags: ["night"])]), drop: Item("key"))"#), [""; 0]);
}

#[test]
fn a_chance_counts_only_where_it_can_be_taken_without_limit() {
    let builds = |fields: &str| {
        let missions = format!(r#""find": (repeatable: true, rewards: (loot: ["chest"]), {fields}), "dusk": (),"#);
        compile(&door(r#""chest": (drop: Chance(p: 0.5, drop: Item("key")))"#, &missions)).bundle().is_some()
    };
    assert!(builds(r#"requires: Done("dusk")"#));
    assert!(!builds(r#"requires: Not(Done("find"))"#));
    assert!(!builds(r#"requires: Not(Flag("night")), on_accept: (set: ["night"])"#));
}

#[test]
fn a_lucky_drop_can_lead_to_a_dead_end() {
    // With the key early, the player can burn the bridge before crossing it.
    let campaign = |drop: &str| {
        format!(
            r#"(items: {{ "key": () }}, flags: {{ "bridge": (initial: true) }}, loot_tables: {{ "chest": (drop: {drop}) }},
            encounters: {{ "walk": (phases: [(id: "cross", until: Flag("bridge"))]) }},
            missions: {{
                "search": (rewards: (loot: ["chest"])),
                "cross": (encounter: "walk", rewards: (items: {{ "key": 1 }})),
                "burn": (objectives: {{ "key": (goal: Collect("key")) }}, rewards: (clear: ["bridge"])),
            }})"#
        )
    };
    assert_eq!(codes(&compile(&campaign("Nothing"))), [""; 0]);
    let error = diagnostics(&campaign(r#"Chance(p: 0.01, drop: Item("key"))"#));
    assert!(error.contains("dead-end") && error.contains(r#"get 1 "key" by luck"#), "{error}");
}

#[test]
fn a_recipe_that_no_inventory_can_carry() {
    let verdict = |ore: u32, bar: u32, more: &str| {
        let items = format!(
            r#"inventories: {{ "hero": (capacity: 10) }}, items: {{ "ore": (mass: {ore}), "bar": (mass: {bar}),"#
        );
        let ron = SMITHY.replace(r#"items: { "ore": (), "bar": (),"#, &items);
        rendered(&with_recipes(&ron.replace(r#""smelt":"#, &format!(r#"{more} "smelt":"#))))
    };
    assert_eq!(verdict(3, 2, ""), "");
    for (ore, bar, expected) in [
        (4, 2, r#"row "smelt" of "recipes", which takes 12 kg"#),
        (3, 3, r#"row "forge" of "recipes", which takes 15 kg"#),
    ] {
        let error = verdict(ore, bar, "");
        assert!(error.contains("too-heavy") && error.contains(expected), "{error}");
    }
    assert_eq!(verdict(4, 2, r#""melt": (ingredients: [(item: "ore", count: 1)], result: "bar"),"#), "");
}

#[test]
fn the_states_of_a_siege_and_of_the_crafting_after_it_do_not_multiply() {
    let ron = r#"(
        xp_curves: { "hero": (max_level: 10, growth: Flat(step: 10)) },
        items: { "ore": (), "bar": (), "key": () }, flags: { "night": (external: true), "hot": () }, unlocks: { "forge": () },
        loot_tables: { "vein": (drop: Gated(when: (flags: ["night"], min_level: 3), drop: Item("ore"))) },
        recipes: { "smelt": (ingredients: [(item: "ore", count: 3)], result: "bar", amount: 2, lesson: "forge") },
        signals: {
            "fame": (kind: Counter), "foes": (kind: Count), "bell": (kind: Event), "fan": (kind: Metric),
            "heat": (kind: Accumulated(rate: "fan", max: 50)),
        },
        stage_tracks: { "oven": (signal: "heat", stages: [(id: "hot", at: 30, results: (set: ["hot"]))]) },
        encounters: { "siege": (phases: [
            (id: "calm", until: Timer(1.5)),
            (id: "hold", deadline: 30, phases: [
                (id: "wave", repeat: 2, spawns: [(entity: "rat", count: 2, tag: "foes")], until: All([Timer(2), Cleared(signal: "foes")])),
            ]),
            (id: "light", until: All([Flag("hot"), Event(signal: "bell", count: 2)]), results: (unlocks: ["forge"])),
        ]) },
        missions: {
            "chore": (repeatable: true, rewards: (add: { "fame": 10 })),
            "siege": (requires: Counter(signal: "fame", at_least: 25), encounter: "siege", rewards: (items: { "key": 1 }, follow_ups: ["end"])),
            "end": (essential: true, requires: Done("siege"), objectives: { "bars": (goal: HandIn("bar"), count: 5), "key": (goal: Collect("key")) }),
        },
    )"#;
    assert_eq!(rendered(&with_recipes(ron)), "");
}
