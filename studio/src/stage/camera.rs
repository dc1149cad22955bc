//! A camera that orbits a point.

use fwc_runtime::render::View;
use glam::camera::rh::proj::directx::{orthographic, perspective};
use glam::{EulerRot, Mat4, Quat, Vec3};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// Degrees around +Y. At 0 the camera is on the +Z side.
    pub yaw: f32,
    /// Degrees above the horizon.
    pub pitch: f32,
    /// Metres from the picture's bottom to its top, at the target.
    pub height: f32,
    /// Degrees from bottom to top. 0 is orthographic.
    pub fov: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: Vec3::ZERO, yaw: 20.0, pitch: 14.0, height: 2.0, fov: 28.0 }
    }
}

impl Camera {
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), -self.pitch.to_radians(), 0.0)
    }

    /// Metres from the target.
    pub fn distance(&self) -> f32 {
        // An orthographic camera only has to be clear of what it shows.
        if self.fov == 0.0 { 8.0 * self.height } else { 0.5 * self.height / (0.5 * self.fov).to_radians().tan() }
    }

    pub fn position(&self) -> Vec3 {
        self.target + self.rotation() * Vec3::Z * self.distance()
    }

    /// World to view, and view to clip, for a picture whose width is `aspect` times its height.
    fn matrices(&self, aspect: f32) -> [Mat4; 2] {
        let (distance, half) = (self.distance(), 0.5 * self.height);
        let projection = if self.fov == 0.0 {
            orthographic(-half * aspect, half * aspect, -half, half, 0.0, 2.0 * distance)
        } else {
            perspective(self.fov.to_radians(), aspect, distance / 50.0, distance * 50.0)
        };
        [Mat4::from_rotation_translation(self.rotation(), self.position()).inverse(), projection]
    }

    pub fn clip_from_world(&self, aspect: f32) -> [[f32; 4]; 4] {
        let [view, projection] = self.matrices(aspect);
        (projection * view).to_cols_array_2d()
    }

    pub fn view(&self, aspect: f32) -> View<'static> {
        let [view, projection] = self.matrices(aspect).map(|matrix| matrix.to_cols_array_2d());
        View::new(view, projection)
    }
}
