//! Each image format, and the pixel format that it is kept in.

use std::io::Cursor;

use ddsfile::{Dds, DxgiFormat};
use fwc_compiler::Build;
use fwc_runtime::assets::{PixelFormat, Texture};
use fwc_tests::{built, codes, compile_files, get, rendered};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, Rgb32FImage, Rgba, RgbaImage};

const PIXELS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 128], [0, 0, 255, 255], [9, 9, 9, 1]];
/// One BC1 block: its first row is red, and the rest is blue.
const BC1: [u8; 8] = [0x00, 0xf8, 0x1f, 0x00, 0x00, 0x55, 0x55, 0x55];

/// From the Basis Universal encoder, with mip levels: 24 x 16 pixels, in quarters of these colours.
const BASIS: [&[u8]; 2] = [include_bytes!("basis/etc1s.ktx2"), include_bytes!("basis/uastc.ktx2")];
const QUARTERS: [[u8; 4]; 4] = [[230, 40, 40, 255], [40, 200, 60, 255], [40, 60, 220, 128], [240, 240, 240, 0]];

fn compile(name: &str, file: &[u8], fields: &str) -> Build {
    let ron = format!("(textures: {{ \"t\": (file: {name:?}, {fields}) }})");
    compile_files(&[("content/art.ron", ron.as_bytes()), (&format!("content/{name}"), file)])
}

fn texture(name: &str, file: &[u8], fields: &str) -> Texture {
    get(&built(&compile(name, file, fields)), "t")
}

pub fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn four_pixels(format: ImageFormat) -> Vec<u8> {
    encode(RgbaImage::from_raw(2, 2, PIXELS.concat()).unwrap(), format)
}

fn dds(format: DxgiFormat, side: u32, levels: u32, data: &[u8]) -> Vec<u8> {
    let mut dds = Dds::new_dxgi(ddsfile::NewDxgiParams {
        height: side,
        width: side,
        depth: None,
        format,
        mipmap_levels: Some(levels),
        array_layers: None,
        caps2: None,
        is_cubemap: false,
        resource_dimension: ddsfile::D3D10ResourceDimension::Texture2D,
        alpha_mode: ddsfile::AlphaMode::Straight,
    })
    .unwrap();
    dds.data = data.to_vec();
    let mut bytes = Vec::new();
    dds.write(&mut bytes).unwrap();
    bytes
}

/// One level, in a Vulkan format. `transfer` is 1 for linear and 2 for sRGB.
fn ktx2(format: u32, transfer: u32, side: u32, supercompression: u32, data: &[u8]) -> Vec<u8> {
    let header = [format, 1, side, side, 0, 0, 1, 1, supercompression, 104, 28, 0, 0, 0, 0, 0, 0];
    let level = [132, 0, data.len() as u32, 0, data.len() as u32, 0];
    let descriptor = [28, 0, 2 | 24 << 16, 1 | 1 << 8 | transfer << 16, 0, 0, 0];
    let words = [&header[..], &level, &descriptor].concat();
    [b"\xabKTX 20\xbb\r\n\x1a\n", bytemuck::cast_slice(&words), data].concat()
}

fn exr(pixel: [f32; 4]) -> Vec<u8> {
    use exr::prelude::{Image, SpecificChannels, WritableImage};
    let mut bytes = Cursor::new(Vec::new());
    let channels = SpecificChannels::rgba(|_| <(f32, f32, f32, f32)>::from(pixel));
    Image::from_channels((2, 2), channels).write().non_parallel().to_buffered(&mut bytes).unwrap();
    bytes.into_inner()
}

fn every_format() -> Vec<(&'static str, Vec<u8>)> {
    let zstd = ruzstd::encoding::compress_to_vec(PIXELS.as_flattened(), ruzstd::encoding::CompressionLevel::Fastest);
    vec![
        ("t.tga", four_pixels(ImageFormat::Tga)),
        ("t.webp", four_pixels(ImageFormat::WebP)),
        ("t.dds", dds(DxgiFormat::R8G8B8A8_UNorm, 2, 1, PIXELS.as_flattened())),
        ("t.dds", dds(DxgiFormat::R8G8B8A8_Typeless, 2, 1, PIXELS.as_flattened())),
        ("t.ktx2", ktx2(43, 2, 2, 0, PIXELS.as_flattened())),
        ("t.ktx2", ktx2(43, 2, 2, 2, &zstd)),
    ]
}

#[test]
fn every_integer_format_gives_the_same_pixels() {
    for (name, file) in every_format() {
        let texture = texture(name, &file, "");
        assert_eq!(
            (texture.mip(0), texture.is_srgb(), texture.mip_count()),
            (PIXELS.as_flattened(), true, 2),
            "{name}"
        );
    }
}

#[test]
fn compressed_blocks_are_decoded_and_a_files_own_mip_levels_are_kept() {
    let rows = [[[255, 0, 0, 255]; 4], [[0, 0, 255, 255]; 4]];
    let expected = [rows[0], rows[1], rows[1], rows[1]].concat().concat();
    assert_eq!(texture("t.ktx2", &ktx2(132, 2, 4, 0, &BC1), "").mip(0), expected);
    let green = [0xe0, 0x07, 0, 0, 0, 0, 0, 0];
    let texture = texture("t.dds", &dds(DxgiFormat::BC1_UNorm, 4, 2, &[BC1, green].concat()), "");
    assert_eq!([texture.mip(0), texture.mip(2)], [&expected[..], &[0, 255, 0, 255]]);
}

#[test]
fn a_file_that_says_it_holds_data_is_linear_unless_told_otherwise() {
    let file = ktx2(37, 1, 2, 0, PIXELS.as_flattened());
    assert_eq!(["", "color_space: Srgb"].map(|fields| texture("t.ktx2", &file, fields).is_srgb()), [false, true]);
}

#[test]
fn depth_and_channels_are_kept() {
    let grey = texture("t.png", &encode(GrayImage::from_pixel(2, 2, Luma([7])), ImageFormat::Png), "");
    assert_eq!((grey.format(), grey.stored_mip(0), grey.mip(1)), (PixelFormat::R8, &[7; 4][..], &[7, 7, 7, 255][..]));
    let deep = ImageBuffer::from_pixel(2, 2, Rgba([1u16, 2, 3, 65_535]));
    let deep = texture("t.png", &encode(deep, ImageFormat::Png), "color_space: Linear");
    assert_eq!((deep.format(), deep.stored_mip(1)), (PixelFormat::Rgba16, &[1, 0, 2, 0, 3, 0, 255, 255][..]));
}

#[test]
fn floats_keep_their_range_in_the_narrowest_exact_format() {
    let hdr = texture("t.hdr", &encode(Rgb32FImage::from_pixel(2, 2, [64.0, 2.0, 0.5].into()), ImageFormat::Hdr), "");
    assert_eq!(
        (hdr.format(), hdr.is_srgb(), hdr.sample([0.5; 2])),
        (PixelFormat::Rgba16Float, false, [64.0, 2.0, 0.5, 1.0])
    );
}

#[test]
fn a_damaged_file_is_an_error_or_a_texture_and_never_a_panic() {
    let more = [
        ("t.dds", dds(DxgiFormat::BC1_UNorm, 4, 1, &BC1)),
        ("t.ktx2", ktx2(132, 2, 4, 0, &BC1)),
        ("etc1s.ktx2", BASIS[0].to_vec()),
        ("uastc.ktx2", BASIS[1].to_vec()),
        ("t.exr", exr([0.5; 4])),
        ("t.hdr", encode(Rgb32FImage::from_pixel(9, 2, [0.5; 3].into()), ImageFormat::Hdr)),
        ("t.png", four_pixels(ImageFormat::Png)),
        ("t.jpg", encode(GrayImage::new(2, 2), ImageFormat::Jpeg)),
    ];
    for (name, file) in every_format().into_iter().chain(more) {
        // Every byte of the headers, and some of the rest.
        for index in (0..file.len()).filter(|index| *index < 128 || index % 11 == 0) {
            let mut changed = file.clone();
            changed[index] ^= [0xff, 0x01, 0x80][index % 3];
            for damaged in [&changed[..], &file[..index]] {
                let codes = codes(&compile(name, damaged, "mipmaps: false"));
                assert!(
                    codes.iter().all(|code| ["bad-image", "limit-exceeded"].contains(code)),
                    "{name} at {index}: {codes:?}"
                );
            }
        }
    }
}

#[test]
fn an_exr_gets_straight_alpha_and_loses_its_nans() {
    let texture = texture("t.exr", &exr([0.1, 50.0, f32::NAN, 0.5]), "");
    assert_eq!((texture.format(), texture.sample([0.25; 2])), (PixelFormat::Rgba32Float, [0.2, 100.0, 0.0, 0.5]));
}

#[test]
fn a_linear_exr_gets_straight_alpha_too_unless_it_is_said_to_be_data() {
    let result = |pixel, fields: &str| {
        let build = compile("t.exr", &exr(pixel), &format!("color_space: Linear, {fields}"));
        (get::<Texture>(&built(&build), "t").sample([0.25; 2]), codes(&build))
    };
    let (stored, straight, opaque) = ([0.25, 2.0, 0.0, 0.5], [0.5, 4.0, 0.0, 0.5], [0.25, 2.0, 0.0, 1.0]);
    assert_eq!(result(stored, ""), (straight, vec!["divided-by-alpha"]));
    assert_eq!(result(stored, "premultiplied: true"), (straight, vec![]));
    assert_eq!(result(stored, "premultiplied: false"), (stored, vec![]));
    assert_eq!(result(opaque, ""), (opaque, vec![]));
    insta::assert_snapshot!(rendered(&compile("t.exr", &exr(stored), "color_space: Linear")));
}

#[test]
fn a_png_can_be_said_to_be_premultiplied() {
    let file = encode(RgbaImage::from_pixel(1, 1, Rgba([51, 10, 0, 51])), ImageFormat::Png);
    assert_eq!(texture("t.png", &file, "premultiplied: true").mip(0), [255, 50, 0, 51]);
}

#[test]
fn a_cropped_exr_keeps_its_margins_and_its_half_floats() {
    use exr::prelude::{Image, IntegerBounds, SpecificChannels, Vec2, WritableImage, f16};
    let pixel = [0.1, 0.3, f32::NAN, 0.75].map(f16::from_f32);
    let mut image = Image::from_channels((2, 1), SpecificChannels::rgba(|_| <(f16, f16, f16, f16)>::from(pixel)));
    image.attributes.display_window = IntegerBounds::new((-1, 0), (4, 2));
    image.layer_data.attributes.layer_position = Vec2(0, 1);
    let mut bytes = Cursor::new(Vec::new());
    image.write().non_parallel().to_buffered(&mut bytes).unwrap();
    let texture = texture("t.exr", bytes.get_ref(), "");
    let (empty, straight) = ([0; 4], [34, 102, 0, 191]);
    assert_eq!((texture.format(), texture.mip_size(0)), (PixelFormat::Rgba16Float, [4, 2]));
    assert_eq!(texture.mip(0), [empty, empty, empty, empty, empty, straight, straight, empty].as_flattened());
}

#[test]
fn the_combined_pass_is_found_in_any_part_of_an_exr() {
    use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, Layer, LayerAttributes, WritableImage};
    let part = |pass: &str, channels: &str, value: f32| {
        let channel = |name| AnyChannel::new(&*format!("View.{pass}.{name}"), FlatSamples::F32(vec![value]));
        Layer::new(
            (1, 1),
            LayerAttributes::named(pass),
            Encoding::UNCOMPRESSED,
            AnyChannels::sort(channels.chars().map(channel).collect()),
        )
    };
    let parts = vec![part("Depth", "Z", 9.0), part("AO", "RGB", 0.5), part("Combined", "RGB", 2.0)];
    let mut bytes = Cursor::new(Vec::new());
    let image = Image::from_layers(exr::prelude::ImageAttributes::with_size((1, 1)), parts);
    image.write().non_parallel().to_buffered(&mut bytes).unwrap();
    assert_eq!(texture("t.exr", bytes.get_ref(), "").sample([0.5; 2]), [2.0, 2.0, 2.0, 1.0]);
}

#[test]
fn basis_universal_gives_the_picture_that_was_encoded() {
    for (file, tolerance) in BASIS.into_iter().zip([8, 1]) {
        let texture = texture("t.ktx2", file, "");
        assert_eq!((texture.mip_size(0), texture.mip_count(), texture.is_srgb()), ([24, 16], 5, true));
        for (index, pixel) in texture.mip(0).chunks(4).enumerate() {
            let expected = QUARTERS[index / 192 * 2 + index % 24 / 12];
            assert!(
                pixel.iter().zip(expected).all(|(found, it)| found.abs_diff(it) <= tolerance),
                "{index}: {pixel:?}"
            );
        }
    }
}

#[test]
fn basis_universal_can_hold_grey_or_a_normal_map() {
    // The file's format descriptor, changed to say linear and other channels.
    let marked = |channels: u8| {
        let mut file = BASIS[1].to_vec();
        let descriptor = usize::from(u16::from_le_bytes([file[48], file[49]]));
        file[descriptor + 14] = 1;
        file[descriptor + 31] = channels;
        texture("t.ktx2", &file, "")
    };
    let (grey, normals) = (marked(4), marked(5));
    assert_eq!((grey.format(), grey.is_srgb(), &grey.mip(0)[..4]), (PixelFormat::R8, false, &[230, 230, 230, 255][..]));
    // X is -0.686 and Y is 0, so Z is 0.727.
    assert_eq!(normals.mip(0)[4 * 192..][..4], [40, 128, 220, 255]);
}

#[test]
fn the_default_limit_fits_a_game_s_textures_and_a_refusal_gives_the_whole_amount() {
    // These fail as they are decoded, which is after they are measured.
    let build = |small: usize, large: usize, settings: &str| {
        let files = ["small"].repeat(small).into_iter().chain(["large"].repeat(large));
        let textures: String =
            files.enumerate().map(|(id, file)| format!("\"t{id:03}\": (file: {file:?}),\n")).collect();
        compile_files(&[
            ("content/art.ron", format!("(textures: {{\n{textures}}})").into_bytes()),
            ("content/fwc.ron", settings.into()),
            ("content/small", ktx2(43, 2, 1024, 2, b"none")),
            ("content/large", ktx2(43, 2, 2048, 2, b"none")),
        ])
    };
    assert_eq!(codes(&build(50, 20, "()")), ["bad-image"; 70]);
    // A 2K texture and its mips have (4^12 - 1) / 3 pixels.
    let needed = 100 * 4 * 5_592_405u64;
    insta::assert_snapshot!(rendered(&build(0, 100, "()")));
    let with_limit = |limit: u64| build(0, 100, &format!("(limits: (baked_bytes: {limit}))"));
    assert!(rendered(&with_limit(needed - 1)).contains(&format!("takes {needed} bytes, and the limit is")));
    assert_eq!(codes(&with_limit(needed)), ["bad-image"; 100]);
}
