//! Measures of loot and progression.

use fwc_runtime::Handle;
use fwc_runtime::combat::Stat;
use fwc_runtime::loot::{GearCatalog, LootTable, Looter, Odds, Outcome, PinnedCatalog, RangeFinder, Reads, sources};
use fwc_runtime::missions::{Flag, Mission};
use fwc_runtime::progression::XpCurve;
use fwc_schemas::Ref;
use fwc_schemas::combat::StatDef;
use fwc_schemas::expectations::{Level, Prize, Roll};
use fwc_schemas::loot::GearCatalogDef;
use fwc_schemas::missions::MissionDef;
use rayon::prelude::*;

use super::BAD_EXPECTATION;
use super::figure::{Gauge, Reading};
use crate::diagnostics::suggest;
use crate::measure::{AnyHandle, GearFilter, loot_dependencies};

impl Gauge<'_, '_> {
    pub fn rolls(&mut self, roll: &Roll, noun: &str, figure: impl Fn(Odds) -> Option<f64>) -> Option<Vec<Reading>> {
        let bundle = self.bundle;
        let (outcome, prize) = match &roll.drop {
            Prize::Item(item) => (Outcome::Item(bundle.find(item.id()).ok()?), format!("{item:?}")),
            Prize::Currency(currency) => (Outcome::Currency(bundle.find(currency.id()).ok()?), format!("{currency:?}")),
            Prize::Gear { catalog, rarity, unique } => {
                self.gear_prize(catalog, rarity.as_deref(), unique.as_deref())?
            }
        };
        let flags: Vec<Handle<Flag>> =
            roll.flags.iter().map(|flag| bundle.find(flag.id()).ok()).collect::<Option<_>>()?;
        let is_set = |flag| flags.contains(&flag);
        let inputs = roll.inputs.iter().map(|(input, value)| Some((bundle.find(input.id()).ok()?, value.0)));
        let inputs: Vec<_> = inputs.collect::<Option<_>>()?;
        let looter = Looter::at_level(roll.level).flags(&is_set).inputs(&inputs);
        let tables: Vec<LootTable> = self.each(&roll.table)?.into_iter().map(|(table, _)| table).collect();
        self.read(loot_dependencies(&tables, &Reads::of(bundle, tables.iter().cloned())));
        let odds = match (&roll.table, &tables[..]) {
            (Some(_), [table]) => vec![(table.handle(), table.odds(&looter).of(outcome))],
            _ => sources(bundle, outcome, &looter),
        };
        let level = if roll.level > 1 { format!(" at level {}", roll.level) } else { String::new() };
        let values: Vec<_> = roll.inputs.iter().map(|(input, value)| format!("{input:?} at {}", value.0)).collect();
        let values =
            if values.is_empty() { String::new() } else { format!(" with {}", suggest::listed(values, "and")) };
        let reading = |(table, odds): (Handle<LootTable>, Odds)| {
            let what = format!("the {noun} {prize} from {:?}{level}{values}", bundle.id(table).ok()?);
            Some(Reading {
                never: "endless (it cannot drop)",
                ..Reading::new(what, figure(odds), AnyHandle::from(table))
            })
        };
        odds.into_iter().map(reading).collect()
    }

    /// The outcome, and words for it.
    fn gear_prize(
        &mut self,
        id: &Ref<GearCatalogDef>,
        rarity: Option<&str>,
        unique: Option<&str>,
    ) -> Option<(Outcome, String)> {
        let (catalog, _): (GearCatalog, _) = self.one(id)?;
        let at = self.at.field("drop");
        match (rarity, unique) {
            (None, None) => Some((Outcome::Gear(catalog.handle()), format!("gear of {id:?}"))),
            (Some(rarity), None) => match catalog.of_rarity(rarity) {
                Ok(outcome) => Some((outcome, format!("{rarity:?} gear of {id:?}"))),
                Err(_) => self.lacks(at.field("rarity"), id.id(), "rarity", rarity, catalog.rarities()),
            },
            (None, Some(unique)) => match catalog.of_unique(unique) {
                Ok(outcome) => Some((outcome, format!("unique {unique:?} of {id:?}"))),
                Err(_) => self.lacks(at.field("unique"), id.id(), "unique", unique, catalog.uniques()),
            },
            (Some(_), Some(_)) => {
                self.cx.error(
                    BAD_EXPECTATION,
                    at.field("rarity"),
                    "a unique has its own rarity, so leave `rarity` out",
                );
                None
            }
        }
    }

    pub fn gear_stats(
        &mut self,
        id: &Ref<GearCatalogDef>,
        stat: &Ref<StatDef>,
        is_wearer: bool,
        filter: GearFilter,
    ) -> Option<Vec<Reading>> {
        let catalog = self.catalog(id, filter, self.at)?;
        let handle: Handle<Stat> = self.bundle.find(stat.id()).ok()?;
        let level = filter.level.unwrap_or(1);
        let finder = RangeFinder::new(&catalog);
        let range = |(base, pinned): &(&str, PinnedCatalog), rarity: &str| {
            // Not every base has a unique of each rarity.
            let pinned = pinned.clone().rarity(rarity).ok()?;
            let find = if is_wearer { RangeFinder::wearer_multipliers } else { RangeFinder::stats };
            let gear = filter.unique.map_or_else(|| format!("{rarity:?} {base:?}"), |it| format!("unique {it:?}"));
            Some((gear, find(&finder, &pinned, level, Some(handle)).pop()))
        };
        let rarities: Vec<_> = catalog.rarities().filter(|it| filter.rarity.is_none_or(|only| only == *it)).collect();
        let bases = filter.bases(&catalog);
        let ranges = bases.par_iter().flat_map_iter(|base| rarities.iter().filter_map(|rarity| range(base, rarity)));
        let ranges: Vec<_> = ranges.collect();
        if ranges.iter().all(|(_, range)| range.is_none()) {
            return Some(Vec::new());
        }

        let (what, without) = match is_wearer {
            true => (format!("multiplier on the wearer's {stat:?}"), 1.0),
            false => (format!("{stat:?}"), 0.0),
        };
        let reading = |end: &str, gear: &str, value: f64| {
            Reading::new(
                format!("the {end}{what} of {gear} at level {level}"),
                value,
                AnyHandle::from(catalog.handle()),
            )
        };
        let mut readings = Vec::new();
        for (gear, range) in ranges {
            if let Some((_, range)) = range {
                readings.extend([reading("least ", &gear, *range.start()), reading("most ", &gear, *range.end())]);
            } else {
                let detail =
                    format!("no such roll has a {what}, which counts as {without}; name a `base` to leave it out");
                readings.push(Reading { details: vec![detail], ..reading("", &gear, without) });
            }
        }
        Some(readings)
    }

    pub fn levels(&mut self, Level { curve: named, level }: &Level, is_cost: bool) -> Option<Vec<Reading>> {
        let mut curves: Vec<(XpCurve, _)> = self.each(named)?;
        // The last level cannot be left, so it has no cost.
        let levels = |curve: &XpCurve| curve.start_level()..=curve.max_level() - u32::from(is_cost);
        if let (Some(id), [(curve, _)]) = (named, &curves[..])
            && !levels(curve).contains(level)
        {
            let (first, last) = levels(curve).into_inner();
            let which = if is_cost { "a cost for levels" } else { "levels" };
            self.cx.error(BAD_EXPECTATION, self.at.field("level"), format!("{id:?} has {which} {first} to {last}"));
            return None;
        }
        curves.retain(|(curve, _)| levels(curve).contains(level));
        let reading = |(curve, place): (XpCurve, _)| {
            let (words, xp) =
                if is_cost { ("cost of leaving", curve.cost(*level)) } else { ("total for", curve.total(*level)) };
            Reading::new(format!("the {words} level {level} of {:?}", curve.id()), xp as f64, place)
        };
        Some(curves.into_iter().map(reading).collect())
    }

    pub fn mission_xp(&mut self, mission: &Option<Ref<MissionDef>>) -> Option<Vec<Reading>> {
        let reading = |(mission, place): (Mission, _)| {
            Reading::new(format!("the reward of {:?}", mission.id()), mission.rewards().xp() as f64, place)
        };
        Some(self.each(mission)?.into_iter().map(reading).collect())
    }
}
