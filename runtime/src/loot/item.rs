//! Things that can be dropped, granted and carried.

use rkyv::{Archive, Serialize};

use crate::bundle::verify::{Verified, Verifier, Verify, require};

kind! {
    /// Something that can be dropped, granted and carried.
    Item { section: "items", noun: "item", record: ItemRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct ItemRecord {
    /// Empty when it is the id.
    pub name: String,
    pub mass: f64,
    pub external: bool,
}

impl Verify for ArchivedItemRecord {
    #[inline]
    fn verify(&self, _: &Verifier) -> Verified {
        require((0.0..=1e9).contains(&self.mass.to_native()), "its mass is out of range")
    }
}

impl Item {
    /// What players see.
    pub fn name(&self) -> &str {
        if self.0.name.is_empty() { self.id() } else { &self.0.name }
    }

    /// The mass of one, in kilograms.
    pub fn mass(&self) -> f64 {
        self.0.mass.to_native()
    }

    /// Whether the author says that the game itself hands it out.
    pub fn is_external(&self) -> bool {
        self.0.external
    }
}
