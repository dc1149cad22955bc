//! Measures of weapons.

use fwc_runtime::combat::{Crit, DamageTable, Distribution, DuelEnd, DuelSummary, Target, Weapon};
use fwc_runtime::loot::{Gear, GearCatalog, RangeFinder};
use fwc_schemas::Ref;
use fwc_schemas::combat::{DamageTableDef, TargetDef, WeaponDef};
use fwc_schemas::expectations::{Fight, GearChoice};
use fwc_schemas::loot::GearCatalogDef;
use rayon::prelude::*;

use super::BAD_EXPECTATION;
use super::figure::{Gauge, Reading, Unit};
use crate::diagnostics::codes::LIMIT_EXCEEDED;
use crate::measure::{
    AnyHandle, Contender, End, Figure, Fought, GearFilter, Setup, describe_roll, target_dependencies,
};

const MAX_FIGHTS: usize = 100_000;
/// The rolls in one fight that are measured well because a rough look puts them out of bounds.
const MAX_SUSPECTS: usize = 8;

/// The fields that say which weapons a measure is of.
#[derive(Clone, Copy)]
pub struct Arms<'a> {
    pub weapon: &'a Option<Ref<WeaponDef>>,
    pub gear: &'a Option<GearChoice>,
    pub level: Option<u32>,
    pub without_gear: bool,
}

struct Entrant {
    contender: Contender,
    /// See `Reading::only_warns`.
    only_warns: bool,
}

/// Which gear can stop the build when the expectation says nothing of gear.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    FirstLevel,
    None,
}

impl Entrant {
    /// `what` is given words for the weapon.
    fn reading(
        &self,
        what: impl FnOnce(&str) -> String,
        value: impl Into<Option<f64>>,
        gear: Option<&Gear>,
    ) -> Reading {
        let (words, subject) = match self.contender.gear() {
            Some((catalog, base, end)) => {
                (format!("the {end} {base:?} of {:?}", catalog.id()), catalog.handle().into())
            }
            None => (format!("{:?}", self.contender.weapon.id()), AnyHandle::from(self.contender.weapon.handle())),
        };
        let details = gear.map(|gear| format!("the roll is {}", describe_roll(gear))).into_iter().collect();
        Reading { details, only_warns: self.only_warns, ..Reading::new(what(&words), value, subject) }
    }
}

impl Gauge<'_, '_> {
    pub fn fights(&mut self, fight: &Fight, figure: Figure) -> Option<Vec<Reading>> {
        let Fight { weapon, gear, level, without_gear, .. } = fight;
        let arms = Arms { weapon, gear, level: *level, without_gear: *without_gear };
        // A quick kill breaks a `min`, and a slow one a `max`.
        let mut entrants = self.entrants(arms, [End::Highest, End::Lowest], Binding::FirstLevel)?;
        entrants.retain(|entrant| weapon.is_some() || !entrant.contender.heals());
        let mut targets = self.targets(&fight.target)?;
        if let Some(name) = &fight.zone {
            let has_zone = |target: &Target| target.hit_zones().is_some_and(|zones| zones.zone(name).is_ok());
            if let (Some(id), [target]) = (&fight.target, &targets[..])
                && !has_zone(target)
            {
                let zones = target.hit_zones();
                let known = zones.iter().flat_map(|zones| zones.zones()).map(|(_, name, _)| name);
                return self.lacks(self.at.field("zone"), id.id(), "hit zone", name, known);
            }
            targets.retain(has_zone);
        }
        let crits = match (fight.crits, fight.rolled_crits) {
            (false, false) => Crit::Never,
            (true, false) => Crit::Always,
            (false, true) => Crit::Rolled,
            (true, true) => {
                let message = "with `crits`, every hit is a crit, so leave `rolled_crits` out";
                self.cx.error(BAD_EXPECTATION, self.at.field("rolled_crits"), message);
                return None;
            }
        };
        let (distance, zone) = (fight.distance.0, fight.zone.as_deref());
        let setup = Setup { distance, zone, crits, from_hip: fight.from_hip, ..Setup::default() };
        let mut terms = String::new();
        terms.extend((distance > 0.0).then(|| format!(" at {distance} m")));
        terms.extend(zone.map(|zone| format!(" by the {zone:?}")));
        terms.extend(fight.crits.then_some(" with crits"));
        terms.extend(fight.rolled_crits.then_some(" with rolled crits"));
        terms.extend(fight.from_hip.then_some(" from the hip"));

        let bounds = self.bounds;
        self.each_fight(&entrants, &targets, &fight.table, |entrant, target, table, under| {
            let settled = |Fought { mut duel, mut summary, gear }: Fought| {
                if duel.tolerance > setup.tolerance && !summary.is_exact {
                    duel.tolerance = setup.tolerance;
                    summary = duel.measure();
                }
                // Chance must not decide a close call.
                if distribution(&summary, figure).is_some_and(|it| bounds.is_within(3.0 * it.error, it.mean)) {
                    duel.tolerance = setup.tolerance / 4.0;
                    summary = duel.measure();
                }
                Fought { duel, summary, gear }
            };
            let breaks = |Fought { summary, .. }: &Fought| {
                let mean = distribution(summary, figure).map(|it| it.mean);
                let most = mean.filter(|_| summary.kills == summary.fights).unwrap_or(f64::INFINITY);
                [mean.is_some_and(|mean| bounds.is_low(mean)), bounds.is_high(most)]
            };
            let readings = |Fought { summary, gear, .. }: &Fought, is_other: bool| {
                let what = |weapon: &str| {
                    let other = entrant.contender.gear().filter(|_| is_other);
                    let other = other.map(|(catalog, base, _)| format!("one {base:?} of {:?}", catalog.id()));
                    format!("killing {:?} with {}{terms}{under}", target.id(), other.as_deref().unwrap_or(weapon))
                };
                fight_readings(Reading { verb: "takes", ..entrant.reading(what, None, gear.as_ref()) }, summary, figure)
            };

            let mut played = entrant.contender.fights(target, table, setup, figure).into_iter();
            let Some(found) = played.next().map(settled) else { return Vec::new() };
            // Any other roll that was played must keep to the bounds too, such as a quick one that sometimes fails.
            // Where both ends play the same rolls, each answers for its own bound.
            let is_best = entrant.contender.gear().is_some_and(|(.., end)| end == "best");
            let is_own = if entrant.contender.has_few_rolls(distance) { [is_best, !is_best] } else { [true; 2] };
            let known = breaks(&found);
            let is_news = |other: &Fought| (0..2).any(|bound| is_own[bound] && !known[bound] && breaks(other)[bound]);
            let other = played.filter(is_news).take(MAX_SUSPECTS).map(settled).find(is_news);
            [readings(&found, false), other.map_or_else(Vec::new, |other| readings(&other, true))].concat()
        })
    }

    pub fn blasts(
        &mut self,
        arms: Arms,
        target: &Option<Ref<TargetDef>>,
        table: &Option<Ref<DamageTableDef>>,
        miss: f64,
    ) -> Option<Vec<Reading>> {
        let mut entrants = self.entrants(arms, [End::Lowest, End::Highest], Binding::FirstLevel)?;
        entrants.retain(|entrant| arms.weapon.is_some() || entrant.contender.weapon.blasts().len() > 0);
        let targets = self.targets(target)?;
        self.each_fight(&entrants, &targets, table, |entrant, target, table, under| {
            let (damage, gear) = entrant.contender.blasts(target, table, miss);
            let what = |weapon: &str| format!("the blast damage of {weapon} to {:?} at {miss} m{under}", target.id());
            vec![entrant.reading(what, damage, gear.as_ref())]
        })
    }

    pub fn damage_rates(&mut self, arms: Arms, is_sustained: bool) -> Option<Vec<Reading>> {
        let sort = if is_sustained { "sustained" } else { "burst" };
        let reading = |entrant: &Entrant| {
            let (rate, gear) = entrant.contender.damage_rate(is_sustained);
            entrant.reading(|weapon| format!("the {sort} damage a second of {weapon}"), rate, gear.as_ref())
        };
        Some(self.entrants(arms, [End::Lowest, End::Highest], Binding::None)?.par_iter().map(reading).collect())
    }

    /// `ends` has the end of what gear can roll that may break a `min`, and the one that may break a `max`.
    fn entrants(&mut self, arms: Arms, ends: [End; 2], binding: Binding) -> Option<Vec<Entrant>> {
        let Arms { weapon, gear, level, without_gear } = arms;
        let ruled_out = match (weapon.is_some() || without_gear, gear.is_some(), level.is_some()) {
            (true, true, _) => Some("gear"),
            (true, _, true) => Some("level"),
            _ => None,
        };
        if let Some(field) = ruled_out {
            let cause = if without_gear { "without_gear" } else { "weapon" };
            let message = format!("with `{cause}`, no gear is measured, so leave out either that or `{field}`");
            self.cx.error(BAD_EXPECTATION, self.at.field(field), message);
            return None;
        }
        let bounds = [self.bounds.min, self.bounds.max];
        let ends: Vec<_> = ends.into_iter().zip(bounds).filter_map(|(end, bound)| bound.map(|_| end)).collect();
        let mut entrants = Vec::new();
        let mut enter = |contenders: Vec<Contender>, only_warns| {
            entrants.extend(contenders.into_iter().map(|contender| Entrant { contender, only_warns }));
        };
        if let Some(GearChoice { catalog, base, rarity, unique }) = gear {
            let [base, rarity, unique] = [base, rarity, unique].map(Option::as_deref);
            let filter = GearFilter { base, rarity, unique, level };
            let catalog = self.catalog(catalog, filter, self.at.field("gear"))?;
            enter(Contender::of_catalog(&catalog, filter, &ends), false);
        } else {
            enter(self.each::<Weapon, _>(weapon)?.into_iter().map(|(weapon, _)| weapon.into()).collect(), false);
        }
        if weapon.is_none() && gear.is_none() && !without_gear {
            for (catalog, _) in self.each::<GearCatalog, GearCatalogDef>(&None)? {
                let at_level =
                    |level| Contender::of_catalog(&catalog, GearFilter { level, ..Default::default() }, &ends);
                if level.is_some() || binding == Binding::FirstLevel {
                    enter(at_level(level.or(Some(1))), false);
                }
                let has_more = binding == Binding::None || RangeFinder::new(&catalog).turning_levels().len() > 1;
                if level.is_none() && has_more {
                    enter(at_level(None), true);
                }
            }
        }
        self.read(entrants.iter().flat_map(|entrant| entrant.contender.dependencies()));
        Some(entrants)
    }

    fn targets(&mut self, target: &Option<Ref<TargetDef>>) -> Option<Vec<Target>> {
        let targets: Vec<Target> = self.each(target)?.into_iter().map(|(target, _)| target).collect();
        self.read(targets.iter().flat_map(target_dependencies));
        Some(targets)
    }

    /// The readings of every weapon against every target under every table. `measure` also gets words for the table.
    fn each_fight(
        &mut self,
        entrants: &[Entrant],
        targets: &[Target],
        table: &Option<Ref<DamageTableDef>>,
        measure: impl Fn(&Entrant, &Target, &DamageTable, &str) -> Vec<Reading> + Sync,
    ) -> Option<Vec<Reading>> {
        let tables: Vec<(DamageTable, _)> = self.each(table)?;
        // Gear that was not asked for must not take an expectation past the limit.
        let authored = entrants.iter().filter(|entrant| entrant.contender.gear().is_none()).count();
        let weapons = if authored > 0 { authored } else { entrants.len() };
        let count = [weapons, targets.len(), tables.len()].into_iter().fold(1, usize::saturating_mul);
        if count > MAX_FIGHTS {
            let message = format!("this measures {count} fights, and the limit is {MAX_FIGHTS}");
            self.cx.error(LIMIT_EXCEEDED, self.at, message).help("name a `weapon`, a `target` or a `table`");
            return None;
        }
        let is_one_table = self.bundle.handles::<DamageTable>().len() == 1;
        let pairs = entrants.par_iter().flat_map(|entrant| targets.par_iter().map(move |target| (entrant, target)));
        let readings = pairs.flat_map_iter(|(entrant, target)| {
            let measure = &measure;
            tables.iter().flat_map(move |(table, _)| {
                let under = if is_one_table { String::new() } else { format!(" under {:?}", table.id()) };
                measure(entrant, target, table, &under)
            })
        });
        Some(readings.collect())
    }
}

fn distribution(summary: &DuelSummary, figure: Figure) -> Option<Distribution> {
    if figure == Figure::Seconds { summary.seconds } else { summary.shots }
}

/// The mean of the fights that end in a kill, and an endless figure if any does not.
fn fight_readings(blank: Reading, summary: &DuelSummary, figure: Figure) -> Vec<Reading> {
    let mut readings = Vec::new();
    if let Some(spread) = distribution(summary, figure) {
        let mut reading = Reading { value: spread.mean, ..blank.clone() };
        if spread.deviation > 0.0 {
            let unit = if figure == Figure::Seconds { Unit::Seconds } else { Unit::Count("shot") };
            let (low, high) = (unit.number(spread.low, 3), unit.show(spread.high, 3));
            let kills = Unit::Count("fight").show(summary.kills.into(), 3);
            reading.details.insert(0, format!("that is the mean of {kills}, and 9 in 10 of them take {low} to {high}"));
        }
        readings.push(reading);
    }
    if summary.kills < summary.fights {
        let never = match summary.end {
            DuelEnd::OutOfAmmo => "for ever (it runs out of ammunition)",
            DuelEnd::OutOfRange => "for ever (the target is out of range)",
            DuelEnd::Unharmed => "for ever (it does no damage)",
            _ => "for ever (the target outlasts it)",
        };
        let mut reading = Reading { never, ..blank };
        if summary.kills > 0 {
            let failures = summary.fights - summary.kills;
            reading.details.insert(0, format!("that is so in {failures} of {} fights", summary.fights));
        }
        readings.push(reading);
    }
    readings
}
