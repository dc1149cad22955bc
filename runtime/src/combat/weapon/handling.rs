//! Bloom, recoil and the sights. Angles are radians and times are microseconds.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;

use super::{Weapon, WeaponNumber, WeaponNumbers};
use crate::Rng;
use crate::combat::limits::SHARE;
use crate::combat::scene::{Look, heading};
use crate::time::{micros, seconds};

/// What the holder is doing, which widens or tightens the cone. Start from `Stance::default()`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stance {
    /// Raising the sights, or keeping them up.
    pub ads: bool,
    /// Crouching.
    pub crouching: bool,
    /// Moving.
    pub moving: bool,
    /// Off the ground.
    pub airborne: bool,
}

/// A turn, in radians.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angles {
    /// Upward.
    pub pitch: f64,
    /// From +Z toward +X.
    pub yaw: f64,
}

impl Angles {
    #[inline]
    fn add(&mut self, kick: Self, share: f64) {
        self.pitch += kick.pitch * share;
        self.yaw += kick.yaw * share;
    }

    /// A negative zero is not, but `settle` leaves none.
    #[inline]
    fn is_home(self) -> bool {
        self.pitch.to_bits() | self.yaw.to_bits() == 0
    }

    #[inline]
    fn settle(&mut self, step: f64) {
        let toward_zero = |angle: f64| if angle.abs() > step { angle - step.copysign(angle) } else { 0.0 };
        *self = Self { pitch: toward_zero(self.pitch), yaw: toward_zero(self.yaw) };
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct HandlingRule {
    pub base: f64,
    per_shot: f64,
    max: f64,
    bloom_rate: f64,
    bloom_delay: u64,
    ads_cone: f64,
    crouching: f64,
    moving: f64,
    airborne: f64,
    random_cone: f64,
    camera_share: f64,
    recoil_rate: f64,
    recoil_delay: u64,
    ads_kick: f64,
    kick_scale: f64,
    ads_time: f64,
}

impl HandlingRule {
    pub fn new(weapon: &Weapon, numbers: &WeaponNumbers) -> Self {
        let (spread, recoil) = (weapon.spread(), weapon.recoil());
        let base = numbers.value(WeaponNumber::Spread);
        Self {
            base: base.to_radians(),
            per_shot: spread.map_or(0.0, |spread| spread.per_shot.to_radians()),
            max: spread.map_or(base, |spread| base.max(spread.max + (base - spread.base))).to_radians(),
            bloom_rate: spread.map_or(0.0, |spread| spread.recover_rate.to_radians()),
            bloom_delay: spread.map_or(0, |spread| micros(spread.recover_delay)),
            ads_cone: spread.map_or(1.0, |spread| spread.ads),
            crouching: spread.map_or(1.0, |spread| spread.crouching),
            moving: spread.map_or(1.0, |spread| spread.moving),
            airborne: spread.map_or(1.0, |spread| spread.airborne),
            random_cone: recoil.map_or(0.0, |recoil| recoil.random_cone.to_radians()),
            camera_share: recoil.map_or(0.0, |recoil| recoil.camera_share),
            // Only a retune leaves an offset on a weapon with no recoil, and then it should go at once.
            recoil_rate: recoil.map_or(WIDEST, |recoil| recoil.recover_rate.to_radians()),
            recoil_delay: recoil.map_or(0, |recoil| micros(recoil.recover_delay)),
            ads_kick: recoil.map_or(1.0, |recoil| recoil.ads_scale),
            kick_scale: numbers.value(WeaponNumber::Recoil),
            ads_time: numbers.value(WeaponNumber::AdsTime),
        }
    }
}

/// More than any number of kicks can add up to.
const WIDEST: f64 = 1e30;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Handling {
    pub stance: Stance,
    pub ads_progress: f64,
    pub aim: Angles,
    pub camera: Angles,
    bloom: f64,
    since_shot: u64,
    pattern_index: u32,
}

impl Handling {
    pub fn new(rule: &HandlingRule) -> Self {
        Self { bloom: rule.base, since_shot: u64::MAX, ..Self::default() }
    }

    /// Keeps what it can under a changed rule. A cone at rest stays at rest.
    pub fn fit(&mut self, old_base: f64, rule: &HandlingRule) {
        self.bloom = if self.bloom == old_base { rule.base } else { self.bloom.clamp(rule.base, rule.max) };
    }

    pub fn is_valid(&self) -> bool {
        let angles = [self.aim.pitch, self.aim.yaw, self.camera.pitch, self.camera.yaw, self.bloom];
        angles.iter().all(|angle| angle.abs() <= WIDEST) && self.bloom >= 0.0 && SHARE.contains(&self.ads_progress)
    }

    #[inline(always)]
    pub fn tick(&mut self, rule: &HandlingRule, dt: u64) {
        self.since_shot = self.since_shot.saturating_add(dt);
        if self.ads_progress != f64::from(self.stance.ads) {
            let step = seconds(dt) / rule.ads_time;
            self.ads_progress = (self.ads_progress + if self.stance.ads { step } else { -step }).clamp(0.0, 1.0);
        }
        if self.since_shot >= rule.recoil_delay {
            for offset in [&mut self.aim, &mut self.camera] {
                if !offset.is_home() {
                    offset.settle(rule.recoil_rate * seconds(dt));
                }
            }
            if self.aim.is_home() {
                self.pattern_index = 0;
            }
        }
        if self.since_shot >= rule.bloom_delay && self.bloom > rule.base {
            self.bloom = rule.base.max(self.bloom - rule.bloom_rate * seconds(dt));
        }
    }

    #[inline]
    fn with_sights(&self, factor: f64) -> f64 {
        1.0 + (factor - 1.0) * self.ads_progress
    }

    #[inline]
    pub fn cone(&self, rule: &HandlingRule) -> f64 {
        let Stance { crouching, moving, airborne, .. } = self.stance;
        let factor = |active: bool, factor: f64| if active { factor } else { 1.0 };
        self.bloom
            * self.with_sights(rule.ads_cone)
            * factor(crouching, rule.crouching)
            * factor(moving, rule.moving)
            * factor(airborne, rule.airborne)
    }

    /// The axis of the cone. It stops short of vertical, where the cone would have no right-hand side.
    #[inline]
    pub fn axis(&self, look: &Look) -> DVec3 {
        const STEEPEST: f64 = 0.98 * FRAC_PI_2;
        heading(look.yaw + self.aim.yaw, (look.pitch + self.aim.pitch).clamp(-STEEPEST, STEEPEST))
    }

    /// Takes the kick and the bloom of a shot, and returns the kick.
    #[inline]
    pub fn kick(&mut self, rule: &HandlingRule, weapon: &Weapon, rng: &mut Rng) -> Angles {
        let mut kick = Angles::default();
        if let Some(recoil) = weapon.0.recoil.as_deref() {
            let entry = recoil.pattern[(self.pattern_index as usize).min(recoil.pattern.len() - 1)];
            let scale = self.with_sights(rule.ads_kick) * rule.kick_scale;
            let mut vary = |degrees: f64| {
                let chance = if rule.random_cone > 0.0 { (2.0 * rng.unit() - 1.0) * rule.random_cone } else { 0.0 };
                (degrees.to_radians() + chance) * scale
            };
            kick = Angles { pitch: vary(entry[0].into()), yaw: vary(entry[1].into()) };
            self.camera.add(kick, rule.camera_share);
            self.aim.add(kick, 1.0 - rule.camera_share);
        }
        self.bloom = rule.max.min(self.bloom + rule.per_shot);
        self.pattern_index = self.pattern_index.saturating_add(1);
        self.since_shot = 0;
        kick
    }
}

/// A direction drawn evenly from the cone about `axis`. With no cone nothing is drawn.
#[inline]
pub(super) fn scatter(axis: DVec3, cone: f64, rng: &mut Rng) -> DVec3 {
    if cone <= 0.0 {
        return axis;
    }
    let cos_tilt = 1.0 - rng.unit() * (1.0 - libm::cos(cone.min(FRAC_PI_2)));
    let sin_tilt = (1.0 - cos_tilt * cos_tilt).sqrt();
    let (sin_turn, cos_turn) = libm::sincos(TAU * rng.unit());
    let right = DVec3::new(axis.z, 0.0, -axis.x).normalize();
    (axis * cos_tilt + (right * cos_turn + axis.cross(right) * sin_turn) * sin_tilt).normalize()
}
