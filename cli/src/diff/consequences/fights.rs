//! One weapon against one target, before and after: at each distance, by each zone, with crits and from the hip.

use std::collections::BTreeSet;

use fwc_compiler::measure::{Contender, Figure, Fought, ROUGH, Setup, describe_roll};
use fwc_runtime::Bundle;
use fwc_runtime::combat::{Crit, DamageTable, Delivery, DuelEnd, DuelSummary, Target, Weapon};
use fwc_runtime::loot::Gear;

use super::{Consequence, HIT_DAMAGE, KILL_SHARE, Measure, TIME_TO_KILL, Term, is_within_chance};
use crate::figures::rounded;

pub struct Matchup<'a> {
    pub contenders: [&'a Contender; 2],
    pub targets: &'a [Target; 2],
    pub tables: &'a [DamageTable; 2],
    /// Rising, from 0.
    pub distances: &'a [f64],
    pub work: u64,
}

/// A way to fight, at any distance.
struct Tactic {
    /// `None` for the default.
    zone: Option<String>,
    crits: Crit,
    from_hip: bool,
    /// Something that only this tactic depends on has changed, so no other one can stand for it.
    is_singled_out: bool,
}

impl Matchup<'_> {
    /// What differs, and the work that finding it took.
    pub fn compare(mut self) -> (Vec<Consequence>, u64) {
        let mut found: Vec<Consequence> = Vec::new();
        for tactic in self.tactics() {
            if tactic.is_singled_out || found.iter().all(|it| it.measure.name == HIT_DAMAGE.name) {
                found.extend(self.differences(&tactic));
            }
        }
        (found, self.work)
    }

    /// The plainest first.
    fn tactics(&self) -> Vec<Tactic> {
        let plain = Tactic { zone: None, crits: Crit::Never, from_hip: false, is_singled_out: true };
        let mut tactics = vec![Tactic { zone: None, ..plain }];
        let sets = self.targets.each_ref().map(Target::hit_zones);
        let rules = |name: Option<&str>| {
            sets.each_ref().map(|set| {
                let Some(set) = set else { return [1.0, 1.0, 0.0] };
                let wanted = name.and_then(|name| set.zone(name).ok()).unwrap_or(set.default_zone());
                let rule = set.zones().find(|(zone, ..)| *zone == wanted).map(|(.., rule)| rule);
                rule.map_or([1.0, 1.0, 0.0], |rule| [rule.multiplier, rule.crit_multiplier, rule.crit_chance])
            })
        };
        let mut names = BTreeSet::from([None]);
        for set in sets.iter().flatten() {
            names.extend(set.zones().filter(|(zone, ..)| *zone != set.default_zone()).map(|(_, name, _)| Some(name)));
        }
        for name in names {
            let [old, new] = rules(name);
            for (field, crits) in [Crit::Never, Crit::Always, Crit::Rolled].into_iter().enumerate() {
                let is_singled_out = old[field] != new[field];
                let is_plain = name.is_none() && crits == Crit::Never;
                // Rolled crits lie between the other two, unless their chance has changed.
                if !is_plain && (is_singled_out || crits != Crit::Rolled) {
                    tactics.push(Tactic { zone: name.map(Into::into), crits, from_hip: false, is_singled_out });
                }
            }
        }
        let [old, new] = self.contenders.map(|it| it.weapon.spread().map_or(1.0, |spread| spread.ads));
        if old < 1.0 || new < 1.0 {
            tactics.push(Tactic { from_hip: true, is_singled_out: false, ..plain });
        }
        tactics
    }

    /// The nearest distance at which the fight clearly goes another way. Failing that, any lesser sign of a change.
    fn differences(&mut self, tactic: &Tactic) -> Vec<Consequence> {
        let (mut hit, mut unclear) = (None, None);
        for &distance in self.distances {
            let Tactic { crits, from_hip, .. } = *tactic;
            let setup = Setup { distance, zone: tactic.zone.as_deref(), crits, from_hip, ..Setup::default() };
            // Both sides have the same seeds, so a few fights show whether they play alike. A rare status or crit
            // needs more, and one distance is enough for that.
            let is_rough = distance > 0.0 || !tactic.is_singled_out;
            let mut fought = self.fight(if is_rough { Setup { tolerance: ROUGH, ..setup } } else { setup });
            if hit.is_none() && fought.iter().all(|it| it.summary.end != DuelEnd::OutOfRange) {
                hit = self.one_hit(&fought, setup).and_then(|it| self.consequence(&HIT_DAMAGE, it.map(Some), setup));
            }
            let is_sampled = fought.iter().any(|it| !it.summary.is_exact || it.gear.is_some());
            if is_rough && is_sampled && self.outcome(&fought, setup).is_some() {
                fought = self.fight(setup);
            }
            match self.outcome(&fought, setup) {
                Some(found) if !found.is_within_chance => return vec![found],
                found => unclear = unclear.or(found),
            }
        }
        if tactic.is_singled_out { hit.into_iter().chain(unclear).collect() } else { unclear.into_iter().collect() }
    }

    fn fight(&mut self, setup: Setup) -> [Fought; 2] {
        [0, 1].map(|side| {
            let fought = self.contenders[side].fight(&self.targets[side], &self.tables[side], setup, Figure::Seconds);
            self.work += fought.summary.work;
            fought
        })
    }

    /// Of one roll before and after. The two that won may be different rolls that merely kill as quickly.
    fn one_hit(&self, [old, new]: &[Fought; 2], setup: Setup) -> Option<[f64; 2]> {
        let [before, after] = [old, new].map(|it| it.duel.formula().damage);
        let Some((gear, winner)) = old.gear.as_ref().zip(new.gear.as_ref()) else { return Some([before, after]) };
        let same = same_roll(gear, self.tables[1].bundle())?;
        let kept = self.contenders[1].duel(Some(&same), &self.targets[1], &self.tables[1], setup).formula().damage;
        // A saved roll stays in the middle of a fixed value that has become a range, and the winner is at its end.
        let is_further = describe_roll(&same) == describe_roll(winner) && (kept - before) * (after - kept) > 0.0;
        Some([before, if is_further { after } else { kept }])
    }

    /// The change in the time to kill, or else in how often there is a kill.
    fn outcome(&self, fought: &[Fought; 2], setup: Setup) -> Option<Consequence> {
        let summaries = fought.each_ref().map(|it| &it.summary);
        let seconds = summaries.map(|it| it.seconds);
        let shares = summaries.map(|it| f64::from(it.kills) / f64::from(it.fights));
        let is_share_unclear = is_within_chance(shares, summaries.map(share_error));
        let time = self.consequence(&TIME_TO_KILL, seconds.map(|it| it.map(|it| it.mean)), setup).map(|found| {
            let is_within_chance = match seconds {
                [Some(old), Some(new)] => is_within_chance([old.mean, new.mean], [old.error, new.error]),
                _ => is_share_unclear,
            };
            Consequence { is_within_chance, ..found }
        });
        let share = self.consequence(&KILL_SHARE, shares.map(Some), setup);
        let share = share.map(|found| Consequence { is_within_chance: is_share_unclear, ..found });
        time.into_iter().chain(share).min_by_key(|found| found.is_within_chance)
    }

    fn consequence(&self, measure: &'static Measure, figures: [Option<f64>; 2], setup: Setup) -> Option<Consequence> {
        let mut found = Consequence::of(measure, figures, || {
            let (weapon, target, table) = (self.contenders[1].id(), self.targets[1].id(), self.tables[1].id());
            vec![weapon.into(), target.into(), table.into(), setup.distance.into()]
        })?;
        found.terms.extend(setup.zone.map(|zone| Term::Zone(zone.into())));
        found.terms.extend((setup.crits == Crit::Always).then_some(Term::Crits("always")));
        found.terms.extend((setup.crits == Crit::Rolled).then_some(Term::Crits("rolled")));
        found.terms.extend(setup.from_hip.then_some(Term::FromHip));
        Some(found)
    }
}

/// What a roll is in another bundle, as a save would have it.
pub fn same_roll(gear: &Gear, bundle: &Bundle) -> Option<Gear> {
    Gear::restore(bundle, &gear.snapshot()).ok().filter(|same| !same.is_removed())
}

/// The standard error of the share of fights that end in a kill.
fn share_error(summary: &DuelSummary) -> f64 {
    let fights = f64::from(summary.fights);
    let share = f64::from(summary.kills) / fights;
    (share * (1.0 - share) / fights).sqrt()
}

/// Point blank, each distance at which either version of a weapon changes its ways, and for one whose spread or
/// flight tells more the further it goes, some round ones.
pub fn distances(weapons: [&Weapon; 2]) -> Vec<f64> {
    const FURTHEST: f64 = 10_000.0;
    let mut distances = vec![0.0];
    for weapon in weapons {
        let reach = weapon.reach(weapon.numbers());
        let is_projectile = matches!(weapon.delivery(), Delivery::Projectile { .. });
        // A round's last metres depend on the target's height.
        distances.extend([weapon.min_range(), if is_projectile { rounded(0.9 * reach, 2) } else { reach }]);
        distances.extend(weapon.falloff().into_iter().flat_map(|falloff| [falloff.start, falloff.end]));
        if is_projectile || weapon.spread().is_some() {
            distances.extend([5.0, 15.0, 40.0, 100.0].into_iter().filter(|metres| *metres < reach));
        }
        if is_projectile && weapon.range() <= reach * 1.01 {
            distances.push(weapon.range());
        }
    }
    distances.retain(|metres| *metres <= FURTHEST);
    distances.sort_by(f64::total_cmp);
    distances.dedup();
    distances
}
