//! Saving residents, and restoring them under patched content.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use super::Residents;
use super::resident::{Level, Resident, Stray};
use crate::combat::limits::saved_capacity;
use crate::ground::is_position;
use crate::routines::format::PopulationRecord;
use crate::routines::routine::LAST_MOMENT;
use crate::routines::save::v2;
use crate::routines::{Need, Place, Population, Routine};
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error};

/// [`Residents`] as a save holds them.
#[derive(Debug, Clone, PartialEq)]
pub struct ResidentsSnapshot(v2::ResidentsSnapshot);

save_versions!(ResidentsSnapshot: 2 => v2::ResidentsSnapshot);

impl Residents {
    /// Captures the clock and every resident, naming definitions by id. Allocates.
    pub fn snapshot(&self) -> ResidentsSnapshot {
        let used = self.slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let slots = self.slots[..used].iter().enumerate();
        ResidentsSnapshot(v2::ResidentsSnapshot {
            version: Version,
            population: self.population.id().into(),
            now: self.now,
            last_serial: self.last_serial,
            spare: saved_capacity(self.slots.len() - used),
            slots: slots.map(|(index, slot)| Some(self.save(index, slot.as_ref()?))).collect(),
        })
    }

    fn save(&self, index: usize, resident: &Resident) -> v2::Resident {
        let bundle = &self.bundle;
        let needs = bundle.record(resident.routine).needs.iter().enumerate().map(|(slot, need)| {
            let origin = self.levels[index * self.stride + slot];
            let level = resident.level(bundle, slot, origin, self.now);
            v2::Need { need: bundle.id_of(*need).into(), level, origin: (origin.value, origin.since) }
        });
        v2::Resident {
            serial: resident.serial.get(),
            routine: bundle.id_of(resident.routine).into(),
            delay: resident.delay,
            places: resident.own_places().iter().map(|(place, at)| (bundle.id_of(*place).into(), *at)).collect(),
            needs: needs.collect(),
            is_near: resident.is_near,
            is_pinned: resident.is_pinned,
            position: resident.body,
            stray: resident.straying(self.now).map(|Stray { offset, since, length }| v2::Stray {
                offset,
                since,
                length,
            }),
        }
    }

    /// Continues from a snapshot, in the same bundle or a patched one. Each resident keeps its id and the level of each
    /// need, and follows its routine as that is now. A new need starts afresh. A resident whose routine is gone is removed.
    ///
    /// Those who were near still are, with no event, so give each of [`near`](Self::near) its body.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when the snapshot holds values that play could not have produced.
    pub fn restore(bundle: &Bundle, snapshot: &ResidentsSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        if saved.now > LAST_MOMENT || !saved.slots.iter().flatten().all(|resident| is_valid(resident, saved.now)) {
            return Err(Error::bad_snapshot("a number of the residents' is out of range"));
        }
        let mut adjustments = Adjustments::default();
        let nobody_near =
            || PopulationRecord { near_radius: 0.0, far_radius: 0.0, max_switches: u32::MAX, budget: Some(0) };
        let population: Population = bundle.lookup_or_empty(&saved.population, &mut adjustments, nobody_near)?;
        let mut residents = Self::empty(bundle, &population, saved.slots.len() + usize::from(saved.spare), saved.now);
        residents.last_serial = saved.last_serial;
        for (index, slot) in saved.slots.iter().enumerate() {
            if let Some(saved) = slot
                && let Some(resident) = restore_resident(bundle, saved, &mut adjustments)
            {
                residents.restore_needs(index, &resident, &saved.needs, &mut adjustments);
                residents.admit(index as u32, resident);
            }
        }
        residents.free.retain(|Reverse(index)| residents.slots[*index as usize].is_none());
        residents.adjustments = adjustments[..].into();
        Ok(residents)
    }

    fn restore_needs(&mut self, index: usize, resident: &Resident, saved: &[v2::Need], adjustments: &mut Adjustments) {
        let (bundle, now) = (&self.bundle, self.now);
        let needs = &bundle.record(resident.routine).needs;
        let levels = &mut self.levels[index * self.stride..][..needs.len()];
        for (level, need) in levels.iter_mut().zip(needs.iter()) {
            *level = Level { value: bundle.record(*need).start.into(), since: now };
        }
        for saved in saved {
            let slot = bundle.find_link::<Need>(&saved.need).ok().and_then(|need| needs.binary_search(&need).ok());
            let Some(slot) = slot else {
                adjustments.add("need", &saved.need, Change::Removed, 1);
                continue;
            };
            let need = bundle.record(needs[slot]);
            let origin = Level { value: need.bounded(saved.origin.0), since: saved.origin.1 };
            let value = need.bounded(saved.level);
            adjustments.add("need", &saved.need, Change::Reduced, (value < saved.level).into());
            // A patch changes what happens from now on, and not what has happened.
            let is_unchanged = resident.level(bundle, slot, origin, now) == value;
            levels[slot] = if is_unchanged { origin } else { Level { value, since: now } };
        }
    }

    /// Whether its population was gone from the content that it was restored under. Its residents keep their routines,
    /// and only the pinned are near.
    pub fn is_removed(&self) -> bool {
        self.population.bundle().is_placeholder()
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Look handles up again. Allocates.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

/// `None` when its routine is gone.
fn restore_resident(bundle: &Bundle, saved: &v2::Resident, adjustments: &mut Adjustments) -> Option<Resident> {
    let Ok(routine) = bundle.find_link::<Routine>(&saved.routine) else {
        adjustments.add("resident", &saved.routine, Change::Removed, 1);
        return None;
    };
    let mut places = Vec::new();
    for (place, position) in &saved.places {
        match bundle.find_link::<Place>(place) {
            Ok(place) => places.push((place, *position)),
            Err(_) => adjustments.add("place", place, Change::Removed, 1),
        }
    }
    Some(Resident {
        places: (!places.is_empty()).then(|| places.into()),
        is_near: saved.is_near,
        is_pinned: saved.is_pinned,
        body: saved.position,
        stray: saved.stray.map(|v2::Stray { offset, since, length }| Stray { offset, since, length }),
        ..Resident::new(NonZeroU32::new(saved.serial)?, routine, saved.delay)
    })
}

fn is_valid(saved: &v2::Resident, now: u64) -> bool {
    saved.serial > 0
        && saved.delay.unsigned_abs() <= LAST_MOMENT
        && saved.position.is_none_or(|position| saved.is_near && is_position(position))
        && saved.places.iter().all(|(_, position)| is_position(*position))
        && saved.stray.is_none_or(|stray| stray.since <= now && stray.offset.iter().all(|along| along.abs() < 1e30))
        && saved.needs.iter().all(|need| need.level.is_finite() && need.origin.0.is_finite() && need.origin.1 <= now)
}
