//! Projectiles in the air.

use fwc_runtime::combat::{Contact, Look, Ray, Scene, WeaponEvent};

use super::{FRAME, Fight, assert_near, impacts};

fn launched(delivery: &str, more: &str) -> Fight {
    let mut fight = Fight::with_gun(&format!("delivery: Projectile({delivery}), {more}"));
    fight.tap();
    let events = fight.tick(0.0);
    assert!(matches!(events[1], WeaponEvent::Launched { .. }));
    assert_eq!(fight.gun.projectiles()[0].position, [0.0; 3]);
    fight
}

#[test]
fn an_arc_is_the_same_at_any_frame_rate() {
    let fresh =
        launched("speed: 40, lifetime: 5, gravity: 9.81, drag: 0.5", "falloff: (start: 0, end: 100, end_scale: 0)");
    let ends = [0.5, 30.0, 60.0, 144.0].map(|rate| {
        let mut fight = fresh.clone();
        let end = (0..1000).find_map(|_| impacts(&fight.tick_at(1.0 / rate, 40.0)).pop()).unwrap();
        (end.point, end.distance, end.hit.unwrap().damage)
    });
    assert_eq!(ends, [ends[0]; 4]);
    // The closed form of that drag and gravity drops 7.58 m by then.
    assert!((ends[0].0[1] + 7.58).abs() < 0.15, "{:?}", ends[0].0);
    assert!(ends[0].1 > 40.5, "falloff goes by the path");
    assert_near(ends[0].2, 10.0 - ends[0].1 / 10.0);
}

#[test]
fn a_fast_round_is_swept_but_never_past_its_range() {
    let fresh = launched("speed: 1200, lifetime: 5, max_range: 11, step: 0.016", "");
    assert_near(impacts(&fresh.clone().tick_at(FRAME, 11.0))[0].distance, 11.0);
    assert!(matches!(fresh.clone().tick_at(FRAME, 11.01)[..], [WeaponEvent::Expired(_)]));
}

#[test]
fn a_round_is_drawn_between_steps_and_expires_with_age() {
    let mut fight = launched("speed: 1, lifetime: 1, step: 0.1", "");
    fight.tick(0.25);
    let round = fight.gun.projectiles()[0];
    assert_near(round.position[2], 0.2);
    assert_near(round.drawn_at()[2], 0.25);
    assert_eq!((round.age(), fight.tick(0.75)), (0.25, vec![]));
    assert!(matches!(fight.tick(1e-6)[..], [WeaponEvent::Expired(last)] if last.id == round.id && last.age() == 1.0));
}

#[test]
fn rounds_over_the_limit_are_dropped_and_counted() {
    let mut fight = launched("speed: 1, lifetime: 1, max_in_flight: 3", "pellets: 5");
    assert_eq!((fight.gun.projectiles().len(), fight.gun.counters().dropped), (3, 2));
    let ended: Vec<_> = impacts(&fight.tick_at(1.0, 0.5)).iter().map(|impact| impact.projectile.unwrap()).collect();
    assert_eq!(ended, [1, 2, 3]);
}

#[test]
fn the_game_sweeps_each_step_with_the_round_s_radius() {
    struct Sweeps(Vec<[f64; 3]>);
    impl Scene for Sweeps {
        fn ray(&mut self, _: &Ray) -> Option<Contact> {
            panic!("a projectile casts no ray")
        }
        fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
            self.0.push([ray.origin[2], ray.length, radius]);
            None
        }
    }
    let (mut fight, mut sweeps) = (launched("speed: 8, lifetime: 1, step: 0.5, radius: 0.25", ""), Sweeps(vec![]));
    fight.tick_in(1e300, Look::default(), &mut sweeps);
    assert_eq!(sweeps.0, [[0.0, 4.0, 0.25], [4.0, 4.0, 0.25]]);
}
