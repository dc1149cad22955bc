//! An emitter's programs as Rust, for the runtime's CPU simulation. No text of an author's is in it.

use std::collections::BTreeSet;
use std::fmt::Write;

use fwc_runtime::Bundle;
use fwc_runtime::effects::Effect;
use fwc_runtime::effects::cpu::kernel::source_hash;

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
        Input::EmitterMatrix(cell) => Source::Shared(format!("part.matrix[{cell}]")),
        Input::EmitterScale => Source::Shared("part.scale".into()),
        Input::EmitterVelocity(axis) => Source::Shared(format!("part.velocity[{axis}]")),
        Input::EmitterSpin(axis) => Source::Shared(format!("part.spin[{axis}]")),
        Input::Time => Source::Shared("part.time".into()),
        _ => unreachable!("the checker keeps {input:?} out of this graph"),
    }
}

fn row(output: Output) -> String {
    match output {
        Output::Position(axis) => format!("POSITION + {axis}"),
        Output::Lifetime => "LIFETIME".into(),
        Output::Attribute(float) => format!("ATTRIBUTES + {float}"),
        Output::Center(axis) => format!("CENTER + {axis}"),
        Output::Basis(cell) => format!("BASIS + {cell}"),
        Output::Size(axis) => format!("SIZE + {axis}"),
        Output::Color(channel) => format!("COLOR + {channel}"),
        _ => unreachable!("{output:?} has no row"),
    }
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
        let spawn = self.spawn.rust(
            |input| match input {
                Input::EmitterMatrix(cell) => Source::Lanes(format!("births.matrix[{cell}]")),
                Input::Inherited(float) => Source::Lanes(format!("births.inherited({float})")),
                Input::Inherits(index) => {
                    Source::Lanes(format!("births.inherits({})", self.inherits[usize::from(index)].offset))
                }
                _ => common(input),
            },
            |output, lanes| format!("block.store({}, {lanes});", row(output)),
        );
        let update = self.update.rust(
            |input| match input {
                Input::Position(axis) => Source::Lanes(format!("step.position[{axis}]")),
                Input::Age => Source::Lanes("step.age".into()),
                Input::Dt => Source::Lanes("step.dt".into()),
                _ => common(input),
            },
            |output, lanes| match output {
                Output::Position(axis) => format!("step.position[{axis}] = {lanes};"),
                Output::Kill => format!("step.kill = {lanes};"),
                Output::Hit => format!("step.hit = {lanes};"),
                _ => format!("block.store_moving({}, {lanes}, step);", row(output)),
            },
        );
        format!(
            "struct Graphs;\nimpl Simulate for Graphs {{\n{}{}}}\nCode::simulate::<Graphs>({})",
            function("spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>)", &spawn),
            function("update(part: &Part<'_>, step: &mut Step, block: &mut Block<'_>)", &update),
            self.attribute_floats
        )
    }
}

impl RenderPrograms {
    /// The `particle` program, as a Rust block that evaluates to the runtime's `Code`.
    pub fn rust(&self) -> String {
        let draw = self.particle.rust(
            |input| match input {
                Input::Along => Source::Lanes("*along".into()),
                Input::View(cell) => Source::Shared(format!("camera.view[{cell}]")),
                Input::InverseView(cell) => Source::Shared(format!("camera.pose[{cell}]")),
                _ => common(input),
            },
            |output, lanes| format!("drawn[{}] = {lanes};", row(output)),
        );
        let signature = "draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes, drawn: &mut Drawn)";
        format!(
            "struct Graph;\nimpl Draw for Graph {{\n{}}}\nCode::draw::<Graph>({})",
            function(signature, &draw),
            floats_read(&self.particle)
        )
    }
}

/// Rust items that define `KERNELS`: the CPU code of every effect in a bundle that this compiler made.
pub fn kernels_module(bundle: &Bundle) -> String {
    let shaders = bundle.shared::<Effect>().into_iter().flat_map(|shared| shared.shaders.iter());
    let sources: BTreeSet<&str> =
        shaders.map(|shader| shader.kernel.as_str()).filter(|source| !source.is_empty()).collect();
    let mut text = format!(
        "\n/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.\n\
         #[allow(unused)]\n{ITEM_ATTRIBUTES}\n\
         pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {{\n\
         use ::fwc_runtime::effects::cpu::kernel::*;\n&[\n"
    );
    for source in sources {
        let _ = writeln!(text, "Kernel::new({:#018x}, {{\n{source}\n}}),", source_hash(source));
    }
    text + "]\n};\n"
}
