//! The least and most that each stat can roll.

use std::ops::RangeInclusive;

use super::PinnedCatalog;
use super::format::{ArchivedBaseRecord, ArchivedGearCatalogRecord, ArchivedRarityRecord, Change, settle};
use super::search::{AffixRange, End, Search, Stage, furthest_affixes};
use crate::Handle;
use crate::combat::Stat;
use crate::loot::weighted::ArchivedWeighted;

/// Options looked at in one call, after which it settles for ranges that may be too wide.
const BUDGET: usize = 4_000_000;

impl PinnedCatalog {
    /// The least and most of each stat, in id order, over every roll at `level` with these pins.
    /// Where a base lacks a stat that parts or affixes may add, a roll without it counts as 0.
    ///
    /// Real rolls reach both ends. Only for a catalog with millions of close combinations can a
    /// range be wider than that, and it is never narrower. Allocates.
    pub fn stat_ranges(&self, level: u32) -> Vec<(Handle<Stat>, RangeInclusive<f64>)> {
        let (catalog, pins) = (&*self.catalog.0, self.pins);
        let allows = |pin: Option<u8>, position: usize| pin.is_none_or(|pin| usize::from(pin) == position);
        let level_factor = catalog.level_factor(level.clamp(1, self.catalog.max_level()));
        let (mut budget, mut ranges) = (BUDGET, Vec::new());
        for (stat, record) in catalog.stats.iter().enumerate() {
            let stage = |draw: &[ArchivedWeighted]| {
                Stage::new(draw.iter().map(|part| (0, catalog.parts[part.value()].changes.of(stat))))
            };
            let slots: Vec<_> = catalog.part_draws.iter().map(|draw| stage(draw)).collect();
            let level =
                Stage::new([(0, Change { add: 0.0, multiply: if record.by_level { level_factor } else { 1.0 } })]);
            let mut values = Vec::new();
            for (_, base) in catalog.bases.iter().enumerate().filter(|(base, _)| allows(pins.base, *base)) {
                let makers =
                    base.maker_draw.iter().map(ArchivedWeighted::value).filter(|maker| allows(pins.maker, *maker));
                let mut makers = makers.map(|maker| (0, catalog.makers[maker].changes.of(stat))).peekable();
                if makers.peek().is_none() {
                    continue;
                }
                let makers = Stage::new(makers);
                let is_own = base.changes.gives.to_native() >> stat & 1 == 1;
                for (_, rarity) in catalog.rarities.iter().enumerate().filter(|(it, _)| allows(pins.rarity, *it)) {
                    let scale = if record.by_rarity { rarity.stat_scale.into() } else { 1.0 };
                    let start = Change { add: base.changes.of(stat).add * scale, multiply: 1.0 };
                    let ends = [End::Lowest, End::Highest].map(|end| {
                        let affixes = catalog.affix_stage(stat, base, rarity, end);
                        let parts = base.slots.iter().map(|slot| &slots[slot.part_draw.to_native() as usize]);
                        let stages: Vec<_> = [&makers].into_iter().chain(parts).chain([&affixes, &level]).collect();
                        Search::furthest(end, start, &stages, &mut budget)
                    });
                    let settled = |raw: f64| match raw {
                        0.0 if !is_own => 0.0,
                        _ => settle(raw, record.grid.into(), record.min.into(), record.max.into()),
                    };
                    values.extend((is_own || ends != [0.0; 2]).then(|| ends.map(settled)).into_iter().flatten());
                }
            }
            if let Some((least, most)) =
                values.iter().copied().reduce(f64::min).zip(values.iter().copied().reduce(f64::max))
            {
                ranges.push((self.catalog.bundle().handle(record.stat), least..=most));
            }
        }
        ranges
    }
}

impl ArchivedGearCatalogRecord {
    fn affix_stage(&self, stat: usize, base: &ArchivedBaseRecord, rarity: &ArchivedRarityRecord, end: End) -> Stage {
        let pools = base.pools.iter().filter(|pool| rarity.pools.to_native() >> **pool & 1 == 1);
        let candidates = pools.flat_map(|pool| self.pools[usize::from(*pool)].affix_draw.iter()).map(|entry| {
            let affix = &self.affixes[entry.value()];
            let (multiplies, min, max) = (affix.multiplies, affix.min.into(), affix.max.into());
            (usize::from(affix.stat) == stat).then_some(AffixRange { affix: entry.value(), multiplies, min, max })
        });
        Stage::of_affixes(&furthest_affixes(candidates, rarity.min_affixes..=rarity.max_affixes, end))
    }
}
