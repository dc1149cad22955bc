//! Which uniques a roll can give, and the odds of each rarity and unique.
//!
//! A drawn rarity of uniques gives one of the uniques of the base that was drawn, or falls back to a lower rarity.
//! A pinned one is a promise, so the unique is drawn first and decides the base.

use super::GearCatalog;
use crate::loot::Outcome;
use crate::loot::format::{ArchivedGearCatalogRecord, ArchivedUniqueRecord, Pins};
use crate::loot::looter::Scope;

#[allow(missing_docs)]
impl ArchivedUniqueRecord {
    pub(super) fn is_drawn_at(&self, level: u32) -> bool {
        (self.min_level.to_native()..=self.max_level.to_native()).contains(&level)
    }

    pub fn base(&self) -> usize {
        self.base.to_native().into()
    }

    pub fn rarity(&self) -> usize {
        self.rarity.to_native().into()
    }
}

impl ArchivedGearCatalogRecord {
    /// Whether the pins ask for some unique, and leave open which.
    #[inline]
    pub(super) fn pins_rarity_of_uniques(&self, pins: Pins) -> bool {
        pins.rarity().is_some_and(|rarity| self.rarities[rarity].fallback.is_some()) && pins.unique().is_none()
    }

    pub(super) fn pin_unique(&self, pins: Pins, unique: usize) -> Pins {
        let record = &self.uniques[unique];
        Pins { unique: unique as u16, base: record.base.into(), rarity: record.rarity.into(), maker: pins.maker }
    }

    /// Whether a unique agrees with every pin.
    pub(super) fn suits(&self, unique: &ArchivedUniqueRecord, pins: Pins) -> bool {
        pins.rarity().is_none_or(|rarity| rarity == unique.rarity())
            && pins.base().is_none_or(|base| base == unique.base())
            && pins.maker().is_none_or(|maker| self.makes(maker, unique.base()))
    }

    /// The uniques that suit the pins, with their weights: those for this level, or all if there are none for it.
    pub(super) fn pinned_uniques(&self, pins: Pins, level: u32) -> impl Iterator<Item = (usize, f64)> + Clone {
        let suitable = self.uniques.iter().enumerate().filter(move |(_, unique)| self.suits(unique, pins));
        let has_level = suitable.clone().any(|(_, unique)| unique.is_drawn_at(level));
        let available = suitable.filter(move |(_, unique)| unique.is_drawn_at(level) || !has_level);
        available.map(|(position, unique)| (position, unique.weight.into()))
    }

    /// The uniques of one base and rarity for this level, with their weights.
    pub(super) fn uniques_of_base(
        &self,
        base: usize,
        rarity: usize,
        level: u32,
    ) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.bases[base].uniques.iter().filter_map(move |position| {
            let position = usize::from(position.to_native());
            let unique = &self.uniques[position];
            (unique.rarity() == rarity && unique.is_drawn_at(level)).then_some((position, unique.weight.into()))
        })
    }

    /// Some uniques, with their stored weights replaced by those in `scope`.
    pub(super) fn unique_weights(
        &self,
        uniques: impl Iterator<Item = (usize, f64)> + Clone,
        scope: &Scope,
    ) -> impl Iterator<Item = (usize, f64)> + Clone {
        uniques.map(move |(unique, stored)| (unique, scope.weight(&self.weight_curves.uniques, unique, stored)))
    }

    /// The chance of each base. A base may be listed more than once.
    fn base_chances(&self, pins: Pins, scope: &Scope) -> Vec<(usize, f64)> {
        if let Some(base) = pins.base() {
            return vec![(base, 1.0)];
        }
        let makers = match pins.maker() {
            Some(maker) => vec![(maker, 1.0)],
            None => shares(scope.weights(&self.weight_curves.makers, &self.maker_draw)),
        };
        let mut bases = Vec::new();
        for (maker, of_maker) in makers {
            let made = shares(scope.weights(&self.weight_curves.bases, &self.makers[maker].base_draw));
            bases.extend(made.into_iter().map(|(base, share)| (base, of_maker * share)));
        }
        bases
    }
}

impl GearCatalog {
    /// The chance that one roll is an instance of each outcome. The scope's level is that of the gear.
    pub(in crate::loot) fn outcome_chances(&self, pins: Pins, scope: &Scope) -> Vec<(Outcome, f64)> {
        let record = &*self.0;
        let mut rarities = vec![0.0; record.rarities.len()];
        let mut uniques = std::collections::BTreeMap::new();
        if let Some(rarity) = pins.rarity() {
            rarities[rarity] = 1.0;
        } else {
            for (rarity, chance) in shares(scope.weights(&record.weight_curves.rarities, &record.rarity_draw)) {
                rarities[rarity] += chance;
            }
        }

        if let Some(unique) = pins.unique() {
            uniques.insert(unique, 1.0);
        } else if scope.passes_all() {
            let suitable = record.uniques.iter().enumerate().filter(|(_, unique)| record.suits(unique, pins));
            uniques.extend(suitable.map(|(position, unique)| (position, rarities[unique.rarity()])));
        } else if record.pins_rarity_of_uniques(pins) {
            uniques.extend(shares(record.unique_weights(record.pinned_uniques(pins, scope.level), scope)));
        } else if pins.rarity().is_none() && !record.uniques.is_empty() {
            let bases = record.base_chances(pins, scope);
            for (position, rarity) in record.rarities.iter().enumerate() {
                let Some(fallback) = rarity.fallback.as_ref() else { continue };
                let drawn = std::mem::take(&mut rarities[position]);
                for &(base, of_base) in &bases {
                    let available =
                        shares(record.unique_weights(record.uniques_of_base(base, position, scope.level), scope));
                    let given = if available.is_empty() { usize::from(*fallback) } else { position };
                    rarities[given] += drawn * of_base;
                    for (unique, share) in available {
                        *uniques.entry(unique).or_default() += drawn * of_base * share;
                    }
                }
            }
        }

        let catalog = self.handle();
        let rarities =
            rarities.into_iter().enumerate().map(|(it, chance)| (Outcome::GearOfRarity(catalog, it), chance));
        let uniques = uniques.into_iter().map(|(it, chance)| (Outcome::Unique(catalog, it), chance));
        rarities.chain(uniques).chain([(Outcome::Gear(catalog), 1.0)]).collect()
    }
}

/// Each weight above 0, as a share of their sum.
fn shares(weights: impl Iterator<Item = (usize, f64)> + Clone) -> Vec<(usize, f64)> {
    let total: f64 = weights.clone().map(|(_, weight)| weight).sum();
    weights.filter(|(_, weight)| *weight > 0.0).map(|(choice, weight)| (choice, weight / total)).collect()
}
