//! All that one character owns.

use super::load::{MAX_MASS, milligrams};
use super::storage::SavedStorage;
use super::{Belonging, EquipRefusal, Equipment, EquipmentSnapshot, InventoryRules, Load, Storage};
use crate::loot::{Currency, Drops, EquipmentSlot, Loot};
use crate::{Bundle, Error, Handle};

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

/// An [`Inventory`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct InventorySnapshot {
    version: u32,
    rules: String,
    capacity: Option<f64>,
    pack: SavedStorage,
    stash: SavedStorage,
    equipment: EquipmentSnapshot,
    money: Vec<(String, u64)>,
}

const SNAPSHOT_VERSION: u32 = 1;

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
        if count > 0 { self.pack.room_for(thing, count).map(drop) } else { Ok(()) }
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
        match loot {
            Loot::Item { item, count } => {
                self.pick_up(&self.bundle().get(item).map_err(|_| InventoryRefusal::Foreign)?.into(), count)
            }
            Loot::Currency { currency, amount } => self.earn(currency, amount.into()),
            Loot::Gear(gear) => self.pick_up(&gear.clone().into(), 1),
        }
    }

    /// Takes every drop of a roll, or if one does not fit, none: the rule for a mission's rewards.
    ///
    /// # Errors
    /// As for [`collect`](Self::collect), for the first that does not fit.
    pub fn collect_all(&mut self, drops: &Drops) -> Result<(), InventoryRefusal> {
        for (taken, loot) in drops.iter().enumerate() {
            if let Err(refusal) = self.collect(loot) {
                return drops.iter().take(taken).try_for_each(|loot| self.give_back(loot)).and(Err(refusal));
            }
        }
        Ok(())
    }

    fn give_back(&mut self, loot: Loot) -> Result<(), InventoryRefusal> {
        match loot {
            Loot::Item { item, count } => {
                self.remove(&self.bundle().get(item).map_err(|_| InventoryRefusal::Foreign)?.into(), count)
            }
            Loot::Currency { currency, amount } => self.spend(currency, amount.into()),
            Loot::Gear(gear) => self.remove(&gear.clone().into(), 1),
        }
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
        self.pack.remove(thing, 1)?;
        if let Some(old) = self.equipment.get(slot)
            && let Err(refusal) = self.pack.add(old, 1)
        {
            return self.pack.add(thing, 1).and(Err(refusal));
        }
        Ok(self.equipment.equip(slot, thing).map(drop)?)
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
        Ok(self.equipment.unequip(slot).map(drop)?)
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

    /// Captures the state, naming everything by id.
    pub fn snapshot(&self) -> InventorySnapshot {
        let money = self.bundle().all::<Currency>().zip(&self.money).filter(|(_, amount)| **amount > 0);
        InventorySnapshot {
            version: SNAPSHOT_VERSION,
            rules: self.rules.id().into(),
            capacity: self.capacity,
            pack: self.pack.save(),
            stash: self.stash.save(),
            equipment: self.equipment.snapshot(),
            money: money.map(|(currency, amount)| (currency.id().into(), *amount)).collect(),
        }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one. If things have become heavier,
    /// the character keeps them and is overloaded.
    ///
    /// # Errors
    /// The snapshot is from a later release, names what `bundle` lacks, has gear that its catalog cannot
    /// roll, breaks a rule of equipping, or has more stacks than there is room for.
    /// [`salvage`](Self::salvage) keeps the rest of such a save.
    pub fn restore(bundle: &Bundle, snapshot: &InventorySnapshot) -> Result<Self, Error> {
        let (inventory, faults) = Self::salvage(bundle, snapshot)?;
        faults.into_iter().next().map_or(Ok(inventory), Err)
    }

    /// As [`restore`](Self::restore), but it leaves out each thing that cannot be restored, and gives
    /// the reasons. Something that no longer fits its slot goes to the pack, and something that has no
    /// room there goes to the stash.
    ///
    /// # Errors
    /// The snapshot is from a later release, or its rules are not in `bundle`.
    pub fn salvage(bundle: &Bundle, snapshot: &InventorySnapshot) -> Result<(Self, Vec<Error>), Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        let mut inventory = Self::new(&bundle.lookup(&snapshot.rules)?);
        let Self { pack, stash, equipment, .. } = &mut inventory;
        let mut outcomes = Vec::new();
        for (position, thing, count) in &snapshot.stash {
            outcomes.push(thing.restore(bundle).and_then(|thing| stash.put_back(*position, &thing, *count)));
        }
        for (position, thing, count) in &snapshot.pack {
            outcomes.push(thing.restore(bundle).and_then(|thing| {
                pack.put_back(*position, &thing, *count).inspect_err(|_| _ = stash.add(&thing, *count))
            }));
        }
        for (slot, thing) in snapshot.equipment.slots()? {
            outcomes.push(thing.restore(bundle).and_then(|thing| {
                equipment
                    .put_back(slot, &thing)
                    .inspect_err(|_| _ = pack.add(&thing, 1).or_else(|_| stash.add(&thing, 1)))
            }));
        }
        for (id, amount) in &snapshot.money {
            let too_much = |_| Error::bad_snapshot(format!("it has too much {id:?}"));
            outcomes.push(bundle.find(id).and_then(|currency| inventory.earn(currency, *amount).map_err(too_much)));
        }
        if snapshot.capacity.is_some_and(|capacity| inventory.set_capacity(capacity).is_err()) {
            outcomes.push(Err(Error::bad_snapshot("its capacity is out of range")));
        }
        Ok((inventory, outcomes.into_iter().filter_map(Result::err).collect()))
    }

    /// Moves to a rebuilt bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    fn bundle(&self) -> &Bundle {
        self.rules.bundle()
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
