//! Things that can be dropped, granted and carried.

use super::format::{
    ArchivedCarriedRecord, ArchivedItemParts, ArchivedItemRecord, ArchivedItemTraits, ItemParts, ItemRecord,
    upgrade_items,
};
use super::{Currency, EquipmentSlot, ItemKind};
use crate::Handle;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::{Modifier, Stat};

kind! {
    /// Something that can be dropped, granted and carried.
    Item {
        section: "items", noun: "item", record: ItemRecord, shared: ItemParts,
        version: 2, earlier: [1 => upgrade_items],
    }
}

impl Verify for ArchivedItemRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        let count = check.shared::<Item>().map_or(0, |parts| parts.traits.len());
        require((self.traits.to_native() as usize) < count, "its traits are missing")
    }
}

impl Verify for ArchivedItemParts {
    fn verify(&self, check: &Verifier) -> Verified {
        for traits in self.traits.iter() {
            require(traits.max_stack > 0, "an item's stacks hold nothing")?;
            traits.carried.verify(check)?;
        }
        Ok(())
    }
}

impl Item {
    fn traits(&self) -> &ArchivedItemTraits {
        &self.0.shared().traits[self.0.traits.to_native() as usize]
    }

    /// What players see.
    pub fn name(&self) -> &str {
        match self.0.shared().names.get(self.0.link().index()) {
            "" => self.id(),
            name => name,
        }
    }

    /// Text for a tooltip. It may be empty.
    pub fn description(&self) -> &str {
        self.traits().carried.description()
    }

    /// The labels that the author gave it.
    pub fn tags(&self) -> impl Iterator<Item = &str> + Clone {
        self.traits().carried.tags()
    }

    /// What one costs, in each currency.
    pub fn price(&self) -> impl Iterator<Item = (Handle<Currency>, u64)> + Clone {
        self.traits().carried.details.as_deref().into_iter().flat_map(|details| details.price(self.bundle()))
    }

    /// The most that one stack holds, if there is a limit.
    pub fn max_stack(&self) -> Option<u32> {
        Some(self.traits().max_stack.to_native()).filter(|max| *max != u32::MAX)
    }

    /// The mass of one, in kilograms.
    pub fn mass(&self) -> f64 {
        self.traits().carried.mass.to_native()
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> Option<Handle<ItemKind>> {
        self.traits().carried.kind.as_ref().map(|kind| self.bundle().handle(*kind))
    }

    /// The slots that it can go in, the preferred one first. None, if it cannot be equipped.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Handle<EquipmentSlot>> {
        self.traits().carried.slots().iter().map(|slot| self.bundle().handle(*slot))
    }

    /// The level that its wearer needs.
    pub fn required_level(&self) -> u32 {
        self.traits().carried.required_level()
    }

    /// What it does to the stats of whoever equips it.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.traits().carried.modifiers(self.bundle())
    }

    /// Whether the author says that the game itself hands it out.
    pub fn is_external(&self) -> bool {
        self.traits().external
    }

    #[doc(hidden)]
    pub fn carried(&self) -> &ArchivedCarriedRecord {
        &self.traits().carried
    }
}
