//! Saving an arena, and fitting a save to patched content.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::hit::Guard;
use super::statuses::Carried;
use super::{Arena, ArenaEvent, Clock, Fighter, Pulse, TargetId};
use crate::combat::limits::{AMOUNT, END_OF_TIME, MAX_BASE, MAX_MICROS, POSITIVE, SCALE};
use crate::combat::pool::Level;
use crate::combat::save::{lookup_or_first, v2};
use crate::combat::{Matchup, Stacking, Status, Target};
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error};

/// An [`Arena`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct ArenaSnapshot(v2::ArenaSnapshot);
save_versions!(ArenaSnapshot: 1 => crate::combat::save::v1::ArenaSnapshot, 2 => v2::ArenaSnapshot);

impl Arena {
    /// Captures the state, naming every definition by id. Allocates.
    pub fn snapshot(&self) -> ArenaSnapshot {
        let Clock { now, last_step, expects_shots, is_behind } = self.clock;
        let mut afflicted = self.afflicted.to_vec();
        afflicted.retain(|index| !self.fighters[*index as usize].statuses.is_empty());
        afflicted.sort_unstable_by_key(|index| self.fighters[*index as usize].affliction);
        ArenaSnapshot(v2::ArenaSnapshot {
            version: Version,
            table: self.table().id().into(),
            last_serial: self.last_serial,
            clock: v2::ArenaClock { now, last_step, expects_shots, is_behind },
            places: self.fighters.iter().map(|fighter| save_fighter(fighter, self.bundle())).collect(),
            afflicted,
            untold: self.untold.iter().filter_map(|event| save_event(event, self.bundle())).collect(),
        })
    }

    /// Continues from a snapshot, under any later content. Every [`TargetId`] names the same target as before.
    ///
    /// Targets, statuses and meters that are gone from content are dropped, and health, shields and stacks
    /// are lowered to their new maximums. A table that is gone gives way to the bundle's first.
    /// [`adjustments`](Self::adjustments) lists all of this.
    ///
    /// # Errors
    /// The snapshot holds values that play could not have produced, or `bundle` has no damage table at all.
    pub fn restore(bundle: &Bundle, snapshot: &ArenaSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        let v2::ArenaClock { now, last_step, expects_shots, is_behind } = saved.clock;
        if now > END_OF_TIME || last_step > now {
            return Err(Error::bad_snapshot("its clock is out of range"));
        }
        let mut adjustments = Adjustments::default();
        let table = lookup_or_first(bundle, &saved.table, &mut adjustments)?;
        let mut arena = Self::with_identity(&table, saved.places.len(), 0);
        arena.clock = Clock { now, last_step, expects_shots, is_behind };
        arena.last_serial = saved.last_serial;
        for (index, fighter) in saved.places.iter().enumerate() {
            let Some(fighter) = fighter else { continue };
            check_fighter(fighter, &saved.clock)?;
            match bundle.lookup(&fighter.profile) {
                Ok(profile) => arena.restore_fighter(index, &profile, fighter, &mut adjustments),
                Err(_) => adjustments.add("target", &fighter.profile, Change::Removed, 1),
            }
        }
        arena.restore_afflicted(saved)?;
        arena.free.retain(|Reverse(index)| arena.fighters[*index as usize].serial == 0);
        arena.untold.extend(saved.untold.iter().filter_map(|event| restore_event(event, bundle)));
        arena.adjustments = adjustments[..].into();
        Ok(arena)
    }

    fn restore_fighter(&mut self, index: usize, profile: &Target, saved: &v2::Fighter, adjustments: &mut Adjustments) {
        let bundle = profile.bundle();
        let fighter = &mut self.fighters[index];
        fighter.occupy(saved.serial, profile, &self.lookup);
        fighter.own_armor = saved.armor;
        fighter.own_max_health = saved.max_health;
        fighter.guard = Guard { until: saved.guard.until, ready_at: saved.guard.ready_at };
        fighter.max_health = saved.max_health.unwrap_or(fighter.max_health);
        fighter.health = saved.health.min(fighter.max_health);
        adjustments.add("health", profile.id(), Change::Reduced, libm::ceil(saved.health - fighter.health) as u64);

        match (saved.shield, profile.shield()) {
            (Some(old), Some(shield)) => {
                let amount = old.amount.min(shield.supply.capacity);
                fighter.shield = Level { amount, refills_at: old.refills_at };
                adjustments.add("shield", profile.id(), Change::Reduced, libm::ceil(old.amount - amount) as u64);
            }
            (Some(_), None) => adjustments.add("shield", profile.id(), Change::Removed, 1),
            (None, _) => {}
        }
        for carried in &saved.statuses {
            match bundle.lookup::<Status>(&carried.status) {
                // Two statuses may have been merged since, with both ids in the new one's `was`.
                Ok(status) if fighter.statuses.iter().all(|other| other.status != status.0.link()) => {
                    fighter.statuses.push(fit_status(carried, &status, self.clock.now, adjustments));
                }
                _ => adjustments.add("status", &carried.status, Change::Removed, 1),
            }
        }
        for saved in &saved.meters {
            let meter = bundle.find_link(&saved.meter).ok();
            match fighter.gauges.iter_mut().find(|gauge| Some(gauge.meter) == meter) {
                Some(gauge) => {
                    gauge.level = saved.level;
                    gauge.fed_at = saved.fed_at;
                }
                None => adjustments.add("meter", &saved.meter, Change::Removed, 1),
            }
        }
        fighter.schedule();
        fighter.refresh_armor(&self.lookup.table);
    }

    fn restore_afflicted(&mut self, saved: &v2::ArenaSnapshot) -> Result<(), Error> {
        let mut listed = saved.afflicted.clone();
        listed.sort_unstable();
        let carries = |index: &u32| saved.places[*index as usize].as_ref().is_some_and(|one| !one.statuses.is_empty());
        if !(0..saved.places.len() as u32).filter(carries).eq(listed) {
            return Err(Error::bad_snapshot("its list of afflicted targets does not match their statuses"));
        }
        for &index in &saved.afflicted {
            self.afflictions += 1;
            self.fighters[index as usize].affliction = self.afflictions;
            self.fighters[index as usize].is_afflicted = true;
            self.afflicted.push(index);
        }
        Ok(())
    }

    /// Moves to a rebuilt bundle, by the rules of [`restore`](Self::restore). Look zones up again. Allocates.
    ///
    /// # Errors
    /// `bundle` has no damage table. Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

fn save_fighter(fighter: &Fighter, bundle: &Bundle) -> Option<v2::Fighter> {
    let serial = fighter.serial.try_into().ok()?;
    let statuses = fighter.statuses.iter().map(|carried| v2::Carried {
        status: bundle.id_of(carried.status).into(),
        stacks: carried.stacks,
        magnitude_scale: carried.magnitude_scale,
        magnitude_bonus: carried.magnitude_bonus,
        ends_at: carried.ends_at,
        pulses_at: carried.pulses_at,
        period: Some(bundle.record(carried.status).period.into()),
        source: carried.source,
    });
    let meters = fighter.gauges.iter().filter(|gauge| gauge.level > 0.0).map(|gauge| v2::Gauge {
        meter: bundle.id_of(gauge.meter).into(),
        level: gauge.level,
        fed_at: gauge.fed_at,
    });
    Some(v2::Fighter {
        serial,
        profile: bundle.id_of(fighter.profile).into(),
        health: fighter.health,
        max_health: fighter.own_max_health,
        armor: fighter.own_armor,
        shield: bundle.record(fighter.profile).shield.is_some().then(|| fighter.shield.into()),
        guard: v2::Guard { until: fighter.guard.until, ready_at: fighter.guard.ready_at },
        statuses: statuses.collect(),
        meters: meters.collect(),
    })
}

fn check_fighter(saved: &v2::Fighter, clock: &v2::ArenaClock) -> Result<(), Error> {
    let status_is_valid = |carried: &v2::Carried| {
        carried.stacks > 0
            && SCALE.contains(&carried.magnitude_scale)
            && (0.0..=MAX_BASE).contains(&carried.magnitude_bonus)
    };
    let is_valid = AMOUNT.contains(&saved.health)
        && saved.max_health.is_none_or(|max| POSITIVE.contains(&max))
        && saved.armor.is_none_or(|armor| AMOUNT.contains(&armor))
        && saved.shield.is_none_or(|shield| AMOUNT.contains(&shield.amount) && Level::from(shield).is_valid())
        && saved.statuses.iter().all(status_is_valid)
        && saved.meters.iter().all(|gauge| AMOUNT.contains(&gauge.level) && gauge.fed_at <= clock.now + 2 * MAX_MICROS);
    if !is_valid {
        return Err(Error::bad_snapshot(format!("one of the numbers of a {:?} target is out of range", saved.profile)));
    }
    let mut seen = HashSet::new();
    match saved.statuses.iter().find(|carried| !seen.insert(&carried.status)) {
        Some(twice) => Err(Error::bad_snapshot(format!("a target carries status {:?} twice", twice.status))),
        None => Ok(()),
    }
}

fn fit_status(saved: &v2::Carried, status: &Status, now: u64, adjustments: &mut Adjustments) -> Carried {
    let max_stacks = match status.stacking() {
        Stacking::Stack { max, .. } => max.unwrap_or(u32::MAX),
        _ => 1,
    };
    adjustments.add("status", status.id(), Change::Reduced, saved.stacks.saturating_sub(max_stacks).into());
    let period = status.0.period.to_native();
    // Under another interval, the next pulse is at most one of those away.
    let latest_pulse = if saved.period == Some(period) { END_OF_TIME + 2 * MAX_MICROS } else { now + period };
    let pulses_at = saved.pulses_at.min(latest_pulse);
    Carried {
        status: status.0.link(),
        stacks: saved.stacks.min(max_stacks),
        magnitude_scale: saved.magnitude_scale,
        magnitude_bonus: saved.magnitude_bonus,
        // This bounds the pulses to come.
        ends_at: saved.ends_at.min(pulses_at + status.0.life(*SCALE.end())),
        pulses_at,
        source: saved.source,
    }
}

/// Only pulses and expiries are ever left untold.
fn save_event(event: &ArenaEvent, bundle: &Bundle) -> Option<v2::StatusEvent> {
    let (target, status, what) = match *event {
        ArenaEvent::Pulse(pulse) => {
            let saved = v2::Pulse {
                source: pulse.source,
                stacks: pulse.stacks,
                base: pulse.base,
                multiplier: pulse.matchup.multiplier,
                mitigation: pulse.matchup.mitigation,
                shield_damage: pulse.shield_damage,
                damage: pulse.damage,
                healed: pulse.healed,
                health: pulse.health,
                killed: pulse.killed,
            };
            (pulse.target, pulse.status, v2::StatusEventKind::Pulse(saved))
        }
        ArenaEvent::StatPulse { target, status, stat, stacks, delta } => {
            (target, status, v2::StatusEventKind::StatPulse { stat: bundle.id(stat).ok()?.into(), stacks, delta })
        }
        ArenaEvent::Expired { target, status } => (target, status, v2::StatusEventKind::Expired),
        ArenaEvent::Applied(_) | ArenaEvent::MeterFilled { .. } => return None,
    };
    Some(v2::StatusEvent { target: target.into(), status: bundle.id(status).ok()?.into(), what })
}

/// `None` when it names something that is gone.
fn restore_event(saved: &v2::StatusEvent, bundle: &Bundle) -> Option<ArenaEvent> {
    let target = saved.target.into();
    let status = bundle.find(&saved.status).ok()?;
    Some(match &saved.what {
        v2::StatusEventKind::Pulse(pulse) => ArenaEvent::Pulse(Pulse {
            target,
            status,
            source: pulse.source,
            stacks: pulse.stacks,
            base: pulse.base,
            matchup: Matchup { multiplier: pulse.multiplier, mitigation: pulse.mitigation },
            shield_damage: pulse.shield_damage,
            damage: pulse.damage,
            healed: pulse.healed,
            health: pulse.health,
            killed: pulse.killed,
        }),
        v2::StatusEventKind::StatPulse { stat, stacks, delta } => {
            ArenaEvent::StatPulse { target, status, stat: bundle.find(stat).ok()?, stacks: *stacks, delta: *delta }
        }
        v2::StatusEventKind::Expired => ArenaEvent::Expired { target, status },
    })
}

impl From<TargetId> for v2::TargetId {
    fn from(TargetId { index, serial }: TargetId) -> Self {
        Self { index, serial }
    }
}

impl From<v2::TargetId> for TargetId {
    fn from(v2::TargetId { index, serial }: v2::TargetId) -> Self {
        Self { index, serial }
    }
}
