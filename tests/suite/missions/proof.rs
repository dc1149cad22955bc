use fwc_compiler::campaign::{Relation, dependencies};
use fwc_tests::{bundle, codes, compile, compile_files, diagnostics, rendered};

#[test]
fn cycles_with_no_way_in() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            flags: { "gate_open": () },
            missions: {
                "raid": (requires: Done("scout")),
                "scout": (requires: Flag("gate_open")),
                "winch": (requires: Done("raid"), rewards: (set: ["gate_open"])),
                "after": (requires: Done("raid")),
                "bootstrap": (requires: Done("bootstrap")),
            },
        )"#
    ));
}

#[test]
fn needing_two_that_exclude_each_other() {
    insta::assert_snapshot!(diagnostics(
        r#"(missions: {
            "war": (requires: Not(Done("peace"))),
            "peace": (requires: Not(Done("war"))),
            "siege": (requires: Done("war")),
            "crown": (requires: All([Done("siege"), Done("peace")])),
            "epilogue": (requires: Done("crown")),
        })"#
    ));
}

#[test]
fn forbidding_what_it_depends_on() {
    insta::assert_snapshot!(diagnostics(
        r#"(missions: {
            "truce": (),
            "feast": (requires: Done("truce")),
            "ambush": (requires: All([Done("feast"), Not(Done("truce"))])),
            "paradox": (requires: All([Done("truce"), Not(Done("truce"))])),
        })"#
    ));
}

#[test]
fn what_nothing_supplies() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            flags: { "bridge_built": (), "secret": (), "fog": (initial: true) },
            unlocks: { "harbour": () },
            items: { "relic": (), "seal": () },
            encounters: { "crossing": (phases: [(id: "wait", until: NotFlag("fog"))]) },
            missions: {
                "cross": (requires: Flag("bridge_built")),
                "beyond": (requires: Done("cross")),
                "sail": (requires: Unlocked("harbour")),
                "ferry": (encounter: "crossing"),
                "either": (requires: Any([Flag("secret"), Done("clerk")])),
                "dig": (objectives: { "find": (goal: Collect("relic")) }),
                "clerk": (rewards: (items: { "seal": 2 })),
                "petition": (objectives: { "seals": (goal: Collect("seal"), count: 3) }),
            },
        )"#
    ));
}

#[test]
fn what_no_order_allows() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            flags: { "ticket": (initial: true) },
            missions: {
                "north": (requires: Flag("ticket"), encounter: "north"),
                "south": (requires: Done("north"), encounter: "south"),
            },
            encounters: {
                "north": (phases: [(id: "ride", results: (clear: ["ticket"]))]),
                "south": (phases: [(id: "board", until: Flag("ticket"))]),
            },
        )"#
    ));
}

#[test]
fn encounters_are_proved_in_a_game_with_no_missions() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            flags: { "alarm": (initial: true), "calm": () },
            encounters: {
                "sneak": (phases: [(id: "hall", until: Timer(9), fail_when: Flag("alarm"))]),
                "storm": (phases: [(id: "gust", until: Timer(1), branches: [(when: NotFlag("calm"), to: "gust")])]),
            },
        )"#
    ));
}

#[test]
fn a_skip_cannot_stop_part_way() {
    let film = |reels: usize, last: &str| {
        let reels: String = (0..reels).map(|reel| format!(r#"(id: "{reel}", until: Manual),"#)).collect();
        compile(&format!(
            r#"(flags: {{ "dark": () }}, missions: {{ "film": (encounter: "film"), "theft": (requires: Flag("dark")) }},
            encounters: {{ "film": (phases: [(id: "all", skippable: true, phases: [
                (id: "dim", results: (set: ["dark"]), until: Flag("dark")), {reels} (id: "end", results: ({last})),
            ])]) }})"#
        ))
    };
    assert!(film(3, r#"clear: ["dark"]"#).bundle().is_none());
    assert_eq!(rendered(&film(3, "")) + &rendered(&film(100, "")), "");
}

#[test]
fn a_boost_that_nothing_turns_on() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            flags: { "hurry": () },
            signals: { "speed": (kind: Metric), "turn": (kind: Accumulated(rate: "speed", boost: (flag: "hurry", factor: 6))) },
        )"#
    ));
}

#[test]
fn a_loop_whose_only_way_out_is_to_lose() {
    let vigil = |on_fail: &str| {
        format!(
            r#"(
            missions: {{ "watch": (encounter: "vigil") }},
            encounters: {{ "vigil": (phases: [(id: "night", deadline: 60, on_fail: {on_fail}, phases: [
                (id: "patrol", until: Timer(5), branches: [(to: "patrol")]),
            ])]) }},
        )"#
        )
    };
    assert_eq!(rendered(&compile(&vigil("Continue"))), "");
    assert_eq!(rendered(&compile(&vigil("Fail, skippable: true"))), "");
    assert_eq!(codes(&compile(&vigil("Retry"))), codes(&compile(&vigil("Fail"))));
    insta::assert_snapshot!(diagnostics(&vigil("Fail")));
}

/// Each guest needs a room, and a room takes one guest. Search is all but helpless against it.
fn hotel(guests: usize, rooms: usize) -> String {
    let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(", ");
    let needs = list(&mut (0..guests).map(|guest| format!("Done(\"g{guest}\")")));
    let mut ron = format!("(missions: {{\n\"full_house\": (\nrequires: All([{needs}])),\n");
    for guest in 0..guests {
        let any_room = list(&mut (0..rooms).map(|room| format!("Done(\"g{guest}r{room}\")")));
        ron += &format!("\"g{guest}\": (requires: Any([{any_room}])),\n");
        for room in 0..rooms {
            let others = (0..guests).filter(|other| *other != guest);
            let rivals = list(&mut others.map(|other| format!("Done(\"g{other}r{room}\")")));
            ron += &format!("\"g{guest}r{room}\": (requires: Not(Any([{rivals}]))),\n");
        }
    }
    ron + "})"
}

#[test]
fn past_the_bound_it_is_an_error_that_can_be_allowed() {
    assert_eq!(codes(&compile(&hotel(3, 2))), ["no-order-of-play"]);
    assert_eq!(rendered(&compile(&hotel(8, 8))), "");
    insta::assert_snapshot!(diagnostics(&hotel(10, 9)));
    let allowed =
        compile_files(&[("content/game.ron", &*hotel(10, 9)), ("content/fwc.ron", r#"(allow: ["proof-undecided"])"#)]);
    assert!(allowed.bundle().is_some() && allowed.diagnostics().is_empty());
}

#[test]
fn counters_and_quorums_that_fall_short() {
    insta::assert_snapshot!(diagnostics(
        r#"(
            signals: { "fame": (kind: Counter) },
            missions: {
                "a": (requires: Not(Done("b")), rewards: (add: { "fame": 2 })),
                "b": (requires: Not(Done("a")), rewards: (add: { "fame": 2 })),
                "legend": (requires: Counter(signal: "fame", at_least: 5)),
                "hero": (requires: Counter(signal: "fame", at_least: 3)),
                "both": (requires: Quorum(count: 2, of: [Done("a"), Done("b"), Done("both")])),
            },
        )"#
    ));
}

#[test]
fn there_are_no_false_errors() {
    let campaigns = [
        // A cycle with a way in.
        r#"missions: { "in": (), "a": (requires: Any([Done("b"), Done("in")])), "b": (requires: Done("a")) }"#,
        r#"missions: { "a": (requires: Done("b"), external: true), "b": (requires: Done("a")) }"#,
        // Pairs, and a trio, that work in one order.
        r#"missions: { "a": (), "b": (requires: Not(Done("a"))), "c": (requires: All([Done("a"), Done("b")])) }"#,
        r#"missions: {
            "a": (), "b": (requires: Not(Done("a"))), "c": (requires: Not(Any([Done("a"), Done("b")]))),
            "d": (requires: All([Done("a"), Done("b"), Done("c")])),
        }"#,
        // Rivals, each with a sequel, and a mission after either.
        r#"missions: {
            "a": (requires: Not(Done("b"))), "b": (requires: Not(Done("a"))), "a2": (requires: Done("a")), "b2": (requires: Done("b")),
            "end": (requires: Any([Done("a2"), Done("b2")])),
        }"#,
        r#"missions: { "a": (requires: Not(Done("a"))), "b": (requires: Not(Not(Done("a")))), "c": (requires: All([])) }"#,
        r#"missions: { "young": (requires: Not(Level(5))), "old": (requires: All([Done("young"), Level(9)])) }"#,
        // What the game or the loot supplies.
        r#"flags: { "f": (external: true) }, unlocks: { "u": (external: true) }, items: { "i": (external: true), "j": () },
        loot_tables: { "t": (drop: Chance(p: 0.01, drop: Item("j"))) },
        missions: { "a": (
            requires: All([Flag("f"), Unlocked("u")]),
            objectives: { "i": (goal: Collect("i"), count: 99), "j": (goal: Collect("j"), count: 99) },
        ) }"#,
        // A flag that has to be won again, and items that have to be.
        r#"flags: { "fuel": () }, missions: {
            "refuel": (repeatable: true, rewards: (set: ["fuel"])),
            "out": (requires: Flag("fuel"), rewards: (clear: ["fuel"])),
            "back": (requires: All([Done("out"), Flag("fuel")])),
        }"#,
        r#"items: { "i": () }, missions: {
            "chore": (repeatable: true, rewards: (items: { "i": 2 })), "a": (objectives: { "i": (goal: Collect("i"), count: 7) }),
        }"#,
        r#"items: { "i": () }, missions: {
            "a": (rewards: (items: { "i": 1 }, follow_ups: ["b"])), "b": (requires: Done("a"), objectives: { "i": (goal: Collect("i")) }),
        }"#,
        // Two missions that each wait, part-way through, for the other.
        r#"flags: { "x": (), "y": () }, missions: { "a": (encounter: "a"), "b": (encounter: "b") }, encounters: {
            "a": (phases: [(id: "1", results: (set: ["x"])), (id: "2", until: Flag("y"))]),
            "b": (phases: [(id: "1", until: Flag("x"), results: (set: ["y"]))]),
        }"#,
        // A flag that only a failure leads to.
        r#"flags: { "x": () }, missions: { "a": (encounter: "a"), "b": (requires: Flag("x")) }, encounters: { "a": (phases: [
            (id: "try", until: Manual, deadline: 9, on_fail: Goto("cell"), branches: [()]), (id: "cell", results: (set: ["x"])),
        ]) }"#,
    ];
    for campaign in campaigns {
        assert_eq!(rendered(&compile(&format!("({campaign})"))), "", "{campaign}");
    }
}

#[test]
fn a_mistake_elsewhere_does_not_make_a_flag_unset() {
    let build = compile(
        r#"(flags: { "f": () }, missions: { "a": (rewards: (set: ["f"], xp: -1)), "b": (requires: Flag("f")) })"#,
    );
    assert_eq!(codes(&build), ["out-of-range"]);
}

#[test]
fn the_graph_of_missions_sees_through_flags() {
    let bundle = bundle(
        r#"(flags: { "f": () }, missions: {
            "a": (rewards: (set: ["f"], follow_ups: ["c"])), "b": (), "d": (),
            "c": (requires: All([Flag("f"), Not(Done("b")), Any([Done("d"), Level(3)])])),
        })"#,
    );
    let edges = dependencies(&bundle).into_iter().map(|edge| (bundle.id(edge.from).unwrap(), edge.relation));
    assert_eq!(
        edges.collect::<Vec<_>>(),
        [("a", Relation::Needs), ("b", Relation::Forbids), ("d", Relation::MayNeed), ("a", Relation::FollowUp)]
    );
}
