//! This area's records in their current versions, shared with the compiler. No part of the public API.

#![allow(missing_docs)]

pub(super) mod v1;
pub(super) mod v2;

use rkyv::rancor::{Panic, ResultExt, Strategy};
use rkyv::{Archived, Deserialize};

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
use crate::{Bundle, Handle};

/// The record of a definition in `bundle`.
pub fn unpack<K: Stored>(bundle: &Bundle, handle: Handle<K>) -> K::Record
where
    Archived<K::Record>: Deserialize<K::Record, Strategy<(), Panic>>,
{
    rkyv::api::deserialize_using(bundle.record::<K>(Link::new(handle.index())), &mut ()).always_ok()
}

/// The id that a link in one of `bundle`'s records leads to.
pub fn id<K: Stored>(bundle: &Bundle, link: Link<K>) -> &str {
    bundle.id_of(link)
}

/// Where the items that missions ask for come from.
pub fn supplies(bundle: &Bundle) -> Supplies {
    match bundle.shared::<Mission>() {
        Some(supplies) => rkyv::api::deserialize_using::<_, _, Panic>(supplies, &mut ()).always_ok(),
        None => Supplies::default(),
    }
}
