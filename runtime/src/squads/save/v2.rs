//! Version 2 of a squad's save, which is the first. Times are microseconds.

use crate::combat::{TargetId, WeaponSnapshot};
use crate::save::Version;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SquadSnapshot {
    pub version: Version<2>,
    pub squad: String,
    pub team: Option<u32>,
    pub rng: u64,
    pub until_think: u64,
    pub arena_time: u64,
    pub members: Vec<Member>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Member {
    pub role: String,
    /// The weapon that the role had. The game may have given the member another.
    pub issued: String,
    pub weapon: WeaponSnapshot,
    pub tag: u64,
    pub position: [f64; 3],
    pub health: f64,
    pub threats: Vec<Threat>,
    pub activity: Activity,
    pub is_crouching: bool,
    /// Its position and its facing.
    pub point: Option<([f64; 3], f64)>,
    pub peek: Option<[f64; 3]>,
    pub aim: Option<[f64; 3]>,
    pub stance_left: u64,
    pub until_search: u64,
    pub until_flush: u64,
    pub until_attack: u64,
    pub until_trigger: Option<u64>,
    pub shots_left: u32,
    pub exposed_for: u64,
    pub stalled_for: u64,
    pub closest: Option<f64>,
    pub suppressed_for: u64,
    pub has_fallen_back: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Threat {
    pub enemy: Body,
    pub position: [f64; 3],
    pub age: u64,
    pub trust: f64,
    pub is_firsthand: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Body {
    Target(TargetId),
    Tag(u64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Activity {
    Idle,
    Moving,
    Hiding,
    Peeking,
    WithoutCover,
    Down,
}
