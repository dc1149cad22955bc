//! Numbers that the game passes to a roll, and the curves that follow them.

use super::format::{ArchivedCurveRecord, ArchivedLootInputRecord, LootInputRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// A number that the game passes to a roll with [`Looter::inputs`](super::Looter::inputs), such as luck.
    LootInput { section: "loot_inputs", noun: "loot input", record: LootInputRecord, version: 2 }
}

impl LootInput {
    /// Its value when the game passes none.
    pub fn default_value(&self) -> f64 {
        self.0.default.into()
    }

    /// A lower value counts as this.
    pub fn min(&self) -> Option<f64> {
        Some(self.0.min.to_native()).filter(|min| *min > f64::MIN)
    }

    /// A higher value counts as this.
    pub fn max(&self) -> Option<f64> {
        Some(self.0.max.to_native()).filter(|max| *max < f64::MAX)
    }
}

impl ArchivedLootInputRecord {
    /// Holds a value within the input's range. One that is not a number counts as the default.
    pub(super) fn clamp(&self, value: f64) -> f64 {
        if value.is_nan() { self.default.into() } else { value.clamp(self.min.into(), self.max.into()) }
    }
}

impl Verify for ArchivedLootInputRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let numbers = [f64::MIN, self.min.into(), self.default.into(), self.max.into(), f64::MAX];
        require(numbers.is_sorted(), "its default is outside its range")
    }
}

impl Verify for ArchivedCurveRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.input.verify(check)?;
        require((1..=256).contains(&self.points.len()), "a curve has too few or too many points")?;
        require(self.points.is_sorted_by(|a, b| a.0 < b.0), "a curve's points are out of order")?;
        let is_in_range = |(input, result): (f64, f64)| input.abs() <= 1e9 && (0.0..=u32::MAX.into()).contains(&result);
        require(self.points().all(is_in_range), "a curve's point is out of range")
    }
}

#[allow(missing_docs)]
impl ArchivedCurveRecord {
    pub fn points(&self) -> impl Iterator<Item = (f64, f64)> {
        self.points.iter().map(|point| (point.0.into(), point.1.into()))
    }
}

/// The value at `input` of a curve that is linear between its points and flat outside them.
pub fn interpolate(points: impl IntoIterator<Item = (f64, f64)>, input: f64) -> f64 {
    let mut before: Option<(f64, f64)> = None;
    for (to_input, to) in points {
        if input < to_input {
            let Some((from_input, from)) = before else { return to };
            let value = from + (to - from) * ((input - from_input) / (to_input - from_input));
            // Rounding must not carry it past either point, since the compiler's bounds come from them.
            return value.max(from.min(to)).min(from.max(to));
        }
        before = Some((to_input, to));
    }
    before.map_or(0.0, |(_, last)| last)
}
