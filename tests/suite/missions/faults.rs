//! Campaigns that look sound and are not, and accidents that must cost nothing. Each is a file in `faults/`.

use fwc_compiler::Severity;
use fwc_runtime::missions::MissionStatus;
use fwc_tests::{codes, compile, rendered, repository};

use super::game::Game;

pub fn case(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/suite/missions/faults/{name}.ron"))).unwrap()
}

#[test]
fn what_cannot_be_finished_is_one_error_with_its_reason() {
    let cases = [
        ("accumulated", "needs-head-start"),
        ("deadline-branch", "no-order-of-play"),
        ("event-contradiction", "no-order-of-play"),
        ("fail-on-entry", "no-order-of-play"),
        ("heavy-reward", "too-heavy"),
        ("key-gated", "prerequisite-cycle"),
        ("key-in-own-reward", "prerequisite-cycle"),
        ("level-cap", "level-past-curves"),
        ("outlevelled", "no-order-of-play"),
        ("repeat", "no-order-of-play"),
        ("skip-34", "no-order-of-play"),
        ("stage-at-zero", "no-order-of-play"),
        ("timer-loop", "no-order-of-play"),
        ("undecided", "prerequisite-cycle"),
    ];
    let mut all = Vec::new();
    for (name, code) in cases {
        let build = compile(&case(name));
        assert_eq!(codes(&build), [code], "{name}");
        assert_eq!(build.diagnostics()[0].severity, Severity::Error, "{name}");
        all.push(format!("{name}:\n{}", rendered(&build)));
    }
    insta::assert_snapshot!(all.join("\n\n"));
}

#[test]
fn the_only_key_counts_although_it_came_first() {
    let mut game = Game::new(&case("key-first"));
    game.play("find_key");
    assert_eq!(game.accept("open_door"), "accepted open_door, key 1/1, ready open_door");

    let mut game = Game::new(&case("key-abandon"));
    game.play("find_key");
    game.abandon("open_door");
    game.play("open_door");

    let mut game = Game::new(&case("key-earlier-loot"));
    game.play("find");
    game.collect("key", 1);
    game.play("door");
}

#[test]
fn one_failure_does_not_bar_every_further_try() {
    let mut failed = Game::new(&case("one-failure"));
    failed.accept("heist");
    assert_eq!(failed.set("noise", 1.0), "stage heard, set alarm, fail sneak, lost vault, failed heist");
    failed.set("noise", 0.0);

    let mut retried = failed.clone();
    assert_eq!(retried.retry("vault"), "clear alarm, enter sneak");
    assert!(retried.clone().set("noise", 1.0).contains("lost vault"), "the guards can hear again");
    retried.add("safe_cracked", 1.0);
    retried.play("heist");

    failed.abandon("heist");
    assert_eq!(failed.accept("heist"), "accepted heist, clear alarm, enter sneak");
}

#[test]
fn an_abandoned_mission_stays_on_offer() {
    let mut game = Game::new(&case("abandon"));
    game.accept("cross");
    game.tick(3.0);
    assert_eq!(game.abandon("cross"), "abandoned cross, available cross");
    assert!(!game.is_set("bridge_up"));
    game.accept("cross");
    game.tick(3.0);
    game.add("won", 1.0);
    game.play("cross");
    assert_eq!(game.status("ending"), MissionStatus::Available);
}

#[test]
fn a_written_choice_builds_unless_it_loses_what_is_essential() {
    assert_eq!(rendered(&compile(&case("choice"))), "");
    insta::assert_snapshot!(rendered(&compile(
        &case("choice").replace(r#""ending": ("#, r#""ending": (essential: true, "#)
    )));
}

#[test]
fn a_target_that_no_weapon_harms_is_a_warning() {
    let build = compile(&case("immune"));
    assert!(build.bundle().is_some());
    insta::assert_snapshot!(rendered(&build));
    assert_eq!(rendered(&compile(&case("immune").replace(r#""ghost": 0"#, r#""ghost": 0.1"#))), "");
}
