//! The buffers that hold one effect's particles, for all its instances in one world.

use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, CommandEncoder};

use super::FrameStats;
use super::layouts::{bind, buffer};
use super::library::{Library, LoadedEffect};

pub(super) struct EffectStore {
    /// How many instances there is room for.
    pub instances: u32,
    pub emitters: Vec<EmitterStore>,
}

pub(super) struct EmitterStore {
    pub particles: Buffer,
    pub simulate: BindGroup,
    /// One for each cause.
    pub reactions: Vec<BindGroup>,
    /// For drawing in the order of birth.
    pub subject: BindGroup,
    rings: Buffer,
    order: Option<Order>,
}

/// Room to sort an emitter's particles.
pub(super) struct Order {
    /// Entries in each of the buffer's two halves. The result is in the first.
    pub half: u32,
    pub sort: BindGroup,
    pub subject: BindGroup,
}

impl EffectStore {
    pub fn new(library: &Library, effect: &LoadedEffect, instances: u32) -> Self {
        let (device, layouts) = (&library.device, &library.layouts);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let mut emitters: Vec<EmitterStore> = Vec::new();
        for (record, loaded) in effect.record.emitters.iter().zip(&effect.emitters) {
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
            let table = BindingResource::TextureView(&loaded.table);
            let store = EmitterStore {
                reactions: reactions.collect(),
                simulate: bind(
                    device,
                    &layouts.emitter,
                    [particles.as_entire_binding(), rings.as_entire_binding(), table],
                ),
                subject: bind(
                    device,
                    &layouts.subject,
                    [particles.as_entire_binding(), library.blanks.buffer.as_entire_binding()],
                ),
                particles,
                rings,
                order: None,
            };
            emitters.push(store);
        }
        Self { instances, emitters }
    }

    /// Makes room for more instances, keeping the particles.
    pub fn grow(
        &mut self,
        library: &Library,
        effect: &LoadedEffect,
        instances: u32,
        encoder: &mut CommandEncoder,
        stats: &mut FrameStats,
    ) {
        if instances <= self.instances {
            return;
        }
        let larger = Self::new(library, effect, instances);
        for (old, new) in self.buffers().zip(larger.buffers()) {
            encoder.copy_buffer_to_buffer(old, 0, new, 0, old.size());
            stats.buffers_created += 1;
        }
        *self = larger;
    }

    pub fn clear(&self, encoder: &mut CommandEncoder) {
        self.buffers().for_each(|buffer| encoder.clear_buffer(buffer, 0, None));
    }

    pub fn bytes(&self) -> u64 {
        self.emitters.iter().map(|emitter| emitter.particles.size()).sum()
    }

    fn buffers(&self) -> impl Iterator<Item = &Buffer> {
        self.emitters.iter().flat_map(|emitter| [&emitter.particles, &emitter.rings])
    }
}

impl EmitterStore {
    /// Room to sort every slot of the store, which has `slots` of them.
    pub fn order(&mut self, library: &Library, histograms: &Buffer, slots: u32, stats: &mut FrameStats) -> &Order {
        self.order.get_or_insert_with(|| {
            let (device, layouts) = (&library.device, &library.layouts);
            // Runs add at most an eighth of padding.
            let half = slots + slots / 8;
            let order = buffer(device, "fwc order", u64::from(half) * 16, BufferUsages::STORAGE);
            let (particles, order) = (self.particles.as_entire_binding(), order.as_entire_binding());
            stats.buffers_created += 1;
            Order {
                half,
                sort: bind(device, &layouts.sort, [particles.clone(), order.clone(), histograms.as_entire_binding()]),
                subject: bind(device, &layouts.subject, [particles, order]),
            }
        })
    }
}
