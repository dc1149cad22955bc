//! The rule for who is near.

use super::format::{ArchivedPopulationRecord, PopulationRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::limits::AMOUNT;

kind! {
    /// Which residents are near enough for the game to give them a body.
    Population { section: "populations", noun: "population", record: PopulationRecord, version: 2 }
}

impl Verify for ArchivedPopulationRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let radii = [self.near_radius, self.far_radius].map(f64::from);
        require(radii.iter().all(|radius| AMOUNT.contains(radius)) && radii.is_sorted(), "a radius is out of range")
    }
}

impl Population {
    /// A resident turns near within this many metres of a viewer.
    pub fn near_radius(&self) -> f64 {
        self.0.near_radius.into()
    }

    /// It turns far beyond this many metres from every viewer.
    pub fn far_radius(&self) -> f64 {
        self.0.far_radius.into()
    }

    /// The most residents that turn near or far in one tick.
    pub fn max_switches(&self) -> u32 {
        self.0.max_switches.into()
    }

    /// The most that the near residents' [costs](super::Routine::cost) add up to, if there is a limit.
    pub fn budget(&self) -> Option<u32> {
        self.0.budget.as_ref().map(|budget| budget.to_native())
    }
}
