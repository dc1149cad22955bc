//! Damage and weapons.

pub mod weapons;

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[row::<weapons::Weapons>()], codes: &[] };
