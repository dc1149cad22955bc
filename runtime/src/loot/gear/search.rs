//! Interval analysis of one stat: the sum of some additions times the product of some multipliers.
//!
//! Intervals alone can raise a false alarm, since one part may bring both the worst addition and
//! the best multiplier. So where they cannot rule a bad value out, the choices are split until
//! either they can or a real roll reaches it.

#![allow(missing_docs)]

use std::ops::RangeInclusive;

use super::format::Change;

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
    options: Vec<(usize, Change)>,
    least: Change,
    most: Change,
}

impl Stage {
    pub fn of_affixes(sets: &[AffixSet]) -> Self {
        Self::new(sets.iter().map(|set| set.iter().fold(Change::NONE, |sum, (_, change)| sum.and(*change))).enumerate())
    }

    /// There is at least one option, and no multiplier is negative.
    pub fn new(options: impl IntoIterator<Item = (usize, Change)>) -> Self {
        let mut options: Vec<_> = options.into_iter().collect();
        options.sort_by(|(_, a), (_, b)| a.add.total_cmp(&b.add).then(a.multiply.total_cmp(&b.multiply)));
        options.dedup_by_key(|(_, change)| *change);
        let extreme = |pick: fn(f64, f64) -> f64| {
            let both =
                |a: Change, b: Change| Change { add: pick(a.add, b.add), multiply: pick(a.multiply, b.multiply) };
            options.iter().map(|(_, change)| *change).reduce(both).unwrap_or(Change::NONE)
        };
        Self { least: extreme(f64::min), most: extreme(f64::max), options }
    }
}

/// An affix on the stat being searched.
#[derive(Clone, Copy)]
pub struct AffixRange {
    pub affix: usize,
    pub multiplies: bool,
    pub min: f64,
    pub max: f64,
}

/// Affixes, each with the change that it rolled.
pub type AffixSet = Vec<(usize, Change)>;

/// For each number of additions and multipliers that a stat can get, the sets that go furthest.
/// `candidates` has `None` for each affix on another stat, and `counts` is the rarity's.
pub fn furthest_affixes(
    candidates: impl Iterator<Item = Option<AffixRange>>,
    counts: RangeInclusive<u8>,
    end: End,
) -> Vec<AffixSet> {
    let mut total = 0usize;
    let own: Vec<_> = candidates.inspect(|_| total += 1).flatten().collect();
    let furthest = |multiplies: bool, end: End| -> AffixSet {
        let rolled = |range: &AffixRange| (range.affix, if end == End::Lowest { range.min } else { range.max });
        let mut rolls: Vec<_> = own.iter().filter(|range| range.multiplies == multiplies).map(rolled).collect();
        rolls.sort_by(|a, b| end.order(a.1, b.1));
        rolls.into_iter().map(|(affix, value)| (affix, Change::of_affix(multiplies, value))).collect()
    };
    // When other stats' affixes cannot make up the rarity's fewest, this stat's must.
    let fewest = total.min((*counts.start()).into()).saturating_sub(total - own.len());
    let most = usize::from(*counts.end());

    let (adds, mut sets) = (furthest(false, end), Vec::new());
    // The sum may be of either sign, so both the smallest and the largest multipliers count.
    for multipliers in [furthest(true, End::Lowest), furthest(true, End::Highest)] {
        for added in 0..=most.min(adds.len()) {
            let counts = fewest.saturating_sub(added)..=multipliers.len().min(most - added);
            sets.extend(counts.map(|multiplied| [&adds[..added], &multipliers[..multiplied]].concat()));
        }
    }
    sets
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
    pub(super) fn furthest(end: End, start: Change, stages: &[&Stage], budget: &mut usize) -> f64 {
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
    pub fn run(&mut self, so_far: Change, stages: &[&Stage]) -> Verdict {
        let bound = self.bound(so_far, stages);
        if !(self.is_bad)(bound) {
            return Verdict::Safe;
        }
        let Some((stage, rest)) = stages.split_first() else { return Verdict::Reaches(Vec::new(), bound) };
        let Some(budget) = self.budget.checked_sub(stage.options.len()) else { return Verdict::GaveUp };
        *self.budget = budget;
        let bounded = |(choice, change): &(usize, Change)| {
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
    fn bound(&self, so_far: Change, stages: &[&Stage]) -> f64 {
        let (least, most) =
            stages.iter().fold((so_far, so_far), |(least, most), stage| (least.and(stage.least), most.and(stage.most)));
        match self.end {
            End::Lowest => (least.add * least.multiply).min(least.add * most.multiply),
            End::Highest => (most.add * least.multiply).max(most.add * most.multiply),
        }
    }
}
