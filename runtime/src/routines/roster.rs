//! Some of the residents, each with a value, packed together so that going through them is fast.

use crate::combat::reserved::Reserved;

const ABSENT: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Roster<T> {
    entries: Reserved<Vec<(u32, T)>>,
    /// Where each resident is in `entries`.
    places: Vec<u32>,
}

impl<T: Clone> Clone for Roster<T> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), places: self.places.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
        self.places.clone_from(&source.places);
    }
}

impl<T: Clone> Roster<T> {
    pub fn new() -> Self {
        Self { entries: Reserved::new(0), places: Vec::new() }
    }

    pub fn grow(&mut self, capacity: usize) {
        let more = capacity - self.entries.len();
        self.entries.reserve_exact(more);
        self.places.resize(capacity, ABSENT);
    }

    /// In no particular order.
    #[inline]
    pub fn entries(&self) -> &[(u32, T)] {
        &self.entries
    }

    pub fn set(&mut self, resident: u32, value: T) {
        self.remove(resident);
        self.places[resident as usize] = self.entries.len() as u32;
        self.entries.push((resident, value));
    }

    /// The last entry takes its place.
    pub fn remove(&mut self, resident: u32) {
        let place = std::mem::replace(&mut self.places[resident as usize], ABSENT);
        if place == ABSENT {
            return;
        }
        self.entries.swap_remove(place as usize);
        if let Some((moved, _)) = self.entries.get(place as usize) {
            self.places[*moved as usize] = place;
        }
    }
}
