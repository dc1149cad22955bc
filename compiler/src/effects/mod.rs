//! Visual effects.

pub mod effects;
pub mod graph;
pub mod ir;
mod nodes;

use crate::prelude::*;

pub const AREA: Area =
    Area { kinds: &[source_row::<graph::Subgraphs>(), row::<effects::Effects>()], codes: &[graph::CODES] };
