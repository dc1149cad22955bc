//! Generated gear.
//!
//! A roll makes [`Choices`]: a maker, a base, a rarity, parts and affixes, all as positions in the catalog. Everything
//! else about a piece of gear follows from those, so a save holds only their ids and a patch reaches saved gear.

pub(super) mod affix_sets;
mod catalog;
pub(super) mod changes;
mod check;
mod choices;
mod compare;
mod extremes;
mod families;
mod members;
mod placeholder;
mod ranges;
mod roll;
pub(super) mod search;
mod snapshot;
mod texts;
mod totals;
mod uniques;
mod variants;
mod verify;
mod weights;

use std::fmt;
use std::sync::Arc;

pub use catalog::{GearCatalog, PinnedCatalog};
pub use check::GearFault;
use choices::{Choices, RolledAffix};
pub(crate) use compare::weighted_score;
pub use compare::{GearComparison, StatDelta};
pub use ranges::RangeFinder;
pub use snapshot::GearSnapshot;
use snapshot::Restored;
pub(crate) use texts::CatalogText;

use super::format::{
    ArchivedBaseRecord, ArchivedCarriedRecord, ArchivedGearStatRecord, ArchivedRollOperation, ArchivedUniqueRecord,
    DENSE_STATS,
};
use super::{Currency, EquipmentSlot, ItemKind, Outcome};
use crate::combat::{Dose, Modifier, Stat, Weapon, WeaponNumber, WeaponNumbers, WeaponState};
use crate::{Bundle, Handle};

/// One rolled piece of gear. It cannot be edited. Rolling and cloning it allocate nothing: only snapshots
/// and [`weapon_state`](Self::weapon_state) do.
#[derive(Clone)]
pub struct Gear {
    catalog: GearCatalog,
    choices: Choices,
    /// A bit for each of the catalog's dense stats that it has.
    has: u32,
    values: [f64; DENSE_STATS],
    /// `None` unless restoring changed something.
    restored: Option<Arc<Restored>>,
}

/// What one affix of a piece of [`Gear`] does to one stat.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Affix<'a> {
    /// The affix's id in the catalog, or in its unique.
    pub id: &'a str,
    /// The stat that it changes.
    pub stat: Handle<Stat>,
    /// The change, with an addition scaled to the gear's level. It is already part of the gear's
    /// [`stats`](Gear::stats) or [`modifiers`](Gear::modifiers).
    pub modifier: Modifier,
    /// How far up its range it landed, from 0 to 1. It is 0.5 for a fixed value.
    pub fraction: f64,
    /// Whether it multiplies the wearer's stat instead of the gear's own.
    pub multiplies_wearer: bool,
}

impl Gear {
    /// The catalog that it came from.
    pub fn catalog(&self) -> &GearCatalog {
        &self.catalog
    }

    /// Its level.
    pub fn level(&self) -> u32 {
        self.choices.level
    }

    /// The id of its base.
    pub fn base(&self) -> &str {
        &self.base_record().id
    }

    /// The id of its rarity.
    pub fn rarity(&self) -> &str {
        &self.catalog.0.rarities[self.rarity_index()].id
    }

    /// Its rarity's position in [`GearCatalog::rarities`].
    #[inline]
    pub fn rarity_index(&self) -> usize {
        self.choices.rarity.into()
    }

    /// The id of its maker, if it has one.
    pub fn maker(&self) -> Option<&str> {
        self.choices.maker(&self.catalog.0).map(|maker| maker.id.as_str()).filter(|id| !id.is_empty())
    }

    /// The id of the unique that it is, if it is one.
    pub fn unique(&self) -> Option<&str> {
        self.unique_record().map(|unique| unique.id.as_str())
    }

    /// The id of each filled slot, with that of the part in it. Only a patch can leave a slot empty.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        let slots = self.base_record().slots.iter().zip(self.choices.parts(&self.catalog.0));
        Counted::new(slots.filter_map(|(slot, part)| Some((slot.id.as_str(), part?.id.as_str()))))
    }

    /// The ids of its affixes, in the order drawn.
    pub fn affix_ids(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.rolled_affixes().map(|affix| affix.record.id.as_str())
    }

    /// What its affixes do to stats, in the order drawn: one entry for each stat of each affix.
    pub fn affixes(&self) -> impl ExactSizeIterator<Item = Affix<'_>> {
        let catalog = &*self.catalog.0;
        Counted::new(self.rolled_affixes().flat_map(move |affix| {
            affix.rolls().map(move |(roll, fraction)| {
                let (stat, value) = (&catalog.stats[roll.stat()], roll.value(fraction));
                let factor = if stat.by_level { catalog.level_factor(self.level()) } else { 1.0 };
                let modifier = match roll.operation {
                    ArchivedRollOperation::Add => Modifier::new(value * factor, 1.0),
                    ArchivedRollOperation::Multiply | ArchivedRollOperation::MultiplyWearer => {
                        Modifier::new(0.0, value)
                    }
                };
                let multiplies_wearer = roll.operation == ArchivedRollOperation::MultiplyWearer;
                let stat = self.bundle().handle(stat.stat);
                Affix { id: &affix.record.id, stat, modifier, fraction, multiplies_wearer }
            })
        }))
    }

    /// The statuses that its affixes apply on a hit.
    pub fn statuses(&self) -> impl Iterator<Item = Dose> + Clone {
        let records = self.rolled_affixes().flat_map(|affix| affix.record.statuses.iter());
        records.map(|record| Dose::from_record(record, self.bundle()))
    }

    /// Its stats in id order, each in its own unit: those of its base, and any that were added.
    #[inline]
    pub fn stats(&self) -> impl Iterator<Item = (Handle<Stat>, f64)> + Clone {
        self.stat_values().map(|(stat, value)| (self.bundle().handle(self.stat_record(stat).stat), value))
    }

    /// One stat. `None` when the gear lacks it.
    pub fn stat(&self, stat: Handle<Stat>) -> Option<f64> {
        self.stats().find_map(|(own, value)| (own == stat).then_some(value))
    }

    /// The labels of its base, then those of its unique.
    pub fn tags(&self) -> impl Iterator<Item = &str> + Clone {
        self.carried().tags().chain(self.unique_record().into_iter().flat_map(|unique| unique.details.tags()))
    }

    /// What it costs in each currency: its unique's price, or else its base's.
    pub fn price(&self) -> impl Iterator<Item = (Handle<Currency>, u64)> + Clone {
        let details = match self.unique_record() {
            Some(unique) if !unique.details.price.is_empty() => Some(&unique.details),
            _ => self.carried().details.as_deref(),
        };
        details.into_iter().flat_map(|details| details.price(self.bundle()))
    }

    /// Its mass, in kilograms.
    pub fn mass(&self) -> f64 {
        self.carried().mass.into()
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> Option<Handle<ItemKind>> {
        self.carried().kind.as_ref().map(|kind| self.bundle().handle(*kind))
    }

    /// The slots that it can go in, the preferred one first. None, if it cannot be equipped.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Handle<EquipmentSlot>> {
        self.carried().slots().iter().map(|slot| self.bundle().handle(*slot))
    }

    /// The level that its wearer needs: the highest that its base, its affixes or its unique ask for.
    pub fn required_level(&self) -> u32 {
        let affixes = self.rolled_affixes().map(|affix| affix.record.required_level.to_native());
        let unique = self.unique_record().map(|unique| unique.details.required_level.to_native());
        affixes.chain(unique).fold(self.carried().required_level(), u32::max)
    }

    /// What it does to the stats of whoever equips it. It adds each of its stats that does not set a number of its
    /// weapon, and brings the `MultiplyWearer` rolls of its affixes and the modifiers of its base.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        let is_weapon = self.base_record().weapon.is_some();
        let stats = self.stat_values().map(|(stat, value)| (self.stat_record(stat), value));
        let worn = stats.filter(move |(stat, _)| !(is_weapon && stat.weapon.is_some()));
        let multipliers = self.affixes().filter(|affix| affix.multiplies_wearer);
        worn.map(|(stat, value)| (self.bundle().handle(stat.stat), Modifier::new(value, 1.0)))
            .chain(multipliers.map(|affix| (affix.stat, affix.modifier)))
            .chain(self.carried().modifiers(self.bundle()))
    }

    /// The weapon that it fires as, and that weapon's numbers with the rolled ones in place.
    /// `None` when its base is not a weapon.
    pub fn weapon(&self) -> Option<(Weapon, WeaponNumbers)> {
        let base = self.base_record();
        let weapon: Weapon = self.bundle().view(*base.weapon.as_ref()?);
        let mut numbers = weapon.numbers();
        // Gear from before a patch is outside the proof. It may hold an addition to a number that its base no longer
        // sets, which is left out, or a value past the number's range, which is held to it.
        for (stat, value) in self.stat_values().filter(|(stat, _)| base.changes.gives(*stat)) {
            if let Some(number) = self.stat_record(stat).weapon.as_ref() {
                let number = WeaponNumber::ALL[usize::from(*number)];
                numbers.set(number, value.clamp(*number.range().start(), *number.range().end())).ok()?;
            }
        }
        Some((weapon, numbers))
    }

    /// A loaded gun that fires with its rolled numbers.
    /// `None` when its base is not a weapon.
    pub fn weapon_state(&self) -> Option<WeaponState> {
        let (weapon, numbers) = self.weapon()?;
        let mut state = WeaponState::with_numbers(&weapon, numbers).ok()?;
        state.set_extra_statuses(self.statuses()).ok()?;
        Some(state)
    }

    pub(crate) fn carried(&self) -> &ArchivedCarriedRecord {
        &self.base_record().carried
    }

    pub(super) fn is(&self, outcome: Outcome) -> bool {
        let own = self.catalog.handle();
        match outcome {
            Outcome::Gear(catalog) => catalog == own,
            Outcome::GearOfRarity(catalog, rarity) => catalog == own && rarity == self.rarity_index(),
            Outcome::Unique(catalog, unique) => catalog == own && unique == usize::from(self.choices.unique),
            Outcome::Item(_) | Outcome::Currency(_) => false,
        }
    }

    #[inline]
    fn bundle(&self) -> &Bundle {
        self.catalog.bundle()
    }

    fn base_record(&self) -> &ArchivedBaseRecord {
        &self.catalog.0.bases[usize::from(self.choices.base)]
    }

    fn unique_record(&self) -> Option<&ArchivedUniqueRecord> {
        self.choices.unique(&self.catalog.0)
    }

    #[inline]
    fn stat_record(&self, stat: usize) -> &ArchivedGearStatRecord {
        &self.catalog.0.stats[stat]
    }

    fn rolled_affixes(&self) -> impl ExactSizeIterator<Item = RolledAffix<'_>> + Clone {
        self.choices.affixes(&self.catalog.0)
    }

    /// The position in the catalog of each stat that it has, with its value.
    #[inline]
    fn stat_values(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        let dense = self.values.iter().copied().enumerate().take(self.catalog.0.stats.len());
        dense.filter(|(stat, _)| self.has >> stat & 1 == 1).chain(self.choices.sparse_stats(&self.catalog.0))
    }
}

/// Its stats follow from its choices.
impl PartialEq for Gear {
    fn eq(&self, other: &Self) -> bool {
        self.catalog == other.catalog && self.choices == other.choices && self.kept_save() == other.kept_save()
    }
}

impl fmt::Debug for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gear({}, level {})", self.name(), self.level())
    }
}

/// A short iterator that knows its length, from having counted a copy of itself.
struct Counted<I> {
    items: I,
    left: usize,
}

impl<I: Iterator + Clone> Counted<I> {
    fn new(items: I) -> Self {
        Self { left: items.clone().count(), items }
    }
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.left = self.left.saturating_sub(1);
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}
