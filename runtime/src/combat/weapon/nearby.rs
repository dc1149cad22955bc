//! The bodies around a point, nearest first, with no allocation.

use glam::DVec3;

use crate::combat::limits::MAX_BODIES;
use crate::combat::{BodyId, Contact, Overlap, Scene};

const PAGE: usize = 32;

/// The order of bodies. It does not depend on the order in which a scene reports them.
type Key = (u64, Option<BodyId>);

/// Asks the scene for the bodies a page at a time, so that it can be asked other things in between.
pub(super) struct Nearby {
    center: DVec3,
    radius: f64,
    page: [Overlap; PAGE],
    len: usize,
    next: usize,
    pages_read: usize,
}

fn key(overlap: &Overlap) -> Key {
    // Distances are checked, so their bits are in their order. `abs` clears the sign of a negative zero.
    (overlap.contact.distance.abs().to_bits(), overlap.contact.body())
}

impl Nearby {
    pub fn new(center: DVec3, radius: f64) -> Self {
        let unused = Overlap::new(Contact::surface(0.0), [0.0; 3]);
        Self { center, radius, page: [unused; PAGE], len: 0, next: 0, pages_read: 0 }
    }

    pub fn next(&mut self, scene: &mut (impl Scene + ?Sized)) -> Option<Overlap> {
        let may_have_more = self.pages_read == 0 || self.len == PAGE;
        if self.next == self.len && may_have_more && self.pages_read < MAX_BODIES / PAGE {
            self.read_page(scene);
        }
        let overlap = *self.page[..self.len].get(self.next)?;
        self.next += 1;
        Some(overlap)
    }

    fn read_page(&mut self, scene: &mut (impl Scene + ?Sized)) {
        let after = self.page[..self.len].last().map(key);
        self.len = 0;
        self.next = 0;
        self.pages_read += 1;
        scene.overlap(self.center.into(), self.radius, &mut |overlap| {
            let Some(contact) = overlap.contact.checked() else { return };
            let overlap = Overlap { contact, ..overlap };
            let is_usable = contact.body().is_some() && DVec3::from(overlap.point).is_finite();
            if is_usable && contact.distance <= self.radius && Some(key(&overlap)) > after {
                self.insert(overlap);
            }
        });
    }

    fn insert(&mut self, overlap: Overlap) {
        let Err(place) = self.page[..self.len].binary_search_by_key(&key(&overlap), key) else { return };
        if place < PAGE {
            self.len = PAGE.min(self.len + 1);
            self.page[place..self.len].rotate_right(1);
            self.page[place] = overlap;
        }
    }
}
