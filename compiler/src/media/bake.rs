//! From an image file to the levels that a bundle stores.

use fwc_runtime::Platform;
use fwc_runtime::assets::PixelFormat;
use fwc_runtime::assets::format::{
    PixelFormatRecord, convert_pixels, decode_blocks, linear_to_srgb, read_pixel, srgb_to_linear,
};
use fwc_schemas::assets::TextureFormatDef;
use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;

use super::compress;
use super::images::{Image, ImageFile, damaged};
use super::mipmaps::{self, Meaning};
use crate::pipeline::{Bulk, Context};

/// Everything but the file that decides the result.
#[derive(Debug)]
pub struct Settings {
    pub is_color: bool,
    pub is_premultiplied: bool,
    pub bleed: bool,
    pub mipmaps: bool,
    /// The level of the full image that becomes level 0.
    pub first_level: u32,
    /// `None` keeps pixels exact.
    pub compression: Option<(TextureFormatDef, Platform)>,
}

pub struct Baked {
    pub format: PixelFormat,
    /// The least and the greatest value of any channel.
    pub range: [f32; 2],
    /// Whether dividing by alpha changed a pixel.
    pub was_straightened: bool,
    /// Every level, largest first.
    pub pixels: Bulk,
}

/// Follows the pixels in a cache entry.
#[derive(rkyv::Archive, rkyv::Serialize)]
struct Trailer {
    format: PixelFormatRecord,
    range: [f32; 2],
    was_straightened: bool,
}

/// `file` was opened from `bytes`. An error completes the sentence "the file ...".
pub fn bake(file: ImageFile, bytes: &[u8], settings: &Settings, cx: &Context) -> Result<Baked, String> {
    let entry = cx.cached(&[b"texture levels", format!("{settings:?}").as_bytes(), bytes], || {
        let mut levels = file.decode()?;
        let was_straightened = settings.is_premultiplied && !levels[0].all(|pixel| straighten(pixel) == pixel);
        prepare(&mut levels, settings);
        let (format, range, mut entry) = encode(levels, settings);
        let trailer = Trailer { format: format.into(), range, was_straightened };
        entry.extend_from_slice(&rkyv::to_bytes::<Failure>(&trailer).map_err(damaged)?);
        Ok::<_, String>(entry)
    })?;
    let (pixels, trailer) = entry.split_at(entry.len().saturating_sub(size_of::<ArchivedTrailer>()));
    let mut aligned = AlignedVec::<16>::new();
    aligned.extend_from_slice(trailer);
    let trailer = rkyv::access::<ArchivedTrailer, Failure>(&aligned).map_err(damaged)?;
    let pixels = Bulk::new(pixels).map_err(damaged)?;
    let (format, range) = (trailer.format.get(), trailer.range.map(f32::from));
    Ok(Baked { format, range, was_straightened: trailer.was_straightened, pixels })
}

/// Makes alpha straight, and adds the smaller levels if any is needed.
fn prepare(levels: &mut Vec<Image>, settings: &Settings) {
    let Settings { is_color, is_premultiplied, .. } = *settings;
    let format = levels[0].format;
    for level in levels.iter_mut() {
        if is_premultiplied {
            level.update(straighten);
        }
        if format.is_float() {
            level.update(|pixel| pixel.map(finite));
        }
    }
    if settings.mipmaps || settings.bleed || settings.first_level > 0 {
        let is_srgb = is_color && !format.is_float();
        mipmaps::complete(levels, Meaning { is_color: is_color || is_premultiplied, is_srgb });
    }
    if settings.bleed {
        mipmaps::bleed(levels);
    }
}

/// The format that suits the levels that are kept, the range of their values, and their bytes end to end.
fn encode(levels: Vec<Image>, settings: &Settings) -> (PixelFormat, [f32; 2], Vec<u8>) {
    let (full, first) = (&levels[0], settings.first_level as usize);
    let kept = if settings.mipmaps { &levels[first..] } else { &levels[first..=first] };
    let choose = |wanted| compress::choose(wanted, full, kept[0].size, settings.is_color);
    let format = settings.compression.and_then(choose).unwrap_or_else(|| narrowest_exact(full));

    // Integer colours are sRGB, and floats are linear light.
    let transfer: fn(f32) -> f32 = match (full.format.is_float(), format.is_float()) {
        (true, false) if settings.is_color => linear_to_srgb,
        (false, true) if settings.is_color => srgb_to_linear,
        _ => std::convert::identity,
    };
    let convert = |[red, green, blue, alpha]: [f32; 4]| [transfer(red), transfer(green), transfer(blue), alpha];

    let length: usize = kept.iter().map(|level| format.level_bytes(level.size)).sum();
    let mut bytes = Vec::with_capacity(length + size_of::<ArchivedTrailer>());
    let mut range = [0.0, 1.0];
    for level in kept {
        let start = bytes.len();
        if format == level.format {
            bytes.extend_from_slice(&level.bytes);
        } else {
            compress::append(level, format, convert, &mut bytes);
        }
        range = widened(range, format, &bytes[start..], level.size);
    }
    (format, range, bytes)
}

/// A premultiplied pixel with straight alpha. Light with no alpha, as fire is rendered, keeps its colour.
fn straighten([red, green, blue, alpha]: [f32; 4]) -> [f32; 4] {
    if alpha > 0.0 { [red / alpha, green / alpha, blue / alpha, alpha] } else { [red, green, blue, alpha] }
}

/// Renderers leave stray NaNs and infinities, which filtering would spread.
fn finite(value: f32) -> f32 {
    const LARGEST_HALF: f32 = 65_504.0;
    if value.is_nan() {
        0.0
    } else if value.abs() > 1e30 {
        LARGEST_HALF.copysign(value)
    } else {
        value
    }
}

/// Half floats in place of floats, if the image loses nothing by that.
fn narrowest_exact(Image { format, bytes, .. }: &Image) -> PixelFormat {
    let half = match format {
        PixelFormat::Rgba32Float => PixelFormat::Rgba16Float,
        PixelFormat::R32Float => PixelFormat::R16Float,
        _ => return *format,
    };
    let halves = convert_pixels(bytes, *format, half, |bytes| read_pixel(*format, bytes));
    let mut pairs = bytes.chunks(format.bytes_per_pixel()).zip(halves.chunks(half.bytes_per_pixel()));
    if pairs.all(|(wide, narrow)| read_pixel(*format, wide) == read_pixel(half, narrow)) { half } else { *format }
}

/// `range`, grown to hold every value of a stored level.
fn widened(range: [f32; 2], format: PixelFormat, level: &[u8], size: [u32; 2]) -> [f32; 2] {
    if !format.is_float() {
        return range;
    }
    if let PixelFormat::Blocks(blocks) = format {
        return widened(range, format.decoded(), &decode_blocks(blocks, level, size), size);
    }
    let values = level.chunks(format.bytes_per_pixel()).flat_map(|bytes| read_pixel(format, bytes));
    values.fold(range, |[least, most], value| [value.min(least), value.max(most)])
}
