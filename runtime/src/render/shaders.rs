//! From a bundle's stored shaders to wgpu's modules, in either tier.

use std::collections::HashMap;

use wgpu::ShaderModule;

use super::RenderError;
use super::layouts::Fetch;
use super::library::Library;
use crate::effects::Effect;
use crate::effects::format::ArchivedSharedRecord;

/// The form in which shaders reach the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShaderTier {
    /// The bundle's SPIR-V goes to Vulkan untouched and unchecked.
    SpirV,
    /// wgpu checks the bundle's WGSL and translates it while loading.
    Wgsl,
}

/// Makes a library's shader modules. They are kept only while one effect loads, since its pipelines do not need them after.
pub(super) struct Shaders<'a> {
    library: &'a Library,
    /// By shader and entry point. One module of WGSL has all of a shader's entry points.
    modules: HashMap<(u32, Option<&'static str>), ShaderModule>,
}

impl<'a> Shaders<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self { library, modules: HashMap::new() }
    }

    /// Equal for equal shaders, in any bundle.
    pub fn identity(&self, shader: u32) -> u64 {
        self.stored().shaders[shader as usize].id.to_native()
    }

    pub fn module(&mut self, shader: u32, entry: &'static str) -> Result<ShaderModule, RenderError> {
        let key = (shader, (self.library.tier == ShaderTier::SpirV).then_some(entry));
        if let Some(module) = self.modules.get(&key) {
            return Ok(module.clone());
        }
        let module = match self.library.tier {
            ShaderTier::SpirV => self.spirv_module(shader, entry),
            ShaderTier::Wgsl => self.wgsl_module(shader),
        };
        let module = module.ok_or_else(|| RenderError::Device("a shader in the bundle is damaged".into()))?;
        self.modules.insert(key, module.clone());
        Ok(module)
    }

    fn stored(&self) -> &'a ArchivedSharedRecord {
        self.library.bundle.shared::<Effect>().expect("only an effect has shaders")
    }

    fn wgsl_module(&self, shader: u32) -> Option<ShaderModule> {
        let record = &self.stored().shaders[shader as usize];
        let pieces = match (self.library.fetch, record.portable_wgsl.as_ref()) {
            (Fetch::Texture, Some(portable)) => portable,
            _ => &record.wgsl,
        };
        let source = wgpu::ShaderSource::Wgsl(self.stored().wgsl(pieces)?.into());
        Some(self.library.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("fwc"), source }))
    }

    fn spirv_module(&self, shader: u32, entry: &'static str) -> Option<ShaderModule> {
        let record = self.stored().shaders[shader as usize].entries.iter().find(|found| found.name == entry)?;
        let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            label: Some(entry),
            // Only Metal reads the workgroup size.
            entry_points: vec![wgpu::PassthroughShaderEntryPoint { name: entry.into(), workgroup_size: (0, 0, 0) }]
                .into(),
            spirv: Some(self.stored().spirv(*record.spirv.as_ref()?)?.into()),
            ..Default::default()
        };
        // SAFETY: the caller of `Library::new` vouches that this is the compiler's SPIR-V, which naga validated
        // and gave bounds checks, and which was written for these layouts.
        Some(unsafe { self.library.device.create_shader_module_passthrough(descriptor) })
    }
}
