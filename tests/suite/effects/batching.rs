//! What many instances cost.

use fwc_runtime::effects::{Effect, Emit, Pose};
use fwc_runtime::render::{FrameStats, RenderError, RenderTarget, Renderer};
use fwc_tests::allocations;
use fwc_tests::gpu::{Gpu, Setup, Stage};

use super::tiers::SHOWCASE;
use super::*;

/// A sorted look, a trail, a reaction and a mesh, on a timeline that loops.
const BUSY: &str = r##""fx": (
    emitters: {
        "p": (
            rate: 60, spawn: (lifetime: 0.2, velocity: RandomDirection),
            render: (size: 0.05, color: "#ffffff80"),
            trail: (seconds: 0.1, segments: 2, blend: Additive, render: (size: 0.02, color: "#ffffff")),
            reactions: [(on: Death, emitter: "child", burst: 1)],
        ),
        "child": (spawn: (lifetime: 0.1), blend: Additive, render: (size: 0.05, color: "#ffffff")),
    },
    meshes: { "m": (render: (size: 0.05, color: "#ffffff")) },
    lights: { "l": (range: 1, flicker: (amount: 0.5, frequency: 3)) },
    timeline: (duration: 0.13, looping: true),
)"##;

fn frame(stage: &mut Stage) -> FrameStats {
    stage.step(FRAME);
    stage.picture();
    stage.renderer.stats()
}

#[test]
fn loading_creates_every_pipeline_and_a_first_frame_burst_appears() {
    let mut stage = Stage::new(&SHOWCASE, &Setup::default());
    // Five emitters with two kernels each, one reaction, nine looks, two shadows, the depth of five solid looks, three
    // to sort and the depth copy.
    assert_eq!(stage.renderer.stats().pipelines_created, 10 + 1 + 9 + 2 + 5 + 3 + 1);
    let instance = stage.spawn("showcase", [0.0; 3]);
    stage.step(0.0);
    let empty = stage.picture();
    stage.world.emit(instance, stage.effect("showcase").emitter("smoke").unwrap(), Emit::burst(1)).unwrap();
    stage.step(0.0);
    assert!(stage.picture().differences(&empty, 0) > 20);
    stage.world.play(instance).unwrap();
    for _ in 0..12 {
        stage.step(0.1);
        assert_eq!(frame(&mut stage).pipelines_created, 0);
    }
}

#[test]
fn a_thousand_instances_take_the_draws_and_dispatches_of_one_and_none_take_none() {
    let mut stage = Stage::of(BUSY);
    let mut instances = vec![stage.play("fx", [0.0; 3])];
    stage.run(0.5, 60);
    let one = frame(&mut stage);
    // They start on different frames, so their laps end on different frames.
    for index in 1..1000 {
        instances.push(stage.play("fx", [index as f32 / 300.0, 0.0, 0.0]));
        if index % 100 == 0 {
            stage.step(FRAME);
        }
    }
    stage.run(0.4, 60);
    let thousand = frame(&mut stage);
    assert_eq!((one.draws, one.dispatches), (4, 4 + 7));
    assert_eq!((thousand.draws, thousand.dispatches, thousand.uploads), (one.draws, one.dispatches, one.uploads));
    assert_eq!((thousand.visible_instances, thousand.total_overflow), (1000, 0));
    assert!(thousand.live_particles.abs_diff(1000 * one.live_particles) <= 2000);

    instances.into_iter().for_each(|instance| assert!(stage.world.despawn(instance)));
    stage.step(FRAME);
    let none = frame(&mut stage);
    assert_eq!((none.draws, none.dispatches, none.uploads, none.live_particles, none.instances), (0, 0, 0, 0, 0));
}

#[test]
fn a_steady_frame_of_two_thousand_instances_allocates_nothing_of_its_own() {
    let mut stage = Stage::of(BUSY);
    let effect = stage.effect("fx").handle();
    // What wgpu allocates to record a frame does not depend on the number of instances.
    let mut recording = [0; 2];
    for (calls, added) in recording.iter_mut().zip([1, 1999]) {
        stage.world.reserve(effect, stage.world.instance_count() + added + 1).unwrap();
        (0..added).for_each(|_| _ = stage.play("fx", [0.0; 3]));
        stage.run(0.5, 20);
        (0..3).for_each(|_| _ = frame(&mut stage));
        let playing = allocations::during(|| {
            let passing = stage.world.fire(effect, Pose::IDENTITY).unwrap();
            stage.world.tick(FRAME);
            assert!(stage.world.despawn(passing) && stage.world.lights().count() > 0);
        });
        assert_eq!(playing.calls, 0);
        (0..3).for_each(|_| _ = frame(&mut stage));
        stage.world.tick(FRAME);
        *calls = stage.gpu.clone().run(|encoder| {
            let record = || {
                stage.renderer.simulate(&mut stage.world, encoder).unwrap();
                stage.renderer.prepare(&stage.world, &stage.camera.view(), encoder).unwrap();
            };
            allocations::during(record).calls
        });
        assert_eq!(stage.renderer.stats().buffers_created, 0);
    }
    assert!(recording[1] <= recording[0] + 4, "{recording:?}");
}

#[test]
fn ten_thousand_instances_come_and_go_in_flat_memory() {
    let mut stage = Stage::of(&dots("burst: 8, spawn: (lifetime: 1)"));
    let effect = stage.effect("fx").handle();
    let mut instances = Vec::with_capacity(100);
    let mut cycle = |stage: &mut Stage| {
        let allocated = allocations::during(|| {
            instances.drain(..).for_each(|instance| assert!(stage.world.despawn(instance)));
            instances.extend((0..100).map(|_| stage.world.fire(effect, Pose::IDENTITY).unwrap()));
            stage.world.tick(FRAME);
        });
        let stats = stage.step(0.0);
        assert_eq!((stats.live_particles, stats.total_overflow), (800, 0));
        (allocated.calls, stats.particle_bytes)
    };
    let (_, bytes) = cycle(&mut stage);
    (0..100).for_each(|_| assert_eq!(cycle(&mut stage), (0, bytes)));
}

#[test]
fn growing_for_more_instances_keeps_the_particles() {
    let mut stage = Stage::of(&dots("rate: 10, spawn: (lifetime: 9, velocity: RandomDirection)"));
    stage.play("fx", [0.0; 3]);
    stage.run(1.0, 10);
    let before = stage.particles("fx", "p");
    (0..40).for_each(|_| _ = stage.spawn("fx", [0.0; 3]));
    assert!(stage.step(0.0).buffers_created > 0);
    assert_eq!(stage.particles("fx", "p"), before);
}

#[test]
fn the_slowest_frames_are_kept_with_their_counts() {
    let mut stage = Stage::of(&dots("rate: 10, spawn: (lifetime: 9)"));
    stage.play("fx", [0.0; 3]);
    for frame in 1..=40 {
        stage.step(0.1);
        stage.renderer.record_frame_time(if frame == 7 { 0.5 } else { f64::from(frame) / 1000.0 });
    }
    stage.renderer.record_frame_time(f64::NAN);
    let slowest = stage.renderer.slowest_frames();
    assert_eq!(
        slowest.iter().map(|slow| slow.stats.frame).collect::<Vec<_>>(),
        [7].into_iter().chain((26..=40).rev()).collect::<Vec<_>>()
    );
    assert_eq!((slowest[0].time, slowest[0].stats.live_particles, slowest[0].stats.dispatches), (0.5, 7, 2));
}

#[test]
fn a_renderer_refuses_what_it_cannot_play() {
    let (Gpu { device, queue }, bundle) = (Gpu::standard(), effects(&dots("burst: 1, spawn: (lifetime: 1)")));
    let unblendable = Renderer::new(&device, &queue, &bundle, &RenderTarget::new(wgpu::TextureFormat::R32Uint));
    assert!(matches!(unblendable, Err(RenderError::Device(_))), "{unblendable:?}");

    let mut stage = Stage::new(&bundle, &Setup::default());
    stage.step(0.0);
    let singular = fwc_runtime::render::View::new([[0.0; 4]; 4], [[0.0; 4]; 4]);
    assert!(matches!(
        stage.gpu.run(|encoder| stage.renderer.prepare(&stage.world, &singular, encoder)),
        Err(RenderError::InvalidView(_))
    ));
    let not_depth = stage.camera.view().scene_depth(&stage.color);
    assert!(matches!(
        stage.gpu.run(|encoder| stage.renderer.prepare(&stage.world, &not_depth, encoder)),
        Err(RenderError::InvalidView(_))
    ));

    let target = RenderTarget::new(wgpu::TextureFormat::Rgba8Unorm);
    let mut empty = Renderer::builder(&device, &queue, &bundle, &target).only(&[]).build().unwrap();
    stage.world.fire(bundle.find::<Effect>("fx").unwrap(), Pose::IDENTITY).unwrap();
    assert!(matches!(stage.gpu.run(|encoder| empty.simulate(&mut stage.world, encoder)), Err(RenderError::NotLoaded)));
}

#[test]
fn long_prewarms_of_many_instances_are_uploaded_in_parts() {
    let mut stage = Stage::of(&dots("rate: 60, prewarm: 5, spawn: (lifetime: 0.1, velocity: [1, 0, 0])"));
    (0..120).for_each(|index| _ = stage.play("fx", [0.0, index as f32, 0.0]));
    let stats = stage.step(0.0);
    assert!(stats.uploads > 2 && stats.total_born == 120 * 300 && stats.total_overflow == 0, "{stats:?}");
    let particles = stage.particles("fx", "p");
    assert!(particles.iter().all(|it| it.position.y == it.ring as f32 && (it.position.x - it.age).abs() < 1e-5));
    assert_near(particles.len() as u32, 120.0 * 6.0, 120.0);
}
