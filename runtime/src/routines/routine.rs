//! A day's stops.

use super::format::{ArchivedRoutineRecord, MAX_NEEDS, MAX_STOPS, MIN_CYCLE, RoutineRecord};
use super::{Need, Place};
use crate::Handle;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::limits::{END_OF_TIME, MAX_MICROS, POSITIVE, SIGNED};
use crate::time::{micros, seconds};

kind! {
    /// Where someone goes through a day, and what they do there.
    Routine { section: "routines", noun: "routine", record: RoutineRecord, version: 2 }
}

impl Verify for ArchivedRoutineRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require((1..=MAX_STOPS).contains(&self.stops.len()), "it has no stops, or too many")?;
        require(self.needs.len() <= MAX_NEEDS && self.needs.is_sorted_by(|a, b| a < b), "its needs are malformed")?;
        require((MIN_CYCLE..=MAX_MICROS).contains(&self.cycle.to_native()), "its cycle is out of range")?;
        require(POSITIVE.contains(&self.speed.to_native()), "its speed is out of range")?;
        for stop in self.stops.iter() {
            require(stop.arrive <= 2 * MAX_MICROS && stop.travel <= MAX_MICROS, "a time is out of range")?;
            let is_sound = stop.refills.iter().all(|refill| SIGNED.contains(&refill.to_native()));
            require(is_sound && stop.refills.len() == self.needs.len(), "a stop's refills are malformed")?;
            stop.place.verify(check)?;
        }
        let times = (0..=2 * self.stops.len() as i64).map(|boundary| self.time_of(boundary));
        require(times.is_sorted(), "it leaves a stop before it arrives")?;
        self.needs.verify(check)
    }
}

/// One stop of a [`Routine`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Stop<'a> {
    /// Where it is.
    pub place: Handle<Place>,
    /// The author's word for what is done there.
    pub activity: Option<&'a str>,
    /// Seconds into the cycle at which it is reached. That is later than planned if the journey is too long, and may
    /// then be past the cycle's end.
    pub arrives: f64,
    /// Seconds into the same cycle at which it is left.
    pub departs: f64,
}

/// Where a routine has someone at one time. Stops are given by their position in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RoutinePhase {
    /// At a stop.
    Holding {
        /// Which.
        stop: usize,
    },
    /// Between two stops.
    Travelling {
        /// The stop that was left.
        from: usize,
        /// The next stop.
        to: usize,
        /// The share of the journey that is done, from 0 up to 1.
        progress: f64,
    },
}

impl Routine {
    /// Seconds after which it repeats.
    pub fn cycle(&self) -> f64 {
        seconds(self.0.cycle.into())
    }

    /// Its stops, in order. Allocates nothing.
    pub fn stops(&self) -> impl ExactSizeIterator<Item = Stop<'_>> + Clone {
        (0..self.0.stops.len()).map(|index| self.stop_at(index))
    }

    /// The stop at this position, if there are that many.
    pub fn stop(&self, index: usize) -> Option<Stop<'_>> {
        (index < self.0.stops.len()).then(|| self.stop_at(index))
    }

    fn stop_at(&self, index: usize) -> Stop<'_> {
        let stop = &self.0.stops[index];
        Stop {
            place: self.bundle().handle(stop.place),
            activity: (!stop.activity.is_empty()).then_some(stop.activity.as_str()),
            arrives: seconds(stop.arrive.into()),
            departs: seconds(self.0.time_of(2 * index as i64 + 2) as u64),
        }
    }

    /// The needs that its residents have, in id order.
    pub fn needs(&self) -> impl ExactSizeIterator<Item = Handle<Need>> + Clone {
        self.0.needs.iter().map(|need| self.bundle().handle(*need))
    }

    /// What one of its residents takes from a population's [budget](super::Population::budget) while it is near.
    pub fn cost(&self) -> u32 {
        self.0.cost.into()
    }

    /// Where it has someone at `time` seconds, which may be in any cycle. A time that is not finite counts as zero.
    pub fn phase(&self, time: f64) -> RoutinePhase {
        let time = signed_micros(time);
        self.0.phase_before(self.0.boundary_after(time), time)
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedRoutineRecord {
        &self.0
    }
}

/// The end of the residents' clock. A delay is no longer, so their difference fits in an `i64` with room to spare.
pub(super) const LAST_MOMENT: u64 = END_OF_TIME / 2;

pub(super) fn signed_micros(time: f64) -> i64 {
    let size = micros(time.abs()).min(LAST_MOMENT) as i64;
    if time < 0.0 { -size } else { size }
}
