//! Version 2 of the `textures` section, which adds pixel formats other than 8-bit RGBA. The pixels of all the
//! textures are the section's shared data.

#![allow(missing_docs)]

use rkyv::{Archive, Serialize};

use super::v1::{self, FilterRecord, RegionRecord, WrapRecord};

#[derive(Archive, Serialize, Clone)]
pub struct TextureRecord {
    pub width: u32,
    pub height: u32,
    pub mip_count: u32,
    pub format: PixelFormatRecord,
    pub is_srgb: bool,
    pub wrap: WrapRecord,
    pub filter: FilterRecord,
    /// The least and the greatest value of any channel.
    pub range: [f32; 2],
    /// The size of the image file, which regions are measured in.
    pub source_size: [u32; 2],
    pub regions: Vec<RegionRecord>,
    /// Where its levels start in the shared data, largest first.
    pub start: u32,
}

/// The levels of every texture, end to end. `pack_with_gap` writes it as the `Vec` that it is.
#[derive(Archive, Serialize)]
pub struct Pixels(pub Vec<u8>);

#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormatRecord {
    Rgba8,
    Rgba16,
    Rgba16Float,
    Rgba32Float,
    R8,
    R16,
    R16Float,
    R32Float,
    Bc1,
    Bc4,
    Bc5,
    Bc6h,
    Bc7,
    Etc2Rgb,
    Etc2Rgba,
    EacR11,
    EacRg11,
}

pub fn upgrade(old: Vec<v1::TextureRecord>, (): ()) -> Option<(Vec<TextureRecord>, Pixels)> {
    let mut shared = Vec::with_capacity(old.iter().map(|texture| texture.pixels.len()).sum());
    let mut records = Vec::new();
    for v1::TextureRecord { width, height, mip_count, is_srgb, wrap, filter, regions, pixels } in old {
        let (format, range, source_size) = (PixelFormatRecord::Rgba8, [0.0, 1.0], [width, height]);
        let start = shared.len().try_into().ok()?;
        shared.extend(pixels);
        records.push(TextureRecord {
            width,
            height,
            mip_count,
            format,
            is_srgb,
            wrap,
            filter,
            range,
            source_size,
            regions,
            start,
        });
    }
    Some((records, Pixels(shared)))
}
