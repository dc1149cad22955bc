//! The effects' own passes, on either side of Bevy's transparent one.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ViewDepthStencilTexture, ViewTarget};
use fwc_runtime::render::{Phase, PointLight};
use wgpu::{RenderPassDescriptor, StoreOp, TextureUsages, TextureView};

use super::extract::Extracted;
use super::lens::{RenderCamera, RenderCameraItem};
use super::lighting::Lights;
use super::loading::{FAILURE, Gpu};
use super::phases::draw_flat;
use super::views::CameraPlan;

type CameraQuery<'w, 's> = ViewQuery<'w, 's, (RenderCamera, &'static ViewTarget, &'static ViewDepthStencilTexture)>;

#[derive(SystemParam)]
pub(super) struct Plans<'w, 's> {
    gpu: ResMut<'w, Gpu>,
    extracted: Res<'w, Extracted>,
    lights: Res<'w, Lights>,
    points: Local<'s, Vec<PointLight>>,
}

impl Plans<'_, '_> {
    /// `None` if the camera shows no effect.
    fn get(&self, camera: &RenderCameraItem) -> Option<&CameraPlan> {
        let active = self.gpu.active.as_ref().filter(|active| active.is_simulated)?;
        active.cameras.get(&camera.entity()).filter(|plan| !plan.calls.is_empty())
    }

    /// Fills the camera's plan, with copies of these textures as they are now.
    fn prepare(
        &mut self,
        camera: &RenderCameraItem,
        depth: Option<&TextureView>,
        color: Option<&TextureView>,
        context: &mut RenderContext,
    ) {
        let Gpu { active: Some(active), problems, .. } = &mut *self.gpu else { return };
        let Some((_, frame)) = self.extracted.playing.as_ref().filter(|_| active.is_simulated) else { return };
        let Some(plan) = active.cameras.get_mut(&camera.entity()) else { return };
        // Particles out of sight may still collide with the main camera's depth.
        if plan.splits.is_empty() && (self.extracted.viewer != Some(camera.entity()) || frame.instance_count() == 0) {
            return;
        }

        let mut view = camera.to_view(&self.extracted).split_at(&plan.splits);
        view = self.lights.apply(view, camera, self.extracted.units_per_metre, &mut self.points);
        let is_readable = |view: &&TextureView| view.texture().usage().contains(TextureUsages::TEXTURE_BINDING);
        if let Some(depth) = depth.filter(is_readable) {
            view = view.scene_depth(depth);
        }
        if let Some(color) = color.filter(is_readable) {
            view = view.scene_color(color);
        }
        for cascade in &plan.cascades {
            view = view.shadow_cascade(&cascade.map, cascade.clip_from_world, cascade.far);
        }
        problems.check(FAILURE, active.renderer.prepare_into(&mut plan.plan, frame, &view, context.command_encoder()));
        plan.calls.clear();
        plan.calls.extend(plan.plan.draws());
    }
}

/// Prepares the camera's plan. In 3D it then draws distortion, opaque looks and decals.
pub(super) fn early(view: CameraQuery, mut plans: Plans, mut context: RenderContext) {
    let (camera, target, depth) = view.into_inner();
    if !camera.is_3d {
        plans.prepare(&camera, None, None, &mut context);
        return;
    }
    // Bevy makes its other views of the depth anew in each frame, and the plan would have to bind each.
    let depth_view = &depth.attachment.texture.default_view;
    plans.prepare(&camera, Some(depth_view), Some(target.main_texture_view()), &mut context);
    let Some(CameraPlan { plan, .. }) = plans.get(&camera) else { return };
    let calls = 0..plan.phase_range(Phase::Transparent).start;
    if !calls.is_empty() {
        plan.draw_range(calls, begin_pass("fwc_early_pass", &camera, target, depth, &mut context).wgpu_pass());
    }
}

/// Draws the looks that nothing hides. In 2D it first draws distortion, which has nothing to bend until the sprites are there.
pub(super) fn late(view: CameraQuery, mut plans: Plans, mut context: RenderContext) {
    let (camera, target, depth) = view.into_inner();
    let has = |plans: &Plans, phase| plans.get(&camera).is_some_and(|plan| !plan.plan.phase_range(phase).is_empty());
    let distorts = !camera.is_3d && has(&plans, Phase::Distortion);
    if distorts {
        plans.prepare(&camera, None, Some(target.main_texture_view()), &mut context);
    }
    let Some(plan) = plans.get(&camera).filter(|_| distorts || has(&plans, Phase::OnTop)) else { return };
    let mut pass = begin_pass("fwc_late_pass", &camera, target, depth, &mut context);
    if distorts {
        draw_flat(plan, 0..plan.splits.len(), &[Phase::Distortion], &camera.viewport(), &mut pass);
    }
    plan.plan.draw_range(plan.plan.phase_range(Phase::OnTop), pass.wgpu_pass());
}

fn begin_pass<'a>(
    label: &str,
    camera: &RenderCameraItem,
    target: &ViewTarget,
    depth: &ViewDepthStencilTexture,
    context: &'a mut RenderContext,
) -> TrackedRenderPass<'a> {
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    pass.set_camera_viewport(&camera.viewport());
    pass
}
