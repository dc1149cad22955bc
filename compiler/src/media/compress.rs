//! Choosing a texture's format for a platform, and compressing it.
//!
//! Desktops have BC, and phones have ETC2. A browser may have either, so the web gets ETC2: it is the smaller download,
//! and a desktop can spare the memory to decode it where a phone could not decode BC.
//!
//! The encoders are in modules that `basisu` leaves out of its stable API, so its version is pinned.

use basisu::DecodeFlags;
use basisu::astc::pack::pack_void_extent_ldr;
use basisu::astc::slice::{Target4x4, transcode_ldr};
use basisu::fastenc::bc6h_enc::{FastBc6hParams, fast_encode_bc6h};
use basisu::fastenc::bc7f::{fast_pack_bc7_auto_rgba, flags};
use fwc_runtime::Platform;
use fwc_runtime::assets::format::write_pixel;
use fwc_runtime::assets::{BlockFormat, PixelFormat};
use fwc_schemas::assets::TextureFormatDef;
use rayon::prelude::*;

use super::images::Image;

/// Thinner images are ramps and lookup tables, where blocks would show and would save little.
const MIN_SIDE: u32 = 32;

/// The format to store `image` in, once it has been shrunk to `size`. `None` keeps it exact.
pub fn choose(
    (format, platform): (TextureFormatDef, Platform),
    image: &Image,
    size: [u32; 2],
    is_color: bool,
) -> Option<PixelFormat> {
    use BlockFormat::*;
    use TextureFormatDef as Def;
    let has_bc = platform == Platform::Desktop;
    let either = |bc, etc| Some(PixelFormat::Blocks(if has_bc { bc } else { etc }));
    match format {
        Def::Auto if size.iter().any(|&side| side < MIN_SIDE) => None,
        Def::Auto => choose((by_content(image, is_color, has_bc), platform), image, size, is_color),
        Def::Exact => None,
        Def::Color => either(Bc7, if image.all(|[.., alpha]| alpha >= 1.0) { Etc2Rgb } else { Etc2Rgba }),
        Def::Opaque => either(Bc1, Etc2Rgb),
        Def::Grey => either(Bc4, EacR11),
        Def::Normal => either(Bc5, EacRg11),
        Def::Hdr if has_bc && image.all(is_plain_light) => Some(PixelFormat::Blocks(Bc6h)),
        Def::Hdr if image.format.channels() == 1 => Some(PixelFormat::R16Float),
        Def::Hdr => Some(PixelFormat::Rgba16Float),
    }
}

fn by_content(image: &Image, is_color: bool, has_bc: bool) -> TextureFormatDef {
    use TextureFormatDef as Def;
    if is_color {
        if image.format.is_float() { Def::Hdr } else { Def::Color }
    } else if !image.format.is_float() && image.all(is_normal) {
        Def::Normal
    } else if !matches!(image.format, PixelFormat::R8 | PixelFormat::Rgba8) {
        // Data was saved with more bits because it needs them.
        Def::Exact
    } else if image.all(|[red, green, blue, alpha]| red == green && red == blue && alpha == 1.0) {
        Def::Grey
    } else if has_bc {
        Def::Color
    } else {
        // Within a block ETC2 varies only brightness, which would mix unrelated channels.
        Def::Exact
    }
}

/// Whether BC6H can hold it.
fn is_plain_light([red, green, blue, alpha]: [f32; 4]) -> bool {
    alpha == 1.0 && red.min(green).min(blue) >= 0.0
}

/// Whether it is a unit vector that faces outwards, so that blue follows from red and green.
fn is_normal([red, green, blue, alpha]: [f32; 4]) -> bool {
    let vector = 2.0 * glam::Vec3::new(red, green, blue) - 1.0;
    alpha == 1.0 && vector.z > -0.01 && (vector.length() - 1.0).abs() < 0.03
}

/// Appends one level in `format`, after passing each pixel through `convert`.
pub fn append(image: &Image, format: PixelFormat, convert: impl Fn([f32; 4]) -> [f32; 4] + Sync, bytes: &mut Vec<u8>) {
    let (size @ [width, height], start) = (image.size, bytes.len());
    bytes.resize(start + format.level_bytes(size), 0);
    // A row of pixels, or of blocks.
    let rows = bytes[start..].par_chunks_mut(format.level_bytes([width, 1]));
    rows.enumerate().for_each(|(row, target)| {
        let PixelFormat::Blocks(blocks) = format else {
            for (x, target) in (0..).zip(target.chunks_exact_mut(format.bytes_per_pixel())) {
                write_pixel(format, convert(image.get(x, row as u32)), target);
            }
            return;
        };
        // A block that reaches past the edge repeats the edge.
        let pixel = |x: u32, y: u32| convert(image.get(x.min(width - 1), (4 * row as u32 + y).min(height - 1)));
        encode_row(blocks, width.next_multiple_of(4), pixel, target);
    });
}

fn encode_row(format: BlockFormat, width: u32, pixel: impl Fn(u32, u32) -> [f32; 4], blocks: &mut [u8]) {
    let target = match format {
        BlockFormat::Bc6h => return encode_bc6h_row(pixel, blocks),
        BlockFormat::Bc1 => Target4x4::Bc1,
        BlockFormat::Bc4 => Target4x4::Bc4,
        BlockFormat::Bc5 => Target4x4::Bc5,
        BlockFormat::Etc2Rgb => Target4x4::Etc1,
        BlockFormat::Etc2Rgba => Target4x4::Etc2Rgba,
        BlockFormat::EacR11 => Target4x4::EacR11,
        BlockFormat::EacRg11 => Target4x4::EacRg11,
        _ => return encode_bc7_row(pixel, blocks),
    };
    // The library's other encoders take their input as ASTC. A block of one solid pixel carries that pixel exactly.
    let has_two_channels = PixelFormat::Blocks(format).channels() == 2;
    let solid_block = |index: u32| {
        let [red, green, blue, alpha] =
            pixel(index % width, index / width).map(|value| 257 * u16::from(to_byte(value)));
        // It reads a second channel from alpha.
        pack_void_extent_ldr(red, green, blue, if has_two_channels { green } else { alpha })
    };
    let source: Vec<_> = (0..4 * width).map(solid_block).collect();
    let flags = DecodeFlags::HIGH_QUALITY.bits();
    transcode_ldr(source.as_flattened(), 1, 1, width, 4, width, 4, target, flags, false, true, blocks)
        .expect("solid blocks are valid, and the lengths agree");
    if matches!(format, BlockFormat::EacR11 | BlockFormat::EacRg11) {
        blocks.as_chunks_mut().0.iter_mut().for_each(snap_eac_to_ends);
    }
}

/// The library's solid black is 4 in 2,047, which would show a bright sprite's empty corners. Steps of 8 reach the ends.
fn snap_eac_to_ends(block: &mut [u8; 8]) {
    let [base, multiplier] = [block[0], block[1] >> 4];
    if multiplier == 0 && matches!(base, 0 | 255) {
        block.fill(base);
        block[1] = 1 << 4;
    }
}

fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

/// Two of BC7's modes share a bit between colour and alpha, and the library would spend it on colour. Clear pixels would
/// then show faintly, and a solid block would not be opaque.
fn encode_bc7_row(pixel: impl Fn(u32, u32) -> [f32; 4], blocks: &mut [u8]) {
    const MODE_6: u8 = 1 << 6;
    /// Where each of its two alphas starts, and the bit that it shares.
    const MODE_6_ALPHAS: [(u32, u32); 2] = [(49, 63), (56, 64)];
    for (column, block) in (0..).zip(blocks.as_chunks_mut().0) {
        let pixels = std::array::from_fn(|index| pixel(4 * column + index as u32 % 4, index as u32 / 4).map(to_byte));
        let has_clear = pixels.iter().any(|pixel| pixel[3] == 0);
        let is_solid = pixels.iter().all(|pixel| pixel[3] == 255);
        let mode_7 = if has_clear { flags::USE_2_SUBSETS_RGBA } else { 0 };
        fast_pack_bc7_auto_rgba(block, &pixels, flags::DEFAULT_PARTIALLY_ANALYTICAL & !mode_7);
        if block[0] & 0x7f != MODE_6 {
            continue;
        }
        let mut bits = u128::from_le_bytes(*block);
        let alphas = MODE_6_ALPHAS.map(|(start, _)| (bits >> start) & 0x7f);
        for ((start, shared), alpha) in MODE_6_ALPHAS.into_iter().zip(alphas) {
            let mask = (0x7f << start) | (1 << shared);
            if is_solid {
                bits |= mask;
            } else if has_clear && alpha == alphas[0].min(alphas[1]) {
                bits &= !mask;
            }
        }
        *block = bits.to_le_bytes();
    }
}

fn encode_bc6h_row(pixel: impl Fn(u32, u32) -> [f32; 4], blocks: &mut [u8]) {
    for (column, block) in (0..).zip(blocks.as_chunks_mut().0) {
        let mut halves = [0; 48];
        for (index, color) in (0..).zip(halves.as_chunks_mut::<3>().0) {
            let mut bytes = [[0; 2]; 4];
            // The format has no sign, even for zero.
            let light = pixel(4 * column + index % 4, index / 4).map(|value| value.max(0.0).abs());
            write_pixel(PixelFormat::Rgba16Float, light, bytes.as_flattened_mut());
            *color = [bytes[0], bytes[1], bytes[2]].map(u16::from_le_bytes);
        }
        fast_encode_bc6h(&halves, block, &FastBc6hParams::default());
    }
}
