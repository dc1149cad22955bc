//! Textures and models.

mod model;
mod texture;

pub use model::Model;
pub use texture::Texture;

area!(Assets: Texture, Model);
