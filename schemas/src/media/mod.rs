//! Textures and models. Effects and art packs both use them.

mod models;
mod textures;

pub use models::{CountedName, ModelDef, NodeRef, Requirement, Requirements};
pub use textures::{
    ColorSpace, FilterDef, MAX_TEXTURE_SIDE, RegionDef, TextureDef, TextureFormatDef, TextureOverrideDef, WrapDef,
};

pub(crate) fn one() -> crate::Positive {
    crate::Positive(1.0)
}
