//! Saving a player's pack choices.

mod v1;

use super::{PackChoices, Projection};
use crate::Error;

const VERSION: u32 = 1;

/// [`PackChoices`] as a save holds them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct PackChoicesSnapshot(v1::PackChoices);

impl PackChoices {
    /// Captures the choices. Allocates.
    pub fn snapshot(&self) -> PackChoicesSnapshot {
        let stored = |projection| match projection {
            Projection::TopDown => v1::Projection::TopDown,
            Projection::Isometric => v1::Projection::Isometric,
            Projection::ThreeD => v1::Projection::ThreeD,
        };
        let chosen = self.chosen.iter().map(|(projection, id)| (stored(*projection), id.clone())).collect();
        PackChoicesSnapshot(v1::PackChoices { version: VERSION, chosen })
    }

    /// Continues from a snapshot. It needs no bundle, since a pack that has gone is no error. Allocates.
    ///
    /// # Errors
    /// The snapshot is from a later release.
    pub fn restore(snapshot: &PackChoicesSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.0.version, VERSION)?;
        let live = |projection| match projection {
            v1::Projection::TopDown => Projection::TopDown,
            v1::Projection::Isometric => Projection::Isometric,
            v1::Projection::ThreeD => Projection::ThreeD,
        };
        Ok(Self { chosen: snapshot.0.chosen.iter().map(|(projection, id)| (live(*projection), id.clone())).collect() })
    }
}
