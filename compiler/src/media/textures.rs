//! Textures are decoded at build time, so a game needs no image library.

use std::io::Cursor;

use fwc_runtime::assets::format::{FilterRecord, RegionRecord, TextureRecord, WrapRecord, full_mip_count, mip_size};
use fwc_runtime::assets::{Region, Texture};
use fwc_schemas::Ref;
use fwc_schemas::assets::{ColorSpace, FilterDef, TextureDef, WrapDef};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};
use twox_hash::XxHash3_128;

use super::mipmaps;
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::pipeline::Measure;
use crate::prelude::*;

codes! {
    /// A texture's file is not a PNG or JPEG image, or is damaged. Export it again as one of those.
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
        let size = open_within_limits(&bytes, def, at, cx)?.0.dimensions().into();
        let levels = (0..mip_count(def, size)).map(|level| mip_size(size, level));
        Some(levels.map(|[width, height]| 4 * width as usize * height as usize).sum())
    });

    fn lower(def: &TextureDef, at: Place, cx: &mut Context) -> Option<TextureRecord> {
        let file = at.field("file");
        let bytes = super::read_binary(&def.file, file, cx)?.bytes;
        let (decoder, orientation) = open_within_limits(&bytes, def, at, cx)?;
        let size @ [width, height] = upright_size(&decoder, orientation);
        let regions = regions(def, size, at.field("regions"), cx);

        let options = [def.color_space as u8, def.mipmaps.into(), def.bleed.into()];
        let pixels = cx.cached(&[b"texture", &options, &bytes], || bake(decoder, orientation, def));
        Some(TextureRecord {
            width,
            height,
            mip_count: mip_count(def, size),
            is_srgb: def.color_space == ColorSpace::Srgb,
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
            pixels: pixels.map_err(|error| report(&damaged(error), def, file, cx)).ok()?,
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
            "color_space": if texture.is_srgb() { "Srgb" } else { "Linear" },
            "wrap": format!("{:?}", texture.wrap()),
            "filter": format!("{:?}", texture.filter()),
            "regions": Json::Object(regions.collect()),
            "bytes": (0..texture.mip_count()).map(|level| texture.mip(level).len()).sum::<usize>(),
            "pixels_hash": format!("{:032x}", XxHash3_128::oneshot(texture.mip(0))),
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

/// As `region`, in texture coordinates: left, top, width and height.
pub fn region_uv(texture: &Ref<TextureDef>, name: &str, at: Place, cx: &mut Context) -> Option<[f32; 4]> {
    region(texture, name, at, cx).map(|region| region.uv)
}

fn mip_count(def: &TextureDef, size: [u32; 2]) -> u32 {
    if def.mipmaps { full_mip_count(size) } else { 1 }
}

fn open_within_limits<'a>(
    bytes: &'a [u8],
    def: &TextureDef,
    at: Place,
    cx: &mut Context,
) -> Option<(impl ImageDecoder + use<'a>, Orientation)> {
    let file = at.field("file");
    let (decoder, orientation) = open(bytes).map_err(|fault| report(&fault, def, file, cx)).ok()?;
    let size @ [width, height] = upright_size(&decoder, orientation);
    check_size(size, def, at, cx)?;
    if u64::from(width) * u64::from(height) > max_pixels(bytes) {
        let fault = format!("claims {width} x {height} pixels, which its {} bytes cannot hold", bytes.len());
        report(&fault, def, file, cx);
        return None;
    }
    Some((decoder, orientation))
}

/// Reads the header alone. The format is told by the bytes, whatever the file is called.
fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), String> {
    let format = match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if !jpeg_ends(bytes) => return Err("is cut short".into()),
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => format,
        Ok(other) => return Err(format!("is in the {} format", format!("{other:?}").to_uppercase())),
        Err(_) => return Err("is not a PNG or JPEG image".into()),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    Ok((decoder, orientation))
}

/// Whether an end marker follows the headers. The decoder fills a missing end with grey and says nothing.
fn jpeg_ends(bytes: &[u8]) -> bool {
    // A thumbnail inside a header has an end marker of its own.
    let mut rest = &bytes[2..];
    while let [0xff, 0xe0..=0xef, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default();
    }
    rest.array_windows().any(|marker| *marker == [0xff, 0xd9])
}

/// What the format's best compression fits in the file. A decoder would make room for all that a header
/// claims, and for a JPEG would go on to invent it.
fn max_pixels(bytes: &[u8]) -> u64 {
    // A JPEG spends a bit or more on each block of 8 x 8. Deflate packs at most 1,032 one-bit pixels in a bit.
    let per_bit = if image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg) { 64 } else { 1032 };
    8 * per_bit * bytes.len() as u64
}

fn damaged(error: ImageError) -> String {
    format!("cannot be decoded: {}", error.to_string().trim())
}

fn upright_size(decoder: &impl ImageDecoder, orientation: Orientation) -> [u32; 2] {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let (width, height) = decoder.dimensions();
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    if is_on_its_side { [height, width] } else { [width, height] }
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

fn bake(decoder: impl ImageDecoder, orientation: Orientation, def: &TextureDef) -> ImageResult<Vec<u8>> {
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if !def.mipmaps && !def.bleed {
        return Ok(image.into_rgba8().into_raw());
    }
    let mut levels = mipmaps::chain(image.into_rgba8(), def.color_space);
    if def.bleed {
        mipmaps::bleed(&mut levels);
    }
    let kept = if def.mipmaps { &levels[..] } else { &levels[..1] };
    Ok(kept.iter().map(|level| level.as_raw().as_slice()).collect::<Vec<_>>().concat())
}

fn report(fault: &str, def: &TextureDef, at: Place, cx: &mut Context) {
    cx.error(BAD_IMAGE, at, format!("{:?} {fault}", def.file)).help("export it again as PNG or JPEG");
}
