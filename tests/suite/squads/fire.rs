//! Fire discipline, with the ordinary weapons.

use fwc_runtime::combat::{Arena, Contact, Ray, WeaponEvent};
use fwc_runtime::squads::{Cover, SquadEvent, Surroundings};
use fwc_tests::yard::{Wall, Yard};
use fwc_tests::{bundle, get};

use super::{Drill, FRAME, WEAPONS, enemy, muster, with_squad};

fn alone(role: &str, walls: &[Wall]) -> Drill {
    let bundle = with_squad(&format!(r#"roles: {{ "one": ({role}) }}"#));
    Drill::new(muster(&bundle, 0, &[[0.0, 0.0, -1.0]]), Yard::new(walls.iter().copied()))
}

/// Milliseconds from the first shot to each.
fn rhythm(drill: &Drill) -> Vec<u32> {
    drill.shots.iter().map(|(time, ..)| ((time - drill.shots[0].0) * 1e3).round() as u32).collect()
}

#[test]
fn each_fire_mode_fires_its_shots_once_an_interval() {
    for (weapon, expected) in [
        ("laser", &[0, 100, 1000, 1100][..]),
        ("pistol", &[0, 100, 1000, 1100]),
        ("carbine", &[0, 100, 200, 1000, 1100, 1200]),
        ("bow", &[0, 350, 1000, 1350]),
        ("torch", &[0, 100, 1000, 1100]),
    ] {
        let mut drill = alone(&format!(r#"weapon: "{weapon}", shots: 2, fire_interval: 1"#), &[]);
        drill.play(1.9, &[enemy(0, 0.0, 8.0)]);
        assert_eq!(rhythm(&drill), expected, "{weapon}");
    }
}

#[test]
fn a_member_holds_fire_out_of_range_and_while_a_mate_is_in_the_way() {
    let shots = |z: f64, mate: [f64; 3]| {
        let mut drill = alone(r#"weapon: "laser""#, &[]);
        drill.squad.add(1, mate).unwrap();
        drill.play(2.0, &[enemy(9, 0.0, z)]);
        drill.shots.iter().filter(|shot| shot.1 == 0).count()
    };
    assert_eq!([shots(9.7, [2.0, 0.0, 3.0]), shots(9.9, [2.0, 0.0, 3.0]), shots(9.7, [0.3, 0.0, 3.0])], [3, 0, 0]);
}

#[test]
fn a_pinned_member_neither_fires_nor_peeks() {
    for walls in [&[][..], &[Wall::new(0.0, 0.0, [3.0, 1.2, 0.6])]] {
        let (mut drill, player) = (alone(r#"weapon: "laser", shots: 50, hold_time: 0.3"#, walls), [enemy(0, 0.0, 8.0)]);
        while drill.shots.is_empty() {
            drill.play(FRAME, &player);
        }
        drill.squad.incoming_fire([5.0, 1.0, 8.0], [5.0, 1.0, -8.0]);
        assert!(!drill.squad.members()[0].is_pinned());
        drill.squad.incoming_fire([1.0, 1.0, 8.0], [1.0, 1.0, -8.0]);
        drill.shots.clear();
        drill.play(0.1, &player);
        for _ in 0..22 {
            drill.play(FRAME, &player);
            assert_eq!(drill.squad.members()[0].is_crouching(), !walls.is_empty());
        }
        assert!(drill.shots.is_empty());
        drill.play(0.4, &player);
        assert!(!drill.shots.is_empty());
    }
}

#[test]
fn a_member_peeks_over_a_low_wall_and_round_a_high_one_unless_it_holds_cover() {
    for (height, role, sidestep) in [(1.2, "", Some(0.0)), (2.5, "", Some(1.3)), (1.2, "hold_cover: true", None)] {
        let wall = Wall::new(0.0, 0.0, [4.4, height, 0.6]);
        let mut drill = alone(&format!(r#"weapon: "laser", preferred_range: 30, hold_variation: 0, {role}"#), &[wall]);
        let player = [enemy(0, 0.0, 40.0)];
        let mut crouching = Vec::new();
        for _ in 0..26 * 5 {
            drill.squad.tell(player[0], 1.0).unwrap();
            drill.play(0.1, &player);
            crouching.push(drill.squad.members()[0].is_crouching());
        }
        let point = drill.squad.members()[0].cover_point().unwrap().position;
        // Any member fires on its way to cover.
        assert_eq!(drill.shots.iter().all(|(time, ..)| *time < 1.0), sidestep.is_none());
        if let Some(sidestep) = sidestep {
            let runs: Vec<_> = crouching.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
            assert!(runs[1..runs.len() - 1].iter().all(|run| [(true, 16), (false, 10)].contains(run)), "{runs:?}");
            let origin = drill.shots.last().unwrap().2.origin;
            assert!(((origin[0] - point[0]).abs() - sidestep).abs() < 0.15, "{origin:?} from {point:?}");
        }
    }
}

#[test]
fn a_member_reloads_in_cover_and_goes_on() {
    let mut drill = alone(r#"weapon: "rifle", shots: 7"#, &[Wall::new(0.0, 0.0, [3.0, 1.2, 0.6])]);
    drill.play(30.0, &[enemy(0, 0.0, 8.0)]);
    let counters = drill.squad.members()[0].weapon().counters();
    assert!(counters.shots > 60 && counters.reloads > 2 && counters.dry_pulls == 0, "{counters:?}");
}

#[test]
fn a_falling_round_is_lobbed_onto_its_mark() {
    let mut drill = alone(r#"weapon: "mortar", preferred_range: 15"#, &[Wall::new(0.0, 17.2, [1.0, 9.0, 0.2])]);
    let events = drill.tick(3.0, &[enemy(0, 0.0, 17.0)]);
    let landed = events.iter().find_map(|event| match event {
        SquadEvent::Weapon { event: WeaponEvent::Impact(impact), .. } => Some(impact.point),
        _ => None,
    });
    assert!((landed.unwrap()[1] - 1.5).abs() < 0.25, "{landed:?}");
}

/// Burning is renewed by each hit, so its damage shows whether hits fall at their own moments on the arena's clock.
#[test]
fn hits_and_statuses_in_an_arena_are_the_same_at_any_step() {
    let weapons = WEAPONS.replace("base: 10)", r#"base: 10, statuses: { "burning": () })"#);
    let bundle = bundle(&format!(
        r#"({weapons}
            resistance_classes: {{ "flesh": () }},
            damage_tables: {{ "pve": () }},
            targets: {{ "player": (resistance: "flesh", health: 100000) }},
            statuses: {{ "burning": (duration: 0.33, interval: 0.03, effect: Damage("kinetic"), magnitude: 1) }},
            squads: {{ "squad": (think_interval: 0.04, roles: {{ "one": (weapon: "laser", shots: 2, fire_interval: 0.44) }}) }},
        )"#
    ));
    let health = |dt: f64| {
        let mut arena = Arena::new(&get(&bundle, "pve"), 1);
        let player = arena.add(bundle.find("player").unwrap()).unwrap();
        let mut scene = |ray: &Ray| Some(Contact::target(ray.length.min(5.0), player));
        let (mut squad, cover, enemies) = (muster(&bundle, 0, &[[0.0; 3]]), Cover::default(), [enemy(9, 0.0, 5.0)]);
        for _ in 0..(6.0 / dt).round() as u32 {
            arena.tick(dt, drop);
            squad.tick(dt, Surroundings::new(&cover, &enemies).arena(&mut arena), &mut scene, drop).unwrap();
        }
        arena.tick(0.0, drop);
        (arena.health(player).unwrap(), squad.members()[0].weapon().counters().hits)
    };
    let (left, hits) = health(0.01);
    assert!(hits > 20 && left < 100_000.0 - 10.0 * hits as f64 - 50.0);
    assert_eq!([health(0.025), health(0.2)], [(left, hits); 2]);
}
