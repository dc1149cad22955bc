//! XP curves, drop odds and gear.

use std::collections::BTreeMap;

use fwc_runtime::loot::{GearCatalog, LootTable, Looter, Outcome, every_table_odds};
use fwc_runtime::progression::XpCurve;
use fwc_runtime::{Bundle, Error};
use serde_json::{Value, json};

use super::short;
use crate::figures::loot_levels;

/// These keep the page to a few megabytes.
const MOST_POINTS_A_CURVE: u32 = 200;
const MOST_ODDS: usize = 150_000;
const MOST_BASES: usize = 1000;

pub fn curves(bundle: &Bundle) -> Value {
    let curve = |curve: XpCurve| {
        let (first, last) = (curve.start_level(), curve.max_level());
        let levels = (first..last).step_by((last - first).div_ceil(MOST_POINTS_A_CURVE).max(1) as usize).chain([last]);
        json!({ "name": curve.id(), "levels": levels.map(|level| [level.into(), curve.total(level), curve.cost(level)]).collect::<Vec<_>>() })
    };
    bundle.all().map(curve).collect()
}

pub fn odds(bundle: &Bundle) -> Result<Value, Error> {
    let mut positions: BTreeMap<Outcome, usize> = BTreeMap::new();
    let (mut outcomes, mut levels, mut room, mut omitted) = (Vec::new(), Vec::new(), MOST_ODDS, None);
    for level in loot_levels(&[bundle]) {
        let mut rows = Vec::new();
        for (table, odds) in every_table_odds(bundle, &Looter::at_level(level)) {
            if rows.len() + odds.iter().len() > room {
                let id = bundle.id(table)?;
                omitted = Some(format!(
                    "To keep the page small, this stops before {id:?} at level {level}. `fwc query odds` gives any table."
                ));
                break;
            }
            let mut odds: Vec<_> = odds.iter().collect();
            odds.sort_by(|(_, a), (_, b)| b.at_least_one.total_cmp(&a.at_least_one));
            for (outcome, odds) in odds {
                let position = *positions.entry(outcome).or_insert(outcomes.len());
                if position == outcomes.len() {
                    outcomes.push(named(bundle, outcome)?);
                }
                // Rounding must not make a likely drop certain.
                let chance =
                    if odds.at_least_one > 0.999 { odds.at_least_one.into() } else { short(odds.at_least_one) };
                rows.push(json!([
                    table.index(),
                    position,
                    chance,
                    short(odds.expected),
                    odds.rolls_for(0.95),
                    odds.guaranteed_within
                ]));
            }
        }
        room -= rows.len();
        levels.push(json!({ "level": level, "odds": rows }));
        if omitted.is_some() {
            break;
        }
    }
    let tables: Value = bundle.all().map(|table: LootTable| Value::from(table.id())).collect();
    Ok(json!({ "tables": tables, "outcomes": outcomes, "levels": levels, "omitted": omitted }))
}

fn named(bundle: &Bundle, outcome: Outcome) -> Result<Value, Error> {
    let (id, name, kind): (_, String, _) = match outcome {
        Outcome::Item(item) => (bundle.id(item)?, bundle.get(item)?.name().into(), ""),
        Outcome::Currency(currency) => (bundle.id(currency)?, bundle.get(currency)?.name().into(), "currency"),
        Outcome::Gear(catalog) => (bundle.id(catalog)?, format!("any {}", bundle.id(catalog)?), "gear"),
        Outcome::GearOfRarity(catalog, rarity) => {
            let (id, catalog) = (bundle.id(catalog)?, bundle.get(catalog)?);
            (id, format!("{} {id}", catalog.rarities().nth(rarity).unwrap_or_default()), "gear")
        }
        _ => ("", format!("{outcome:?}"), ""),
    };
    Ok(json!({ "id": id, "name": name, "kind": kind }))
}

pub fn gear(bundle: &Bundle) -> Result<Value, Error> {
    let catalogs: Vec<GearCatalog> = bundle.all().collect();
    let bases: Vec<_> = catalogs.iter().flat_map(|catalog| catalog.bases().map(move |base| (catalog, base))).collect();
    let base = |&(catalog, base): &(&GearCatalog, &str)| {
        let mut levels = vec![1, catalog.max_level().div_ceil(2), catalog.max_level()];
        levels.dedup();
        let mut stats = BTreeMap::new();
        for (row, level) in levels.iter().enumerate() {
            for (column, rarity) in catalog.rarities().enumerate() {
                for (stat, range) in catalog.pin().base(base)?.rarity(rarity)?.stat_ranges(*level) {
                    let ranges = stats
                        .entry(stat)
                        .or_insert_with(|| vec![vec![Value::Null; catalog.rarities().len()]; levels.len()]);
                    ranges[row][column] = json!([short(*range.start()), short(*range.end())]);
                }
            }
        }
        let stats =
            stats.into_iter().map(|(stat, ranges)| Ok(json!({ "name": bundle.get(stat)?.name(), "ranges": ranges })));
        Ok(json!({
            "name": if catalogs.len() > 1 { format!("{}: {base}", catalog.id()) } else { base.into() },
            "rarities": catalog.rarities().collect::<Value>(), "levels": levels, "stats": stats.collect::<Result<Value, Error>>()?,
        }))
    };
    let omitted = (bases.len() > MOST_BASES)
        .then(|| format!("To keep the page small, this has the first {MOST_BASES} of {} bases.", bases.len()));
    Ok(
        json!({ "bases": bases.iter().take(MOST_BASES).map(base).collect::<Result<Value, Error>>()?, "omitted": omitted }),
    )
}
