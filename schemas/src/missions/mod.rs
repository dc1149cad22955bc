//! Missions and what they depend on.

mod flags;
mod missions;

pub use flags::FlagDef;
pub use missions::MissionDef;
