//! Version 2 of the `effects` section. Types that have not changed are version 1's. Times are microseconds.

#![allow(missing_docs)]

use rkyv::{Archive, Deserialize, Serialize};

use super::v1::{
    AttributeRecord, Blend, GeometryRecord, LevelRecord, LightRecord, ParameterRecord, PartRecord, TrailRecord, Trigger,
};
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
    /// The names that its timeline's cues have.
    pub cues: Vec<String>,
    /// If given, an instance is paused while nothing within this many metres of it is in view.
    pub sleep_radius: Option<f32>,
}

/// What happens when.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct TimelineRecord {
    /// May be `NEVER`, unless it loops.
    pub length: u64,
    pub looping: bool,
    pub events: Vec<EventRecord>,
    /// In order of time.
    pub cues: Vec<CueRecord>,
    /// The inner effects that loop. Clock 0 is the timeline itself, and clock `n` is `loops[n - 1]`.
    pub loops: Vec<LoopRecord>,
    /// The clock of each part's tracks, and of its events or its start and end. Empty if there are no loops.
    pub part_clocks: Vec<u8>,
    /// The clock of each parameter's track. Empty if there are no loops.
    pub parameter_clocks: Vec<u8>,
}

/// A clock that counts from 0 to `length`, again and again, while an earlier clock goes from `start` to `end`.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct LoopRecord {
    pub start: u64,
    /// May be `NEVER`.
    pub end: u64,
    pub length: u64,
    /// The earlier clock.
    pub clock: u8,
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
    /// A random count from `min` to `max`. Unless `every` is 0, it repeats at that interval until the event's end.
    Burst {
        min: u32,
        max: u32,
        every: u64,
    },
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
    /// Where in the timeline it prewarms: 0, or the start of the inner effect that it came from.
    pub prewarm_at: u64,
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
    /// The largest burst that its graphs were checked for. The rest of a larger one counts as overflow.
    pub max_burst: u32,
    /// Those that its spawn and update graphs sample.
    pub textures: Vec<Link<Texture>>,
    /// The model whose vertices start its table, and how many it has. The game may replace them.
    pub surface: Option<SurfaceRecord>,
    pub reports_collisions: bool,
    pub reports_deaths: bool,
    pub collides_with_depth: bool,
    /// What its shader and its kernel load, as `numbers.wgsl` lays it out.
    pub numbers: Vec<u32>,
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
    /// The group of four words that holds a particle's place on its ribbon: the link to the next newer particle,
    /// `Along`, and the metres from the head. The shader then has `link_ribbons` and `measure_ribbons`.
    pub ribbon: Option<u32>,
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
    /// An event has a random number of children, from this up to `count`.
    pub min_count: u32,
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
    pub reads_color: bool,
    /// Whether point lights reach it.
    pub is_lit: bool,
    pub on_top: bool,
    pub facing: Facing,
    /// What its shader loads.
    pub numbers: Vec<u32>,
    /// What its kernel loads. That has less of the graph than the shader has.
    pub kernel_numbers: Vec<u32>,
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
    /// A strip of this many segments for each particle.
    Beam(u32),
    /// Projected from one of the built-in meshes, a box.
    Decal(u32),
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

/// A moment that the game is told of.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct CueRecord {
    pub time: u64,
    /// Its place among the effect's names.
    pub name: u32,
    pub clock: u8,
}

/// A model that an emitter spawns on.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct SurfaceRecord {
    pub model: Link<Model>,
    pub vertices: u32,
}

/// What all the effects of a bundle share.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct SharedRecord {
    pub shaders: Vec<ShaderRecord>,
    pub pieces: Vec<PieceRecord>,
    pub meshes: Vec<GeometryRecord>,
    /// The shader that sorts, if any look is sorted.
    pub sort: Option<u32>,
    /// The shaders that copy plain and multisampled depth, if any look reads depth.
    pub depth: Option<[u32; 2]>,
}

/// One shader, in each tier that the bundle's platform uses.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct ShaderRecord {
    /// A hash of its WGSL, by which it is known from one bundle to the next.
    pub id: u64,
    /// The pieces of its text, in order.
    pub wgsl: Vec<u32>,
    /// A look's shader for particles that the CPU has moved. It reads them from a texture.
    pub portable_wgsl: Option<Vec<u32>>,
    /// The hash of the CPU kernel that has the same graphs, if it has any.
    pub kernel: Option<u64>,
    pub entries: Vec<EntryRecord>,
}

/// An entry point.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct EntryRecord {
    pub name: String,
    /// The piece that holds it as a SPIR-V module of its own, through `pack_words`.
    pub spirv: Option<u32>,
}

/// Part of a shader.
#[derive(Archive, Serialize, Deserialize, Clone, Debug, PartialEq, Eq, Hash)]
pub enum PieceRecord {
    Plain(Vec<u8>),
    /// A raw DEFLATE stream.
    Deflated(Vec<u8>),
}

/// How a strip turns about its own length.
#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    Camera,
    /// Towards the Z axis that its graph gives.
    Direction,
    /// Its width lies along the Y axis that its graph gives.
    Fixed,
}
