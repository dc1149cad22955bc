//! Version 1 of loot's saves.

use crate::save::Version;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PitySnapshot {
    pub version: Version<1>,
    pub misses: Vec<(String, u32)>,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub struct GearSnapshot {
    pub version: Version<1>,
    pub catalog: String,
    pub level: u32,
    pub maker: Option<String>,
    pub base: String,
    pub rarity: String,
    pub parts: Vec<(String, String)>,
    pub affixes: Vec<(String, f64)>,
    pub stats: Vec<(String, f64)>,
}
