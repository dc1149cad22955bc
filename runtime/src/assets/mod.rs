//! Textures and models.

mod geometry;
mod model;
mod texture;
mod transform;

pub use geometry::{Geometry, Vertex};
pub use model::{Clip, Mesh, Model, Node};
pub use texture::{Filter, Region, Texture, Wrap};
pub use transform::Transform;

#[doc(hidden)]
pub mod format {
    pub use super::geometry::{MAX_TRIANGLES, MAX_VERTICES, Placement};
    pub use super::model::{ClipRecord, MeshRecord, ModelRecord, NodeRecord};
    pub use super::texture::{RegionRecord, TextureRecord, full_mip_count, mip_size};
}

area!(Assets: Texture, Model);
