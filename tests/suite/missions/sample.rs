//! The sample game's campaign, played from start to end.

use fwc_runtime::missions::{Encounter, MissionStatus, SpawnPoints};
use fwc_tests::{built, sample_game};

use super::game::Game;

fn after_the_yard() -> Game {
    let mut game = Game::of(&built(sample_game()));
    game.accept("landfall");
    assert_eq!(game.kill("scavenger", 3), "scavengers 3/3, ready landfall");
    game.turn_in("landfall");
    game.accept("hold_the_yard");
    assert_eq!(game.tick(4.0).matches("spawn scavenger").count(), 5);
    for _ in 0..4 {
        game.set("attackers", 0.0);
    }
    assert_eq!(game.turn_in("hold_the_yard"), "completed hold_the_yard, available parley, available purge");
    game
}

/// Plays from the sluices to the end, and returns what followed the storm.
fn finish(mut game: Game) -> String {
    game.add("valve_turned", 3.0);
    game.turn_in("the_sluices");
    game.accept("the_great_wheel");
    game.set("overflow", 0.06);
    game.set("dynamo_speed", 6.0);
    game.tick(600.0);
    game.turn_in("the_great_wheel");
    game.campaign.set_level(4);
    game.accept("the_kiln_warden");
    let after_the_storm = game.skip("finale");
    game.set("guards", 0.0);
    game.add("vent_closed", 3.0);
    assert!(game.set("warden_health", 0.0).starts_with("stage cracked, stage molten"));
    game.skip("finale");
    assert!(game.is_set("warden_down") && game.is_set("storm_passed"));
    game.turn_in("the_kiln_warden");
    assert_eq!(game.status("the_kiln_warden"), MissionStatus::Completed);
    after_the_storm
}

#[test]
fn the_parley_spares_a_fight_at_the_kiln() {
    let mut game = after_the_yard();
    game.accept("purge");
    game.accept("parley");
    game.campaign.collect(game.find("scrap"), 20).unwrap();
    assert!(game.turn_in("parley").ends_with("accepted the_sluices, withdrawn purge"));
    assert!(finish(game).contains("enter vents"));
}

#[test]
fn the_purge_does_not() {
    let mut game = after_the_yard();
    game.accept("purge");
    game.kill("scavenger", 12);
    game.kill("slag_hound", 2);
    game.turn_in("purge");
    assert_eq!(game.status("parley"), MissionStatus::Locked);
    assert!(finish(game).contains("enter guards"));
}

#[test]
fn spawn_points_come_from_the_models_nodes() {
    let bundle = built(sample_game());
    let yard: fwc_runtime::assets::Model = bundle.lookup("foundry_yard").unwrap();
    let gates =
        (1..=3).map(|gate| yard.node(&format!("spawn_gate_{gate}")).unwrap().transform().position.map(f64::from));
    let points: SpawnPoints = bundle.lookup("yard_gates").unwrap();
    assert!(points.points().map(|point| point.position).eq(gates.clone()));
    let wave = bundle.lookup::<Encounter>("yard_defence").unwrap().phase("wave").unwrap();
    assert!(wave.spawns().map(|spawn| spawn.point().unwrap().position).eq(gates.cycle().take(5)));
}

#[test]
fn cues_name_effects_and_where_to_play_them() {
    let bundle = built(sample_game());
    let cue = bundle.lookup::<Encounter>("finale").unwrap().phase("blowout").unwrap().cues().next().unwrap();
    assert_eq!((cue.effect(), cue.points()), (bundle.find("explosion").ok(), bundle.lookup("kiln_mouth").ok()));
    assert!(cue.effect().is_some());
}

#[test]
fn generated_rust_names_signals_and_parts() {
    let memory = fwc_compiler::Memory::default();
    memory.insert(
        "content/game.ron",
        r#"(
            signals: { "valve turned": (kind: Event) },
            stage_tracks: { "pressure": (signal: "valve turned", stages: [(id: "9 bar", at: 9)]) },
            encounters: { "match": (phases: [(id: "self", cues: [(name: "\"boom\"")]), (id: "b", cues: [(name: "\"boom\"")])]) },
            missions: { "plain": (), "sluices": (objectives: { "valves": (goal: Signal("valve turned")) }) },
        )"#,
    );
    let build = fwc_compiler::Compiler::new(["content"]).sources(memory).generate_rust().build();
    let lines = build.rust().unwrap().lines().filter(|line| line.contains("pub ") && !line.starts_with('#'));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n").replace("::fwc_runtime::", ""));
}
