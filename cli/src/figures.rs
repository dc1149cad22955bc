//! What the queries, the report and the diff share: which cases they measure, and how they word the figures.

use fwc_compiler::measure::{Contender, End, GearFilter};
use fwc_runtime::Bundle;
use fwc_runtime::combat::Weapon;
use fwc_runtime::loot::GearCatalog;
use indicatif::HumanFloatCount;
use rayon::prelude::*;

/// The work after which no more fights are played, in pellets, pulses and projectile steps. Every weapon against every
/// target can be millions of fights, and a limit on time would give each machine another answer.
pub const FIGHT_BUDGET: u64 = 30_000_000;

/// The best and the worst roll of each base that has a weapon.
pub fn best_and_worst(catalog: &GearCatalog, filter: GearFilter) -> Vec<Contender> {
    Contender::of_catalog(catalog, filter, &[End::Highest, End::Lowest])
}

/// The weapons as authored, and then generated gear at this level, or over every level.
pub fn every_weapon(bundle: &Bundle, level: Option<u32>) -> Vec<Contender> {
    let filter = GearFilter { level, ..GearFilter::default() };
    let gear = bundle.all().flat_map(|catalog| best_and_worst(&catalog, filter));
    bundle.all::<Weapon>().map(Contender::from).chain(gear).collect()
}

/// `items.map(work)`, on every core. It works only one batch ahead of its reader.
pub fn map_in_batches<T: Send, R: Send>(
    mut items: impl Iterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> impl Iterator<Item = R> {
    const BATCH: usize = 64;
    let batches = std::iter::from_fn(move || {
        let batch: Vec<T> = items.by_ref().take(BATCH).collect();
        if batch.is_empty() { None } else { Some(batch.into_par_iter().map(&work).collect::<Vec<R>>()) }
    });
    batches.flatten()
}

/// Up to `count` ways to pick a position on each of some axes: all zeros, then those that differ from that on one
/// axis, then on two, and so on. Later axes are varied first.
pub fn plainest_cases(lengths: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut cases = vec![vec![0; lengths.len()]];
    let mut next = 0;
    while next < cases.len() {
        // Changing only earlier axes reaches each case once.
        let first_changed = cases[next].iter().position(|position| *position > 0).unwrap_or(lengths.len());
        for axis in (0..first_changed).rev() {
            for position in 1..lengths[axis] {
                if cases.len() >= count {
                    return cases;
                }
                let mut case = cases[next].clone();
                case[axis] = position;
                cases.push(case);
            }
        }
        next += 1;
    }
    cases
}

/// Zero, and each distance at which the share of one of a weapon's blasts changes course.
pub fn blast_distances(weapon: &Weapon) -> Vec<f64> {
    let points = weapon.blasts().flat_map(|blast| blast.shares().map(|[metres, _]| metres));
    let mut distances: Vec<_> = points.chain([0.0]).collect();
    distances.sort_by(f64::total_cmp);
    distances.dedup();
    distances
}

/// Rounded to some significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Four significant digits, or the whole number if that has more.
pub fn number(value: f64) -> String {
    if value.abs() >= 1000.0 { HumanFloatCount(value.round()).to_string() } else { rounded(value, 4).to_string() }
}
