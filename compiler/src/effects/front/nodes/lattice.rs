//! Gradient noise with no tables and no branches, so that it runs well in SIMD and on software drivers.
//!
//! One hash of a lattice corner holds the gradients of three unrelated fields. The builder shares the
//! hashes and weights between fields, so three cost far less than three times one, and it drops the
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

    /// Field 0, 1 or 2 at a point of one to three floats. The value lies in -1 to 1. The slope is
    /// measured in cells of the first octave, so it does not grow with `frequency`.
    pub(super) fn at(&self, point: Vector<'a>, field: u32) -> Sample<'a> {
        let ir = point.ir();
        let (zero, one) = (ir.float(0.0), ir.float(1.0));
        let (mut scale, mut weight, mut total) = (one, one, zero);
        let mut sum = Sample { value: zero, slope: point * 0.0 };
        for octave in 0..self.octaves {
            // Gradient noise is zero on the lattice, so later octaves stand off it.
            let shifted = point * (self.frequency * scale) + octave as f32 * 0.37;
            let layer = single(shifted, (self.seed + octave).scramble(), field);
            sum = Sample { value: sum.value + layer.value * weight, slope: sum.slope + layer.slope * (weight * scale) };
            total = total + weight.abs();
            scale = scale * self.lacunarity;
            weight = weight * self.gain;
        }
        let gain = one / total * (GAINS[point.len() - 1] * BITS_TO_UNIT);
        Sample { value: (sum.value * gain).clamp(-1.0, 1.0).smooth(), slope: (sum.slope * gain).map(Float::smooth) }
    }
}

/// One octave, 2^31 times too large.
fn single<'a>(point: Vector<'a>, seed: Uint<'a>, field: u32) -> Sample<'a> {
    let dimensions = point.len();
    let cell = point.map(Float::floor);
    let inside = point.map(Float::fract);
    let mut corners: Vec<Sample<'a>> = (0..1u32 << dimensions)
        .map(|corner| {
            let step = |axis: usize| corner >> axis & 1;
            let hash = (0..dimensions).fold(seed, |hash, axis| {
                hash ^ (cell[axis].lattice() * AXIS_PRIMES[axis] + AXIS_PRIMES[axis] * step(axis))
            });
            let hash = (hash ^ (hash >> 15)) * 0x2c1b_3c6d;
            let hash = hash ^ (hash >> 16);
            // Each of the nine components starts three bits further down the word.
            let slope = Vector::from_fn(dimensions, |axis| (hash << ((field * 3 + axis as u32) * 3)).signed());
            let offset = Vector::from_fn(dimensions, |axis| inside[axis] - step(axis) as f32);
            Sample { value: slope.dot(offset), slope }
        })
        .collect();
    for axis in 0..dimensions {
        let t = inside[axis];
        let weight = (t * t * t * (t * (t * 6.0 - 15.0) + 10.0)).within(0.0, 1.0);
        let bulge = (t * (1.0 - t)).within(0.0, 0.25);
        let blend = |pair: &[Sample<'a>]| {
            let (near, far) = (pair[0], pair[1]);
            let slope = near.slope.mix(far.slope, weight);
            let rise = (far.value - near.value) * (bulge * bulge * 30.0);
            Sample {
                value: weight.mix(near.value, far.value),
                slope: Vector::from_fn(dimensions, |i| if i == axis { slope[i] + rise } else { slope[i] }),
            }
        };
        corners = corners.chunks(2).map(blend).collect();
    }
    corners[0]
}
