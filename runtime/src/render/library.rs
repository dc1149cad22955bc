//! Everything that loading makes and no frame changes. Renderers of several worlds share it.

use bytemuck::{Pod, Zeroable};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline, Device, Queue, RenderPipeline, Sampler, TextureView};

use super::assets::{Assets, Mesh};
use super::layouts::{Layouts, bind, buffer, flat_texture};
use super::pipelines::Pipelines;
use super::sort::Sorter;
use super::target::nearer;
use super::{RenderError, ShaderTier, Target};
use crate::effects::Effect;
use crate::effects::format::{CauseRecord, EffectRecord, EmitterRecord, LookRecord, MOST_INHERITED, Trigger};
use crate::effects::pool::Pool;
use crate::effects::work::StateLayout;
use crate::{Bundle, Handle};

/// Quads in the shared index buffer. One more would need the index that restarts a strip.
pub(super) const QUADS_IN_CHUNK: u32 = 16_383;

pub(super) struct Library {
    pub device: Device,
    pub target: Target,
    pub tier: ShaderTier,
    pub layouts: Layouts,
    pub effects: Vec<LoadedEffect>,
    pub sorter: Option<Sorter>,
    pub depth_copy: Option<RenderPipeline>,
    pub quad_indices: Buffer,
    pub shadow_sampler: Sampler,
    pub blanks: Blanks,
    pub pipelines_created: u32,
}

/// What is bound where a shader reads nothing.
pub(super) struct Blanks {
    pub buffer: Buffer,
    /// For a standalone mesh, which has no particles.
    pub subject: BindGroup,
    pub data: TextureView,
    pub shadow_map: TextureView,
}

pub(super) struct LoadedEffect {
    pub handle: Handle<Effect>,
    pub record: EffectRecord,
    pub emitters: Vec<LoadedEmitter>,
    pub meshes: Vec<LoadedLook>,
}

pub(super) struct LoadedEmitter {
    pub update: ComputePipeline,
    pub spawn: ComputePipeline,
    /// The kernel and the uniform of each cause.
    pub reactions: Vec<(ComputePipeline, Buffer)>,
    pub table: TextureView,
    pub looks: Vec<LoadedLook>,
}

pub(super) struct LoadedLook {
    pub color: RenderPipeline,
    pub shadow: Option<RenderPipeline>,
    pub textures: BindGroup,
    pub mesh: Option<Mesh>,
}

impl Library {
    /// `handles` are in the bundle's order.
    ///
    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    pub unsafe fn load(
        device: &Device,
        queue: &Queue,
        bundle: &Bundle,
        handles: &[Handle<Effect>],
        target: Target,
        tier: ShaderTier,
    ) -> Result<Self, RenderError> {
        let layouts = Layouts::new(device, target.samples > 1);
        let blank = |format| {
            device.create_texture(&flat_texture("fwc blank", [1, 1], format, wgpu::TextureUsages::TEXTURE_BINDING))
        };
        let depth_only = wgpu::TextureViewDescriptor { aspect: wgpu::TextureAspect::DepthOnly, ..Default::default() };
        let buffer = buffer(device, "fwc blank", 16, BufferUsages::STORAGE);
        let blanks = Blanks {
            subject: bind(device, &layouts.subject, [buffer.as_entire_binding(), buffer.as_entire_binding()]),
            buffer,
            data: blank(super::depth::FORMAT).create_view(&Default::default()),
            shadow_map: blank(target.shadow.unwrap_or(wgpu::TextureFormat::Depth32Float)).create_view(&depth_only),
        };
        let (mut effects, mut sorter, mut depth_copy, mut pipelines_created) = (Vec::new(), None, None, 0);
        let records = handles.iter().map(|&handle| Ok((handle, bundle.get(handle)?.unpack())));
        let records = records.collect::<Result<Vec<_>, RenderError>>()?;
        if let Some(shared) = bundle.shared::<Effect>() {
            // SAFETY: the caller's promise is the one that this needs.
            let pipelines = unsafe { Pipelines::new(device, &layouts, target, tier, &shared.shaders) };
            let mut loader =
                Loader { pipelines, assets: Assets::new(device, queue, bundle, &shared.meshes), blanks: &blanks };
            effects.extend(records.into_iter().map(|(handle, record)| loader.effect(handle, record)));
            let looks = || effects.iter().flat_map(|effect| effect.record.looks());
            if let Some(shader) = shared.sort.as_ref().filter(|_| looks().any(|look| look.sorted)) {
                sorter = Some(Sorter::new(&mut loader.pipelines, shader.to_native()));
            }
            if let Some(shaders) = shared.depth.as_ref().filter(|_| looks().any(|look| look.reads_depth)) {
                depth_copy = Some(loader.pipelines.depth_copy(shaders[usize::from(target.samples > 1)].to_native()));
            }
            pipelines_created = loader.pipelines.created;
        }
        let indices: Vec<u16> =
            (0..QUADS_IN_CHUNK as u16).flat_map(|quad| [0, 2, 1, 1, 2, 3].map(|corner| quad * 4 + corner)).collect();
        let quad_indices = BufferInitDescriptor {
            label: Some("fwc quads"),
            contents: bytemuck::cast_slice(&indices),
            usage: BufferUsages::INDEX,
        };
        let shadow_sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(nearer(target.reversed_shadow_depth)),
            ..Default::default()
        });
        let (device, quad_indices) = (device.clone(), device.create_buffer_init(&quad_indices));
        Ok(Self {
            device,
            target,
            tier,
            layouts,
            effects,
            sorter,
            depth_copy,
            quad_indices,
            shadow_sampler,
            blanks,
            pipelines_created,
        })
    }

    /// Where a pool's effect is in [`Self::effects`].
    pub fn position(&self, handle: Handle<Effect>) -> Option<usize> {
        let found = self.effects.binary_search_by_key(&handle.index(), |effect| effect.handle.index()).ok()?;
        (self.effects[found].handle == handle).then_some(found)
    }

    /// Refuses pools that have instances of an effect that is not here.
    pub fn check(&self, pools: &[Pool]) -> Result<(), RenderError> {
        let known = pools.iter().all(|pool| pool.len() == 0 || self.position(pool.handle).is_some());
        if known { Ok(()) } else { Err(RenderError::NotLoaded) }
    }
}

struct Loader<'a> {
    pipelines: Pipelines<'a>,
    assets: Assets<'a>,
    blanks: &'a Blanks,
}

impl Loader<'_> {
    fn effect(&mut self, handle: Handle<Effect>, record: EffectRecord) -> LoadedEffect {
        let emitters = record.emitters.iter().map(|emitter| self.emitter(&record, emitter)).collect();
        let meshes = record.meshes.iter().map(|mesh| self.look(&mesh.look)).collect();
        LoadedEffect { handle, record, emitters, meshes }
    }

    fn emitter(&mut self, effect: &EffectRecord, emitter: &EmitterRecord) -> LoadedEmitter {
        let (device, layouts) = (self.pipelines.device, self.pipelines.layouts);
        let reactions = emitter.causes.iter().map(|cause| {
            let uniform = ReactionUniform::new(effect, cause);
            let uniform = BufferInitDescriptor {
                label: Some("fwc reaction"),
                contents: bytemuck::bytes_of(&uniform),
                usage: BufferUsages::UNIFORM,
            };
            (
                self.pipelines.kernel(emitter.shader, "react", &[&layouts.step, &layouts.emitter, &layouts.reaction]),
                device.create_buffer_init(&uniform),
            )
        });
        LoadedEmitter {
            reactions: reactions.collect(),
            update: self.pipelines.kernel(emitter.shader, "update", &[&layouts.step, &layouts.emitter]),
            spawn: self.pipelines.kernel(emitter.shader, "spawn", &[&layouts.step, &layouts.emitter]),
            table: self.table(&emitter.table),
            looks: emitter.looks.iter().map(|look| self.look(look)).collect(),
        }
    }

    fn look(&mut self, look: &LookRecord) -> LoadedLook {
        LoadedLook {
            color: self.pipelines.color(look),
            shadow: self.pipelines.shadow(look),
            textures: self.assets.textures(&look.textures, &self.pipelines.layouts.textures[look.textures.len()]),
            mesh: self.assets.mesh(&look.shape),
        }
    }

    fn table(&self, table: &[f32]) -> TextureView {
        if table.is_empty() { self.blanks.data.clone() } else { self.assets.table(table) }
    }
}

/// `Reaction` in `react.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ReactionUniform {
    trigger: u32,
    count: u32,
    interval: f32,
    chance: f32,
    times: u32,
    salt: u32,
    parent_capacity: u32,
    parent_stride: u32,
    /// Of the id, seed, end, events and origin.
    words: [u32; 5],
    parent_part: u32,
    padding: [u32; 2],
    inherited: [u32; MOST_INHERITED],
}

impl ReactionUniform {
    fn new(effect: &EffectRecord, cause: &CauseRecord) -> Self {
        let parent = &effect.emitters[cause.parent as usize];
        let layout = &parent.layout;
        Self {
            trigger: match cause.trigger {
                Trigger::Birth => 1,
                Trigger::Death => 2,
                Trigger::Collision => 4,
                Trigger::Life => 8,
            },
            count: cause.count,
            interval: cause.interval,
            chance: cause.chance,
            times: cause.times,
            salt: cause.salt,
            parent_capacity: parent.capacity,
            parent_stride: layout.stride * 4,
            words: [layout.id, layout.seed, layout.ended, layout.events, layout.origin].map(Option::unwrap_or_default),
            parent_part: if parent.local_space { StateLayout::of(effect).part(cause.parent as usize) } else { 0 },
            padding: [0; 2],
            inherited: std::array::from_fn(|float| cause.inherited.get(float).copied().unwrap_or(0)),
        }
    }
}
