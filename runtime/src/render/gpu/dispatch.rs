//! Recording compute dispatches.

use wgpu::{BindGroup, ComputePipeline};

use crate::render::upload::Recorder;

/// One compute dispatch, after the bind group that holds its job.
pub(in crate::render) struct Dispatch {
    pub kernel: ComputePipeline,
    pub groups: [Option<BindGroup>; 2],
    pub job: u32,
    pub workgroups: u32,
}

/// Records the dispatches in one pass, and empties the list.
pub(in crate::render) fn record(dispatches: &mut Vec<Dispatch>, jobs: &BindGroup, recorder: &mut Recorder) {
    if dispatches.is_empty() {
        return;
    }
    recorder.stats.dispatches += dispatches.len() as u32;
    let mut pass = recorder
        .encoder
        .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("fwc effects"), timestamp_writes: None });
    for dispatch in dispatches.drain(..) {
        pass.set_pipeline(&dispatch.kernel);
        pass.set_bind_group(0, jobs, &[dispatch.job]);
        for (index, group) in (1..).zip(dispatch.groups.iter().flatten()) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.dispatch_workgroups(dispatch.workgroups, 1, 1);
    }
}
