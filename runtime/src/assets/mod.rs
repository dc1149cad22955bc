//! Textures, models, and the art packs that are made of them.

mod art_pack;
mod entitlement;
#[doc(hidden)]
pub mod format;
mod legend;
mod look;
mod save;
mod scene;

pub use art_pack::{ArtPack, Projection};
pub use entitlement::{Account, ArtMode, Entitlement, PackChoices};
pub use legend::{Legend, Role, SceneKind};
pub use look::{Appearance, Art, Facing, Sprite};
pub use save::PackChoicesSnapshot;
pub use scene::{EffectPlacement, MapScene, Tile, TileMap};

pub use crate::media::{
    BlockFormat, Clip, Filter, Geometry, Mesh, Model, Node, PixelFormat, Region, Texture, Transform, Vertex, Wrap,
};
use crate::media::{index, unknown};
