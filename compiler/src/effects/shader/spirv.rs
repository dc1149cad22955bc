//! Validating WGSL and writing it as SPIR-V that wgpu can pass straight to Vulkan.

use std::error::Error;

use fwc_runtime::effects::format::{EntryRecord, ShaderRecord};
use naga::back::pipeline_constants::process_overrides;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::Source;
use crate::effects::graph::kernel_hash;
use crate::prelude::Context;

/// Both tiers of a shader, or why it is not valid.
pub fn compile(Source { wgsl, portable_wgsl, kernel }: &Source, cx: &Context) -> Result<ShaderRecord, String> {
    if let Some(wgsl) = portable_wgsl {
        cx.cached(&[b"valid wgsl", wgsl.as_bytes()], || validate(wgsl).map(|_| Vec::new()))?;
    }
    let bytes = cx.cached(&[b"spir-v", wgsl.as_bytes()], || translate(wgsl).map(|entries| encode(&entries)))?;
    Ok(ShaderRecord {
        wgsl: wgsl.clone(),
        portable_wgsl: portable_wgsl.clone(),
        kernel: kernel.as_deref().map(kernel_hash),
        entries: decode(&bytes).ok_or("its entry in the build cache is damaged")?,
    })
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

/// Each entry as the lengths of its name and code, then those.
fn encode(entries: &[EntryRecord]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for EntryRecord { name, spirv } in entries {
        bytes.extend([name.len() as u32, spirv.len() as u32].iter().chain(spirv).flat_map(|word| word.to_le_bytes()));
        bytes.extend(name.as_bytes());
    }
    bytes
}

fn decode(mut bytes: &[u8]) -> Option<Vec<EntryRecord>> {
    let words = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect::<Vec<_>>();
    let mut entries = Vec::new();
    while !bytes.is_empty() {
        let lengths = words(bytes.split_off(..8)?);
        let spirv = words(bytes.split_off(..4 * lengths[1] as usize)?);
        entries.push(EntryRecord { name: str::from_utf8(bytes.split_off(..lengths[0] as usize)?).ok()?.into(), spirv });
    }
    Some(entries)
}
