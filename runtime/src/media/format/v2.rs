//! Version 2 of the `textures` section, which adds pixel formats other than 8-bit RGBA.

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
    pub regions: Vec<RegionRecord>,
    /// Every level, largest first.
    pub pixels: Vec<u8>,
}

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
}

impl From<v1::TextureRecord> for TextureRecord {
    fn from(old: v1::TextureRecord) -> Self {
        let v1::TextureRecord { width, height, mip_count, is_srgb, wrap, filter, regions, pixels } = old;
        let (format, range) = (PixelFormatRecord::Rgba8, [0.0, 1.0]);
        Self { width, height, mip_count, format, is_srgb, wrap, filter, range, regions, pixels }
    }
}
