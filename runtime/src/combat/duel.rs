//! Time to kill, by formula and by playing the fight.

use glam::DVec3;

use super::limits::MAX_NUMBER;
use super::{
    Arena, ArenaEvent, Contact, Crit, DamageTable, Delivery, Look, Overlap, Payload, Ray, Scene, Target, TargetId,
    Weapon, WeaponEvent, WeaponNumber, WeaponNumbers, WeaponState, Zone,
};
use crate::time::{micros, seconds};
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
    /// The last round was spent or a pool ran out for good, and the last status ran out, with the target alive.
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
    /// Seconds from the first pull of the trigger to the kill.
    pub seconds: Option<f64>,
    /// Reloads finished.
    pub reloads: u64,
    /// The damage of all the hits and blasts, to health and shield.
    pub hit_damage: f64,
    /// The damage of all the status pulses.
    pub status_damage: f64,
    /// The health that the target had left.
    pub health: f64,
}

/// One weapon against one target that stands still. The shooter fires as soon as the weapon and its pools
/// allow, charges fully, and reloads as soon as it is empty. No pellet or submunition that can reach the
/// target misses it. Change the public fields, then ask.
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
        let mut arena = Arena::with_identity(&self.table, 1, 0);
        let target = arena.add(self.target.handle()).expect("`new` checked the bundle");
        (arena, target)
    }

    /// The numbers that the weapon has. The shooter is taken to master the recoil, which would otherwise
    /// bend a projectile's arc.
    fn gun(&self) -> WeaponState {
        let mut numbers = self.weapon.numbers();
        for (number, value) in self.numbers.replaced().chain([(WeaponNumber::Recoil, 0.0)]) {
            _ = numbers.set(number, value);
        }
        WeaponState::with_numbers(&self.weapon, numbers).expect("the numbers are the weapon's own")
    }

    /// One pellet's damage and that of its blasts, after zone, table and armour, at the weapon's rate of fire.
    /// It leaves out everything else that [`simulate`](Self::simulate) counts. Allocates nothing.
    pub fn formula(&self) -> TimeToKill {
        let interval = 60.0 / self.numbers.value(WeaponNumber::RoundsPerMinute);
        let authored = self.weapon.numbers().get(WeaponNumber::Damage);
        let tuned = self.numbers.get(WeaponNumber::Damage).zip(authored);
        let damage = |payload: Payload<'_>| {
            let is_harmful = self.table.bundle().get(payload.damage_type()).is_ok_and(|kind| !kind.heals());
            let matchup = self.table.matchup(payload.damage_type(), self.target.resistance(), self.target.armor());
            let base = tuned.map_or(payload.base(), |(tuned, authored)| payload.base() / authored * tuned);
            match matchup {
                Ok(matchup) if is_harmful => (base + payload.health_share() * self.target.health(), matchup.net()),
                _ => (0.0, 0.0),
            }
        };
        let crit = if self.crits == Crit::Always { Crit::Always } else { Crit::Never };
        let zones = self.target.hit_zones();
        let zone = zones.map_or(1.0, |zones| zones.resolve(self.zone, crit, &mut Rng::from_seed(0)).multiplier);
        let mut total = self.weapon.payload().map(damage).map_or(0.0, |(base, net)| base * zone * net);
        for blast in self.weapon.blasts() {
            let (base, net) = damage(blast.payload());
            total += base * blast.share(0.0) * net;
        }
        if self.weapon.delivery() == Delivery::Beam {
            total *= interval;
        }
        TimeToKill::new(total, self.target.health(), interval)
    }

    /// What all the blasts of one round deal to the target's shield and health, when it lands `miss` metres
    /// from the target's edge. Statuses' pulses and submunitions are left out. Allocates.
    pub fn blast_damage(&self, miss: f64) -> f64 {
        let (mut arena, target) = self.arena();
        let mut gun = self.gun();
        let mut scene = Sphere { radius: miss.max(0.0), contact: Contact::target(0.0, target), is_reached: false };
        let mut rng = Rng::from_seed(self.seed);
        let mut tally = Tally::default();
        gun.detonate([0.0; 3], &mut scene, &mut arena, &mut rng, |event| tally.add_shot(&event, 0));
        while gun.has_live_rounds() {
            gun.tick(MAX_NUMBER, Look::default(), &mut scene, &mut arena, &mut rng, |event| {
                tally.add_shot(&event, 0);
            })
            .expect("`new` checked the bundle");
        }
        tally.hit_damage
    }

    /// Plays the fight through the game's own code. It goes from one event to the next, so no frame rate
    /// colours the result. Numbers that the weapon lacks are passed over. Allocates.
    pub fn simulate(&self) -> DuelReport {
        let (mut arena, target) = self.arena();
        let mut gun = self.gun();
        let contact = Contact { zone: self.zone, crit: self.crits, ..Contact::target(0.0, target) };
        let mut scene = Sphere { radius: self.distance.max(0.0), contact, is_reached: false };
        let mut rng = Rng::from_seed(self.seed);
        let mut tally = Tally::default();
        let mut now = 0;
        let mut steps = 0;
        // With no scatter every shot flies alike, so once one has fallen short they all will.
        let flies_alike = gun.cone() == 0.0 && self.weapon.spread().is_none() && self.weapon.submunitions().is_none();
        let end = loop {
            let is_unharmed = tally.hit_damage + tally.status_damage == 0.0;
            let is_late = now > HOUR || steps == MAX_STEPS;
            let futile = if gun.counters().hits == 0 { DuelEnd::OutOfRange } else { DuelEnd::Unharmed };
            if tally.killed_at.is_some() {
                break DuelEnd::Killed;
            } else if is_unharmed && (is_late || gun.counters().shots >= FUTILE_SHOTS) {
                break futile;
            } else if flies_alike && gun.counters().shots > 0 && gun.counters().hits == 0 && !gun.has_live_rounds() {
                break DuelEnd::OutOfRange;
            } else if is_late {
                break DuelEnd::Outlasted;
            }
            let Some(dt) = gun.operate().into_iter().chain(arena.until_next_event(target)).min() else {
                break if is_unharmed && gun.counters().shots > 0 { futile } else { DuelEnd::OutOfAmmo };
            };
            let dt = dt.min(2 * HOUR);
            gun.tick(seconds(dt), Look::default(), &mut scene, &mut arena, &mut rng, |event| {
                tally.add_shot(&event, now)
            })
            .expect("`new` checked the bundle");
            now += dt;
            steps += 1;
            arena.tick(seconds(dt), |event| tally.add_pulse(&event, now));
        };
        let is_killed = end == DuelEnd::Killed;
        DuelReport {
            end,
            shots: is_killed.then_some(tally.shots),
            seconds: tally.killed_at.map(seconds),
            reloads: gun.counters().reloads,
            hit_damage: tally.hit_damage,
            status_damage: tally.status_damage,
            health: arena.health(target).unwrap_or_default(),
        }
    }
}

/// What a fight has come to so far.
#[derive(Default)]
struct Tally {
    hit_damage: f64,
    status_damage: f64,
    /// The latest shot that found the target alive.
    shots: u64,
    killed_at: Option<u64>,
}

impl Tally {
    /// `start` is when the tick began.
    fn add_shot(&mut self, event: &WeaponEvent, start: u64) {
        let WeaponEvent::Impact(impact) = event else { return };
        let Some(hit) = impact.hit else { return };
        let found_it_alive = hit.health > 0.0 || hit.killed;
        if found_it_alive {
            self.shots = self.shots.max(impact.shot);
        }
        // The rest of the killing shot counts, but not a shot at a target that a pulse has just killed.
        if found_it_alive || impact.shot <= self.shots {
            self.hit_damage += hit.damage + hit.shield_damage;
        }
        if hit.killed {
            self.killed_at = Some(start + micros(impact.at));
        }
    }

    fn add_pulse(&mut self, event: &ArenaEvent, now: u64) {
        let ArenaEvent::Pulse(pulse) = event else { return };
        self.status_damage += pulse.damage + pulse.shield_damage;
        if pulse.killed {
            self.killed_at = Some(now);
        }
    }
}

/// The target, as a sphere around the shooter, so that a pellet hits it whichever way it flies.
struct Sphere {
    radius: f64,
    contact: Contact,
    /// Whether a round has got to it. From then on every blast is on it.
    is_reached: bool,
}

impl Sphere {
    /// Submunitions start within this many metres of it, and hit it at once.
    const SKIN: f64 = 0.01;
}

impl Scene for Sphere {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        let from = DVec3::from(ray.origin);
        let along = from.dot(ray.direction.into());
        let distance = if self.is_reached && from.length() > self.radius - Self::SKIN {
            0.0
        } else {
            (along * along + self.radius * self.radius - from.length_squared()).max(0.0).sqrt() - along
        };
        self.is_reached |= distance <= ray.length;
        Some(Contact { distance, ..self.contact })
    }

    /// There is nothing behind it.
    fn ray_past(&mut self, _: &Ray, _: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        None
    }

    fn sweep_past(&mut self, _: &Ray, _: f64, _: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        None
    }

    fn overlap(&mut self, center: [f64; 3], _: f64, found: &mut dyn FnMut(Overlap)) {
        let distance = if self.is_reached { 0.0 } else { self.radius - DVec3::from(center).length() };
        found(Overlap::new(Contact { distance, ..self.contact }, center));
    }

    fn is_clear(&mut self, _: [f64; 3], _: [f64; 3]) -> bool {
        true
    }
}
