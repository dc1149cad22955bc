//! A finished list of instructions and its outputs.

use serde::Serialize;

use super::op::{Id, Op, Type, Unary};
use super::{Builder, Input, Output, Query, Rate};

/// Straight-line code from [`Input`]s to [`Output`]s, in which every instruction is needed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Program {
    /// Operands point backwards.
    pub(crate) ops: Vec<Op>,
    pub(crate) outputs: Vec<(Output, Id)>,
}

impl Program {
    pub(super) fn pruned(ops: &[Op], mut outputs: Vec<(Output, Id)>) -> Program {
        let mut needed = vec![false; ops.len()];
        for (_, id) in &outputs {
            needed[id.index()] = true;
        }
        for (index, op) in ops.iter().enumerate().rev() {
            if needed[index] {
                op.for_each_operand(|operand| needed[operand.index()] = true);
            }
        }
        let mut moved = vec![Id(0); ops.len()];
        let mut kept = Vec::new();
        for (index, op) in ops.iter().enumerate().filter(|&(index, _)| needed[index]) {
            moved[index] = Id(kept.len() as u32);
            kept.push(op.map(|operand| moved[operand.index()]));
        }
        for (_, id) in &mut outputs {
            *id = moved[id.index()];
        }
        outputs.sort();
        Program { ops: kept, outputs }
    }

    /// Each input that the program reads, once.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.ops.iter().filter_map(|op| match op {
            Op::Input(input) => Some(*input),
            _ => None,
        })
    }

    /// Whether the program reads this input.
    pub fn reads(&self, input: Input) -> bool {
        self.inputs().any(|read| read == input)
    }

    /// Each output that the program writes, in order.
    pub fn outputs(&self) -> impl Iterator<Item = Output> + '_ {
        self.outputs.iter().map(|&(output, _)| output)
    }

    /// Whether the program writes this output.
    pub fn writes(&self, output: Output) -> bool {
        self.outputs().any(|written| written == output)
    }

    /// The output's value, if it is written and follows from numbers alone.
    pub fn fixed(&self, output: Output) -> Option<f32> {
        let ir = Builder::default();
        let (_, id) = ir.import(&self.only(|written| written == output), |_, _| None).pop()?;
        if ir.rate(id) > Rate::Fixed {
            return None;
        }
        Some(ir.known(id)?.scalar(ir.op(id).ty()).to_f32())
    }

    /// How many operations the program performs as it runs, not counting reads.
    pub fn cost(&self) -> usize {
        let ir = Builder::default();
        ir.import(self, |_, _| None);
        let is_free = |id| {
            ir.rate(id) <= Rate::Fixed
                || matches!(ir.op(id), Op::Input(_) | Op::Within { .. } | Op::Deflected { .. } | Op::Smooth(_))
        };
        (0..ir.len() as u32).filter(|&index| !is_free(Id(index))).count()
    }

    /// The same program with only the outputs that `keep` accepts.
    pub fn only(&self, keep: impl Fn(Output) -> bool) -> Program {
        let outputs = self.outputs.iter().copied().filter(|&(output, _)| keep(output));
        Program::pruned(&self.ops, outputs.collect())
    }

    /// The same program without the marks that change no value.
    pub(crate) fn without_hints(&self) -> Program {
        let unmarked = |_: &Builder, op| match op {
            Op::Within { value, .. } | Op::Deflected { value, .. } | Op::Smooth(value) => Some(value),
            _ => None,
        };
        self.rewritten(unmarked, |output| output)
    }

    /// Makes it read its parameters from `floats` further on.
    pub(crate) fn shift_parameters(&mut self, floats: u16) {
        for op in &mut self.ops {
            if let Op::Input(Input::Parameter(float)) = op {
                *float += floats;
            }
        }
    }

    /// What it asks of the scene.
    pub(crate) fn queries(&self) -> impl Iterator<Item = Query> + '_ {
        self.ops.iter().filter_map(|op| match op {
            Op::Query(query, _) => Some(*query),
            _ => None,
        })
    }

    /// Numbers the textures that the programs sample from 0, and returns the slot that each had.
    pub(crate) fn pack_textures(programs: &mut [&mut Program]) -> Vec<u16> {
        let mut used: Vec<u16> = programs.iter().flat_map(|program| program.texture_slots()).collect();
        used.sort_unstable();
        used.dedup();
        for op in programs.iter_mut().flat_map(|program| &mut program.ops) {
            if let Op::Sample { slot, .. } = op {
                *slot = used.partition_point(|other| other < slot) as u16;
            }
        }
        used
    }

    /// The slot of every texture sample.
    fn texture_slots(&self) -> impl Iterator<Item = u16> + '_ {
        self.ops.iter().filter_map(|op| match op {
            Op::Sample { slot, .. } => Some(*slot),
            _ => None,
        })
    }

    pub(crate) fn reads_table(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Table(_)))
    }

    /// Rebuilds the program, folding again, with instructions swapped for what `replace` builds and
    /// outputs renamed.
    pub(crate) fn rewritten(
        &self,
        replace: impl Fn(&Builder, Op) -> Option<Id>,
        rename: impl Fn(Output) -> Output,
    ) -> Program {
        let ir = Builder::default();
        let outputs = ir.import(self, |_, op| replace(&ir, op));
        ir.finish(outputs.into_iter().map(|(output, id)| (rename(output), id)))
    }

    /// Splits a render program in two. `is_fragment` picks the second half's outputs; whatever they
    /// need that is the same all over a particle moves to the first half and crosses as varyings.
    /// Returns the vertex program, the fragment program and the number of varyings.
    pub(crate) fn split(&self, is_fragment: impl Fn(Output) -> bool, most: usize) -> (Program, Program, usize) {
        let whole = Builder::default();
        let (fragment, mut vertex): (Vec<_>, Vec<_>) =
            whole.import(self, |_, _| None).into_iter().partition(|&(output, _)| is_fragment(output));
        let mut crossing = crossing(&whole, &fragment, true);
        if crossing.len() > most {
            crossing = self::crossing(&whole, &fragment, false);
        }

        let count = crossing.len();
        let mut ops: Vec<Op> = (0..whole.len()).map(|index| whole.op(Id(index as u32))).collect();
        for (varying, &id) in crossing.iter().enumerate() {
            vertex.push((Output::Varying(varying as u16), id));
            ops[id.index()] = Op::Input(Input::Varying(varying as u16));
        }
        (whole.finish(vertex), Program::pruned(&ops, fragment), count)
    }
}

/// The per-particle floats that `outputs` are computed from: the last ones if `late`, which leaves
/// the least work for each fragment, or else the first ones, which are usually fewer.
fn crossing(ir: &Builder, outputs: &[(Output, Id)], late: bool) -> Vec<Id> {
    let mut needed = vec![false; ir.len()];
    for (_, id) in outputs {
        needed[id.index()] = true;
    }
    let mut crossing = Vec::new();
    for index in (0..ir.len()).rev() {
        let (id, op) = (Id(index as u32), ir.op(Id(index as u32)));
        if !needed[index] {
            continue;
        }
        let per_particle = matches!(ir.rate(id), Rate::Instance | Rate::Particle);
        let is_first = matches!(op, Op::Input(_) | Op::Table(_) | Op::Unary(Unary::Signed, _));
        if per_particle && op.ty() == Type::Float && (late || is_first) {
            crossing.push(id);
        } else {
            op.for_each_operand(|operand| needed[operand.index()] = true);
        }
    }
    crossing.reverse();
    crossing
}
