//! A water-driven machine and a finale, written wholly as content: the game only reports and ticks.

use super::game::Game;

const MACHINE: &str = r#"(
    flags: { "fast_forward": (external: true), "powered": (), "solved": () },
    signals: {
        "overflow": (kind: Metric),
        "wheel_speed": (kind: Mapped(from: "overflow", input: [0, 0.06], output: [0, 0.22], power: 0.8)),
        "turn": (kind: Accumulated(rate: "wheel_speed", max: 125, boost: (flag: "fast_forward", factor: 6))),
        "speed": (kind: Metric),
        "power": (kind: Mapped(from: "speed", input: [2.2, 6.2], smoothing: 1.6)),
    },
    stage_tracks: {
        "machine": (signal: "turn", mission: "mill", stages: [
            (id: "1", at: 0), (id: "2", at: 6), (id: "3", at: 14), (id: "4", at: 28), (id: "5", at: 38),
            (id: "6", at: 46), (id: "7", at: 68), (id: "8", at: 82), (id: "9", at: 104),
        ]),
        "dynamo": (signal: "power", repeat: true, stages: [
            (id: "on", at: 0.45, results: (set: ["powered", "solved"]), on_leave: (clear: ["powered"])),
        ]),
    },
    encounters: { "run": (phases: [(id: "turning", until: Metric(signal: "turn", at_least: 125))]) },
    missions: { "mill": (encounter: "run") },
)"#;

fn machine(overflow: f64) -> Game {
    let mut game = Game::new(MACHINE);
    game.accept("mill");
    assert_eq!(game.set("overflow", overflow), "stage 1");
    game
}

/// The seconds until `event`, at 50 ticks a second.
fn seconds_until(game: &mut Game, event: &str) -> f64 {
    f64::from((1..100_000).find(|_| game.tick(0.02).contains(event)).unwrap()) * 0.02
}

#[test]
fn each_stage_comes_when_the_wheel_has_turned_that_far() {
    let (mut game, speed, mut time) = (machine(0.03), 0.22 * 0.5f64.powf(0.8), 0.0);
    assert!((game.signal("wheel_speed") - speed).abs() < 1e-12);
    for (stage, radians) in (2..).zip([6.0, 14.0, 28.0, 38.0, 46.0, 68.0, 82.0, 104.0]) {
        time += seconds_until(&mut game, &format!("stage {stage}"));
        assert!((0.0..0.021).contains(&(time - radians / speed)), "stage {stage} came at {time} s");
    }
    time += seconds_until(&mut game, "ready mill");
    assert!((0.0..0.021).contains(&(time - 125.0 / speed)));
}

#[test]
fn fast_forward_is_six_times_the_pace_and_misses_no_stage() {
    let mut game = machine(1.0);
    game.set_flag("fast_forward", true);
    assert_eq!(game.tick(30.0), "stage 2, stage 3, stage 4, stage 5");
    assert!((game.signal("turn") - 0.22 * 6.0 * 30.0).abs() < 1e-9);
    assert_eq!(game.tick(600.0), "stage 6, stage 7, stage 8, stage 9, complete turning, won run, ready mill");
    assert_eq!(game.signal("turn"), 125.0);
}

#[test]
fn power_is_smoothed_and_a_solved_puzzle_stays_solved() {
    let mut game = machine(0.0);
    assert_eq!(game.set("speed", 6.2), "");
    let expected = -1.6 * (1.0f64 - 0.45).ln();
    assert!((0.0..0.021).contains(&(seconds_until(&mut game, "stage on") - expected)));
    game.set("speed", 0.0);
    assert_eq!(game.tick(5.0), "left on, clear powered");
    assert!(game.is_set("solved"));
}

const FINALE: &str = r#"(
    flags: { "raining": (), "combined": (), "tamed": (), "morning": () },
    signals: { "boss_health": (kind: Metric, initial: 1) },
    encounters: { "finale": (phases: [
        (id: "storm", until: Timer(4), cues: [(at: 1, name: "boom")], results: (set: ["raining"])),
        (id: "engine", until: Timer(4), cues: [(at: 1, name: "boom")]),
        (id: "combine", until: Timer(4), results: (set: ["combined"])),
        (id: "reborn", until: Timer(4), spawns: [(entity: "boss")]),
        (id: "fight", checkpoint: true, until: Metric(signal: "boss_health", at_most: 0)),
        (id: "ending", skippable: true, phases: [
            (id: "ko", until: Timer(3), cues: [(at: 1, name: "boom")]),
            (id: "tame", until: Timer(3), results: (set: ["tamed"])),
            (id: "part", until: Timer(3), cues: [(at: 2, name: "boss_leaves", lasting: true)]),
            (id: "dawn", until: Timer(3), results: (set: ["morning"], clear: ["raining"])),
        ]),
        (id: "outro", until: Timer(5)),
    ]) },
    missions: { "last": (encounter: "finale") },
)"#;

#[test]
fn the_ending_leaves_the_same_world_whenever_it_is_skipped() {
    let mut ending = Game::new(FINALE);
    ending.accept("last");
    let opening = ending.tick(12.0) + &ending.tick(60.0);
    assert_eq!(opening.matches("cue boom").count(), 2, "a cue's name is its phase's own");
    assert_eq!(ending.set("boss_health", 0.0), "complete fight, enter ending, enter ko");

    for watched in 0..=12 {
        let mut game = ending.clone();
        let events = game.tick(watched.into()) + &game.skip("finale");
        assert_eq!(events.ends_with("NotSkippable"), watched == 12, "{events}");
        assert_eq!(events.matches("boss_leaves").count(), 1, "{events}");
        assert_eq!(events.contains("cue boom"), watched > 0, "{events}");
        assert_eq!(
            ["raining", "combined", "tamed", "morning"].map(|flag| game.is_set(flag)),
            [false, true, true, true]
        );
        assert_eq!(game.tick(5.0), "complete outro, won finale, ready last");
    }
}
