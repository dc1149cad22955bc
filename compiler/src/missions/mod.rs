//! Missions and what they depend on.

pub mod campaign;
mod codes;
mod conditions;
mod contradictions;
mod describe;
pub mod encounters;
pub mod flags;
mod immunity;
mod loads;
pub mod missions;
mod names;
mod proof;
pub mod signals;
pub mod spawn_points;
pub mod stage_tracks;
mod supplies;
mod timing;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<flags::Flags>(),
        row::<flags::Unlocks>(),
        row::<signals::Signals>(),
        row::<spawn_points::SpawnPointLists>(),
        row::<encounters::Encounters>(),
        row::<stage_tracks::StageTracks>(),
        row::<missions::Missions>(),
    ],
    codes: &[codes::CODES],
};
