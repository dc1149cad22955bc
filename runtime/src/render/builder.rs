//! Making a renderer.

use std::sync::Arc;

use wgpu::{Device, Queue};

use super::cpu::CpuParticles;
use super::error::catching;
use super::gpu::{self, GpuParticles, Kernels};
use super::layouts::Fetch;
use super::library::Library;
use super::pipelines::Pipelines;
use super::renderer::Particles;
use super::target::TargetPipelines;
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
        // SAFETY: the tier is SPIR-V only if the caller of `trusted` vouched for the bundle.
        let library = unsafe { self.library(Fetch::Buffers, tier) }?;
        self.finish(library, |library, pipelines| {
            Particles::Gpu(Box::new(GpuParticles::new(library, Arc::new(Kernels::load(library, pipelines)))))
        })
    }

    fn on_cpu(&self, kernels: &[Kernel], reason: Option<RenderError>) -> Result<Renderer, RenderError> {
        let simulation = Simulation::new(self.bundle, kernels)?;
        // SAFETY: wgpu checks the WGSL tier.
        let library = unsafe { self.library(Fetch::Texture, ShaderTier::Wgsl) }?;
        let library = Library { fallback_reason: reason.map(|error| error.to_string()), ..library };
        self.finish(library, |_, _| Particles::Cpu(Box::new(CpuParticles::new(simulation))))
    }

    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    unsafe fn library(&self, fetch: Fetch, tier: ShaderTier) -> Result<Library, RenderError> {
        // SAFETY: the caller makes the same promise.
        catching(self.device, || unsafe {
            Library::load(self.device, self.queue, self.bundle, &self.handles(), fetch, tier)
        })
    }

    /// In the bundle's order.
    fn handles(&self) -> Vec<Handle<Effect>> {
        let mut handles = self.only.clone().unwrap_or_else(|| self.bundle.handles().collect());
        handles.sort_unstable_by_key(|handle| handle.index());
        handles.dedup();
        handles
    }

    fn finish(
        &self,
        library: Library,
        particles: impl FnOnce(&Library, &mut Pipelines) -> Particles,
    ) -> Result<Renderer, RenderError> {
        let library = Arc::new(library);
        let mut pipelines = Pipelines::new(&library);
        // A pipeline that wgpu has refused must not reach the warm-up, whose error would hide the cause.
        let (for_target, particles) = catching(self.device, || {
            Ok((TargetPipelines::new(&library, &mut pipelines, self.target), particles(&library, &mut pipelines)))
        })?;
        let renderer = catching(self.device, || {
            let mut renderer = Renderer::with(library.clone(), &Arc::new(for_target), particles);
            renderer.warm_up(pipelines.created)?;
            Ok(renderer)
        })?;
        // WebGL cannot wait, and says so with an error. The warm-up still comes before the first frame.
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        Ok(renderer)
    }
}
