//! How assets are stored in a bundle.

mod v1;

pub use v1::*;

pub use super::legend::MAX_LAYERS;
pub use crate::media::format::*;
