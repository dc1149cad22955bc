use std::io::Cursor;

use fwc_compiler::Build;
use fwc_runtime::assets::{Filter, Texture, Wrap};
use fwc_tests::{built, codes, compile_files, get, rendered};
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
/// With its checksum.
const PNG_HEADER_OF_16000_SQUARE: [u8; 17] = [0, 0, 62, 128, 0, 0, 62, 128, 8, 6, 0, 0, 0, 65, 126, 223, 222];

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The pixels repeat to fill the image.
pub fn png(width: u32, height: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    encode(
        RgbaImage::from_fn(width, height, |x, y| pixels[(y * width + x) as usize % pixels.len()].into()),
        ImageFormat::Png,
    )
}

fn compile(file: &[u8], fields: &str) -> Build {
    let ron = format!("(textures: {{ \"sheet\": (file: \"sheet.png\", {fields}) }})");
    compile_files(&[("content/art.ron", ron.as_bytes()), ("content/sheet.png", file)])
}

fn texture(file: &[u8], fields: &str) -> Texture {
    get(&built(&compile(file, fields)), "sheet")
}

#[test]
fn colours_are_averaged_as_light_and_data_as_numbers() {
    let stripes = png(2, 2, &[BLACK, WHITE]);
    assert_eq!(texture(&stripes, "").mip(0), [BLACK, WHITE, BLACK, WHITE].as_flattened());
    assert_eq!(texture(&stripes, "").mip(1), [188, 188, 188, 255]);
    assert_eq!(texture(&stripes, "color_space: Linear").mip(1), [128, 128, 128, 255]);
}

#[test]
fn a_transparent_pixel_lends_no_colour_but_a_data_channel_does() {
    let edge = png(2, 1, &[[200, 0, 0, 255], [0, 200, 0, 0]]);
    assert_eq!(texture(&edge, "").mip(1), [200, 0, 0, 128]);
    assert_eq!(texture(&edge, "color_space: Linear").mip(1), [100, 100, 0, 128]);
    assert_eq!(texture(&edge, "bleed: true, mipmaps: false").mip(0), [200, 0, 0, 255, 200, 0, 0, 0]);
}

#[test]
fn odd_sizes_lose_no_pixel_and_flat_colours_stay_exact() {
    assert_eq!(texture(&png(3, 1, &[BLACK, BLACK, WHITE]), "color_space: Linear").mip(1), [85, 85, 85, 255]);
    let flat = texture(&png(13, 5, &[[1, 77, 254, 3]]), "");
    let sizes: Vec<_> = (0..flat.mip_count()).map(|level| flat.mip_size(level)).collect();
    assert_eq!(sizes, [[13, 5], [6, 2], [3, 1], [1, 1]]);
    for (level, [width, height]) in (0..).zip(sizes) {
        assert_eq!(flat.mip(level), [1, 77, 254, 3].repeat((width * height) as usize));
    }
    assert!(flat.mip(4).is_empty() && flat.mip(u32::MAX).is_empty());
}

#[test]
fn settings_and_regions_reach_the_runtime() {
    let fields =
        r#"wrap: Mirror, filter: Nearest, mipmaps: false, regions: { "b": (x: 4, y: 1, width: 4, height: 3) }"#;
    let sheet = texture(&png(8, 4, &[WHITE]), fields);
    assert_eq!(
        (sheet.wrap(), sheet.filter(), sheet.mip_count(), sheet.is_srgb()),
        (Wrap::Mirror, Filter::Nearest, 1, true)
    );
    let region = sheet.region("b").unwrap();
    assert_eq!((region.pixels, region.uv), ([4, 1, 4, 3], [0.5, 0.25, 0.5, 0.75]));
    assert!(sheet.region("a").is_err());
}

fn jpeg() -> Vec<u8> {
    encode(RgbImage::from_fn(64, 32, |x, y| [200, 100, (x * y) as u8 / 8 + 40].into()), ImageFormat::Jpeg)
}

#[test]
fn jpeg_and_sixteen_bit_grey_are_read_whatever_the_file_is_called() {
    let photo = texture(&jpeg(), "");
    assert_eq!([photo.width(), photo.height()], [64, 32]);
    assert!(photo.mip(0).iter().zip([200, 100, 40, 255]).all(|(found, expected)| found.abs_diff(expected) < 6));
    let grey = image::ImageBuffer::from_pixel(1, 1, image::Luma([0x8080u16]));
    assert_eq!(texture(&encode(grey, ImageFormat::Png), "").mip(0), [128, 128, 128, 255]);
}

#[test]
fn an_image_that_is_cut_short_is_an_error() {
    for file in [png(16, 16, &[BLACK, WHITE, [9; 4]]), jpeg()] {
        // The last bytes of each format hold no pixels.
        for length in (0..file.len() - 24).step_by(file.len() / 20) {
            assert_eq!(codes(&compile(&file[..length], "")), ["bad-image"], "{length} of {} bytes", file.len());
        }
    }
}

#[test]
fn mistakes_are_reported_at_the_texture() {
    let ron = r#"(textures: {
    "atlas": (file: "atlas.png", regions: { "spark": (x: 4, width: 8, height: 4) }),
    "case": (file: "Atlas.png"),
    "gif": (file: "fire.png"),
    "text": (file: "notes.png"),
    "huge": (file: "huge.jpg"),
    "wide": (file: "wide.png", mipmaps: false),
    "hollow": (file: "hollow.jpg"),
    "hollow_too": (file: "hollow.png"),
    "gone": (file: "atlass.png"),
})"#;
    // Only the headers claim these sizes, so they must be checked before decoding.
    let claiming = |side: u16| {
        let mut file = jpeg();
        let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        file[frame + 5..frame + 9].copy_from_slice(&side.to_be_bytes().repeat(2));
        file
    };
    let mut hollow = png(1, 1, &[WHITE]);
    hollow[16..33].copy_from_slice(&PNG_HEADER_OF_16000_SQUARE);
    insta::assert_snapshot!(rendered(&compile_files(&[
        ("content/art.ron", ron.as_bytes()),
        ("content/atlas.png", &png(8, 4, &[WHITE])),
        ("content/fire.png", b"GIF89a"),
        ("content/notes.png", b"to do: paint this"),
        ("content/huge.jpg", &claiming(60_138)),
        ("content/hollow.jpg", &claiming(16_000)),
        ("content/hollow.png", &hollow),
        ("content/wide.png", &png(9000, 1, &[WHITE])),
    ])));
}
