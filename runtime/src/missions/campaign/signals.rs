//! Signals' values, and those that follow others.
//!
//! A smoothed or `Accumulated` signal that is moving has a `Course`, which gives its value at any time. No sum of
//! steps is involved, so the value, and the microsecond at which it reaches a threshold, are the same at any frame rate.

use super::state::State;
use super::watch::{IndexSet, Topic, Watcher};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::missions::Signal;
use crate::missions::format::{ArchivedSource, ArchivedTest};
use crate::time::seconds;

/// A smoothed signal this near its goal, as a share of its range, arrives there and can sleep.
const SETTLED: f64 = 1e-9;
/// A course whose source is itself moving reads it this often.
pub const SAMPLE_INTERVAL: u64 = 10_000;

#[derive(Clone, Copy)]
pub struct Follower {
    pub signal: Link<Signal>,
    /// `None` at rest, and for a signal that follows its source at once.
    pub course: Option<Course>,
    pub is_moving: bool,
    /// Scratch: its value at a time that is being tried.
    ahead: f64,
}

#[derive(Clone, Copy)]
pub struct Course {
    /// When it began, and the value then.
    pub since: u64,
    pub from: f64,
    /// The rate, or the goal of a smoothed signal.
    pub input: f64,
    /// The source is not read again before this time.
    pub held_until: u64,
}

impl Course {
    pub fn value_at(&self, source: &ArchivedSource, time: u64) -> f64 {
        let elapsed = seconds(time.saturating_sub(self.since));
        match source {
            _ if elapsed == 0.0 => self.from,
            ArchivedSource::Mapped { output, smoothing, .. } => {
                let left = (self.from - self.input) * libm::exp(-elapsed / *smoothing);
                let range = output[1].to_native() - output[0].to_native();
                if left.abs() > SETTLED * range.abs() { source.clamp(self.input + left) } else { self.input }
            }
            _ => source.clamp(self.from + self.input * elapsed),
        }
    }

    fn goes_on_from(&self, source: &ArchivedSource, value: f64) -> bool {
        match source {
            ArchivedSource::Accumulated { max, .. } => {
                self.input > 0.0 && *max > value || self.input < 0.0 && value > 0.0
            }
            _ => value != self.input,
        }
    }
}

/// Whether a follower needs time to respond to its source.
pub fn takes_time(source: &ArchivedSource) -> bool {
    match source {
        ArchivedSource::Mapped { smoothing, .. } => *smoothing > 0.0,
        source => matches!(source, ArchivedSource::Accumulated { .. }),
    }
}

impl State {
    /// Walks out from the signals that the game reports, so a circle of followers is never reached.
    pub fn line_up_followers(&mut self, bundle: &Bundle) {
        let records = bundle.records::<Signal>();
        let reported = (0..records.len()).filter(|index| records[*index].source.followed().is_none());
        let mut sources: Vec<Link<Signal>> = reported.map(Link::new).collect();
        while let Some(source) = sources.pop() {
            for position in self.watchers.of(Topic::Signal(source)) {
                let Watcher::Follower(signal) = self.watchers.at(position) else { continue };
                self.follower_positions[signal.index()] = Some(self.followers.len());
                self.followers.push(Follower { signal, course: None, is_moving: false, ahead: 0.0 });
                sources.push(signal);
                let record = bundle.record(signal);
                if record.initial.is_none() && matches!(record.source, ArchivedSource::Mapped { .. }) {
                    self.signals[signal.index()] = self.input(&record.source, self.signals[source.index()]);
                }
            }
        }
        self.awake.followers = IndexSet::full(self.followers.len());
    }

    pub fn wake_follower(&mut self, signal: Link<Signal>) {
        if let Some(position) = self.follower_positions[signal.index()] {
            self.awake.followers.insert(position);
        }
    }

    pub fn follower(&self, signal: Link<Signal>) -> Option<&Follower> {
        self.follower_positions[signal.index()].map(|position| &self.followers[position])
    }

    /// With `None`, a follower sets off afresh from the value that it has.
    pub fn set_course(&mut self, signal: Link<Signal>, course: Option<Course>) {
        if let Some(position) = self.follower_positions[signal.index()] {
            self.followers[position].course = course;
            self.awake.followers.insert(position);
        }
    }

    /// `value` is finite.
    pub fn set_signal(&mut self, bundle: &Bundle, signal: Link<Signal>, value: f64) {
        let source = &bundle.record(signal).source;
        let value = source.clamp(value);
        let before = std::mem::replace(&mut self.signals[signal.index()], value);
        if value != before {
            self.is_touched[signal.index()] = true;
            self.wake(Topic::Signal(signal));
        }
        if value > before && matches!(source, ArchivedSource::Event) {
            self.credit(bundle, Topic::Happened(signal), (value.floor() - before.floor()) as u32, None);
        }
    }

    /// Brings the followers that are awake up to the clock. One that is moving stays awake.
    pub fn move_signals(&mut self, bundle: &Bundle) {
        let mut from = 0;
        while let Some(position) = self.awake.followers.take_next(&mut from) {
            let before = self.followers[position];
            let (value, after) = self.follow(&bundle.record(before.signal).source, before);
            self.followers[position] = after;
            self.set_signal(bundle, before.signal, value);
            if after.is_moving && !before.is_moving {
                self.wake(Topic::Signal(before.signal));
            }
            if after.is_moving || after.course.is_some() {
                self.awake.followers.insert(position);
            }
        }
    }

    /// A follower's present value, and how it goes on.
    fn follow(&self, source: &ArchivedSource, follower: Follower) -> (f64, Follower) {
        let (now, value) = (self.clock, self.signals[follower.signal.index()]);
        let Some(followed) = source.followed() else { return (value, follower) };
        let input = self.input(source, self.signals[followed.index()]);
        let is_source_moving = self.follower(followed).is_some_and(|followed| followed.is_moving);
        if !takes_time(source) {
            return (input, Follower { is_moving: is_source_moving, ..follower });
        }
        let value = follower.course.map_or(value, |course| course.value_at(source, now));
        let course = match follower.course {
            Some(course) if now < course.held_until || course.input == input && !is_source_moving => course,
            _ => {
                let held_until = if is_source_moving { now.saturating_add(SAMPLE_INTERVAL) } else { now };
                Course { since: now, from: value, input, held_until }
            }
        };
        let is_moving = course.goes_on_from(source, value);
        let course = (is_moving || now < course.held_until).then_some(course);
        (value, Follower { course, is_moving, ..follower })
    }

    /// The goal of a `Mapped` signal, or the rate of an `Accumulated` one, when its source is at `followed`.
    pub fn input(&self, source: &ArchivedSource, followed: f64) -> f64 {
        match source {
            ArchivedSource::Mapped { input, output, power, .. } => {
                let ([low, high], [first, last]) = (input.map(f64::from), output.map(f64::from));
                let share = libm::pow(((followed - low) / (high - low)).clamp(0.0, 1.0), power.into());
                // Written so that both ends are exact.
                source.clamp(first * (1.0 - share) + last * share)
            }
            ArchivedSource::Accumulated { boost, factor, .. } => {
                let is_boosted = boost.as_ref().is_some_and(|flag| self.flags[flag.index()].is_set);
                followed * if is_boosted { factor.into() } else { 1.0 }
            }
            _ => followed,
        }
    }

    /// The first time after now at which a course reads its source or a signal passes a threshold, or else `limit`.
    pub fn next_signal_moment(&mut self, bundle: &Bundle, mut limit: u64) -> u64 {
        let mut from = 0;
        while let Some(position) = self.awake.followers.next(&mut from) {
            if let Some(course) = self.followers[position].course
                && course.held_until > self.clock
            {
                limit = limit.min(course.held_until);
            }
        }
        if !self.passes_threshold_by(bundle, limit) {
            return limit;
        }
        // Each course goes one way, so the time can be found by halving.
        let mut before = self.clock;
        while before + 1 < limit {
            let middle = before.midpoint(limit);
            if self.passes_threshold_by(bundle, middle) { limit = middle } else { before = middle }
        }
        limit
    }

    fn passes_threshold_by(&mut self, bundle: &Bundle, time: u64) -> bool {
        let mut from = 0;
        while let Some(position) = self.awake.followers.next(&mut from) {
            let Follower { signal, course, is_moving: true, .. } = self.followers[position] else { continue };
            let source = &bundle.record(signal).source;
            let ahead = match (course, source.followed().and_then(|followed| self.follower(followed))) {
                (Some(course), _) => course.value_at(source, time),
                (None, Some(followed)) => self.input(source, followed.ahead),
                (None, None) => continue,
            };
            self.followers[position].ahead = ahead;
            if self.is_threshold_between(bundle, signal, self.signals[signal.index()], ahead) {
                return true;
            }
        }
        false
    }

    /// Whether a stage, or a phase that is playing, tells two values of a signal apart.
    fn is_threshold_between(&self, bundle: &Bundle, signal: Link<Signal>, now: f64, ahead: f64) -> bool {
        self.watchers.of(Topic::Signal(signal)).any(|position| match self.watchers.at(position) {
            Watcher::Track(track) => {
                let (record, reached) = (bundle.record(track), self.tracks[track.index()].reached);
                record.enters(reached, now) != record.enters(reached, ahead)
                    || record.leaves(reached, now) != record.leaves(reached, ahead)
            }
            Watcher::Encounter(encounter) => {
                let phases = self.active(bundle, self.runs[encounter.index()].host);
                let mut rows = phases.flat_map(|(_, phase)| phase.until.iter().chain(phase.fail_when.iter()));
                rows.any(|row| match row.test {
                    ArchivedTest::AtLeast(tested, bound) if tested == signal => (bound <= now) != (bound <= ahead),
                    ArchivedTest::AtMost(tested, bound) if tested == signal => (bound >= now) != (bound >= ahead),
                    _ => false,
                })
            }
            _ => false,
        })
    }
}
