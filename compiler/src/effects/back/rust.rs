//! Writes a program as Rust: the branch-free body of a loop over the lanes of a block, which the Rust
//! compiler turns into SIMD for whichever instruction set it is inlined into.
//!
//! A curve loops over its keys, and only an innermost loop is vectorised. So a program with curves is cut into stages:
//! a loop works out where curves are read, those curves are read for the whole block, and the next loop goes on.

use std::fmt::Write;

use super::wgsl;
use crate::effects::ir::{Binary, Id, Input, Op, Output, Program, Scalar, Type, Unary};

/// A value that is used once is written where it is used, unless it is longer than this.
const MAX_INLINE_LENGTH: usize = 72;
/// Or unless that is more than this many instructions on, since its operands would hold their registers until then.
const MAX_INLINE_DISTANCE: usize = 24;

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
    /// Statements that fetch what the program reads.
    pub(super) fetches: String,
    /// The stages before the last, if it has curves. They come next.
    pub(super) stages: String,
    /// Statements for inside the last loop.
    pub(super) body: String,
    /// The expression for each output, in order, at the end of the body.
    pub(super) outputs: Vec<(Output, String)>,
}

/// One loop over the lanes, and what stands on either side of it.
#[derive(Clone, Default)]
struct Stage {
    arrays: String,
    body: String,
    curves: String,
}

impl Stage {
    /// Keeps a value of each lane in an array, for after the loop.
    fn save(&mut self, name: &str, ty: Type, value: &str) {
        let zero = match ty {
            Type::Float => "0.0_f32",
            Type::Uint => "0_u32",
            Type::Bool => "false",
            Type::Texel => "[0.0_f32; 4]",
        };
        _ = writeln!(self.arrays, "    let mut {name} = [{zero}; LANES];");
        _ = writeln!(self.body, "        {name}[i] = {};", unbracketed(value));
    }
}

/// The program has no hints, and its numbers have been separated from it. The code needs the runtime's `kernel` module
/// and `part` in scope. The loop of each stage before the last begins with `opening`.
pub(super) fn write_loop(program: &Program, opening: &str, source: impl Fn(Input) -> Source) -> Loop {
    let schedule = Schedule::new(program);
    let mut stages = vec![Stage::default(); schedule.last + 1];
    let mut fetches = String::new();
    let loads = program.ops.iter().filter_map(|op| if let Op::Load(_, index) = op { Some(index) } else { None });
    if let Some(last) = loads.max() {
        _ = writeln!(fetches, "    let numbers = part.numbers::<{}>();", last + 1);
    }
    let mut values: Vec<String> = vec![String::new(); program.ops.len()];
    for ((index, &op), uses) in program.ops.iter().enumerate().zip(find_uses(program)) {
        let stage = &mut stages[schedule.stages[index]];
        let value = |id: Id| values[id.index()].as_str();
        let mut fetched = |expression: String, lane: &str| {
            _ = writeln!(fetches, "    let v{index} = {expression};");
            format!("v{index}{lane}")
        };
        let mut computed = |expression: String| {
            if schedule.outlives_stage[index] {
                stage.save(&format!("v{index}"), op.ty(), &expression);
                return format!("v{index}[i]");
            }
            if uses.count == 1 && uses.last - index <= MAX_INLINE_DISTANCE && expression.len() <= MAX_INLINE_LENGTH {
                return expression;
            }
            _ = writeln!(stage.body, "        let v{index} = {};", unbracketed(&expression));
            format!("v{index}")
        };
        values[index] = match op {
            Op::Constant(ty, word) => literal(word.scalar(ty)),
            Op::Load(Type::Uint, word) => fetched(format!("numbers[{word}]"), ""),
            Op::Load(Type::Bool, word) => fetched(format!("numbers[{word}] != 0"), ""),
            Op::Load(_, word) => fetched(format!("f32::from_bits(numbers[{word}])"), ""),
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
            Op::Curve { keys, t, width } => {
                stage.save(&format!("t{index}"), Type::Float, value(t));
                _ = writeln!(stage.curves, "    let v{index} = part.curve::<{width}>({}, &t{index});", value(keys));
                format!("v{index}")
            }
            Op::Channel(texel, channel) if matches!(program.ops[texel.index()], Op::Curve { .. }) => {
                format!("{}[{channel}][i]", value(texel))
            }
            Op::Channel(texel, channel) => computed(format!("{}[{channel}]", value(texel))),
            Op::Within { .. } | Op::Deflected { .. } | Op::Smooth(_) | Op::Number(..) | Op::Key { .. } => {
                unreachable!("a kernel's programs have no hints or numbers")
            }
        };
    }
    let body = stages.pop().unwrap_or_default().body;
    let stages = stages.iter().map(|Stage { arrays, body, curves }| {
        format!("{arrays}    for i in 0..LANES {{\n{opening}{body}    }}\n{curves}")
    });
    let value = |id: Id| unbracketed(&values[id.index()]).to_owned();
    let outputs = program.outputs.iter().map(|&(output, id)| (output, value(id))).collect();
    Loop { fetches, stages: stages.collect(), body, outputs }
}

/// Which stage each instruction is in. A curve is read as early as it can be, and all else is worked out as late.
struct Schedule {
    stages: Vec<usize>,
    outlives_stage: Vec<bool>,
    last: usize,
}

impl Schedule {
    fn new(program: &Program) -> Self {
        let is_curve = |op: &Op| matches!(op, Op::Curve { .. });
        // The longest chain of curves that each instruction is or depends on.
        let mut depths: Vec<usize> = Vec::with_capacity(program.ops.len());
        for op in &program.ops {
            let mut depth = 0;
            op.for_each_operand(|operand| depth = depths[operand.index()].max(depth));
            depths.push(depth + usize::from(is_curve(op)));
        }
        let last = depths.iter().copied().max().unwrap_or(0);
        let (mut stages, mut last_uses) = (vec![last; depths.len()], vec![0; depths.len()]);
        program.outputs.iter().for_each(|(_, id)| last_uses[id.index()] = last);
        for (index, op) in program.ops.iter().enumerate().rev() {
            let stage = if is_curve(op) { depths[index] - 1 } else { stages[index] };
            stages[index] = stage;
            op.for_each_operand(|operand| {
                stages[operand.index()] = stages[operand.index()].min(stage);
                last_uses[operand.index()] = last_uses[operand.index()].max(stage);
            });
        }
        let outlives_stage = stages.iter().zip(last_uses).map(|(&stage, last_use)| last_use > stage).collect();
        Self { stages, outlives_stage, last }
    }
}

/// How many times an instruction's result is used, and by which instruction last.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: usize,
    last: usize,
}

fn find_uses(program: &Program) -> Vec<Uses> {
    let mut uses = vec![Uses::default(); program.ops.len()];
    let mut note = |id: Id, last: usize| uses[id.index()] = Uses { count: uses[id.index()].count + 1, last };
    for (index, op) in program.ops.iter().enumerate() {
        op.for_each_operand(|operand| note(operand, index));
    }
    for (_, id) in &program.outputs {
        note(*id, program.ops.len());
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
