//! Finds the range of each output from the ranges of the inputs.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::op::{Binary, Op, Type, Unary};
use super::{Id, Input, Output, Program};

/// A closed range that holds every value of something, to within rounding. Either end may be
/// infinite. A condition is 0 for false and 1 for true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The least value.
    pub lo: f32,
    /// The greatest value.
    pub hi: f32,
}

impl Interval {
    /// Nothing is known.
    pub const ANY: Interval = Interval { lo: f32::NEG_INFINITY, hi: f32::INFINITY };

    /// From `lo` to `hi`. An end that is not a number is unbounded.
    pub fn new(lo: f32, hi: f32) -> Interval {
        Interval { lo: lo.max(f32::NEG_INFINITY), hi: hi.min(f32::INFINITY) }
    }

    /// Exactly one value.
    pub fn point(value: f32) -> Interval {
        Interval::new(value, value)
    }

    /// From `-radius` to `radius`.
    pub fn around_zero(radius: f32) -> Interval {
        Interval::new(-radius, radius)
    }

    /// The smallest range that holds both.
    pub fn union(self, other: Interval) -> Interval {
        Interval::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// The greatest distance from zero.
    pub fn magnitude(self) -> f32 {
        self.lo.abs().max(self.hi.abs())
    }

    fn contains(self, value: f32) -> bool {
        self.lo <= value && value <= self.hi
    }

    fn rising(self, f: impl Fn(f32) -> f32) -> Interval {
        Interval::new(f(self.lo), f(self.hi))
    }

    fn abs(self) -> Interval {
        let least = if self.contains(0.0) { 0.0 } else { self.lo.abs().min(self.hi.abs()) };
        Interval::new(least, self.magnitude())
    }

    fn add(self, other: Interval) -> Interval {
        Interval::new(self.lo + other.lo, self.hi + other.hi)
    }

    fn negate(self) -> Interval {
        Interval::new(-self.hi, -self.lo)
    }

    fn multiply(self, other: Interval) -> Interval {
        // An infinite end stands for a large finite value, so zero times it is zero.
        let product = |a: f32, b: f32| Interval::point(if a == 0.0 || b == 0.0 { 0.0 } else { a * b });
        let by = |a| product(a, other.lo).union(product(a, other.hi));
        by(self.lo).union(by(self.hi))
    }

    fn cos(self) -> Interval {
        if self.magnitude() > 1e4 {
            return Interval::around_zero(1.0);
        }
        let passes = |angle: f32| self.contains(angle + ((self.lo - angle) / TAU).ceil() * TAU);
        let (a, b) = (libm::cosf(self.lo), libm::cosf(self.hi));
        Interval::new(if passes(PI) { -1.0 } else { a.min(b) }, if passes(0.0) { 1.0 } else { a.max(b) })
    }

    fn condition(always: bool, sometimes: bool) -> Interval {
        Interval::new(always.into(), sometimes.into())
    }
}

impl Program {
    /// A range for every output, in order, given one for every input.
    pub fn ranges(&self, input: impl Fn(Input) -> Interval) -> Vec<(Output, Interval)> {
        // Numbers give tighter ranges as constants: equal ones cancel, and hashes of them are known.
        if self.ops.iter().any(|op| matches!(op, Op::Number(..))) {
            return self.folded().ranges(input);
        }
        let mut ranges: Vec<Interval> = Vec::with_capacity(self.ops.len());
        for &op in &self.ops {
            let range = |id: Id| ranges[id.index()];
            ranges.push(match op {
                _ if op.ty() == Type::Uint => Interval::ANY,
                Op::Constant(ty, word) => Interval::point(word.scalar(ty).to_f32()),
                Op::Input(read) => input(read),
                Op::Unary(op, x) => unary(op, range(x)),
                Op::Binary(Binary::Multiply, a, b) if a == b => range(a).abs().rising(|x| x * x),
                Op::Binary(op, a, b) => binary(op, range(a), range(b)),
                Op::Select { condition, a, .. } if range(condition).lo == 1.0 => range(a),
                Op::Select { condition, b, .. } if range(condition).hi == 0.0 => range(b),
                Op::Select { a, b, .. } => range(a).union(range(b)),
                Op::Mix { a, b, t } => mix(range(a), range(b), range(t)),
                Op::Within { value, lo, hi } => range(value).rising(|x| x.clamp(lo.float(), hi.float())),
                Op::Deflected { value, .. } | Op::Smooth(value) => range(value),
                _ => Interval::ANY,
            });
        }
        self.outputs.iter().map(|&(output, id)| (output, ranges[id.index()])).collect()
    }
}

fn unary(op: Unary, x: Interval) -> Interval {
    match op {
        Unary::Negate => x.negate(),
        Unary::Abs => x.abs(),
        Unary::Floor => x.rising(f32::floor),
        Unary::Sqrt => x.rising(|x| x.max(0.0).sqrt()),
        Unary::Sin => x.add(Interval::point(-FRAC_PI_2)).cos(),
        Unary::Cos => x.cos(),
        Unary::Exp2 => x.rising(libm::exp2f),
        Unary::Log2 => x.rising(libm::log2f),
        Unary::Not => Interval::new(1.0 - x.hi, 1.0 - x.lo),
        Unary::Bits => Interval::ANY,
        Unary::Signed => Interval::around_zero(2_147_483_648.0),
    }
}

fn binary(op: Binary, a: Interval, b: Interval) -> Interval {
    match op {
        Binary::Add => a.add(b),
        Binary::Subtract => a.add(b.negate()),
        Binary::Multiply => a.multiply(b),
        Binary::Divide if !b.contains(0.0) => a.multiply(Interval::new(b.hi.recip(), b.lo.recip())),
        Binary::Min | Binary::And => Interval::new(a.lo.min(b.lo), a.hi.min(b.hi)),
        Binary::Max | Binary::Or => Interval::new(a.lo.max(b.lo), a.hi.max(b.hi)),
        Binary::Less => Interval::condition(a.hi < b.lo, a.lo < b.hi),
        Binary::LessEqual => Interval::condition(a.hi <= b.lo, a.lo <= b.hi),
        Binary::Equal => Interval::condition(a.lo == a.hi && a == b, a.lo <= b.hi && b.lo <= a.hi),
        _ => Interval::ANY,
    }
}

/// The result is linear in `t`, so its extremes lie at the ends of `t`.
fn mix(a: Interval, b: Interval, t: Interval) -> Interval {
    let at = |t: f32| a.multiply(Interval::point(1.0 - t)).add(b.multiply(Interval::point(t)));
    if t.magnitude().is_finite() { at(t.lo).union(at(t.hi)) } else { Interval::ANY }
}
