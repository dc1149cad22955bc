use fwc_runtime::missions::{CampaignRefusal, Injection, Phase};

use super::game::Game;

const CONTENT: &str = r#"(encounters: {
    "host": (phases: [
        (id: "a", until: Timer(1)),
        (id: "group", phases: [(id: "b", until: Timer(1)), (id: "c", until: Timer(1))]),
    ]),
    "rounds": (phases: [(id: "round", repeat: 1, phases: [(id: "b", until: Timer(1))])]),
    "ambush": (phases: [(id: "x", until: Timer(1)), (id: "y", until: Timer(1))]),
    "aside": (phases: [(id: "z", until: Timer(1))]),
})"#;

type Place = fn(&Phase) -> Injection<'_>;

fn inject(game: &mut Game, guest: &str, place: Place, phase: &str) -> Result<(), CampaignRefusal> {
    let phase = game.phase(phase);
    game.campaign.inject(game.find(guest), place(&phase))
}

/// The phases entered from here to the end.
fn rest(game: &mut Game) -> String {
    game.tick(100.0).split(", ").filter_map(|event| event.strip_prefix("enter ")).collect::<Vec<_>>().join(" ")
}

#[test]
fn phases_go_before_after_or_inside() {
    let places: [(Place, _, _); 6] = [
        (|phase| Injection::Before(phase), "host/group", "x y group b c"),
        (|phase| Injection::After(phase), "host/group", "group b c x y"),
        (|phase| Injection::Inside(phase, 0), "host/group", "group x y b c"),
        (|phase| Injection::Inside(phase, 1), "host/group", "group b x y c"),
        (|phase| Injection::Inside(phase, 9), "host/group", "group b c x y"),
        (|phase| Injection::Last(phase), "host/b", "group b x y c"),
    ];
    for (place, phase, order) in places {
        let mut game = Game::new(CONTENT);
        game.start("host");
        inject(&mut game, "ambush", place, phase).unwrap();
        assert_eq!(rest(&mut game), order);
    }
}

#[test]
fn a_place_behind_the_cursor_is_refused_unless_it_comes_round_again() {
    let mut game = Game::new(CONTENT);
    game.start("host");
    game.tick(1.0);
    assert_eq!(inject(&mut game, "ambush", |at| Injection::After(at), "host/a"), Err(CampaignRefusal::BehindCursor));
    assert_eq!(inject(&mut game, "ambush", |at| Injection::Before(at), "host/b"), Err(CampaignRefusal::BehindCursor));
    assert_eq!(rest(&mut game), "c");

    game.start("rounds");
    inject(&mut game, "ambush", |at| Injection::Before(at), "rounds/b").unwrap();
    assert_eq!(rest(&mut game), "round#1 x y b");
}

#[test]
fn a_guests_phase_plays_inside_its_hosts() {
    let mut game = Game::new(CONTENT);
    game.start("host");
    inject(&mut game, "ambush", |at| Injection::Inside(at, 0), "host/group").unwrap();
    game.tick(1.0);
    let playing: Vec<_> = game.campaign.playing_phases(game.find("host")).unwrap().collect();
    assert_eq!(playing, [game.phase("ambush/x"), game.phase("host/group")]);
    assert_eq!(game.force("host/group"), "skip x, skip y, skip b, skip c, complete group, won host");
}

#[test]
fn a_guest_is_in_one_place_until_its_host_ends() {
    let mut game = Game::new(CONTENT);
    game.start("host");
    inject(&mut game, "ambush", |at| Injection::After(at), "host/a").unwrap();
    inject(&mut game, "aside", |at| Injection::After(at), "ambush/x").unwrap();
    assert_eq!(inject(&mut game, "ambush", |at| Injection::After(at), "host/c"), Err(CampaignRefusal::InUse));
    assert_eq!(inject(&mut game, "host", |at| Injection::After(at), "ambush/x"), Err(CampaignRefusal::InUse));
    assert_eq!(game.start("ambush"), "InUse");
    assert_eq!(rest(&mut game), "x z y group b c");

    game.start("host");
    assert_eq!(rest(&mut game), "group b c");
    game.start("ambush");
    assert_eq!(rest(&mut game), "y");
}
