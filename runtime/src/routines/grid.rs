//! Residents who stand still, filed by square cells of the ground.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use glam::DVec2;

use crate::combat::reserved::clone_by_field;

const NONE: u32 = u32::MAX;

type Cell = [i64; 2];

#[derive(Debug)]
pub(super) struct Grid {
    cell_size: f64,
    /// The first resident of each cell that has any.
    firsts: HashMap<Cell, u32, BuildHasherDefault<DefaultHasher>>,
    entries: Vec<Entry>,
}

clone_by_field!(Grid { cell_size, firsts, entries });

/// A link in its cell's list.
#[derive(Debug, Clone, Copy)]
struct Entry {
    position: Option<DVec2>,
    previous: u32,
    next: u32,
}

impl Grid {
    pub fn new(cell_size: f64) -> Self {
        Self { cell_size, firsts: HashMap::default(), entries: Vec::new() }
    }

    pub fn grow(&mut self, capacity: usize) {
        // A map that is at most half full clears out its removed keys in place, and so never allocates again.
        self.firsts.reserve(2 * capacity + 2 - self.firsts.len());
        self.entries.resize(capacity, Entry { position: None, previous: NONE, next: NONE });
    }

    fn cell(&self, position: DVec2) -> Cell {
        position.to_array().map(|along| libm::floor(along / self.cell_size) as i64)
    }

    /// The resident must not be in the grid.
    pub fn insert(&mut self, resident: u32, position: DVec2) {
        let next = self.firsts.insert(self.cell(position), resident).unwrap_or(NONE);
        if next != NONE {
            self.entries[next as usize].previous = resident;
        }
        self.entries[resident as usize] = Entry { position: Some(position), previous: NONE, next };
    }

    pub fn remove(&mut self, resident: u32) {
        let Entry { previous, next, .. } = self.entries[resident as usize];
        let Some(position) = self.entries[resident as usize].position.take() else { return };
        if next != NONE {
            self.entries[next as usize].previous = previous;
        }
        match (previous, next) {
            (NONE, NONE) => _ = self.firsts.remove(&self.cell(position)),
            (NONE, _) => _ = self.firsts.insert(self.cell(position), next),
            _ => self.entries[previous as usize].next = next,
        }
    }

    /// Visits everyone within `radius` of `center`, in no particular order. The radius is a few cells at most.
    pub fn visit_within(&self, center: DVec2, radius: f64, mut visit: impl FnMut(u32)) {
        let (low, high) = (self.cell(center - radius), self.cell(center + radius));
        for column in low[0]..=high[0] {
            for row in low[1]..=high[1] {
                let mut resident = self.firsts.get(&[column, row]).copied().unwrap_or(NONE);
                while resident != NONE {
                    let Entry { position, next, .. } = self.entries[resident as usize];
                    if position.is_some_and(|position| position.distance(center) <= radius) {
                        visit(resident);
                    }
                    resident = next;
                }
            }
        }
    }
}
