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
    /// One for each of the library's effects.
    pub stores: Vec<EffectStore>,
    simulator: Simulator,
    /// The id and epoch of the world whose particles the stores hold.
    world: Option<(u32, u32)>,
}

impl GpuParticles {
    pub fn new(library: &Library, kernels: Arc<Kernels>) -> Self {
        Self {
            stores: (0..library.effects.len()).map(|effect| EffectStore::new(library, &kernels, effect, 1)).collect(),
            simulator: Simulator::new(library, &kernels.layouts.step),
            world: None,
            kernels,
        }
    }

    pub fn simulate(
        &mut self,
        library: &Library,
        world: &mut World,
        events: &mut Vec<ParticleEvent>,
        recorder: &mut Recorder,
    ) {
        if self.world.replace((world.id, world.epoch)).is_some_and(|last| last != (world.id, world.epoch)) {
            self.stores.iter().for_each(|store| store.clear(recorder.encoder));
            self.simulator.totals.forget(recorder.encoder);
        }
        recorder.stats.lost_particle_events =
            self.simulator.totals.collect(|report| events.extend(world.particle_event(report)));
        for (number, pool) in (0..).zip(&world.pools) {
            let Some(index) = library.position(pool.handle) else { continue };
            let (store, instances) = (&mut self.stores[index], pool.slots.len() as u32);
            if store.instances < instances {
                let larger = EffectStore::new(library, &self.kernels, index, instances);
                larger.copy_from(store, recorder);
                *store = larger;
            }

            self.simulator.add(number, pool, &self.kernels.effects[index], store, recorder);
        }
        world.finish_work();
        self.simulator.run(recorder);
        self.simulator.totals.read_back(recorder.encoder);
    }

    /// Runs every kernel of the simulation once, with nothing to do.
    pub fn warm_up(&mut self, recorder: &mut Recorder) {
        let job = self.simulator.jobs.idle();
        let stores = self.stores.iter().flat_map(|store| &store.emitters);
        for (kernels, store) in self.kernels.effects.iter().flatten().zip(stores) {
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
        for (index, (loaded, store)) in old_library.effects.iter().zip(&old.stores).enumerate() {
            let unchanged =
                old_library.bundle.get(loaded.handle).ok().and_then(|effect| effect.unchanged_in(&library.bundle));
            match unchanged.and_then(|effect| library.position(effect.handle())) {
                Some(new) => {
                    self.stores[new] = EffectStore::new(library, &self.kernels, new, store.instances);
                    self.stores[new].copy_from(store, recorder);
                }
                // This takes them out of the count of living particles, which is carried over.
                None => old.simulator.clear(&loaded.record, &old.kernels.effects[index], store, recorder),
            }
        }
        self.simulator.totals.continue_from(&old.simulator.totals, recorder.encoder);
        self.world = old.world;
    }

    pub fn fill_in(&self, stats: FrameStats) -> FrameStats {
        let particle_bytes = self.stores.iter().map(EffectStore::bytes).sum();
        self.simulator.totals.fill_in(FrameStats { particle_bytes, ..stats })
    }
}
