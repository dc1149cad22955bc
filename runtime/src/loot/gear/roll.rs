//! Making the choices of a roll, and working out the stats that follow from them.

use super::format::{
    ArchivedAffixRecord, ArchivedChanges, ArchivedGearCatalogRecord, Change, MAX_AFFIXES, MAX_BASE_POOLS, MAX_SLOTS,
    MAX_STATS, Pins, settle,
};
use super::{Gear, GearCatalog};
use crate::Rng;
use crate::loot::roll::between;
use crate::loot::weighted::{self, ArchivedWeighted, QUICK_TRIES};

/// Everything that a roll decides. Unused entries are 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Choices {
    pub level: u32,
    pub maker: u8,
    pub base: u8,
    pub rarity: u8,
    pub affix_count: u8,
    pub parts: [u16; MAX_SLOTS],
    pub affixes: [u16; MAX_AFFIXES],
    /// How far up its range each affix landed, from 0 to 1.
    pub fractions: [f64; MAX_AFFIXES],
}

impl Choices {
    #[inline]
    pub fn affixes(&self) -> impl ExactSizeIterator<Item = (usize, f64)> + Clone + use<> {
        let drawn = self.affixes.into_iter().zip(self.fractions).take(self.affix_count.into());
        drawn.map(|(affix, fraction)| (affix.into(), fraction))
    }

    #[inline]
    pub fn has_affix(&self, affix: usize) -> bool {
        self.affixes[..self.affix_count.into()].contains(&(affix as u16))
    }

    #[inline]
    pub fn push_affix(&mut self, affix: usize, fraction: f64) {
        let next = usize::from(self.affix_count);
        (self.affixes[next], self.fractions[next]) = (affix as u16, fraction);
        self.affix_count += 1;
    }
}

impl Gear {
    #[inline]
    pub(in crate::loot) fn roll(catalog: GearCatalog, pins: Pins, level: u32, rng: &mut Rng) -> Self {
        let mut gear = Self::blank(catalog);
        gear.catalog.0.choose(&mut gear.choices, pins, level, rng);
        gear.work_out_stats();
        gear
    }

    pub(super) fn from_choices(catalog: GearCatalog, choices: Choices) -> Self {
        let mut gear = Self { choices, ..Self::blank(catalog) };
        gear.work_out_stats();
        gear
    }

    #[inline]
    fn blank(catalog: GearCatalog) -> Self {
        Self { catalog, choices: Choices::default(), has: 0, values: [0.0; MAX_STATS] }
    }

    /// All additions, then all multipliers, so the order of drawing does not matter.
    fn work_out_stats(&mut self) {
        let (catalog, choices) = (&*self.catalog.0, &self.choices);
        let base = &catalog.bases[usize::from(choices.base)];
        let rarity_scale = catalog.rarities[usize::from(choices.rarity)].stat_scale.to_native();
        let mut totals = [Change { add: 0.0, multiply: 0.0 }; MAX_STATS];
        for ((total, stat), own) in totals.iter_mut().zip(catalog.stats.iter()).zip(base.changes.by_stat.iter()) {
            *total =
                Change { add: own.add.to_native() * if stat.by_rarity { rarity_scale } else { 1.0 }, multiply: 1.0 };
        }
        let mut has = base.changes.gives.to_native();
        let mut apply = |changes: &ArchivedChanges| {
            has |= changes.gives.to_native();
            totals.iter_mut().zip(changes.by_stat.iter()).for_each(|(total, own)| *total = total.and(own.to_native()));
        };
        apply(&catalog.makers[usize::from(choices.maker)].changes);
        choices.parts[..base.slots.len()].iter().for_each(|part| apply(&catalog.parts[usize::from(*part)].changes));
        for (affix, fraction) in choices.affixes[..choices.affix_count.into()].iter().zip(&choices.fractions) {
            let affix = &catalog.affixes[usize::from(*affix)];
            has |= u32::from(!affix.multiplies) << affix.stat;
            let total = &mut totals[usize::from(affix.stat)];
            *total = total.and(affix.change(*fraction));
        }

        let level_factor = catalog.level_factor(choices.level);
        for (index, ((value, stat), total)) in self.values.iter_mut().zip(catalog.stats.iter()).zip(&totals).enumerate()
        {
            let raw = total.add * (total.multiply * if stat.by_level { level_factor } else { 1.0 });
            let settled = settle(raw, stat.grid.into(), stat.min.into(), stat.max.into());
            *value = if has >> index & 1 == 1 { settled } else { 0.0 };
        }
        self.has = has;
    }
}

impl ArchivedAffixRecord {
    /// Before any scaling by level.
    #[inline]
    pub(super) fn change(&self, fraction: f64) -> Change {
        let (min, max) = (self.min.to_native(), self.max.to_native());
        let value = min + fraction * (max - min);
        Change::of_affix(self.multiplies, if value > max { max } else { value })
    }
}

impl ArchivedGearCatalogRecord {
    fn choose(&self, choices: &mut Choices, pins: Pins, level: u32, rng: &mut Rng) {
        let mut pick = |pin: Option<u8>, draw: &[ArchivedWeighted]| {
            pin.map_or_else(|| weighted::draw_value(draw, rng), usize::from)
        };
        let maker =
            pick(pins.maker, pins.base.map_or(&self.maker_draw, |base| &self.bases[usize::from(base)].maker_draw));
        let base = pick(pins.base, &self.makers[maker].base_draw);
        let rarity = pick(pins.rarity, &self.rarity_draw);
        for (part, slot) in choices.parts.iter_mut().zip(self.bases[base].slots.iter()) {
            *part = pick(None, &self.part_draws[slot.part_draw.to_native() as usize]) as u16;
        }
        (choices.maker, choices.base, choices.rarity) = (maker as u8, base as u8, rarity as u8);
        choices.level = level.clamp(1, self.max_level.to_native());
        let rarity = &self.rarities[rarity];
        if let count @ 1.. = between(rarity.min_affixes.into(), rarity.max_affixes.into(), rng) {
            self.choose_affixes(choices, count, rng);
        }
    }

    /// Draws a pool by its total weight and then an affix in it, which gives each affix its own share.
    #[inline]
    fn choose_affixes(&self, choices: &mut Choices, count: u32, rng: &mut Rng) {
        let (base, maker) = (&self.bases[usize::from(choices.base)], &self.makers[usize::from(choices.maker)]);
        let allowed = self.rarities[usize::from(choices.rarity)].pools.to_native();
        let factor = |pool: u8| {
            let favor = [1.0, maker.favored_weight.to_native()][(maker.favored_pools.to_native() >> pool & 1) as usize];
            [0.0, favor][(allowed >> pool & 1) as usize]
        };
        let (mut ends, mut total) = ([0.0; MAX_BASE_POOLS], 0.0);
        for (end, pool) in ends.iter_mut().zip(base.pools.iter()) {
            total += factor(*pool) * self.pools[usize::from(*pool)].weight.to_native();
            *end = total;
        }
        for _ in 0..count {
            let try_once = |_| {
                let point = rng.unit() * total;
                let passed = ends[..base.pools.len()].iter().filter(|end| **end <= point).count();
                let draw = &self.pools[usize::from(*base.pools.get(passed)?)].affix_draw;
                Some(weighted::draw_value(draw, rng)).filter(|affix| !choices.has_affix(*affix))
            };
            let affix = (0..QUICK_TRIES).find_map(try_once).or_else(|| {
                let candidates = base.pools.iter().flat_map(|pool| {
                    let entries = self.pools[usize::from(*pool)].affix_draw.iter();
                    entries.map(|entry| (entry.value(), entry.weight.to_native() * factor(*pool)))
                });
                weighted::search(candidates.filter(|(affix, _)| !choices.has_affix(*affix)), rng)
            });
            let Some(affix) = affix else { return };
            let is_fixed = self.affixes[affix].min == self.affixes[affix].max;
            choices.push_affix(affix, if is_fixed { 0.5 } else { rng.unit() });
        }
    }

    /// Straight between the points, and flat outside them.
    #[inline]
    pub(super) fn level_factor(&self, level: u32) -> f64 {
        let (reached, ahead) =
            self.level_scale.split_at(self.level_scale.partition_point(|point| point.level <= level));
        match (reached.last(), ahead.first()) {
            (Some(from), Some(to)) => {
                let span = [level, to.level.into()].map(|level| f64::from(level - from.level.to_native()));
                from.factor.to_native() + (to.factor.to_native() - from.factor.to_native()) * (span[0] / span[1])
            }
            (Some(point), None) | (None, Some(point)) => point.factor.into(),
            (None, None) => 1.0,
        }
    }
}
