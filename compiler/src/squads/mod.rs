//! Squads, and the cover that they use.

mod cover_maps;
mod footprint;
mod squads;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[row::<cover_maps::CoverMaps>(), row::<squads::Squads>()],
    codes: &[cover_maps::CODES, squads::CODES],
};
