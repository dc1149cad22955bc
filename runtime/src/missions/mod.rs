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

/// Declares the public type of a part of a definition, and the method that finds one by id.
macro_rules! part {
    ($(#[$doc:meta])* $name:ident of $owner:ident: $owner_type:ty, $find:ident in $list:ident: $record:ty) => {
        $(#[$doc])*
        ///
        /// A view into its [`Bundle`](crate::Bundle). Cloning and comparing allocate nothing.
        #[derive(Clone, PartialEq, Eq)]
        pub struct $name {
            pub(crate) $owner: $owner_type,
            pub(super) index: usize,
        }

        impl $name {
            pub(super) fn record(&self) -> &$record {
                &self.$owner.0.$list[self.index]
            }

            /// The name that the author gave it.
            pub fn id(&self) -> &str {
                &self.record().id
            }

            /// Its position in its definition, from 0.
            pub fn index(&self) -> usize {
                self.index
            }

            /// The definition that it is part of.
            pub fn $owner(&self) -> &$owner_type {
                &self.$owner
            }
        }

        impl $owner_type {
            /// Looks one of its parts up by its id, or by a former id from its `was` list. It compares
            /// text, so do it while loading.
            ///
            /// # Errors
            /// [`Error::UnknownId`](crate::Error::UnknownId), which is the only case that allocates.
            pub fn $find(&self, id: impl $crate::Name<$name>) -> Result<$name, $crate::Error> {
                match self.0.renames.position(id.text(), self.0.$list.iter().map(|part| part.id.as_str())) {
                    Some(index) => Ok($name { $owner: self.clone(), index }),
                    None => Err($crate::Error::UnknownId { kind: stringify!($find), id: id.text().into() }),
                }
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}/{}", self.$owner.id(), self.id())
            }
        }
    };
}

mod campaign;
mod condition;
mod encounter;
mod event;
mod flag;
mod mission;
mod phase;
mod rewards;
mod signal;
mod spawn_points;
mod stage_track;
mod unpack;

pub use campaign::{Campaign, CampaignSnapshot, EncounterStatus, Injection, MissionStatus};
pub use condition::Prerequisite;
pub use encounter::Encounter;
pub use event::{CampaignEvent, CampaignRefusal};
pub use flag::{Change, Unlock};
pub use mission::{Goal, Mission, Objective};
pub use phase::{Cue, Phase, Spawn};
pub use rewards::Rewards;
pub use signal::Signal;
pub use spawn_points::{SpawnPoint, SpawnPoints};
pub use stage_track::{Stage, StageTrack};

pub use crate::flags::Flag;

#[doc(hidden)]
pub mod format {
    pub use super::condition::{MAX_DEPTH, MAX_PHASE_ROWS, Row, Test};
    pub use super::encounter::{BranchRecord, CueRecord, EncounterRecord, OnFail, PhaseRecord, SpawnRecord};
    pub use super::flag::{ChangeRecord, UnlockRecord};
    pub use super::mission::{GoalRecord, MissionRecord, ObjectiveRecord};
    pub use super::rewards::Grant;
    pub use super::signal::{SignalRecord, Source};
    pub use super::spawn_points::{PointRecord, SpawnPointsRecord};
    pub use super::stage_track::{StageRecord, StageTrackRecord};
    pub use super::unpack::{id, unpack};
    pub use crate::flags::FlagRecord;
}
