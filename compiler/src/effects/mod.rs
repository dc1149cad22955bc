//! Visual effects.
//!
//! The effect language has three layers. `front` checks node graphs and builds `ir`, and `back` writes `ir` as WGSL,
//! SPIR-V and Rust. Both import `ir`, and neither imports the other. The other modules lower what surrounds the
//! graphs (timelines, reactions, capacities and bounds) and tie the layers together.

mod back;
mod capacity;
mod codes;
mod describe;
pub mod effects;
mod emitters;
mod front;
pub mod inner_time;
mod ir;
mod layout;
mod limits;
mod looks;
mod lower;
mod nesting;
mod parts;
mod quality_tiers;
mod reach;
mod reactions;
mod shapes;
mod timeline;
mod tracks;
pub mod workbench;

pub(crate) use front::nodes;

use crate::prelude::*;

pub const AREA: Area = Area {
    kinds: &[source_row::<front::Subgraphs>(), row::<effects::Effects>(), row::<quality_tiers::QualityTiers>()],
    codes: &[codes::CODES, front::CODES],
};
