//! The ranges of generated gear.

use std::collections::BTreeMap;

use fwc_runtime::loot::GearCatalog;
use fwc_runtime::{Bundle, Error};
use serde_json::{Value, json};

use super::short;

/// This keeps the page to a few megabytes.
const MOST_BASES: usize = 1000;
/// Bases times rarities times levels. Each is a search through a base's parts and affixes.
const MAX_RANGES: usize = 3000;

/// Every item level if the budget allows, and otherwise evenly spaced ones and those that were asked for.
fn item_levels(catalog: &GearCatalog, bases: usize, wanted: &[u32]) -> Vec<u32> {
    let last = catalog.max_level();
    let count = (MAX_RANGES / (bases * catalog.rarities().len()).max(1)).clamp(3, 200) as u32;
    let spaced = (1..last).step_by(last.div_ceil(count - 1).max(1) as usize);
    let mut levels: Vec<_> = spaced.chain([last]).chain(wanted.iter().map(|level| last.min(*level))).collect();
    levels.sort_unstable();
    levels.dedup();
    levels
}

pub fn gear(bundle: &Bundle, wanted_levels: &[u32]) -> Result<Value, Error> {
    let catalogs: Vec<GearCatalog> = bundle.all().collect();
    let bases: Vec<_> = catalogs.iter().flat_map(|catalog| catalog.bases().map(move |base| (catalog, base))).collect();
    let base = |&(catalog, base): &(&GearCatalog, &str)| {
        let levels = item_levels(catalog, bases.len(), wanted_levels);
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
