use serde_json::json;

use crate::Project;

const CAMPAIGN: &str = r#"(
    flags: { "night": (external: true), "gate_open": () },
    encounters: { "climb": (phases: [(id: "winch", text: "Raise the gate", until: Manual, results: (set: ["gate_open"]))]) },
    missions: {
        "intro": (title: "Arrival"),
        "truce": (title: "Truce", requires: Done("intro")),
        "raid": (title: "The Raid", requires: All([Done("intro"), Not(Done("truce"))]), encounter: "climb"),
        "errand": (),
        "crown": (title: "The Crown", requires: All([Done("truce"), Done("raid"), Flag("night"), Level(3)])),
    },
)"#;

#[test]
fn a_path_is_an_order_of_play() {
    let project = Project::built(CAMPAIGN);
    let path = project.fwc(&["query", "path", "build/content.fwb", "crown", "--json"]).json();
    assert_eq!(path["missions"], json!(["intro", "raid", "truce", "crown"]));
    let steps = path["steps"].as_array().unwrap();
    assert!(steps.contains(&json!({ "action": "finish_phase", "id": "climb", "part": "winch" })));
    assert!(steps.contains(&json!({ "action": "reach_level", "level": 3 })));
    insta::assert_snapshot!(project.fwc(&["query", "path", "build/content.fwb", "crown"]).success());
}

#[test]
fn a_path_to_an_unknown_mission_offers_the_nearest() {
    let error = Project::built(CAMPAIGN).fwc(&["query", "path", "build/content.fwb", "crwon"]).failure(2);
    assert!(error.contains("did you mean \"crown\"?"), "{error}");
}

#[test]
fn a_soft_lock_fails_the_build_at_its_mission() {
    let locked = CAMPAIGN.replace(r#"requires: Done("intro")"#, r#"requires: Not(Done("raid"))"#);
    let run = Project::new(&[("content/game.ron", &locked)]).fwc(&["validate", "content", "--format", "json"]);
    let error: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, &error["code"], &error["line"]), (1, &json!("exclusive-missions"), &json!(9)));
}

#[test]
fn inspect_spells_a_mission_as_it_was_written() {
    let project = Project::built(CAMPAIGN);
    let raid = project.fwc(&["inspect", "build/content.fwb", "missions/raid", "--json"]).json();
    assert_eq!(raid["requires"], json!({ "All": [{ "Done": "intro" }, { "Not": { "Done": "truce" } }] }));
    let climb = project.fwc(&["inspect", "build/content.fwb", "encounters/climb", "--json"]).json();
    assert_eq!(climb["phases"][0]["results"]["set"], json!(["gate_open"]));
}

#[test]
fn a_patch_that_locks_a_save_out_is_breaking() {
    let patched = CAMPAIGN.replace(r#""errand": ()"#, r#""errand": (requires: Not(Done("intro")))"#);
    let project = Project::new(&[("old/game.ron", CAMPAIGN), ("new/game.ron", &patched)]);
    for name in ["old", "new"] {
        project.fwc(&["build", name, "-o", &format!("{name}.fwb")]).success();
    }
    let run = project.fwc(&["diff", "old.fwb", "new.fwb", "--deny-breaking"]);
    assert_eq!(run.status, 1);
    assert!(run.out.contains(r#"cannot be finished from a save made after this play: play "intro""#), "{}", run.out);
}

#[test]
fn a_path_shows_hand_ins_and_the_luck_that_it_needs() {
    let project = Project::built(
        r#"(items: { "pearl": () }, loot_tables: { "oyster": (drop: Chance(p: 0.1, drop: Item("pearl"))) }, missions: {
            "dive": (repeatable: true, rewards: (loot: ["oyster"])),
            "gift": (objectives: { "pearl": (goal: HandIn("pearl")) }),
        })"#,
    );
    let path = project.fwc(&["query", "path", "build/content.fwb", "gift", "--json"]).json();
    let steps = path["steps"].as_array().unwrap();
    assert!(steps.contains(&json!({ "action": "lucky_reward", "id": "pearl", "count": 1 })));
    assert_eq!(steps.last(), Some(&json!({ "action": "hand_in", "id": "pearl", "count": 1 })));
    insta::assert_snapshot!(project.fwc(&["query", "path", "build/content.fwb", "gift"]).success());
}

#[test]
fn a_new_goal_is_breaking_if_it_loses_the_progress() {
    let project = Project::new(&[]);
    for (name, goal) in
        [("a", r#"Collect("ore")"#), ("b", r#"Collect("gem")"#), ("c", r#"HandIn("gem")"#), ("d", r#"HandIn("ore")"#)]
    {
        let ron = format!(
            r#"(items: {{ "ore": (external: true), "gem": (external: true) }},
            missions: {{ "dig": (objectives: {{ "haul": (goal: {goal}, count: 50) }}) }})"#
        );
        project.write(&format!("{name}/game.ron"), &ron);
        project.fwc(&["build", name, "-o", &format!("{name}.fwb")]).success();
    }
    for (old, new, status) in [("a", "b", 0), ("b", "c", 1), ("c", "d", 1), ("d", "a", 0)] {
        let run = project.fwc(&["diff", &format!("{old}.fwb"), &format!("{new}.fwb"), "--deny-breaking"]);
        assert_eq!((run.status, run.out.contains("progress is lost")), (status, status == 1), "{}", run.out);
    }
}
