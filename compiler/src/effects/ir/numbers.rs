//! Separating a program's numbers from its code.
//!
//! An author's numbers enter the IR as [`Op::Number`]s, which are never simplified or shared by their value. So the
//! shape of a program does not depend on them. All that follows from numbers alone is worked out while compiling, and
//! only the results that running code reads are stored. What is left of the program is the same for every effect with
//! the same graph.

use fwc_runtime::effects::format::MAX_NUMBERS;

use super::curve::Keys;
use super::op::{Id, Op};
use super::{Builder, Float, Program, Rate};

/// The words that a shader or a kernel reads.
struct Numbers {
    words: Vec<u32>,
    /// Each curve's table, and the word that will say where it lies.
    curves: Vec<(usize, Vec<[f32; 4]>)>,
}

impl Program {
    /// The programs with no number in them, and the list that they load their numbers from. It begins with `first`.
    ///
    /// Programs with more numbers than a uniform buffer holds keep them in their code instead.
    pub fn separate_numbers<const N: usize>(programs: [&Program; N], first: &[u32]) -> ([Program; N], Vec<u32>) {
        let mut numbers = Numbers { words: first.to_vec(), curves: Vec::new() };
        let code = programs.map(|program| numbers.take_from(program));
        match numbers.finish() {
            Some(words) => (code, words),
            None => (programs.map(Program::folded), first.to_vec()),
        }
    }

    /// The same program with its numbers as constants, and simplified by their values.
    pub fn folded(&self) -> Program {
        let fold = |ir: &Builder, op| match op {
            Op::Number(_, value) => Some(ir.float(value.float()).id()),
            Op::Channel(texel, channel) => match ir.op(texel) {
                Op::Curve { keys, t, .. } => Some(Keys::ending_at(keys, |id| ir.op(id)).folded(ir, channel, t)),
                _ => None,
            },
            _ => None,
        };
        self.rewritten(fold, |output| output)
    }
}

impl Numbers {
    fn take_from(&mut self, program: &Program) -> Program {
        let ir = Builder::default();
        let is_fixed = |id| ir.rate(id) <= Rate::Fixed;
        let outputs = ir.import(program, |_, op| match op {
            // Their ranges would tell effects apart, and no back end reads them.
            Op::Within { value, .. } | Op::Deflected { value, .. } => Some(value),
            // The difference is then worked out here.
            Op::Mix { a, b, t } if is_fixed(a) && is_fixed(b) => {
                let [a, b, t] = [a, b, t].map(|id| Float::new(&ir, id));
                Some((a + (b - a) * t).id())
            }
            _ => None,
        });
        // For now, a load names the instruction that it stands for.
        let cut = |id: Id| if ir.rate(id) == Rate::Fixed { Op::Load(ir.op(id).ty(), id.0) } else { ir.op(id) };
        let needed = Program::pruned(&(0..ir.len() as u32).map(Id).map(cut).collect::<Vec<_>>(), outputs);

        // Constants and loads move to their first use, so that their order does not depend on how they were computed.
        let mut ops = Vec::with_capacity(needed.ops.len());
        let mut moved: Vec<Option<Id>> = vec![None; needed.ops.len()];
        let mut place = |id: Id, op: Op, ops: &mut Vec<Op>, moved: &mut [Option<Id>]| {
            *moved[id.index()].get_or_insert_with(|| {
                ops.push(if let Op::Load(ty, source) = op { Op::Load(ty, self.add(&ir, Id(source))) } else { op });
                Id(ops.len() as u32 - 1)
            })
        };
        for (index, op) in (0..).zip(&needed.ops).filter(|(_, op)| !matches!(op, Op::Constant(..) | Op::Load(..))) {
            let op = op.map(|operand| place(operand, needed.ops[operand.index()], &mut ops, &mut moved));
            place(Id(index), op, &mut ops, &mut moved);
        }
        let outputs = needed.outputs.iter();
        let outputs = outputs.map(|&(output, id)| (output, place(id, needed.ops[id.index()], &mut ops, &mut moved)));
        Program { outputs: outputs.collect(), ops }
    }

    /// Stores a fixed value, and returns its index.
    fn add(&mut self, ir: &Builder, id: Id) -> u32 {
        if let Op::Key { .. } = ir.op(id) {
            self.curves.push((self.words.len(), Keys::ending_at(id, |id| ir.op(id)).table()));
        }
        self.words.push(ir.known(id).map_or(0, |word| word.0));
        self.words.len() as u32 - 1
    }

    /// Puts the curves last, so that their lengths move nothing that code refers to. `None` if it is too long.
    fn finish(self) -> Option<Vec<u32>> {
        let Self { mut words, curves } = self;
        for (word, table) in curves {
            let first = words.len().div_ceil(4);
            words.resize(4 * first, 0);
            words.extend(table.as_flattened().iter().map(|number| number.to_bits()));
            words[word] = (first | (first + table.len() - 1) << 16) as u32;
        }
        (words.len() <= MAX_NUMBERS).then_some(words)
    }
}
