//! The WGSL back end against the evaluator.

use fwc_compiler::workbench::{ANGLES_WGSL, Dialect, Input, NUMBERS_WGSL, Output, Program, Scalar, write_wgsl};
use fwc_tests::gpu::Gpu;
use wgpu::BufferUsages;
use wgpu::util::DeviceExt;

use super::random_graphs::{LIVE, random_graph};
use super::rig::Rig;
use super::values::ANYWHERE;

const THREADS: u32 = 64;

/// Every thread writes the attributes of one particle.
struct Threads {
    parameter: f32,
}

fn seed_of(thread: u32) -> u32 {
    thread.wrapping_mul(0x9e37_79b9)
}

impl Dialect for Threads {
    fn input(&self, input: Input) -> String {
        match input {
            Input::Seed => format!("thread * {}u", seed_of(1)),
            Input::Id => "f32(thread)".into(),
            // The driver cannot fold this.
            Input::Parameter(_) => format!("{:?} + results[first]", self.parameter),
            _ => panic!("{input:?} is not supplied"),
        }
    }

    fn store(&self, output: Output, value: &str) -> String {
        let Output::Attribute(float) = output else { panic!("{output:?} is not wanted") };
        format!("results[first + {float}u] = {value};")
    }

    fn sample(&self, _: u16, _: &str) -> String {
        panic!("a spawn graph has no textures")
    }

    fn table(&self, _: &str) -> String {
        panic!("these graphs have no table")
    }
}

/// Each attribute float of each thread, from the GPU and from the evaluator.
pub fn on_both(rig: &Rig) -> Vec<(Output, f32, f32)> {
    let program: Program = rig.programs.spawn.only(|output| matches!(output, Output::Attribute(_)));
    let (floats, parameter) = (rig.programs.attribute_floats, rig.parameters.list[0].default[0]);
    let ([code], mut numbers) = Program::separate_numbers([&program], &[]);
    numbers.resize(fwc_runtime::effects::format::MAX_NUMBERS, 0);
    let wgsl = format!(
        "@group(0) @binding(0) var<storage, read_write> results: array<f32>;
         @group(0) @binding(1) var<uniform> numbers: Numbers;
         const HAS_TRAIL = false;
         {NUMBERS_WGSL} {ANGLES_WGSL}
         @compute @workgroup_size({THREADS}) fn main(@builtin(local_invocation_index) thread: u32) {{\n_ = numbers[0];\nlet first = thread * {floats}u;\n{}}}",
        write_wgsl(&code, &Threads { parameter })
    );
    let gpu = Gpu::standard();
    let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    });
    let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let (size, usage) = (u64::from(THREADS) * floats as u64 * 4, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let results =
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let (contents, usage) = (bytemuck::cast_slice(&numbers), BufferUsages::UNIFORM);
    let numbers = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
    let entries = &[(0, &results), (1, &numbers)]
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
    let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });
    gpu.run(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
    });

    let evaluated = (0..THREADS).flat_map(|thread| {
        program.evaluate(&|input| match input {
            Input::Seed => Scalar::Uint(seed_of(thread)),
            Input::Id => (thread as f32).into(),
            _ => parameter.into(),
        })
    });
    let bytes = gpu.read_buffer(&results);
    let found = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
    found.zip(evaluated).map(|(found, (output, expected))| (output, found, expected.to_f32())).collect()
}

fn differs(&&(_, found, expected): &&(Output, f32, f32)) -> bool {
    !found.is_finite() || (found - expected).abs() > 1e-3 * expected.abs().max(1.0)
}

#[test]
fn seeded_random_graphs_agree_between_the_gpu_and_the_evaluator() {
    for seed in 0..8 {
        let values = on_both(&Rig::new(&random_graph(seed, LIVE)));
        // Rounding may carry a value across a step or a pole, and then the two rightly differ.
        let different: Vec<_> = values.iter().filter(differs).collect();
        assert!(different.len() <= values.len() / 500, "graph {seed}: {different:?}");
    }
}

#[test]
fn edge_cases_agree_between_the_gpu_and_the_evaluator() {
    for cases in ANYWHERE.chunks(32) {
        let names: Vec<_> = (0..cases.len()).map(|index| format!("\"x{index}\"")).collect();
        let attributes: Vec<_> = names.iter().zip(cases).map(|(name, (value, _))| format!("{name}: {value}")).collect();
        let rig = Rig::new(&format!(
            r#"parameters: {{"two": (default: 2)}}, keep: [{}], spawn: (nodes: {{"two": Parameter("two")}}, lifetime: 1, attributes: {{{}}})"#,
            names.join(", "),
            attributes.join(", ")
        ));
        assert_eq!(on_both(&rig).iter().find(differs), None, "from {}", cases[0].0);
    }
}

#[test]
fn random_values_are_the_same_bits_on_the_gpu() {
    let rig = Rig::new(
        r#"parameters: {"p": (default: -0.5)}, keep: ["x"], spawn: (lifetime: 1, attributes: {"x": [Random, Random, Hash([Id, Parameter("p")]), Hash(Negate(Id))]})"#,
    );
    assert!(on_both(&rig).iter().all(|(_, found, expected)| found == expected));
}

#[test]
fn a_fast_wave_keeps_its_phase_for_an_hour_on_the_gpu() {
    // The reduction is exact up to three million radians, where an `f32` is itself a quarter of a radian coarse.
    let waves = [-0.25, 1.0, 40.0, -800.0].map(|speed| {
        let angle = format!(r#"Multiply(Multiply(Id, Parameter("p")), {speed})"#);
        format!(r#""x{}": [Sin({angle}), Cos({angle})]"#, f32::abs(speed) as u32)
    });
    let rig = Rig::new(&format!(
        r#"parameters: {{"p": (default: 57)}}, keep: ["x0", "x1", "x40", "x800"], spawn: (lifetime: 1, attributes: {{{}}})"#,
        waves.join(", ")
    ));
    let values = on_both(&rig);
    assert!(values.len() >= 8 * THREADS as usize);
    assert_eq!(values.iter().find(differs), None);
}
