//! What expectations, queries and the diff measure in the same way, so that they give the same figures.

mod contender;
mod dependencies;
mod rolls;

pub use contender::{Contender, GearFilter, Setup, describe_roll};
pub use dependencies::{AnyHandle, loot_dependencies, status_dependencies, target_dependencies};
pub use fwc_runtime::loot::format::End;
pub use rolls::{Figure, Fought, ROUGH};
