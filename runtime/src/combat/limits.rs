//! The ranges and limits that keep every result finite and all work bounded.
//!
//! Opening a bundle, restoring a save and the compiler's checks all read them from here.

use std::ops::RangeInclusive;

use crate::time::micros;

/// The largest number that content can hold.
pub const MAX_NUMBER: f64 = 1e9;
/// The longest time that content can hold, in microseconds.
pub const MAX_MICROS: u64 = 1_000_000_000_000_000;
/// The most pulses in a status's life, which bounds the work of one long tick.
pub const MAX_PULSES: u64 = 100_000;
/// The most steps in a projectile's flight, which bounds the work of one long tick.
pub const MAX_FLIGHT_STEPS: u64 = 100_000;
/// The most meters on one target.
pub const MAX_METERS: usize = 16;
/// The most time scales in one feel profile.
pub const MAX_TIME_SCALES: usize = 16;

pub const AMOUNT: RangeInclusive<f64> = 0.0..=MAX_NUMBER;
pub const POSITIVE: RangeInclusive<f64> = f64::from_bits(1)..=MAX_NUMBER;
pub const SIGNED: RangeInclusive<f64> = -MAX_NUMBER..=MAX_NUMBER;
pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub const SCALE: RangeInclusive<f64> = 0.0..=1000.0;

/// Clamps a caller's number to `range`. NaN counts as zero.
#[inline]
pub fn clamp_to(value: f64, range: RangeInclusive<f64>) -> f64 {
    let value = if value.is_nan() { 0.0 } else { value };
    value.clamp(*range.start(), *range.end())
}

/// Microseconds for a clock that only goes up, where one absurd step must not use up all the rest.
#[inline]
pub fn bounded_micros(seconds: f64) -> u64 {
    micros(seconds).min(MAX_MICROS)
}

/// Room to reserve on restoring. It is too small a number for a bad snapshot to exhaust memory with.
pub fn saved_capacity(capacity: usize) -> u16 {
    capacity.try_into().unwrap_or(u16::MAX)
}
