//! The ranges of generated gear.

use std::collections::BTreeMap;

use fwc_runtime::loot::{GearCatalog, PinnedCatalog};
use fwc_runtime::{Bundle, Error};
use serde_json::{Value, json};

use super::short;

/// This keeps the page to a few megabytes.
const MAX_BASES: usize = 1000;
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

/// What one chart covers: a base with its ordinary rarities, or a unique.
struct Subject<'a> {
    catalog: &'a GearCatalog,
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
        subjects.push(Subject { catalog, name: base.into(), rarities: rarities.collect::<Result<_, Error>>()? });
    }
    for unique in record.uniques.iter() {
        let rarities = vec![(&*record.rarities[unique.rarity()].id, catalog.pin().unique(&unique.id)?)];
        subjects.push(Subject { catalog, name: format!("{} (unique)", unique.id), rarities });
    }
    Ok(subjects)
}

pub fn gear(bundle: &Bundle, wanted_levels: &[u32]) -> Result<Value, Error> {
    let catalogs: Vec<GearCatalog> = bundle.all().collect();
    let mut all = Vec::new();
    for catalog in &catalogs {
        all.extend(subjects(catalog)?);
    }
    let mut charts = Vec::new();
    for Subject { catalog, name, rarities } in all.iter().take(MAX_BASES) {
        let levels = item_levels(catalog, all.len(), wanted_levels);
        let mut stats = BTreeMap::new();
        for (row, level) in levels.iter().enumerate() {
            for (column, (_, pinned)) in rarities.iter().enumerate() {
                let own = pinned.stat_ranges(*level).into_iter().map(|(stat, range)| ((stat, ""), range));
                let wearer = pinned.wearer_multiplier_ranges(*level).into_iter();
                for (key, range) in own.chain(wearer.map(|(stat, range)| ((stat, " (multiplies the wearer's)"), range)))
                {
                    let ranges =
                        stats.entry(key).or_insert_with(|| vec![vec![Value::Null; rarities.len()]; levels.len()]);
                    ranges[row][column] = json!([short(*range.start()), short(*range.end())]);
                }
            }
        }
        let stats = stats.into_iter().map(|((stat, note), ranges)| {
            Ok(json!({ "name": format!("{}{note}", bundle.get(stat)?.name()), "ranges": ranges }))
        });
        charts.push(json!({
            "name": if catalogs.len() > 1 { format!("{}: {name}", catalog.id()) } else { name.clone() },
            "rarities": rarities.iter().map(|(id, _)| *id).collect::<Value>(),
            "levels": levels,
            "stats": stats.collect::<Result<Value, Error>>()?,
        }));
    }
    let omitted = (all.len() > MAX_BASES)
        .then(|| format!("To keep the page small, this has the first {MAX_BASES} of {} bases and uniques.", all.len()));
    Ok(json!({ "bases": charts, "omitted": omitted }))
}
