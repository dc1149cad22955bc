//! Missions and what they depend on.

mod encounters;
mod flags;
mod missions;
mod signals;
mod spawn_points;
mod stage_tracks;

pub use encounters::{BranchDef, Condition, CueDef, EncounterDef, OnFail, PhaseDef, Since, SpawnDef};
pub use flags::{FlagDef, ResultsDef, UnlockDef};
pub use missions::{Amount, Goal, MissionDef, ObjectiveDef, Requirement, RewardsDef};
pub use signals::{BoostDef, SignalDef, SignalKind};
pub use spawn_points::{PointDef, SpawnPointsDef};
pub use stage_tracks::{Direction, StageDef, StageTrackDef};

fn one() -> u32 {
    1
}
