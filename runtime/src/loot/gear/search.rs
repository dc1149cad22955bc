//! Interval analysis of one stat: the sum of some additions times the product of some multipliers.
//!
//! Intervals alone can raise a false alarm, since one part may bring both the worst addition and
//! the best multiplier. So where they cannot rule a bad value out, the choices are split until
//! either they can or a real roll reaches it.

#![allow(missing_docs)]

use super::affix_sets::AffixSet;
use super::changes::StatChange;

/// Which end of the range of values is being searched for.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Lowest,
    Highest,
}

impl End {
    /// Orders values so that this end comes first.
    pub fn order(self, a: f64, b: f64) -> std::cmp::Ordering {
        if self == Self::Lowest { a.total_cmp(&b) } else { b.total_cmp(&a) }
    }
}

/// One choice that a roll makes, such as the part in a slot.
pub struct Stage {
    /// The different changes that it can make, each with the position of a choice that makes it.
    options: Vec<(usize, StatChange)>,
    least: StatChange,
    most: StatChange,
}

impl Stage {
    pub fn of_affixes(sets: &[AffixSet]) -> Self {
        Self::new(
            sets.iter().map(|set| set.iter().fold(StatChange::NONE, |sum, (_, change)| sum.and(*change))).enumerate(),
        )
    }

    /// As `new`, keeping only the options that can be part of the least or the most value.
    pub(super) fn of_extremes(changes: impl IntoIterator<Item = StatChange>) -> Self {
        let mut stage = Self::new(changes.into_iter().enumerate());
        if stage.options.len() > 2 {
            // They are sorted by addition. From either end, each that is kept has a new least or most multiplier.
            let mut is_kept = vec![false; stage.options.len()];
            let multipliers = stage.options.iter().map(|(_, change)| change.multiply).enumerate();
            let mut keep_records = |multipliers: &mut dyn Iterator<Item = (usize, f64)>| {
                let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
                for (index, multiplier) in multipliers {
                    is_kept[index] |= multiplier < least || multiplier > most;
                    least = least.min(multiplier);
                    most = most.max(multiplier);
                }
            };
            keep_records(&mut multipliers.clone());
            keep_records(&mut multipliers.rev());
            // Among equal additions, only the two ends count.
            let options = &stage.options;
            let has_add =
                |index: Option<usize>, add: f64| index.and_then(|it| options.get(it)).is_some_and(|it| it.1.add == add);
            let is_inside =
                |index: usize, add: f64| has_add(index.checked_sub(1), add) && has_add(Some(index + 1), add);
            let kept = options.iter().enumerate().filter(|(index, it)| is_kept[*index] && !is_inside(*index, it.1.add));
            stage.options = kept.map(|(_, option)| *option).collect();
        }
        stage
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.least == StatChange::NONE && self.most == StatChange::NONE
    }

    /// There is at least one option, and no multiplier is negative.
    pub fn new(options: impl IntoIterator<Item = (usize, StatChange)>) -> Self {
        let mut options: Vec<_> = options.into_iter().collect();
        options.sort_by(|(_, a), (_, b)| a.add.total_cmp(&b.add).then(a.multiply.total_cmp(&b.multiply)));
        options.dedup_by_key(|(_, change)| *change);
        let extreme = |pick: fn(f64, f64) -> f64| {
            let both = |a: StatChange, b: StatChange| StatChange {
                add: pick(a.add, b.add),
                multiply: pick(a.multiply, b.multiply),
            };
            options.iter().map(|(_, change)| *change).reduce(both).unwrap_or(StatChange::NONE)
        };
        Self { least: extreme(f64::min), most: extreme(f64::max), options }
    }
}

pub enum Verdict {
    Safe,
    /// The choice at each stage, and the value that they reach before rounding and bounds.
    Reaches(Vec<usize>, f64),
    GaveUp,
}

pub struct Search<'a> {
    pub end: End,
    /// Whether a value is past `end` of the allowed range. If one is, so is any further that way.
    pub is_bad: &'a dyn Fn(f64) -> bool,
    /// Options that may still be looked at.
    pub budget: &'a mut usize,
}

impl Search<'_> {
    /// The value at one end, found by asking for a roll that beats the best so far until none does.
    pub(super) fn furthest(end: End, start: StatChange, stages: &[&Stage], budget: &mut usize) -> f64 {
        let mut best = None;
        loop {
            // Rolls that tie but for the order of their rounding are not worth telling apart.
            let beats =
                |value: f64, best: f64| end.order(value, best).is_lt() && (value - best).abs() > 1e-14 * best.abs();
            let mut search = Search { end, is_bad: &|value| best.is_none_or(|best| beats(value, best)), budget };
            match search.run(start, stages) {
                Verdict::Reaches(_, value) => best = Some(value),
                Verdict::Safe => return best.unwrap_or_default(),
                Verdict::GaveUp => return search.bound(start, stages),
            }
        }
    }

    /// It recurses once for each stage, and a catalog has at most 15.
    pub fn run(&mut self, so_far: StatChange, stages: &[&Stage]) -> Verdict {
        let bound = self.bound(so_far, stages);
        if !(self.is_bad)(bound) {
            return Verdict::Safe;
        }
        let Some((stage, rest)) = stages.split_first() else { return Verdict::Reaches(Vec::new(), bound) };
        let Some(budget) = self.budget.checked_sub(stage.options.len()) else { return Verdict::GaveUp };
        *self.budget = budget;
        let bounded = |(choice, change): &(usize, StatChange)| {
            let next = so_far.and(*change);
            (self.bound(next, rest), *choice, next)
        };
        // The worst first, so that the roll that is reported shows how far the stat goes.
        let mut options: Vec<_> = stage.options.iter().map(bounded).filter(|it| (self.is_bad)(it.0)).collect();
        options.sort_by(|a, b| self.end.order(a.0, b.0));
        for (_, choice, next) in options {
            match self.run(next, rest) {
                Verdict::Safe => {}
                Verdict::Reaches(mut choices, value) => {
                    choices.insert(0, choice);
                    return Verdict::Reaches(choices, value);
                }
                Verdict::GaveUp => return Verdict::GaveUp,
            }
        }
        Verdict::Safe
    }

    /// No roll goes further than this. It repeats a roll's own operations in their order, and
    /// rounding never reverses an order, so that holds in floating point too.
    fn bound(&self, so_far: StatChange, stages: &[&Stage]) -> f64 {
        let (least, most) =
            stages.iter().fold((so_far, so_far), |(least, most), stage| (least.and(stage.least), most.and(stage.most)));
        match self.end {
            End::Lowest => (least.add * least.multiply).min(least.add * most.multiply),
            End::Highest => (most.add * least.multiply).max(most.add * most.multiply),
        }
    }
}
