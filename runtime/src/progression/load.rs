//! How much a character can carry, and what a heavy load does.

use super::format::{ArchivedInventoryRulesRecord, InventoryRulesRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// How much a character can carry and store, and what a heavy load does.
    InventoryRules { section: "inventories", noun: "inventory", record: InventoryRulesRecord }
}

impl Verify for ArchivedInventoryRulesRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let numbers =
            [(self.capacity, MAX_MASS), (self.slows_from, 1.0), (self.slowest_speed, 1.0), (self.worn_factor, 1e3)];
        let are_in_range = numbers.iter().all(|(number, most)| (0.0..=*most).contains(&number.to_native()));
        require(are_in_range && self.pack_stacks.max(self.stash_stacks) <= 4096, "one of its numbers is out of range")
    }
}

/// In kilograms.
pub(super) const MAX_MASS: f64 = 1e9;

/// Masses are added as whole milligrams, so that three things of 0.1 kg fit in 0.3 kg in any order.
pub(super) fn milligrams(kilograms: f64) -> u128 {
    libm::round(kilograms * 1e6) as u128
}

/// What a load leaves a character able to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mobility {
    /// Full speed.
    Free,
    /// Slowed, and unable to sprint or jump.
    Burdened,
    /// Above the capacity, and unable to move.
    Immobile,
}

/// What a character carries, against the capacity.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// In kilograms.
    pub mass: f64,
    /// The mass as a share of the capacity. With no capacity it is 1 for any mass.
    pub fraction: f64,
    /// The factor on movement speed.
    pub speed: f64,
    /// What the character can do.
    pub mobility: Mobility,
}

impl InventoryRules {
    /// The most that can be carried, in kilograms.
    pub fn capacity(&self) -> f64 {
        self.0.capacity.into()
    }

    /// What carrying `mass` kilograms does, for a game that keeps its own inventory.
    /// A mass that is negative or not a number counts as 0.
    pub fn load(&self, mass: f64) -> Load {
        self.load_against(milligrams(mass), milligrams(self.capacity()))
    }

    #[doc(hidden)]
    pub fn record(&self) -> &ArchivedInventoryRulesRecord {
        &self.0
    }

    pub(super) fn load_against(&self, mass: u128, capacity: u128) -> Load {
        let fraction = if capacity > 0 { mass as f64 / capacity as f64 } else { mass.min(1) as f64 };
        let (slows_from, slowest) = (self.0.slows_from.to_native(), self.0.slowest_speed.to_native());
        let (speed, mobility) = if mass > capacity {
            (0.0, Mobility::Immobile)
        } else if fraction < slows_from || mass == 0 {
            (1.0, Mobility::Free)
        } else {
            let strain = if fraction < 1.0 { (fraction - slows_from) / (1.0 - slows_from) } else { 1.0 };
            (1.0 - (1.0 - slowest) * strain, Mobility::Burdened)
        };
        Load { mass: mass as f64 / 1e6, fraction, speed, mobility }
    }
}
