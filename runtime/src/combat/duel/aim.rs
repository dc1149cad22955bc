//! Where the shooter aims. Every answer comes from firing trial rounds, so no second model of flight can disagree with
//! the game's.

use super::Duel;
use super::ground::{Ground, floor_contact};
use crate::Rng;
use crate::combat::limits::{LONG_TICK, MAX_NUMBER};
use crate::combat::{
    BodyId, Contact, Delivery, FireMode, Fuse, Look, Ray, Scene, Shared, Weapon, WeaponEvent, WeaponNumber,
    WeaponNumbers, WeaponState,
};
use crate::time::seconds;

pub struct Aim {
    /// Radians above level.
    pub pitch: f64,
    /// Whether a round with no spread reaches the target.
    pub is_sure: bool,
    /// Whether it does, or its submunitions may.
    pub is_in_range: bool,
    /// The projectile steps that finding it took.
    pub work: u64,
}

/// The flat arc through the point that is aimed at. Where that does not reach, or a timed fuse lets the round roll
/// away, the pitch that does the most harm.
pub fn find(duel: &Duel, ground: &Ground, lock: BodyId) -> Aim {
    let (weapon, numbers) = (&duel.weapon, duel.own_numbers());
    if ground.distance > travel_bound(weapon, &numbers) + burst_bound(weapon) {
        return Aim { pitch: 0.0, is_sure: false, is_in_range: false, work: 0 };
    }
    let mut trials = Trials::new(weapon, numbers);
    trials.fresh.set_lock(Some(lock));
    let mut pitch = 0.0;
    let mut can_be_lobbed = false;
    let mut is_timed = false;
    if let Delivery::Projectile { ballistics, homing, bounce, fuse, .. } = weapon.delivery() {
        let goes_off = weapon.blasts().len() > 0 || weapon.submunitions().is_some();
        can_be_lobbed = goes_off || homing.is_some() || bounce.is_some() || ballistics.gravity != 0.0;
        is_timed = goes_off && fuse == Fuse::Timed;
        if ballistics.gravity != 0.0 && homing.is_none() && ground.distance > 0.0 {
            pitch = trials.flat_arc(ground);
        }
    }

    let health = duel.target.health();
    let mut best = trials.land(pitch, ground, health);
    let is_direct = best.is_struck && (best.harm > 0.0 || weapon.submunitions().is_some());
    if can_be_lobbed && (is_timed || !is_direct) {
        pitch = best_pitch(pitch, best.score(), |pitch| trials.land(pitch, ground, health).score());
        best = trials.land(pitch, ground, health);
    }
    let may_scatter_onto_it = weapon.submunitions().is_some() && best.miss <= burst_bound(weapon);
    Aim { pitch, is_sure: best.harm > 0.0, is_in_range: best.harm > 0.0 || may_scatter_onto_it, work: trials.work }
}

impl Weapon {
    /// The furthest that one of its pellets gets over level ground, from a muzzle 1 m up and before any bounce.
    /// Allocates.
    #[doc(hidden)]
    pub fn reach(&self, numbers: WeaponNumbers) -> f64 {
        let Delivery::Projectile { ballistics, .. } = self.delivery() else {
            return numbers.value(WeaponNumber::Range);
        };
        let mut trials = Trials::new(self, numbers);
        let mut throw = |pitch: f64| {
            let mut reached = 0.0f64;
            let mut floor = |ray: &Ray| floor_contact(ray, 0.0);
            let tell = |event| match event {
                WeaponEvent::Impact(impact) => reached = impact.point[2],
                WeaponEvent::Bounced { projectile, .. } | WeaponEvent::Expired(projectile) => {
                    reached = projectile.position[2];
                }
                _ => {}
            };
            trials.fire(Look::new([0.0, 1.0, 0.0], 0.0, pitch), &mut floor, tell, Until::FirstContact);
            reached
        };
        let level = throw(0.0);
        let pitch = if ballistics.gravity == 0.0 { 0.0 } else { best_pitch(0.0, level, &mut throw) };
        throw(pitch).min(numbers.value(WeaponNumber::Range))
    }
}

/// Tries evenly spaced pitches, and then closes in on the best. `first` is kept unless another scores higher.
fn best_pitch<S: PartialOrd>(first: f64, first_score: S, mut score: impl FnMut(f64) -> S) -> f64 {
    const STEP: f64 = 0.14;
    const HALVINGS: i32 = 7;
    let mut best = (first, first_score);
    let mut try_pitch = |best: &mut (f64, S), pitch: f64| {
        let score = score(pitch);
        if score > best.1 {
            *best = (pitch, score);
        }
    };
    for steps in (0..=10).chain([-1, -2, -4, -8]) {
        try_pitch(&mut best, STEP * f64::from(steps));
    }
    for halvings in 1..=HALVINGS {
        let (middle, step) = (best.0, STEP / f64::from(1 << halvings));
        try_pitch(&mut best, middle - step);
        try_pitch(&mut best, middle + step);
    }
    best.0
}

/// No round of the weapon gets further than this.
fn travel_bound(weapon: &Weapon, numbers: &WeaponNumbers) -> f64 {
    let range = numbers.value(WeaponNumber::Range);
    let Delivery::Projectile { ballistics, acceleration, .. } = weapon.delivery() else { return range };
    let charge = match weapon.fire_mode() {
        FireMode::Charge(charge) => charge.speed_scale.max(1.0),
        _ => 1.0,
    };
    let time = ballistics.lifetime + ballistics.step;
    let speed = numbers.value(WeaponNumber::Speed) * charge + (acceleration + ballistics.gravity.abs()) * time / 2.0;
    (range + speed * ballistics.step).min(speed * (time + ballistics.step)) + ballistics.radius
}

/// No blast or submunition gets further than this from where its round goes off.
fn burst_bound(weapon: &Weapon) -> f64 {
    let blasts = weapon.blasts().map(|blast| blast.radius()).fold(0.0, f64::max);
    let next = weapon.submunitions().and_then(|submunitions| weapon.bundle().get(submunitions.weapon).ok());
    next.map_or(blasts, |next| blasts.max(travel_bound(&next, &next.numbers()) + burst_bound(&next)))
}

/// What one trial round came to.
#[derive(Clone, Copy)]
struct Landing {
    is_struck: bool,
    /// What it and its blasts brought to the target.
    harm: f64,
    /// Metres from where it ended to the target's edge.
    miss: f64,
}

impl Landing {
    /// Where it does harm, the nearness of its end no longer counts.
    fn score(self) -> (f64, f64) {
        (self.harm, if self.harm > 0.0 { 0.0 } else { -self.miss })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    /// The round meets something or expires.
    FirstContact,
    /// Nothing of it is left in the air.
    End,
}

/// Fires single rounds with no spread, into no arena.
struct Trials {
    fresh: WeaponState,
    gun: WeaponState,
    work: u64,
}

impl Trials {
    fn new(weapon: &Weapon, mut numbers: WeaponNumbers) -> Self {
        _ = numbers.set(WeaponNumber::Spread, 0.0);
        _ = numbers.set(WeaponNumber::Pellets, 1.0);
        let mut fresh = WeaponState::with_numbers(weapon, numbers).unwrap_or_else(|_| WeaponState::new(weapon));
        for (pool, _) in weapon.costs() {
            _ = fresh.pools_mut().set_level(pool, MAX_NUMBER);
        }
        Self { gun: fresh.clone(), fresh, work: 0 }
    }

    fn fire(&mut self, look: Look, scene: &mut impl Scene, mut tell: impl FnMut(WeaponEvent), until: Until) {
        let gun = &mut self.gun;
        gun.clone_from(&self.fresh);
        let mut rng = Rng::from_seed(0);
        _ = gun.fire_now_with(look, scene, Shared::default(), &mut rng, &mut tell);
        let mut is_over = false;
        let mut dt = seconds(LONG_TICK);
        while gun.has_live_rounds() && !is_over {
            // Ticks grow, since a flight or a delay may last for years.
            dt *= 1.25;
            _ = gun.tick_with(dt, look, scene, Shared::default(), &mut rng, |event| {
                if !is_over {
                    tell(event);
                    let is_contact =
                        matches!(event, WeaponEvent::Impact(_) | WeaponEvent::Bounced { .. } | WeaponEvent::Expired(_));
                    is_over = is_contact && until == Until::FirstContact;
                }
            });
        }
    }

    fn land(&mut self, pitch: f64, ground: &Ground, health: f64) -> Landing {
        /// A blow that only afflicts or pushes has reached the target too.
        const ANY_BLOW: f64 = 1e-9;
        let own = self.fresh.weapon().handle();
        let mut scene = *ground;
        let mut harm = 0.0;
        let mut end = None;
        let tell = |event| match event {
            WeaponEvent::Impact(impact) => {
                if let Some(blow) = impact.blow.filter(|blow| blow.weapon == own) {
                    harm += blow.base + blow.health_share * health + ANY_BLOW;
                }
                if impact.projectile.is_some() {
                    end.get_or_insert(impact.point);
                }
            }
            WeaponEvent::Expired(projectile) => _ = end.get_or_insert(projectile.position),
            _ => {}
        };
        self.fire(Look::new(ground.muzzle(), 0.0, pitch), &mut scene, tell, Until::End);
        self.work += scene.casts;
        let miss = match end {
            Some(point) if matches!(self.fresh.weapon().delivery(), Delivery::Projectile { .. }) => ground.miss(point),
            _ => (ground.distance - self.fresh.numbers().value(WeaponNumber::Range)).max(0.0),
        };
        Landing { is_struck: scene.is_struck, harm, miss }
    }

    /// The lowest pitch at which a round is level with the muzzle at the target's edge, or else the nearest to that.
    /// The height there is a concave function of the pitch, so secants from below never overshoot.
    fn flat_arc(&mut self, ground: &Ground) -> f64 {
        const MAX_TRIALS: usize = 12;
        const CLOSE_ENOUGH: f64 = 1e-3;
        let Some(mut drop) = self.drop_at(0.0, ground.distance) else { return 0.0 };
        let mut pitch = 0.0;
        let mut step = libm::atan2(drop, ground.distance);
        for _ in 0..MAX_TRIALS {
            if drop.abs() <= CLOSE_ENOUGH {
                break;
            }
            match self.drop_at(pitch + step, ground.distance) {
                Some(next) if next.abs() < drop.abs() => {
                    pitch += step;
                    step *= next / (drop - next);
                    drop = next;
                }
                _ => step /= 2.0,
            }
        }
        pitch
    }

    /// How far below the muzzle a round is after `distance` metres of ground. `None` if it never gets there.
    fn drop_at(&mut self, pitch: f64, distance: f64) -> Option<f64> {
        let mut drop = None;
        let mut casts = 0;
        let mut wall = |ray: &Ray| {
            casts += 1;
            let along = (distance - ray.origin[2]) / ray.direction[2];
            if !(0.0..=ray.length).contains(&along) {
                return None;
            }
            drop.get_or_insert(-ray.at(along)[1]);
            Some(Contact::surface(along))
        };
        self.fire(Look::new([0.0; 3], 0.0, pitch), &mut wall, |_| {}, Until::FirstContact);
        self.work += casts;
        drop
    }
}
