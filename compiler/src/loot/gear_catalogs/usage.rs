//! Finds members of a catalog that are never rolled, or that do nothing when they are.

use std::collections::BTreeSet;

use fwc_runtime::loot::format::{BaseRecord, RollOperation, settle};

use super::stats::weapon_number;
use super::{GEAR_WEAPON_STAT, Lowered, NO_GEAR_EFFECT, Source};
use crate::loot::loot_tables::NEVER_DROPS;
use crate::prelude::*;

pub fn check(catalog: &Lowered, cx: &mut Context) {
    let Lowered { record, at, .. } = *catalog;
    let fitting: BTreeSet<_> = record.part_draws.iter().flatten().map(|entry| entry.value as usize).collect();
    for (_, part) in record.parts.iter().enumerate().filter(|(index, _)| !fitting.contains(index)) {
        let place = at.field("parts").field(&part.id).field("category");
        cx.warning(NEVER_DROPS, place, format!("part {:?} can never drop", part.id))
            .label("no slot accepts this category");
    }
    let used: BTreeSet<_> = record.bases.iter().flat_map(|base| drawn_pools(catalog, base)).collect();
    for (_, pool) in record.pools.iter().enumerate().filter(|(index, _)| !used.contains(index)) {
        cx.warning(NEVER_DROPS, at.field("pools").field(&pool.id).key(), format!("pool {:?} can never drop", pool.id))
            .help("it needs a base that lists it, and a rarity that brings affixes and does not rule it out");
    }
    let mut is_reported = vec![false; record.affixes.len()];
    for base in &record.bases {
        let affixes = affixes_of(catalog, base);
        let can_have = check_additions(catalog, base, &affixes, cx);
        for affix in affixes {
            if !is_reported[affix] {
                is_reported[affix] = report_idle_multiplier(catalog, base, affix, &can_have, cx);
            }
        }
        check_rounding(catalog, base, cx);
    }
}

/// The pools that some rarity draws from for this base.
fn drawn_pools(catalog: &Lowered, base: &BaseRecord) -> impl Iterator<Item = usize> {
    let rarities = catalog.record.rarities.iter().filter(|rarity| rarity.max_affixes > 0 && rarity.fallback.is_none());
    let pools = base.pools.iter().map(|pool| usize::from(*pool));
    pools.filter(move |pool| rarities.clone().any(|rarity| !rarity.barred_pools.contains(*pool)))
}

/// Every affix that this base can have, from its pools or its uniques.
fn affixes_of(catalog: &Lowered, base: &BaseRecord) -> Vec<usize> {
    let record = catalog.record;
    let pooled = drawn_pools(catalog, base).flat_map(|pool| &record.pools[pool].affix_draw).map(|entry| entry.value);
    let of_uniques = base.uniques.iter().map(|unique| record.uniques[usize::from(*unique)].affixes);
    pooled.chain(of_uniques.flat_map(|run| run.start..run.end)).map(|affix| affix as usize).collect()
}

/// Reports additions that would alone become a number of the weapon, and says which stats the base can have.
fn check_additions(catalog: &Lowered, base: &BaseRecord, affixes: &[usize], cx: &mut Context) -> Vec<bool> {
    let Lowered { record, stats, at } = *catalog;
    let mut can_have = vec![false; stats.len()];
    for stat in base.changes.given() {
        can_have[stat] = true;
    }
    let mut add = |source: Source, stat: usize| {
        if !can_have[stat]
            && base.weapon.is_some()
            && let Some(number) = weapon_number(&record.stats[stat])
        {
            let (noun, id) = catalog.name_of(source);
            let message = format!("{noun} {id:?} adds to {:?}, which base {:?} lacks", stats[stat], base.id);
            cx.error(GEAR_WEAPON_STAT, at.field("bases").field(&base.id).field("stats"), message)
                .also(catalog.change_place(source, stat), format!("this alone would become the weapon's `{number:?}`"))
                .help(format!("give the base a value for it, or keep the {noun} off this base"));
        }
        can_have[stat] = true;
    };
    for entry in base.slots.iter().flat_map(|slot| &record.part_draws[slot.part_draw as usize]) {
        let part = entry.value as usize;
        record.parts[part].changes.given().for_each(|stat| add(Source::Part(part), stat));
    }
    for maker in base.maker_draw.iter().map(|entry| entry.value as usize) {
        record.makers[maker].changes.given().for_each(|stat| add(Source::Maker(maker), stat));
    }
    for &affix in affixes {
        for roll in record.affixes[affix].rolls.iter().filter(|roll| roll.operation == RollOperation::Add) {
            add(Source::Affix(affix), roll.stat.into());
        }
    }
    can_have
}

/// Warns if an affix multiplies a stat that the base never has, and says whether it did.
fn report_idle_multiplier(
    catalog: &Lowered,
    base: &BaseRecord,
    affix: usize,
    can_have: &[bool],
    cx: &mut Context,
) -> bool {
    let record = &catalog.record.affixes[affix];
    let mut multipliers = record.rolls.iter().filter(|roll| roll.operation == RollOperation::Multiply);
    let Some(roll) = multipliers.find(|roll| !can_have[usize::from(roll.stat)]) else { return false };
    let stat = catalog.stats[usize::from(roll.stat)];
    let (place, what) = if record.rolls.len() == 1 {
        (catalog.affix_place(affix).field("stat"), "does nothing".into())
    } else {
        (catalog.affix_place(affix).field("stats").field(stat).key(), format!("does nothing to {stat:?}"))
    };
    let finding = cx.warning(NO_GEAR_EFFECT, place, format!("affix {:?} {what} on base {:?}", record.id, base.id));
    finding.label("that base never has this stat to multiply");
    if catalog.record.pools.get(usize::from(record.pool)).is_some() {
        finding.also(catalog.at.field("bases").field(&base.id).field("pools"), "it draws from these pools");
    }
    finding.help("to multiply the wearer's stat, use `MultiplyWearer`");
    true
}

fn check_rounding(catalog: &Lowered, base: &BaseRecord, cx: &mut Context) {
    let Lowered { record, stats, at } = *catalog;
    for index in base.changes.given() {
        let (id, stat, own) = (stats[index], &record.stats[index], base.changes.of(index).add);
        if own != 0.0 && !stat.by_level && settle(own, stat.grid, f64::MIN, f64::MAX) == 0.0 {
            let place = at.field("bases").field(&base.id).field("stats").field(id);
            cx.warning(NO_GEAR_EFFECT, place, format!("{own} is rounded to 0"))
                .also(at.field("stats").field(id).field("decimals"), "give the stat more decimals");
        }
    }
}
