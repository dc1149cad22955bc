//! One fight, from the first pull of the trigger to its end.

use super::Duel;
use super::aim::{self, Aim};
use super::ground::Ground;
use crate::Rng;
use crate::combat::limits::LONG_TICK;
use crate::combat::{
    Arena, ArenaEvent, BodyId, Dose, Look, Ray, Shared, Stance, TargetId, WeaponEvent, WeaponNumber, WeaponState,
};
use crate::time::{micros, seconds};

/// How a simulated fight ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuelEnd {
    /// The target died.
    Killed,
    /// The last round was spent or a pool ran out for good, and the last status ran out, with the target alive.
    OutOfAmmo,
    /// No aim takes a round to it.
    OutOfRange,
    /// No hit harmed it, in up to a thousand shots: it is immune, or being healed.
    Unharmed,
    /// It was still alive after an hour, or after a million pellets, pulses and projectile steps.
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

const HOUR: u64 = 3_600_000_000;
const MAX_WORK: u64 = 1_000_000;
const FUTILE_SHOTS: u64 = 1000;
const FUTILE_WORK: u64 = 100_000;

/// A duel that is set up once, and can be played with many seeds.
pub struct Fight {
    fresh: (Arena, WeaponState),
    arena: Arena,
    gun: WeaponState,
    target: TargetId,
    pub ground: Ground,
    aim: Aim,
    /// The longest tick while rounds are in the air. No status that one applies can pulse within it.
    stride: u64,
    /// Pellets, pulses and projectile steps, over all its fights.
    pub work: u64,
    pub pellets: u64,
    /// Radians.
    pub widest_cone: f64,
}

impl Fight {
    pub fn new(duel: &Duel) -> Self {
        let (arena, target) = duel.arena();
        let ground = Ground::new(duel, target, duel.distance);
        let aim = aim::find(duel, &ground, BodyId::Target(target));
        let mut gun = duel.gun();
        gun.set_lock(Some(BodyId::Target(target)));
        if !duel.from_hip && duel.weapon.spread().is_some_and(|spread| spread.ads < 1.0) {
            raise_sights(&mut gun);
        }
        let bundle = duel.weapon.bundle();
        let intervals =
            doses(duel).into_iter().filter_map(|dose| Some(micros(bundle.get(dose.status).ok()?.interval())));
        Self {
            fresh: (arena.clone(), gun.clone()),
            arena,
            gun,
            target,
            ground,
            stride: intervals.fold(LONG_TICK, u64::min).max(1),
            work: aim.work,
            aim,
            pellets: 0,
            widest_cone: 0.0,
        }
    }

    pub fn play(&mut self, seed: u64) -> DuelReport {
        self.arena.clone_from(&self.fresh.0);
        self.gun.clone_from(&self.fresh.1);
        let mut rng = Rng::from_seed(seed);
        self.gun.set_seed(rng.next_u64());
        let mut tally = Tally::default();
        let end = if self.aim.is_in_range { self.run(&mut tally, &mut rng) } else { DuelEnd::OutOfRange };
        self.pellets += self.gun.counters().pellets;
        self.widest_cone = self.widest_cone.max(tally.widest_cone);
        DuelReport {
            end,
            shots: tally.killed_at.map(|_| tally.shots),
            seconds: tally.killed_at.map(seconds),
            reloads: tally.reloads,
            hit_damage: tally.hit_damage,
            status_damage: tally.status_damage,
            health: self.arena.health(self.target).unwrap_or_default(),
        }
    }

    fn run(&mut self, tally: &mut Tally, rng: &mut Rng) -> DuelEnd {
        let Self { arena, gun, target, aim, stride, .. } = self;
        let mut ground = self.ground;
        let look = Look::new(ground.muzzle(), 0.0, aim.pitch);
        let mut now = 0;
        let mut ticks = 0;
        let end = loop {
            if tally.killed_at.is_some() {
                break DuelEnd::Killed;
            }
            let (counters, work) = (gun.counters(), ground.casts.max(ticks));
            let is_unharmed = tally.hit_damage + tally.status_damage == 0.0;
            let is_late = now > HOUR || work >= MAX_WORK;
            let is_hopeless = counters.hits > 0 || !aim.is_sure;
            let is_futile = is_hopeless && (counters.shots >= FUTILE_SHOTS || work >= FUTILE_WORK);
            if is_late || is_unharmed && is_futile {
                break match counters.hits {
                    0 if !aim.is_sure => DuelEnd::OutOfRange,
                    1.. if is_unharmed => DuelEnd::Unharmed,
                    _ => DuelEnd::Outlasted,
                };
            }
            let air = gun.has_live_rounds().then_some(*stride);
            let Some(dt) = [gun.operate(), air, arena.until_next_event(*target)].into_iter().flatten().min() else {
                break if is_unharmed && counters.hits > 0 { DuelEnd::Unharmed } else { DuelEnd::OutOfAmmo };
            };
            let dt = dt.min(2 * HOUR);
            gun.tick(seconds(dt), look, &mut ground, arena, rng, |event| tally.add_shot(&event, now))
                .expect("they are from one bundle");
            now += dt;
            ticks += 1;
            arena.tick(seconds(dt), |event| tally.add_pulse(&event, now));
        };
        self.work += ground.casts.max(ticks);
        end
    }
}

/// Its pools stay as they start.
fn raise_sights(gun: &mut WeaponState) {
    let pools = gun.pools().clone();
    gun.set_stance(Stance { ads: true, ..Stance::default() });
    let time = 2.0 * gun.numbers().value(WeaponNumber::AdsTime);
    _ = gun.tick_with(time, Look::default(), &mut |_: &Ray| None, Shared::default(), &mut Rng::from_seed(0), |_| {});
    *gun.pools_mut() = pools;
}

/// Every status that the duel can apply: by a hit, a blast, a submunition, the gear or a full meter.
pub fn doses(duel: &Duel) -> Vec<Dose> {
    let bundle = duel.weapon.bundle();
    let mut doses = duel.extra_statuses.clone();
    for stage in duel.weapon.stages() {
        doses.extend(stage.statuses());
        doses.extend(stage.blasts().flat_map(|blast| blast.payload().statuses()));
    }
    doses.extend(duel.target.meters().filter_map(|meter| Some(Dose::new(bundle.get(meter).ok()?.status()))));
    doses
}

/// What a fight has come to so far.
#[derive(Default)]
pub struct Tally {
    pub hit_damage: f64,
    status_damage: f64,
    /// The latest shot that found the target alive.
    shots: u64,
    reloads: u64,
    widest_cone: f64,
    killed_at: Option<u64>,
}

impl Tally {
    /// `start` is when the tick began.
    pub fn add_shot(&mut self, event: &WeaponEvent, start: u64) {
        match event {
            WeaponEvent::Shot(shot) => self.widest_cone = self.widest_cone.max(shot.cone),
            WeaponEvent::Reloaded { .. } if self.killed_at.is_none() => self.reloads += 1,
            WeaponEvent::Impact(impact) => {
                let Some(hit) = &impact.hit else { return };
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
            _ => {}
        }
    }

    /// No tick goes past a pulse, so each is at `now`.
    fn add_pulse(&mut self, event: &ArenaEvent, now: u64) {
        let ArenaEvent::Pulse(pulse) = event else { return };
        if self.killed_at.is_some_and(|moment| moment < now) {
            return;
        }
        self.status_damage += pulse.damage + pulse.shield_damage;
        if pulse.killed {
            self.killed_at = Some(now);
        }
    }
}
