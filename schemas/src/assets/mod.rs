//! Textures and models.

mod models;
mod textures;

pub use models::ModelDef;
pub use textures::TextureDef;
