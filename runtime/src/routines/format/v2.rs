//! The sections of routines and stations, which format 2 brought in. Times are microseconds.

use rkyv::{Archive, Serialize};

use crate::bundle::link::Link;
use crate::combat::Stat;
use crate::loot::Item;
use crate::loot::format::NameRecord;
use crate::missions::Unlock;
use crate::routines::{Need, Place};

/// The most stops in a routine.
pub const MAX_STOPS: usize = 1024;
/// The most needs of one resident.
pub const MAX_NEEDS: usize = 64;
/// The shortest cycle of a routine.
pub const MIN_CYCLE: u64 = 1_000_000;
/// The most workers at one station.
pub const MAX_WORKERS: usize = 256;

#[derive(Archive, Serialize, Clone)]
pub struct NeedRecord {
    pub name: NameRecord,
    pub min: f64,
    pub max: f64,
    pub start: f64,
    /// What it loses in a second.
    pub decay: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct PlaceRecord {
    pub name: NameRecord,
    pub position: [f64; 3],
}

#[derive(Archive, Serialize, Clone)]
pub struct RoutineRecord {
    pub cycle: u64,
    pub stops: Vec<StopRecord>,
    /// In id order.
    pub needs: Vec<Link<Need>>,
    pub cost: u32,
    /// Metres a second, for a resident that has been led off its routine and goes back to it.
    pub speed: f64,
}

#[derive(Archive, Serialize, Clone)]
pub struct StopRecord {
    pub place: Link<Place>,
    /// Empty for none.
    pub activity: String,
    /// When it really arrives. A late stop may be past the end of the cycle.
    pub arrive: u64,
    /// The length of the journey to it.
    pub travel: u64,
    /// One for each of the routine's needs.
    pub refills: Vec<f64>,
}

#[derive(Archive, Serialize, Clone)]
pub struct PopulationRecord {
    pub near_radius: f64,
    pub far_radius: f64,
    pub max_switches: u32,
    pub budget: Option<u32>,
}

#[derive(Archive, Serialize, Clone)]
pub struct StationRecord {
    pub name: NameRecord,
    pub base_rate: f64,
    pub rate_per_stat: f64,
    pub efficiency: f64,
    pub slots: u32,
    pub stat: Option<Link<Stat>>,
    pub takes: Vec<StackRecord>,
    pub gives: Vec<StackRecord>,
    /// `u32::MAX` for no limit.
    pub capacity: u32,
    pub unlock: Option<Link<Unlock>>,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub struct StackRecord {
    pub item: Link<Item>,
    pub count: u32,
}
