//! Everyone in a world who keeps a routine.
//!
//! A resident's place and needs are functions of time, worked out when they are asked for. So a tick has only two jobs.
//! It reports the boundaries that have come, which an agenda keeps in order. And it finds who has come near a viewer,
//! which a lookout narrows to those who are close to one.

mod nearness;
mod resident;
mod snapshot;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU32;
use std::sync::Arc;

use resident::{Level, Resident};
pub use snapshot::ResidentsSnapshot;

use super::agenda::Agenda;
use super::day::is_arrival;
use super::format::MAX_NEEDS;
use super::lookout::Lookout;
use super::routine::{LAST_MOMENT, signed_micros};
use super::{Need, Place, Population, Routine, RoutinePhase};
use crate::combat::reserved::{Reserved, clone_by_field};
use crate::ground::checked;
use crate::time::{micros, seconds};
use crate::{Adjustment, Bundle, Error, Handle};

const NO_SUCH_RESIDENT: Error = Error::InvalidArgument { reason: "there is no such resident" };

/// Names one resident in one [`Residents`], and in its clones and restored saves. Once the resident is removed it
/// names nothing, even if its place is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ResidentId {
    // Games' saves hold these two fields with no version, so they never change.
    index: u32,
    serial: NonZeroU32,
}

impl ResidentId {
    /// Its place among the residents, for indexing the game's own arrays. Places are reused, lowest first.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// Something that happened to a resident during a tick. A `stop` is a position in its routine.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum ResidentEvent {
    /// Its routine has it set out.
    #[non_exhaustive]
    Departed {
        /// Who.
        resident: ResidentId,
        /// The stop that it leaves.
        from: usize,
        /// The stop that it makes for.
        to: usize,
        /// Seconds into the tick.
        at: f64,
    },
    /// Its routine has it arrive, and that stop's refills have been applied.
    #[non_exhaustive]
    Arrived {
        /// Who.
        resident: ResidentId,
        /// Where.
        stop: usize,
        /// Seconds into the tick.
        at: f64,
    },
    /// It is near now, so the game should give it a body.
    #[non_exhaustive]
    TurnedNear {
        /// Who.
        resident: ResidentId,
        /// Where the body goes.
        position: [f64; 3],
    },
    /// It is far now, so the game should take its body away.
    #[non_exhaustive]
    TurnedFar {
        /// Who.
        resident: ResidentId,
    },
}

/// Everyone in a world who keeps a routine, and the world's clock.
///
/// It allocates only for snapshots, for [`set_place`](Self::set_place), and for more residents than its capacity. A clone
/// has the same room, so rolling back with `clone_from` allocates nothing.
#[derive(Debug)]
pub struct Residents {
    /// The population's own, unless that has been removed.
    bundle: Bundle,
    population: Population,
    now: u64,
    slots: Vec<Option<Resident>>,
    free: Reserved<BinaryHeap<Reverse<u32>>>,
    last_serial: u32,
    /// `stride` for each slot, of which a resident uses one for each need of its routine.
    levels: Vec<Level>,
    stride: usize,
    agenda: Agenda,
    lookout: Lookout,
    /// In order, as are those who are pinned but still far.
    near: Reserved<Vec<u32>>,
    summoned: Reserved<Vec<u32>>,
    near_cost: u64,
    /// Used inside a tick: the distance of each resident who could turn near.
    candidates: Reserved<Vec<(f64, u32)>>,
    adjustments: Arc<[Adjustment]>,
}

clone_by_field!(Residents {
    bundle,
    population,
    now,
    slots,
    free,
    last_serial,
    levels,
    stride,
    agenda,
    lookout,
    near,
    summoned,
    near_cost,
    candidates,
    adjustments,
});

impl Residents {
    /// No residents yet, with room for `capacity`. The clock starts at `time` seconds, where 0 begins every routine's cycle.
    pub fn new(population: &Population, capacity: usize, time: f64) -> Self {
        Self::empty(population.bundle(), population, capacity, micros(time).min(LAST_MOMENT))
    }

    fn empty(bundle: &Bundle, population: &Population, capacity: usize, now: u64) -> Self {
        let mut residents = Self {
            bundle: bundle.clone(),
            population: population.clone(),
            now,
            slots: Vec::new(),
            free: Reserved::new(0),
            last_serial: 0,
            levels: Vec::new(),
            stride: bundle.records::<Routine>().iter().map(|routine| routine.needs.len()).max().unwrap_or(0),
            agenda: Agenda::new(),
            lookout: Lookout::new(population.near_radius()),
            near: Reserved::new(0),
            summoned: Reserved::new(0),
            near_cost: 0,
            candidates: Reserved::new(0),
            adjustments: Arc::default(),
        };
        residents.grow(capacity);
        residents
    }

    fn grow(&mut self, capacity: usize) {
        self.free.reserve(capacity);
        self.free.extend((self.slots.len()..capacity).map(|index| Reverse(index as u32)));
        self.slots.resize(capacity, None);
        self.levels.resize(capacity * self.stride, Level::default());
        self.agenda.grow(capacity);
        self.lookout.grow(capacity);
        self.near.reserve(capacity);
        self.summoned.reserve(capacity);
        self.candidates.reserve(capacity);
    }

    /// The rule for who is near.
    pub fn population(&self) -> &Population {
        &self.population
    }

    /// The clock, in seconds.
    pub fn time(&self) -> f64 {
        seconds(self.now)
    }

    /// Adds a far resident, with each need at its start. It keeps its routine `delay` seconds late, or early if that is
    /// negative. Give a crowd different delays, so that it does not all set out at once.
    ///
    /// # Errors
    /// The routine is from another bundle.
    pub fn add(&mut self, routine: Handle<Routine>, delay: f64) -> Result<ResidentId, Error> {
        let routine = self.bundle.link(routine)?;
        if self.free.is_empty() {
            self.grow((2 * self.slots.len()).max(16));
        }
        let Reverse(index) = self.free.pop().ok_or(NO_SUCH_RESIDENT)?;
        let serial = NonZeroU32::new(self.last_serial.wrapping_add(1)).unwrap_or(NonZeroU32::MIN);
        self.last_serial = serial.get();
        for (slot, need) in self.bundle.record(routine).needs.iter().enumerate() {
            let value = self.bundle.record(*need).start.into();
            self.levels[index as usize * self.stride + slot] = Level { value, since: self.now };
        }
        self.admit(index, Resident::new(serial, routine, signed_micros(delay)));
        Ok(ResidentId { index, serial })
    }

    /// Enters a resident in every list that it belongs in.
    fn admit(&mut self, index: u32, mut resident: Resident) {
        let routine = self.bundle.record(resident.routine);
        resident.next = routine.boundary_after(resident.clock(self.now));
        if resident.is_near {
            self.near_cost += u64::from(routine.cost.to_native());
            insert(&mut self.near, index);
        } else if resident.is_pinned {
            insert(&mut self.summoned, index);
        }
        self.slots[index as usize] = Some(resident);
        self.refile(index);
    }

    /// Takes a resident out of every list but that of free places.
    fn withdraw(&mut self, index: u32) -> Option<Resident> {
        let resident = self.slots[index as usize].take()?;
        if resident.is_near {
            self.near_cost -= u64::from(self.bundle.record(resident.routine).cost.to_native());
            remove(&mut self.near, index);
        }
        remove(&mut self.summoned, index);
        self.agenda.remove(index);
        self.lookout.remove(index);
        Some(resident)
    }

    /// Changes a resident in any way, and brings the lists up to date.
    fn edit(&mut self, index: u32, change: impl FnOnce(&mut Resident, &Bundle, u64)) {
        if let Some(mut resident) = self.withdraw(index) {
            change(&mut resident, &self.bundle, self.now);
            self.admit(index, resident);
        }
    }

    /// Removes a resident, with no event. Returns whether there was one.
    pub fn remove(&mut self, resident: ResidentId) -> bool {
        let is_present = self.get(resident).is_some();
        if is_present {
            self.withdraw(resident.index);
            self.free.push(Reverse(resident.index));
        }
        is_present
    }

    fn get(&self, id: ResidentId) -> Option<&Resident> {
        self.slots.get(id.index())?.as_ref().filter(|resident| resident.serial == id.serial)
    }

    fn id_at(&self, index: u32) -> Option<ResidentId> {
        Some(ResidentId { index, serial: self.slots[index as usize].as_ref()?.serial })
    }

    /// Every resident, by index.
    pub fn all(&self) -> impl Iterator<Item = ResidentId> {
        (0..self.slots.len() as u32).filter_map(|index| self.id_at(index))
    }

    /// Those who are near, by index.
    pub fn near(&self) -> impl Iterator<Item = ResidentId> {
        self.near.iter().filter_map(|index| self.id_at(*index))
    }

    /// Whether a resident is near.
    pub fn is_near(&self, resident: ResidentId) -> bool {
        self.get(resident).is_some_and(|resident| resident.is_near)
    }

    /// A resident's routine.
    pub fn routine(&self, resident: ResidentId) -> Option<Routine> {
        Some(self.bundle.view(self.get(resident)?.routine))
    }

    /// Where a resident's routine has it now.
    pub fn phase(&self, resident: ResidentId) -> Option<RoutinePhase> {
        Some(self.get(resident)?.phase(&self.bundle, self.now))
    }

    /// Where a resident is. For a near one that the game has [moved](Self::set_position), that is where the game put it.
    pub fn position(&self, resident: ResidentId) -> Option<[f64; 3]> {
        Some(self.get(resident)?.position(&self.bundle, self.now))
    }

    /// The stop that a resident should be at or making for. The game walks a near resident there.
    pub fn destination(&self, resident: ResidentId) -> Option<[f64; 3]> {
        let resident = self.get(resident)?;
        let (RoutinePhase::Holding { stop } | RoutinePhase::Travelling { to: stop, .. }) =
            resident.phase(&self.bundle, self.now);
        Some(resident.stop_position(&self.bundle, stop))
    }

    /// Says where a resident really is. A near one stays there until this is called again. A far one, and a near one
    /// once it turns far, walks back to its routine from there.
    ///
    /// # Errors
    /// There is no such resident, or the position is not finite. Nothing is changed.
    pub fn set_position(&mut self, resident: ResidentId, position: [f64; 3]) -> Result<(), Error> {
        let position = checked(position)?;
        if !self.get(resident).ok_or(NO_SUCH_RESIDENT)?.is_near {
            self.edit(resident.index, |resident, bundle, now| resident.stray_from(position, bundle, now));
        } else if let Some(resident) = &mut self.slots[resident.index()] {
            resident.body = Some(position);
        }
        Ok(())
    }

    /// Gives one resident a position of its own for a place, such as its own home. Journeys take as long as before.
    /// Allocates.
    ///
    /// # Errors
    /// There is no such resident, the place is from another bundle, or the position is not finite. Nothing is changed.
    pub fn set_place(&mut self, resident: ResidentId, place: Handle<Place>, position: [f64; 3]) -> Result<(), Error> {
        let own = (self.bundle.link(place)?, checked(position)?);
        self.get(resident).ok_or(NO_SUCH_RESIDENT)?;
        self.edit(resident.index, |resident, _, _| {
            let others = resident.own_places().iter().copied().filter(|(other, _)| *other != own.0);
            resident.places = Some(others.chain([own]).collect());
        });
        Ok(())
    }

    /// Puts a resident on another routine, which it walks to from where it is. It keeps the needs that both have.
    ///
    /// # Errors
    /// There is no such resident, or the routine is from another bundle. Nothing is changed.
    pub fn set_routine(&mut self, resident: ResidentId, routine: Handle<Routine>) -> Result<(), Error> {
        let routine = self.bundle.link(routine)?;
        self.get(resident).ok_or(NO_SUCH_RESIDENT)?;
        let needs = &self.bundle.record(routine).needs;
        let mut levels = [Level::default(); MAX_NEEDS];
        for (level, need) in levels.iter_mut().zip(needs.iter()) {
            let kept = self.need(resident, self.bundle.handle(*need));
            *level = Level { value: kept.unwrap_or(self.bundle.record(*need).start.into()), since: self.now };
        }
        self.levels[resident.index() * self.stride..][..needs.len()].copy_from_slice(&levels[..needs.len()]);
        self.edit(resident.index, |resident, bundle, now| {
            let position = resident.position(bundle, now);
            resident.routine = routine;
            resident.next = bundle.record(routine).boundary_after(resident.clock(now));
            resident.stray_from(position, bundle, now);
        });
        Ok(())
    }

    /// A pinned resident turns near at the next tick, and stays near at any distance and any cost.
    ///
    /// # Errors
    /// There is no such resident.
    pub fn set_pinned(&mut self, resident: ResidentId, is_pinned: bool) -> Result<(), Error> {
        self.get(resident).ok_or(NO_SUCH_RESIDENT)?;
        self.edit(resident.index, |resident, _, _| resident.is_pinned = is_pinned);
        Ok(())
    }

    /// The level of one of a resident's needs, whether it is near or far. `None` if it has no such need.
    pub fn need(&self, resident: ResidentId, need: Handle<Need>) -> Option<f64> {
        let slot = self.slot_of(resident, need)?;
        let level = self.levels[resident.index() * self.stride + slot];
        Some(self.get(resident)?.level(&self.bundle, slot, level, self.now))
    }

    /// Sets one of a resident's needs, within its bounds. It decays and is refilled from there.
    ///
    /// # Errors
    /// The resident has no such need, or the level is not finite. Nothing is changed.
    pub fn set_need(&mut self, resident: ResidentId, need: Handle<Need>, level: f64) -> Result<(), Error> {
        let slot =
            self.slot_of(resident, need).ok_or(Error::InvalidArgument { reason: "the resident has no such need" })?;
        if !level.is_finite() {
            return Err(Error::InvalidArgument { reason: "a need's level must be finite" });
        }
        let value = self.bundle.record(self.bundle.link(need)?).bounded(level);
        self.levels[resident.index() * self.stride + slot] = Level { value, since: self.now };
        Ok(())
    }

    fn slot_of(&self, resident: ResidentId, need: Handle<Need>) -> Option<usize> {
        self.bundle.record(self.get(resident)?.routine).needs.binary_search(&self.bundle.link(need).ok()?).ok()
    }

    /// Lets `dt` seconds pass. It reports departures and arrivals in the order that they happen, and then turns
    /// residents near and far by their distance from `viewers`, such as the players. It allocates only for
    /// more than 256 of those.
    ///
    /// Positions and needs are the same at any step. A step longer than a routine's cycle reports only its last cycle.
    /// A negative or non-finite `dt` counts as zero, and a viewer that is not finite is left out.
    pub fn tick(&mut self, dt: f64, viewers: &[[f64; 3]], mut on_event: impl FnMut(ResidentEvent)) {
        let start = self.now;
        self.now = start.saturating_add(micros(dt)).min(LAST_MOMENT);
        while let Some((due, index)) = self.agenda.first()
            && due <= self.now
        {
            self.attend(index, due, start, &mut on_event);
        }
        self.lookout.follow(viewers, self.now, &mut self.agenda);
        self.switch(viewers, &mut on_event);
    }

    /// Sees to a resident who is due, in a tick that began at `start`.
    fn attend(&mut self, index: u32, due: u64, start: u64, on_event: &mut impl FnMut(ResidentEvent)) {
        let Some(one) = &mut self.slots[index as usize] else { return self.agenda.remove(index) };
        let routine = self.bundle.record(one.routine);
        let (boundary, clock) = (one.next, one.clock(self.now));
        if routine.time_of(boundary) <= clock - routine.cycle_length() {
            one.next = routine.boundary_after(clock - routine.cycle_length());
        } else if routine.time_of(boundary) == one.clock(due) {
            one.next += 1;
            let (resident, at) = (ResidentId { index, serial: one.serial }, seconds(due - start));
            let stop = routine.stop_of(boundary);
            if is_arrival(boundary) {
                on_event(ResidentEvent::Arrived { resident, stop, at });
            } else if routine.stops.len() > 1 {
                on_event(ResidentEvent::Departed { resident, from: routine.stop_of(boundary - 1), to: stop, at });
            }
        }
        match one.next_boundary(&self.bundle) {
            next if next <= self.now => self.agenda.set(index, next),
            _ => self.refile(index),
        }
    }

    /// Says when a resident is next due. That is at its next boundary, or sooner for a far one who comes close to a viewer.
    fn refile(&mut self, index: u32) {
        let Some(resident) = &self.slots[index as usize] else { return };
        let due = if resident.is_near {
            resident.next_boundary(&self.bundle)
        } else {
            self.lookout.file(index, resident.path(&self.bundle, self.now))
        };
        self.agenda.set(index, due);
    }
}

fn insert(sorted: &mut Vec<u32>, index: u32) {
    if let Err(place) = sorted.binary_search(&index) {
        sorted.insert(place, index);
    }
}

fn remove(sorted: &mut Vec<u32>, index: u32) {
    if let Ok(place) = sorted.binary_search(&index) {
        sorted.remove(place);
    }
}
