//! What one view draws: culling, sorting and the draw calls.

use wgpu::{
    BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder, IndexFormat, RenderPass, RenderPipeline,
    TextureView,
};

use super::assets::Mesh;
use super::depth::DepthCopy;
use super::jobs::{Job, Jobs, Span, Uploader};
use super::layouts::{bind, buffer};
use super::library::{Library, LoadedEffect, LoadedLook, QUADS_IN_CHUNK};
use super::simulate::{self, Dispatch};
use super::store::EffectStore;
use super::view::{Frustum, ViewUniform};
use super::{FrameStats, View};
use crate::effects::format::{Blend, LookRecord, Shape};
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
    subject: BindGroup,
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

/// One look of one emitter or mesh.
#[derive(Clone, Copy)]
pub(super) struct LookOf<'a> {
    pub part: usize,
    pub record: &'a LookRecord,
    pub loaded: &'a LoadedLook,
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
            jobs: Jobs::new(&library.device),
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
        self.reads_depth = false;
    }

    /// Adds a draw for each of an effect's looks that any instance shows.
    pub fn add_pool(
        &mut self,
        library: &Library,
        index: usize,
        store: &mut EffectStore,
        pool: &Pool,
        camera: &Camera,
        stats: &mut FrameStats,
    ) {
        let (effect, pass) = (&library.effects[index], self.pass);
        let looks = || effect.looks().filter(move |look| pass == Pass::Color || look.loaded.shadow.is_some());
        self.visible.clear();
        // An instance past the store's end was spawned after the last simulation, and has no particles yet.
        for playback in
            pool.instances().filter(|playback| playback.slot < store.instances || effect.emitters.is_empty())
        {
            if looks().any(|look| shown(effect, playback, look, &camera.frustum).is_some()) {
                let (state, depth) = (self.jobs.words.len() as u32, camera.view.depth_of(playback.root.position));
                self.visible.push(Visible { slot: playback.slot, state, depth });
                playback.write_state(&effect.record, &mut self.jobs.words);
            }
        }
        if pass == Pass::Color {
            stats.visible_instances += self.visible.len() as u32;
            // Far instances first: this is all the sorting that meshes, ribbons and trails get.
            if looks().any(|look| look.record.blend == Blend::Over) {
                self.visible.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.slot.cmp(&b.slot)));
            }
        }
        let depth = self.visible.iter().map(|visible| visible.depth).sum::<f32>() / self.visible.len() as f32;
        for look in looks() {
            let capacity = effect.record.emitters.get(look.part).map_or(1, |emitter| emitter.capacity);
            for visible in &self.visible {
                let playback = &pool.slots[visible.slot as usize];
                if let Some(window) = shown(effect, playback, look, &camera.frustum) {
                    let value = playback.pose_of(&effect.record, look.part).scale;
                    self.jobs.spans.push(Span { base: visible.slot * capacity, window, state: visible.state, value });
                }
            }
            if let Some(job) = self.jobs.deal(capacity, StateLayout::of(&effect.record).part(look.part)) {
                let job = Job { sorted: (look.record.sorted && camera.sorting).into(), ..job };
                self.add_draw(library, (index, depth), store, look, job, stats);
            }
        }
    }

    /// Adds one draw, and the sort before it if the job asks for one. `place` is the effect's index and depth.
    pub fn add_draw(
        &mut self,
        library: &Library,
        place: (usize, f32),
        store: &mut EffectStore,
        look: LookOf,
        mut job: Job,
        stats: &mut FrameStats,
    ) {
        let effect = &library.effects[place.0];
        let pipeline = match (self.pass, &look.loaded.shadow) {
            (Pass::Color, _) => &look.loaded.color,
            (Pass::Shadow, Some(shadow)) => shadow,
            (Pass::Shadow, None) => return,
        };
        let emitter = effect.record.emitters.get(look.part);
        let subject = match (emitter, &library.sorter) {
            (None, _) => &library.blanks.subject,
            (Some(emitter), Some(sorter)) if job.sorted != 0 => {
                let slots = store.instances * emitter.capacity;
                let order = store.emitters[look.part].order(library, &sorter.histograms, slots, stats);
                let job = Job { stride: emitter.layout.stride, local_space: emitter.local_space.into(), ..job };
                sorter.sort(job, order, &mut self.jobs, &mut self.sorts);
                &order.subject
            }
            (Some(_), _) => &store.emitters[look.part].subject,
        };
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
            subject: subject.clone(),
            textures: look.loaded.textures.clone(),
            mesh: look.loaded.mesh.clone(),
            job: self.jobs.add(job),
            indices,
            instances,
            solid: look.record.blend == Blend::Solid,
            depth: place.1,
            order: (place.0, look.record.order),
        });
    }

    /// Records what the draws need before their pass: uploads, sorts and the copy of the scene's depth.
    pub fn finish(
        &mut self,
        library: &Library,
        view: &View,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        stats: &mut FrameStats,
    ) {
        if self.draws.is_empty() {
            return;
        }
        self.draws.sort_unstable_by(|a, b| {
            b.solid.cmp(&a.solid).then(b.depth.total_cmp(&a.depth)).then(a.order.cmp(&b.order))
        });
        stats.draws += self.draws.len() as u32;
        uploader.write(encoder, &self.view, bytemuck::bytes_of(&view.uniform()), stats);
        if self.jobs.upload(uploader, encoder, stats) {
            self.group = None;
        }
        if let (true, Some(source), Some(pipeline)) = (self.reads_depth, view.scene_depth, &library.depth_copy) {
            let copy = DepthCopy::of(source, self.depth.take(), library, &self.view, stats);
            self.depth.insert(copy).record(pipeline, encoder, stats);
        }
        let textures = [
            self.depth.as_ref().map_or(&library.blanks.data, |copy| &copy.metres),
            view.shadow_map.unwrap_or(&library.blanks.shadow_map),
        ];
        self.group.take_if(|(_, held)| held.each_ref() != textures);
        let (group, _) = self.group.get_or_insert_with(|| {
            let buffers = [self.view.as_entire_binding()].into_iter().chain(self.jobs.bindings());
            let resources = buffers
                .chain(textures.map(BindingResource::TextureView))
                .chain([BindingResource::Sampler(&library.shadow_sampler)]);
            (bind(&library.device, &library.layouts.view, resources), textures.map(TextureView::clone))
        });
        simulate::record(&mut self.sorts, group, encoder, stats);
    }

    pub fn draw(&self, library: &Library, pass: &mut RenderPass) {
        let Some((group, _)) = &self.group else { return };
        for draw in &self.draws {
            pass.set_pipeline(&draw.pipeline);
            pass.set_bind_group(0, group, &[draw.job]);
            pass.set_bind_group(1, &draw.subject, &[]);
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

impl LoadedEffect {
    pub fn looks(&self) -> impl Iterator<Item = LookOf<'_>> {
        let emitters = self.record.emitters.iter().zip(&self.emitters).enumerate();
        let meshes = (self.emitters.len()..).zip(self.record.meshes.iter().zip(&self.meshes));
        let of_emitters = emitters.flat_map(|(part, (record, loaded))| {
            record.looks.iter().zip(&loaded.looks).map(move |(record, loaded)| LookOf { part, record, loaded })
        });
        of_emitters.chain(meshes.map(|(part, (mesh, loaded))| LookOf { part, record: &mesh.look, loaded }))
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
