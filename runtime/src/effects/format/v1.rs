//! Version 1 of the `effects` and `quality_tiers` sections. It was released, so it never changes.
//! Times are microseconds.

#![allow(missing_docs)]

use rkyv::{Archive, Deserialize, Serialize};

use crate::bundle::link::Link;
use crate::media::{Model, Texture};

/// One effect.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct EffectRecord {
    pub seed: u32,
    pub parameters: Vec<ParameterRecord>,
    /// The places of the emitters, then of the meshes, then of the lights.
    pub parts: Vec<PartRecord>,
    /// Each comes before those that its reactions feed.
    pub emitters: Vec<EmitterRecord>,
    pub meshes: Vec<MeshRecord>,
    pub lights: Vec<LightRecord>,
    pub timeline: TimelineRecord,
    /// How far into the timeline playing starts.
    pub prewarm: u64,
    /// From the start of playing until the last particle has gone, or `NEVER`.
    pub duration: u64,
    /// The longest time from a birth that playback asks for until its last descendant has gone.
    pub memory: u64,
    pub significance: f32,
    /// In order of distance.
    pub levels: Vec<LevelRecord>,
}

/// A value that tracks or the host can change.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct ParameterRecord {
    pub name: String,
    /// Where it starts among the instance's floats.
    pub offset: u32,
    pub width: u32,
    pub default: [f32; 4],
    pub min: [f32; 4],
    pub max: [f32; 4],
    pub track: Vec<KeyRecord>,
}

/// Where an emitter, mesh or light stands under the root. A channel that never moves has one key.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct PartRecord {
    pub name: String,
    pub position: Vec<KeyRecord>,
    /// Unit quaternions.
    pub rotation: Vec<KeyRecord>,
    pub scale: Vec<KeyRecord>,
    /// It is left out where the quality allows less detail than this.
    pub detail: u8,
}

/// One key of a track.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct KeyRecord {
    pub time: u64,
    pub value: [f32; 4],
    /// How the value arrives here from the key before.
    pub ease: Ease,
}

/// How a track moves between two keys.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Ease {
    Linear,
    In,
    Out,
    InOut,
    Step,
}

/// What happens when.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct TimelineRecord {
    /// May be `NEVER`, unless it loops.
    pub length: u64,
    pub looping: bool,
    pub events: Vec<EventRecord>,
}

/// A burst or a play.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct EventRecord {
    pub emitter: u32,
    pub start: u64,
    pub end: u64,
    pub flow: Flow,
}

/// How many particles an event makes.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Burst(u32),
    PerSecond(f32),
    PerMetre(f32),
}

/// A source of particles.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct EmitterRecord {
    /// Slots in one instance's ring.
    pub capacity: u32,
    /// How long after a birth playback counts the slot as taken.
    pub hold: u64,
    /// The longest life of a particle, with its trail.
    pub longest_life: u64,
    pub prewarm: u64,
    /// The parameter float that multiplies its rates.
    pub rate_scale: Option<u32>,
    pub local_space: bool,
    pub replace_oldest: bool,
    pub layout: LayoutRecord,
    pub trail: Option<TrailRecord>,
    /// The shader with `update`, `spawn` and, if it has causes, `react`.
    pub shader: u32,
    pub table: Vec<f32>,
    /// The reactions that feed it.
    pub causes: Vec<CauseRecord>,
    pub looks: Vec<LookRecord>,
    /// Whether its particles take on the emitter's motion, which bounds cannot foresee.
    pub follows_motion: bool,
}

/// Where a particle's fields lie in its slot, in 32-bit words. Position and age take the first four.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct LayoutRecord {
    /// The slot's size in groups of four words.
    pub stride: u32,
    pub lifetime: Option<u32>,
    pub id: Option<u32>,
    pub seed: Option<u32>,
    pub link: Option<u32>,
    pub ended: Option<u32>,
    pub events: Option<u32>,
    /// The first of four.
    pub origin: Option<u32>,
    /// They follow the age, with no gaps.
    pub attributes: Vec<AttributeRecord>,
}

/// A stored attribute.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct AttributeRecord {
    pub name: String,
    pub word: u32,
    pub width: u32,
}

/// The history that each particle keeps, at the end of its slot.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct TrailRecord {
    pub seconds: f32,
    pub segments: u32,
}

/// A reaction, seen from the emitter that it feeds.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct CauseRecord {
    pub parent: u32,
    pub trigger: Trigger,
    pub count: u32,
    /// Seconds between the children.
    pub interval: f32,
    pub chance: f32,
    /// How many of a particle's collisions react.
    pub times: u32,
    pub salt: u32,
    /// The parent's word for each inherited float, or 0 where it has none.
    pub inherited: Vec<u32>,
}

/// What a parent does to cause children.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Birth,
    Death,
    Collision,
    Life,
}

/// One way of drawing an emitter's particles, or a standalone mesh.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct LookRecord {
    /// The shader with `vertex`, `fragment` and, if it casts shadows, `cast_shadow`.
    pub shader: u32,
    pub shape: Shape,
    pub blend: Blend,
    pub sorted: bool,
    pub two_sided: bool,
    pub casts_shadows: bool,
    pub reads_depth: bool,
    /// Its place in the order in which the effect's looks are drawn.
    pub order: u32,
    pub textures: Vec<Link<Texture>>,
    /// Nothing is drawn farther than this from where the root has lately been, at scale 1.
    pub radius: Option<f32>,
}

/// The geometry of a look.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Shape {
    Quad,
    Ribbon,
    Trail,
    /// One of the section's built-in meshes.
    Mesh(u32),
    Model(Link<Model>),
}

/// How a look meets the target.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Premultiplied alpha.
    Over,
    Add,
    Multiply,
    /// Writes depth and replaces the colour.
    Solid,
}

/// A mesh with a render graph and no simulation.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct MeshRecord {
    pub start: u64,
    /// `NEVER` for a mesh that stays, and ages by its own clock.
    pub end: u64,
    /// The seconds that its graph reads as `Lifetime`.
    pub lifetime: f32,
    pub look: LookRecord,
}

/// A light that the host reads.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct LightRecord {
    pub color: [f32; 3],
    pub intensity: Vec<KeyRecord>,
    pub range: f32,
    /// The parameter float that multiplies the intensity.
    pub intensity_scale: Option<u32>,
    pub flicker_amount: f32,
    pub flicker_frequency: f32,
}

/// A level of detail.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct LevelRecord {
    /// It applies from this many metres away.
    pub distance: f32,
    pub density: f32,
    pub detail: u8,
}

/// A quality tier.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct TierRecord {
    pub rank: u32,
    pub density: f32,
    pub capacity: f32,
    pub detail: u8,
    pub sorting: bool,
    pub lighting: bool,
    pub shadows: bool,
    pub soft_particles: bool,
    pub distance_scale: f32,
    pub particle_budget: Option<u32>,
}

/// What all the effects of a bundle share.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct SharedRecord {
    pub shaders: Vec<ShaderRecord>,
    pub meshes: Vec<GeometryRecord>,
    /// The shader that sorts, if any look is sorted.
    pub sort: Option<u32>,
    /// The shaders that copy plain and multisampled depth, if any look reads depth.
    pub depth: Option<[u32; 2]>,
}

/// One shader, in both tiers.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct ShaderRecord {
    pub wgsl: String,
    /// A look's shader for particles that the CPU has moved. It reads them from a texture.
    pub portable_wgsl: Option<String>,
    /// The hash of the CPU kernel that has the same graphs, if it has any.
    pub kernel: Option<u64>,
    pub entries: Vec<EntryRecord>,
}

/// An entry point, as a SPIR-V module of its own.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct EntryRecord {
    pub name: String,
    pub spirv: Vec<u32>,
}

/// A triangle list.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct GeometryRecord {
    /// Position, normal, uv and colour.
    pub vertices: Vec<[f32; 12]>,
    pub indices: Vec<u32>,
}
