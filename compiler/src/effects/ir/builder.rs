//! Collects instructions, folding constants and sharing equal work as they arrive.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::curve::Keys;
use super::op::{Binary, Id, Op, Type, Unary, Word};
use super::{Bool, Float, Input, Output, Program, Query, Rate, Uint, Vector};

/// Symbols borrow their builder, so that nodes are written as plain arithmetic.
#[derive(Default)]
pub(crate) struct Builder {
    ops: RefCell<IndexSet<Op, RandomState>>,
    rates: RefCell<Vec<Rate>>,
    /// The value of each instruction that is known when compiling.
    values: RefCell<Vec<Option<Word>>>,
    overflowed: Cell<bool>,
}

impl Builder {
    pub(crate) fn float(&self, value: f32) -> Float<'_> {
        Float::new(self, self.push(Op::Constant(Type::Float, value.into())))
    }

    /// A value that may be edited with no change to the code.
    pub(crate) fn number(&self, value: f32) -> Float<'_> {
        Float::new(self, self.push(Op::Number(self.len() as u32, self.finite(Type::Float, value.into()))))
    }

    pub(crate) fn numbers(&self, values: &[f32]) -> Vector<'_> {
        Vector::from_fn(values.len(), |i| self.number(values[i]))
    }

    pub(crate) fn uint(&self, value: u32) -> Uint<'_> {
        Uint::new(self, self.push(Op::Constant(Type::Uint, Word(value))))
    }

    pub(crate) fn bool(&self, value: bool) -> Bool<'_> {
        Bool::new(self, self.push(Op::Constant(Type::Bool, value.into())))
    }

    pub(crate) fn vector(&self, values: &[f32]) -> Vector<'_> {
        Vector::from_fn(values.len(), |i| self.float(values[i]))
    }

    pub(crate) fn input(&self, input: Input) -> Float<'_> {
        debug_assert_eq!(input.ty(), Type::Float);
        Float::new(self, self.push(Op::Input(input)))
    }

    /// The three components of an input such as `Input::Position`.
    pub(crate) fn input3(&self, input: fn(u8) -> Input) -> Vector<'_> {
        Vector::from_fn(3, |i| self.input(input(i as u8)))
    }

    pub(crate) fn seed(&self) -> Uint<'_> {
        Uint::new(self, self.push(Op::Input(Input::Seed)))
    }

    pub(crate) fn sample<'a>(&'a self, slot: u16, uv: Vector<'a>, bounds: Option<Vector<'a>>) -> Vector<'a> {
        let bounds = bounds.map(|bounds| std::array::from_fn(|index| bounds[index].id()));
        self.channels(Op::Sample { slot, u: uv[0].id(), v: uv[1].id(), bounds })
    }

    pub(crate) fn query<'a>(&'a self, query: Query, point: Vector<'a>) -> Vector<'a> {
        self.channels(Op::Query(query, std::array::from_fn(|index| point[index].id())))
    }

    pub(super) fn channels(&self, op: Op) -> Vector<'_> {
        let texel = self.push(op);
        Vector::from_fn(4, |i| Float::new(self, self.push(Op::Channel(texel, i as u8))))
    }

    pub(crate) fn len(&self) -> usize {
        self.ops.borrow().len()
    }

    pub(crate) fn rate(&self, id: Id) -> Rate {
        self.rates.borrow()[id.index()]
    }

    pub(crate) fn op(&self, id: Id) -> Op {
        self.ops.borrow()[id.index()]
    }

    /// Whether folding met a number too large for an `f32` since the last call. Zero stood in for it.
    pub(crate) fn take_overflow(&self) -> bool {
        self.overflowed.take()
    }

    pub(super) fn constant(&self, id: Id) -> Option<Word> {
        match self.op(id) {
            Op::Constant(_, word) => Some(word),
            _ => None,
        }
    }

    pub(super) fn known(&self, id: Id) -> Option<Word> {
        self.values.borrow()[id.index()]
    }

    fn value(&self, op: Op) -> Option<Word> {
        let word = match op {
            Op::Number(_, word) => word,
            // The other operand then makes no difference, so it need not be known.
            Op::Select { condition, a, b } => self.known(if self.known(condition)?.truth() { a } else { b })?,
            Op::Binary(Binary::Multiply, a, b) if [a, b].iter().any(|&id| self.known(id) == Some(Word(0))) => Word(0),
            Op::Channel(texel, channel) => {
                let Op::Curve { keys, t, .. } = self.op(texel) else { return None };
                let t = self.known(t)?.float();
                Keys::ending_at(keys, |id| self.op(id)).value_at(channel, t).into()
            }
            _ => op.compute(|id| self.known(id))?,
        };
        Some(self.finite(op.ty(), word))
    }

    pub(crate) fn push(&self, op: Op) -> Id {
        let op = match op.compute(|id| self.constant(id)) {
            Some(word) => Op::Constant(op.ty(), self.finite(op.ty(), word)),
            None => self.ordered(op),
        };
        if let Some(simpler) = self.simplify(op) {
            return simpler;
        }
        let (index, is_new) = self.ops.borrow_mut().insert_full(op);
        if is_new {
            let mut rate = match op {
                Op::Number(..) | Op::Load(..) | Op::Key { .. } => Rate::Fixed,
                Op::Input(input) => input.rate(),
                Op::Sample { .. } => Rate::Surface,
                Op::Table(_) | Op::Query(Query::SceneSurface, _) => Rate::Particle,
                Op::Query(..) => Rate::Fragment,
                _ => Rate::Constant,
            };
            op.for_each_operand(|operand| rate = rate.max(self.rate(operand)));
            self.rates.borrow_mut().push(rate);
            let value = self.value(op);
            self.values.borrow_mut().push(value);
        }
        Id(index as u32)
    }

    /// Shaders cannot spell infinities. Negative zero goes too, so that there is one zero to share.
    fn finite(&self, ty: Type, word: Word) -> Word {
        if ty != Type::Float || word.float().is_normal() {
            return word;
        }
        if !word.float().is_finite() {
            self.overflowed.set(true);
        }
        Word(0)
    }

    /// Gives `a + b` and `b + a` one spelling, with any number or constant on the right.
    fn ordered(&self, op: Op) -> Op {
        let rank = |id| (self.constant(id).is_some(), self.rate(id) == Rate::Fixed, id);
        match op {
            Op::Binary(op, a, b) if op.commutes() && rank(a) > rank(b) => Op::Binary(op, b, a),
            _ => op,
        }
    }

    fn simplify(&self, op: Op) -> Option<Id> {
        let is = |id, value: f32| self.constant(id) == Some(value.into());
        match op {
            Op::Unary(outer @ (Unary::Negate | Unary::Not), x) => match self.op(x) {
                Op::Unary(inner, x) if inner == outer => Some(x),
                _ => None,
            },
            Op::Binary(op, a, b) => self.simplify_binary(op, a, b),
            Op::Select { a, b, .. } | Op::Mix { a, b, .. } if a == b => Some(a),
            Op::Select { condition, a, b } => Some(if self.constant(condition)?.truth() { a } else { b }),
            Op::Mix { a, t, .. } if is(t, 0.0) => Some(a),
            Op::Mix { b, t, .. } if is(t, 1.0) => Some(b),
            Op::Mix { a, b, t } if is(a, 0.0) => Some(self.push(Op::Binary(Binary::Multiply, b, t))),
            _ => None,
        }
    }

    fn simplify_binary(&self, op: Binary, a: Id, b: Id) -> Option<Id> {
        use Binary::*;
        match op {
            Min | Max | And | Or if a == b => return Some(a),
            Subtract if a == b => return Some(self.float(0.0).id()),
            Subtract if self.constant(a) == Some(Word(0)) => {
                return Some(self.push(Op::Unary(Unary::Negate, b)));
            }
            Divide if self.constant(a) == Some(Word(0)) => return Some(a),
            _ => {}
        }
        let right = self.constant(b)?;
        let zero = right == Word(0);
        match op {
            Add | Subtract | Or | WrappingAdd | Xor | ShiftLeft | ShiftRight if zero => Some(a),
            Multiply | And if zero => Some(b),
            And => Some(a),
            Or => Some(b),
            Multiply if right.float() == 1.0 => Some(a),
            Multiply if right.float() == -1.0 => Some(self.push(Op::Unary(Unary::Negate, a))),
            // Only the reciprocal of a power of two is exact.
            Divide if right.0 << 9 == 0 => {
                Some(self.push(Op::Binary(Multiply, a, self.float(right.float().recip()).id())))
            }
            _ => None,
        }
    }

    /// Builds values again, with what `replace` gives standing in for an instruction and all that it is made from.
    pub(crate) fn substitute(&self, values: &[Id], replace: impl Fn(Id, Op) -> Option<Id>) -> Vec<Id> {
        let mut copies = HashMap::<Id, Id>::default();
        let mut waiting = values.to_vec();
        while let Some(id) = waiting.pop() {
            if copies.contains_key(&id) {
                continue;
            }
            let op = self.op(id);
            let mut missing = Vec::new();
            op.for_each_operand(|operand| missing.extend((!copies.contains_key(&operand)).then_some(operand)));
            match replace(id, op) {
                Some(copy) => _ = copies.insert(id, copy),
                None if missing.is_empty() => _ = copies.insert(id, self.push(op.map(|operand| copies[&operand]))),
                None => waiting.extend([id].into_iter().chain(missing)),
            }
        }
        values.iter().map(|value| copies[value]).collect()
    }

    /// Keeps only what the outputs need.
    pub(crate) fn finish(&self, outputs: impl IntoIterator<Item = (Output, Id)>) -> Program {
        let outputs = outputs.into_iter().collect();
        let ops: Vec<Op> = self.ops.borrow().iter().copied().collect();
        Program::pruned(&ops, outputs)
    }

    /// Copies a program in and returns its outputs. `replace` sees each instruction, already over the
    /// copied operands, with its place in the original, and may give a value to stand in for it.
    pub(crate) fn import(&self, program: &Program, mut replace: impl FnMut(Id, Op) -> Option<Id>) -> Vec<(Output, Id)> {
        let mut copies: Vec<Id> = Vec::with_capacity(program.ops.len());
        for (index, op) in program.ops.iter().enumerate() {
            let op = op.map(|id| copies[id.index()]);
            copies.push(replace(Id(index as u32), op).unwrap_or_else(|| self.push(op)));
        }
        program.outputs.iter().map(|&(output, id)| (output, copies[id.index()])).collect()
    }
}
