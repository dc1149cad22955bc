//! An emitter's programs as Rust, for the runtime's CPU simulation. No text of an author's is in it.

use std::collections::BTreeSet;
use std::fmt::Write;

use twox_hash::XxHash3_64;

use super::{EmitterPrograms, RenderPrograms};
use crate::codegen::ITEM_ATTRIBUTES;
use crate::effects::ir::{Input, Output, Program, Source};

/// What every kernel can read: the particle's block and the emitter's part.
fn common(input: Input) -> Source {
    match input {
        Input::Position(axis) => Source::Lanes(format!("block.load(POSITION + {axis})")),
        Input::Age => Source::Lanes("block.load(AGE)".into()),
        Input::Lifetime => Source::Lanes("block.load(LIFETIME)".into()),
        Input::Id => Source::Lanes("block.ids()".into()),
        Input::Seed => Source::Lanes("block.seeds()".into()),
        Input::Attribute(float) => Source::Lanes(format!("block.load(ATTRIBUTES + {float})")),
        Input::Parameter(float) => Source::Shared(format!("part.parameter({float})")),
        Input::EmitterMatrix(cell) => Source::Direct(format!("part.matrix[{cell}]")),
        Input::EmitterScale => Source::Direct("part.scale".into()),
        Input::EmitterVelocity(axis) => Source::Direct(format!("part.velocity[{axis}]")),
        Input::EmitterSpin(axis) => Source::Direct(format!("part.spin[{axis}]")),
        Input::Time => Source::Direct("part.time".into()),
        _ => unreachable!("the checker keeps {input:?} out of this graph"),
    }
}

fn row(output: Output) -> String {
    match output {
        Output::Position(axis) => format!("POSITION + {axis}"),
        Output::Lifetime => "LIFETIME".into(),
        Output::Attribute(float) => format!("ATTRIBUTES + {float}"),
        _ => unreachable!("{output:?} has no row"),
    }
}

/// A statement for each output, made from it and the expression of its lanes.
fn stores(program: &Program, store: impl Fn(Output, String) -> String) -> String {
    program
        .outputs()
        .enumerate()
        .map(|(index, output)| format!("    {};\n", store(output, format!("out[{index}]"))))
        .collect()
}

fn function(signature: &str, body: &str) -> String {
    format!("#[inline(always)]\nfn {signature} {{\n{body}}}\n")
}

/// How many attribute floats a block must have for this program to read it.
fn floats_read(program: &Program) -> u16 {
    program
        .inputs()
        .filter_map(|input| if let Input::Attribute(float) = input { Some(float + 1) } else { None })
        .max()
        .unwrap_or(0)
}

impl EmitterPrograms {
    /// The spawn and update programs, as a Rust block that evaluates to the runtime's `Code`.
    pub fn rust(&self) -> String {
        let mut spawn = self.spawn.rust(|input| match input {
            Input::EmitterMatrix(cell) => Source::Direct(format!("births.matrix[{cell}][i]")),
            Input::Inherited(float) => Source::Lanes(format!("births.inherited({float})")),
            Input::Inherits(index) => {
                Source::Shared(format!("births.inherits({})", self.inherits[usize::from(index)].offset))
            }
            _ => common(input),
        });
        spawn += &stores(&self.spawn, |output, lanes| format!("block.store({}, {lanes})", row(output)));
        let mut update = self.update.rust(|input| match input {
            Input::Position(axis) => Source::Direct(format!("step.position[{axis}][i]")),
            Input::Age => Source::Direct("step.age[i]".into()),
            Input::Dt => Source::Direct("step.dt[i]".into()),
            _ => common(input),
        });
        update += &stores(&self.update, |output, lanes| match output {
            Output::Position(axis) => format!("step.position[{axis}] = {lanes}"),
            Output::Kill => format!("step.kill = {lanes}"),
            Output::Hit => format!("step.hit = {lanes}"),
            _ => format!("block.store_moving({}, {lanes}, step)", row(output)),
        });
        format!(
            "struct Graphs;\nimpl Simulate for Graphs {{\n{}{}}}\nCode::simulate::<Graphs>({})",
            function("spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>)", &spawn),
            function("update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>)", &update),
            self.attribute_floats
        )
    }
}

impl RenderPrograms {
    /// The `particle` program, as a Rust block that evaluates to the runtime's `Code`. Its outputs sort
    /// into the order of the rows of `Drawn`.
    pub fn rust(&self) -> String {
        let draw = self.particle.rust(|input| match input {
            Input::Along => Source::Direct("along[i]".into()),
            Input::View(cell) => Source::Direct(format!("camera.view[{cell}]")),
            Input::InverseView(cell) => Source::Direct(format!("camera.pose[{cell}]")),
            _ => common(input),
        });
        let signature = "draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn";
        format!(
            "struct Graph;\nimpl Draw for Graph {{\n{}}}\nCode::draw::<Graph>({})",
            function(signature, &(draw + "    out\n")),
            floats_read(&self.particle)
        )
    }
}

/// What ties a compiled kernel to a bundle, which holds only this.
pub fn kernel_hash(source: &str) -> u64 {
    XxHash3_64::oneshot(source.as_bytes())
}

/// The Rust item `KERNELS`, which has each distinct one of these sources.
pub fn kernels_module<'a>(sources: impl Iterator<Item = &'a str>) -> String {
    let mut text = format!(
        "\n/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.\n\
         #[allow(unused)]\n{ITEM_ATTRIBUTES}\n\
         pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {{\n\
         use ::fwc_runtime::effects::cpu::kernel::*;\n&[\n"
    );
    for source in sources.collect::<BTreeSet<_>>() {
        _ = writeln!(text, "Kernel::new({:#018x}, {{\n{source}\n}}),", kernel_hash(source));
    }
    text + "]\n};\n"
}
