//! Validating WGSL and writing it as SPIR-V that wgpu can pass straight to Vulkan.

use std::error::Error;

use fwc_runtime::effects::format::{EntryRecord, ShaderRecord};
use naga::back::pipeline_constants::process_overrides;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::Shader;
use crate::prelude::Context;

/// Both tiers of a shader, or why it is not valid.
pub fn compile(shader: &Shader, cx: &Context) -> Result<ShaderRecord, String> {
    let (wgsl, portable_wgsl) = (shader.wgsl(), shader.portable_wgsl());
    if let Some(wgsl) = &portable_wgsl {
        cx.cached(&[b"valid wgsl", wgsl.as_bytes()], || validate(wgsl).map(|_| Vec::new()))?;
    }
    let entries = cx.cached_value(&[b"spir-v entries", wgsl.as_bytes()], || translate(&wgsl))?;
    Ok(ShaderRecord { wgsl, portable_wgsl, kernel: shader.kernel().map(|kernel| kernel.id()), entries })
}

fn validate(wgsl: &str) -> Result<(naga::Module, ModuleInfo), String> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    // With no optional capability, it runs wherever WebGPU does.
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| error.emit_to_string(wgsl))?;
    Ok((module, info))
}

fn translate(wgsl: &str) -> Result<Vec<EntryRecord>, String> {
    let (module, info) = validate(wgsl)?;
    let restrict = BoundsCheckPolicy::Restrict;
    let options = spv::Options {
        // Not the default flags: wgpu already flips the viewport, nothing draws points, and debug builds would add names.
        flags: spv::WriterFlags::empty(),
        // wgpu adds no checks to code that it passes through.
        bounds_check_policies: BoundsCheckPolicies {
            index: restrict,
            buffer: restrict,
            image_load: restrict,
            binding_array: restrict,
        },
        // Only the sort has workgroup memory, and it zeroes that itself.
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        // Graphs have no loops, and those of the templates are bounded.
        force_loop_bounding: false,
        ..Default::default()
    };
    let write = |entry: &naga::EntryPoint| -> Result<_, Box<dyn Error>> {
        // This drops all that the entry point does not use.
        let (module, info) = process_overrides(&module, &info, Some((entry.stage, &entry.name)), &Default::default())?;
        let pipeline = spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
        Ok(EntryRecord { name: entry.name.clone(), spirv: spv::write_vec(&module, &info, &options, Some(&pipeline))? })
    };
    module.entry_points.iter().map(|entry| write(entry).map_err(|error| error.to_string())).collect()
}
