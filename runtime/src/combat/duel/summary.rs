//! Many seeded fights as one set of figures.

use super::fight::{Fight, doses};
use super::{Duel, DuelEnd, DuelReport};
use crate::combat::{Crit, Delivery, WeaponNumber};

/// How a figure falls over many fights.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// The mean.
    pub mean: f64,
    /// The standard deviation. It is 0 when every fight gave the same.
    pub deviation: f64,
    /// The standard error of the mean.
    pub error: f64,
    /// One fight in twenty is below this.
    pub low: f64,
    /// One fight in twenty is above this.
    pub high: f64,
}

impl Distribution {
    fn of(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        let mean = mean(values.iter().copied())?;
        let count = values.len() as f64;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let deviation = (squares / (count - 1.0).max(1.0)).sqrt();
        let tail = values.len() / 20;
        let (low, high) = (values[tail], values[values.len() - 1 - tail]);
        Some(Self { mean, deviation, error: deviation / count.sqrt(), low, high })
    }
}

/// The mean of equal values is exactly that value.
fn mean(mut values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len() as f64;
    let first = values.next()?;
    Some(first + values.map(|value| value - first).sum::<f64>() / count)
}

/// What [`Duel::measure`] found.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct DuelSummary {
    /// `Killed` if every fight was a kill. Otherwise, how the first other one ended.
    pub end: DuelEnd,
    /// The fights that were played.
    pub fights: u32,
    /// Whether chance has no part, so that every fight would be the same.
    pub is_exact: bool,
    /// The fights that ended in a kill.
    pub kills: u32,
    /// Over the fights that ended in a kill.
    pub shots: Option<Distribution>,
    /// Over the fights that ended in a kill.
    pub seconds: Option<Distribution>,
    /// The mean of [`DuelReport::reloads`].
    pub reloads: f64,
    /// The mean of [`DuelReport::hit_damage`].
    pub hit_damage: f64,
    /// The mean of [`DuelReport::status_damage`].
    pub status_damage: f64,
    /// The mean of [`DuelReport::health`].
    pub health: f64,
    /// The pellets, pulses and projectile steps that it took, for tools that keep to a budget.
    #[doc(hidden)]
    pub work: u64,
}

impl DuelSummary {
    fn of(reports: &[DuelReport], work: u64) -> Self {
        let mean = |figure: fn(&DuelReport) -> f64| mean(reports.iter().map(figure)).unwrap_or_default();
        let ends = reports.iter().map(|report| report.end);
        Self {
            end: ends.clone().find(|end| *end != DuelEnd::Killed).unwrap_or(DuelEnd::Killed),
            fights: reports.len() as u32,
            is_exact: false,
            kills: ends.filter(|end| *end == DuelEnd::Killed).count() as u32,
            shots: Distribution::of(reports.iter().filter_map(|report| Some(report.shots? as f64)).collect()),
            seconds: Distribution::of(reports.iter().filter_map(|report| report.seconds).collect()),
            reloads: mean(|report| report.reloads as f64),
            hit_damage: mean(|report| report.hit_damage),
            status_damage: mean(|report| report.status_damage),
            health: mean(|report| report.health),
            work,
        }
    }
}

/// The figures of one fight alone.
impl From<DuelReport> for DuelSummary {
    fn from(report: DuelReport) -> Self {
        Self::of(&[report], 0)
    }
}

pub fn measure(duel: &Duel) -> DuelSummary {
    let mut fight = Fight::new(duel);
    let mut reports = vec![fight.play(duel.seed)];
    let Some(rarest) = rarest_chance(duel, &fight) else {
        return DuelSummary { is_exact: true, ..DuelSummary::of(&reports, fight.work) };
    };

    // An error halves with four times the fights. At the usual tolerance this is 1.
    let tolerance = if duel.tolerance.is_nan() { 0.02 } else { duel.tolerance.clamp(0.001, 1.0) };
    let effort = (0.02 / tolerance) * (0.02 / tolerance);
    let is_spent = |fights: usize, work: u64| fights as f64 >= 1000.0 * effort || work as f64 >= 200_000.0 * effort;
    loop {
        let summary = DuelSummary::of(&reports, fight.work);
        let fewest_fights = match summary.end {
            DuelEnd::OutOfRange | DuelEnd::Unharmed if summary.kills == 0 => 1.0,
            // The share that ends in a kill is a figure too.
            _ if summary.kills > 0 && summary.kills < summary.fights => 100.0 * effort,
            _ => 8.0 * effort.sqrt(),
        };
        // Fights that all agree prove nothing until the rarest event has had time to come up.
        let is_seen = fight.pellets as f64 * rarest >= 20.0 * effort || fight.pellets == 0;
        // A short kill has few possible lengths, so a few fights may all give the same one by luck.
        let is_varied = summary.shots.is_none_or(|shots| shots.mean * f64::from(summary.fights) >= 150.0 * effort);
        let is_precise = [summary.shots, summary.seconds].iter().flatten().all(|it| it.error <= tolerance * it.mean);
        let is_enough = f64::from(summary.fights) >= fewest_fights && is_seen && is_varied && is_precise;
        if is_enough || is_spent(reports.len(), fight.work) {
            return summary;
        }
        // Looking seldom keeps a lucky run from ending it early.
        let next_look = reports.len() + reports.len().div_ceil(2);
        while reports.len() < next_look && !is_spent(reports.len(), fight.work) {
            reports.push(fight.play(duel.seed.wrapping_add(reports.len() as u64)));
        }
    }
}

/// The least chance, for one pellet, of anything that is left to chance. `None` when nothing is. `fight` has been played.
fn rarest_chance(duel: &Duel, fight: &Fight) -> Option<f64> {
    /// Stands for the chance that a scattered round goes another way.
    const SCATTER: f64 = 0.15;
    let (bundle, target) = (duel.weapon.bundle(), &duel.target);
    let mut chances = Vec::new();
    for dose in doses(duel) {
        let Ok(status) = bundle.get(dose.status) else { continue };
        let is_immune = target.immune_to().any(|immune| immune == dose.status)
            || status.immune_classes().any(|class| class == target.resistance());
        if status.effect().is_some() && !is_immune {
            chances.push(status.chance() * dose.chance_scale);
        }
    }
    if let Some(zones) = target.hit_zones().filter(|_| duel.crits == Crit::Rolled) {
        chances.extend(zones.zones().map(|(_, _, rule)| rule.crit_chance));
    }
    let scatters_later = duel.weapon.stages().any(|stage| {
        let strays = matches!(stage.delivery(), Delivery::Projectile { homing: Some(it), .. } if it.inaccuracy > 0.0);
        strays || stage.submunitions().is_some_and(|submunitions| submunitions.cone > 0.0)
    });
    if scatters_later || spread_matters(duel, fight) {
        chances.push(SCATTER);
    }
    chances.into_iter().map(|chance| chance.min(1.0 - chance)).filter(|chance| *chance > 0.0).reduce(f64::min)
}

/// False when every ray of the widest cone does the same.
fn spread_matters(duel: &Duel, fight: &Fight) -> bool {
    if fight.widest_cone == 0.0 {
        return false;
    }
    let is_ray = matches!(duel.weapon.delivery(), Delivery::Hitscan | Delivery::Beam);
    let Some(longest) = fight.ground.longest_path_within(fight.widest_cone).filter(|_| is_ray) else { return true };
    let fades = duel.weapon.falloff().is_some_and(|it| it.scale(longest) != it.scale(fight.ground.distance));
    fades || longest > duel.own_numbers().value(WeaponNumber::Range)
}
