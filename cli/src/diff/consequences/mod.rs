//! What the changes do to the game: figures that the runtime gives differently for the two bundles.
//!
//! Only the figures that depend on one of the `edits` are measured. Each sort has a budget of work, and says so in
//! `omitted` when that runs out.

mod drops;
mod edits;
mod fights;
mod gear;
mod means;
mod players;
mod samples;
mod weapons;

use fwc_runtime::effects::Effect;
use fwc_runtime::progression::XpCurve;
use fwc_runtime::{Bundle, Kind};
use serde_json::Value;

use self::edits::Edits;
use super::definitions::Change;
use crate::figures::number;

pub struct Measure {
    /// In JSON.
    pub name: &'static str,
    pub title: &'static str,
    pub subjects: &'static [&'static str],
    pub show: fn(f64) -> String,
}

const fn measure(name: &'static str, title: &'static str, subjects: &'static [&'static str]) -> Measure {
    Measure { name, title, subjects, show: number }
}

fn percent(share: f64) -> String {
    format!("{}%", number(share * 100.0))
}

const FIGHT: &[&str] = &["weapon", "target", "damage_table", "distance"];
const DROP: &[&str] = &["loot_table", "drop", "level"];
const GEAR: &[&str] = &["gear_catalog", "base", "rarity", "stat", "level"];
const TIME_TO_KILL: Measure =
    Measure { show: |seconds| format!("{} s", number(seconds)), ..measure("time_to_kill", "Time to kill", FIGHT) };
const KILL_SHARE: Measure = Measure { show: percent, ..measure("kill_share", "Fights that end in a kill", FIGHT) };
const HIT_DAMAGE: Measure = measure("hit_damage", "Damage of one hit", FIGHT);
const DAMAGE_RATE: Measure = measure("damage_per_second", "Sustained damage a second, before resistance", &["weapon"]);
const BLAST_DAMAGE: Measure = measure("blast_damage", "Blast damage, before resistance", &["weapon", "miss"]);
const CHANCE: Measure = Measure { show: percent, ..measure("drop_chance", "Drop chance", DROP) };
const MEAN_DROPS: Measure = measure("mean_drops", "Mean count a roll", DROP);
const LEAST_STAT: Measure = measure("least_gear_stat", "The least that gear can roll", GEAR);
const MOST_STAT: Measure = measure("most_gear_stat", "The most that gear can roll", GEAR);
const MEAN_STAT: Measure = measure("mean_gear_stat", "The mean that gear rolls", &["gear_catalog", "stat", "level"]);
const GEAR_SHARE: Measure = Measure {
    show: percent,
    ..measure("gear_share", "The share of gear that has a member", &["gear_catalog", "member", "level"])
};
const TOTAL_XP: Measure = measure("total_xp", "XP to reach a level", &["xp_curve", "level"]);
const PARTICLES: Measure = measure("particles", "Most particles", &["effect"]);

/// In the order that they are listed.
const MEASURES: [Measure; 13] = [
    TIME_TO_KILL,
    KILL_SHARE,
    HIT_DAMAGE,
    DAMAGE_RATE,
    BLAST_DAMAGE,
    CHANCE,
    MEAN_DROPS,
    LEAST_STAT,
    MOST_STAT,
    MEAN_STAT,
    GEAR_SHARE,
    TOTAL_XP,
    PARTICLES,
];

pub struct Consequence {
    pub measure: &'static Measure,
    /// One for each of the measure's: an id in the new bundle, or a number.
    pub subjects: Vec<Value>,
    pub terms: Vec<Term>,
    /// `None` is never.
    pub old: Option<f64>,
    pub new: Option<f64>,
    /// The figures are means of samples, and chance alone could part them this far.
    pub is_within_chance: bool,
}

/// Something that it takes to see a consequence.
#[derive(Clone)]
pub enum Term {
    Flags(Vec<String>),
    Inputs(Vec<(String, f64)>),
    Zone(String),
    /// "always" or "rolled".
    Crits(&'static str),
    FromHip,
    Unique(String),
    /// Only the rolls that have this member of their catalog count.
    With(String),
    /// The stat is a multiplier on the wearer's.
    Wearer,
}

impl Consequence {
    /// `None` if the figures are the same.
    fn of(
        measure: &'static Measure,
        [old, new]: [Option<f64>; 2],
        subjects: impl FnOnce() -> Vec<Value>,
    ) -> Option<Self> {
        if !differ([old, new]) {
            return None;
        }
        Some(Self { measure, subjects: subjects(), terms: Vec::new(), old, new, is_within_chance: false })
    }

    pub fn ratio(&self) -> Option<f64> {
        Some(self.new? / self.old?).filter(|ratio| ratio.is_finite() && *ratio >= 0.0)
    }

    /// Halving and doubling are as large as each other, and coming or going is largest.
    fn size(&self) -> f64 {
        self.ratio().map_or(f64::INFINITY, |ratio| ratio.ln().abs())
    }
}

#[derive(Default)]
pub struct Consequences {
    /// By measure, and then largest first.
    pub found: Vec<Consequence>,
    /// What was left out, as sentences that hold no author's text.
    pub omitted: Vec<String>,
}

pub fn of(old: &Bundle, new: &Bundle, changes: &[Change]) -> Consequences {
    let mut all = Consequences::default();
    let edits = Edits::new(old, changes);
    weapons::compare([old, new], &edits, &mut all);
    drops::compare([old, new], &edits, &mut all);
    gear::compare([old, new], &edits, &mut all);
    for [old, new] in pairs([old, new], XpCurve::id) {
        // The last level stands for the curve, unless only an earlier one has moved.
        let levels = old.start_level().max(new.start_level())..=old.max_level().min(new.max_level());
        if let Some(level) = levels.rev().find(|level| old.total(*level) != new.total(*level)) {
            let totals = [&old, &new].map(|curve| Some(curve.total(level) as f64));
            all.found.extend(Consequence::of(&TOTAL_XP, totals, || vec![new.id().into(), level.into()]));
        }
    }
    for [old, new] in pairs([old, new], Effect::id) {
        let capacities = [&old, &new].map(|effect| Some(effect.capacity().into()));
        all.found.extend(Consequence::of(&PARTICLES, capacities, || vec![new.id().into()]));
    }
    let mut said = std::collections::BTreeSet::new();
    all.omitted.retain(|sentence| said.insert(sentence.clone()));
    all.found.sort_by_cached_key(|one| {
        let measure = MEASURES.iter().position(|measure| measure.name == one.measure.name);
        // Sizes that differ only by rounding keep their order.
        (measure, one.is_within_chance, std::cmp::Reverse((one.size() * 1e9).round() as u64))
    });
    all
}

/// Each old definition with what it has become.
fn pairs<K: Kind>([old, new]: [&Bundle; 2], id: fn(&K) -> &str) -> Vec<[K; 2]> {
    old.all().filter_map(|old| new.lookup(id(&old)).ok().map(|new| [old, new])).collect()
}

fn differ([old, new]: [Option<f64>; 2]) -> bool {
    old.zip(new).map_or(old != new, |(old, new)| (old - new).abs() > 1e-9 * old.abs())
}

/// Whether one change is worth telling beside another of the same figure.
fn is_far_larger(change: [f64; 2], than: [f64; 2]) -> bool {
    let size = |[old, new]: [f64; 2]| (new / old).ln().abs();
    size(change) > 1.5 * size(than) + 0.1
}

/// Whether two means with these standard errors are no further apart than chance could put them.
fn is_within_chance([old, new]: [f64; 2], [old_error, new_error]: [f64; 2]) -> bool {
    (old - new).abs() < 3.0 * old_error.hypot(new_error)
}
