//! Textures, models, and the art packs that are made of them.

mod art_packs;
mod gltf;
mod legends;
mod looks;
mod mipmaps;
pub mod models;
mod requirements;
pub mod textures;

use crate::diagnostics::codes::MISSING_ASSET;
use crate::pipeline::Asset;
use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[
        row::<textures::Textures>(),
        row::<models::Models>(),
        row::<legends::Legends>(),
        row::<art_packs::ArtPacks>(),
        row::<art_packs::ArtModes>(),
    ],
    codes: &[textures::CODES, models::CODES, requirements::CODES, legends::CODES, art_packs::CODES, looks::CODES],
};

/// The id that a stored link leads to.
fn id_of<'a, K: fwc_runtime::Kind>(bundle: &'a fwc_runtime::Bundle, link: Option<&Link<K>>) -> Option<&'a str> {
    bundle.id(bundle.handles::<K>().nth(link?.index())?).ok()
}

/// An `f32` as the decimal that a person would write, and not as its exact value.
fn decimal(value: f32) -> f64 {
    (value + 0.0).to_string().parse().unwrap_or_default()
}

/// An sRGB channel from 0 to 1 as an amount of light.
pub fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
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
