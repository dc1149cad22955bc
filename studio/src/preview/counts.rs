//! How many particles each emitter has, read back from the GPU with no waiting.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use fwc_runtime::effects::Effect;
use fwc_runtime::effects::format::EffectRecord;
use fwc_runtime::render::Renderer;

use crate::stage::gpu::Gpu;

/// A larger buffer would take too long to read several times a second.
const MAX_BYTES: u64 = 8 << 20;
const UNKNOWN: u32 = u32::MAX;

/// One for each emitter. A read that is under way holds a reference.
pub struct Counts(Arc<[AtomicU32]>);

impl Counts {
    pub fn new(record: &EffectRecord) -> Self {
        Self(
            record.emitters.iter().map(|it| AtomicU32::new(if it.bytes() > MAX_BYTES { UNKNOWN } else { 0 })).collect(),
        )
    }

    /// Starts from an earlier version's, so that the figures do not flicker during a drag.
    pub fn continue_from(&self, earlier: &Self) {
        for (count, earlier) in self.0.iter().zip(&*earlier.0).filter(|(count, _)| count.load(Relaxed) != UNKNOWN) {
            count.store(earlier.load(Relaxed), Relaxed);
        }
    }

    pub fn of(&self, emitter: usize) -> Option<u32> {
        Some(self.0.get(emitter)?.load(Relaxed)).filter(|count| *count != UNKNOWN)
    }

    pub fn refresh(&self, gpu: &Gpu, renderer: &Renderer, effect: &Effect, record: &EffectRecord) {
        if Arc::strong_count(&self.0) > 1 {
            return;
        }
        let mut encoder = gpu.encoder();
        for (index, ((_, emitter), stored)) in effect.emitters().zip(&record.emitters).enumerate() {
            let Some(particles) = renderer.particle_buffer(emitter).filter(|_| stored.bytes() <= MAX_BYTES) else {
                continue;
            };
            let copy = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: particles.size().min(stored.bytes()),
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            encoder.copy_buffer_to_buffer(particles, 0, &copy, 0, copy.size());
            let (counts, mapped, slot_bytes) = (self.0.clone(), copy.clone(), 16 * stored.layout.stride as usize);
            encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |outcome| {
                let Ok(Ok(bytes)) = outcome.map(|()| mapped.get_mapped_range(..)) else { return };
                // A slot's fourth word is its particle's age, and is zero only while the slot is free.
                let taken = bytes.chunks_exact(slot_bytes).filter(|slot| slot[12..16] != [0; 4]).count();
                counts[index].store(taken as u32, Relaxed);
            });
        }
        gpu.queue.submit([encoder.finish()]);
    }
}
