//! Missions and what they depend on.

mod flag;
mod mission;

pub use flag::Flag;
pub use mission::Mission;

area!(Missions: Flag, Mission);
