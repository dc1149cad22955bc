//! Finds members of a catalog that are never rolled, or that do nothing when they are.

use fwc_runtime::loot::format::{AffixRecord, BaseRecord, settle};

use super::stats::weapon_number;
use super::{GEAR_WEAPON_STAT, Lowered, NO_GEAR_EFFECT};
use crate::loot::loot_tables::NEVER_DROPS;
use crate::prelude::*;

pub fn check(catalog: &Lowered, cx: &mut Context) {
    let Lowered { record, at, .. } = *catalog;
    let mut fits_a_slot = vec![false; record.parts.len()];
    record.part_draws.iter().flatten().for_each(|entry| fits_a_slot[entry.value as usize] = true);
    for (part, _) in record.parts.iter().zip(fits_a_slot).filter(|(_, fits)| !fits) {
        cx.warning(
            NEVER_DROPS,
            at.field("parts").field(&part.id).field("category"),
            format!("part {:?} can never drop", part.id),
        )
        .label("no slot accepts this category");
    }
    let used = record.bases.iter().fold(0, |used, base| used | catalog.pools_of(base));
    for (_, pool) in record.pools.iter().enumerate().filter(|(index, _)| used >> index & 1 == 0) {
        cx.warning(NEVER_DROPS, at.field("pools").field(&pool.id).key(), format!("pool {:?} can never drop", pool.id))
            .help("it needs a base that lists it, and a rarity that brings affixes and does not rule it out");
    }
    let mut is_reported = vec![false; record.affixes.len()];
    for base in &record.bases {
        check_base(catalog, base, &mut is_reported, cx);
    }
}

fn check_base(catalog: &Lowered, base: &BaseRecord, is_reported: &mut [bool], cx: &mut Context) {
    let Lowered { record, stats, at } = *catalog;
    let base_at = at.field("bases").field(&base.id);
    let pools = catalog.pools_of(base);
    let affixes = || record.affixes.iter().enumerate().filter(|(_, affix)| pools >> affix.pool & 1 == 1);
    let parts = base.slots.iter().flat_map(|slot| &record.part_draws[slot.part_draw as usize]);
    let parts = parts.map(|entry| &record.parts[entry.value as usize]).map(|it| ("part", &it.id, it.changes.gives));
    let makers = base.maker_draw.iter().map(|entry| &record.makers[entry.value as usize]);
    let adders = parts
        .chain(makers.map(|it| ("maker", &it.id, it.changes.gives)))
        .chain(affixes().map(|(_, it)| ("affix", &it.id, u32::from(!it.multiplies) << it.stat)));

    let mut can_have = base.changes.gives;
    for (noun, id, gives) in adders {
        let new = gives & !can_have;
        can_have |= gives;
        for stat in (0..stats.len()).filter(|stat| new >> stat & 1 == 1 && base.weapon.is_some()) {
            let Some(number) = weapon_number(&record.stats[stat]) else { continue };
            let message = format!("{noun} {id:?} adds to {:?}, which base {:?} lacks", stats[stat], base.id);
            cx.error(GEAR_WEAPON_STAT, base_at.field("stats"), message)
                .also(
                    catalog.change_place(noun, id, stat),
                    format!("this alone would become the weapon's `{number:?}`"),
                )
                .help(format!("give the base a value for it, or keep the {noun} off this base"));
        }
    }
    for (index, affix) in affixes().filter(|(_, affix)| can_have >> affix.stat & 1 == 0) {
        if !std::mem::replace(&mut is_reported[index], true) {
            let message = format!("affix {:?} does nothing on base {:?}", affix.id, base.id);
            cx.warning(NO_GEAR_EFFECT, catalog.affix_place(affix).field("stat"), message)
                .label("that base never has this stat to multiply")
                .also(base_at.field("pools"), "it draws from these pools");
        }
    }
    for (index, (id, stat)) in stats.iter().zip(&record.stats).enumerate() {
        let own = base.changes.of(index);
        if own.add != 0.0 && !stat.by_level && settle(own.add, stat.grid, f64::MIN, f64::MAX) == 0.0 {
            cx.warning(NO_GEAR_EFFECT, base_at.field("stats").field(id), format!("{} is rounded to 0", own.add))
                .also(at.field("stats").field(id).field("decimals"), "give the stat more decimals");
        }
    }
}

impl<'a> Lowered<'a> {
    /// The pools that some rarity draws from for this base.
    fn pools_of(&self, base: &BaseRecord) -> u64 {
        let rarities = self.record.rarities.iter().filter(|rarity| rarity.max_affixes > 0);
        base.pools.iter().fold(0, |mask, pool| mask | 1 << pool) & rarities.fold(0, |mask, rarity| mask | rarity.pools)
    }

    pub(super) fn affix_place(&self, affix: &AffixRecord) -> Place<'a> {
        self.at.field("pools").field(&self.record.pools[usize::from(affix.pool)].id).field(&affix.id)
    }

    /// Where a "part", a "maker" or an "affix" says what it does to a stat.
    pub(super) fn change_place(&self, noun: &str, id: &str, stat: usize) -> Place<'a> {
        match self.record.affixes.iter().find(|affix| noun == "affix" && affix.id == id) {
            Some(affix) => self.affix_place(affix).field("roll"),
            None => self.at.field(&format!("{noun}s")).field(id).field("modifiers").field(self.stats[stat]),
        }
    }
}
