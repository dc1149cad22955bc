//! Making a renderer for each bundle, on Bevy's task pool, while the last one goes on drawing.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::tasks::futures_lite::future::yield_now;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use fwc_runtime::Bundle;
use fwc_runtime::effects::{Effect, ParticleEvent};
use fwc_runtime::render::{LoadProgress, Loader, RenderError, RenderTarget, Renderer, ViewPlan};

use super::extract::{Extracted, Targets};
use super::views::CameraPlan;
use crate::problems::Problems;
use crate::settings::CameraKind;

pub(super) const FAILURE: &str = "effects cannot be drawn";

#[derive(Resource, Default)]
pub(super) struct Gpu {
    /// For the content that is playing.
    pub active: Option<Active>,
    next: Option<Next>,
    /// Every target that has had pipelines. They stay in order, so that a reload can reuse them all.
    pub targets: Vec<RenderTarget>,
    pub particle_events: Vec<ParticleEvent>,
    pub problems: Problems,
}

pub(super) struct Active {
    fingerprint: u64,
    pub renderer: Renderer,
    /// By the camera's entity in the main world.
    pub cameras: EntityHashMap<CameraPlan>,
    /// For one light's view after another.
    pub shadow_plan: ViewPlan,
    /// The bytes of particles that the plans have room for.
    pub reserved: Option<u64>,
    /// Whether this frame has been simulated, so that it can be drawn.
    pub is_simulated: bool,
}

/// A bundle that is loading, or has loaded and is not playing yet.
struct Next {
    fingerprint: u64,
    /// `None` if the device cannot draw its effects. The game plays on without them.
    loading: Option<Loading>,
    is_finished: bool,
}

struct Loading {
    renderer: Renderer,
    loader: Loader,
    /// Dropping them stops them.
    _tasks: Vec<Task<()>>,
}

impl Gpu {
    /// The fingerprint of a bundle that the game may swap in.
    pub fn finished_loading(&self) -> Option<u64> {
        self.next.as_ref().filter(|next| next.is_finished).map(|next| next.fingerprint)
    }

    pub fn progress(&self) -> Option<LoadProgress> {
        Some(self.next.as_ref()?.loading.as_ref()?.loader.progress())
    }

    /// Starts drawing with the renderer that has loaded, if the game now plays its bundle.
    fn promote(&mut self, fingerprint: u64) {
        let Some(next) = self.next.as_mut().filter(|next| next.fingerprint == fingerprint && next.is_finished) else {
            return;
        };
        let old = self.active.take();
        // A failure stays, so that it is not tried again in every frame.
        let Some(Loading { mut renderer, .. }) = next.loading.take() else { return };
        self.next = None;
        if let Some(old) = old {
            self.problems.check(FAILURE, renderer.adopt_particles(old.renderer));
        }
        let shadow_plan = renderer.shadow_plan();
        self.active = Some(Active {
            fingerprint,
            renderer,
            cameras: default(),
            shadow_plan,
            reserved: None,
            is_simulated: false,
        });
    }

    fn start(
        &self,
        bundle: &Bundle,
        extracted: &Extracted,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) -> Result<Loading, RenderError> {
        let mut first =
            *self.targets.first().ok_or(RenderError::InvalidView("the device has no format to draw into"))?;
        if cfg!(feature = "pbr") {
            first = first.shadows(CORE_3D_DEPTH_FORMAT);
        }
        let mut builder = Renderer::builder(device.wgpu_device(), queue, bundle, &first).only(&[]);
        if let Some(active) = &self.active {
            builder = builder.reusing(&active.renderer);
        }
        if let Some(kernels) = extracted.cpu_fallback {
            builder = builder.cpu_fallback(kernels);
        }
        let renderer = builder.build()?;
        if let Some(reason) = renderer.fallback_reason() {
            info!("particles are moved on the CPU: {reason}");
        }
        for target in &self.targets[1..] {
            renderer.view_plan_for(target)?;
        }

        let loader = renderer.loader(&bundle.handles::<Effect>().collect::<Vec<_>>())?;
        let pool = AsyncComputeTaskPool::get();
        let tasks = (0..pool.thread_num().max(1)).map(|_| pool.spawn(load_effects(loader.clone())));
        Ok(Loading { renderer, _tasks: tasks.collect(), loader })
    }
}

impl Active {
    pub fn plays(&self, bundle: &Bundle) -> bool {
        self.fingerprint == bundle.fingerprint()
    }
}

async fn load_effects(loader: Loader) {
    loop {
        match loader.load_next() {
            Ok(None) => return,
            Ok(Some(_)) => {}
            Err(error) => error!("an effect cannot be drawn: {error}"),
        }
        yield_now().await;
    }
}

pub(super) fn load(
    mut gpu: ResMut<Gpu>,
    extracted: Res<Extracted>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    targets: Targets,
) {
    let gpu = &mut *gpu;
    let playing = extracted.playing.as_ref().map(|(bundle, _)| bundle);
    if let Some(bundle) = playing {
        gpu.promote(bundle.fingerprint());
    }
    // The content itself has no renderer after the device has been replaced.
    let undrawn = playing.filter(|bundle| !gpu.active.as_ref().is_some_and(|active| active.plays(bundle)));
    let Some(wanted) = extracted.incoming.as_ref().or(undrawn) else {
        gpu.next = None;
        return;
    };

    let known = gpu.targets.len();
    for target in extracted.cameras.iter().map(|camera| camera.target).chain(extracted.later_targets.iter().copied()) {
        if !gpu.targets.contains(&target) {
            gpu.targets.push(target);
        }
    }
    if gpu.targets.is_empty() {
        let plain = CameraKind { hdr: false, msaa: Msaa::Off };
        gpu.targets.extend(targets.of_window(default()).or_else(|| targets.of_window(plain)));
    }
    if gpu.next.as_ref().is_none_or(|next| next.fingerprint != wanted.fingerprint()) {
        let started = gpu.start(wanted, &extracted, &device, &queue);
        let loading = gpu.problems.check(FAILURE, started);
        gpu.next = Some(Next { fingerprint: wanted.fingerprint(), loading, is_finished: false });
    }

    let Some(next) = &mut gpu.next else { return };
    let Some(Loading { renderer, loader, .. }) = &next.loading else {
        next.is_finished = true;
        return;
    };
    for target in &gpu.targets[known..] {
        gpu.problems.check(FAILURE, renderer.view_plan_for(target));
    }
    // Read first, so that the warm-up has seen the last effect.
    next.is_finished = loader.progress().is_finished();
    gpu.problems.check(FAILURE, renderer.warm_up());
}
