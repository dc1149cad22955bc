//! The dispatches of the depth sort. See `sort.wgsl`.

use std::collections::HashMap;

use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, ComputePipeline};

use super::GpuParticles;
use super::dispatch::Dispatch;
use crate::render::jobs::{Job, Jobs, WORKGROUP};
use crate::render::layouts::{bind, buffer};
use crate::render::library::Library;
use crate::render::pipelines::Pipelines;
use crate::render::plan::{DrawnLook, Share};
use crate::render::{FrameStats, RenderError};

const MAX_GROUPS: u32 = 64;

pub(super) struct Sorter {
    /// Scratch space, which one sort after another uses.
    pub histograms: Buffer,
    make_keys: ComputePipeline,
    count_digits: ComputePipeline,
    scatter: ComputePipeline,
}

impl Sorter {
    pub fn new(pipelines: &mut Pipelines, shader: u32, groups: [&BindGroupLayout; 2]) -> Result<Self, RenderError> {
        let size = u64::from(4 * MAX_GROUPS * WORKGROUP);
        Ok(Self {
            histograms: buffer(&pipelines.library.device, "fwc histograms", size, BufferUsages::STORAGE),
            make_keys: pipelines.kernel(shader, "make_keys", &groups)?,
            count_digits: pipelines.kernel(shader, "count_digits", &groups)?,
            scatter: pipelines.kernel(shader, "scatter", &groups)?,
        })
    }

    /// Adds the dispatches that put a job's items in `order`, far to near within each share.
    fn sort(&self, mut job: Job, shares: &[Share], order: &Order, jobs: &mut Jobs, dispatches: &mut Vec<Dispatch>) {
        let mut add = |kernel: &ComputePipeline, job: u32, workgroups: u32| {
            dispatches.push(Dispatch {
                kernel: kernel.clone(),
                groups: [Some(order.sort.clone()), None],
                job,
                workgroups,
            });
        };
        let mut passes = 3;
        if shares.len() > 1 {
            passes = 4;
            job.batch_bits = shares.len().next_power_of_two().ilog2().max(8);
            job.batches = jobs.words.len() as u32;
            jobs.words.resize(jobs.words.len() + (job.items / job.run_length).div_ceil(4) as usize, [0; 4]);
            let of_runs = jobs.words[job.batches as usize..].as_flattened_mut();
            for (share, number) in shares.iter().zip(0..) {
                of_runs[(share.items.start / job.run_length) as usize..(share.items.end / job.run_length) as usize]
                    .fill(number);
            }
        }
        // The passes go back and forth between the buffer's halves, and the last must end in the first.
        let half_after = |pass: u32| (passes - pass) % 2 * order.half;
        add(&self.make_keys, jobs.add(Job { destination: half_after(0), ..job }), job.items.div_ceil(WORKGROUP));
        let workgroups = job.items.div_ceil(job.items.div_ceil(MAX_GROUPS * WORKGROUP) * WORKGROUP);
        for pass in 0..passes {
            let (shift, source, destination) = (8 * pass, half_after(pass), half_after(pass + 1));
            let pass = jobs.add(Job { shift, source, destination, ..job });
            add(&self.count_digits, pass, workgroups);
            add(&self.scatter, pass, workgroups);
        }
    }
}

/// One plan's sorts.
#[derive(Default)]
pub(in crate::render) struct Sorts {
    pub dispatches: Vec<Dispatch>,
    /// By the library's effect, and its emitter.
    orders: HashMap<(usize, usize), Order>,
}

/// Room to sort an emitter's particles.
struct Order {
    /// The buffer that it was made for.
    particles: Buffer,
    /// Entries in each of its own buffer's two halves. The result is in the first.
    half: u32,
    sort: BindGroup,
    draw: BindGroup,
}

impl Sorts {
    /// The bind group that holds the particles of a look's emitter. If the job is sorted, this adds the dispatches for that.
    pub fn particle_group(
        &mut self,
        library: &Library,
        gpu: &GpuParticles,
        drawn: DrawnLook,
        job: Job,
        jobs: &mut Jobs,
        stats: &mut FrameStats,
    ) -> BindGroup {
        let (effect, emitter) = (drawn.effect, drawn.look.part);
        let Some(effect_store) = gpu.store(effect) else { return library.blanks.particle_group.clone() };
        let store = &effect_store.emitters[emitter];
        let sorter = match gpu.kernels.sorter.get() {
            Some(sorter) if job.sorted != 0 => sorter,
            _ => return store.particle_group.clone(),
        };
        self.reserve(library, gpu, effect, emitter, stats);
        let order = &self.orders[&(effect, emitter)];
        sorter.sort(job, drawn.shares, order, jobs, &mut self.dispatches);
        order.draw.clone()
    }

    /// Makes room to sort all the particles that an emitter has room for.
    pub fn reserve(
        &mut self,
        library: &Library,
        gpu: &GpuParticles,
        effect: usize,
        emitter: usize,
        stats: &mut FrameStats,
    ) {
        let (Some(effect_store), Some(sorter)) = (gpu.store(effect), gpu.kernels.sorter.get()) else { return };
        let store = &effect_store.emitters[emitter];
        if self.orders.get(&(effect, emitter)).is_none_or(|order| order.particles != store.particles) {
            let slots = effect_store.instances * library.effects[effect].record.emitters[emitter].capacity;
            // Runs add at most an eighth of padding.
            let half = slots + slots / 8;
            let device = &library.device;
            let entries = buffer(device, "fwc order", u64::from(half) * 16, BufferUsages::STORAGE);
            let buffers = [&store.particles, &entries, &sorter.histograms].map(Buffer::as_entire_binding);
            let sort = bind(device, &gpu.kernels.layouts.sort, buffers.clone());
            let draw = bind(device, &library.layouts.particle_group, buffers.into_iter().take(2));
            self.orders.insert((effect, emitter), Order { particles: store.particles.clone(), half, sort, draw });
            stats.buffers_created += 1;
        }
    }
}
