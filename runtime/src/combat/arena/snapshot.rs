//! Saving an arena, and carrying it into a rebuilt bundle.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::num::NonZeroU32;

use super::statuses::{Carried, Run};
use super::{Arena, Fighter, Gauge, Guard, TargetId};
use crate::combat::limits::{AMOUNT, POSITIVE, SCALE};
use crate::combat::{Meter, Stacking, Status};
use crate::{Bundle, Error};

/// An [`Arena`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ArenaSnapshot {
    version: u32,
    table: String,
    now: u64,
    last_serial: u32,
    /// Every place, empty ones too, so that the arena comes back with the same room.
    places: Vec<Option<SavedFighter>>,
    afflicted: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedFighter {
    serial: NonZeroU32,
    profile: String,
    health: f64,
    max_health: Option<f64>,
    armor: Option<f64>,
    guard: Guard,
    statuses: Vec<Carried<String>>,
    meters: Vec<Gauge<String>>,
}

const SNAPSHOT_VERSION: u32 = 1;

impl SavedFighter {
    fn new(fighter: &Fighter, bundle: &Bundle) -> Option<Self> {
        let statuses = fighter
            .statuses
            .iter()
            .map(|&Carried { status, run }| Carried { status: bundle.id_of(status).into(), run });
        let meters = fighter.gauges.iter().filter(|gauge| gauge.level > 0.0);
        Some(Self {
            serial: NonZeroU32::new(fighter.serial)?,
            profile: bundle.id_of(fighter.profile).into(),
            health: fighter.health,
            max_health: fighter.own_max_health,
            armor: fighter.own_armor,
            guard: fighter.guard,
            statuses: statuses.collect(),
            meters: meters
                .map(|&Gauge { meter, level, fed_at }| Gauge { meter: bundle.id_of(meter).into(), level, fed_at })
                .collect(),
        })
    }

    fn is_valid(&self, now: u64) -> bool {
        let runs = |run: &Run| run.stacks > 0 && run.countdown > 0 && SCALE.contains(&run.magnitude_scale);
        AMOUNT.contains(&self.health)
            && self.max_health.is_none_or(|max| POSITIVE.contains(&max))
            && self.armor.is_none_or(|armor| AMOUNT.contains(&armor))
            && self.statuses.iter().all(|carried| runs(&carried.run))
            && self.meters.iter().all(|gauge| AMOUNT.contains(&gauge.level) && gauge.fed_at <= now)
    }
}

impl Arena {
    /// Captures the state, naming every definition by id. Allocates.
    pub fn snapshot(&self) -> ArenaSnapshot {
        ArenaSnapshot {
            version: SNAPSHOT_VERSION,
            table: self.table.id().into(),
            now: self.now,
            last_serial: self.last_serial,
            places: self.fighters.iter().map(|fighter| SavedFighter::new(fighter, self.bundle())).collect(),
            afflicted: self.afflicted.clone(),
        }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one. Every [`TargetId`] names
    /// the same target as before. Health, stacks and times are held to what content now allows.
    ///
    /// # Errors
    /// The snapshot is from a later release, holds values that play could not have produced, or
    /// names a definition that is not in `bundle`.
    pub fn restore(bundle: &Bundle, snapshot: &ArenaSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        let mut arena = Self::new(&bundle.lookup(&snapshot.table)?, snapshot.places.len());
        (arena.now, arena.last_serial) = (snapshot.now, snapshot.last_serial);
        for (saved, index) in snapshot.places.iter().zip(0..) {
            if let Some(saved) = saved {
                arena.reseat(TargetId { index, serial: saved.serial }, saved)?;
            }
        }
        arena.free.retain(|Reverse(index)| snapshot.places[*index as usize].is_none());

        let mut listed = snapshot.afflicted.clone();
        listed.sort_unstable();
        let carriers = arena.fighters.iter().zip(0..).filter(|(fighter, _)| !fighter.statuses.is_empty());
        if !carriers.map(|(_, index)| index).eq(listed) {
            return Err(Error::bad_snapshot("its list of afflicted targets does not match their statuses"));
        }
        arena.afflicted.extend_from_slice(&snapshot.afflicted);
        Ok(arena)
    }

    fn reseat(&mut self, id: TargetId, saved: &SavedFighter) -> Result<(), Error> {
        if !saved.is_valid(self.now) {
            return Err(Error::bad_snapshot(format!(
                "one of the numbers of a {:?} target is out of range",
                saved.profile
            )));
        }
        let bundle = self.bundle().clone();
        self.seat(id, &bundle.lookup(&saved.profile)?);
        let fighter = &mut self.fighters[id.index()];
        (fighter.own_armor, fighter.own_max_health, fighter.guard) = (saved.armor, saved.max_health, saved.guard);
        fighter.max_health = saved.max_health.unwrap_or(fighter.max_health);
        fighter.health = saved.health.min(fighter.max_health);
        let mut ids = HashSet::new();
        for Carried { status: id, run } in &saved.statuses {
            let status: Status = bundle.lookup(id)?;
            if !ids.insert(id) {
                return Err(Error::bad_snapshot(format!("a target carries status {id:?} twice")));
            }
            // Two statuses may have been merged since, with both ids in the new one's `was`.
            if fighter.statuses.iter().all(|carried| carried.status != status.0.link()) {
                fighter.statuses.push(Carried { status: status.0.link(), run: fit(run, &status) });
            }
        }
        for saved in &saved.meters {
            let meter = bundle.find_link(&saved.meter)?;
            if let Some(gauge) = fighter.gauges.iter_mut().find(|gauge| gauge.meter == meter) {
                (gauge.level, gauge.fed_at) = (saved.level, saved.fed_at);
            }
        }
        fighter.refresh_armor(&self.table);
        Ok(())
    }

    /// Moves to a rebuilt bundle, keeping every target with its health, statuses and meters. Those
    /// take the new numbers, and any that are gone from content are dropped. Look zones up again. Allocates.
    ///
    /// # Errors
    /// The table, or the profile of a target, is not in `bundle`. Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        let mut snapshot = self.snapshot();
        for saved in snapshot.places.iter_mut().flatten() {
            saved.statuses.retain(|carried| bundle.find::<Status>(&carried.status).is_ok());
            saved.meters.retain(|gauge| bundle.find::<Meter>(&gauge.meter).is_ok());
        }
        let places = &snapshot.places;
        snapshot
            .afflicted
            .retain(|index| places[*index as usize].as_ref().is_some_and(|saved| !saved.statuses.is_empty()));
        *self = Self::restore(bundle, &snapshot)?;
        Ok(())
    }
}

fn fit(run: &Run, status: &Status) -> Run {
    let most_stacks = match status.stacking() {
        Stacking::Stack { max, .. } => max.unwrap_or(u32::MAX),
        _ => 1,
    };
    Run {
        stacks: run.stacks.min(most_stacks),
        remaining: run.remaining.min(status.0.life(*SCALE.end())),
        countdown: run.countdown.min(status.0.period.into()),
        ..*run
    }
}
