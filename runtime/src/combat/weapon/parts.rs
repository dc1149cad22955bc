//! The groups of numbers in a weapon's definition.

use super::WeaponNumber;
use crate::assets::Transform;
use crate::combat::format::{
    ArchivedBallisticsRecord, ArchivedFalloffRecord, ArchivedPoseRecord, ArchivedRecoilRecord, ArchivedSpreadRecord,
    ArchivedWeaponRecord,
};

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

/// How a projectile flies.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Ballistics {
    /// Metres a second at the muzzle.
    pub speed: f64,
    /// The most seconds that it flies.
    pub lifetime: f64,
    /// Downward acceleration, in metres a second squared.
    pub gravity: f64,
    /// The share of its speed that it loses, as a rate a second.
    pub drag: f64,
    /// The radius in metres that the game sweeps.
    pub radius: f64,
    /// Seconds in one step of its flight.
    pub step: f64,
}

impl From<&ArchivedBallisticsRecord> for Ballistics {
    #[inline]
    fn from(record: &ArchivedBallisticsRecord) -> Self {
        Self {
            speed: record.speed.into(),
            lifetime: record.lifetime.into(),
            gravity: record.gravity.into(),
            drag: record.drag.into(),
            radius: record.radius.into(),
            step: record.step.into(),
        }
    }
}

/// The cone that pellets scatter in. Angles are degrees from its axis to its edge.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The cone at rest.
    pub base: f64,
    /// The bloom that each shot adds.
    pub per_shot: f64,
    /// The widest that bloom makes it.
    pub max: f64,
    /// Degrees a second that bloom fades.
    pub recover_rate: f64,
    /// Seconds after a shot before it fades.
    pub recover_delay: f64,
    /// Multiplies the cone when the sights are up.
    pub ads: f64,
    /// Multiplies the cone when crouching.
    pub crouching: f64,
    /// Multiplies the cone when moving.
    pub moving: f64,
    /// Multiplies the cone when off the ground.
    pub airborne: f64,
}

impl From<&ArchivedSpreadRecord> for Spread {
    #[inline]
    fn from(record: &ArchivedSpreadRecord) -> Self {
        Self {
            base: record.base.into(),
            per_shot: record.per_shot.into(),
            max: record.max.into(),
            recover_rate: record.recover_rate.into(),
            recover_delay: record.recover_delay.into(),
            ads: record.ads.into(),
            crouching: record.crouching.into(),
            moving: record.moving.into(),
            airborne: record.airborne.into(),
        }
    }
}

/// How the kicks of a recoil pattern are varied, shared out and recovered from.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Recoil {
    /// The most degrees that chance adds to or takes from a kick's pitch and yaw.
    pub random_cone: f64,
    /// The share of each kick that moves only the camera.
    pub camera_share: f64,
    /// Degrees a second that aim and camera return.
    pub recover_rate: f64,
    /// Seconds after a shot before they return.
    pub recover_delay: f64,
    /// Multiplies the kick when the sights are up.
    pub ads_scale: f64,
}

impl From<&ArchivedRecoilRecord> for Recoil {
    #[inline]
    fn from(record: &ArchivedRecoilRecord) -> Self {
        Self {
            random_cone: record.random_cone.into(),
            camera_share: record.camera_share.into(),
            recover_rate: record.recover_rate.into(),
            recover_delay: record.recover_delay.into(),
            ads_scale: record.ads_scale.into(),
        }
    }
}

/// How damage fades with distance.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Falloff {
    /// The most metres at which damage is whole.
    pub start: f64,
    /// The metres at which it stops falling.
    pub end: f64,
    /// The share that is left from `end` on.
    pub end_scale: f64,
}

impl From<&ArchivedFalloffRecord> for Falloff {
    #[inline]
    fn from(record: &ArchivedFalloffRecord) -> Self {
        Self { start: record.start.into(), end: record.end.into(), end_scale: record.end_scale.into() }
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

impl From<&ArchivedPoseRecord> for Transform {
    fn from(record: &ArchivedPoseRecord) -> Self {
        Self {
            position: record.position.map(f32::from),
            rotation: record.rotation.map(f32::from),
            scale: record.scale.map(f32::from),
        }
    }
}
