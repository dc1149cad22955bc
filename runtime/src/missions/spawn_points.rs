//! Named places.

use super::format::{ArchivedPointRecord, ArchivedSpawnPointsRecord, SpawnPointsRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// A named list of places, written as coordinates or taken from a model's nodes.
    SpawnPoints { section: "spawn_points", noun: "list of spawn points", record: SpawnPointsRecord }
}

impl Verify for ArchivedSpawnPointsRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let mut numbers = self.points.iter().flat_map(|point| point.position.into_iter().chain([point.yaw]));
        require(numbers.all(|number| number.to_native().is_finite()), "a point is not finite")
    }
}

/// One place.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SpawnPoint {
    /// In metres, with y up.
    pub position: [f64; 3],
    /// The way that it faces, in radians from +z toward +x.
    pub yaw: f64,
}

impl SpawnPoints {
    /// The places, in order. Allocates nothing.
    pub fn points(&self) -> impl ExactSizeIterator<Item = SpawnPoint> + Clone {
        self.0.points.iter().map(ArchivedPointRecord::public)
    }
}

impl ArchivedPointRecord {
    pub(super) fn public(&self) -> SpawnPoint {
        SpawnPoint { position: self.position.map(Into::into), yaw: self.yaw.into() }
    }
}
