//! How particles move.

use fwc_tests::gpu::Stage;

use super::*;

#[test]
fn no_fast_particle_crosses_a_thin_wall() {
    let mut stage = Stage::of(&dots(
        "rate: 2000, spawn: (lifetime: 0.5, velocity: ConeBurst(speed: 50, angle: 20, axis: [1, 0, 0])),
        update: (colliders: [CollideBox(half_extents: [0.05, 20, 20], center: [3, 0, 0], restitution: 0.5)])",
    ));
    stage.play("fx", [0.0; 3]);
    stage.run(0.5, 60);
    let places = sorted(&stage.particles("fx", "p"), |particle| particle.position.x);
    assert!(places.len() >= 999 && places[0] < 0.0);
    assert!(*places.last().unwrap() < 2.951);
}

#[test]
fn a_bounce_is_as_high_at_any_frame_rate_and_comes_to_rest() {
    let mut stage = Stage::of(&dots(
        "burst: 1, spawn: (lifetime: 30), update: (forces: [Gravity], colliders: [CollidePlane(restitution: 0.6)])",
    ));
    for rate in [30, 144] {
        let instance = stage.play("fx", [0.0, 2.0, 0.0]);
        stage.run(0.75, rate);
        let mut height = 0.0f32;
        for _ in 0..rate / 2 {
            stage.step(1.0 / f64::from(rate));
            height = height.max(stage.particles("fx", "p")[0].position.y);
        }
        assert_near(height, 2.0 * 0.36, 0.025 * 0.72);
        stage.run(3.0, rate);
        let resting = stage.particles("fx", "p")[0].position;
        stage.run(0.2, rate);
        assert!(stage.particles("fx", "p")[0].position.abs_diff_eq(resting, 1e-6) && resting.y.abs() < 1e-3);
        stage.world.despawn(instance);
    }
}

#[test]
fn a_velocity_aligned_particle_that_stops_keeps_its_direction_and_size() {
    let mut stage = Stage::of(
        r##""fx": (emitters: { "p": (
            burst: 1, blend: Additive, spawn: (lifetime: 9, velocity: [2, 0, 0]),
            update: (velocity: Select(Compare(Age, 0.55, Less), Velocity, [0, 0, 0])),
            render: (size: [0.25, 2], orientation: AlignToVelocity, color: "#ffffff"),
        )})"##,
    );
    stage.play("fx", [0.0; 3]);
    let mut size_after = |seconds| {
        stage.run(seconds, 10);
        stage.picture().lit_box().map(|[left, top, right, bottom]| [right - left, bottom - top])
    };
    assert_eq!([size_after(0.3), size_after(1.0)], [Some([32, 4]); 2]);
    assert_eq!(stage.particles("fx", "p")[0].attributes["velocity"], [0.0; 3]);
}

#[test]
fn a_moving_effect_advances_on_every_frame_at_240_a_second() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{ "p": (burst: 1, spawn: (lifetime: 9, velocity: [1, 0, 0]), {DOT}) }},
            lights: {{ "l": (range: 1) }},
            timeline: (tracks: [Position(of: "l", keys: [(time: 0, value: (0, 0, 0)), (time: 1, value: (1, 0, 0))])]),
        )"#
    ));
    stage.play("fx", [0.0; 3]);
    let frames = (0..24).map(|_| {
        stage.step(1.0 / 240.0);
        (stage.particles("fx", "p")[0].position.x, stage.world.lights().next().unwrap().position[0])
    });
    let (particle, light): (Vec<_>, Vec<_>) = frames.unzip();
    assert_even(&particle, 1.0 / 240.0, 1e-5);
    assert_even(&light, 1.0 / 240.0, 1e-5);
}

#[test]
fn a_particle_that_leaves_the_finite_numbers_dies() {
    let mut stage = Stage::of(&dots(
        "burst: 4, bounds: 9, spawn: (lifetime: 9, position: [1, 0, 0]), update: (position: Multiply(Position, 1e9))",
    ));
    stage.play("fx", [0.0; 3]);
    assert_eq!(stage.step(FRAME).live_particles, 4);
    assert_eq!(stage.run(0.2, 60).live_particles, 0);
}
