//! What expectations, queries and the diff measure in the same way, so that they give the same figures.

mod contender;
mod dependencies;

pub use contender::{Contender, Figure, Fought, GearFilter, ROUGH, Setup, describe_roll};
pub use dependencies::{AnyHandle, loot_dependencies, target_dependencies};
pub use fwc_runtime::loot::format::End;
