//! Legends and art packs, which are made of textures, models and effects.

mod art_packs;
mod legends;
mod looks;

use crate::media::{models, requirements, textures};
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
