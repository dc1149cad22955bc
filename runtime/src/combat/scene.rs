//! What the game tells weapons about its world.

use glam::DVec3;

use super::limits::{AMOUNT, clamp_to};
use super::{Angles, Crit, TargetId, Zone};

/// The game's collision queries. Any `FnMut(&Ray) -> Option<Contact>` is a scene, as is
/// [`Bodies`](super::Bodies), and so is a pair of scenes.
///
/// Only [`ray`](Self::ray) is required. Blasts and melee need [`overlap`](Self::overlap) to reach
/// more than the body that they strike, and homing needs [`locate`](Self::locate).
pub trait Scene {
    /// The nearest thing along `ray`. Hitscan pellets and the crosshair use it.
    fn ray(&mut self, ray: &Ray) -> Option<Contact>;

    /// The nearest thing that a sphere of `radius` metres touches on one step of a projectile's
    /// flight. Unless overridden it is [`ray`](Self::ray).
    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        _ = radius;
        self.ray(ray)
    }

    /// As [`ray`](Self::ray), leaving out the contacts that `skip` is true of: bodies that a round has
    /// pierced or does not affect. Unless overridden it casts again from 0.1 m past each of them.
    fn ray_past(&mut self, ray: &Ray, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        march(ray, skip, |rest| self.ray(rest))
    }

    /// As [`ray_past`](Self::ray_past), for a [`sweep`](Self::sweep).
    fn sweep_past(&mut self, ray: &Ray, radius: f64, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        march(ray, skip, |rest| self.sweep(rest, radius))
    }

    /// Calls `found` once for each body whose edge is within `radius` metres of `center`, in any order.
    /// Unless overridden it finds none.
    fn overlap(&mut self, center: [f64; 3], radius: f64, found: &mut dyn FnMut(Overlap)) {
        _ = (center, radius, found);
    }

    /// Whether no wall stands between two points. Bodies do not count. Unless overridden it casts a ray.
    fn is_clear(&mut self, from: [f64; 3], to: [f64; 3]) -> bool {
        /// A body may touch the wall behind it.
        const MARGIN: f64 = 1e-3;
        let line = DVec3::from(to) - DVec3::from(from);
        let length = line.length() - MARGIN;
        let Some(direction) = line.try_normalize() else { return true };
        if length <= 0.0 {
            return true;
        }
        let wall = self.ray_past(&Ray::new(from, direction.into(), length), &|contact| contact.body().is_some());
        wall.and_then(Contact::checked).is_none_or(|wall| wall.distance > length)
    }

    /// The point that a homing round steers to, or `None` when the body is gone. Unless overridden it is `None`.
    fn locate(&mut self, body: BodyId) -> Option<[f64; 3]> {
        _ = body;
        None
    }
}

/// Casts again from just past each contact that is skipped.
fn march(ray: &Ray, skip: &dyn Fn(&Contact) -> bool, mut cast: impl FnMut(&Ray) -> Option<Contact>) -> Option<Contact> {
    const STRIDE: f64 = 0.1;
    const MAX_CASTS: u32 = 256;
    let mut covered = 0.0;
    for _ in 0..MAX_CASTS {
        let contact = cast(&Ray::new(ray.at(covered), ray.direction, ray.length - covered))?.checked()?;
        if !skip(&contact) {
            return Some(Contact { distance: covered + contact.distance, ..contact });
        }
        covered += contact.distance + STRIDE;
        if covered > ray.length {
            break;
        }
    }
    None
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

    fn ray_past(&mut self, ray: &Ray, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        nearest([self.0.ray_past(ray, skip), self.1.ray_past(ray, skip)])
    }

    fn sweep_past(&mut self, ray: &Ray, radius: f64, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        nearest([self.0.sweep_past(ray, radius, skip), self.1.sweep_past(ray, radius, skip)])
    }

    fn overlap(&mut self, center: [f64; 3], radius: f64, found: &mut dyn FnMut(Overlap)) {
        self.0.overlap(center, radius, found);
        self.1.overlap(center, radius, found);
    }

    fn is_clear(&mut self, from: [f64; 3], to: [f64; 3]) -> bool {
        self.0.is_clear(from, to) && self.1.is_clear(from, to)
    }

    fn locate(&mut self, body: BodyId) -> Option<[f64; 3]> {
        self.0.locate(body).or_else(|| self.1.locate(body))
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
    /// The target there. A contact with neither a target nor a tag is a wall.
    pub target: Option<TargetId>,
    /// The game's own number for the body, which each hit on it reports. The body whose tag is a
    /// weapon's [source](super::WeaponState::set_source) is that weapon's holder.
    pub tag: Option<u64>,
    /// The body's team. With none it is everyone's enemy.
    pub team: Option<u32>,
    /// Whether it is a wall that some weapons fire through or over, such as a fence. The ground is not.
    pub is_obstacle: bool,
    /// Multiplies the hit's base damage, from 0 to a billion: the place for a resistance matrix's result.
    pub multiplier: f64,
    /// The part of the target.
    pub zone: Option<Zone>,
    /// Lets the game rule on critical hits, as for a blow from behind.
    pub crit: Crit,
    /// The way that the surface faces. It places the impact effect, and rounds bounce by it.
    pub normal: Option<[f64; 3]>,
    /// Whether it came from a lengthened step, and so counts even past the step's end.
    pub(super) is_padded: bool,
}

impl Contact {
    /// A wall, or anything else that takes no damage.
    #[inline]
    pub fn surface(distance: f64) -> Self {
        Self {
            distance,
            target: None,
            tag: None,
            team: None,
            is_obstacle: false,
            multiplier: 1.0,
            zone: None,
            crit: Crit::Rolled,
            normal: None,
            is_padded: false,
        }
    }

    /// A wall that weapons with `passes_obstacles` fire through or over.
    #[inline]
    pub fn obstacle(distance: f64) -> Self {
        Self { is_obstacle: true, ..Self::surface(distance) }
    }

    /// A target, in its default zone.
    #[inline]
    pub fn target(distance: f64, target: TargetId) -> Self {
        Self { target: Some(target), ..Self::surface(distance) }
    }

    /// A body that is in no arena, with the game's own number for it.
    #[inline]
    pub fn tagged(distance: f64, tag: u64) -> Self {
        Self { tag: Some(tag), ..Self::surface(distance) }
    }

    /// Which body it is. `None` for a wall.
    #[inline]
    pub fn body(&self) -> Option<BodyId> {
        self.target.map(BodyId::Target).or(self.tag.map(BodyId::Tag))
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
        if !self.distance.is_finite() {
            return None;
        }
        Some(Self { distance: self.distance.max(0.0), multiplier: clamp_to(self.multiplier, AMOUNT), ..self })
    }
}

/// Names a body in a [`Scene`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BodyId {
    /// By its target in an arena.
    Target(TargetId),
    /// By the game's own number.
    Tag(u64),
}

/// A body near a point, as [`Scene::overlap`] finds it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// Which body it is. Its `distance` is from the centre to the body's edge, and 0 inside it.
    pub contact: Contact,
    /// The point of the body that is nearest to the centre.
    pub point: [f64; 3],
}

impl Overlap {
    /// The body of `contact`, whose nearest point is `point`.
    pub fn new(contact: Contact, point: [f64; 3]) -> Self {
        Self { contact, point }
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
