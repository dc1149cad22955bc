//! Named numbers, and the rule by which modifiers combine.

use super::format::{ArchivedStatModifierRecord, ArchivedStatRecord, StatRecord};
use super::limits::clamp_to;

kind! {
    /// A named number that statuses, skills and gear can change.
    Stat { section: "stats", noun: "stat", record: StatRecord }
}

impl ArchivedStatRecord {
    pub(crate) fn clamp(&self, value: f64) -> f64 {
        let value = self.min.as_ref().map_or(value, |min| value.max(min.into()));
        self.max.as_ref().map_or(value, |max| value.min(max.into()))
    }
}

impl Stat {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }

    /// The value before any modifier.
    pub fn base(&self) -> f64 {
        self.0.base.into()
    }

    /// The least that modifiers can bring it to.
    pub fn min(&self) -> Option<f64> {
        self.0.min.as_ref().map(f64::from)
    }

    /// The most that modifiers can bring it to.
    pub fn max(&self) -> Option<f64> {
        self.0.max.as_ref().map(f64::from)
    }

    /// Whether less is an improvement.
    pub fn lower_is_better(&self) -> bool {
        self.0.lower_is_better
    }

    /// Holds `value` between [`min`](Self::min) and [`max`](Self::max).
    pub fn clamp(&self, value: f64) -> f64 {
        self.0.clamp(value)
    }
}

/// A change to a stat. However many are combined, and in whatever order, the stat is
/// `(base + sum of adds) * product of multipliers`. Results saturate, so they are always finite.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Modifier {
    /// Added to the base, in the stat's own unit.
    pub add: f64,
    /// Multiplies the base and all the additions.
    pub multiply: f64,
}

impl Modifier {
    /// Changes nothing.
    pub const NONE: Self = Self::new(0.0, 1.0);

    /// Adds `add`, then multiplies by `multiply`.
    pub const fn new(add: f64, multiply: f64) -> Self {
        Self { add, multiply }
    }

    /// `count` ranks or stacks of this one.
    #[must_use]
    pub fn stacked(self, count: u32) -> Self {
        Self::new(finite(self.add * f64::from(count)), finite(libm::pow(self.multiply, count.into())))
    }

    /// This one and `other` together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self::new(finite(self.add + other.add), finite(self.multiply * other.multiply))
    }

    /// The stat's value, given its base.
    pub fn apply(self, base: f64) -> f64 {
        finite(finite(base + self.add) * self.multiply)
    }
}

impl Default for Modifier {
    fn default() -> Self {
        Self::NONE
    }
}

fn finite(value: f64) -> f64 {
    clamp_to(value, f64::MIN..=f64::MAX)
}

impl ArchivedStatModifierRecord {
    pub(crate) fn modifier(&self) -> Modifier {
        Modifier::new(self.add.into(), self.multiply.into())
    }
}
