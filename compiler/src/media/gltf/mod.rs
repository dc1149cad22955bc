//! Reading glTF. The `gltf` crate splits and parses a file. Its validator and its accessor readers
//! index without checking, and panic on some damaged files, so every index is followed here instead.

mod accessor;
mod document;
mod material;
mod mesh;
mod meshopt;
mod scene;

pub use document::{Buffer, Document, advice};
use gltf::json::Index;
pub use mesh::{bake_meshes, geometry_bytes};
pub use scene::Scene;

/// Why a file cannot be used.
pub enum GltfError {
    /// Completes "the file is ...".
    NotGltf(String),
    Malformed(String),
    TooLarge {
        what: &'static str,
        limit: usize,
    },
    /// Required extensions.
    Unsupported(Vec<String>),
}

impl GltfError {
    /// Says which part of the file the fault is in.
    fn within(self, noun: &str, index: usize, name: Option<&str>) -> Self {
        match self {
            Self::Malformed(reason) => Self::Malformed(format!("in {}, {reason}", label(noun, index, name))),
            other => other,
        }
    }
}

/// `node "muzzle"`, or `node 3` when it has no name.
fn label(noun: &str, index: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("{noun} {index}"), |name| format!("{noun} {name:?}"))
}

fn malformed<T>(reason: impl Into<String>) -> Result<T, GltfError> {
    Err(GltfError::Malformed(reason.into()))
}

fn within_limit(count: u64, limit: usize, what: &'static str) -> Result<(), GltfError> {
    if count > limit as u64 { Err(GltfError::TooLarge { what, limit }) } else { Ok(()) }
}

fn follow<'a, T>(items: &'a [T], index: Index<T>, noun: &str) -> Result<&'a T, GltfError> {
    items.get(index.value()).ok_or_else(|| GltfError::Malformed(format!("there is no {noun} {}", index.value())))
}
