//! The consequences for the stats of generated gear.

use std::collections::BTreeMap;

use fwc_runtime::Bundle;
use fwc_runtime::loot::{GearCatalog, PinnedCatalog, RangeFinder, Reads};

use super::edits::Edits;
use super::samples::stat_id;
use super::{Consequence, Consequences, LEAST_STAT, MOST_STAT, Term, means, pairs};
use crate::figures::map_in_batches;

/// Bases times rarities times levels, for one catalog. Each is a search through a base's parts and affixes.
const MAX_RANGES: usize = 10_000;

pub fn compare(bundles: [&Bundle; 2], edits: &Edits, all: &mut Consequences) {
    for catalogs in pairs(bundles, GearCatalog::id) {
        let fields = edits.fields(catalogs[0].handle());
        let is_input_edited = edits.touch(Reads::of_catalog(&catalogs[0]).inputs.into_keys().map(Into::into));
        if !fields.is_empty() || is_input_edited {
            let found = ranges(&catalogs, fields, &mut all.omitted);
            all.found.extend(found);
            means::compare(&catalogs, fields, is_input_edited, all);
        }
    }
}

/// A base in one ordinary rarity, or a unique. The ids are those of the new catalog.
struct Subject<'a> {
    base: &'a str,
    rarity: &'a str,
    unique: Option<&'a str>,
    pinned: [PinnedCatalog; 2],
}

/// Those that the edited `fields` can reach.
fn subjects<'a>(catalogs: &'a [GearCatalog; 2], fields: &[&str]) -> Vec<Subject<'a>> {
    let (old, new) = (catalogs[0].record(), catalogs[1].record());
    let fields: Vec<_> = fields.iter().filter(|path| !path.ends_with(".weight")).collect();
    let reaches =
        |base: &str| fields.iter().any(|path| path.strip_prefix("bases.").is_none_or(|it| it.starts_with(base)));
    let mut subjects = Vec::new();
    for base in catalogs[0].bases().filter(|base| reaches(base)) {
        let ordinary = old.rarities.iter().filter(|rarity| rarity.fallback.is_none());
        subjects.extend(ordinary.filter_map(|rarity| {
            let [before, after] = catalogs.each_ref().map(|it| it.pin().base(base).ok()?.rarity(&rarity.id).ok());
            let (base, rarity) = (&new.bases[new.find_base(base)?].id, &new.rarities[new.find_rarity(&rarity.id)?].id);
            Some(Subject { base, rarity, unique: None, pinned: [before?, after?] })
        }));
    }
    subjects.extend(old.uniques.iter().filter(|unique| reaches(&old.bases[unique.base()].id)).filter_map(|unique| {
        let [before, after] = catalogs.each_ref().map(|it| it.pin().unique(&unique.id).ok());
        let unique = &new.uniques[new.find_unique(&unique.id)?];
        let (base, rarity) = (&new.bases[unique.base()].id, &new.rarities[unique.rarity()].id);
        Some(Subject { base, rarity, unique: Some(&unique.id), pinned: [before?, after?] })
    }));
    subjects
}

/// Each end of each stat that has moved, at the lowest level that shows it.
fn ranges(catalogs: &[GearCatalog; 2], fields: &[&str], omitted: &mut Vec<String>) -> Vec<Consequence> {
    let finders = catalogs.each_ref().map(RangeFinder::new);
    let subjects = subjects(catalogs, fields);
    let mut levels = Vec::from_iter(&finders[0].turning_levels() | &finders[1].turning_levels());
    let room = (MAX_RANGES / subjects.len().max(1)).max(2);
    if levels.len() > room {
        omitted.push("There were too many levels of gear to try them all, so other stats may have changed.".into());
        levels = (0..room).map(|nth| levels[nth * (levels.len() - 1) / (room - 1)]).collect();
    }
    let compare = |subject: &Subject| {
        let mut found = BTreeMap::new();
        for (&level, is_wearer) in levels.iter().flat_map(|level| [(level, false), (level, true)]) {
            let find = if is_wearer { RangeFinder::wearer_multipliers } else { RangeFinder::stats };
            let lacking = if is_wearer { 1.0 } else { 0.0 };
            let mut stats = BTreeMap::new();
            for side in 0..2 {
                for (stat, range) in find(&finders[side], &subject.pinned[side], level, None) {
                    let ends = stats.entry(stat_id(catalogs, side, stat)).or_insert([[lacking; 2]; 2]);
                    ends[0][side] = *range.start();
                    ends[1][side] = *range.end();
                }
            }
            for (stat, ends) in stats {
                for (measure, figures) in [&LEAST_STAT, &MOST_STAT].into_iter().zip(ends) {
                    let Subject { base, rarity, unique, .. } = *subject;
                    let names = || vec![catalogs[1].id().into(), base.into(), rarity.into(), stat.into(), level.into()];
                    if let Some(mut one) = Consequence::of(measure, figures.map(Some), names) {
                        one.terms.extend(unique.map(|unique| Term::Unique(unique.into())));
                        one.terms.extend(is_wearer.then_some(Term::Wearer));
                        found.entry((stat, is_wearer, measure.name)).or_insert(one);
                    }
                }
            }
        }
        found.into_values().collect::<Vec<_>>()
    };
    map_in_batches(subjects.iter(), compare).flatten().collect()
}
