//! Clocks count whole microseconds, so that no sum of steps drifts.

/// Seconds as the nearest whole microseconds. Negative and non-finite times count as zero.
#[inline]
pub fn micros(seconds: f64) -> u64 {
    let micros = seconds * 1e6 + 0.5;
    // Every tick of everything starts here, and a saturating cast costs a dozen instructions.
    if micros.to_bits() < 9e18f64.to_bits() {
        // SAFETY: only floats from +0 up to 9e18 have such bits, and an `i64` holds those.
        return unsafe { micros.to_int_unchecked::<i64>() } as u64;
    }
    std::hint::cold_path();
    if seconds.is_finite() { micros as u64 } else { 0 }
}

/// Microseconds as seconds.
#[inline]
pub fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}
