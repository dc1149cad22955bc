//! Textures, models, and the art packs that are made of them.

mod art_packs;
mod legends;

pub use art_packs::{ArtDef, ArtModeDef, ArtPackDef, EntitlementDef, LookDef, ProjectionDef};
pub use legends::{LegendDef, RoleDef, SceneKindDef};

pub use crate::media::*;
