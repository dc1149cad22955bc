//! One to four symbolic floats. In arithmetic, a single float stands for any width.

use std::ops::{Add, Deref, Mul, Neg, Sub};

use super::symbol::TINY;
use super::{Bool, Builder, Float, Operand};

#[derive(Clone, Copy)]
pub(crate) struct Vector<'a> {
    parts: [Float<'a>; 4],
    width: usize,
}

impl<'a> Vector<'a> {
    pub(crate) fn from_fn(width: usize, mut part: impl FnMut(usize) -> Float<'a>) -> Self {
        let mut parts = [part(0); 4];
        for (index, slot) in parts.iter_mut().enumerate().take(width).skip(1) {
            *slot = part(index);
        }
        Vector { parts, width }
    }

    pub(crate) fn of(parts: &[Float<'a>]) -> Self {
        Vector::from_fn(parts.len(), |index| parts[index])
    }

    pub(crate) fn ir(self) -> &'a Builder {
        self[0].ir()
    }

    /// A component, or the only one.
    pub(crate) fn part(self, index: usize) -> Float<'a> {
        self[if self.width == 1 { 0 } else { index }]
    }

    /// The first `width` components, or the only one repeated.
    pub(crate) fn to_width(self, width: usize) -> Self {
        Vector::from_fn(width, |index| self.part(index))
    }

    pub(crate) fn extend(self, last: impl Operand<'a, f32>) -> Self {
        let last = last.symbol(self.ir());
        Vector::from_fn(self.width + 1, |index| self.get(index).copied().unwrap_or(last))
    }

    pub(crate) fn known(self) -> Option<Vec<f32>> {
        self.iter().map(|part| part.known()).collect()
    }

    pub(crate) fn map(self, f: impl Fn(Float<'a>) -> Float<'a>) -> Self {
        Vector::from_fn(self.width, |index| f(self[index]))
    }

    pub(crate) fn zip(self, other: Self, f: impl Fn(Float<'a>, Float<'a>) -> Float<'a>) -> Self {
        Vector::from_fn(self.width.max(other.width), |index| f(self.part(index), other.part(index)))
    }

    pub(crate) fn reduce(self, f: impl Fn(Float<'a>, Float<'a>) -> Float<'a>) -> Float<'a> {
        self[1..].iter().copied().fold(self[0], f)
    }

    /// This where `condition` holds, and `otherwise` elsewhere.
    pub(crate) fn when(self, condition: Bool<'a>, otherwise: Self) -> Self {
        self.zip(otherwise, |a, b| condition.select(a, b))
    }

    pub(crate) fn mix(self, other: Self, t: Float<'a>) -> Self {
        self.zip(other, |a, b| t.mix(a, b))
    }

    pub(crate) fn dot(self, other: Self) -> Float<'a> {
        (self * other).reduce(Add::add)
    }

    pub(crate) fn cross(self, other: Self) -> Self {
        Vector::from_fn(3, |index| {
            let (next, last) = ((index + 1) % 3, (index + 2) % 3);
            self[next] * other[last] - self[last] * other[next]
        })
    }

    pub(crate) fn length(self) -> Float<'a> {
        if self.width == 1 { self[0].abs() } else { self.dot(self).sqrt() }
    }

    /// A zero vector stays zero.
    pub(crate) fn normalize(self) -> Self {
        let scale = self.ir().float(1.0) / self.length().max(TINY);
        self.map(|part| (part * scale).within(-1.0, 1.0))
    }

    /// The direction, or `fallback` when the vector is too short to have one.
    pub(crate) fn direction_or(self, fallback: Self) -> Self {
        self.normalize().when(self.dot(self).greater(1e-8), fallback)
    }

    /// The part at right angles to a unit vector.
    pub(crate) fn across(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    /// Two unit vectors that make a right-handed frame with this unit vector as its Y axis.
    /// For +Y itself they are +X and +Z.
    pub(crate) fn frame(self) -> (Self, Self) {
        let (x, y, z) = (self[0], self[1], self[2]);
        let side = y.side();
        let k = self.ir().float(-1.0) / (y.abs() + 1.0);
        let shear = x * z * k;
        let unit = |parts: [Float<'a>; 3]| Vector::of(&parts).map(|part| part.within(-1.0, 1.0));
        (unit([x * x * k + 1.0, -(side * x), shear]), unit([shear * side, -z, (z * z * k + 1.0) * side]))
    }
}

impl<'a> Deref for Vector<'a> {
    type Target = [Float<'a>];
    fn deref(&self) -> &[Float<'a>] {
        &self.parts[..self.width]
    }
}

impl<'a> From<Float<'a>> for Vector<'a> {
    fn from(value: Float<'a>) -> Self {
        Vector::of(&[value])
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Vector<'_> {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.zip(other, $trait::$method)
            }
        }

        impl<'a> $trait<Float<'a>> for Vector<'a> {
            type Output = Self;
            fn $method(self, other: Float<'a>) -> Self {
                self.map(|part| part.$method(other))
            }
        }

        impl $trait<f32> for Vector<'_> {
            type Output = Self;
            fn $method(self, other: f32) -> Self {
                self.map(|part| part.$method(other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul);

impl Neg for Vector<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}
