//! Kinds of item, the slots that hold them, and how a thing is worn.

use rkyv::with::Niche;
use rkyv::{Archive, Serialize};

use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::format::StatModifierRecord;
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

/// What players see: empty when that is the id.
#[derive(Archive, Serialize, Clone)]
pub struct NameRecord(pub String);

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

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct EquipmentSlotRecord {
    pub name: NameRecord,
    pub accepts: Vec<Link<ItemKind>>,
}

impl Verify for ArchivedEquipmentSlotRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.accepts.verify(check)
    }
}

/// What an item and a base of gear have in common.
#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct CarriedRecord {
    pub mass: f64,
    pub kind: Option<Link<ItemKind>>,
    #[rkyv(with = Niche)]
    pub equip: Option<Box<EquipRecord>>,
}

/// The compiler has checked that each slot accepts the thing's kind.
#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct EquipRecord {
    pub slots: Vec<Link<EquipmentSlot>>,
    pub blocks: Vec<Link<EquipmentSlot>>,
    pub modifiers: Vec<StatModifierRecord>,
}

impl Verify for ArchivedCarriedRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        require((0.0..=1e9).contains(&self.mass.to_native()), "its mass is out of range")?;
        self.kind.verify(check)?;
        let Some(equip) = self.equip.as_deref() else { return Ok(()) };
        equip.slots.verify(check).and(equip.blocks.verify(check)).and(equip.modifiers.verify(check))
    }
}

impl ArchivedCarriedRecord {
    #[allow(missing_docs)]
    pub fn slots(&self) -> &[Link<EquipmentSlot>] {
        self.equip.as_deref().map_or(&[], |equip| &equip.slots)
    }

    #[allow(missing_docs)]
    pub fn blocks(&self) -> &[Link<EquipmentSlot>] {
        self.equip.as_deref().map_or(&[], |equip| &equip.blocks)
    }

    #[allow(missing_docs)]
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
