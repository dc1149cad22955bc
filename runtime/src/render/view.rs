//! The host's camera and light.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use wgpu::TextureView;

use super::RenderError;
use crate::effects::format::TierRecord;
use crate::effects::playback::Extent;

type Matrix = [[f32; 4]; 4];

/// Quads below this share of the picture's height are drawn as one triangle: about 7 pixels of 1,080.
const TINY_QUAD: f32 = 1.0 / 160.0;

/// A camera, and what effects seen through it may know of the host's scene.
///
/// Matrices are lists of columns. View space is right-handed and looks down -Z; clip depth runs from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    view: Mat4,
    projection: Mat4,
    light_direction: Vec3,
    light_color: Vec3,
    ambient: Vec3,
    shadow_from_world: Mat4,
    pub(super) scene_depth: Option<&'a TextureView>,
    pub(super) shadow_map: Option<&'a TextureView>,
}

/// `View` in `view.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    clip_from_world: Matrix,
    view_from_world: Matrix,
    world_from_view: Matrix,
    view_from_clip: Matrix,
    shadow_from_world: Matrix,
    light_direction: [f32; 3],
    has_shadow_map: u32,
    light_color: [f32; 3],
    orthographic: u32,
    ambient_color: [f32; 3],
    has_scene_depth: u32,
    tiny_quad: f32,
    padding: [u32; 3],
}

impl<'a> View<'a> {
    /// From the world-to-view and view-to-clip matrices. The light is white and from above, with a dim ambient.
    pub fn new(view: [[f32; 4]; 4], projection: [[f32; 4]; 4]) -> Self {
        Self {
            view: Mat4::from_cols_array_2d(&view),
            projection: Mat4::from_cols_array_2d(&projection),
            light_direction: Vec3::new(0.3, 0.8, 0.5),
            light_color: Vec3::splat(0.8),
            ambient: Vec3::splat(0.2),
            shadow_from_world: Mat4::IDENTITY,
            scene_depth: None,
            shadow_map: None,
        }
    }

    /// With the main light: the direction towards it, and its linear colour.
    #[must_use]
    pub fn light(self, direction: [f32; 3], color: [f32; 3]) -> Self {
        Self { light_direction: direction.into(), light_color: color.into(), ..self }
    }

    /// With the ambient light's linear colour.
    #[must_use]
    pub fn ambient(self, color: [f32; 3]) -> Self {
        Self { ambient: color.into(), ..self }
    }

    /// With the depth of the host's scene, for soft particles. It has the target's size, the usage
    /// `TEXTURE_BINDING`, no stencil aspect, and one sample or, except on GL, the target's. Preparing copies
    /// it, so it must be drawn by then, and may stay attached.
    #[must_use]
    pub fn scene_depth(self, depth: &'a TextureView) -> Self {
        Self { scene_depth: Some(depth), ..self }
    }

    /// With the main light's shadow map, and the matrix from the world to its clip space.
    #[must_use]
    pub fn shadow_map(self, map: &'a TextureView, clip_from_world: [[f32; 4]; 4]) -> Self {
        Self { shadow_map: Some(map), shadow_from_world: Mat4::from_cols_array_2d(&clip_from_world), ..self }
    }

    pub(super) fn check(&self) -> Result<(), RenderError> {
        let invertible =
            |matrix: Mat4| matrix.is_finite() && matrix.determinant() != 0.0 && matrix.inverse().is_finite();
        if !invertible(self.view) || !invertible(self.projection) || !self.shadow_from_world.is_finite() {
            return Err(RenderError::InvalidView("a view's matrices must be finite and invertible"));
        }
        if !(self.light_direction.is_finite() && self.light_color.is_finite() && self.ambient.is_finite()) {
            return Err(RenderError::InvalidView("a view's light must be finite"));
        }
        Ok(())
    }

    /// Without what a quality tier switches off.
    pub(super) fn limited_to(mut self, tier: &TierRecord) -> Self {
        if !tier.soft_particles {
            self.scene_depth = None;
        }
        if !(tier.shadows && tier.lighting) {
            self.shadow_map = None;
        }
        if !tier.lighting {
            // The light is spread evenly, so lit looks keep about their brightness.
            self.ambient += 0.5 * self.light_color;
            self.light_color = Vec3::ZERO;
        }
        self
    }

    /// Metres in front of the camera's plane.
    pub(super) fn depth_of(&self, point: Vec3) -> f32 {
        -self.view.row(2).dot(point.extend(1.0))
    }

    pub(super) fn frustum(&self) -> Frustum {
        let clip = self.projection * self.view;
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip.row(row));
        Frustum([w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length().max(1e-20)))
    }

    /// `trims_quads` says whether a shader's own test of a quad's edge is as good as the rasteriser's.
    pub(super) fn uniform(&self, trims_quads: bool) -> ViewUniform {
        let picture_height = 2.0 / self.projection.row(1).truncate().length().max(1e-20);
        ViewUniform {
            clip_from_world: (self.projection * self.view).to_cols_array_2d(),
            view_from_world: self.view.to_cols_array_2d(),
            world_from_view: self.view.inverse().to_cols_array_2d(),
            view_from_clip: self.projection.inverse().to_cols_array_2d(),
            shadow_from_world: self.shadow_from_world.to_cols_array_2d(),
            light_direction: self.light_direction.normalize_or(Vec3::Y).into(),
            has_shadow_map: self.shadow_map.is_some().into(),
            light_color: self.light_color.into(),
            orthographic: (self.projection.z_axis.w == 0.0).into(),
            ambient_color: self.ambient.into(),
            has_scene_depth: self.scene_depth.is_some().into(),
            tiny_quad: if trims_quads { TINY_QUAD * picture_height } else { 0.0 },
            padding: [0; 3],
        }
    }
}

/// Planes that face inwards.
pub(super) struct Frustum([Vec4; 6]);

impl Frustum {
    /// Whether anything within `radius`, at scale 1, of the extent can be in view. Gravity does not shrink with the scale.
    pub fn touches(&self, extent: &Extent, radius: f32) -> bool {
        self.0.iter().all(|plane| {
            let farthest_in = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), extent.max, extent.min);
            plane.dot(farthest_in.extend(1.0)) >= -radius * extent.scale.max(1.0)
        })
    }
}
