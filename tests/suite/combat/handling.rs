//! Spread, recoil and the sights.

use fwc_runtime::Rng;
use fwc_runtime::combat::{Angles, Look, Ray, Shot, Stance};
use glam::DVec3;

use super::{Fight, assert_near, shots};

/// One shot, after a rest of `dt`.
fn fire(fight: &mut Fight, dt: f64) -> Shot {
    fight.tick(dt);
    fight.tap();
    shots(&fight.tick(0.0))[0]
}

/// Clients and servers of different releases must agree on this.
fn shot_sequence(seed: u64, shot: u64) -> Rng {
    Rng::from_seed(Rng::from_seed(seed + shot).next_u64())
}

#[test]
fn a_round_takes_the_kicks_before_it_and_not_its_own() {
    let mut fight = Fight::with_gun("handling: (recoil: (pattern: [(2, 0), (4, 1)], camera_share: 0.25))");
    assert_eq!(fire(&mut fight, 0.1).direction, [0.0, 0.0, 1.0]);
    assert_near(fire(&mut fight, 0.1).direction[1].asin().to_degrees(), 1.5);
    assert_near(fire(&mut fight, 0.1).kick.pitch.to_degrees(), 4.0);
    let (aim, camera) = (fight.gun.aim_offset(), fight.gun.camera_offset());
    assert_near(aim.pitch.to_degrees(), 7.5);
    assert_near(camera.pitch.to_degrees(), 2.5);
    assert_near(Look::default().turned(aim).turned(camera).yaw.to_degrees(), 2.0);
}

#[test]
fn the_pattern_starts_again_only_once_the_aim_is_home() {
    let mut fight =
        Fight::with_gun("handling: (recoil: (pattern: [(2, 0), (4, 0)], recover_rate: 10, recover_delay: 0.15))");
    let kicks = [0.1, 0.1, 0.5, 0.9].map(|rest| fire(&mut fight, rest).kick.pitch.to_degrees().round());
    assert_eq!(kicks, [2.0, 4.0, 4.0, 2.0]);
    fight.tick(1.0);
    assert_eq!(fight.gun.aim_offset(), Angles::default());
}

#[test]
fn a_random_kick_draws_pitch_and_then_yaw() {
    let mut fight = Fight::with_gun("handling: (recoil: (pitch: 3, random_cone: 0.5))");
    fight.gun.set_seed(9);
    let (mut twin, kick) = (shot_sequence(9, 1), fire(&mut fight, 0.0).kick);
    assert_near(kick.pitch.to_degrees(), 3.0 + twin.unit() - 0.5);
    assert_near(kick.yaw.to_degrees(), twin.unit() - 0.5);
}

#[test]
fn bloom_grows_to_its_limit_and_fades_after_its_delay() {
    let mut fight =
        Fight::with_gun("handling: (spread: (base: 1, per_shot: 1, max: 2.5, recover_rate: 2, recover_delay: 0.2))");
    for (rest, cone) in [(0.0, 1.0), (0.1, 2.0), (0.1, 2.5), (0.5, 1.9), (9.0, 1.0)] {
        assert_near(fire(&mut fight, rest).cone.to_degrees(), cone);
    }
}

#[test]
fn sights_blend_in_and_stances_multiply() {
    let mut fight = Fight::with_gun(
        "handling: (ads_time: 0.4, spread: (base: 2, ads: 0.5, crouching: 0.5, moving: 3, airborne: 5), recoil: (pitch: 1, ads_scale: 0.2))",
    );
    let mut stance = Stance::default();
    (stance.ads, stance.crouching, stance.moving) = (true, true, true);
    fight.gun.set_stance(stance);
    let shot = fire(&mut fight, 0.2);
    assert_near(shot.cone.to_degrees(), 2.0 * 0.75 * 0.5 * 3.0);
    assert_near(shot.kick.pitch.to_degrees(), 0.6);
    fight.tick(9.0);
    fight.gun.set_stance(Stance::default());
    fight.tick(0.1);
    assert_near(fight.gun.ads_progress(), 0.75);
}

#[test]
fn pellets_follow_the_cone_s_formula_and_fill_it_evenly() {
    let mut fight = Fight::with_gun("pellets: 64, handling: (spread: (base: 20))");
    let (look, mut rays) = (Look::new([1.0, 2.0, 3.0], 2.0, -0.5), Vec::new());
    fight.gun.set_seed(9);
    fight.gun.set_trigger(true);
    for _ in 0..50 {
        fight.tick_in(0.1, look, &mut |ray: &Ray| {
            rays.push(DVec3::from(ray.direction));
            None
        });
    }
    let (axis, edge) = (DVec3::from(look.direction()), 20f64.to_radians().cos());
    let right = DVec3::new(axis.z, 0.0, -axis.x).normalize();
    let mut twin = Rng::from_seed(0);
    for (ray, pellet) in rays.iter().zip(0..) {
        if pellet % 64 == 0 {
            twin = shot_sequence(9, 1 + pellet / 64);
        }
        let (tilt, turn) = ((1.0 - twin.unit() * (1.0 - edge)).acos(), std::f64::consts::TAU * twin.unit());
        let wanted = axis * tilt.cos() + (right * turn.cos() + axis.cross(right) * turn.sin()) * tilt.sin();
        assert!(ray.distance(wanted) < 1e-9 && ray.dot(axis) >= edge);
    }
    let inner = rays.iter().filter(|ray| ray.dot(axis) > edge.midpoint(1.0)).count();
    assert!((inner as f64 / rays.len() as f64 - 0.5).abs() < 0.03);
}

#[test]
fn a_shot_stops_short_of_vertical() {
    let mut fight = Fight::with_gun("handling: (spread: (base: 1))");
    fight.tap();
    let events = fight.tick_in(0.0, Look::new([0.0; 3], f64::NAN, 9.0), &mut |_: &Ray| None);
    assert_near(shots(&events)[0].direction[1].asin().to_degrees(), 88.2);
}
