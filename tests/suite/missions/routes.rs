//! What a route lists. `oracle` plays the routes of many campaigns.

use fwc_compiler::campaign::{Planner, Step};
use fwc_tests::bundle;

use super::faults::case;

fn turned_in(ron: &str, mission: &str) -> Vec<String> {
    let bundle = bundle(ron);
    let steps = Planner::new(&bundle).route(bundle.find(mission).unwrap()).unwrap();
    let missions = steps.iter().filter_map(|step| if let Step::TurnIn(mission) = step { Some(*mission) } else { None });
    missions.map(|mission| bundle.id(mission).unwrap().to_owned()).collect()
}

#[test]
fn a_route_leaves_out_what_is_not_needed_and_respects_what_is_forbidden() {
    let campaign = r#"(missions: {
        "a": (), "aside": (), "z": (requires: Not(Done("a"))), "end": (requires: All([Done("a"), Done("z")])),
    })"#;
    assert_eq!(turned_in(campaign, "end"), ["z", "a", "end"]);
}

#[test]
fn a_route_opens_the_gate_on_a_drop() {
    assert_eq!(turned_in(&case("path-objectives"), "door"), ["dusk", "door"]);
}

#[test]
fn a_route_plays_a_mission_as_often_as_it_takes() {
    let campaign = r#"(items: { "token": () }, missions: {
        "daily": (repeatable: true, rewards: (items: { "token": 1 })),
        "big": (objectives: { "t": (goal: Collect("token"), count: 300) }),
    })"#;
    assert!((301..=302).contains(&turned_in(campaign, "big").len()));
}

#[test]
fn a_route_skips_a_group_in_one_step() {
    let bundle = bundle(
        r#"(flags: { "seen": () }, missions: { "m": (encounter: "e") }, encounters: { "e": (phases: [
            (id: "film", skippable: true, phases: [
                (id: "reel", until: Manual, branches: [(to: "reel")]), (id: "credits", results: (set: ["seen"])),
            ]),
            (id: "leave", until: Flag("seen")),
        ]) })"#,
    );
    let route = Planner::new(&bundle).route(bundle.find("m").unwrap()).unwrap();
    assert_eq!(format!("{:?}", &route[1..route.len() - 1]), "[SkipPhase(e/film), FinishPhase(e/leave)]");
}
