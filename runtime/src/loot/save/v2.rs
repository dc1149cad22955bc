//! Version 2 of loot's saves.

use crate::save::Version;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GearSnapshot {
    pub version: Version<2>,
    pub catalog: String,
    pub level: u32,
    pub maker: Option<String>,
    pub base: String,
    pub rarity: String,
    pub unique: Option<String>,
    /// Each filled slot, with its part.
    pub parts: Vec<(String, String)>,
    /// Each affix, with how far up its range its first stat landed.
    pub affixes: Vec<(String, f64)>,
    /// For affixes with several stats: the affix, the stat, and how far up its range that landed.
    pub rolls: Vec<(String, String, f64)>,
    /// For readers that have no bundle. Restoring works them out afresh.
    pub stats: Vec<(String, f64)>,
}

#[cfg(feature = "serde")]
impl From<super::v1::GearSnapshot> for GearSnapshot {
    fn from(old: super::v1::GearSnapshot) -> Self {
        let super::v1::GearSnapshot { version: Version, catalog, level, maker, base, rarity, parts, affixes, stats } =
            old;
        let rolls = Vec::new();
        Self { version: Version, catalog, level, maker, base, rarity, unique: None, parts, affixes, rolls, stats }
    }
}
