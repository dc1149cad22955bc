//! Counting particles on the GPU.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use wgpu::{Buffer, BufferUsages, CommandEncoder, Device};

use crate::render::FrameStats;
use crate::render::layouts::buffer;

/// `Totals` in `simulate.wgsl`: live, born and overflow.
const TOTALS_BYTES: u64 = 12;

#[derive(Default)]
struct Counts {
    live: AtomicU64,
    overflow: AtomicU64,
    total_born: AtomicU64,
    total_overflow: AtomicU64,
}

/// The GPU's particle counts, read back with no waiting.
pub(super) struct Totals {
    pub buffer: Buffer,
    /// Overflow that playback counted, still to be reported.
    pub dropped: u64,
    counts: Arc<Counts>,
    /// One is in use while a callback holds it.
    readbacks: [Arc<Buffer>; 4],
}

impl Totals {
    pub fn new(device: &Device) -> Self {
        Self {
            buffer: buffer(device, "fwc totals", TOTALS_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            dropped: 0,
            counts: Arc::default(),
            readbacks: std::array::from_fn(|_| {
                Arc::new(buffer(device, "fwc totals", TOTALS_BYTES, BufferUsages::MAP_READ))
            }),
        }
    }

    /// Asks for the counts. If the GPU is far behind, they add up until the next time.
    pub fn read_back(&mut self, encoder: &mut CommandEncoder) {
        let Some(free) = self.readbacks.iter().find(|readback| Arc::strong_count(readback) == 1) else { return };
        encoder.copy_buffer_to_buffer(&self.buffer, 0, free, 0, TOTALS_BYTES);
        encoder.clear_buffer(&self.buffer, 4, None);
        let (readback, counts, dropped) = (free.clone(), self.counts.clone(), std::mem::take(&mut self.dropped));
        encoder.map_buffer_on_submit(free, wgpu::MapMode::Read, .., move |mapped| {
            let Ok(Ok(bytes)) = mapped.map(|()| readback.get_mapped_range(..)) else { return };
            let [live, born, overflow] = bytemuck::pod_read_unaligned::<[u32; 3]>(&bytes).map(u64::from);
            drop(bytes);
            readback.unmap();
            counts.live.store(live, Relaxed);
            counts.overflow.store(overflow + dropped, Relaxed);
            counts.total_born.fetch_add(born, Relaxed);
            counts.total_overflow.fetch_add(overflow + dropped, Relaxed);
        });
    }

    pub fn fill_in(&self, stats: FrameStats) -> FrameStats {
        FrameStats {
            live_particles: self.counts.live.load(Relaxed),
            overflow: self.counts.overflow.load(Relaxed),
            total_born: self.counts.total_born.load(Relaxed),
            total_overflow: self.counts.total_overflow.load(Relaxed),
            ..stats
        }
    }
}
