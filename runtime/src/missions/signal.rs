//! Numbers that content watches.

use super::format::{ArchivedSignalRecord, ArchivedSource, SignalRecord, Source, v1};
use crate::bundle::link::Link;
use crate::bundle::upgrade::convert_each;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// A number that objectives, phases and stages watch: an event's total, a count or a metric.
    Signal {
        section: "signals", noun: "signal", record: SignalRecord,
        version: 2, earlier: [1 => convert_each::<v1::SignalRecord, _, _>],
    }
}

/// No signal passes this either way, so sums and products of a few stay finite.
pub(super) const MAX_SIGNAL: f64 = 1e18;

impl Verify for ArchivedSignalRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let in_range = |numbers: &[rkyv::Archived<f64>]| {
            require(numbers.iter().all(|number| number.to_native().abs() <= MAX_SIGNAL), "a number is out of range")
        };
        in_range(self.initial.as_ref().map_or(&[], std::slice::from_ref))?;
        match &self.source {
            ArchivedSource::Mapped { from, input, output, power, smoothing } => {
                from.verify(check)?;
                in_range(&[input[0], input[1], output[0], output[1], *power, *smoothing])?;
                require(input[0].to_native() != input[1].to_native(), "its input range is empty")?;
                require(*power > 0.0 && *smoothing >= 0.0, "its response is negative")
            }
            ArchivedSource::Accumulated { rate, max, boost, factor } => {
                rate.verify(check)?;
                boost.verify(check)?;
                in_range(&[*max, *factor])?;
                require(*max > 0.0, "its maximum is not above 0")
            }
            _ => Ok(()),
        }
    }
}

impl Signal {
    /// The signal that this one follows, or `None` when it follows none.
    pub fn source(&self) -> Option<Signal> {
        self.0.source.followed().map(|source| self.bundle().view(source))
    }
}

impl ArchivedSource {
    /// The nearest value that a signal of this sort can have.
    pub(super) fn clamp(&self, value: f64) -> f64 {
        match self {
            Self::Event | Self::Count => value.clamp(0.0, MAX_SIGNAL),
            Self::Accumulated { max, .. } => value.clamp(0.0, max.into()),
            _ => value.clamp(-MAX_SIGNAL, MAX_SIGNAL),
        }
    }

    pub(super) fn followed(&self) -> Option<Link<Signal>> {
        match self {
            Self::Mapped { from: source, .. } | Self::Accumulated { rate: source, .. } => Some(*source),
            _ => None,
        }
    }
}

impl Source {
    /// An `Accumulated` signal's `max` when the author gave none.
    pub const UNBOUNDED: f64 = MAX_SIGNAL;
}
