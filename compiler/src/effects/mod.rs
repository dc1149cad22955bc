//! Visual effects.

mod capacity;
mod codes;
mod describe;
pub mod effects;
mod emitters;
pub mod graph;
pub mod ir;
mod layout;
mod looks;
mod lower;
mod nodes;
mod parts;
mod quality_tiers;
mod reactions;
mod shader;
mod shapes;
mod timeline;
mod tracks;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[source_row::<graph::Subgraphs>(), row::<effects::Effects>(), row::<quality_tiers::QualityTiers>()],
    codes: &[codes::CODES, graph::CODES],
};
