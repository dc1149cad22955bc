//! One player's way through the missions.
//!
//! `State` is all that a campaign remembers. A report changes it and wakes whatever watches that part (`watch`). A
//! `Driver` then brings what is awake up to date, and gives the events.

mod commands;
mod history;
mod inject;
mod missions;
mod objectives;
mod phases;
pub(super) mod probe;
mod reports;
mod restore;
mod results;
mod runs;
mod signals;
mod snapshot;
mod stages;
mod state;
mod tick;
mod watch;

use std::fmt;

pub use inject::Injection;
pub use missions::MissionStatus;
pub use runs::EncounterStatus;
use state::State;

use super::CampaignEvent;
use crate::Bundle;
use crate::save::Adjustments;
use crate::time::micros;

/// One player's missions, encounters, stages, flags, unlocks and signals.
///
/// Reports such as [`kill`](Self::kill) and [`set_signal`](Self::set_signal) only take note; the
/// next [`tick`](Self::tick) gives what follows from them. Commands such as [`accept`](Self::accept)
/// give their events at once. Only [`new`](Self::new), cloning and snapshots allocate.
#[derive(Clone)]
pub struct Campaign {
    bundle: Bundle,
    state: State,
    adjustments: Adjustments,
}

/// A campaign during one call that gives events.
struct Driver<'a> {
    bundle: &'a Bundle,
    state: &'a mut State,
    emit: &'a mut dyn FnMut(CampaignEvent),
}

impl Campaign {
    /// Starts at level 1 with nothing done. It allocates all that play will need, in proportion to
    /// the bundle's missions, phases and items.
    pub fn new(bundle: &Bundle) -> Self {
        Self { bundle: bundle.clone(), state: State::new(bundle), adjustments: Adjustments::default() }
    }

    /// The bundle that it plays.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// Advances by `dt` seconds; a negative or non-finite step counts as 0. Reports count from the start of the
    /// tick. Timers, cues, deadlines and signals that reach thresholds take effect at their own moments inside it, so
    /// play is the same at any frame rate. At one moment, stages go first and then encounters, each in id order.
    ///
    /// Only what a report or a timer has woken is looked at, so a tick in which nothing changes
    /// takes the same few nanoseconds in a campaign of any size.
    #[inline]
    pub fn tick(&mut self, dt: f64, mut on_event: impl FnMut(CampaignEvent)) {
        let step = micros(dt);
        let end = self.state.clock.saturating_add(step);
        if self.state.awake.any() || self.state.next_due <= end {
            self.driver(&mut on_event).play(step);
        } else {
            self.state.clock = end;
        }
    }

    fn driver<'a>(&'a mut self, emit: &'a mut dyn FnMut(CampaignEvent)) -> Driver<'a> {
        Driver { bundle: &self.bundle, state: &mut self.state, emit }
    }
}

impl fmt::Debug for Campaign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Campaign").field(&self.snapshot()).finish()
    }
}
