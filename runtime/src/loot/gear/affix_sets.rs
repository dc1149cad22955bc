//! The sets of affixes that take one stat furthest, among those that a roll can really end with.
//!
//! A roll takes at most one affix from each group, keeps to its rarity's limits on prefixes and suffixes, and stops
//! short of the rarity's fewest only when nothing is left that it could take. The groups are considered one at a
//! time. Partial sets with the same counts have the same ways to go on, so of those only the ones that no other beats
//! in both their sum and their product are kept.

#![allow(missing_docs)]

use std::collections::BTreeMap;

use super::changes::StatChange;
use super::search::End;
use crate::loot::format::{MAX_DRAWN_AFFIXES, NO_MEMBER};

/// An affix that a roll may take.
#[derive(Clone, Copy)]
pub struct AffixCandidate {
    pub affix: usize,
    pub group: u16,
    pub is_prefix: bool,
    pub is_suffix: bool,
    /// What it does to the stat at each end of its range. It adds or multiplies, never both.
    pub least: StatChange,
    pub most: StatChange,
}

/// What a rarity allows.
#[derive(Clone, Copy)]
pub struct AffixLimits {
    pub min: u8,
    pub max: u8,
    pub max_prefixes: u8,
    pub max_suffixes: u8,
}

/// The affixes that change the stat, each with the change that it rolled.
pub type AffixSet = Vec<(usize, StatChange)>;

/// Sets among which is the one that takes the stat furthest toward `end`, whatever else changes it. Each can be
/// rolled. `None` when finding them takes more than `budget` steps.
pub fn furthest_affixes(
    candidates: &[AffixCandidate],
    limits: AffixLimits,
    end: End,
    budget: &mut usize,
) -> Option<Vec<AffixSet>> {
    if candidates.iter().all(|it| it.least == StatChange::NONE && it.most == StatChange::NONE) {
        return Some(vec![AffixSet::new()]);
    }
    let mut sets = Vec::new();
    // The sum may be of either sign, so both the smallest and the largest products count.
    for product in [End::Lowest, End::Highest] {
        let goal = Goal { sum: end, product };
        let groups = groups(candidates, limits, goal);
        for partial in best_sets(&groups, limits, goal, budget)? {
            let taken = partial.taken[..partial.len.into()].iter().map(|index| &candidates[usize::from(*index)]);
            sets.push(taken.map(|candidate| (candidate.affix, goal.change(candidate))).collect());
        }
    }
    Some(sets)
}

/// As `furthest_affixes`, for a unique, which has all of its affixes.
pub fn unique_affix_sets(candidates: &[AffixCandidate], end: End) -> Vec<AffixSet> {
    let set = |product: End| {
        let changes = candidates.iter().map(|it| (it.affix, Goal { sum: end, product }.change(it)));
        changes.filter(|(_, change)| *change != StatChange::NONE).collect()
    };
    vec![set(End::Lowest), set(End::Highest)]
}

/// Which way the additions and the multipliers should go.
#[derive(Clone, Copy)]
struct Goal {
    sum: End,
    product: End,
}

impl Goal {
    fn change(self, candidate: &AffixCandidate) -> StatChange {
        let at = |end: End| if end == End::Lowest { candidate.least } else { candidate.most };
        StatChange { add: at(self.sum).add, multiply: at(self.product).multiply }
    }

    /// The furthest sum first, and then the furthest product.
    fn order(self, a: StatChange, b: StatChange) -> std::cmp::Ordering {
        self.sum.order(a.add, b.add).then(self.product.order(a.multiply, b.multiply))
    }
}

/// One way to take an affix from a group.
#[derive(Clone, Copy)]
struct Choice {
    candidate: u16,
    /// Whether it counts toward a limit that can be reached.
    is_prefix: bool,
    is_suffix: bool,
    change: StatChange,
}

impl Choice {
    /// Choices of one class differ only in the size of their change.
    fn class(&self) -> u8 {
        let operation = u8::from(self.change.add != 0.0) + 2 * u8::from(self.change.multiply != 1.0);
        4 * operation + 2 * u8::from(self.is_suffix) + u8::from(self.is_prefix)
    }
}

/// Each group that can matter, with its best choice of each class. An affix with no group is a group by itself.
fn groups(candidates: &[AffixCandidate], limits: AffixLimits, goal: Goal) -> Vec<Vec<Choice>> {
    let mut by_group: BTreeMap<(u16, usize), Vec<Choice>> = BTreeMap::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let choice = Choice {
            candidate: index as u16,
            is_prefix: candidate.is_prefix && limits.max_prefixes < limits.max,
            is_suffix: candidate.is_suffix && limits.max_suffixes < limits.max,
            change: goal.change(candidate),
        };
        let key = (candidate.group, if candidate.group == NO_MEMBER { index } else { 0 });
        let choices = by_group.entry(key).or_default();
        match choices.iter_mut().find(|other| other.class() == choice.class()) {
            Some(other) if goal.order(choice.change, other.change).is_lt() => *other = choice,
            Some(_) => {}
            None => choices.push(choice),
        }
    }

    // Groups with the same classes, of which at most one changes the stat, can be ranked. A roll takes at most `max`
    // of them, and one more stands for those that it leaves.
    let mut groups = Vec::new();
    let mut ranked: BTreeMap<u16, Vec<(StatChange, Vec<Choice>)>> = BTreeMap::new();
    for choices in by_group.into_values() {
        let mut changes = choices.iter().map(|choice| choice.change).filter(|change| *change != StatChange::NONE);
        let change = changes.next().unwrap_or(StatChange::NONE);
        if changes.next().is_some() {
            groups.push(choices);
        } else {
            let classes = choices.iter().fold(0, |classes, choice| classes | 1 << choice.class());
            ranked.entry(classes).or_default().push((change, choices));
        }
    }
    for mut alike in ranked.into_values() {
        alike.sort_by(|(a, _), (b, _)| goal.order(*a, *b));
        groups.extend(alike.into_iter().take(usize::from(limits.max) + 1).map(|(_, choices)| choices));
    }
    groups
}

/// All that decides how a partial set can go on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Counts {
    affixes: u8,
    prefixes: u8,
    suffixes: u8,
    /// For each way in which the two limits can end up full or not, whether that bars every group left so far.
    leaves_nothing: [bool; 4],
}

const FULLNESS: [(bool, bool); 4] = [(false, false), (true, false), (false, true), (true, true)];

impl Counts {
    fn taking(mut self, choice: &Choice, limits: AffixLimits) -> Option<Self> {
        self.affixes += 1;
        self.prefixes += u8::from(choice.is_prefix);
        self.suffixes += u8::from(choice.is_suffix);
        if self.affixes >= limits.min {
            self.leaves_nothing = [false; 4];
        }
        let fits =
            self.affixes <= limits.max && self.prefixes <= limits.max_prefixes && self.suffixes <= limits.max_suffixes;
        fits.then_some(self)
    }

    fn leaving(mut self, group: &[Choice]) -> Self {
        for (holds, (prefixes_full, suffixes_full)) in self.leaves_nothing.iter_mut().zip(FULLNESS) {
            *holds &= group.iter().all(|it| it.is_prefix && prefixes_full || it.is_suffix && suffixes_full);
        }
        self
    }

    fn can_end(self, limits: AffixLimits) -> bool {
        let fullness =
            usize::from(self.prefixes == limits.max_prefixes) + 2 * usize::from(self.suffixes == limits.max_suffixes);
        self.affixes >= limits.min || self.leaves_nothing[fullness]
    }
}

#[derive(Clone, Copy)]
struct PartialSet {
    total: StatChange,
    /// The candidates taken that change the stat.
    taken: [u16; MAX_DRAWN_AFFIXES],
    len: u8,
}

impl PartialSet {
    fn with(mut self, choice: &Choice) -> Self {
        if choice.change != StatChange::NONE {
            self.total = self.total.and(choice.change);
            self.taken[usize::from(self.len)] = choice.candidate;
            self.len += 1;
        }
        self
    }
}

fn best_sets(groups: &[Vec<Choice>], limits: AffixLimits, goal: Goal, budget: &mut usize) -> Option<Vec<PartialSet>> {
    let counts = Counts { affixes: 0, prefixes: 0, suffixes: 0, leaves_nothing: [limits.min > 0; 4] };
    let empty = PartialSet { total: StatChange::NONE, taken: [0; MAX_DRAWN_AFFIXES], len: 0 };
    let mut sets = vec![(counts, empty)];
    for group in groups {
        *budget = budget.checked_sub(sets.len() * group.len())?;
        let mut next = Vec::with_capacity(2 * sets.len());
        for (counts, set) in sets {
            next.push((counts.leaving(group), set));
            for choice in group {
                if let Some(counts) = counts.taking(choice, limits) {
                    next.push((counts, set.with(choice)));
                }
            }
        }
        keep_unbeaten(&mut next, goal);
        sets = next;
    }
    let mut complete: Vec<_> =
        sets.into_iter().filter(|(counts, _)| counts.can_end(limits)).map(|(_, set)| ((), set)).collect();
    keep_unbeaten(&mut complete, goal);
    Some(complete.into_iter().map(|(_, set)| set).collect())
}

/// Among the sets with each key, removes those that another equals or beats in both sum and product.
fn keep_unbeaten<K: Ord>(sets: &mut Vec<(K, PartialSet)>, goal: Goal) {
    sets.sort_by(|a, b| a.0.cmp(&b.0).then(goal.order(a.1.total, b.1.total)));
    sets.dedup_by(|later, kept| {
        later.0 == kept.0 && goal.product.order(later.1.total.multiply, kept.1.total.multiply).is_ge()
    });
}
