//! How textures and models are stored in a bundle.

mod v1;

pub use v1::*;

pub use super::geometry::{MAX_TRIANGLES, MAX_VERTICES, Placement};
pub use super::texture::{MAX_TEXTURE_SIDE, full_mip_count, mip_size};
