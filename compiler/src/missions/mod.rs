//! Missions and what they depend on.

pub mod flags;
pub mod missions;

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[row::<flags::Flags>(), row::<missions::Missions>()], codes: &[] };
