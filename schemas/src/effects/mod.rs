//! Visual effects.

mod effects;
pub mod graph;

pub use effects::EffectDef;
