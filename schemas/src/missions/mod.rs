//! Missions and what they depend on.

mod encounters;
mod missions;
mod results;
mod signals;
mod spawn_points;
mod stage_tracks;

pub use encounters::{BranchDef, Condition, CueDef, EncounterDef, OnFail, PhaseDef, Since, SpawnDef};
pub use missions::{Amount, Goal, MissionDef, ObjectiveDef, Requirement, RewardsDef};
pub use results::{ResultsDef, UnlockDef};
pub use signals::{BoostDef, SignalDef, SignalKind};
pub use spawn_points::{PointDef, SpawnPointsDef};
pub use stage_tracks::{Direction, StageDef, StageTrackDef};

pub use crate::flags::FlagDef;

fn one() -> u32 {
    1
}
