//! Time to kill, by formula and by playing the fight.

use glam::DVec3;

use super::{
    Arena, ArenaEvent, Contact, Crit, DamageTable, Hit, Look, Ray, Target, TargetId, Weapon, WeaponEvent, WeaponNumber,
    WeaponNumbers, WeaponState, Zone,
};
use crate::time::seconds;
use crate::{Error, Rng};

/// Time to kill by formula: equal hits at a steady rate.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TimeToKill {
    /// The damage of one hit.
    pub damage: f64,
    /// The shots that it takes. `None` when no number of them kills.
    pub shots: Option<u64>,
    /// Seconds from the first shot to the last.
    pub seconds: Option<f64>,
}

impl TimeToKill {
    /// For hits of `damage`, `interval` seconds apart, on a target with `health`.
    pub fn new(damage: f64, health: f64, interval: f64) -> Self {
        // The tolerance keeps an exact multiple from costing one more shot.
        let shots = (health.max(0.0) / damage - 1e-9).ceil().max(0.0);
        let shots = (damage > 0.0 && shots < u64::MAX as f64).then_some(shots as u64);
        let seconds = shots.map(|shots| shots.saturating_sub(1) as f64 * interval.max(0.0));
        Self { damage, shots, seconds: seconds.filter(|seconds| seconds.is_finite()) }
    }
}

/// How a simulated fight ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuelEnd {
    /// The target died.
    Killed,
    /// The last round was spent, and the last status ran out, with the target alive.
    OutOfAmmo,
    /// No pellet reached it, in up to a thousand shots.
    OutOfRange,
    /// Nothing harmed it, in up to a thousand shots: it is immune, or being healed.
    Unharmed,
    /// It was still alive after an hour, or after a million shots, pulses and projectile steps.
    Outlasted,
}

/// A fight played through the same code as the game's.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct DuelReport {
    /// How it ended.
    pub end: DuelEnd,
    /// The shots that the kill took, not counting any still in the air. `None` when there was no kill.
    pub shots: Option<u64>,
    /// Seconds from the first shot to the kill.
    pub seconds: Option<f64>,
    /// Reloads finished.
    pub reloads: u64,
    /// The damage of all the hits.
    pub hit_damage: f64,
    /// The damage of all the status pulses.
    pub status_damage: f64,
    /// The health that the target had left.
    pub health: f64,
}

/// One weapon against one target that stands still. The shooter never misses, fires as soon as the
/// weapon allows, and reloads as soon as it is empty. Change the public fields, then ask.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Duel {
    /// The weapon's numbers, for a rolled item. At first, as authored.
    pub numbers: WeaponNumbers,
    /// Metres from the muzzle to the target. At first, 0.
    pub distance: f64,
    /// Where every pellet lands. At first, the default zone.
    pub zone: Option<Zone>,
    /// At first, [`Crit::Never`]. The formula takes [`Crit::Rolled`] for that too.
    pub crits: Crit,
    /// Seeds rolled crits and the chances of statuses. At first, 0.
    pub seed: u64,
    weapon: Weapon,
    target: Target,
    table: DamageTable,
}

const HOUR: u64 = 3_600_000_000;
const MAX_STEPS: u32 = 1_000_000;
const FUTILE_SHOTS: u64 = 1000;

impl Duel {
    /// `weapon` against `target`, under `table`.
    ///
    /// # Errors
    /// They are not all from one bundle.
    pub fn new(weapon: &Weapon, target: &Target, table: &DamageTable) -> Result<Self, Error> {
        table.bundle().link(weapon.handle()).and(table.bundle().link(target.handle()))?;
        let (weapon, target, table) = (weapon.clone(), target.clone(), table.clone());
        Ok(Self {
            numbers: weapon.numbers(),
            distance: 0.0,
            zone: None,
            crits: Crit::Never,
            seed: 0,
            weapon,
            target,
            table,
        })
    }

    fn arena(&self) -> (Arena, TargetId) {
        let mut arena = Arena::new(&self.table, 1);
        let target = arena.add(self.target.handle()).expect("`new` checked the bundle");
        (arena, target)
    }

    /// One pellet's damage after zone, table and armour, at the weapon's rate of fire. It leaves
    /// out other pellets, bursts' pauses, reloads, falloff, statuses and interceptors. Allocates.
    pub fn formula(&self) -> TimeToKill {
        let (mut arena, target) = self.arena();
        let crit = if self.crits == Crit::Always { Crit::Always } else { Crit::Never };
        let hit = Hit {
            zone: self.zone,
            crit,
            ..Hit::new(self.weapon.damage_type(), self.numbers.value(WeaponNumber::Damage))
        };
        let heals = self.table.bundle().record(self.weapon.0.damage_type).heals;
        let report = arena.hit(target, &hit, &mut Rng::from_seed(self.seed), |_| {}).ok().filter(|_| !heals);
        let interval = 60.0 / self.numbers.value(WeaponNumber::RoundsPerMinute);
        TimeToKill::new(report.map_or(0.0, |report| report.amount), self.target.health(), interval)
    }

    /// Plays the fight, with everything that the formula leaves out and the time of flight. It goes
    /// from one event to the next, so no frame rate colours the result. Numbers that the weapon
    /// lacks are passed over. Allocates.
    pub fn simulate(&self) -> DuelReport {
        let (mut arena, target) = self.arena();
        let mut gun =
            WeaponState::with_numbers(&self.weapon, self.fitting_numbers()).expect("the numbers were made to fit");
        let mut scene = |ray: &Ray| {
            let distance = distance_to_sphere(ray, self.distance.max(0.0));
            Some(Contact { zone: self.zone, crit: self.crits, ..Contact::target(distance, target) })
        };
        let mut rng = Rng::from_seed(self.seed);
        let (mut now, mut steps, mut hit_damage, mut status_damage) = (0, 0, 0.0, 0.0);
        let mut last_projectile = None;
        let is_dead = |arena: &Arena| arena.health(target) == Some(0.0);
        let end = loop {
            let (is_unharmed, is_late) = (hit_damage + status_damage == 0.0, now > HOUR || steps == MAX_STEPS);
            let futile = if gun.counters().hits == 0 { DuelEnd::OutOfRange } else { DuelEnd::Unharmed };
            if is_dead(&arena) {
                break DuelEnd::Killed;
            } else if is_unharmed && (is_late || gun.counters().shots >= FUTILE_SHOTS) {
                break futile;
            } else if is_late {
                break DuelEnd::Outlasted;
            }
            if gun.loaded() == Some(0) {
                gun.reload();
            }
            let [ready, flight] = gun.waits();
            let Some(dt) = [ready, flight, arena.wait(target)].into_iter().flatten().min() else {
                break if is_unharmed { futile } else { DuelEnd::OutOfAmmo };
            };
            if dt == 0 {
                gun.set_trigger(true);
                gun.set_trigger(false);
            }
            (now, steps) = (now + dt, steps + 1);
            arena.tick(seconds(dt), |event| {
                if let ArenaEvent::Pulse(pulse) = event {
                    status_damage += pulse.damage;
                }
            });
            if !is_dead(&arena) {
                let count = |event| {
                    if let WeaponEvent::Impact(impact) = event {
                        hit_damage += impact.hit.map_or(0.0, |hit| hit.damage);
                        last_projectile = last_projectile.max(impact.projectile);
                    }
                };
                gun.tick(seconds(dt), Look::default(), &mut scene, &mut arena, &mut rng, count)
                    .expect("`new` checked the bundle");
            }
        };
        let (killed, counters) = (end == DuelEnd::Killed, gun.counters());
        // A projectile's id is its place among all the pellets fired.
        let pellets = gun.numbers().value(WeaponNumber::Pellets) as u64;
        DuelReport {
            end,
            shots: killed.then(|| last_projectile.map_or(counters.shots, |id| id.div_ceil(pellets))),
            seconds: killed.then(|| seconds(now)),
            reloads: counters.reloads,
            hit_damage,
            status_damage,
            health: arena.health(target).unwrap_or_default(),
        }
    }

    /// The shooter is taken to master the recoil, which would otherwise bend a projectile's arc.
    fn fitting_numbers(&self) -> WeaponNumbers {
        let wanted = self.numbers.replaced().chain([(WeaponNumber::Recoil, 0.0)]);
        wanted.fold(self.weapon.numbers(), |numbers, one| numbers.with([one]).unwrap_or(numbers))
    }
}

/// The target is a sphere around the shooter, so that a pellet hits it whichever way it flies.
fn distance_to_sphere(ray: &Ray, radius: f64) -> f64 {
    let from = DVec3::from(ray.origin);
    let along = from.dot(ray.direction.into());
    (along * along + radius * radius - from.length_squared()).max(0.0).sqrt() - along
}
