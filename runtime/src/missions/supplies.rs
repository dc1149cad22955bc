//! Where the items that missions ask for come from.

use super::format::{ArchivedExchange, ArchivedSupplies, ArchivedSupply};
use super::{Mission, condition};
use crate::Bundle;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::loot::Item;

pub(super) fn is_scarce(bundle: &Bundle, item: Link<Item>) -> bool {
    let items = all(bundle);
    items.binary_search_by_key(&item, |supply| supply.item).is_ok_and(|found| items[found].is_scarce)
}

pub(super) fn all(bundle: &Bundle) -> &[ArchivedSupply] {
    bundle.shared::<Mission>().map_or(&[], |lists| &lists.supplies.items)
}

impl Verify for ArchivedSupplies {
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.items.is_sorted_by(|a, b| a.item < b.item), "its items are out of order")?;
        self.items.verify(check)?;
        self.exchanges.verify(check)
    }
}

impl Verify for ArchivedSupply {
    fn verify(&self, check: &Verifier) -> Verified {
        for drop in self.drops.iter() {
            drop.table.verify(check)?;
            condition::verify(&drop.when, check)?;
        }
        for gift in self.gifts.iter() {
            gift.mission.verify(check)?;
            condition::verify(&gift.when, check)?;
        }
        self.item.verify(check)
    }
}

impl Verify for ArchivedExchange {
    fn verify(&self, check: &Verifier) -> Verified {
        for stack in self.takes.iter().chain(self.gives.iter()) {
            require(stack.count > 0, "an exchange has a count of 0")?;
            stack.item.verify(check)?;
        }
        condition::verify(&self.when, check)
    }
}
