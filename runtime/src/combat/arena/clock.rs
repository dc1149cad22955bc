//! Putting a weapon's hits and a status's pulses in order inside one tick.
//!
//! A game ticks the arena and then its weapons, and both calls cover the same stretch of time. If the
//! arena ran all of that stretch's pulses at once, a hit early in it would come too late to renew a
//! status or to meet an armour debuff. So while weapons are firing into it, the arena leaves the
//! latest tick's pulses open. A hit first runs those of its target that come before it, and the next
//! arena tick runs the rest and tells the game of them all.

use std::cmp::Reverse;

use super::{Arena, ArenaEvent, TargetId};
use crate::combat::limits::{END_OF_TIME, NEVER, bounded_micros};

/// The most of one tick that is left open, in microseconds.
const MAX_OPEN: u64 = 250_000;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Clock {
    pub now: u64,
    /// The length of the latest tick in which time passed.
    pub last_step: u64,
    /// Whether a weapon followed the latest tick, and so will probably follow the next.
    pub expects_shots: bool,
    /// Whether the latest tick was left open.
    pub is_behind: bool,
}

impl Clock {
    /// Moves on by `dt`, and returns the moment up to which statuses can be run.
    fn advance(&mut self, dt: u64) -> u64 {
        self.is_behind = false;
        if dt == 0 {
            return self.now;
        }
        self.now = (self.now + dt).min(END_OF_TIME);
        self.last_step = dt;
        self.is_behind = std::mem::take(&mut self.expects_shots);
        if self.is_behind { self.now - dt.min(MAX_OPEN) } else { self.now }
    }
}

impl Arena {
    /// Lets `dt` seconds of world time pass, and tells `on_event` of each pulse and expiry in the order that
    /// they happen. At one moment, targets go in the order first afflicted and statuses in the order first
    /// applied. A negative or non-finite `dt` counts as zero. Targets with no status cost nothing.
    /// Allocates nothing.
    ///
    /// When weapons are ticked after the arena, their hits may come before this tick's pulses, so the next
    /// call tells of those. To hear of them sooner, call `tick(0.0, ..)` after the last weapon.
    pub fn tick(&mut self, dt: f64, mut on_event: impl FnMut(ArenaEvent)) {
        self.untold.drain(..).for_each(&mut on_event);
        let dt = bounded_micros(dt);
        if dt == 0 && !self.clock.is_behind {
            return;
        }
        let until = self.clock.advance(dt);
        self.afflicted.retain(|&index| {
            let fighter = &mut self.fighters[index as usize];
            if fighter.next_event <= until {
                self.agenda.push(Reverse((fighter.next_event, fighter.affliction, index)));
            }
            fighter.is_afflicted = !fighter.statuses.is_empty();
            fighter.is_afflicted
        });
        while let Some(Reverse((moment, _, index))) = self.agenda.pop() {
            let fighter = &mut self.fighters[index as usize];
            let Some(target) = fighter.id(index) else { continue };
            fighter.run_statuses(target, moment, &self.lookup, &mut on_event);
            if fighter.next_event <= until {
                self.agenda.push(Reverse((fighter.next_event, fighter.affliction, index)));
            }
        }
    }

    /// The moment at which a weapon's tick of `dt` begins. `weapon_time` is where its last one ended.
    #[inline]
    pub(crate) fn begin_weapon_tick(&mut self, weapon_time: &mut u64, dt: u64) -> u64 {
        let clock = &mut self.clock;
        if dt == 0 {
            return clock.now;
        }
        let follows_arena = *weapon_time != clock.now && dt <= clock.last_step;
        clock.expects_shots |= follows_arena;
        let start = if follows_arena { clock.now - dt } else { clock.now };
        *weapon_time = start + dt;
        start
    }

    pub(in crate::combat) fn now(&self) -> u64 {
        self.clock.now
    }

    /// Microseconds until one of a target's statuses next pulses or ends.
    pub(in crate::combat) fn until_next_event(&self, target: TargetId) -> Option<u64> {
        let moment = self.fighter(target)?.next_event;
        (moment != NEVER).then(|| moment.saturating_sub(self.clock.now).max(1))
    }
}
