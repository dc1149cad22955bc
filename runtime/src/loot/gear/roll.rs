//! Making the choices of a roll: the maker, the base, the rarity, the parts and then the affixes.

use crate::instructions::{InstructionSet, Supported, for_each_instruction_set};

use super::choices::{Choices, Fractions, MIDDLE, RolledAffix};
use super::totals::Totals;
use super::{Gear, GearCatalog};
use crate::Rng;
use crate::loot::format::{
    ArchivedAffixRecord, ArchivedGearCatalogRecord, ArchivedMakerRecord, ArchivedRarityRecord, ArchivedWeighted,
    NO_MEMBER, Pins,
};
use crate::loot::looter::Scope;
use crate::loot::weighted::{self, QUICK_TRIES, between};

/// A base with more pools than this draws its affixes by a search through all of them.
const QUICK_POOLS: usize = 16;

impl Gear {
    /// The scope's level is one that the catalog has.
    #[inline]
    pub(in crate::loot) fn roll(catalog: &GearCatalog, pins: Pins, scope: &Scope, rng: &mut Rng) -> Self {
        roll(catalog, pins, scope, rng)
    }

    pub(super) fn from_choices(catalog: GearCatalog, choices: Choices) -> Self {
        let record = &*catalog.0;
        let mut totals = Totals::new();
        totals.start(record, &choices);
        for affix in choices.affixes(record) {
            totals.add_affix(affix);
        }
        totals.settle(record, record.level_factor(choices.level));
        Self { catalog, choices, has: totals.has, values: totals.values, restored: None }
    }
}

for_each_instruction_set! {
    /// Wider vectors make this a tenth faster, and change no result.
    #[on(Supported::best().at_most(InstructionSet::Avx2))]
    fn roll(catalog: &GearCatalog, pins: Pins, scope: &Scope<'_>, rng: &mut Rng) -> Gear {
        roll_inline(catalog, pins, scope, rng)
    }
}

#[inline(always)]
fn roll_inline(catalog: &GearCatalog, pins: Pins, scope: &Scope<'_>, rng: &mut Rng) -> Gear {
    let record = &*catalog.0;
    let mut choices = Choices::at_level(scope.level);
    record.choose_body(&mut choices, pins, scope, rng);
    if let Some(unique) = choices.unique(record) {
        for position in unique.affixes.range() {
            choices.push_affix(position, roll_fractions(&record.affixes[position], rng));
        }
        return Gear::from_choices(catalog.clone(), choices);
    }

    let rarity = &record.rarities[usize::from(choices.rarity)];
    let count = between(rarity.min_affixes.into(), rarity.max_affixes.into(), rng);
    let mut ends = [0.0; QUICK_POOLS];
    let pools = PoolDraw::new(record, &choices, scope, &mut ends);
    let level_factor = record.level_factor(choices.level);
    let mut totals = Totals::new();
    totals.start(record, &choices);
    for _ in 0..count {
        let Some(position) = pools.draw(&choices, rng) else { break };
        let affix = &record.affixes[position];
        let fractions = roll_fractions(affix, rng);
        choices.push_affix(position, fractions);
        totals.add_affix(RolledAffix { record: affix, fractions });
    }
    totals.settle(record, level_factor);
    Gear { catalog: catalog.clone(), choices, has: totals.has, values: totals.values, restored: None }
}

#[inline(always)]
fn roll_fractions(affix: &ArchivedAffixRecord, rng: &mut Rng) -> Fractions {
    Fractions::new(affix, |roll| if roll.min == roll.max { MIDDLE } else { rng.unit() })
}

/// Draws a pool by its total weight and then an affix in it, which gives each affix its own share.
struct PoolDraw<'a> {
    catalog: &'a ArchivedGearCatalogRecord,
    pools: &'a [rkyv::Archived<u16>],
    maker: &'a ArchivedMakerRecord,
    rarity: &'a ArchivedRarityRecord,
    scope: &'a Scope<'a>,
    /// The running total of the pools' weights. Empty when there are more than [`QUICK_POOLS`], or weights vary.
    ends: &'a [f64],
    total: f64,
}

impl<'a> PoolDraw<'a> {
    #[inline(always)]
    fn new(
        catalog: &'a ArchivedGearCatalogRecord,
        choices: &Choices,
        scope: &'a Scope<'a>,
        ends: &'a mut [f64; QUICK_POOLS],
    ) -> Self {
        let pools = &catalog.bases[usize::from(choices.base)].pools;
        let maker = &catalog.makers[usize::from(choices.maker)];
        let rarity = &catalog.rarities[usize::from(choices.rarity)];
        let mut draw = Self { catalog, pools, maker, rarity, scope, ends: &[], total: 0.0 };
        if catalog.weight_curves.affixes.is_empty()
            && let Some(ends) = ends.get_mut(..pools.len())
        {
            for (end, pool) in ends.iter_mut().zip(pools.iter()) {
                let pool = usize::from(pool.to_native());
                draw.total += draw.factor(pool) * catalog.pools[pool].weight.to_native();
                *end = draw.total;
            }
            draw.ends = ends;
        }
        draw
    }

    /// What a pool's weights are multiplied by.
    #[inline(always)]
    fn factor(&self, pool: usize) -> f64 {
        // A table, where branches would be mispredicted.
        let factors = [1.0, self.maker.favored_weight.into(), 0.0, 0.0];
        let (is_barred, is_favored) =
            (self.rarity.barred_pools.contains(pool), self.maker.favored_pools.contains(pool));
        factors[2 * usize::from(is_barred) + usize::from(is_favored)]
    }

    /// An affix that `choices` can take, if one is left.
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
        if passed == self.ends.len() {
            return None;
        }
        let affix = weighted::draw_value(self.entries(self.pools[passed].to_native().into()), rng);
        self.catalog.can_add_affix(choices, affix).then_some(affix)
    }

    /// Drawing again and searching each give the affixes that are left their exact shares, so any mix of the two does.
    #[cold]
    fn draw_again(&self, choices: &Choices, rng: &mut Rng) -> Option<usize> {
        if let Some(affix) = (1..QUICK_TRIES).find_map(|_| self.try_once(choices, rng)) {
            return Some(affix);
        }
        let candidates = self.pools.iter().flat_map(|pool| {
            let pool = usize::from(pool.to_native());
            let factor = self.factor(pool);
            let weights = self.scope.weights(&self.catalog.weight_curves.affixes, self.entries(pool));
            weights.map(move |(affix, weight)| (affix, weight * factor))
        });
        weighted::search(candidates.filter(|(affix, _)| self.catalog.can_add_affix(choices, *affix)), rng)
    }

    #[inline(always)]
    fn entries(&self, pool: usize) -> &'a [ArchivedWeighted] {
        &self.catalog.pools[pool].affix_draw
    }
}

impl ArchivedAffixRecord {
    #[inline]
    pub(super) fn is_drawn_at(&self, level: u32) -> bool {
        (self.min_level.to_native()..=self.max_level.to_native()).contains(&level)
    }
}

impl ArchivedGearCatalogRecord {
    /// Whether an affix suits the gear's level, and the affixes that it has leave room for it.
    #[inline(always)]
    pub(super) fn can_add_affix(&self, choices: &Choices, position: usize) -> bool {
        let affix = &self.affixes[position];
        if choices.has_affix(position) || !affix.is_drawn_at(choices.level) {
            return false;
        }
        let held = || choices.affixes(self).map(|held| held.record);
        if affix.group != NO_MEMBER && held().any(|held| held.group == affix.group) {
            return false;
        }
        let is_full = |max: u8, counts: fn(&ArchivedAffixRecord) -> bool| {
            max != u8::MAX && counts(affix) && held().filter(|held| counts(held)).count() >= max.into()
        };
        let rarity = &self.rarities[usize::from(choices.rarity)];
        !is_full(rarity.max_prefixes, |affix| !affix.prefix.is_empty())
            && !is_full(rarity.max_suffixes, |affix| !affix.suffix.is_empty())
    }

    /// The maker, the base, the rarity, the unique if any, and the parts.
    #[inline(always)]
    fn choose_body(&self, choices: &mut Choices, mut pins: Pins, scope: &Scope, rng: &mut Rng) {
        let curves = &self.weight_curves;
        if self.pins_rarity_of_uniques(pins)
            && let Some(unique) = self.draw_unique(self.pinned_uniques(pins, choices.level), scope, rng)
        {
            pins = self.pin_unique(pins, unique);
        }
        let makers = pins.base().map_or(&self.maker_draw, |base| &self.bases[base].maker_draw);
        let maker = pins.maker().unwrap_or_else(|| scope.draw(&curves.makers, makers, rng));
        let base = pins.base().unwrap_or_else(|| scope.draw(&curves.bases, &self.makers[maker].base_draw, rng));
        let mut rarity = pins.rarity().unwrap_or_else(|| scope.draw(&curves.rarities, &self.rarity_draw, rng));
        choices.unique = pins.unique;
        if let Some(fallback) = self.rarities[rarity].fallback.as_ref()
            && pins.unique().is_none()
        {
            match self.draw_unique(self.uniques_of_base(base, rarity, choices.level), scope, rng) {
                Some(unique) => choices.unique = unique as u16,
                None => rarity = (*fallback).into(),
            }
        }
        for (part, slot) in choices.parts.iter_mut().zip(self.bases[base].slots.iter()) {
            *part = scope.draw(&curves.parts, &self.part_draws[slot.part_draw.to_native() as usize], rng) as u16;
        }
        choices.maker = maker as u16;
        choices.base = base as u16;
        choices.rarity = rarity as u16;
    }

    #[inline(never)]
    fn draw_unique(
        &self,
        uniques: impl Iterator<Item = (usize, f64)> + Clone,
        scope: &Scope,
        rng: &mut Rng,
    ) -> Option<usize> {
        weighted::search(self.unique_weights(uniques, scope), rng)
    }

    /// The level of gear that drops for a player.
    #[inline]
    pub(in crate::loot) fn gear_level(&self, player_level: u32, offset: i16) -> u32 {
        player_level.saturating_add_signed(offset.into()).clamp(1, self.max_level.to_native())
    }

    /// Linear between the points, and flat outside them.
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
