//! Saving a player's pack choices.

mod v1;

use super::{PackChoices, Projection};
use crate::Error;

use crate::save::Version;

/// [`PackChoices`] as a save holds them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackChoicesSnapshot(v1::PackChoicesSnapshot);

save_versions!(PackChoicesSnapshot: 1 => v1::PackChoicesSnapshot);

impl PackChoices {
    /// Captures the choices. Allocates.
    pub fn snapshot(&self) -> PackChoicesSnapshot {
        let stored = |projection| match projection {
            Projection::TopDown => v1::Projection::TopDown,
            Projection::Isometric => v1::Projection::Isometric,
            Projection::ThreeD => v1::Projection::ThreeD,
        };
        let chosen = self.chosen.iter().map(|(projection, id)| (stored(*projection), id.clone())).collect();
        PackChoicesSnapshot(v1::PackChoicesSnapshot { version: Version, chosen })
    }

    /// Continues from a snapshot. It needs no bundle, since a pack that has gone is no error. Allocates.
    ///
    /// # Errors
    /// None: a snapshot from a later release is refused when it is deserialized.
    pub fn restore(snapshot: &PackChoicesSnapshot) -> Result<Self, Error> {
        let live = |projection| match projection {
            v1::Projection::TopDown => Projection::TopDown,
            v1::Projection::Isometric => Projection::Isometric,
            v1::Projection::ThreeD => Projection::ThreeD,
        };
        Ok(Self { chosen: snapshot.0.chosen.iter().map(|(projection, id)| (live(*projection), id.clone())).collect() })
    }
}
