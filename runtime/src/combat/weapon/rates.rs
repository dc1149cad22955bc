//! A weapon's damage and rates of fire, worked out from its definition and its numbers.

use super::{Delivery, FireMode, Weapon, WeaponNumber, WeaponNumbers};
use crate::combat::{Pool, Supply};

impl Weapon {
    /// The damage of all of one shot's pellets on a body at `distance` metres, before zone, table and
    /// armour. It counts their blasts and submunitions, a full charge, and the mean of a combo's strikes.
    /// A beam's shot is one interval of it. It is 0 outside the weapon's range.
    pub fn shot_damage(&self, distance: f64) -> f64 {
        self.figures(self.numbers()).shot_damage(distance)
    }

    /// Shots a second while it has rounds loaded and its pools can pay. It counts the pauses between
    /// bursts, wind-up, recovery and a full charge.
    pub fn peak_rate(&self) -> f64 {
        self.figures(self.numbers()).peak_rate()
    }

    /// Shots a second in the long run: the least of what its reloads allow and what each of its
    /// refilling pools allows. A reload runs during the wait for the next shot.
    pub fn sustained_rate(&self) -> f64 {
        self.figures(self.numbers()).sustained_rate()
    }

    /// The same three figures, with these numbers of its own.
    #[doc(hidden)]
    pub fn figures(&self, numbers: WeaponNumbers) -> WeaponFigures<'_> {
        WeaponFigures { weapon: self, numbers }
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
}

/// A weapon with numbers that gear may have replaced.
#[derive(Debug, Clone, Copy)]
pub struct WeaponFigures<'a> {
    weapon: &'a Weapon,
    numbers: WeaponNumbers,
}

impl WeaponFigures<'_> {
    pub fn shot_damage(&self, distance: f64) -> f64 {
        let weapon = self.weapon;
        let pellet = match weapon.delivery() {
            Delivery::InPlace => weapon.blast_damage(distance),
            _ if self.is_in_range(distance) => weapon.pellet_damage(distance),
            _ => 0.0,
        };
        pellet
            * self.damage_ratio()
            * self.numbers.value(WeaponNumber::Pellets)
            * self.attack_scale()
            * self.shot_scale()
    }

    /// What a full charge, and the mean of a combo's strikes, multiply damage by.
    pub(crate) fn attack_scale(&self) -> f64 {
        let charge = match self.weapon.fire_mode() {
            FireMode::Charge(charge) => charge.damage_scale,
            _ => 1.0,
        };
        charge * mean(self.weapon.combo().map(|strike| strike.damage_scale)).unwrap_or(1.0)
    }

    pub fn peak_rate(&self) -> f64 {
        let (gap, shots) = self.attack();
        f64::from(shots) / (f64::from(shots - 1) * self.interval() + gap)
    }

    pub fn sustained_rate(&self) -> f64 {
        let rate = match self.numbers.get(WeaponNumber::Capacity) {
            Some(capacity) => self.rate_with_reloads(capacity as u32),
            None => self.peak_rate(),
        };
        let pools = self.weapon.costs().filter_map(|(pool, cost)| Some((self.weapon.bundle().get(pool).ok()?, cost)));
        pools.map(|(pool, cost)| rate_from_pool(&pool, cost * self.shot_scale(), rate)).fold(rate, f64::min)
    }

    pub(in crate::combat) fn is_in_range(&self, distance: f64) -> bool {
        (self.weapon.min_range()..=self.numbers.value(WeaponNumber::Range)).contains(&distance.max(0.0))
    }

    /// What the numbers multiply every authored damage by.
    pub(in crate::combat) fn damage_ratio(&self) -> f64 {
        self.weapon.tunable_damage().map_or(1.0, |authored| self.numbers.value(WeaponNumber::Damage) / authored)
    }

    /// What turns authored damage and costs into those of one shot.
    pub(in crate::combat) fn shot_scale(&self) -> f64 {
        if self.weapon.is_beam() { self.interval() } else { 1.0 }
    }

    fn interval(&self) -> f64 {
        60.0 / self.numbers.value(WeaponNumber::RoundsPerMinute)
    }

    /// Seconds from the last shot of one attack to the first of the next, on average, and the shots of an attack.
    fn attack(&self) -> (f64, u32) {
        let (weapon, interval) = (self.weapon, self.interval());
        if weapon.is_beam() {
            return (interval, 1);
        }
        let (shots, pause, charging) = match weapon.fire_mode() {
            FireMode::Burst { count, pause, .. } => (count, pause, 0.0),
            FireMode::Charge(charge) => (1, 0.0, charge.time),
            _ => (1, 0.0, 0.0),
        };
        let gap = |wind_up: f64, recovery: f64| (interval + pause).max(wind_up + recovery) + charging;
        let in_combo = mean(weapon.combo().map(|strike| gap(strike.wind_up, strike.recovery)));
        (in_combo.unwrap_or_else(|| gap(weapon.wind_up(), weapon.recovery())), shots)
    }

    fn rate_with_reloads(&self, capacity: u32) -> f64 {
        let (weapon, interval) = (self.weapon, self.interval());
        let (gap, burst) = self.attack();
        let gaps = (capacity - 1) / burst;
        let firing = f64::from(capacity - 1 - gaps) * interval + f64::from(gaps) * gap;
        let wait = if capacity.is_multiple_of(burst) { gap } else { interval };
        let lead = match weapon.fire_mode() {
            FireMode::Charge(charge) => charge.time,
            _ if weapon.is_beam() => interval,
            _ => 0.0,
        };
        let reload = self.numbers.value(WeaponNumber::Reload);
        f64::from(capacity) / (firing + wait.max(reload + lead + weapon.wind_up()))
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
