//! The world of effects, and what ties its instances to entities.

use bevy::camera::visibility::RenderLayers;
use bevy::light::NotShadowCaster;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use fwc_runtime::effects::{Effect, EffectError, Instance, InstanceStatus, Pose, World};
use fwc_runtime::{Bundle, Handle};

use super::cameras::Viewer;
use super::component::{EffectInstance, ParticleEffect};
use super::layers::LayerBits;
use super::lights::Lamp;
use crate::problems::Problems;
use crate::space::Space;

/// All the effects that are playing. The resource exists once the [`Content`](crate::Content) has loaded.
///
/// It plays effects that need no entity. It also dereferences to the runtime's [`World`], which works in metres, for
/// quality tiers, reserving room and the rest of an instance's controls. The plugin ticks it.
#[derive(Resource, Deref, DerefMut)]
pub struct Effects {
    #[deref]
    world: World,
    space: Space,
    /// An instance that is not here stays where it is, on the default layer.
    tracked: HashMap<Instance, Tracked>,
    /// Instances that begin part of the way through this frame, with that moment in seconds of virtual time.
    late_starts: Vec<(Instance, f64)>,
    pub(crate) layer_bits: LayerBits,
    pub(crate) viewer: Option<Viewer>,
    pub(crate) lamps: Vec<Lamp>,
}

struct Tracked {
    anchor: Anchor,
    layers: RenderLayers,
    is_visible: bool,
    casts_shadows: bool,
}

#[derive(Clone, Copy)]
enum Anchor {
    None,
    /// It plays the entity's [`ParticleEffect`].
    Component {
        entity: Entity,
        lingers: bool,
    },
    /// It stays at a point of the entity, and along a direction of it.
    Attached {
        entity: Entity,
        point: Vec3,
        direction: Vec3,
    },
    /// Its component has gone, and it is despawned with its last particle.
    Lingering,
}

impl Effects {
    pub(super) fn new(bundle: &Bundle, seed: u64, space: Space) -> Self {
        Self {
            world: World::new(bundle, seed),
            space,
            tracked: HashMap::with_capacity(1024),
            late_starts: Vec::with_capacity(256),
            layer_bits: LayerBits::default(),
            viewer: None,
            lamps: Vec::with_capacity(256),
        }
    }

    /// Plays an effect once, with no entity. An endless one stays until it is given to [`World::finish`].
    ///
    /// # Errors
    /// The handle is from another bundle, the transform is not finite or has no size, or the effect has all the
    /// instances that it can.
    pub fn fire(&mut self, effect: Handle<Effect>, transform: Transform) -> Result<Instance, EffectError> {
        let pose = self.space.pose(&transform.into());
        self.world.fire(effect, pose.ok_or(EffectError::InvalidArgument("a transform must be finite and have a size"))?)
    }

    /// Puts an instance that has no entity on these layers.
    pub fn set_layers(&mut self, instance: Instance, layers: RenderLayers) {
        self.track(instance).layers = layers;
    }

    /// The entity that an instance follows.
    pub fn entity(&self, instance: Instance) -> Option<Entity> {
        match self.tracked.get(&instance)?.anchor {
            Anchor::Component { entity, .. } | Anchor::Attached { entity, .. } => Some(entity),
            Anchor::None | Anchor::Lingering => None,
        }
    }

    /// Plays an effect once, with its +Y axis along `direction`.
    pub(crate) fn fire_along(
        &mut self,
        effect: Handle<Effect>,
        point: Vec3,
        direction: Vec3,
    ) -> Result<Instance, EffectError> {
        let pose = self.pose_along(point, direction);
        self.world.fire(effect, pose)
    }

    /// As [`fire_along`](Self::fire_along), in the space of an entity that the effect then follows.
    pub(crate) fn fire_on(
        &mut self,
        effect: Handle<Effect>,
        (entity, transform): (Entity, &GlobalTransform),
        point: Vec3,
        direction: Vec3,
    ) -> Result<Instance, EffectError> {
        let pose = pose_on(self.space, transform, point, direction);
        let instance = self.world.fire(effect, pose)?;
        self.track(instance).anchor = Anchor::Attached { entity, point, direction };
        Ok(instance)
    }

    /// Keeps a new instance from playing the part of this frame that came before it. Otherwise a slow frame would play
    /// the whole of a muzzle flash unseen.
    pub(crate) fn start_at(&mut self, instance: Instance, moment: f64) {
        self.late_starts.push((instance, moment));
    }

    pub(super) fn advance(&mut self, time: &Time) {
        let (now, dt) = (time.elapsed_secs_f64(), time.delta_secs_f64());
        // These are refused only if the game has despawned the instance, or if no time has passed.
        for &(instance, moment) in &self.late_starts {
            _ = self.world.set_time_scale(instance, ((now - moment) / dt).clamp(0.0, 1.0) as f32);
        }
        self.world.tick(dt);
        for (instance, _) in self.late_starts.drain(..) {
            _ = self.world.set_time_scale(instance, 1.0);
        }
    }

    pub(crate) fn pose_along(&self, point: Vec3, direction: Vec3) -> Pose {
        pose_along(self.space, point, direction)
    }

    pub(super) fn spawn_for(
        &mut self,
        entity: Entity,
        effect: Handle<Effect>,
        pose: Pose,
    ) -> Result<Instance, EffectError> {
        let instance = self.world.spawn(effect, pose)?;
        self.track(instance).anchor = Anchor::Component { entity, lingers: false };
        Ok(instance)
    }

    pub(super) fn set_lingers(&mut self, instance: Instance, value: bool) {
        if let Anchor::Component { lingers, .. } = &mut self.track(instance).anchor {
            *lingers = value;
        }
    }

    /// `None` if it is hidden.
    pub(super) fn layers(&self, instance: Instance) -> Option<RenderLayers> {
        match self.tracked.get(&instance) {
            Some(tracked) => tracked.is_visible.then(|| tracked.layers.clone()),
            None => Some(default()),
        }
    }

    fn track(&mut self, instance: Instance) -> &mut Tracked {
        let plain = || Tracked { anchor: Anchor::None, layers: default(), is_visible: true, casts_shadows: true };
        self.tracked.entry(instance).or_insert_with(plain)
    }
}

fn pose_along(space: Space, point: Vec3, direction: Vec3) -> Pose {
    let pose = space.pose_at(point);
    if !space.is_2d() {
        return pose.pointing(direction.into());
    }
    // The shortest arc to -Y could leave the plane.
    let angle = direction.truncate().try_normalize().map_or(0.0, |direction| Vec2::Y.angle_to(direction));
    pose.rotated(Quat::from_rotation_z(angle).to_array())
}

fn pose_on(space: Space, transform: &GlobalTransform, point: Vec3, direction: Vec3) -> Pose {
    pose_along(space, transform.transform_point(point), transform.affine().transform_vector3(direction))
}

/// Moves each instance to its entity and puts it on that entity's layers, or lets it go if the entity has.
pub(super) fn follow(
    mut effects: ResMut<Effects>,
    components: Query<&EffectInstance, With<ParticleEffect>>,
    anchors: Query<(&GlobalTransform, Option<&InheritedVisibility>, Option<&RenderLayers>, Has<NotShadowCaster>)>,
    mut problems: Local<Problems>,
) {
    let Effects { world, space, tracked, layer_bits, .. } = &mut *effects;
    layer_bits.clear();
    tracked.retain(|&instance, tracked| {
        if let Anchor::Component { entity, lingers } = tracked.anchor
            && components.get(entity).ok().and_then(EffectInstance::get) != Some(instance)
        {
            tracked.anchor = Anchor::Lingering;
            // A paused effect would linger for ever.
            let ended = world.finish(instance).and(world.set_paused(instance, false));
            if !lingers || ended.and(world.set_time_scale(instance, 1.0)).is_err() {
                world.despawn(instance);
            }
        }
        if matches!(tracked.anchor, Anchor::Lingering) && world.status(instance) != Ok(InstanceStatus::Finished) {
            world.despawn(instance);
        }
        if !world.contains(instance) {
            return false;
        }

        if let Anchor::Component { entity, .. } | Anchor::Attached { entity, .. } = tracked.anchor
            && let Ok((transform, visibility, layers, casts_none)) = anchors.get(entity)
        {
            let pose = match tracked.anchor {
                Anchor::Attached { point, direction, .. } => Some(pose_on(*space, transform, point, direction)),
                _ => space.pose(transform),
            };
            // As with a mesh, a scale of zero shows nothing.
            let is_placed = pose.is_some_and(|pose| world.set_pose(instance, pose).is_ok());
            tracked.is_visible = is_placed && visibility.is_none_or(|visibility| visibility.get());
            tracked.layers.clone_from(layers.unwrap_or_default());
            tracked.casts_shadows = !casts_none;
        }
        let mut bit = 0;
        if tracked.is_visible {
            let found = layer_bits.bit(&tracked.layers, tracked.casts_shadows);
            bit = problems.check("an effect cannot be shown", found).unwrap_or(0);
        }
        world.set_layers(instance, bit).is_ok()
    });
}
