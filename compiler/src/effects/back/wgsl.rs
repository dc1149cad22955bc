//! Writes a program as WGSL statements.

use std::fmt::Write;

use super::slopes::Slopes;
use crate::effects::ir::{Binary, Id, Input, Op, Output, Program, Query, Scalar, Type, Unary};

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

    /// Whether the program runs for pixels, so that values have slopes.
    fn has_slopes(&self) -> bool {
        false
    }

    /// As `sample`, with what the program knows about the sample.
    fn sample_with(&self, slot: u16, uv: &str, _: &Sampling) -> String {
        self.sample(slot, uv)
    }

    /// A `vec4<f32>` expression that answers a query about the `vec3<f32>` expression `point`.
    fn query(&self, query: Query, _point: &str) -> String {
        format!("vec4({})", query.unanswered().map(|part| literal(part.into())).join(", "))
    }
}

/// Expressions that refine a texture sample.
pub struct Sampling {
    /// How u and v each change across and down the screen, if the GPU would misjudge that or there are `bounds`.
    pub slopes: Option<[String; 2]>,
    /// The rectangle to stay inside.
    pub bounds: Option<String>,
}

/// One `let` a line, named `v0`, `v1` and so on, then the stores. The program's numbers have been separated from it,
/// and the code needs `numbers.wgsl` and `angles.wgsl`.
pub fn write_wgsl(program: &Program, dialect: &impl Dialect) -> String {
    let slopes = dialect.has_slopes().then(|| Slopes::new(program));
    let mut text = String::new();
    let mut names: Vec<String> = Vec::with_capacity(program.ops.len());
    let mut declared = 0;
    for &op in &program.ops {
        let name = |id: Id| names[id.index()].as_str();
        let vector =
            |ids: &[Id]| format!("vec{}({})", ids.len(), ids.iter().map(|&id| name(id)).collect::<Vec<_>>().join(", "));
        let mut declare = |expression: String| {
            _ = writeln!(text, "    let v{declared} = {expression};");
            declared += 1;
            format!("v{}", declared - 1)
        };
        let value = match op {
            Op::Constant(ty, word) => literal(word.scalar(ty)),
            Op::Within { value, .. } | Op::Deflected { value, .. } | Op::Smooth(value) => name(value).to_owned(),
            Op::Channel(texel, channel) => format!("{}.{}", name(texel), ["r", "g", "b", "a"][usize::from(channel)]),
            Op::Number(..) | Op::Key { .. } => unreachable!("numbers are separated before code is written"),
            Op::Load(ty, index) => declare(load(ty, index)),
            Op::Curve { keys, t, .. } => declare(format!("curve({}, {})", name(keys), name(t))),
            Op::Input(input) => declare(dialect.input(input)),
            Op::Unary(op, x) => declare(unary(op, name(x))),
            Op::Binary(op, a, b) => declare(binary(op, name(a), name(b))),
            Op::Select { condition, a, b } => declare(format!("select({}, {}, {})", name(b), name(a), name(condition))),
            // WGSL's own `mix` rounds differently from the other back ends.
            Op::Mix { a, b, t } => declare(format!("{0} + ({1} - {0}) * {2}", name(a), name(b), name(t))),
            Op::Table(index) => declare(dialect.table(name(index))),
            Op::Query(query, point) => declare(dialect.query(query, &vector(&point))),
            Op::Sample { slot, u, v, bounds } => {
                let has_slopes = slopes.as_ref().is_some_and(|slopes| slopes.are_used_by(op));
                let sampling = Sampling {
                    slopes: has_slopes.then(|| [u, v].map(Slopes::name)),
                    bounds: bounds.map(|bounds| vector(&bounds)),
                };
                declare(dialect.sample_with(slot, &vector(&[u, v]), &sampling))
            }
        };
        names.push(value);
        text.extend(slopes.as_ref().and_then(|slopes| slopes.declare(op, &names)));
    }
    for &(output, id) in &program.outputs {
        _ = writeln!(text, "    {}", dialect.store(output, &names[id.index()]));
    }
    text
}

fn load(ty: Type, index: u32) -> String {
    let word = format!("numbers[{}].{}", index / 4, ["x", "y", "z", "w"][index as usize % 4]);
    match ty {
        Type::Uint => word,
        Type::Bool => format!("{word} != 0u"),
        Type::Float | Type::Texel => format!("bitcast<f32>({word})"),
    }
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
        Unary::Sin => "sine",
        Unary::Cos => "cosine",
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
