//! Money.

use super::format::NameRecord;

kind! {
    /// Money of some sort: it is counted, and weighs nothing.
    Currency { section: "currencies", noun: "currency", record: NameRecord }
}

impl Currency {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.or(self.id())
    }
}
