//! One body test for the reticle and the bullet, and the line from the muzzle to the crosshair.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::scene::nearest;
use super::{BodyId, BodyShape, Contact, FeelProfile, Look, Overlap, Ray, Scene, TargetId, Zone};

/// A target's shape and the zone of its head, from [`Target::body`](super::Target::body).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The cylinder.
    pub shape: BodyShape,
    /// The zone of a hit above [`BodyShape::head_above`]. Other hits are on the default zone.
    pub head_zone: Option<Zone>,
}

/// A target's body, where it stands this frame.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Who it is. For a [`tagged`](Self::tagged) body, an id that no arena holds.
    pub target: TargetId,
    /// Its body.
    pub body: Body,
    /// Where its feet are.
    pub feet: [f64; 3],
    /// The [`Contact::tag`] of each hit on it.
    pub tag: Option<u64>,
    /// The [`Contact::team`] of each hit on it.
    pub team: Option<u32>,
    /// The [`Contact::multiplier`] of each hit on it.
    pub multiplier: f64,
}

impl Standing {
    /// `target`, with `body`, at `feet`.
    pub fn new(target: TargetId, body: Body, feet: [f64; 3]) -> Self {
        Self { target, body, feet, tag: None, team: None, multiplier: 1.0 }
    }

    /// A body that is in no arena, with the game's own number for it.
    pub fn tagged(tag: u64, body: Body, feet: [f64; 3]) -> Self {
        Self { tag: Some(tag), ..Self::new(TargetId::NONE, body, feet) }
    }

    fn contact(&self, distance: f64) -> Contact {
        let target = (self.target != TargetId::NONE).then_some(self.target);
        Contact { target, tag: self.tag, team: self.team, multiplier: self.multiplier, ..Contact::surface(distance) }
    }

    /// The part of the body that is nearest to `center`.
    pub(super) fn nearest_to(&self, center: DVec3) -> Overlap {
        let (shape, feet) = (&self.body.shape, DVec3::from(self.feet));
        let from = center - feet;
        let across = from.xz().clamp_length_max(shape.radius);
        let nearest = DVec3::new(across.x, from.y.max(shape.bottom).min(shape.top), across.y);
        Overlap::new(self.contact(nearest.distance(from)), (feet + nearest).into())
    }

    /// Where `ray` enters the body, grown by `margin` metres all round. A ray that starts inside
    /// hits at once.
    pub fn cast(&self, ray: &Ray, margin: f64) -> Option<Contact> {
        let shape = &self.body.shape;
        let (from, along) = (DVec3::from(ray.origin) - DVec3::from(self.feet), DVec3::from(ray.direction));
        if !(from.is_finite() && along.is_finite() && margin.is_finite() && ray.length >= 0.0) {
            return None;
        }
        let (side_in, side_out) = inside_circle(from.xz(), along.xz(), shape.radius + margin)?;
        let (end_in, end_out) = between(from.y, along.y, shape.bottom - margin, shape.top + margin)?;
        let distance = side_in.max(end_in).max(0.0);
        (distance <= side_out.min(end_out).min(ray.length)).then(|| {
            let point = from + along * distance;
            let outward = if side_in > end_in { point.with_y(0.0) } else { DVec3::new(0.0, -along.y, 0.0) };
            Contact {
                zone: self.body.head_zone.filter(|_| point.y > shape.head_above),
                normal: outward.try_normalize().map(Into::into),
                ..self.contact(distance)
            }
        })
    }
}

const ALL_THE_WAY: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

/// The stretch of a line that is within `radius` of the axis.
fn inside_circle(from: DVec2, along: DVec2, radius: f64) -> Option<(f64, f64)> {
    let pace = along.length_squared();
    if pace < 1e-24 {
        return (from.length() <= radius).then_some(ALL_THE_WAY);
    }
    // Going by the nearest approach keeps its precision at long range, unlike the plain quadratic.
    let nearest = -from.dot(along) / pace;
    let room = radius * radius - (from + along * nearest).length_squared();
    let half = (room >= 0.0).then(|| (room / pace).sqrt())?;
    Some((nearest - half, nearest + half))
}

/// The stretch of a line that is between two heights.
fn between(from: f64, along: f64, low: f64, high: f64) -> Option<(f64, f64)> {
    if along == 0.0 {
        return (low..=high).contains(&from).then_some(ALL_THE_WAY);
    }
    let (a, b) = ((low - from) / along, (high - from) / along);
    Some((a.min(b), a.max(b)))
}

/// A [`Scene`] of standing bodies, tested one by one. Leave the shooter out of it, or give its body
/// the weapon's source as its tag. A game with walls pairs it with a scene of its own: `(bodies, walls)`.
#[derive(Debug, Clone, Copy)]
pub struct Bodies<'a> {
    standing: &'a [Standing],
    padding: f64,
}

impl<'a> Bodies<'a> {
    /// Allocates nothing, so make one each frame.
    pub fn new(feel: &FeelProfile, standing: &'a [Standing]) -> Self {
        Self::padded(feel.aim_rule().segment_padding, standing)
    }

    /// For a game with no feel profile. `padding` is in metres, in place of the profile's `segment_padding`.
    pub fn padded(padding: f64, standing: &'a [Standing]) -> Self {
        Self { standing, padding }
    }

    fn nearest(&self, ray: &Ray, margin: f64, skip: impl Fn(&Contact) -> bool) -> Option<Contact> {
        nearest(self.standing.iter().map(|one| one.cast(ray, margin).filter(|contact| !skip(contact))))
    }

    /// The step is lengthened at both ends, so that a body cannot walk through the seam between two.
    fn nearest_on_step(&self, ray: &Ray, radius: f64, skip: impl Fn(&Contact) -> bool) -> Option<Contact> {
        let longer = Ray::new(ray.at(-self.padding), ray.direction, ray.length + 2.0 * self.padding);
        let contact = self.nearest(&longer, radius, skip)?;
        Some(Contact { distance: (contact.distance - self.padding).max(0.0), is_padded: true, ..contact })
    }
}

impl Scene for Bodies<'_> {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        self.nearest(ray, 0.0, |_| false)
    }

    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        self.nearest_on_step(ray, radius, |_| false)
    }

    fn ray_past(&mut self, ray: &Ray, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        self.nearest(ray, 0.0, skip)
    }

    fn sweep_past(&mut self, ray: &Ray, radius: f64, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        self.nearest_on_step(ray, radius, skip)
    }

    fn overlap(&mut self, center: [f64; 3], radius: f64, found: &mut dyn FnMut(Overlap)) {
        let all = self.standing.iter().map(|one| one.nearest_to(center.into()));
        all.filter(|overlap| overlap.contact.distance <= radius).for_each(found);
    }

    fn is_clear(&mut self, _: [f64; 3], _: [f64; 3]) -> bool {
        true
    }

    /// The middle of the body.
    fn locate(&mut self, body: BodyId) -> Option<[f64; 3]> {
        let one = self.standing.iter().find(|one| match body {
            BodyId::Target(target) => one.target == target,
            BodyId::Tag(tag) => one.tag == Some(tag),
        })?;
        Some((DVec3::from(one.feet) + DVec3::Y * one.body.shape.bottom.midpoint(one.body.shape.top)).into())
    }
}

/// What is under the crosshair, and how to shoot at it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// The point under the crosshair.
    pub point: [f64; 3],
    /// What is there. Light the reticle when it has a target.
    pub contact: Option<Contact>,
    /// From the muzzle to `point`, for [`WeaponState::tick`](super::WeaponState::tick).
    pub look: Look,
}

impl FeelProfile {
    /// Finds the point under the crosshair of `camera`, and aims `muzzle` at it. Things between the
    /// camera and the muzzle are passed over, so a shot never goes backwards. A weapon adds its own
    /// recoil when it fires, so leave that out of `camera`. Allocates nothing.
    pub fn aim(&self, camera: Look, muzzle: [f64; 3], scene: &mut (impl Scene + ?Sized)) -> Aim {
        let (rule, camera) = (self.aim_rule(), camera.checked());
        let muzzle = DVec3::from(Look { origin: muzzle, ..camera }.checked().origin);
        let sight = Ray::new(camera.origin, camera.direction(), rule.reach);
        let skipped = (muzzle - DVec3::from(sight.origin)).dot(sight.direction.into()).max(0.0);
        let ahead = Ray::new(sight.at(skipped), sight.direction, (rule.reach - skipped).max(0.0));
        let contact = scene.ray(&ahead).and_then(Contact::checked).filter(|contact| contact.distance <= ahead.length);
        let contact = contact.map(|contact| Contact { distance: contact.distance + skipped, ..contact });
        let point = sight.at(contact.map_or(rule.open_distance.max(skipped), |contact| contact.distance));
        let toward = DVec3::from(point) - muzzle;
        let toward = if toward.length() < 1e-6 { sight.direction } else { toward.into() };
        Aim { point, contact, look: Look::along(muzzle.into(), toward) }
    }
}
