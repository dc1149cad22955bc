//! Where routines lead.

use super::format::{ArchivedPlaceRecord, PlaceRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::ground::is_position;

kind! {
    /// Somewhere that a routine stops.
    Place { section: "places", noun: "place", record: PlaceRecord, version: 2 }
}

impl Verify for ArchivedPlaceRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        require(is_position(self.position.map(f64::from)), "its position is not finite")
    }
}

impl Place {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.or(self.id())
    }

    /// Where it is, for a resident that has [none of its own](super::Residents::set_place).
    pub fn position(&self) -> [f64; 3] {
        self.0.position.map(f64::from)
    }
}
