//! Levels, skills and equipment.

mod experience;
mod xp_curve;

pub use experience::{Experience, ExperienceSnapshot};
pub use xp_curve::{LevelProgress, XpCurve};

#[doc(hidden)]
pub mod format {
    pub use super::xp_curve::XpCurveRecord;
}

area!(Progression: XpCurve);
