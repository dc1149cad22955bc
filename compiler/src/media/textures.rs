//! Textures are decoded at build time, so a game needs no image library.

use fwc_runtime::Platform;
use fwc_runtime::assets::format::{FilterRecord, RegionRecord, TextureRecord, WrapRecord, full_mip_count, mip_size};
use fwc_runtime::assets::{PixelFormat, Region, Texture};
use fwc_runtime::format::pack_with_gap;
use fwc_schemas::Ref;
use fwc_schemas::assets::{ColorSpace, FilterDef, TextureDef, TextureFormatDef, TextureOverrideDef, WrapDef};
use twox_hash::XxHash3_128;

use super::bake::{Baked, Settings, bake};
use super::images::{FORMATS, Header, ImageFile};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::pipeline::{Bulk, BulkOf, Measure};
use crate::prelude::*;

codes! {
    /// A texture's file is damaged, or is not a PNG, JPEG, WebP, TGA, DDS, KTX2, EXR or HDR image. Export it again.
    BAD_IMAGE = "bad-image";
    /// The texture formats `Grey` and `Normal` hold data, and GPUs have no sRGB form of them. Set `color_space: Linear`.
    DATA_FORMAT = "data-format";
    /// A warning: a `Linear` texture's file is premultiplied, as every EXR is, so red, green and blue were divided by
    /// alpha. That is right for a picture, and wrong for four channels of data. Set `premultiplied` to say which it is.
    DIVIDED_BY_ALPHA = "divided-by-alpha";
    /// A region reaches past the edge of its texture, which may have been resized since.
    REGION_OUTSIDE = "region-outside";
    /// A texture has no region of this name. Regions are listed under the texture's `regions`.
    UNKNOWN_REGION = "unknown-region";
}

/// The largest side that every WebGPU device takes. A larger texture is drawn from a mip that fits.
const PORTABLE_SIDE: u32 = 8192;

const _: () = assert!(fwc_schemas::assets::MAX_TEXTURE_SIDE <= fwc_runtime::assets::format::MAX_TEXTURE_SIDE);

pub struct Textures;

pub struct LoweredTexture {
    /// Linking sets its `start`.
    pub record: TextureRecord,
    pub format: PixelFormat,
    /// Whether sampling decodes the file's values as sRGB, whatever format they are stored in.
    pub is_srgb_file: bool,
    /// In u and v: a texel where `max_size` halved an odd side, which makes each texel cover a little of its neighbours.
    pub blur: [f32; 2],
    pixels: Bulk,
}

impl Kind for Textures {
    type Def = TextureDef;
    type Target = Texture;
    type Lowered = LoweredTexture;

    /// Before any shrinking or compression, since that is what decoding takes.
    const ASSET_BYTES: Option<Measure<TextureDef>> = Some(|def, at, cx| {
        let bytes = super::read_binary(&def.file, at.field("file"), cx)?.bytes;
        Some(decoded_bytes(def, open_within_limits(&bytes, def, at, cx)?.header))
    });

    const BULK: Option<BulkOf<LoweredTexture>> = Some(|texture| &mut texture.pixels);

    fn lower(def: &TextureDef, at: Place, cx: &mut Context) -> Option<LoweredTexture> {
        let file = at.field("file");
        let bytes = super::read_binary(&def.file, file, cx)?.bytes;
        let image = open_within_limits(&bytes, def, at, cx)?;
        check_expansion(def, image.header, bytes.len(), file, cx)?;
        let Header { size: source_size, format: file_format, is_data, is_premultiplied, .. } = image.header;
        let regions = regions(def, source_size, at.field("regions"), cx);
        let is_color = def.color_space.map_or(!is_data, |space| space == ColorSpace::Srgb);
        if is_color {
            refuse_data_formats(def, at, cx);
        }

        let settings = Settings {
            is_color,
            is_premultiplied: def.premultiplied.unwrap_or(is_premultiplied),
            bleed: def.bleed,
            mipmaps: def.mipmaps,
            first_level: first_level(def, source_size, cx.platform()),
            compression: compression(def, cx.platform()),
        };
        let baked = bake(image, &bytes, &settings, cx);
        let Baked { format, range, was_straightened, pixels } =
            baked.map_err(|reason| report(&reason, def, file, cx)).ok()?;
        if was_straightened && def.color_space == Some(ColorSpace::Linear) && def.premultiplied.is_none() {
            let message = format!("the colours of {:?} were divided by its alpha", def.file);
            cx.warning(DIVIDED_BY_ALPHA, at.field("color_space"), message)
                .help("if it is a picture, set `premultiplied: true`; if it is data, set `premultiplied: false`");
        }
        let size @ [width, height] = mip_size(source_size, settings.first_level);
        let is_even = |axis: usize| size[axis] << settings.first_level == source_size[axis];
        let blur = [0, 1].map(|axis| if is_even(axis) { 0.0 } else { 1.0 / size[axis] as f32 });
        let record = TextureRecord {
            width,
            height,
            mip_count: mip_count(def, size),
            format: format.into(),
            is_srgb: is_color && !format.is_float(),
            range,
            wrap: match def.wrap {
                WrapDef::Clamp => WrapRecord::Clamp,
                WrapDef::Repeat => WrapRecord::Repeat,
                WrapDef::Mirror => WrapRecord::Mirror,
            },
            filter: match def.filter {
                FilterDef::Linear => FilterRecord::Linear,
                FilterDef::Nearest => FilterRecord::Nearest,
            },
            source_size,
            regions,
            start: 0,
        };
        Some(LoweredTexture { record, format, is_srgb_file: is_color && !file_format.is_float(), blur, pixels })
    }

    fn link(cx: &mut Context) -> Option<Linked<Texture>> {
        let (mut records, mut pixels, mut start) = (Vec::new(), Vec::new(), 0usize);
        for texture in cx.all_lowered::<Self>()? {
            // Packing refuses a section too long for these offsets.
            records.push(TextureRecord { start: start as u32, ..texture.record.clone() });
            pixels.push(&*texture.pixels);
            start += texture.pixels.len();
        }
        cx.packed::<Self>(|names| pack_with_gap::<Texture>(names, records, &pixels))
    }

    fn describe(texture: &Texture) -> Json {
        let regions = texture.regions().map(|(name, region)| (name.to_owned(), describe_region(region)));
        let format = match texture.format() {
            PixelFormat::Blocks(blocks) => format!("{blocks:?}"),
            plain => format!("{plain:?}"),
        };
        json!({
            "width": texture.width(),
            "height": texture.height(),
            "mips": texture.mip_count(),
            "format": format,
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

/// The region that the text at `at` names, in the pixels of the image file.
pub fn region(texture: &Ref<TextureDef>, name: &str, at: Place, cx: &mut Context) -> Option<Region> {
    let record = &cx.lowered::<Textures>(texture)?.record;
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

fn decoded_bytes(def: &TextureDef, Header { size, format, .. }: Header) -> usize {
    (0..mip_count(def, size)).map(|level| format.level_bytes(mip_size(size, level))).sum()
}

fn overrides(def: &TextureDef, platform: Platform) -> Option<&TextureOverrideDef> {
    match platform {
        Platform::Desktop => def.desktop.as_ref(),
        Platform::Mobile => def.mobile.as_ref(),
        Platform::Web => def.web.as_ref(),
        _ => None,
    }
}

/// The first mip level of the image that is within `max_size`.
fn first_level(def: &TextureDef, [width, height]: [u32; 2], platform: Option<Platform>) -> u32 {
    let max_size = platform.and_then(|platform| overrides(def, platform)?.max_size).or(def.max_size);
    let side = width.max(height);
    (0..side.max(1).ilog2()).take_while(|level| max_size.is_some_and(|max| side >> level > max)).count() as u32
}

fn compression(def: &TextureDef, platform: Option<Platform>) -> Option<(TextureFormatDef, Platform)> {
    let platform = platform?;
    let format = overrides(def, platform).and_then(|overrides| overrides.format).unwrap_or(def.format);
    let is_pixel_art = matches!(def.filter, FilterDef::Nearest);
    if format == TextureFormatDef::Auto && is_pixel_art { None } else { Some((format, platform)) }
}

/// For every platform, so that content that builds for one builds for all.
fn refuse_data_formats(def: &TextureDef, at: Place, cx: &mut Context) {
    let per_platform = Platform::ALL
        .iter()
        .filter_map(|&platform| Some((overrides(def, platform)?.format?, at.field(platform.name()))));
    for (format, at) in per_platform.chain([(def.format, at)]) {
        if matches!(format, TextureFormatDef::Grey | TextureFormatDef::Normal) {
            cx.error(DATA_FORMAT, at.field("format"), format!("the format `{format:?}` holds data, and not colours"))
                .help("give the texture `color_space: Linear`");
        }
    }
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
    } else if side >> first_level(def, [width, height], cx.platform()) > PORTABLE_SIDE && !def.mipmaps {
        let message = format!("{size}, and the limit for a side without mipmaps is {PORTABLE_SIDE}");
        cx.error(LIMIT_EXCEEDED, at.field("mipmaps"), message).help("some GPUs need a smaller copy to draw it from");
    }
    if cx.has_errors() { None } else { Some(()) }
}

/// The default limit has room for many textures, which one small file must not take.
fn check_expansion(def: &TextureDef, header: Header, file_bytes: usize, at: Place, cx: &mut Context) -> Option<()> {
    const LARGE_BYTES: usize = 256 << 20;
    const MAX_RATIO: usize = 256;
    let bytes = decoded_bytes(def, header);
    if cx.limits().baked_bytes.is_some() || bytes <= LARGE_BYTES || bytes / MAX_RATIO <= file_bytes {
        return Some(());
    }
    cx.error(LIMIT_EXCEEDED, at, format!("{:?} has only {file_bytes} bytes, and would expand to {bytes}", def.file))
        .help("if that is meant, set `baked_bytes` in the `limits` of fwc.ron");
    None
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

fn report(reason: &str, def: &TextureDef, at: Place, cx: &mut Context) {
    cx.error(BAD_IMAGE, at, format!("{:?} {reason}", def.file)).help(format!("export it again as {FORMATS}"));
}
