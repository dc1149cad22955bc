//! How textures and models are stored in a bundle.

pub(super) mod v1;
pub(super) mod v2;

pub use v1::*;
pub use v2::{ArchivedPixelFormatRecord, ArchivedTextureRecord, PixelFormatRecord, Pixels, TextureRecord};

pub use super::blocks::decode_blocks;
pub use super::geometry::{MAX_TRIANGLES, MAX_VERTICES, Placement};
pub use super::pixels::{
    convert_pixels, linear_to_srgb, normal_z, read_linear_pixel, read_pixel, srgb_to_linear, write_pixel,
};
pub use super::texture::{MAX_TEXTURE_SIDE, full_mip_count, mip_size};
