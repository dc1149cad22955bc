//! Version 1 of the `legends`, `art_packs` and `art_modes` sections. It was released, so it never changes.

#![allow(missing_docs)]

use rkyv::{Archive, Serialize};

use crate::assets::Legend;
use crate::bundle::link::Link;
use crate::effects::Effect;
use crate::media::{Model, Texture};

#[derive(Archive, Serialize, Clone)]
pub struct LegendRecord {
    pub kinds: Vec<SceneKindRecord>,
    /// Each character with its kind, sorted.
    pub symbols: Vec<(char, u32)>,
    pub sample: Vec<String>,
}

#[derive(Archive, Serialize, Clone)]
pub struct SceneKindRecord {
    pub name: String,
    pub role: RoleRecord,
    pub over: Option<u32>,
    pub effect: Option<Link<Effect>>,
    pub hazard: Option<Link<Effect>>,
}

#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoleRecord {
    Terrain,
    Feature,
    Actor,
}

#[derive(Archive, Serialize, Clone)]
pub struct ArtPackRecord {
    pub name: String,
    pub projection: ProjectionRecord,
    pub order: i32,
    pub entitlement: EntitlementRecord,
    pub looks: Vec<LookRecord>,
    pub coverage: Vec<CoverageRecord>,
    pub host_models: Vec<String>,
}

#[derive(Archive, Serialize, Clone)]
pub struct CoverageRecord {
    pub legend: Link<Legend>,
    /// The look of each of its kinds.
    pub looks: Vec<u32>,
}

#[derive(Archive, Serialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProjectionRecord {
    TopDown,
    Isometric,
    ThreeD,
}

#[derive(Archive, Serialize, Clone)]
pub struct LookRecord {
    pub art: ArtRecord,
    /// South, east, north and west.
    pub facings: [Option<ArtRecord>; 4],
    pub host_model: Option<u32>,
    pub effect: Option<Link<Effect>>,
    pub effect_offset: [f32; 3],
    pub effect_scale: f32,
}

#[derive(Archive, Serialize, Clone)]
pub enum ArtRecord {
    Glyph { glyph: char, color: [f32; 4], background: [f32; 4] },
    Sprite { texture: Link<Texture>, pixels: [u32; 4], frames: u32, fps: f32 },
    Model { model: Link<Model>, mesh: Option<u32>, clip: Option<u32> },
    Invisible,
}

#[derive(Archive, Serialize, Clone)]
pub struct ArtModeRecord {
    pub name: String,
    pub projection: ProjectionRecord,
}

#[derive(Archive, Serialize, Clone)]
pub enum EntitlementRecord {
    Free,
    Grant(String),
    Credits(u64),
    Subscription(u32),
}
