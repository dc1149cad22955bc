//! Textures, models, and the art packs that are made of them.

mod art_packs;
mod legends;
mod models;
mod textures;

pub use art_packs::{ArtDef, ArtModeDef, ArtPackDef, EntitlementDef, LookDef, ProjectionDef};
pub use legends::{LegendDef, RoleDef, SceneKindDef};
pub use models::{CountedName, ModelDef, NodeRef, Requirement, Requirements};
pub use textures::{ColorSpace, FilterDef, RegionDef, TextureDef, WrapDef};

fn one() -> crate::Positive {
    crate::Positive(1.0)
}
