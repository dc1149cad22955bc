//! A Bevy view as the runtime's, which is in metres and has no scale.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::view::ExtractedView;
use fwc_runtime::render::View;

use super::extract::Extracted;

/// The matrices of a view, with the game's units and the camera's own scale moved into the projection.
pub(super) struct Lens {
    pub view: Mat4,
    pub projection: Mat4,
    /// The length of a metre in Bevy's view space, along its Z.
    depth_scale: f32,
}

impl Lens {
    pub fn new(view: &ExtractedView, clip_from_view: Mat4, units_per_metre: f32) -> Self {
        let (scale, rotation, translation) = view.world_from_view.to_scale_rotation_translation();
        let scale = units_per_metre / scale;
        Self {
            view: Mat4::from_rotation_translation(rotation, translation / units_per_metre).inverse(),
            projection: clip_from_view * Mat4::from_scale(scale),
            depth_scale: scale.z,
        }
    }

    /// The point of Bevy's view space that is this many metres straight ahead.
    pub fn ahead(&self, metres: f32) -> Vec3 {
        Vec3::NEG_Z * (metres * self.depth_scale)
    }

    pub fn is_orthographic(&self) -> bool {
        self.projection.z_axis.w == 0.0
    }

    /// Makes an orthographic view reach between two depths, in metres.
    pub fn set_depth_range(&mut self, near: f32, far: f32) {
        self.projection.z_axis.z = 1.0 / (far - near);
        self.projection.w_axis.z = far / (far - near);
    }

    pub fn to_view(&self) -> View<'static> {
        View::new(self.view.to_cols_array_2d(), self.projection.to_cols_array_2d())
    }
}

/// A camera in the render world.
#[derive(QueryData)]
pub(super) struct RenderCamera {
    pub camera: &'static ExtractedCamera,
    pub view: &'static ExtractedView,
    layers: Option<&'static RenderLayers>,
    jitter: Option<&'static TemporalJitter>,
    resolution: Option<&'static MainPassResolutionOverride>,
    pub is_3d: Has<Camera3d>,
}

impl RenderCameraItem<'_, '_> {
    /// In the main world.
    pub fn entity(&self) -> Entity {
        self.view.retained_view_entity.main_entity.id()
    }

    pub fn layers(&self) -> &RenderLayers {
        self.layers.unwrap_or_default()
    }

    pub fn viewport(&self) -> Viewport {
        let viewport = Viewport::from_viewport_and_override(self.camera.viewport.as_ref(), self.resolution);
        viewport.unwrap_or(Viewport { physical_size: self.view.viewport.zw(), ..default() })
    }

    pub fn lens(&self, extracted: &Extracted) -> Lens {
        /// A flat effect is all in its layer, however far its particles fly along Z.
        const FLAT_REACH: f32 = 10_000.0;
        let mut clip_from_view = self.view.clip_from_view;
        if let Some(jitter) = self.jitter {
            jitter.jitter_projection(&mut clip_from_view, self.viewport().physical_size.as_vec2());
        }
        let mut lens = Lens::new(self.view, clip_from_view, extracted.units_per_metre);
        if !self.is_3d && lens.is_orthographic() {
            lens.set_depth_range(-FLAT_REACH, FLAT_REACH);
        }
        lens
    }

    /// With no lights and none of the scene's textures yet.
    pub fn to_view(&self, extracted: &Extracted) -> View<'static> {
        let viewport = self.viewport();
        let view = self.lens(extracted).to_view().layers(extracted.layer_bits.mask(self.layers(), false));
        let view = view.viewport(viewport.physical_position.into(), viewport.physical_size.into());
        if extracted.viewer == Some(self.entity()) { view } else { view.without_collisions() }
    }
}
