//! The buffers that hold one effect's particles, for all its instances in one world.

use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder};

use super::kernels::Kernels;
use crate::effects::format::MAX_SIMULATION_TEXTURES;
use crate::render::layouts::{bind, buffer};
use crate::render::library::{EmitterInputs, Library};
use crate::render::upload::Recorder;

pub(in crate::render) struct EffectStore {
    /// How many instances there is room for.
    pub instances: u32,
    pub emitters: Vec<EmitterStore>,
}

pub(in crate::render) struct EmitterStore {
    pub particles: Buffer,
    pub simulate: BindGroup,
    /// One for each cause.
    pub reactions: Vec<BindGroup>,
    /// For drawing in the order of birth.
    pub particle_group: BindGroup,
    rings: Buffer,
}

impl EffectStore {
    /// `effect` counts the library's.
    pub fn new(library: &Library, kernels: &Kernels, effect: usize, instances: u32) -> Self {
        let (device, layouts) = (&library.device, &kernels.layouts);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let mut emitters: Vec<EmitterStore> = Vec::new();
        let (records, inputs) = (&library.effects[effect].record.emitters, &library.effects[effect].inputs);
        for ((record, loaded), EmitterInputs { table, textures, numbers }) in
            records.iter().zip(&kernels.effects[effect]).zip(inputs)
        {
            let particles = buffer(device, "fwc particles", u64::from(instances) * record.bytes(), usage);
            let rings =
                buffer(device, "fwc rings", if record.causes.is_empty() { 8 } else { 8 * u64::from(instances) }, usage);
            let reactions = record.causes.iter().zip(&loaded.reactions).map(|(cause, (_, uniform))| {
                bind(
                    device,
                    &layouts.reaction,
                    [uniform.as_entire_binding(), emitters[cause.parent as usize].particles.as_entire_binding()],
                )
            });
            let blank = (&library.blanks.color, &library.blanks.sampler);
            let sampled = (0..MAX_SIMULATION_TEXTURES).flat_map(|slot| {
                let (texture, sampler) = textures.get(slot).map_or(blank, |(texture, sampler)| (texture, sampler));
                [BindingResource::TextureView(texture), BindingResource::Sampler(sampler)]
            });
            let own = [particles.as_entire_binding(), rings.as_entire_binding(), BindingResource::TextureView(table)];
            let store = EmitterStore {
                reactions: reactions.collect(),
                simulate: bind(device, &layouts.emitter, own.into_iter().chain(sampled).chain([numbers.binding()])),
                // Nothing reads the order, so any buffer can stand for it.
                particle_group: bind(
                    device,
                    &library.layouts.particle_group,
                    [&particles, &rings].map(Buffer::as_entire_binding),
                ),
                particles,
                rings,
            };
            emitters.push(store);
        }
        Self { instances, emitters }
    }

    /// Copies the particles of a store that has the same layout and no more room.
    pub fn copy_from(&self, other: &Self, recorder: &mut Recorder) {
        for (old, new) in other.buffers().zip(self.buffers()) {
            recorder.encoder.copy_buffer_to_buffer(old, 0, new, 0, old.size());
        }
    }

    pub fn clear(&self, encoder: &mut CommandEncoder) {
        self.buffers().for_each(|buffer| encoder.clear_buffer(buffer, 0, None));
    }

    pub fn bytes(&self) -> u64 {
        self.emitters.iter().map(|emitter| emitter.particles.size()).sum()
    }

    pub fn buffers(&self) -> impl Iterator<Item = &Buffer> {
        self.emitters.iter().flat_map(|emitter| [&emitter.particles, &emitter.rings])
    }
}
