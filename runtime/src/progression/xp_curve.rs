//! How much XP each level takes.

use super::format::{ArchivedXpCurveRecord, XpCurveRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// The XP that each level takes, baked into a table of lifetime totals.
    XpCurve { section: "xp_curves", noun: "XP curve", record: XpCurveRecord }
}

impl Verify for ArchivedXpCurveRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        require(self.totals.first().is_some_and(|first| *first == 0), "its first total is not 0")?;
        // With no early exit, several are compared at once.
        let falls = self.totals.array_windows().fold(false, |falls, [before, total]| falls | (total <= before));
        require(!falls, "its totals do not rise")?;
        let levels = u64::from(self.start_level.to_native()) + self.totals.len() as u64;
        require(self.start_level > 0 && levels <= u32::MAX.into(), "its levels are out of range")
    }
}

/// Where a lifetime XP total stands on a curve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelProgress {
    /// The highest level that the total reaches.
    pub level: u32,
    /// XP earned since reaching it; 0 at the last level.
    pub surplus: u64,
    /// XP that leaving it costs; 0 at the last level.
    pub cost: u64,
}

impl LevelProgress {
    /// How full an XP bar is, from 0 to 1. It is 1 at the last level.
    pub fn fraction(&self) -> f64 {
        if self.cost == 0 { 1.0 } else { self.surplus as f64 / self.cost as f64 }
    }
}

impl XpCurve {
    /// The level of a character with no XP.
    pub fn start_level(&self) -> u32 {
        self.0.start_level.to_native()
    }

    /// The last level.
    pub fn max_level(&self) -> u32 {
        self.start_level() + (self.0.totals.len() as u32 - 1)
    }

    /// The lifetime XP at which `level` is reached. Levels outside the curve count as its nearest end.
    pub fn total(&self, level: u32) -> u64 {
        let level = level.clamp(self.start_level(), self.max_level());
        self.0.totals[(level - self.start_level()) as usize].to_native()
    }

    /// The XP that leaving `level` costs: 0 from the last level up, and that of the first level below it.
    pub fn cost(&self, level: u32) -> u64 {
        let level = level.max(self.start_level());
        self.total(level.saturating_add(1)) - self.total(level)
    }

    /// The level that a lifetime total of `xp` reaches, and how far into it. Allocates nothing.
    pub fn progress(&self, xp: u64) -> LevelProgress {
        let reached = self.0.totals.partition_point(|total| *total <= xp);
        let level = self.start_level() + (reached as u32 - 1);
        let cost = self.cost(level);
        LevelProgress { level, surplus: (xp - self.total(level)).min(cost), cost }
    }
}
