//! Money.

use rkyv::{Archive, Serialize};

use crate::bundle::verify::{Verified, Verifier, Verify};

kind! {
    /// Money of some sort: it is counted, and weighs nothing.
    Currency { section: "currencies", noun: "currency", record: CurrencyRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct CurrencyRecord {
    /// Empty when it is the id.
    pub name: String,
}

impl Verify for ArchivedCurrencyRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Currency {
    /// What players see.
    pub fn name(&self) -> &str {
        if self.0.name.is_empty() { self.id() } else { &self.0.name }
    }
}
