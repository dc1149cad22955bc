//! The `textures` kind.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Definition;

/// The longest side of a texture, in pixels.
pub const MAX_TEXTURE_SIDE: u32 = 16_384;

/// An image, ready to upload: PNG, JPEG, WebP, TGA, DDS, KTX2, EXR or HDR.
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
    /// Whether the file's colours are multiplied by its alpha, which the build then undoes. By default an EXR's are,
    /// and so are those of a DDS or KTX2 that says so.
    pub premultiplied: Option<bool>,
    /// How it is compressed in a build for a platform. Without one, pixels stay exact.
    #[serde(default)]
    pub format: TextureFormatDef,
    /// Halves the image until neither side has more pixels than this.
    #[schemars(range(min = 1, max = MAX_TEXTURE_SIDE))]
    pub max_size: Option<u32>,
    /// What differs in a build for desktops.
    pub desktop: Option<TextureOverrideDef>,
    /// What differs in a build for phones.
    pub mobile: Option<TextureOverrideDef>,
    /// What differs in a build for browsers.
    pub web: Option<TextureOverrideDef>,
    /// Named rectangles, which make the image an atlas.
    #[serde(default)]
    pub regions: IndexMap<String, RegionDef>,
}

impl Definition for TextureDef {
    const KIND: &'static str = "textures";
    const NOUN: &'static str = "texture";
}

/// A texture's settings for one platform.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextureOverrideDef {
    /// In place of the texture's own `format`.
    pub format: Option<TextureFormatDef>,
    /// In place of the texture's own `max_size`.
    #[schemars(range(min = 1, max = MAX_TEXTURE_SIDE))]
    pub max_size: Option<u32>,
}

/// What compression must keep of a texture. Each platform has its own format for that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
pub enum TextureFormatDef {
    /// Chosen from the image. Pixel art, ramps and precise data stay exact.
    #[default]
    Auto,
    /// Not compressed.
    Exact,
    /// Colour and alpha: BC7 or ETC2.
    Color,
    /// Colour alone, in the least room: BC1 or ETC2.
    Opaque,
    /// Red, which is read as grey: BC4 or EAC. It needs `color_space: Linear`.
    Grey,
    /// A normal map's X and Y, from which Z is worked out: BC5 or EAC. It needs `color_space: Linear`.
    Normal,
    /// Light that may pass 1: BC6H on desktops if it is opaque and never negative, and otherwise half floats.
    Hdr,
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
