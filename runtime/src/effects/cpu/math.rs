//! Branch-free functions for kernels. The standard library's are calls, which stop a loop from being vectorised.

#![allow(missing_docs)]

use std::f32::consts::{FRAC_1_PI, FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding this leaves a number below 2^22 rounded to a whole one, which the low bits then hold.
const ROUNDER: f32 = 12_582_912.0;

/// An `if` may be made into a branch, and then into masked stores.
#[inline(always)]
pub fn select(condition: bool, a: f32, b: f32) -> f32 {
    std::hint::select_unpredictable(condition, a, b)
}

/// One instruction, where `f32::min` takes three to pass over NaN.
#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    select(a < b, a, b)
}

#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    select(a > b, a, b)
}

#[inline(always)]
pub fn mix(a: f32, b: f32, t: f32) -> f32 {
    a + (b - a) * t
}

#[inline(always)]
pub fn signed(bits: u32) -> f32 {
    bits.cast_signed() as f32
}

/// Never zero or infinite: it holds `x` to the exponents of normal floats.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let x = min(max(x, -126.0), 127.0);
    let rounded = x + ROUNDER;
    let y = (x - (rounded - ROUNDER)) * LN_2;
    let series =
        1.0 + y * (1.0 + y * (0.5 + y * (1.0 / 6.0 + y * (1.0 / 24.0 + y * (1.0 / 120.0 + y * (1.0 / 720.0))))));
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

/// For a positive, normal `x`.
#[inline(always)]
pub fn log2(x: f32) -> f32 {
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()).cast_signed() >> 23;
    let mantissa = f32::from_bits(x.to_bits().wrapping_sub(exponent.cast_unsigned() << 23));
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let z = s * s;
    exponent as f32 + 2.0 * LOG2_E * s * (1.0 + z * (1.0 / 3.0 + z * (0.2 + z * (1.0 / 7.0 + z * (1.0 / 9.0)))))
}

#[inline(always)]
pub fn sin(x: f32) -> f32 {
    let rounded = x * FRAC_1_PI + ROUNDER;
    sine_from(x, rounded - ROUNDER, rounded.to_bits())
}

#[inline(always)]
pub fn cos(x: f32) -> f32 {
    let rounded = (x * FRAC_1_PI + 0.5) + ROUNDER;
    sine_from(x, rounded - ROUNDER - 0.5, rounded.to_bits())
}

/// The sine of what is left of `x` after `half_turns`, negated if `parity` is odd.
#[inline(always)]
fn sine_from(x: f32, half_turns: f32, parity: u32) -> f32 {
    // π in three parts, the first two short enough for their products to be exact up to about three million radians.
    let r = x - half_turns * 3.0 - half_turns * 0.140_625 - half_turns * 9.676_536e-4;
    let z = r * r;
    let series = 1.0
        - z * (1.0 / 6.0 - z * (1.0 / 120.0 - z * (1.0 / 5040.0 - z * (1.0 / 362_880.0 - z * (1.0 / 39_916_800.0)))));
    f32::from_bits(min(max(r * series, -1.0), 1.0).to_bits() ^ (parity << 31))
}

#[cfg(test)]
#[allow(clippy::disallowed_methods, reason = "they are the exact answers")]
mod tests {
    #[track_caller]
    fn assert_close(ours: fn(f32) -> f32, exact: fn(f64) -> f64, inputs: impl Iterator<Item = f32>, floor: f64) {
        for x in inputs {
            let expected = exact(x.into());
            assert!(
                (f64::from(ours(x)) - expected).abs() <= 5e-7 * expected.abs().max(floor),
                "at {x}: {}, not {expected}",
                ours(x)
            );
        }
    }

    #[test]
    fn functions_are_good_to_a_few_parts_in_ten_million() {
        let spread = |width: f32| (-2000..=2000).map(move |step| step as f32 * width / 2000.0);
        assert_close(super::exp2, f64::exp2, spread(125.0).chain(spread(1.0)), 0.0);
        assert_close(super::log2, f64::log2, spread(100.0).chain(spread(1.0)).map(f32::exp2), 1e-2);
        assert_close(super::sin, f64::sin, spread(10_000.0).chain(spread(7.0)), 1.0);
        assert_close(super::cos, f64::cos, spread(10_000.0).chain(spread(7.0)), 1.0);
    }

    #[test]
    fn a_fast_wave_keeps_its_phase_for_an_hour() {
        for x in (0..5000).map(|step| step as f32 * 571.3) {
            let (sine, cosine) = f64::from(x).sin_cos();
            assert!(
                (super::sin(x) - sine as f32).abs() < 2e-4 && (super::cos(x) - cosine as f32).abs() < 2e-4,
                "at {x}"
            );
        }
    }

    #[test]
    fn a_huge_angle_still_has_a_sine_in_range() {
        assert!([1e9, -1e20, f32::MAX].into_iter().all(|x| super::sin(x).abs() <= 1.0 && super::cos(x).abs() <= 1.0));
    }
}
