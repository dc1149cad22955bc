//! Colliders, followed over many steps.

use glam::Vec3;

use super::rig::{Particle, Rig, assert_near};

/// Each has its top at y = 0 under the origin.
pub const FLOORS: [&str; 3] =
    ["CollidePlane(", "CollideBox(center: [0, -0.5, 0], ", "CollideSphere(radius: 3, center: [0, -3, 0], "];

fn path(rig: &Rig, seed: u32, fps: f32, seconds: f32) -> Vec<Particle> {
    let mut particle = rig.spawn(seed);
    let step = |_| {
        rig.step(&mut particle, 1.0 / fps);
        particle.clone()
    };
    (0..(fps * seconds) as u32).map(step).collect()
}

fn dropped(floor: &str, height: f32) -> Rig {
    Rig::new(&format!(
        "spawn: (lifetime: 9, position: [0, {height}, 0]), update: (forces: [Gravity], colliders: [{floor}restitution: 0.6, particle_radius: 0.1)])"
    ))
}

#[test]
fn no_particle_at_fifty_metres_a_second_crosses_a_thin_wall() {
    for wall in ["half_extents: [0.05, 99, 99]", "half_extents: [99, 99, 0.05], rotation: Rotation(90)"] {
        let rig = Rig::new(&format!(
            "spawn: (lifetime: 9, position: Box(size: 1, center: [-2, 0, 0]), velocity: ConeBurst(speed: 50, angle: 40, axis: [1, 0, 0])),
             update: (forces: [Gravity], colliders: [CollideBox({wall})])"
        ));
        for seed in 0..1000 {
            let path = path(&rig, seed, 60.0, 0.125);
            assert!(path.iter().all(|particle| particle.position.x <= -0.0499), "{wall}: {seed}");
            assert_eq!(path.iter().filter(|particle| particle.was_hit).count(), 1, "{wall}: {seed}");
        }
    }
}

#[test]
fn a_fast_particle_strikes_a_small_ball_only_if_its_line_does() {
    for (miss, strikes) in [(0.0, true), (0.09, true), (0.11, false)] {
        for solid in ["CollideSphere(0.1)", "CollideBox(0.1)"] {
            let rig = Rig::new(&format!(
                "spawn: (lifetime: 9, position: [-2, {miss}, 0], velocity: [50, 0, 0]), update: (colliders: [{solid}])"
            ));
            assert_eq!(path(&rig, 0, 60.0, 0.2).iter().any(|particle| particle.was_hit), strikes, "{solid} by {miss}");
        }
    }
}

#[test]
fn a_bounce_is_as_high_at_any_frame_rate() {
    for floor in FLOORS {
        for height in [0.6, 1.1, 1.37, 3.1] {
            for fps in [30.0, 60.0, 144.0] {
                let path = path(&dropped(floor, height), 0, fps, 1.8);
                let peak = path
                    .iter()
                    .skip_while(|particle| !particle.was_hit)
                    .map(|particle| particle.position.y)
                    .fold(0.0, f32::max);
                let expected = (height - 0.1) * 0.36;
                assert!(((peak - 0.1) / expected - 1.0).abs() < 0.02, "{floor} from {height} at {fps}: {peak}");
            }
        }
    }
}

#[test]
fn a_resting_particle_stays_still_and_reports_no_hits() {
    for floor in FLOORS {
        for fps in [10.0, 30.0, 144.0] {
            let rig = dropped(floor, 1.0);
            let path = path(&rig, 0, fps, 4.0);
            for particle in &path[path.len() * 3 / 4..] {
                assert_near(particle.position.as_ref(), &[0.0, 0.1, 0.0], 1e-6, floor);
                assert!(rig.velocity(particle).length() < 1e-6 && !particle.was_hit, "{floor} at {fps}: {particle:?}");
            }
        }
    }
}

#[test]
fn friction_stops_a_slide_where_physics_says_and_holds_on_a_gentle_slope() {
    for fps in [30.0, 144.0] {
        let flat = Rig::new(
            "spawn: (lifetime: 9, velocity: [5, 0, 0]), update: (forces: [Gravity], colliders: [CollidePlane(friction: 0.5)])",
        );
        assert_near(&[path(&flat, 0, fps, 2.0).last().unwrap().position.x], &[25.0 / 9.81], 0.05, "the slide");

        let on_slope = |friction: f32| {
            let rig = Rig::new(&format!(
                "spawn: (lifetime: 9), update: (forces: [Gravity], colliders: [CollidePlane(normal: [1, 2, 0], friction: {friction})])"
            ));
            path(&rig, 0, fps, 2.0).last().unwrap().position.length()
        };
        assert!(on_slope(0.6) < 1e-5);
        assert!(on_slope(0.4) > 1.0);
    }
}

#[test]
fn a_particle_that_starts_inside_is_put_on_the_surface_without_being_thrown() {
    for floor in FLOORS {
        let rig = dropped(floor, -0.2);
        let first = &path(&rig, 0, 60.0, 0.1)[0];
        assert_near(first.position.as_ref(), &[0.0, 0.1, 0.0], 1e-6, floor);
        assert_eq!(rig.velocity(first), Vec3::ZERO);
    }
}

#[test]
fn particles_stay_in_a_room_of_several_colliders() {
    let rig = Rig::new(
        "spawn: (lifetime: 9, position: [0, 1, 0], velocity: ConeBurst(speed: 30, angle: 180)),
         update: (forces: [Gravity], colliders: [CollidePlane(restitution: 0.9), CollideBox(center: [2, 50, 0], half_extents: [0.05, 50, 999]),
                                                 CollidePlane(point: [-2, 0, 0], normal: [1, 0, 0])])",
    );
    for particle in (0..100).flat_map(|seed| path(&rig, seed, 30.0, 1.0)) {
        assert!(particle.position.y >= -1e-5 && (-2.0001..1.9501).contains(&particle.position.x), "{particle:?}");
    }
}

#[test]
fn a_collision_can_kill_and_a_step_of_no_time_changes_nothing() {
    let rig = Rig::new(
        "spawn: (lifetime: 9, position: [0, 1, 0], velocity: [0, -8, 0]), update: (colliders: [CollidePlane, CollideSphere(0.01), CollideBox(0.01)], kill: Collided)",
    );
    let mut particle = rig.spawn(0);
    rig.step(&mut particle, 0.0);
    assert_eq!((particle.position, rig.velocity(&particle), particle.was_killed), (Vec3::Y, Vec3::Y * -8.0, false));
    rig.step(&mut particle, 0.2);
    assert!(particle.was_killed && particle.was_hit);
}
