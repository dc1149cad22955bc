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
/// The most shots in a burst.
pub const MAX_BURST: usize = 64;
/// The highest limit that an author can put on the shots of one tick.
pub const MAX_SHOTS_PER_TICK: usize = 16;
/// The most strikes in a combo.
pub const MAX_STRIKES: usize = 64;
/// The most blasts of one round.
pub const MAX_BLASTS: usize = 32;
/// The most bodies that one blast or one swing looks at.
pub const MAX_BODIES: usize = 4096;
/// The most bodies that a round pierces, and the most times that it bounces.
pub const MAX_CONTACTS: usize = 256;
/// The most times over that a round splits into submunitions.
pub const MAX_SUBMUNITION_DEPTH: usize = 3;
/// The most rounds that one shot becomes.
pub const MAX_ROUNDS_PER_SHOT: usize = 4096;
/// The most projectiles, and the most delayed blasts, that one weapon has waiting.
pub const MAX_IN_FLIGHT: usize = 65_535;
/// The largest base damage of one hit.
pub const MAX_BASE: f64 = 1e18;
/// The longest tick, in microseconds, that default limits and reserved room allow for.
pub const LONG_TICK: u64 = 100_000;
/// The end of every clock that only goes up. Adding any status's life to it still fits in a `u64`.
pub const END_OF_TIME: u64 = 1 << 62;
/// Stands for a moment that never comes.
pub const NEVER: u64 = u64::MAX;

pub const AMOUNT: RangeInclusive<f64> = 0.0..=MAX_NUMBER;
pub const POSITIVE: RangeInclusive<f64> = f64::from_bits(1)..=MAX_NUMBER;
pub const SIGNED: RangeInclusive<f64> = -MAX_NUMBER..=MAX_NUMBER;
pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;
pub const SCALE: RangeInclusive<f64> = 0.0..=1000.0;
pub const DURATION: RangeInclusive<f64> = 1e-6..=MAX_NUMBER;
pub const ANGLE: RangeInclusive<f64> = 0.0..=360.0;
pub const ACCELERATION: RangeInclusive<f64> = 0.0..=1e5;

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
