//! Validating WGSL and writing it as SPIR-V that wgpu can pass straight to Vulkan.

use std::error::Error;

use naga::back::pipeline_constants::process_overrides;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Block, Expression, Literal, Module, Statement};

pub fn validate(wgsl: &str) -> Result<(Module, ModuleInfo), String> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))?;
    // With no optional capability, it runs wherever WebGPU does.
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| error.emit_to_string(wgsl))?;
    Ok((module, info))
}

/// A module for each entry point, in order.
pub fn translate(mut module: Module, info: &ModuleInfo) -> Result<Vec<Vec<u32>>, String> {
    drop_untaken_branches(&mut module);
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
        // Graphs have no loops, and those of the templates and curves are bounded.
        force_loop_bounding: false,
        ..Default::default()
    };
    let write = |entry: &naga::EntryPoint| -> Result<_, Box<dyn Error>> {
        // Every shader has several entry points, so this drops all that this one does not use, and validates the rest.
        let (module, info) = process_overrides(&module, info, Some((entry.stage, &entry.name)), &Default::default())?;
        let pipeline = spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
        Ok(spv::write_vec(&module, &info, &options, Some(&pipeline))?)
    };
    module.entry_points.iter().map(|entry| write(entry).map_err(|error| format!("{error:?}"))).collect()
}

/// Templates choose features with `if` on a constant, and naga keeps both sides and all that they call.
fn drop_untaken_branches(module: &mut Module) {
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function)) {
        // Or else naga would keep each `let` of a branch that has gone.
        function.named_expressions.clear();
        let constant = |condition| {
            let value = match &function.expressions[condition] {
                &Expression::Constant(constant) => &module.global_expressions[module.constants[constant].init],
                other => other,
            };
            if let &Expression::Literal(Literal::Bool(holds)) = value { Some(holds) } else { None }
        };
        let mut blocks = vec![&mut function.body];
        while let Some(block) = blocks.pop() {
            for statement in block.iter_mut() {
                if let Statement::If { condition, accept, reject } = statement {
                    match constant(*condition) {
                        Some(true) => *reject = Block::new(),
                        Some(false) => *accept = Block::new(),
                        None => {}
                    }
                }
                match statement {
                    Statement::If { accept, reject, .. } => blocks.extend([accept, reject]),
                    Statement::Block(inner) | Statement::Loop { body: inner, .. } => blocks.push(inner),
                    _ => {}
                }
            }
        }
    }
}
