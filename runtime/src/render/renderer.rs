//! The renderer that the host calls.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use wgpu::{CommandEncoder, Device, Queue, RenderPass};

use super::error::require_limit;
use super::jobs::{Uploader, WORKGROUP};
use super::library::Library;
use super::plan::{Camera, Pass, Plan};
use super::simulate::Simulator;
use super::stats::SlowFrames;
use super::store::EffectStore;
use super::{FrameStats, RenderError, ShaderTier, SlowFrame, Target, View, depth};
use crate::effects::format::MOST_PARTICLE_BYTES;
use crate::effects::{Effect, World};
use crate::{Bundle, Handle};

/// Holds one world's particles on the GPU, moves them, and draws them in the host's passes.
///
/// Making one creates every pipeline and runs it once; none is created later. A frame allocates in
/// fwc's own code only when it needs more room than any frame before it. Every encoder that it records
/// into must be submitted, in the order of recording.
pub struct Renderer {
    pub(super) library: Arc<Library>,
    pub(super) stores: Vec<EffectStore>,
    pub(super) simulator: Simulator,
    pub(super) camera: Plan,
    pub(super) shadow: Plan,
    pub(super) uploader: Uploader,
    pub(super) stats: FrameStats,
    /// The id and epoch of the world whose particles the stores hold.
    world: Option<(u32, u32)>,
    slow_frames: SlowFrames,
}

/// Choices for making a [`Renderer`].
#[derive(Debug)]
#[must_use]
pub struct RendererBuilder<'a> {
    device: &'a Device,
    queue: &'a Queue,
    bundle: &'a Bundle,
    target: Target,
    only: Option<Vec<Handle<Effect>>>,
    trusted: bool,
}

impl RendererBuilder<'_> {
    /// Loads these effects and no others.
    pub fn only(self, effects: &[Handle<Effect>]) -> Self {
        Self { only: Some(effects.to_vec()), ..self }
    }

    /// Uses [`ShaderTier::SpirV`] if the backend is Vulkan and the device has the feature `PASSTHROUGH_SHADERS`.
    ///
    /// # Safety
    /// The driver gets the bundle's SPIR-V with no check by wgpu. The bundle must be one that fwc
    /// compiled and that nobody untrusted could have replaced: a checksum does not prove that.
    pub unsafe fn trusted(self) -> Self {
        Self { trusted: true, ..self }
    }

    /// Creates the pipelines, uploads textures and meshes, and waits while each pipeline runs once.
    ///
    /// # Errors
    /// The device is below WebGPU's default limits, it refuses the target or a shader, or a handle is from another bundle.
    pub fn build(self) -> Result<Renderer, RenderError> {
        let Self { device, queue, bundle, target, only, trusted } = self;
        let limits = device.limits();
        require_limit("max_compute_workgroup_size_x", WORKGROUP, limits.max_compute_workgroup_size_x)?;
        require_limit("max_storage_buffers_per_shader_stage", 5u32, limits.max_storage_buffers_per_shader_stage)?;
        require_limit("max_storage_buffer_binding_size", MOST_PARTICLE_BYTES, limits.max_storage_buffer_binding_size)?;
        // GL has the feature too, but takes no SPIR-V.
        let passes_through = device.adapter_info().backend == wgpu::Backend::Vulkan
            && device.features().contains(wgpu::Features::PASSTHROUGH_SHADERS);
        let tier = if trusted && passes_through { ShaderTier::SpirV } else { ShaderTier::Wgsl };
        let mut handles = only.unwrap_or_else(|| bundle.handles::<Effect>().collect());
        handles.sort_unstable_by_key(|handle| handle.index());
        handles.dedup();

        // SAFETY: the tier is SPIR-V only if the caller of `trusted` vouched for the bundle.
        let library = catching(device, || unsafe { Library::load(device, queue, bundle, &handles, target, tier) })??;
        let renderer = catching(device, || {
            let mut renderer = Renderer::with(Arc::new(library));
            renderer.stats.pipelines_created = renderer.library.pipelines_created;
            renderer.warm_up(queue);
            renderer
        })?;
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(renderer)
    }
}

/// Turns wgpu's complaints into an error. In a browser they come later, and go to the device's handler.
fn catching<T>(device: &Device, work: impl FnOnce() -> T) -> Result<T, RenderError> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let made = work();
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(Some(error)) => Err(RenderError::Device(error.to_string())),
        _ => Ok(made),
    }
}

impl Renderer {
    /// Loads every effect of a bundle from its WGSL, which wgpu checks. This is safe with anyone's bundle.
    ///
    /// # Errors
    /// Those of [`RendererBuilder::build`].
    pub fn new(device: &Device, queue: &Queue, bundle: &Bundle, target: &Target) -> Result<Self, RenderError> {
        Self::builder(device, queue, bundle, target).build()
    }

    /// Loads every effect of a bundle, from its SPIR-V where the device can take that.
    ///
    /// # Errors
    /// Those of [`RendererBuilder::build`].
    ///
    /// # Safety
    /// That of [`RendererBuilder::trusted`].
    pub unsafe fn new_trusted(
        device: &Device,
        queue: &Queue,
        bundle: &Bundle,
        target: &Target,
    ) -> Result<Self, RenderError> {
        // SAFETY: the caller makes the same promise.
        unsafe { Self::builder(device, queue, bundle, target).trusted() }.build()
    }

    /// Starts making a renderer with more choices.
    pub fn builder<'a>(
        device: &'a Device,
        queue: &'a Queue,
        bundle: &'a Bundle,
        target: &Target,
    ) -> RendererBuilder<'a> {
        RendererBuilder { device, queue, bundle, target: *target, only: None, trusted: false }
    }

    /// A renderer for another world, with the same pipelines, textures and meshes. It allocates buffers only.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self::with(self.library.clone())
    }

    fn with(library: Arc<Library>) -> Self {
        Self {
            stores: library.effects.iter().map(|effect| EffectStore::new(&library, effect, 1)).collect(),
            simulator: Simulator::new(&library),
            camera: Plan::new(&library, Pass::Color),
            shadow: Plan::new(&library, Pass::Shadow),
            uploader: Uploader::new(&library.device),
            stats: FrameStats::default(),
            world: None,
            slow_frames: SlowFrames::new(),
            library,
        }
    }

    /// The form in which its shaders reached the driver.
    pub fn tier(&self) -> ShaderTier {
        self.library.tier
    }

    /// Starts a frame, and records every step that the world has taken since the last call. Given another
    /// world than last time, it forgets the particles of the old one: use [`Renderer::sibling`] to show both.
    ///
    /// # Errors
    /// The world has an instance of an effect that was not loaded.
    pub fn simulate(&mut self, world: &mut World, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        let library = &*self.library;
        library.check(&world.pools)?;
        let (instances, shed_instances) = (world.instance_count() as u32, world.shed_count() as u32);
        self.stats = FrameStats { frame: self.stats.frame + 1, instances, shed_instances, ..FrameStats::default() };
        self.camera.clear();
        self.shadow.clear();
        if self.world.replace((world.id, world.epoch)).is_some_and(|last| last != (world.id, world.epoch)) {
            self.stores.iter().for_each(|store| store.clear(encoder));
            encoder.clear_buffer(&self.simulator.totals.buffer, 0, None);
        }
        for pool in &mut world.pools {
            if let Some(index) = library.position(pool.handle) {
                let (effect, store) = (&library.effects[index], &mut self.stores[index]);
                store.grow(library, effect, pool.slots.len() as u32, encoder, &mut self.stats);
                pool.work.sort();
                self.simulator.add(effect, store, &pool.work);
            }
        }
        world.finish_work();
        self.simulator.run(library, &mut self.uploader, encoder, &mut self.stats);
        self.simulator.totals.read_back(encoder);
        self.uploader.finish(encoder);
        Ok(())
    }

    /// Culls and sorts for a camera, ready for [`Renderer::draw`]. For several cameras, prepare and draw each in turn.
    ///
    /// # Errors
    /// The world is not the one last simulated or has an effect that was not loaded, or the view cannot be used.
    pub fn prepare(&mut self, world: &World, view: &View, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        if let Some(depth) = view.scene_depth {
            depth::check(
                depth,
                self.library.target.samples,
                "the scene's depth must be a depth texture with TEXTURE_BINDING and the target's samples",
            )?;
        }
        if let Some(map) = view.shadow_map {
            depth::check(map, 1, "a shadow map must be a depth texture with TEXTURE_BINDING and one sample")?;
        }
        self.plan(Pass::Color, world, *view, encoder)
    }

    /// Draws what was last prepared, in a pass that matches the [`Target`]. It sets the pass's pipeline,
    /// bind groups 0 to 2, index buffer and first vertex buffer.
    pub fn draw(&self, pass: &mut RenderPass) {
        self.camera.draw(&self.library, pass);
    }

    /// Culls shadow casters for a light's view, ready for [`Renderer::draw_shadows`]. It leaves what
    /// [`Renderer::prepare`] made. For several cascades, prepare and draw each in turn.
    ///
    /// # Errors
    /// Those of [`Renderer::prepare`].
    pub fn prepare_shadows(
        &mut self,
        world: &World,
        light: &View,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        let mut light = *light;
        (light.scene_depth, light.shadow_map) = (None, None);
        self.plan(Pass::Shadow, world, light, encoder)
    }

    /// Draws the shadow casters last prepared, in a depth-only pass of the format given to [`Target::shadows`].
    pub fn draw_shadows(&self, pass: &mut RenderPass) {
        self.shadow.draw(&self.library, pass);
    }

    fn plan(&mut self, pass: Pass, world: &World, view: View, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        let (library, tier) = (&*self.library, &world.budget.tier);
        if self.world.is_none_or(|(id, _)| id != world.id) {
            return Err(RenderError::OtherWorld);
        }
        library.check(&world.pools)?;
        view.check()?;
        let camera = Camera {
            view: view.limited_to(tier),
            frustum: view.frustum(),
            sorting: tier.sorting && pass == Pass::Color,
        };
        let plan = if pass == Pass::Color { &mut self.camera } else { &mut self.shadow };
        plan.clear();
        for pool in world.pools.iter().filter(|pool| pool.len() > 0 && (pass == Pass::Color || tier.shadows)) {
            if let Some(index) = library.position(pool.handle) {
                plan.add_pool(library, index, &mut self.stores[index], pool, &camera, &mut self.stats);
            }
        }
        plan.finish(library, &camera.view, &mut self.uploader, encoder, &mut self.stats);
        self.uploader.finish(encoder);
        Ok(())
    }

    /// The counts of the present frame so far, or of loading before the first.
    pub fn stats(&self) -> FrameStats {
        let particle_bytes = self.stores.iter().map(EffectStore::bytes).sum();
        self.simulator.totals.fill_in(FrameStats { particle_bytes, ..self.stats })
    }

    /// Tells the renderer how many seconds the present frame took, so that it can keep the slowest.
    pub fn record_frame_time(&mut self, time: f64) {
        self.slow_frames.offer(time, self.stats());
    }

    /// The 16 slowest frames that were recorded, slowest first, with their counts.
    pub fn slowest_frames(&self) -> &[SlowFrame] {
        &self.slow_frames.0
    }

    /// Starts the list of slowest frames afresh.
    pub fn forget_slowest_frames(&mut self) {
        self.slow_frames.0.clear();
    }

    /// An emitter's slots, for tests to read back.
    #[doc(hidden)]
    pub fn particle_buffer(&self, emitter: crate::effects::Emitter) -> Option<&wgpu::Buffer> {
        Some(&self.stores[self.library.position(emitter.effect)?].emitters[emitter.index as usize].particles)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("tier", &self.tier()).field("stats", &self.stats()).finish_non_exhaustive()
    }
}
