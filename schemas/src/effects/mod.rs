//! Visual effects.

mod effects;
mod emitters;
pub mod graph;
pub mod limits;
mod looks;
mod quality_tiers;
mod timeline;

pub use effects::{EffectDef, LevelDef};
pub use emitters::{EmitterDef, OverflowDef, ReactionDef, SpaceDef, TriggerDef};
pub use looks::{BlendDef, FlickerDef, LightColor, LightDef, MeshDef, ShapeDef, TrailDef};
pub use quality_tiers::QualityTierDef;
pub use timeline::{EaseDef, EventDef, KeyDef, RateUnit, TimelineDef, TrackDef};
