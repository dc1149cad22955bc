//! Ticking several weapons together, so that all they do happens in the order of its moments.
//!
//! Each weapon runs until another has something due sooner, and then waits in a queue for its next turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tick::Progress;
use super::{Shared, WeaponEvent, WeaponState};
use crate::combat::limits::{NEVER, bounded_micros};
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::combat::{Look, Scene};
use crate::{Error, Rng};

/// Ticks several weapons together. Their shots, hits and payments happen in the order of their moments inside the
/// tick, so a fight in which they share targets or pools is the same at any frame rate. At one moment, shots go
/// before rounds in the air, and then the lowest index goes first.
///
/// It holds nothing between ticks, so there is nothing to save or roll back.
///
/// ```no_run
/// # use fwc_runtime::combat::{Arena, Bodies, Look, Shared, WeaponScheduler, WeaponState};
/// # fn frame(dt: f64, mut guns: Vec<(WeaponState, Look)>, mut scene: Bodies, mut arena: Arena, mut rng: fwc_runtime::Rng)
/// # -> Result<(), fwc_runtime::Error> {
/// let mut scheduler = WeaponScheduler::new(64);
///
/// arena.tick(dt, |_| {});
/// scheduler.begin_tick(dt, guns.len());
/// while let Some(turn) = scheduler.next_turn() {
///     let (gun, look) = &mut guns[turn.index()];
///     gun.take_turn(turn, *look, &mut scene, Shared::default().arena(&mut arena), &mut rng, |_| {})?;
/// }
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct WeaponScheduler {
    dt: u64,
    /// For one part of a tick: where that starts on the arena's clock.
    part_start: Option<u64>,
    /// The weapons that have not had a turn in this tick.
    unstarted: std::ops::Range<usize>,
    /// The others that have more to do: the rank of what that is, the weapon's index, and how far it has got.
    queue: Reserved<BinaryHeap<Reverse<(u64, usize, Progress)>>>,
}

clone_by_field!(WeaponScheduler { dt, part_start, unstarted, queue });

/// One weapon's turn to play part of a tick. Pass it to [`WeaponState::take_turn`]. A weapon whose turn is dropped
/// gets no more of this tick.
#[derive(Debug)]
#[must_use]
pub struct Turn<'a> {
    scheduler: &'a mut WeaponScheduler,
    index: usize,
    /// `None` for its first turn, in which it only says when its next is due.
    progress: Option<Progress>,
}

impl WeaponScheduler {
    /// Allocates room for `capacity` weapons. It allocates again only for more than that.
    pub fn new(capacity: usize) -> Self {
        Self { dt: 0, part_start: None, unstarted: 0..0, queue: Reserved::new(capacity) }
    }

    /// Starts a tick of `dt` seconds for `weapons` weapons, which the game numbers from 0. Give them their input first.
    pub fn begin_tick(&mut self, dt: f64, weapons: usize) {
        self.dt = bounded_micros(dt);
        self.part_start = None;
        self.unstarted = 0..weapons;
        self.queue.clear();
    }

    /// As `begin_tick`, for `dt` microseconds of a tick whose input changes as it goes. They begin at `arena_start`.
    pub(crate) fn begin_part(&mut self, dt: u64, arena_start: u64, weapons: usize) {
        self.begin_tick(0.0, weapons);
        self.dt = dt;
        self.part_start = Some(arena_start);
    }

    /// The next turn, or `None` when the tick is over. Each weapon has at least one.
    #[inline]
    pub fn next_turn(&mut self) -> Option<Turn<'_>> {
        if let Some(index) = self.unstarted.next() {
            return Some(Turn { scheduler: self, index, progress: None });
        }
        let Reverse((_, index, progress)) = self.queue.pop()?;
        Some(Turn { scheduler: self, index, progress: Some(progress) })
    }
}

impl Turn<'_> {
    /// Whose turn it is.
    #[inline]
    pub fn index(&self) -> usize {
        self.index
    }

    /// The first rank at which another weapon goes before this one.
    fn end(&self) -> u64 {
        match self.scheduler.queue.peek() {
            _ if self.progress.is_none() => 0,
            Some(&Reverse((rank, other, _))) => rank + u64::from(self.index < other),
            None => NEVER,
        }
    }
}

impl WeaponState {
    /// Plays its part of a [`WeaponScheduler`]'s tick, as [`tick_with`](Self::tick_with) plays a whole one. Pass the same
    /// look, arena and pools in all its turns of one tick. Allocates nothing.
    ///
    /// # Errors
    /// As for [`tick_with`](Self::tick_with).
    pub fn take_turn(
        &mut self,
        turn: Turn<'_>,
        look: Look,
        scene: &mut (impl Scene + ?Sized),
        mut shared: Shared<'_>,
        rng: &mut Rng,
        on_event: impl FnMut(WeaponEvent),
    ) -> Result<(), Error> {
        self.check_bundles(&shared)?;
        let dt = turn.scheduler.dt;
        let progress = match turn.progress {
            Some(progress) => progress,
            None => {
                let arena_start = match turn.scheduler.part_start {
                    Some(start) => self.pass_if_quiet(dt, &mut Shared::default()).and(Some(start)),
                    None => self.pass_if_quiet(dt, &mut shared),
                };
                let Some(arena_start) = arena_start else { return Ok(()) };
                self.begin_tick(dt, arena_start)
            }
        };
        let mut tick = self.take_apart(progress, look, scene, shared, rng, on_event);
        if let Some(rank) = tick.run(turn.end()) {
            turn.scheduler.queue.push(Reverse((rank, turn.index, tick.progress())));
        }
        Ok(())
    }
}
