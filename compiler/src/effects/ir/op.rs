//! The instruction set, and what each instruction computes.
//!
//! It is kept small because every back end spells each instruction once. All else is built from these.

use serde::Serialize;

use super::Input;

/// The result of an earlier instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Type {
    Float,
    Uint,
    Bool,
    /// The four channels of a texture sample, a query or a curve.
    Texel,
}

/// One value of a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// A number.
    Float(f32),
    /// Random bits or an index.
    Uint(u32),
    /// A condition.
    Bool(bool),
}

impl Scalar {
    /// The value as a number, with conditions as 0 and 1.
    pub fn to_f32(self) -> f32 {
        match self {
            Scalar::Float(value) => value,
            Scalar::Uint(value) => value as f32,
            Scalar::Bool(value) => f32::from(value),
        }
    }

    pub(super) fn word(self) -> Word {
        match self {
            Scalar::Float(value) => value.into(),
            Scalar::Uint(value) => Word(value),
            Scalar::Bool(value) => value.into(),
        }
    }
}

impl From<f32> for Scalar {
    fn from(value: f32) -> Self {
        Scalar::Float(value)
    }
}

/// The bits of a value of any type, which makes constants comparable and hashable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Word(pub(super) u32);

impl Word {
    pub(super) fn float(self) -> f32 {
        f32::from_bits(self.0)
    }

    pub(super) fn truth(self) -> bool {
        self.0 != 0
    }

    pub(crate) fn scalar(self, ty: Type) -> Scalar {
        match ty {
            Type::Uint => Scalar::Uint(self.0),
            Type::Bool => Scalar::Bool(self.truth()),
            Type::Float | Type::Texel => Scalar::Float(self.float()),
        }
    }
}

impl From<f32> for Word {
    fn from(value: f32) -> Self {
        Word(value.to_bits())
    }
}

impl From<bool> for Word {
    fn from(value: bool) -> Self {
        Word(value.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Unary {
    Negate,
    Abs,
    Floor,
    Sqrt,
    Sin,
    Cos,
    Exp2,
    Log2,
    Not,
    /// The bits of a float.
    Bits,
    /// Bits read as a signed integer and converted to a float.
    Signed,
}

impl Unary {
    pub(super) fn apply(self, x: Word) -> Word {
        match self {
            Unary::Negate => (-x.float()).into(),
            Unary::Abs => x.float().abs().into(),
            Unary::Floor => x.float().floor().into(),
            Unary::Sqrt => x.float().sqrt().into(),
            Unary::Sin => libm::sinf(x.float()).into(),
            Unary::Cos => libm::cosf(x.float()).into(),
            Unary::Exp2 => libm::exp2f(x.float()).into(),
            Unary::Log2 => libm::log2f(x.float()).into(),
            Unary::Not => (!x.truth()).into(),
            Unary::Bits => x,
            Unary::Signed => (x.0.cast_signed() as f32).into(),
        }
    }

    fn ty(self) -> Type {
        match self {
            Unary::Not => Type::Bool,
            Unary::Bits => Type::Uint,
            _ => Type::Float,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    LessEqual,
    Equal,
    And,
    Or,
    WrappingAdd,
    WrappingMultiply,
    Xor,
    Mask,
    ShiftLeft,
    ShiftRight,
}

impl Binary {
    pub(super) fn apply(self, a: Word, b: Word) -> Word {
        let (x, y) = (a.float(), b.float());
        match self {
            Binary::Add => (x + y).into(),
            Binary::Subtract => (x - y).into(),
            Binary::Multiply => (x * y).into(),
            Binary::Divide => (x / y).into(),
            Binary::Min => Word::from(if x < y { x } else { y }),
            Binary::Max => Word::from(if x > y { x } else { y }),
            Binary::Less => (x < y).into(),
            Binary::LessEqual => (x <= y).into(),
            Binary::Equal => (x == y).into(),
            Binary::And | Binary::Mask => Word(a.0 & b.0),
            Binary::Or => Word(a.0 | b.0),
            Binary::WrappingAdd => Word(a.0.wrapping_add(b.0)),
            Binary::WrappingMultiply => Word(a.0.wrapping_mul(b.0)),
            Binary::Xor => Word(a.0 ^ b.0),
            Binary::ShiftLeft => Word(a.0.wrapping_shl(b.0)),
            Binary::ShiftRight => Word(a.0.wrapping_shr(b.0)),
        }
    }

    pub(super) fn commutes(self) -> bool {
        use Binary::*;
        !matches!(self, Subtract | Divide | Less | LessEqual | ShiftLeft | ShiftRight)
    }

    fn ty(self) -> Type {
        use Binary::*;
        match self {
            Add | Subtract | Multiply | Divide | Min | Max => Type::Float,
            Less | LessEqual | Equal | And | Or => Type::Bool,
            WrappingAdd | WrappingMultiply | Xor | Mask | ShiftLeft | ShiftRight => Type::Uint,
        }
    }
}

/// Something that a program asks of the scene around it. It gives three floats and gets four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Query {
    /// The scene's colour, seen some metres right of and above the fragment.
    SceneColor,
    /// The normal of the surface that is seen in the same pixel as a point, and the metres that the point is behind it.
    SceneSurface,
    /// What point lights give a surface with this normal.
    LambertLight,
    /// The same, wrapping round to the far side.
    HalfLambertLight,
    /// The share of point lights that comes from one of six directions at right angles.
    AxialLight,
}

impl Query {
    pub(crate) fn is_light(self) -> bool {
        matches!(self, Self::LambertLight | Self::HalfLambertLight | Self::AxialLight)
    }

    /// The answer where there is no scene.
    pub(crate) fn unanswered(self) -> [f32; 4] {
        [0.0, 0.0, 0.0, if self == Self::SceneSurface { -1e6 } else { 0.0 }]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Op {
    Constant(Type, Word),
    /// A float that an author wrote, or could have. The serial number keeps it apart from equal ones.
    Number(u32, Word),
    /// A word of the list that [`Program::separate_numbers`](super::Program::separate_numbers) makes.
    Load(Type, u32),
    Input(Input),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    /// `if condition { a } else { b }` over floats.
    Select {
        condition: Id,
        a: Id,
        b: Id,
    },
    /// `a + (b - a) * t`. It is one instruction so that its range is as tight as its ends.
    Mix {
        a: Id,
        b: Id,
        t: Id,
    },
    /// The value itself, with a range that its node knows and interval analysis could not find.
    Within {
        value: Id,
        lo: Word,
        hi: Word,
    },
    /// The value itself, after a collision, and what it would have been in free flight. Bounds are
    /// derived from free flight, since a collision never adds speed.
    Deflected {
        value: Id,
        free: Id,
    },
    /// The value itself, which has no jumps although it is computed from some.
    Smooth(Id),
    /// A float of the baked table.
    Table(Id),
    Sample {
        slot: u16,
        u: Id,
        v: Id,
        /// The u, v, width and height of a rectangle that nothing outside is filtered into.
        bounds: Option<[Id; 4]>,
    },
    Query(Query, [Id; 3]),
    /// A curve's keys, up to this one. Once stored, they are a word that says where their table lies.
    Key {
        earlier: Id,
        time: Word,
        value: [Word; 4],
        smooth: bool,
    },
    /// The first `width` channels are the curve's value at `t`.
    Curve {
        keys: Id,
        t: Id,
        width: u8,
    },
    Channel(Id, u8),
}

impl Op {
    pub(crate) fn ty(self) -> Type {
        match self {
            Op::Constant(ty, _) | Op::Load(ty, _) => ty,
            Op::Key { .. } => Type::Uint,
            Op::Input(input) => input.ty(),
            Op::Unary(op, _) => op.ty(),
            Op::Binary(op, ..) => op.ty(),
            Op::Sample { .. } | Op::Query(..) | Op::Curve { .. } => Type::Texel,
            _ => Type::Float,
        }
    }

    /// The same instruction over other operands.
    pub(crate) fn map(self, mut f: impl FnMut(Id) -> Id) -> Op {
        match self {
            Op::Constant(..) | Op::Number(..) | Op::Load(..) | Op::Input(_) => self,
            Op::Unary(op, x) => Op::Unary(op, f(x)),
            Op::Binary(op, a, b) => Op::Binary(op, f(a), f(b)),
            Op::Select { condition, a, b } => Op::Select { condition: f(condition), a: f(a), b: f(b) },
            Op::Mix { a, b, t } => Op::Mix { a: f(a), b: f(b), t: f(t) },
            Op::Within { value, lo, hi } => Op::Within { value: f(value), lo, hi },
            Op::Deflected { value, free } => Op::Deflected { value: f(value), free: f(free) },
            Op::Table(index) => Op::Table(f(index)),
            Op::Smooth(value) => Op::Smooth(f(value)),
            Op::Sample { slot, u, v, bounds } => {
                Op::Sample { slot, u: f(u), v: f(v), bounds: bounds.map(|ids| ids.map(f)) }
            }
            Op::Query(query, point) => Op::Query(query, point.map(f)),
            Op::Key { earlier, time, value, smooth } => Op::Key { earlier: f(earlier), time, value, smooth },
            Op::Curve { keys, t, width } => Op::Curve { keys: f(keys), t: f(t), width },
            Op::Channel(texel, channel) => Op::Channel(f(texel), channel),
        }
    }

    pub(crate) fn for_each_operand(self, mut f: impl FnMut(Id)) {
        self.map(|id| {
            f(id);
            id
        });
    }

    /// The result, if it follows from the operands alone and `operand` knows them.
    pub(super) fn compute(self, operand: impl Fn(Id) -> Option<Word>) -> Option<Word> {
        Some(match self {
            Op::Constant(_, word) => word,
            Op::Unary(op, x) => op.apply(operand(x)?),
            Op::Binary(op, a, b) => op.apply(operand(a)?, operand(b)?),
            Op::Select { condition, a, b } => operand(if operand(condition)?.truth() { a } else { b })?,
            Op::Mix { a, b, t } => {
                let (a, b, t) = (operand(a)?.float(), operand(b)?.float(), operand(t)?.float());
                (a + (b - a) * t).into()
            }
            Op::Within { value, .. } | Op::Deflected { value, .. } | Op::Smooth(value) => operand(value)?,
            Op::Number(..) | Op::Load(..) | Op::Input(_) | Op::Table(_) | Op::Key { .. } => return None,
            Op::Query(..) | Op::Sample { .. } | Op::Curve { .. } | Op::Channel(..) => return None,
        })
    }
}
