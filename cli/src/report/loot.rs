//! The ranges of generated gear.

use std::collections::BTreeMap;

use fwc_runtime::combat::Stat;
use fwc_runtime::loot::{GearCatalog, PinnedCatalog, RangeFinder};
use fwc_runtime::{Bundle, Error};
use serde_json::{Value, json};

use super::short;
use crate::figures::map_in_batches;

/// This keeps the page to a few megabytes.
const MAX_BASES: usize = 1000;
/// Bases times rarities times levels. Each is a search through a base's parts and affixes.
const MAX_RANGES: usize = 3000;

/// Every item level if the budget allows, and otherwise evenly spaced ones and those that were asked for.
/// Where the level changes nothing, one is enough.
fn item_levels(catalog: &GearCatalog, finder: &RangeFinder, bases: usize, wanted: &[u32]) -> Vec<u32> {
    if finder.turning_levels().len() == 1 {
        return vec![1];
    }
    let last = catalog.max_level();
    let count = (MAX_RANGES / (bases * catalog.rarities().len()).max(1)).clamp(3, 200) as u32;
    let spaced = (1..last).step_by(last.div_ceil(count - 1).max(1) as usize);
    let mut levels: Vec<_> = spaced.chain([last]).chain(wanted.iter().map(|level| last.min(*level))).collect();
    levels.sort_unstable();
    levels.dedup();
    levels
}

/// What one chart covers: a base with its ordinary rarities, or a unique.
struct Subject<'a> {
    name: String,
    rarities: Vec<(&'a str, PinnedCatalog)>,
}

fn subjects(catalog: &GearCatalog) -> Result<Vec<Subject<'_>>, Error> {
    let record = catalog.record();
    let mut subjects = Vec::new();
    for base in catalog.bases() {
        let pinned = catalog.pin().base(base)?;
        let ordinary = record.rarities.iter().filter(|rarity| rarity.fallback.is_none()).map(|rarity| &*rarity.id);
        let rarities = ordinary.map(|rarity| Ok((rarity, pinned.clone().rarity(rarity)?)));
        subjects.push(Subject { name: base.into(), rarities: rarities.collect::<Result<_, Error>>()? });
    }
    for unique in record.uniques.iter() {
        let rarities = vec![(&*record.rarities[unique.rarity()].id, catalog.pin().unique(&unique.id)?)];
        subjects.push(Subject { name: format!("{} (unique)", unique.id), rarities });
    }
    Ok(subjects)
}

pub fn gear(bundle: &Bundle, wanted_levels: &[u32]) -> Result<Value, Error> {
    let catalogs: Vec<GearCatalog> = bundle.all().collect();
    let subjects = catalogs.iter().map(subjects).collect::<Result<Vec<_>, _>>()?;
    let count = subjects.iter().map(Vec::len).sum();
    let mut charts = Vec::new();
    for (catalog, subjects) in catalogs.iter().zip(&subjects) {
        let finder = RangeFinder::new(catalog);
        let levels = item_levels(catalog, &finder, count, wanted_levels);
        let prefix = if catalogs.len() > 1 { format!("{}: ", catalog.id()) } else { String::new() };
        let chart = |Subject { name, rarities }: &Subject| {
            let mut chart = json!({ "name": format!("{prefix}{name}"), "levels": levels });
            chart["rarities"] = rarities.iter().map(|(id, _)| *id).collect();
            chart["stats"] = stats(bundle, &finder, rarities, &levels)?;
            Ok::<_, Error>(chart)
        };
        for chart in map_in_batches(subjects.iter().take(MAX_BASES - charts.len()), chart) {
            charts.push(chart?);
        }
    }
    let omitted = (count > MAX_BASES)
        .then(|| format!("To keep the page small, this has the first {MAX_BASES} of {count} bases and uniques."));
    Ok(Value::from_iter([("bases", Value::from(charts)), ("omitted", omitted.into())]))
}

/// Each stat's range, by level and then rarity.
fn stats(
    bundle: &Bundle,
    finder: &RangeFinder,
    rarities: &[(&str, PinnedCatalog)],
    levels: &[u32],
) -> Result<Value, Error> {
    let mut stats = BTreeMap::new();
    for (row, level) in levels.iter().enumerate() {
        for (column, (_, pinned)) in rarities.iter().enumerate() {
            let own = finder.stats(pinned, *level, None).into_iter().map(|(stat, range)| ((stat, ""), range));
            let wearer = finder.wearer_multipliers(pinned, *level, None).into_iter();
            for (key, range) in own.chain(wearer.map(|(stat, range)| ((stat, " (multiplies the wearer's)"), range))) {
                let ranges = stats.entry(key).or_insert_with(|| vec![vec![Value::Null; rarities.len()]; levels.len()]);
                ranges[row][column] = vec![short(*range.start()), short(*range.end())].into();
            }
        }
    }
    let stat = |((stat, note), ranges): ((_, &str), Vec<Vec<Value>>)| {
        let name = format!("{}{note}", bundle.get::<Stat>(stat)?.name());
        Ok(Value::from_iter([("name", Value::from(name)), ("ranges", ranges.into())]))
    };
    stats.into_iter().map(stat).collect()
}
