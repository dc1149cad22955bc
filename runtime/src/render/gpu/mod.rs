//! Particles that compute shaders move and sort.

mod dispatch;
mod kernels;
mod rounds;
mod simulate;
mod sort;
mod store;
mod totals;

use std::sync::Arc;

use wgpu::{BindGroup, Limits};

pub(super) use self::dispatch::{Dispatch, record};
pub(super) use self::kernels::Kernels;
use self::simulate::Simulator;
use self::store::EffectStore;
use super::jobs::{Job, Jobs, WORKGROUP};
use super::library::Library;
use super::upload::Recorder;
use super::{FrameStats, RenderError};
use crate::effects::World;
use crate::effects::format::MAX_PARTICLE_BYTES;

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
            simulator: Simulator::new(&library.device, &kernels.layouts.step),
            world: None,
            kernels,
        }
    }

    pub fn simulate(&mut self, library: &Library, world: &mut World, recorder: &mut Recorder) {
        if self.world.replace((world.id, world.epoch)).is_some_and(|last| last != (world.id, world.epoch)) {
            self.stores.iter().for_each(|store| store.clear(recorder.encoder));
            recorder.encoder.clear_buffer(&self.simulator.totals.buffer, 0, None);
        }
        for pool in &world.pools {
            let Some(index) = library.position(pool.handle) else { continue };
            let (store, instances) = (&mut self.stores[index], pool.slots.len() as u32);
            if store.instances < instances {
                store.grow_into(EffectStore::new(library, &self.kernels, index, instances), recorder);
            }

            self.simulator.add(&pool.effect, &self.kernels.effects[index], store, &pool.work, recorder);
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
            kernels.all().for_each(|kernel| self.simulator.dispatch(kernels, store, kernel, job));
        }
        self.simulator.run(recorder);
    }

    /// The bind group that holds the particles of an effect's emitter. If the job is sorted, this adds
    /// the dispatches for that.
    pub fn particle_group(
        &mut self,
        library: &Library,
        (effect, emitter): (usize, usize),
        job: Job,
        (jobs, dispatches): (&mut Jobs, &mut Vec<Dispatch>),
        stats: &mut FrameStats,
    ) -> &BindGroup {
        let store = &mut self.stores[effect];
        let slots = store.instances * library.effects[effect].record.emitters[emitter].capacity;
        let store = &mut store.emitters[emitter];
        let sorter = match &self.kernels.sorter {
            Some(sorter) if job.sorted != 0 => sorter,
            _ => return &store.particle_group,
        };
        let order = store.order(library, &self.kernels.layouts.sort, &sorter.histograms, slots, stats);
        sorter.sort(job, order, jobs, dispatches);
        &order.particle_group
    }

    pub fn fill_in(&self, stats: FrameStats) -> FrameStats {
        let particle_bytes = self.stores.iter().map(EffectStore::bytes).sum();
        self.simulator.totals.fill_in(FrameStats { particle_bytes, ..stats })
    }
}
