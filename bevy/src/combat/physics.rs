//! The game's colliders, as the runtime's scene.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use fwc_runtime::Bundle;
use fwc_runtime::combat::{self as runtime, BodyId, Contact, Overlap, Ray, Scene};

use super::target::{Owners, Target, TargetShape, TargetState};
use super::weapon::Pools;
use crate::space::Space;

/// The game's collision queries, in its own units. Implement it for a [`SystemParam`], and name that in
/// [`FwcPlugin::with_physics`](crate::FwcPlugin::with_physics). In 2D, every Z is 0.
///
/// A collider is a wall, unless it or an ancestor is a [`Target`] or is [`Hittable`].
pub trait Physics {
    /// The nearest collider within `length` along `ray`, of those that `accepts` is true of. A projectile with a size
    /// sweeps a sphere of `radius`, which is otherwise 0. A ray will do for both.
    fn cast(&mut self, ray: Ray3d, length: f32, radius: f32, accepts: &dyn Fn(Entity) -> bool) -> Option<PhysicsHit>;

    /// Calls `found` with each collider within `radius` of `center`, and its point that is nearest to `center`. Blasts
    /// and swings need it to reach more than the collider that they strike. Unless overridden it finds none.
    fn overlap(&mut self, center: Vec3, radius: f32, found: &mut dyn FnMut(Entity, Vec3)) {
        _ = (center, radius, found);
    }
}

/// No colliders at all.
impl Physics for () {
    fn cast(&mut self, _: Ray3d, _: f32, _: f32, _: &dyn Fn(Entity) -> bool) -> Option<PhysicsHit> {
        None
    }
}

/// What a [`Physics::cast`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PhysicsHit {
    /// The collider.
    pub entity: Entity,
    /// From the ray's origin.
    pub distance: f32,
    /// The way that the surface faces.
    pub normal: Vec3,
}

/// The team of this entity, and of the weapons and colliders below it. A weapon's `affects` tells allies from enemies by it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
pub struct Team(pub u32);

/// The name of the hit zone that this collider is, among the `hit_zones` of its target.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
pub struct HitZone(pub String);

/// Marks a body whose damage the game owns, such as a crate. An impact on its colliders carries a `Blow`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct Hittable;

/// Marks a wall that weapons with `passes_obstacles` fire through, such as a fence.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct Obstacle;

/// What entities are to a weapon.
#[derive(SystemParam)]
pub(super) struct Roles<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    targets: Query<'w, 's, (&'static Target, &'static TargetState)>,
    bodies: Query<'w, 's, (), Or<(With<Target>, With<Hittable>)>>,
    holders: Query<'w, 's, (), Or<(With<Target>, With<Hittable>, With<Pools>)>>,
    obstacles: Query<'w, 's, (), With<Obstacle>>,
    teams: Query<'w, 's, &'static Team>,
    zones: Query<'w, 's, &'static HitZone>,
    pub transforms: TransformHelper<'w, 's>,
    pub owners: Res<'w, Owners>,
}

impl Roles<'_, '_> {
    /// The entity, and then its ancestors.
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&child| self.parents.get(child).ok().map(ChildOf::parent))
    }

    pub fn holder(&self, weapon: Entity) -> Entity {
        self.lineage(weapon).find(|&entity| self.holders.contains(entity)).unwrap_or(weapon)
    }

    pub fn team(&self, entity: Entity) -> Option<u32> {
        self.lineage(entity).find_map(|entity| self.teams.get(entity).ok()).map(|team| team.0)
    }

    /// A contact with a collider, at no distance. `None` if shots pass through it.
    fn contact(&self, collider: Entity, content: &Bundle) -> Option<Contact> {
        let Some(body) = self.lineage(collider).find(|&entity| self.bodies.contains(entity)) else {
            let is_obstacle = self.lineage(collider).any(|entity| self.obstacles.contains(entity));
            return Some(if is_obstacle { Contact::obstacle(0.0) } else { Contact::surface(0.0) });
        };
        let mut contact = Contact::tagged(0.0, body.to_bits());
        contact.team = self.team(body);
        if let Ok((target, state)) = self.targets.get(body) {
            if target.shape == TargetShape::Body {
                return None;
            }
            contact.target = state.id();
            if let Ok(HitZone(name)) = self.zones.get(collider)
                && let Some(zones) = content.lookup::<runtime::Target>(target.id()).ok().and_then(|it| it.hit_zones())
            {
                contact.zone = zones.zones().find(|(_, known, _)| known == name).map(|(zone, ..)| zone);
            }
        }
        Some(contact)
    }
}

/// The game's colliders, as one weapon meets them.
pub(super) struct Colliders<'a, 'w, 's> {
    pub physics: &'a mut dyn Physics,
    pub roles: &'a Roles<'w, 's>,
    pub content: &'a Bundle,
    pub space: Space,
    pub weapon: Entity,
    pub holder: Entity,
    pub overlaps: &'a mut Vec<Overlap>,
}

impl Scene for Colliders<'_, '_, '_> {
    fn ray(&mut self, ray: &Ray) -> Option<Contact> {
        self.sweep_past(ray, 0.0, &|_| false)
    }

    fn sweep(&mut self, ray: &Ray, radius: f64) -> Option<Contact> {
        self.sweep_past(ray, radius, &|_| false)
    }

    fn ray_past(&mut self, ray: &Ray, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        self.sweep_past(ray, 0.0, skip)
    }

    fn sweep_past(&mut self, ray: &Ray, radius: f64, skip: &dyn Fn(&Contact) -> bool) -> Option<Contact> {
        let Self { roles, content, space, weapon, holder, .. } = *self;
        // A muzzle is often inside the collider of whoever carries it.
        let is_own = |collider| {
            roles.lineage(weapon).any(|entity| entity == collider)
                || roles.lineage(collider).any(|entity| entity == holder)
        };
        let accepts = |collider| !is_own(collider) && roles.contact(collider, content).is_some_and(|it| !skip(&it));
        let units = f64::from(space.units_per_metre());
        let cast = Ray3d::new(space.to_world(ray.origin), Dir3::new(DVec3::from(ray.direction).as_vec3()).ok()?);
        let hit = self.physics.cast(cast, (ray.length * units) as f32, (radius * units) as f32, &accepts)?;
        let mut contact = roles.contact(hit.entity, content).filter(|_| accepts(hit.entity))?;
        contact.distance = f64::from(hit.distance) / units;
        // Rounding to `f32` must not put a hit at the end of a step past it, or the next step would start inside.
        if hit.distance <= (ray.length * units) as f32 {
            contact.distance = contact.distance.min(ray.length);
        }
        contact.normal = hit.normal.as_dvec3().try_normalize().map(Into::into);
        Some(contact)
    }

    fn overlap(&mut self, center: [f64; 3], radius: f64, found: &mut dyn FnMut(Overlap)) {
        let Self { roles, content, space, .. } = *self;
        let overlaps = &mut *self.overlaps;
        self.physics.overlap(
            space.to_world(center),
            radius as f32 * space.units_per_metre(),
            &mut |collider, point| {
                let Some(mut contact) = roles.contact(collider, content).filter(|it| it.tag.is_some()) else { return };
                let point = space.to_metres(point);
                contact.distance = DVec3::from(point).distance(center.into());
                overlaps.push(Overlap::new(contact, point));
            },
        );
        // A body may have many colliders, and is hit once, at the nearest.
        overlaps.sort_unstable_by(|a, b| {
            a.contact.tag.cmp(&b.contact.tag).then(a.contact.distance.total_cmp(&b.contact.distance))
        });
        overlaps.dedup_by_key(|overlap| overlap.contact.tag);
        overlaps.drain(..).filter(|overlap| overlap.contact.distance <= radius).for_each(found);
    }

    fn locate(&mut self, body: BodyId) -> Option<[f64; 3]> {
        let entity = match body {
            BodyId::Target(id) => self.roles.owners.get(id)?,
            BodyId::Tag(bits) => Entity::try_from_bits(bits)?,
        };
        if self.roles.targets.get(entity).is_ok_and(|(_, state)| state.is_dead()) {
            return None;
        }
        Some(self.space.to_metres(self.roles.transforms.compute_global_transform(entity).ok()?.translation()))
    }
}
