/// A seeded random generator (SplitMix64). Its sequence is the same on every platform and in every
/// release. It is not fit for secrets.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// Starts a sequence. Every seed is as good as any other.
    #[inline]
    pub const fn from_seed(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The seed that continues this sequence from here. Keep it in a save.
    pub const fn seed(&self) -> u64 {
        self.state
    }

    /// Draws 64 random bits.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// Draws a number from 0 up to, but never reaching, 1.
    #[inline]
    pub const fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 * (1.0 / (1u64 << 53) as f64)
    }

    /// The number of [`unit`](Self::unit)'s values that are below `chance`.
    pub(crate) fn threshold(chance: f64) -> u64 {
        libm::ceil(chance * (1u64 << 53) as f64) as u64
    }

    /// The same as `unit() < chance`, given that chance's `threshold`, with no conversion.
    #[inline]
    pub(crate) const fn is_below(&mut self, threshold: u64) -> bool {
        self.next_u64() >> 11 < threshold
    }

    /// Draws a whole number below `bound`, or 0 when `bound` is 0.
    #[inline]
    pub const fn below(&mut self, bound: u64) -> u64 {
        ((self.next_u64() as u128 * bound as u128) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn a_threshold_decides_as_its_chance_does() {
        for seed in 0..1000 {
            let unit = Rng::from_seed(seed).unit();
            for chance in [0.0, unit.next_down(), unit, unit.next_up(), 1.0] {
                assert_eq!(Rng::from_seed(seed).is_below(Rng::threshold(chance)), unit < chance, "{unit} and {chance}");
            }
        }
    }
}
