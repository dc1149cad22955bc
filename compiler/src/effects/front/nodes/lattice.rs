//! Gradient noise with no tables and no branches, so that it runs well in SIMD and on software drivers.
//!
//! One hash of a lattice corner holds the gradients of three unrelated fields. They share the
//! hashes and weights, so three cost far less than three times one. The builder drops the
//! slopes wherever nothing reads them.

use crate::effects::ir::{Float, Uint, Vector};

const AXIS_PRIMES: [u32; 3] = [0x8da6_b343, 0xd816_3841, 0xcb1a_b31f];
/// By dimension: brings the result to a deviation of about 0.3, so that it seldom meets its limits.
const GAINS: [f32; 3] = [2.0, 1.65, 1.55];
const BITS_TO_UNIT: f32 = 1.0 / 2_147_483_648.0;

#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) value: Float<'a>,
    /// The derivative along each axis.
    pub(super) slope: Vector<'a>,
}

/// Layers of noise, each finer and fainter than the one before.
pub(super) struct Fractal<'a> {
    pub(super) frequency: Float<'a>,
    pub(super) seed: Uint<'a>,
    pub(super) octaves: u32,
    pub(super) lacunarity: Float<'a>,
    pub(super) gain: Float<'a>,
}

impl<'a> Fractal<'a> {
    pub(super) fn new(frequency: Float<'a>, seed: Uint<'a>, octaves: u32) -> Self {
        let ir = frequency.ir();
        Fractal { frequency, seed, octaves, lacunarity: ir.float(2.0), gain: ir.float(0.5) }
    }

    /// The first `N` of three fields, at a point of one to three floats. A value lies in -1 to 1. A slope is
    /// measured in cells of the first octave, so it does not grow with `frequency`.
    pub(super) fn at<const N: usize>(&self, point: Vector<'a>) -> [Sample<'a>; N] {
        let ir = point.ir();
        let (zero, one) = (ir.float(0.0), ir.float(1.0));
        let (mut scale, mut weight, mut total) = (one, one, zero);
        let mut sums = [Sample { value: zero, slope: point * 0.0 }; N];
        for octave in 0..self.octaves {
            // Gradient noise is zero on the lattice, so later octaves stand off it.
            let cell =
                Cell::new(point * (self.frequency * scale) + octave as f32 * 0.37, (self.seed + octave).scramble());
            for (sum, layer) in sums.iter_mut().zip(cell.blend::<N>(point.len(), 0)) {
                sum.value = sum.value + layer.value * weight;
                sum.slope = sum.slope + layer.slope * (weight * scale);
            }
            total = total + weight.abs();
            scale = scale * self.lacunarity;
            weight = weight * self.gain;
        }
        let gain = one / total * (GAINS[point.len() - 1] * BITS_TO_UNIT);
        sums.map(|sum| Sample {
            value: (sum.value * gain).clamp(-1.0, 1.0).smooth(),
            slope: (sum.slope * gain).map(Float::smooth),
        })
    }
}

/// A point's place in the lattice of one octave. Its samples are 2^31 times too large.
struct Cell<'a> {
    origin: Vector<'a>,
    inside: Vector<'a>,
    seed: Uint<'a>,
}

impl<'a> Cell<'a> {
    fn new(point: Vector<'a>, seed: Uint<'a>) -> Self {
        Self { origin: point.map(Float::floor), inside: point.map(Float::fract), seed }
    }

    /// Blends along the first `axes` axes, from a corner whose bits are its steps along the others.
    ///
    /// It goes depth first, with all the fields together, so that few values are needed at once. Field by field, they
    /// would not fit in the 16 registers of AVX2.
    fn blend<const N: usize>(&self, axes: usize, corner: u32) -> [Sample<'a>; N] {
        let Some(axis) = axes.checked_sub(1) else { return self.corner(corner) };
        let [near, far] = [corner, corner | 1 << axis].map(|corner| self.blend::<N>(axis, corner));
        let t = self.inside[axis];
        let weight = (t * t * t * (t * (t * 6.0 - 15.0) + 10.0)).within(0.0, 1.0);
        let bulge = (t * (1.0 - t)).within(0.0, 0.25);
        std::array::from_fn(|field| {
            let (near, far) = (near[field], far[field]);
            let slope = near.slope.mix(far.slope, weight);
            let rise = (far.value - near.value) * (bulge * bulge * 30.0);
            Sample {
                value: weight.mix(near.value, far.value),
                slope: Vector::from_fn(slope.len(), |i| if i == axis { slope[i] + rise } else { slope[i] }),
            }
        })
    }

    fn corner<const N: usize>(&self, corner: u32) -> [Sample<'a>; N] {
        let (dimensions, step) = (self.inside.len(), |axis: usize| corner >> axis & 1);
        let hash = (0..dimensions).fold(self.seed, |hash, axis| {
            hash ^ (self.origin[axis].lattice() * AXIS_PRIMES[axis] + AXIS_PRIMES[axis] * step(axis))
        });
        let hash = (hash ^ (hash >> 15)) * 0x2c1b_3c6d;
        let hash = hash ^ (hash >> 16);
        let offset = Vector::from_fn(dimensions, |axis| self.inside[axis] - step(axis) as f32);
        std::array::from_fn(|field| {
            // Each of the nine components starts three bits further down the word.
            let slope = Vector::from_fn(dimensions, |axis| (hash << ((field * 3 + axis) as u32 * 3)).signed());
            Sample { value: slope.dot(offset), slope }
        })
    }
}
