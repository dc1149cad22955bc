//! What loading makes, and no frame changes. Renderers of several worlds share it, and so do the threads that load.

use std::sync::{Arc, Mutex, RwLock};

use wgpu::{BindGroup, Buffer, BufferUsages, Device, Queue, Sampler, TextureFormat, TextureView};

use super::assets::{Assets, Mesh};
use super::error::Errors;
use super::gpu::Kernels;
use super::layouts::{Fetch, Layouts, bind, buffer, filled_buffer, flat_texture};
use super::memo::{PerEffect, lock};
use super::numbers::Numbers;
use super::pipelines::PipelineStore;
use super::scene::DISTANCE_FORMAT;
use super::target::TargetPipelines;
use super::{RenderError, ShaderTier};
use crate::effects::Effect;
use crate::effects::format::{EffectRecord, LookRecord};
use crate::effects::pool::Pool;
use crate::{Bundle, Handle};

/// Quads in the shared index buffer. One more would need the index that restarts a strip.
pub(super) const QUADS_IN_CHUNK: u32 = 16_383;

pub(super) struct Library {
    pub device: Device,
    pub errors: Errors,
    pub queue: Queue,
    pub bundle: Bundle,
    pub fetch: Fetch,
    pub tier: ShaderTier,
    pub layouts: Layouts,
    /// An effect is here once it has its kernels, and its pipelines for every target.
    pub effects: PerEffect<LoadedEffect>,
    /// `None` if the CPU moves the particles.
    pub kernels: Option<Arc<Kernels>>,
    pub targets: RwLock<Vec<Arc<TargetPipelines>>>,
    pub pipelines: PipelineStore,
    /// The loaded effects that have a pipeline which has not been run yet.
    pub cold_effects: Mutex<Vec<usize>>,
    /// Whether any effect of the bundle reports its particles' events.
    pub has_reports: bool,
    pub quad_indices: Buffer,
    pub blanks: Blanks,
    pub fallback_reason: Option<String>,
    pub assets: Mutex<Assets>,
}

/// What is bound where a shader reads nothing.
pub(super) struct Blanks {
    /// For a draw that reads no particle buffer.
    pub particle_group: BindGroup,
    pub data: TextureView,
    pub color: TextureView,
    /// It does not filter, so depth is read with it too.
    pub sampler: Sampler,
}

pub(super) struct LoadedEffect {
    pub handle: Handle<Effect>,
    pub record: EffectRecord,
    /// In the order of [`EffectRecord::looks`].
    pub looks: Vec<LoadedLook>,
    /// Whether point lights reach any of its looks.
    pub is_lit: bool,
    /// What each emitter simulates with. Empty if the CPU does that.
    pub inputs: Vec<EmitterInputs>,
}

pub(super) struct EmitterInputs {
    pub table: TextureView,
    pub textures: Vec<(TextureView, Sampler)>,
    pub numbers: Numbers,
}

pub(super) struct LoadedLook {
    /// With its numbers.
    pub textures: BindGroup,
    pub mesh: Option<Mesh>,
}

/// One look of one emitter or mesh.
#[derive(Clone, Copy)]
pub(super) struct LookOf<'a> {
    pub part: usize,
    /// Its place among the effect's looks.
    pub index: usize,
    pub record: &'a LookRecord,
    pub loaded: &'a LoadedLook,
}

impl LoadedEffect {
    /// Uploads what an effect uses.
    pub fn load(library: &Library, effect: &Effect) -> Self {
        let record = effect.unpack();
        let mut assets = lock(&library.assets);
        let look = |look: &LookRecord| LoadedLook {
            textures: assets.look_group(look, &library.layouts.textures[look.textures.len()]),
            mesh: assets.mesh(&look.shape),
        };
        let looks = record.looks().map(look).collect();
        let mut inputs = Vec::new();
        if library.fetch == Fetch::Buffers {
            for emitter in &record.emitters {
                let table =
                    if emitter.table.is_empty() { library.blanks.data.clone() } else { assets.table(&emitter.table) };
                let textures = emitter.textures.iter().map(|&link| assets.texture(link)).collect();
                inputs.push(EmitterInputs { table, textures, numbers: assets.numbers(&emitter.numbers) });
            }
        }
        let is_lit = record.looks().any(|look| look.is_lit);
        Self { handle: effect.handle(), record, looks, is_lit, inputs }
    }

    pub fn looks(&self) -> impl Iterator<Item = LookOf<'_>> {
        let of_emitters = self.record.emitters.iter().map(|emitter| &emitter.looks[..]);
        let parts = of_emitters.chain(self.record.meshes.iter().map(|mesh| std::slice::from_ref(&mesh.look)));
        let records = parts.enumerate().flat_map(|(part, looks)| looks.iter().map(move |record| (part, record)));
        records.zip(&self.looks).enumerate().map(|(index, ((part, record), loaded))| LookOf {
            part,
            index,
            record,
            loaded,
        })
    }
}

impl Library {
    /// One with no effects and no targets yet.
    ///
    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    pub unsafe fn new(
        errors: &Errors,
        queue: &Queue,
        bundle: &Bundle,
        fetch: Fetch,
        tier: ShaderTier,
        pipelines: PipelineStore,
    ) -> Self {
        let device = &errors.device;
        let layouts = Layouts::new(device, fetch);
        let blanks = Blanks::new(device, fetch, &layouts);
        let indices: Vec<u16> =
            (0..QUADS_IN_CHUNK as u16).flat_map(|quad| [0, 2, 1, 1, 2, 3].map(|corner| quad * 4 + corner)).collect();
        Self {
            device: device.clone(),
            errors: errors.clone(),
            queue: queue.clone(),
            bundle: bundle.clone(),
            fetch,
            tier,
            layouts,
            effects: PerEffect::new(bundle.handles::<Effect>().len()),
            kernels: None,
            targets: RwLock::default(),
            pipelines,
            cold_effects: Mutex::default(),
            has_reports: bundle.all::<Effect>().any(|effect| effect.has_reports()),
            assets: Mutex::new(Assets::new(device, queue, bundle)),
            quad_indices: filled_buffer(
                device,
                queue,
                "fwc quads",
                bytemuck::cast_slice(&indices),
                BufferUsages::INDEX,
            ),
            blanks,
            fallback_reason: None,
        }
    }

    /// An effect's index in [`Self::effects`], if it has been loaded.
    pub fn position(&self, handle: Handle<Effect>) -> Option<usize> {
        (self.effects.get(handle.index())?.handle == handle).then_some(handle.index())
    }

    /// Refuses pools that have instances of an effect that is not here.
    pub fn check(&self, pools: &[Pool]) -> Result<(), RenderError> {
        let known = pools.iter().all(|pool| pool.len() == 0 || self.position(pool.handle).is_some());
        if known { Ok(()) } else { Err(RenderError::NotLoaded) }
    }
}

impl Blanks {
    fn new(device: &Device, fetch: Fetch, layouts: &Layouts) -> Self {
        let blank = |format| {
            let descriptor = flat_texture("fwc blank", [1, 1], format, wgpu::TextureUsages::TEXTURE_BINDING);
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let buffer = (fetch == Fetch::Buffers).then(|| buffer(device, "fwc blank", 16, BufferUsages::STORAGE));
        Self {
            particle_group: bind(
                device,
                &layouts.particle_group,
                buffer.iter().chain(&buffer).map(Buffer::as_entire_binding),
            ),
            data: blank(DISTANCE_FORMAT),
            color: blank(TextureFormat::Rgba8Unorm),
            sampler: device.create_sampler(&Default::default()),
        }
    }
}
