//! When and where particles are born.

use fwc_runtime::effects::{Emit, Pose};
use fwc_tests::gpu::Stage;

use super::*;

#[test]
fn a_fast_emitter_leaves_even_gaps_at_any_frame_rate() {
    let mut stage = Stage::of(&dots("rate: 2000, spawn: (lifetime: 1)"));
    for rate in [10, 60, 240] {
        let instance = stage.play("fx", [0.0; 3]);
        stage.step(0.0);
        let mut x = 0.0;
        for _ in 0..rate / 2 {
            let dt = (1e6 / f64::from(rate)).round() / 1e6;
            x += 200.0 * dt;
            stage.world.set_pose(instance, Pose::at([x as f32, 0.0, 0.0])).unwrap();
            stage.step(dt);
        }
        let places = sorted(&stage.particles("fx", "p"), |particle| particle.position.x);
        assert_eq!(places.len(), 1000, "at {rate} frames a second");
        assert_even(&places, 0.1, 1e-3);
        stage.world.despawn(instance);
    }
}

#[test]
fn a_teleport_leaves_no_streak_and_no_velocity() {
    let mut stage = Stage::of(&dots("rate: 600, spawn: (lifetime: 1, velocity: ObjectVelocity)"));
    let instance = stage.play("fx", [0.0; 3]);
    stage.run(0.1, 60);
    stage.world.teleport(instance, Pose::at([50.0, 0.0, 0.0])).unwrap();
    stage.run(0.1, 60);
    let places = sorted(&stage.particles("fx", "p"), |particle| particle.position.x);
    assert_eq!(places, [[0.0; 60], [50.0; 60]].concat());

    // An ordinary move does count as velocity.
    stage.world.set_pose(instance, Pose::at([51.0, 0.0, 0.0])).unwrap();
    stage.step(FRAME);
    assert_near(
        *sorted(&stage.particles("fx", "p"), |particle| particle.attributes["velocity"][0]).last().unwrap(),
        60.0,
        0.01,
    );
}

#[test]
fn ages_are_spread_within_the_step() {
    let mut stage = Stage::of(&dots("rate: 4000, spawn: (lifetime: 0.1, velocity: [15, 0, 0])"));
    stage.play("fx", [0.0; 3]);
    assert_eq!(stage.run(0.5, 30).total_overflow, 0);
    let places = sorted(&stage.particles("fx", "p"), |particle| particle.position.x);
    assert!(places.len().abs_diff(400) <= 1, "{}", places.len());
    assert_even(&places, 15.0 / 4000.0, 2e-5);
}

#[test]
fn births_are_rate_times_time_whatever_the_steps_and_the_lifetime() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            parameters: {{ "flow": (default: 1, min: 0, max: 1), "life": (default: 4, min: 0.1, max: 4) }},
            emitters: {{ "p": (rate: 37, rate_scale: "flow", spawn: (lifetime: Parameter("life")), {DOT}) }},
        )"#
    ));
    let [flow, life] = ["flow", "life"].map(|name| stage.effect("fx").parameter(name).unwrap());
    for (frames, lifetime) in [(1, 4.0), (7, 0.1), (60, 1.0), (144, 4.0)] {
        let (instance, before) = (stage.play("fx", [0.0; 3]), stage.renderer.stats().total_born);
        stage.world.set_parameter(instance, life, &[lifetime]).unwrap();
        assert!((stage.run(2.0, frames).total_born - before).abs_diff(74) <= 1, "at {frames} frames a second");
        stage.world.despawn(instance);
    }

    // Lowering the rate kills nothing.
    let instance = stage.play("fx", [0.0; 3]);
    assert_eq!(stage.run(1.0, 10).live_particles, 37);
    stage.world.set_parameter(instance, flow, &[0.0]).unwrap();
    assert_eq!(stage.run(1.0, 10).live_particles, 37);
}

#[test]
fn two_bursts_in_one_frame_keep_their_own_poses_and_parameters() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            parameters: {{ "lift": (default: 0, min: 0, max: 9) }},
            emitters: {{ "p": (capacity: 16, spawn: (lifetime: 1, position: [0, Parameter("lift"), 0]), {DOT}) }},
        )"#
    ));
    let effect = stage.effect("fx");
    let (emitter, lift) = (effect.emitter("p").unwrap(), effect.parameter("lift").unwrap());
    let instance = stage.spawn("fx", [0.0; 3]);
    for (x, y) in [(1.0, 2.0), (3.0, 4.0)] {
        stage.world.teleport(instance, Pose::at([x, 0.0, 0.0])).unwrap();
        stage.world.set_parameter(instance, lift, &[y]).unwrap();
        stage.world.emit(instance, emitter, Emit::burst(1)).unwrap();
    }
    // A delayed burst takes those of the moment when it falls due.
    stage.world.emit(instance, emitter, Emit::burst(1).after(0.25)).unwrap();
    stage.run(0.2, 10);
    stage.world.teleport(instance, Pose::at([5.0, 0.0, 0.0])).unwrap();
    stage.world.set_parameter(instance, lift, &[100.0]).unwrap();
    stage.step(0.1);
    let particles = stage.particles("fx", "p");
    assert_eq!(
        particles.iter().map(|it| it.position.to_array()).collect::<Vec<_>>(),
        [[1.0, 2.0, 0.0], [3.0, 4.0, 0.0], [5.0, 9.0, 0.0]]
    );
    assert_near(particles[0].age, 0.3, 1e-6);
    assert_near(particles[2].age, 0.05, 1e-6);
}

#[test]
fn the_hosts_plays_overlap_start_inside_a_step_and_can_be_cancelled() {
    let mut stage = Stage::of(&dots("capacity: 500, spawn: (lifetime: 9)"));
    let (instance, emitter) = (stage.spawn("fx", [0.0; 3]), stage.effect("fx").emitter("p").unwrap());
    stage.world.emit(instance, emitter, Emit::per_second(100.0).after(0.15).lasting(0.5)).unwrap();
    let endless = stage.world.emit(instance, emitter, Emit::per_second(20.0)).unwrap();
    assert_eq!(stage.run(0.2, 10).live_particles, 5 + 4);
    assert_eq!(stage.run(0.8, 10).live_particles, 50 + 20);
    assert!(stage.world.cancel(endless));
    assert!(!stage.world.cancel(endless));
    assert_eq!(stage.run(1.0, 10).live_particles, 70);
}

#[test]
fn a_rate_per_metre_follows_the_path_and_not_the_clock() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{ "p": (capacity: 100, spawn: (lifetime: 9), {DOT}) }},
            timeline: (events: [Play(emitter: "p", rate: 4, per: Meter)]),
        )"#
    ));
    let instance = stage.play("fx", [0.0; 3]);
    assert_eq!(stage.run(0.5, 10).live_particles, 0);
    for x in [0.1, 3.0, 3.1, 10.0] {
        stage.world.set_pose(instance, Pose::at([x, 0.0, 0.0])).unwrap();
        stage.step(FRAME);
    }
    let places = sorted(&stage.particles("fx", "p"), |particle| particle.position.x);
    assert_eq!(places.len(), 40);
    assert_even(&places, 0.25, 1e-4);
}

#[test]
fn overflow_follows_the_authored_policy_and_is_counted() {
    for (policy, survivors) in [("DropNew", [0.0, 1.0, 2.0, 3.0]), ("ReplaceOldest", [6.0, 7.0, 8.0, 9.0])] {
        let mut stage = Stage::of(&dots(&format!(
            "rate: 10, capacity: 4, overflow: {policy}, bounds: 99, spawn: (lifetime: 5, position: [Id, 0, 0])"
        )));
        let instance = stage.play("fx", [0.0; 3]);
        let stats = stage.run(1.0, 10);
        assert_eq!((stats.live_particles, stats.overflow, stats.total_overflow), (4, 1, 6));
        assert_eq!(sorted(&stage.particles("fx", "p"), |particle| particle.position.x), survivors);

        // One burst far larger than the ring costs no more than the ring.
        stage.world.stop(instance).unwrap();
        stage.world.emit(instance, stage.effect("fx").emitter("p").unwrap(), Emit::burst(1_000_004)).unwrap();
        let stats = stage.step(FRAME);
        assert_eq!((stats.live_particles, stats.overflow), (4, 1_000_000));
    }
}

#[test]
fn one_random_node_gives_both_its_wires_one_value() {
    let mut stage =
        Stage::of(&dots(r#"burst: 50, spawn: (nodes: { "r": Random }, lifetime: 1, position: ["r", "r", Random])"#));
    stage.play("fx", [0.0; 3]);
    stage.step(FRAME);
    let particles = stage.particles("fx", "p");
    assert_eq!(particles.len(), 50);
    assert!(particles.iter().all(|it| it.position.x == it.position.y && it.position.x != it.position.z));
}

#[test]
fn instances_and_replays_differ_unless_given_one_seed() {
    let mut stage = Stage::of(&dots(
        "rate: 30, spawn: (lifetime: 1, velocity: RandomDirection), update: (forces: [Turbulence(2)])",
    ));
    let instances = [0; 4].map(|_| stage.spawn("fx", [0.0; 3]));
    instances[2..].iter().for_each(|&instance| stage.world.set_seed(instance, 5).unwrap());
    let play = |stage: &mut Stage| {
        instances.iter().for_each(|&instance| stage.world.play(instance).unwrap());
        stage.run(0.5, 30);
        let particles = stage.particles("fx", "p");
        [0, 1, 2, 3].map(|ring| particles.iter().filter(|it| it.ring == ring).map(|it| it.position).collect::<Vec<_>>())
    };
    let (first, second) = (play(&mut stage), play(&mut stage));
    assert_ne!(first[0], first[1]);
    assert_eq!(first[2], first[3]);
    assert_ne!(first[2], second[2]);
    assert_eq!(second[2], second[3]);
}

#[test]
fn a_pose_turns_and_scales_world_space_births_and_carries_local_ones() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{
            "world": (burst: 1, position: (0, 1, 0), spawn: (lifetime: 9, velocity: [0, 1, 0]), {DOT}),
            "local": (burst: 1, space: Local, spawn: (lifetime: 9, position: [0, 0, 1]), {DOT}),
        }})"#
    ));
    let instance = stage
        .world
        .fire(stage.effect("fx").handle(), Pose::at([-3.0, 0.0, 0.0]).pointing([1.0, 0.0, 0.0]).scaled(2.0))
        .unwrap();
    stage.run(1.0, 10);
    assert!(stage.particles("fx", "world")[0].position.abs_diff_eq(glam::Vec3::X, 1e-4));
    stage.world.set_pose(instance, Pose::at([-3.0, 2.0, 0.0]).scaled(2.0)).unwrap();
    stage.step(0.0);
    // Both are drawn at twice their size, and the local one has moved up with the root.
    let picture = stage.picture();
    assert_eq!((picture.lit().count(), picture.lit_box()), (2 * 8 * 8, Some([12, 28, 84, 68])));
}
