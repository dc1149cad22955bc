//! Levels, skills and equipment.

mod xp_curves;

pub use xp_curves::{Growth, Rounding, XpCurveDef};
