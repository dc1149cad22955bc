//! The least and most that each stat can roll.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::PinnedCatalog;
use super::affix_sets::{AffixCandidate, AffixLimits, furthest_affixes, unique_affix_sets};
use super::changes::StatChange;
use super::search::{End, Search, Stage};
use crate::Handle;
use crate::combat::Stat;
use crate::loot::format::{ArchivedGearCatalogRecord, ArchivedRollOperation, ArchivedWeighted, Pins};

/// Options looked at in one call, after which it settles for ranges that may be too wide.
const BUDGET: usize = 4_000_000;

type StatRanges = Vec<(Handle<Stat>, RangeInclusive<f64>)>;

impl PinnedCatalog {
    /// The least and most of each stat, in id order, over every roll at `level` with these pins.
    /// Where a base lacks a stat that parts or affixes may add, a roll without it counts as 0.
    ///
    /// Real rolls reach both ends. Only for a catalog with millions of close combinations can a
    /// range be wider than that, and it is never narrower. Allocates.
    pub fn stat_ranges(&self, level: u32) -> StatRanges {
        self.ranges(level, Target::Gear)
    }

    /// As [`stat_ranges`](Self::stat_ranges), for the product of the `MultiplyWearer` rolls on each stat that has
    /// any. A roll without one counts as 1.
    pub fn wearer_multiplier_ranges(&self, level: u32) -> StatRanges {
        let mut rolls = self.catalog.0.affixes.iter().flat_map(|affix| affix.rolls.iter());
        if rolls.all(|roll| roll.operation != ArchivedRollOperation::MultiplyWearer) {
            return Vec::new();
        }
        self.ranges(level, Target::Wearer)
    }

    fn ranges(&self, level: u32, target: Target) -> StatRanges {
        let catalog = &*self.catalog.0;
        let level = catalog.gear_level(level, 0);
        let mut finder = RangeFinder { catalog, pins: self.pins, level, target, budget: BUDGET };
        let families = finder.families();
        let mut ranges = Vec::new();
        for (stat, record) in catalog.stats.iter().enumerate() {
            let values = finder.ends(stat, &families);
            let least = values.iter().copied().reduce(f64::min);
            let most = values.iter().copied().reduce(f64::max);
            if let Some((least, most)) = least.zip(most) {
                ranges.push((self.catalog.bundle().handle(record.stat), least..=most));
            }
        }
        ranges
    }
}

/// Whose stat is measured.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Gear,
    Wearer,
}

/// Gear of one rarity that gets its affixes in the same way.
struct Family {
    rarity: usize,
    is_unique: bool,
    affixes: Vec<usize>,
    /// The stats that those affixes change.
    stats: BTreeSet<usize>,
    bases: Vec<usize>,
}

struct RangeFinder<'a> {
    catalog: &'a ArchivedGearCatalogRecord,
    pins: Pins,
    level: u32,
    target: Target,
    budget: usize,
}

impl RangeFinder<'_> {
    /// Everything that the pins allow.
    fn families(&self) -> Vec<Family> {
        let (catalog, pins, level) = (self.catalog, self.pins, self.level);
        let mut uniques = Vec::new();
        let mut drawn: BTreeMap<(usize, Vec<usize>), Vec<usize>> = BTreeMap::new();
        if let Some(unique) = pins.unique() {
            uniques.push(unique);
        } else if catalog.pins_rarity_of_uniques(pins) {
            uniques.extend(catalog.pinned_uniques(pins, level).map(|(unique, _)| unique));
        } else {
            let bases = pinned_or_all(pins.base(), catalog.bases.len());
            for base in bases.filter(|base| self.makers(*base).next().is_some()) {
                for rarity in pinned_or_all(pins.rarity(), catalog.rarities.len()) {
                    if catalog.rarities[rarity].fallback.is_some() {
                        uniques.extend(catalog.uniques_of_base(base, rarity, level).map(|(unique, _)| unique));
                    } else {
                        let affixes = catalog.candidate_affixes(base, rarity, level).collect();
                        drawn.entry((rarity, affixes)).or_default().push(base);
                    }
                }
            }
        }
        let family = |rarity, is_unique, affixes: Vec<usize>, bases| {
            let rolls = affixes.iter().flat_map(|affix| catalog.affixes[*affix].rolls.iter());
            Family { rarity, is_unique, stats: rolls.map(|roll| roll.stat()).collect(), affixes, bases }
        };
        let uniques = uniques.into_iter().map(|unique| &catalog.uniques[unique]);
        let uniques = uniques.map(|it| family(it.rarity(), true, it.affixes.range().collect(), vec![it.base()]));
        drawn
            .into_iter()
            .map(|((rarity, affixes), bases)| family(rarity, false, affixes, bases))
            .chain(uniques)
            .collect()
    }

    fn makers(&self, base: usize) -> impl Iterator<Item = usize> {
        let makers = self.catalog.bases[base].maker_draw.iter().map(ArchivedWeighted::value);
        makers.filter(|maker| self.pins.maker().is_none_or(|pinned| pinned == *maker))
    }

    /// Both ends of a stat, for each base of each family that can have it.
    fn ends(&mut self, stat: usize, families: &[Family]) -> Vec<f64> {
        let catalog = self.catalog;
        let part_stage = |draw: &[ArchivedWeighted]| {
            Stage::new(draw.iter().map(|part| (0, catalog.parts[part.value()].changes.of(stat))))
        };
        let slots: Vec<_> = catalog.part_draws.iter().map(|draw| part_stage(draw)).collect();
        let mut values = Vec::new();
        for family in families {
            let affixes = [End::Lowest, End::Highest].map(|end| (end, self.affix_stage(stat, family, end)));
            match self.target {
                Target::Gear => {
                    for &base in &family.bases {
                        values
                            .extend(self.gear_ends(stat, base, family.rarity, &slots, &affixes).into_iter().flatten());
                    }
                }
                Target::Wearer => {
                    values.extend(affixes.map(|(end, stage)| {
                        Search::furthest(end, StatChange::adding(1.0), &[&stage], &mut self.budget)
                    }))
                }
            }
        }
        if self.target == Target::Wearer && values.iter().all(|value| *value == 1.0) {
            values.clear();
        }
        values
    }

    /// `None` when no roll of this base and rarity has the stat.
    fn gear_ends(
        &mut self,
        stat: usize,
        base: usize,
        rarity: usize,
        slots: &[Stage],
        affixes: &[(End, Stage); 2],
    ) -> Option<[f64; 2]> {
        let catalog = self.catalog;
        let record = &catalog.stats[stat];
        let makers = Stage::new(self.makers(base).map(|maker| (0, catalog.makers[maker].changes.of(stat))));
        let level_factor = if record.by_level { catalog.level_factor(self.level) } else { 1.0 };
        let level = Stage::new([(0, StatChange::multiplying(level_factor))]);
        let scale = if record.by_rarity { catalog.rarities[rarity].stat_scale.into() } else { 1.0 };
        let base = &catalog.bases[base];
        let start = StatChange::adding(base.changes.of(stat).add * scale);
        let ends = affixes.each_ref().map(|(end, affixes)| {
            let parts = base.slots.iter().map(|slot| &slots[slot.part_draw.to_native() as usize]);
            let stages: Vec<_> = [&makers].into_iter().chain(parts).chain([affixes, &level]).collect();
            Search::furthest(*end, start, &stages, &mut self.budget)
        });
        let is_own = base.changes.gives(stat);
        if !is_own && ends == [0.0; 2] {
            return None;
        }
        Some(ends.map(|raw| if raw == 0.0 && !is_own { 0.0 } else { record.settle(raw) }))
    }

    fn affix_stage(&mut self, stat: usize, family: &Family, end: End) -> Stage {
        if !family.stats.contains(&stat) {
            return Stage::new([(0, StatChange::NONE)]);
        }
        let candidates: Vec<_> = family.affixes.iter().map(|affix| self.candidate(*affix, stat)).collect();
        if family.is_unique {
            return Stage::of_affixes(&unique_affix_sets(&candidates, end));
        }
        let rarity = &self.catalog.rarities[family.rarity];
        let limits = AffixLimits {
            min: rarity.min_affixes,
            max: rarity.max_affixes,
            max_prefixes: rarity.max_prefixes,
            max_suffixes: rarity.max_suffixes,
        };
        match furthest_affixes(&candidates, limits, end, &mut self.budget) {
            Some(sets) => Stage::of_affixes(&sets),
            None => bounding_stage(&candidates, limits.max),
        }
    }

    fn candidate(&self, affix: usize, stat: usize) -> AffixCandidate {
        let record = &self.catalog.affixes[affix];
        let roll = record.rolls.iter().find(|roll| roll.stat() == stat);
        let change = |end: End| {
            let Some(roll) = roll else { return StatChange::NONE };
            let value = if end == End::Lowest { roll.min.into() } else { roll.max.into() };
            match (self.target, roll.operation) {
                (Target::Gear, ArchivedRollOperation::Add) => StatChange::adding(value),
                (Target::Gear, ArchivedRollOperation::Multiply)
                | (Target::Wearer, ArchivedRollOperation::MultiplyWearer) => StatChange::multiplying(value),
                _ => StatChange::NONE,
            }
        };
        AffixCandidate {
            affix,
            group: record.group.into(),
            is_prefix: !record.prefix.is_empty(),
            is_suffix: !record.suffix.is_empty(),
            least: change(End::Lowest),
            most: change(End::Highest),
        }
    }
}

fn pinned_or_all(pin: Option<usize>, count: usize) -> std::ops::Range<usize> {
    pin.map_or(0..count, |pin| pin..pin + 1)
}

/// Changes that no `count` of the affixes go past, for when there is no budget left to find the real ones.
fn bounding_stage(candidates: &[AffixCandidate], count: u8) -> Stage {
    let mut adds = [0.0f64; 2];
    let mut multipliers = [1.0f64; 2];
    for AffixCandidate { least, most, .. } in candidates {
        adds = [adds[0].min(least.add), adds[1].max(most.add)];
        multipliers = [multipliers[0].min(least.multiply), multipliers[1].max(most.multiply)];
    }
    let count = f64::from(count);
    let corner = |add: f64, multiply: f64| (0, StatChange { add: add * count, multiply: libm::pow(multiply, count) });
    Stage::new(adds.into_iter().flat_map(|add| multipliers.map(|multiply| corner(add, multiply))))
}
