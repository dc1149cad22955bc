//! The least and most that each stat can roll.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::affix_sets::{AffixCandidate, AffixLimits, furthest_affixes, unique_affix_sets};
use super::changes::StatChange;
use super::families::Family;
use super::search::{End, Search, Stage};
use super::{GearCatalog, PinnedCatalog};
use crate::Handle;
use crate::combat::Stat;
use crate::loot::format::{ArchivedGearCatalogRecord, ArchivedRollOperation, ArchivedWeighted, NO_MEMBER, Pins};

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
        RangeFinder::new(&self.catalog).stats(self, level, None)
    }

    /// As [`stat_ranges`](Self::stat_ranges), for the product of the `MultiplyWearer` rolls on each stat that has
    /// any. A roll without one counts as 1.
    pub fn wearer_multiplier_ranges(&self, level: u32) -> StatRanges {
        RangeFinder::new(&self.catalog).wearer_multipliers(self, level, None)
    }
}

/// Answers many questions about the ranges of one catalog, and keeps what they share.
pub struct RangeFinder {
    catalog: GearCatalog,
    multiplies_wearer: bool,
    /// For each stat, what each of the catalog's part draws can do to it.
    part_stages: Vec<OnceLock<Vec<Stage>>>,
}

#[allow(missing_docs)]
impl RangeFinder {
    pub fn new(catalog: &GearCatalog) -> Self {
        let mut rolls = catalog.0.affixes.iter().flat_map(|affix| affix.rolls.iter());
        Self {
            catalog: catalog.clone(),
            multiplies_wearer: rolls.any(|roll| roll.operation == ArchivedRollOperation::MultiplyWearer),
            part_stages: catalog.0.stats.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// [`PinnedCatalog::stat_ranges`], for every stat or `only` one. `pinned` is of the same catalog.
    pub fn stats(&self, pinned: &PinnedCatalog, level: u32, only: Option<Handle<Stat>>) -> StatRanges {
        self.ranges(pinned, level, only, Target::Gear)
    }

    /// The same for [`PinnedCatalog::wearer_multiplier_ranges`].
    pub fn wearer_multipliers(&self, pinned: &PinnedCatalog, level: u32, only: Option<Handle<Stat>>) -> StatRanges {
        if self.multiplies_wearer { self.ranges(pinned, level, only, Target::Wearer) } else { Vec::new() }
    }

    /// Level 1, and each level between which and the next the ranges follow one straight line, or do not change.
    pub fn turning_levels(&self) -> BTreeSet<u32> {
        let catalog = &*self.catalog.0;
        let mut levels = BTreeSet::from([1]);
        if catalog.stats.iter().any(|stat| stat.by_level) {
            levels.extend(catalog.level_scale.iter().map(|point| point.level.to_native()));
        }
        let affixes = catalog.affixes.iter().map(|it| [it.min_level, it.max_level]);
        for [first, last] in affixes.chain(catalog.uniques.iter().map(|it| [it.min_level, it.max_level])) {
            let (first, last) = (first.to_native(), last.to_native());
            levels.extend([first.saturating_sub(1), first]);
            if last < self.catalog.max_level() {
                levels.extend([last, last + 1]);
            }
        }
        levels.into_iter().map(|level| catalog.gear_level(level, 0)).collect()
    }

    fn ranges(&self, pinned: &PinnedCatalog, level: u32, only: Option<Handle<Stat>>, target: Target) -> StatRanges {
        let (catalog, bundle) = (&*self.catalog.0, self.catalog.bundle());
        let level = catalog.gear_level(level, 0);
        let is_wanted = |stat: usize| only.is_none_or(|only| only == bundle.handle(catalog.stats[stat].stat));
        let families = catalog.families(pinned.pins, level).into_iter();
        let families: Vec<_> = families.map(|family| IndexedFamily::new(catalog, family, is_wanted)).collect();
        let mut question = Question { finder: self, catalog, pins: pinned.pins, level, target, budget: BUDGET };
        let mut ranges = Vec::new();
        for stat in (0..catalog.stats.len()).filter(|stat| is_wanted(*stat)) {
            let values = question.ends(stat, &families);
            let least = values.iter().copied().reduce(f64::min);
            let most = values.iter().copied().reduce(f64::max);
            if let Some((least, most)) = least.zip(most) {
                ranges.push((bundle.handle(catalog.stats[stat].stat), least..=most));
            }
        }
        ranges
    }

    fn part_stages(&self, stat: usize) -> &[Stage] {
        let catalog = &*self.catalog.0;
        let stage = |draw: &[ArchivedWeighted]| {
            Stage::of_extremes(draw.iter().map(|part| catalog.parts[part.value()].changes.of(stat)))
        };
        self.part_stages[stat].get_or_init(|| catalog.part_draws.iter().map(|draw| stage(draw)).collect())
    }
}

/// Whose stat is measured.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Gear,
    Wearer,
}

struct IndexedFamily {
    family: Family,
    /// The affixes that change each stat.
    by_stat: BTreeMap<usize, Vec<usize>>,
    /// How many of its affixes can be on one piece of gear with no limit in the way, but for their number.
    free_affixes: usize,
}

impl IndexedFamily {
    fn new(catalog: &ArchivedGearCatalogRecord, family: Family, is_wanted: impl Fn(usize) -> bool) -> Self {
        let rarity = &catalog.rarities[family.rarity];
        let mut by_stat = BTreeMap::<_, Vec<_>>::new();
        let mut free_groups = BTreeSet::new();
        let mut ungrouped = 0;
        for &affix in &family.affixes {
            let record = &catalog.affixes[affix];
            for roll in record.rolls.iter().filter(|roll| is_wanted(roll.stat())) {
                by_stat.entry(roll.stat()).or_default().push(affix);
            }
            let is_limited = !record.prefix.is_empty() && rarity.max_prefixes < rarity.max_affixes
                || !record.suffix.is_empty() && rarity.max_suffixes < rarity.max_affixes;
            match record.group.to_native() {
                _ if is_limited => {}
                NO_MEMBER => ungrouped += 1,
                group => _ = free_groups.insert(group),
            }
        }
        Self { family, by_stat, free_affixes: ungrouped + free_groups.len() }
    }
}

struct Question<'a> {
    finder: &'a RangeFinder,
    catalog: &'a ArchivedGearCatalogRecord,
    pins: Pins,
    level: u32,
    target: Target,
    budget: usize,
}

impl Question<'_> {
    /// Both ends of a stat, for each base of each family that can have it.
    fn ends(&mut self, stat: usize, families: &[IndexedFamily]) -> Vec<f64> {
        let mut values = Vec::new();
        for indexed in families {
            let affixes = self.affix_stages(stat, indexed);
            match self.target {
                Target::Gear => {
                    for &base in &indexed.family.bases {
                        values
                            .extend(self.gear_ends(stat, base, indexed.family.rarity, &affixes).into_iter().flatten());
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
    fn gear_ends(&mut self, stat: usize, base: usize, rarity: usize, affixes: &[(End, Stage); 2]) -> Option<[f64; 2]> {
        let catalog = self.catalog;
        let record = &catalog.stats[stat];
        let makers = catalog.makers_of(base, self.pins).map(|maker| catalog.makers[maker].changes.of(stat));
        let makers = Stage::of_extremes(makers);
        let level_factor = if record.by_level { catalog.level_factor(self.level) } else { 1.0 };
        let level = Stage::new([(0, StatChange::multiplying(level_factor))]);
        let scale = if record.by_rarity { catalog.rarities[rarity].stat_scale.into() } else { 1.0 };
        let base = &catalog.bases[base];
        let start = StatChange::adding(base.changes.of(stat).add * scale);
        let slots = self.finder.part_stages(stat);
        let ends = affixes.each_ref().map(|(end, affixes)| {
            let parts = base.slots.iter().map(|slot| &slots[slot.part_draw.to_native() as usize]);
            let stages = [&makers].into_iter().chain(parts).chain([affixes, &level]);
            let stages: Vec<_> = stages.filter(|stage| !stage.changes_nothing()).collect();
            Search::furthest(*end, start, &stages, &mut self.budget)
        });
        let is_own = base.changes.gives(stat);
        if !is_own && ends == [0.0; 2] {
            return None;
        }
        Some(ends.map(|raw| if raw == 0.0 && !is_own { 0.0 } else { record.settle(raw) }))
    }

    fn affix_stages(&mut self, stat: usize, indexed: &IndexedFamily) -> [(End, Stage); 2] {
        const ENDS: [End; 2] = [End::Lowest, End::Highest];
        let IndexedFamily { family, by_stat, free_affixes } = indexed;
        let Some(changing) = by_stat.get(&stat) else {
            return ENDS.map(|end| (end, Stage::new([(0, StatChange::NONE)])));
        };
        let rarity = &self.catalog.rarities[family.rarity];
        // Where other affixes can always make up the rarity's fewest, they need no thought.
        let can_be_filled = *free_affixes >= changing.len() + usize::from(rarity.min_affixes);
        let affixes = if can_be_filled || family.unique.is_some() { changing } else { &family.affixes };
        let candidates: Vec<_> = affixes.iter().map(|affix| self.candidate(*affix, stat)).collect();
        let limits = AffixLimits {
            min: if can_be_filled { 0 } else { rarity.min_affixes },
            max: rarity.max_affixes,
            max_prefixes: rarity.max_prefixes,
            max_suffixes: rarity.max_suffixes,
        };
        let are_independent = are_independent(&candidates, limits);
        ENDS.map(|end| {
            let stage = if family.unique.is_some() {
                Stage::of_affixes(&unique_affix_sets(&candidates, end))
            } else if are_independent {
                independent_stage(&candidates, limits.max.into(), end)
            } else {
                match furthest_affixes(&candidates, limits, end, &mut self.budget) {
                    Some(sets) => Stage::of_affixes(&sets),
                    None => bounding_stage(&candidates, limits.max),
                }
            };
            (end, stage)
        })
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

/// Whether a roll can have any `limits.max` of the affixes, or fewer.
fn are_independent(candidates: &[AffixCandidate], limits: AffixLimits) -> bool {
    let mut groups = BTreeSet::new();
    let fits = |max: u8, counts: fn(&&AffixCandidate) -> bool| {
        max >= limits.max || candidates.iter().filter(counts).count() <= max.into()
    };
    limits.min == 0
        && fits(limits.max_prefixes, |it| it.is_prefix)
        && fits(limits.max_suffixes, |it| it.is_suffix)
        && candidates.iter().all(|it| it.group == NO_MEMBER || groups.insert(it.group))
}

/// The furthest additions and the furthest multipliers, in each proportion.
fn independent_stage(candidates: &[AffixCandidate], count: usize, end: End) -> Stage {
    let furthest = |end: End, part: fn(StatChange) -> f64| {
        let values = candidates.iter().map(|it| part(if end == End::Lowest { it.least } else { it.most }));
        let mut values: Vec<_> = values.filter(|value| end.order(*value, part(StatChange::NONE)).is_lt()).collect();
        values.sort_by(|a, b| end.order(*a, *b));
        values.truncate(count);
        values
    };
    let adds = furthest(end, |change| change.add);
    let mut changes = Vec::new();
    // The sum may be of either sign, so both the smallest and the largest products count.
    for product in [End::Lowest, End::Highest] {
        let multipliers = furthest(product, |change| change.multiply);
        for taken in 0..=multipliers.len() {
            let add = adds.iter().take(count - taken).fold(0.0, |sum, add| sum + add);
            changes.push(StatChange { add, multiply: multipliers[..taken].iter().product() });
        }
    }
    Stage::new(changes.into_iter().enumerate())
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
