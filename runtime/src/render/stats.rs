//! Counting what a frame costs.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use wgpu::{Buffer, BufferUsages, CommandEncoder, Device};

use super::layouts::buffer;

const SLOW_FRAMES: usize = 16;
/// `Totals` in `simulate.wgsl`: live, born and overflow.
const TOTALS_BYTES: u64 = 12;

/// What the renderer did in one frame. A frame starts with [`Renderer::simulate`](super::Renderer::simulate).
///
/// Particles are counted on the GPU, so those figures are from the latest frame that it has finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The frame's number, from 1. Frame 0 is loading.
    pub frame: u64,
    /// Draw calls that were prepared, for shadows too.
    pub draws: u32,
    /// Compute dispatches, for simulating and for sorting.
    pub dispatches: u32,
    /// Copies from the CPU.
    pub uploads: u32,
    /// Their size.
    pub uploaded_bytes: u64,
    /// Pipelines created. Only loading creates any.
    pub pipelines_created: u32,
    /// Buffers and textures created, because more was needed than in any frame before.
    pub buffers_created: u32,
    /// Bytes of particle storage that the renderer holds.
    pub particle_bytes: u64,
    /// Instances in the world.
    pub instances: u32,
    /// Instances with something in view, summed over the cameras that were prepared.
    pub visible_instances: u32,
    /// Instances that the particle budget has silenced.
    pub shed_instances: u32,
    /// Particles that hold a slot.
    pub live_particles: u64,
    /// Births that found their ring full, and so were dropped or replaced a particle.
    pub overflow: u64,
    /// Particles born since the renderer was made.
    pub total_born: u64,
    /// Overflow since the renderer was made.
    pub total_overflow: u64,
}

/// A frame that took long, with what the renderer did in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SlowFrame {
    /// Seconds, as the host measured it.
    pub time: f64,
    /// The renderer's counts.
    pub stats: FrameStats,
}

/// The slowest frames, slowest first.
pub(super) struct SlowFrames(pub Vec<SlowFrame>);

impl SlowFrames {
    pub fn new() -> Self {
        Self(Vec::with_capacity(SLOW_FRAMES + 1))
    }

    pub fn offer(&mut self, time: f64, stats: FrameStats) {
        if !time.is_finite() {
            return;
        }
        self.0.insert(self.0.partition_point(|frame| frame.time >= time), SlowFrame { time, stats });
        self.0.truncate(SLOW_FRAMES);
    }
}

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
