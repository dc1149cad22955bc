//! Where a node of a model stands.

use glam::{DMat4, DQuat, DVec3};

use super::format::{ArchivedTransformRecord, TransformRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};

/// A position, rotation and scale in a model's space, where +Y is up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform {
    /// In metres.
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    /// Along each of its own axes. A mirrored node's x is negative.
    pub scale: [f32; 3],
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] }
    }
}

impl Transform {
    /// The nearest transform to a column-major matrix. Shear is lost, and so is the rotation of a
    /// matrix that flattens space.
    pub(super) fn of(matrix: [[f32; 4]; 4]) -> Self {
        let matrix = DMat4::from_cols_array_2d(&matrix.map(|column| column.map(f64::from)));
        let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.truncate());
        let handedness = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
        let scale = DVec3::new(handedness * x.length(), y.length(), z.length());
        let rotation = x.cross(y).try_normalize().map_or(DQuat::IDENTITY, |normal| {
            let (right, back) = (x / scale.x, normal * handedness);
            DQuat::from_mat3(&glam::DMat3::from_cols(right, back.cross(right), back)).normalize()
        });
        Self {
            position: matrix.w_axis.truncate().as_vec3().into(),
            rotation: rotation.as_quat().into(),
            scale: scale.as_vec3().into(),
        }
    }
}

impl TransformRecord {
    /// The stored form of a transform.
    pub fn new(Transform { position, rotation, scale }: Transform) -> Self {
        Self { position, rotation, scale }
    }
}

impl ArchivedTransformRecord {
    pub(crate) fn get(&self) -> Transform {
        Transform {
            position: self.position.map(f32::from),
            rotation: self.rotation.map(f32::from),
            scale: self.scale.map(f32::from),
        }
    }
}

impl Verify for ArchivedTransformRecord {
    fn verify(&self, _: &Verifier) -> Verified {
        let Transform { position, rotation, scale } = self.get();
        require(position.iter().chain(&scale).all(|value| value.is_finite()), "a transform is not finite")?;
        require(glam::Quat::from_array(rotation).is_normalized(), "a rotation is not a unit quaternion")
    }
}
