//! Devices that have no compute shaders, and devices that are lost.

use std::sync::LazyLock;

use fwc_runtime::Bundle;
use fwc_runtime::effects::{Frame, Pose, World};
use fwc_runtime::render::{Loader, RenderError, RenderTarget, Renderer, ViewPlan};
use fwc_tests::gpu::{Camera, Gpu, Picture, Setup, Stage};
use glam::{Quat, vec3};
use wgpu::{Backends, InstanceFlags, Limits, TextureFormat};

use super::*;
use crate::graphs::cpu::{self, KERNELS, SOURCE};

/// The effects whose kernels the tests hold, with a look that is sorted in its own frame and one that casts shadows.
static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
    let sorted = SOURCE.replace("space: Local, blend: Additive,", "space: Local, cast_shadows: true,");
    assert_ne!(sorted, SOURCE);
    cpu::bundle(&sorted)
});

fn open(backends: Backends, limits: Limits) -> Gpu {
    Gpu::open(backends, InstanceFlags::VALIDATION, limits)
}

/// Each effect by itself, from two instances, once its rings have wrapped; and the frame's draws and particles.
fn pictures(setup: &Setup) -> Vec<(&'static str, Picture, [u64; 2])> {
    let mut stage = Stage::new(&BUNDLE, setup);
    assert_eq!(stage.renderer.cpu_simulation().is_some(), setup.kernels.is_some());
    stage.camera = Camera::perspective(vec3(2.0, 4.0, 12.0), vec3(0.5, 1.0, 0.0), 1.0);
    let map = Stage::attachment(&stage.gpu, [64; 2], Stage::DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING);
    let picture = |(effect, seconds)| {
        let turned = Pose::at([-1.0, 0.0, 1.0]).rotated(Quat::from_rotation_y(1.0).into()).scaled(0.7);
        let handle = stage.effect(effect).handle();
        let instances = [Pose::IDENTITY, turned].map(|pose| stage.world.fire(handle, pose).unwrap());
        stage.run(seconds, 20);
        stage.cast_shadows(&Camera::flat(vec3(0.0, 9.0, 1.0), 6.0), &map);
        let (picture, stats) = (stage.picture(), stage.renderer.stats());
        assert_eq!(stats.pipelines_created, 0);
        instances.into_iter().for_each(|instance| assert!(stage.world.despawn(instance)));
        (effect, picture, [stats.draws.into(), stats.live_particles])
    };
    [("fountain", 1.7), ("swirl", 1.3), ("strips", 1.2)].map(picture).into()
}

fn draws_what_the_gpu_draws(backends: Backends) {
    static ON_GPU: LazyLock<Vec<(&str, Picture, [u64; 2])>> = LazyLock::new(|| pictures(&Setup::default()));
    let gpu = open(backends, Limits::downlevel_webgl2_defaults());
    let on_cpu = pictures(&Setup { kernels: Some(KERNELS), ..Setup::on(gpu) });
    for ((effect, ours, [draws, live]), (_, theirs, expected)) in on_cpu.iter().zip(&*ON_GPU) {
        ours.keep(&format!("cpu_{effect}"));
        let (lit, differences) = (theirs.lit().count(), ours.differences(theirs, 2));
        assert!(lit > 300 && 50 * differences < lit, "{effect}: {differences} of {lit} lit pixels differ");
        assert!(*draws == expected[0] && live.abs_diff(expected[1]) <= 2, "{effect}: {draws}, {live}, {expected:?}");
    }
}

#[test]
fn without_compute_shaders_the_cpu_moves_the_particles_and_the_picture_is_the_same() {
    draws_what_the_gpu_draws(Backends::PRIMARY);
}

#[cfg(target_os = "linux")]
#[test]
fn that_holds_on_gl() {
    draws_what_the_gpu_draws(Backends::GL);
}

#[test]
fn the_cpu_takes_over_only_when_it_must_and_can() {
    let target = RenderTarget::new(TextureFormat::Rgba8Unorm);
    let (able, weak) = (Gpu::standard(), open(Backends::PRIMARY, Limits::downlevel_webgl2_defaults()));
    let [on_able, on_weak] =
        [&able, &weak].map(|gpu| || Renderer::builder(&gpu.device, &gpu.queue, &BUNDLE, &target).only(&[]));

    let error = on_weak().build().unwrap_err();
    assert!(matches!(error, RenderError::Limit { found: 0, .. }) && error.to_string().contains("cpu_fallback"));
    assert!(matches!(on_weak().cpu_fallback(&KERNELS[1..]).build(), Err(RenderError::Kernels(_))));
    let fallen = on_weak().cpu_fallback(KERNELS).build().unwrap();
    assert!(fallen.fallback_reason().unwrap().contains("max_compute"));
    assert!(fallen.sibling().cpu_simulation().is_some());

    assert!(on_able().cpu_fallback(&[]).build().unwrap().cpu_simulation().is_none());
    let mut forced = on_able().cpu_only(KERNELS).build().unwrap();
    assert!(forced.cpu_simulation().is_some() && forced.fallback_reason().is_none());
}

#[test]
fn the_host_can_take_the_cpus_step_and_overflow_is_counted_there_too() {
    let gpu = open(Backends::PRIMARY, Limits::downlevel_webgl2_defaults());
    let mut stage = Stage::new(&BUNDLE, &Setup { kernels: Some(KERNELS), ..Setup::on(gpu) });
    stage.play("crowded", [0.0; 3]);
    stage.run(0.4, 10);
    stage.world.tick(0.1);
    let mut taken = 0;
    stage.renderer.cpu_simulation().unwrap().step_with(&mut stage.world, |jobs| taken = jobs.count()).unwrap();
    let stats = stage.step(0.0);
    assert_eq!((taken, stats.live_particles, stats.overflow, stats.total_overflow), (2, 40, 20, 60));
    assert_eq!((stats.dispatches, stats.total_born), (0, 70));
}

#[test]
fn a_lost_device_is_reported_and_the_world_plays_on_with_a_new_renderer() {
    let bundle = effects(&dots("rate: 10, spawn: (lifetime: 9, velocity: [1, 0, 0])"));
    // A host that polls has wgpu free the device's buffers, and one that spawns needs new ones.
    for (polls, spawns) in [(false, false), (true, false), (false, true)] {
        let mut stage = Stage::new(&bundle, &Setup::default());
        let instance = stage.play("fx", [0.0; 3]);
        stage.run(0.5, 10);
        stage.picture();
        let Gpu { device, queue } = stage.gpu.clone();
        device.destroy();
        if polls {
            device.poll(wgpu::PollType::Poll).unwrap();
        }
        if spawns {
            stage.spawn("fx", [0.0; 3]);
        }
        let mut frame = || {
            let mut encoder = device.create_command_encoder(&Default::default());
            stage.world.tick(0.1);
            stage.renderer.simulate(&mut stage.world, &mut encoder)?;
            stage.renderer.prepare(&stage.world, &stage.camera.view(), &mut encoder)?;
            queue.submit([encoder.finish()]);
            Ok(())
        };
        let results = [frame(), frame(), frame(), frame()];
        assert!(results[2..].iter().all(|result| matches!(result, Err(RenderError::DeviceLost))), "{results:?}");
        let again = Renderer::new(&device, &queue, &bundle, &RenderTarget::new(TextureFormat::Rgba8Unorm));
        assert!(matches!(again, Err(RenderError::DeviceLost)), "{again:?}");

        let mut next = Stage::new(&bundle, &Setup::default());
        next.world = stage.world;
        assert_eq!(next.run(0.3, 10).live_particles, 3);
        assert_near(next.world.time(instance).unwrap(), 1.2, 1e-9);
        assert!(next.picture().lit().count() >= 16);
    }
}

#[test]
fn a_renderer_and_a_world_can_cross_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Renderer, Loader, ViewPlan, World, Frame)>();
}
