//! What a campaign tells the game.

use super::{Change, Cue, Encounter, Mission, MissionStatus, Objective, Phase, Spawn, Stage};
use crate::{Error, Handle};

/// Something that happened in a [`Campaign`](super::Campaign). Making, cloning and keeping one
/// allocates nothing. Iterations count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CampaignEvent {
    /// The mission can now be accepted.
    MissionAvailable(Handle<Mission>),
    /// The mission was available, and its prerequisites no longer hold.
    MissionUnavailable(Handle<Mission>),
    /// The mission was accepted, granted or taken up as a follow-up.
    MissionAccepted(Handle<Mission>),
    /// The objective's progress has changed to this. Only that of a hand-in can fall.
    Progressed(Objective, u32),
    /// The mission can now be turned in.
    MissionReady(Handle<Mission>),
    /// The mission was turned in.
    MissionCompleted(Handle<Mission>),
    /// The mission's encounter failed. It stays in the journal, to be retried or abandoned.
    MissionFailed(Handle<Mission>),
    /// The mission was abandoned.
    MissionAbandoned(Handle<Mission>),
    /// The mission was dropped, because something that it forbids has happened for good.
    MissionWithdrawn(Handle<Mission>),
    /// The phase began this iteration.
    PhaseEntered(Phase, u32),
    /// The phase was completed, or forced, in this iteration.
    PhaseCompleted(Phase, u32),
    /// The phase was passed over, entered or not, and its results were applied.
    PhaseSkipped(Phase),
    /// The phase failed, or was playing inside one that did.
    PhaseFailed(Phase),
    /// The game should create something.
    Spawn(Spawn),
    /// The cue's time has come.
    Cue(Cue),
    /// A lasting cue's phase ended before its time. Show the outcome without the show.
    CueSkipped(Cue),
    /// The encounter's last phase is over.
    EncounterCompleted(Handle<Encounter>),
    /// The encounter failed.
    EncounterFailed(Handle<Encounter>),
    /// The track's signal reached this stage.
    StageEntered(Stage),
    /// The track's signal went back out of this stage.
    StageLeft(Stage),
    /// A mission, a phase or a stage changed a flag or a counter or granted an unlock, or a new try put a flag back.
    Changed(Change),
}

/// Why a [`Campaign`](super::Campaign) did not do as it was asked. Nothing was changed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CampaignRefusal {
    /// The command does not suit the mission's status, which is this.
    #[error("that cannot be done while the mission is {0}")]
    Mission(MissionStatus),
    /// The game declined the rewards, so the mission is still ready.
    #[error("the rewards were not taken")]
    RewardsDeclined,
    /// The encounter or phase is not playing.
    #[error("the encounter or phase is not playing")]
    NotPlaying,
    /// Only a failed encounter can be retried.
    #[error("the encounter has not failed")]
    NotFailed,
    /// The encounter is playing already, by itself or inside another, or has phases injected.
    #[error("the encounter is in use")]
    InUse,
    /// The encounter belongs to a mission, which starts and stops it.
    #[error("the encounter belongs to a mission")]
    BelongsToMission,
    /// No phase that is playing is marked `skippable`.
    #[error("no phase that is playing can be skipped")]
    NotSkippable,
    /// The injected phases would never play, because the encounter is past that place.
    #[error("the encounter is already past that place")]
    BehindCursor,
    /// Only content changes this: a flag or unlock that is not `external`, or a `Mapped` or `Counter` signal.
    #[error("only content can change this; the game can change what is declared external")]
    NotExternal,
    /// A handle is from another bundle, or a number is not finite.
    #[error(transparent)]
    Invalid(#[from] Error),
}
