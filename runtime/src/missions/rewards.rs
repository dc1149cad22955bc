//! What a mission gives.

use super::format::{ArchivedGrant, Moment};
use super::{Change, Mission};
use crate::bundle::verify::{Verified, Verifier, Verify};
use crate::loot::{Currency, Drops, Item, Loot, LootTable, Looter};
use crate::{Bundle, Error, Handle, Rng};

impl Verify for ArchivedGrant {
    fn verify(&self, check: &Verifier) -> Verified {
        match self {
            Self::Item(item, _) => item.verify(check),
            Self::Currency(currency, _) => currency.verify(check),
            Self::Loot(table) => table.verify(check),
            Self::FollowUp(mission) => mission.verify(check),
        }
    }
}

/// What turning a mission in gives. The game takes the XP, items, currencies and loot; the campaign
/// makes the changes and accepts the follow-ups. Reading it allocates nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rewards(pub(super) Mission);

impl Rewards {
    /// Experience.
    pub fn xp(&self) -> u64 {
        self.0.0.xp.into()
    }

    /// Items, and how many of each.
    pub fn items(&self) -> impl Iterator<Item = (Handle<Item>, u32)> + Clone {
        self.0.stored().grants.iter().filter_map(|grant| match *grant {
            ArchivedGrant::Item(item, count) => Some((self.0.bundle().handle(item), count.into())),
            _ => None,
        })
    }

    /// Currencies, and how much of each.
    pub fn currencies(&self) -> impl Iterator<Item = (Handle<Currency>, u32)> + Clone {
        self.0.stored().grants.iter().filter_map(|grant| match *grant {
            ArchivedGrant::Currency(currency, amount) => Some((self.0.bundle().handle(currency), amount.into())),
            _ => None,
        })
    }

    /// Loot tables, each to be rolled once.
    pub fn loot(&self) -> impl Iterator<Item = LootTable> + Clone {
        self.0.stored().grants.iter().filter_map(|grant| match *grant {
            ArchivedGrant::Loot(table) => Some(self.0.bundle().view(table)),
            _ => None,
        })
    }

    /// Replaces what `drops` held with the items, the currencies and one roll of each loot table,
    /// for [`Inventory::collect_all`](crate::progression::Inventory::collect_all). Keep them if they do
    /// not fit, so that trying again does not roll again. Allocates nothing when `drops` was
    /// made [for the bundle](Drops::for_bundle).
    ///
    /// # Errors
    /// As for [`LootTable::roll_for`].
    pub fn roll(&self, mut looter: Looter, rng: &mut Rng, drops: &mut Drops) -> Result<(), Error> {
        drops.clear();
        for (item, count) in self.items() {
            drops.push(Loot::Item { item, count });
        }
        for (currency, amount) in self.currencies() {
            drops.push(Loot::Currency { currency, amount });
        }
        self.loot().try_for_each(|table| drops.add_roll(&table, looter.reborrow(), rng))
    }

    /// Changes to flags, unlocks and counters.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = Change> + Clone {
        self.0.changes_at(Moment::TurnIn)
    }

    /// Missions that are accepted next, each if it is available.
    pub fn follow_ups(&self) -> impl Iterator<Item = Handle<Mission>> + Clone {
        self.0.stored().grants.iter().filter_map(|grant| match *grant {
            ArchivedGrant::FollowUp(mission) => Some(self.0.bundle().handle(mission)),
            _ => None,
        })
    }
}

impl Drops {
    /// Allocates room for any roll of any table in the bundle, and of any mission's rewards.
    pub fn for_bundle(bundle: &Bundle) -> Self {
        let batches = bundle.all::<Mission>().map(|mission| {
            let rewards = mission.rewards();
            let fixed = rewards.items().count() + rewards.currencies().count();
            (fixed, rewards.loot().collect::<Vec<_>>().into_iter())
        });
        Self::for_batches(bundle, batches)
    }
}
