//! A weapon as the bundle stores it. What most weapons lack is boxed, to keep the record small.

use std::ops::RangeInclusive;

use rkyv::with::Niche;
use rkyv::{Archive, Serialize};

use super::WeaponNumber;
use crate::assets::Model;
use crate::assets::format::TransformRecord;
use crate::bundle::link::Link;
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::combat::DamageType;
use crate::combat::numbers::{AMOUNT, BILLION, SCALE, SHARE, within};
use crate::combat::status::DoseRecord;
use crate::effects::Effect;
use crate::time::micros;

/// The most steps in a projectile's flight, which bounds the work of one long tick.
pub const MAX_FLIGHT_STEPS: u64 = 100_000;
/// Stands for a reserve that never runs out.
pub const UNLIMITED: u32 = u32::MAX;

/// Units are as authored.
#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct WeaponRecord {
    pub rounds_per_minute: f64,
    pub damage: f64,
    pub range: f64,
    pub reload: f64,
    pub ads_time: f64,
    pub burst_pause: f64,
    pub name: Option<String>,
    pub damage_type: Link<DamageType>,
    /// 0 for a weapon with no magazine.
    pub capacity: u32,
    pub reserve: u32,
    pub statuses: Vec<DoseRecord>,
    #[rkyv(with = Niche)]
    pub projectile: Option<Box<ProjectileRecord>>,
    #[rkyv(with = Niche)]
    pub spread: Option<Box<SpreadRecord>>,
    #[rkyv(with = Niche)]
    pub recoil: Option<Box<KickRecord>>,
    #[rkyv(with = Niche)]
    pub falloff: Option<Box<FalloffRecord>>,
    #[rkyv(with = Niche)]
    pub feedback: Option<Box<FeedbackRecord>>,
    pub pellets: u8,
    /// 0 for a weapon that does not fire in bursts.
    pub burst_count: u8,
    pub max_shots_per_tick: u8,
    pub is_automatic: bool,
    pub auto_reload: bool,
}

impl Verify for ArchivedWeaponRecord {
    #[inline]
    fn verify(&self, check: &Verifier) -> Verified {
        // One branch for them all: a bundle may hold a great many weapons.
        let fits =
            |value: f64, number: WeaponNumber| (*number.range().start() <= value) & (value <= *number.range().end());
        let all_fit = fits(self.rounds_per_minute.into(), WeaponNumber::RoundsPerMinute)
            & fits(self.damage.into(), WeaponNumber::Damage)
            & fits(self.range.into(), WeaponNumber::Range)
            & fits(self.reload.into(), WeaponNumber::Reload)
            & fits(self.ads_time.into(), WeaponNumber::AdsTime)
            & fits(self.pellets.into(), WeaponNumber::Pellets)
            & AMOUNT.contains(&self.burst_pause.to_native())
            & (self.capacity <= BILLION as u32)
            & (self.burst_count <= 64)
            & (1..=16).contains(&self.max_shots_per_tick);
        require(all_fit, "one of its numbers is out of range")?;
        self.damage_type.verify(check)?;
        self.statuses.verify(check)?;
        self.projectile.verify(check)?;
        self.spread.verify(check)?;
        self.recoil.verify(check)?;
        self.falloff.verify(check)?;
        self.feedback.verify(check)
    }
}

impl ArchivedWeaponRecord {
    /// Whether a rolled item can replace this number.
    pub(crate) fn has(&self, number: WeaponNumber) -> bool {
        match number {
            WeaponNumber::Speed => self.projectile.is_some(),
            WeaponNumber::Capacity | WeaponNumber::Reload => self.capacity > 0,
            _ => true,
        }
    }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct ProjectileRecord {
    pub ballistics: BallisticsRecord,
    pub max_in_flight: u16,
}

impl Verify for ArchivedProjectileRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        self.ballistics.verify(check)?;
        let steps = micros(self.ballistics.lifetime.into()).div_ceil(micros(self.ballistics.step.into()));
        require(steps <= MAX_FLIGHT_STEPS, "its flight has too many steps")?;
        require((1..=256).contains(&self.max_in_flight.to_native()), "its limit on projectiles is out of range")
    }
}

numbers! {
    /// How a projectile flies.
    Ballistics / BallisticsRecord {
        /// Metres a second at the muzzle.
        speed: WeaponNumber::Speed.range(),
        /// The most seconds that it flies.
        lifetime: 1e-6..=BILLION,
        /// Downward acceleration, in metres a second squared.
        gravity: 0.0..=1e5,
        /// The share of its speed that it loses, as a rate a second.
        drag: 0.0..=1e5,
        /// The radius in metres that the game sweeps.
        radius: AMOUNT,
        /// Seconds in one step of its flight.
        step: 1e-6..=10.0,
    }
}

numbers! {
    /// The cone that pellets scatter in. Angles are degrees from its axis to its edge.
    Spread / SpreadRecord {
        /// The cone at rest.
        base: WeaponNumber::Spread.range(),
        /// The bloom that each shot adds.
        per_shot: 0.0..=360.0,
        /// The widest that bloom makes it.
        max: AMOUNT,
        /// Degrees a second that bloom fades.
        recover_rate: AMOUNT,
        /// Seconds after a shot before it fades.
        recover_delay: AMOUNT,
        /// Multiplies the cone when the sights are up.
        ads: SCALE,
        /// Multiplies the cone when crouching.
        crouching: SCALE,
        /// Multiplies the cone when moving.
        moving: SCALE,
        /// Multiplies the cone when off the ground.
        airborne: SCALE,
    }
}

const ANGLE: RangeInclusive<f64> = -360.0..=360.0;

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct KickRecord {
    /// Pitch and yaw. Never empty.
    pub pattern: Vec<[f64; 2]>,
    pub recoil: RecoilRecord,
}

impl Verify for ArchivedKickRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        require(!self.pattern.is_empty(), "its recoil has no kick")?;
        self.pattern.iter().flatten().try_for_each(|angle| within(*angle, ANGLE)).and(self.recoil.verify(check))
    }
}

numbers! {
    /// How the kicks of a recoil pattern are varied, shared out and recovered from.
    Recoil / RecoilRecord {
        /// The most degrees that chance adds to or takes from a kick's pitch and yaw.
        random_cone: 0.0..=360.0,
        /// The share of each kick that moves only the camera.
        camera_share: SHARE,
        /// Degrees a second that aim and camera return.
        recover_rate: AMOUNT,
        /// Seconds after a shot before they return.
        recover_delay: AMOUNT,
        /// Multiplies the kick when the sights are up.
        ads_scale: SCALE,
    }
}

numbers! {
    /// How damage fades with distance.
    Falloff / FalloffRecord {
        /// The most metres at which damage is whole.
        start: AMOUNT,
        /// The metres at which it stops falling.
        end: AMOUNT,
        /// The share that is left from `end` on.
        end_scale: SHARE,
    }
}

impl Falloff {
    /// The share of damage that is left at `distance` metres.
    #[inline]
    pub fn scale(&self, distance: f64) -> f64 {
        if distance <= self.start {
            1.0
        } else if distance < self.end {
            1.0 + (self.end_scale - 1.0) * ((distance - self.start) / (self.end - self.start))
        } else {
            self.end_scale
        }
    }
}

#[derive(Archive, Serialize, Clone)]
#[allow(missing_docs)]
pub struct FeedbackRecord {
    pub shake: f64,
    pub hit_stop: f64,
    pub model: Option<Link<Model>>,
    /// Its name, and its rest pose in the model's space.
    pub muzzle_node: Option<(String, TransformRecord)>,
    pub muzzle: Option<Link<Effect>>,
    pub tracer: Option<Link<Effect>>,
    pub impact: Option<Link<Effect>>,
}

impl Verify for ArchivedFeedbackRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        within(self.shake, SCALE).and(within(self.hit_stop, AMOUNT)).and(self.model.verify(check))?;
        self.muzzle_node.iter().try_for_each(|node| node.1.verify(check))?;
        [&self.muzzle, &self.tracer, &self.impact].into_iter().try_for_each(|effect| effect.verify(check))
    }
}
