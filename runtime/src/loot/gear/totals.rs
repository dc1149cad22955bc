//! Working out the stats that follow from a roll's choices: all additions, then all multipliers, so
//! the order of drawing does not matter.

use std::hint::select_unpredictable;

use super::format::{ArchivedAffixRecord, ArchivedChanges, ArchivedGearCatalogRecord, BLOCK, MAX_STATS, settle};
use super::roll::Choices;

/// Each stat's additions and multipliers so far.
pub(super) struct Totals {
    /// Which of the catalog's stats the gear has.
    pub has: u32,
    /// The sums of the additions, until `settle` makes them final.
    pub values: [f64; MAX_STATS],
    multipliers: [f64; MAX_STATS],
}

impl Totals {
    #[inline(always)]
    pub fn new() -> Self {
        Self { has: 0, values: [0.0; MAX_STATS], multipliers: [1.0; MAX_STATS] }
    }

    /// Starts from the base, the rarity, the maker and the parts.
    #[inline(always)]
    pub fn start(&mut self, catalog: &ArchivedGearCatalogRecord, choices: &Choices) {
        let (base, maker) = (&catalog.bases[usize::from(choices.base)], &catalog.makers[usize::from(choices.maker)]);
        let rarity_scale = catalog.rarities[usize::from(choices.rarity)].stat_scale.to_native();
        let (mut has, parts) = (base.changes.gives.to_native(), &*catalog.parts);
        for (block, stats) in catalog.stats.chunks(BLOCK).enumerate() {
            let by_rarity = stats.iter().rev().fold(0u64, |bits, stat| bits << 1 | u64::from(stat.by_rarity));
            let (mut adds, mut multipliers) = ([0.0; BLOCK], [1.0; BLOCK]);
            for (lane, own) in base.changes.blocks[block].adds.iter().enumerate() {
                adds[lane] = own.to_native() * select_unpredictable(by_rarity & 1 << lane != 0, rarity_scale, 1.0);
            }
            let mut apply = |changes: &ArchivedChanges| {
                has |= changes.gives.to_native();
                let changes = &changes.blocks[block];
                for lane in 0..BLOCK {
                    adds[lane] += changes.adds[lane].to_native();
                    multipliers[lane] *= changes.multipliers[lane].to_native();
                }
            };
            apply(&maker.changes);
            for part in &choices.parts[..base.slots.len()] {
                apply(&parts[usize::from(*part)].changes);
            }
            self.values.as_chunks_mut().0[block] = adds;
            self.multipliers.as_chunks_mut().0[block] = multipliers;
        }
        self.has = has;
    }

    #[inline(always)]
    pub fn add_affix(&mut self, affix: &ArchivedAffixRecord, fraction: f64) {
        let (stat, change) = (usize::from(affix.stat), affix.change(fraction));
        self.values[stat] += change.add;
        self.multipliers[stat] *= change.multiply;
        self.has |= u32::from(!affix.multiplies) << stat;
    }

    #[inline(always)]
    pub fn settle(&mut self, catalog: &ArchivedGearCatalogRecord, level_factor: f64) {
        let totals = self.values.iter_mut().zip(&self.multipliers);
        for (index, ((value, multiplier), stat)) in totals.zip(catalog.stats.iter()).enumerate() {
            let raw = *value * (multiplier * if stat.by_level { level_factor } else { 1.0 });
            let settled = settle(raw, stat.grid.into(), stat.min.into(), stat.max.into());
            *value = if self.has >> index & 1 == 1 { settled } else { 0.0 };
        }
    }
}
