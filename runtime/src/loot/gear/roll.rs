//! Making the choices of a roll.

use multiversion::multiversion;

use super::format::{
    ArchivedAffixRecord, ArchivedGearCatalogRecord, ArchivedMakerRecord, ArchivedRarityRecord, Change, MAX_AFFIXES,
    MAX_BASE_POOLS, MAX_SLOTS, Pins,
};
use super::totals::Totals;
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
        roll(catalog, pins, level, rng)
    }

    pub(super) fn from_choices(catalog: GearCatalog, choices: Choices) -> Self {
        let (record, mut totals) = (&*catalog.0, Totals::new());
        totals.start(record, &choices);
        choices.affixes().for_each(|(affix, fraction)| totals.add_affix(&record.affixes[affix], fraction));
        totals.settle(record, record.level_factor(choices.level));
        Self { catalog, choices, has: totals.has, values: totals.values }
    }
}

/// Wider vectors make this a tenth faster, and change no result.
#[multiversion(targets("x86_64+avx2+bmi2"))]
fn roll(catalog: GearCatalog, pins: Pins, level: u32, rng: &mut Rng) -> Gear {
    let record = &*catalog.0;
    let mut choices = Choices { level: level.clamp(1, record.max_level.to_native()), ..Choices::default() };
    let (mut totals, mut ends) = (Totals::new(), [0.0; MAX_BASE_POOLS]);
    record.choose_body(&mut choices, pins, rng);
    let rarity = &record.rarities[usize::from(choices.rarity)];
    let count = between(rarity.min_affixes.into(), rarity.max_affixes.into(), rng);
    let pools = PoolDraw::new(record, &choices, &mut ends);
    let level_factor = record.level_factor(choices.level);
    totals.start(record, &choices);
    for _ in 0..count {
        let Some(position) = pools.draw(&choices, rng) else { break };
        let affix = &record.affixes[position];
        let fraction = if affix.min == affix.max { 0.5 } else { rng.unit() };
        choices.push_affix(position, fraction);
        totals.add_affix(affix, fraction);
    }
    totals.settle(record, level_factor);
    Gear { catalog, choices, has: totals.has, values: totals.values }
}

/// Draws a pool by its total weight and then an affix in it, which gives each affix its own share.
struct PoolDraw<'a> {
    catalog: &'a ArchivedGearCatalogRecord,
    pools: &'a [u8],
    maker: &'a ArchivedMakerRecord,
    rarity: &'a ArchivedRarityRecord,
    /// The running total of the pools' weights.
    ends: &'a [f64],
    total: f64,
}

/// The pools that a rarity allows and that a maker favours, as bit masks.
struct Favor {
    allowed: u64,
    favored: u64,
    /// By those two bits: a table, where branches would be mispredicted.
    factors: [f64; 4],
}

impl Favor {
    #[inline(always)]
    fn new(maker: &ArchivedMakerRecord, rarity: &ArchivedRarityRecord) -> Self {
        let factors = [0.0, 0.0, 1.0, maker.favored_weight.into()];
        Self { allowed: rarity.pools.into(), favored: maker.favored_pools.into(), factors }
    }

    /// What a pool's weights are multiplied by.
    #[inline(always)]
    fn factor(&self, pool: u8) -> f64 {
        self.factors[((self.allowed >> pool & 1) * 2 + (self.favored >> pool & 1)) as usize]
    }
}

impl<'a> PoolDraw<'a> {
    #[inline(always)]
    fn new(catalog: &'a ArchivedGearCatalogRecord, choices: &Choices, ends: &'a mut [f64; MAX_BASE_POOLS]) -> Self {
        let (maker, rarity) =
            (&catalog.makers[usize::from(choices.maker)], &catalog.rarities[usize::from(choices.rarity)]);
        let (pools, favor) = (&catalog.bases[usize::from(choices.base)].pools, Favor::new(maker, rarity));
        let (ends, mut total) = (&mut ends[..pools.len()], 0.0);
        for (end, &pool) in ends.iter_mut().zip(pools.iter()) {
            total += favor.factor(pool) * catalog.pools[usize::from(pool)].weight.to_native();
            *end = total;
        }
        Self { catalog, pools, maker, rarity, ends, total }
    }

    /// An affix that `choices` lacks, if one is left.
    #[inline(always)]
    fn draw(&self, choices: &Choices, rng: &mut Rng) -> Option<usize> {
        match self.try_once(choices, rng) {
            None => self.draw_again(choices, rng),
            affix => affix,
        }
    }

    #[inline(always)]
    fn try_once(&self, choices: &Choices, rng: &mut Rng) -> Option<usize> {
        let point = rng.unit() * self.total;
        let passed = self.ends.iter().filter(|end| **end <= point).count();
        let entries = &self.catalog.pools[usize::from(*self.pools.get(passed)?)].affix_draw;
        Some(weighted::draw_value(entries, rng)).filter(|affix| !choices.has_affix(*affix))
    }

    #[cold]
    fn draw_again(&self, choices: &Choices, rng: &mut Rng) -> Option<usize> {
        (1..QUICK_TRIES).find_map(|_| self.try_once(choices, rng)).or_else(|| {
            let favor = &Favor::new(self.maker, self.rarity);
            let candidates = self.pools.iter().flat_map(|&pool| {
                let entries = self.catalog.pools[usize::from(pool)].affix_draw.iter();
                entries.map(move |entry| (entry.value(), entry.weight.to_native() * favor.factor(pool)))
            });
            weighted::search(candidates.filter(|(affix, _)| !choices.has_affix(*affix)), rng)
        })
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
    /// The maker, the base, the rarity and the parts.
    #[inline(always)]
    fn choose_body(&self, choices: &mut Choices, pins: Pins, rng: &mut Rng) {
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
