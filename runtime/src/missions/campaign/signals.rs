//! Signals' values, and those that follow others.

use super::state::State;
use super::watch::{IndexSet, Topic, Watcher};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::missions::Signal;
use crate::missions::format::ArchivedSource;
use crate::time::seconds;

/// A smoothed signal this near its goal, as a share of its range, arrives there and can sleep.
const SETTLED: f64 = 1e-9;

impl State {
    /// Walks out from the signals that the game reports, so a circle of followers is never reached.
    pub fn line_up_followers(&mut self, bundle: &Bundle) {
        let records = bundle.records::<Signal>();
        let reported = (0..records.len()).filter(|index| records[*index].source.followed().is_none());
        let mut sources: Vec<Link<Signal>> = reported.map(Link::new).collect();
        while let Some(source) = sources.pop() {
            for position in self.watchers.of(Topic::Signal(source)) {
                let Watcher::Follower(follower) = self.watchers.at(position) else { continue };
                self.follower_positions[follower.index()] = Some(self.followers.len());
                self.followers.push(follower);
                sources.push(follower);
                let record = bundle.record(follower);
                if record.initial.is_none() && matches!(record.source, ArchivedSource::Mapped { .. }) {
                    self.signals[follower.index()] = self.follow(&record.source, 0.0, f64::INFINITY).0;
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

    pub fn move_signals(&mut self, bundle: &Bundle, step: u64) {
        let mut from = 0;
        while let Some(position) = self.awake.followers.take_next(&mut from) {
            let signal = self.followers[position];
            let (value, is_moving) =
                self.follow(&bundle.record(signal).source, self.signals[signal.index()], seconds(step));
            self.set_signal(bundle, signal, value);
            if is_moving {
                self.awake.followers.insert(position);
            }
        }
    }

    /// A follower's value `dt` seconds on, and whether it is still moving.
    fn follow(&self, source: &ArchivedSource, value: f64, dt: f64) -> (f64, bool) {
        match source {
            ArchivedSource::Mapped { from, input, output, power, smoothing } => {
                let ([low, high], [first, last]) = (input.map(f64::from), output.map(f64::from));
                let share = ((self.signals[from.index()] - low) / (high - low)).clamp(0.0, 1.0);
                let share = libm::pow(share, power.into());
                // Written so that both ends are exact.
                let goal = first * (1.0 - share) + last * share;
                let left = if *smoothing > 0.0 { (value - goal) * libm::exp(-dt / *smoothing) } else { 0.0 };
                if left.abs() <= SETTLED * (last - first).abs() { (goal, false) } else { (goal + left, true) }
            }
            ArchivedSource::Accumulated { rate, max, boost, factor } => {
                let is_boosted = boost.as_ref().is_some_and(|flag| self.flags[flag.index()].is_set);
                let rate = self.signals[rate.index()] * if is_boosted { factor.into() } else { 1.0 };
                let value = value + rate * dt;
                (value, rate > 0.0 && *max > value || rate < 0.0 && value > 0.0)
            }
            _ => (value, false),
        }
    }
}
