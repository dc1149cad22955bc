//! One character's XP.

use std::ops::Range;

use super::{LevelProgress, XpCurve};
use crate::{Bundle, Error};

/// A character's lifetime XP on one curve. Only snapshots allocate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Experience {
    curve: XpCurve,
    total: u64,
}

/// An [`Experience`] as a save holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ExperienceSnapshot {
    version: u32,
    curve: String,
    total: u64,
}

const SNAPSHOT_VERSION: u32 = 1;

impl Experience {
    /// Starts at the curve's first level.
    pub fn new(curve: &XpCurve) -> Self {
        Self { curve: curve.clone(), total: 0 }
    }

    /// The curve that it follows.
    pub fn curve(&self) -> &XpCurve {
        &self.curve
    }

    /// Lifetime XP. It goes on rising at the last level, so a later, longer curve honours it.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The current level.
    pub fn level(&self) -> u32 {
        self.progress().level
    }

    /// The current level and how far into it.
    pub fn progress(&self) -> LevelProgress {
        self.curve.progress(self.total)
    }

    /// Adds XP and returns each level gained, in order.
    pub fn grant(&mut self, xp: u64) -> Range<u32> {
        let before = self.level();
        self.total = self.total.saturating_add(xp);
        before + 1..self.level() + 1
    }

    /// Captures the state, naming the curve by id.
    pub fn snapshot(&self) -> ExperienceSnapshot {
        ExperienceSnapshot { version: SNAPSHOT_VERSION, curve: self.curve.id().into(), total: self.total }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one. Lifetime XP is kept, so the
    /// level follows the curve as it is now.
    ///
    /// # Errors
    /// The snapshot is from a later release, or its curve is not in `bundle`.
    pub fn restore(bundle: &Bundle, snapshot: &ExperienceSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        Ok(Self { curve: bundle.lookup(&snapshot.curve)?, total: snapshot.total })
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }
}
