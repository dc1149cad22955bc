//! One resident, and where it is at a given time.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::Bundle;
use crate::bundle::link::Link;
use crate::ground::{between, flat};
use crate::routines::lookout::Path;
use crate::routines::routine::LAST_MOMENT;
use crate::routines::{Place, Routine, RoutinePhase};
use crate::time::micros;

pub(super) type OwnPlace = (Link<Place>, [f64; 3]);

#[derive(Debug, Clone)]
pub(super) struct Resident {
    pub serial: NonZeroU32,
    pub routine: Link<Routine>,
    /// Microseconds by which it keeps its routine late.
    pub delay: i64,
    /// The first boundary that has not been reported.
    pub next: i64,
    pub places: Option<Arc<[OwnPlace]>>,
    pub is_near: bool,
    pub is_pinned: bool,
    /// Where the game has put it, while it is near.
    pub body: Option<[f64; 3]>,
    pub stray: Option<Stray>,
}

/// How far a resident was from its routine's position at `since`. That shrinks evenly to nothing over `length`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stray {
    pub offset: [f64; 3],
    pub since: u64,
    pub length: u64,
}

/// A need's level when it was last set. Later levels are always worked out from this, so they do not depend on the steps.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Level {
    pub value: f64,
    pub since: u64,
}

impl Resident {
    pub fn new(serial: NonZeroU32, routine: Link<Routine>, delay: i64) -> Self {
        Self {
            serial,
            routine,
            delay,
            next: 0,
            places: None,
            is_near: false,
            is_pinned: false,
            body: None,
            stray: None,
        }
    }

    /// A time of the world's, on its routine's clock.
    pub fn clock(&self, time: u64) -> i64 {
        time as i64 - self.delay
    }

    /// On the world's clock.
    pub fn next_boundary(&self, bundle: &Bundle) -> u64 {
        (bundle.record(self.routine).time_of(self.next) + self.delay) as u64
    }

    pub fn phase(&self, bundle: &Bundle, now: u64) -> RoutinePhase {
        bundle.record(self.routine).phase_before(self.next, self.clock(now))
    }

    pub fn own_places(&self) -> &[OwnPlace] {
        self.places.as_deref().unwrap_or_default()
    }

    pub fn stop_position(&self, bundle: &Bundle, stop: usize) -> [f64; 3] {
        let place = bundle.record(self.routine).stops[stop].place;
        match self.own_places().iter().find(|(own, _)| *own == place) {
            Some((_, position)) => *position,
            None => bundle.record(place).position.map(f64::from),
        }
    }

    fn routine_position(&self, bundle: &Bundle, now: u64) -> [f64; 3] {
        match self.phase(bundle, now) {
            RoutinePhase::Holding { stop } => self.stop_position(bundle, stop),
            RoutinePhase::Travelling { from, to, progress } => {
                between(self.stop_position(bundle, from), self.stop_position(bundle, to), progress)
            }
        }
    }

    pub fn straying(&self, now: u64) -> Option<Stray> {
        self.stray.filter(|stray| now - stray.since < stray.length)
    }

    pub fn position(&self, bundle: &Bundle, now: u64) -> [f64; 3] {
        if let Some(body) = self.body {
            return body;
        }
        let position = self.routine_position(bundle, now);
        let Some(stray) = self.straying(now) else { return position };
        let left = 1.0 - (now - stray.since) as f64 / stray.length as f64;
        (DVec3::from(position) + DVec3::from(stray.offset) * left).into()
    }

    /// Starts it walking back to its routine from `position`.
    pub fn stray_from(&mut self, position: [f64; 3], bundle: &Bundle, now: u64) {
        let offset = DVec3::from(position) - DVec3::from(self.routine_position(bundle, now));
        let length = micros(offset.length() / bundle.record(self.routine).speed.to_native()).min(LAST_MOMENT);
        self.stray = Some(Stray { offset: offset.into(), since: now, length });
    }

    /// How it moves until its next boundary, or until it is back on its routine.
    pub fn path(&self, bundle: &Bundle, now: u64) -> Path {
        let from = flat(self.position(bundle, now));
        let mut path = Path { from, velocity: DVec2::ZERO, since: now, until: self.next_boundary(bundle) };
        if let RoutinePhase::Travelling { from, to, .. } = self.phase(bundle, now) {
            let travel = bundle.record(self.routine).stops[to].travel.to_native() as f64;
            path.velocity = (flat(self.stop_position(bundle, to)) - flat(self.stop_position(bundle, from))) / travel;
        }
        if let Some(stray) = self.straying(now) {
            path.velocity -= flat(stray.offset) / stray.length as f64;
            path.until = path.until.min(stray.since.saturating_add(stray.length));
        }
        path
    }

    /// The present level of the need at `slot` of its routine.
    pub fn level(&self, bundle: &Bundle, slot: usize, level: Level, now: u64) -> f64 {
        let routine = bundle.record(self.routine);
        routine.level_at(
            bundle.record(routine.needs[slot]),
            slot,
            level.value,
            self.clock(level.since),
            self.clock(now),
        )
    }
}
