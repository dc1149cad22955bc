//! Textures are decoded at build time, so a game needs no image library.

use fwc_runtime::assets::format::{
    FilterRecord, RegionRecord, TextureRecord, WrapRecord, convert_pixels, full_mip_count, mip_size, read_pixel,
};
use fwc_runtime::assets::{PixelFormat, Region, Texture};
use fwc_schemas::Ref;
use fwc_schemas::assets::{ColorSpace, FilterDef, TextureDef, WrapDef};
use twox_hash::XxHash3_128;

use super::images::{FORMATS, Header, ImageFile};
use super::mipmaps::{self, Meaning};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::pipeline::Measure;
use crate::prelude::*;

codes! {
    /// A texture's file is damaged, or is not a PNG, JPEG, WebP, TGA, DDS, KTX2, EXR or HDR image. Export it again.
    BAD_IMAGE = "bad-image";
    /// A region reaches past the edge of its texture, which may have been resized since.
    REGION_OUTSIDE = "region-outside";
    /// A texture has no region of this name. Regions are listed under the texture's `regions`.
    UNKNOWN_REGION = "unknown-region";
}

/// The largest side that every WebGPU device takes. A larger texture is drawn from a mip that fits.
const PORTABLE_SIDE: u32 = 8192;

const _: () = assert!(fwc_schemas::assets::MAX_TEXTURE_SIDE <= fwc_runtime::assets::format::MAX_TEXTURE_SIDE);

pub struct Textures;

impl Kind for Textures {
    type Def = TextureDef;
    type Target = Texture;
    type Lowered = TextureRecord;

    const ASSET_BYTES: Option<Measure<TextureDef>> = Some(|def, at, cx| {
        let bytes = super::read_binary(&def.file, at.field("file"), cx)?.bytes;
        let Header { size, format, .. } = open_within_limits(&bytes, def, at, cx)?.header;
        let levels = (0..mip_count(def, size)).map(|level| mip_size(size, level));
        Some(levels.map(|[width, height]| format.bytes_per_pixel() * width as usize * height as usize).sum())
    });

    fn lower(def: &TextureDef, at: Place, cx: &mut Context) -> Option<TextureRecord> {
        let file = at.field("file");
        let bytes = super::read_binary(&def.file, file, cx)?.bytes;
        let image = open_within_limits(&bytes, def, at, cx)?;
        let Header { size: size @ [width, height], format, is_data, .. } = image.header;
        let regions = regions(def, size, at.field("regions"), cx);

        let is_color = def.color_space.map_or(!is_data, |space| space == ColorSpace::Srgb);
        let meaning = Meaning { is_color, is_srgb: is_color && !format.is_float() };
        let options = [is_color.into(), def.mipmaps.into(), def.bleed.into()];
        let pixels = cx.cached(&[b"texture levels", &options, &bytes], || bake(image, meaning, def));
        let pixels = pixels.map_err(|reason| report(&reason, def, file, cx)).ok()?;
        let (format, pixels) = narrowed(format, pixels, width as usize * height as usize);
        Some(TextureRecord {
            width,
            height,
            mip_count: mip_count(def, size),
            format: format.into(),
            is_srgb: meaning.is_srgb,
            range: value_range(format, &pixels),
            wrap: match def.wrap {
                WrapDef::Clamp => WrapRecord::Clamp,
                WrapDef::Repeat => WrapRecord::Repeat,
                WrapDef::Mirror => WrapRecord::Mirror,
            },
            filter: match def.filter {
                FilterDef::Linear => FilterRecord::Linear,
                FilterDef::Nearest => FilterRecord::Nearest,
            },
            regions,
            pixels,
        })
    }

    fn link(cx: &mut Context) -> Option<Linked<Texture>> {
        cx.as_lowered::<Self>()
    }

    fn describe(texture: &Texture) -> Json {
        let regions = texture.regions().map(|(name, region)| (name.to_owned(), describe_region(region)));
        json!({
            "width": texture.width(),
            "height": texture.height(),
            "mips": texture.mip_count(),
            "format": format!("{:?}", texture.format()),
        "color_space": if texture.is_srgb() { "Srgb" } else { "Linear" },
            "wrap": format!("{:?}", texture.wrap()),
            "filter": format!("{:?}", texture.filter()),
            "regions": Json::Object(regions.collect()),
            "bytes": (0..texture.mip_count()).map(|level| texture.stored_mip(level).len()).sum::<usize>(),
            "pixels_hash": format!("{:032x}", XxHash3_128::oneshot(texture.stored_mip(0))),
        })
    }
}

pub fn describe_region(region: Region) -> Json {
    let [x, y, width, height] = region.pixels;
    json!({ "x": x, "y": y, "width": width, "height": height })
}

/// The region that the text at `at` names.
pub fn region(texture: &Ref<TextureDef>, name: &str, at: Place, cx: &mut Context) -> Option<Region> {
    let record = cx.lowered::<Textures>(texture)?;
    let region = record.region(name);
    if region.is_none() {
        let finding = cx.error(UNKNOWN_REGION, at, format!("the texture {texture:?} has no region named {name:?}"));
        finding.suggest(name, record.regions.iter().map(|region| region.name.as_str()));
        if record.regions.is_empty() {
            finding.help("name its rectangles under the texture's `regions`");
        }
    }
    region
}

fn mip_count(def: &TextureDef, size: [u32; 2]) -> u32 {
    if def.mipmaps { full_mip_count(size) } else { 1 }
}

fn open_within_limits<'a>(bytes: &'a [u8], def: &TextureDef, at: Place, cx: &mut Context) -> Option<ImageFile<'a>> {
    let file = at.field("file");
    let image = ImageFile::open(bytes, &def.file).map_err(|reason| report(&reason, def, file, cx)).ok()?;
    let size @ [width, height] = image.header.size;
    check_size(size, def, at, cx)?;
    if size.contains(&0) {
        report("has no pixels", def, file, cx);
        return None;
    }
    if u64::from(width) * u64::from(height) > image.header.max_pixels {
        let reason = format!("claims {width} x {height} pixels, which its {} bytes cannot hold", bytes.len());
        report(&reason, def, file, cx);
        return None;
    }
    Some(image)
}

fn check_size([width, height]: [u32; 2], def: &TextureDef, at: Place, cx: &mut Context) -> Option<()> {
    let (side, limit) = (width.max(height), cx.limits().texture_side);
    let size = format!("{:?} is {width} x {height} pixels", def.file);
    if side > limit {
        cx.error(LIMIT_EXCEEDED, at.field("file"), format!("{size}, and the limit for a side is {limit}"));
    } else if side > PORTABLE_SIDE && !def.mipmaps {
        let message = format!("{size}, and the limit for a side without mipmaps is {PORTABLE_SIDE}");
        cx.error(LIMIT_EXCEEDED, at.field("mipmaps"), message).help("some GPUs need a smaller copy to draw it from");
    }
    if cx.has_errors() { None } else { Some(()) }
}

fn regions(def: &TextureDef, [width, height]: [u32; 2], at: Place, cx: &mut Context) -> Vec<RegionRecord> {
    let lower = |(name, region): (&String, &fwc_schemas::assets::RegionDef)| {
        let (right, bottom) = (region.x + region.width, region.y + region.height);
        if right > width || bottom > height {
            let message = format!("the region {name:?} is not inside {:?}, which is {width} x {height}", def.file);
            cx.error(REGION_OUTSIDE, at.field(name).key(), message).label(format!("ends at {right}, {bottom}"));
        }
        RegionRecord { name: name.clone(), pixels: [region.x, region.y, region.width, region.height] }
    };
    def.regions.iter().map(lower).collect()
}

/// Every level that is kept, end to end.
fn bake(file: ImageFile, meaning: Meaning, def: &TextureDef) -> Result<Vec<u8>, String> {
    let Header { format, is_premultiplied, .. } = file.header;
    let mut levels = file.decode()?;
    for level in &mut levels {
        if is_premultiplied && meaning.is_color {
            *level = level.map(straighten);
        }
        if format.is_float() {
            *level = level.map(|pixel| pixel.map(finite));
        }
    }
    if def.mipmaps || def.bleed {
        mipmaps::complete(&mut levels, meaning);
    }
    if def.bleed {
        mipmaps::bleed(&mut levels);
    }
    let kept = if def.mipmaps { &levels[..] } else { &levels[..1] };
    Ok(kept.iter().map(|level| level.bytes.as_slice()).collect::<Vec<_>>().concat())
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

/// Floats as half floats, if the full image, which has `count` pixels, loses nothing by that.
fn narrowed(format: PixelFormat, pixels: Vec<u8>, count: usize) -> (PixelFormat, Vec<u8>) {
    let half = match format {
        PixelFormat::Rgba32Float => PixelFormat::Rgba16Float,
        PixelFormat::R32Float => PixelFormat::R16Float,
        _ => return (format, pixels),
    };
    let halves = convert_pixels(&pixels, format, half, |bytes| read_pixel(format, bytes));
    let pairs = pixels.chunks(format.bytes_per_pixel()).zip(halves.chunks(half.bytes_per_pixel()));
    let is_exact = pairs.take(count).all(|(wide, narrow)| read_pixel(format, wide) == read_pixel(half, narrow));
    if is_exact { (half, halves) } else { (format, pixels) }
}

fn value_range(format: PixelFormat, pixels: &[u8]) -> [f32; 2] {
    if !format.is_float() {
        return [0.0, 1.0];
    }
    let values = pixels.chunks(format.bytes_per_pixel()).flat_map(|bytes| read_pixel(format, bytes));
    values.fold([0.0, 1.0], |[least, most], value| [value.min(least), value.max(most)])
}

fn report(reason: &str, def: &TextureDef, at: Place, cx: &mut Context) {
    cx.error(BAD_IMAGE, at, format!("{:?} {reason}", def.file)).help(format!("export it again as {FORMATS}"));
}
