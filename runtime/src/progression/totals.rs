//! Modifiers merged stat by stat.

use crate::combat::{Modifier, Stat};
use crate::{Bundle, Handle};

/// One modifier for each stat of a bundle.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct ModifierTotals(Vec<Modifier>);

impl ModifierTotals {
    pub fn new(bundle: &Bundle) -> Self {
        Self(vec![Modifier::NONE; bundle.records::<Stat>().len()])
    }

    pub fn clear(&mut self) {
        self.0.fill(Modifier::NONE);
    }

    /// Adds `count` ranks or stacks of modifiers from the same bundle.
    pub fn add(&mut self, modifiers: impl Iterator<Item = (Handle<Stat>, Modifier)>, count: u32) {
        for (stat, modifier) in modifiers {
            if let Some(total) = self.0.get_mut(stat.index()) {
                *total = total.and(modifier.stacked(count));
            }
        }
    }

    /// The stats that are changed, in id order.
    pub fn iter<'a>(&'a self, bundle: &'a Bundle) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        bundle.handles().zip(self.0.iter().copied()).filter(|(_, total)| *total != Modifier::NONE)
    }
}
