//! Missions and what they depend on.

mod encounters;
mod missions;
mod results;
mod signals;
mod spawn_points;
mod stage_tracks;

pub use encounters::{BranchDef, Condition, CueDef, EncounterDef, OnFail, PhaseDef, Since, SpawnDef};
pub use missions::{Amount, Goal, Increment, MissionDef, MissionResultsDef, ObjectiveDef, Requirement, RewardsDef};
pub use results::{ResultsDef, UnlockDef};
pub use signals::{BoostDef, SignalDef, SignalKind};
pub use spawn_points::{PointDef, SpawnPointsDef};
pub use stage_tracks::{Direction, StageDef, StageTrackDef};

pub use crate::flags::FlagDef;

/// The most things that one spawn makes.
pub const MAX_SPAWN_COUNT: u32 = 10_000;
/// The most kills, items or events that anything counts.
const MAX_COUNT: i32 = 1_000_000_000;
/// The most repeats of a phase, and the largest quorum.
const MAX_TIMES: u32 = 1_000_000;

fn one() -> u32 {
    1
}
