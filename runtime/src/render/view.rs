//! The host's camera and light.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use wgpu::TextureView;

use super::{RenderError, RenderTarget};
use crate::effects::format::TierRecord;
use crate::effects::frustum::pixel_scale;

type Matrix = [[f32; 4]; 4];

/// Quads below this share of the picture's height are drawn as one triangle: about 7 pixels of 1,080.
const TINY_QUAD: f32 = 1.0 / 160.0;

pub(super) const MAX_CASCADES: usize = 4;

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
    pub(super) scene_depth: Option<&'a TextureView>,
    /// From near to far, with the unused ones last.
    pub(super) cascades: [Option<Cascade<'a>>; MAX_CASCADES],
    has_too_many_cascades: bool,
    pub(super) collides: bool,
    pub(super) scene_color: Option<&'a TextureView>,
    pub(super) point_lights: &'a [PointLight],
    pub(super) effect_light_scale: f32,
    pub(super) layers: u32,
    pub(super) hidden_parts: u64,
    pub(super) splits: &'a [f32],
    pub(super) viewport: Option<[u32; 4]>,
    height: Option<u32>,
    has_soft_particles: bool,
}

/// A shadow map of the main light, and how far from the camera it is used.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cascade<'a> {
    pub map: &'a TextureView,
    clip_from_world: Mat4,
    pub far: f32,
}

/// One of the game's own point lights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    /// Metres, in the world.
    pub position: [f32; 3],
    /// Linear red, green and blue, times the intensity. A white surface that faces it from 1 m gets about this colour.
    pub color: [f32; 3],
    /// The metres at which it has faded to nothing.
    pub range: f32,
}

impl PointLight {
    /// A light with these values of its fields.
    pub const fn new(position: [f32; 3], color: [f32; 3], range: f32) -> Self {
        Self { position, color, range }
    }
}

/// What a plan has copied or drawn for its shaders to read.
#[derive(Clone, Copy)]
pub(super) struct Sources {
    pub has_depth: bool,
    pub has_own_depth: bool,
    pub has_color: bool,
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
    has_depth_copy: u32,
    has_own_depth: u32,
    has_scene_color: u32,
    pixel_scale: [f32; 2],
    near_depth: f32,
    is_shadow: u32,
    viewport: [f32; 4],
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
            scene_depth: None,
            cascades: [None; MAX_CASCADES],
            has_too_many_cascades: false,
            collides: true,
            scene_color: None,
            point_lights: &[],
            effect_light_scale: 1.0,
            layers: u32::MAX,
            hidden_parts: 0,
            splits: &[],
            viewport: None,
            height: None,
            has_soft_particles: true,
        }
    }

    /// With the main light: the direction towards it, and its linear colour.
    #[must_use]
    pub fn light(self, direction: [f32; 3], color: [f32; 3]) -> Self {
        Self { light_direction: direction.into(), light_color: color.into(), ..self }
    }

    /// Without the emitters and meshes whose bits are set, for the editor's mute and solo. No part of the public API.
    #[doc(hidden)]
    #[must_use]
    pub fn hiding_parts(self, hidden_parts: u64) -> Self {
        Self { hidden_parts, ..self }
    }

    /// With the ambient light's linear colour.
    #[must_use]
    pub fn ambient(self, color: [f32; 3]) -> Self {
        Self { ambient: color.into(), ..self }
    }

    /// With the depth of the host's scene, for soft particles, decals and `CollideDepth`.
    /// It has the target's size, the usage
    /// `TEXTURE_BINDING`, no stencil aspect, and one sample or, except on GL, the target's. Preparing copies
    /// it, so it must be drawn by then, and may stay attached.
    #[must_use]
    pub fn scene_depth(self, depth: &'a TextureView) -> Self {
        Self { scene_depth: Some(depth), ..self }
    }

    /// With the main light's shadow map, and the matrix from the world to its clip space.
    #[must_use]
    pub fn shadow_map(self, map: &'a TextureView, clip_from_world: [[f32; 4]; 4]) -> Self {
        Self { cascades: [None; MAX_CASCADES], ..self }.shadow_cascade(map, clip_from_world, f32::INFINITY)
    }

    /// With one more of the main light's shadow maps, for the instances that are less than `far` metres in front of the
    /// camera. Give up to four, from near to far. The last also serves the instances beyond it.
    #[must_use]
    pub fn shadow_cascade(mut self, map: &'a TextureView, clip_from_world: [[f32; 4]; 4], far: f32) -> Self {
        match self.cascades.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => {
                *slot = Some(Cascade { map, clip_from_world: Mat4::from_cols_array_2d(&clip_from_world), far })
            }
            None => self.has_too_many_cascades = true,
        }
        self
    }

    /// For a mirror or an overlay, whose [`scene_depth`](Self::scene_depth) particles must not collide with.
    #[must_use]
    pub fn without_collisions(self) -> Self {
        Self { collides: false, ..self }
    }

    /// With the colour of the host's scene, for distortion. It has the target's size, the usage `TEXTURE_BINDING`, and one
    /// sample or, except on GL, the target's. Preparing copies it, so it must be drawn by then, and may stay attached.
    #[must_use]
    pub fn scene_color(self, color: &'a TextureView) -> Self {
        Self { scene_color: Some(color), ..self }
    }

    /// With the game's own point lights. Leave out those of [`World::lights`](crate::effects::World::lights), which
    /// already light the effects. Each instance takes the six that are strongest where it is.
    #[must_use]
    pub fn point_lights(self, lights: &'a [PointLight]) -> Self {
        Self { point_lights: lights, ..self }
    }

    /// With the factor from the `intensity` of the effects' lights to the units of [`PointLight::color`]. The default
    /// is 1, and 0 keeps those lights off the effects.
    #[must_use]
    pub fn effect_light_scale(self, scale: f32) -> Self {
        Self { effect_light_scale: scale, ..self }
    }

    /// Showing only the instances that are on one of these [layers](crate::effects::World::set_layers), a bit for each.
    /// The default is all of them.
    #[must_use]
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// With the picture's height in pixels, for the `Pixels` node. The default is the height of the viewport, or
    /// of the scene's colour or depth, or else 1,080.
    #[must_use]
    pub fn height(self, pixels: u32) -> Self {
        Self { height: Some(pixels), ..self }
    }

    /// For a camera that fills only part of the target, as in split screen: that part's top left corner and size, in
    /// pixels. Set the same viewport on the pass. The scene's depth and colour keep the whole target's size.
    #[must_use]
    pub fn viewport(self, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self { viewport: Some([x, y, width, height]), ..self }
    }

    /// With the depths of your own transparent objects, in metres in front of the camera and in any order. No draw call
    /// then has instances on both sides of one, so you can draw each between the [`draws`](super::ViewPlan::draws).
    #[must_use]
    pub fn split_at(self, depths: &'a [f32]) -> Self {
        Self { splits: depths, ..self }
    }

    pub(super) fn check(&self) -> Result<(), RenderError> {
        let invertible =
            |matrix: Mat4| matrix.is_finite() && matrix.determinant() != 0.0 && matrix.inverse().is_finite();
        let cascades = || self.cascades.iter().flatten();
        let are_shadows_finite = cascades().all(|cascade| cascade.clip_from_world.is_finite());
        if !invertible(self.view) || !invertible(self.projection) || !are_shadows_finite {
            return Err(RenderError::InvalidView("a view's matrices must be finite and invertible"));
        }
        if self.has_too_many_cascades || !cascades().is_sorted_by(|near, next| near.far < next.far) {
            return Err(RenderError::InvalidView("a view has up to four shadow cascades, from near to far"));
        }
        if self.viewport.is_some_and(|[_, _, width, height]| width == 0 || height == 0) {
            return Err(RenderError::InvalidView("a viewport must not be empty"));
        }
        let is_finite = |light: &PointLight| {
            light.position.iter().chain(&light.color).chain([&light.range]).all(|it| it.is_finite())
        };
        let are_points_finite = self.point_lights.iter().all(is_finite) && self.effect_light_scale.is_finite();
        if !(are_points_finite
            && self.light_direction.is_finite()
            && self.light_color.is_finite()
            && self.ambient.is_finite())
        {
            return Err(RenderError::InvalidView("a view's light must be finite"));
        }
        Ok(())
    }

    /// Without what a quality tier switches off.
    pub(super) fn limited_to(mut self, tier: &TierRecord) -> Self {
        self.has_soft_particles = tier.soft_particles;
        if !(tier.shadows && tier.lighting) {
            self.cascades = [None; MAX_CASCADES];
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

    /// The depths at which one shadow cascade gives way to the next.
    pub(super) fn cascade_bounds(&self) -> impl Iterator<Item = f32> {
        self.cascades.array_windows().filter_map(|[near, next]| Some(next.and(*near)?.far))
    }

    pub(super) fn clip_from_world(&self) -> Mat4 {
        self.projection * self.view
    }

    /// Whether looks that only fade into the scene read its depth.
    pub(super) fn has_soft_particles(&self) -> bool {
        self.has_soft_particles
    }

    pub(super) fn uniform(
        &self,
        target: &RenderTarget,
        is_shadow: bool,
        sources: Sources,
        cascade: usize,
    ) -> ViewUniform {
        let shadow_from_world = self.cascades[cascade].map(|cascade| cascade.clip_from_world);
        // A shader's own test of a quad's edge is as good as the rasteriser's only with one sample.
        let trims_quads = !is_shadow && target.samples == 1;
        let scene = self.scene_color.or(self.scene_depth).map(TextureView::texture);
        let whole = scene.map_or([0, 0, 1920, 1080], |scene| [0, 0, scene.width(), scene.height()]);
        let viewport = self.viewport.unwrap_or(whole);
        let picture_height = 2.0 / self.projection.row(1).truncate().length().max(1e-20);
        ViewUniform {
            clip_from_world: (self.projection * self.view).to_cols_array_2d(),
            view_from_world: self.view.to_cols_array_2d(),
            world_from_view: self.view.inverse().to_cols_array_2d(),
            view_from_clip: self.projection.inverse().to_cols_array_2d(),
            shadow_from_world: shadow_from_world.unwrap_or_default().to_cols_array_2d(),
            light_direction: self.light_direction.normalize_or(Vec3::Y).into(),
            has_shadow_map: shadow_from_world.is_some().into(),
            light_color: self.light_color.into(),
            orthographic: (self.projection.z_axis.w == 0.0).into(),
            ambient_color: self.ambient.into(),
            has_scene_depth: (sources.has_depth && self.has_soft_particles).into(),
            tiny_quad: if trims_quads { TINY_QUAD * picture_height } else { 0.0 },
            has_depth_copy: sources.has_depth.into(),
            has_own_depth: sources.has_own_depth.into(),
            has_scene_color: sources.has_color.into(),
            pixel_scale: pixel_scale(self.projection, self.height.unwrap_or(viewport[3])),
            near_depth: target.reversed_depth.into(),
            is_shadow: is_shadow.into(),
            viewport: viewport.map(|pixels| pixels as f32),
        }
    }
}
