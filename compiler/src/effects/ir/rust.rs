//! Writes a program as Rust: a branch-free loop over the lanes of a block, which the Rust compiler
//! turns into SIMD for whichever instruction set it is inlined into.

use std::fmt::Write;

use super::op::{Binary, Op, Type, Unary};
use super::{Id, Input, Output, Program, Scalar};

/// An expression that is worked out before the loop, so that the loop has no bounds checks.
pub(crate) enum Source {
    /// One value for all lanes.
    Shared(String),
    /// An array with a value for each lane.
    Lanes(String),
}

impl Program {
    /// The statements of a function. `store` makes one from an output and the name of its array of lanes.
    /// They need the runtime's `kernel` module in scope, and `part.table(..)` if the program reads the table.
    pub(crate) fn rust(&self, source: impl Fn(Input) -> Source, store: impl Fn(Output, &str) -> String) -> String {
        if self.outputs.is_empty() {
            return String::new();
        }
        let (mut before, mut body, mut after) = (String::new(), String::new(), String::new());
        let mut names: Vec<String> = Vec::with_capacity(self.ops.len());
        for (index, &op) in self.ops.iter().enumerate() {
            let name = |id: Id| names[id.index()].as_str();
            let mut declare = |expression: String| {
                let _ = writeln!(body, "        let v{index} = {expression};");
                format!("v{index}")
            };
            let value = match op {
                Op::Constant(ty, word) => literal(word.scalar(ty)),
                Op::Within { value, .. } | Op::Deflected { value, .. } => name(value).to_owned(),
                Op::Input(input) => {
                    let (expression, lane) = match source(input) {
                        Source::Shared(expression) => (expression, ""),
                        Source::Lanes(expression) => (expression, "[i]"),
                    };
                    let _ = writeln!(before, "    let v{index} = {expression};");
                    format!("v{index}{lane}")
                }
                Op::Unary(op, x) => declare(unary(op, name(x))),
                Op::Binary(op, a, b) => declare(binary(op, name(a), name(b))),
                Op::Select { condition, a, b } => {
                    declare(format!("select({}, {}, {})", name(condition), name(a), name(b)))
                }
                Op::Mix { a, b, t } => declare(format!("mix({}, {}, {})", name(a), name(b), name(t))),
                Op::Table(at) => declare(format!("part.table({})", name(at))),
                Op::Sample { .. } | Op::Channel(..) => unreachable!("no program for the CPU samples a texture"),
            };
            names.push(value);
        }
        for (index, &(output, id)) in self.outputs.iter().enumerate() {
            let value = &names[id.index()];
            let value = if self.ops[id.index()].ty() == Type::Bool {
                format!("select({value}, 1.0, 0.0)")
            } else {
                value.clone()
            };
            let _ = writeln!(before, "    let mut o{index} = [0.0; LANES];");
            let _ = writeln!(body, "        o{index}[i] = {value};");
            let _ = writeln!(after, "    {}", store(output, &format!("o{index}")));
        }
        format!("{before}    for i in 0..LANES {{\n{body}    }}\n{after}")
    }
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
        Unary::Signed => return format!("{x} as i32 as f32"),
        Unary::Abs => "f32::abs",
        Unary::Floor => "f32::floor",
        Unary::Sqrt => "f32::sqrt",
        Unary::Bits => "f32::to_bits",
        Unary::Sin => "sin",
        Unary::Cos => "cos",
        Unary::Exp2 => "exp2",
        Unary::Log2 => "log2",
    };
    format!("{function}({x})")
}

fn binary(op: Binary, a: &str, b: &str) -> String {
    match op {
        Binary::WrappingAdd => format!("{a}.wrapping_add({b})"),
        Binary::WrappingMultiply => format!("{a}.wrapping_mul({b})"),
        _ => op.spelt(a, b),
    }
}
