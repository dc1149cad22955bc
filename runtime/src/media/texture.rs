//! Images, ready to upload.

use std::borrow::Cow;

use super::blocks::{decode_block, decode_blocks};
use super::format::{ArchivedFilterRecord, ArchivedTextureRecord, ArchivedWrapRecord, TextureRecord, v2};
use super::pixels::{PixelFormat, convert_pixels, read_linear_pixel, read_pixel};
use crate::Error;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

/// The longest side of a texture, in pixels.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;

kind! {
    /// An image with straight alpha, its mipmaps, and its named regions.
    Texture {
        section: "textures", noun: "texture", record: TextureRecord, shared: v2::Pixels,
        version: 2, earlier: [1 => v2::upgrade]
    }
}

/// What is sampled beyond a texture's edges.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The nearest edge.
    Clamp,
    /// The image again.
    Repeat,
    /// The image again, flipped each time.
    Mirror,
}

impl Wrap {
    /// The pixel that `index` reads in a line of `length`.
    fn apply(self, index: i64, length: i64) -> usize {
        let inside = match self {
            Self::Clamp => index.clamp(0, length - 1),
            Self::Repeat => index.rem_euclid(length),
            Self::Mirror => index.rem_euclid(2 * length).min((-1 - index).rem_euclid(2 * length)),
        };
        inside as usize
    }
}

/// How a texture is sampled between pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Smoothly.
    Linear,
    /// As sharp squares.
    Nearest,
}

impl ArchivedWrapRecord {
    pub(super) fn get(&self) -> Wrap {
        match self {
            Self::Clamp => Wrap::Clamp,
            Self::Repeat => Wrap::Repeat,
            Self::Mirror => Wrap::Mirror,
        }
    }
}

impl ArchivedFilterRecord {
    pub(super) fn get(&self) -> Filter {
        match self {
            Self::Linear => Filter::Linear,
            Self::Nearest => Filter::Nearest,
        }
    }
}

/// A rectangle of a texture, from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// x, y, width and height, in pixels. Where `max_size` shrank the texture, they are rounded outwards.
    pub pixels: [u32; 4],
    /// The same in texture coordinates, from 0 to 1.
    pub uv: [f32; 4],
}

impl Region {
    fn new(pixels: [u32; 4], size: [u32; 2]) -> Self {
        Self { pixels, uv: std::array::from_fn(|index| pixels[index] as f32 / size[index % 2] as f32) }
    }
}

/// The size of a mip level, by the rule that every graphics API uses.
pub fn mip_size(size: [u32; 2], level: u32) -> [u32; 2] {
    size.map(|side| side.unbounded_shr(level).max(1))
}

/// How many levels lead down to one pixel.
pub fn full_mip_count([width, height]: [u32; 2]) -> u32 {
    width.max(height).max(1).ilog2() + 1
}

/// The size of the levels before this one.
fn bytes_before(format: PixelFormat, size: [u32; 2], level: u32) -> usize {
    (0..level).map(|level| format.level_bytes(mip_size(size, level))).fold(0, usize::saturating_add)
}

impl TextureRecord {
    /// As [`Texture::region`], but in the pixels of the image file.
    pub fn region(&self, name: &str) -> Option<Region> {
        let region = self.regions.iter().find(|region| region.name == name)?;
        Some(Region::new(region.pixels, self.source_size))
    }
}

impl ArchivedTextureRecord {
    /// Where a level is in the section's shared data.
    fn level_start(&self, level: u32) -> usize {
        bytes_before(self.format.get(), self.size(), level).saturating_add(self.start.to_native() as usize)
    }

    fn size(&self) -> [u32; 2] {
        [self.width, self.height].map(u32::from)
    }

    /// A rectangle that is given in the pixels of the image file.
    pub(crate) fn region(&self, pixels: [u32; 4]) -> Region {
        let source_size = self.source_size.map(u32::from);
        let mut region = Region::new(pixels, source_size);
        for (axis, (stored, source)) in self.size().into_iter().zip(source_size).enumerate() {
            let start = pixels[axis] * stored / source;
            let end = ((pixels[axis] + pixels[axis + 2]) * stored).div_ceil(source);
            region.pixels[axis] = start;
            region.pixels[axis + 2] = end - start;
        }
        region
    }

    pub(crate) fn holds(&self, [x, y, width, height]: [u32; 4]) -> bool {
        let fits = |start: u32, length: u32, side: u32| length > 0 && length <= side && start <= side - length;
        fits(x, width, self.source_size[0].into()) && fits(y, height, self.source_size[1].into())
    }
}

impl Verify for v2::ArchivedPixels {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedTextureRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let (size, mip_count) = (self.size(), self.mip_count.to_native());
        let mut sides = size.into_iter().chain(self.source_size.map(u32::from));
        require(sides.all(|side| (1..=MAX_TEXTURE_SIDE).contains(&side)), "its size is out of range")?;
        require((1..=full_mip_count(size)).contains(&mip_count), "its mip count does not fit its size")?;
        let shared = check.shared::<Texture>().map_or(0, |pixels| pixels.0.len());
        require(self.level_start(mip_count) <= shared, "its pixels do not fit its size")?;
        require(self.regions.iter().all(|region| self.holds(region.pixels.map(u32::from))), "a region is outside it")
    }
}

impl Texture {
    /// Its width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width.to_native()
    }

    /// Its height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height.to_native()
    }

    /// How many levels it has, counting the full image.
    pub fn mip_count(&self) -> u32 {
        self.0.mip_count.to_native()
    }

    /// The width and height of a level, in pixels. Level 0 is the full image.
    pub fn mip_size(&self, level: u32) -> [u32; 2] {
        mip_size(self.0.size(), level)
    }

    /// How its pixels are stored: as the image file had them, unless it was compressed for a platform.
    pub fn format(&self) -> PixelFormat {
        self.0.format.get()
    }

    /// A level's pixels in its own [`format`](Self::format), top row first, with no padding. Empty past the last
    /// level. Allocates nothing.
    pub fn stored_mip(&self, level: u32) -> &[u8] {
        self.level_of(self.levels(), self.format(), level)
    }

    /// As [`stored_mip`](Self::stored_mip), but in the [`decoded`](PixelFormat::decoded) format, for a device that lacks
    /// the stored one. Allocates only for a compressed texture.
    pub fn decoded_mip(&self, level: u32) -> Cow<'_, [u8]> {
        let stored = self.stored_mip(level);
        match self.format() {
            PixelFormat::Blocks(format) if !stored.is_empty() => {
                decode_blocks(format, stored, self.mip_size(level)).into()
            }
            _ => stored.into(),
        }
    }

    /// A level's pixels as 8-bit RGBA, top row first, with no padding. Empty past the last level.
    ///
    /// A texture in another [`format`](Self::format) is converted by the first call, and the bundle keeps that copy.
    /// Floats are clamped to 0 to 1. No other call allocates.
    pub fn mip(&self, level: u32) -> &[u8] {
        if self.format() == PixelFormat::Rgba8 {
            return self.stored_mip(level);
        }
        let format = self.format().decoded();
        let convert = || {
            let mut pixels: Vec<u8> =
                (0..self.mip_count()).map(|level| self.decoded_mip(level)).collect::<Vec<_>>().concat();
            if format != PixelFormat::Rgba8 {
                pixels = convert_pixels(&pixels, format, PixelFormat::Rgba8, |bytes| read_pixel(format, bytes));
            }
            pixels
        };
        let copy = self.bundle().converted_pixels(self.0.link().index(), self.bundle().handles::<Self>().len());
        self.level_of(copy.get_or_init(convert), PixelFormat::Rgba8, level)
    }

    /// Its levels, and whatever follows them.
    fn levels(&self) -> &[u8] {
        &self.bundle().shared_of(self.0.link()).0[self.0.level_start(0)..]
    }

    fn level_of<'a>(&self, pixels: &'a [u8], format: PixelFormat, level: u32) -> &'a [u8] {
        if level >= self.mip_count() {
            return &[];
        }
        let [start, end] = [level, level + 1].map(|level| bytes_before(format, self.0.size(), level));
        &pixels[start..end]
    }

    /// The linear colour at `uv` in the full image, with its wrap mode and filter, as a GPU samples it. Allocates nothing.
    pub fn sample(&self, uv: [f32; 2]) -> [f32; 4] {
        let (size, format, pixels) = (self.0.size(), self.format(), self.levels());
        let read = |pixels: &[u8], index: usize| {
            let bytes = &pixels[index * format.bytes_per_pixel()..];
            glam::Vec4::from(read_linear_pixel(format.decoded(), self.is_srgb(), bytes))
        };
        // Neighbours are mostly in one block.
        let mut last_block = (usize::MAX, [0; 128]);
        let mut texel = |at: [i64; 2]| {
            let [x, y] = [0, 1].map(|axis| self.wrap().apply(at[axis], size[axis].into()));
            let PixelFormat::Blocks(blocks) = format else { return read(pixels, y * size[0] as usize + x) };
            let start = (y / 4 * size[0].div_ceil(4) as usize + x / 4) * blocks.block_bytes();
            if last_block.0 != start {
                last_block = (start, decode_block(blocks, &pixels[start..]));
            }
            read(&last_block.1, y % 4 * 4 + x % 4)
        };
        let point = glam::Vec2::from(uv) * glam::UVec2::from(size).as_vec2();
        let whole = |point: glam::Vec2| point.floor().to_array().map(|part| i64::from(part as i32));
        if self.filter() == Filter::Nearest {
            return texel(whole(point)).into();
        }
        let ([x, y], share) = (whole(point - 0.5), (point - 0.5).fract_gl());
        let mut row = |y| texel([x, y]).lerp(texel([x + 1, y]), share.x);
        row(y).lerp(row(y + 1), share.y).into()
    }

    /// Whether red, green and blue are sRGB, so that it needs an sRGB texture format.
    pub fn is_srgb(&self) -> bool {
        self.0.is_srgb
    }

    /// What is sampled beyond its edges.
    pub fn wrap(&self) -> Wrap {
        self.0.wrap.get()
    }

    /// How it is sampled between pixels.
    pub fn filter(&self) -> Filter {
        self.0.filter.get()
    }

    /// Its regions and their names, in the order written. Allocates nothing.
    pub fn regions(&self) -> impl ExactSizeIterator<Item = (&str, Region)> + Clone {
        let regions = self.0.regions.iter();
        regions.map(|region| (region.name.as_str(), self.0.region(region.pixels.map(u32::from))))
    }

    /// The region of this name. It compares text, so do it while loading.
    ///
    /// # Errors
    /// [`Error::UnknownId`], which is the only case that allocates.
    pub fn region(&self, name: &str) -> Result<Region, Error> {
        let found = self.regions().find(|(candidate, _)| *candidate == name);
        found.map(|(_, region)| region).ok_or_else(|| super::unknown("region", name))
    }
}
