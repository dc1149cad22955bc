//! The scene of a duel: level ground, and one body that stands on it along +Z from the muzzle.

use super::Duel;
use crate::combat::limits::{AMOUNT, clamp_to};
use crate::combat::{BodyId, Contact, Crit, Overlap, Ray, Scene, Standing, TargetId, Zone};

/// Metres by which rounding can move a contact.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Ground {
    standing: Standing,
    /// From the muzzle to the body's edge.
    pub distance: f64,
    /// The height of the muzzle, and of the point that is aimed at.
    height: f64,
    /// Metres from that point to the nearest edge of its zone.
    clearance: f64,
    /// A zone with no shape of its own, which takes every hit.
    whole_zone: Option<Zone>,
    crit: Crit,
    /// Rays and projectile steps so far.
    pub casts: u64,
    /// Whether one of them has met the body.
    pub is_struck: bool,
}

impl Ground {
    pub fn new(duel: &Duel, target: TargetId, distance: f64) -> Self {
        let distance = clamp_to(distance, AMOUNT);
        let body = duel.target.body();
        let (bottom, top) = (body.shape.bottom, body.shape.top);
        let head = body.head_zone.filter(|_| bottom < body.shape.head_above && body.shape.head_above < top);
        let neck = if head.is_some() { body.shape.head_above } else { top };
        let default = duel.target.hit_zones().map(|zones| zones.default_zone());
        let zone = duel.zone.filter(|zone| Some(*zone) != default);
        let (low, high, whole_zone) = match zone {
            None => (bottom, neck, None),
            Some(_) if zone == head => (neck, top, None),
            Some(_) => (bottom, top, zone),
        };
        Self {
            standing: Standing::new(target, body, [0.0, 0.0, distance + body.shape.radius]),
            distance,
            height: low.midpoint(high),
            clearance: body.shape.radius.min((high - low) / 2.0),
            whole_zone,
            crit: duel.crits,
            casts: 0,
            is_struck: false,
        }
    }

    pub fn muzzle(&self) -> [f64; 3] {
        [0.0, self.height, 0.0]
    }

    /// If every level ray within `cone` radians meets the zone that is aimed at: the most metres that one travels.
    pub fn longest_path_within(&self, cone: f64) -> Option<f64> {
        if self.distance == 0.0 {
            return Some(0.0);
        }
        let axis = self.standing.feet[2];
        (cone < 1.0 && axis * libm::tan(cone) <= self.clearance).then(|| axis / libm::cos(cone))
    }

    /// Metres from a point to the body's edge.
    pub fn miss(&self, point: [f64; 3]) -> f64 {
        self.standing.nearest_to(point.into()).contact.distance
    }

    /// A contact straight ahead is at exactly the duel's distance, which may be just where a range or a falloff ends.
    fn exact(&self, contact: Contact) -> Contact {
        let is_ahead = (contact.distance - self.distance).abs() <= ROUNDING * self.distance.max(1.0);
        Contact { distance: if is_ahead { self.distance } else { contact.distance }, ..contact }
    }
}

/// Where a ray meets ground at this height.
pub fn floor_contact(ray: &Ray, height: f64) -> Option<Contact> {
    let distance = (height - ray.origin[1]) / ray.direction[1];
    (ray.direction[1] < 0.0 && distance <= ray.length).then(|| Contact::surface(distance).facing([0.0, 1.0, 0.0]))
}

impl Scene for Ground {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        self.sweep(ray, 0.0)
    }

    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        self.sweep_past(ray, radius, &|_| false)
    }

    fn ray_past(&mut self, ray: &Ray, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        self.sweep_past(ray, 0.0, skip)
    }

    fn sweep_past(&mut self, ray: &Ray, radius: f64, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        self.casts += 1;
        let floor = floor_contact(ray, self.standing.body.shape.bottom.min(0.0));
        let length = floor.map_or(ray.length, |floor| floor.distance) + ROUNDING * self.distance.max(1.0);
        // Most of a projectile's steps are nowhere near the body.
        if (ray.origin[2] - self.standing.feet[2]).abs() > length + radius + self.standing.body.shape.radius {
            return floor;
        }
        match self.standing.cast(&Ray { length, ..*ray }, radius) {
            Some(body) if !skip(&body) => {
                self.is_struck = true;
                Some(self.exact(Contact { zone: self.whole_zone.or(body.zone), crit: self.crit, ..body }))
            }
            _ => floor,
        }
    }

    fn overlap(&mut self, center: [f64; 3], _: f64, found: &mut dyn FnMut(Overlap)) {
        let Overlap { contact, point } = self.standing.nearest_to(center.into());
        found(Overlap::new(self.exact(Contact { crit: self.crit, ..contact }), point));
    }

    fn is_clear(&mut self, _: [f64; 3], _: [f64; 3]) -> bool {
        true
    }

    /// The middle of the body, as in [`Bodies`](crate::combat::Bodies).
    fn locate(&mut self, _: BodyId) -> Option<[f64; 3]> {
        let shape = &self.standing.body.shape;
        Some([0.0, shape.bottom.midpoint(shape.top), self.standing.feet[2]])
    }
}
