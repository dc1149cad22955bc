//! What loading makes for drawing, and no frame changes. Renderers of several worlds share it.

use wgpu::{BindGroup, Buffer, BufferUsages, Device, Queue, Sampler, TextureFormat, TextureView};

use super::assets::{Assets, Mesh};
use super::layouts::{Fetch, Layouts, bind, buffer, filled_buffer, flat_texture};
use super::scene::DISTANCE_FORMAT;
use super::{RenderError, ShaderTier};
use crate::effects::Effect;
use crate::effects::format::{EffectRecord, LookRecord};
use crate::effects::pool::Pool;
use crate::{Bundle, Handle};

/// Quads in the shared index buffer. One more would need the index that restarts a strip.
pub(super) const QUADS_IN_CHUNK: u32 = 16_383;

pub(super) struct Library {
    pub device: Device,
    pub queue: Queue,
    pub bundle: Bundle,
    pub fetch: Fetch,
    pub tier: ShaderTier,
    pub layouts: Layouts,
    pub effects: Vec<LoadedEffect>,
    pub quad_indices: Buffer,
    pub blanks: Blanks,
    pub fallback_reason: Option<String>,
}

/// What is bound where a shader reads nothing.
pub(super) struct Blanks {
    /// For a draw that reads no particle buffer.
    pub particle_group: BindGroup,
    pub data: TextureView,
    pub color: TextureView,
    pub sampler: Sampler,
}

pub(super) struct LoadedEffect {
    pub handle: Handle<Effect>,
    pub record: EffectRecord,
    /// In the order of [`EffectRecord::looks`].
    pub looks: Vec<LoadedLook>,
    /// Whether point lights reach any of its looks.
    pub is_lit: bool,
    /// For each emitter, its baked table and the textures that it simulates with. Empty if the CPU does that.
    pub inputs: Vec<(TextureView, Vec<(TextureView, Sampler)>)>,
}

pub(super) struct LoadedLook {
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
    /// Uploads what these effects use. `handles` are in the bundle's order.
    ///
    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    pub unsafe fn load(
        device: &Device,
        queue: &Queue,
        bundle: &Bundle,
        handles: &[Handle<Effect>],
        fetch: Fetch,
        tier: ShaderTier,
    ) -> Result<Self, RenderError> {
        let layouts = Layouts::new(device, fetch);
        let blanks = Blanks::new(device, fetch, &layouts);
        let built_in = bundle.shared::<Effect>().map_or(&[][..], |shared| &shared.meshes);
        let mut assets = Assets::new(device, queue, bundle, built_in);
        let mut effects = Vec::new();
        for &handle in handles {
            let record = bundle.get(handle)?.unpack();
            let look = |look: &LookRecord| LoadedLook {
                textures: assets.textures(&look.textures, &layouts.textures[look.textures.len()]),
                mesh: assets.mesh(&look.shape),
            };
            let looks = record.looks().map(look).collect();
            let mut inputs = Vec::new();
            if fetch == Fetch::Buffers {
                for emitter in &record.emitters {
                    let table =
                        if emitter.table.is_empty() { blanks.data.clone() } else { assets.table(&emitter.table) };
                    inputs.push((table, emitter.textures.iter().map(|&link| assets.texture(link)).collect()));
                }
            }
            let is_lit = record.looks().any(|look| look.is_lit);
            effects.push(LoadedEffect { handle, record, looks, is_lit, inputs });
        }
        let indices: Vec<u16> =
            (0..QUADS_IN_CHUNK as u16).flat_map(|quad| [0, 2, 1, 1, 2, 3].map(|corner| quad * 4 + corner)).collect();
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            bundle: bundle.clone(),
            fetch,
            tier,
            layouts,
            effects,
            quad_indices: filled_buffer(
                device,
                queue,
                "fwc quads",
                bytemuck::cast_slice(&indices),
                BufferUsages::INDEX,
            ),
            blanks,
            fallback_reason: None,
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
