//! Measures of weapons.

use fwc_runtime::combat::{Crit, DamageTable, Duel, DuelEnd, DuelReport, Target, Weapon};
use fwc_schemas::Ref;
use fwc_schemas::combat::{DamageTableDef, TargetDef, WeaponDef};
use fwc_schemas::expectations::Fight;

use super::figure::{Gauge, Reading};
use crate::diagnostics::codes::LIMIT_EXCEEDED;

/// Each is played out on every build.
const MAX_FIGHTS: usize = 100_000;

impl Gauge<'_, '_> {
    pub fn fights(&mut self, fight: &Fight, figure: fn(&DuelReport) -> Option<f64>) -> Option<Vec<Reading>> {
        let mut weapons: Vec<(Weapon, _)> = self.each(&fight.weapon)?;
        let mut targets: Vec<(Target, _)> = self.each(&fight.target)?;
        let tables: Vec<(DamageTable, _)> = self.each(&fight.table)?;
        let heals = |weapon: &Weapon| self.bundle.get(weapon.damage_type()).is_ok_and(|sort| sort.heals());
        weapons.retain(|(weapon, _)| fight.weapon.is_some() || !heals(weapon));
        let zone = |target: &Target| target.hit_zones()?.zone(fight.zone.as_ref()?).ok();
        if let Some(name) = &fight.zone {
            if let (Some(id), [(target, _)]) = (&fight.target, &targets[..])
                && zone(target).is_none()
            {
                let zones = target.hit_zones();
                let known = zones.iter().flat_map(|zones| zones.zones()).map(|(_, name, _)| name);
                return self.lacks(self.at.field("zone"), id.id(), "hit zone", name, known);
            }
            targets.retain(|(target, _)| zone(target).is_some());
        }
        let count = self.count_fights([weapons.len(), targets.len(), tables.len()])?;
        let is_one_table = self.bundle.handles::<DamageTable>().len() == 1;
        let mut readings = Vec::with_capacity(count);
        for ((weapon, place), (target, _)) in
            weapons.iter().flat_map(|weapon| targets.iter().map(move |target| (weapon, target)))
        {
            for (table, _) in &tables {
                let mut duel = Duel::new(weapon, target, table).ok()?;
                (duel.distance, duel.zone) = (fight.distance.0, zone(target));
                duel.crits = if fight.crits { Crit::Always } else { Crit::Never };
                let end = duel.simulate();

                let mut what = format!("killing {:?} with {:?}", target.id(), weapon.id());
                what.extend((duel.distance > 0.0).then(|| format!(" at {} m", duel.distance)));
                what.extend(fight.zone.as_ref().map(|zone| format!(" by the {zone:?}")));
                what.extend(fight.crits.then_some(" with crits"));
                what.extend((!is_one_table).then(|| format!(" under {:?}", table.id())));
                let never = match end.end {
                    DuelEnd::OutOfAmmo => "for ever (it runs out of ammunition)",
                    DuelEnd::OutOfRange => "for ever (the target is out of range)",
                    DuelEnd::Unharmed => "for ever (it does no damage)",
                    _ => "for ever (the target outlasts it)",
                };
                readings.push(Reading { verb: "takes", never, ..Reading::new(what, figure(&end), *place) });
            }
        }
        Some(readings)
    }

    /// How many fights there are between so many weapons, targets and tables, unless that is too many.
    fn count_fights(&mut self, counts: [usize; 3]) -> Option<usize> {
        let count = counts.into_iter().fold(1, usize::saturating_mul);
        if count > MAX_FIGHTS {
            let message = format!("this measures {count} fights, and the limit is {MAX_FIGHTS}");
            self.cx.error(LIMIT_EXCEEDED, self.at, message).help("name a `weapon`, a `target` or a `table`");
            return None;
        }
        Some(count)
    }

    pub fn blasts(
        &mut self,
        weapon: &Option<Ref<WeaponDef>>,
        target: &Option<Ref<TargetDef>>,
        table: &Option<Ref<DamageTableDef>>,
        miss: f64,
    ) -> Option<Vec<Reading>> {
        let mut weapons: Vec<(Weapon, _)> = self.each(weapon)?;
        weapons.retain(|(one, _)| weapon.is_some() || one.blasts().len() > 0);
        let targets: Vec<(Target, _)> = self.each(target)?;
        let tables: Vec<(DamageTable, _)> = self.each(table)?;
        let mut readings = Vec::with_capacity(self.count_fights([weapons.len(), targets.len(), tables.len()])?);
        let is_one_table = self.bundle.handles::<DamageTable>().len() == 1;
        for (weapon, place) in &weapons {
            for (target, _) in &targets {
                for (table, _) in &tables {
                    let mut what = format!("the blast damage of {:?} to {:?} at {miss} m", weapon.id(), target.id());
                    if !is_one_table {
                        what += &format!(" under {:?}", table.id());
                    }
                    readings.push(Reading::new(
                        what,
                        Duel::new(weapon, target, table).ok()?.blast_damage(miss),
                        *place,
                    ));
                }
            }
        }
        Some(readings)
    }

    pub fn damage_rates(&mut self, weapon: &Option<Ref<WeaponDef>>, sustained: bool) -> Option<Vec<Reading>> {
        let reading = |(weapon, place): (Weapon, _)| {
            let (sort, rate) =
                if sustained { ("sustained", weapon.sustained_rate()) } else { ("burst", weapon.peak_rate()) };
            Reading::new(
                format!("the {sort} damage a second of {:?}", weapon.id()),
                rate * weapon.shot_damage(weapon.min_range()),
                place,
            )
        };
        Some(self.each(weapon)?.into_iter().map(reading).collect())
    }
}
