//! The stats that a catalog declares, and changes to them.

use std::cell::Cell;

use foldhash::HashMap;
use fwc_runtime::combat::WeaponNumber;
use fwc_runtime::loot::format::{Changes, GearStatRecord, StatChange, settle};
use fwc_schemas::Ref;
use fwc_schemas::combat::{Modifiers, StatDef};
use fwc_schemas::loot::{GearBaseDef, GearCatalogDef, GearStatDef, StatScaling};

use super::GEAR_WEAPON_STAT;
use crate::combat::weapons::{lacks, number};
use crate::diagnostics::codes::{OUT_OF_RANGE, UNKNOWN_ID};
use crate::loot::check_ascending;
use crate::prelude::*;

/// A catalog's stats, in id order.
pub struct Stats<'a> {
    pub ids: Vec<&'a str>,
    pub records: Vec<GearStatRecord>,
    positions: HashMap<&'a str, usize>,
    at: Place<'a>,
    /// False when one is not a stat at all, and so may be a slip for any other.
    are_all_known: bool,
    has_unknown_use: Cell<bool>,
}

impl<'a> Stats<'a> {
    pub fn lower(def: &'a GearCatalogDef, at: Place<'a>, cx: &mut Context) -> Self {
        let at = at.field("stats");
        let lower = |(id, stat): (&'a Ref<StatDef>, _)| (id.id(), lower_stat(id, stat, at.field(id.id()), cx));
        let mut stats: Vec<_> = def.stats.iter().map(lower).collect();
        for (index, (id, stat)) in stats.iter().enumerate().filter(|(_, (_, stat))| stat.weapon.is_some()) {
            if let Some((first, _)) = stats[..index].iter().find(|(_, first)| first.weapon == stat.weapon) {
                let message = format!("stats {first:?} and {id:?} set the same number of a weapon");
                cx.error(GEAR_WEAPON_STAT, at.field(id).field("weapon"), message)
                    .also(at.field(first).field("weapon"), "first set here");
            }
        }
        stats.sort_by_key(|(_, stat)| stat.stat);
        let (ids, records): (Vec<_>, _) = stats.into_iter().unzip();
        let positions = ids.iter().copied().zip(0..).collect();
        let are_all_known = def.stats.keys().all(|stat| cx.index(stat).is_some());
        Self { ids, records, positions, at, are_all_known, has_unknown_use: Cell::new(false) }
    }

    /// Whether a member has named a stat that is not among these.
    pub fn has_unknown_use(&self) -> bool {
        self.has_unknown_use.get()
    }

    /// Where a stat is in the catalog, reporting one that it does not declare.
    pub fn position(&self, stat: &Ref<StatDef>, at: Place, cx: &mut Context) -> Option<usize> {
        let position = self.positions.get(stat.id()).copied();
        if position.is_none() {
            self.has_unknown_use.set(true);
        }
        if cx.index(stat).is_some() && position.is_none() && self.are_all_known {
            cx.error(UNKNOWN_ID, at, format!("the catalog does not declare stat {stat:?}"))
                .also(self.at, "its stats are declared here")
                .help(format!("add `{stat:?}: (scales: Fixed)` to them, or another way of scaling"));
        }
        position
    }

    pub fn unchanged(&self) -> Changes {
        Changes::none(self.ids.len())
    }

    /// For a part or a maker at `at`.
    pub fn of_modifiers(&self, modifiers: &Modifiers, at: Place, cx: &mut Context) -> Changes {
        let mut changes = self.unchanged();
        for (stat, modifier) in modifiers.iter() {
            let Some(stat) = self.position(stat, at.field("modifiers").field(stat.id()).key(), cx) else { continue };
            changes.set(stat, StatChange { add: modifier.add.0, multiply: modifier.multiply.0 }, modifier.add.0 != 0.0);
        }
        changes
    }

    pub fn of_base(&self, base: &GearBaseDef, at: Place, cx: &mut Context) -> Changes {
        let template = base.weapon.as_ref().and_then(|weapon| Some((weapon, cx.def(weapon)?.0)));
        let mut changes = self.unchanged();
        for (id, value) in base.stats.iter() {
            let place = at.field("stats").field(id.id()).key();
            let Some(stat) = self.position(id, place, cx) else { continue };
            changes.set(stat, StatChange::adding(value.0), true);
            if let Some((number, (weapon, template))) = weapon_number(&self.records[stat]).zip(template)
                && let Some(lack) = lacks(template, number)
            {
                cx.error(
                    GEAR_WEAPON_STAT,
                    place,
                    format!("stat {id:?} sets `{number:?}`, but weapon {weapon:?} {lack}"),
                )
                .also(at.field("weapon"), "the base fires as this weapon");
            }
        }
        changes
    }
}

pub fn weapon_number(stat: &GearStatRecord) -> Option<WeaponNumber> {
    stat.weapon.map(|number| WeaponNumber::ALL[usize::from(number)])
}

fn lower_stat(id: &Ref<StatDef>, def: &GearStatDef, at: Place, cx: &mut Context) -> GearStatRecord {
    let weapon = def.weapon.map(number);
    let whole = weapon.filter(|number| number.is_whole());
    if let (Some(number), Some(1..)) = (whole, def.decimals) {
        cx.error(
            GEAR_WEAPON_STAT,
            at.field("decimals"),
            format!("`{number:?}` is a whole number, so it has no decimals"),
        )
        .label("write 0, or leave this out");
    }
    let decimals = def.decimals.or(whole.map(|_| 0));
    let grid = decimals.map_or(0.0, |decimals| 10u32.pow(decimals).into());
    let (min, max) = (def.min.map_or(f64::MIN, |min| min.0), def.max.map_or(f64::MAX, |max| max.0));
    check_ascending(("min", min), ("max", max), at, cx);
    for (field, bound) in [("min", min), ("max", max)] {
        if let Some(decimals) = decimals.filter(|_| settle(bound, grid, f64::MIN, f64::MAX) != bound) {
            let message = format!("`{field}` is {bound}, but the stat is rounded to {decimals} decimal places");
            cx.error(OUT_OF_RANGE, at.field(field), message);
        }
    }
    GearStatRecord {
        stat: cx.link(id),
        by_level: matches!(def.scales, StatScaling::Level | StatScaling::LevelAndRarity),
        by_rarity: matches!(def.scales, StatScaling::Rarity | StatScaling::LevelAndRarity),
        weapon: weapon.map(|number| number as u8),
        grid,
        min,
        max,
    }
}
