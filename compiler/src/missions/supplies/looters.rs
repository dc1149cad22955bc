//! Sets of players, and what the gates and curves of a loot table come to for all of a set at once.

use std::collections::BTreeMap;

use fwc_runtime::loot::LootInput;
use fwc_runtime::loot::format::{
    ConditionRecord, CurveRecord, GateRecord, InputChangeRecord, InputOperation, LootInputRecord, interpolate,
};
use fwc_runtime::missions::format::{Row, Test};

use crate::prelude::*;

/// What the players of a set differ in. Each answer holds for some of them.
#[derive(Clone, Copy)]
pub enum Question {
    Flag(usize),
    /// Whether the level is at least this.
    Level(u32),
    /// Whether an input is at least the number of this rank.
    Input(usize, i64),
}

/// What holds for every player of a set, or else a question that it turns on.
pub type Answer = Result<bool, Question>;

/// The least and the most that a whole number is for the players of a set. There is a question if they differ.
#[derive(Clone, Copy)]
pub struct Count {
    pub low: u32,
    pub high: u32,
    pub question: Option<Question>,
}

impl Count {
    pub fn exactly(count: u32) -> Self {
        Self { low: count, high: count, question: None }
    }
}

/// Every player within some ranges.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Looters {
    levels: [u32; 2],
    flags: BTreeMap<usize, bool>,
    /// As ranks. An input that is not listed has its whole range.
    inputs: BTreeMap<usize, [i64; 2]>,
}

impl Looters {
    pub const ALL: Self = Self { levels: [1, u32::MAX], flags: BTreeMap::new(), inputs: BTreeMap::new() };

    /// Those for whom the answer is no, and those for whom it is yes.
    pub fn split(&self, question: Question) -> [Self; 2] {
        let (mut no, mut yes) = (self.clone(), self.clone());
        match question {
            Question::Flag(flag) => {
                no.flags.insert(flag, false);
                yes.flags.insert(flag, true);
            }
            Question::Level(level) => (no.levels[1], yes.levels[0]) = (level - 1, level),
            Question::Input(input, rank) => {
                let [low, high] = self.ranks(input);
                no.inputs.insert(input, [low, rank - 1]);
                yes.inputs.insert(input, [rank, high]);
            }
        }
        [no, yes]
    }

    fn ranks(&self, input: usize) -> [i64; 2] {
        self.inputs.get(&input).copied().unwrap_or([f64::MIN, f64::MAX].map(rank))
    }

    /// By level and flags.
    pub fn contains(&self, other: &Self) -> bool {
        self.levels[0] <= other.levels[0]
            && other.levels[1] <= self.levels[1]
            && self.flags.iter().all(|(flag, is_set)| other.flags.get(flag) == Some(is_set))
    }

    fn agrees_on_flags(&self, other: &Self) -> bool {
        self.flags.iter().all(|(flag, is_set)| other.flags.get(flag).is_none_or(|other| other == is_set))
    }

    /// Without each test of level or flags that is not needed to keep all of `others` out.
    pub fn widened(&self, others: &[&Self]) -> Self {
        let [low, high] = self.levels;
        let peers = || others.iter().filter(|other| other.levels[0] <= high && low <= other.levels[1]);
        let mut wide = self.clone();
        for (flag, is_set) in &self.flags {
            wide.flags.remove(flag);
            if peers().any(|other| wide.agrees_on_flags(other)) {
                wide.flags.insert(*flag, *is_set);
            }
        }
        let taken: Vec<_> = others.iter().filter(|it| wide.agrees_on_flags(it)).map(|it| it.levels).collect();
        let below = taken.iter().filter(|levels| levels[1] < low).map(|levels| levels[1] + 1).max();
        let above = taken.iter().filter(|levels| levels[0] > high).map(|levels| levels[0] - 1).min();
        wide.levels = [below.unwrap_or(1), above.unwrap_or(u32::MAX)];
        wide
    }

    /// The condition that a player's level and flags are in the set. It is empty for everyone.
    pub fn rows(&self) -> Vec<Row> {
        let [low, high] = self.levels;
        let mut tests = Vec::new();
        tests.extend((low > 1).then_some((Test::Level(low), false)));
        tests.extend(high.checked_add(1).map(|above| (Test::Level(above), true)));
        tests.extend(self.flags.iter().map(|(flag, is_set)| (Test::Flag(Link::new(*flag)), !is_set)));
        if tests.is_empty() {
            return Vec::new();
        }
        let all = Row { test: Test::Group(tests.len() as u32), negated: false, depth: 0 };
        [all].into_iter().chain(tests.into_iter().map(|(test, negated)| Row { test, negated, depth: 1 })).collect()
    }
}

/// Counts through the numbers in order, so that a range of them can be halved down to one.
fn rank(number: f64) -> i64 {
    let size = number.abs().to_bits().cast_signed();
    if number < 0.0 { -size } else { size }
}

fn number(rank: i64) -> f64 {
    f64::from_bits(rank.unsigned_abs()).copysign(rank as f64)
}

/// A set of players at one point of a roll.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub looters: &'a Looters,
    pub inputs: &'a [&'a LootInputRecord],
    /// Those of the enclosing `With`s, outermost first.
    pub changes: &'a [InputChangeRecord],
}

/// A loot input, or with `None`, the level.
type Axis = Option<Link<LootInput>>;

impl Scope<'_> {
    pub fn passes(&self, gate: &GateRecord) -> Answer {
        let misses = gate.any_of.iter().map(|choice| self.meets(choice).map(|is_met| !is_met));
        let has_choice = if gate.any_of.is_empty() { Ok(true) } else { all(misses).map(|is_missed| !is_missed) };
        all([self.meets(&gate.all), has_choice])
    }

    fn meets(&self, condition: &ConditionRecord) -> Answer {
        let flags =
            [(&condition.flags, true), (&condition.not_flags, false)].into_iter().flat_map(|(flags, wanted)| {
                flags.iter().map(move |flag| {
                    let known = self.looters.flags.get(&flag.index());
                    known.map(|is_set| *is_set == wanted).ok_or(Question::Flag(flag.index()))
                })
            });
        let levels = (None, f64::from(condition.min_level), f64::from(condition.max_level));
        let ranges = condition.inputs.iter().map(|range| (Some(range.input), range.min, range.max)).chain([levels]);
        let bounds = ranges
            .flat_map(|(axis, min, max)| [self.ask(axis, |value| value >= min), self.ask(axis, |value| value <= max)]);
        all(flags.chain(bounds))
    }

    /// What `round` makes of a curve's value. It never gives less for a higher one.
    pub fn count(&self, curve: &CurveRecord, round: impl Fn(f64) -> u32) -> Count {
        let at = |value| round(interpolate(curve.points.iter().copied(), value));
        let [from, to] = self.span(curve.input);
        let corners: Vec<_> = curve.points.iter().map(|point| point.0).filter(|it| from < *it && *it < to).collect();
        let counts = corners.iter().chain([&from, &to]).map(|value| at(*value));
        let (low, high) = counts.fold((u32::MAX, 0), |(low, high), count| (low.min(count), high.max(count)));
        let question = match corners.get(corners.len() / 2) {
            _ if low == high => None,
            Some(corner) => self.ask(curve.input, |value| value >= *corner).err(),
            None => self.ask(curve.input, |value| at(value) > low.midpoint(high)).err(),
        };
        Count { low, high, question }
    }

    /// The lowest and the highest value here.
    pub fn span(&self, axis: Axis) -> [f64; 2] {
        self.ends(axis).map(|end| self.value(axis, end))
    }

    fn ends(&self, axis: Axis) -> [i64; 2] {
        axis.map_or(self.looters.levels.map(i64::from), |input| self.looters.ranks(input.index()))
    }

    /// What a level, or the input of some rank that the game passes, has become here. It never falls as that rises.
    fn value(&self, axis: Axis, passed: i64) -> f64 {
        let Some(input) = axis else { return passed as f64 };
        let record = self.inputs[input.index()];
        let clamp = |value: f64| value.max(record.min).min(record.max);
        let changes = self.changes.iter().filter(|change| change.input == input);
        changes.fold(clamp(number(passed)), |value, change| {
            clamp(match change.operation {
                InputOperation::Set => change.value,
                InputOperation::Add => value + change.value,
                InputOperation::AtLeast => value.max(change.value),
            })
        })
    }

    /// `test` changes its answer at most once as the value rises.
    fn ask(&self, axis: Axis, test: impl Fn(f64) -> bool) -> Answer {
        let [mut low, mut high] = self.ends(axis);
        let first = test(self.value(axis, low));
        if test(self.value(axis, high)) == first {
            return Ok(first);
        }
        while high.abs_diff(low) > 1 {
            let middle = low.midpoint(high);
            if test(self.value(axis, middle)) == first {
                low = middle;
            } else {
                high = middle;
            }
        }
        Err(axis.map_or(Question::Level(high as u32), |input| Question::Input(input.index(), high)))
    }
}

pub fn all(answers: impl IntoIterator<Item = Answer>) -> Answer {
    let mut so_far = Ok(true);
    for answer in answers {
        if matches!(answer, Ok(false)) {
            return answer;
        }
        so_far = so_far.and(answer);
    }
    so_far
}
