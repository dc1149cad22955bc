//! Figures that follow from a weapon's definition: its damage, its rates and the room that it needs.

use super::{Ballistics, Delivery, FireMode, Magazine, Weapon, WeaponNumber, WeaponNumbers};
use crate::combat::format::{ArchivedDeliveryRecord, ArchivedFuseRecord};
use crate::combat::limits::LONG_TICK;
use crate::combat::{Pool, Supply};
use crate::time::seconds;

/// The most that a weapon can have waiting at once.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Room {
    pub projectiles: usize,
    pub delayed_blasts: usize,
}

impl Weapon {
    /// The damage of all of one shot's pellets on a body at `distance` metres, before zone, table and
    /// armour. It counts their blasts and submunitions, a full charge, and the mean of a combo's strikes.
    /// A beam's shot is one interval of it. It is 0 outside the weapon's range.
    pub fn shot_damage(&self, distance: f64) -> f64 {
        let pellet = match self.delivery() {
            Delivery::InPlace => self.blast_damage(distance),
            _ if (self.min_range()..=self.range()).contains(&distance.max(0.0)) => self.pellet_damage(distance),
            _ => 0.0,
        };
        let charge = match self.fire_mode() {
            FireMode::Charge(charge) => charge.damage_scale,
            _ => 1.0,
        };
        let combo = mean(self.combo().map(|strike| strike.damage_scale)).unwrap_or(1.0);
        pellet * f64::from(self.pellets()) * charge * combo * self.shot_scale()
    }

    fn pellet_damage(&self, distance: f64) -> f64 {
        let falloff = self.falloff().map_or(1.0, |falloff| falloff.scale(distance));
        self.damage() * falloff + self.blast_damage(0.0)
    }

    /// What a round's blasts and submunitions bring to a body `miss` metres from where they go off.
    fn blast_damage(&self, miss: f64) -> f64 {
        let blasts = self.blasts().fold(0.0, |sum, blast| sum + blast.payload().base() * blast.share(miss));
        let Some((count, weapon)) = self.submunition() else { return blasts };
        let each = if miss <= weapon.range() { weapon.pellet_damage(miss) } else { weapon.blast_damage(miss) };
        blasts + f64::from(count) * each
    }

    /// How many submunitions a round has, and their weapon.
    pub(super) fn submunition(&self) -> Option<(u8, Weapon)> {
        let record = self.extras()?.submunitions.as_deref()?;
        Some((record.count, self.bundle().view(record.weapon)))
    }

    pub(super) fn is_beam(&self) -> bool {
        matches!(self.delivery_record(), ArchivedDeliveryRecord::Beam { .. })
    }

    /// What turns authored damage and costs into those of one shot.
    fn shot_scale(&self) -> f64 {
        if self.is_beam() { 60.0 / self.rounds_per_minute() } else { 1.0 }
    }

    /// Seconds from the last shot of one attack to the first of the next, on average, and the shots of an attack.
    fn attack(&self) -> (f64, u32) {
        let interval = 60.0 / self.rounds_per_minute();
        if self.is_beam() {
            return (interval, 1);
        }
        let (shots, pause, charging) = match self.fire_mode() {
            FireMode::Burst { count, pause, .. } => (count, pause, 0.0),
            FireMode::Charge(charge) => (1, 0.0, charge.time),
            _ => (1, 0.0, 0.0),
        };
        let gap = |wind_up: f64, recovery: f64| (interval + pause).max(wind_up + recovery) + charging;
        let in_combo = mean(self.combo().map(|strike| gap(strike.wind_up, strike.recovery)));
        (in_combo.unwrap_or_else(|| gap(self.wind_up(), self.recovery())), shots)
    }

    /// Shots a second while it has rounds loaded and its pools can pay. It counts the pauses between
    /// bursts, wind-up, recovery and a full charge.
    pub fn peak_rate(&self) -> f64 {
        let (gap, shots) = self.attack();
        f64::from(shots) / (f64::from(shots - 1) * 60.0 / self.rounds_per_minute() + gap)
    }

    /// Shots a second in the long run: the least of what its reloads allow and what each of its
    /// refilling pools allows. A reload runs during the wait for the next shot.
    pub fn sustained_rate(&self) -> f64 {
        let rate = self.magazine().map_or_else(|| self.peak_rate(), |magazine| self.rate_with_reloads(&magazine));
        let pools = self.costs().filter_map(|(pool, cost)| Some((self.bundle().get(pool).ok()?, cost)));
        pools.map(|(pool, cost)| rate_from_pool(&pool, cost * self.shot_scale(), rate)).fold(rate, f64::min)
    }

    fn rate_with_reloads(&self, magazine: &Magazine) -> f64 {
        let interval = 60.0 / self.rounds_per_minute();
        let (gap, burst) = self.attack();
        let gaps = (magazine.capacity - 1) / burst;
        let firing = f64::from(magazine.capacity - 1 - gaps) * interval + f64::from(gaps) * gap;
        let wait = if magazine.capacity.is_multiple_of(burst) { gap } else { interval };
        let lead = match self.fire_mode() {
            FireMode::Charge(charge) => charge.time,
            _ if self.is_beam() => interval,
            _ => 0.0,
        };
        f64::from(magazine.capacity) / (firing + wait.max(magazine.reload + lead + self.wind_up()))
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

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}

/// Shots a second that a pool pays for in the long run, when the weapon would fire at `rate`.
/// A pool that never refills is a store, like a reserve, and does not set the pace.
fn rate_from_pool(pool: &Pool, cost: f64, rate: f64) -> f64 {
    let Supply { capacity, refill, refill_delay } = pool.supply();
    let period = 1.0 / rate;
    let gain = refill * (period - refill_delay).max(0.0);
    if refill == 0.0 || gain >= cost {
        return rate;
    }
    // It waits for this level, and then fires until it has run out again.
    let level = cost.max(pool.lockout().unwrap_or(0.0) * capacity);
    let shots = libm::floor((level - cost) / (cost - gain) + 1e-9) + 1.0;
    let waiting = refill_delay + (shots * cost - (shots - 1.0) * gain) / refill;
    shots / ((shots - 1.0) * period + waiting)
}
