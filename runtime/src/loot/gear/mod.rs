//! Generated gear.

mod catalog;
mod compare;
pub(super) mod format;
mod ranges;
mod roll;
pub(super) mod search;
mod snapshot;
mod totals;

use std::fmt;

pub use catalog::{GearCatalog, PinnedCatalog};
pub(crate) use compare::weighted_score;
pub use compare::{GearComparison, StatDelta};
use format::{ArchivedBaseRecord, ArchivedGearStatRecord, ArchivedMakerRecord, ArchivedPartRecord, MAX_STATS};
use roll::Choices;
pub use snapshot::{GearFault, GearSnapshot};

use super::equip::ArchivedCarriedRecord;
use super::{EquipmentSlot, ItemKind};
use crate::combat::{Modifier, Stat, Weapon, WeaponNumber, WeaponNumbers, WeaponState};
use crate::{Bundle, Handle};

/// One rolled piece of gear. It cannot be edited, and holds nothing on the heap: only snapshots
/// and [`weapon_state`](Self::weapon_state) allocate.
#[derive(Clone, PartialEq)]
pub struct Gear {
    catalog: GearCatalog,
    choices: Choices,
    /// Which of the catalog's stats it has.
    has: u32,
    values: [f64; MAX_STATS],
}

/// One rolled affix of a piece of [`Gear`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Affix<'a> {
    /// Its id in the catalog.
    pub id: &'a str,
    /// The stat that it changes.
    pub stat: Handle<Stat>,
    /// The change, with an addition scaled to the gear's level. It is already part of the gear's stats.
    pub modifier: Modifier,
    /// How far up its range it landed, from 0 to 1. It is 0.5 for an affix with a fixed value.
    pub fraction: f64,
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

    /// The id of its maker, if the catalog has makers.
    pub fn maker(&self) -> Option<&str> {
        Some(self.maker_record().id.as_str()).filter(|id| !id.is_empty())
    }

    /// The id of each slot of its base, with that of the part in it.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.base_record()
            .slots
            .iter()
            .zip(self.part_records())
            .map(|(slot, part)| (slot.id.as_str(), part.id.as_str()))
    }

    /// Its affixes, in the order drawn.
    pub fn affixes(&self) -> impl ExactSizeIterator<Item = Affix<'_>> {
        let catalog = &*self.catalog.0;
        self.choices.affixes().map(move |(affix, fraction)| {
            let affix = &catalog.affixes[affix];
            let (stat, change) = (&catalog.stats[usize::from(affix.stat)], affix.change(fraction));
            let factor = if stat.by_level { catalog.level_factor(self.level()) } else { 1.0 };
            let modifier = Modifier::new(change.add * factor, change.multiply);
            Affix { id: &affix.id, stat: self.bundle().handle(stat.stat), modifier, fraction }
        })
    }

    /// Its stats in id order, each in its own unit: those of its base, and any that were added.
    #[inline]
    pub fn stats(&self) -> impl Iterator<Item = (Handle<Stat>, f64)> + Clone {
        self.stat_records().map(|(stat, value)| (self.bundle().handle(stat.stat), value))
    }

    /// One stat. `None` when the gear lacks it.
    pub fn stat(&self, stat: Handle<Stat>) -> Option<f64> {
        self.stats().find_map(|(own, value)| (own == stat).then_some(value))
    }

    /// Its generated name, put together only when it is formatted: maker, rarity word, first part
    /// word, first prefix, base name, first suffix.
    pub fn name(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let catalog = &*self.catalog.0;
            let affixes = self.choices.affixes().map(|(affix, _)| &catalog.affixes[affix]);
            let words = [
                &self.maker_record().name,
                &catalog.rarities[self.rarity_index()].word,
                first_word(self.part_records().map(|part| part.word.as_str())),
                first_word(affixes.clone().map(|affix| affix.prefix.as_str())),
                &self.base_record().name,
                first_word(affixes.map(|affix| affix.suffix.as_str())),
            ];
            let mut words = words.into_iter().filter(|word| !word.is_empty());
            f.write_str(words.next().unwrap_or_default())?;
            words.try_for_each(|word| write!(f, " {word}"))
        })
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

    /// What it does to the stats of whoever equips it: it adds each of its stats that does not set
    /// a number of its weapon, and brings its base's own modifiers.
    pub fn modifiers(&self) -> impl Iterator<Item = (Handle<Stat>, Modifier)> {
        let is_weapon = self.base_record().weapon.is_some();
        let worn = self.stat_records().filter(move |(stat, _)| !(is_weapon && stat.weapon.is_some()));
        worn.map(|(stat, value)| (self.bundle().handle(stat.stat), Modifier::new(value, 1.0)))
            .chain(self.carried().modifiers(self.bundle()))
    }

    /// The weapon that it fires as, and that weapon's numbers with the rolled ones in place.
    /// `None` when its base is not a weapon.
    pub fn weapon(&self) -> Option<(Weapon, WeaponNumbers)> {
        let weapon: Weapon = self.bundle().view(*self.base_record().weapon.as_ref()?);
        let mut numbers = weapon.numbers();
        for (stat, value) in self.stat_records() {
            if let Some(number) = stat.weapon.as_ref().map(|number| WeaponNumber::ALL[usize::from(*number)]) {
                // The proof adds affixes in an order of its own, which can differ in the last bit.
                numbers.set(number, value.clamp(*number.range().start(), *number.range().end())).ok()?;
            }
        }
        Some((weapon, numbers))
    }

    /// A loaded gun that fires with its rolled numbers. `None` when its base is not a weapon.
    pub fn weapon_state(&self) -> Option<WeaponState> {
        let (weapon, numbers) = self.weapon()?;
        WeaponState::with_numbers(&weapon, numbers).ok()
    }

    pub(crate) fn carried(&self) -> &ArchivedCarriedRecord {
        &self.base_record().carried
    }

    #[inline]
    fn bundle(&self) -> &Bundle {
        self.catalog.bundle()
    }

    fn base_record(&self) -> &ArchivedBaseRecord {
        &self.catalog.0.bases[usize::from(self.choices.base)]
    }

    fn maker_record(&self) -> &ArchivedMakerRecord {
        &self.catalog.0.makers[usize::from(self.choices.maker)]
    }

    fn part_records(&self) -> impl ExactSizeIterator<Item = &ArchivedPartRecord> {
        let parts = &self.choices.parts[..self.base_record().slots.len()];
        parts.iter().map(|part| &self.catalog.0.parts[usize::from(*part)])
    }

    #[inline]
    fn stat_records(&self) -> impl Iterator<Item = (&ArchivedGearStatRecord, f64)> + Clone {
        let stats = self.catalog.0.stats.iter().zip(&self.values).enumerate();
        stats.filter(|(index, _)| self.has >> index & 1 == 1).map(|(_, (stat, value))| (stat, *value))
    }
}

fn first_word<'a>(mut words: impl Iterator<Item = &'a str>) -> &'a str {
    words.find(|word| !word.is_empty()).unwrap_or_default()
}

impl fmt::Debug for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gear({}, level {})", self.name(), self.level())
    }
}
