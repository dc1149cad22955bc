//! What passes between the main world and the render world.

use bevy::camera::{Hdr, RenderTarget as CameraTarget};
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy::render::{Extract, MainWorld};
use fwc_runtime::Bundle;
use fwc_runtime::effects::Frame;
use fwc_runtime::effects::cpu::Kernel;
use fwc_runtime::render::RenderTarget;
use wgpu::{Features, TextureFormat, TextureFormatFeatureFlags};

use super::RenderStats;
use super::loading::Gpu;
use crate::content::{Content, Incoming};
use crate::effects::{Effects, LayerBits, ParticleMessage};
use crate::settings::{CameraKind, FwcSettings};
use crate::space::Space;

#[derive(Resource, Default)]
pub(super) struct Extracted {
    /// The content, and this frame of its effects.
    pub playing: Option<(Bundle, Frame)>,
    pub incoming: Option<Bundle>,
    pub layer_bits: LayerBits,
    pub units_per_metre: f32,
    pub viewer: Option<Entity>,
    pub cpu_fallback: Option<&'static [Kernel]>,
    /// Active or not.
    pub cameras: Vec<KnownCamera>,
    /// Of the cameras that the game has said it will make.
    pub later_targets: Vec<RenderTarget>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct KnownCamera {
    /// In the main world.
    pub entity: Entity,
    pub target: RenderTarget,
    pub size: Option<[u32; 2]>,
    pub is_3d: bool,
}

/// What the device can draw into.
#[derive(SystemParam)]
pub(super) struct Targets<'w> {
    device: Res<'w, RenderDevice>,
    adapter: Res<'w, RenderAdapter>,
}

impl Targets<'_> {
    /// `None` if effects cannot be drawn there. Pipelines for it would fail every effect, for the other cameras too.
    pub fn get(&self, format: TextureFormat, msaa: Msaa) -> Option<RenderTarget> {
        let flags = |format: TextureFormat| {
            let features = self.device.features();
            if features.contains(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES) {
                self.adapter.get_texture_format_features(format).flags
            } else {
                format.guaranteed_format_features(features).flags
            }
        };
        let can_draw = flags(format).contains(TextureFormatFeatureFlags::BLENDABLE)
            && [format, CORE_3D_DEPTH_FORMAT].into_iter().all(|it| flags(it).sample_count_supported(msaa.samples()));
        // Bevy's 2D, 3D and shadow passes all have this format of depth, reversed.
        let target = RenderTarget::new(format).samples(msaa.samples()).depth(CORE_3D_DEPTH_FORMAT);
        can_draw.then(|| target.reversed_depth().reversed_shadow_depth())
    }

    pub fn of_window(&self, kind: CameraKind) -> Option<RenderTarget> {
        self.get(if kind.hdr { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8UnormSrgb }, kind.msaa)
    }
}

/// Takes the effects' frame, and hands back what the renderer has learnt since the last one.
pub(super) fn exchange(mut main: ResMut<MainWorld>, mut gpu: ResMut<Gpu>, mut extracted: ResMut<Extracted>) {
    let mut incoming = main.resource_mut::<Incoming>();
    incoming.drawable = gpu.finished_loading();
    extracted.incoming.clone_from(&incoming.bundle);
    let frame = gpu.active.as_ref().map(|active| active.renderer.stats()).unwrap_or_default();
    *main.resource_mut::<RenderStats>() = RenderStats { frame, loading: gpu.progress() };
    extracted.units_per_metre = main.resource::<Space>().units_per_metre();
    extracted.cpu_fallback = main.resource::<FwcSettings>().cpu_fallback;

    let Some(content) = main.get_resource::<Content>().map(|content| Bundle::clone(content)) else { return };
    main.try_resource_scope(|main, mut effects: Mut<Effects>| {
        for event in gpu.particle_events.drain(..) {
            main.write_message(ParticleMessage { entity: effects.entity(event.instance), event });
        }
        let mut frame = extracted.playing.take().map_or_else(|| Frame::new(&content), |(_, frame)| frame);
        effects.take_frame(&mut frame);
        extracted.playing = Some((content, frame));
        extracted.layer_bits.copy_from(&effects.layer_bits);
        extracted.viewer = effects.viewer.map(|viewer| viewer.entity);
    });
}

/// Bevy extracts only the active cameras. Loading needs the others too, so this foresees their formats.
pub(super) fn cameras(
    mut extracted: ResMut<Extracted>,
    targets: Targets,
    settings: Extract<Res<FwcSettings>>,
    images: Extract<Res<Assets<Image>>>,
    cameras: Extract<
        Query<(Entity, &Camera, &CameraTarget, &Msaa, Has<Hdr>, Has<Camera3d>), Or<(With<Camera2d>, With<Camera3d>)>>,
    >,
) {
    extracted.later_targets.clear();
    extracted.later_targets.extend(settings.cameras.iter().filter_map(|&kind| targets.of_window(kind)));
    extracted.cameras.clear();
    extracted.cameras.extend(cameras.iter().filter_map(|(entity, camera, output, &msaa, hdr, is_3d)| {
        let target = match output.as_image().and_then(|image| images.get(image)) {
            Some(image) if !hdr => {
                let of_view = image.texture_view_descriptor.as_ref().and_then(|view| view.format);
                targets.get(of_view.unwrap_or(image.texture_descriptor.format), msaa)?
            }
            _ => targets.of_window(CameraKind { hdr, msaa })?,
        };
        let size = camera.physical_target_size().filter(|size| size.min_element() > 0);
        Some(KnownCamera { entity, target, size: size.map(Into::into), is_3d })
    }));
}
