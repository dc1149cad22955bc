//! Effects in the render world.
//!
//! `extract` takes the frame from the main world, and `loading` makes a renderer for each bundle. `views` simulates, and
//! keeps a plan for each camera. `phases` gives the effects places among Bevy's sorted transparent items. `passes`
//! prepares each plan once Bevy has drawn its opaque meshes, and draws what is not sorted.

mod extract;
mod lens;
mod lighting;
mod loading;
mod passes;
mod phases;
#[cfg(feature = "pbr")]
mod shadows;
mod views;

use bevy::core_pipeline::core_2d::{Transparent2d, main_opaque_pass_2d, main_transparent_pass_2d};
use bevy::core_pipeline::core_3d::{Transparent3d, main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::render_phase::sort_phase_system;
use bevy::render::view::{prepare_view_targets, prepare_windows};
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use fwc_runtime::render::{FrameStats, LoadProgress};

use crate::content::Incoming;

/// What the renderer did in the latest frame that it has finished.
#[derive(Resource, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RenderStats {
    /// Its draws, particles and memory, and what it had to create.
    pub frame: FrameStats,
    /// How many effects have their pipelines, while a bundle is loading.
    pub loading: Option<LoadProgress>,
}

/// Prepares a camera's effects, and draws those that come before Bevy's transparent items.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct EarlyPass;

pub(crate) fn build(app: &mut App) {
    app.init_resource::<RenderStats>();
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let frame = (loading::load, views::simulate, phases::queue::<Transparent2d>, phases::queue::<Transparent3d>)
        .chain()
        .in_set(RenderSystems::PhaseSort)
        // Loading submits, which wgpu does not allow while a surface is being configured.
        .after(prepare_windows)
        .after(sort_phase_system::<Transparent2d>)
        .after(sort_phase_system::<Transparent3d>);
    phases::add_draw_functions(render_app.world());
    render_app
        .init_resource::<extract::Extracted>()
        .init_resource::<lighting::Lights>()
        // A new device starts afresh, and the effects play on.
        .init_gpu_resource::<loading::Gpu>()
        .add_systems(ExtractSchedule, (extract::exchange, extract::cameras, lighting::extract).chain())
        .add_systems(
            Render,
            (
                views::make_depth_readable.in_set(RenderSystems::PrepareViews).after(prepare_view_targets),
                frame,
                (phases::unqueue::<Transparent2d>, phases::unqueue::<Transparent3d>).in_set(RenderSystems::Cleanup),
            ),
        )
        .add_systems(
            Core2d,
            (
                passes::early.after(main_opaque_pass_2d).before(main_transparent_pass_2d),
                passes::late.after(main_transparent_pass_2d),
            )
                .in_set(Core2dSystems::MainPass),
        )
        .add_systems(
            Core3d,
            (
                passes::early.in_set(EarlyPass).after(main_opaque_pass_3d).before(main_transparent_pass_3d),
                passes::late.after(main_transparent_pass_3d),
            )
                .in_set(Core3dSystems::MainPass),
        );
    #[cfg(feature = "pbr")]
    shadows::build(render_app);
    app.world_mut().resource_mut::<Incoming>().has_renderer = true;
}
