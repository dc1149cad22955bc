//! Weapons: the definition here, and the state that fires it beside.

mod events;
mod firing;
mod flight;
mod handling;
mod mechanism;
mod parts;
mod snapshot;
mod state;
mod tunable;

pub use events::{Counters, Impact, Shot, WeaponEvent};
pub use flight::Projectile;
pub use handling::{Angles, Stance};
pub use mechanism::ReloadState;
pub use parts::{Ballistics, Falloff, Recoil, Spread};
pub use snapshot::WeaponSnapshot;
pub use state::WeaponState;
pub use tunable::{WeaponNumber, WeaponNumbers};

use super::format::{UNLIMITED, WeaponRecord};
use super::{DamageType, Dose};
use crate::Handle;
use crate::assets::{Model, Transform};
use crate::effects::Effect;

kind! {
    /// A gun, or anything else that fires at a steady rate. A [`WeaponState`] fires it.
    Weapon { section: "weapons", noun: "weapon", record: WeaponRecord }
}

/// What one pull of the trigger does.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum FireMode {
    /// One shot.
    Single,
    /// Shots for as long as it is held.
    Auto,
    /// Several shots, even if it is released.
    #[non_exhaustive]
    Burst {
        /// The shots of one burst.
        count: u32,
        /// Seconds of waiting after a burst, on top of the time between shots.
        pause: f64,
    },
}

/// How a pellet gets to what it hits.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Delivery {
    /// At once, along a ray.
    Hitscan,
    /// Along an arc.
    #[non_exhaustive]
    Projectile {
        /// How it flies.
        ballistics: Ballistics,
        /// The most that one weapon has in the air.
        max_in_flight: u32,
    },
}

/// A weapon's ammunition, as authored.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Magazine {
    /// The rounds that it holds.
    pub capacity: u32,
    /// Seconds that a reload takes.
    pub reload: f64,
    /// The spare rounds at the start. `None` when they never run out.
    pub reserve: Option<u32>,
}

/// What players see and feel of a weapon.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    /// The effect at the muzzle, once a shot.
    pub muzzle: Option<Handle<Effect>>,
    /// The effect along each pellet's path.
    pub tracer: Option<Handle<Effect>>,
    /// The effect where each pellet lands.
    pub impact: Option<Handle<Effect>>,
    /// The camera shake of a shot.
    pub shake: f64,
    /// Seconds of hit-stop when a pellet hits a target.
    pub hit_stop: f64,
}

/// Every value is in the unit that content uses, and no call allocates.
impl Weapon {
    /// What players see.
    pub fn name(&self) -> &str {
        self.0.name.as_deref().unwrap_or(self.id())
    }

    /// The fastest that it fires.
    pub fn rounds_per_minute(&self) -> f64 {
        self.0.rounds_per_minute.into()
    }

    /// What one pull of the trigger does.
    pub fn fire_mode(&self) -> FireMode {
        match self.0.burst_count {
            0 if self.0.is_automatic => FireMode::Auto,
            0 => FireMode::Single,
            count => FireMode::Burst { count: count.into(), pause: self.0.burst_pause.into() },
        }
    }

    /// The most shots in one tick.
    pub fn max_shots_per_tick(&self) -> u32 {
        self.0.max_shots_per_tick.into()
    }

    /// How a pellet gets to what it hits.
    pub fn delivery(&self) -> Delivery {
        self.0.projectile.as_deref().map_or(Delivery::Hitscan, |projectile| Delivery::Projectile {
            ballistics: Ballistics::from(&projectile.ballistics),
            max_in_flight: projectile.max_in_flight.to_native().into(),
        })
    }

    /// The most metres that a pellet travels. A projectile with no `max_range` gives a billion.
    pub fn range(&self) -> f64 {
        self.0.range.into()
    }

    /// The pellets of one shot.
    pub fn pellets(&self) -> u32 {
        self.0.pellets.into()
    }

    /// The damage of one pellet, before falloff, zone, table and armour.
    pub fn damage(&self) -> f64 {
        self.0.damage.into()
    }

    /// The sort of damage.
    pub fn damage_type(&self) -> Handle<DamageType> {
        self.bundle().handle(self.0.damage_type)
    }

    /// The statuses that each pellet applies, in order.
    #[inline]
    pub fn statuses(&self) -> impl ExactSizeIterator<Item = Dose> {
        self.0.statuses.iter().map(|dose| Dose {
            status: self.bundle().handle(dose.status),
            chance_scale: dose.chance_scale.into(),
            duration_scale: dose.duration_scale.into(),
            magnitude_scale: dose.magnitude_scale.into(),
        })
    }

    /// `None` for a weapon that never runs dry.
    pub fn magazine(&self) -> Option<Magazine> {
        self.0.has(WeaponNumber::Capacity).then(|| Magazine {
            capacity: self.0.capacity.into(),
            reload: self.0.reload.into(),
            reserve: (self.0.reserve != UNLIMITED).then_some(self.0.reserve.into()),
        })
    }

    /// Whether pulling the trigger on an empty magazine starts a reload.
    pub fn auto_reload(&self) -> bool {
        self.0.auto_reload
    }

    /// How damage fades with distance.
    pub fn falloff(&self) -> Option<Falloff> {
        self.0.falloff.as_deref().map(Falloff::from)
    }

    /// The cone that pellets scatter in.
    pub fn spread(&self) -> Option<Spread> {
        self.0.spread.as_deref().map(Spread::from)
    }

    /// How kicks are varied, shared out and recovered from.
    pub fn recoil(&self) -> Option<Recoil> {
        self.0.recoil.as_deref().map(|kick| Recoil::from(&kick.recoil))
    }

    /// The pitch and yaw of each shot's kick in turn, in degrees. The last one repeats.
    pub fn recoil_pattern(&self) -> impl ExactSizeIterator<Item = [f64; 2]> {
        self.0.recoil.as_deref().map_or(&[][..], |kick| &kick.pattern).iter().map(|kick| kick.map(f64::from))
    }

    /// Seconds to raise or lower the sights.
    pub fn ads_time(&self) -> f64 {
        self.0.ads_time.into()
    }

    /// Its effects, shake and hit-stop.
    pub fn feedback(&self) -> Feedback {
        self.0.feedback.as_deref().map_or_else(Feedback::default, |feedback| {
            let [muzzle, tracer, impact] = [&feedback.muzzle, &feedback.tracer, &feedback.impact]
                .map(|effect| effect.as_ref().map(|effect| self.bundle().handle(*effect)));
            Feedback { muzzle, tracer, impact, shake: feedback.shake.into(), hit_stop: feedback.hit_stop.into() }
        })
    }

    /// Its model.
    pub fn model(&self) -> Option<Handle<Model>> {
        Some(self.bundle().handle(*self.0.feedback.as_deref()?.model.as_ref()?))
    }

    /// The node of its model that shots leave from: its name, and its rest pose in the model's space.
    pub fn muzzle_node(&self) -> Option<(&str, Transform)> {
        self.0.feedback.as_deref()?.muzzle_node.as_ref().map(|node| (node.0.as_str(), Transform::from(&node.1)))
    }

    /// The damage of all of one shot's pellets at `distance` metres, before zone, table and armour.
    /// It is 0 beyond its [`range`](Self::range).
    pub fn shot_damage(&self, distance: f64) -> f64 {
        let share = self.falloff().map_or(1.0, |falloff| falloff.scale(distance));
        if distance <= self.range() { self.damage() * share * f64::from(self.pellets()) } else { 0.0 }
    }

    /// Shots a second while it has rounds loaded, with the pauses between bursts.
    pub fn peak_rate(&self) -> f64 {
        let pause_share = self.0.burst_pause / f64::from(self.0.burst_count.max(1));
        1.0 / (60.0 / self.rounds_per_minute() + pause_share)
    }

    /// Shots a second over magazine after magazine. A reload runs during the wait for the next shot.
    pub fn sustained_rate(&self) -> f64 {
        let Some(Magazine { capacity, reload, .. }) = self.magazine() else { return self.peak_rate() };
        let (interval, pause) = (60.0 / self.rounds_per_minute(), self.0.burst_pause.to_native());
        let burst = u32::from(self.0.burst_count.max(1));
        let firing = f64::from(capacity - 1) * interval + f64::from((capacity - 1) / burst) * pause;
        let wait = interval + if capacity.is_multiple_of(burst) { pause } else { 0.0 };
        f64::from(capacity) / (firing + wait.max(reload))
    }

    /// Its tunable numbers, to replace some and pass to [`WeaponState::with_numbers`].
    pub fn numbers(&self) -> WeaponNumbers {
        WeaponNumbers::authored(|number| match number {
            WeaponNumber::RoundsPerMinute => Some(self.rounds_per_minute()),
            WeaponNumber::Damage => Some(self.damage()),
            WeaponNumber::Pellets => Some(self.pellets().into()),
            WeaponNumber::Range => Some(self.range()),
            WeaponNumber::Speed => self.0.projectile.as_deref().map(|projectile| projectile.ballistics.speed.into()),
            WeaponNumber::Capacity => self.magazine().map(|magazine| magazine.capacity.into()),
            WeaponNumber::Reload => self.magazine().map(|magazine| magazine.reload),
            WeaponNumber::Spread => Some(self.spread().map_or(0.0, |spread| spread.base)),
            WeaponNumber::Recoil => Some(1.0),
            WeaponNumber::AdsTime => Some(self.ads_time()),
        })
    }
}
