//! Squads that take cover and shoot back.
//!
//! A [`SquadState`] decides where its members go and when they fire, and plays their weapons. The game supplies line of
//! sight through its [`Scene`](crate::combat::Scene), and does the walking. [`Cover`] holds the places to hide, which
//! come from a [`CoverMap`] or from the game's own boxes.

mod choice;
mod cover;
mod cover_map;
mod faces;
mod firing;
#[doc(hidden)]
pub mod format;
mod member;
mod memory;
mod point_tree;
mod save;
mod snapshot;
mod squad;
mod state;
mod tactics;

pub use cover::{Cover, CoverPoint};
pub use cover_map::CoverMap;
pub use faces::{CoverBox, CoverRule};
pub use member::{Activity, Member};
pub use memory::{Enemy, Threat};
pub use snapshot::SquadSnapshot;
pub use squad::{Role, Squad};
pub use state::{SquadEvent, SquadState, Surroundings};
