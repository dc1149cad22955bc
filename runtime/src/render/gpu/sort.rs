//! The dispatches of the depth sort. See `sort.wgsl`.

use wgpu::{BindGroupLayout, Buffer, BufferUsages, ComputePipeline};

use super::Dispatch;
use super::store::Order;
use crate::render::jobs::{Job, Jobs, WORKGROUP};
use crate::render::layouts::buffer;
use crate::render::pipelines::Pipelines;

const MAX_GROUPS: u32 = 64;

pub(super) struct Sorter {
    /// Scratch space, which one sort after another uses.
    pub histograms: Buffer,
    make_keys: ComputePipeline,
    count_digits: ComputePipeline,
    scatter: ComputePipeline,
}

impl Sorter {
    pub fn new(pipelines: &mut Pipelines, shader: u32, groups: [&BindGroupLayout; 2]) -> Self {
        let [make_keys, count_digits, scatter] =
            ["make_keys", "count_digits", "scatter"].map(|entry| pipelines.kernel(shader, entry, &groups));
        let histograms =
            buffer(pipelines.device, "fwc histograms", u64::from(4 * MAX_GROUPS * WORKGROUP), BufferUsages::STORAGE);
        Self { histograms, make_keys, count_digits, scatter }
    }

    /// Adds the dispatches that put a job's items in `order`, far to near.
    pub fn sort(&self, job: Job, order: &Order, jobs: &mut Jobs, dispatches: &mut Vec<Dispatch>) {
        let mut add = |kernel: &ComputePipeline, job: u32, workgroups: u32| {
            dispatches.push(Dispatch {
                kernel: kernel.clone(),
                groups: [Some(order.sort.clone()), None],
                job,
                workgroups,
            });
        };
        add(&self.make_keys, jobs.add(Job { destination: order.half, ..job }), job.items.div_ceil(WORKGROUP));
        let workgroups = job.items.div_ceil(job.items.div_ceil(MAX_GROUPS * WORKGROUP) * WORKGROUP);
        for (shift, source, destination) in [(0, order.half, 0), (8, 0, order.half), (16, order.half, 0)] {
            let pass = jobs.add(Job { shift, source, destination, ..job });
            add(&self.count_digits, pass, workgroups);
            add(&self.scatter, pass, workgroups);
        }
    }
}
