//! Visual effects.

pub mod effects;

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[row::<effects::Effects>()], codes: &[] };
