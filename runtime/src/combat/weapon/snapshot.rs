//! Saving a weapon's state, and fitting a save to patched content.

use super::air::{DelayedBlast, Flight, Passed, Round};
use super::handling::Handling;
use super::mechanism::Mechanism;
use super::{Action, Angles, Counters, Projectile, ReloadState, Stance, Weapon, WeaponNumber, WeaponState};
use crate::combat::limits::{MAX_BASE, MAX_IN_FLIGHT, MAX_MICROS, NEVER, SHARE};
use crate::combat::save::v2;
use crate::combat::{BodyId, Dose};
use crate::save::{Adjustments, Version};
use crate::{Adjustment, Bundle, Change, Error, Rng};

/// A [`WeaponState`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct WeaponSnapshot(v2::WeaponSnapshot);
save_versions!(WeaponSnapshot: 1 => crate::combat::save::v1::WeaponSnapshot, 2 => v2::WeaponSnapshot);

impl WeaponState {
    /// Captures the state, naming definitions by id. Allocates.
    pub fn snapshot(&self) -> WeaponSnapshot {
        if let Some(save) = &self.kept_save {
            return WeaponSnapshot::clone(save);
        }
        let bundle = self.weapon().bundle();
        let projectiles = self.air.projectiles.iter().zip(self.air.flights.iter());
        let projectiles =
            projectiles.filter(|(_, flight)| flight.due != NEVER).map(|(projectile, flight)| v2::Projectile {
                id: projectile.id,
                position: projectile.position,
                velocity: projectile.velocity,
                distance: projectile.distance,
                age: projectile.age,
                owed: projectile.owed,
                round: self.save_round(flight.round),
                lock: flight.lock.map(Into::into),
                pierced: flight.pierced,
                bounced: flight.bounced,
                is_resting: flight.is_resting,
                passed: flight.passed.bodies().iter().map(|body| (*body).into()).collect(),
            });
        let delayed_blasts = self.air.blasts.iter().filter(|blast| blast.due != NEVER).map(|blast| v2::DelayedBlast {
            round: self.save_round(blast.round),
            blast: blast.blast,
            point: blast.point.into(),
            distance: blast.distance,
            due: blast.due,
        });
        let extra_statuses = self.extra_statuses().iter().map(|dose| v2::Dose {
            status: bundle.id(dose.status).unwrap_or_default().into(),
            chance_scale: dose.chance_scale,
            duration_scale: dose.duration_scale,
            magnitude_scale: dose.magnitude_scale,
            share_of_hit: dose.share_of_hit,
        });
        WeaponSnapshot(v2::WeaponSnapshot {
            version: Version,
            weapon: self.weapon().id().into(),
            replaced: self.numbers().replaced().map(|(number, value)| (number.into(), value)).collect(),
            interval: self.rule.cadence.interval,
            resting_cone: self.rule.handling.base,
            mechanism: self.mechanism_now().into(),
            reserve_is_pool: self.rule.reserve_pool.is_some(),
            handling: self.handling_now().into(),
            settled_handling: self.handling_now().settled(&self.rule.handling).into(),
            projectiles: projectiles.collect(),
            delayed_blasts: delayed_blasts.collect(),
            pools: self.pools.saved(),
            extra_statuses: extra_statuses.collect(),
            counters: self.counters.into(),
            source: self.holder.source,
            team: self.holder.team,
            lock: self.holder.lock.map(Into::into),
            seed: self.seed,
            hit_rng: self.hit_rng.seed(),
            arena_time: self.arena_time,
        })
    }

    fn save_round(&self, round: Round) -> v2::Round {
        let submunition = (round.stage > 0).then(|| self.rule.stage(round.stage).weapon.id().into());
        v2::Round { submunition, shot: round.shot, power: round.power }
    }

    /// Continues from a snapshot, under any later content. If the weapon is unchanged it goes on exactly as it
    /// would have, and if it is gone the state is [removed](Self::is_removed).
    ///
    /// Otherwise it keeps its ammunition, aim, reload progress and replaced numbers. Rounds over a smaller
    /// capacity go to the reserve, and a new magazine is full. Numbers, pools, statuses and rounds in the air
    /// that the weapon can no longer have are dropped. [`adjustments`](Self::adjustments) lists all of this.
    ///
    /// # Errors
    /// [`Error::BadSnapshot`] when the snapshot holds values that play could not have produced.
    pub fn restore(bundle: &Bundle, snapshot: &WeaponSnapshot) -> Result<Self, Error> {
        let saved = &snapshot.0;
        check(saved).map_err(Error::bad_snapshot)?;
        let Ok(weapon) = bundle.lookup::<Weapon>(&saved.weapon) else {
            return Self::placeholder(&saved.weapon, snapshot);
        };
        let mut adjustments = Adjustments::default();
        let mut numbers = weapon.numbers();
        for &(number, value) in &saved.replaced {
            let number = WeaponNumber::from(number);
            if numbers.get(number).is_none() {
                adjustments.add("weapon number", number.name(), Change::Removed, 1);
            } else if numbers.set(number, value).is_err() {
                return Err(Error::bad_snapshot(format!("its {} is out of range", number.name())));
            }
        }

        let mut state = Self::with_own_numbers(&weapon, numbers);
        // A pool that the weapon no longer draws on is no loss to it.
        let mut pools = saved.pools.clone();
        pools.levels.retain(|level| bundle.find(&level.pool).map_or(true, |pool| state.pools.level(pool).is_some()));
        state.pools.load(&pools, &mut adjustments)?;
        state.restore_mechanism(saved, &mut adjustments);
        state.restore_handling(saved);
        state.restore_air(saved, &mut adjustments);
        state.restore_extra_statuses(saved, &mut adjustments)?;
        state.counters = saved.counters.into();
        state.holder.source = saved.source;
        state.holder.team = saved.team;
        state.holder.lock = saved.lock.map(Into::into);
        state.seed = saved.seed;
        state.hit_rng = Rng::from_seed(saved.hit_rng);
        state.arena_time = saved.arena_time;
        state.adjustments = adjustments[..].into();
        Ok(state)
    }

    fn restore_mechanism(&mut self, saved: &v2::WeaponSnapshot, adjustments: &mut Adjustments) {
        let fresh = std::mem::replace(&mut self.mechanism, saved.mechanism.into());
        let mechanism = &mut self.mechanism;
        if fresh.loaded.is_none() {
            // It never runs dry now, so its rounds are no loss.
            mechanism.end_reload();
        }
        mechanism.loaded = fresh.loaded.map(|full| mechanism.loaded.unwrap_or(full));
        if self.rule.reserve_pool.is_some() && !saved.reserve_is_pool {
            // Its own spare rounds give way to the pool's.
            let rounds = mechanism.reserve.take().unwrap_or(0);
            adjustments.add("round", self.rule.weapon().id(), Change::Reset, rounds.into());
        }
        mechanism.reserve = fresh.reserve.map(|authored| mechanism.reserve.unwrap_or(authored));
        let excess = mechanism.fit(saved.interval, &self.rule.cadence);
        self.put_back(excess);
        let change = if self.rule.reserve_pool.is_some() { Change::OverCapacity } else { Change::Moved };
        adjustments.add("round", self.weapon().id(), change, excess.into());
    }

    fn restore_handling(&mut self, saved: &v2::WeaponSnapshot) {
        let rule = &self.rule.handling;
        let (exact, settled) = (Handling::from(saved.handling), Handling::from(saved.settled_handling));
        if exact.settled(rule) == settled && saved.resting_cone == rule.base && exact.bloom <= rule.max {
            self.handling = exact;
        } else {
            self.handling = settled;
            self.handling.fit(saved.resting_cone, rule);
        }
    }

    fn restore_air(&mut self, saved: &v2::WeaponSnapshot, adjustments: &mut Adjustments) {
        for projectile in &saved.projectiles {
            let round = self.restore_round(&projectile.round);
            let Some((round, step)) =
                round.and_then(|round| Some((round, self.rule.stage(round.stage).flight()?.step)))
            else {
                adjustments.add("projectile", self.weapon().id(), Change::Removed, 1);
                continue;
            };
            let &v2::Projectile { id, position, velocity, distance, age, owed, pierced, bounced, is_resting, .. } =
                projectile;
            let mut passed = Passed::NONE;
            projectile.passed.iter().for_each(|body| passed.push((*body).into()));
            let owed = owed.min(step);
            let lock = projectile.lock.map(Into::into);
            self.air.add_projectile(
                Projectile { id, position, velocity, distance, age, owed },
                Flight { round, due: step - owed, lock, pierced, bounced, is_resting, passed },
            );
        }
        for &v2::DelayedBlast { ref round, blast, point, distance, due } in &saved.delayed_blasts {
            match self.restore_round(round) {
                Some(round) if usize::from(blast) < self.rule.stage(round.stage).weapon.blasts().len() => {
                    self.air.add_blast(DelayedBlast { round, blast, point: point.into(), distance, due });
                }
                _ => adjustments.add("blast", self.weapon().id(), Change::Removed, 1),
            }
        }
    }

    /// `None` for a submunition that the weapon no longer has.
    fn restore_round(&self, saved: &v2::Round) -> Option<Round> {
        let stage = match &saved.submunition {
            None => 0,
            Some(id) => {
                let weapon = self.weapon().bundle().find::<Weapon>(id).ok()?;
                self.rule.stages().position(|stage| stage.weapon.handle() == weapon)?
            }
        };
        Some(Round { stage: stage as u8, shot: saved.shot, power: saved.power })
    }

    fn restore_extra_statuses(
        &mut self,
        saved: &v2::WeaponSnapshot,
        adjustments: &mut Adjustments,
    ) -> Result<(), Error> {
        let mut doses = Vec::new();
        for dose in &saved.extra_statuses {
            let &v2::Dose { chance_scale, duration_scale, magnitude_scale, share_of_hit, .. } = dose;
            match self.weapon().bundle().find(&dose.status) {
                Ok(status) => doses.push(Dose { status, chance_scale, duration_scale, magnitude_scale, share_of_hit }),
                Err(_) => adjustments.add("status", &dose.status, Change::Removed, 1),
            }
        }
        self.set_extra_statuses(doses).map_err(|_| Error::bad_snapshot("one of its extra statuses is out of range"))
    }

    /// Moves to a rebuilt bundle, by the rules of [`restore`](Self::restore). Allocates.
    ///
    /// # Errors
    /// No patch causes one.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }

    /// What the last `restore` or `retune` changed.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.adjustments
    }
}

/// Refuses what play could not have produced.
fn check(saved: &v2::WeaponSnapshot) -> Result<(), &'static str> {
    /// Far past anything that play reaches, and small enough that sums and products stay finite.
    const MAX_MAGNITUDE: f64 = 1e30;
    let is_place = |point: &[f64; 3]| point.iter().all(|along| along.abs() <= MAX_MAGNITUDE);
    let is_round = |round: &v2::Round, distance: f64| {
        (0.0..=MAX_BASE).contains(&round.power) && (0.0..=MAX_MAGNITUDE).contains(&distance)
    };
    let is_projectile =
        |one: &v2::Projectile| is_place(&one.position) && is_place(&one.velocity) && is_round(&one.round, one.distance);
    let is_blast =
        |one: &v2::DelayedBlast| is_place(&one.point) && is_round(&one.round, one.distance) && one.due <= MAX_MICROS;

    let mechanism = &saved.mechanism;
    let is_reloading = mechanism.reload != v2::ReloadState::Idle;
    if !Handling::from(saved.handling).is_valid() || !Handling::from(saved.settled_handling).is_valid() {
        return Err("its aim is out of range");
    }
    if saved.projectiles.len().max(saved.delayed_blasts.len()) > MAX_IN_FLIGHT {
        return Err("it has too many projectiles or blasts");
    }
    if !saved.projectiles.iter().all(is_projectile) || !saved.delayed_blasts.iter().all(is_blast) {
        return Err("one of its projectiles or blasts is out of range");
    }
    if mechanism.recovery > MAX_MICROS || !SHARE.contains(&mechanism.charge) {
        return Err("its recovery or its charge is out of range");
    }
    if !is_reloading && mechanism.progress > 0 {
        return Err("it has progress on a reload that is not under way");
    }
    if mechanism.loaded.is_none() && (is_reloading || mechanism.reserve.is_some()) {
        return Err("it has a reload or a reserve but no magazine");
    }
    Ok(())
}

/// Converts each way between a live type and a stored one that has the same fields or variants.
macro_rules! same_shape {
    (struct $name:ident { $($field:ident),+ $(,)? }) => {
        impl From<$name> for v2::$name {
            fn from(live: $name) -> Self {
                Self { $($field: live.$field.into()),+ }
            }
        }

        impl From<v2::$name> for $name {
            fn from(saved: v2::$name) -> Self {
                Self { $($field: saved.$field.into()),+ }
            }
        }
    };
    (enum $name:ident { $($variant:ident),+ $(,)? }) => {
        impl From<$name> for v2::$name {
            fn from(live: $name) -> Self {
                match live {
                    $($name::$variant => Self::$variant),+
                }
            }
        }

        impl From<v2::$name> for $name {
            fn from(saved: v2::$name) -> Self {
                match saved {
                    $(v2::$name::$variant => Self::$variant),+
                }
            }
        }
    };
}

same_shape!(struct Angles { pitch, yaw });
same_shape!(struct Stance { ads, crouching, moving, airborne });
same_shape!(struct Counters { shots, pellets, hits, crits, kills, dropped, dry_pulls, reloads });
same_shape!(struct Handling {
    stance, ads_progress, since_sights, aim, camera, bloom, since_shot, settled_at, pattern_index,
});
same_shape!(struct Mechanism {
    held, pull, refusal_told, burst_left, wait, recovery, since_shot, action, elapsed, charge, strike,
    loaded, reserve, reload, progress,
});
same_shape!(
    enum ReloadState {
        Idle,
        Reloading,
        Interrupted,
    }
);
same_shape!(
    enum WeaponNumber {
        RoundsPerMinute,
        Damage,
        Pellets,
        Range,
        Speed,
        Capacity,
        Reload,
        Spread,
        Recoil,
        AdsTime,
    }
);

impl From<Action> for v2::Action {
    fn from(live: Action) -> Self {
        match live {
            Action::Idle | Action::Recovering => Self::Idle,
            Action::Charging => Self::Charging,
            Action::WindingUp => Self::WindingUp,
            Action::Beaming => Self::Beaming,
        }
    }
}

impl From<v2::Action> for Action {
    fn from(saved: v2::Action) -> Self {
        match saved {
            v2::Action::Idle => Self::Idle,
            v2::Action::Charging => Self::Charging,
            v2::Action::WindingUp => Self::WindingUp,
            v2::Action::Beaming => Self::Beaming,
        }
    }
}

impl From<BodyId> for v2::BodyId {
    fn from(live: BodyId) -> Self {
        match live {
            BodyId::Target(target) => Self::Target(target.into()),
            BodyId::Tag(tag) => Self::Tag(tag),
        }
    }
}

impl From<v2::BodyId> for BodyId {
    fn from(saved: v2::BodyId) -> Self {
        match saved {
            v2::BodyId::Target(target) => Self::Target(target.into()),
            v2::BodyId::Tag(tag) => Self::Tag(tag),
        }
    }
}
