//! How texture coordinates change from pixel to pixel, where the GPU's own estimate would be wrong.
//!
//! A GPU chooses a mip level by subtracting the coordinates of neighbouring pixels. Where they jump, as at the seam of
//! polar coordinates, it takes the smallest level and draws a line. So the slopes of whatever is computed from a jump are
//! found by the chain rule instead.

use crate::effects::ir::{Binary, Id, Op, Program, Type, Unary};

const FLAT: &str = "vec2(0.0)";

pub(super) struct Slopes<'a> {
    ops: &'a [Op],
    /// For each instruction, whether its value can jump between pixels.
    jumps: Vec<bool>,
    is_needed: Vec<bool>,
}

impl<'a> Slopes<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let mut jumps: Vec<bool> = Vec::with_capacity(program.ops.len());
        for &op in &program.ops {
            // Any curve may be given a step.
            let mut can_jump =
                matches!(op, Op::Unary(Unary::Floor, _) | Op::Select { .. }) || curve_of(op, &program.ops).is_some();
            if !matches!(op, Op::Channel(..) | Op::Smooth(_)) {
                op.for_each_operand(|operand| can_jump |= jumps[operand.index()]);
            }
            jumps.push(can_jump);
        }
        let mut slopes = Self { ops: &program.ops, is_needed: vec![false; jumps.len()], jumps };
        for (index, &op) in program.ops.iter().enumerate().rev() {
            match op {
                Op::Sample { u, v, .. } if slopes.are_used_by(op) => {
                    slopes.is_needed[u.index()] = true;
                    slopes.is_needed[v.index()] = true;
                }
                Op::Unary(Unary::Floor | Unary::Signed, _) => {}
                _ if let Some((_, t, _)) = curve_of(op, &program.ops) => {
                    slopes.is_needed[t.index()] |= slopes.is_needed[index];
                }
                _ if slopes.is_needed[index] && slopes.jumps[index] => op.for_each_operand(|operand| {
                    slopes.is_needed[operand.index()] |= program.ops[operand.index()].ty() == Type::Float;
                }),
                _ => {}
            }
        }
        slopes
    }

    /// Whether this is a sample that must be told the slopes of its coordinates.
    pub(super) fn are_used_by(&self, op: Op) -> bool {
        matches!(op, Op::Sample { u, v, bounds, .. } if bounds.is_some() || self.jumps[u.index()] || self.jumps[v.index()])
    }

    /// The name of an instruction's slope, a `vec2<f32>`.
    pub(super) fn name(id: Id) -> String {
        format!("d{}", id.index())
    }

    /// The statement that declares the slope of the last of `values`, if a sample needs it.
    pub(super) fn declare(&self, op: Op, values: &[String]) -> Option<String> {
        let index = values.len() - 1;
        if !self.is_needed[index] {
            return None;
        }
        let slope = match op {
            Op::Constant(..) | Op::Load(..) => FLAT.to_owned(),
            _ if let Some((keys, t, channel)) = curve_of(op, self.ops) => {
                format!("{} * curve_slope({}, {})[{channel}]", Self::name(t), values[keys.index()], values[t.index()])
            }
            _ if self.jumps[index] => chain_rule(op, values),
            _ => format!("slope({})", values[index]),
        };
        Some(format!("    let d{index} = {slope};\n"))
    }
}

/// The keys, `t` and channel, if this is a curve's value.
fn curve_of(op: Op, ops: &[Op]) -> Option<(Id, Id, u8)> {
    let Op::Channel(texel, channel) = op else { return None };
    if let Op::Curve { keys, t, .. } = ops[texel.index()] { Some((keys, t, channel)) } else { None }
}

fn chain_rule(op: Op, values: &[String]) -> String {
    let (value, slope) = (|id: Id| values[id.index()].as_str(), Slopes::name);
    let result = &values[values.len() - 1];
    match op {
        Op::Unary(op, x) => {
            let (dx, x) = (slope(x), value(x));
            match op {
                Unary::Negate => format!("-{dx}"),
                Unary::Abs => format!("select({dx}, -{dx}, {x} < 0.0)"),
                Unary::Sqrt => format!("{dx} * (0.5 / max({result}, 1e-9))"),
                Unary::Sin => format!("{dx} * cosine({x})"),
                Unary::Cos => format!("{dx} * -sine({x})"),
                Unary::Exp2 => format!("{dx} * ({result} * 0.6931472)"),
                Unary::Log2 => format!("{dx} / ({x} * 0.6931472)"),
                Unary::Floor | Unary::Not | Unary::Bits | Unary::Signed => FLAT.to_owned(),
            }
        }
        Op::Binary(op, a, b) => {
            let (da, db, a, b) = (slope(a), slope(b), value(a), value(b));
            match op {
                Binary::Add => format!("{da} + {db}"),
                Binary::Subtract => format!("{da} - {db}"),
                Binary::Multiply => format!("{da} * {b} + {db} * {a}"),
                Binary::Divide => format!("({da} - {db} * {result}) / {b}"),
                Binary::Min | Binary::Max => format!("select({db}, {da}, {result} == {a})"),
                _ => FLAT.to_owned(),
            }
        }
        Op::Select { condition, a, b } => format!("select({}, {}, {})", slope(b), slope(a), value(condition)),
        Op::Mix { a, b, t } => {
            format!("mix({}, {}, {}) + {} * ({} - {})", slope(a), slope(b), value(t), slope(t), value(b), value(a))
        }
        Op::Within { value, .. } | Op::Deflected { value, .. } => slope(value),
        _ => FLAT.to_owned(),
    }
}
