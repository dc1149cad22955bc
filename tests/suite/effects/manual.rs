//! The examples of the two pages on effects.

use std::error::Error;

use fwc_runtime::Bundle;
use fwc_runtime::effects::{Effect, Frame, Pose, World};
use fwc_runtime::render::{FrameStats, LoadProgress, RenderTarget, Renderer, View};
use fwc_tests::gpu::{Camera, Gpu, Stage};
use fwc_tests::{compile, rendered};
use wgpu::{RenderPassDescriptor, TextureFormat, TextureUsages};

use super::*;

fn blocks<'a>(page: &'a str, language: &'a str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn each_effect_of_the_artists_page_builds_with_no_warning() {
    let examples = blocks(include_str!("../../../docs/effects.md"), "ron");
    assert!(examples.len() >= 3);
    examples.into_iter().for_each(|example| assert_eq!(rendered(&compile(example)), ""));
}

fn example(
    Gpu { device, queue }: &Gpu,
    bundle: &Bundle,
    pass: &RenderPassDescriptor,
) -> Result<FrameStats, Box<dyn Error>> {
    let camera = Camera::flat(glam::Vec3::Z, 4.0);
    let [view, projection] = [camera.view, camera.projection].map(|matrix| matrix.to_cols_array_2d());
    // Loading: this creates every pipeline and runs each once. None is created later.
    let target = RenderTarget::new(TextureFormat::Rgba16Float).depth(TextureFormat::Depth32Float);
    let mut renderer = Renderer::new(device, queue, bundle, &target)?;
    let mut world = World::new(bundle, 7);
    let campfire: Effect = bundle.get(bundle.find("campfire")?)?;
    let level = campfire.parameter("level")?;
    let fire = world.fire(campfire.handle(), Pose::at([0.0, 0.0, -4.0]))?;

    // Each frame:
    world.set_parameter(fire, level, &[0.5])?;
    world.tick(1.0 / 60.0);
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.simulate(&mut world, &mut encoder)?;
    renderer.prepare(&world, &View::new(view, projection), &mut encoder)?;
    renderer.draw(&mut encoder.begin_render_pass(pass));
    queue.submit([encoder.finish()]);
    Ok(renderer.stats())
}

fn loading_example(Gpu { device, queue }: &Gpu, bundle: &Bundle) -> Result<Renderer, Box<dyn Error>> {
    let target = RenderTarget::new(TextureFormat::Rgba16Float);
    let effects: Vec<_> = bundle.handles().collect();
    let renderer = Renderer::builder(device, queue, bundle, &target).only(&[]).build()?;
    let loader = renderer.loader(&effects)?;
    let threads = [loader.clone(), loader.clone()].map(|loader| std::thread::spawn(move || loader.run()));

    // Each frame:
    renderer.warm_up()?;
    let LoadProgress { loaded, total, .. } = loader.progress();
    assert!(loaded <= 1 && total == 1);
    threads.into_iter().try_for_each(|thread| thread.join().unwrap())?;
    Ok(renderer)
}

fn frame_example(gpu: &Gpu, bundle: &Bundle, mut renderer: Renderer) -> Result<FrameStats, Box<dyn Error>> {
    let camera = Camera::flat(glam::Vec3::Z, 4.0);
    let [view, projection] = [camera.view, camera.projection].map(|matrix| matrix.to_cols_array_2d());
    let (mut world, mut encoder) = (World::new(bundle, 7), gpu.device.create_command_encoder(&Default::default()));
    world.fire(bundle.find("campfire")?, Pose::IDENTITY)?;
    // Loading:
    let mut frame = Frame::new(bundle);

    // On the game's thread, each frame:
    world.tick(1.0 / 60.0);
    world.take_frame(&mut frame);

    // On the render thread, which has been sent the frame:
    renderer.simulate_frame(&frame, &mut encoder)?;
    renderer.prepare(&frame, &View::new(view, projection), &mut encoder)?;
    gpu.queue.submit([encoder.finish()]);
    Ok(renderer.stats())
}

#[test]
fn the_code_of_the_programmers_page_runs() {
    for code in blocks(include_str!("../../../docs/rendering.md"), "rust") {
        assert!(include_str!("manual.rs").replace("\n    ", "\n").contains(code), "this is in no example:\n{code}");
    }

    let bundle = effects(
        r#""campfire": (parameters: { "level": (default: 1, min: 0, max: 1) }, meshes: { "m": (render: (color: Parameter("level"))) })"#,
    );
    let gpu = Gpu::standard();
    let [color, depth] = [TextureFormat::Rgba16Float, Stage::DEPTH]
        .map(|format| Stage::attachment(&gpu, [8; 2], format, 1, TextureUsages::empty()));
    let color = wgpu::RenderPassColorAttachment {
        view: &color,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let depth =
        wgpu::RenderPassDepthStencilAttachment { view: &depth, depth_ops: Some(Default::default()), stencil_ops: None };
    let pass = RenderPassDescriptor {
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(depth),
        ..Default::default()
    };
    assert_eq!(example(&gpu, &bundle, &pass).unwrap().draws, 1);
    assert_eq!(frame_example(&gpu, &bundle, loading_example(&gpu, &bundle).unwrap()).unwrap().draws, 1);
}
