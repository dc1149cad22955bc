//! Version 1 of this area's sections. These layouts are released, and never change.

use rkyv::{Archive, Deserialize, Serialize};

use crate::bundle::link::Link;
use crate::combat::Target;
use crate::effects::Effect;
use crate::loot::format::Renames;
use crate::loot::{Currency, Item, LootTable};
use crate::missions::{Encounter, Flag, Mission, Signal, SpawnPoints, Unlock};

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub struct Row {
    pub test: Test,
    pub negated: bool,
    pub depth: u8,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub enum Test {
    /// At least this many members hold.
    Group(u32),
    Done(Link<Mission>),
    Flag(Link<Flag>),
    Unlocked(Link<Unlock>),
    Level(u32),
    Manual,
    /// Microseconds since the phase was entered.
    Timer(u64),
    AtLeast(Link<Signal>, f64),
    AtMost(Link<Signal>, f64),
    /// The signal has risen this much since the phase was entered.
    Gained(Link<Signal>, f64),
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct UnlockRecord {
    pub name: String,
    pub external: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub enum ChangeRecord {
    Flag(Link<Flag>, bool),
    Unlock(Link<Unlock>),
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct SignalRecord {
    pub source: Source,
    pub initial: Option<f64>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub enum Source {
    Event,
    Count,
    Metric,
    Mapped { from: Link<Signal>, input: [f64; 2], output: [f64; 2], power: f64, smoothing: f64 },
    Accumulated { rate: Link<Signal>, max: f64, boost: Option<Link<Flag>>, factor: f64 },
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct SpawnPointsRecord {
    pub points: Vec<PointRecord>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct PointRecord {
    pub position: [f64; 3],
    /// In radians.
    pub yaw: f64,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct EncounterRecord {
    /// In the order written, so each comes before those inside it.
    pub phases: Vec<PhaseRecord>,
    pub renames: Renames,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct PhaseRecord {
    pub id: String,
    pub text: String,
    pub parent: Option<u32>,
    pub repeat: u32,
    pub until: Vec<Row>,
    /// Empty when it has none.
    pub fail_when: Vec<Row>,
    /// In microseconds.
    pub deadline: Option<u64>,
    pub on_fail: OnFail,
    pub branches: Vec<BranchRecord>,
    pub spawns: Vec<SpawnRecord>,
    /// In order of time.
    pub cues: Vec<CueRecord>,
    pub results: Vec<ChangeRecord>,
    pub checkpoint: bool,
    pub skippable: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub enum OnFail {
    Fail,
    Continue,
    Retry,
    Goto(u32),
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct BranchRecord {
    pub when: Vec<Row>,
    pub to: Option<u32>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct SpawnRecord {
    pub entity: String,
    pub target: Option<Link<Target>>,
    pub points: Option<Link<SpawnPoints>>,
    pub count: u32,
    pub tag: Option<Link<Signal>>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct CueRecord {
    /// In microseconds.
    pub at: u64,
    pub name: String,
    pub effect: Option<Link<Effect>>,
    pub points: Option<Link<SpawnPoints>>,
    pub lasting: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct StageTrackRecord {
    pub signal: Link<Signal>,
    pub falling: bool,
    pub repeat: bool,
    pub hysteresis: f64,
    pub mission: Option<Link<Mission>>,
    pub stages: Vec<StageRecord>,
    pub renames: Renames,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct StageRecord {
    pub id: String,
    pub at: f64,
    pub effect: Option<Link<Effect>>,
    pub points: Option<Link<SpawnPoints>>,
    pub results: Vec<ChangeRecord>,
    pub on_leave: Vec<ChangeRecord>,
}

/// The section's shared list holds the items to collect that only missions give.
#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct MissionRecord {
    pub title: String,
    pub description: String,
    pub giver: String,
    pub turn_in: String,
    pub requires: Vec<Row>,
    pub objectives: Vec<ObjectiveRecord>,
    pub renames: Renames,
    pub encounter: Option<Link<Encounter>>,
    pub xp: u64,
    pub grants: Vec<Grant>,
    pub results: Vec<ChangeRecord>,
    pub repeatable: bool,
    pub external: bool,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct ObjectiveRecord {
    pub id: String,
    pub text: String,
    pub goal: GoalRecord,
    pub count: u32,
    pub optional: bool,
    pub party_radius: Option<f64>,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub enum GoalRecord {
    Kill(Link<Target>),
    Collect(Link<Item>),
    Signal(Link<Signal>),
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy)]
pub enum Grant {
    Item(Link<Item>, u32),
    Currency(Link<Currency>, u32),
    Loot(Link<LootTable>),
    FollowUp(Link<Mission>),
}
