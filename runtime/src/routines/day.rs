//! A routine as a function of time.
//!
//! Its *boundaries* are numbered through all time. In the first cycle, boundary `2 * i` is the departure for stop `i`,
//! and the next is the arrival there. Times are microseconds on the routine's own clock, and may be negative.

use super::RoutinePhase;
use super::format::{ArchivedNeedRecord, ArchivedRoutineRecord};

impl ArchivedRoutineRecord {
    fn boundaries_per_cycle(&self) -> i64 {
        2 * self.stops.len() as i64
    }

    pub(super) fn cycle_length(&self) -> i64 {
        self.cycle.to_native() as i64
    }

    /// The stop that a boundary leads to.
    pub(super) fn stop_of(&self, boundary: i64) -> usize {
        (boundary.rem_euclid(self.boundaries_per_cycle()) / 2) as usize
    }

    pub(super) fn time_of(&self, boundary: i64) -> i64 {
        let stop = &self.stops[self.stop_of(boundary)];
        let early = if is_arrival(boundary) { 0 } else { stop.travel.to_native() as i64 };
        boundary.div_euclid(self.boundaries_per_cycle()) * self.cycle_length() + stop.arrive.to_native() as i64 - early
    }

    /// The first boundary that is later than `time`.
    pub(super) fn boundary_after(&self, time: i64) -> i64 {
        let cycles = (time - self.time_of(0)).div_euclid(self.cycle_length());
        let time = time - cycles * self.cycle_length();
        let reached = self.stops.partition_point(|stop| stop.arrive.to_native() as i64 <= time) as i64;
        let has_left = self.time_of(2 * reached) <= time;
        cycles * self.boundaries_per_cycle() + 2 * reached + i64::from(has_left)
    }

    /// What holds at `time`, when `next` is the first boundary after it.
    pub(super) fn phase_before(&self, next: i64, time: i64) -> RoutinePhase {
        if !is_arrival(next) {
            return RoutinePhase::Holding { stop: self.stop_of(next - 1) };
        }
        let (left, arrives) = (self.time_of(next - 1), self.time_of(next));
        let progress = (time - left) as f64 / (arrives - left).max(1) as f64;
        RoutinePhase::Travelling { from: self.stop_of(next - 2), to: self.stop_of(next), progress }
    }

    /// The level at `to` of the need at `slot`, given its `level` at `from`. The work does not grow with the time between.
    pub(super) fn level_at(&self, need: &ArchivedNeedRecord, slot: usize, level: f64, from: i64, to: i64) -> f64 {
        let loss = |micros: i64| need.decay.to_native() * (micros as f64 / 1e6);
        let refill = |arrival: i64| self.stops[self.stop_of(arrival)].refills[slot].to_native();
        // Arrivals are the odd boundaries.
        let (first, end) = (self.boundary_after(from) | 1, self.boundary_after(to) | 1);
        if first >= end {
            return need.bounded(level - loss(to - from));
        }
        let arrive = |level: f64, since: i64, arrival: i64| {
            need.bounded(need.bounded(level - loss(self.time_of(arrival) - since)) + refill(arrival))
        };
        // From just after the first arrival, through `count` more.
        let go_on = |level: f64, count: i64| {
            (1..=count).fold(level, |level, step| arrive(level, self.time_of(first + 2 * step - 2), first + 2 * step))
        };
        let (stops, later) = (self.stops.len() as i64, (end - first) / 2 - 1);
        let mut level = arrive(level, from, first);
        if later >= stops {
            // A whole cycle adds a fixed amount and then clamps, so many cycles add many times that and clamp alike.
            let gain = (0..stops).map(|stop| refill(2 * stop + 1)).sum::<f64>() - loss(self.cycle_length());
            let (lowest, highest) = (go_on(need.min.into(), stops), go_on(need.max.into(), stops));
            level = (go_on(level, stops) + gain * (later / stops - 1) as f64).max(lowest).min(highest);
        }
        need.bounded(go_on(level, later % stops) - loss(to - self.time_of(end - 2)))
    }
}

pub(super) fn is_arrival(boundary: i64) -> bool {
    boundary & 1 == 1
}
