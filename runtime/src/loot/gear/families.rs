//! Everything that some pins allow, sorted by how it gets its affixes.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::loot::format::{ArchivedGearCatalogRecord, ArchivedWeighted, Pins};

/// Gear of one rarity that gets its affixes in the same way.
pub(super) struct Family {
    pub rarity: usize,
    pub unique: Option<usize>,
    /// Those that it draws from, or all of a unique's.
    pub affixes: Vec<usize>,
    pub bases: Vec<usize>,
}

impl ArchivedGearCatalogRecord {
    pub(super) fn families(&self, pins: Pins, level: u32) -> Vec<Family> {
        let mut uniques = Vec::new();
        let mut drawn: BTreeMap<(usize, Vec<usize>), Vec<usize>> = BTreeMap::new();
        if let Some(unique) = pins.unique() {
            uniques.push(unique);
        } else if self.pins_rarity_of_uniques(pins) {
            uniques.extend(self.pinned_uniques(pins, level).map(|(unique, _)| unique));
        } else {
            let bases = pinned_or_all(pins.base(), self.bases.len());
            for base in bases.filter(|base| self.makers_of(*base, pins).next().is_some()) {
                for rarity in pinned_or_all(pins.rarity(), self.rarities.len()) {
                    if self.rarities[rarity].fallback.is_some() {
                        uniques.extend(self.uniques_of_base(base, rarity, level).map(|(unique, _)| unique));
                    } else {
                        let affixes = self.candidate_affixes(base, rarity, level).collect();
                        drawn.entry((rarity, affixes)).or_default().push(base);
                    }
                }
            }
        }
        let drawn = drawn.into_iter().map(|((rarity, affixes), bases)| Family { rarity, unique: None, affixes, bases });
        let uniques = uniques.into_iter().map(|position| {
            let unique = &self.uniques[position];
            let affixes = unique.affixes.range().collect();
            Family { rarity: unique.rarity(), unique: Some(position), affixes, bases: vec![unique.base()] }
        });
        drawn.chain(uniques).collect()
    }

    pub(super) fn makers_of(&self, base: usize, pins: Pins) -> impl Iterator<Item = usize> {
        let makers = self.bases[base].maker_draw.iter().map(ArchivedWeighted::value);
        makers.filter(move |maker| pins.maker().is_none_or(|pinned| pinned == *maker))
    }
}

fn pinned_or_all(pin: Option<usize>, count: usize) -> Range<usize> {
    pin.map_or(0..count, |pin| pin..pin + 1)
}
