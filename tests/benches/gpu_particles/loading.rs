//! Loading every effect of the sample game into a renderer.

use fwc_runtime::Bundle;
use fwc_runtime::render::{RenderTarget, Renderer};
use fwc_tests::gpu::Gpu;
use fwc_tests::timing::{print_case, time};
use wgpu::{Backends, InstanceFlags, Limits, TextureFormat};

use crate::TURNS;

/// On every core, against on one.
pub fn run(case: &str) {
    let bundle = fwc_tests::built(fwc_tests::sample_game());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let turns: Vec<_> = (0..TURNS).map(|_| [cores, 1].map(|threads| load(&bundle, threads))).collect();
    let [ours, baseline] = [0, 1].map(|side| turns.iter().map(|turn| turn[side].0).fold(f64::INFINITY, f64::min));
    let pipelines = turns[0][0].1;
    assert!(turns.as_flattened().iter().all(|turn| turn.1 == pipelines), "the pipelines differ: {turns:?}");
    eprintln!("{case}: {pipelines} pipelines, on {cores} threads");
    print_case(case, ours, baseline);
}

/// The nanoseconds until a new device has run every pipeline once, and how many there are.
fn load(bundle: &Bundle, threads: usize) -> (f64, u32) {
    let Gpu { device, queue } = Gpu::open(Backends::PRIMARY, InstanceFlags::empty(), Limits::defaults());
    let target = RenderTarget::new(TextureFormat::Rgba16Float).depth(TextureFormat::Depth32Float);
    let effects: Vec<_> = bundle.handles().collect();
    let (nanoseconds, renderer) = time(|| {
        let renderer = Renderer::builder(&device, &queue, bundle, &target).only(&[]).build().unwrap();
        let loader = renderer.loader(&effects).unwrap();
        std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(|| loader.run().unwrap())));
        renderer.warm_up().unwrap();
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        renderer
    });
    assert!(effects.iter().all(|&effect| renderer.is_loaded(effect)));
    (nanoseconds, renderer.stats().pipelines_created)
}
