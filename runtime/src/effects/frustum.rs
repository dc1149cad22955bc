//! What a camera can see.

use glam::{Mat4, Vec3, Vec4};

use super::playback::Extent;

/// Planes that face inwards.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frustum([Vec4; 6]);

impl Frustum {
    /// Clip depth runs from 0 to 1.
    pub fn new(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length().max(1e-20)))
    }

    /// Whether anything within `radius`, at scale 1, of the extent can be in view.
    pub fn touches(&self, extent: &Extent, radius: f32) -> bool {
        self.0.iter().all(|plane| {
            let farthest_in = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), extent.max, extent.min);
            plane.truncate().dot(farthest_in) + plane.w >= -extent.scaled(radius)
        })
    }
}

/// A pixel's height in metres at the camera, and its growth for each metre of depth.
pub(crate) fn pixel_scale(projection: Mat4, height: u32) -> [f32; 2] {
    let per_w = 2.0 / projection.row(1).truncate().length().max(1e-20) / height.max(1) as f32;
    [per_w * projection.w_axis.w, -per_w * projection.z_axis.w]
}
