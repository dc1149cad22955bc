//! Version 1 of a player's saved pack choices. It was released, so it never changes.

use crate::save::Version;

#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::assets) struct PackChoicesSnapshot {
    pub version: Version<1>,
    /// The id of the pack chosen for each projection.
    pub chosen: Vec<(Projection, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::assets) enum Projection {
    TopDown,
    Isometric,
    ThreeD,
}
