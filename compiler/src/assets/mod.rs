//! Textures and models.

pub mod models;
pub mod textures;

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[row::<textures::Textures>(), row::<models::Models>()], codes: &[] };
