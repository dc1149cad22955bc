//! Mistakes within one definition. Those that take the proof to find are in `proof`.

use fwc_tests::diagnostics;

#[test]
fn names_are_declared() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "raiders": (kind: Count), "heat": (kind: Metric) },
            flags: { "door_open": (external: true) },
            spawn_points: { "north_gate": (points: [(position: [0, 0, 0])]) },
            encounters: {
                "kind": (phases: [(id: "a", until: Timr(3))]),
                "tag": (phases: [(id: "a", until: Cleared(signal: "raider"))]),
                "sort": (phases: [(id: "a", until: Event(signal: "heat"))]),
                "flag": (phases: [(id: "a", until: Flag("door_opn"))]),
                "points": (phases: [(id: "a", spawns: [(points: "north_gat")])]),
                "effect": (phases: [(id: "a", cues: [(effect: "boom")])]),
                "empty": (phases: []),
            },
            missions: {
                "intro": (rewards: (follow_ups: ["raid"])),
                "later": (requires: Done("intr")),
                "last": (requires: Done("later")),
            },
        )"#
    ));
}

#[test]
fn missions() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "bell": (kind: Event) },
            flags: { "lit": () },
            encounters: { "fight": (phases: [(id: "a")]) },
            missions: {
                "none": (objectives: { "a": (goal: Signal("bell"), count: 0) }),
                "half": (objectives: { "a": (goal: Signal("bell"), count: 1.5) }),
                "twice": (objectives: {
                    "a": (goal: Signal("bell")),
                    "a": (goal: Signal("bell")),
                }),
                "party": (objectives: { "a": (goal: Signal("bell"), party_radius: 5) }),
                "torn": (rewards: (set: ["lit"], clear: ["lit"])),
                "first": (encounter: "fight"),
                "second": (encounter: "fight"),
            },
        )"#
    ));
}

#[test]
fn ids_that_saves_could_not_tell_apart() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "bell": (kind: Event) },
            missions: { "m": (objectives: {
                "ring": (goal: Signal("bell")),
                "toll": (goal: Signal("bell"), was: ["ring"]),
                " ": (goal: Signal("bell")),
            }) },
            encounters: { "e": (phases: [(id: "a", was: ["old"]), (id: "b", was: ["old"]), (id: "c\n")]) },
            stage_tracks: { "t": (signal: "bell", stages: [(id: "a", at: 1), (id: "b", at: 2, was: ["a"])]) },
        )"#
    ));
}

#[test]
fn a_condition_past_the_limit_is_refused() {
    let timers = |count| {
        format!(r#"(encounters: {{ "e": (phases: [(id: "a", until: Any([{}]))]) }})"#, "Timer(1),".repeat(count))
    };
    fwc_tests::bundle(&timers(1023));
    assert_eq!(fwc_tests::codes(&fwc_tests::compile(&timers(1024))), ["limit-exceeded"]);
}

#[test]
fn a_level_that_no_curve_reaches() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            xp_curves: { "hero": (max_level: 3, growth: Table([10, 20])) },
            missions: { "veteran": (requires: Level(4)) },
        )"#
    ));
}

#[test]
fn phases() {
    insta::assert_snapshot!(diagnostics(
        r#"(encounters: {
            "twins": (phases: [
                (id: "wave"),
                (id: "group", phases: [(id: "wave")]),
            ]),
            "lost": (phases: [
                (id: "start", branches: [(to: "finsh")]),
                (id: "finish", on_fail: Goto("inner"), phases: [(id: "inner")]),
            ]),
            "bypassed": (phases: [
                (id: "start", branches: [(to: "end")]),
                (id: "middle"),
                (id: "end"),
            ]),
            "loop": (phases: [(id: "again", until: Timer(1), branches: [(to: "again")])]),
            "vote": (phases: [(id: "a", until: Quorum(count: 3, of: [Timer(1), Manual]))]),
            "late": (phases: [(id: "a", until: Timer(2), cues: [(at: 3, name: "bang")])]),
            "blank": (phases: [(id: "a", cues: [(at: 0)], spawns: [(count: 2)])]),
        })"#
    ));
}

#[test]
fn deadlines_shorter_than_their_timers() {
    insta::assert_snapshot!(diagnostics(
        r#"(encounters: {
            "own": (phases: [(id: "fuse", deadline: 5, until: All([Timer(8), Manual]))]),
            "inside": (phases: [(id: "escape", deadline: 30, phases: [
                (id: "doors", until: Timer(10)),
                (id: "wave", repeat: 2, until: Timer(7)),
            ])]),
            "hidden": (phases: [(id: "hold", fail_when: Any([Timer(8), Manual]), until: Timer(8))]),
        })"#
    ));
}

#[test]
fn a_deadline_with_any_way_to_meet_it_is_fine() {
    let build = fwc_tests::compile(
        r#"(flags: { "key": (external: true) }, encounters: {
            "exact": (phases: [(id: "a", deadline: 0.3, phases: [(id: "b", repeat: 2, until: Timer(0.1))])]),
            "either": (phases: [(id: "a", deadline: 5, until: Any([Timer(8), Flag("key")]))]),
            "quorum": (phases: [(id: "a", deadline: 5, until: Quorum(count: 2, of: [Timer(8), Timer(5), Flag("key")]))]),
            "avoidable": (phases: [(id: "a", fail_when: All([Timer(5), Flag("key")]), until: Timer(8))]),
            "each_time": (phases: [(id: "a", deadline: 5, repeat: 9, until: Timer(4))]),
            "shortcut": (phases: [(id: "a", deadline: 5, phases: [(id: "b", branches: [(when: Flag("key"))]), (id: "c", until: Timer(8))])]),
            "skip": (phases: [(id: "a", deadline: 5, phases: [(id: "b", skippable: true, until: Timer(8))])]),
            "give_up": (phases: [(id: "a", deadline: 5, phases: [(id: "b", until: Timer(8), fail_when: Flag("key"), on_fail: Continue)])]),
        })"#,
    );
    assert_eq!(fwc_tests::rendered(&build), "");
}

#[test]
fn thresholds_that_contradict_each_other() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "health": (kind: Metric, initial: 100), "guards": (kind: Count) },
            encounters: {
                "both": (phases: [(id: "a", until: All([
                    Metric(signal: "guards", at_least: 5),
                    Cleared(signal: "guards", remaining: 2),
                ]))]),
                "own": (phases: [(
                    id: "duel",
                    until: Metric(signal: "health", at_most: 0),
                    fail_when: Metric(signal: "health", at_most: 50),
                )]),
                "around": (phases: [(id: "escort", fail_when: Cleared(signal: "guards", remaining: 1), phases: [
                    (id: "ambush", until: Cleared(signal: "guards")),
                ])]),
                "always": (phases: [(id: "a", fail_when: Metric(signal: "guards", at_least: 0), phases: [(id: "b")])]),
            },
        )"#
    ));
}

#[test]
fn thresholds_with_any_way_to_agree_are_fine() {
    let build = fwc_tests::compile(
        r#"(
            signals: { "a": (kind: Metric, initial: 9), "b": (kind: Metric, initial: 0) },
            flags: { "key": (external: true) },
            encounters: {
                "gap": (phases: [(id: "p", until: Metric(signal: "a", at_most: 5), fail_when: Metric(signal: "a", at_most: 4.999))]),
                "point": (phases: [(id: "p", until: All([Metric(signal: "a", at_most: 5), Metric(signal: "a", at_least: 5)]))]),
                "other": (phases: [(id: "p", until: Metric(signal: "a", at_most: 0), fail_when: Metric(signal: "b", at_most: 50))]),
                "either": (phases: [(id: "p", until: Any([Flag("key"), Metric(signal: "a", at_most: 0)]), fail_when: Metric(signal: "a", at_most: 1))]),
                "avoidable": (phases: [(id: "p", until: Metric(signal: "a", at_most: 0), fail_when: All([Flag("key"), Metric(signal: "a", at_most: 1)]))]),
            },
        )"#,
    );
    assert_eq!(fwc_tests::rendered(&build), "");
}

#[test]
fn a_health_that_starts_at_nothing() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "health": (kind: Metric) },
            encounters: { "duel": (phases: [(id: "a", until: Metric(signal: "health", at_most: 0))]) },
            stage_tracks: { "boss": (signal: "health", direction: Falling, stages: [(id: "hurt", at: 50), (id: "dying", at: 10)]) },
        )"#
    ));
}

#[test]
fn signals_stages_and_points() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: {
                "egg": (kind: Mapped(from: "hen", input: [0, 1])),
                "hen": (kind: Accumulated(rate: "egg")),
                "health": (kind: Metric),
                "share": (kind: Mapped(from: "health", input: [0, 100])),
            },
            stage_tracks: {
                "backward": (signal: "health", stages: [(id: "hurt", at: 50), (id: "dying", at: 10)]),
                "beyond": (signal: "share", stages: [(id: "full", at: 100)]),
                "sticky": (signal: "health", hysteresis: 2, stages: [(id: "a", at: 1)]),
            },
            spawn_points: { "nowhere": (), "loose": (nodes: ["gate"]) },
        )"#
    ));
}
