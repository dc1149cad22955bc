//! Clocks count whole microseconds, so that no sum of steps drifts.

/// Seconds as the nearest whole microseconds. Negative and non-finite times count as zero.
#[inline]
pub fn micros(seconds: f64) -> u64 {
    // The cast rounds toward zero and saturates at both ends.
    if seconds.is_finite() { (seconds * 1e6 + 0.5) as u64 } else { 0 }
}

/// Microseconds as seconds.
#[inline]
pub fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}
