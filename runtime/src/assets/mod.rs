//! Textures, models, and the art packs that are made of them.

/// The stored twin of a public enum, which keeps rkyv's traits out of the API.
macro_rules! stored_enum {
    ($public:ident as $record:ident, $archived:ident { $($variant:ident),* }) => {
        #[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum $record { $($variant),* }

        impl $archived {
            pub(super) fn get(&self) -> $public {
                match self { $(Self::$variant => $public::$variant),* }
            }
        }
    };
}

mod art_pack;
mod entitlement;
mod geometry;
mod legend;
mod look;
mod model;
mod scene;
mod texture;
mod transform;

pub use art_pack::{ArtPack, Projection};
pub use entitlement::{Account, ArtMode, Entitlement, PackChoices, PackChoicesSnapshot};
pub use geometry::{Geometry, Vertex};
pub use legend::{Legend, Role, SceneKind};
pub use look::{Appearance, Art, Facing, Sprite};
pub use model::{Clip, Mesh, Model, Node};
pub use scene::{EffectPlacement, MapScene, Tile, TileMap};
pub use texture::{Filter, Region, Texture, Wrap};
pub use transform::Transform;

#[doc(hidden)]
pub mod format {
    pub use super::art_pack::{ArtPackRecord, CoverageRecord, ProjectionRecord};
    pub use super::entitlement::{ArtModeRecord, EntitlementRecord};
    pub use super::geometry::{MAX_TRIANGLES, MAX_VERTICES, Placement};
    pub use super::legend::{LegendRecord, MAX_LAYERS, RoleRecord, SceneKindRecord};
    pub use super::look::{ArtRecord, LookRecord};
    pub use super::model::{ClipRecord, MeshRecord, ModelRecord, NodeRecord};
    pub use super::texture::{FilterRecord, RegionRecord, TextureRecord, WrapRecord, full_mip_count, mip_size};
    pub use super::transform::TransformRecord;
}

fn unknown(kind: &'static str, name: &str) -> crate::Error {
    crate::Error::UnknownId { kind, id: name.into() }
}

fn index(stored: &rkyv::option::ArchivedOption<rkyv::Archived<u32>>) -> Option<usize> {
    stored.as_ref().map(|index| index.to_native() as usize)
}
