//! Kinds of item, the slots that hold them, and how a thing is worn.

use super::Currency;
use super::format::{
    ArchivedCarriedRecord, ArchivedDetailsRecord, ArchivedEquipmentSlotRecord, ArchivedNameRecord, EquipmentSlotRecord,
    NameRecord,
};
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::{Modifier, Stat};
use crate::{Bundle, Handle};

kind! {
    /// A sort of item or gear, such as a sidearm or a helmet.
    ItemKind { section: "item_kinds", noun: "item kind", record: NameRecord }
}

kind! {
    /// A place on a character that holds one item or piece of gear.
    EquipmentSlot { section: "equipment_slots", noun: "equipment slot", record: EquipmentSlotRecord }
}

impl ArchivedNameRecord {
    pub(crate) fn or<'a>(&'a self, id: &'a str) -> &'a str {
        if self.0.is_empty() { id } else { &self.0 }
    }
}

impl Verify for ArchivedNameRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        Ok(())
    }
}

impl Verify for ArchivedEquipmentSlotRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.accepts.verify(check)
    }
}

impl Verify for ArchivedCarriedRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        require((0.0..=1e9).contains(&self.mass.to_native()), "its mass is out of range")?;
        self.kind.verify(check)?;
        if let Some(details) = self.details.as_deref() {
            details.verify(check)?;
        }
        let Some(equip) = self.equip.as_deref() else { return Ok(()) };
        equip.slots.verify(check).and(equip.blocks.verify(check)).and(equip.modifiers.verify(check))
    }
}

impl Verify for ArchivedDetailsRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.price.iter().try_for_each(|price| price.0.verify(check))
    }
}

#[allow(missing_docs)]
impl ArchivedDetailsRecord {
    pub fn tags(&self) -> impl Iterator<Item = &str> + Clone {
        self.tags.iter().map(|tag| tag.as_str())
    }

    pub fn price<'a>(&'a self, bundle: &'a Bundle) -> impl Iterator<Item = (Handle<Currency>, u64)> + Clone {
        self.price.iter().map(|price| (bundle.handle(price.0), price.1.into()))
    }
}

#[allow(missing_docs)]
impl ArchivedCarriedRecord {
    pub fn description(&self) -> &str {
        self.details.as_deref().map_or("", |details| &details.description)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> + Clone {
        self.details.as_deref().into_iter().flat_map(ArchivedDetailsRecord::tags)
    }

    pub fn required_level(&self) -> u32 {
        self.details.as_deref().map_or(1, |details| details.required_level.into())
    }

    pub fn slots(&self) -> &[Link<EquipmentSlot>] {
        self.equip.as_deref().map_or(&[], |equip| &equip.slots)
    }

    pub fn blocks(&self) -> &[Link<EquipmentSlot>] {
        self.equip.as_deref().map_or(&[], |equip| &equip.blocks)
    }

    pub fn modifiers<'a>(&'a self, bundle: &'a Bundle) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        super::modifiers(bundle, self.equip.as_deref().map_or(&[], |equip| &equip.modifiers))
    }
}

impl ItemKind {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.or(self.id())
    }
}

impl EquipmentSlot {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.or(self.id())
    }

    /// The kinds that it takes. With none, it takes anything that lists it.
    pub fn accepts(&self) -> impl ExactSizeIterator<Item = Handle<ItemKind>> {
        self.0.accepts.iter().map(|kind| self.bundle().handle(*kind))
    }
}
