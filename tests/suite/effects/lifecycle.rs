//! Playing, stopping, seeking and draining.

use fwc_runtime::effects::{EffectError, Emit, InstanceStatus, Pose, World, WorldEvent};
use fwc_runtime::render::RenderError;
use fwc_tests::get;
use fwc_tests::gpu::Stage;

use super::*;

/// Steps for a second, and returns the events with the particles that were alive at each.
fn events_of(stage: &mut Stage) -> Vec<(WorldEvent, u64)> {
    let mut events = Vec::new();
    for _ in 0..60 {
        let live = stage.step(FRAME).live_particles;
        events.extend(stage.world.events().iter().map(|&event| (event, live)));
    }
    events
}

#[test]
fn finishing_lets_particles_live_stopping_removes_them_and_each_drains_once() {
    let mut stage = Stage::of(&dots("rate: 60, spawn: (lifetime: 0.5)"));
    let instance = stage.spawn("fx", [0.0; 3]);
    assert_eq!((events_of(&mut stage), stage.world.status(instance)), (vec![], Ok(InstanceStatus::Ready)));

    stage.world.play(instance).unwrap();
    assert_eq!(events_of(&mut stage), []);
    stage.world.finish(instance).unwrap();
    assert_eq!(stage.run(0.25, 60).live_particles, 15);
    assert_eq!(stage.world.status(instance), Ok(InstanceStatus::Finished));
    assert_eq!(events_of(&mut stage), [(WorldEvent::Drained(instance), 0)]);
    assert_eq!(stage.world.status(instance), Ok(InstanceStatus::Drained));

    stage.world.play(instance).unwrap();
    assert!(stage.run(0.25, 60).live_particles > 0);
    stage.world.stop(instance).unwrap();
    assert_eq!(stage.picture().lit().count(), 0);
    assert_eq!(events_of(&mut stage), [(WorldEvent::Drained(instance), 0)]);
}

#[test]
fn a_one_shot_finishes_then_drains_and_a_fired_one_frees_itself() {
    let mut stage = Stage::of(&dots("burst: 7, spawn: (lifetime: Random(0.2, 0.5))"));
    let instance = stage.world.fire(stage.effect("fx").handle(), Pose::IDENTITY).unwrap();
    assert_eq!(events_of(&mut stage), [(WorldEvent::Finished(instance), 7), (WorldEvent::Drained(instance), 0)]);
    assert_eq!((stage.world.contains(instance), stage.world.instance_count()), (false, 0));
}

#[test]
fn firing_a_one_shot_again_adds_particles_and_removes_none() {
    let mut stage =
        Stage::of(&format!(r#""fx": (overlap: 3, emitters: {{ "p": (burst: 10, spawn: (lifetime: 1), {DOT}) }})"#));
    let instance = stage.play("fx", [0.0; 3]);
    for expected in [10, 20, 30] {
        assert_eq!(stage.run(0.2, 10).live_particles, expected);
        stage.world.retrigger(instance).unwrap();
    }
    stage.world.finish(instance).unwrap();
    stage.world.fire(stage.effect("fx").handle(), Pose::IDENTITY).unwrap();
    let stats = stage.step(0.1);
    assert_eq!((stats.live_particles, stats.total_overflow), (40, 0));
}

#[test]
fn seeking_equals_playing_with_the_same_step() {
    let mut stage = Stage::of(&format!(
        r#""fx": (
            emitters: {{
                "p": (
                    rate: 40, spawn: (lifetime: Random(0.3, 0.6), velocity: ConeBurst(3)), update: (forces: [Turbulence(3), Gravity]),
                    reactions: [(on: Death, emitter: "child", burst: 2)],
                ),
                "child": (spawn: (lifetime: 0.4, velocity: RandomDirection), {DOT}),
            }},
            timeline: (
                duration: 0.7, looping: true, events: [Burst(emitter: "p", time: 0.33, count: 9)],
                tracks: [Position(of: "p", keys: [(time: 0, value: (0, 0, 0)), (time: 0.7, value: (3, 0, 0), ease: InOut)])],
            ),
        )"#
    ));
    let state =
        |stage: &Stage| (stage.particles("fx", "p"), sorted(&stage.particles("fx", "child"), |it| it.position.x));
    let instance = stage.play("fx", [1.0, 0.0, 0.0]);
    stage.run(1.6, 50);
    let played = state(&stage);
    assert!(played.0.len() > 10 && played.1.len() > 10);
    stage.run(0.5, 20);
    stage.world.seek(instance, 1.6, 0.02).unwrap();
    stage.step(0.0);
    assert_eq!(state(&stage), played);
    assert_eq!(stage.world.time(instance), Ok(0.2));
}

#[test]
fn prewarming_fills_only_the_emitters_that_ask_for_it() {
    let mut stage = Stage::of(&format!(
        r#""fx": (emitters: {{
            "flame": (rate: 20, prewarm: 1, spawn: (lifetime: 2), {DOT}),
            "smoke": (rate: 10, spawn: (lifetime: 2), {DOT}),
        }}),
        "ahead": (prewarm: 0.5, emitters: {{ "p": (burst: 3, spawn: (lifetime: 2), {DOT}) }})"#
    ));
    let counts = |stage: &mut Stage| {
        stage.step(0.0);
        ["flame", "smoke"].map(|emitter| stage.particles("fx", emitter).len())
    };
    let instance = stage.play("fx", [0.0; 3]);
    stage.play("ahead", [0.0; 3]);
    assert_eq!(counts(&mut stage), [20, 0]);
    assert_near(stage.particles("ahead", "p")[0].age, 0.5, 1e-5);
    stage.world.prewarm(instance, 0.5).unwrap();
    assert_eq!((counts(&mut stage), stage.world.time(instance)), ([30, 5], Ok(0.0)));
}

#[test]
fn pause_and_time_scale_belong_to_one_instance() {
    let mut stage = Stage::of(&dots("burst: 1, spawn: (lifetime: 9, velocity: [1, 0, 0])"));
    let [_, slow, paused] = [0; 3].map(|_| stage.play("fx", [0.0; 3]));
    stage.run(1.0, 10);
    stage.world.set_time_scale(slow, 0.25).unwrap();
    stage.world.set_paused(paused, true).unwrap();
    stage.run(2.0, 10);
    for dt in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(stage.step(dt).dispatches, 0);
    }
    stage
        .particles("fx", "p")
        .iter()
        .zip([3.0, 1.5, 1.0])
        .for_each(|(particle, x)| assert_near(particle.position.x, x, 1e-4));
    assert_eq!(stage.picture().lit().count(), 3 * 16);
}

#[test]
fn one_emitter_can_be_stopped_or_reset() {
    let emitter = format!("(rate: 10, spawn: (lifetime: 9), {DOT})");
    let mut stage = Stage::of(&format!(r#""fx": (emitters: {{ "a": {emitter}, "b": {emitter}, "c": {emitter} }})"#));
    let (instance, effect) = (stage.play("fx", [0.0; 3]), stage.effect("fx"));
    stage.run(0.5, 10);
    stage.world.stop_emitter(instance, effect.emitter("a").unwrap()).unwrap();
    stage.world.reset_emitter(instance, effect.emitter("b").unwrap()).unwrap();
    assert_eq!(stage.run(0.5, 10).live_particles, 15);
    assert_eq!(["a", "b", "c"].map(|name| stage.particles("fx", name).len()), [5, 0, 10]);
}

#[test]
fn several_ticks_may_wait_for_one_simulation_but_not_for_ever() {
    let mut stage = Stage::of(&dots("rate: 10, spawn: (lifetime: 99)"));
    stage.play("fx", [0.0; 3]);
    (0..19).for_each(|_| stage.world.tick(0.1));
    assert_eq!(stage.step(0.1).live_particles, 20);
    (0..260).for_each(|_| stage.world.tick(0.1));
    assert_eq!(stage.step(0.0).live_particles, 4);
    assert_eq!(stage.particles("fx", "p").len(), 4);
}

#[test]
fn worlds_are_independent() {
    let mut stage = Stage::of(&dots("burst: 5, spawn: (lifetime: 9)"));
    let (mut other, mut sibling) = (World::new(&stage.bundle, 2), stage.renderer.sibling());
    let instance = stage.play("fx", [0.0; 3]);
    (0..3).for_each(|_| _ = other.fire(stage.effect("fx").handle(), Pose::IDENTITY).unwrap());
    assert_eq!(other.play(instance), Err(EffectError::NoSuchInstance));
    other.tick(FRAME);
    stage.gpu.run(|encoder| sibling.simulate(&mut other, encoder)).unwrap();
    assert_eq!((stage.step(FRAME).live_particles, sibling.stats().live_particles), (5, 15));
    let prepared = stage.gpu.run(|encoder| sibling.prepare(&stage.world, &stage.camera.view(), encoder));
    assert!(matches!(prepared, Err(RenderError::OtherWorld)));

    // A renderer that is given a new world forgets the old one.
    stage.world = World::new(&stage.bundle, 3);
    assert_eq!((stage.step(FRAME).live_particles, stage.particles("fx", "p").len()), (0, 0));
}

#[test]
fn bad_calls_are_refused_and_change_nothing() {
    let bundle = effects(&format!(
        r#""fx": (
            parameters: {{ "free": (default: (1, 2), min: 0, max: 5), "driven": (default: 0) }},
            emitters: {{ "p": (capacity: 2000000, spawn: (lifetime: 1), {DOT}) }},
            timeline: (tracks: [Parameter(of: "driven", keys: [(time: 0, value: 1)])]),
        ),
        "other": (parameters: {{ "free": (default: 0) }}, lights: {{ "l": (range: 1) }})"#
    ));
    let [effect, other] = ["fx", "other"].map(|id| get::<fwc_runtime::effects::Effect>(&bundle, id));
    let (free, emitter) = (effect.parameter("free").unwrap(), effect.emitter("p").unwrap());
    assert_eq!(effect.parameter("fre").unwrap_err().to_string(), r#"no parameter is named "fre""#);
    assert_eq!(effect.emitter("q").unwrap_err().to_string(), r#"no emitter is named "q""#);
    let mut world = World::new(&bundle, 0);
    let instance = world.spawn(effect.handle(), Pose::at([1.0, 2.0, 3.0])).unwrap();
    let invalid = [
        world.set_pose(instance, Pose::at([f32::NAN; 3])),
        world.teleport(instance, Pose::IDENTITY.scaled(0.0)),
        world.set_pose(instance, Pose::IDENTITY.rotated([0.0; 4])),
        world.set_parameter(instance, free, &[1.0]),
        world.set_parameter(instance, free, &[3.0, f32::INFINITY]),
        world.set_time_scale(instance, -1.0),
        world.set_significance(instance, f32::NAN),
        world.set_viewer([f32::INFINITY; 3]),
        world.seek(instance, 1.0, 0.0),
        world.seek(instance, 1e6, 0.01),
        world.prewarm(instance, f64::NAN),
        world.emit(instance, emitter, Emit::per_second(f32::NAN)).map(drop),
        world.emit(instance, emitter, Emit::burst(1).after(-1.0)).map(drop),
    ];
    for (index, result) in invalid.iter().enumerate() {
        assert!(matches!(result, Err(EffectError::InvalidArgument(_))), "{index}: {result:?}");
    }
    assert_eq!(world.set_parameter(instance, effect.parameter("driven").unwrap(), &[0.0]), Err(EffectError::Tracked));
    assert_eq!(world.set_parameter(instance, other.parameter("free").unwrap(), &[0.0]), Err(EffectError::WrongEffect));
    assert_eq!(world.pose(instance), Ok(Pose::at([1.0, 2.0, 3.0])));
    assert_eq!(
        (world.parameter(instance, free), world.status(instance)),
        (Ok(&[1.0, 2.0][..]), Ok(InstanceStatus::Ready))
    );

    world.spawn(effect.handle(), Pose::IDENTITY).unwrap();
    assert!(matches!(
        world.spawn(effect.handle(), Pose::IDENTITY),
        Err(EffectError::TooManyInstances { limit: 2, .. })
    ));
    assert!(world.despawn(instance) && !world.despawn(instance));
    world.spawn(effect.handle(), Pose::IDENTITY).unwrap();
    assert_eq!(world.play(instance), Err(EffectError::NoSuchInstance));
    let foreign = effects(r#""fx": (lights: { "l": (range: 1) })"#).find("fx").unwrap();
    assert!(matches!(world.spawn(foreign, Pose::IDENTITY), Err(EffectError::Bundle(_))));
}
