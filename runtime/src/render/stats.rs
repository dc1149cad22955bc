//! Counting what a frame costs.

const SLOW_FRAMES: usize = 16;

/// What the renderer did in one frame. A frame starts with [`Renderer::simulate`](super::Renderer::simulate).
///
/// Particles that move on the GPU are counted there, so those figures are from the latest frame that it has finished.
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
    /// Pipelines created, on any thread. Only loading creates any.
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
    /// Collisions and deaths that were to be reported, but did not fit in the 1,024 of one frame.
    pub lost_particle_events: u64,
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
