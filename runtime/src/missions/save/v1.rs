//! Version 1 of a campaign's save, which never changes, and its conversion.

use serde::Deserialize;

use super::v2;
use crate::save::Version;

#[derive(Deserialize)]
pub struct Campaign {
    #[serde(rename = "version")]
    _version: Version<1>,
    clock: u64,
    level: u32,
    flags: Vec<(String, bool)>,
    unlocks: Vec<String>,
    signals: Vec<(String, u64)>,
    tracks: Vec<Track>,
    missions: Vec<Mission>,
    encounters: Vec<Run>,
}

#[derive(Deserialize)]
struct Track {
    id: String,
    stage: String,
    threshold: u64,
}

#[derive(Deserialize)]
struct Mission {
    id: String,
    active: bool,
    granted: bool,
    completions: u32,
    announced: MissionStatus,
    objectives: Vec<(String, u32, u32)>,
}

#[derive(Deserialize)]
enum MissionStatus {
    Locked,
    Available,
    Active,
    Ready,
    Failed,
    Completed,
}

#[derive(Deserialize)]
struct Run {
    id: String,
    status: RunStatus,
    guests: Vec<Guest>,
    active: Vec<Phase>,
    checkpoint: Vec<(NodeName, u32)>,
}

#[derive(Deserialize)]
enum RunStatus {
    Idle,
    Playing,
    Injected,
    Failed,
    Completed,
}

#[derive(Deserialize)]
struct Guest {
    id: String,
    parent: NodeName,
    after: Option<NodeName>,
}

#[derive(Deserialize)]
struct Phase {
    name: NodeName,
    iteration: u32,
    elapsed: u64,
    totals_on_entry: Vec<(String, u64)>,
}

#[derive(Deserialize)]
struct NodeName {
    encounter: String,
    phase: Option<String>,
}

impl From<Campaign> for v2::Campaign {
    fn from(old: Campaign) -> Self {
        Self {
            version: Version,
            clock: old.clock,
            level: old.level,
            flags: old.flags.into_iter().map(|(id, value)| v2::Flag { id, value, written_at: 1, undo: None }).collect(),
            unlocks: old.unlocks,
            signals: old.signals,
            items: Vec::new(),
            tracks: old.tracks.into_iter().map(Into::into).collect(),
            missions: old.missions.into_iter().map(Into::into).collect(),
            encounters: old.encounters.into_iter().map(Into::into).collect(),
            history: None,
            owed: 0,
            courses: Vec::new(),
        }
    }
}

impl From<Track> for v2::Track {
    fn from(old: Track) -> Self {
        Self { id: old.id, stages: vec![(old.stage, 1)], threshold: old.threshold }
    }
}

impl From<Mission> for v2::Mission {
    fn from(old: Mission) -> Self {
        let announced = match old.announced {
            MissionStatus::Locked => v2::MissionStatus::Locked,
            MissionStatus::Available => v2::MissionStatus::Available,
            MissionStatus::Active => v2::MissionStatus::Active,
            MissionStatus::Ready => v2::MissionStatus::Ready,
            MissionStatus::Failed => v2::MissionStatus::Failed,
            MissionStatus::Completed => v2::MissionStatus::Completed,
        };
        let standing = match (old.active, old.granted) {
            (false, _) => v2::Standing::Idle,
            (true, false) => v2::Standing::Accepted,
            (true, true) => v2::Standing::Granted,
        };
        let objective = |(id, progress, announced)| v2::Objective { id, progress, announced, is_met: false };
        let happened = |times: u32| v2::Occurrence { times, last_at: times.min(1).into() };
        Self {
            id: old.id,
            standing,
            is_ready: announced == v2::MissionStatus::Ready,
            announced,
            objectives: old.objectives.into_iter().map(objective).collect(),
            accepted: happened(old.completions.saturating_add(old.active.into())),
            failed: happened(0),
            abandoned: happened(0),
            turned_in: happened(old.completions),
        }
    }
}

impl From<Run> for v2::Run {
    fn from(old: Run) -> Self {
        let status = match old.status {
            // An injected encounter was saved as its host's guest, and never by itself.
            RunStatus::Idle | RunStatus::Injected => v2::RunStatus::Idle,
            RunStatus::Playing => v2::RunStatus::Playing,
            RunStatus::Failed => v2::RunStatus::Failed,
            RunStatus::Completed => v2::RunStatus::Completed,
        };
        let guest = |old: Guest| v2::Guest { id: old.id, parent: old.parent.into(), after: old.after.map(Into::into) };
        let phase = |old: Phase| v2::Phase {
            name: old.name.into(),
            iteration: old.iteration,
            elapsed: old.elapsed,
            totals_on_entry: old.totals_on_entry,
        };
        Self {
            id: old.id,
            status,
            guests: old.guests.into_iter().map(guest).collect(),
            active: old.active.into_iter().map(phase).collect(),
            checkpoint: old.checkpoint.into_iter().map(|(name, iteration)| (name.into(), iteration)).collect(),
        }
    }
}

impl From<NodeName> for v2::NodeName {
    fn from(old: NodeName) -> Self {
        Self { encounter: old.encounter, phase: old.phase }
    }
}
