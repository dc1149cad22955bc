//! How effects are stored in a bundle, and the limits that a stored effect keeps to. Times are microseconds.

mod pieces;
pub(super) mod upgrade;
mod v1;
mod v2;

pub use pieces::pack_words;
pub use v1::{
    ArchivedGeometryRecord, ArchivedKeyRecord, ArchivedTierRecord, ArchivedTrailRecord, ArchivedTrigger,
    AttributeRecord, Blend, Ease, GeometryRecord, KeyRecord, LevelRecord, LightRecord, ParameterRecord, PartRecord,
    TierRecord, TrailRecord, Trigger,
};
pub use v2::*;

/// The longest step that particles take. Playback divides a longer one.
pub const MAX_STEP: u64 = 100_000;
/// The shortest lap of a looping timeline, which bounds the laps in one step.
pub const MIN_LAP: u64 = 10_000;
/// The latest time in a timeline, and the longest life of a particle.
pub const MAX_TIME: u64 = 3_600_000_000;
/// The longest prewarm.
pub const MAX_PREWARM: u64 = 100_000_000;
/// The end of something endless.
pub const NEVER: u64 = u64::MAX;

/// The most slots that one emitter has, over all its instances.
pub const MAX_SLOTS: u32 = 1 << 22;
/// The most memory that they take: WebGPU's default limit on a storage buffer.
pub const MAX_PARTICLE_BYTES: u64 = 128 << 20;
/// The most emitters, meshes and lights in one effect.
pub const MAX_PARTS: usize = 64;
/// The most inner effects that loop, in one effect.
pub const MAX_LOOPS: usize = 64;
/// The most parameters in one effect.
pub const MAX_PARAMETERS: usize = 256;
/// The largest slot, in groups of four words.
pub const MAX_STRIDE: u32 = 256;
/// The most children of one particle in one reaction.
pub const MAX_CHILDREN: u32 = 4096;
/// The most floats that an emitter inherits.
pub const MAX_INHERITED: usize = 32;
/// The most textures in one look.
pub const MAX_TEXTURES: usize = 8;
/// The most textures that an emitter's spawn and update graphs sample.
pub const MAX_SIMULATION_TEXTURES: usize = 4;
/// The shortest time between the bursts of one event, which bounds their number in a step.
pub const MIN_BURST_INTERVAL: u64 = 1_000;
/// The most segments in a trail or a beam.
pub const MAX_TRAIL_SEGMENTS: u32 = 128;
/// The most words of numbers that one shader reads: WebGL 2's limit on a uniform buffer.
pub const MAX_NUMBERS: usize = 4096;
/// The width of a texture that holds data, and its greatest height.
pub const TABLE_WIDTH: u32 = 2048;

impl TierRecord {
    /// What applies until the host chooses a tier.
    pub const FULL: Self = Self {
        rank: 0,
        density: 1.0,
        capacity: 1.0,
        detail: u8::MAX,
        sorting: true,
        lighting: true,
        shadows: true,
        soft_particles: true,
        distance_scale: 1.0,
        particle_budget: None,
    };
}

impl EffectRecord {
    /// How many floats its parameters take.
    pub fn parameter_floats(&self) -> usize {
        self.parameters.iter().map(|parameter| parameter.width as usize).sum()
    }

    /// The looks of its emitters and meshes.
    pub fn looks(&self) -> impl Iterator<Item = &LookRecord> {
        self.emitters.iter().flat_map(|emitter| &emitter.looks).chain(self.meshes.iter().map(|mesh| &mesh.look))
    }

    /// The same, to change.
    pub fn looks_mut(&mut self) -> impl Iterator<Item = &mut LookRecord> {
        let of_emitters = self.emitters.iter_mut().flat_map(|emitter| &mut emitter.looks);
        of_emitters.chain(self.meshes.iter_mut().map(|mesh| &mut mesh.look))
    }

    /// How many instances fit in its emitters' buffers.
    pub fn max_instances(&self) -> u32 {
        let fitting = self.emitters.iter().map(|emitter| max_slots(emitter.layout.stride) / emitter.capacity);
        fitting.fold(1 << 16, u32::min)
    }
}

/// How many slots of this stride fit in one emitter's buffer.
pub fn max_slots(stride: u32) -> u32 {
    MAX_SLOTS.min((MAX_PARTICLE_BYTES / 16 / u64::from(stride.max(1))) as u32)
}

impl TimelineRecord {
    /// The clock that a part plays by.
    pub fn part_clock(&self, part: usize) -> u8 {
        self.part_clocks.get(part).copied().unwrap_or(0)
    }

    /// The clock that a parameter's track plays by.
    pub fn parameter_clock(&self, parameter: usize) -> u8 {
        self.parameter_clocks.get(parameter).copied().unwrap_or(0)
    }
}

impl CauseRecord {
    /// How long after its event the last child is born.
    pub fn delay(&self) -> u64 {
        match self.trigger {
            Trigger::Life => 0,
            _ => (f64::from(self.interval) * f64::from(self.count) * 1e6) as u64,
        }
    }
}

impl Flow {
    /// One burst of exactly this many.
    pub const fn burst(count: u32) -> Self {
        Self::Burst { min: count, max: count, every: 0 }
    }
}

impl ParameterRecord {
    /// A value within its range, padded with zeros.
    pub fn clamped(&self, value: &[f32]) -> [f32; 4] {
        std::array::from_fn(|at| value.get(at).map_or(0.0, |number| number.clamp(self.min[at], self.max[at])))
    }
}

impl Shape {
    /// Whether it is a trail, a ribbon or a beam.
    pub fn is_strip(&self) -> bool {
        matches!(self, Self::Ribbon | Self::Trail | Self::Beam(_))
    }
}

impl EmitterRecord {
    /// Whether the game is told of any of its particles' events.
    pub fn reports(&self) -> bool {
        self.reports_collisions || self.reports_deaths
    }

    /// The size of one instance's ring.
    pub fn bytes(&self) -> u64 {
        u64::from(self.capacity) * u64::from(self.layout.stride) * 16
    }
}
