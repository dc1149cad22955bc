//! Visual effects.

mod effects;

pub use effects::EffectDef;
