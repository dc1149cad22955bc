//! What the report and the diff both measure, and how they word it.

use fwc_runtime::combat::{DamageTable, Duel, DuelEnd, DuelReport, Target, Weapon};
use fwc_runtime::{Bundle, Error};
use indicatif::HumanFloatCount;

/// Plays fights until a fixed amount of work is spent. Every weapon against every target can be
/// millions of them, and a limit on time would give each machine another answer.
pub struct Fights {
    shots_left: u64,
}

impl Fights {
    pub fn new() -> Self {
        Self { shots_left: 20_000_000 }
    }

    pub fn are_spent(&self) -> bool {
        self.shots_left == 0
    }

    pub fn play(
        &mut self,
        weapon: &Weapon,
        target: &Target,
        table: &DamageTable,
        metres: f64,
    ) -> Result<DuelReport, Error> {
        /// Setting a fight up costs about as much as this many shots.
        const SETTING_UP: u64 = 40;
        let mut duel = Duel::new(weapon, target, table)?;
        duel.distance = metres;
        let end = duel.simulate();
        let shots = end.shots.unwrap_or(if end.end == DuelEnd::Outlasted { 100_000 } else { 1000 });
        self.shots_left = self.shots_left.saturating_sub(SETTING_UP + shots * u64::from(weapon.pellets()));
        Ok(end)
    }
}

/// Zero, and each distance at which the share of one of a weapon's blasts changes course.
pub fn blast_distances(weapon: &Weapon) -> Vec<f64> {
    let points = weapon.blasts().flat_map(|blast| blast.shares().map(|[metres, _]| metres));
    let mut distances: Vec<_> = points.chain([0.0]).collect();
    distances.sort_by(f64::total_cmp);
    distances.dedup();
    distances
}

pub fn heals(bundle: &Bundle, weapon: &Weapon) -> bool {
    bundle.get(weapon.damage_type()).is_ok_and(|sort| sort.heals())
}

/// Rounded to some significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Four significant digits, or the whole number if that has more.
pub fn number(value: f64) -> String {
    if value.abs() >= 1000.0 { HumanFloatCount(value.round()).to_string() } else { rounded(value, 4).to_string() }
}
