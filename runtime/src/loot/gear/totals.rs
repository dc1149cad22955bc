//! Working out the stats that follow from a roll's choices: all additions, then all multipliers, so
//! the order of drawing does not matter.
//!
//! A catalog's first [`DENSE_STATS`] stats are worked out together as gear is rolled, and kept in it. Any later
//! ones are worked out one at a time when they are read, so that a catalog can have thousands.

use super::changes::StatChange;
use super::choices::{Choices, RolledAffix};
use crate::loot::format::{
    ArchivedChanges, ArchivedGearCatalogRecord, ArchivedRollOperation, ArchivedStatBlock, BLOCK, DENSE_STATS, settle,
};

/// Each dense stat's additions and multipliers so far.
pub(super) struct Totals {
    /// A bit for each dense stat that the gear has.
    pub has: u32,
    /// The sums of the additions, until `settle` makes them final. Those of stats that it lacks mean nothing.
    pub values: [f64; DENSE_STATS],
    multipliers: [f64; DENSE_STATS],
}

impl Totals {
    #[inline(always)]
    pub fn new() -> Self {
        Self { has: 0, values: [0.0; DENSE_STATS], multipliers: [1.0; DENSE_STATS] }
    }

    /// Starts from the base, the rarity, the maker and the parts.
    #[inline(always)]
    pub fn start(&mut self, catalog: &ArchivedGearCatalogRecord, choices: &Choices) {
        let base = &catalog.bases[usize::from(choices.base)];
        let rarity_scale = catalog.rarities[usize::from(choices.rarity)].stat_scale.to_native();
        let mut has = base.changes.gives.to_native();
        for (block, stats) in catalog.stat_blocks.iter().enumerate() {
            let (mut adds, mut multipliers) = ([0.0; BLOCK], [1.0; BLOCK]);
            for (lane, own) in base.changes.blocks[block].adds.iter().enumerate() {
                adds[lane] = own.to_native() * scale_if(stats.by_rarity[lane].into(), rarity_scale);
            }
            let mut apply = |changes: &ArchivedChanges| {
                has |= changes.gives.to_native();
                let changes = &changes.blocks[block];
                for lane in 0..BLOCK {
                    adds[lane] += changes.adds[lane].to_native();
                    multipliers[lane] *= changes.multipliers[lane].to_native();
                }
            };
            if let Some(maker) = choices.maker(catalog) {
                apply(&maker.changes);
            }
            for part in choices.parts(catalog).flatten() {
                apply(&part.changes);
            }
            self.values.as_chunks_mut().0[block] = adds;
            self.multipliers.as_chunks_mut().0[block] = multipliers;
        }
        self.has = has;
    }

    #[inline(always)]
    pub fn add_affix(&mut self, affix: RolledAffix) {
        for (roll, fraction) in affix.rolls() {
            let stat = roll.stat();
            if stat < DENSE_STATS {
                let change = roll.change(fraction);
                self.values[stat] += change.add;
                self.multipliers[stat] *= change.multiply;
                self.has |= u32::from(roll.operation == ArchivedRollOperation::Add) << stat;
            }
        }
    }

    #[inline(always)]
    pub fn settle(&mut self, catalog: &ArchivedGearCatalogRecord, level_factor: f64) {
        let blocks = self.values.as_chunks_mut::<BLOCK>().0.iter_mut().zip(self.multipliers.as_chunks::<BLOCK>().0);
        for ((values, multipliers), stats) in blocks.zip(catalog.stat_blocks.iter()) {
            *values = settle_block(values, multipliers, stats, level_factor);
        }
    }
}

#[inline(always)]
fn settle_block(
    adds: &[f64; BLOCK],
    multipliers: &[f64; BLOCK],
    stats: &ArchivedStatBlock,
    level_factor: f64,
) -> [f64; BLOCK] {
    let mut values = [0.0; BLOCK];
    for lane in 0..BLOCK {
        let raw = adds[lane] * (multipliers[lane] * scale_if(stats.by_level[lane].into(), level_factor));
        values[lane] = settle(raw, stats.grids[lane].into(), stats.mins[lane].into(), stats.maxes[lane].into());
    }
    values
}

#[inline(always)]
fn scale_if(mask: u64, scale: f64) -> f64 {
    if mask != 0 { scale } else { 1.0 }
}

impl Choices {
    /// The position and value of each stat past the dense ones that the gear has, in order.
    pub(super) fn sparse_stats<'a>(
        &'a self,
        catalog: &'a ArchivedGearCatalogRecord,
    ) -> impl Iterator<Item = (usize, f64)> + Clone {
        let mut from = DENSE_STATS;
        std::iter::from_fn(move || {
            let stat = self.next_stat(catalog, from)?;
            from = stat + 1;
            Some((stat, self.value(catalog, stat)))
        })
    }

    fn next_stat(&self, catalog: &ArchivedGearCatalogRecord, from: usize) -> Option<usize> {
        if from >= catalog.stats.len() {
            return None;
        }
        let base = catalog.bases[usize::from(self.base)].changes.given_sparse();
        let members = self.member_changes(catalog).flat_map(ArchivedChanges::given_sparse);
        let rolls = self.affixes(catalog).flat_map(|affix| affix.record.rolls.iter());
        let affixes = rolls.filter(|roll| roll.operation == ArchivedRollOperation::Add).map(|roll| roll.stat());
        base.chain(members).chain(affixes).filter(|stat| *stat >= from).min()
    }

    fn value(&self, catalog: &ArchivedGearCatalogRecord, stat: usize) -> f64 {
        let record = &catalog.stats[stat];
        let mut total = StatChange::adding(catalog.bases[usize::from(self.base)].changes.of(stat).add);
        if record.by_rarity {
            total.add *= catalog.rarities[usize::from(self.rarity)].stat_scale.to_native();
        }
        for changes in self.member_changes(catalog) {
            total = total.and(changes.of(stat));
        }
        for (roll, fraction) in self.affixes(catalog).flat_map(RolledAffix::rolls) {
            if roll.stat() == stat {
                total = total.and(roll.change(fraction));
            }
        }
        if record.by_level {
            total.multiply *= catalog.level_factor(self.level);
        }
        record.settle(total.add * total.multiply)
    }

    /// The changes of its maker and its parts.
    fn member_changes<'a>(
        &'a self,
        catalog: &'a ArchivedGearCatalogRecord,
    ) -> impl Iterator<Item = &'a ArchivedChanges> {
        let maker = self.maker(catalog).map(|maker| &maker.changes);
        maker.into_iter().chain(self.parts(catalog).flatten().map(|part| &part.changes))
    }
}
