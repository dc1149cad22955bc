//! Visual effects.

mod effects;
mod emitters;
pub mod graph;
pub mod limits;
mod looks;
mod quality_tiers;
mod timeline;

pub use effects::{EffectDef, InnerEffectDef, LevelDef};
pub use emitters::{EmitterDef, OverflowDef, ReactionDef, ReportDef, SpaceDef, TriggerDef};
pub use looks::{BlendDef, FlickerDef, LightColor, LightDef, MeshDef, ShapeDef, TrailDef};
pub use quality_tiers::QualityTierDef;
pub use timeline::{CountDef, EaseDef, EventDef, KeyDef, RandomCount, RateUnit, TimelineDef, TrackDef};
