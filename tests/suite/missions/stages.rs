use fwc_runtime::missions::CampaignRefusal;

use super::game::Game;

fn track(fields: &str) -> Game {
    Game::new(&format!(
        r#"(
            signals: {{ "x": (kind: Metric) }},
            flags: {{ "hot": () }},
            missions: {{ "m": (repeatable: true) }},
            stage_tracks: {{ "t": (signal: "x", {fields}) }},
        )"#
    ))
}

const STAGES: &str = r#"stages: [(id: "a", at: 10), (id: "b", at: 20), (id: "c", at: 30)]"#;

#[test]
fn one_step_crosses_every_threshold_in_order_and_once() {
    let mut game = track(STAGES);
    assert_eq!(game.set("x", 9.999), "");
    assert_eq!(game.set("x", 1e300), "stage a, stage b, stage c");
    assert_eq!(game.set("x", 0.0) + &game.set("x", 30.0), "");
    assert_eq!(game.campaign.stage(game.find("t")).unwrap().unwrap().id(), "c");
}

#[test]
fn a_repeating_track_is_left_in_reverse_past_its_hysteresis() {
    let mut game = track(&format!("repeat: true, hysteresis: 2, {STAGES}"));
    game.set("x", 30.0);
    assert_eq!([29.0, 31.0, 28.0, 30.0].map(|x| game.set("x", x)).concat(), "");
    assert_eq!(game.set("x", 8.0), "left c, left b");
    assert_eq!(game.set("x", 19.0), "");
    assert_eq!(game.set("x", 20.0), "stage b");
}

#[test]
fn a_falling_track_changes_flags_both_ways() {
    let mut game = track(
        r#"direction: Falling, repeat: true, stages: [(id: "low", at: -1, results: (set: ["hot"]), on_leave: (clear: ["hot"]))]"#,
    );
    assert_eq!(game.set("x", -1.0), "stage low, set hot");
    assert_eq!(game.set("x", -0.9), "left low, clear hot");
}

#[test]
fn a_missions_track_runs_only_while_it_is_active() {
    let mut game = track(&format!("mission: \"m\", {STAGES}"));
    assert_eq!(game.set("x", 15.0), "");
    for _ in 0..2 {
        game.accept("m");
        assert_eq!(game.tick(0.0), "stage a");
        game.turn_in("m");
    }
    assert_eq!(game.set("x", 99.0), "");
}

#[test]
fn a_chain_of_signals_moves_within_one_tick() {
    let mut game = Game::new(
        r#"(signals: {
            "z_lever": (kind: Metric),
            "m_speed": (kind: Mapped(from: "z_lever", input: [0, 4], output: [-1, 7], power: 2)),
            "a_distance": (kind: Accumulated(rate: "m_speed", max: 10)),
        })"#,
    );
    game.campaign.set_signal(game.find("z_lever"), 2.0).unwrap();
    game.tick(3.0);
    assert_eq!((game.signal("m_speed"), game.signal("a_distance")), (1.0, 3.0));
    game.set("z_lever", 50.0);
    game.tick(3.0);
    assert_eq!((game.signal("m_speed"), game.signal("a_distance")), (7.0, 10.0));
    game.set("z_lever", 0.0);
    game.tick(30.0);
    assert_eq!(game.signal("a_distance"), 0.0);

    assert_eq!(game.campaign.set_signal(game.find("m_speed"), 1.0), Err(CampaignRefusal::NotExternal));
    assert!(game.campaign.set_signal(game.find("z_lever"), f64::NAN).is_err());
}
