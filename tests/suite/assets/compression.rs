//! Textures in a bundle for one platform.

use std::sync::LazyLock;

use fwc_compiler::{Build, Compiler, Memory, Platform};
use fwc_runtime::Bundle;
use fwc_runtime::assets::BlockFormat::*;
use fwc_runtime::assets::PixelFormat::{self, Blocks};
use fwc_runtime::assets::Texture;
use fwc_tests::gpu::{Gpu, Picture, Setup, Stage};
use fwc_tests::{built, get, rendered};
use glam::Vec3;
use image::{GrayImage, ImageBuffer, ImageFormat, Luma, Rgb, Rgb32FImage, RgbImage, RgbaImage};
use wgpu::{Backends, Features, TextureFormat};

use super::image_formats::encode;

/// Smooth, from 0 to 1, and with no symmetry.
fn wave(x: u32, y: u32, phase: f32) -> f32 {
    0.5 + 0.5 * (x as f32 * 0.11 + phase).sin() * (y as f32 * 0.07 + 2.0 * phase).cos()
}

fn byte(value: f32) -> u8 {
    (value * 255.0).round() as u8
}

/// Clouds, with the hard edges of a chequerboard.
fn color(x: u32, y: u32) -> [u8; 3] {
    let light = wave(x, y, 0.0) * if (x / 5 + y / 7).is_multiple_of(2) { 1.0 } else { 0.8 };
    [light, 0.6 * light + 0.1 * wave(x, y, 1.0), 0.3 * light + 0.2].map(byte)
}

/// Zero on the left, and one on the right.
fn mask(x: u32, y: u32) -> u8 {
    byte((x as f32 / 16.0 - 1.5 + 0.5 * wave(x, y, 2.0)).clamp(0.0, 1.0))
}

static FILES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let sprite = |x, y| {
        let [red, green, blue] = color(x, y);
        [red, green, blue, mask(x, y)].into()
    };
    let bump = |x, y| {
        let normal = Vec3::new(wave(x, y, 0.0) - 0.5, wave(x, y, 1.0) - 0.5, 0.6).normalize();
        Rgb((0.5 * normal + 0.5).to_array().map(byte))
    };
    let light = |x, y| Rgb([4.0, 2.0, 1.0].map(|scale| scale * (0.1 + wave(x, y, 0.0))));
    let glow =
        |x, y| [255, 255, 255, byte((1.0 - (x as f32 - 31.5).hypot(y as f32 - 31.5) / 29.0).max(0.0).powi(2))].into();
    let sheet = |x, y| Rgb(if (x / 25, y / 25) == (1, 1) { [0, 255, 255] } else { [255, 0, 0] });
    let png = ImageFormat::Png;
    vec![
        ("photo.png", encode(RgbImage::from_fn(64, 64, |x, y| color(x, y).into()), png)),
        ("sprite.png", encode(RgbaImage::from_fn(64, 64, sprite), png)),
        ("glow.png", encode(RgbaImage::from_fn(64, 64, glow), png)),
        ("sheet.png", encode(RgbImage::from_fn(75, 75, sheet), png)),
        ("odd.png", encode(RgbaImage::from_fn(61, 35, sprite), png)),
        ("mask.png", encode(GrayImage::from_fn(64, 64, |x, y| Luma([mask(x, y)])), png)),
        ("bumps.png", encode(RgbImage::from_fn(64, 64, bump), png)),
        ("height.png", encode(ImageBuffer::from_fn(64, 64, |x, y| Luma([(x * y) as u16])), png)),
        ("ramp.png", encode(RgbImage::from_fn(256, 4, |x, _| Rgb([x as u8, 0, 0])), png)),
        ("fire.hdr", encode(Rgb32FImage::from_fn(64, 64, light), ImageFormat::Hdr)),
    ]
});

fn sources(ron: &str) -> Memory {
    let memory = Memory::default();
    FILES.iter().for_each(|(name, bytes)| memory.insert(format!("content/{name}"), &bytes[..]));
    memory.insert("content/art.ron", ron);
    memory
}

fn compile(ron: &str, platform: Option<Platform>) -> Build {
    Compiler::new(["content"]).sources(sources(ron)).platform(platform).build()
}

fn texture(fields: &str, platform: Option<Platform>) -> Texture {
    get(&built(&compile(&format!(r#"(textures: {{ "t": ({fields}) }})"#), platform)), "t")
}

/// A texture's id and fields, and its format on desktops and on phones.
const COMPRESSED: [(&str, &str, PixelFormat, PixelFormat); 10] = [
    ("photo", r#"file: "photo.png""#, Blocks(Bc7), Blocks(Etc2Rgb)),
    ("sprite", r#"file: "sprite.png""#, Blocks(Bc7), Blocks(Etc2Rgba)),
    ("odd", r#"file: "odd.png""#, Blocks(Bc7), Blocks(Etc2Rgba)),
    ("small", r#"file: "photo.png", format: Opaque"#, Blocks(Bc1), Blocks(Etc2Rgb)),
    ("grey", r#"file: "mask.png""#, Blocks(Bc7), Blocks(Etc2Rgb)),
    ("mask", r#"file: "mask.png", color_space: Linear"#, Blocks(Bc4), Blocks(EacR11)),
    ("bumps", r#"file: "bumps.png", color_space: Linear"#, Blocks(Bc5), Blocks(EacRg11)),
    ("packed", r#"file: "sprite.png", color_space: Linear"#, Blocks(Bc7), PixelFormat::Rgba8),
    ("fire", r#"file: "fire.hdr""#, Blocks(Bc6h), PixelFormat::Rgba16Float),
    ("photo_as_light", r#"file: "photo.png", format: Hdr"#, Blocks(Bc6h), PixelFormat::Rgba16Float),
];

/// Each of those, and an effect that shows it at its own size and at a quarter of that.
fn showcase(platform: Option<Platform>) -> Bundle {
    let (mut textures, mut meshes) = (String::new(), String::new());
    for (index, (id, fields, ..)) in COMPRESSED.iter().enumerate() {
        textures += &format!("{id:?}: ({fields}),");
        let scale = if *id == "fire" { 0.2 } else { 1.0 };
        let color = format!("Multiply(Texture({id:?}), [{scale}, {scale}, {scale}, 1])");
        let (x, y) = ((index % 4) as f32 * 2.0 - 3.0, 3.0 - (index / 4) as f32 * 2.0);
        meshes += &format!(r#""{id}": (position: ({x}, {y}, 0), render: (size: 2, color: {color})),"#);
        let x = index as f32 * 0.5 - 3.75;
        meshes += &format!(r#""{id}_far": (position: ({x}, -3.25, 0), render: (size: 0.5, color: {color})),"#);
    }
    let ron = format!(r#"(textures: {{ {textures} }}, effects: {{ "all": (meshes: {{ {meshes} }}) }})"#);
    built(&compile(&ron, platform))
}

static EXACT: LazyLock<Bundle> = LazyLock::new(|| showcase(None));
static DESKTOP: LazyLock<Bundle> = LazyLock::new(|| showcase(Some(Platform::Desktop)));
static MOBILE: LazyLock<Bundle> = LazyLock::new(|| showcase(Some(Platform::Mobile)));

fn picture(bundle: &Bundle, backends: Backends, features: Features, format: TextureFormat) -> Picture {
    let gpu = Gpu::with_features(backends, features);
    let setup = Setup { size: [256; 2], format, ..Setup::on(gpu) };
    let mut stage = Stage::new(bundle, &setup);
    stage.background = wgpu::Color { r: 0.02, g: 0.1, b: 0.05, a: 1.0 };
    stage.play("all", [0.0; 3]);
    stage.step(0.01);
    stage.picture()
}

/// The driver's decoder is the oracle, for the encoder and for the runtime's decoder.
fn draws_as_the_exact_bundle_does(name: &str, bundle: &Bundle, backends: Backends, feature: Features) {
    // In linear light, where one step of a decoder's rounding stays one step.
    let [by_gpu, by_runtime] =
        [feature, Features::empty()].map(|features| picture(bundle, backends, features, TextureFormat::Rgba8Unorm));
    assert_eq!(by_gpu.differences(&by_runtime, 4), 0);

    let [exact, compressed] =
        [&*EXACT, bundle].map(|bundle| picture(bundle, backends, feature, TextureFormat::Rgba8UnormSrgb));
    exact.keep("textures_exact");
    compressed.keep(name);
    let [slight, plain] = [0, 16].map(|tolerance| compressed.differences(&exact, tolerance));
    assert!(slight > 10_000 && plain < 400, "of 65,536 pixels {slight} differ, and {plain} plainly");
}

#[test]
fn bc_draws_as_the_exact_pixels_do_on_a_device_with_it_or_without() {
    draws_as_the_exact_bundle_does("textures_bc", &DESKTOP, Backends::PRIMARY, Features::TEXTURE_COMPRESSION_BC);
}

#[cfg(target_os = "linux")]
#[test]
fn so_does_etc2() {
    draws_as_the_exact_bundle_does("textures_etc2", &MOBILE, Backends::GL, Features::TEXTURE_COMPRESSION_ETC2);
}

#[test]
fn each_kind_of_image_gets_its_format() {
    let web = showcase(Some(Platform::Web));
    for (id, _, desktop, mobile) in COMPRESSED {
        let formats = [&*DESKTOP, &*MOBILE, &web].map(|bundle| get::<Texture>(bundle, id).format());
        assert_eq!(formats, [desktop, mobile, mobile], "{id}");
        assert!(!matches!(get::<Texture>(&EXACT, id).format(), Blocks(_)), "{id}");
    }
    let odd: Texture = get(&DESKTOP, "odd");
    let lengths: Vec<_> = (0..7).map(|level| odd.stored_mip(level).len() / 16).collect();
    assert_eq!(([odd.width(), odd.height()], lengths), ([61, 35], vec![16 * 9, 8 * 5, 4 * 2, 2, 1, 1, 0]));
}

#[test]
fn pixel_art_ramps_and_precise_data_stay_exact() {
    for fields in [
        r#"file: "sprite.png", filter: Nearest"#,
        r#"file: "sprite.png", format: Exact"#,
        r#"file: "ramp.png""#,
        r#"file: "sprite.png", max_size: 16"#,
        r#"file: "height.png", color_space: Linear"#,
        r#"file: "fire.hdr", color_space: Linear"#,
    ] {
        let exact = texture(fields, None);
        for &platform in Platform::ALL {
            assert_eq!(texture(fields, Some(platform)).stored_mip(0), exact.stored_mip(0), "{fields}");
        }
    }
}

#[test]
fn the_cpu_samples_what_the_exact_texture_has() {
    for bundle in [&*DESKTOP, &*MOBILE] {
        for (id, ..) in COMPRESSED {
            let [exact, compressed] = [&*EXACT, bundle].map(|bundle| get::<Texture>(bundle, id));
            let points = (0..400).map(|index| [(index % 20) as f32 / 19.0, (index / 20) as f32 / 19.0]);
            let errors = points.flat_map(|uv| exact.sample(uv).into_iter().zip(compressed.sample(uv)));
            let mean = errors.map(|(exact, found)| (exact - found).abs() / exact.max(1.0)).sum::<f32>() / 1600.0;
            assert!(mean < 0.012, "{id} as {:?}: {mean}", compressed.format());
            assert!((0..8).all(|level| exact.mip(level).len() == compressed.mip(level).len()), "{id}");
        }
    }
}

#[test]
fn empty_and_solid_areas_stay_so() {
    for bundle in [&*DESKTOP, &*MOBILE] {
        for (id, channel) in [("sprite", 3), ("grey", 0), ("mask", 0)] {
            let texture: Texture = get(bundle, id);
            for v in (0..16).map(|row| row as f32 / 15.0) {
                assert_eq!([0.1, 0.9].map(|u| texture.sample([u, v])[channel]), [0.0, 1.0], "{id} at {v}");
            }
        }
        assert!(get::<Texture>(bundle, "photo").mip(0).chunks(4).all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_soft_sprite_gains_no_halo() {
    let [exact, compressed] = [None, Some(Platform::Desktop)].map(|it| texture(r#"file: "glow.png""#, it));
    let pairs = exact.mip(0).chunks(4).zip(compressed.mip(0).chunks(4));
    let lit = pairs.filter(|(exact, found)| exact[3] == 0 && found[3] > 0);
    assert_eq!((compressed.format(), lit.count()), (Blocks(Bc7), 0));
}

/// A quad of one colour node, which reads the texture "t".
fn quad(fields: &str, color: &str, platform: Option<Platform>) -> Picture {
    let effect = format!(r#""all": (meshes: {{ "m": (render: (size: 6, color: {color})) }})"#);
    let bundle = built(&compile(&format!(r#"(textures: {{ "t": ({fields}) }}, effects: {{ {effect} }})"#), platform));
    picture(&bundle, Backends::PRIMARY, Features::empty(), TextureFormat::Rgba8UnormSrgb)
}

#[test]
fn a_shrunken_sheet_shows_nothing_of_a_part_s_neighbours() {
    let fields = r#"file: "sheet.png", max_size: 24, regions: { "r": (x: 25, y: 25, width: 25, height: 25) }"#;
    let cyan = quad(fields, "[0, 1, 1, 1]", None);
    for color in [r#"Texture(id: "t", region: "r")"#, r#"Glyph(id: "t", columns: 3, rows: 3, index: 4)"#] {
        assert_eq!(quad(fields, color, None).differences(&cyan, 1), 0, "{color}");
    }
}

#[test]
fn a_normal_map_reads_the_same_in_a_float_format() {
    let (fields, color) = (r#"file: "bumps.png", format: Hdr"#, r#"AddScaled(0.5, NormalMap(Texture("t")), 0.5)"#);
    assert_eq!(quad(fields, color, Some(Platform::Mobile)).differences(&quad(fields, color, None), 2), 0);
}

#[test]
fn light_can_be_stored_as_colour() {
    let [exact, color] = [None, Some(Platform::Desktop)].map(|it| texture(r#"file: "fire.hdr", format: Color"#, it));
    assert_eq!((color.format(), color.is_srgb()), (Blocks(Bc7), true));
    let [exact, found] = [exact, color].map(|texture| texture.sample([0.66, 0.1]));
    assert!(exact.iter().zip(found).all(|(exact, found)| (exact.min(1.0) - found).abs() < 0.03), "{exact:?} {found:?}");
}

#[test]
fn max_size_drops_the_largest_levels_and_keeps_regions_in_place() {
    let fields = r#"file: "sprite.png", format: Exact, regions: { "a": (x: 17, y: 32, width: 30, height: 32) }"#;
    let full = texture(fields, None);
    let limited = format!("{fields}, max_size: 40, mobile: (max_size: 16), web: (format: Color)");
    for (platform, level, pixels) in [(None, 1, [8, 16, 16, 16]), (Some(Platform::Mobile), 2, [4, 8, 8, 8])] {
        let small = texture(&limited, platform);
        assert_eq!([small.width(), small.height()], full.mip_size(level));
        assert!((0..8).all(|nth| small.mip(nth) == full.mip(nth + level)));
        let region = small.region("a").unwrap();
        assert_eq!((region.uv, region.pixels), (full.region("a").unwrap().uv, pixels));
    }
    let web = texture(&limited, Some(Platform::Web));
    assert_eq!((web.width(), web.format()), (32, Blocks(Etc2Rgba)));
    let flat = texture(&format!("{fields}, max_size: 1, mipmaps: false"), None);
    assert_eq!((flat.mip_count(), flat.mip(0)), (1, full.mip(6)));
}

#[test]
fn a_format_for_data_needs_a_linear_texture() {
    let ron = r#"(textures: {
    "a": (file: "bumps.png", format: Normal),
    "b": (file: "mask.png", web: (format: Grey)),
})"#;
    insta::assert_snapshot!(rendered(&compile(ron, None)));
}

#[test]
fn a_rebuild_or_a_cached_build_equals_a_clean_one() {
    let [a, b, c] = [r#""a": (file: "odd.png"),"#, r#""b": (file: "fire.hdr"),"#, r#""c": (file: "ramp.png"),"#];
    let (memory, cache) = (sources(""), tempfile::tempdir().unwrap());
    let compiler = |platform| Compiler::new(["content"]).sources(memory.clone()).platform(platform).cache(cache.path());
    let mut watching = compiler(Some(Platform::Desktop));
    let broken = r#""d": (file: "gone.png"),"#;
    for (textures, items) in [
        ([b, c, ""], ""),
        ([b, c, ""], r#""i": ()"#),
        ([b, c, a], r#""i": ()"#),
        ([b, broken, a], ""),
        ([b, "", a], ""),
        ([b, r#""a": (file: "odd.png", max_size: 32),"#, c], ""),
    ] {
        let ron = format!("(textures: {{ {} }},\nitems: {{ {items} }})", textures.concat());
        memory.insert("content/art.ron", ron.as_str());
        let rebuilt = watching.rebuild(&["content/art.ron"]);
        assert_eq!(rebuilt.bytes().is_some(), !textures.contains(&broken));
        assert!(rebuilt.bytes() == compile(&ron, Some(Platform::Desktop)).bytes(), "{ron}");
        for platform in [None, Some(Platform::Desktop), Some(Platform::Mobile)] {
            assert!(compiler(platform).build().bytes() == compile(&ron, platform).bytes(), "{ron}");
        }
    }
}
