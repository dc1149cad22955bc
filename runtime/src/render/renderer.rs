//! The renderer that the host calls.

use std::sync::Arc;

use wgpu::{CommandEncoder, Device, Queue, RenderPass};

use super::cpu::CpuParticles;
use super::gpu::GpuParticles;
use super::library::Library;
use super::loader::{Loader, load_target};
use super::plan::{Camera, Pass, instance_depths};
use super::stats::SlowFrames;
use super::target::TargetPipelines;
use super::upload::{Recorder, Uploader, submit};
use super::warm::warm_up_loaded;
use super::{FrameStats, RenderError, RenderTarget, RendererBuilder, ShaderTier, SlowFrame, View, ViewPlan, scene};
use crate::effects::cpu::Simulation;
use crate::effects::frustum::Frustum;
use crate::effects::{Effect, Frame, ParticleEvent, World};
use crate::{Bundle, Handle};

/// Holds one world's particles, moves them, and draws them in the host's passes.
///
/// Loading an effect creates all its pipelines and runs each once; no frame creates any. After loading, a frame allocates in
/// fwc's own code only when it needs more room than any frame before it. Every encoder that it records
/// into must be submitted, in the order of recording.
pub struct Renderer {
    library: Arc<Library>,
    frame: FrameState,
    camera: ViewPlan,
    shadow: ViewPlan,
    events: Vec<ParticleEvent>,
    slow_frames: SlowFrames,
    /// How many pipelines the library had created when the present frame began.
    earlier_pipelines: u32,
}

/// What all of a renderer's plans are prepared from.
struct FrameState {
    particles: Particles,
    uploader: Uploader,
    stats: FrameStats,
    /// The id of the world that was last simulated.
    world: Option<u32>,
}

/// Where a world's particles are kept and moved.
pub(super) enum Particles {
    Gpu(Box<GpuParticles>),
    Cpu(Box<CpuParticles>),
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
        let particles = match &self.frame.particles {
            Particles::Gpu(gpu) => Particles::Gpu(Box::new(GpuParticles::new(&self.library, gpu.kernels.clone()))),
            Particles::Cpu(cpu) => Particles::Cpu(Box::new(CpuParticles::new(cpu.simulation.sibling()))),
        };
        Self::with(self.library.clone(), &self.camera.pipelines, particles)
    }

    pub(super) fn with(library: Arc<Library>, pipelines: &Arc<TargetPipelines>, particles: Particles) -> Self {
        let uploader = Uploader::new(&library.device);
        Self {
            frame: FrameState { particles, uploader, stats: FrameStats::default(), world: None },
            camera: ViewPlan::new(&library, pipelines, Pass::Color),
            shadow: ViewPlan::new(&library, pipelines, Pass::Shadow),
            events: Vec::new(),
            slow_frames: SlowFrames::new(),
            earlier_pipelines: library.pipelines.created(),
            library,
        }
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    /// A loader for more effects of the renderer's bundle, in this order. Nothing is loaded until you run it.
    ///
    /// # Errors
    /// A handle is from another bundle.
    pub fn loader(&self, effects: &[Handle<Effect>]) -> Result<Loader, RenderError> {
        Loader::new(&self.library, effects)
    }

    /// Whether an effect can be played. Allocates nothing.
    pub fn is_loaded(&self, effect: Handle<Effect>) -> bool {
        self.library.position(effect).is_some()
    }

    /// Submits one run of each pipeline that a [`Loader`] has made since the last call, so that the driver finishes
    /// compiling it. [`Renderer::simulate`] does this too, so only a loading screen that simulates nothing needs to
    /// call it. It allocates if there is such a pipeline, and does not wait for the GPU.
    ///
    /// # Errors
    /// The device is lost or out of memory.
    pub fn warm_up(&self) -> Result<(), RenderError> {
        warm_up_loaded(&self.library)
    }

    /// Takes over the particles of a renderer of an earlier bundle, after [`World::reload`]. Those of effects that have
    /// changed are dropped, and so are all of them if `old` is on another device or moves particles on another processor.
    /// Submit the encoders that `old` has recorded into first. It allocates.
    ///
    /// # Errors
    /// The device is lost or out of memory.
    pub fn adopt_particles(&mut self, mut old: Self) -> Result<(), RenderError> {
        if old.library.device != self.library.device {
            return Ok(());
        }
        let library = &*self.library;
        match (&mut self.frame.particles, &mut old.frame.particles) {
            (Particles::Cpu(cpu), Particles::Cpu(old)) => cpu.adopt(old),
            (Particles::Gpu(gpu), Particles::Gpu(old_gpu)) => submit(library, |recorder| {
                gpu.adopt(library, old_gpu, &old.library, recorder);
                Ok(())
            })?,
            _ => {}
        }
        Ok(())
    }

    /// A plan for another view into the renderer's own target. It allocates buffers only.
    pub fn view_plan(&self) -> ViewPlan {
        ViewPlan::new(&self.library, &self.camera.pipelines, Pass::Color)
    }

    /// A plan for a light's view, such as one shadow cascade. It holds only the shadow casters, and is drawn in a
    /// depth-only pass of the format given to [`RenderTarget::shadows`]. It allocates buffers only.
    pub fn shadow_plan(&self) -> ViewPlan {
        ViewPlan::new(&self.library, &self.camera.pipelines, Pass::Shadow)
    }

    /// A plan for a view into a target of another format or sample count. The first time for each target, it creates
    /// pipelines and runs each once, so call it while loading. Effects that are loaded later get theirs as they load.
    ///
    /// # Errors
    /// The device is lost, or refuses the target.
    pub fn view_plan_for(&self, target: &RenderTarget) -> Result<ViewPlan, RenderError> {
        let own = self.camera.pipelines.target;
        let is_own = RenderTarget { shadow: own.shadow, ..*target } == own;
        let target = if is_own { own } else { RenderTarget { shadow: None, ..*target } };
        Ok(ViewPlan::new(&self.library, &load_target(&self.library, target)?, Pass::Color))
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
        match &mut self.frame.particles {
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
        self.library.check(&world.pools)?;
        let result = self.start_frame(world, encoder);
        world.finish_work();
        result
    }

    /// As [`Renderer::simulate`], for a frame that was taken from a world. Then prepare each view with `&frame`.
    ///
    /// # Errors
    /// Those of [`Renderer::simulate`].
    pub fn simulate_frame(&mut self, frame: &Frame, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        self.library.check(&frame.pools)?;
        self.start_frame(frame, encoder)
    }

    fn start_frame(&mut self, world: &World, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        self.warm_up()?;
        let library = &*self.library;
        self.earlier_pipelines = library.pipelines.created();
        let (instances, shed_instances) = (world.instance_count() as u32, world.shed_count() as u32);
        let frame = &mut self.frame;
        frame.stats = FrameStats { frame: frame.stats.frame + 1, instances, shed_instances, ..FrameStats::default() };
        frame.world = Some(world.id);
        self.camera.clear();
        self.shadow.clear();
        self.events.clear();
        let mut recorder = Recorder { encoder, uploader: &mut frame.uploader, stats: &mut frame.stats };
        library.errors.catching(|| {
            match &mut frame.particles {
                Particles::Gpu(gpu) => gpu.simulate(library, world, &mut self.events, &mut recorder),
                Particles::Cpu(cpu) => cpu.simulate(world, &mut self.events, recorder.stats)?,
            }
            recorder.finish()
        })
    }

    /// The collisions and deaths that the last [`Renderer::simulate`] collected, of the emitters that `report` them.
    /// Nothing waits for the GPU, so its events arrive a few frames after they happened.
    pub fn particle_events(&self) -> &[ParticleEvent] {
        &self.events
    }

    /// Culls and sorts for a camera, ready for [`Renderer::draw`]. For several cameras, prepare and draw each in turn.
    ///
    /// # Errors
    /// The world is not the one last simulated or has an effect that was not loaded, the view cannot be used, or
    /// the device is lost or out of memory. Nothing is then drawn.
    pub fn prepare(&mut self, world: &World, view: &View, encoder: &mut CommandEncoder) -> Result<(), RenderError> {
        self.frame.prepare(&mut self.camera, world, *view, encoder)
    }

    /// As [`Renderer::prepare`], but fills a plan that you hold. Draw it before the next [`Renderer::simulate`].
    ///
    /// # Errors
    /// Those of [`Renderer::prepare`], or the plan was made by a renderer that is neither this one nor a sibling.
    pub fn prepare_into(
        &mut self,
        plan: &mut ViewPlan,
        world: &World,
        view: &View,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        self.check_plan(plan)?;
        self.frame.prepare(plan, world, *view, encoder)
    }

    /// The depth of each instance that a view shows, in metres in front of the camera and in no order. They are the very
    /// depths that its [`DrawCall`](super::DrawCall)s will have, for an engine that sorts before it can prepare.
    /// Allocates nothing.
    pub fn instance_depths(&self, world: &World, view: &View) -> impl Iterator<Item = f32> {
        instance_depths(&self.library, world, view)
    }

    /// Makes the buffers that a plan needs to draw as many instances as the world has [reserved](World::reserve), which
    /// the first frames to show them would otherwise make. Call it after [`Renderer::simulate`]. The sizes are those of
    /// the [`View::scene_depth`] and [`View::scene_color`] that the plan will be given, in pixels.
    ///
    /// # Errors
    /// The plan was made by another renderer, or the device is lost, out of memory or refuses a size.
    pub fn reserve_plan(
        &mut self,
        plan: &mut ViewPlan,
        world: &World,
        depth_size: Option<[u32; 2]>,
        color_size: Option<[u32; 2]>,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        self.check_plan(plan)?;
        let FrameState { particles, uploader, stats, .. } = &mut self.frame;
        let mut recorder = Recorder { encoder, uploader, stats };
        let reserved = self.library.errors.catching(|| {
            recorder.uploader.reserve();
            if let Particles::Gpu(gpu) = particles {
                gpu.reserve_steps(world, &mut recorder);
            }
            plan.reserve(particles, world, &mut recorder);
            plan.reserve_scene(depth_size, color_size, &mut recorder);
            recorder.finish()
        });
        if reserved.is_err() {
            plan.abandon();
        }
        reserved
    }

    fn check_plan(&self, plan: &mut ViewPlan) -> Result<(), RenderError> {
        if !Arc::ptr_eq(&plan.library, &self.library) {
            plan.clear();
            return Err(RenderError::InvalidView("the plan was made by another renderer"));
        }
        Ok(())
    }

    /// Draws what was last prepared, in a pass that matches the [`RenderTarget`]. It sets the pass's pipeline,
    /// bind groups 0 to 2, index buffer and first vertex buffer.
    pub fn draw(&self, pass: &mut RenderPass) {
        self.camera.draw(pass);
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
        self.frame.prepare(&mut self.shadow, world, *light, encoder)
    }

    /// Draws the shadow casters last prepared, in a depth-only pass of the format given to [`RenderTarget::shadows`].
    pub fn draw_shadows(&self, pass: &mut RenderPass) {
        self.shadow.draw(pass);
    }

    /// The counts of the present frame so far, or of loading before the first. Allocates nothing.
    pub fn stats(&self) -> FrameStats {
        let pipelines_created = self.library.pipelines.created() - self.earlier_pipelines;
        let stats = FrameStats { pipelines_created, ..self.frame.stats };
        match &self.frame.particles {
            Particles::Gpu(gpu) => gpu.fill_in(stats),
            Particles::Cpu(cpu) => cpu.fill_in(stats),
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
        let Particles::Gpu(gpu) = &self.frame.particles else { return None };
        Some(&gpu.store(self.library.position(emitter.effect)?)?.emitters[emitter.index as usize].particles)
    }
}

impl FrameState {
    fn prepare(
        &mut self,
        plan: &mut ViewPlan,
        world: &World,
        mut view: View,
        encoder: &mut CommandEncoder,
    ) -> Result<(), RenderError> {
        let (library, tier, is_color) = (plan.library.clone(), &world.budget.tier, plan.pass == Pass::Color);
        plan.clear();
        if self.world != Some(world.id) {
            return Err(RenderError::OtherWorld);
        }
        library.check(&world.pools)?;
        if !is_color {
            view.scene_depth = None;
            view.cascades = Default::default();
            view.scene_color = None;
        }
        view.check()?;
        scene::check(&view, &plan.pipelines)?;
        let frustum = Frustum::new(view.clip_from_world());
        let camera = Camera { view: view.limited_to(tier), frustum, sorting: tier.sorting && is_color };
        let mut recorder = Recorder { encoder, uploader: &mut self.uploader, stats: &mut self.stats };
        let planned = library.errors.catching(|| {
            if is_color || tier.shadows {
                plan.add_world(&mut self.particles, world, &camera, recorder.stats);
            }
            let planned = plan.finish(&camera.view, &mut recorder);
            recorder.finish().and(planned)
        });
        if planned.is_err() {
            plan.abandon();
        }
        if let (Particles::Gpu(gpu), Some(depth)) = (&mut self.particles, &plan.depth.copy)
            && plan.has_depth_copy
            && view.collides
        {
            gpu.collide_with(&plan.views[0], depth);
        }
        planned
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
