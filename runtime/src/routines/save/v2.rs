//! Version 2 of the saves of residents and stations, which is the first. Times are microseconds.

use crate::save::Version;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ResidentsSnapshot {
    pub version: Version<2>,
    pub population: String,
    pub now: u64,
    pub last_serial: u32,
    /// Room that was reserved past the last slot.
    pub spare: u16,
    pub slots: Vec<Option<Resident>>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Resident {
    pub serial: u32,
    pub routine: String,
    pub delay: i64,
    pub places: Vec<(String, [f64; 3])>,
    pub needs: Vec<Need>,
    pub is_near: bool,
    pub is_pinned: bool,
    pub position: Option<[f64; 3]>,
    pub stray: Option<Stray>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Need {
    pub need: String,
    pub level: f64,
    /// The level that `level` was worked out from, and its time. Going on from these gives the same bits as not saving.
    pub origin: (f64, u64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stray {
    pub offset: [f64; 3],
    pub since: u64,
    pub length: u64,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StationSnapshot {
    pub version: Version<2>,
    pub station: String,
    pub workers: Vec<f64>,
    pub efficiency: f64,
    /// Of the cycle under way, out of 10^18.
    pub progress: u64,
    pub inputs: Vec<(String, u32)>,
    pub outputs: Vec<(String, u32)>,
}
