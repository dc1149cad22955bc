use fwc_runtime::missions::{EncounterStatus, MissionStatus};

use super::game::Game;

/// A game whose encounter `e` has these phases and has been started.
fn playing(phases: &str) -> (Game, String) {
    let mut game = Game::new(&format!(
        r#"(
            signals: {{ "foes": (kind: Count), "kills": (kind: Event), "heat": (kind: Metric) }},
            flags: {{ "door": (external: true), "a": (), "b": (), "c": () }},
            spawn_points: {{ "gate": (points: [(position: [1, 0, 0]), (position: [2, 0, 0])]) }},
            encounters: {{ "e": (phases: [{phases}]) }},
        )"#
    ));
    let started = game.start("e");
    (game, started)
}

#[test]
fn starting_enters_the_first_leaf_and_tests_nothing() {
    let (mut game, started) = playing(r#"(id: "outer", phases: [(id: "inner")], until: Flag("door"))"#);
    assert_eq!(started, "enter outer, enter inner");
    assert_eq!(game.start("e"), "InUse");
    assert_eq!(game.tick(0.0), "complete inner");
    assert_eq!(game.campaign.cursor(game.find("e")), Ok(Some(game.phase("e/outer"))));
    assert_eq!(game.set_flag("door", true), "complete outer, won e");
}

#[test]
fn three_rounds_of_three_waves_are_nine() {
    let (mut game, started) =
        playing(r#"(id: "round", repeat: 2, phases: [(id: "wave", repeat: 2, until: Timer(1))])"#);
    let events = started + &(0..9).map(|_| game.tick(1.0)).collect::<String>();
    assert_eq!(events.matches("enter wave").count(), 9);
    assert!(events.ends_with("complete wave#2, complete round#2, won e"));
}

#[test]
fn a_group_that_spawns_waits_for_the_game_to_count_them() {
    let (mut game, _) = playing(
        r#"(id: "intro"), (id: "fight", spawns: [(points: "gate", entity: "imp", count: 3)], phases: [
            (id: "mop", until: Cleared(signal: "foes")),
        ])"#,
    );
    assert_eq!(
        game.tick(9.0),
        "complete intro, enter fight, spawn imp at 1, spawn imp at 2, spawn imp at 1, enter mop"
    );
    assert_eq!(game.set("foes", 3.0), "");
    assert_eq!(game.set("foes", 0.0), "complete mop, complete fight, won e");
}

#[test]
fn a_tag_counts_what_is_spawned() {
    let (mut game, started) =
        playing(r#"(id: "p", spawns: [(points: "gate", tag: "foes")], until: Cleared(signal: "foes", remaining: 1))"#);
    assert_eq!((started.as_str(), game.signal("foes")), ("enter p, spawn gate at 1, spawn gate at 2", 2.0));
    assert_eq!(game.tick(1.0), "");
    assert_eq!(game.add("foes", -1.0), "complete p, won e");
}

#[test]
fn forcing_completes_a_repeating_phase_once() {
    let (mut game, _) = playing(r#"(id: "loop", repeat: 1, phases: [(id: "p", repeat: 5, until: Manual)])"#);
    assert_eq!(game.force("e/p"), "complete p, enter loop#1, enter p");
    assert_eq!(game.tick(100.0), "");
}

#[test]
fn forcing_a_group_skips_what_is_left_in_it() {
    let (mut game, _) = playing(
        r#"(id: "group", until: Manual, phases: [
            (id: "p", until: Manual, results: (set: ["a"])),
            (id: "q", until: Manual, spawns: [(entity: "imp")], results: (set: ["b"])),
        ]), (id: "after", until: Manual)"#,
    );
    assert_eq!(game.force("e/q"), "NotPlaying");
    assert_eq!(game.force("e/group"), "skip p, set a, skip q, set b, complete group, enter after");
    assert_eq!(game.campaign.iteration(&game.phase("e/p")), Ok(None));
}

#[test]
fn ten_seconds_of_timers_take_ten_seconds_at_any_step() {
    let phases: String = (0..10).map(|index| format!(r#"(id: "p{index}", until: Timer(1)),"#)).collect();
    for (dt, ticks) in [(0.3, 34), (0.001, 10_000), (2.5, 4), (7.0, 2), (1e9, 1)] {
        let (mut game, _) = playing(&phases);
        assert_eq!((1..).find(|_| game.tick(dt).ends_with("won e")), Some(ticks), "at {dt}");
    }
}

#[test]
fn a_step_that_is_not_a_time_is_no_time() {
    let (mut game, _) = playing(r#"(id: "p", until: Timer(1))"#);
    assert_eq!([-5.0, f64::NAN, f64::INFINITY, 0.25].map(|dt| game.tick(dt)).concat(), "");
    assert_eq!(game.campaign.elapsed(&game.phase("e/p")), Ok(Some(0.25)));
    assert_eq!(game.tick(f64::MAX), "complete p, won e");
}

#[test]
fn events_count_from_entry_or_from_the_start() {
    let (mut game, _) = playing(r#"(id: "p", repeat: 2, until: Event(signal: "kills", count: 5))"#);
    let kills = (1..).find(|_| game.add("kills", 1.0).ends_with("won e"));
    assert_eq!(kills, Some(15));
    let (mut game, _) = playing(r#"(id: "p", repeat: 2, until: Event(signal: "kills", count: 5, since: Start))"#);
    assert_eq!(game.add("kills", 5.0), "enter p#1, enter p#2, complete p#2, won e");
}

#[test]
fn a_quorum_needs_its_count_at_once() {
    let (mut game, _) = playing(
        r#"(id: "p", until: Quorum(count: 2, of: [Metric(signal: "heat", at_least: 3, at_most: 5), Flag("door"), Timer(10)]))"#,
    );
    assert_eq!(game.set("heat", 4.0) + &game.set("heat", 6.0) + &game.set_flag("door", true) + &game.tick(9.0), "");
    assert_eq!(game.tick(1.0), "complete p, won e");
}

#[test]
fn a_phase_finished_at_its_deadline_is_in_time() {
    let phases = r#"(id: "p", deadline: 5, until: All([Timer(5), Flag("door")]))"#;
    let (mut game, _) = playing(phases);
    assert_eq!(game.tick(6.0), "fail p, lost e");
    let (mut game, _) = playing(phases);
    game.set_flag("door", true);
    assert_eq!(game.tick(6.0), "complete p, won e");
}

#[test]
fn a_failure_goes_out_until_a_phase_handles_it() {
    let after_failure = |on_fail: &str| {
        let (mut game, _) = playing(&format!(
            r#"(id: "outer", on_fail: {on_fail}, results: (set: ["a"]), phases: [(id: "inner", until: Manual, deadline: 1)]),
               (id: "next", until: Manual), (id: "last", until: Manual)"#
        ));
        game.tick(1.0).strip_prefix("fail inner, fail outer, ").unwrap().to_owned()
    };
    assert_eq!(
        ["Fail", "Continue", "Retry", "Goto(\"last\")"].map(after_failure),
        ["lost e", "enter next", "enter outer, enter inner", "enter last"]
    );
}

#[test]
fn a_group_fails_while_a_phase_inside_it_plays() {
    let (mut game, _) = playing(
        r#"(id: "guard", fail_when: Metric(signal: "heat", at_least: 9), phases: [(id: "p", until: Manual, on_fail: Retry)])"#,
    );
    assert_eq!(game.set("heat", 9.0), "fail p, fail guard, lost e");
}

#[test]
fn the_first_branch_that_holds_is_taken() {
    let phases = r#"
        (id: "fork", until: Manual, branches: [(when: Flag("door"), to: "right"), (when: Timer(5))]),
        (id: "left", until: Manual, branches: [(when: NotFlag("door"), to: "fork")]),
        (id: "right", until: Manual)"#;
    let (mut game, _) = playing(phases);
    assert_eq!(game.force("e/fork"), "complete fork, enter left");
    assert_eq!(game.force("e/left"), "complete left, enter fork");
    game.tick(5.0);
    assert_eq!(game.clone().force("e/fork"), "complete fork, won e");
    game.set_flag("door", true);
    assert_eq!(game.force("e/fork"), "complete fork, enter right");
}

#[test]
fn a_loop_that_waits_for_nothing_does_not_hang_a_tick() {
    let (mut game, _) = playing(r#"(id: "spin", branches: [(when: NotFlag("door"), to: "spin")])"#);
    assert_eq!(game.tick(1.0).matches("enter spin").count(), 4);
    assert_eq!(game.set_flag("door", true), "complete spin, won e");
}

#[test]
fn a_retry_starts_at_the_last_checkpoint_in_its_iteration() {
    let (mut game, _) = playing(
        r#"(id: "intro", until: Timer(1)), (id: "round", repeat: 2, checkpoint: true, phases: [
            (id: "rest", until: Timer(1)), (id: "wave", until: Timer(1), checkpoint: true), (id: "boss", until: Timer(1)),
        ])"#,
    );
    assert_eq!(game.retry("e"), "NotFailed");
    assert_eq!(game.fail("e") + "; " + &game.retry("e"), "fail intro, lost e; enter intro");
    game.tick(6.5);
    assert_eq!(game.fail("e"), "fail boss, fail round, lost e");
    assert_eq!(game.retry("e"), "enter round#1, enter wave");
    game.fail("e");
    assert_eq!(game.retry("e"), "enter round#1, enter wave");
}

#[test]
fn cues_fire_in_order_once_for_each_iteration() {
    let (mut game, started) = playing(
        r#"(id: "show", cues: [(at: 2.5, name: "outer")], phases: [
            (id: "p", repeat: 1, until: Timer(2), cues: [(at: 1, name: "flash"), (name: "hush"), (at: 2, name: "bang")]),
            (id: "q", until: Manual, cues: [(at: 1, name: "flash"), (at: 50, name: "late")]),
        ])"#,
    );
    assert_eq!(started, "enter show, enter p, cue hush");
    assert_eq!(
        game.tick(5.0),
        "cue flash, cue bang, enter p#1, cue hush, cue outer, cue flash, cue bang, complete p#1, enter q, cue flash"
    );
    assert_eq!(game.force("e/q") + &game.tick(99.0), "complete q, complete show, won e");
}

#[test]
fn skipping_applies_what_lasts_along_the_way_that_play_would_take() {
    let (mut game, _) = playing(
        r#"(id: "intro", until: Manual), (id: "film", skippable: true, phases: [
            (id: "p", until: Timer(9), cues: [(at: 1, name: "seen", lasting: true), (at: 5, name: "bridge", lasting: true), (at: 6, name: "music")],
             results: (set: ["a"]), branches: [(when: Flag("a"), to: "r")]),
            (id: "q", until: Timer(9), results: (set: ["b"])),
            (id: "r", until: Timer(9), results: (set: ["c"])),
        ])"#,
    );
    assert_eq!(game.skip("e"), "NotSkippable");
    game.force("e/intro");
    assert_eq!(game.tick(2.0), "cue seen");
    assert_eq!(game.skip("e"), "outcome bridge, skip p, set a, skip r, set c, skip film, won e");
}

#[test]
fn a_mission_starts_fails_and_stops_with_its_encounter() {
    let mut game = Game::new(
        r#"(encounters: { "e": (phases: [(id: "p", until: Manual, deadline: 1)]) }, missions: { "m": (encounter: "e") })"#,
    );
    assert_eq!(game.start("e"), "BelongsToMission");
    assert_eq!(game.accept("m"), "accepted m, enter p");
    assert_eq!(game.tick(1.0), "fail p, lost e, failed m");
    assert_eq!(game.turn_in("m"), "Mission(Failed)");
    assert_eq!((game.retry("e"), game.status("m")), ("enter p".into(), MissionStatus::Active));
    game.abandon("m");
    assert_eq!(game.campaign.encounter_status(game.find("e")), Ok(EncounterStatus::Idle));
    assert_eq!(game.tick(5.0), "");
}
