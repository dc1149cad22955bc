//! Playing the time of one tick, in order.
//!
//! The clock goes from one *moment* to the next: a timer, a cue, a deadline, or a signal that reaches a threshold. At
//! each, all that follows from it happens before time moves on. So where ticks begin and end changes nothing.
//!
//! An encounter that spawns is paused for the rest of the tick, so that the game can count what appeared. If it has
//! another step to take, the clock stops there, and the rest of the time is owed to the next tick.

use super::Driver;
use super::phases::Flow;
use super::state::State;
use crate::Bundle;

/// After this many moments in one tick, the clock jumps to the tick's end.
const MAX_MOMENTS: usize = 10_000;
/// A step that is already due as a tick begins happens at most this long before its end. So a hitch takes little time
/// from the phase that a report leads to, and a loop that pauses every tick cannot leave the clock far behind.
const MAX_BACKDATING: u64 = 200_000;

/// How a run stands in the present tick. Nothing in it matters to the next.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// The last moment at which it took steps, and how many.
    moment: u64,
    steps: usize,
    is_paused: bool,
    /// It takes no step before this time.
    put_off_to: u64,
}

#[derive(Clone, Copy)]
struct Tick {
    first_moment: u64,
    end: u64,
    /// A tick of no time plays all that is owed, so a paused run waits alone.
    may_stop: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Taken,
    NoneDue,
    /// A paused run is next.
    Stopped,
}

impl Driver<'_> {
    pub(super) fn play(&mut self, step: u64) {
        let end = self.state.clock.saturating_add(self.state.owed).saturating_add(step);
        let tick = Tick { first_moment: self.state.moments + 1, end, may_stop: step > 0 };
        if end - self.state.clock > MAX_BACKDATING {
            self.state.move_signals(self.bundle);
            self.cross_stages();
            self.state.put_off_due_steps(self.bundle, end - MAX_BACKDATING);
        }
        let mut moments = 0;
        while self.play_moment(tick) == Turn::NoneDue && self.state.clock < end {
            moments += 1;
            // A stage may have changed a rate since the signals last moved.
            self.state.move_signals(self.bundle);
            let limit = end.min(self.state.next_due);
            self.state.clock =
                if moments < MAX_MOMENTS { self.state.next_signal_moment(self.bundle, limit) } else { end };
        }
        self.state.owed = end - self.state.clock;
    }

    fn play_moment(&mut self, tick: Tick) -> Turn {
        self.state.moments += 1;
        loop {
            self.state.move_signals(self.bundle);
            self.cross_stages();
            self.wake_due_runs();
            let turn = self.take_turn(tick);
            // The next tick goes on as if this one had not stopped.
            if turn == Turn::Stopped {
                return turn;
            }
            self.review_missions();
            if turn == Turn::NoneDue {
                return turn;
            }
        }
    }

    fn wake_due_runs(&mut self) {
        if self.state.next_due > self.state.clock {
            return;
        }
        self.state.next_due = u64::MAX;
        let mut from = 0;
        while let Some(run) = self.state.playing.next(&mut from) {
            let due = self.state.runs[run].due;
            if due <= self.state.clock {
                self.fire_cues(run);
                self.state.awake.runs.insert(run);
            } else {
                self.state.next_due = self.state.next_due.min(due);
            }
        }
    }

    /// Plays the first run that has a step due, and notes when those before it will have one.
    fn take_turn(&mut self, tick: Tick) -> Turn {
        let (bundle, now, moment) = (self.bundle, self.state.clock, self.state.moments);
        let mut from = 0;
        while let Some(run) = self.state.awake.runs.take_next(&mut from) {
            let mut pace = self.state.runs[run].pace;
            let next = self.state.next_step(bundle, run, now.max(pace.put_off_to)).map(|(time, ..)| time);
            if next != Some(now) {
                self.state.schedule(bundle, run, next);
            } else if !pace.is_paused || pace.moment < tick.first_moment {
                if pace.moment != moment {
                    pace.steps = 0;
                }
                let flow = self.take_steps(run, &mut pace.steps);
                self.state.runs[run].pace = Pace { moment, is_paused: flow == Flow::Pause, ..pace };
                return Turn::Taken;
            } else if tick.may_stop {
                self.state.schedule(bundle, run, next);
                return Turn::Stopped;
            } else {
                self.state.schedule(bundle, run, Some(tick.end));
            }
        }
        Turn::NoneDue
    }
}

impl State {
    fn put_off_due_steps(&mut self, bundle: &Bundle, time: u64) {
        let mut from = 0;
        while let Some(run) = self.playing.next(&mut from) {
            let is_due = self.next_step(bundle, run, self.clock).is_some_and(|(due, ..)| due == self.clock);
            self.runs[run].pace.put_off_to = if is_due { time } else { 0 };
            self.awake.runs.insert(run);
        }
    }

    /// Has a run looked at when its next step or cue is due.
    fn schedule(&mut self, bundle: &Bundle, run: usize, next_step: Option<u64>) {
        let next_cue = self.next_cue(bundle, run).map(|(time, _)| time);
        self.runs[run].due = next_step.into_iter().chain(next_cue).min().unwrap_or(u64::MAX);
        self.next_due = self.next_due.min(self.runs[run].due);
    }
}
