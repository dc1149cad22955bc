use fwc_tests::{built, bundle, sample_game};

#[path = "../../../runtime/examples/first_fight.rs"]
mod example;

#[test]
fn the_example_kills_loots_levels_and_completes_a_mission() {
    let mut log = Vec::new();
    example::play(&built(sample_game()), &mut log).unwrap();
    let log = String::from_utf8(log).unwrap();
    let kills: Vec<_> = log.split("Killed a Scavenger at ").skip(1).collect();
    assert_eq!(kills.len(), 3, "{log}");
    assert!(kills.iter().all(|kill| kill.contains("  found ")), "every scavenger carries salvage:\n{log}");
    assert!(log.starts_with("Accepted Landfall\n"), "{log}");
    assert!(log.ends_with("Completed Landfall for 120 XP\nReached level 2\n"), "{log}");
}

#[test]
fn the_example_names_what_another_bundle_lacks() {
    let error = example::play(&bundle(r#"(items: { "gem": () })"#), &mut Vec::new()).unwrap_err();
    assert_eq!(error.to_string(), r#"no target is named "scavenger""#);
}
