//! Squads, and the cover that they use.

mod cover_maps;
mod squads;

pub use cover_maps::{CoverBoxDef, CoverMapDef, CoverPointDef};
pub use squads::{CoverUseDef, CoverWeightsDef, SensesDef, SquadDef, SquadRoleDef, SuppressionDef};
