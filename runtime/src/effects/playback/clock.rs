//! The clocks of inner effects that loop.
//!
//! An instance keeps one position, in its own timeline. Each loop's time is worked out from that, so loops need no state,
//! and seeking, prewarming and pausing work on them as on the rest.

use crate::effects::format::TimelineRecord;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Waiting,
    Running,
    Ended,
}

/// What a clock shows. It shows its first moment while it waits, and its last once it has ended.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub time: u64,
    pub stage: Stage,
    /// How long until it starts, stops or jumps back, within this lap of the timeline. Never zero.
    pub steady_for: u64,
}

impl Reading {
    pub fn is_running(self) -> bool {
        self.stage == Stage::Running
    }
}

impl TimelineRecord {
    /// A clock, when the timeline is at `cursor`.
    #[inline]
    pub(super) fn read(&self, clock: u8, cursor: u64) -> Reading {
        match clock {
            0 => Reading { time: cursor, stage: Stage::Running, steady_for: u64::MAX },
            // A one-shot holds its last frame, so no loop starts a lap at the very end.
            _ => self.read_loop(usize::from(clock) - 1, cursor.min(self.length.saturating_sub(1))),
        }
    }

    #[inline]
    pub(super) fn read_part(&self, part: usize, cursor: u64) -> Reading {
        self.read(self.part_clock(part), cursor)
    }

    fn read_loop(&self, index: usize, cursor: u64) -> Reading {
        let record = &self.loops[index];
        let outer = self.read(record.clock, cursor);
        let elapsed = outer.time.min(record.end.saturating_sub(1)).checked_sub(record.start);
        let Some(elapsed) = elapsed.filter(|_| outer.stage != Stage::Waiting) else {
            let is_coming = outer.is_running() && outer.time < record.start;
            let wait = if is_coming { record.start - outer.time } else { u64::MAX };
            return Reading { time: 0, stage: Stage::Waiting, steady_for: outer.steady_for.min(wait) };
        };
        let time = elapsed % record.length;
        if !outer.is_running() || outer.time >= record.end {
            return Reading { time, stage: Stage::Ended, steady_for: outer.steady_for };
        }
        let steady_for = outer.steady_for.min(record.length - time).min(record.end - outer.time);
        Reading { time, stage: Stage::Running, steady_for }
    }

    /// How long every loop's clock stays steady.
    pub(super) fn steady_for(&self, cursor: u64) -> u64 {
        (0..self.loops.len()).map(|index| self.read_loop(index, cursor).steady_for).min().unwrap_or(u64::MAX)
    }

    /// The time since a clock started, over all its laps. `played` is that time for the timeline itself.
    pub(super) fn age(&self, clock: u8, cursor: u64, played: u64) -> u64 {
        match usize::from(clock).checked_sub(1).map(|index| &self.loops[index]) {
            None => played,
            Some(record) if record.start == 0 => self.age(record.clock, cursor, played),
            Some(record) => self.read(record.clock, cursor).time.saturating_sub(record.start),
        }
    }
}
