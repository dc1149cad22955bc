//! Making a renderer.

use std::sync::Arc;

use wgpu::{Device, PipelineCache, Queue};

use super::cpu::CpuParticles;
use super::error::Errors;
use super::gpu::{self, GpuParticles, Kernels};
use super::layouts::Fetch;
use super::library::Library;
use super::loader::{Loader, load_target};
use super::pipelines::PipelineStore;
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
    cache: Option<&'a PipelineCache>,
    earlier: Option<&'a Renderer>,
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
        Self {
            device,
            queue,
            bundle,
            target,
            only: None,
            trusted: false,
            processor: Processor::Gpu,
            cache: None,
            earlier: None,
        }
    }

    /// Loads these effects and no others. [`Renderer::loader`] can load more later.
    pub fn only(self, effects: &[Handle<Effect>]) -> Self {
        Self { only: Some(effects.to_vec()), ..self }
    }

    /// Creates every pipeline through this cache, which is of the same device. Save its data to make the next start quicker.
    pub fn pipeline_cache(self, cache: &'a PipelineCache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Takes the pipelines that an earlier renderer has, wherever an effect needs an equal one. After a hot reload, only
    /// changed shaders are then compiled. It does nothing if the two differ in device, shader tier or processor.
    pub fn reusing(self, earlier: &'a Renderer) -> Self {
        Self { earlier: Some(earlier), ..self }
    }

    /// Uses [`ShaderTier::SpirV`] if the backend is Vulkan, the device has the feature `PASSTHROUGH_SHADERS`,
    /// particles move on the GPU, and the bundle was not built for the web.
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
    /// In a browser, use [`build_async`](Self::build_async).
    ///
    /// # Errors
    /// The device is lost, cannot simulate particles, or refuses the target or a shader; the kernels are
    /// needed and do not match the bundle; or a handle is from another bundle.
    pub fn build(self) -> Result<Renderer, RenderError> {
        self.choose()
    }

    /// As [`build`](Self::build), and also waits for WebGPU to accept the pipelines, which it does only after a call has
    /// returned. A refusal is then this call's error and not a later frame's, so [`cpu_fallback`](Self::cpu_fallback) can
    /// act on it. On every other backend the two calls are the same.
    ///
    /// # Errors
    /// Those of [`build`](Self::build).
    pub async fn build_async(self) -> Result<Renderer, RenderError> {
        let accepted = async |renderer: Renderer| renderer.library().errors.settle().await.map(|()| renderer);
        let first = self.choose()?;
        let is_on_gpu = first.library().kernels.is_some();
        match (accepted(first).await, self.processor) {
            (Err(error @ RenderError::Device(_)), Processor::Either(kernels)) if is_on_gpu => {
                accepted(self.on_cpu(kernels, Some(error))?).await
            }
            (result, _) => result,
        }
    }

    fn choose(&self) -> Result<Renderer, RenderError> {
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
        let has_spirv = self.bundle.shared::<Effect>().is_none_or(|shared| shared.has_spirv());
        let tier = if self.trusted && passes_through && has_spirv { ShaderTier::SpirV } else { ShaderTier::Wgsl };
        // SAFETY: the tier is SPIR-V only if the caller of `trusted` vouched for the bundle.
        let library = unsafe { self.library(Fetch::Buffers, tier) }?;
        let kernels = Arc::new(library.errors.catching(|| Ok(Kernels::new(&library)))?);
        self.finish(Library { kernels: Some(kernels.clone()), ..library }, |library| {
            Particles::Gpu(Box::new(GpuParticles::new(library, kernels)))
        })
    }

    fn on_cpu(&self, kernels: &[Kernel], reason: Option<RenderError>) -> Result<Renderer, RenderError> {
        let simulation = Simulation::new(self.bundle, kernels)?;
        // SAFETY: wgpu checks the WGSL tier.
        let library = unsafe { self.library(Fetch::Texture, ShaderTier::Wgsl) }?;
        let library = Library { fallback_reason: reason.map(|error| error.to_string()), ..library };
        self.finish(library, |_| Particles::Cpu(Box::new(CpuParticles::new(simulation))))
    }

    /// # Safety
    /// With [`ShaderTier::SpirV`], the bundle must be as the compiler wrote it.
    unsafe fn library(&self, fetch: Fetch, tier: ShaderTier) -> Result<Library, RenderError> {
        let earlier = self.earlier.map(Renderer::library).filter(|earlier| earlier.errors.is_sound());
        let earlier =
            earlier.filter(|earlier| (&earlier.device, earlier.fetch, earlier.tier) == (self.device, fetch, tier));
        let pipelines = PipelineStore::new(self.cache.cloned(), earlier.map(|earlier| &earlier.pipelines));
        let errors = Errors::new(self.device);
        errors.catching(|| {
            // SAFETY: the caller makes the same promise.
            Ok(unsafe { Library::new(&errors, self.queue, self.bundle, fetch, tier, pipelines) })
        })
    }

    fn finish(&self, library: Library, particles: impl FnOnce(&Library) -> Particles) -> Result<Renderer, RenderError> {
        let library = Arc::new(library);
        let target = load_target(&library, self.target)?;
        let renderer = library.errors.catching(|| Ok(Renderer::with(library.clone(), &target, particles(&library))))?;
        let effects = self.only.clone().unwrap_or_else(|| self.bundle.handles().collect());
        let loader = Loader::new(&library, &effects)?;
        // The GPU runs each effect while the next one loads.
        while loader.load_next()?.is_some() {
            renderer.warm_up()?;
        }
        // WebGL cannot wait, and says so with an error. The warm-up still comes before the first frame.
        _ = self.device.poll(wgpu::PollType::wait_indefinitely());
        Ok(renderer)
    }
}
