//! One character's XP.

use std::ops::Range;

use super::format::XpCurveRecord;
use super::{LevelProgress, XpCurve, save};
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error};

/// A character's lifetime XP on one curve. Only snapshots allocate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Experience {
    curve: XpCurve,
    total: u64,
    /// The highest level that `grant` has returned, or the level that the character started at.
    /// `None` while neither the save nor the content can say what its level is.
    reported: Option<u32>,
    adjustments: Adjustments,
}

/// An [`Experience`] as a save holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ExperienceSnapshot(save::v2::ExperienceSnapshot);

save_versions!(ExperienceSnapshot: 1 => save::v1::ExperienceSnapshot, 2 => save::v2::ExperienceSnapshot);

impl Experience {
    /// Starts at the curve's first level.
    pub fn new(curve: &XpCurve) -> Self {
        Self {
            curve: curve.clone(),
            total: 0,
            reported: Some(curve.start_level()),
            adjustments: Adjustments::default(),
        }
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

    /// Adds XP and returns each level reached for the first time, in order.
    ///
    /// Every level is returned exactly once, however the curve is patched. Levels that a cheaper curve has brought
    /// come with the next call, even for 0 XP. Levels that a dearer curve took away do not come again.
    pub fn grant(&mut self, xp: u64) -> Range<u32> {
        self.total = self.total.saturating_add(xp);
        let level = self.level();
        let Some(before) = self.reported else { return level..level };
        let after = before.max(level);
        self.reported = Some(after);
        before.saturating_add(1)..after.saturating_add(1)
    }

    /// Captures the state, naming the curve by id.
    pub fn snapshot(&self) -> ExperienceSnapshot {
        ExperienceSnapshot(save::v2::ExperienceSnapshot {
            version: Version,
            curve: self.curve.id().into(),
            total: self.total,
            level: self.reported.map(|_| self.level()),
            reported: self.reported,
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one. Lifetime XP is kept, and the level follows the
    /// curve as it is now. Call `grant(0)` afterwards to get any levels that the patch has brought.
    ///
    /// If the curve is gone, the character stays at its level and goes on gathering XP, until content has the curve again.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn restore(bundle: &Bundle, snapshot: &ExperienceSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        let mut adjustments = Adjustments::default();
        let curve: XpCurve = bundle.lookup_or_empty(&saved.curve, &mut adjustments, || XpCurveRecord {
            start_level: saved.level.unwrap_or(1).clamp(1, u32::MAX - 1),
            totals: vec![0],
        })?;
        let level = curve.progress(saved.total).level;
        let saved_level = saved.level.unwrap_or(level);
        adjustments.add("level", curve.id(), Change::Granted, level.saturating_sub(saved_level).into());
        adjustments.add("level", curve.id(), Change::Reduced, saved_level.saturating_sub(level).into());
        let reported = saved.reported.or((!curve.bundle().is_placeholder()).then_some(level));
        Ok(Self { curve, total: saved.total, reported, adjustments })
    }

    /// Whether its curve was gone from the content that it was restored under. [`curve`](Self::curve) is then an empty
    /// one with the same id.
    pub fn is_removed(&self) -> bool {
        self.curve.bundle().is_placeholder()
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}
