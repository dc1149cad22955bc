//! The buffer that a roll fills.

use std::iter::FusedIterator;

use super::format::{MAX_DROPS, Pins, RollRoom};
use super::looter::{InputOverride, Scope};
use super::table::Pending;
use super::{Currency, Gear, GearCatalog, Item, LootInput, LootTable, Looter, Outcome};
use crate::{Bundle, Error, Handle, Rng};

/// What the last roll dropped, in order. Equal items are not merged.
///
/// One made for a table or a bundle has room for any roll of it, so rolling never allocates. The
/// default is empty, and grows as it needs.
#[derive(Debug, Default)]
pub struct Drops {
    pub(super) list: Vec<Dropped>,
    gear: Vec<Gear>,
    /// The roll's own stack, so that nesting of any depth needs no recursion.
    pub(super) pending: Vec<Pending>,
    /// The inputs that the enclosing `With`s have changed. Empty between rolls.
    pub(super) overrides: Vec<InputOverride>,
    /// Where each table of a mission's rewards is rolled, before it joins the rest.
    part: Option<Box<Drops>>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Dropped {
    Item(Handle<Item>, u32),
    Currency(Handle<Currency>, u32),
    /// A position in `Drops::gear`.
    Gear(u32),
}

/// One drop.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Loot<'a> {
    /// One or more of an item.
    #[non_exhaustive]
    Item {
        /// Which item.
        item: Handle<Item>,
        /// How many: at least 1.
        count: u32,
    },
    /// An amount of money.
    #[non_exhaustive]
    Currency {
        /// Which currency.
        currency: Handle<Currency>,
        /// How much: at least 1.
        amount: u32,
    },
    /// A piece of generated gear. Clone it to keep it.
    Gear(&'a Gear),
}

impl Loot<'_> {
    /// Whether this drop is an instance of `outcome`.
    pub fn is(&self, outcome: Outcome) -> bool {
        match *self {
            Self::Item { item, .. } => outcome == Outcome::Item(item),
            Self::Currency { currency, .. } => outcome == Outcome::Currency(currency),
            Self::Gear(gear) => gear.is(outcome),
        }
    }
}

impl Drops {
    /// Allocates room for any roll of one table.
    pub fn for_table(table: &LootTable) -> Self {
        Self::with_room(table.bundle(), table.0.room.to_native())
    }

    /// Allocates room for any roll of any table in the bundle, and for each of `batches`: a number of fixed drops
    /// with one roll of each of some tables. `for_bundle`, which `missions` defines, passes the rewards.
    pub(crate) fn for_batches(
        bundle: &Bundle,
        batches: impl Iterator<Item = (usize, impl Iterator<Item = LootTable>)>,
    ) -> Self {
        let rooms = bundle.records::<LootTable>().iter().map(|table| table.room.to_native());
        let one_table = rooms.fold(RollRoom::default(), RollRoom::max);
        let rewards = batches.map(|(fixed, tables)| room_for(fixed, tables));
        Self {
            part: Some(Box::new(Self::with_room(bundle, one_table))),
            ..Self::with_room(bundle, rewards.fold(one_table, RollRoom::max))
        }
    }

    fn with_room(bundle: &Bundle, room: RollRoom) -> Self {
        let has_inputs = !bundle.records::<LootInput>().is_empty();
        Self {
            list: Vec::with_capacity(room.drops as usize),
            gear: Vec::with_capacity(room.gear as usize),
            pending: Vec::with_capacity(room.pending as usize),
            // The compiler counts each override as one pending entry.
            overrides: Vec::with_capacity(if has_inputs { room.pending as usize } else { 0 }),
            part: None,
        }
    }

    /// How many drops there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether nothing dropped.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The drops, in the order rolled.
    #[inline]
    pub fn iter(&self) -> DropsIter<'_> {
        DropsIter { list: self.list.iter(), gear: &self.gear }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.gear.clear();
    }

    pub(crate) fn push(&mut self, loot: Loot) {
        self.list.push(match loot {
            Loot::Item { item, count } => Dropped::Item(item, count),
            Loot::Currency { currency, amount } => Dropped::Currency(currency, amount),
            Loot::Gear(gear) => {
                self.gear.push(gear.clone());
                Dropped::Gear(self.gear.len() as u32 - 1)
            }
        });
    }

    /// Rolls a table, and keeps what was already here.
    pub(crate) fn add_roll(&mut self, table: &LootTable, looter: Looter, rng: &mut Rng) -> Result<(), Error> {
        let mut part = self.part.take().unwrap_or_default();
        let rolled = table.roll_for(looter, rng, &mut part);
        if rolled.is_ok() {
            for loot in &*part {
                self.push(loot);
            }
        }
        self.part = Some(part);
        rolled
    }

    /// Out of line, so that rolls with no gear do not pay for its stack space.
    #[inline(never)]
    pub(super) fn roll_gear(
        &mut self,
        catalog: GearCatalog,
        pins: Pins,
        level_offset: i16,
        looter: &Looter,
        rng: &mut Rng,
    ) {
        let mut scope = Scope::new(catalog.bundle(), looter, &self.overrides);
        scope.level = catalog.0.gear_level(scope.level, level_offset);
        self.list.push(Dropped::Gear(self.gear.len() as u32));
        self.gear.push(Gear::roll(&catalog, pins, &scope, rng));
    }
}

/// It is held to the limit for one roll, so that a long list of large tables cannot reserve gigabytes.
fn room_for(fixed: usize, tables: impl Iterator<Item = LootTable>) -> RollRoom {
    let rooms = tables.map(|table| table.0.room.to_native());
    rooms.fold(RollRoom { drops: fixed as u32, ..RollRoom::default() }, |sum, room| RollRoom {
        drops: (sum.drops + room.drops).min(MAX_DROPS),
        gear: (sum.gear + room.gear).min(MAX_DROPS),
        pending: 0,
    })
}

/// The clone has as much room, so rolling into it allocates no more.
impl Clone for Drops {
    fn clone(&self) -> Self {
        fn with_same_room<T: Clone>(list: &[T], room: usize) -> Vec<T> {
            let mut copy = Vec::with_capacity(room);
            copy.extend_from_slice(list);
            copy
        }
        Self {
            list: with_same_room(&self.list, self.list.capacity()),
            gear: with_same_room(&self.gear, self.gear.capacity()),
            pending: Vec::with_capacity(self.pending.capacity()),
            overrides: Vec::with_capacity(self.overrides.capacity()),
            part: self.part.clone(),
        }
    }
}

impl<'a> IntoIterator for &'a Drops {
    type Item = Loot<'a>;
    type IntoIter = DropsIter<'a>;

    #[inline]
    fn into_iter(self) -> DropsIter<'a> {
        self.iter()
    }
}

/// The iterator of [`Drops::iter`].
#[derive(Debug, Clone)]
pub struct DropsIter<'a> {
    list: std::slice::Iter<'a, Dropped>,
    gear: &'a [Gear],
}

impl<'a> Iterator for DropsIter<'a> {
    type Item = Loot<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.list.next().map(|dropped| match *dropped {
            Dropped::Item(item, count) => Loot::Item { item, count },
            Dropped::Currency(currency, amount) => Loot::Currency { currency, amount },
            Dropped::Gear(position) => Loot::Gear(&self.gear[position as usize]),
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.list.size_hint()
    }
}

impl ExactSizeIterator for DropsIter<'_> {}
impl FusedIterator for DropsIter<'_> {}
