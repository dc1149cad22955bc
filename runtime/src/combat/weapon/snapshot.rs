//! Saving a weapon's state, and carrying it into a rebuilt bundle.

use super::handling::Handling;
use super::mechanism::Mechanism;
use super::{Counters, Projectile, ReloadState, Weapon, WeaponNumber, WeaponState};
use crate::{Bundle, Error};

/// A [`WeaponState`] as a save holds it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct WeaponSnapshot {
    version: u32,
    weapon: String,
    replaced: Vec<(WeaponNumber, f64)>,
    /// What "ready" and "at rest" meant when it was taken, in microseconds and radians.
    interval: u64,
    resting_cone: f64,
    mechanism: Mechanism,
    handling: Handling,
    projectiles: Vec<Projectile>,
    counters: Counters,
    source: Option<u64>,
}

const SNAPSHOT_VERSION: u32 = 1;

impl WeaponSnapshot {
    fn fault(&self) -> Option<&'static str> {
        let Mechanism { reload, progress, loaded, reserve, clock, .. } = self.mechanism;
        let is_idle = reload == ReloadState::Idle;
        let faults = [
            (!self.handling.is_valid(), "its aim is out of range"),
            (!self.projectiles.iter().all(Projectile::is_valid), "one of its projectiles is out of range"),
            (self.projectiles.len() > 256, "it has too many projectiles"),
            (clock > self.interval, "its cadence is out of range"),
            (is_idle && progress > 0, "it has progress on a reload that is not under way"),
            (loaded.is_none() && (!is_idle || reserve.is_some()), "it has a reload or a reserve but no magazine"),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    }
}

impl WeaponState {
    /// Captures the state, naming the weapon by id. Allocates.
    pub fn snapshot(&self) -> WeaponSnapshot {
        WeaponSnapshot {
            version: SNAPSHOT_VERSION,
            weapon: self.weapon.id().into(),
            replaced: self.numbers.replaced().collect(),
            interval: self.rule.mechanism.interval,
            resting_cone: self.rule.handling.base,
            mechanism: self.mechanism,
            handling: self.handling,
            projectiles: self.projectiles.clone(),
            counters: self.counters,
            source: self.source,
        }
    }

    /// Continues from a snapshot, in the same bundle or a rebuilt one. If the weapon is unchanged
    /// it goes on exactly as it would have; if not, as after [`retune`](Self::retune).
    ///
    /// # Errors
    /// The snapshot is from a later release or holds values that play could not have produced; or
    /// its weapon is not in `bundle`, has gained or lost its magazine, or lacks a replaced number.
    pub fn restore(bundle: &Bundle, snapshot: &WeaponSnapshot) -> Result<Self, Error> {
        Error::check_snapshot_version(snapshot.version, SNAPSHOT_VERSION)?;
        if let Some(fault) = snapshot.fault() {
            return Err(Error::bad_snapshot(fault));
        }
        let weapon: Weapon = bundle.lookup(&snapshot.weapon)?;
        if weapon.magazine().is_some() != snapshot.mechanism.loaded.is_some() {
            return Err(Error::bad_snapshot(format!("weapon {:?} has gained or lost its magazine", weapon.id())));
        }
        let numbers = weapon.numbers().with(snapshot.replaced.iter().copied());
        let numbers = numbers
            .map_err(|_| Error::bad_snapshot(format!("one of its numbers does not fit weapon {:?}", weapon.id())))?;
        let mut state = Self::with_own_numbers(&weapon, numbers);
        let reserve = state.mechanism.reserve.map(|authored| snapshot.mechanism.reserve.unwrap_or(authored));
        state.mechanism = Mechanism { reserve, ..snapshot.mechanism };
        state.mechanism.fit(snapshot.interval, &state.rule.mechanism);
        state.handling = snapshot.handling;
        state.handling.fit(snapshot.resting_cone, &state.rule.handling);
        if state.rule.flight.is_some() {
            state.projectiles.extend_from_slice(&snapshot.projectiles);
        }
        Ok(Self { counters: snapshot.counters, source: snapshot.source, ..state })
    }

    /// Moves to a rebuilt bundle, keeping ammo, aim, reload progress and replaced numbers. Rounds
    /// over a smaller capacity are lost, as are the projectiles of a weapon that is now hitscan. Allocates.
    ///
    /// # Errors
    /// As for [`restore`](Self::restore). Nothing is changed.
    pub fn retune(&mut self, bundle: &Bundle) -> Result<(), Error> {
        *self = Self::restore(bundle, &self.snapshot())?;
        Ok(())
    }
}
