//! The ranges that several fields share, or that the runtime also relies on.

/// The latest time in a timeline, and the longest life of a particle.
pub const MAX_SECONDS: u32 = 3600;
/// The shortest timeline.
pub const MIN_LAP_SECONDS: f64 = 0.01;
/// The shortest time between repeated bursts.
pub const MIN_BURST_SECONDS: f64 = 0.001;
/// The longest prewarm.
pub const MAX_PREWARM_SECONDS: u32 = 100;
/// The most particles of one emitter.
pub const MAX_PARTICLES: u32 = 1 << 22;
/// The most children of one particle in one reaction.
pub const MAX_CHILDREN: u32 = 4096;
/// The most segments in a trail or a beam.
pub const MAX_TRAIL_SEGMENTS: u32 = 128;
/// The most events in a timeline.
pub const MAX_EVENTS: usize = 256;
/// The most keys in a track.
pub const MAX_KEYS: u32 = 4096;
/// The highest `detail`.
pub const MAX_DETAIL: u8 = 9;
/// The highest `layer`. The lowest is its negative.
pub const MAX_LAYER: i8 = 100;
