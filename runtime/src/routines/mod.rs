//! Daily routines, the people who keep them out of sight, and the stations where they work.
//!
//! [`Residents`] holds everyone in a world. Each follows a [`Routine`], and the game gives a body only to those that
//! are near. A [`StationState`] turns items into other items, at a rate that comes from its workers.

mod agenda;
mod day;
#[doc(hidden)]
pub mod format;
mod grid;
mod lookout;
mod need;
mod place;
mod population;
mod residents;
mod roster;
mod routine;
mod save;
mod station;
mod station_state;

pub use need::Need;
pub use place::Place;
pub use population::Population;
pub use residents::{ResidentEvent, ResidentId, Residents, ResidentsSnapshot};
pub use routine::{Routine, RoutinePhase, Stop};
pub use station::Station;
pub use station_state::{StationSnapshot, StationState, StationStatus};
