//! Things that can be dropped, granted and carried.

use super::format::{ArchivedCarriedRecord, ArchivedItemRecord, ItemRecord, v1};
use super::{Currency, EquipmentSlot, ItemKind};
use crate::Handle;
use crate::bundle::upgrade::convert_each;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::{Modifier, Stat};

kind! {
    /// Something that can be dropped, granted and carried.
    Item {
        section: "items", noun: "item", record: ItemRecord,
        version: 2, earlier: [1 => convert_each::<v1::ItemRecord, _, _>],
    }
}

impl Verify for ArchivedItemRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        require(self.max_stack > 0, "its stacks hold nothing")?;
        self.carried.verify(check)
    }
}

impl Item {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.or(self.id())
    }

    /// Text for a tooltip. It may be empty.
    pub fn description(&self) -> &str {
        self.0.carried.description()
    }

    /// The labels that the author gave it.
    pub fn tags(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.carried.tags()
    }

    /// What one costs, in each currency.
    pub fn price(&self) -> impl Iterator<Item = (Handle<Currency>, u64)> + Clone {
        self.0.carried.details.as_deref().into_iter().flat_map(|details| details.price(self.bundle()))
    }

    /// The most that one stack holds, if there is a limit.
    pub fn max_stack(&self) -> Option<u32> {
        Some(self.0.max_stack.to_native()).filter(|max| *max != u32::MAX)
    }

    /// The mass of one, in kilograms.
    pub fn mass(&self) -> f64 {
        self.0.carried.mass.to_native()
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> Option<Handle<ItemKind>> {
        self.0.carried.kind.as_ref().map(|kind| self.bundle().handle(*kind))
    }

    /// The slots that it can go in, the preferred one first. None, if it cannot be equipped.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Handle<EquipmentSlot>> {
        self.0.carried.slots().iter().map(|slot| self.bundle().handle(*slot))
    }

    /// The level that its wearer needs.
    pub fn required_level(&self) -> u32 {
        self.0.carried.required_level()
    }

    /// What it does to the stats of whoever equips it.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.0.carried.modifiers(self.bundle())
    }

    /// Whether the author says that the game itself hands it out.
    pub fn is_external(&self) -> bool {
        self.0.external
    }

    #[doc(hidden)]
    pub fn carried(&self) -> &ArchivedCarriedRecord {
        &self.0.carried
    }
}
