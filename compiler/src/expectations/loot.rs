//! Measures of loot and progression.

use fwc_runtime::Handle;
use fwc_runtime::combat::Stat;
use fwc_runtime::loot::{GearCatalog, LootTable, Looter, Odds, Outcome, sources};
use fwc_runtime::missions::{Flag, Mission};
use fwc_runtime::progression::XpCurve;
use fwc_schemas::Ref;
use fwc_schemas::combat::StatDef;
use fwc_schemas::expectations::{Level, Prize, Roll};
use fwc_schemas::loot::{GearCatalogDef, LootTableDef};
use fwc_schemas::missions::MissionDef;

use super::BAD_EXPECTATION;
use super::figure::{Gauge, Reading};
use crate::diagnostics::suggest;

/// The gear that a `GearStat` measures.
pub struct GearFilter<'a> {
    pub base: Option<&'a str>,
    pub rarity: Option<&'a str>,
    pub unique: Option<&'a str>,
    pub level: u32,
}

impl Gauge<'_, '_> {
    pub fn rolls(&mut self, roll: &Roll, noun: &str, figure: fn(Odds) -> Option<f64>) -> Option<Vec<Reading>> {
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
        let odds = match &roll.table {
            Some(table) => {
                let (table, _): (LootTable, _) = self.one(table)?;
                vec![(table.handle(), table.odds(&looter).of(outcome))]
            }
            None => sources(bundle, outcome, &looter),
        };
        let level = if roll.level > 1 { format!(" at level {}", roll.level) } else { String::new() };
        let values: Vec<_> = roll.inputs.iter().map(|(input, value)| format!("{input:?} at {}", value.0)).collect();
        let values =
            if values.is_empty() { String::new() } else { format!(" with {}", suggest::listed(values, "and")) };
        let reading = |(table, odds): (Handle<LootTable>, Odds)| {
            let what = format!("the {noun} {prize} from {:?}{level}{values}", bundle.id(table).ok()?);
            let place = self.cx.place_at::<LootTableDef>(table.index()).key().span();
            Some(Reading { never: "endless (it cannot drop)", ..Reading::new(what, figure(odds), place) })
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
        let GearFilter { base, rarity, unique, level } = filter;
        let (catalog, place): (GearCatalog, _) = self.one(id)?;
        let handle: Handle<Stat> = self.bundle.find(stat.id()).ok()?;
        if let Some(base) = base.filter(|base| !catalog.bases().any(|known| known == *base)) {
            return self.lacks(self.at.field("base"), id.id(), "base", base, catalog.bases());
        }
        if let Some(rarity) = rarity.filter(|rarity| !catalog.rarities().any(|known| known == *rarity)) {
            return self.lacks(self.at.field("rarity"), id.id(), "rarity", rarity, catalog.rarities());
        }
        if let Some(unique) = unique.filter(|unique| !catalog.uniques().any(|known| known == *unique)) {
            return self.lacks(self.at.field("unique"), id.id(), "unique", unique, catalog.uniques());
        }
        if level > catalog.max_level() {
            self.cx.error(
                BAD_EXPECTATION,
                self.at.field("level"),
                format!("the gear of {id:?} goes up to level {}", catalog.max_level()),
            );
            return None;
        }
        let mut readings = Vec::new();
        for base in catalog.bases().filter(|known| base.is_none_or(|base| base == *known)) {
            for rarity in catalog.rarities().filter(|known| rarity.is_none_or(|rarity| rarity == *known)) {
                let pinned = unique.map_or(Ok(catalog.pin()), |unique| catalog.pin().unique(unique));
                // Not every base has a unique of each rarity.
                let Ok(pinned) = pinned.and_then(|it| it.base(base)).and_then(|it| it.rarity(rarity)) else { continue };
                let ranges = if is_wearer { pinned.wearer_multiplier_ranges(level) } else { pinned.stat_ranges(level) };
                let Some((_, range)) = ranges.into_iter().find(|(own, _)| *own == handle) else { continue };
                let gear = unique.map_or_else(|| format!("{rarity:?} {base:?}"), |unique| format!("unique {unique:?}"));
                let what = if is_wearer { format!("multiplier on the wearer's {stat:?}") } else { format!("{stat:?}") };
                for (end, value) in [("least", *range.start()), ("most", *range.end())] {
                    readings.push(Reading::new(format!("the {end} {what} of {gear} at level {level}"), value, place));
                }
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
