//! Casting shadows into Bevy's shadow maps, and finding the ones that fall on effects.

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::{
    LATE_SHADOW_PASS, LightEntity, ShadowView, ViewLightEntities, main_transmissive_pass_3d, per_view_shadow_pass,
    shared_shadow_pass,
};
use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::ExtractedView;
use wgpu::{RenderPassDescriptor, StoreOp};

use super::EarlyPass;
use super::extract::Extracted;
use super::lens::{Lens, RenderCamera};
use super::lighting::Lights;
use super::loading::{FAILURE, Gpu};
use super::views::Cascade;

/// How many metres towards the sun an effect may be from a cascade, and still cast its shadow in it.
const SUNWARD_REACH: f32 = 1000.0;

type LightView = (&'static ShadowView, &'static ExtractedView, &'static LightEntity, Option<&'static RenderLayers>);

pub(super) fn build(render_app: &mut SubApp) {
    let systems = (
        of_camera.after(per_view_shadow_pass::<LATE_SHADOW_PASS>).before(EarlyPass),
        of_lamp.after(shared_shadow_pass::<LATE_SHADOW_PASS>),
    );
    render_app
        .add_systems(Core3d, systems.chain().before(Core3dSystems::MainPass))
        // Refracting glass shows what was drawn before it.
        .configure_sets(Core3d, EarlyPass.before(main_transmissive_pass_3d));
}

/// The cascades of the directional lights, which each camera has its own of.
fn of_camera(
    view: ViewQuery<(RenderCamera, &ViewLightEntities)>,
    light_views: Query<LightView>,
    (mut gpu, extracted, lights): (ResMut<Gpu>, Res<Extracted>, Res<Lights>),
    mut context: RenderContext,
) {
    let (camera, view_lights) = view.into_inner();
    let main_light = lights.suns(camera.layers()).next();
    for (shadow, view, light, layers) in view_lights.lights.iter().filter_map(|&entity| light_views.get(entity).ok()) {
        cast(&mut gpu, &extracted, shadow, view, layers, &mut context);
        if let &LightEntity::Directional { cascade_index, .. } = light
            && let Some(sun) = main_light.filter(|sun| sun.entity == view.retained_view_entity.main_entity.id())
            && let Some(bound) = sun.bounds.get(cascade_index)
            && let Some(plan) = gpu.active.as_mut().and_then(|active| active.cameras.get_mut(&camera.entity()))
        {
            let lens = Lens::new(view, view.clip_from_view, extracted.units_per_metre);
            plan.cascades.push(Cascade {
                map: wgpu::TextureView::clone(shadow.depth_attachment.depth_stencil_views.attachment_view()),
                clip_from_world: (lens.projection * lens.view).to_cols_array_2d(),
                far: bound / extracted.units_per_metre,
            });
        }
    }
}

/// A spot light's shadow map, or one face of a point light's.
fn of_lamp(view: ViewQuery<LightView>, mut gpu: ResMut<Gpu>, extracted: Res<Extracted>, mut context: RenderContext) {
    let (shadow, view, _, layers) = view.into_inner();
    cast(&mut gpu, &extracted, shadow, view, layers, &mut context);
}

fn cast(
    gpu: &mut Gpu,
    extracted: &Extracted,
    shadow: &ShadowView,
    view: &ExtractedView,
    layers: Option<&RenderLayers>,
    context: &mut RenderContext,
) {
    let Gpu { active: Some(active), problems, .. } = gpu else { return };
    let Some((_, frame)) = &extracted.playing else { return };
    if !active.is_simulated || frame.instance_count() == 0 {
        return;
    }
    let (mask, size) = (extracted.layer_bits.mask(layers.unwrap_or_default(), true), view.viewport.zw());
    let mut draw = |lens: &Lens, least_depth: f32| {
        let light = lens.to_view().layers(mask).height(size.y);
        let prepared = active.renderer.prepare_into(&mut active.shadow_plan, frame, &light, context.command_encoder());
        if problems.check(FAILURE, prepared).is_none() || active.shadow_plan.draws().len() == 0 {
            return;
        }
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("fwc_shadow_pass"),
            depth_stencil_attachment: Some(shadow.depth_attachment.get_attachment(StoreOp::Store)),
            ..default()
        });
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, least_depth, 1.0);
        active.shadow_plan.draw(pass.wgpu_pass());
    };
    let mut lens = Lens::new(view, view.clip_from_view, extracted.units_per_metre);
    draw(&lens, 0.0);
    // A cascade ends where the camera's view does. As Bevy does with meshes, this flattens what lies beyond onto that end.
    if lens.is_orthographic() {
        lens.set_depth_range(-SUNWARD_REACH, 0.0);
        draw(&lens, 1.0);
    }
}
