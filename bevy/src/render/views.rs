//! Simulating a frame, and keeping a plan for each camera.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::renderer::{PendingCommandBuffers, RenderDevice};
use bevy::render::view::{ExtractedView, ResolvedCompositingSpace};
use fwc_runtime::effects::Frame;
use fwc_runtime::render::{DrawCall, Phase, RenderError, RenderTarget, ViewPlan};
use wgpu::{CommandEncoder, TextureUsages, TextureView};

use super::extract::{Extracted, KnownCamera, Targets};
use super::loading::{Active, FAILURE, Gpu};

/// One camera's effects.
///
/// They are cut into *layers* at the depths in `splits`, and no draw call spans two. In 3D a layer is all that lies between
/// two of Bevy's transparent items. In 2D it is all that has one Z.
pub(super) struct CameraPlan {
    pub camera: KnownCamera,
    pub plan: ViewPlan,
    /// The plan's calls, once it has been prepared in this frame.
    pub calls: Vec<DrawCall>,
    /// The depth of each layer's nearest instance, in metres, from far to near.
    pub splits: Vec<f32>,
    /// The layers that each of the effects' phase items draws.
    pub items: Vec<Range<usize>>,
    /// In 2D, each layer's value in the depth buffer.
    pub flat_depths: Vec<f32>,
    /// The main light's shadow maps.
    pub cascades: Vec<Cascade>,
}

pub(super) struct Cascade {
    pub map: TextureView,
    pub clip_from_world: [[f32; 4]; 4],
    pub far: f32,
}

impl CameraPlan {
    /// The calls of one phase in one layer.
    pub fn range(&self, phase: Phase, layer: usize) -> Range<usize> {
        let end_of = |split: f32| {
            self.calls.partition_point(|call| call.phase < phase || (call.phase == phase && call.depth >= split))
        };
        let start = match layer.checked_sub(1) {
            Some(farther) => end_of(self.splits[farther]),
            None => self.calls.partition_point(|call| call.phase < phase),
        };
        start..end_of(self.splits[layer])
    }
}

/// wgpu cannot bind a multisampled texture on GL.
fn can_read_depth(device: &RenderDevice, msaa: Msaa) -> bool {
    msaa == Msaa::Off || device.wgpu_device().adapter_info().backend != wgpu::Backend::Gl
}

/// For soft particles, decals and collisions, with no depth prepass.
pub(super) fn make_depth_readable(device: Res<RenderDevice>, mut cameras: Query<(&mut Camera3d, &Msaa)>) {
    for (mut camera, &msaa) in &mut cameras {
        let usages = TextureUsages::from(camera.depth_texture_usages);
        if !usages.contains(TextureUsages::TEXTURE_BINDING) && can_read_depth(&device, msaa) {
            camera.depth_texture_usages = (usages | TextureUsages::TEXTURE_BINDING).into();
        }
    }
}

pub(super) fn simulate(
    mut gpu: ResMut<Gpu>,
    mut extracted: ResMut<Extracted>,
    device: Res<RenderDevice>,
    drawable: Targets,
    views: Query<(&ExtractedView, &Msaa, Option<&ResolvedCompositingSpace>)>,
    mut pending: ResMut<PendingCommandBuffers>,
) {
    let Gpu { active: Some(active), targets, particle_events, problems, .. } = &mut *gpu else { return };
    let Extracted { playing: Some((bundle, frame)), cameras, .. } = &mut *extracted else { return };
    active.is_simulated = false;
    if !active.plays(bundle) {
        return;
    }
    // What Bevy says of an active camera goes before what was foreseen.
    for (view, &msaa, compositing) in &views {
        let entity = view.retained_view_entity.main_entity.id();
        if let Some(index) = cameras.iter().position(|camera| camera.entity == entity) {
            match drawable.get(view.target_format, msaa) {
                Some(target) => cameras[index].target = target,
                None => _ = cameras.swap_remove(index),
            }
        }
        if ResolvedCompositingSpace::space(compositing).is_some_and(|space| !space.is_linear()) {
            warn_once!("effects write linear colour, so they look wrong to a camera with another `CompositingSpace`");
        }
    }

    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("fwc_simulation") });
    active.is_simulated = problems.check(FAILURE, active.renderer.simulate_frame(frame, &mut encoder)).is_some();
    if active.is_simulated {
        particle_events.extend_from_slice(active.renderer.particle_events());
        let bytes = active.renderer.stats().particle_bytes;
        let has_grown = active.reserved.replace(bytes) != Some(bytes);
        if has_grown && cfg!(feature = "pbr") {
            problems
                .check(FAILURE, active.renderer.reserve_plan(&mut active.shadow_plan, frame, None, None, &mut encoder));
        }
        active.cameras.retain(|entity, _| cameras.iter().any(|camera| camera.entity == *entity));
        for &camera in &*cameras {
            problems.check(FAILURE, active.start_camera(camera, has_grown, frame, targets, &mut encoder));
        }
    }
    pending.push_encoder(encoder, "fwc_simulation");
}

impl Active {
    /// Gives a camera an empty plan, with room for all the world's effects.
    fn start_camera(
        &mut self,
        camera: KnownCamera,
        has_grown: bool,
        frame: &Frame,
        targets: &mut Vec<RenderTarget>,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        let before = self.cameras.get(&camera.entity).map(|kept| kept.camera);
        if before.is_none_or(|before| before.target != camera.target) {
            self.cameras.remove(&camera.entity);
            let plan = self.renderer.view_plan_for(&camera.target)?;
            if !targets.contains(&camera.target) {
                info!(
                    "a new kind of camera needed pipelines. To make them while loading, list it in `FwcSettings::cameras`"
                );
                targets.push(camera.target);
            }
            let (calls, splits, items, flat_depths, cascades) = default();
            self.cameras
                .insert(camera.entity, CameraPlan { camera, plan, calls, splits, items, flat_depths, cascades });
        }
        let Some(kept) = self.cameras.get_mut(&camera.entity) else { return Ok(()) };
        kept.camera = camera;
        kept.calls.clear();
        kept.splits.clear();
        kept.items.clear();
        kept.flat_depths.clear();
        kept.cascades.clear();
        if has_grown || before != Some(camera) {
            let depth_size = camera.size.filter(|_| camera.is_3d);
            self.renderer.reserve_plan(&mut kept.plan, frame, depth_size, camera.size, encoder)?;
        }
        Ok(())
    }
}
