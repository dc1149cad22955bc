//! What it costs a frame to read numbers from a buffer: release 1's sample as it builds today, against its frozen
//! bundle, whose shaders have their numbers folded into their code.

use fwc_compiler::Compiler;
use fwc_runtime::Bundle;
use fwc_runtime::effects::{Effect, Pose};
use fwc_tests::frozen::{folder, read_bundle};
use fwc_tests::gpu::{Camera, Gpu, Setup, Stage};
use fwc_tests::timing::compare;
use glam::vec3;
use wgpu::{Backends, InstanceFlags, Limits, TextureFormat};

use crate::FRAMES;

/// Of each effect.
const INSTANCES: u32 = 8;

pub fn run(case: &str) {
    let game = folder(1, "sample");
    let rebuilt = fwc_tests::built(&Compiler::new([game.join("content")]).build());
    let [mut ours, mut folded] = [rebuilt, Bundle::open(read_bundle(&game).unwrap()).unwrap()].map(|it| stage(&it));
    let [ours_live, folded_live] = [&mut ours, &mut folded].map(|stage| stage.run(0.3, 30).live_particles);
    assert!(ours_live.abs_diff(folded_live) <= folded_live / 20, "{ours_live} and {folded_live} are alive");
    compare(case, FRAMES, 1, || frame(&mut ours), || frame(&mut folded));
    let [ours_lit, folded_lit] = [&ours, &folded].map(|stage| stage.last_picture().lit().count());
    assert!(ours_lit.abs_diff(folded_lit) <= folded_lit / 20, "{ours_lit} and {folded_lit} pixels are lit");
}

/// Every effect, in a row of its own.
fn stage(bundle: &Bundle) -> Stage {
    let gpu = Gpu::open(Backends::PRIMARY, InstanceFlags::empty(), Limits::defaults());
    let mut stage =
        Stage::new(bundle, &Setup { size: [1280, 720], format: TextureFormat::Rgba8UnormSrgb, ..Setup::on(gpu) });
    stage.camera = Camera::perspective(vec3(0.0, 10.0, 25.0), vec3(0.0, 0.0, 0.0), 1280.0 / 720.0);
    for (row, effect) in bundle.handles::<Effect>().enumerate() {
        for column in 0..INSTANCES {
            stage.world.fire(effect, Pose::at([3.0 * column as f32 - 10.5, 0.0, 10.0 - row as f32])).unwrap();
        }
    }
    stage
}

/// The step is so short that every frame has nearly the same particles.
fn frame(stage: &mut Stage) {
    stage.world.tick(1e-4);
    stage.gpu.clone().run(|encoder| {
        stage.renderer.simulate(&mut stage.world, encoder).unwrap();
        stage.draw(&stage.camera.view(), Some(1.0), encoder);
    });
}
