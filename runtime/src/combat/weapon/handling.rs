//! Bloom, recoil and the sights. Angles are radians and times are microseconds.
//!
//! Each value is stored as of its last change, and its recovery is worked out when it is read. So it is
//! the same to the last bit however the time since was cut into ticks.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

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

    /// Each angle moved toward zero by `step`.
    #[inline]
    fn recovered(self, step: f64) -> Self {
        // A kick that recovers in exactly the time between shots must get home, whatever the rounding.
        const TOLERANCE: f64 = 1e-12;
        let toward_zero = |angle: f64| if angle.abs() > step + TOLERANCE { angle - step.copysign(angle) } else { 0.0 };
        Self { pitch: toward_zero(self.pitch), yaw: toward_zero(self.yaw) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct HandlingRule {
    pub base: f64,
    per_shot: f64,
    pub max: f64,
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
            recoil_rate: recoil.map_or(MAX_ANGLE, |recoil| recoil.recover_rate.to_radians()),
            recoil_delay: recoil.map_or(0, |recoil| micros(recoil.recover_delay)),
            ads_kick: recoil.map_or(1.0, |recoil| recoil.ads_scale),
            kick_scale: numbers.value(WeaponNumber::Recoil),
            ads_time: numbers.value(WeaponNumber::AdsTime),
        }
    }
}

/// More than any number of kicks can add up to.
const MAX_ANGLE: f64 = 1e30;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Handling {
    pub stance: Stance,
    /// As it was `since_sights` ago.
    pub ads_progress: f64,
    pub since_sights: u64,
    /// These three are as they were `settled_at` after the latest shot.
    pub aim: Angles,
    pub camera: Angles,
    pub bloom: f64,
    pub since_shot: u64,
    pub settled_at: u64,
    pub pattern_index: u32,
}

impl Handling {
    pub fn new(rule: &HandlingRule) -> Self {
        Self { bloom: rule.base, since_shot: u64::MAX, ..Self::default() }
    }

    pub fn is_valid(&self) -> bool {
        let angles = [self.aim.pitch, self.aim.yaw, self.camera.pitch, self.camera.yaw, self.bloom];
        angles.iter().all(|angle| angle.abs() <= MAX_ANGLE) && self.bloom >= 0.0 && SHARE.contains(&self.ads_progress)
    }

    /// The same state, with its values as they are now.
    pub fn settled(&self, rule: &HandlingRule) -> Self {
        Self {
            ads_progress: self.ads_progress(rule),
            since_sights: 0,
            aim: self.aim(rule),
            camera: self.camera(rule),
            bloom: self.bloom(rule),
            settled_at: self.since_shot,
            ..*self
        }
    }

    /// Fits a settled state to a changed rule. A cone at rest stays at rest.
    pub fn fit(&mut self, old_base: f64, rule: &HandlingRule) {
        self.bloom = if self.bloom == old_base { rule.base } else { self.bloom.clamp(rule.base, rule.max) };
    }

    #[inline]
    pub fn pass(&mut self, dt: u64) {
        self.since_shot = self.since_shot.saturating_add(dt);
        self.since_sights = self.since_sights.saturating_add(dt);
    }

    #[inline]
    pub fn set_stance(&mut self, stance: Stance, rule: &HandlingRule) {
        if stance.ads != self.stance.ads {
            self.ads_progress = self.ads_progress(rule);
            self.since_sights = 0;
        }
        self.stance = stance;
    }

    #[inline]
    pub fn ads_progress(&self, rule: &HandlingRule) -> f64 {
        if self.ads_progress == f64::from(self.stance.ads) {
            return self.ads_progress;
        }
        let moved = seconds(self.since_sights) / rule.ads_time;
        (self.ads_progress + if self.stance.ads { moved } else { -moved }).clamp(0.0, 1.0)
    }

    /// Seconds of recovery that the stored values do not yet include.
    #[inline]
    fn recovery_time(&self, delay: u64) -> f64 {
        match self.since_shot.saturating_sub(delay.max(self.settled_at)) {
            0 => 0.0,
            time => seconds(time),
        }
    }

    #[inline]
    pub fn aim(&self, rule: &HandlingRule) -> Angles {
        self.aim.recovered(rule.recoil_rate * self.recovery_time(rule.recoil_delay))
    }

    #[inline]
    pub fn camera(&self, rule: &HandlingRule) -> Angles {
        self.camera.recovered(rule.recoil_rate * self.recovery_time(rule.recoil_delay))
    }

    #[inline]
    fn bloom(&self, rule: &HandlingRule) -> f64 {
        rule.base.max(self.bloom - rule.bloom_rate * self.recovery_time(rule.bloom_delay))
    }

    #[inline]
    fn with_sights(&self, factor: f64, rule: &HandlingRule) -> f64 {
        1.0 + (factor - 1.0) * self.ads_progress(rule)
    }

    #[inline]
    pub fn cone(&self, rule: &HandlingRule) -> f64 {
        let Stance { crouching, moving, airborne, .. } = self.stance;
        let factor = |active: bool, factor: f64| if active { factor } else { 1.0 };
        self.bloom(rule)
            * self.with_sights(rule.ads_cone, rule)
            * factor(crouching, rule.crouching)
            * factor(moving, rule.moving)
            * factor(airborne, rule.airborne)
    }

    /// The axis of the cone. It stops short of vertical, where the cone would have no right-hand side.
    #[inline]
    pub fn axis(&self, look: &Look, rule: &HandlingRule) -> DVec3 {
        const MAX_PITCH: f64 = 0.98 * FRAC_PI_2;
        let aim = self.aim(rule);
        heading(look.yaw + aim.yaw, (look.pitch + aim.pitch).clamp(-MAX_PITCH, MAX_PITCH))
    }

    /// Takes the kick and the bloom of a shot, and returns the kick.
    #[inline]
    pub fn kick(&mut self, rule: &HandlingRule, weapon: &Weapon, rng: &mut Rng) -> Angles {
        self.aim = self.aim(rule);
        self.camera = self.camera(rule);
        self.bloom = rule.max.min(self.bloom(rule) + rule.per_shot);
        if self.since_shot >= rule.recoil_delay && self.aim == Angles::default() {
            self.pattern_index = 0;
        }
        let mut kick = Angles::default();
        if let Some(recoil) = weapon.mechanism().recoil.as_deref() {
            let entry = recoil.pattern[(self.pattern_index as usize).min(recoil.pattern.len() - 1)];
            let scale = self.with_sights(rule.ads_kick, rule) * rule.kick_scale;
            let mut vary = |degrees: f64| {
                let chance = if rule.random_cone > 0.0 { (2.0 * rng.unit() - 1.0) * rule.random_cone } else { 0.0 };
                (degrees.to_radians() + chance) * scale
            };
            kick = Angles { pitch: vary(entry[0].into()), yaw: vary(entry[1].into()) };
            self.camera.add(kick, rule.camera_share);
            self.aim.add(kick, 1.0 - rule.camera_share);
        }
        self.pattern_index = self.pattern_index.saturating_add(1);
        self.since_shot = 0;
        self.settled_at = 0;
        kick
    }
}

/// A direction drawn evenly from the cone about the unit vector `axis`. With no cone nothing is drawn.
#[inline]
pub(super) fn scatter(axis: DVec3, cone: f64, rng: &mut Rng) -> DVec3 {
    if cone <= 0.0 {
        return axis;
    }
    let cos_tilt = 1.0 - rng.unit() * (1.0 - libm::cos(cone.min(PI)));
    let sin_tilt = (1.0 - cos_tilt * cos_tilt).sqrt();
    let (sin_turn, cos_turn) = libm::sincos(TAU * rng.unit());
    let right = DVec3::new(axis.z, 0.0, -axis.x).normalize_or(DVec3::X);
    (axis * cos_tilt + (right * cos_turn + axis.cross(right) * sin_turn) * sin_tilt).normalize()
}
