//! Between the game's units and fwc's metres.

use bevy::math::DVec3;
use bevy::prelude::*;
use fwc_runtime::effects::Pose;
use fwc_runtime::missions::SpawnPoint;

/// How the game's world relates to the content, which is in metres.
///
/// Components and [`Physics`](crate::Physics) use the game's units. The runtime's events and types use metres.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Space {
    units_per_metre: f32,
    is_2d: bool,
}

impl Space {
    /// # Panics
    /// The scale is not a finite number above zero.
    pub(crate) fn new(units_per_metre: f32, is_2d: bool) -> Self {
        assert!(units_per_metre.is_finite() && units_per_metre > 0.0, "units per metre must be finite and above zero");
        Self { units_per_metre, is_2d }
    }

    /// How many of the game's units make a metre.
    pub fn units_per_metre(self) -> f32 {
        self.units_per_metre
    }

    /// Whether weapons fire in the XY plane, and Z only orders what is drawn.
    pub fn is_2d(self) -> bool {
        self.is_2d
    }

    /// A point or a velocity from an event, in the game's units. In 2D its Z is 0.
    pub fn to_world(self, metres: [f64; 3]) -> Vec3 {
        self.flatten((DVec3::from(metres) * f64::from(self.units_per_metre)).as_vec3())
    }

    /// A point of the game's, for the runtime's gameplay. In 2D its Z is 0.
    pub fn to_metres(self, point: Vec3) -> [f64; 3] {
        (self.flatten(point).as_dvec3() / f64::from(self.units_per_metre)).into()
    }

    /// Where to spawn something. In 3D its forward direction is the way that the point faces.
    pub fn spawn_transform(self, point: SpawnPoint) -> Transform {
        let rotation = Quat::from_rotation_y(point.yaw as f32 + std::f32::consts::PI);
        let transform = Transform::from_translation(self.to_world(point.position));
        if self.is_2d { transform } else { transform.with_rotation(rotation) }
    }

    pub(crate) fn flatten(self, vector: Vec3) -> Vec3 {
        if self.is_2d { vector.with_z(0.0) } else { vector }
    }

    /// An effect has one scale, so it takes the largest. `None` if the transform has collapsed or is not finite.
    pub(crate) fn pose(self, transform: &GlobalTransform) -> Option<Pose> {
        let mut affine = transform.affine();
        if self.is_2d {
            // 2D games leave the scale in Z at 1, or set it to anything.
            affine.matrix3.z_axis = affine.matrix3.x_axis.cross(affine.matrix3.y_axis).normalize_or_zero();
        }
        if !affine.is_finite() || affine.matrix3.determinant() == 0.0 {
            return None;
        }
        let (scale, rotation, translation) = affine.to_scale_rotation_translation();
        let scale = self.flatten(scale).abs().max_element();
        Some(self.pose_at(translation).rotated(rotation.to_array()).scaled(scale))
    }

    pub(crate) fn pose_at(self, point: Vec3) -> Pose {
        Pose::at((point / self.units_per_metre).into())
    }
}
