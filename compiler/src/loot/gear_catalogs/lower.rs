//! Checks each member of a catalog and turns its ids into positions.

use std::collections::BTreeSet;

use foldhash::HashMap;
use fwc_runtime::loot::format::{
    AffixRecord, BaseRecord, GearCatalogRecord, GearRenames, LevelPointRecord, MakerRecord, PartRecord, PoolRecord,
    RarityRecord, SlotRecord,
};
use fwc_schemas::IndexMap;
use fwc_schemas::loot::{
    AffixDef, AffixRoll, GearBaseDef, GearCatalogDef, GearPartDef, MAX_LEVEL, MakerDef, RarityDef,
};

use super::stats::Stats;
use super::{UNROLLABLE_GEAR, position};
use crate::diagnostics::codes::{DUPLICATE_ID, LIMIT_EXCEEDED, OUT_OF_RANGE, WRONG_LENGTH};
use crate::loot::equipment::lower_carried;
use crate::loot::{alias, check_ascending, check_unrepeated, former_ids, members, renames};
use crate::prelude::*;

const MAX_CATALOG_AFFIXES: usize = 4096;

/// The record and the ids of its stats. `None` when a member is unusable, which has been reported.
pub fn catalog<'a>(
    def: &'a GearCatalogDef,
    at: Place<'a>,
    cx: &mut Context,
) -> Option<(GearCatalogRecord, Vec<&'a str>)> {
    let affix_count: usize = def.pools.values().map(IndexMap::len).sum();
    if affix_count > MAX_CATALOG_AFFIXES {
        let message = format!("the catalog has {affix_count} affixes, and the limit is {MAX_CATALOG_AFFIXES}");
        cx.error(LIMIT_EXCEEDED, at.field("pools"), message);
        return None;
    }
    let mut catalog = Lowering {
        def,
        stats: Stats::lower(def, at, cx),
        categories: def.parts.values().map(|part| (part.category.clone(), ())).collect(),
        accepted: IndexMap::new(),
        affixes: Vec::new(),
        affix_places: HashMap::default(),
        has_unknown_stat: false,
    };
    let parts = members(&def.parts, at.field("parts"), cx, |id, part, at, cx| catalog.part(id, part, at, cx));
    let pools = members(&def.pools, at.field("pools"), cx, |id, pool, at, cx| catalog.pool(id, pool, at, cx));
    let rarities = members(&def.rarities, at.field("rarities"), cx, |id, it, at, cx| catalog.rarity(id, it, at, cx));
    // A misspelt base in a maker's list must not also be reported as a base that nobody makes.
    let bases_are_known =
        def.makers.values().flat_map(|it| it.bases.iter().flatten()).all(|base| def.bases.contains_key(base));
    let mut makers = members(&def.makers, at.field("makers"), cx, |id, it, at, cx| catalog.maker(id, it, at, cx));
    let mut maker_weights: Vec<_> = def.makers.values().map(|maker| maker.weight.0).collect();
    if makers.is_empty() {
        makers.push(catalog.nameless_maker());
        maker_weights.push(1.0);
    }
    let mut bases = members(&def.bases, at.field("bases"), cx, |id, base, at, cx| catalog.base(id, base, at, cx));
    for (index, base) in bases.iter_mut().enumerate() {
        let makes = |maker: &usize| makers[*maker].base_draw.iter().any(|entry| entry.value as usize == index);
        base.maker_draw = alias::table((0..makers.len()).filter(makes).map(|maker| (maker, maker_weights[maker])));
        if base.maker_draw.is_empty() && bases_are_known {
            let message = format!("no maker makes base {:?}", base.id);
            cx.error(UNROLLABLE_GEAR, at.field("bases").field(&base.id).key(), message)
                .help("add it to a maker's `bases`; a maker with no `bases` makes them all");
        }
    }
    let part_draw = |accepted: &BTreeSet<usize>| {
        let fits = |part: &PartRecord| {
            catalog.categories.get_index_of(&part.category).is_some_and(|it| accepted.contains(&it))
        };
        alias::table(parts.iter().enumerate().filter(|(_, part)| fits(part)).map(|(index, part)| (index, part.weight)))
    };
    let record = GearCatalogRecord {
        part_draws: catalog.accepted.keys().map(part_draw).collect(),
        maker_draw: alias::table(maker_weights.into_iter().enumerate()),
        rarity_draw: alias::table(def.rarities.values().map(|rarity| rarity.weight.0).enumerate()),
        level_scale: level_scale(def, at.field("level_scale"), cx),
        max_level: def.max_level.unwrap_or(MAX_LEVEL),
        renames: gear_renames(def, at, cx),
        stats: catalog.stats.records,
        affixes: catalog.affixes,
        bases,
        rarities,
        makers,
        parts,
        pools,
    };
    (!cx.has_errors() && !catalog.has_unknown_stat).then_some((record, catalog.stats.ids))
}

struct Lowering<'a> {
    def: &'a GearCatalogDef,
    stats: Stats<'a>,
    categories: IndexMap<String, ()>,
    /// Each different set of categories that a slot accepts.
    accepted: IndexMap<BTreeSet<usize>, ()>,
    affixes: Vec<AffixRecord>,
    affix_places: HashMap<&'a str, Place<'a>>,
    has_unknown_stat: bool,
}

impl<'a> Lowering<'a> {
    fn part(&self, id: &str, def: &GearPartDef, at: Place, cx: &mut Context) -> PartRecord {
        PartRecord {
            id: id.into(),
            word: def.word.trim().into(),
            category: def.category.clone(),
            weight: def.weight.0,
            changes: self.stats.of_modifiers(&def.modifiers, at, cx),
        }
    }

    fn pool(&mut self, id: &str, def: &'a IndexMap<String, AffixDef>, at: Place<'a>, cx: &mut Context) -> PoolRecord {
        if def.is_empty() {
            cx.error(WRONG_LENGTH, at, format!("pool {id:?} has no affixes"));
        }
        let (pool, first) = (self.def.pools.get_index_of(id).unwrap_or(0), self.affixes.len());
        let affixes = members(def, at, cx, |id, affix, at, cx| self.affix(id, affix, pool, at, cx));
        self.affixes.extend(affixes);
        let weights = def.values().map(|affix| affix.weight.0);
        PoolRecord { id: id.into(), weight: weights.clone().sum(), affix_draw: alias::table((first..).zip(weights)) }
    }

    fn affix(&mut self, id: &'a str, def: &AffixDef, pool: usize, at: Place<'a>, cx: &mut Context) -> AffixRecord {
        if let Some(first) = self.affix_places.insert(id, at) {
            cx.error(DUPLICATE_ID, at.key(), format!("affix {id:?} is in two pools"))
                .also(first.key(), "first here")
                .help("saves name an affix by its id alone, so give each its own");
        }
        let (multiplies, min, max) = match def.roll {
            AffixRoll::Add { min, max } => (false, min.0, max.0),
            AffixRoll::Multiply { min, max } => (true, min.0, max.0),
        };
        check_ascending(("min", min), ("max", max), at.field("roll"), cx);
        let stat = self.stats.position(&def.stat, at.field("stat"), cx);
        self.has_unknown_stat |= stat.is_none();
        let (prefix, suffix) = (def.prefix.trim().into(), def.suffix.trim().into());
        AffixRecord {
            id: id.into(),
            prefix,
            suffix,
            stat: stat.unwrap_or(0) as u8,
            pool: pool as u8,
            multiplies,
            min,
            max,
        }
    }

    fn rarity(&self, id: &str, def: &RarityDef, at: Place, cx: &mut Context) -> RarityRecord {
        check_ascending(("min", def.affixes.min), ("max", def.affixes.max), at.field("affixes"), cx);
        RarityRecord {
            id: id.into(),
            word: def.word.trim().into(),
            min_affixes: def.affixes.min as u8,
            max_affixes: def.affixes.max as u8,
            stat_scale: def.stat_scale.0,
            pools: if def.pools.is_empty() { u64::MAX } else { self.pool_mask(&def.pools, at.field("pools"), cx) },
        }
    }

    fn maker(&self, id: &str, def: &MakerDef, at: Place, cx: &mut Context) -> MakerRecord {
        let all = self.nameless_maker();
        let made = def.bases.as_ref().map(|bases| positions(&self.def.bases, "base", bases, at.field("bases"), cx));
        let weighted = |base: usize| (base, self.def.bases[base].weight.0);
        MakerRecord {
            id: id.into(),
            name: shown_name(&def.name, id, at, cx),
            changes: self.stats.of_modifiers(&def.modifiers, at, cx),
            base_draw: made.map_or(all.base_draw, |made| alias::table(made.into_iter().map(weighted))),
            favored_pools: self.pool_mask(&def.favored_pools, at.field("favored_pools"), cx),
            favored_weight: def.favored_weight.0,
        }
    }

    fn nameless_maker(&self) -> MakerRecord {
        MakerRecord {
            id: String::new(),
            name: String::new(),
            changes: self.stats.unchanged(),
            base_draw: alias::table(self.def.bases.values().map(|base| base.weight.0).enumerate()),
            favored_pools: 0,
            favored_weight: 1.0,
        }
    }

    fn base(&mut self, id: &str, def: &'a GearBaseDef, at: Place<'a>, cx: &mut Context) -> BaseRecord {
        let pools = positions(&self.def.pools, "pool", &def.pools, at.field("pools"), cx);
        let changes = self.stats.of_base(def, at, cx);
        self.has_unknown_stat |= changes.gives.count_ones() as usize != def.stats.len();
        BaseRecord {
            id: id.into(),
            name: shown_name(&def.name, id, at, cx),
            weight: def.weight.0,
            weapon: def.weapon.as_ref().map(|weapon| cx.link(weapon)),
            changes,
            slots: members(&def.slots, at.field("slots"), cx, |id, accepts, at, cx| self.slot(id, accepts, at, cx)),
            pools: pools.into_iter().map(|pool| pool as u8).collect(),
            maker_draw: Vec::new(),
            carried: lower_carried(def.mass, def.kind.as_ref(), def.equip.as_ref(), at, cx),
        }
    }

    fn slot(&mut self, id: &str, accepts: &[String], at: Place, cx: &mut Context) -> SlotRecord {
        if accepts.is_empty() {
            cx.error(UNROLLABLE_GEAR, at, format!("no part fits slot {id:?}")).label("list at least one category");
        }
        let accepted = positions(&self.categories, "category of part", accepts, at, cx).into_iter().collect();
        SlotRecord { id: id.into(), part_draw: self.accepted.insert_full(accepted, ()).0 as u32 }
    }

    fn pool_mask(&self, pools: &[String], at: Place, cx: &mut Context) -> u64 {
        positions(&self.def.pools, "pool", pools, at, cx).into_iter().fold(0, |mask, pool| mask | 1 << pool)
    }
}

fn positions<T>(members: &IndexMap<String, T>, noun: &str, ids: &[String], at: Place, cx: &mut Context) -> Vec<usize> {
    check_unrepeated(ids.iter().map(String::as_str), at, cx);
    ids.iter().enumerate().filter_map(|(index, id)| position(members, noun, id, at.index(index), cx)).collect()
}

fn shown_name(name: &Option<String>, id: &str, at: Place, cx: &mut Context) -> String {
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
