//! The renderer that the host calls.

use std::sync::Arc;

use wgpu::{CommandEncoder, Device, Queue, RenderPass};

use super::cpu::CpuParticles;
use super::error::catching;
use super::gpu::GpuParticles;
use super::library::Library;
use super::plan::{Camera, Pass, Plan};
use super::stats::SlowFrames;
use super::upload::{Recorder, Uploader};
use super::{FrameStats, RenderError, RenderTarget, RendererBuilder, ShaderTier, SlowFrame, View, depth};
use crate::Bundle;
use crate::effects::World;
use crate::effects::cpu::Simulation;

/// Holds one world's particles, moves them, and draws them in the host's passes.
///
/// Making one creates every pipeline and runs it once; none is created later. A frame allocates in
/// fwc's own code only when it needs more room than any frame before it. Every encoder that it records
/// into must be submitted, in the order of recording.
pub struct Renderer {
    pub(super) library: Arc<Library>,
    pub(super) particles: Particles,
    pub(super) camera: Plan,
    pub(super) shadow: Plan,
    pub(super) uploader: Uploader,
    pub(super) stats: FrameStats,
    /// The id of the world that was last simulated.
    world: Option<u32>,
    slow_frames: SlowFrames,
}

/// Where a world's particles are kept and moved.
pub(super) enum Particles {
    Gpu(GpuParticles),
    Cpu(CpuParticles),
}

impl Renderer {
    /// Loads every effect of a bundle from its WGSL, which wgpu checks. This is safe with anyone's bundle.
    ///
    /// # Errors
    /// Those of [`RendererBuilder::build`].
    pub fn new(device: &Device, queue: &Queue, bundle: &Bundle, target: &RenderTarget) -> Result<Self, RenderError> {
        Self::builder(device, queue, bundle, target).build()
    }

    /// Starts making a renderer with more choices.
    pub fn builder<'a>(
        device: &'a Device,
        queue: &'a Queue,
        bundle: &'a Bundle,
        target: &RenderTarget,
    ) -> RendererBuilder<'a> {
        RendererBuilder::new(device, queue, bundle, *target)
    }

    /// A renderer for another world, with the same pipelines, textures and meshes. It allocates buffers only.
    #[must_use]
    pub fn sibling(&self) -> Self {
        let particles = match &self.particles {
            Particles::Gpu(gpu) => Particles::Gpu(GpuParticles::new(&self.library, gpu.kernels.clone())),
            Particles::Cpu(cpu) => Particles::Cpu(CpuParticles::new(cpu.simulation.sibling())),
        };
        Self::with(self.library.clone(), particles)
    }

    pub(super) fn with(library: Arc<Library>, particles: Particles) -> Self {
        Self {
            particles,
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
    pub fn shader_tier(&self) -> ShaderTier {
        self.library.tier
    }

    /// Why it fell back to moving particles on the CPU, if it did. It is worth a line in the game's log.
    pub fn fallback_reason(&self) -> Option<&str> {
        self.library.fallback_reason.as_deref()
    }

    /// What moves its particles, if the CPU does. To use the host's threads, call [`Simulation::step_with`]
    /// on it before [`Renderer::simulate`].
    pub fn cpu_simulation(&mut self) -> Option<&mut Simulation> {
        match &mut self.particles {
            Particles::Gpu(_) => None,
            Particles::Cpu(cpu) => Some(&mut cpu.simulation),
        }
    }

    /// Starts a frame, and records every step that the world has taken since the last call. Given another
    /// world than last time, it forgets the particles of the old one: use [`Renderer::sibling`] to show both.
    ///
    /// # Errors
    /// The world has an instance of an effect that was not loaded, or the device is lost or out of memory.
    pub fn simulate(&mut self, world: &mut World, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        let library = &*self.library;
        library.check(&world.pools)?;
        let (instances, shed_instances) = (world.instance_count() as u32, world.shed_count() as u32);
        self.stats = FrameStats { frame: self.stats.frame + 1, instances, shed_instances, ..FrameStats::default() };
        self.camera.clear();
        self.shadow.clear();
        self.world = Some(world.id);
        let mut recorder = Recorder { encoder, uploader: &mut self.uploader, stats: &mut self.stats };
        catching(&library.device, || {
            match &mut self.particles {
                Particles::Gpu(gpu) => gpu.simulate(library, world, &mut recorder),
                Particles::Cpu(cpu) => cpu.simulate(world)?,
            }
            recorder.finish()
        })
    }

    /// Culls and sorts for a camera, ready for [`Renderer::draw`]. For several cameras, prepare and draw each in turn.
    ///
    /// # Errors
    /// The world is not the one last simulated or has an effect that was not loaded, the view cannot be used, or
    /// the device is lost or out of memory. Nothing is then drawn.
    pub fn prepare(&mut self, world: &World, view: &View, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        self.plan(Pass::Color, world, *view, encoder)
    }

    /// Draws what was last prepared, in a pass that matches the [`RenderTarget`]. It sets the pass's pipeline,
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
        light.scene_depth = None;
        light.shadow_map = None;
        self.plan(Pass::Shadow, world, light, encoder)
    }

    /// Draws the shadow casters last prepared, in a depth-only pass of the format given to [`RenderTarget::shadows`].
    pub fn draw_shadows(&self, pass: &mut RenderPass) {
        self.shadow.draw(&self.library, pass);
    }

    fn plan(&mut self, pass: Pass, world: &World, view: View, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        let (library, tier) = (&*self.library, &world.budget.tier);
        let plan = if pass == Pass::Color { &mut self.camera } else { &mut self.shadow };
        plan.clear();
        if self.world != Some(world.id) {
            return Err(RenderError::OtherWorld);
        }
        library.check(&world.pools)?;
        view.check()?;
        depth::check(&view, library)?;
        let camera = Camera {
            view: view.limited_to(tier),
            frustum: view.frustum(),
            sorting: tier.sorting && pass == Pass::Color,
        };
        let mut recorder = Recorder { encoder, uploader: &mut self.uploader, stats: &mut self.stats };
        let planned = catching(&library.device, || {
            if pass == Pass::Color || tier.shadows {
                plan.add_world(library, &mut self.particles, world, &camera, recorder.stats);
            }
            let planned = plan.finish(library, &camera.view, &mut recorder);
            recorder.finish().and(planned)
        });
        planned.inspect_err(|_| plan.abandon())
    }

    /// The counts of the present frame so far, or of loading before the first. Allocates nothing.
    pub fn stats(&self) -> FrameStats {
        match &self.particles {
            Particles::Gpu(gpu) => gpu.fill_in(self.stats),
            Particles::Cpu(cpu) => cpu.fill_in(self.stats),
        }
    }

    /// Tells the renderer how many seconds the present frame took, so that it can keep the slowest. Allocates nothing.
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

    /// An emitter's slots on the GPU, for tests to read back.
    #[doc(hidden)]
    pub fn particle_buffer(&self, emitter: crate::effects::Emitter) -> Option<&wgpu::Buffer> {
        let Particles::Gpu(gpu) = &self.particles else { return None };
        Some(&gpu.stores[self.library.position(emitter.effect)?].emitters[emitter.index as usize].particles)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer")
            .field("shader_tier", &self.shader_tier())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
