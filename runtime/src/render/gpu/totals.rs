//! Counting particles on the GPU, and collecting the events that they report.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::{Buffer, BufferUsages, CommandEncoder, Device};

use crate::effects::ParticleEventKind;
use crate::effects::reports::{MAX_REPORTS, Report};
use crate::effects::work::Word;
use crate::render::FrameStats;
use crate::render::layouts::buffer;

/// The start of `Totals` in `simulate.wgsl`: live, born, overflow and reported. The reports follow.
const COUNTS_BYTES: usize = 16;
const REPORT_BYTES: usize = size_of::<[Word; 3]>();
/// `DIED` in `particle.wgsl`.
const DIED: u32 = 2;
const READBACKS: usize = 4;

#[derive(Default)]
struct Counts {
    live: AtomicU64,
    overflow: AtomicU64,
    total_born: AtomicU64,
    total_overflow: AtomicU64,
    lost_reports: AtomicU64,
    /// Counts the times that the world was replaced, after which older reports mean nothing.
    epoch: AtomicU64,
    reports: Mutex<Vec<[Word; 3]>>,
}

/// The GPU's particle counts, read back with no waiting.
pub(super) struct Totals {
    pub buffer: Buffer,
    /// Overflow that playback counted, still to be reported.
    pub dropped: u64,
    counts: Arc<Counts>,
    /// One is in use while a callback holds it.
    readbacks: [Arc<Buffer>; READBACKS],
}

impl Totals {
    pub fn new(device: &Device, has_reports: bool) -> Self {
        let room = if has_reports { MAX_REPORTS } else { 1 };
        let size = (COUNTS_BYTES + room * REPORT_BYTES) as u64;
        Self {
            buffer: buffer(device, "fwc totals", size, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            dropped: 0,
            counts: Arc::new(Counts { reports: Mutex::new(Vec::with_capacity(READBACKS * room)), ..Counts::default() }),
            readbacks: std::array::from_fn(|_| Arc::new(buffer(device, "fwc totals", size, BufferUsages::MAP_READ))),
        }
    }

    /// Starts again, for another world.
    pub fn forget(&mut self, encoder: &mut CommandEncoder) {
        encoder.clear_buffer(&self.buffer, 0, None);
        self.counts.epoch.fetch_add(1, Relaxed);
        self.collect(|_| {});
    }

    /// Goes on from the counts of a renderer whose particles this one has taken over.
    pub fn continue_from(&mut self, old: &Self, encoder: &mut CommandEncoder) {
        encoder.copy_buffer_to_buffer(&old.buffer, 0, &self.buffer, 0, 12);
        self.counts = old.counts.clone();
        self.dropped = old.dropped;
    }

    /// Hands over the reports that have been read back, and returns how many were lost.
    pub fn collect(&mut self, mut each: impl FnMut(&Report)) -> u64 {
        let mut reports = self.counts.reports.lock().unwrap_or_else(PoisonError::into_inner);
        for [[tag, slot, generation, event], position, velocity] in reports.drain(..) {
            let [position, velocity] = [position, velocity].map(|[x, y, z, _]| [x, y, z].map(f32::from_bits));
            let kind = if event == DIED { ParticleEventKind::Death } else { ParticleEventKind::Collision };
            each(&Report { kind, pool: tag >> 8, emitter: tag & 0xff, slot, generation, position, velocity });
        }
        self.counts.lost_reports.swap(0, Relaxed)
    }

    /// Asks for the counts. If the GPU is far behind, they add up until the next time.
    pub fn read_back(&mut self, encoder: &mut CommandEncoder) {
        let Some(free) = self.readbacks.iter().find(|readback| Arc::strong_count(readback) == 1) else { return };
        encoder.copy_buffer_to_buffer(&self.buffer, 0, free, 0, self.buffer.size());
        encoder.clear_buffer(&self.buffer, 4, Some(12));
        let epoch = self.counts.epoch.load(Relaxed);
        let (readback, counts, dropped) = (free.clone(), self.counts.clone(), std::mem::take(&mut self.dropped));
        encoder.map_buffer_on_submit(free, wgpu::MapMode::Read, .., move |mapped| {
            let Ok(Ok(bytes)) = mapped.map(|()| readback.get_mapped_range(..)) else { return };
            let (header, entries) = bytes.split_at(COUNTS_BYTES);
            let [live, born, overflow, reported] = bytemuck::pod_read_unaligned::<Word>(header).map(u64::from);
            if counts.epoch.load(Relaxed) == epoch {
                let entries = entries.chunks_exact(REPORT_BYTES).take(reported as usize);
                counts.lost_reports.fetch_add(reported - entries.len() as u64, Relaxed);
                let mut reports = counts.reports.lock().unwrap_or_else(PoisonError::into_inner);
                reports.extend(entries.map(bytemuck::pod_read_unaligned::<[Word; 3]>));
            }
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
