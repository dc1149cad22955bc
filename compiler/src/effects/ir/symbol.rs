//! Scalars under construction, with the arithmetic that nodes are written in.
//!
//! Whatever a GPU leaves undefined (dividing by zero, the root of a negative number) has a value here,
//! so that the back ends agree and one bad particle cannot fill the screen.

use std::f32::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};
use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::op::{Binary, Id, Op, Unary};
use super::{Builder, Rate};

/// Small enough to stand for zero, and large enough to square and divide by.
pub(super) const TINY: f32 = 1e-18;

#[derive(Clone, Copy)]
pub(crate) struct Symbol<'a, T> {
    ir: &'a Builder,
    id: Id,
    ty: PhantomData<T>,
}

pub(crate) type Float<'a> = Symbol<'a, f32>;
pub(crate) type Uint<'a> = Symbol<'a, u32>;
pub(crate) type Bool<'a> = Symbol<'a, bool>;

/// A symbol, or a Rust constant that can stand for one.
pub(crate) trait Operand<'a, T>: Copy {
    fn symbol(self, ir: &'a Builder) -> Symbol<'a, T>;
}

impl<'a, T: Copy> Operand<'a, T> for Symbol<'a, T> {
    fn symbol(self, _: &'a Builder) -> Self {
        self
    }
}

impl<'a> Operand<'a, f32> for f32 {
    fn symbol(self, ir: &'a Builder) -> Float<'a> {
        ir.float(self)
    }
}

impl<'a> Operand<'a, u32> for u32 {
    fn symbol(self, ir: &'a Builder) -> Uint<'a> {
        ir.uint(self)
    }
}

impl<'a, T: Copy> Symbol<'a, T> {
    pub(crate) fn new(ir: &'a Builder, id: Id) -> Self {
        Symbol { ir, id, ty: PhantomData }
    }

    pub(crate) fn id(self) -> Id {
        self.id
    }

    pub(crate) fn ir(self) -> &'a Builder {
        self.ir
    }

    /// Whether it follows from numbers and constants alone.
    pub(crate) fn is_fixed(self) -> bool {
        self.ir.rate(self.id) <= Rate::Fixed
    }

    fn then<R: Copy>(self, op: Op) -> Symbol<'a, R> {
        Symbol::new(self.ir, self.ir.push(op))
    }

    fn unary<R: Copy>(self, op: Unary) -> Symbol<'a, R> {
        self.then(Op::Unary(op, self.id))
    }

    fn binary<R: Copy>(self, op: Binary, other: impl Operand<'a, T>) -> Symbol<'a, R> {
        self.then(Op::Binary(op, self.id, other.symbol(self.ir).id))
    }
}

macro_rules! operators {
    ($($ty:ty: $trait:ident $method:ident => $op:ident),* $(,)?) => {$(
        impl<'a, R: Operand<'a, $ty>> $trait<R> for Symbol<'a, $ty> {
            type Output = Self;
            fn $method(self, other: R) -> Self {
                self.binary(Binary::$op, other)
            }
        }
    )*};
}

operators! {
    f32: Add add => Add, f32: Sub sub => Subtract, f32: Mul mul => Multiply, f32: Div div => Divide,
    u32: Add add => WrappingAdd, u32: Mul mul => WrappingMultiply, u32: BitXor bitxor => Xor,
    u32: BitAnd bitand => Mask, u32: Shl shl => ShiftLeft, u32: Shr shr => ShiftRight,
    bool: BitAnd bitand => And, bool: BitOr bitor => Or,
}

impl<'a> Sub<Float<'a>> for f32 {
    type Output = Float<'a>;
    fn sub(self, other: Float<'a>) -> Float<'a> {
        other.ir.float(self) - other
    }
}

impl Neg for Float<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.unary(Unary::Negate)
    }
}

impl Not for Bool<'_> {
    type Output = Self;
    fn not(self) -> Self {
        self.unary(Unary::Not)
    }
}

impl<'a> Bool<'a> {
    pub(crate) fn constant(self) -> Option<bool> {
        Some(self.ir.constant(self.id)?.truth())
    }

    /// As [`Float::known`].
    pub(crate) fn known(self) -> Option<bool> {
        Some(self.ir.known(self.id)?.truth())
    }

    pub(crate) fn select(self, a: impl Operand<'a, f32>, b: impl Operand<'a, f32>) -> Float<'a> {
        let (a, b) = (a.symbol(self.ir).id, b.symbol(self.ir).id);
        self.then(Op::Select { condition: self.id, a, b })
    }
}

impl<'a> Uint<'a> {
    /// The bits as a signed integer, converted to a float.
    pub(crate) fn signed(self) -> Float<'a> {
        self.unary(Unary::Signed)
    }

    /// Mixes the bits so that each one changes half of the result's.
    pub(crate) fn scramble(self) -> Self {
        let x = (self ^ (self >> 16)) * 0x7feb_352d;
        let x = (x ^ (x >> 15)) * 0x846c_a68b;
        x ^ (x >> 16)
    }

    /// The top 24 bits as a number from 0 up to, but not including, 1.
    pub(crate) fn unit(self) -> Float<'a> {
        const STEP: f32 = 1.0 / (1 << 24) as f32;
        ((self >> 8).signed() * STEP).within(0.0, 1.0 - STEP)
    }

    /// The float at this index of the baked table.
    pub(crate) fn look_up(self) -> Float<'a> {
        self.then(Op::Table(self.id))
    }
}

impl<'a> Float<'a> {
    /// Its value, if that is part of the code.
    pub(crate) fn constant(self) -> Option<f32> {
        Some(self.ir.constant(self.id)?.float())
    }

    /// Its value, if that is known when compiling. Use it to check a value. Code that is chosen by it changes when a
    /// number is edited, which costs a pipeline and a kernel.
    pub(crate) fn known(self) -> Option<f32> {
        Some(self.ir.known(self.id)?.float())
    }

    /// A number of its own with the same value, if this is a number.
    pub(crate) fn apart(self) -> Self {
        match self.known() {
            Some(value) if self.ir.rate(self.id) == Rate::Fixed => self.ir.number(value),
            _ => self,
        }
    }

    /// Tells interval analysis a range that the value is known to lie in. It costs nothing to run.
    pub(crate) fn within(self, lo: f32, hi: f32) -> Self {
        self.then(Op::Within { value: self.id, lo: lo.into(), hi: hi.into() })
    }

    /// Marks the result of a collision; see [`Op::Deflected`].
    pub(crate) fn deflected_from(self, free: Self) -> Self {
        self.then(Op::Deflected { value: self.id, free: free.id })
    }

    /// See [`Op::Smooth`].
    pub(crate) fn smooth(self) -> Self {
        self.then(Op::Smooth(self.id))
    }

    /// What was added to `start` to make this value, if it was made so.
    pub(crate) fn offset_from(self, start: Self) -> Option<Self> {
        let (mut sum, mut offset) = (self, self.ir.float(0.0));
        while sum.id != start.id {
            let Op::Binary(op @ (Binary::Add | Binary::Subtract), a, b) = self.ir.op(sum.id) else {
                return None;
            };
            let (a, b) = (Float::new(self.ir, a), Float::new(self.ir, b));
            (sum, offset) = match op {
                Binary::Subtract => (a, offset - b),
                _ if b.id == start.id => (b, offset + a),
                _ => (a, offset + b),
            };
        }
        Some(offset)
    }

    pub(crate) fn bits(self) -> Uint<'a> {
        self.unary(Unary::Bits)
    }

    /// Bits that are equal for equal numbers. The sign of a computed zero differs between back ends.
    pub(crate) fn hash_key(self) -> Uint<'a> {
        self.abs().bits() ^ (self.side().bits() & 0x8000_0000)
    }

    /// Bits that go up by one with each whole number, for whole numbers within 2^22 of zero.
    /// An addition is exact on every back end, and vectorises where a saturating cast does not.
    pub(crate) fn lattice(self) -> Uint<'a> {
        (self + 12_582_912.0).bits()
    }

    /// A whole number from 0 to 2^22 as an integer.
    pub(crate) fn to_index(self) -> Uint<'a> {
        self.lattice() & 0x003f_ffff
    }

    pub(crate) fn less(self, other: impl Operand<'a, f32>) -> Bool<'a> {
        self.binary(Binary::Less, other)
    }

    pub(crate) fn at_most(self, other: impl Operand<'a, f32>) -> Bool<'a> {
        self.binary(Binary::LessEqual, other)
    }

    pub(crate) fn greater(self, other: impl Operand<'a, f32>) -> Bool<'a> {
        other.symbol(self.ir).less(self)
    }

    pub(crate) fn equals(self, other: impl Operand<'a, f32>) -> Bool<'a> {
        self.binary(Binary::Equal, other)
    }

    pub(crate) fn min(self, other: impl Operand<'a, f32>) -> Self {
        self.binary(Binary::Min, other)
    }

    pub(crate) fn max(self, other: impl Operand<'a, f32>) -> Self {
        self.binary(Binary::Max, other)
    }

    pub(crate) fn clamp(self, lo: impl Operand<'a, f32>, hi: impl Operand<'a, f32>) -> Self {
        self.max(lo).min(hi)
    }

    pub(crate) fn saturate(self) -> Self {
        self.clamp(0.0, 1.0)
    }

    /// `a` when this is 0 and `b` when it is 1.
    pub(crate) fn mix(self, a: impl Operand<'a, f32>, b: impl Operand<'a, f32>) -> Self {
        let (a, b) = (a.symbol(self.ir).id, b.symbol(self.ir).id);
        self.then(Op::Mix { a, b, t: self.id })
    }

    /// Eases a value from 0 to 1 in and out.
    pub(crate) fn ease(self) -> Self {
        (self * self * (3.0 - self * 2.0)).within(0.0, 1.0)
    }

    /// Rises smoothly from 0 at `from` to 1 at `to`. Equal edges make a step.
    pub(crate) fn smoothstep(self, from: Self, to: Self) -> Self {
        let width = to - from;
        let slope = self.ir.float(1.0) / width.equals(0.0).select(1e-9, width);
        ((self - from) * slope).saturate().ease()
    }

    /// Division that gives 0 for a divisor of 0.
    pub(crate) fn over(self, divisor: Self) -> Self {
        let by_zero = divisor.equals(0.0);
        by_zero.select(0.0, self / by_zero.select(1.0, divisor))
    }

    pub(crate) fn abs(self) -> Self {
        self.unary(Unary::Abs)
    }

    /// -1 below zero and 1 otherwise.
    pub(crate) fn side(self) -> Self {
        self.less(0.0).select(-1.0, 1.0)
    }

    pub(crate) fn sign(self) -> Self {
        self.equals(0.0).select(0.0, self.side())
    }

    pub(crate) fn floor(self) -> Self {
        self.unary(Unary::Floor)
    }

    pub(crate) fn fract(self) -> Self {
        (self - self.floor()).within(0.0, 1.0)
    }

    /// The remainder, with the sign of the divisor.
    pub(crate) fn modulo(self, divisor: Self) -> Self {
        // A GPU's quotient may be a hair off a whole number, which leaves the rest one period out.
        let rest = self - self.over(divisor).floor() * divisor;
        let rest = (rest * divisor.side()).less(0.0).select(rest + divisor, rest);
        let rest = rest.abs().less(divisor.abs()).select(rest, 0.0);
        rest.clamp(divisor.min(0.0), divisor.max(0.0))
    }

    pub(crate) fn sqrt(self) -> Self {
        self.max(0.0).unary(Unary::Sqrt)
    }

    pub(crate) fn radians(self) -> Self {
        self * (PI / 180.0)
    }

    pub(crate) fn degrees(self) -> Self {
        self * (180.0 / PI)
    }

    pub(crate) fn sin(self) -> Self {
        self.unary(Unary::Sin)
    }

    pub(crate) fn cos(self) -> Self {
        self.unary(Unary::Cos)
    }

    pub(crate) fn exp(self) -> Self {
        (self * LOG2_E).unary(Unary::Exp2)
    }

    fn log2(self) -> Self {
        self.max(TINY).unary(Unary::Log2)
    }

    pub(crate) fn ln(self) -> Self {
        self.log2() * LN_2
    }

    /// A power of a value that is not negative. A fixed exponent of a half, or a whole one up to 5, gives an exact result.
    pub(crate) fn positive_pow(self, exponent: impl Operand<'a, f32>) -> Self {
        let exponent = exponent.symbol(self.ir);
        let is_zero = self.at_most(0.0);
        let power: Self = (is_zero.select(1.0, self).log2() * exponent).unary(Unary::Exp2);
        let power = (is_zero & !exponent.equals(0.0)).select(0.0, power);
        if !exponent.is_fixed() {
            return power;
        }
        let is_among = |wholes: &[f32]| wholes.iter().fold(self.ir.bool(false), |is, &n| is | exponent.equals(n));
        let [once, twice, four_times] =
            [&[1.0, 3.0, 5.0][..], &[2.0, 3.0], &[4.0, 5.0]].map(|wholes| is_among(wholes).select(self, 1.0));
        let half = four_times * four_times * twice;
        let is_whole = is_among(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0]);
        is_whole.select(half * half * once, exponent.equals(0.5).select(self.sqrt(), power))
    }

    /// A negative base gives a negative result for odd exponents and a positive one for all others.
    pub(crate) fn pow(self, exponent: Self) -> Self {
        let odd = (exponent * 0.5).fract().equals(0.5);
        self.abs().positive_pow(exponent) * odd.select(self.side(), 1.0)
    }

    /// The angle of the point (`x`, this) in radians, good to about 2e-6.
    pub(crate) fn atan2(self, x: Self) -> Self {
        const ODD_TERMS: [f32; 6] =
            [-0.011_721_2, 0.052_653_32, -0.116_432_87, 0.193_543_46, -0.332_623_47, 0.999_977_26];
        let (rise, run) = (self.abs(), x.abs());
        let slope = (rise.min(run) / rise.max(run).max(TINY)).within(0.0, 1.0);
        let square = slope * slope;
        let series = ODD_TERMS.iter().fold(self.ir.float(0.0), |sum, &term| sum * square + term);
        let angle = (series * slope).within(0.0, PI / 4.0);
        let angle = run.less(rise).select(FRAC_PI_2 - angle, angle);
        x.less(0.0).select(PI - angle, angle) * self.side()
    }
}
