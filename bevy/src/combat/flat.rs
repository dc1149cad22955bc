//! Weapons in a 2D game.
//!
//! The runtime's spread and submunitions leave the plane. The scene sees each ray's shadow on it, so they still hit what
//! they seem to hit.

use bevy::math::DVec3;
use fwc_runtime::combat::{BodyId, Contact, Overlap, Ray, Scene};

/// A scene that is all at Z = 0, stretched along Z without end.
pub(super) struct Flat<S>(pub S);

/// A direction with this one's shadow, which is no steeper than the runtime lets a weapon aim.
pub(super) fn aimable(direction: DVec3) -> DVec3 {
    let level = direction.y.abs() * 2f64.to_radians().tan();
    direction.with_z((level * level - direction.x * direction.x).max(0.0).sqrt())
}

fn flatten([x, y, _]: [f64; 3]) -> [f64; 3] {
    [x, y, 0.0]
}

fn cast_shadow(ray: &Ray, cast: impl FnOnce(&Ray) -> Option<Contact>) -> Option<Contact> {
    let along = DVec3::from(flatten(ray.direction));
    let (direction, share) = (along.try_normalize()?, along.length());
    let mut contact = cast(&Ray::new(flatten(ray.origin), direction.into(), ray.length * share))?;
    let is_within = contact.distance <= ray.length * share;
    contact.distance /= share;
    if is_within {
        contact.distance = contact.distance.min(ray.length);
    }
    Some(contact)
}

impl<S: Scene> Scene for Flat<S> {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        cast_shadow(ray, |ray| self.0.ray(ray))
    }

    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        cast_shadow(ray, |ray| self.0.sweep(ray, radius))
    }

    fn ray_past(&mut self, ray: &Ray, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        cast_shadow(ray, |ray| self.0.ray_past(ray, skip))
    }

    fn sweep_past(&mut self, ray: &Ray, radius: f64, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        cast_shadow(ray, |ray| self.0.sweep_past(ray, radius, skip))
    }

    fn overlap(&mut self, center: [f64; 3], radius: f64, found: &mut dyn FnMut(Overlap)) {
        self.0.overlap(flatten(center), radius, &mut |mut overlap| {
            overlap.point[2] = center[2];
            found(overlap);
        });
    }

    fn is_clear(&mut self, from: [f64; 3], to: [f64; 3]) -> bool {
        self.0.is_clear(flatten(from), flatten(to))
    }

    fn locate(&mut self, body: BodyId) -> Option<[f64; 3]> {
        self.0.locate(body)
    }
}
