//! What one view draws: culling, sorting and the draw calls.

use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, IndexFormat, RenderPass, RenderPipeline, TextureView};

use super::assets::Mesh;
use super::depth::{self, DepthCopy};
use super::gpu::{self, Dispatch};
use super::jobs::{Job, Jobs, Span};
use super::layouts::{bind_checked, buffer};
use super::library::{Library, LoadedEffect, LookOf, QUADS_IN_CHUNK};
use super::renderer::Particles;
use super::upload::Recorder;
use super::view::{Frustum, ViewUniform};
use super::{FrameStats, RenderError, View};
use crate::effects::World;
use crate::effects::format::{Blend, Shape};
use crate::effects::playback::Playback;
use crate::effects::pool::Pool;
use crate::effects::work::{StateLayout, Window};

/// What a plan is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Color,
    Shadow,
}

struct Draw {
    pipeline: RenderPipeline,
    particle_group: BindGroup,
    textures: BindGroup,
    mesh: Option<Mesh>,
    job: u32,
    indices: u32,
    instances: u32,
    solid: bool,
    /// The mean depth of the effect's instances in view.
    depth: f32,
    order: (usize, u32),
}

/// An instance with something in view.
struct Visible {
    slot: u32,
    state: u32,
    depth: f32,
}

/// The view, and what the quality tier allows in it.
pub(super) struct Camera<'a> {
    pub view: View<'a>,
    pub frustum: Frustum,
    pub sorting: bool,
}

/// One look of the library's effect `effect`, whose instances in view are at a mean `depth`.
#[derive(Clone, Copy)]
pub(super) struct DrawnLook<'a> {
    pub effect: usize,
    pub look: LookOf<'a>,
    pub depth: f32,
}

pub(super) struct Plan {
    pub jobs: Jobs,
    pass: Pass,
    view: Buffer,
    draws: Vec<Draw>,
    sorts: Vec<Dispatch>,
    visible: Vec<Visible>,
    reads_depth: bool,
    depth: Option<DepthCopy>,
    /// The view's bind group, and the depth copy and shadow map that it holds.
    group: Option<(BindGroup, [TextureView; 2])>,
}

impl Plan {
    pub fn new(library: &Library, pass: Pass) -> Self {
        Self {
            jobs: Jobs::new(&library.device, library.fetch),
            pass,
            view: buffer(&library.device, "fwc view", size_of::<ViewUniform>() as u64, BufferUsages::UNIFORM),
            draws: Vec::new(),
            sorts: Vec::new(),
            visible: Vec::new(),
            reads_depth: false,
            depth: None,
            group: None,
        }
    }

    pub fn clear(&mut self) {
        self.jobs.clear();
        self.draws.clear();
        self.sorts.clear();
        self.reads_depth = false;
    }

    /// Drops all that may hold something that wgpu refused.
    pub fn abandon(&mut self) {
        self.clear();
        self.depth = None;
        self.group = None;
    }

    /// Adds a draw for each look that any instance shows.
    pub fn add_world(
        &mut self,
        library: &Library,
        particles: &mut Particles,
        world: &World,
        camera: &Camera,
        stats: &mut FrameStats,
    ) {
        for (pool_index, pool) in world.pools.iter().enumerate().filter(|(_, pool)| pool.len() > 0) {
            let Some(index) = library.position(pool.handle) else { continue };
            let effect = &library.effects[index];
            // An instance past the store's end was spawned after the last simulation, and has no particles yet.
            let instances = match particles {
                Particles::Gpu(gpu) if !pool.effect.emitters.is_empty() => gpu.stores[index].instances,
                _ => u32::MAX,
            };
            self.cull(effect, pool, instances, camera);
            if self.pass == Pass::Color {
                stats.visible_instances += self.visible.len() as u32;
            }
            let depth = self.visible.iter().map(|visible| visible.depth).sum::<f32>() / self.visible.len() as f32;
            for look in self.pass.looks(effect) {
                let capacity = pool.effect.emitters.get(look.part).map_or(1, |emitter| emitter.capacity);
                for visible in &self.visible {
                    let playback = &pool.slots[visible.slot as usize];
                    let Some(window) = shown(effect, playback, look, &camera.frustum) else { continue };
                    let value = playback.pose_of(&pool.effect, look.part).scale;
                    let span = Span { base: visible.slot * capacity, window, state: visible.state, value };
                    let span = match particles {
                        Particles::Gpu(_) => Some(span),
                        Particles::Cpu(cpu) => cpu.stage(world, pool_index, look, span, &mut self.jobs),
                    };
                    self.jobs.spans.extend(span);
                }
                if let Some(job) = self.jobs.deal(capacity, StateLayout::of(&pool.effect).part(look.part)) {
                    let job = Job { sorted: (look.record.sorted && camera.sorting).into(), ..job };
                    self.add_draw(
                        library,
                        particles,
                        DrawnLook { effect: index, look, depth },
                        job,
                        &camera.view,
                        stats,
                    );
                }
            }
        }
    }

    /// Lists those of the pool's first `instances` that have something in view, and adds their states to the data.
    fn cull(&mut self, effect: &LoadedEffect, pool: &Pool, instances: u32, camera: &Camera) {
        self.visible.clear();
        for playback in pool.instances().filter(|playback| playback.slot < instances) {
            if self.pass.looks(effect).any(|look| shown(effect, playback, look, &camera.frustum).is_some()) {
                let (state, depth) = (self.jobs.words.len() as u32, camera.view.depth_of(playback.root.now.position));
                self.visible.push(Visible { slot: playback.slot, state, depth });
                playback.write_state(&effect.record, &mut self.jobs.words);
            }
        }
        // Far instances first: this is all the sorting that meshes, ribbons and trails get.
        if self.pass == Pass::Color && effect.record.looks().any(|look| look.blend == Blend::Over) {
            self.visible.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.slot.cmp(&b.slot)));
        }
    }

    /// Adds one draw, and sorts for it if the job asks for that.
    pub fn add_draw(
        &mut self,
        library: &Library,
        particles: &mut Particles,
        DrawnLook { effect, look, depth }: DrawnLook,
        mut job: Job,
        view: &View,
        stats: &mut FrameStats,
    ) {
        let pipeline = match (self.pass, &look.loaded.shadow) {
            (Pass::Color, _) => &look.loaded.color,
            (Pass::Shadow, Some(shadow)) => shadow,
            (Pass::Shadow, None) => return,
        };
        let emitter = library.effects[effect].record.emitters.get(look.part);
        let mut particle_group = &library.blanks.particle_group;
        if let Some(emitter) = emitter {
            job.stride = emitter.layout.stride;
            job.local_space = emitter.local_space.into();
            match particles {
                Particles::Gpu(gpu) => {
                    particle_group =
                        gpu.particle_group(library, (effect, look.part), job, (&mut self.jobs, &mut self.sorts), stats);
                }
                Particles::Cpu(cpu) if job.sorted != 0 => job.source = cpu.sort(&job, view, &mut self.jobs.words),
                Particles::Cpu(_) => {}
            }
        }
        let (indices, instances) = match &look.loaded.mesh {
            Some(mesh) => (mesh.index_count, job.items),
            None => {
                let trail =
                    emitter.and_then(|emitter| emitter.trail).filter(|_| matches!(look.record.shape, Shape::Trail));
                let quads = job.items * trail.map_or(1, |trail| trail.segments + 1);
                let chunks = quads.div_ceil(QUADS_IN_CHUNK);
                job.quads = quads.div_ceil(chunks);
                (6 * job.quads, chunks)
            }
        };
        self.reads_depth |= look.record.reads_depth;
        self.draws.push(Draw {
            pipeline: pipeline.clone(),
            particle_group: particle_group.clone(),
            textures: look.loaded.textures.clone(),
            mesh: look.loaded.mesh.clone(),
            job: self.jobs.add(job),
            indices,
            instances,
            solid: look.record.blend == Blend::Solid,
            depth,
            order: (effect, look.record.order),
        });
    }

    /// Records what the draws need before their pass: uploads, sorts and the copy of the scene's depth.
    pub fn finish(&mut self, library: &Library, view: &View, recorder: &mut Recorder) -> Result<(), RenderError> {
        if self.draws.is_empty() {
            return Ok(());
        }
        self.draws.sort_unstable_by(|a, b| {
            b.solid.cmp(&a.solid).then(b.depth.total_cmp(&a.depth)).then(a.order.cmp(&b.order))
        });
        recorder.stats.draws += self.draws.len() as u32;
        let trims_quads = self.pass == Pass::Color && library.target.samples == 1;
        recorder.write_buffer(&self.view, bytemuck::bytes_of(&view.uniform(trims_quads)));
        if self.jobs.upload(recorder) {
            self.group = None;
        }
        if let Some(source) = view.scene_depth.filter(|_| self.reads_depth) {
            self.copy_depth(library, source, recorder)?;
        }
        let textures = [
            self.depth.as_ref().map_or(&library.blanks.data, |copy| &copy.metres),
            view.shadow_map.unwrap_or(&library.blanks.shadow_map),
        ];
        let (group, _) = match &mut self.group {
            Some(bound) if bound.1.each_ref() == textures => bound,
            stale => {
                let buffers = [self.view.as_entire_binding()].into_iter().chain(self.jobs.bindings());
                let resources = buffers
                    .chain(textures.map(BindingResource::TextureView))
                    .chain([BindingResource::Sampler(&library.shadow_sampler)]);
                let group = bind_checked(&library.device, &library.layouts.view, resources)?;
                stale.insert((group, textures.map(TextureView::clone)))
            }
        };
        gpu::record(&mut self.sorts, group, recorder);
        Ok(())
    }

    pub fn copy_depth(
        &mut self,
        library: &Library,
        source: &TextureView,
        recorder: &mut Recorder,
    ) -> Result<(), RenderError> {
        if let Some(pipeline) = &library.depth_copies[depth::variant(source)] {
            let copy = DepthCopy::of(source, self.depth.take(), library, &self.view, recorder.stats)?;
            self.depth.insert(copy).record(pipeline, recorder);
        }
        Ok(())
    }

    pub fn draw(&self, library: &Library, pass: &mut RenderPass) {
        let Some((group, _)) = &self.group else { return };
        for draw in &self.draws {
            pass.set_pipeline(&draw.pipeline);
            pass.set_bind_group(0, group, &[draw.job]);
            pass.set_bind_group(1, &draw.particle_group, &[]);
            pass.set_bind_group(2, &draw.textures, &[]);
            match &draw.mesh {
                Some(mesh) => {
                    pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                    pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
                }
                None => pass.set_index_buffer(library.quad_indices.slice(..), IndexFormat::Uint16),
            }
            pass.draw_indexed(0..draw.indices, 0, 0..draw.instances);
        }
    }
}

impl Pass {
    fn looks(self, effect: &LoadedEffect) -> impl Iterator<Item = LookOf<'_>> {
        effect.looks().filter(move |look| self == Self::Color || look.loaded.shadow.is_some())
    }
}

/// The slots of one instance to draw with a look, unless none can be in view.
fn shown(effect: &LoadedEffect, playback: &Playback, look: LookOf, frustum: &Frustum) -> Option<Window> {
    let effect = &effect.record;
    let extent = playback.extent();
    let (window, foreseeable) = match effect.emitters.get(look.part) {
        Some(emitter) => (playback.window(effect, look.part), !(emitter.follows_motion && extent.moved)),
        None => {
            (Window { first: 0, count: playback.shows_mesh(effect, look.part - effect.emitters.len()).into() }, true)
        }
    };
    let in_view = look.record.radius.filter(|_| foreseeable).is_none_or(|radius| frustum.touches(&extent, radius));
    (window.count > 0 && in_view).then_some(window)
}
