//! Telling the effects where they are seen from.

use bevy::camera::Exposure;
use bevy::prelude::*;

use super::playing::Effects;
use crate::space::Space;

/// Marks the game's main camera. Levels of detail are measured from it, and `CollideDepth` uses its depth.
///
/// Without one, that is the active camera whose `order` is nearest to 0. A 3D camera goes before a 2D one.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Clone, Debug)]
pub struct EffectViewer;

/// The main camera.
#[derive(Clone, Copy)]
pub(crate) struct Viewer {
    pub entity: Entity,
    /// In metres.
    pub position: Vec3,
    pub exposure: f32,
}

pub(super) fn watch(
    mut effects: ResMut<Effects>,
    space: Res<Space>,
    cameras: Query<(Entity, &Camera, &GlobalTransform, Option<&Exposure>, Has<EffectViewer>, Has<Camera3d>)>,
    mut matrices: Local<Vec<[[f32; 4]; 4]>>,
) {
    let active = || cameras.iter().filter(|(_, camera, ..)| camera.is_active);
    let main = active().min_by_key(|&(entity, camera, _, _, is_marked, is_3d)| {
        (!is_marked, !is_3d, camera.order.unsigned_abs(), camera.order < 0, entity)
    });
    effects.viewer = main.map(|(entity, _, transform, exposure, ..)| Viewer {
        entity,
        position: transform.translation() / space.units_per_metre(),
        exposure: exposure.copied().unwrap_or_default().exposure(),
    });
    // A camera that is not finite shows nothing, so the last good one may as well stand.
    if let Some(viewer) = effects.viewer {
        _ = effects.set_viewer(viewer.position.into());
    }

    let world_from_metres = Mat4::from_scale(Vec3::splat(space.units_per_metre()));
    matrices.clear();
    matrices.extend(active().map(|(_, camera, transform, ..)| {
        (camera.clip_from_view() * transform.to_matrix().inverse() * world_from_metres).to_cols_array_2d()
    }));
    _ = effects.set_cameras(&matrices);
}
