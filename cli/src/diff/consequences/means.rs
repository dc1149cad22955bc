//! The consequences for what gear rolls on the whole: how often it has each member, and the means of its stats.
//!
//! Weights move no range, and neither does a part or an affix that is in no extreme roll. Samples show those, but can
//! never show that nothing has changed. So each edited field must be seen in a figure of its own member.

use std::collections::BTreeMap;

use fwc_runtime::loot::{GearCatalog, RangeFinder, Reads};

use super::players::{Player, Players, players};
use super::samples::{Gauge, Sampler};
use super::{Consequence, Consequences, GEAR_SHARE, MEAN_STAT, Term, is_far_larger};
use crate::figures::map_in_batches;

/// Behind each figure that is listed, on each side.
const ROLLS: usize = 10_000;
/// For a first look at all but two of the players.
const SHARED_ROLLS: usize = 40_000;
const MAX_PLAYERS: usize = 200;
/// The players who are rolled for in full because that look showed something new.
const MAX_SECOND_LOOKS: usize = 6;

/// Fields of a member that no roll reads.
const COSMETIC: [&str; 9] = ["name", "word", "was", "description", "tags", "price", "mass", "kind", "required_level"];

/// What it takes to see an edited field.
#[derive(Clone, Copy)]
enum Sign {
    Share(usize),
    /// A mean over the rolls that have this member.
    Mean(usize),
    AnyShare,
    /// No figure is sure to show it.
    Unknown,
}

pub fn compare(catalogs: &[GearCatalog; 2], fields: &[&str], is_input_edited: bool, all: &mut Consequences) {
    let mut sampler = Sampler::new(catalogs);
    let old_paths = catalogs[0].member_paths();
    let mut positions: BTreeMap<_, _> = old_paths.iter().map(String::as_str).zip(sampler.successors.clone()).collect();
    positions.extend(sampler.members.iter().map(String::as_str).zip(0..));
    let mut rarities = catalogs.iter().flat_map(|it| it.record().rarities.iter());
    let has_limits = rarities.any(|it| it.max_prefixes.min(it.max_suffixes) < it.max_affixes);
    let fields: Vec<_> = fields.iter().map(|path| (*path, member_of(path, &positions))).collect();
    let mut signs: Vec<_> = fields.iter().filter_map(|(path, member)| sign(path, *member, has_limits)).collect();
    signs.extend(is_input_edited.then_some(Sign::AnyShare));
    if signs.is_empty() {
        return;
    }
    sampler.watched.extend(signs.iter().filter_map(|sign| if let Sign::Mean(it) = sign { Some(*it) } else { None }));

    let is_only_weights = fields.iter().all(|(_, member)| member.is_some_and(|(_, field)| head(field) == "weight"));
    let Players { mut list, mut is_complete } = chosen_players(catalogs, is_only_weights);
    if list.is_empty() && is_complete {
        return;
    }
    is_complete &= list.len() <= MAX_PLAYERS;
    list.truncate(MAX_PLAYERS);

    let glance = ROLLS.min(SHARED_ROLLS / list.len().max(1));
    let rolls = |nth: usize| if nth < 2 { ROLLS } else { glance };
    let look = |(nth, player)| (player, rolls(nth), sampler.differences(player, rolls(nth)));
    // For each gauge: the first player who sees it change, and the one who sees the largest change.
    let mut seen = BTreeMap::<Gauge, [(&Player, [f64; 2]); 2]>::new();
    let mut second_looks = 0;
    for (player, rolls, mut differences) in map_in_batches(list.iter().enumerate(), look) {
        if rolls < ROLLS {
            if differences.iter().all(|(gauge, _)| seen.contains_key(gauge)) {
                continue;
            }
            second_looks += 1;
            if second_looks > MAX_SECOND_LOOKS {
                is_complete = false;
                break;
            }
            differences = sampler.differences(player, ROLLS);
        }
        for (gauge, figures) in differences {
            let [_, largest] = seen.entry(gauge).or_insert([(player, figures); 2]);
            if is_far_larger(figures, largest.1) {
                *largest = (player, figures);
            }
        }
    }

    if !is_complete {
        all.omitted
            .push("There were too many levels and inputs to roll gear for each, so other means may differ.".into());
    }
    let is_shown = |sign: &Sign| match *sign {
        Sign::Share(member) => seen.contains_key(&Gauge::Share(member)),
        Sign::Mean(member) => seen.keys().any(|it| matches!(it, Gauge::Mean { with, .. } if *with == Some(member))),
        Sign::AnyShare => seen.keys().any(|it| matches!(it, Gauge::Share(_))),
        Sign::Unknown => false,
    };
    if !signs.iter().all(is_shown) {
        all.omitted.push("A catalog may roll differently in a way that its ranges and means do not show.".into());
    }
    for (gauge, [first, largest]) in seen {
        for (player, figures) in [first].into_iter().chain((largest.1 != first.1).then_some(largest)) {
            let mut terms = player.terms();
            let (measure, subject) = match gauge {
                Gauge::Share(member) => (&GEAR_SHARE, sampler.members[member].as_str()),
                Gauge::Mean { with, stat, is_wearer } => {
                    terms.extend(with.map(|member| Term::With(sampler.members[member].clone())));
                    terms.extend(is_wearer.then_some(Term::Wearer));
                    (&MEAN_STAT, sampler.stats[stat])
                }
            };
            let names = || vec![catalogs[1].id().into(), subject.into(), player.level.into()];
            all.found.extend(Consequence::of(measure, figures.map(Some), names).map(|it| Consequence { terms, ..it }));
        }
    }
}

/// The member that a path is in, and the rest of the path. An id may hold dots.
fn member_of<'a>(path: &'a str, positions: &BTreeMap<&str, usize>) -> Option<(usize, &'a str)> {
    let mut splits =
        [(path, "")].into_iter().chain(path.rmatch_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..])));
    splits.find_map(|(member, field)| Some((*positions.get(member)?, field)))
}

fn head(path: &str) -> &str {
    path.split(['.', '[']).next().unwrap_or(path)
}

/// `None` for a field that needs no sample. `has_limits` says whether any rarity limits prefixes or suffixes.
fn sign(path: &str, member: Option<(usize, &str)>, has_limits: bool) -> Option<Sign> {
    let Some((member, field)) = member else {
        // These move every roll alike, and so the ranges too.
        return (!["stats", "level_scale", "max_level"].contains(&head(path))).then_some(Sign::Unknown);
    };
    match (head(path), head(field)) {
        (_, name) if COSMETIC.contains(&name) => None,
        (_, "prefix" | "suffix") if !has_limits => None,
        (_, "equip") if field != "equip" && !field.starts_with("equip.modifiers") => None,
        // The ranges or the fights show these.
        ("bases", "stats" | "weapon") | ("rarities", "stat_scale") | ("uniques", "affixes") | (_, "statuses") => None,
        (_, "equip") => Some(Sign::Unknown),
        (_, "" | "weight" | "min_level" | "max_level" | "group" | "category") => Some(Sign::Share(member)),
        _ => Some(Sign::Mean(member)),
    }
}

/// The plainest player, the one whose weights differ most, and then the others. If only weights were edited, a player
/// whose weights are as before is left out.
fn chosen_players(catalogs: &[GearCatalog; 2], is_only_weights: bool) -> Players {
    let mut reads = catalogs.each_ref().map(Reads::of_catalog);
    let top = catalogs[0].max_level().max(catalogs[1].max_level());
    for (reads, catalog) in reads.iter_mut().zip(catalogs) {
        reads.levels.extend(RangeFinder::new(catalog).turning_levels());
        reads.levels = reads.levels.iter().map(|level| top.min(*level)).collect();
        reads.slopes = reads.slopes.iter().map(|(from, to)| (top.min(*from), top.min(*to))).collect();
    }
    let players = players(reads, catalogs.each_ref().map(GearCatalog::bundle), usize::MAX);
    let gap = |player: &Player| {
        let [old, new] =
            catalogs.each_ref().map(|it| player.with_looter(it.bundle(), |looter| it.member_weights(looter)));
        let gaps =
            old.iter().zip(&new).filter(|(old, new)| old != new).map(|(old, new)| (old - new).abs() / (old + new));
        gaps.sum::<f64>() + old.len().abs_diff(new.len()) as f64
    };
    let mut list: Vec<_> = players.list.into_iter().map(|player| (gap(&player), player)).collect();
    list.retain(|(gap, _)| *gap > 0.0 || !is_only_weights);
    if let Some(most) = (1..list.len()).rev().max_by(|a, b| list[*a].0.total_cmp(&list[*b].0)) {
        list[1..=most].rotate_right(1);
    }
    Players { list: list.into_iter().map(|(_, player)| player).collect(), is_complete: players.is_complete }
}
