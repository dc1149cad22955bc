//! What the game tells weapons about its world.

use glam::DVec3;

use super::{Angles, Crit, TargetId, Zone};

/// The game's collision queries. Any `FnMut(&Ray) -> Option<Contact>` is a scene, as is
/// [`Bodies`](super::Bodies), and so is a pair of scenes.
pub trait Scene {
    /// The nearest thing along `ray`. Hitscan pellets and the crosshair use it.
    fn ray(&mut self, ray: &Ray) -> Option<Contact>;

    /// The nearest thing that a sphere of `radius` metres touches on one step of a projectile's
    /// flight. Unless overridden it is [`ray`](Self::ray).
    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        _ = radius;
        self.ray(ray)
    }
}

impl<F: FnMut(&Ray) -> Option<Contact>> Scene for F {
    #[inline]
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        self(ray)
    }
}

/// Two scenes together, such as bodies and walls. The nearer contact wins, and the first wins a tie.
impl<A: Scene, B: Scene> Scene for (A, B) {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        nearest([self.0.ray(ray), self.1.ray(ray)])
    }

    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        nearest([self.0.sweep(ray, radius), self.1.sweep(ray, radius)])
    }
}

pub(super) fn nearest(contacts: impl IntoIterator<Item = Option<Contact>>) -> Option<Contact> {
    contacts.into_iter().flatten().filter_map(Contact::checked).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// A straight line of limited length, in metres, with Y up.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: [f64; 3],
    /// A unit vector.
    pub direction: [f64; 3],
    /// How far it goes.
    pub length: f64,
}

impl Ray {
    /// `direction` must be a unit vector.
    #[inline]
    pub fn new(origin: [f64; 3], direction: [f64; 3], length: f64) -> Self {
        Self { origin, direction, length }
    }

    /// The point `distance` metres along it.
    #[inline]
    pub fn at(&self, distance: f64) -> [f64; 3] {
        (DVec3::from(self.origin) + DVec3::from(self.direction) * distance).into()
    }
}

/// What a [`Ray`] met.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Metres from the ray's origin. A contact past the ray's end, or at no finite distance, is ignored.
    pub distance: f64,
    /// The target there. With none, or one that has left the arena, the pellet stops harmlessly.
    pub target: Option<TargetId>,
    /// The part of the target.
    pub zone: Option<Zone>,
    /// Lets the game rule on critical hits, as for a blow from behind.
    pub crit: Crit,
    /// The way that the surface faces. It is only passed on, for placing the impact effect.
    pub normal: Option<[f64; 3]>,
    /// Whether it came from a lengthened step, and so counts even past the step's end.
    pub(super) is_padded: bool,
}

impl Contact {
    /// A wall, or anything else that takes no damage.
    #[inline]
    pub fn surface(distance: f64) -> Self {
        Self { distance, target: None, zone: None, crit: Crit::Rolled, normal: None, is_padded: false }
    }

    /// A target, in its default zone.
    #[inline]
    pub fn target(distance: f64, target: TargetId) -> Self {
        Self { target: Some(target), ..Self::surface(distance) }
    }

    /// The same contact, on `zone`.
    #[must_use]
    #[inline]
    pub fn in_zone(self, zone: Zone) -> Self {
        Self { zone: Some(zone), ..self }
    }

    /// The same contact, on a surface that faces along the unit vector `normal`.
    #[must_use]
    #[inline]
    pub fn facing(self, normal: [f64; 3]) -> Self {
        Self { normal: Some(normal), ..self }
    }

    /// The game's answer, made safe to compute with.
    #[inline]
    pub(super) fn checked(self) -> Option<Self> {
        self.distance.is_finite().then(|| Self { distance: self.distance.max(0.0), ..self })
    }
}

/// A place and a heading. Angles are radians: a yaw of 0 faces +Z and turns toward +X, and pitch
/// rises toward +Y. With right-handed axes, a rising yaw turns left.
/// A number that is not finite counts as 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The muzzle, or the camera.
    pub origin: [f64; 3],
    /// The turn about Y.
    pub yaw: f64,
    /// The tilt above level, up to a right angle either way.
    pub pitch: f64,
}

/// Far beyond any level, and small enough that sums of positions stay finite.
pub(super) const MAX_COORDINATE: f64 = 1e15;

impl Look {
    /// From `origin`, along `yaw` and `pitch`.
    #[inline]
    pub fn new(origin: [f64; 3], yaw: f64, pitch: f64) -> Self {
        Self { origin, yaw, pitch }
    }

    /// From `origin`, along a vector of any length.
    pub fn along(origin: [f64; 3], [x, y, z]: [f64; 3]) -> Self {
        Self::new(origin, libm::atan2(x, z), libm::atan2(y, libm::hypot(x, z)))
    }

    /// The same look, turned. A camera is the player's look, turned by a weapon's
    /// [aim](super::WeaponState::aim_offset) and [camera](super::WeaponState::camera_offset) offsets.
    #[must_use]
    pub fn turned(self, by: Angles) -> Self {
        Self { yaw: self.yaw + by.yaw, pitch: self.pitch + by.pitch, ..self }
    }

    /// The unit vector of its heading.
    #[inline]
    pub fn direction(&self) -> [f64; 3] {
        let Self { yaw, pitch, .. } = self.checked();
        heading(yaw, pitch).into()
    }

    #[inline]
    pub(super) fn checked(&self) -> Self {
        let number = |value: f64, most: f64| {
            if value.abs() <= most {
                return value;
            }
            std::hint::cold_path();
            if value.is_finite() { most.copysign(value) } else { 0.0 }
        };
        Self {
            origin: self.origin.map(|along| number(along, MAX_COORDINATE)),
            yaw: number(self.yaw, MAX_COORDINATE),
            pitch: number(self.pitch, std::f64::consts::FRAC_PI_2),
        }
    }
}

#[inline]
pub(super) fn heading(yaw: f64, pitch: f64) -> DVec3 {
    let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (libm::sincos(yaw), libm::sincos(pitch));
    DVec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch)
}
