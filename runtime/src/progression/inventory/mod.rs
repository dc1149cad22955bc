//! All that one character owns.

mod snapshot;

use super::load::{MAX_MASS, milligrams};
use super::{Belonging, EquipRefusal, Equipment, InventoryRules, Load, Storage};
use crate::loot::{Currency, Drops, EquipmentSlot, Loot};
use crate::save::Adjustments;
use crate::{Bundle, Error, Handle};

pub use snapshot::InventorySnapshot;

/// One character's pack, stash, equipment and money. Every change is all or nothing. Only making
/// one and snapshots allocate.
#[derive(Debug, Clone, PartialEq)]
pub struct Inventory {
    rules: InventoryRules,
    /// Set by the game, in place of the authored one.
    capacity: Option<f64>,
    pack: Storage,
    stash: Storage,
    equipment: Equipment,
    money: Vec<u64>,
    adjustments: Adjustments,
}

/// Why an [`Inventory`] did not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InventoryRefusal {
    /// The thing or the currency is of another bundle.
    #[error("it belongs to another bundle")]
    Foreign,
    /// The load would pass the capacity.
    #[error("it is too heavy")]
    TooHeavy,
    /// Every stack is taken, or a count would overflow.
    #[error("there is no room for it")]
    NoRoom,
    /// There is less than was asked for.
    #[error("there is not enough")]
    NotEnough,
    /// It breaks a rule of equipping.
    #[error(transparent)]
    Equip(#[from] EquipRefusal),
}

impl Inventory {
    /// Starts with nothing.
    pub fn new(rules: &InventoryRules) -> Self {
        Self {
            rules: rules.clone(),
            capacity: None,
            pack: Storage::new(rules.0.pack_stacks.into()),
            stash: Storage::new(rules.0.stash_stacks.into()),
            equipment: Equipment::new(rules.bundle()),
            money: vec![0; rules.bundle().records::<Currency>().len()],
            adjustments: Adjustments::default(),
        }
    }

    /// The rules that it follows.
    pub fn rules(&self) -> &InventoryRules {
        &self.rules
    }

    /// What is carried and not equipped.
    pub fn pack(&self) -> &Storage {
        &self.pack
    }

    /// What is stored. It weighs nothing.
    pub fn stash(&self) -> &Storage {
        &self.stash
    }

    /// What is equipped.
    pub fn equipment(&self) -> &Equipment {
        &self.equipment
    }

    /// Says that the character has reached a level, as [`Equipment::raise_level`] does.
    pub fn raise_level(&mut self, level: u32) {
        self.equipment.raise_level(level);
    }

    /// The most that can be carried, in kilograms.
    pub fn capacity(&self) -> f64 {
        self.capacity.unwrap_or(self.rules.capacity())
    }

    /// Replaces the authored capacity, as when a stat decides it. It may be below the present load.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless it is from 0 to a billion kilograms.
    pub fn set_capacity(&mut self, kilograms: f64) -> Result<(), Error> {
        if !(0.0..=MAX_MASS).contains(&kilograms) {
            return Err(Error::InvalidArgument { reason: "a capacity must be from 0 to a billion kilograms" });
        }
        self.capacity = Some(kilograms);
        Ok(())
    }

    /// The pack and the equipment, against the capacity.
    pub fn load(&self) -> Load {
        self.rules.load_against(self.milligrams(), milligrams(self.capacity()))
    }

    /// Whether [`pick_up`](Self::pick_up) would succeed. Something weightless fits even an overloaded pack.
    ///
    /// # Errors
    /// It is of another bundle, too heavy, or has no stack to go in.
    pub fn can_pick_up(&self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.check_bundle(thing)?;
        let added = milligrams(thing.mass()) * u128::from(count);
        if added > 0 && self.milligrams() + added > milligrams(self.capacity()) {
            return Err(InventoryRefusal::TooHeavy);
        }
        self.pack.check_room(thing, count)
    }

    /// Puts `count` of something in the pack.
    ///
    /// # Errors
    /// As for [`can_pick_up`](Self::can_pick_up).
    pub fn pick_up(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.can_pick_up(thing, count)?;
        self.pack.add(thing, count)
    }

    /// Takes one drop of a roll: money is earned, and anything else is picked up.
    ///
    /// # Errors
    /// As for [`can_pick_up`](Self::can_pick_up).
    pub fn collect(&mut self, loot: Loot) -> Result<(), InventoryRefusal> {
        self.collect_uncommitted(loot)?;
        self.pack.commit();
        Ok(())
    }

    /// Takes every drop of a roll, or if one does not fit, none: the rule for a mission's rewards.
    ///
    /// # Errors
    /// As for [`collect`](Self::collect), for the first that does not fit.
    pub fn collect_all(&mut self, drops: &Drops) -> Result<(), InventoryRefusal> {
        for (taken, loot) in drops.iter().enumerate() {
            if let Err(refusal) = self.collect_uncommitted(loot) {
                self.pack.roll_back();
                for loot in drops.iter().take(taken) {
                    if let Loot::Currency { currency, amount } = loot {
                        self.spend(currency, amount.into())?;
                    }
                }
                return Err(refusal);
            }
        }
        self.pack.commit();
        Ok(())
    }

    fn collect_uncommitted(&mut self, loot: Loot) -> Result<(), InventoryRefusal> {
        let (thing, count) = match loot {
            Loot::Item { item, count } => {
                (self.bundle().get(item).map_err(|_| InventoryRefusal::Foreign)?.into(), count)
            }
            Loot::Gear(gear) => (gear.clone().into(), 1),
            Loot::Currency { currency, amount } => return self.earn(currency, amount.into()),
        };
        self.can_pick_up(&thing, count)?;
        self.pack.add_uncommitted(&thing, count)
    }

    /// Takes `count` of something out of the pack, to be used, sold or dropped.
    ///
    /// # Errors
    /// The pack has fewer.
    pub fn remove(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.pack.remove(thing, count)
    }

    /// Puts `count` of something straight in the stash, as for a reward that is too heavy to carry.
    ///
    /// # Errors
    /// It is of another bundle, or has no stack to go in.
    pub fn send_to_stash(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.check_bundle(thing)?;
        self.stash.add(thing, count)
    }

    /// Moves `count` of something from the pack to the stash.
    ///
    /// # Errors
    /// The pack has fewer, or the stash has no stack for it.
    pub fn deposit(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.pack.check_holds(thing, count)?;
        self.stash.add(thing, count)?;
        self.pack.remove(thing, count)
    }

    /// Moves `count` of something from the stash to the pack.
    ///
    /// # Errors
    /// The stash has fewer, or as for [`can_pick_up`](Self::can_pick_up).
    pub fn withdraw(&mut self, thing: &Belonging, count: u32) -> Result<(), InventoryRefusal> {
        self.stash.check_holds(thing, count)?;
        self.pick_up(thing, count)?;
        self.stash.remove(thing, count)
    }

    /// Moves something from the pack to a slot, and what was there to the pack. Mass never stops
    /// this, so where `worn_factor` is not 1 it can overload the character.
    ///
    /// # Errors
    /// The pack lacks it or has no stack for what it replaces, or as for [`Equipment::can_equip`].
    pub fn equip(&mut self, slot: Handle<EquipmentSlot>, thing: &Belonging) -> Result<(), InventoryRefusal> {
        self.pack.check_holds(thing, 1)?;
        self.equipment.can_equip(slot, thing)?;
        match self.equipment.get(slot) {
            Some(old) => self.pack.exchange(thing, old)?,
            None => self.pack.remove(thing, 1)?,
        }
        self.equipment.equip(slot, thing)?;
        Ok(())
    }

    /// As [`equip`](Self::equip), in the thing's [`best_slot`](Equipment::best_slot), which it returns.
    ///
    /// # Errors
    /// As for [`equip`](Self::equip).
    pub fn auto_equip(&mut self, thing: &Belonging) -> Result<Handle<EquipmentSlot>, InventoryRefusal> {
        let slot = self.equipment.best_slot(thing)?;
        self.equip(slot, thing).map(|()| slot)
    }

    /// Moves what is in a slot to the pack. Mass never stops this.
    ///
    /// # Errors
    /// The slot is empty or of another bundle, or the pack has no stack for it.
    pub fn unequip(&mut self, slot: Handle<EquipmentSlot>) -> Result<(), InventoryRefusal> {
        if let Some(held) = self.equipment.get(slot) {
            self.pack.add(held, 1)?;
        }
        self.equipment.unequip(slot)?;
        Ok(())
    }

    /// How much of a currency it has: 0 for one of another bundle.
    pub fn balance(&self, currency: Handle<Currency>) -> u64 {
        self.bundle().link(currency).map_or(0, |currency| self.money[currency.index()])
    }

    /// Adds money.
    ///
    /// # Errors
    /// The currency is of another bundle, or the balance would overflow.
    pub fn earn(&mut self, currency: Handle<Currency>, amount: u64) -> Result<(), InventoryRefusal> {
        let balance = self.balance_mut(currency)?;
        *balance = balance.checked_add(amount).ok_or(InventoryRefusal::NoRoom)?;
        Ok(())
    }

    /// Takes money.
    ///
    /// # Errors
    /// The currency is of another bundle, or there is less than `amount`.
    pub fn spend(&mut self, currency: Handle<Currency>, amount: u64) -> Result<(), InventoryRefusal> {
        let balance = self.balance_mut(currency)?;
        *balance = balance.checked_sub(amount).ok_or(InventoryRefusal::NotEnough)?;
        Ok(())
    }

    fn bundle(&self) -> &Bundle {
        self.equipment.bundle()
    }

    fn check_bundle(&self, thing: &Belonging) -> Result<(), InventoryRefusal> {
        if thing.bundle() == self.bundle() { Ok(()) } else { Err(InventoryRefusal::Foreign) }
    }

    fn balance_mut(&mut self, currency: Handle<Currency>) -> Result<&mut u64, InventoryRefusal> {
        let currency = self.bundle().link(currency).map_err(|_| InventoryRefusal::Foreign)?;
        Ok(&mut self.money[currency.index()])
    }

    fn milligrams(&self) -> u128 {
        let worn =
            self.equipment.iter().map(|(_, held)| milligrams(held.mass() * self.rules.0.worn_factor.to_native()));
        self.pack.milligrams() + worn.sum::<u128>()
    }
}
