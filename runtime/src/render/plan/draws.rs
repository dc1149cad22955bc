//! From one look's job to draw calls.

use std::ops::Range;

use wgpu::{BindGroup, IndexFormat, RenderPass, RenderPipeline};

use super::{Pass, ViewPlan};
use crate::effects::format::{Blend, LookRecord, Shape};
use crate::render::assets::Mesh;
use crate::render::jobs::Job;
use crate::render::library::{Library, LookOf, QUADS_IN_CHUNK};
use crate::render::renderer::Particles;
use crate::render::{FrameStats, View};

/// A group of draw calls. The groups are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Looks that show the scene's colour. They go first, because that colour has no effects in it.
    Distortion,
    /// Looks that write depth.
    Opaque,
    /// Decals.
    Decal,
    /// The looks that blend.
    Transparent,
    /// Blended looks that nothing hides.
    OnTop,
}

impl Phase {
    pub(super) fn of(look: &LookRecord) -> Self {
        match look.shape {
            _ if look.blend == Blend::Solid => Self::Opaque,
            _ if look.on_top => Self::OnTop,
            _ if look.reads_color => Self::Distortion,
            Shape::Decal(_) => Self::Decal,
            _ => Self::Transparent,
        }
    }
}

/// One of a [`ViewPlan`]'s draw calls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCall {
    /// Its group.
    pub phase: Phase,
    /// Metres in front of the camera, of the farthest instance that it draws or is ordered with. Within a phase, it
    /// never rises from one call to the next. See [`View::split_at`].
    pub depth: f32,
}

pub(super) struct Draw {
    pub call: DrawCall,
    /// Its batch, its look's place in the effect, and its own place among the calls.
    pub order: (u32, u32, usize),
    /// Which of the view's shadow maps it reads.
    pub cascade: usize,
    pub pipeline: RenderPipeline,
    /// For an opaque look that others fade into or are projected on.
    pub depth_pipeline: Option<RenderPipeline>,
    particles: BindGroup,
    textures: BindGroup,
    mesh: Option<Mesh>,
    job: u32,
    indices: Range<u32>,
    instances: Range<u32>,
}

impl Draw {
    pub fn record(&self, pipeline: &RenderPipeline, view: &BindGroup, library: &Library, pass: &mut RenderPass) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, view, &[self.job]);
        pass.set_bind_group(1, &self.particles, &[]);
        pass.set_bind_group(2, &self.textures, &[]);
        match &self.mesh {
            Some(mesh) => {
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
            }
            None => pass.set_index_buffer(library.quad_indices.slice(..), IndexFormat::Uint16),
        }
        pass.draw_indexed(self.indices.clone(), 0, self.instances.clone());
    }
}

/// The items of a job that belong to one batch.
pub(in crate::render) struct Share {
    pub batch: u32,
    pub depth: f32,
    pub items: Range<u32>,
}

impl Share {
    /// Turns one share for each span, with its count of slots, into one for each batch, with its place in the job.
    pub(super) fn pack(shares: &mut Vec<Self>, run_length: u32) {
        let mut end = 0;
        for share in &mut *shares {
            let start = end;
            end += share.items.end.next_multiple_of(run_length);
            share.items = start..end;
        }
        shares.dedup_by(|next, kept| {
            let is_same_batch = next.batch == kept.batch;
            if is_same_batch {
                kept.items.end = next.items.end;
            }
            is_same_batch
        });
    }
}

/// One look of the library's effect `effect`.
#[derive(Clone, Copy)]
pub(in crate::render) struct DrawnLook<'a> {
    pub effect: usize,
    pub look: LookOf<'a>,
    pub shares: &'a [Share],
}

impl ViewPlan {
    /// Adds the draws of one job, and sorts for them if the job asks for that. A warm-up may have no `particles`.
    pub(in crate::render) fn add_draws(
        &mut self,
        particles: Option<&mut Particles>,
        drawn: DrawnLook,
        mut job: Job,
        view: &View,
        stats: &mut FrameStats,
    ) {
        let DrawnLook { effect, look, shares } = drawn;
        if view.hidden_parts >> look.part & 1 == 1 {
            return;
        }
        let (library, pipelines) = (&*self.library, &self.pipelines.looks[effect][look.index]);
        let (pipeline, depth_pipeline) = match (self.pass, &pipelines.shadow) {
            (Pass::Color, _) => (&pipelines.color, pipelines.depth.as_ref()),
            (Pass::Shadow, Some(shadow)) => (shadow, None),
            (Pass::Shadow, None) => return,
        };
        let emitter = library.effects[effect].record.emitters.get(look.part);
        let mut group = library.blanks.particle_group.clone();
        if let Some(emitter) = emitter {
            job.stride = emitter.layout.stride;
            job.local_space = emitter.local_space.into();
            match particles {
                Some(Particles::Gpu(gpu)) => {
                    group = self.sorts.particle_group(library, gpu, drawn, job, &mut self.jobs, stats)
                }
                Some(Particles::Cpu(cpu)) if job.sorted != 0 => {
                    job.source = cpu.sort(&job, shares, view, &mut self.jobs.words)
                }
                _ => {}
            }
        }
        let quads_per_item = match look.record.shape {
            Shape::Trail => emitter.and_then(|emitter| emitter.trail).map_or(1, |trail| trail.segments + 1),
            Shape::Beam(segments) => segments,
            _ => 1,
        };
        let quads = job.items * quads_per_item;
        job.quads = quads.div_ceil(quads.div_ceil(QUADS_IN_CHUNK));
        self.needs.depth |=
            look.record.reads_depth && (view.has_soft_particles() || matches!(look.record.shape, Shape::Decal(_)));
        self.needs.color |= look.record.reads_color;

        let offset = self.jobs.add(job);
        for share in shares {
            let mut add = |indices: Range<u32>, instances: Range<u32>| {
                self.draws.push(Draw {
                    call: DrawCall { phase: Phase::of(look.record), depth: share.depth },
                    order: (share.batch, look.record.order, self.draws.len()),
                    cascade: view.cascade_bounds().filter(|&bound| bound <= share.depth).count(),
                    pipeline: pipeline.clone(),
                    depth_pipeline: depth_pipeline.cloned(),
                    particles: group.clone(),
                    textures: look.loaded.textures.clone(),
                    mesh: look.loaded.mesh.clone(),
                    job: offset,
                    indices,
                    instances,
                });
            };
            if let Some(mesh) = &look.loaded.mesh {
                add(0..mesh.index_count, share.items.clone());
                continue;
            }
            // Quads past the job's end are hidden, so the last share can fill its last chunk.
            let (mut next, mut end) = (share.items.start * quads_per_item, share.items.end * quads_per_item);
            if end == quads {
                end = end.next_multiple_of(job.quads);
            }
            while next < end {
                let (chunk, first) = (next / job.quads, next % job.quads);
                let chunks = if first == 0 { ((end - next) / job.quads).max(1) } else { 1 };
                let last = job.quads.min(first + end - next);
                add(6 * first..6 * last, chunk..chunk + chunks);
                next += chunks * (last - first);
            }
        }
    }
}
