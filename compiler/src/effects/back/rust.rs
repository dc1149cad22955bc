//! Writes a program as Rust: the branch-free body of a loop over the lanes of a block, which the Rust
//! compiler turns into SIMD for whichever instruction set it is inlined into.

use std::fmt::Write;

use super::wgsl;
use crate::effects::ir::{Binary, Id, Input, Op, Output, Program, Scalar, Unary};

/// A value that is used once is written where it is used, unless it is longer than this.
const MAX_INLINE_LENGTH: usize = 72;

/// How a kernel reads an input.
pub(super) enum Source {
    /// An expression that needs no bounds check, and may use the lane `i`.
    Direct(String),
    /// One value for all lanes, fetched before the loop.
    Shared(String),
    /// An array with a value for each lane, fetched before the loop.
    Lanes(String),
}

/// A program as the parts of a loop over `i`.
pub(super) struct Loop {
    /// Statements for before the loop.
    pub(super) before: String,
    /// Statements for inside it.
    pub(super) body: String,
    /// The expression for each output, in order, at the end of the body.
    pub(super) outputs: Vec<(Output, String)>,
}

/// The program has no hints. The code needs the runtime's `kernel` module in scope, and `part` if it reads the table or a texture.
pub(super) fn write_loop(program: &Program, source: impl Fn(Input) -> Source) -> Loop {
    let (mut before, mut body) = (String::new(), String::new());
    let mut values: Vec<String> = vec![String::new(); program.ops.len()];
    for ((index, &op), uses) in program.ops.iter().enumerate().zip(count_uses(program)) {
        let value = |id: Id| values[id.index()].as_str();
        let mut fetched = |expression: String, lane: &str| {
            _ = writeln!(before, "    let v{index} = {expression};");
            format!("v{index}{lane}")
        };
        let mut computed = |expression: String| {
            if uses == 1 && expression.len() <= MAX_INLINE_LENGTH {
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
            Op::Sample { slot, u, v, bounds: None } => {
                computed(call("part.sample", &[&slot.to_string(), value(u), value(v)]))
            }
            Op::Sample { slot, u, v, bounds: Some(bounds) } => {
                let bounds = format!("[{}]", bounds.map(|id| unbracketed(value(id))).join(", "));
                computed(call("part.sample_within", &[&slot.to_string(), value(u), value(v), &bounds]))
            }
            Op::Query(query, _) => {
                computed(format!("[{}]", query.unanswered().map(|part| literal(part.into())).join(", ")))
            }
            Op::Channel(texel, channel) => format!("{}[{channel}]", value(texel)),
            Op::Within { .. } | Op::Deflected { .. } | Op::Smooth(_) => {
                unreachable!("a kernel's programs have no hints")
            }
        };
    }
    let value = |id: Id| unbracketed(&values[id.index()]).to_owned();
    Loop { before, body, outputs: program.outputs.iter().map(|&(output, id)| (output, value(id))).collect() }
}

/// How many times each instruction's result is used.
fn count_uses(program: &Program) -> Vec<usize> {
    let mut uses = vec![0; program.ops.len()];
    for (_, id) in &program.outputs {
        uses[id.index()] += 1;
    }
    for op in &program.ops {
        op.for_each_operand(|operand| uses[operand.index()] += 1);
    }
    uses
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
        Binary::Min | Binary::Max => wgsl::binary(op, unbracketed(a), unbracketed(b)),
        _ => format!("({})", wgsl::binary(op, a, b)),
    }
}
