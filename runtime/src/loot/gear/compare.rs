//! Comparing two pieces of gear.

use std::cmp::Ordering;

use super::Gear;
use crate::combat::Stat;
use crate::{Bundle, Handle};

/// Scores this close are equal.
const TOLERANCE: f64 = 1e-9;

/// How a candidate compares with the gear that it might replace.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GearComparison {
    /// The candidate's score less the current gear's.
    pub score_delta: f64,
    /// `Greater` when the candidate is better. Scores within 1e-9 are equal.
    pub verdict: Ordering,
}

impl GearComparison {
    pub(crate) fn of_scores(current: f64, candidate: f64) -> Self {
        let score_delta = candidate - current;
        let verdict = if score_delta.abs() <= TOLERANCE { Ordering::Equal } else { score_delta.total_cmp(&0.0) };
        Self { score_delta, verdict }
    }
}

/// How one stat differs between two pieces of gear.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StatDelta {
    /// The stat.
    pub stat: Handle<Stat>,
    /// The candidate's value less the current gear's. A missing stat counts as 0.
    pub delta: f64,
    /// `Greater` when the candidate is better in it, allowing for `lower_is_better`.
    pub verdict: Ordering,
}

impl Gear {
    /// The sum of its stats, with those where lower is better negated. To weigh them differently,
    /// use a `GearScore`.
    pub fn score(&self) -> f64 {
        self.weighted_score(|_| 1.0)
    }

    /// Compares `candidate` with this by [`score`](Self::score).
    pub fn compare(&self, candidate: &Self) -> GearComparison {
        GearComparison::of_scores(self.score(), candidate.score())
    }

    /// Each stat that either has, in id order. Gear from different bundles has no stat in common.
    pub fn deltas<'a>(&'a self, candidate: &'a Self) -> impl Iterator<Item = StatDelta> {
        let (mut ours, mut theirs) = (self.stats().peekable(), candidate.stats().peekable());
        std::iter::from_fn(move || {
            let stat = ours.peek().into_iter().chain(theirs.peek()).map(|(stat, _)| *stat).min()?;
            let current = ours.next_if(|(own, _)| *own == stat).map(|(_, value)| value);
            let new = theirs.next_if(|(own, _)| *own == stat).map_or(0.0, |(_, value)| value);
            let sign = sign(if current.is_some() { self.bundle() } else { candidate.bundle() }, stat);
            let delta = new - current.unwrap_or(0.0);
            Some(StatDelta { stat, delta, verdict: GearComparison::of_scores(0.0, sign * delta).verdict })
        })
    }

    pub(crate) fn weighted_score(&self, weight: impl Fn(Handle<Stat>) -> f64) -> f64 {
        weighted_score(self.bundle(), self.stats(), weight)
    }
}

/// For stats of `bundle`.
pub(crate) fn weighted_score(
    bundle: &Bundle,
    stats: impl Iterator<Item = (Handle<Stat>, f64)>,
    weight: impl Fn(Handle<Stat>) -> f64,
) -> f64 {
    stats.fold(0.0, |score, (stat, value)| score + value * weight(stat) * sign(bundle, stat))
}

fn sign(bundle: &Bundle, stat: Handle<Stat>) -> f64 {
    if bundle.records::<Stat>().get(stat.index()).is_some_and(|stat| stat.lower_is_better) { -1.0 } else { 1.0 }
}
