//! Timers on world time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::limits::{bounded_micros, saved_capacity};
use super::reserved::{Reserved, clone_by_field};
use super::save::v1;
use crate::Error;
use crate::save::Version;
use crate::time::seconds;

/// Countdowns that each carry a tag of the game's choosing. Give them world time, and they slow
/// with it and freeze when it is paused. Those due together come out by deadline, and then in the
/// order that they were started.
#[derive(Debug)]
pub struct Timers {
    capacity: usize,
    now: u64,
    started: u64,
    pending: Reserved<BinaryHeap<Reverse<Timer>>>,
}

clone_by_field!(Timers { capacity, now, started, pending });

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Timer {
    deadline: u64,
    id: TimerId,
    tag: u64,
}

/// Names one timer. It stays good across a snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TimerId(u64);

/// [`Timers`] as a save holds them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TimersSnapshot(v1::TimersSnapshot);
save_versions!(TimersSnapshot: 1 => v1::TimersSnapshot);

impl Timers {
    /// It allocates again only to hold more than `capacity` timers at once.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, now: 0, started: 0, pending: Reserved::new(capacity) }
    }

    /// Starts a timer that gives `tag` after `seconds`, up to a billion. A negative or non-finite
    /// time counts as zero, and comes due on the next tick in which time passes.
    pub fn after(&mut self, seconds: f64, tag: u64) -> TimerId {
        self.started = self.started.wrapping_add(1);
        let id = TimerId(self.started);
        self.pending.push(Reverse(Timer { deadline: self.now.saturating_add(bounded_micros(seconds)), id, tag }));
        id
    }

    /// Stops a timer. Returns whether it was still running.
    pub fn cancel(&mut self, id: TimerId) -> bool {
        let before = self.pending.len();
        self.pending.retain(|timer| timer.0.id != id);
        self.pending.len() < before
    }

    /// Seconds until a timer is due. `None` once it has fired or been cancelled.
    pub fn remaining(&self, id: TimerId) -> Option<f64> {
        self.pending
            .iter()
            .find(|timer| timer.0.id == id)
            .map(|timer| seconds(timer.0.deadline.saturating_sub(self.now)))
    }

    /// Lets `dt` seconds pass, and tells `on_event` the tag of each timer that runs out. With no
    /// time, as during a pause, nothing fires.
    pub fn tick(&mut self, dt: f64, mut on_event: impl FnMut(u64)) {
        let dt = bounded_micros(dt);
        if dt == 0 {
            return;
        }
        self.now = self.now.saturating_add(dt);
        while let Some(&Reverse(next)) = self.pending.peek()
            && next.deadline <= self.now
        {
            self.pending.pop();
            on_event(next.tag);
        }
    }

    /// Captures the state. Allocates.
    pub fn snapshot(&self) -> TimersSnapshot {
        let saved = |Reverse(Timer { deadline, id, tag }): &Reverse<Timer>| v1::Timer {
            deadline: *deadline,
            id: v1::TimerId(id.0),
            tag: *tag,
        };
        let mut pending: Vec<_> = self.pending.iter().map(saved).collect();
        pending.sort_unstable_by_key(|timer| (timer.deadline, timer.id.0));
        TimersSnapshot(v1::TimersSnapshot {
            version: Version,
            capacity: saved_capacity(self.capacity),
            now: self.now,
            started: self.started,
            pending,
        })
    }

    /// Continues from a snapshot, with the same room up to 65,535.
    ///
    /// # Errors
    /// The snapshot holds a timer that play could not have left.
    pub fn restore(snapshot: &TimersSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        let mut timers = Self { now: saved.now, started: saved.started, ..Self::new(saved.capacity.into()) };
        for &v1::Timer { deadline, id, tag } in &saved.pending {
            if deadline < saved.now || id.0 > saved.started {
                return Err(Error::bad_snapshot("one of its timers is overdue or was never started"));
            }
            timers.pending.push(Reverse(Timer { deadline, id: TimerId(id.0), tag }));
        }
        Ok(timers)
    }
}
