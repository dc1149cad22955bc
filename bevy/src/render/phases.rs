//! Sorting effects among Bevy's transparent meshes and sprites.
//!
//! Bevy sorts and batches before it has drawn the depth that a plan is prepared with. So the effects take their places
//! from their instances' depths alone: one phase item for each gap between Bevy's items that has an instance in it.
//! Each item later draws whatever calls the plan has at its depths.

use bevy::camera::Viewport;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::entity::{EntityGeneration, EntityIndex};
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    Draw, DrawError, DrawFunctionId, DrawFunctions, PhaseItemExtraIndex, SortedPhaseItem, TrackedRenderPass,
    ViewSortedRenderPhases,
};
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::view::ExtractedView;
use fwc_runtime::render::Phase;

use super::extract::Extracted;
use super::lens::{Lens, RenderCamera};
use super::loading::Gpu;
use super::views::CameraPlan;

/// A phase's items are keyed by entity. The effects' items have their numbers for indices, and a generation that no
/// entity lives to reach.
const GENERATION: EntityGeneration = EntityGeneration::from_bits(u32::MAX);

pub(super) trait TransparentItem: SortedPhaseItem<SortKey = FloatOrd> {
    const IS_FLAT: bool;

    fn new(entity: Entity, key: f32, draw_function: DrawFunctionId) -> Self;

    /// The sort key of a point in view space. It rises towards the camera.
    fn key(point: Vec3, view: &ExtractedView) -> f32;
}

impl TransparentItem for Transparent3d {
    const IS_FLAT: bool = false;

    fn new(entity: Entity, key: f32, draw_function: DrawFunctionId) -> Self {
        Self {
            // Bevy has worked its distances out already, and the item is gone before it next does.
            sorting_info: TransparentSortingInfo3d::AlwaysOnTop,
            distance: key,
            pipeline: CachedRenderPipelineId::INVALID,
            entity: (entity, entity.into()),
            draw_function,
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            indexed: true,
        }
    }

    fn key(point: Vec3, _: &ExtractedView) -> f32 {
        point.z
    }
}

impl TransparentItem for Transparent2d {
    const IS_FLAT: bool = true;

    fn new(entity: Entity, key: f32, draw_function: DrawFunctionId) -> Self {
        Self {
            sort_key: FloatOrd(key),
            entity: (entity, entity.into()),
            pipeline: CachedRenderPipelineId::INVALID,
            draw_function,
            batch_range: 0..1,
            extracted_index: usize::MAX,
            extra_index: PhaseItemExtraIndex::None,
            indexed: true,
        }
    }

    /// An effect goes in front of a sprite with the same Z, whichever way the trip through metres has rounded it.
    fn key(point: Vec3, view: &ExtractedView) -> f32 {
        let z = view.world_from_view.transform_point(point).z;
        z + 4.0 * f32::EPSILON * (z.abs() + view.world_from_view.translation().z.abs())
    }
}

pub(super) fn add_draw_functions(world: &World) {
    world.resource::<DrawFunctions<Transparent2d>>().write().add(DrawEffects);
    world.resource::<DrawFunctions<Transparent3d>>().write().add(DrawEffects);
}

/// Runs once Bevy has sorted its own items.
pub(super) fn queue<I: TransparentItem>(
    mut gpu: ResMut<Gpu>,
    extracted: Res<Extracted>,
    cameras: Query<RenderCamera>,
    mut phases: ResMut<ViewSortedRenderPhases<I>>,
    functions: Res<DrawFunctions<I>>,
    (mut depths, mut keys): (Local<Vec<f32>>, Local<Vec<f32>>),
) {
    let Some(active) = gpu.active.as_mut().filter(|active| active.is_simulated) else { return };
    let Some((_, frame)) = &extracted.playing else { return };
    let draw_function = functions.read().id::<DrawEffects>();
    for camera in &cameras {
        let phase = phases.get_mut(&camera.view.retained_view_entity);
        let (Some(phase), Some(plan)) = (phase, active.cameras.get_mut(&camera.entity())) else { continue };
        depths.clear();
        depths.extend(active.renderer.instance_depths(frame, &camera.to_view(&extracted)));
        depths.sort_unstable_by(|a, b| b.total_cmp(a));
        depths.dedup();

        let lens = camera.lens(&extracted);
        let mut last_gap = None;
        keys.clear();
        for &depth in &*depths {
            let key = I::key(lens.ahead(depth), camera.view);
            let gap = phase.items.partition_point(|_, item| item.sort_key() <= FloatOrd(key));
            if last_gap.replace(gap) != Some(gap) {
                keys.push(key);
                plan.items.push(plan.splits.len()..plan.splits.len());
            } else if !I::IS_FLAT {
                plan.splits.pop();
            }
            plan.splits.push(depth);
            if I::IS_FLAT {
                plan.flat_depths.push(flat_depth(&lens, depth, camera.view));
            }
            if let Some(layers) = plan.items.last_mut() {
                layers.end = plan.splits.len();
            }
        }

        for (index, &key) in (0..).map_while(EntityIndex::from_raw_u32).zip(&*keys) {
            phase.add_retained(I::new(Entity::from_index_and_generation(index, GENERATION), key, draw_function));
        }
        if !keys.is_empty() {
            phase.sort();
        }
    }
}

/// Bevy would remove transient items by swapping others into their places, which makes sprites with one Z flicker.
pub(super) fn unqueue<I: TransparentItem>(
    mut phases: ResMut<ViewSortedRenderPhases<I>>,
    functions: Res<DrawFunctions<I>>,
) {
    let draw_function = functions.read().id::<DrawEffects>();
    for phase in phases.values_mut() {
        phase.items.retain(|_, item| item.draw_function() != draw_function);
    }
}

/// A layer's value in the depth buffer, just in front of an opaque mesh with the same Z.
fn flat_depth(lens: &Lens, depth: f32, view: &ExtractedView) -> f32 {
    view.clip_from_view.project_point3(lens.ahead(depth)).z + f32::EPSILON
}

/// Draws layers of a 2D camera. The viewport's range of depth is one value for each, so that an opaque mesh hides all of an
/// effect or none of it, and an effect's opaque looks hide only what has a lower Z.
pub(super) fn draw_flat(
    plan: &CameraPlan,
    layers: impl Iterator<Item = usize>,
    phases: &[Phase],
    viewport: &Viewport,
    pass: &mut TrackedRenderPass,
) {
    let (corner, size) = (viewport.physical_position.as_vec2(), viewport.physical_size.as_vec2());
    for layer in layers.filter(|&layer| (0.0..=1.0 + f32::EPSILON).contains(&plan.flat_depths[layer])) {
        let depth = viewport.depth.start.lerp(viewport.depth.end, plan.flat_depths[layer]).clamp(0.0, 1.0);
        pass.set_viewport(corner.x, corner.y, size.x, size.y, depth, depth);
        for &phase in phases {
            plan.plan.draw_range(plan.range(phase, layer), pass.wgpu_pass());
        }
    }
    pass.set_camera_viewport(viewport);
}

struct DrawEffects;

impl<I: TransparentItem> Draw<I> for DrawEffects {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        view: Entity,
        item: &I,
    ) -> Result<(), DrawError> {
        let (camera, view) = world
            .get::<ExtractedCamera>(view)
            .zip(world.get::<ExtractedView>(view))
            .ok_or(DrawError::InvalidViewQuery)?;
        let active = world.resource::<Gpu>().active.as_ref();
        let plan = active.and_then(|active| active.cameras.get(&view.retained_view_entity.main_entity.id()));
        let plan = plan.ok_or(DrawError::ViewEntityNotFound)?;
        let layers = plan.items.get(item.entity().index_u32() as usize).cloned().unwrap_or_default();
        if I::IS_FLAT {
            let viewport =
                camera.viewport.clone().unwrap_or(Viewport { physical_size: view.viewport.zw(), ..default() });
            draw_flat(plan, layers, &[Phase::Opaque, Phase::Decal, Phase::Transparent], &viewport, pass);
        } else {
            layers.for_each(|layer| plan.plan.draw_range(plan.range(Phase::Transparent, layer), pass.wgpu_pass()));
        }
        Ok(())
    }
}
