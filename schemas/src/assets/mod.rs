//! Textures and models.

mod models;
mod textures;

pub use models::{CountedName, ModelDef, NodeRef, Requirement, Requirements};
pub use textures::{ColorSpace, FilterDef, RegionDef, TextureDef, WrapDef};
