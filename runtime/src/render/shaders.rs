//! From a bundle's stored shaders to wgpu's modules, in either tier.

use std::collections::HashMap;

use twox_hash::XxHash3_64;
use wgpu::ShaderModule;

use super::RenderError;
use super::layouts::Fetch;
use super::library::Library;
use crate::effects::Effect;
use crate::effects::format::ArchivedShaderRecord;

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
    records: &'a [ArchivedShaderRecord],
    modules: HashMap<(u32, &'static str), ShaderModule>,
}

impl<'a> Shaders<'a> {
    pub fn new(library: &'a Library) -> Self {
        let records = library.bundle.shared::<Effect>().map_or(&[][..], |shared| &shared.shaders);
        Self { library, records, modules: HashMap::new() }
    }

    /// Equal for equal shaders, in any bundle.
    pub fn identity(&self, shader: u32) -> u64 {
        XxHash3_64::oneshot(self.records[shader as usize].wgsl.as_bytes())
    }

    pub fn module(&mut self, shader: u32, entry: &'static str) -> Result<ShaderModule, RenderError> {
        let (device, record) = (&self.library.device, &self.records[shader as usize]);
        let spirv = record.entries.iter().find(|found| self.library.tier == ShaderTier::SpirV && found.name == entry);
        let Some(spirv) = spirv else {
            let wgsl = match (self.library.fetch, record.portable_wgsl.as_ref()) {
                (Fetch::Texture, Some(portable)) => portable,
                _ => &record.wgsl,
            };
            let descriptor = wgpu::ShaderModuleDescriptor {
                label: Some("fwc"),
                source: wgpu::ShaderSource::Wgsl(wgsl.as_str().into()),
            };
            return Ok(self
                .modules
                .entry((shader, ""))
                .or_insert_with(|| device.create_shader_module(descriptor))
                .clone());
        };
        let make = || {
            let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
                label: Some(entry),
                // Only Metal reads the workgroup size.
                entry_points: vec![wgpu::PassthroughShaderEntryPoint { name: entry.into(), workgroup_size: (0, 0, 0) }]
                    .into(),
                spirv: Some(spirv.spirv.iter().map(|word| word.to_native()).collect()),
                ..Default::default()
            };
            // SAFETY: the caller of `Library::new` vouches that this is the compiler's SPIR-V, which naga validated
            // and gave bounds checks, and which was written for these layouts.
            unsafe { device.create_shader_module_passthrough(descriptor) }
        };
        Ok(self.modules.entry((shader, entry)).or_insert_with(make).clone())
    }
}
