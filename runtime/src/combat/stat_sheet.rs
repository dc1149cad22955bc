//! One character's stats.

use std::sync::Arc;

use super::limits::saved_capacity;
use super::reserved::{Reserved, clone_by_field};
use super::save::v1;
use super::{Modifier, Stat};
use crate::bundle::link::Link;
use crate::save::{Adjustments, Version};
use crate::time::micros;
use crate::{Adjustment, Bundle, Error, Handle};

/// One character's stats: bases, and modifiers from sources that can be removed or can expire.
///
/// A source is any number that the game picks, such as one for each skill tree and equipment slot.
#[derive(Debug)]
pub struct StatSheet {
    bundle: Bundle,
    capacity: usize,
    entries: Reserved<Vec<Entry>>,
    adjustments: Arc<[Adjustment]>,
}

clone_by_field!(StatSheet { bundle, capacity, entries, adjustments });

#[derive(Debug, Clone, Copy)]
struct Entry {
    stat: Link<Stat>,
    change: Change,
}

#[derive(Debug, Clone, Copy)]
enum Change {
    Base(f64),
    Modifier { source: u64, modifier: Modifier, micros_left: Option<u64> },
}

impl Change {
    /// `None` for a base.
    fn source(self) -> Option<u64> {
        match self {
            Self::Base(_) => None,
            Self::Modifier { source, .. } => Some(source),
        }
    }
}

/// A [`StatSheet`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct StatSheetSnapshot(v1::StatSheetSnapshot);
save_versions!(StatSheetSnapshot: 1 => v1::StatSheetSnapshot);

impl StatSheet {
    /// Every stat at its base. It allocates again only to hold more than `capacity` bases and modifiers.
    pub fn new(bundle: &Bundle, capacity: usize) -> Self {
        Self { bundle: bundle.clone(), capacity, entries: Reserved::new(capacity), adjustments: Arc::default() }
    }

    /// Replaces the base that content gives `stat`.
    ///
    /// # Errors
    /// The handle is from another bundle, or `base` is not finite.
    pub fn set_base(&mut self, stat: Handle<Stat>, base: f64) -> Result<(), Error> {
        self.put(self.bundle.link(stat)?, Change::Base(base))
    }

    /// Sets what `source` does to `stat`, for `seconds` or else until it is removed.
    ///
    /// # Errors
    /// The handle is from another bundle, or a number is not finite.
    pub fn set(
        &mut self,
        source: u64,
        stat: Handle<Stat>,
        modifier: Modifier,
        seconds: Option<f64>,
    ) -> Result<(), Error> {
        if seconds.is_some_and(|seconds| !seconds.is_finite()) {
            return Err(Error::InvalidArgument { reason: "a modifier's time must be finite; `None` never runs out" });
        }
        self.put(self.bundle.link(stat)?, Change::Modifier { source, modifier, micros_left: seconds.map(micros) })
    }

    fn put(&mut self, stat: Link<Stat>, change: Change) -> Result<(), Error> {
        let is_finite = match change {
            Change::Base(base) => base.is_finite(),
            Change::Modifier { modifier, .. } => modifier.add.is_finite() && modifier.multiply.is_finite(),
        };
        if !is_finite {
            return Err(Error::InvalidArgument { reason: "a stat's base and modifiers must be finite" });
        }
        match self.entries.iter_mut().find(|entry| entry.stat == stat && entry.change.source() == change.source()) {
            Some(entry) => entry.change = change,
            None => self.entries.push(Entry { stat, change }),
        }
        self.drop_expired(0);
        Ok(())
    }

    /// Removes every modifier of one source.
    pub fn remove(&mut self, source: u64) {
        self.entries.retain(|entry| entry.change.source() != Some(source));
    }

    /// Lets `dt` seconds pass, removing the modifiers that run out.
    pub fn tick(&mut self, dt: f64) {
        self.drop_expired(micros(dt));
    }

    fn drop_expired(&mut self, passed: u64) {
        self.entries.retain_mut(|entry| {
            let Change::Modifier { micros_left: Some(left), .. } = &mut entry.change else { return true };
            *left = left.saturating_sub(passed);
            *left > 0
        });
    }

    /// The base with every modifier applied, held to the stat's limits.
    ///
    /// # Errors
    /// The handle is from another bundle.
    pub fn value(&self, stat: Handle<Stat>) -> Result<f64, Error> {
        let stat = self.bundle.link(stat)?;
        let record = self.bundle.record(stat);
        let mut base = record.base.into();
        let mut total = Modifier::NONE;
        for entry in self.entries.iter().filter(|entry| entry.stat == stat) {
            match entry.change {
                Change::Base(own) => base = own,
                Change::Modifier { modifier, .. } => total = total.and(modifier),
            }
        }
        Ok(record.clamp(total.apply(base)))
    }

    /// Captures the state, naming stats by id. Allocates.
    pub fn snapshot(&self) -> StatSheetSnapshot {
        let entries = self.entries.iter().map(|entry| v1::StatEntry {
            stat: self.bundle.id_of(entry.stat).into(),
            change: match entry.change {
                Change::Base(base) => v1::StatChange::Base(base),
                Change::Modifier { source, modifier: Modifier { add, multiply }, micros_left } => {
                    v1::StatChange::Modifier { source, modifier: v1::Modifier { add, multiply }, micros_left }
                }
            },
        });
        let capacity = saved_capacity(self.capacity);
        StatSheetSnapshot(v1::StatSheetSnapshot { version: Version, capacity, entries: entries.collect() })
    }

    /// Continues from a snapshot, under any later content, with the same room up to 65,535. What it
    /// held for stats that are gone is dropped, and listed in [`adjustments`](Self::adjustments).
    ///
    /// # Errors
    /// The snapshot holds a number that is not finite.
    pub fn restore(bundle: &Bundle, snapshot: &StatSheetSnapshot) -> Result<Self, Error> {
        let mut sheet = Self::new(bundle, snapshot.0.capacity.into());
        let mut adjustments = Adjustments::default();
        for entry in &snapshot.0.entries {
            let Ok(stat) = bundle.find_link(&entry.stat) else {
                adjustments.add("stat", &entry.stat, crate::Change::Removed, 1);
                continue;
            };
            let change = match entry.change {
                v1::StatChange::Base(base) => Change::Base(base),
                v1::StatChange::Modifier { source, modifier, micros_left } => {
                    Change::Modifier { source, modifier: Modifier::new(modifier.add, modifier.multiply), micros_left }
                }
            };
            sheet.put(stat, change).map_err(|_| Error::bad_snapshot("one of its numbers is not finite"))?;
        }
        sheet.adjustments = adjustments[..].into();
        Ok(sheet)
    }

    /// Moves to a rebuilt bundle, by the rules of [`restore`](Self::restore). Allocates.
    ///
    /// # Errors
    /// None: it has the signature of every other state's `retune`.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}
