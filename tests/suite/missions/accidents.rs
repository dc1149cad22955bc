//! Dead ends, and the rules that keep a setback from being one.

use fwc_runtime::missions::MissionStatus;
use fwc_tests::{codes, compile, diagnostics, rendered};

use super::game::Game;

const FERRY: &str = r#"(
    flags: { "bridge": (initial: true) },
    encounters: { "crossing": (phases: [(id: "walk", until: Flag("bridge"))]) },
    missions: {
        "burn": (rewards: (clear: ["bridge"])),
        "cross": (encounter: "crossing"),
    },
)"#;

#[test]
fn another_order_that_leaves_a_mission_stuck_is_an_error() {
    insta::assert_snapshot!(diagnostics(FERRY));
}

#[test]
fn writing_it_in_requires_makes_it_a_choice() {
    for requires in [r#"Not(Done("burn"))"#, r#"Flag("bridge")"#] {
        let written = FERRY.replace(r#""cross": ("#, &format!(r#""cross": (requires: {requires}, "#));
        assert_eq!(rendered(&compile(&written)), "");
    }
}

#[test]
fn what_follows_from_a_written_choice_is_no_accident() {
    let campaign = r#"(items: { "key": () }, missions: {
        "truce": (),
        "raid": (requires: Not(Done("truce")), rewards: (items: { "key": 1 })),
        "door": (objectives: { "key": (goal: Collect("key")) }),
    })"#;
    assert_eq!(rendered(&compile(campaign)), "");
    assert_eq!(
        codes(&compile(&campaign.replace(r#""door": ("#, r#""door": (essential: true, "#))),
        ["essential-can-be-lost"]
    );
}

#[test]
fn an_alarm_that_no_try_takes_back() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "noise": (kind: Metric), "cracked": (kind: Event) },
            flags: { "alarm": () },
            stage_tracks: { "city": (signal: "noise", stages: [(id: "heard", at: 1, results: (set: ["alarm"]))]) },
            encounters: { "vault": (phases: [(id: "sneak", until: Event(signal: "cracked"), fail_when: Flag("alarm"))]) },
            missions: {
                "heist": (encounter: "vault"),
                "ending": (requires: Done("heist"), essential: true),
            },
        )"#
    ));
}

#[test]
fn a_retry_puts_back_only_what_is_in_its_way() {
    let mut game = Game::new(
        r#"(
            flags: { "charge": (initial: true), "seen": () },
            encounters: { "e": (phases: [
                (id: "intro", until: Any([Flag("seen"), Timer(9)]), results: (set: ["seen"])),
                (id: "fire", until: Flag("charge"), results: (clear: ["charge"])),
                (id: "run", until: Manual),
            ]) },
        )"#,
    );
    game.start("e");
    game.tick(9.0);
    game.fail("e");
    assert_eq!(game.retry("e"), "set charge, enter intro");
    assert!(game.tick(0.0).ends_with("enter run") && game.is_set("seen"));
    game.force("e/run");
    assert_eq!(game.start("e"), "enter intro", "what a completed run changed is final");
}

#[test]
fn a_retry_leaves_what_came_before_its_checkpoint_and_what_others_wrote() {
    let campaign = r#"(
        flags: { "charge": (initial: true) },
        encounters: { "e": (phases: [
            (id: "fire", until: Flag("charge"), results: (clear: ["charge"])), (id: "run", until: Manual, checkpoint: true),
        ]) },
        missions: { "m": (requires: Flag("charge"), encounter: "e"), "drain": (requires: Not(Flag("charge")), rewards: (clear: ["charge"])) },
    )"#;
    let mut game = Game::new(
        &campaign.replace(r#""m": ("#, r#""refill": (repeatable: true, rewards: (set: ["charge"])), "m": ("#),
    );
    game.accept("m");
    game.tick(0.0);
    game.fail("e");
    assert_eq!(game.retry("e"), "enter run");
    game.play("drain");
    game.abandon("m");
    assert_eq!(game.accept("m"), "accepted m, enter fire");
}

#[test]
fn results_on_accepting_failing_and_abandoning() {
    let mut game = Game::new(
        r#"(
            flags: { "enlisted": (), "deserter": () },
            signals: { "fame": (kind: Counter, initial: 1) },
            encounters: { "e": (phases: [(id: "p", until: Manual)]) },
            missions: {
                "war": (
                    requires: Not(Flag("deserter")), encounter: "e", on_accept: (set: ["enlisted"]), on_fail: (add: { "fame": -1 }),
                    on_abandon: (set: ["deserter"], clear: ["enlisted"]), rewards: (add: { "fame": 5 }),
                ),
                "pity": (requires: Counter(signal: "fame", at_most: 0)),
                "parade": (requires: Quorum(count: 2, of: [Counter(signal: "fame", at_least: 5), Done("war"), Level(9)])),
            },
        )"#,
    );
    assert_eq!(game.accept("war"), "accepted war, set enlisted, enter p");
    assert_eq!(game.fail("e"), "fail p, lost e, -1 fame, available pity, failed war");
    assert_eq!(game.hear(|campaign, _| campaign.set_signal(campaign.bundle().find("fame")?, 9.0)), "NotExternal");

    let mut deserted = game.clone();
    assert_eq!(deserted.abandon("war"), "abandoned war, set deserter, clear enlisted");
    assert_eq!(deserted.status("war"), MissionStatus::Locked);

    game.retry("e");
    game.force("e/p");
    assert_eq!(game.turn_in("war"), "completed war, +5 fame, available parade, unavailable pity");
}

#[test]
fn a_long_encounter_with_many_inputs_is_decided() {
    let list = |part: &dyn Fn(usize) -> String| (0..16).map(part).collect::<String>();
    let signals = list(&|n| format!(r#""lever{n}": (kind: Metric), "hp{n}": (kind: Metric, initial: 9), "#));
    let phases = list(&|n| {
        format!(
            r#"(id: "p{n}", checkpoint: true, deadline: 90, fail_when: Metric(signal: "hp{n}", at_most: 0),
            until: All([Metric(signal: "lever{n}", at_least: 1), Flag("ready"), Timer(7)])),"#
        )
    });
    let campaign = format!(
        r#"(flags: {{ "ready": () }}, signals: {{ {signals} }}, encounters: {{ "e": (phases: [{phases}]) }},
        missions: {{ "prepare": (rewards: (set: ["ready"])), "m": (encounter: "e", essential: true) }})"#
    );
    assert_eq!(rendered(&compile(&campaign)), "");
}

#[test]
fn repeats_take_a_counter_any_distance() {
    for far in [1, 2, 3, 4, 7, 30] {
        let verdict = |end: String| {
            codes(&compile(&format!(
                r#"(
                    signals: {{ "fame": (kind: Counter) }},
                    encounters: {{ "run": (phases: [(id: "a", until: Timer(10), fail_when: Metric(signal: "fame", at_least: {far}))]) }},
                    missions: {{ {end} }},
                )"#
            )))
        };
        let after_chores = |bound: &str| {
            verdict(format!(
                r#""chore": (repeatable: true, rewards: (add: {{ "fame": 1 }})),
                "end": (essential: true, requires: Counter(signal: "fame", {bound}: {far}))"#
            ))
        };
        assert!(after_chores("at_least").is_empty(), "{far}: {:?}", after_chores("at_least"));
        assert_eq!(after_chores("at_most"), ["essential-can-be-lost"], "{far}");
        assert_eq!(
            verdict(r#""end": (encounter: "run", on_fail: (add: { "fame": 1 }))"#.into()),
            ["dead-end"],
            "{far}"
        );
    }
}

#[test]
fn a_moment_in_the_middle_of_a_long_wait_is_found() {
    // The ferry meets the tide only if it leaves from 69 to 72 s after the tide began.
    let campaign = |mission: &str| {
        format!(
            r#"(flags: {{ "high": (), "met": () }}, missions: {{ "end": ({mission}) }}, encounters: {{
                "tide": (phases: [
                    (id: "rise", until: Timer(100), results: (set: ["high"])), (id: "turn", until: Timer(3), results: (clear: ["high"])),
                ]),
                "ferry": (phases: [
                    (id: "leave", fail_when: Flag("high")),
                    (id: "sail", until: Timer(31), branches: [(when: NotFlag("high"))]), (id: "meet", results: (set: ["met"])),
                ]),
            }})"#
        )
    };
    assert_eq!(rendered(&compile(&campaign(r#"requires: Flag("met")"#))), "");
    assert_eq!(codes(&compile(&campaign(r#"essential: true, requires: Not(Flag("met"))"#))), ["essential-can-be-lost"]);
}
