//! The consequences for the stats of generated gear.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::combat::Stat;
use fwc_runtime::loot::{GearCatalog, Looter, PinnedCatalog, RangeFinder, Reads};
use fwc_runtime::{Bundle, Handle, Rng};

use super::edits::Edits;
use super::players::{Player, Players, players};
use super::{Consequence, Consequences, LEAST_STAT, MEAN_STAT, MOST_STAT, Term, is_within_chance, pairs};
use crate::figures::map_in_batches;

/// Bases times rarities times levels, for one catalog. Each is a search through a base's parts and affixes.
const MAX_RANGES: usize = 10_000;
/// For the means of one catalog, on each side: the rolls for the plainest player, and those that the others share.
const ROLLS: usize = 10_000;
const SHARED_ROLLS: usize = 60_000;
const MAX_PLAYERS: usize = 200;

pub fn compare(bundles: [&Bundle; 2], edits: &Edits, all: &mut Consequences) {
    for catalogs in pairs(bundles, GearCatalog::id) {
        let fields = edits.fields(catalogs[0].handle());
        let reads = catalogs.each_ref().map(Reads::of_catalog);
        if fields.is_empty() && !edits.touch(reads[0].inputs.keys().map(|input| (*input).into())) {
            continue;
        }
        let found = ranges(&catalogs, fields, &mut all.omitted);
        // Weights move no range, and neither does a part or an affix that is in no extreme roll.
        let told: BTreeSet<_> = found.iter().filter_map(|it| it.subjects[3].as_str()).collect();
        let mut means = means(&catalogs, reads, &mut all.omitted);
        means.retain(|it| it.subjects[1].as_str().is_some_and(|stat| !told.contains(stat)));
        // Other draws shift every mean a little, so only the clear ones count, if there are any.
        let has_clear = !found.is_empty() || means.iter().any(|it| !it.is_within_chance);
        means.retain(|it| !(has_clear && it.is_within_chance));
        let moves_rolls = |path: &&str| path.split('.').any(|step| ["weight", "roll", "modifiers"].contains(&step));
        if found.is_empty() && means.is_empty() && fields.iter().any(moves_rolls) {
            all.omitted.push("A catalog rolls differently, in a way that its ranges and means do not show.".into());
        }
        all.found.extend(found.into_iter().chain(means));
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

/// Each stat whose mean over seeded rolls differs, for the plainest player who clearly sees that.
fn means(catalogs: &[GearCatalog; 2], mut reads: [Reads; 2], omitted: &mut Vec<String>) -> Vec<Consequence> {
    for (reads, catalog) in reads.iter_mut().zip(catalogs) {
        reads.levels.extend(RangeFinder::new(catalog).turning_levels());
    }
    let Players { mut list, is_complete } = players(reads, catalogs.each_ref().map(GearCatalog::bundle));
    if !is_complete || list.len() > MAX_PLAYERS {
        omitted.push("There were too many levels and inputs to roll gear for each, so other means may differ.".into());
        list.truncate(MAX_PLAYERS);
    }
    let compare = |(nth, player): (usize, &Player)| {
        let rolls = if nth == 0 { ROLLS } else { ROLLS.min(SHARED_ROLLS / list.len()) };
        let mut stats = BTreeMap::<_, [Mean; 2]>::new();
        for (side, catalog) in catalogs.iter().enumerate() {
            for (stat, mean) in player.with_looter(catalog.bundle(), |looter| sample(catalog, looter, rolls)) {
                stats.entry(stat_id(catalogs, side, stat)).or_default()[side] = mean;
            }
        }
        let mut found = Vec::new();
        for (stat, sides) in stats {
            let means = sides.map(|it| it.value);
            let names = || vec![catalogs[1].id().into(), stat.into(), player.level.into()];
            let Some(one) = Consequence::of(&MEAN_STAT, means.map(Some), names) else { continue };
            // Among so many means, some lie three errors apart by chance.
            let is_within_chance = is_within_chance(means, sides.map(|it| 1.5 * it.error));
            found.push((stat, Consequence { terms: player.terms(), is_within_chance, ..one }));
        }
        found
    };
    let mut found = BTreeMap::<_, Consequence>::new();
    for (stat, one) in map_in_batches(list.iter().enumerate(), compare).flatten() {
        if found.get(stat).is_none_or(|known| known.is_within_chance && !one.is_within_chance) {
            found.insert(stat, one);
        }
    }
    found.into_values().collect()
}

#[derive(Clone, Copy, Default)]
struct Mean {
    value: f64,
    /// The standard error.
    error: f64,
}

/// Gear that lacks a stat counts as 0.
fn sample(catalog: &GearCatalog, looter: &Looter, rolls: usize) -> Vec<(Handle<Stat>, Mean)> {
    let mut rng = Rng::from_seed(0);
    let mut sums = BTreeMap::<_, [f64; 2]>::new();
    for _ in 0..rolls {
        let gear = catalog.roll_for(looter, &mut rng).expect("the inputs are of its bundle");
        for (stat, value) in gear.stats() {
            let [sum, squares] = sums.entry(stat).or_default();
            *sum += value;
            *squares += value * value;
        }
    }
    let mean = |sums: [f64; 2]| {
        let [value, square] = sums.map(|sum| sum / rolls as f64);
        Mean { value, error: ((square - value * value).max(0.0) / rolls as f64).sqrt() }
    };
    sums.into_iter().map(|(stat, sums)| (stat, mean(sums))).collect()
}

/// Its id in the new bundle, if it is still there.
fn stat_id(catalogs: &[GearCatalog; 2], side: usize, stat: Handle<Stat>) -> &str {
    let (id, new) = (catalogs[side].bundle().id(stat).unwrap_or_default(), catalogs[1].bundle());
    new.find::<Stat>(id).and_then(|stat| new.id(stat)).unwrap_or(id)
}
