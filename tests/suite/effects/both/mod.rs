//! Pictures and behaviour that must be the same whether the GPU or the CPU moves the particles.

mod engines;
mod frames;
mod loading;
mod scene;
mod simulation;
mod strips;
mod textures;

use std::io::Cursor;
use std::sync::LazyLock;

use fwc_compiler::{Compiler, Memory};
use fwc_runtime::Bundle;
use fwc_tests::gpu::{Gpu, Picture, Setup, Stage};
use fwc_tests::{assert_current, built};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb32FImage, RgbImage};
use wgpu::{Backends, InstanceFlags, Limits};

use super::FRAME;
use crate::assets::gltf::Gltf;

include!("kernels.rs");

const SOURCE: &str = include_str!("effects.ron");
static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| built(&compiler(SOURCE).build()));

const BLACK: [u8; 3] = [0; 3];
const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

fn compiler(source: &str) -> Compiler {
    let memory = Memory::default();
    let add = |name: &str, image: DynamicImage| {
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, ImageFormat::from_path(name).unwrap()).unwrap();
        memory.insert(format!("content/{name}"), bytes.into_inner());
    };
    add(
        "quarters.png",
        RgbImage::from_fn(64, 64, |x, y| [RED, GREEN, BLUE, WHITE][(y / 32 * 2 + x / 32) as usize].into()).into(),
    );
    add("bands.png", RgbImage::from_fn(64, 64, |_, y| if (8..40).contains(&y) { RED } else { BLUE }.into()).into());
    add("digits.png", RgbImage::from_fn(88, 8, |x, _| [20 * (x / 8 + 1) as u8, 0, 0].into()).into());
    add("flat.png", RgbImage::from_pixel(4, 4, [128, 128, 255].into()).into());
    add("ramp.png", ImageBuffer::from_fn(128, 1, |x, _| Luma([8 * x as u16])).into());
    add("bright.hdr", Rgb32FImage::from_pixel(4, 4, [80.0, 40.0, 20.0].into()).into());
    memory.insert("content/triangle.glb", Gltf::triangle().glb());
    memory.insert("content/effects.ron", source);
    Compiler::new(["content"]).sources(memory)
}

#[test]
fn the_generated_kernels_are_current() {
    let build = compiler(SOURCE).generate_rust().build();
    built(&build);
    let (_, kernels) = build.rust().unwrap().split_once("\n/// The CPU code").unwrap();
    let notice = "// Generated from effects.ron by the tests, when FWC_UPDATE=1.\n";
    assert_current("tests/suite/effects/both/kernels.rs", &format!("{notice}\n/// The CPU code{kernels}"));
}

/// A device with compute shaders, and one with WebGL2's limits.
fn setups(only: &'static [&'static str]) -> [Setup; 2] {
    let limited = Gpu::open(Backends::PRIMARY, InstanceFlags::VALIDATION, Limits::downlevel_webgl2_defaults());
    [Setup { only, ..Setup::default() }, Setup { only, kernels: Some(KERNELS), ..Setup::on(limited) }]
}

fn on_both(effects: &'static [&'static str], test: impl Fn(&mut Stage)) {
    for setup in setups(effects) {
        println!("on the {}", if setup.kernels.is_some() { "CPU" } else { "GPU" });
        test(&mut Stage::new(&BUNDLE, &setup));
    }
}

/// One effect by itself, after a frame.
fn shot(stage: &mut Stage, effect: &str) -> Picture {
    let instance = stage.play(effect, [0.0; 3]);
    stage.step(FRAME);
    let picture = stage.picture();
    picture.keep(effect);
    stage.world.despawn(instance);
    picture
}

/// The colour at a point, in metres from the middle.
fn at(picture: &Picture, x: f32, y: f32) -> [u8; 3] {
    picture.at(0.5 + x / 8.0, 0.5 - y / 8.0)
}

/// The left, bottom, right and top of what is drawn, in metres.
fn extent(picture: &Picture) -> [f32; 4] {
    let [left, top, right, bottom] =
        picture.lit_box().expect("something is drawn").map(|pixel| pixel as f32 / 16.0 - 4.0);
    [left, -bottom, right, -top]
}

#[track_caller]
fn assert_color(found: [u8; 3], expected: [u8; 3]) {
    assert!(
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 4),
        "{found:?} is not {expected:?}"
    );
}
