//! Events, loops, tracks, meshes and lights.

use fwc_runtime::effects::{Effect, Light, Pose, World, WorldEvent};
use fwc_tests::get;
use fwc_tests::gpu::Stage;

use super::*;

/// The lights of "fx" at each of some times.
fn lights_at<const N: usize>(effect: &str, times: [f64; N]) -> [Vec<Light>; N] {
    let bundle = effects(effect);
    let mut world = World::new(&bundle, 0);
    let instance = world.spawn(bundle.find("fx").unwrap(), Pose::at([0.0, 0.0, 5.0]).scaled(2.0)).unwrap();
    assert_eq!(world.lights().count(), 0);
    times.map(|time| {
        world.play(instance).unwrap();
        world.tick(time);
        world.lights().collect()
    })
}

#[test]
fn tracks_hold_their_ends_and_ease_between_keys() {
    let lights = lights_at(
        r#""fx": (
            lights: { "l": (range: 3, color: (1, 0.5, 0)) },
            timeline: (duration: 9, tracks: [
                Intensity(of: "l", keys: [
                    (time: 1, value: 8), (time: 2, value: 16), (time: 3, value: 0, ease: In), (time: 4, value: 16, ease: Out),
                    (time: 5, value: 32, ease: InOut), (time: 6, value: 1, ease: Step),
                ]),
                Position(of: "l", keys: [(time: 0, value: (0, 0, 0)), (time: 2, value: (4, 0, 0))]),
            ]),
        )"#,
        [0.5, 1.5, 2.5, 3.5, 4.25, 5.99, 6.0, 8.0, 9.5],
    );
    let intensities: Vec<_> = lights.iter().flatten().map(|light| light.intensity).collect();
    assert_eq!(intensities, [8.0, 12.0, 12.0, 12.0, 18.5, 32.0, 1.0, 1.0]);
    let light = lights[1][0];
    assert_eq!((light.position, light.range, light.color), ([6.0, 0.0, 5.0], 6.0, [1.0, 0.5, 0.0]));
}

#[test]
fn a_light_flickers_smoothly_within_its_amount_and_follows_a_parameter() {
    let bundle = effects(
        r#""fx": (
            parameters: { "level": (default: 1, min: 0, max: 1) },
            lights: { "l": (range: 3, intensity: 10, intensity_scale: "level", flicker: (amount: 0.3, frequency: 6)) },
        )"#,
    );
    let (effect, mut world) = (get::<Effect>(&bundle, "fx"), World::new(&bundle, 0));
    let [first, _] = [0; 2].map(|_| world.fire(effect.handle(), Pose::IDENTITY).unwrap());
    let intensities = |world: &mut World| {
        world.tick(1.0 / 240.0);
        world.lights().map(|light| light.intensity).collect::<Vec<_>>()
    };
    let frames: Vec<_> = (0..1000).map(|_| intensities(&mut world)).collect();
    assert!(frames.iter().all(|lights| (7.0..=13.0).contains(&lights[0]) && lights[0] != lights[1]));
    assert!(frames.iter().any(|lights| lights[0] < 8.5) && frames.iter().any(|lights| lights[0] > 11.5));
    assert!(frames.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.35));
    world.set_parameter(first, effect.parameter("level").unwrap(), &[0.0]).unwrap();
    assert_eq!(intensities(&mut world)[0], 0.0);
}

#[test]
fn a_step_longer_than_a_lap_fires_every_lap_at_its_own_time() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{ "bursts": (spawn: (lifetime: 9), {DOT}), "tail": (spawn: (lifetime: 9), {DOT}), "steady": (rate: 70, spawn: (lifetime: 9), {DOT}) }},
            timeline: (duration: 0.03, looping: true, events: [
                Burst(emitter: "bursts", time: 0.01, count: 1),
                Play(emitter: "tail", time: 0.028, rate: 1000, duration: 5),
            ]),
        )"#
    ));
    stage.play("fx", [0.0; 3]);
    assert_eq!(stage.step(0.9).total_overflow, 0);
    let ages = |emitter| sorted(&stage.particles("fx", emitter), |it| it.age);
    // A play that starts late in a lap emits its share before the loop ends it, and a steady one has no seam.
    assert_eq!(["bursts", "tail", "steady"].map(|emitter| ages(emitter).len()), [30, 60, 63]);
    assert_near(ages("bursts")[0], 0.02, 1e-5);
    assert_even(&ages("bursts"), 0.03, 1e-5);
    assert_even(&ages("steady"), 1.0 / 70.0, 1e-5);
}

#[test]
fn the_jump_at_a_loops_seam_is_no_path_and_no_velocity() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{ "p": (rate: 100, spawn: (lifetime: 9, velocity: ObjectVelocity), {DOT}) }},
            timeline: (duration: 0.25, looping: true, tracks: [Position(of: "p", keys: [(time: 0, value: (0, 0, 0)), (time: 0.25, value: (1, 0, 0))])]),
        )"#
    ));
    stage.play("fx", [0.0; 3]);
    stage.run(1.0, 10);
    let particles = stage.particles("fx", "p");
    assert_eq!(particles.len(), 100);
    for (index, particle) in particles.iter().enumerate() {
        assert_near(particle.attributes["velocity"][0], 4.0, 1e-3);
        assert_near(particle.position.x - 4.0 * particle.age, (index % 25 + 1) as f64 * 0.04, 1e-3);
    }
}

#[test]
fn a_burst_sees_the_tracks_at_its_own_time_and_rotation_takes_the_shorter_arc() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            parameters: {{ "reach": (default: 0, min: 0, max: 3) }},
            emitters: {{ "p": (spawn: (lifetime: 9, position: [Parameter("reach"), 0, 0]), {DOT}) }},
            timeline: (events: [Burst(emitter: "p", time: 0.55, count: 1)], tracks: [
                Rotation(of: "p", keys: [(time: 0, value: (0, 0, 10)), (time: 1.1, value: (0, 0, 350))]),
                Scale(of: "p", keys: [(time: 0, value: 1), (time: 1.1, value: 3)]),
                Parameter(of: "reach", keys: [(time: 0, value: 0), (time: 0.5, value: 3)]),
            ]),
        )"#
    ));
    stage.play("fx", [0.0; 3]);
    stage.run(1.0, 10);
    assert!(stage.particles("fx", "p")[0].position.abs_diff_eq(glam::vec3(6.0, 0.0, 0.0), 1e-4));
}

#[test]
fn a_mesh_lives_through_its_duration_and_one_with_none_keeps_its_own_clock() {
    let mut stage = Stage::of(
        r##""wave": (meshes: { "m": (start: 0.5, duration: 1, render: (size: Multiply(LifeRatio, 4), color: "#ffffff")) }),
        "glow": (meshes: { "m": (render: (size: Add(1, Min(Age, 5)), color: "#ffffff")) })"##,
    );
    let width_after = |stage: &mut Stage, seconds| {
        stage.step(seconds);
        stage.picture().lit_box().map(|[left, _, right, _]| (right - left) as f32 / 16.0)
    };
    stage.play("wave", [0.0; 3]);
    assert_eq!(
        [0.4, 0.35, 0.5, 0.3].map(|seconds| width_after(&mut stage, seconds)),
        [None, Some(1.0), Some(3.0), None]
    );

    // It shows its first frame before it is played, and a replay does not reset it.
    let glow = stage.spawn("glow", [0.0; 3]);
    assert_eq!(width_after(&mut stage, 1.0), Some(1.0));
    for width in [2.0, 3.0] {
        stage.world.play(glow).unwrap();
        assert_eq!(width_after(&mut stage, 1.0), Some(width));
    }
}

#[test]
fn a_lights_colour_is_linear_however_it_is_written() {
    let bundle =
        effects(r##""fx": (lights: { "a": (range: 1, color: "#ff8000"), "b": (range: 1, color: (1, 0.2159, 0)) })"##);
    let mut world = World::new(&bundle, 0);
    world.fire(bundle.find("fx").unwrap(), Default::default()).unwrap();
    let colors: Vec<_> = world.lights().map(|light| light.color.map(|channel| (channel * 1e4).round())).collect();
    assert_eq!(colors, [[1e4, 2159.0, 0.0]; 2]);
}

#[test]
fn a_fired_instance_can_be_placed_when_its_last_cue_is_heard() {
    let bundle = effects(
        r#""fx": (lights: { "l": (range: 1) }, timeline: (duration: 1, events: [Cue(name: "boom", time: 1)]))"#,
    );
    let (effect, mut world) = (get::<Effect>(&bundle, "fx"), World::new(&bundle, 0));
    let (instance, boom) =
        (world.fire(effect.handle(), Pose::at([1.0, 2.0, 3.0])).unwrap(), effect.cue("boom").unwrap());
    world.tick(2.0);
    assert_eq!(world.events(), [WorldEvent::Cue(instance, boom), WorldEvent::Finished(instance)]);
    assert_eq!((world.pose(instance), boom.effect()), (Ok(Pose::at([1.0, 2.0, 3.0])), effect.handle()));
    world.tick(FRAME);
    assert!(world.events() == [WorldEvent::Drained(instance)] && !world.contains(instance));
}

#[test]
fn an_old_particles_age_keeps_up_with_short_steps() {
    let mut stage = Stage::of(&dots("burst: 1, spawn: (lifetime: 100)"));
    stage.play("fx", [0.0; 3]);
    (0..7).for_each(|_| _ = stage.step(10.0));
    let before = stage.particles("fx", "p")[0].age;
    // At this age, floats are 7.6 microseconds apart.
    (0..250).for_each(|_| stage.world.tick(1e-5));
    stage.step(0.0);
    assert_near(stage.particles("fx", "p")[0].age - before, 250e-5, 1e-5);
}
