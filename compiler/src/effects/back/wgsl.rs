//! Writes a program as WGSL statements.

use std::fmt::Write;

use crate::effects::ir::{Binary, Id, Input, Op, Output, Program, Scalar, Unary};

/// How the shader around a program spells what the program reads and writes.
pub trait Dialect {
    /// An expression for an input, such as `particle.position.x`.
    fn input(&self, input: Input) -> String;
    /// A statement that stores `value` in an output.
    fn store(&self, output: Output, value: &str) -> String;
    /// A `vec4<f32>` expression that samples a texture at the `vec2<f32>` expression `uv`.
    fn sample(&self, slot: u16, uv: &str) -> String;
    /// An `f32` expression for the baked table at the `u32` expression `index`, which is in range.
    fn table(&self, index: &str) -> String;
}

/// One `let` a line, named `v0`, `v1` and so on, then the stores.
pub fn write_wgsl(program: &Program, dialect: &impl Dialect) -> String {
    let mut text = String::new();
    let mut names: Vec<String> = Vec::with_capacity(program.ops.len());
    let mut declared = 0;
    for &op in &program.ops {
        let name = |id: Id| names[id.index()].as_str();
        let expression = match op {
            Op::Constant(ty, word) => {
                names.push(literal(word.scalar(ty)));
                continue;
            }
            Op::Within { value, .. } | Op::Deflected { value, .. } => {
                names.push(name(value).to_owned());
                continue;
            }
            Op::Channel(texel, channel) => {
                names.push(format!("{}.{}", name(texel), ["r", "g", "b", "a"][usize::from(channel)]));
                continue;
            }
            Op::Input(input) => dialect.input(input),
            Op::Unary(op, x) => unary(op, name(x)),
            Op::Binary(op, a, b) => binary(op, name(a), name(b)),
            Op::Select { condition, a, b } => format!("select({}, {}, {})", name(b), name(a), name(condition)),
            // WGSL's own `mix` rounds differently from the other back ends.
            Op::Mix { a, b, t } => format!("{0} + ({1} - {0}) * {2}", name(a), name(b), name(t)),
            Op::Table(index) => dialect.table(name(index)),
            Op::Sample { slot, u, v } => dialect.sample(slot, &format!("vec2({}, {})", name(u), name(v))),
        };
        let _ = writeln!(text, "    let v{declared} = {expression};");
        names.push(format!("v{declared}"));
        declared += 1;
    }
    for &(output, id) in &program.outputs {
        let _ = writeln!(text, "    {}", dialect.store(output, &names[id.index()]));
    }
    text
}

fn literal(value: Scalar) -> String {
    match value {
        Scalar::Float(value) => format!("{value:?}f"),
        Scalar::Uint(value) => format!("{value}u"),
        Scalar::Bool(value) => value.to_string(),
    }
}

fn unary(op: Unary, x: &str) -> String {
    let function = match op {
        Unary::Negate => return format!("-{x}"),
        Unary::Not => return format!("!{x}"),
        Unary::Signed => return format!("f32(bitcast<i32>({x}))"),
        Unary::Abs => "abs",
        Unary::Floor => "floor",
        Unary::Sqrt => "sqrt",
        Unary::Sin => "sin",
        Unary::Cos => "cos",
        Unary::Exp2 => "exp2",
        Unary::Log2 => "log2",
        Unary::Bits => "bitcast<u32>",
    };
    format!("{function}({x})")
}

/// Rust differs only in its wrapping arithmetic.
pub(super) fn binary(op: Binary, a: &str, b: &str) -> String {
    let operator = match op {
        Binary::Min => return format!("min({a}, {b})"),
        Binary::Max => return format!("max({a}, {b})"),
        Binary::Add | Binary::WrappingAdd => "+",
        Binary::Subtract => "-",
        Binary::Multiply | Binary::WrappingMultiply => "*",
        Binary::Divide => "/",
        Binary::Less => "<",
        Binary::LessEqual => "<=",
        Binary::Equal => "==",
        // `&&` and `||` would be branches.
        Binary::And | Binary::Mask => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::ShiftLeft => "<<",
        Binary::ShiftRight => ">>",
    };
    format!("{a} {operator} {b}")
}
