//! Textures and models: the files that effects, art packs and other kinds draw from.

mod bake;
mod compress;
mod gltf;
mod images;
mod mipmaps;
pub mod models;
pub mod requirements;
pub mod textures;

use crate::diagnostics::codes::MISSING_ASSET;
use crate::pipeline::Asset;
use crate::prelude::*;

/// An `f32` as the decimal that a person would write, and not as its exact value.
pub fn decimal(value: f32) -> f64 {
    (value + 0.0).to_string().parse().unwrap_or_default()
}

/// Reads an image or a model. A fresh clone often has a pointer in its place, which is worth saying.
fn read_binary(file: &str, at: Place, cx: &mut Context) -> Option<Asset> {
    let asset = cx.read_asset(file, at)?;
    if asset.bytes.starts_with(b"version https://git-lfs") {
        cx.error(MISSING_ASSET, at, format!("{file:?} is a Git LFS pointer, and not the file itself"))
            .help("run `git lfs pull`");
        return None;
    }
    Some(asset)
}
