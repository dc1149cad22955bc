//! This area's records in their current versions, shared with the compiler. No part of the public API.

#![allow(missing_docs)]

pub(super) mod v1;
pub(super) mod v2;

use rkyv::rancor::{Panic, ResultExt, Strategy};
use rkyv::{Archive, Archived, Deserialize};

pub use self::v1::{
    ArchivedChangeRecord, ArchivedCueRecord, ArchivedEncounterRecord, ArchivedGrant, ArchivedOnFail,
    ArchivedPhaseRecord, ArchivedPointRecord, ArchivedRow, ArchivedSpawnPointsRecord, ArchivedSpawnRecord,
    ArchivedStageRecord, ArchivedStageTrackRecord, ArchivedTest, ArchivedUnlockRecord, BranchRecord, ChangeRecord,
    CueRecord, EncounterRecord, Grant, OnFail, PhaseRecord, PointRecord, Row, SpawnPointsRecord, SpawnRecord,
    StageRecord, StageTrackRecord, Test, UnlockRecord,
};
pub use self::v2::*;
use super::Mission;
pub use super::campaign::probe::{Probe, Scope};
pub use super::condition::{MAX_DEPTH, MAX_PHASE_ROWS};
use crate::bundle::kind::Stored;
use crate::bundle::link::Link;
pub use crate::flags::FlagRecord;
use crate::loot::format::Renames;
use crate::{Bundle, Handle};

/// The record of a definition in `bundle`.
pub fn unpack<K: Stored>(bundle: &Bundle, handle: Handle<K>) -> K::Record
where
    Archived<K::Record>: Deserialize<K::Record, Strategy<(), Panic>>,
{
    copy(bundle.record::<K>(Link::new(handle.index())))
}

/// As `unpack`, for a mission, which is stored in pieces.
pub fn unpack_mission(mission: &Mission) -> MissionRecord {
    let stored = mission.stored();
    MissionRecord {
        title: mission.title().into(),
        description: mission.description().into(),
        giver: mission.giver().into(),
        turn_in: mission.turn_in_to().into(),
        requires: stored.requires.iter().map(copy).collect(),
        objectives: stored.objectives.iter().map(copy).collect(),
        renames: Renames(stored.renames.iter().map(copy).collect()),
        encounter: stored.encounter,
        xp: mission.rewards().xp(),
        grants: stored.grants.iter().map(copy).collect(),
        results: stored.results.iter().map(copy).collect(),
        repeatable: stored.repeatable,
        external: mission.is_external(),
        essential: mission.is_essential(),
    }
}

fn copy<T: Archive<Archived: Deserialize<T, Strategy<(), Panic>>>>(archived: &T::Archived) -> T {
    rkyv::api::deserialize_using(archived, &mut ()).always_ok()
}

/// The id that a link in one of `bundle`'s records leads to.
pub fn id<K: Stored>(bundle: &Bundle, link: Link<K>) -> &str {
    bundle.id_of(link)
}

/// Where the items that missions ask for come from.
pub fn supplies(bundle: &Bundle) -> Supplies {
    match bundle.shared::<Mission>() {
        Some(lists) => copy(&lists.supplies),
        None => Supplies::default(),
    }
}
