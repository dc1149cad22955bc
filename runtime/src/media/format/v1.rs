//! Version 1 of the `textures` and `models` sections. It was released, so it never changes.

#![allow(missing_docs)]

use rkyv::{Archive, Deserialize, Serialize};

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct TextureRecord {
    pub width: u32,
    pub height: u32,
    pub mip_count: u32,
    pub is_srgb: bool,
    pub wrap: WrapRecord,
    pub filter: FilterRecord,
    pub regions: Vec<RegionRecord>,
    /// Every level, largest first.
    pub pixels: Vec<u8>,
}

#[derive(Archive, Serialize, Deserialize, Clone)]
pub struct RegionRecord {
    pub name: String,
    /// x, y, width and height.
    pub pixels: [u32; 4],
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrapRecord {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Archive, Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilterRecord {
    Linear,
    Nearest,
}

#[derive(Archive, Serialize, Clone)]
pub struct ModelRecord {
    pub meshes: Vec<MeshRecord>,
    pub nodes: Vec<NodeRecord>,
    pub clips: Vec<ClipRecord>,
    pub bounds: [[f32; 3]; 2],
    pub radius: f32,
}

#[derive(Archive, Serialize, Clone)]
pub struct MeshRecord {
    pub name: String,
    /// Little-endian `Vertex` values.
    pub vertices: Vec<u8>,
    /// Little-endian `u32` values.
    pub indices: Vec<u8>,
    /// Model-space matrices, one for each time that the scene shows it.
    pub placements: Vec<[[f32; 4]; 4]>,
}

#[derive(Archive, Serialize, Clone)]
pub struct NodeRecord {
    pub name: String,
    pub parent: Option<u32>,
    pub mesh: Option<u32>,
    /// In model space.
    pub matrix: [[f32; 4]; 4],
}

#[derive(Archive, Serialize, Clone)]
pub struct ClipRecord {
    pub name: String,
    pub duration: f32,
}

#[derive(Archive, Serialize, Clone, Copy, Debug)]
pub struct TransformRecord {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}
