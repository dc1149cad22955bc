//! Writes a program as Rust: the branch-free body of a loop over the lanes of a block, which the Rust
//! compiler turns into SIMD for whichever instruction set it is inlined into.

use std::fmt::Write;

use super::op::{Binary, Op, Unary};
use super::{Id, Input, Output, Program, Scalar};

/// A value that is used once is written where it is used, unless it is longer than this.
const LONGEST_NESTED: usize = 72;

/// How a kernel reads an input.
pub(crate) enum Source {
    /// An expression that needs no bounds check, and may use the lane `i`.
    Direct(String),
    /// One value for all lanes, fetched before the loop.
    Shared(String),
    /// An array with a value for each lane, fetched before the loop.
    Lanes(String),
}

/// A program as the parts of a loop over `i`.
pub(crate) struct Loop {
    /// Statements for before the loop.
    pub(crate) before: String,
    /// Statements for inside it.
    pub(crate) body: String,
    /// The expression for each output, in order, at the end of the body.
    pub(crate) outputs: Vec<(Output, String)>,
}

impl Program {
    /// The code needs the runtime's `kernel` module in scope, and `part.table(..)` if the program reads the table.
    pub(crate) fn rust(&self, source: impl Fn(Input) -> Source) -> Loop {
        let (mut before, mut body) = (String::new(), String::new());
        let mut values: Vec<String> = vec![String::new(); self.ops.len()];
        for ((index, &op), uses) in self.ops.iter().enumerate().zip(self.uses()).filter(|(_, uses)| *uses > 0) {
            let value = |id: Id| values[self.plain(id).index()].as_str();
            let mut fetched = |expression: String, lane: &str| {
                _ = writeln!(before, "    let v{index} = {expression};");
                format!("v{index}{lane}")
            };
            let mut computed = |expression: String| {
                if uses == 1 && expression.len() <= LONGEST_NESTED {
                    return expression;
                }
                _ = writeln!(body, "        let v{index} = {};", unbracketed(&expression));
                format!("v{index}")
            };
            values[index] = match op {
                Op::Constant(ty, word) => literal(word.scalar(ty)),
                Op::Input(input) => match source(input) {
                    Source::Direct(expression) => expression,
                    Source::Shared(expression) => fetched(expression, ""),
                    Source::Lanes(expression) => fetched(expression, "[i]"),
                },
                Op::Unary(op, x) => computed(unary(op, value(x))),
                Op::Binary(op, a, b) => computed(binary(op, value(a), value(b))),
                Op::Select { condition, a, b } => computed(call("select", &[condition, a, b].map(value))),
                Op::Mix { a, b, t } => computed(call("mix", &[a, b, t].map(value))),
                Op::Table(at) => computed(call("part.table", &[value(at)])),
                Op::Within { .. } | Op::Deflected { .. } => unreachable!("only the plain value is used"),
                Op::Sample { .. } | Op::Channel(..) => unreachable!("no program for the CPU samples a texture"),
            };
        }
        let value = |id: Id| unbracketed(&values[self.plain(id).index()]).to_owned();
        Loop { before, body, outputs: self.outputs.iter().map(|&(output, id)| (output, value(id))).collect() }
    }

    /// The value behind any marks that only the analysis of ranges needs.
    fn plain(&self, mut id: Id) -> Id {
        while let Op::Within { value, .. } | Op::Deflected { value, .. } = self.ops[id.index()] {
            id = value;
        }
        id
    }

    /// How many times the Rust needs each instruction's result.
    fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.ops.len()];
        self.outputs.iter().for_each(|&(_, id)| uses[self.plain(id).index()] += 1);
        for (index, op) in self.ops.iter().enumerate().rev() {
            if uses[index] > 0 {
                op.for_each_operand(|operand| uses[self.plain(operand).index()] += 1);
            }
        }
        uses
    }
}

/// An expression starts with a bracket only when that pair holds all of it.
fn unbracketed(expression: &str) -> &str {
    expression.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(expression)
}

fn call(function: &str, arguments: &[&str]) -> String {
    format!("{function}({})", arguments.iter().map(|argument| unbracketed(argument)).collect::<Vec<_>>().join(", "))
}

fn literal(value: Scalar) -> String {
    match value {
        Scalar::Float(value) => format!("{value:?}_f32"),
        Scalar::Uint(value) => format!("{value}_u32"),
        Scalar::Bool(value) => value.to_string(),
    }
}

fn unary(op: Unary, x: &str) -> String {
    let function = match op {
        Unary::Negate => return format!("-{x}"),
        Unary::Not => return format!("!{x}"),
        Unary::Signed => "signed",
        Unary::Abs => "f32::abs",
        Unary::Floor => "f32::floor",
        Unary::Sqrt => "f32::sqrt",
        Unary::Bits => "f32::to_bits",
        Unary::Sin => "sin",
        Unary::Cos => "cos",
        Unary::Exp2 => "exp2",
        Unary::Log2 => "log2",
    };
    call(function, &[x])
}

fn binary(op: Binary, a: &str, b: &str) -> String {
    match op {
        Binary::WrappingAdd => call("u32::wrapping_add", &[a, b]),
        Binary::WrappingMultiply => call("u32::wrapping_mul", &[a, b]),
        Binary::Min | Binary::Max => op.spelt(unbracketed(a), unbracketed(b)),
        _ => format!("({})", op.spelt(a, b)),
    }
}
