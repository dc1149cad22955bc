//! Cover points that the build has placed.

use super::format::{ArchivedCoverMapRecord, CoverMapRecord};
use super::{CoverPoint, CoverRule};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// The cover points of a level or of one model, baked from its boxes.
    CoverMap { section: "cover_maps", noun: "cover map", record: CoverMapRecord, version: 2 }
}

impl Verify for ArchivedCoverMapRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        require(self.rule().is_valid(), "its rule is out of range")?;
        require(self.points().all(|point| point.is_valid()), "a point is not finite")
    }
}

impl CoverMap {
    /// Its points, for [`Cover::new`](super::Cover::new). Allocates nothing.
    pub fn points(&self) -> impl ExactSizeIterator<Item = CoverPoint> + Clone {
        self.0.points()
    }

    /// The rule that placed them, for boxes that the game makes itself.
    pub fn rule(&self) -> CoverRule {
        self.0.rule()
    }
}

impl ArchivedCoverMapRecord {
    fn points(&self) -> impl ExactSizeIterator<Item = CoverPoint> + Clone {
        self.points.iter().map(|point| CoverPoint::new(point.position.map(f64::from), point.facing.into()))
    }

    fn rule(&self) -> CoverRule {
        CoverRule {
            stand_off: self.stand_off.into(),
            spacing: self.spacing.into(),
            min_face_length: self.min_face_length.into(),
            min_height: self.min_height.into(),
            max_per_face: self.max_per_face.into(),
        }
    }
}
