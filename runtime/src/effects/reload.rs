//! Moving a world to a new bundle.

use super::format::{EffectRecord, Shape};
use super::playback::Playback;
use super::pool::Pool;
use super::work::Work;
use super::{Effect, World};
use crate::Bundle;
use crate::bundle::link::Link;

impl World {
    /// Moves the world to a new bundle, as after a hot reload. Every [`Instance`](super::Instance) stays valid, unless
    /// its effect is gone, which despawns it. An effect plays on if nothing has changed but its art and the numbers in
    /// its render graphs. Any other starts again, with the poses and parameters that you had set. It allocates.
    ///
    /// Then make a renderer or simulation for the new bundle and give it the old one's particles, with `adopt_particles`.
    /// Look up effects, parameters, emitters, cues and the quality tier again, since those belong to a bundle.
    pub fn reload(&mut self, bundle: &Bundle) {
        self.pool_of = vec![None; bundle.handles::<Effect>().len()];
        for (index, pool) in (0..).zip(&mut self.pools).filter(|(_, pool)| !pool.is_retired) {
            let Ok(old) = self.bundle.get(pool.handle) else { continue };
            match bundle.lookup::<Effect>(old.id()) {
                // Two effects may have been merged into one, by `was`.
                Ok(new) if self.pool_of[new.handle().index()].is_none() => {
                    self.pool_of[new.handle().index()] = Some(index);
                    pool.reload(&old, &new);
                }
                _ => pool.retire(),
            }
        }
        self.bundle = bundle.clone();
        self.reserve_events();
    }
}

impl Pool {
    fn reload(&mut self, old: &Effect, new: &Effect) {
        let before = std::mem::replace(&mut self.effect, new.unpack().into());
        self.handle = new.handle();
        if old.plays_like(new) {
            return;
        }
        self.slots.truncate(self.effect.max_instances() as usize);
        let slots = self.slots.len();
        self.free.retain(|&slot| (slot as usize) < slots);
        self.work = Work::default();
        self.work.reserve(&self.effect, slots);
        for playback in &mut self.slots {
            *playback = Playback::succeed(playback, &before, &self.effect, &mut self.work);
        }
    }

    fn retire(&mut self) {
        self.is_retired = true;
        self.slots = Vec::new();
        self.free = Vec::new();
        self.work = Work::default();
    }
}

impl Effect {
    /// The effect of another bundle that this one's particles can carry on in, if there is one.
    pub(crate) fn unchanged_in(&self, bundle: &Bundle) -> Option<Effect> {
        bundle.lookup::<Effect>(self.id()).ok().filter(|new| self.plays_like(new))
    }

    /// Whether the two differ at most in their art and their looks' numbers, which do not affect what particles hold.
    #[doc(hidden)]
    pub fn plays_like(&self, other: &Effect) -> bool {
        self.behavior() == other.behavior()
    }

    /// Its record without those or the indices that depend on the rest of the bundle, and the ids of its shaders.
    fn behavior(&self) -> (EffectRecord, Vec<u64>) {
        let shaders = self.bundle().shared::<Effect>().map_or(&[][..], |shared| &shared.shaders);
        let (mut record, mut ids) = (self.unpack(), Vec::new());
        let mut take_shader = |shader: &mut u32| ids.push(shaders[std::mem::take(shader) as usize].id.to_native());
        record.sleep_radius = record.sleep_radius.and(Some(0.0));
        for emitter in &mut record.emitters {
            take_shader(&mut emitter.shader);
            emitter.textures.clear();
            if let Some(surface) = &mut emitter.surface {
                surface.model = Link::new(0);
            }
        }
        for look in record.looks_mut() {
            take_shader(&mut look.shader);
            look.textures.clear();
            look.numbers.clear();
            look.kernel_numbers.clear();
            look.radius = None;
            if matches!(look.shape, Shape::Mesh(_) | Shape::Model(_) | Shape::Decal(_)) {
                look.shape = Shape::Mesh(0);
            }
        }
        (record, ids)
    }
}
