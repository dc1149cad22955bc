//! Making a plan's buffers and textures while loading, ahead of the frames that need them.

use super::{Pass, ViewPlan};
use crate::effects::World;
use crate::effects::work::StateLayout;
use crate::render::jobs::words_per_span;
use crate::render::renderer::Particles;
use crate::render::scene::{self, DISTANCE_FORMAT, OWN_DEPTH_FORMAT};
use crate::render::upload::Recorder;

/// One makes the keys, and one more is for each of their bytes.
const JOBS_IN_SORT: usize = 5;

impl ViewPlan {
    /// Makes room to draw every instance that the world has room for.
    pub(in crate::render) fn reserve(&mut self, particles: &Particles, world: &World, recorder: &mut Recorder) {
        let library = self.library.clone();
        let (mut words, mut jobs) = (0, 0);
        for pool in world.pools.iter().filter(|pool| !pool.slots.is_empty()) {
            let Some(effect) = library.position(pool.handle) else { continue };
            let mut words_per_instance = StateLayout::of(&pool.effect).words as usize;
            for look in library.effects[effect].looks() {
                if !self.draws_look(effect, look) {
                    continue;
                }
                let emitter = pool.effect.emitters.get(look.part);
                words_per_instance += words_per_span(emitter.map_or(1, |emitter| emitter.capacity));
                jobs += 1;
                match (particles, emitter) {
                    (Particles::Gpu(gpu), Some(_)) if look.record.sorted && self.pass == Pass::Color => {
                        self.sorts.reserve(&library, gpu, effect, look.part, recorder.stats);
                        jobs += JOBS_IN_SORT;
                    }
                    // The frame's data holds the particles themselves, and their order.
                    (Particles::Cpu(_), Some(emitter)) => {
                        words_per_instance += (emitter.capacity as usize + 1) * (emitter.layout.stride as usize + 1);
                    }
                    _ => {}
                }
            }
            words += pool.slots.len() * words_per_instance;
        }
        if self.jobs.reserve(words.min(self.jobs.max_words), jobs, recorder) {
            // What was prepared has gone with the old buffers.
            self.clear();
            self.groups = Default::default();
        }
    }

    /// Makes the copies of the scene that any loaded effect would read.
    pub(in crate::render) fn reserve_scene(
        &mut self,
        depth_size: Option<[u32; 2]>,
        color_size: Option<[u32; 2]>,
        recorder: &mut Recorder,
    ) {
        let pipelines = &*self.pipelines;
        if let Some(size) = depth_size
            && pipelines.depth_copies[0].get().is_some()
        {
            scene::sized(&mut self.depth.copy, size, DISTANCE_FORMAT, recorder);
            if pipelines.looks.iter().flatten().any(|look| look.depth.is_some()) {
                scene::sized(&mut self.own_depth, size, OWN_DEPTH_FORMAT, recorder);
            }
        }
        if let Some(size) = color_size
            && pipelines.color_copies[0].get().is_some()
        {
            scene::sized(&mut self.color.copy, size, pipelines.target.color, recorder);
        }
    }
}
