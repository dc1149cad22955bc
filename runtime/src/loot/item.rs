//! Things that can be dropped, granted and carried.

use rkyv::{Archive, Serialize};

use super::equip::{ArchivedCarriedRecord, CarriedRecord, NameRecord};
use super::{EquipmentSlot, ItemKind};
use crate::Handle;
use crate::bundle::verify::{Verified, Verifier, Verify};
use crate::combat::{Modifier, Stat};

kind! {
    /// Something that can be dropped, granted and carried.
    Item { section: "items", noun: "item", record: ItemRecord }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct ItemRecord {
    pub name: NameRecord,
    pub carried: CarriedRecord,
    pub external: bool,
}

impl Verify for ArchivedItemRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        self.carried.verify(check)
    }
}

impl Item {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.or(self.id())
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
