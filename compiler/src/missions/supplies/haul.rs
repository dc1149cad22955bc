//! The most, or the least, that some drops can be worth, and how those figures combine.
//!
//! The least is kept as the most of the negated worth, so that luck always takes the larger of two figures.

use super::looters::{Answer, Question};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aim {
    Least,
    Most,
}

/// A figure is between these for every player of a set. There is a question if they differ.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
    pub question: Option<Question>,
}

impl Bounds {
    pub const ZERO: Self = Self::exactly(0.0);
    /// No roll goes this way.
    const NEVER: Self = Self::exactly(f64::NEG_INFINITY);

    pub const fn exactly(value: f64) -> Self {
        Self { low: value, high: value, question: None }
    }

    fn new(low: f64, high: f64, question: Option<Question>) -> Self {
        Self { low, high, question: question.filter(|_| low < high) }
    }

    fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high, self.question.or(other.question))
    }

    /// Whichever luck prefers.
    pub fn or(self, other: Self) -> Self {
        let higher = if other.high > self.high { other } else { self };
        Self::new(self.low.max(other.low), higher.high, higher.question)
    }

    /// One or the other, depending on the player.
    pub fn either(self, other: Self, question: Option<Question>) -> Self {
        if (self.low, self.high) == (other.low, other.high) {
            return self;
        }
        Self::new(self.low.min(other.low), self.high.max(other.high), question)
    }

    pub fn at_most(self, cap: f64) -> Self {
        Self::new(self.low.min(cap), self.high.min(cap), self.question)
    }
}

/// What a drop can be worth. Inside a `Limit` that depends on how many drops it makes, so each series has a term for
/// each number up to the `room` that the limit gives. Outside any, the room is 0 and drops are not counted.
#[derive(Clone)]
pub struct Haul {
    /// Term n is for a whole roll with at most n drops, or when aiming for the least, with at least n.
    whole: Vec<Bounds>,
    /// Term n is for the first n drops. When aiming for the least, the roll has that many. Empty outside a limit.
    first: Vec<Bounds>,
}

impl Haul {
    pub fn nothing(aim: Aim, room: usize) -> Self {
        Self::of(aim, room, 0, 0.0)
    }

    /// One drop.
    pub fn single(aim: Aim, room: usize, worth: f64) -> Self {
        Self::of(aim, room, room.min(1), worth)
    }

    fn of(aim: Aim, room: usize, drops: usize, worth: f64) -> Self {
        let whole = |n: usize| match aim {
            Aim::Most if n >= drops => Bounds::exactly(worth),
            Aim::Least if n <= drops => Bounds::exactly(-worth),
            _ => Bounds::NEVER,
        };
        let first = (0..=room).filter(|_| room > 0).map(|n| if n == 0 { Bounds::ZERO } else { whole(n) });
        Self { whole: (0..=room).map(whole).collect(), first: first.collect() }
    }

    /// Outside a limit.
    pub fn total(&self) -> Bounds {
        self.whole[0]
    }

    /// Whether it is outside a limit and worth nothing, so that rolling it makes no difference.
    pub fn is_blank(&self) -> bool {
        self.first.is_empty() && (self.total().low, self.total().high) == (0.0, 0.0)
    }

    /// Outside a limit.
    pub fn times(&self, times: u32) -> Self {
        let (once, times) = (self.total(), f64::from(times));
        Self { whole: vec![Bounds::new(once.low * times, once.high * times, once.question)], first: Vec::new() }
    }

    pub fn then(&self, next: &Self) -> Self {
        let first = zip(&self.first, &convolve(&self.whole, &next.first), Bounds::or);
        Self { whole: convolve(&self.whole, &next.whole), first }
    }

    /// With one more part, where the parts can come in any order. `some` is for any choice among the earlier parts.
    pub fn shuffled_with(&self, some: &Self, part: &Self) -> Self {
        let mut all = part.then(self);
        all.first = zip(&all.first, &self.first, Bounds::or);
        all.first = zip(&all.first, &convolve(&some.whole, &part.first), Bounds::or);
        all
    }

    pub fn or(&self, other: &Self) -> Self {
        self.combined(other, Bounds::or)
    }

    /// `self` where the answer is no.
    pub fn unless(&self, answer: Answer, yes: &Self) -> Self {
        match answer {
            Ok(false) => self.clone(),
            Ok(true) => yes.clone(),
            Err(question) => self.combined(yes, |no, yes| no.either(yes, Some(question))),
        }
    }

    /// One or the other, depending on a count. That can have many values, so its question is the last to be asked.
    pub fn or_by_count(&self, other: &Self, question: Option<Question>) -> Self {
        self.combined(other, |own, other| own.either(other, own.question.or(question)))
    }

    fn combined(&self, other: &Self, combine: impl Fn(Bounds, Bounds) -> Bounds + Copy) -> Self {
        Self { whole: zip(&self.whole, &other.whole, combine), first: zip(&self.first, &other.first, combine) }
    }

    /// Its first `limit` drops, as a part of something that has `room`. It has room for that many itself.
    pub fn limited(&self, aim: Aim, limit: usize, room: usize) -> Self {
        let kept = |n: usize| self.first[n].or(self.whole[0]);
        if room == 0 {
            return Self { whole: vec![kept(limit)], first: Vec::new() };
        }
        let terms = (0..=room).map(|n| match aim {
            Aim::Most if n < limit => (self.whole[n], kept(n)),
            Aim::Most => (kept(limit), kept(limit)),
            Aim::Least if n <= limit => (self.whole[n].or(self.first[limit]), self.first[n]),
            Aim::Least => (Bounds::NEVER, Bounds::NEVER),
        });
        let (whole, first) = terms.unzip();
        Self { whole, first }
    }
}

fn zip(a: &[Bounds], b: &[Bounds], combine: impl Fn(Bounds, Bounds) -> Bounds) -> Vec<Bounds> {
    a.iter().zip(b).map(|(a, b)| combine(*a, *b)).collect()
}

/// Term n is for the best way to share n drops between the two.
fn convolve(a: &[Bounds], b: &[Bounds]) -> Vec<Bounds> {
    (0..b.len()).map(|n| (0..=n).map(|used| a[used].plus(b[n - used])).fold(Bounds::NEVER, Bounds::or)).collect()
}
