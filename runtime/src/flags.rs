//! Flags, which loot and missions both read. `missions` lists the kind and exports it.

use rkyv::{Archive, Deserialize, Serialize};

use crate::bundle::verify::{Verified, Verifier, Verify};

kind! {
    /// A fact about the world that is either set or clear.
    Flag { section: "flags", noun: "flag", record: FlagRecord }
}

/// Version 1 of the section.
#[derive(Archive, Serialize, Deserialize, Clone)]
#[allow(missing_docs)]
pub struct FlagRecord {
    pub external: bool,
    pub initial: bool,
}

impl Verify for ArchivedFlagRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Flag {
    /// Whether the game may set and clear it.
    pub fn is_external(&self) -> bool {
        self.0.external
    }

    /// Whether it is set in a new campaign.
    pub fn initial(&self) -> bool {
        self.0.initial
    }
}
