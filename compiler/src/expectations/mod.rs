//! What designers expect of the game.

use crate::prelude::*;

pub const AREA: Area = Area { kinds: &[], codes: &[] };
