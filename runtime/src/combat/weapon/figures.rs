//! Figures that follow from a weapon's definition: its limits and the room that it needs.

use super::{Ballistics, FireMode, Weapon, WeaponNumber, WeaponNumbers};
use crate::combat::format::{ArchivedDeliveryRecord, ArchivedFuseRecord};
use crate::combat::limits::LONG_TICK;
use crate::time::seconds;

/// The most that a weapon can have waiting at once.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Room {
    pub projectiles: usize,
    pub delayed_blasts: usize,
}

impl Weapon {
    /// How many submunitions a round has, and their weapon.
    pub(super) fn submunition(&self) -> Option<(u8, Weapon)> {
        let record = self.extras()?.submunitions.as_deref()?;
        Some((record.count, self.bundle().view(record.weapon)))
    }

    /// Itself, the weapon of its submunitions, and so on.
    #[doc(hidden)]
    pub fn stages(&self) -> impl Iterator<Item = Weapon> + use<> {
        std::iter::successors(Some(self.clone()), |stage| stage.submunition().map(|(_, next)| next))
    }

    pub(super) fn is_beam(&self) -> bool {
        matches!(self.delivery_record(), ArchivedDeliveryRecord::Beam { .. })
    }

    /// The most shots in one tick, at a rate that gear may have changed.
    pub(super) fn shot_limit(&self, rounds_per_minute: f64) -> u32 {
        const AT_LEAST: u32 = 4;
        match self.authored_shot_limit() {
            Some(max) => max,
            None => AT_LEAST.max(libm::ceil(seconds(LONG_TICK) * rounds_per_minute / 60.0 * 1.01) as u32 + 1),
        }
    }

    /// The most projectiles and delayed blasts that it can have waiting, when no limit drops any.
    #[doc(hidden)]
    pub fn max_waiting(&self) -> usize {
        if self.projectile().is_none() && self.blasts().next().is_none() && self.submunition().is_none() {
            return 0;
        }
        let room = self.room(&self.numbers());
        room.projectiles.max(room.delayed_blasts)
    }

    pub(super) fn room(&self, numbers: &WeaponNumbers) -> Room {
        let interval = 60.0 / numbers.value(WeaponNumber::RoundsPerMinute);
        let limit = self.projectile().and_then(|projectile| projectile.max_in_flight.as_ref());
        let pellets = numbers.value(WeaponNumber::Pellets);
        let pellets_within = |time: f64| {
            let mut shots = libm::floor(time / interval * 1.01) + 1.0;
            if let Some(capacity) = numbers.get(WeaponNumber::Capacity) {
                let cycle = numbers.value(WeaponNumber::Reload).max(interval);
                shots = shots.min(capacity * (libm::floor(time / cycle) + 2.0));
            }
            shots * pellets
        };

        // A round that ends inside a tick keeps its place until the tick is over.
        let mut time = seconds(LONG_TICK) + self.flight_time(numbers);
        let mut room = Room::default();
        let mut rounds = 1.0;
        let mut stage = self.clone();
        let mut in_flight = pellets_within(time);
        if let Some(max) = limit {
            in_flight = in_flight.min(f64::from(max.to_native()) + pellets_within(seconds(LONG_TICK)));
        }
        if self.projectile().is_some() {
            room.projectiles = in_flight as usize;
        }
        // What its rounds leave behind comes from those in flight, and from those fired while it lasts.
        let flight_end = time;
        let sources_within = |time: f64| pellets_within(time).min(in_flight + pellets_within(time - flight_end));
        loop {
            for blast in stage.blasts().filter(|blast| blast.delay() > 0.0) {
                let waiting = rounds * sources_within(time + blast.delay());
                room.delayed_blasts = room.delayed_blasts.saturating_add(waiting as usize);
            }
            let Some((count, next)) = stage.submunition() else { return room };
            stage = next;
            rounds *= f64::from(count);
            time += stage.flight_time(&stage.numbers());
            if stage.projectile().is_some() {
                room.projectiles = room.projectiles.saturating_add((rounds * sources_within(time)) as usize);
            }
        }
    }

    /// The most seconds that one of its rounds is in the air.
    fn flight_time(&self, numbers: &WeaponNumbers) -> f64 {
        let Some(projectile) = self.projectile() else { return 0.0 };
        let ballistics = Ballistics::from(&projectile.ballistics);
        let keeps_its_speed = ballistics.drag == 0.0
            && ballistics.gravity == 0.0
            && projectile.bounce.is_none()
            && matches!(projectile.fuse, ArchivedFuseRecord::Impact)
            && !matches!(self.fire_mode(), FireMode::Charge(_));
        let to_range = numbers.value(WeaponNumber::Range) / numbers.value(WeaponNumber::Speed);
        ballistics.step + if keeps_its_speed { ballistics.lifetime.min(to_range) } else { ballistics.lifetime }
    }
}
