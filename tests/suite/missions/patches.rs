//! Saves under patched content, and the lock-outs that a patch is found to cause.

use fwc_compiler::campaign::lockouts;
use fwc_runtime::missions::MissionStatus;
use fwc_tests::bundle;

use super::faults::case;
use super::game::Game;

#[test]
fn a_phase_that_is_moved_behind_the_player_gives_its_results() {
    let mut game = Game::new(&case("reorder-phases"));
    game.accept("siege");
    game.tick(2.0);
    assert_eq!(game.patch(&case("reorder-phases.patched")), r#"flag "gate_open": granted (1)"#);
    assert_eq!(game.tick(0.0), "available ending");
    assert_eq!(game.patch(&case("reorder-phases.patched")), "");
}

#[test]
fn a_finished_phase_gives_the_results_that_it_gains() {
    let mut game = Game::new(&case("new-phase-flag"));
    game.accept("siege");
    game.tick(2.0);
    game.turn_in("siege");
    assert_eq!(game.patch(&case("new-phase-flag.patched")), r#"unlock "tower": granted (1)"#);
    assert_eq!(game.status("dlc"), MissionStatus::Available);
}

#[test]
fn only_an_untouched_signal_takes_its_new_start() {
    let mut game = Game::new(&case("initial"));
    let mut reported = game.clone();
    reported.set("gate", 100.0);
    for (game, value) in [(&mut game, 1000.0), (&mut reported, 100.0)] {
        game.patch(&case("initial.patched"));
        assert_eq!(game.signal("gate"), value);
    }
}

const FORK: &str = r#"(
    flags: { "sly": (external: true), "a": (), "b": (), "c": (), "d": (), "e": () },
    signals: { "heat": (kind: Metric), "fame": (kind: Counter) },
    stage_tracks: { "oven": (signal: "heat", stages: [/*cold*/ (id: "warm", at: 2), (id: "hot", at: 9 /*hot*/)]) },
    encounters: { "raid": (phases: [
        /*first*/ (id: "scout", branches: [(when: Flag("sly"), to: "sneak")]),
        (id: "storm", /*storm*/ branches: [(to: "leave")]), /*after storm*/
        (id: "sneak" /*sneak*/), /*after sneak*/
        (id: "leave", until: Manual), /*last*/
    ]) },
    missions: {
        "raid": (encounter: "raid", /*raid*/),
        "later": (requires: Done("raid"), rewards: (clear: ["e"], add: { "fame": 1 })),
    },
)"#;

fn fork(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(FORK.into(), |ron, (place, text)| ron.replace(&format!("/*{place}*/"), text))
}

fn set_flags(game: &Game) -> String {
    ["a", "b", "c", "d", "e"].into_iter().filter(|flag| game.is_set(flag)).collect()
}

#[test]
fn only_the_way_that_was_taken_gives_new_results() {
    let mut game = Game::new(FORK);
    game.set_flag("sly", true);
    game.accept("raid");
    game.set_flag("sly", true);
    game.set_flag("sly", false);
    game.patch(&fork(&[
        ("first", r#"(id: "new", results: (set: ["a"])),"#),
        ("storm", r#"results: (set: ["b"]),"#),
        ("sneak", r#", results: (set: ["c"])"#),
        ("after sneak", r#"(id: "hide", results: (set: ["d"])),"#),
        ("last", r#"(id: "rest", results: (set: ["e"])),"#),
    ]));
    assert_eq!(set_flags(&game), "acd");
}

#[test]
fn a_new_result_gives_way_to_what_happened_after_it() {
    let mut game = Game::new(FORK);
    game.accept("raid");
    game.set("heat", 3.0);
    game.force("raid/leave");
    game.play("raid");
    game.play("later");
    let patched = fork(&[
        ("raid", r#"on_accept: (set: ["a"]), on_abandon: (set: ["b"]), rewards: (set: ["e"], add: { "fame": 4 })"#),
        ("cold", r#"(id: "mild", at: 1, results: (set: ["c"])),"#),
        ("hot", r#", results: (set: ["d"])"#),
    ]);
    game.patch(&patched);
    assert_eq!((set_flags(&game), game.signal("fame")), ("ac".into(), 5.0));
    // Taking it out and putting it back costs nothing, and gives nothing twice.
    assert_eq!(game.patch(FORK) + &game.patch(&patched), "");
    assert_eq!((set_flags(&game), game.signal("fame")), ("ac".into(), 5.0));
}

#[test]
fn all_that_is_removed_is_listed() {
    let mut game = Game::new(FORK);
    game.set_flag("sly", true);
    game.accept("raid");
    game.set("heat", 3.0);
    let listed = r#"encounter "raid": removed (1), flag "sly": removed (1), mission "raid": removed (1), signal "heat": removed (1), stage track "oven": removed (1)"#;
    assert_eq!(game.patch(r#"(missions: { "other": () })"#), listed);
}

fn locked_out(old: &str, new: &str) -> String {
    let found = lockouts(&bundle(old), &bundle(new));
    found.iter().map(|lockout| format!("{} {}", lockout.mission, lockout.reason)).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_patch_that_every_save_can_follow_locks_no_one_out() {
    for name in ["reorder-phases", "new-phase-flag", "initial"] {
        assert_eq!(locked_out(&case(name), &case(&format!("{name}.patched"))), "", "{name}");
    }
    let behind_a_choice =
        case("choice").replace(r#""truce": ()"#, r#""truce": (title: "Peace"), "dlc": (requires: Done("raid"))"#);
    assert_eq!(locked_out(&case("choice"), &behind_a_choice), "");
}

#[test]
fn a_lock_out_comes_with_the_play_that_leads_to_it() {
    let two = r#"(items: { "key": (external: true) }, missions: { "intro": (), "raid": (), /*more*/ })"#;
    let on_one_branch = fork(&[("sneak", r#", results: (set: ["a"])"#)])
        .replace(r#""later": ("#, r#""dlc": (requires: Flag("a")), "later": ("#);
    let key_not_given =
        two.replace("external: true", "").replace(r#""intro": ()"#, r#""intro": (rewards: (items: { "key": 1 }))"#);
    let found = [
        locked_out(two, &two.replace(r#""raid": ()"#, r#""raid": (requires: Not(Done("intro")))"#)),
        locked_out(two, &two.replace("/*more*/", r#""prologue": (requires: Not(Done("intro")))"#)),
        locked_out(
            two,
            &key_not_given.replace(r#""raid": ()"#, r#""raid": (objectives: { "k": (goal: Collect("key")) })"#),
        ),
        locked_out(FORK, &on_one_branch),
    ];
    insta::assert_snapshot!(found.join("\n"));
}

#[test]
fn a_new_limit_on_a_counter_locks_out_a_save_that_many_repeats_took_past_it() {
    let old = r#"(signals: { "fame": (kind: Counter) }, missions: {
        "chore": (repeatable: true, rewards: (add: { "fame": 1 })), "secret": (/*gate*/), /*more*/
    })"#;
    let gated = |bound: &str| old.replace("/*gate*/", &format!(r#"requires: Counter(signal: "fame", {bound})"#));
    for limit in [5, 40] {
        let found = locked_out(old, &gated(&format!("at_most: {limit}")));
        assert!(found.starts_with("secret cannot be finished from a save made after this play"), "{found}");
    }
    assert_eq!(locked_out(old, &gated("at_least: 40")), "");
    let penance = r#""penance": (repeatable: true, rewards: (add: { "fame": -1 }))"#;
    assert_eq!(locked_out(old, &gated("at_most: 5").replace("/*more*/", penance)), "");
}

#[test]
fn a_new_objective_can_ask_for_what_an_earlier_mission_gave() {
    let campaign = r#"(items: { "key": () }, /*tables*/ missions: {
        "intro": (rewards: (items: { "key": 1 })), "door": (requires: Done("intro"), /*goal*/),
    })"#;
    let by_loot = campaign
        .replace("/*tables*/", r#"loot_tables: { "chest": (drop: Item("key")) },"#)
        .replace(r#"items: { "key": 1 }"#, r#"loot: ["chest"]"#);
    for goal in ["Collect", "HandIn"] {
        let patched =
            |old: &str| old.replace("/*goal*/", &format!(r#"objectives: {{ "key": (goal: {goal}("key")) }}"#));
        assert_eq!(locked_out(campaign, &patched(campaign)) + &locked_out(&by_loot, &patched(&by_loot)), "", "{goal}");
        let mut game = Game::new(campaign);
        game.play("intro");
        game.accept("door");
        assert_eq!((game.patch(&patched(campaign)), game.status("door")), (String::new(), MissionStatus::Ready));
    }
}

#[test]
fn a_mission_that_was_ready_stays_so_or_is_listed() {
    let hunt = |objectives: &str| {
        format!(
            r#"(resistance_classes: {{ "flesh": () }}, targets: {{ "rat": (resistance: "flesh"), "bat": (resistance: "flesh") }},
            missions: {{ "hunt": (objectives: {{ {objectives} }}) }})"#
        )
    };
    let rats = |count: u32| format!(r#""rats": (goal: Kill("rat"), count: {count}),"#);
    let patched = |kills, objectives: String| {
        let mut game = Game::new(&hunt(&rats(3)));
        game.accept("hunt");
        game.kill("rat", kills);
        (game.patch(&hunt(&objectives)), game.status("hunt"))
    };
    assert_eq!(patched(3, rats(5)), (r#"objective "hunt/rats": granted (2)"#.into(), MissionStatus::Ready));
    assert_eq!(patched(2, rats(5)), (String::new(), MissionStatus::Active));
    let with_bats = rats(3) + r#""bats": (goal: Kill("bat"))"#;
    assert_eq!(patched(3, with_bats), (r#"mission "hunt": reopened (1)"#.into(), MissionStatus::Active));
}

/// Two timers under a deadline. A fresh try always meets it, and a miss would go on without the flag.
fn race([deadline, first, second]: [u32; 3], on_fail: &str, ending: &str) -> String {
    format!(
        r#"(flags: {{ "won": () }}, encounters: {{
            "race": (phases: [(id: "all", deadline: {deadline}, on_fail: {on_fail}, results: (set: ["won"]), phases: [
                (id: "first", until: Timer({first})), (id: "second", until: Timer({second})),
            ])]),
            "podium": (phases: [(id: "climb", until: Any([Flag("won"), /*or*/]))]),
        }}, missions: {{ "race": (encounter: "race"), {ending} }})"#
    )
    .replace("/*or*/", if ending.contains("podium") { "" } else { "Manual" })
}

#[test]
fn a_retune_is_a_lock_out_just_when_a_save_in_mid_phase_then_misses_its_deadline() {
    let (old, ending) = ([100, 40, 40], r#""end": (essential: true, requires: Flag("won"))"#);
    for new in [[50, 20, 20], [100, 10, 70], [49, 5, 10], [50, 5, 10], [100, 30, 60], [120, 50, 60], [90, 45, 45]] {
        let [old, new] = [old, new].map(|times| race(times, "Continue", ending));
        let (start, patched) = (Game::new(&old), bundle(&new));
        let is_missed = |tenths: u32| {
            let mut game = start.clone();
            game.accept("race");
            game.tick(f64::from(tenths) / 10.0);
            game.campaign.retune(&patched).unwrap();
            game.tick(0.0);
            game.tick(200.0);
            !game.is_set("won")
        };
        let found = locked_out(&old, &new);
        assert_eq!((0..800).step_by(5).any(is_missed), !found.is_empty(), "{new}\n{found}");
        assert!(found.is_empty() || found.starts_with("end is essential, and may be lost"), "{found}");
    }
}

#[test]
fn a_save_from_any_moment_between_two_timers_counts() {
    let ending = r#""end": (essential: true, requires: Flag("won"))"#;
    let old = race([100, 40, 1], "Continue", ending).replace(r#"(id: "second", until: Timer(1)),"#, "");
    // Only a save from the last second of the first phase misses the shorter deadline.
    assert!(locked_out(&old, &race([59, 5, 20], "Continue", ending)).starts_with("end is essential"));
    assert_eq!(locked_out(&old, &race([60, 5, 20], "Continue", ending)), "");
}

#[test]
fn a_missed_deadline_counts_wherever_the_build_would_not_allow_it() {
    let found =
        |on_fail, ending| locked_out(&race([100, 40, 40], on_fail, ending), &race([50, 20, 20], on_fail, ending));
    let behind_another = r#""prize": (requires: Flag("won")), "end": (essential: true, requires: Done("prize"))"#;
    assert!(found("Continue", behind_another).starts_with("end is essential"));
    assert!(found("Continue", r#""end": (encounter: "podium")"#).starts_with("end may become a dead end"));
    assert_eq!(found("Fail", behind_another) + &found("Retry", behind_another), "");
}

#[test]
fn progress_stays_with_an_objective_unless_it_becomes_a_hand_in() {
    let hunt = |goal: &str| {
        format!(
            r#"(resistance_classes: {{ "flesh": () }}, targets: {{ "rat": (resistance: "flesh"), "bat": (resistance: "flesh") }},
            items: {{ "tail": (external: true) }}, missions: {{ "hunt": (objectives: {{ "pests": (goal: {goal}, count: 5) }}) }})"#
        )
    };
    let mut game = Game::new(&hunt(r#"Kill("rat")"#));
    game.accept("hunt");
    game.kill("rat", 4);
    game.collect("tail", 1);
    assert_eq!(game.clone().patch(&hunt(r#"HandIn("tail")"#)), r#"objective "hunt/pests": reduced (3)"#);
    assert_eq!(game.patch(&hunt(r#"Kill("bat")"#)), "");
    game.kill("bat", 1);
    assert_eq!(game.status("hunt"), MissionStatus::Ready);
}
