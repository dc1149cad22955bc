//! Version 2 of a campaign's save.
//!
//! Fields that end in `_at` are serial numbers, which put everything that applied results in order. 0 is never.

use crate::save::Version;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Campaign {
    pub version: Version<2>,
    pub clock: u64,
    pub level: u32,
    /// Those that anything has written. The others start as the content says, as do signals.
    pub flags: Vec<Flag>,
    pub unlocks: Vec<String>,
    pub signals: Vec<(String, u64)>,
    pub items: Vec<Item>,
    pub tracks: Vec<Track>,
    pub missions: Vec<Mission>,
    pub encounters: Vec<Run>,
    /// `None` in a save that was converted from version 1.
    pub history: Option<History>,
    /// The time that the last tick left to the next.
    pub owed: u64,
    pub courses: Vec<Course>,
}

/// How a smoothed or `Accumulated` signal is moving.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Course {
    pub signal: String,
    /// How long ago it set off, and from what value.
    pub elapsed: u64,
    pub from: u64,
    /// Its rate or its goal, and how long after setting off it reads that again.
    pub input: u64,
    pub held_for: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Flag {
    pub id: String,
    pub value: bool,
    pub written_at: u64,
    pub undo: Option<Undo>,
}

/// What a new try of an encounter may put a flag back to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Undo {
    pub encounter: String,
    pub on_start: bool,
    pub on_retry: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Item {
    pub id: String,
    pub collected: u64,
    pub held: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    pub id: String,
    /// Each stage that it is in, with the serial number of entering it.
    pub stages: Vec<(String, u64)>,
    /// Stands in for the last stage if that is gone.
    pub threshold: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mission {
    pub id: String,
    pub standing: Standing,
    pub announced: MissionStatus,
    pub is_ready: bool,
    pub objectives: Vec<Objective>,
    pub accepted: Occurrence,
    pub failed: Occurrence,
    pub abandoned: Occurrence,
    pub turned_in: Occurrence,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Objective {
    pub id: String,
    pub progress: u32,
    /// The progress that the game last heard of.
    pub announced: u32,
    pub is_met: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Standing {
    Idle,
    Accepted,
    Granted,
    Abandoned,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MissionStatus {
    Locked,
    Available,
    Active,
    Ready,
    Failed,
    Completed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Occurrence {
    pub times: u32,
    pub last_at: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    pub id: String,
    pub status: RunStatus,
    pub guests: Vec<Guest>,
    /// From the cursor out.
    pub active: Vec<Phase>,
    /// From the checkpoint out, with iterations.
    pub checkpoint: Vec<(NodeName, u32)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RunStatus {
    Idle,
    Playing,
    Failed,
    Completed,
}

/// Guests are listed in the order of play, so what each names is in place before it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Guest {
    pub id: String,
    pub parent: NodeName,
    pub after: Option<NodeName>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Phase {
    pub name: NodeName,
    pub iteration: u32,
    pub elapsed: u64,
    pub totals_on_entry: Vec<(String, u64)>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeName {
    pub encounter: String,
    pub phase: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct History {
    /// The last serial number that was given out.
    pub serial: u64,
    pub encounters: Vec<EncounterHistory>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EncounterHistory {
    pub id: String,
    pub started_at: u64,
    /// Each phase that has applied its results, with the serial number of the last time.
    pub passed: Vec<(String, u64)>,
    /// The phases behind the player that never did: a branch went around them, or they failed.
    pub bypassed: Vec<String>,
}
