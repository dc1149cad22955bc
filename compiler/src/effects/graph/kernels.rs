//! An emitter's programs as Rust, for the runtime's CPU simulation. No text of an author's is in it.

use std::collections::BTreeSet;
use std::fmt::Write;

use twox_hash::XxHash3_64;

use super::{EmitterPrograms, RenderPrograms};
use crate::effects::ir::{Input, Loop, Output, Program, Source};
use crate::rust_names::ITEM_ATTRIBUTES;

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

/// Statements that leave the lanes of each output, in order, in an array named `out`.
fn into_array(Loop { before, mut body, outputs }: Loop) -> String {
    for (index, (_, value)) in outputs.iter().enumerate() {
        _ = writeln!(body, "        out[{index}][i] = {value};");
    }
    format!("{before}    let mut out = [[0.0; LANES]; {}];\n    for i in 0..LANES {{\n{body}    }}\n", outputs.len())
}

fn function(signature: &str, body: &str) -> String {
    format!("#[inline(always)]\nfn {signature} {{\n{body}}}\n")
}

fn floats_read(program: &Program) -> impl Iterator<Item = u16> {
    program.inputs().filter_map(|input| if let Input::Attribute(float) = input { Some(float) } else { None })
}

impl EmitterPrograms {
    /// The spawn and update programs, as a Rust block that evaluates to the runtime's `Code`.
    pub fn rust(&self) -> String {
        format!(
            "struct Graphs;\nimpl Simulate for Graphs {{\nconst COST: usize = {};\n{}{}}}\nCode::simulate::<Graphs>({})",
            self.update.cost(),
            function("spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>)", &self.spawn_body()),
            function("update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes", &self.update_body()),
            self.attribute_floats
        )
    }

    fn spawn_body(&self) -> String {
        let mut text = into_array(self.spawn.rust(|input| match input {
            Input::EmitterMatrix(cell) => Source::Direct(format!("births.matrix[{cell}][i]")),
            Input::Inherited(float) => Source::Lanes(format!("births.inherited({float})")),
            Input::Inherits(index) => {
                Source::Shared(format!("births.inherits({})", self.inherits[usize::from(index)].offset))
            }
            _ => common(input),
        }));
        for (index, output) in self.spawn.outputs().enumerate() {
            _ = writeln!(text, "    block.store({}, out[{index}]);", row(output));
        }
        text
    }

    fn update_body(&self) -> String {
        let Loop { mut before, body, outputs } = self.update.rust(|input| match input {
            Input::Position(axis) => Source::Direct(format!("step.position[{axis}]")),
            Input::Age => Source::Direct("step.age".into()),
            Input::Dt => Source::Direct("step.dt".into()),
            Input::Attribute(float) => Source::Direct(format!("a{float}[i]")),
            _ => common(input),
        });
        let mut position = [0, 1, 2].map(|axis| format!("step.position[{axis}]"));
        let (mut kill, mut hit) = ("false".to_owned(), "false".to_owned());
        let (mut written, mut attributes) = (Vec::new(), String::new());
        for (output, value) in outputs {
            match output {
                Output::Position(axis) => position[usize::from(axis)] = value,
                Output::Kill => kill = value,
                Output::Hit => hit = value,
                Output::Attribute(float) => {
                    written.push(float);
                    _ = write!(attributes, "\n            select(step.moves, {value}, a{float}[i]),");
                }
                _ => unreachable!("an update does not write {output:?}"),
            }
        }
        for float in floats_read(&self.update).chain(written.iter().copied()).collect::<BTreeSet<_>>() {
            _ = writeln!(before, "    let a{float} = block.load(ATTRIBUTES + {float});");
        }
        format!(
            "{before}    block.advance(pace, {written:?}, #[inline(always)] |i, step| {{\n{body}        let position = [{}];\n        \
             Outcome {{ position, kill: {kill}, hit: {hit}, attributes: [{attributes}] }}\n    }})\n",
            position.join(", ")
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
            function(signature, &(into_array(draw) + "    out\n")),
            floats_read(&self.particle).max().map_or(0, |last| last + 1)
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
