//! What a character wears and holds.

use super::totals::ModifierTotals;
use super::{Belonging, save};
use crate::bundle::link::Link;
use crate::combat::{Dose, Modifier, Stat};
use crate::loot::EquipmentSlot;
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Handle};

/// What one character has in each equipment slot of a bundle. Only making one and snapshots allocate.
#[derive(Debug, Clone, PartialEq)]
pub struct Equipment {
    bundle: Bundle,
    slots: Vec<Option<Belonging>>,
    /// `None` until the game gives it.
    level: Option<u32>,
    taken_off: Vec<Belonging>,
    totals: ModifierTotals,
    pub(super) adjustments: Adjustments,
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
    /// The wearer has not reached the thing's required level. See [`Equipment::raise_level`].
    #[error("it needs a higher level")]
    LevelTooLow,
}

/// [`Equipment`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct EquipmentSnapshot(save::v2::EquipmentSnapshot);

save_versions!(EquipmentSnapshot: 1 => save::v1::EquipmentSnapshot, 2 => save::v2::EquipmentSnapshot);

impl Equipment {
    /// Starts with every slot empty.
    pub fn new(bundle: &Bundle) -> Self {
        let slots = vec![None; bundle.records::<EquipmentSlot>().len()];
        Self {
            bundle: bundle.clone(),
            slots,
            level: None,
            taken_off: Vec::new(),
            totals: ModifierTotals::new(bundle),
            adjustments: Adjustments::default(),
        }
    }

    /// The highest level that the wearer has reached: 1 until the game raises it.
    pub fn level(&self) -> u32 {
        self.level.unwrap_or(1)
    }

    /// Says that the wearer has reached a level, for things with a `required_level`. A lower level is ignored.
    pub fn raise_level(&mut self, level: u32) {
        self.level = Some(level.max(self.level()));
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
        self.check_fit(slot, thing)?;
        if thing.required_level() > self.level() {
            return Err(EquipRefusal::LevelTooLow);
        }
        Ok(())
    }

    /// Every rule but the level.
    fn check_fit(&self, slot: Handle<EquipmentSlot>, thing: &Belonging) -> Result<(), EquipRefusal> {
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

    /// The statuses that all the equipped gear applies on a hit, for `WeaponState::set_extra_statuses`.
    pub fn statuses(&self) -> impl Iterator<Item = Dose> {
        let gear = self.slots.iter().flatten().filter_map(|held| match held {
            Belonging::Gear(gear) => Some(gear),
            Belonging::Item(_) => None,
        });
        gear.flat_map(|gear| gear.statuses())
    }

    /// What a patch has taken off. It stays here, in saves too, until the game takes it with
    /// [`drain_taken_off`](Self::drain_taken_off). An [`Inventory`](super::Inventory) moves it to the pack by itself.
    pub fn taken_off(&self) -> &[Belonging] {
        &self.taken_off
    }

    /// Hands over what a patch has taken off.
    #[must_use = "these belong to the player"]
    pub fn drain_taken_off(&mut self) -> Vec<Belonging> {
        std::mem::take(&mut self.taken_off)
    }

    /// Captures the state, naming everything by id.
    pub fn snapshot(&self) -> EquipmentSnapshot {
        let slots = self.iter().map(|(slot, held)| (self.bundle.id(slot).unwrap_or_default().into(), held.save()));
        EquipmentSnapshot(save::v2::EquipmentSnapshot {
            version: Version,
            slots: slots.collect(),
            level: self.level,
            taken_off: self.taken_off.iter().map(Belonging::save).collect(),
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one, by equipping each thing again. What can no
    /// longer be worn there is [`taken_off`](Self::taken_off). Only something whose definition was removed is lost.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when it holds gear that no catalog could have rolled.
    pub fn restore(bundle: &Bundle, snapshot: &EquipmentSnapshot) -> Result<Self, Error> {
        let mut faults = Vec::new();
        let equipment = Self::salvage(bundle, snapshot, &mut faults);
        faults.into_iter().next().map_or(Ok(equipment), Err)
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }

    /// Restores all but what is malformed, which it adds to `faults`.
    pub(super) fn salvage(bundle: &Bundle, snapshot: &EquipmentSnapshot, faults: &mut Vec<Error>) -> Self {
        let saved = &snapshot.0;
        let mut equipment = Self { level: saved.level, ..Self::new(bundle) };
        let worn = saved.slots.iter().map(|(slot, thing)| (Some(slot), thing));
        for (slot, thing) in saved.taken_off.iter().map(|thing| (None, thing)).chain(worn) {
            match (thing.restore(bundle, 1, &mut equipment.adjustments), slot) {
                (Ok(Some(thing)), Some(slot)) => equipment.put_back(slot, thing),
                (Ok(Some(thing)), None) => equipment.taken_off.push(thing),
                (Ok(None), _) => {}
                (Err(fault), _) => faults.push(fault),
            }
        }
        equipment.refresh();
        equipment
    }

    fn put_back(&mut self, slot: &str, thing: Belonging) {
        // A save that does not know the wearer's level cannot say that it is too low.
        let has_level = self.level.is_none_or(|level| thing.required_level() <= level);
        match self.bundle.find(slot) {
            Ok(slot) if has_level && self.get(slot).is_none() && self.check_fit(slot, &thing).is_ok() => {
                self.slots[slot.index()] = Some(thing);
            }
            _ => {
                self.adjustments.add(thing.noun(), thing.id(), Change::TakenOff, 1);
                self.taken_off.push(thing);
            }
        }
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
        for held in self.slots.iter().flatten() {
            self.totals.add(held.modifiers(), 1);
        }
    }
}
