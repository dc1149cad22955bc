//! Levels, skills and equipment.

pub mod xp_curves;

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[row::<xp_curves::XpCurves>()], codes: &[xp_curves::CODES] };
