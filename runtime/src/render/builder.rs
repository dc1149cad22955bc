//! Making a renderer.

use std::sync::Arc;

use wgpu::{Device, Queue};

use super::cpu::CpuParticles;
use super::error::catching;
use super::gpu::{self, GpuParticles, Kernels};
use super::layouts::Fetch;
use super::library::{Library, Loader};
use super::renderer::Particles;
use super::{RenderError, RenderTarget, Renderer, ShaderTier};
use crate::effects::Effect;
use crate::effects::cpu::{Kernel, Simulation};
use crate::{Bundle, Handle};

/// Choices for making a [`Renderer`].
#[derive(Debug)]
#[must_use]
pub struct RendererBuilder<'a> {
    device: &'a Device,
    queue: &'a Queue,
    bundle: &'a Bundle,
    target: RenderTarget,
    only: Option<Vec<Handle<Effect>>>,
    trusted: bool,
    processor: Processor<'a>,
}

/// What moves the particles.
#[derive(Clone, Copy, Debug)]
enum Processor<'a> {
    Gpu,
    Either(&'a [Kernel]),
    Cpu(&'a [Kernel]),
}

impl<'a> RendererBuilder<'a> {
    pub(super) fn new(device: &'a Device, queue: &'a Queue, bundle: &'a Bundle, target: RenderTarget) -> Self {
        Self { device, queue, bundle, target, only: None, trusted: false, processor: Processor::Gpu }
    }

    /// Loads these effects and no others.
    pub fn only(self, effects: &[Handle<Effect>]) -> Self {
        Self { only: Some(effects.to_vec()), ..self }
    }

    /// Uses [`ShaderTier::SpirV`] if the backend is Vulkan, the device has the feature `PASSTHROUGH_SHADERS`
    /// and particles move on the GPU.
    ///
    /// # Safety
    /// The driver gets the bundle's SPIR-V with no check by wgpu. The bundle must be one that fwc
    /// compiled and that nobody untrusted could have replaced: a checksum does not prove that.
    pub unsafe fn trusted(self) -> Self {
        Self { trusted: true, ..self }
    }

    /// Moves particles on the CPU, with the `KERNELS` of the generated module, if the device has no compute
    /// shaders or refuses them. WebGL 2's limits are then enough. [`Renderer::fallback_reason`] says why it fell back.
    pub fn cpu_fallback(self, kernels: &'a [Kernel]) -> Self {
        Self { processor: Processor::Either(kernels), ..self }
    }

    /// Moves particles on the CPU, with the `KERNELS` of the generated module, whatever the device can do.
    pub fn cpu_only(self, kernels: &'a [Kernel]) -> Self {
        Self { processor: Processor::Cpu(kernels), ..self }
    }

    /// Creates the pipelines, uploads textures and meshes, and waits while each pipeline runs once. It allocates.
    ///
    /// # Errors
    /// The device is lost, cannot simulate particles, or refuses the target or a shader; the kernels are
    /// needed and do not match the bundle; or a handle is from another bundle.
    pub fn build(self) -> Result<Renderer, RenderError> {
        match self.processor {
            Processor::Gpu => self.on_gpu(),
            Processor::Cpu(kernels) => self.on_cpu(kernels, None),
            Processor::Either(kernels) => self.on_gpu().or_else(|error| match error {
                RenderError::Limit { .. } | RenderError::Device(_) => self.on_cpu(kernels, Some(error)),
                _ => Err(error),
            }),
        }
    }

    fn on_gpu(&self) -> Result<Renderer, RenderError> {
        gpu::check_limits(&self.device.limits())?;
        // GL has the feature too, but takes no SPIR-V.
        let passes_through = self.device.adapter_info().backend == wgpu::Backend::Vulkan
            && self.device.features().contains(wgpu::Features::PASSTHROUGH_SHADERS);
        let tier = if self.trusted && passes_through { ShaderTier::SpirV } else { ShaderTier::Wgsl };
        let (library, kernels) = catching(self.device, || {
            // SAFETY: the tier is SPIR-V only if the caller of `trusted` vouched for the bundle.
            let mut loader = unsafe { self.loader(Fetch::Buffers, tier) };
            let library = loader.library(&self.handles())?;
            let kernels = Kernels::load(&mut loader, &library);
            Ok((Library { pipelines_created: loader.pipelines.created, ..library }, Arc::new(kernels)))
        })?;
        self.finish(library, |library| Particles::Gpu(GpuParticles::new(library, kernels)))
    }

    fn on_cpu(&self, kernels: &[Kernel], reason: Option<RenderError>) -> Result<Renderer, RenderError> {
        let simulation = Simulation::new(self.bundle, kernels)?;
        let library = catching(self.device, || {
            // SAFETY: wgpu checks the WGSL tier.
            unsafe { self.loader(Fetch::Texture, ShaderTier::Wgsl) }.library(&self.handles())
        })?;
        let library = Library { fallback_reason: reason.map(|error| error.to_string()), ..library };
        self.finish(library, |_| Particles::Cpu(CpuParticles::new(simulation)))
    }

    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    unsafe fn loader(&self, fetch: Fetch, tier: ShaderTier) -> Loader<'a> {
        // SAFETY: the caller makes the same promise.
        unsafe { Loader::new(self.device, self.queue, self.bundle, self.target, fetch, tier) }
    }

    /// In the bundle's order.
    fn handles(&self) -> Vec<Handle<Effect>> {
        let mut handles = self.only.clone().unwrap_or_else(|| self.bundle.handles().collect());
        handles.sort_unstable_by_key(|handle| handle.index());
        handles.dedup();
        handles
    }

    fn finish(&self, library: Library, particles: impl FnOnce(&Library) -> Particles) -> Result<Renderer, RenderError> {
        let renderer = catching(self.device, || {
            let particles = particles(&library);
            let mut renderer = Renderer::with(Arc::new(library), particles);
            renderer.stats.pipelines_created = renderer.library.pipelines_created;
            renderer.warm_up(self.queue)?;
            Ok(renderer)
        })?;
        // WebGL cannot wait, and says so with an error. The warm-up still comes before the first frame.
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        Ok(renderer)
    }
}
