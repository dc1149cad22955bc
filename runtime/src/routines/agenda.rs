//! A binary heap of residents by when each is next due, in which any entry can be moved or removed.

use crate::combat::reserved::{Reserved, clone_by_field};

const ABSENT: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Agenda {
    /// The time, and the resident.
    heap: Reserved<Vec<(u64, u32)>>,
    /// Where each resident is in the heap.
    places: Vec<u32>,
}

clone_by_field!(Agenda { heap, places });

impl Agenda {
    pub fn new() -> Self {
        Self { heap: Reserved::new(0), places: Vec::new() }
    }

    pub fn grow(&mut self, capacity: usize) {
        let more = capacity - self.heap.len();
        self.heap.reserve_exact(more);
        self.places.resize(capacity, ABSENT);
    }

    /// The earliest entry. Of those due together, it is the one with the lowest index.
    #[inline]
    pub fn first(&self) -> Option<(u64, u32)> {
        self.heap.first().copied()
    }

    pub fn set(&mut self, resident: u32, due: u64) {
        let mut place = self.places[resident as usize] as usize;
        if place == ABSENT as usize {
            place = self.heap.len();
            self.heap.push((due, resident));
        }
        self.settle(place, (due, resident));
    }

    /// Makes a resident due no later than `due`.
    pub fn bring_forward(&mut self, resident: u32, due: u64) {
        if self.heap.get(self.places[resident as usize] as usize).is_none_or(|(current, _)| due < *current) {
            self.set(resident, due);
        }
    }

    pub fn remove(&mut self, resident: u32) {
        let place = std::mem::replace(&mut self.places[resident as usize], ABSENT) as usize;
        if place != ABSENT as usize
            && let Some(last) = self.heap.pop()
            && place < self.heap.len()
        {
            self.settle(place, last);
        }
    }

    /// Puts `entry` in the gap at `place`, or as far above or below that as keeps the heap in order.
    fn settle(&mut self, mut place: usize, entry: (u64, u32)) {
        while place > 0 && entry < self.heap[(place - 1) / 2] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        loop {
            let mut child = 2 * place + 1;
            if child + 1 < self.heap.len() && self.heap[child + 1] < self.heap[child] {
                child += 1;
            }
            if child >= self.heap.len() || entry <= self.heap[child] {
                return self.put(place, entry);
            }
            self.put(place, self.heap[child]);
            place = child;
        }
    }

    fn put(&mut self, place: usize, entry: (u64, u32)) {
        self.heap[place] = entry;
        self.places[entry.1 as usize] = place as u32;
    }
}
