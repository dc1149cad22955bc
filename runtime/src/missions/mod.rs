//! Missions, encounters and stages, and the [`Campaign`] that plays them.
//!
//! The game reports what happens (kills, pickups, signals, flags), gives commands (accept, turn in,
//! skip) and calls [`Campaign::tick`]. What follows comes back as [`CampaignEvent`]s.
//!
//! ```no_run
//! # use fwc_runtime::{Bundle, missions::Campaign};
//! # let bundle = Bundle::open(std::fs::read("build/content.fwb")?)?;
//! let (landfall, scavenger) = (bundle.find("landfall")?, bundle.find("scavenger")?);
//! let mut campaign = Campaign::new(&bundle);
//! campaign.accept(landfall, |event| println!("{event:?}"))?;
//! for _ in 0..3 {
//!     campaign.kill(scavenger)?;
//!     campaign.tick(1.0 / 60.0, |event| println!("{event:?}"));
//! }
//! let mut xp = 0;
//! campaign.turn_in(landfall, |rewards, _| { xp += rewards.xp(); true }, |_| {})?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod campaign;
mod change;
mod condition;
mod encounter;
mod event;
#[doc(hidden)]
pub mod format;
mod mission;
mod phase;
mod rewards;
mod save;
mod signal;
mod spawn_points;
mod stage_track;
mod supplies;

pub use campaign::{Campaign, EncounterStatus, Injection, MissionStatus};
pub use change::{Change, Unlock};
pub use condition::Prerequisite;
pub use encounter::Encounter;
pub use event::{CampaignEvent, CampaignRefusal};
pub use mission::{Goal, Mission, Objective};
pub use phase::{Cue, Phase, Spawn};
pub use rewards::Rewards;
pub use save::CampaignSnapshot;
pub use signal::Signal;
pub use spawn_points::{SpawnPoint, SpawnPoints};
pub use stage_track::{Stage, StageTrack};

pub use crate::flags::Flag;
