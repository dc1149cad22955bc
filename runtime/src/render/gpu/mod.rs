//! Particles that compute shaders move and sort.

mod dispatch;
mod kernels;
mod rounds;
mod simulate;
mod sort;
mod store;
mod totals;

use std::sync::Arc;

use wgpu::{Buffer, Limits, TextureView};

pub(super) use self::dispatch::record;
pub(super) use self::kernels::Kernels;
use self::simulate::Simulator;
pub(super) use self::sort::Sorts;
use self::store::EffectStore;
use super::jobs::WORKGROUP;
use super::library::Library;
use super::upload::Recorder;
use super::{FrameStats, RenderError};
use crate::effects::format::MAX_PARTICLE_BYTES;
use crate::effects::frame::Bookmark;
use crate::effects::{ParticleEvent, World};

/// WebGPU's default limits pass.
pub(super) fn check_limits(limits: &Limits) -> Result<(), RenderError> {
    let needs = [
        (
            "max_compute_invocations_per_workgroup",
            WORKGROUP.into(),
            limits.max_compute_invocations_per_workgroup.into(),
        ),
        ("max_compute_workgroup_size_x", WORKGROUP.into(), limits.max_compute_workgroup_size_x.into()),
        ("max_storage_buffers_per_shader_stage", 5, limits.max_storage_buffers_per_shader_stage.into()),
        ("max_storage_buffer_binding_size", MAX_PARTICLE_BYTES, limits.max_storage_buffer_binding_size),
    ];
    let unmet = needs.into_iter().find(|(_, needed, found)| found < needed);
    unmet.map_or(Ok(()), |(limit, needed, found)| Err(RenderError::Limit { limit, needed, found }))
}

pub(super) struct GpuParticles {
    pub kernels: Arc<Kernels>,
    /// By the effect's index. Each is made when a world first has room for that effect.
    stores: Vec<Option<EffectStore>>,
    simulator: Simulator,
    bookmark: Option<Bookmark>,
}

impl GpuParticles {
    pub fn new(library: &Library, kernels: Arc<Kernels>) -> Self {
        Self { stores: Vec::new(), simulator: Simulator::new(library, &kernels.layouts.step), bookmark: None, kernels }
    }

    pub fn store(&self, effect: usize) -> Option<&EffectStore> {
        self.stores.get(effect)?.as_ref()
    }

    pub fn simulate(
        &mut self,
        library: &Library,
        world: &World,
        events: &mut Vec<ParticleEvent>,
        recorder: &mut Recorder,
    ) {
        let last = self.bookmark.replace(Bookmark::after(world));
        if last.is_some_and(|last| !last.follows(world)) {
            self.stores.iter().flatten().for_each(|store| store.clear(recorder.encoder));
            self.simulator.totals.forget(recorder.encoder);
        }
        recorder.stats.lost_particle_events =
            self.simulator.totals.collect(|report| events.extend(world.particle_event(report)));
        if last == self.bookmark {
            return;
        }
        for (number, pool) in (0..).zip(&world.pools) {
            let Some(effect) = library.position(pool.handle) else { continue };
            self.reserve(library, effect, pool.slots.len() as u32, recorder);
            if let Some(Some(store)) = self.stores.get(effect) {
                self.simulator.add(number, pool, &self.kernels.effects[effect], store, recorder);
            }
        }
        self.simulator.run(recorder);
        self.simulator.totals.read_back(recorder.encoder);
    }

    /// Makes room for this many instances of an effect, and keeps its particles.
    fn reserve(&mut self, library: &Library, effect: usize, instances: u32, recorder: &mut Recorder) {
        if instances <= self.store(effect).map_or(0, |store| store.instances) {
            return;
        }
        let larger = EffectStore::new(library, &self.kernels, effect, instances);
        recorder.stats.buffers_created += larger.buffers().count() as u32;
        if let Some(store) = self.store(effect) {
            larger.copy_from(store, recorder);
        }
        self.stores.resize_with(self.stores.len().max(effect + 1), || None);
        self.stores[effect] = Some(larger);
    }

    /// Makes room for the steps of every instance that a world has room for.
    pub fn reserve_steps(&mut self, world: &World, recorder: &mut Recorder) {
        self.simulator.reserve(&world.pools, recorder);
    }

    /// Runs each of an effect's kernels once, with nothing to do.
    pub fn warm_up(&mut self, library: &Library, effect: usize, recorder: &mut Recorder) {
        self.reserve(library, effect, 1, recorder);
        let job = self.simulator.jobs.idle();
        let stores = self.stores[effect].iter().flat_map(|store| &store.emitters);
        for (kernels, store) in self.kernels.effects[effect].iter().zip(stores) {
            for kernel in kernels.of_step().chain(kernels.of_ribbons()) {
                self.simulator.dispatch(kernels, store, kernel, job);
            }
        }
        self.simulator.run(recorder);
    }

    /// Makes the next steps collide with the depth that a plan has copied, seen through its `view`.
    pub fn collide_with(&mut self, view: &Buffer, depth: &TextureView) {
        self.simulator.collide_with(view, depth);
    }

    /// Copies the particles of the effects that have not changed. `recorder` is the old renderer's.
    pub fn adopt(&mut self, library: &Library, old: &mut Self, old_library: &Library, recorder: &mut Recorder) {
        for (index, store) in old.stores.iter().enumerate() {
            let (Some(store), Some(loaded)) = (store, old_library.effects.get(index)) else { continue };
            let unchanged =
                old_library.bundle.get(loaded.handle).ok().and_then(|effect| effect.unchanged_in(&library.bundle));
            match unchanged.and_then(|effect| library.position(effect.handle())) {
                Some(new) => {
                    self.reserve(library, new, store.instances, recorder);
                    self.store(new).into_iter().for_each(|new| new.copy_from(store, recorder));
                }
                // This takes them out of the count of living particles, which is carried over.
                None => old.simulator.clear(&loaded.record, &old.kernels.effects[index], store, recorder),
            }
        }
        self.simulator.totals.continue_from(&old.simulator.totals, recorder.encoder);
        self.bookmark = old.bookmark;
    }

    pub fn fill_in(&self, stats: FrameStats) -> FrameStats {
        let particle_bytes = self.stores.iter().flatten().map(EffectStore::bytes).sum();
        self.simulator.totals.fill_in(FrameStats { particle_bytes, ..stats })
    }
}
