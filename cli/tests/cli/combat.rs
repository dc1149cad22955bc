//! `fwc query damage`, `fwc query ttk`, and inspecting combat content.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::Project;

const GAME: &str = r#"(
    resistance_classes: { "flesh": (), "plate": () },
    damage_types: { "kinetic": (), "fire": (bypass_armor: true) },
    damage_tables: { "pve": (multipliers: { "fire": { "flesh": 1.5, "plate": 0 } }) },
    hit_zones: { "humanoid": (default_zone: "body", zones: { "body": (), "head": (multiplier: 2, crit_multiplier: 5) }) },
    statuses: { "burn": (duration: 2, interval: 0.5, effect: Damage("fire"), magnitude: 10) },
    targets: {
        "raider": (resistance: "flesh", hit_zones: "humanoid"),
        "tank": (resistance: "plate", armor: 100),
    },
    weapons: {
        "rifle": (
            rounds_per_minute: 600, fire_mode: Auto, delivery: Hitscan(max_range: 120), damage: (type: "kinetic", base: 20),
            magazine: (capacity: 8, reload: 2), falloff: (start: 20, end: 60, end_scale: 0.5),
        ),
        "torch": (extends: "rifle", rounds_per_minute: 120, damage: (type: "fire", base: 10, statuses: { "burn": () })),
    },
)"#;

fn query(project: &Project, line: &str) -> crate::Run {
    let (question, rest) = line.split_once(' ').unwrap();
    project.fwc(&["query", question, "build/content.fwb"].into_iter().chain(rest.split(' ')).collect::<Vec<_>>())
}

fn rows(text: &str) -> Vec<String> {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_damage_chart_has_every_pair() {
    let project = Project::built(GAME);
    let multipliers = json!({ "fire": { "flesh": 1.5, "plate": 0.0 }, "kinetic": { "flesh": 1.0, "plate": 1.0 } });
    assert_eq!(query(&project, "damage pve --json").json(), json!({ "multipliers": multipliers }));
    let chart = &query(&project, "damage pve --armor 0,300 --json").json()["armor"][1];
    assert_eq!(
        [&chart["mitigation"], &chart["net"]["kinetic"]["plate"], &chart["net"]["fire"]["flesh"]],
        [0.75, 0.25, 1.5]
    );
    let printed = rows(&query(&project, "damage pve --armor 300").success());
    for row in ["Armour 300 stops 75.0%", "fire (bypasses armour) 1.500 0.000", "kinetic 0.250 0.250"] {
        assert!(printed.contains(&row.into()), "{printed:#?}");
    }
}

#[test]
fn time_to_kill_is_played_and_the_formula_is_given_only_where_it_is_right() {
    let project = Project::built(GAME);
    let answer = query(&project, "ttk rifle --target raider --distance 10,60 --json").json();
    let [near, far] = [0, 1].map(|index| &answer["tables"]["pve"][index]);
    assert_eq!(near["formula"], json!({ "damage": 20.0, "shots": 5, "seconds": 0.4 }));
    assert_eq!(near["simulated"]["seconds"], 0.4);
    assert_eq!(far["formula"], json!({ "damage": 10.0, "shots": 10, "seconds": null }));
    let simulated = json!({
        "end": "killed", "shots": 10, "seconds": 2.8, "reloads": 1, "hit_damage": 100.0, "status_damage": 0.0, "health": 0.0,
    });
    assert_eq!(far["simulated"], simulated);

    let printed = rows(&query(&project, "ttk --table pve").success());
    for row in [
        "rifle tank - 0 10.0 10 2.80 - 1 -",
        "torch raider body 0 15.0 4 1.50 - 0 43%",
        "torch tank - 0 0.0 unharmed - - - -",
    ] {
        assert!(printed.contains(&row.into()), "{printed:#?}");
    }
    let headshot = query(&project, "ttk rifle --zone head --crits always --json").json();
    assert_eq!([0, 1].map(|index| &headshot["tables"]["pve"][index]["simulated"]["shots"]), [1, 10]);
}

const CHANCY: &str = r#"(
    resistance_classes: { "hide": () }, damage_types: { "blunt": () }, damage_tables: { "main": () }, stats: { "damage": () },
    targets: { "boar": (resistance: "hide", health: 100) },
    weapons: {
        "twin": (rounds_per_minute: 600, fire_mode: Burst(count: 2, pause: 3.8), delivery: Hitscan(max_range: 30), damage: (type: "blunt", base: 10)),
        "scatter": (extends: "twin", fire_mode: Auto, pellets: 10, handling: (spread: (base: 30))),
    },
    gear_catalogs: { "slings": (
        max_level: 5, level_scale: [(level: 1, factor: 1), (level: 5, factor: 5)], stats: { "damage": (scales: Level, weapon: Damage) },
        bases: { "fine": (weapon: "twin", stats: { "damage": 20 }) }, rarities: { "plain": (weight: 1) },
    ) },
)"#;

#[test]
fn a_fight_that_is_left_to_chance_has_a_mean_and_a_spread() {
    let project = Project::built(CHANCY);
    let fights = &query(&project, "ttk twin scatter --distance 5 --json").json()["tables"]["main"];
    assert_eq!([&fights[0]["formula"]["seconds"], &fights[0]["simulated"]["seconds"]], [&json!(null), &json!(16.1)]);
    assert_eq!([&fights[0]["chance"], &fights[1]["formula"]["shots"]], [&json!(null); 2]);
    let (mean, spread) = (fights[1]["simulated"]["shots"].as_f64().unwrap(), &fights[1]["chance"]["shots"]);
    assert!(
        mean > 10.0 && spread["low"].as_f64().unwrap() < mean && mean < spread["high"].as_f64().unwrap(),
        "{fights}"
    );
    let one = &query(&project, "ttk scatter --distance 5 --seed 4 --json").json()["tables"]["main"][0];
    assert!(one["simulated"]["shots"].is_u64() && one["chance"].is_null(), "{one}");
}

#[test]
fn generated_gear_is_among_every_weapon_and_can_be_named() {
    let project = Project::built(CHANCY);
    let shots = |options: &str| {
        let answer = query(&project, &format!("ttk --json{options}")).json();
        let fight = |it: &serde_json::Value| format!("{} {}", it["weapon"].as_str().unwrap(), it["simulated"]["shots"]);
        answer["tables"]["main"].as_array().unwrap().iter().map(fight).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(shots(""), "scatter 1, twin 10, slings/fine (best) 1, slings/fine (worst) 5");
    assert_eq!(shots(" --without-gear"), "scatter 1, twin 10");
    assert_eq!(shots(" twin --gear slings --level 2"), "twin 10, slings/fine (best) 3, slings/fine (worst) 3");
    let best = &query(&project, "ttk --gear slings --json").json()["tables"]["main"][0]["gear"];
    assert_eq!([&best["level"], &best["stats"]], [&json!(5), &json!({ "damage": 100.0 })]);
    assert!(query(&project, "ttk --gear slings --base fien").failure(2).contains(r#"did you mean "fine"?"#));
    assert!(query(&project, "ttk --gear slings --level 6").failure(2).contains("up to level 5"));
}

/// Either answer in full would take hours.
#[test]
fn a_vast_query_prints_as_it_goes_and_stops_with_its_reader() {
    let many = |fields: &str| (0..50).map(|n| format!(r#""{n}": ({fields}),"#)).collect::<String>();
    let (weapons, targets, plain) = (many(r#"extends: "rifle""#), many(r#"extends: "raider""#), many(""));
    let project = Project::new(&[("content/game.ron", GAME)]);
    let more = format!(
        "(weapons: {{{weapons}}}, targets: {{{targets}}}, damage_types: {{{plain}}}, resistance_classes: {{{plain}}})"
    );
    project.write("content/many.ron", more);
    project.fwc(&["build", "content"]).success();
    let list = ["1"; 10_000].join(",");
    for question in
        [&["ttk", "build/content.fwb", "--distance"][..], &["damage", "build/content.fwb", "pve", "--armor"]]
    {
        for format in [&[][..], &["--json"]] {
            let words = [&["query"], question, &[&list], format].concat();
            let mut child = project.command(&words).stdout(Stdio::piped()).spawn().unwrap();
            child.stdout.take().unwrap().read_exact(&mut [0; 2000]).unwrap();
            assert!(child.wait().unwrap().success());
        }
    }
}

#[test]
fn a_wrong_question_gets_the_nearest_name() {
    let project = Project::built(GAME);
    for (line, wanted) in [
        ("damage pvee", r#"did you mean "pve"?"#),
        ("damage pve --armor NaN", "expected a number from 0"),
        ("ttk rifel", r#"did you mean "rifle"?"#),
        ("ttk --target tnak", r#"did you mean "tank"?"#),
        ("ttk --zone haed", r#"did you mean "head"?"#),
        ("ttk --distance=-1", "expected a number from 0"),
    ] {
        let error = query(&project, line).failure(2);
        assert!(error.contains(wanted), "{line}: {error}");
    }
    let error = query(&Project::built(r#"(damage_tables: { "pve": () })"#), "ttk --json").failure(1);
    assert!(error.contains("this needs `weapons`"), "{error}");
}

#[test]
fn inspect_shows_a_weapon_after_inheritance() {
    let torch = Project::built(GAME).fwc(&["inspect", "build/content.fwb", "weapons/torch", "--json"]).json();
    assert_eq!(torch["magazine"], json!({ "capacity": 8, "reload": 2.0, "reserve": null }));
    assert_eq!([&torch["rounds_per_minute"], &torch["damage"]["statuses"]["burn"]["duration_scale"]], [120.0, 1.0]);
}

const MORTAR: &str = r#"(
    resistance_classes: { "flesh": () }, damage_types: { "fire": () },
    damage_tables: { "pve": (multipliers: { "fire": { "flesh": 2 } }) },
    targets: { "raider": (resistance: "flesh", health: 300, armor: 100) },
    weapons: { "mortar": (
        rounds_per_minute: 50, fire_mode: Single, delivery: Projectile(speed: 26, lifetime: 5),
        blasts: [
            (damage: (type: "fire", base: 70), shares: [(0, 1), (2, 0.5), (4, 0)], delay: 0),
            (damage: (type: "fire", base: 10), shares: [(3, 1)], delay: 2),
        ],
    ) },
    expectations: { "near_miss": (of: BlastDamage(miss: 1), min: 60) },
)"#;

#[test]
fn a_blast_s_damage_is_given_for_each_miss() {
    let project = Project::built(MORTAR);
    let answer = query(&project, "blast mortar --target raider --miss 0,1,3,3.5,9 --json").json();
    assert_eq!(answer, json!({ "damage": [80.0, 62.5, 27.5, 8.75, 0.0] }));
    let printed = rows(&query(&project, "blast mortar --target raider").success());
    assert!(printed.ends_with(&["0 80.0", "2 45.0", "3 27.5", "4 0.0"].map(String::from)), "{printed:#?}");
    assert!(query(&project, "blast morter --target raider").failure(2).contains(r#"did you mean "mortar"?"#));
    let fight = &query(&project, "ttk --json").json()["tables"]["pve"][0];
    assert_eq!([&fight["formula"]["shots"], &fight["simulated"]["shots"]], [4, 4]);
}

#[test]
fn a_smaller_blast_breaks_its_expectation_and_shows_in_the_diff() {
    let (old, new) = (Project::built(MORTAR), Project::built(&MORTAR.replace("(4, 0)", "(2, 0)")));
    let old_bundle = old.path("build/content.fwb");
    let diff = new.fwc(&["diff", old_bundle.to_str().unwrap(), "build/content.fwb"]).success();
    assert!(
        diff.contains("Blast damage") && rows(&diff).iter().any(|row| row.starts_with("mortar 3 27.5 10")),
        "{diff}"
    );

    new.write("content/game.ron", MORTAR.replace("(2, 0.5)", "(1, 0.5)"));
    let error = new.fwc(&["validate", "content"]).failure(1);
    assert!(error.contains(r#"the blast damage of "mortar" to "raider" at 1 m is 45"#), "{error}");
}
