//! Clocks, signals that move, and waiting for them.

use fwc_runtime::format::micros;
use fwc_runtime::missions::format::{Probe, Source};

use super::Board;
use crate::missions::proof::action::Action;

/// The most ticks in one wait for a signal to reach a threshold.
const MAX_TICKS: usize = 200;

/// A phase with a timer or a deadline still to come. Times are in microseconds since it was entered.
pub struct Clock {
    /// The encounter, and the phase in it.
    pub phase: (usize, usize),
    pub elapsed: u64,
    /// 0 if none has ended.
    pub last_timer: u64,
    pub next_timer: u64,
}

/// Where a signal goes if only time passes.
enum Heading {
    Growing { rate: f64, end: f64 },
    Settling { smoothing: f64, goal: f64, range: f64 },
}

impl Board<'_, '_> {
    pub fn clocks(&self) -> Vec<Clock> {
        let clocks = self.playing().into_iter().filter_map(|phase| {
            let timers = self.timers(&phase);
            let (passed, ahead) = timers.split_at(timers.partition_point(|timer| *timer <= phase.elapsed));
            Some(Clock {
                phase: (phase.encounter, phase.phase),
                elapsed: phase.elapsed,
                last_timer: passed.last().copied().unwrap_or(0),
                next_timer: *ahead.first()?,
            })
        });
        clocks.collect()
    }

    pub fn set_elapsed(&mut self, clock: &Clock, elapsed: u64) {
        Probe::set_elapsed(&mut self.player.campaign, clock.phase, elapsed);
    }

    pub fn move_signal(&mut self, signal: usize, value: f64) {
        Probe::move_signal(&mut self.player.campaign, signal, value);
    }

    /// Each signal that is moving, with the next value on its way that is worth trying.
    pub fn next_signal_values(&self) -> Vec<(usize, f64)> {
        let next = |&signal: &usize| {
            let value = self.player.signal(signal);
            let (end, goal) = match self.heading(signal)? {
                Heading::Growing { end, .. } => (end, None),
                Heading::Settling { goal, .. } => (goal, Some(goal)),
            };
            let values = self.slice.inputs.signals[&signal].values.iter().copied().chain(goal);
            let ahead = values.filter(|next| *next != value && (value.min(end)..=value.max(end)).contains(next));
            Some((signal, ahead.min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))?))
        };
        self.slice.inputs.timed_signals.iter().filter_map(next).collect()
    }

    fn heading(&self, signal: usize) -> Option<Heading> {
        let player = &*self.player;
        match self.rules.signals[signal].source {
            Source::Accumulated { rate, max, boost, factor } => {
                let is_boosted = boost.is_some_and(|flag| player.is_set(flag.index()));
                let rate = player.signal(rate.index()) * if is_boosted { factor } else { 1.0 };
                (rate != 0.0).then_some(Heading::Growing { rate, end: if rate > 0.0 { max } else { 0.0 } })
            }
            Source::Mapped { output: [first, last], smoothing, .. } => {
                let goal = Probe::goal(&player.campaign, signal);
                Some(Heading::Settling { smoothing, goal, range: (last - first).abs() })
            }
            _ => None,
        }
    }

    pub(super) fn wait(&mut self, limit: u64, actions: &mut Vec<Action>) {
        let classes = |board: &Self| {
            let signals = board.slice.scope.signals.iter();
            signals
                .map(|signal| board.slice.inputs.signals[signal].class(board.player.signal(*signal)))
                .collect::<Vec<_>>()
        };
        let before = classes(self);
        let mut left = limit;
        for _ in 0..MAX_TICKS {
            let time = match self.next_crossing() {
                Some(crossing) => crossing.min(left),
                None if limit == u64::MAX => return,
                None => left,
            };
            actions.push(Action::Wait(time));
            self.perform(Action::Wait(time));
            left -= time;
            if left == 0 || classes(self) != before {
                return;
            }
        }
    }

    /// About how long until a signal that is moving passes a threshold. A real tick then shows whether it has.
    pub(super) fn next_crossing(&self) -> Option<u64> {
        let times = self.slice.inputs.timed_signals.iter().filter_map(|&signal| {
            let inputs = &self.slice.inputs.signals[&signal];
            let value = self.player.signal(signal);
            let passing = |end: f64| {
                let cuts = inputs.cuts.iter().filter(move |cut| {
                    let passes = |value: f64| if cut.is_upper { value <= cut.at } else { value >= cut.at };
                    passes(value) != passes(end)
                });
                cuts.map(|cut| cut.at).min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
            };
            match self.heading(signal)? {
                Heading::Growing { rate, end } => {
                    let values = inputs.values.iter().copied();
                    let wanted = values.filter(|wanted| inputs.has_followers && (wanted - value) * rate > 0.0);
                    passing(end).into_iter().chain(wanted).map(|target| (target - value) / rate).min_by(f64::total_cmp)
                }
                // What follows it is looked at after each of these small steps.
                Heading::Settling { smoothing, goal, range }
                    if inputs.has_followers && (value - goal).abs() > 1e-4 * range =>
                {
                    Some(smoothing / 8.0)
                }
                Heading::Settling { smoothing, goal, .. } => {
                    let share_left = (passing(goal)? - goal) / (value - goal);
                    Some(-smoothing * libm::log(share_left.clamp(1e-10, 1.0)))
                }
            }
        });
        times.map(|time| micros(time).clamp(1, 1 << 50)).min()
    }
}
