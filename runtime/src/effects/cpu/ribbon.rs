//! Finding each particle's place on its ribbon, by the rules of `ribbon.wgsl`.

use super::kernel::{ID, LINK, POSITION};
use super::ring::Ring;
use crate::effects::work::Window;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RibbonPlace {
    /// Whether a newer particle links to this one.
    has_newer: bool,
    /// 0 at the newest living particle and 1 at the oldest.
    pub along: f32,
    /// From the newest living particle, in the space that the particles are in.
    pub distance: f32,
}

impl Ring {
    /// The slot of the particle that was born before this one in the same stream, alive or not.
    pub fn older(&self, slot: u32) -> Option<u32> {
        let link = self.bits(LINK, slot);
        if link == 0 || link >= self.capacity {
            return None;
        }
        let older = (slot + self.capacity - link) % self.capacity;
        // The slot may have gone to a particle of another stream.
        (self.bits(ID, older) == self.bits(ID, slot).wrapping_sub(link)).then_some(older)
    }

    pub fn measure_ribbons(&mut self, window: Window) {
        let mut places = std::mem::take(&mut self.ribbon);
        for slot in self.slots(window) {
            places[slot as usize].has_newer = false;
        }
        for older in self.slots(window).filter_map(|slot| self.older(slot)) {
            places[older as usize].has_newer = true;
        }
        for head in self.slots(window) {
            if places[head as usize].has_newer {
                continue;
            }
            let chain = std::iter::successors(Some(head), |&slot| self.older(slot)).take(self.capacity as usize);
            let living = chain.enumerate().filter(|&(_, slot)| self.is_alive(slot));
            let (Some((first, mut newer)), Some((last, _))) = (living.clone().next(), living.clone().last()) else {
                continue;
            };
            let mut distance = 0.0;
            for (step, slot) in living {
                distance += self.vector(POSITION, slot).distance(self.vector(POSITION, newer));
                newer = slot;
                places[slot as usize].along = (step - first) as f32 / (last - first).max(1) as f32;
                places[slot as usize].distance = distance;
            }
        }
        self.ribbon = places;
    }
}
