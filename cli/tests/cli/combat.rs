//! `fwc query damage`, `fwc query ttk`, and inspecting combat content.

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
fn time_to_kill_is_given_by_formula_and_by_play() {
    let project = Project::built(GAME);
    let answer = query(&project, "ttk rifle --target raider --distance 10,60 --json").json();
    let [near, far] = [0, 1].map(|index| &answer["tables"]["pve"][index]);
    assert_eq!(near["formula"], json!({ "damage": 20.0, "shots": 5, "seconds": 0.4 }));
    assert_eq!((&near["simulated"]["seconds"], &far["formula"]), (&json!(0.4), &near["formula"]));
    let simulated = json!({
        "end": "killed", "shots": 10, "seconds": 2.8, "reloads": 1, "hit_damage": 100.0, "status_damage": 0.0, "health": 0.0,
    });
    assert_eq!(far["simulated"], simulated);

    let printed = rows(&query(&project, "ttk --table pve").success());
    for row in [
        "rifle tank - 0 10.0 10 0.90 10 2.80 1 -",
        "torch raider body 0 15.0 7 3.00 4 1.50 0 43%",
        "torch tank - 0 0.0 never - unharmed - - -",
    ] {
        assert!(printed.contains(&row.into()), "{printed:#?}");
    }
    let headshot = query(&project, "ttk rifle --zone head --crits always --json").json();
    assert_eq!([0, 1].map(|index| &headshot["tables"]["pve"][index]["simulated"]["shots"]), [1, 10]);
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
