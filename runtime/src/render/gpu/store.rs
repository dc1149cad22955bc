//! The buffers that hold one effect's particles, for all its instances in one world.

use wgpu::{BindGroup, BindGroupLayout, BindingResource, Buffer, BufferUsages, CommandEncoder};

use super::kernels::Kernels;
use crate::render::FrameStats;
use crate::render::layouts::{bind, buffer};
use crate::render::library::Library;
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
    order: Option<Order>,
}

/// Room to sort an emitter's particles.
pub(super) struct Order {
    /// Entries in each of the buffer's two halves. The result is in the first.
    pub half: u32,
    pub sort: BindGroup,
    pub particle_group: BindGroup,
}

impl EffectStore {
    /// `effect` counts the library's.
    pub fn new(library: &Library, kernels: &Kernels, effect: usize, instances: u32) -> Self {
        let (device, layouts) = (&library.device, &kernels.layouts);
        let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        let mut emitters: Vec<EmitterStore> = Vec::new();
        for (record, loaded) in library.effects[effect].record.emitters.iter().zip(&kernels.effects[effect]) {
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
                // Nothing reads the order, so any buffer can stand for it.
                particle_group: bind(
                    device,
                    &library.layouts.particle_group,
                    [&particles, &rings].map(Buffer::as_entire_binding),
                ),
                particles,
                rings,
                order: None,
            };
            emitters.push(store);
        }
        Self { instances, emitters }
    }

    /// Moves the particles into a larger store.
    pub fn grow_into(&mut self, larger: Self, recorder: &mut Recorder) {
        for (old, new) in self.buffers().zip(larger.buffers()) {
            recorder.encoder.copy_buffer_to_buffer(old, 0, new, 0, old.size());
            recorder.stats.buffers_created += 1;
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
    pub(super) fn order(
        &mut self,
        library: &Library,
        layout: &BindGroupLayout,
        histograms: &Buffer,
        slots: u32,
        stats: &mut FrameStats,
    ) -> &Order {
        self.order.get_or_insert_with(|| {
            let device = &library.device;
            // Runs add at most an eighth of padding.
            let half = slots + slots / 8;
            let order = buffer(device, "fwc order", u64::from(half) * 16, BufferUsages::STORAGE);
            let (particles, order) = (self.particles.as_entire_binding(), order.as_entire_binding());
            stats.buffers_created += 1;
            Order {
                half,
                sort: bind(device, layout, [particles.clone(), order.clone(), histograms.as_entire_binding()]),
                particle_group: bind(device, &library.layouts.particle_group, [particles, order]),
            }
        })
    }
}
