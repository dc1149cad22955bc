//! Saving an inventory, and restoring all of it under any later content.

use super::Inventory;
use crate::bundle::kind::Stored;
use crate::loot::Currency;
use crate::progression::format::InventoryRulesRecord;
use crate::progression::load::MAX_MASS;
use crate::progression::save::v1;
use crate::progression::{Equipment, InventoryRules};
use crate::save::Version;
use crate::{Adjustment, Bundle, Change, Error};

/// An [`Inventory`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct InventorySnapshot(v1::InventorySnapshot);

save_versions!(InventorySnapshot: 1 => v1::InventorySnapshot);

impl Inventory {
    /// Captures the state, naming everything by id.
    pub fn snapshot(&self) -> InventorySnapshot {
        let money = self.bundle().all::<Currency>().zip(&self.money).filter(|(_, amount)| **amount > 0);
        InventorySnapshot(v1::InventorySnapshot {
            version: Version,
            rules: self.rules.id().into(),
            capacity: self.capacity,
            pack: self.pack.save(),
            stash: self.stash.save(),
            equipment: self.equipment.snapshot(),
            money: money.map(|(currency, amount)| (currency.id().into(), *amount)).collect(),
        })
    }

    /// Continues from a snapshot, in the same bundle or a patched one. The character keeps everything whose definition
    /// still exists, even past the capacity or the size of the pack or stash. What can no longer be worn goes to the
    /// pack. If its rules have been removed, it follows those with the most stacks, or has no room if there are none.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when the save is damaged, in which case [`salvage`](Self::salvage) keeps the rest of it.
    pub fn restore(bundle: &Bundle, snapshot: &InventorySnapshot) -> Result<Self, Error> {
        let (inventory, faults) = Self::salvage(bundle, snapshot)?;
        faults.into_iter().next().map_or(Ok(inventory), Err)
    }

    /// As [`restore`](Self::restore), for a damaged save. It leaves out each value that no play could have produced,
    /// and gives the reasons.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn salvage(bundle: &Bundle, snapshot: &InventorySnapshot) -> Result<(Self, Vec<Error>), Error> {
        let saved = &snapshot.0;
        let mut faults = Vec::new();
        let mut equipment = Equipment::salvage(bundle, &saved.equipment, &mut faults);
        let mut adjustments = std::mem::take(&mut equipment.adjustments);
        let mut rules: InventoryRules = bundle.lookup_or_empty(&saved.rules, &mut adjustments, empty_rules)?;
        if rules.bundle().is_placeholder() {
            let stacks = |rules: &InventoryRules| rules.0.pack_stacks.to_native() + rules.0.stash_stacks.to_native();
            rules = bundle.all().max_by_key(stacks).unwrap_or(rules);
        }
        let money = vec![0; bundle.records::<Currency>().len()];
        let mut inventory = Self { equipment, money, ..Self::new(&rules) };

        for (storage, saved_stacks) in [(&mut inventory.pack, &saved.pack), (&mut inventory.stash, &saved.stash)] {
            let mut stacks = Vec::new();
            for (position, thing, count) in saved_stacks {
                match thing.restore(bundle, *count, &mut adjustments) {
                    Ok(thing) => stacks.extend(thing.map(|thing| (*position, thing, *count))),
                    Err(fault) => faults.push(fault),
                }
            }
            storage.put_back(stacks, &mut adjustments);
        }
        for thing in inventory.equipment.drain_taken_off() {
            if inventory.pack.add(&thing, 1).is_err() && !inventory.pack.keep(&thing, 1) {
                adjustments.add(thing.noun(), thing.id(), Change::OverCapacity, 1);
            }
        }
        for (id, amount) in &saved.money {
            let Ok(currency) = bundle.find_link::<Currency>(id) else {
                adjustments.add(Currency::NOUN, id, Change::Removed, *amount);
                continue;
            };
            // Only currencies that `was` has merged can overflow.
            let balance = &mut inventory.money[currency.index()];
            let kept = (*amount).min(u64::MAX - *balance);
            *balance += kept;
            adjustments.add(Currency::NOUN, id, Change::Reduced, amount - kept);
        }
        if saved.capacity.is_some_and(|capacity| inventory.set_capacity(capacity).is_err()) {
            faults.push(Error::bad_snapshot("its capacity is out of range"));
        }
        inventory.adjustments = adjustments;
        Ok((inventory, faults))
    }

    /// Moves to a patched bundle, as a snapshot and a restore would. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed, in its equipment and gear too.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

/// No room for more, and no load that would hold the character still.
fn empty_rules() -> InventoryRulesRecord {
    InventoryRulesRecord {
        capacity: MAX_MASS,
        slows_from: 1.0,
        slowest_speed: 1.0,
        worn_factor: 1.0,
        pack_stacks: 0,
        stash_stacks: 0,
    }
}
