//! The `textures` kind.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Definition;

/// The longest side of a texture, in pixels.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;

/// An image, decoded and ready to upload: PNG, JPEG, WebP, TGA, DDS, KTX2, EXR or HDR.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextureDef {
    /// The image, relative to the file that this is written in.
    #[schemars(length(min = 1))]
    pub file: String,
    /// Whether the pixels are colours or data. The default is `Srgb`, unless a KTX2 or DDS file says that it holds data.
    pub color_space: Option<ColorSpace>,
    /// What is sampled beyond the edges.
    #[serde(default)]
    pub wrap: WrapDef,
    /// How it is sampled between pixels.
    #[serde(default)]
    pub filter: FilterDef,
    /// Bakes smaller copies, so that it does not shimmer in the distance.
    #[serde(default = "yes")]
    pub mipmaps: bool,
    /// Gives fully transparent pixels the colour of those around them, which removes dark fringes.
    #[serde(default)]
    pub bleed: bool,
    /// Named rectangles, which make the image an atlas.
    #[serde(default)]
    pub regions: IndexMap<String, RegionDef>,
}

impl Definition for TextureDef {
    const KIND: &'static str = "textures";
    const NOUN: &'static str = "texture";
}

/// What a texture's pixels mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum ColorSpace {
    /// Colours, with alpha as opacity. Integers are sRGB, and floats are linear light.
    Srgb,
    /// Four channels of plain numbers: normal maps, masks and noise.
    Linear,
}

/// What is sampled beyond a texture's edges.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub enum WrapDef {
    /// The nearest edge.
    #[default]
    Clamp,
    /// The image again.
    Repeat,
    /// The image again, flipped each time.
    Mirror,
}

/// How a texture is sampled between pixels.
#[derive(Debug, Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
pub enum FilterDef {
    /// Smoothly.
    #[default]
    Linear,
    /// As sharp squares, for pixel art.
    Nearest,
}

/// A rectangle of a texture.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RegionDef {
    /// Its left edge, in pixels from the image's.
    #[serde(default)]
    #[schemars(range(max = MAX_TEXTURE_SIDE - 1))]
    pub x: u32,
    /// Its top edge, in pixels from the image's.
    #[serde(default)]
    #[schemars(range(max = MAX_TEXTURE_SIDE - 1))]
    pub y: u32,
    /// Its width, in pixels.
    #[schemars(range(min = 1, max = MAX_TEXTURE_SIDE))]
    pub width: u32,
    /// Its height, in pixels.
    #[schemars(range(min = 1, max = MAX_TEXTURE_SIDE))]
    pub height: u32,
}

fn yes() -> bool {
    true
}
