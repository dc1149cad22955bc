//! Bloom, recoil and the sights. Angles are radians and times are microseconds.
//!
//! Each value is stored as of its last change, and its recovery is worked out when it is read. So it is
//! the same to the last bit however the time since was cut into ticks.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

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

#[derive(Debug, Clone)]
pub(super) struct HandlingRule {
    /// Empty for no recoil.
    pub pattern: Arc<[Angles]>,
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
    pub fn pattern_of(weapon: &Weapon) -> Arc<[Angles]> {
        weapon
            .recoil_pattern()
            .map(|[pitch, yaw]| Angles { pitch: pitch.to_radians(), yaw: yaw.to_radians() })
            .collect()
    }

    pub fn new(weapon: &Weapon, numbers: &WeaponNumbers, pattern: Arc<[Angles]>) -> Self {
        let (spread, recoil) = (weapon.spread(), weapon.recoil());
        let base = numbers.value(WeaponNumber::Spread);
        Self {
            pattern,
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
    pub fn cone(&self, rule: &HandlingRule) -> f64 {
        self.cone_of(self.bloom(rule), self.ads_progress(rule), rule)
    }

    #[inline]
    fn cone_of(&self, bloom: f64, sights: f64, rule: &HandlingRule) -> f64 {
        let Stance { crouching, moving, airborne, .. } = self.stance;
        let cone = bloom * blend(rule.ads_cone, sights);
        let stances = [(crouching, rule.crouching), (moving, rule.moving), (airborne, rule.airborne)];
        stances.into_iter().fold(cone, |cone, (holds, factor)| if holds { cone * factor } else { cone })
    }

    /// Takes a shot along `look`. Returns its axis and its cone, and then the kick that it gives after leaving.
    #[inline(always)]
    pub fn fire(&mut self, look: &Look, rule: &HandlingRule, rng: &mut Rng) -> (DVec3, f64, Angles) {
        /// At vertical, the cone would have no right-hand side.
        const MAX_PITCH: f64 = 0.98 * FRAC_PI_2;
        if self.since_shot >= rule.recoil_delay {
            self.aim = self.aim(rule);
            self.camera = self.camera(rule);
            if self.aim == Angles::default() {
                self.pattern_index = 0;
            }
        }
        if self.since_shot > rule.bloom_delay {
            self.bloom = self.bloom(rule);
        }
        let (aim, sights) = (self.aim, self.ads_progress(rule));
        let cone = self.cone_of(self.bloom, sights, rule);

        let mut kick = Angles::default();
        if let Some(&entry) = rule.pattern.get(self.pattern_index as usize).or(rule.pattern.last()) {
            kick = entry;
            if rule.random_cone > 0.0 {
                kick.pitch += (2.0 * rng.unit() - 1.0) * rule.random_cone;
                kick.yaw += (2.0 * rng.unit() - 1.0) * rule.random_cone;
            }
            let scale = blend(rule.ads_kick, sights) * rule.kick_scale;
            kick = Angles { pitch: kick.pitch * scale, yaw: kick.yaw * scale };
            self.camera.add(kick, rule.camera_share);
            self.aim.add(kick, 1.0 - rule.camera_share);
        }
        self.bloom = rule.max.min(self.bloom + rule.per_shot);
        self.pattern_index = self.pattern_index.saturating_add(1);
        self.since_shot = 0;
        self.settled_at = 0;
        (heading(look.yaw + aim.yaw, (look.pitch + aim.pitch).clamp(-MAX_PITCH, MAX_PITCH)), cone, kick)
    }
}

/// 1 with the sights down, and `factor` with them up.
#[inline]
fn blend(factor: f64, sights: f64) -> f64 {
    1.0 + (factor - 1.0) * sights
}

/// Directions spread evenly over a cone.
pub(super) struct Scatter {
    axis: DVec3,
    /// The cone's depth on the unit sphere, and the unit vector to the right of its axis. `None` for no cone.
    cap: Option<(f64, DVec3)>,
}

impl Scatter {
    /// About the unit vector `axis`, with `cone` radians from there to the edge.
    #[inline(always)]
    pub fn new(axis: DVec3, cone: f64) -> Self {
        if cone <= 0.0 {
            return Self { axis, cap: None };
        }
        let depth = 1.0 - libm::cos(if cone < PI { cone } else { PI });
        let right = DVec3::new(axis.z, 0.0, -axis.x);
        let length = right.length();
        Self { axis, cap: Some((depth, if length > 1e-100 { right * length.recip() } else { DVec3::X })) }
    }

    /// With no cone nothing is drawn.
    #[inline(always)]
    pub fn draw(&self, rng: &mut Rng) -> DVec3 {
        let Self { axis, cap: Some((depth, right)) } = *self else { return self.axis };
        let cos_tilt = 1.0 - rng.unit() * depth;
        let sin_tilt = (1.0 - cos_tilt * cos_tilt).sqrt();
        let (sin_turn, cos_turn) = libm::sincos(TAU * rng.unit());
        (axis * cos_tilt + (right * cos_turn + axis.cross(right) * sin_turn) * sin_tilt).normalize()
    }
}
