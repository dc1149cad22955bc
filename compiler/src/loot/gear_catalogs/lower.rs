//! Checks each member of a catalog and turns its ids into positions.

use std::collections::BTreeSet;

use fwc_runtime::loot::format::{
    BaseRecord, GearCatalogRecord, GearRenames, LevelPointRecord, MakerRecord, PartRecord, PoolSet, RarityRecord,
    SlotRecord, StatBlock, Weighted,
};
use fwc_schemas::IndexMap;
use fwc_schemas::loot::{GearBaseDef, GearCatalogDef, GearPartDef, MAX_LEVEL, MakerDef, RarityDef};

use super::affixes::Affixes;
use super::stats::Stats;
use super::weights::Weights;
use super::{NO_GEAR_EFFECT, UNROLLABLE_GEAR, position};
use crate::diagnostics::codes::{LIMIT_EXCEEDED, OUT_OF_RANGE, WRONG_LENGTH};
use crate::loot::equipment::{Carried, lower_carried};
use crate::loot::{alias, check_ascending, check_unrepeated, former_ids, members, renames};
use crate::prelude::*;

/// With those of the uniques, they still have positions of 16 bits.
const MAX_POOLED_AFFIXES: usize = 16_384;

/// The record and the ids of its stats. `None` when a member is unusable, which has been reported.
pub fn catalog<'a>(
    def: &'a GearCatalogDef,
    at: Place<'a>,
    cx: &mut Context,
) -> Option<(GearCatalogRecord, Vec<&'a str>)> {
    let affix_count: usize = def.pools.values().map(IndexMap::len).sum();
    if affix_count > MAX_POOLED_AFFIXES {
        let message = format!("the catalog has {affix_count} affixes, and the limit is {MAX_POOLED_AFFIXES}");
        cx.error(LIMIT_EXCEEDED, at.field("pools"), message);
        return None;
    }
    let stats = Stats::lower(def, at, cx);
    let weights = Weights::lower(def, at, cx);
    let categories = def.parts.values().map(|part| (part.category.clone(), ())).collect();
    let mut catalog = Lowering { def, stats: &stats, weights: &weights, categories, accepted: IndexMap::new() };
    let mut affixes = Affixes::new(def, &stats, &weights);

    let parts = members(&def.parts, at.field("parts"), cx, |id, part, at, cx| catalog.part(id, part, at, cx));
    let pools = members(&def.pools, at.field("pools"), cx, |id, pool, at, cx| affixes.pool(id, pool, at, cx));
    let uniques = members(&def.uniques, at.field("uniques"), cx, |id, it, at, cx| affixes.unique(id, it, at, cx));
    let rarities = members(&def.rarities, at.field("rarities"), cx, |id, it, at, cx| catalog.rarity(id, it, at, cx));
    let mut makers = members(&def.makers, at.field("makers"), cx, |id, it, at, cx| catalog.maker(id, it, at, cx));
    let mut maker_weights = weights.makers.clone();
    if makers.is_empty() {
        makers.push(catalog.nameless_maker());
        maker_weights.push(1.0);
    }
    let mut bases = members(&def.bases, at.field("bases"), cx, |id, base, at, cx| catalog.base(id, base, at, cx));
    assign_makers(&mut bases, &makers, &maker_weights);
    check_all_made(&bases, def, at.field("bases"), cx);
    for (position, unique) in uniques.iter().enumerate() {
        bases[usize::from(unique.base)].uniques.push(position as u16);
    }
    let record = GearCatalogRecord {
        part_draws: catalog.part_draws(&parts),
        maker_draw: alias::table(maker_weights.into_iter().enumerate()),
        level_scale: level_scale(def, at.field("level_scale"), cx),
        max_level: def.max_level.unwrap_or(MAX_LEVEL),
        renames: gear_renames(def, at, cx),
        stats: stats.records.clone(),
        stat_blocks: StatBlock::all(&stats.records),
        groups: affixes.groups.into_keys().map(Into::into).collect(),
        affixes: affixes.records,
        rarity_draw: alias::table(weights.rarities.iter().copied().enumerate()),
        weight_curves: weights.curves.clone(),
        bases,
        rarities,
        makers,
        parts,
        pools,
        uniques,
    };
    (!cx.has_errors() && !stats.has_unknown_use()).then(|| (record, stats.ids.clone()))
}

struct Lowering<'a> {
    def: &'a GearCatalogDef,
    stats: &'a Stats<'a>,
    weights: &'a Weights,
    categories: IndexMap<String, ()>,
    /// Each different set of categories that a slot accepts.
    accepted: IndexMap<BTreeSet<usize>, ()>,
}

impl Lowering<'_> {
    fn part(&self, id: &str, def: &GearPartDef, at: Place, cx: &mut Context) -> PartRecord {
        PartRecord {
            id: id.into(),
            word: def.word.trim().into(),
            category: def.category.clone(),
            weight: self.weights.parts[self.def.parts.get_index_of(id).unwrap_or(0)],
            changes: self.stats.of_modifiers(&def.modifiers, at, cx),
        }
    }

    fn part_draws(&self, parts: &[PartRecord]) -> Vec<Vec<Weighted>> {
        let part_draw = |accepted: &BTreeSet<usize>| {
            let fits = |part: &PartRecord| {
                self.categories.get_index_of(&part.category).is_some_and(|it| accepted.contains(&it))
            };
            alias::table(
                parts.iter().enumerate().filter(|(_, part)| fits(part)).map(|(index, part)| (index, part.weight)),
            )
        };
        self.accepted.keys().map(part_draw).collect()
    }

    fn rarity(&self, id: &str, def: &RarityDef, at: Place, cx: &mut Context) -> RarityRecord {
        check_ascending(("min", def.affixes.min), ("max", def.affixes.max), at.field("affixes"), cx);
        let listed = self.pool_set(&def.pools, at.field("pools"), cx);
        let barred = (0..self.def.pools.len()).filter(|pool| !def.pools.is_empty() && !listed.contains(*pool));
        RarityRecord {
            id: id.into(),
            word: def.word.trim().into(),
            min_affixes: def.affixes.min as u8,
            max_affixes: def.affixes.max as u8,
            max_prefixes: def.max_prefixes.map_or(u8::MAX, |max| max as u8),
            max_suffixes: def.max_suffixes.map_or(u8::MAX, |max| max as u8),
            fallback: self.fallback(id, def, at, cx),
            stat_scale: def.stat_scale.0,
            barred_pools: barred.collect(),
        }
    }

    /// For a rarity of uniques: the nearest one before it that has none.
    fn fallback(&self, id: &str, def: &RarityDef, at: Place, cx: &mut Context) -> Option<u8> {
        let has_uniques = |rarity: &str| self.def.uniques.values().any(|unique| unique.rarity == rarity);
        if !has_uniques(id) {
            return None;
        }
        if def.affixes.max > 0 {
            cx.warning(NO_GEAR_EFFECT, at.field("affixes"), format!("rarity {id:?} never draws affixes"))
                .label("all its gear is a unique, which has affixes of its own")
                .help("give the uniques a rarity of their own");
        }
        let earlier: Vec<_> = self.def.rarities.keys().take_while(|other| *other != id).collect();
        let fallback = earlier.iter().rposition(|other| !has_uniques(other));
        if fallback.is_none() {
            cx.error(UNROLLABLE_GEAR, at.key(), format!("rarity {id:?} has uniques, but no rarity to fall back to"))
                .help("declare a rarity without uniques before it, for bases and levels that have no unique");
        }
        fallback.map(|fallback| fallback as u8)
    }

    fn maker(&self, id: &str, def: &MakerDef, at: Place, cx: &mut Context) -> MakerRecord {
        let made = match &def.bases {
            Some(bases) => positions(&self.def.bases, "base", bases, at.field("bases"), cx),
            None => (0..self.def.bases.len()).collect(),
        };
        MakerRecord {
            id: id.into(),
            name: shown_name(&def.name, id, at, cx),
            changes: self.stats.of_modifiers(&def.modifiers, at, cx),
            base_draw: alias::table(made.into_iter().map(|base| (base, self.weights.bases[base]))),
            favored_pools: self.pool_set(&def.favored_pools, at.field("favored_pools"), cx),
            favored_weight: def.favored_weight.0,
        }
    }

    fn nameless_maker(&self) -> MakerRecord {
        MakerRecord {
            id: String::new(),
            name: String::new(),
            changes: self.stats.unchanged(),
            base_draw: alias::table(self.weights.bases.iter().copied().enumerate()),
            favored_pools: PoolSet(Vec::new()),
            favored_weight: 1.0,
        }
    }

    fn base(&mut self, id: &str, def: &GearBaseDef, at: Place, cx: &mut Context) -> BaseRecord {
        let pools = positions(&self.def.pools, "pool", &def.pools, at.field("pools"), cx);
        let GearBaseDef { description, tags, price, mass, kind, equip, .. } = def;
        let carried = Carried { description, tags, price, mass: mass.0, kind: kind.as_ref(), equip: equip.as_ref() };
        BaseRecord {
            id: id.into(),
            name: shown_name(&def.name, id, at, cx),
            weight: self.weights.bases[self.def.bases.get_index_of(id).unwrap_or(0)],
            weapon: def.weapon.as_ref().map(|weapon| cx.link(weapon)),
            changes: self.stats.of_base(def, at, cx),
            slots: members(&def.slots, at.field("slots"), cx, |id, accepts, at, cx| self.slot(id, accepts, at, cx)),
            pools: pools.into_iter().map(|pool| pool as u16).collect(),
            uniques: Vec::new(),
            maker_draw: Vec::new(),
            carried: lower_carried(&carried, at, cx),
        }
    }

    fn slot(&mut self, id: &str, accepts: &[String], at: Place, cx: &mut Context) -> SlotRecord {
        if accepts.is_empty() {
            cx.error(UNROLLABLE_GEAR, at, format!("no part fits slot {id:?}")).label("list at least one category");
        }
        let accepted = positions(&self.categories, "category of part", accepts, at, cx).into_iter().collect();
        SlotRecord { id: id.into(), part_draw: self.accepted.insert_full(accepted, ()).0 as u32 }
    }

    fn pool_set(&self, pools: &[String], at: Place, cx: &mut Context) -> PoolSet {
        positions(&self.def.pools, "pool", pools, at, cx).into_iter().collect()
    }
}

/// Gives each base a draw of the makers that make it, for rolls that pin the base.
fn assign_makers(bases: &mut [BaseRecord], makers: &[MakerRecord], weights: &[f64]) {
    let mut by_base = vec![Vec::new(); bases.len()];
    for (position, maker) in makers.iter().enumerate() {
        for entry in &maker.base_draw {
            by_base[entry.value as usize].push((position, weights[position]));
        }
    }
    for (base, makers) in bases.iter_mut().zip(by_base) {
        base.maker_draw = alias::table(makers);
    }
}

fn check_all_made(bases: &[BaseRecord], def: &GearCatalogDef, at: Place, cx: &mut Context) {
    // A misspelt base in a maker's list must not also be reported as a base that nobody makes.
    if def.makers.values().flat_map(|maker| maker.bases.iter().flatten()).any(|base| !def.bases.contains_key(base)) {
        return;
    }
    for base in bases.iter().filter(|base| base.maker_draw.is_empty()) {
        cx.error(UNROLLABLE_GEAR, at.field(&base.id).key(), format!("no maker makes base {:?}", base.id))
            .help("add it to a maker's `bases`; a maker with no `bases` makes them all");
    }
}

fn positions<T>(members: &IndexMap<String, T>, noun: &str, ids: &[String], at: Place, cx: &mut Context) -> Vec<usize> {
    check_unrepeated(ids.iter().map(String::as_str), |index| at.index(index), cx);
    ids.iter().enumerate().filter_map(|(index, id)| position(members, noun, id, at.index(index), cx)).collect()
}

pub(super) fn shown_name(name: &Option<String>, id: &str, at: Place, cx: &mut Context) -> String {
    let name = name.as_deref().unwrap_or(id).trim();
    if name.is_empty() && !id.trim().is_empty() {
        cx.error(WRONG_LENGTH, at.field("name"), "`name` must not be blank").help("leave it out to show the id");
    }
    name.into()
}

fn gear_renames(def: &GearCatalogDef, at: Place, cx: &mut Context) -> GearRenames {
    let affixes = def.pools.iter().flat_map(|(id, pool)| former_ids(pool, at.field("pools").field(id), |it| &it.was));
    GearRenames {
        bases: renames(former_ids(&def.bases, at.field("bases"), |it| &it.was), cx),
        rarities: renames(former_ids(&def.rarities, at.field("rarities"), |it| &it.was), cx),
        makers: renames(former_ids(&def.makers, at.field("makers"), |it| &it.was), cx),
        parts: renames(former_ids(&def.parts, at.field("parts"), |it| &it.was), cx),
        affixes: renames(affixes, cx),
        uniques: renames(former_ids(&def.uniques, at.field("uniques"), |it| &it.was), cx),
    }
}

fn level_scale(def: &GearCatalogDef, at: Place, cx: &mut Context) -> Vec<LevelPointRecord> {
    for (index, pair) in def.level_scale.windows(2).enumerate().filter(|(_, pair)| pair[1].level <= pair[0].level) {
        let message = format!("levels must rise, but {} follows {}", pair[1].level, pair[0].level);
        cx.error(OUT_OF_RANGE, at.index(index + 1).field("level"), message);
    }
    // The proof takes the curve's extremes from its points, so each must be a level that gear can have.
    let max_level = def.max_level.unwrap_or(MAX_LEVEL);
    if let Some(index) = def.level_scale.iter().position(|point| point.level > max_level) {
        let message = format!("level {} is above `max_level`, which is {max_level}", def.level_scale[index].level);
        cx.error(OUT_OF_RANGE, at.index(index).field("level"), message);
    }
    def.level_scale.iter().map(|point| LevelPointRecord { level: point.level, factor: point.factor.0 }).collect()
}
