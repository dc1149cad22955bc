//! All the instances of one effect in one world.

use std::sync::Arc;

use super::format::EffectRecord;
use super::playback::{Phase, Playback};
use super::work::{Work, copy_list};
use super::{Effect, EffectError};
use crate::Handle;

#[derive(Debug)]
pub(crate) struct Pool {
    pub handle: Handle<Effect>,
    pub effect: Arc<EffectRecord>,
    pub slots: Vec<Playback>,
    pub work: Work,
    /// A reload has removed its effect. It has no slots, and stays so that the later pools keep their numbers.
    pub is_retired: bool,
    /// The lowest slot is last, so that a few instances use the start of the buffers.
    pub(super) free: Vec<u32>,
}

impl Pool {
    pub fn new(handle: Handle<Effect>, effect: Arc<EffectRecord>) -> Self {
        Self { handle, effect, slots: Vec::new(), work: Work::default(), is_retired: false, free: Vec::new() }
    }

    pub fn copy_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.effect, &other.effect) {
            *self = Self::new(other.handle, other.effect.clone());
        }
        self.is_retired = other.is_retired;
        self.slots.truncate(other.slots.len());
        let added = self.slots.len() as u32..other.slots.len() as u32;
        self.slots.extend(added.map(|slot| Playback::new(&other.effect, slot)));
        for (playback, source) in self.slots.iter_mut().zip(&other.slots) {
            // A slot that has stayed free has not changed.
            if source.phase != Phase::Free || playback.generation != source.generation {
                playback.copy_from(source);
            }
        }
        copy_list(&mut self.free, &other.free);
        self.work.copy_from(&other.work);
    }

    /// Makes room for this many instances at once.
    pub fn reserve(&mut self, instances: usize) -> Result<(), EffectError> {
        let limit = self.effect.max_instances();
        if instances > limit as usize {
            return Err(EffectError::TooManyInstances { limit });
        }
        let added = self.slots.len() as u32..instances as u32;
        self.slots.extend(added.clone().map(|slot| Playback::new(&self.effect, slot)));
        self.free.reserve(self.slots.len() - self.free.len());
        self.free.splice(..0, added.rev());
        self.work.reserve(&self.effect, self.slots.len());
        Ok(())
    }

    pub fn take_slot(&mut self) -> Result<u32, EffectError> {
        let limit = self.effect.max_instances();
        if self.free.is_empty() {
            self.reserve((2 * self.slots.len()).clamp(1, limit as usize))?;
        }
        self.free.pop().ok_or(EffectError::TooManyInstances { limit })
    }

    pub fn free_slot(&mut self, slot: u32) {
        self.slots[slot as usize].vacate(&self.effect, &mut self.work);
        self.free.push(slot);
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn instances(&self) -> impl Iterator<Item = &Playback> {
        let slots = if self.len() == 0 { &[] } else { self.slots.as_slice() };
        slots.iter().filter(|playback| playback.phase != Phase::Free)
    }
}
