//! Seeded rolls of two versions of a catalog for one player, and what clearly differs between them.
//!
//! Each roll has its own seed, which is the same on both sides. So a roll that the edit does not reach is mostly the
//! same on both, and adds nothing to the error of a difference.

use std::collections::{BTreeMap, BTreeSet};

use fwc_runtime::combat::Stat;
use fwc_runtime::loot::{GearCatalog, Looter};
use fwc_runtime::{Handle, Rng};

use super::differ;
use super::players::Player;

/// In standard errors. Among so many figures, some lie three apart by chance.
const CLEAR: f64 = 4.5;
/// Fewer rolls than this do not tell their own error.
const FEWEST_ROLLS: f64 = 30.0;

/// What is measured. Members and stats are positions in a [`Sampler`]'s lists.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gauge {
    /// The share of rolls that have a member.
    Share(usize),
    /// Over every roll, or over those `with` a member.
    Mean { with: Option<usize>, stat: usize, is_wearer: bool },
}

pub struct Sampler<'a> {
    catalogs: &'a [GearCatalog; 2],
    /// The paths of the new catalog's members, and then of those that are gone.
    pub members: Vec<String>,
    /// Where each of the old catalog's members is among those.
    pub successors: Vec<usize>,
    /// The members whose rolls get means of their own.
    pub watched: BTreeSet<usize>,
    pub stats: Vec<&'a str>,
    stat_positions: [BTreeMap<Handle<Stat>, usize>; 2],
}

impl<'a> Sampler<'a> {
    pub fn new(catalogs: &'a [GearCatalog; 2]) -> Self {
        let mut members = catalogs[1].member_paths();
        let mut successors = Vec::new();
        for (path, successor) in catalogs[0].member_paths().into_iter().zip(catalogs[0].member_successors(&catalogs[1]))
        {
            successors.push(successor.unwrap_or(members.len()));
            members.extend(successor.is_none().then_some(path));
        }
        let ids = [0, 1].map(|side| {
            let stats = catalogs[side].record().stats.iter();
            let handles = stats.filter_map(|it| catalogs[side].bundle().handle_at::<Stat>(it.stat.index()));
            handles.map(|stat| (stat, stat_id(catalogs, side, stat))).collect::<Vec<_>>()
        });
        let stats = Vec::from_iter(ids.iter().flatten().map(|(_, id)| *id).collect::<BTreeSet<_>>());
        let stat_positions =
            ids.map(|ids| ids.into_iter().map(|(stat, id)| (stat, stats.partition_point(|it| *it < id))).collect());
        Self { catalogs, members, successors, watched: BTreeSet::new(), stats, stat_positions }
    }

    /// Each figure that differs by more than chance could make it, before and after.
    pub fn differences(&self, player: &Player, rolls: usize) -> Vec<(Gauge, [f64; 2])> {
        let [old, new] = self.catalogs.each_ref().map(GearCatalog::bundle);
        player.with_looter(old, |before| player.with_looter(new, |after| self.compare([before, after], rolls)))
    }

    fn compare(&self, looters: [&Looter; 2], rolls: usize) -> Vec<(Gauge, [f64; 2])> {
        let width = 2 * self.stats.len();
        // For each member: the rolls that have it on each side, and those that have it on only one.
        let mut counts = vec![[0.0f64; 3]; self.members.len()];
        let mut sums = BTreeMap::<Option<usize>, Vec<Sums>>::new();
        let (mut values, mut members) = (vec![[0.0; 2]; width], Vec::new());
        for seed in 0..rolls as u64 {
            // A stat that gear lacks counts as 0, and a multiplier that it lacks as 1.
            for pair in values.chunks_mut(2) {
                pair.copy_from_slice(&[[0.0; 2], [1.0; 2]]);
            }
            members.clear();
            for (side, looter) in looters.into_iter().enumerate() {
                let gear = self.catalogs[side].roll_for(looter, &mut Rng::from_seed(seed));
                let gear = gear.expect("the inputs are of its bundle");
                for (stat, value) in gear.stats() {
                    values[2 * self.stat_positions[side][&stat]][side] = value;
                }
                for affix in gear.affixes().filter(|affix| affix.multiplies_wearer) {
                    values[2 * self.stat_positions[side][&affix.stat] + 1][side] *= affix.modifier.multiply;
                }
                members.extend(gear.members().map(|it| (if side == 0 { self.successors[it] } else { it }, side)));
            }
            let mut add = |with: Option<usize>, has: [bool; 2]| {
                let sums = sums.entry(with).or_insert_with(|| vec![Sums::default(); width]);
                sums.iter_mut().zip(&values).for_each(|(sums, values)| sums.add(*values, has));
            };
            add(None, [true; 2]);
            members.sort_unstable();
            for same in members.chunk_by(|a, b| a.0 == b.0) {
                let (member, has) = (same[0].0, [same[0].1 == 0, same[same.len() - 1].1 == 1]);
                for (count, is_counted) in counts[member].iter_mut().zip([has[0], has[1], has[0] != has[1]]) {
                    *count += f64::from(u8::from(is_counted));
                }
                if self.watched.contains(&member) {
                    add(Some(member), has);
                }
            }
        }

        let shares =
            counts.into_iter().enumerate().filter(|(_, [old, new, one])| (old - new).abs() > CLEAR * one.sqrt());
        let shares =
            shares.map(|(member, [old, new, _])| (Gauge::Share(member), [old, new].map(|it| it / rolls as f64)));
        let means = sums.into_iter().flat_map(|(with, sums)| {
            let gauge = move |column: usize| Gauge::Mean { with, stat: column / 2, is_wearer: column % 2 == 1 };
            sums.into_iter().enumerate().filter_map(move |(column, sums)| Some((gauge(column), sums.clear_means()?)))
        });
        shares.chain(means).collect()
    }
}

/// Over the rolls that count on each side, and over those that count on both.
#[derive(Clone, Copy, Default)]
struct Sums {
    rolls: [f64; 2],
    values: [f64; 2],
    squares: [f64; 2],
    shared_rolls: f64,
    shared_values: [f64; 2],
    products: f64,
}

impl Sums {
    fn add(&mut self, values: [f64; 2], counts: [bool; 2]) {
        for (side, value) in values.into_iter().enumerate().filter(|(side, _)| counts[*side]) {
            self.rolls[side] += 1.0;
            self.values[side] += value;
            self.squares[side] += value * value;
        }
        if counts == [true; 2] {
            self.shared_rolls += 1.0;
            self.shared_values[0] += values[0];
            self.shared_values[1] += values[1];
            self.products += values[0] * values[1];
        }
    }

    fn clear_means(&self) -> Option<[f64; 2]> {
        if self.rolls[0].min(self.rolls[1]) < FEWEST_ROLLS {
            return None;
        }
        let [old, new] = [0, 1].map(|side| self.values[side] / self.rolls[side]);
        let variance =
            |side: usize, mean: f64| (self.squares[side] / self.rolls[side] - mean * mean) / self.rolls[side];
        let shared = self.products - old * self.shared_values[1] - new * self.shared_values[0];
        let covariance = (shared + self.shared_rolls * old * new) / (self.rolls[0] * self.rolls[1]);
        let error = (variance(0, old) + variance(1, new) - 2.0 * covariance).max(0.0).sqrt();
        (differ([Some(old), Some(new)]) && (old - new).abs() > CLEAR * error).then_some([old, new])
    }
}

/// Its id in the new bundle, if it is still there.
pub fn stat_id(catalogs: &[GearCatalog; 2], side: usize, stat: Handle<Stat>) -> &str {
    let (id, new) = (catalogs[side].bundle().id(stat).unwrap_or_default(), catalogs[1].bundle());
    new.find::<Stat>(id).and_then(|stat| new.id(stat)).unwrap_or(id)
}
