//! Textures and models. Effects and art packs both use them, and `assets` is where a game finds them.

mod blocks;
pub mod format;
mod geometry;
mod model;
mod pixels;
mod texture;
mod transform;

pub use geometry::{Geometry, Vertex};
pub use model::{Clip, Mesh, Model, Node};
pub use pixels::{BlockFormat, PixelFormat};
pub use texture::{Filter, Region, Texture, Wrap};
pub use transform::Transform;

pub(crate) fn unknown(kind: &'static str, name: &str) -> crate::Error {
    crate::Error::UnknownId { kind, id: name.into() }
}

pub(crate) fn index(stored: &rkyv::option::ArchivedOption<rkyv::Archived<u32>>) -> Option<usize> {
    stored.as_ref().map(|index| index.to_native() as usize)
}
