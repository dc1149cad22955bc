//! What a character wears and holds.

use super::Belonging;
use super::belonging::SavedBelonging;
use super::totals::Totals;
use crate::bundle::link::Link;
use crate::combat::{Modifier, Stat};
use crate::loot::EquipmentSlot;
use crate::{Bundle, Error, Handle};

/// What one character has in each equipment slot of a bundle. Only making one and snapshots allocate.
#[derive(Debug, Clone, PartialEq)]
pub struct Equipment {
    bundle: Bundle,
    slots: Vec<Option<Belonging>>,
    totals: Totals,
}

/// Why something cannot be equipped or removed. The first that applies is given, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquipRefusal {
    /// The slot is of another bundle.
    #[error("there is no such slot")]
    UnknownSlot,
    /// The thing has no slots, or is of another bundle.
    #[error("it cannot be equipped")]
    NotEquippable,
    /// The thing does not list this slot.
    #[error("it does not go in this slot")]
    WrongSlot,
    /// The same item, or the same piece of gear, is in another slot.
    #[error("it is already equipped")]
    AlreadyEquipped,
    /// Something that is equipped blocks this slot, or the thing blocks a slot that is filled.
    #[error("something else that is equipped is in the way")]
    Blocked,
    /// There is nothing in the slot to remove.
    #[error("the slot is empty")]
    EmptySlot,
}

/// [`Equipment`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EquipmentSnapshot {
    version: u32,
    slots: Vec<(String, SavedBelonging)>,
}

impl EquipmentSnapshot {
    pub(super) fn slots(&self) -> Result<&[(String, SavedBelonging)], Error> {
        Error::check_snapshot_version(self.version, SNAPSHOT_VERSION).map(|()| &*self.slots)
    }
}

const SNAPSHOT_VERSION: u32 = 1;

impl Equipment {
    /// Starts with every slot empty.
    pub fn new(bundle: &Bundle) -> Self {
        let slots = vec![None; bundle.records::<EquipmentSlot>().len()];
        Self { bundle: bundle.clone(), slots, totals: Totals::new(bundle) }
    }

    /// What is in a slot: `None` when it is empty or of another bundle.
    pub fn get(&self, slot: Handle<EquipmentSlot>) -> Option<&Belonging> {
        self.slots[self.link(slot).ok()?.index()].as_ref()
    }

    /// Each filled slot, in id order.
    pub fn iter(&self) -> impl Iterator<Item = (Handle<EquipmentSlot>, &Belonging)> + Clone {
        self.bundle.handles().zip(&self.slots).filter_map(|(slot, held)| Some((slot, held.as_ref()?)))
    }

    /// Whether something could go in a slot now, replacing what is there.
    ///
    /// # Errors
    /// Why it could not.
    pub fn can_equip(&self, slot: Handle<EquipmentSlot>, thing: &Belonging) -> Result<(), EquipRefusal> {
        let link = self.link(slot)?;
        if !self.slots_of(thing)?.contains(&link) {
            return Err(EquipRefusal::WrongSlot);
        }
        let mut others = self.iter().filter(|(other, _)| *other != slot);
        if others.clone().any(|(_, held)| held == thing) {
            return Err(EquipRefusal::AlreadyEquipped);
        }
        let blocks = |thing: &Belonging, slot: usize| thing.carried().blocks().contains(&Link::new(slot));
        if others.any(|(other, held)| blocks(held, slot.index()) || blocks(thing, other.index())) {
            return Err(EquipRefusal::Blocked);
        }
        Ok(())
    }

    /// Where something would best go: the first of its slots that is legal and empty, or else the
    /// first that is legal.
    ///
    /// # Errors
    /// Why it cannot go in its first slot, when it can go in none.
    pub fn best_slot(&self, thing: &Belonging) -> Result<Handle<EquipmentSlot>, EquipRefusal> {
        let slots = self.slots_of(thing)?;
        let legal =
            slots.iter().map(|slot| self.bundle.handle(*slot)).filter(|slot| self.can_equip(*slot, thing).is_ok());
        let slot = legal.min_by_key(|slot| self.get(*slot).is_some()).unwrap_or(self.bundle.handle(slots[0]));
        self.can_equip(slot, thing).map(|()| slot)
    }

    /// Puts a copy of something in a slot, and returns what was there.
    ///
    /// # Errors
    /// As for [`can_equip`](Self::can_equip). Nothing is changed.
    pub fn equip(&mut self, slot: Handle<EquipmentSlot>, thing: &Belonging) -> Result<Option<Belonging>, EquipRefusal> {
        self.can_equip(slot, thing)?;
        let old = self.slots[slot.index()].replace(thing.clone());
        self.refresh();
        Ok(old)
    }

    /// Equips something in its [`best_slot`](Self::best_slot), and returns that and what was there.
    ///
    /// # Errors
    /// As for [`best_slot`](Self::best_slot). Nothing is changed.
    pub fn auto_equip(
        &mut self,
        thing: &Belonging,
    ) -> Result<(Handle<EquipmentSlot>, Option<Belonging>), EquipRefusal> {
        let slot = self.best_slot(thing)?;
        Ok((slot, self.equip(slot, thing)?))
    }

    /// Empties a slot, and returns what was there.
    ///
    /// # Errors
    /// The slot is of another bundle, or empty.
    pub fn unequip(&mut self, slot: Handle<EquipmentSlot>) -> Result<Belonging, EquipRefusal> {
        let slot = self.link(slot)?;
        let old = self.slots[slot.index()].take().ok_or(EquipRefusal::EmptySlot)?;
        self.refresh();
        Ok(old)
    }

    /// All that is equipped together: one modifier for each stat that it changes, in id order.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        self.totals.iter(&self.bundle)
    }

    /// Captures the state, naming everything by id.
    pub fn snapshot(&self) -> EquipmentSnapshot {
        let slots = self.iter().map(|(slot, held)| (self.bundle.id(slot).unwrap_or_default().into(), held.save()));
        EquipmentSnapshot { version: SNAPSHOT_VERSION, slots: slots.collect() }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one, by equipping each thing again.
    ///
    /// # Errors
    /// The snapshot is from a later release, names what `bundle` lacks, or breaks a rule of equipping.
    pub fn restore(bundle: &Bundle, snapshot: &EquipmentSnapshot) -> Result<Self, Error> {
        let mut equipment = Self::new(bundle);
        for (slot, held) in snapshot.slots()? {
            equipment.put_back(slot, &held.restore(bundle)?)?;
        }
        Ok(equipment)
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// Equips something from a save, in a slot that must be empty.
    pub(super) fn put_back(&mut self, id: &str, held: &Belonging) -> Result<(), Error> {
        let slot = self.bundle.find(id)?;
        let outcome = if self.get(slot).is_some() { Err(EquipRefusal::Blocked) } else { self.equip(slot, held) };
        outcome.map(drop).map_err(|why| Error::bad_snapshot(format!("{} cannot be in slot {id:?}: {why}", held.name())))
    }

    pub(super) fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    fn link(&self, slot: Handle<EquipmentSlot>) -> Result<Link<EquipmentSlot>, EquipRefusal> {
        self.bundle.link(slot).map_err(|_| EquipRefusal::UnknownSlot)
    }

    /// Never empty.
    fn slots_of<'a>(&self, thing: &'a Belonging) -> Result<&'a [Link<EquipmentSlot>], EquipRefusal> {
        let slots = thing.carried().slots();
        if slots.is_empty() || *thing.bundle() != self.bundle { Err(EquipRefusal::NotEquippable) } else { Ok(slots) }
    }

    fn refresh(&mut self) {
        self.totals.clear();
        self.slots.iter().flatten().for_each(|held| self.totals.add(held.modifiers(), 1));
    }
}
