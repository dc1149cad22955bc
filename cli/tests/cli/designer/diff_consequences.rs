//! What `fwc diff` finds behind zones, crits, chance, gear, flags and inputs.

use std::collections::BTreeSet;

use fwc_runtime::loot::{LootTable, Looter};
use fwc_runtime::{Bundle, Rng};
use serde_json::{Value, json};

use super::diff::Edited;

const GAME: &str = r#"(
resistance_classes: { "hide": () }, damage_types: { "blunt": () }, damage_tables: { "main": () },
hit_zones: { "z": (default_zone: "body", crit_chance: 0.1, crit_multiplier: 2, zones: { "body": (), "head": (multiplier: 2.5, crit_multiplier: 20) }) },
targets: { "boar": (resistance: "hide", health: 100, hit_zones: "z") },
stats: { "damage": (), "speed": () },
statuses: { "bleed": (duration: 1, interval: 0.5, effect: Damage("blunt"), magnitude: 500, chance: 0.02) },
weapons: {
    "sling": (name: "Sling", rounds_per_minute: 60, fire_mode: Auto, delivery: Hitscan(max_range: 30), damage: (type: "blunt", base: 10)),
    "knife": (extends: "sling", damage: (base: 4, statuses: { "bleed": () })),
    "scope": (extends: "sling", damage: (base: 26), magazine: (capacity: 9, reload: 2), handling: (spread: (base: 3, ads: 0))),
    "lob": (extends: "sling", damage: (base: 50), delivery: Projectile(speed: 100, lifetime: 4, step: 0.1)),
},
gear_catalogs: { "slings": (
    max_level: 10, stats: { "damage": (scales: Rarity, weapon: Damage), "speed": (scales: Fixed) },
    bases: { "fine": (weapon: "sling", stats: { "damage": 20 }, pools: ["all"]) },
    rarities: { "plain": (weight: 1), "good": (weight: 1, stat_scale: 1.2), "epic": (weight: 1, stat_scale: 2, affixes: (min: 1, max: 1)) },
    pools: { "all": { "quick": (stat: "speed", roll: Add(min: 5, max: 6), weight: 1), "slow": (stat: "speed", roll: Add(min: 1, max: 2), weight: 7) } },
) },
)"#;

/// Whether some consequence has all of these fields.
pub fn lists(diff: &Value, wanted: &Value) -> bool {
    let has_all = |found: &Value| wanted.as_object().unwrap().iter().all(|(key, value)| found[key] == *value);
    diff["consequences"].as_array().unwrap().iter().any(has_all)
}

#[test]
fn a_change_that_the_plainest_fight_does_not_show_is_listed() {
    let time = |more: Value| {
        let mut wanted = json!({ "measure": "time_to_kill", "weapon": "sling", "within_chance": null });
        wanted.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        wanted
    };
    for (from, to, wanted) in [
        ("multiplier: 2.5", "multiplier: 5", time(json!({ "zone": "head", "old": 3.0, "new": 1.0 }))),
        ("crit_multiplier: 20", "crit_multiplier: 5", time(json!({ "zone": "head", "crits": "always", "new": 1.0 }))),
        (
            "crit_multiplier: 20",
            "crit_multiplier: 30",
            json!({ "measure": "hit_damage", "zone": "head", "old": 200.0, "new": 300.0 }),
        ),
        (
            r#""main": ()"#,
            r#""main": (multipliers: { "blunt": { "hide": 2 } })"#,
            time(json!({ "old": 9.0, "new": 4.0 })),
        ),
        ("crit_chance: 0.1", "crit_chance: 0.6", time(json!({ "zone": null, "crits": "rolled" }))),
        ("chance: 0.02", "chance: 0.08", time(json!({ "weapon": "knife", "distance": 0.0 }))),
        ("base: 3, ads", "base: 9, ads", time(json!({ "weapon": "scope", "from_hip": true }))),
        ("lifetime: 4", "lifetime: 2", time(json!({ "weapon": "lob", "new": null }))),
        (
            "reload: 2",
            "reload: 9",
            json!({ "measure": "damage_per_second", "weapon": "scope", "new": 9.0 / 17.0 * 26.0 }),
        ),
        (
            r#""damage": 20"#,
            r#""damage": 500"#,
            time(json!({ "weapon": "slings/fine (best)", "old": 2.0, "new": 0.0 })),
        ),
        (
            "stat_scale: 1.2",
            "stat_scale: 1.5",
            json!({ "measure": "most_gear_stat", "rarity": "good", "old": 24.0, "new": 30.0 }),
        ),
        ("weight: 7", "weight: 0.5", json!({ "measure": "mean_gear_stat", "stat": "speed", "within_chance": null })),
    ] {
        let diff = Edited::new(GAME, &[(from, to)]).json();
        assert!(lists(&diff, &wanted) && diff["consequences_complete"] == true, "{to}: {:#}", diff["consequences"]);
    }
    assert_eq!(Edited::new(GAME, &[("Sling", "Catapult")]).json()["consequences"], json!([]));
}

#[test]
fn a_change_to_gear_that_takes_an_input_or_a_middle_level_is_listed() {
    let game = GAME
        .replace("gear_catalogs:", r#"loot_inputs: { "luck": (default: 0, max: 4) }, gear_catalogs:"#)
        .replace(r#""good": (weight: 1,"#, r#""good": (weight: By(input: "luck", points: [(1, 1), (4, 2)]),"#)
        .replace("weight: 7", "min_level: 4, max_level: 6, weight: 7");
    for (from, to, wanted) in [
        ("(4, 2)", "(4, 40)", json!({ "stat": "damage", "inputs": { "luck": 4.0 } })),
        ("default: 0", "default: 4", json!({ "stat": "speed", "inputs": null })),
        ("weight: 7", "weight: 0.5", json!({ "stat": "speed", "level": 4 })),
    ] {
        let diff = Edited::new(&game, &[(from, to)]).json();
        let clear = json!({ "measure": "mean_gear_stat", "stat": wanted["stat"], "within_chance": null });
        assert!(lists(&diff, &wanted) && lists(&diff, &clear), "{to}: {:#}", diff["consequences"]);
    }
    let rare =
        GAME.replace(r#""slow":"#, r#""odd": (stat: "speed", roll: Add(min: 3, max: 4), weight: 1e-8), "slow":"#);
    assert_eq!(Edited::new(&rare, &[("max: 4", "max: 3.5")]).json()["consequences_complete"], false);
}

#[test]
fn a_small_change_does_not_hide_a_large_one_behind_a_zone_and_the_figures_are_the_query_s() {
    let edited = Edited::new(GAME, &[("health: 100", "health: 110"), ("multiplier: 2.5", "multiplier: 6")]);
    let diff = edited.json();
    assert!(lists(&diff, &json!({ "weapon": "sling", "zone": null, "old": 9.0, "new": 10.0 })));
    assert!(lists(&diff, &json!({ "weapon": "sling", "zone": "head", "old": 3.0, "new": 1.0 })));
    assert!(edited.diff(&[]).success().contains("0, by the head"));
    let [old, new] = ["old.fwb", "new.fwb"].map(|file| {
        let answer = edited.0.fwc(&["query", "ttk", file, "knife", "--zone", "head", "--json"]).json();
        answer["tables"]["main"][0]["simulated"]["seconds"].clone()
    });
    assert!(lists(&diff, &json!({ "weapon": "knife", "zone": "head", "old": old, "new": new })), "{diff:#}");
}

/// A table before and after one of its numbers is drawn again.
fn random_table(rng: &mut Rng) -> [String; 2] {
    let mut pick = |options: &[&'static str]| options[rng.below(options.len() as u64) as usize];
    let mut drop = pick(&[
        r#"Chance(p: 0.#, drop: Item("gem"))"#,
        r#"Chance(p: By(input: "luck", points: [(0, 0.1), (1, 0.#), (2, 0.1)]), drop: Item("gem"))"#,
        r#"Gated(when: (min_level: #), drop: Item("gem"))"#,
        r#"Gated(when: (inputs: { "luck": (min: 1.#, max: 2) }), drop: Item("gem"))"#,
        r#"OneOf([(weight: By(input: "level", points: [(2, 0), (6, #)]), drop: Item("gem")), (weight: By(input: "level", points: [(2, 1), (6, 0)]), drop: Item("ore"))])"#,
    ])
    .to_owned();
    for _ in 0..3 {
        let wrapper = pick(&[
            r#"Gated(when: (flags: ["a"]), drop: @)"#,
            r#"Gated(when: (flags: ["b"], min_level: 3), drop: @)"#,
            r#"Gated(when: (not_flags: ["c"], max_level: 5), drop: @)"#,
            r#"Gated(when: (inputs: { "luck": (min: 1) }), drop: @)"#,
            r#"With(inputs: { "luck": Add(-0.5) }, drop: @)"#,
            r#"All([Item("ore"), @])"#,
        ]);
        drop = wrapper.replace('@', &drop);
    }
    [drop.replace('#', "2"), drop.replace('#', "5")]
}

#[test]
fn every_drop_whose_odds_change_for_any_player_is_listed() {
    let mut rng = Rng::from_seed(3);
    let tables: Vec<_> = (0..30).map(|_| random_table(&mut rng)).collect();
    let [old, new] = [0, 1].map(|side| {
        let table = |(n, drop): (usize, &[String; 2])| {
            format!(r#""t{n}": (drop: {}), "u{n}": (drop: Table("t{n}")),"#, drop[side])
        };
        format!("loot_tables: {{ {} }}", tables.iter().enumerate().map(table).collect::<String>())
    });
    let game = format!(
        r#"(flags: {{ "a": (external: true), "b": (external: true), "c": (external: true) }}, items: {{ "gem": (), "ore": () }},
        loot_inputs: {{ "luck": (min: 0, max: 3) }}, {old})"#
    );
    let edited = Edited::new(&game, &[(&old, &new)]);
    let diff = edited.json();
    let bundles = ["old.fwb", "new.fwb"].map(|file| Bundle::open(std::fs::read(edited.0.path(file)).unwrap()).unwrap());
    let chances = |table: &str, item: &str, level: u32, flags: &[&str], luck: f64| {
        bundles.each_ref().map(|bundle| {
            let is_set = |flag| flags.contains(&bundle.id(flag).unwrap());
            let inputs = [(bundle.find("luck").unwrap(), luck)];
            let odds = bundle
                .lookup::<LootTable>(table)
                .unwrap()
                .odds(&Looter::at_level(level).flags(&is_set).inputs(&inputs));
            odds.of(fwc_runtime::loot::Outcome::Item(bundle.find(item).unwrap())).at_least_one
        })
    };

    let mut listed = BTreeSet::new();
    for found in diff["consequences"].as_array().unwrap().iter().filter(|it| it["measure"] == "drop_chance") {
        let (table, item) = (found["loot_table"].as_str().unwrap(), &found["drop"].as_str().unwrap()["items/".len()..]);
        let flags: Vec<_> = found["flags"].as_array().into_iter().flatten().map(|it| it.as_str().unwrap()).collect();
        let (level, luck) = (found["level"].as_u64().unwrap() as u32, found["inputs"]["luck"].as_f64().unwrap_or(0.0));
        let [old, new] = chances(table, item, level, &flags, luck);
        assert!(
            (old - found["old"].as_f64().unwrap()).abs() + (new - found["new"].as_f64().unwrap()).abs() < 1e-12,
            "{found}"
        );
        listed.insert((table.to_owned(), item.to_owned()));
    }
    let mut changed = 0;
    for (n, table) in tables.iter().enumerate() {
        let flag_sets: [&[&str]; 5] = [&[], &["a"], &["b"], &["a", "b"], &["a", "b", "c"]];
        let mut players = (1..=7)
            .flat_map(|level| flag_sets.map(|flags| (level, flags)))
            .flat_map(|it| (0..=12).map(move |luck| (it, luck)));
        if players.any(|((level, flags), luck)| {
            let [old, new] = chances(&format!("t{n}"), "gem", level, flags, f64::from(luck) / 4.0);
            old != new
        }) {
            changed += 1;
            assert!(["t", "u"].iter().all(|it| listed.contains(&(format!("{it}{n}"), "gem".into()))), "{table:?}");
        }
    }
    assert!(changed > 20 && diff["consequences_complete"] == true, "{changed}");
}

#[test]
fn a_change_that_only_a_few_levels_or_inputs_show_is_listed() {
    let gem = r#"Item("gem")"#;
    let drops = [
        (
            format!("Gated(when: (max_level: 30), drop: Chance(p: By(points: [(20, 0.1), (60, 0.#)]), drop: {gem}))"),
            [8, 1],
        ),
        (r#"Stack(item: "gem", min: 1, max: By(points: [(1, 1), (#, 3)]))"#.into(), [50, 40]),
        (format!("Repeat(min: 0, max: By(points: [(1, 1), (#, 4)]), drop: {gem})"), [90, 89]),
        (r#"Stack(item: "gem", min: 1, max: By(input: "luck", points: [(0, 1), (4.#, 3)]))"#.into(), [1, 2]),
        (
            format!(
                r#"With(inputs: {{ "luck": Add(1) }}, drop: Repeat(min: 1, max: By(input: "luck", points: [(0, 1), (#, 5)]), drop: {gem}))"#
            ),
            [9, 8],
        ),
    ];
    let tables = |side: usize| {
        let table = |(n, (drop, numbers)): (usize, &(String, [u32; 2]))| {
            format!(r#""t{n}": (drop: {}),"#, drop.replace('#', &numbers[side].to_string()))
        };
        drops.iter().enumerate().map(table).collect::<String>()
    };
    let game = |tables: &str| {
        format!(
            r#"(items: {{ "gem": () }}, loot_inputs: {{ "luck": (min: 0, max: 10) }}, loot_tables: {{ {tables} }})"#
        )
    };
    let diff = Edited::new(&game(&tables(0)), &[(&tables(0), &tables(1))]).json();
    for n in 0..drops.len() {
        assert!(lists(&diff, &json!({ "loot_table": format!("t{n}") })), "{n}: {diff:#}");
    }
    assert!(lists(&diff, &json!({ "loot_table": "t0", "level": 30 })) && diff["consequences_complete"] == true);
    for by in ["points: [(1, 1), (90000, 7)]", r#"input: "luck", points: [(0, 1), (10, 900)]"#] {
        let table = format!(r#""t": (drop: Stack(item: "gem", min: 1, max: By({by})))"#);
        assert_eq!(Edited::new(&game(&table), &[(", 1)", ", 2)")]).json()["consequences_complete"], false, "{by}");
    }
}

#[test]
fn a_gate_among_too_many_flags_is_still_found_and_the_diff_says_that_it_left_some_out() {
    let flags: String = (0..20).map(|n| format!(r#""f{n}": (external: true),"#)).collect();
    let gates: String = (0..20).map(|n| format!(r#"Gated(when: (flags: ["f{n}"]), drop: Item("ore")),"#)).collect();
    let game = format!(
        r#"(flags: {{ {flags} }}, items: {{ "gem": (), "ore": () }}, loot_tables: {{ "all": (drop: All([{gates}
        Gated(when: (flags: ["f1", "f3", "f5", "f7", "f9", "f11"]), drop: Chance(p: 0.02, drop: Item("gem")))])) }})"#
    );
    let diff = Edited::new(&game, &[("0.02", "0.9")]).json();
    assert!(lists(&diff, &json!({ "drop": "items/gem", "new": 0.9 })) && diff["consequences_complete"] == false);
}

#[test]
fn an_edit_that_reaches_too_many_odds_is_followed_outwards_and_no_further() {
    let items: String = (0..500).map(|n| format!(r#""i{n}": (),"#)).collect();
    let entries: String = (1..500).map(|n| format!(r#"(weight: 1, drop: Item("i{n}")),"#)).collect();
    let monsters: String =
        (0..400).map(|n| format!(r#""m{n}": (drop: Chance(p: 0.5, drop: Table("world"))),"#)).collect();
    let game = format!(
        r#"(items: {{ {items} }}, loot_tables: {{ {monsters} "z": (drop: Chance(p: 0.25, drop: Item("i0"))),
        "world": (drop: OneOf([{entries} (weight: 7, drop: Item("i0"))])) }})"#
    );
    let text = Edited::new(&game, &[("weight: 7", "weight: 8"), ("0.25", "0.75")]).diff(&[]).success();
    assert!(text.contains("Those of 301 more loot tables may have changed"), "{text}");
    assert!(text.lines().any(|line| line.trim_start().starts_with("z ") && line.ends_with("+200%")), "{text}");
    let diff = Edited::new(&game, &[("0.25", "0.75")]).json();
    assert_eq!((diff["consequences"].as_array().unwrap().len(), &diff["consequences_complete"]), (1, &json!(true)));
}
