//! Which slots of an instance's ring may hold particles, known without asking the simulation.

use crate::effects::format::EmitterRecord;
use crate::effects::work::Window;

const COHORTS: usize = 8;

/// Particles born at about the same time, which are forgotten together.
#[derive(Clone, Copy, Debug, Default)]
struct Cohort {
    count: u32,
    first_expiry: u64,
    last_expiry: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ring {
    /// Where the next birth goes.
    pub head: u32,
    pub next_id: u32,
    /// Whether any slot has been written since the ring was last cleared.
    pub dirty: bool,
    /// Until when the children of reactions may be in it.
    pub fed_until: Option<u64>,
    cohorts: [Cohort; COHORTS],
    used: usize,
}

impl Ring {
    /// Takes slots for `count` births, the last of them at `clock`. The count is at most the capacity.
    pub fn add(&mut self, emitter: &EmitterRecord, count: u32, clock: u64) {
        self.head = (self.head + count) % emitter.capacity;
        self.next_id = self.next_id.wrapping_add(count);
        self.dirty = true;
        let expiry = clock + emitter.hold;
        let full = self.used == COHORTS;
        match self.cohorts[..self.used].last_mut() {
            Some(last) if full || expiry <= last.first_expiry + emitter.hold / (COHORTS as u64 - 1) => {
                last.count = (last.count + count).min(emitter.capacity);
                last.last_expiry = last.last_expiry.max(expiry);
            }
            _ => {
                self.cohorts[self.used] = Cohort { count, first_expiry: expiry, last_expiry: expiry };
                self.used += 1;
            }
        }
    }

    pub fn expire(&mut self, clock: u64) {
        while self.used > 0 && self.cohorts[0].last_expiry <= clock {
            self.cohorts.rotate_left(1);
            self.used -= 1;
        }
        self.fed_until = self.fed_until.filter(|&until| until > clock);
    }

    /// Follows a clock that has been put back.
    pub fn move_earlier(&mut self, time: u64) {
        for cohort in &mut self.cohorts {
            cohort.first_expiry = cohort.first_expiry.saturating_sub(time);
            cohort.last_expiry = cohort.last_expiry.saturating_sub(time);
        }
        self.fed_until = self.fed_until.map(|until| until.saturating_sub(time));
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0 && self.fed_until.is_none()
    }

    fn counted(&self) -> u32 {
        self.cohorts[..self.used].iter().map(|cohort| cohort.count).sum()
    }

    /// Every slot that may be taken, oldest first.
    pub fn window(&self, emitter: &EmitterRecord) -> Window {
        let capacity = emitter.capacity;
        if self.is_empty() {
            Window::default()
        } else if emitter.causes.is_empty() {
            let count = self.counted().min(capacity);
            Window { first: (self.head + capacity - count) % capacity, count }
        } else {
            Window { first: 0, count: capacity }
        }
    }

    /// About how many particles there are, if each lives as long as it can.
    pub fn population(&self, emitter: &EmitterRecord, clock: u64) -> u32 {
        if self.fed_until.is_some() {
            return emitter.capacity;
        }
        let oldest = self.cohorts[0];
        let spread = oldest.last_expiry - oldest.first_expiry;
        let passed = clock.saturating_sub(oldest.first_expiry).min(spread);
        let gone = u64::from(oldest.count) * passed / spread.max(1);
        self.counted().saturating_sub(gone as u32).min(emitter.capacity)
    }
}
