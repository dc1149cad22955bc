//! Programs as Rust, for the runtime's CPU simulation.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use serde::Serialize;
use twox_hash::XxHash3_64;

use super::rust::{Loop, Source, write_loop};
use crate::effects::ir::{Input, Output, Program};

/// The CPU code of one emitter or one look. Its programs have no numbers, and no hints, which change no result.
#[derive(Serialize)]
pub enum Kernel<'a> {
    Simulate {
        spawn: Program,
        update: Program,
        attribute_floats: usize,
        /// The first float of each inherited attribute.
        inherits: &'a [u16],
    },
    Draw(Program),
}

impl Kernel<'_> {
    /// What ties compiled code to a bundle, which holds only this. It is a hash of the IR, so a change in how the
    /// Rust is written does not part a game's module from its bundles.
    pub fn id(&self) -> u64 {
        XxHash3_64::oneshot(&serde_json::to_vec(self).expect("the IR is plain data"))
    }

    /// A Rust block that evaluates to the runtime's `Code`.
    fn rust(&self) -> String {
        match self {
            Self::Simulate { spawn, update, attribute_floats, inherits } => format!(
                "struct Graphs;\nimpl Simulate for Graphs {{\n{}{}}}\nCode::simulate::<Graphs>({attribute_floats})",
                function(
                    "spawn(part: &Part<'_>, births: &Births, block: &mut Block<'_>)",
                    &spawn_body(spawn, inherits)
                ),
                function(
                    "update(part: &Part<'_>, block: &mut Block<'_>, pace: Pace<'_>) -> Lanes",
                    &update_body(update)
                ),
            ),
            Self::Draw(particle) => format!(
                "struct Graph;\nimpl Draw for Graph {{\n{}}}\nCode::draw::<Graph>({})",
                function(
                    "draw(part: &Part<'_>, camera: &Camera, block: &Block<'_>, along: &Lanes) -> Drawn",
                    &draw_body(particle)
                ),
                floats_read(particle).max().map_or(0, |last| last + 1)
            ),
        }
    }
}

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
fn into_array(Loop { fetches, stages, mut body, outputs }: Loop) -> String {
    for (index, (_, value)) in outputs.iter().enumerate() {
        _ = writeln!(body, "        out[{index}][i] = {value};");
    }
    format!(
        "{fetches}{stages}    let mut out = [[0.0; LANES]; {}];\n    for i in 0..LANES {{\n{body}    }}\n",
        outputs.len()
    )
}

fn function(signature: &str, body: &str) -> String {
    format!("#[inline(always)]\nfn {signature} {{\n{body}}}\n")
}

fn floats_read(program: &Program) -> impl Iterator<Item = u16> {
    program.inputs().filter_map(|input| if let Input::Attribute(float) = input { Some(float) } else { None })
}

fn spawn_body(spawn: &Program, inherits: &[u16]) -> String {
    let mut text = into_array(write_loop(spawn, "", |input| match input {
        Input::EmitterMatrix(cell) => Source::Direct(format!("births.matrix[{cell}][i]")),
        Input::BurstIndex => Source::Direct("births.burst_index[i]".into()),
        Input::BurstCount => Source::Direct("births.burst_count[i]".into()),
        Input::Inherited(float) => Source::Lanes(format!("births.inherited({float})")),
        Input::Inherits(index) => Source::Shared(format!("births.inherits({})", inherits[usize::from(index)])),
        _ => common(input),
    }));
    for (index, output) in spawn.outputs().enumerate() {
        _ = writeln!(text, "    block.store({}, out[{index}]);", row(output));
    }
    text
}

fn update_body(update: &Program) -> String {
    let opening = "        let step = steps.at(i);\n";
    let Loop { mut fetches, stages, body, outputs } = write_loop(update, opening, |input| match input {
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
    for float in floats_read(update).chain(written.iter().copied()).collect::<BTreeSet<_>>() {
        _ = writeln!(fetches, "    let a{float} = block.load(ATTRIBUTES + {float});");
    }
    if !stages.is_empty() {
        fetches += "    let steps = block.steps(pace);\n";
    }
    format!(
        "{fetches}{stages}    block.advance(pace, {written:?}, #[inline(always)] |i, step| {{\n{body}        let position = [{}];\n        \
             Outcome {{ position, kill: {kill}, hit: {hit}, attributes: [{attributes}] }}\n    }})\n",
        position.join(", ")
    )
}

/// The program's outputs sort into the order of the rows of `Drawn`.
fn draw_body(particle: &Program) -> String {
    let draw = write_loop(particle, "", |input| match input {
        Input::Along => Source::Direct("along[i]".into()),
        Input::StripDistance => Source::Lanes("block.distances()".into()),
        Input::PixelScale(index) => Source::Direct(format!("camera.pixel_scale[{index}]")),
        Input::View(cell) => Source::Direct(format!("camera.view[{cell}]")),
        Input::InverseView(cell) => Source::Direct(format!("camera.pose[{cell}]")),
        _ => common(input),
    });
    into_array(draw) + "    out\n"
}

/// The Rust item `KERNELS`, which has each distinct kernel once, with `attributes` above it.
pub fn kernels_module<'a>(kernels: impl Iterator<Item = Kernel<'a>>, attributes: &str) -> String {
    let mut text = format!(
        "\n/// The CPU code of every effect, for `fwc_runtime::effects::cpu::Simulation::new`.\n\
         #[allow(unused)]\n{attributes}\n\
         pub static KERNELS: &[::fwc_runtime::effects::cpu::Kernel] = {{\n\
         use ::fwc_runtime::effects::cpu::kernel::*;\n&[\n"
    );
    let by_id: BTreeMap<_, _> = kernels.map(|kernel| (kernel.id(), kernel)).collect();
    for (id, kernel) in by_id {
        _ = writeln!(text, "Kernel::new({id:#018x}, {{\n{}\n}}),", kernel.rust());
    }
    text + "]\n};\n"
}
