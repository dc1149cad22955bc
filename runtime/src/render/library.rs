//! What loading makes for drawing, and no frame changes. Renderers of several worlds share it.

use wgpu::{BindGroup, Buffer, BufferUsages, Device, Queue, RenderPipeline, Sampler, TextureView};

use super::assets::{Assets, Mesh};
use super::layouts::{Fetch, Layouts, bind, buffer, filled_buffer, flat_texture};
use super::pipelines::Pipelines;
use super::target::nearer;
use super::{RenderError, RenderTarget, ShaderTier, depth};
use crate::effects::Effect;
use crate::effects::format::{EffectRecord, LookRecord};
use crate::effects::pool::Pool;
use crate::{Bundle, Handle};

/// Quads in the shared index buffer. One more would need the index that restarts a strip.
pub(super) const QUADS_IN_CHUNK: u32 = 16_383;

pub(super) struct Library {
    pub device: Device,
    pub target: RenderTarget,
    pub fetch: Fetch,
    pub tier: ShaderTier,
    pub layouts: Layouts,
    pub effects: Vec<LoadedEffect>,
    /// Whether the host's depth can be read when it has the target's several samples.
    pub reads_multisampled_depth: bool,
    /// For plain and for multisampled depth.
    pub depth_copies: [Option<RenderPipeline>; 2],
    pub quad_indices: Buffer,
    pub shadow_sampler: Sampler,
    pub blanks: Blanks,
    pub pipelines_created: u32,
    pub fallback_reason: Option<String>,
}

/// What is bound where a shader reads nothing.
pub(super) struct Blanks {
    /// For a draw that reads no particle buffer.
    pub particle_group: BindGroup,
    pub data: TextureView,
    pub shadow_map: TextureView,
}

pub(super) struct LoadedEffect {
    pub handle: Handle<Effect>,
    pub record: EffectRecord,
    /// In the order of [`EffectRecord::looks`].
    pub looks: Vec<LoadedLook>,
}

pub(super) struct LoadedLook {
    pub color: RenderPipeline,
    pub shadow: Option<RenderPipeline>,
    pub textures: BindGroup,
    pub mesh: Option<Mesh>,
}

/// One look of one emitter or mesh.
#[derive(Clone, Copy)]
pub(super) struct LookOf<'a> {
    pub part: usize,
    pub record: &'a LookRecord,
    pub loaded: &'a LoadedLook,
}

impl LoadedEffect {
    pub fn looks(&self) -> impl Iterator<Item = LookOf<'_>> {
        let of_emitters = self.record.emitters.iter().map(|emitter| &emitter.looks[..]);
        let parts = of_emitters.chain(self.record.meshes.iter().map(|mesh| std::slice::from_ref(&mesh.look)));
        let records = parts.enumerate().flat_map(|(part, looks)| looks.iter().map(move |record| (part, record)));
        records.zip(&self.looks).map(|((part, record), loaded)| LookOf { part, record, loaded })
    }
}

impl Library {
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

pub(super) struct Loader<'a> {
    pub queue: &'a Queue,
    pub bundle: &'a Bundle,
    pub pipelines: Pipelines<'a>,
    pub assets: Assets<'a>,
}

impl<'a> Loader<'a> {
    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    pub unsafe fn new(
        device: &'a Device,
        queue: &'a Queue,
        bundle: &'a Bundle,
        target: RenderTarget,
        fetch: Fetch,
        tier: ShaderTier,
    ) -> Self {
        let (shaders, meshes) =
            bundle.shared::<Effect>().map_or((&[][..], &[][..]), |shared| (&shared.shaders[..], &shared.meshes[..]));
        // SAFETY: the caller's promise is the one that this needs.
        let pipelines = unsafe { Pipelines::new(device, target, fetch, tier, shaders) };
        Self { queue, bundle, pipelines, assets: Assets::new(device, queue, bundle, meshes) }
    }

    /// `handles` are in the bundle's order.
    pub fn library(&mut self, handles: &[Handle<Effect>]) -> Result<Library, RenderError> {
        let effects = handles.iter().map(|&handle| {
            let record = self.bundle.get(handle)?.unpack();
            Ok(LoadedEffect { handle, looks: record.looks().map(|look| self.look(look)).collect(), record })
        });
        let effects = effects.collect::<Result<Vec<_>, RenderError>>()?;
        let Pipelines { device, target, fetch, tier, .. } = self.pipelines;

        // wgpu cannot bind a multisampled texture on GL.
        let reads_multisampled_depth = target.samples > 1 && device.adapter_info().backend != wgpu::Backend::Gl;
        let reads_depth = effects.iter().flat_map(|effect| effect.record.looks()).any(|look| look.reads_depth);
        let depth_shaders = self.bundle.shared::<Effect>().and_then(|shared| shared.depth.as_ref());
        let depth_copies = [false, true].map(|multisampled| {
            if !reads_depth || (multisampled && !reads_multisampled_depth) {
                return None;
            }
            Some(self.pipelines.depth_copy(depth_shaders?[usize::from(multisampled)].to_native(), multisampled))
        });

        let indices: Vec<u16> =
            (0..QUADS_IN_CHUNK as u16).flat_map(|quad| [0, 2, 1, 1, 2, 3].map(|corner| quad * 4 + corner)).collect();
        let indices = bytemuck::cast_slice(&indices);
        Ok(Library {
            device: device.clone(),
            target,
            fetch,
            tier,
            layouts: self.pipelines.layouts.clone(),
            effects,
            reads_multisampled_depth,
            depth_copies,
            quad_indices: filled_buffer(device, self.queue, "fwc quads", indices, BufferUsages::INDEX),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(nearer(target.reversed_shadow_depth)),
                ..Default::default()
            }),
            blanks: self.blanks(),
            pipelines_created: self.pipelines.created,
            fallback_reason: None,
        })
    }

    fn look(&mut self, look: &LookRecord) -> LoadedLook {
        LoadedLook {
            color: self.pipelines.color(look),
            shadow: self.pipelines.shadow(look),
            textures: self.assets.textures(&look.textures, &self.pipelines.layouts.textures[look.textures.len()]),
            mesh: self.assets.mesh(&look.shape),
        }
    }

    fn blanks(&self) -> Blanks {
        let Pipelines { device, target, fetch, ref layouts, .. } = self.pipelines;
        let blank = |format| {
            device.create_texture(&flat_texture("fwc blank", [1, 1], format, wgpu::TextureUsages::TEXTURE_BINDING))
        };
        let buffer = (fetch == Fetch::Buffers).then(|| buffer(device, "fwc blank", 16, BufferUsages::STORAGE));
        Blanks {
            particle_group: bind(
                device,
                &layouts.particle_group,
                buffer.iter().chain(&buffer).map(Buffer::as_entire_binding),
            ),
            data: blank(depth::FORMAT).create_view(&Default::default()),
            shadow_map: depth::view(&blank(target.shadow.unwrap_or(wgpu::TextureFormat::Depth32Float))),
        }
    }
}
