//! A weapon's definition and numbers, in the units that a tick works in: microseconds and radians.

use std::sync::Arc;

use super::flight::FlightRule;
use super::handling::HandlingRule;
use super::impacts::Load;
use super::{Affects, Angles, Delivery, Falloff, Feedback, FireMode, Pierce, Weapon, WeaponNumber, WeaponNumbers};
use crate::bundle::link::Link;
use crate::combat::Pool;
use crate::combat::format::ArchivedReserveRecord;
use crate::combat::limits::MAX_BASE;
use crate::time::micros;

#[derive(Debug, Clone)]
pub(super) struct Rule {
    pub numbers: WeaponNumbers,
    pub cadence: Cadence,
    pub handling: HandlingRule,
    pub pellets: u32,
    /// What its replaced damage multiplies its blasts and submunitions by.
    pub damage_ratio: f64,
    /// The pool that its magazine is filled from.
    pub reserve_pool: Option<Link<Pool>>,
    pub uses_pools: bool,
    /// Its own rounds.
    pub first: Stage,
    /// Its submunitions, then theirs.
    later: Arc<[Stage]>,
}

/// What the mechanism needs.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cadence {
    pub interval: u64,
    pub burst_pause: u64,
    pub reload: u64,
    /// 0 for no magazine.
    pub capacity: u32,
    /// 0 for no bursts.
    pub burst_count: u8,
    pub max_shots_per_tick: u32,
    /// Whether an attack is one shot that leaves as it starts: it has no burst, combo, wind-up or hold.
    pub is_instant: bool,
    pub fires_while_held: bool,
    pub auto_reload: bool,
    pub hold: Hold,
    plain_attack: Attack,
    /// 0 for no combo.
    pub combo_length: u8,
    pub combo_window: u64,
}

/// What holding the trigger does, besides repeating an attack.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Hold {
    Nothing,
    Beam,
    Charge { time: u64, min_time: u64, damage_scale: f64, speed_scale: f64, auto_release: bool },
}

/// One attack: a strike of a combo, or else the weapon's only one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attack {
    pub power: f64,
    pub wind_up: u64,
    pub recovery: u64,
}

/// The rounds of one weapon in a chain of submunitions.
#[derive(Debug, Clone)]
pub(super) struct Stage {
    pub weapon: Weapon,
    pub travel: Travel,
    /// That of a pellet's own hit.
    pub load: Option<Load>,
    pub range: f64,
    pub min_range: f64,
    pub falloff: Option<Falloff>,
    pub feedback: Feedback,
    pub affects: Affects,
    pub passes_obstacles: bool,
    pub pierce: Option<Pierce>,
    /// Whether it has blasts or submunitions.
    pub goes_off: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Travel {
    Ray,
    Swing { cos_half_arc: f64, max_targets: u32 },
    Flight(FlightRule),
    InPlace,
}

impl Rule {
    pub fn new(weapon: &Weapon, numbers: WeaponNumbers) -> Self {
        let next = |weapon: &Weapon| weapon.submunition().map(|(_, next)| next);
        let later = match next(weapon) {
            None => Arc::default(),
            first => std::iter::successors(first, next).map(|next| Stage::new(&next, &next.numbers())).collect(),
        };
        Self::with_lists(weapon, numbers, later, HandlingRule::pattern_of(weapon))
    }

    /// The same weapon with other numbers. Allocates nothing.
    pub fn with_numbers(&self, numbers: WeaponNumbers) -> Self {
        Self::with_lists(self.weapon(), numbers, self.later.clone(), self.handling.pattern.clone())
    }

    fn with_lists(weapon: &Weapon, numbers: WeaponNumbers, later: Arc<[Stage]>, pattern: Arc<[Angles]>) -> Self {
        let reserve_pool = weapon.magazine_record().and_then(|magazine| match magazine.reserve {
            ArchivedReserveRecord::Pool(pool) => Some(pool),
            _ => None,
        });
        let ratio = weapon.tunable_damage().map_or(1.0, |authored| numbers.value(WeaponNumber::Damage) / authored);
        Self {
            cadence: Cadence::new(weapon, &numbers),
            handling: HandlingRule::new(weapon, &numbers, pattern),
            pellets: numbers.value(WeaponNumber::Pellets) as u32,
            damage_ratio: ratio.min(MAX_BASE),
            reserve_pool,
            uses_pools: reserve_pool.is_some() || weapon.costs().len() > 0,
            first: Stage::new(weapon, &numbers),
            later,
            numbers,
        }
    }

    #[inline]
    pub fn weapon(&self) -> &Weapon {
        &self.first.weapon
    }

    /// `index` is 0 for its own rounds, 1 for their submunitions, and so on.
    #[inline]
    pub fn stage(&self, index: u8) -> &Stage {
        match index.checked_sub(1) {
            None => &self.first,
            Some(later) => &self.later[usize::from(later)],
        }
    }

    pub fn stages(&self) -> impl Iterator<Item = &Stage> {
        [&self.first].into_iter().chain(self.later.iter())
    }

    #[inline]
    pub fn attack(&self, strike: Option<u8>) -> Attack {
        match strike.and_then(|strike| self.weapon().combo().nth(strike.into())) {
            Some(strike) => Attack {
                power: strike.damage_scale,
                wind_up: micros(strike.wind_up),
                recovery: micros(strike.recovery),
            },
            None => self.cadence.plain_attack,
        }
    }

    /// Each pool that a shot draws on, with its authored cost.
    pub fn costs(&self) -> impl Iterator<Item = (Link<Pool>, f64)> {
        let costs = self.weapon().extras().map_or(&[][..], |extras| &extras.costs);
        costs.iter().map(|cost| (cost.0, cost.1.into()))
    }
}

impl Cadence {
    fn new(weapon: &Weapon, numbers: &WeaponNumbers) -> Self {
        let rounds_per_minute = numbers.value(WeaponNumber::RoundsPerMinute);
        let mut cadence = Self {
            interval: micros(60.0 / rounds_per_minute),
            burst_pause: 0,
            reload: micros(numbers.value(WeaponNumber::Reload)),
            capacity: numbers.value(WeaponNumber::Capacity) as u32,
            burst_count: 0,
            max_shots_per_tick: weapon.shot_limit(rounds_per_minute),
            is_instant: false,
            fires_while_held: true,
            auto_reload: weapon.auto_reload(),
            hold: Hold::Nothing,
            plain_attack: Attack { power: 1.0, wind_up: micros(weapon.wind_up()), recovery: micros(weapon.recovery()) },
            combo_length: weapon.combo().len() as u8,
            combo_window: weapon.combo_window().map_or(0, micros),
        };
        match weapon.fire_mode() {
            _ if weapon.is_beam() => cadence.hold = Hold::Beam,
            FireMode::Auto => {}
            FireMode::Single => cadence.fires_while_held = false,
            FireMode::Burst { count, pause, repeat } => {
                cadence.burst_count = count as u8;
                cadence.burst_pause = micros(pause);
                cadence.fires_while_held = repeat;
            }
            FireMode::Charge(charge) => {
                cadence.hold = Hold::Charge {
                    time: micros(charge.time),
                    min_time: micros(charge.min_time),
                    damage_scale: charge.damage_scale,
                    speed_scale: charge.speed_scale,
                    auto_release: charge.auto_release,
                };
            }
        }
        let Self { hold, burst_count, combo_length, plain_attack, .. } = cadence;
        cadence.is_instant =
            hold == Hold::Nothing && burst_count == 0 && combo_length == 0 && plain_attack.wind_up == 0;
        cadence
    }
}

impl Stage {
    fn new(weapon: &Weapon, numbers: &WeaponNumbers) -> Self {
        let travel = match weapon.delivery() {
            Delivery::Hitscan | Delivery::Beam => Travel::Ray,
            Delivery::InPlace => Travel::InPlace,
            Delivery::Melee { arc, max_targets } => {
                Travel::Swing { cos_half_arc: libm::cos(arc.to_radians() / 2.0), max_targets }
            }
            Delivery::Projectile { ballistics, max_in_flight, drops_rounds, acceleration, homing, bounce, fuse } => {
                Travel::Flight(FlightRule {
                    speed: numbers.value(WeaponNumber::Speed),
                    max_in_flight: drops_rounds.then_some(max_in_flight as usize),
                    gravity: ballistics.gravity,
                    drag: ballistics.drag,
                    radius: ballistics.radius,
                    lifetime: micros(ballistics.lifetime),
                    step: micros(ballistics.step),
                    acceleration,
                    homing,
                    bounce,
                    fuse,
                })
            }
        };
        let damage = if weapon.damage() > 0.0 { numbers.value(WeaponNumber::Damage) } else { 0.0 };
        Self {
            weapon: weapon.clone(),
            travel,
            load: weapon.payload().map(|payload| Load::new(weapon, None, &payload, damage)),
            range: numbers.value(WeaponNumber::Range),
            min_range: weapon.min_range(),
            falloff: weapon.falloff(),
            feedback: weapon.feedback(),
            affects: weapon.affects(),
            passes_obstacles: weapon.passes_obstacles(),
            pierce: weapon.pierce(),
            goes_off: weapon.blasts().len() > 0 || weapon.submunitions().is_some(),
        }
    }

    pub fn flight(&self) -> Option<&FlightRule> {
        match &self.travel {
            Travel::Flight(flight) => Some(flight),
            _ => None,
        }
    }
}
