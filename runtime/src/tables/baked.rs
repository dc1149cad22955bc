//! Curves and gradients. The compiler has baked them into straight pieces, in linear colour.

use std::fmt;

use rkyv::rend::f64_le;

use super::format::v2::{ArchivedCell, ArchivedStop};
use super::{FromValue, Value};

/// A number that depends on another. No method allocates.
#[derive(Clone, Copy)]
pub struct Curve<'a>(&'a [[f64_le; 2]]);

impl<'a> Curve<'a> {
    /// The value at `x`: exact at each key, and flat beyond the ends. NaN counts as before the start.
    pub fn sample(&self, x: f64) -> f64 {
        let Some((from, to, share)) = bracket(self.0, x, |point| point[0].to_native()) else { return 0.0 };
        mix(from[1].to_native(), to[1].to_native(), share)
    }

    /// The corners of the straight pieces, as `[x, y]`, in order.
    pub fn points(&self) -> impl ExactSizeIterator<Item = [f64; 2]> + use<'a> {
        self.0.iter().map(|point| point.map(f64_le::to_native))
    }
}

/// A colour that depends on a number. No method allocates.
#[derive(Clone, Copy)]
pub struct Gradient<'a>(&'a [ArchivedStop]);

impl<'a> Gradient<'a> {
    /// Linear RGB and straight alpha at `x`, flat beyond the ends. NaN counts as before the start.
    pub fn sample(&self, x: f32) -> [f32; 4] {
        let Some((from, to, share)) = bracket(self.0, x.into(), |stop| stop.at.to_native().into()) else {
            return [0.0; 4];
        };
        std::array::from_fn(|channel| {
            mix(from.linear_rgba[channel].to_native().into(), to.linear_rgba[channel].to_native().into(), share) as f32
        })
    }

    /// Each stop's position and linear colour, in order.
    pub fn stops(&self) -> impl ExactSizeIterator<Item = (f32, [f32; 4])> + use<'a> {
        self.0.iter().map(|stop| (stop.at.to_native(), stop.linear_rgba.map(|channel| channel.to_native())))
    }
}

/// The keys on either side of `x`, and how far it is from the first to the second.
fn bracket<Key>(keys: &[Key], x: f64, position: impl Fn(&Key) -> f64) -> Option<(&Key, &Key, f64)> {
    let after = keys.partition_point(|key| position(key) <= x);
    let from = keys.get(after.saturating_sub(1))?;
    let to = keys.get(after).unwrap_or(from);
    let share = (x - position(from)) / (position(to) - position(from));
    Some((from, to, if (0.0..=1.0).contains(&share) { share } else { 0.0 }))
}

/// In this form no finite ends can overflow.
fn mix(from: f64, to: f64, share: f64) -> f64 {
    if from == to { from } else { from * (1.0 - share) + to * share }
}

impl<'a> FromValue<'a> for Curve<'a> {
    fn from_value(value: Value<'a>) -> Self {
        Self(if let ArchivedCell::Curve(run) = value.cell() { &value.table.points[run.range()] } else { &[] })
    }
}

impl<'a> FromValue<'a> for Gradient<'a> {
    fn from_value(value: Value<'a>) -> Self {
        Self(if let ArchivedCell::Gradient(run) = value.cell() { &value.table.stops[run.range()] } else { &[] })
    }
}

impl fmt::Debug for Curve<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.points()).finish()
    }
}

impl fmt::Debug for Gradient<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.stops()).finish()
    }
}
