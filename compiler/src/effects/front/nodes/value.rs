//! What flows along a wire, and how it is fitted to an input.

use std::rc::Rc;

use super::SocketType;
use crate::diagnostics::suggest::nearest;
use crate::effects::ir::{Bool, Float, Matrix, Vector};

#[derive(Clone)]
pub(crate) enum Value<'a> {
    /// The result of a mistake that has been reported. It fits anywhere, so that one mistake gives one error.
    Unknown,
    Numbers(Vector<'a>),
    Bool(Bool<'a>),
    Matrix(Matrix<'a>),
    /// The named outputs of a node. Used as it is, it stands for the first.
    Outputs(Rc<[(String, Value<'a>)]>),
}

impl<'a> Value<'a> {
    /// The value itself, or the first of several outputs.
    pub(crate) fn single(mut self) -> Value<'a> {
        while let Value::Outputs(outputs) = &self {
            self = outputs[0].1.clone();
        }
        self
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self.clone().single(), Value::Unknown)
    }

    pub(crate) fn numbers(&self) -> Option<Vector<'a>> {
        match self.clone().single() {
            Value::Numbers(vector) => Some(vector),
            _ => None,
        }
    }

    pub(crate) fn bool(&self) -> Option<Bool<'a>> {
        match self.clone().single() {
            Value::Bool(condition) => Some(condition),
            _ => None,
        }
    }

    pub(crate) fn matrix(&self) -> Option<Matrix<'a>> {
        match self.clone().single() {
            Value::Matrix(matrix) => Some(matrix),
            _ => None,
        }
    }

    /// The type in words, for errors.
    pub(crate) fn describe(&self) -> &'static str {
        match self.clone().single() {
            Value::Numbers(vector) => ["a float", "a vec2", "a vec3", "a vec4"][vector.len() - 1],
            Value::Bool(_) => "a bool",
            Value::Matrix(matrix) if matrix.size() == 3 => "a mat3",
            Value::Matrix(_) => "a mat4",
            Value::Unknown | Value::Outputs(_) => "unknown",
        }
    }

    /// The value as an input of this kind takes it, or what that input wanted instead.
    pub(crate) fn fit(self, kind: SocketType) -> Result<Value<'a>, String> {
        if kind == SocketType::Anything {
            return Ok(self);
        }
        let fitted = match (self.single(), kind) {
            (Value::Unknown, _) => Some(Value::Unknown),
            (Value::Numbers(vector), _) => fit_numbers(vector, kind).map(Value::Numbers),
            (Value::Bool(condition), SocketType::Bool) => Some(condition.into()),
            (Value::Bool(condition), SocketType::Flag) => condition.known().map(|_| condition.into()),
            (Value::Matrix(matrix), SocketType::Matrix) => Some(matrix.into()),
            (Value::Matrix(matrix), SocketType::Mat3) if matrix.size() == 3 => Some(matrix.into()),
            (Value::Matrix(matrix), SocketType::Mat4) if matrix.size() == 4 => Some(matrix.into()),
            _ => None,
        };
        fitted.ok_or_else(|| match kind {
            SocketType::Shared => "a float or a vector".to_owned(),
            SocketType::Size => "one to three floats".to_owned(),
            SocketType::Rgb => "a colour".to_owned(),
            SocketType::Flag => "true or false, fixed when compiling".to_owned(),
            SocketType::Whole(..) => format!("a whole number from {}, fixed when compiling", kind.label()),
            _ => format!("a {}", kind.label()),
        })
    }

    /// A named output, components such as `xz` or `rgb`, or a matrix column. An error is the help to give.
    pub(crate) fn part(&self, name: &str) -> Result<Value<'a>, String> {
        match self {
            Value::Unknown => Ok(Value::Unknown),
            Value::Outputs(outputs) => match outputs.iter().find(|(output, _)| output == name) {
                Some((_, value)) => Ok(value.clone()),
                None => self.clone().single().part(name).map_err(|_| {
                    let names = || outputs.iter().map(|(output, _)| output.as_str());
                    match nearest(name, names()) {
                        Some(near) => format!("did you mean {near:?}?"),
                        None => format!("its outputs are {}", names().collect::<Vec<_>>().join(", ")),
                    }
                }),
            },
            Value::Numbers(vector) => match components(name, vector.len()) {
                Some(picked) => Ok(Vector::from_fn(picked.len(), |index| vector[picked[index]]).into()),
                None => Err(format!(
                    "{} has the components {} (or {}); name one to four of them",
                    self.describe(),
                    &"xyzw"[..vector.len()],
                    &"rgba"[..vector.len()]
                )),
            },
            Value::Matrix(matrix) => match components(name, matrix.size()).as_deref() {
                Some(&[column]) => Ok(matrix.columns[column].into()),
                _ => Err(format!("{} has the columns {}; name one", self.describe(), &"xyzw"[..matrix.size()])),
            },
            Value::Bool(_) => Err("a bool has no parts".to_owned()),
        }
    }
}

fn components(name: &str, width: usize) -> Option<Vec<usize>> {
    let spelt_with =
        |letters: &str| name.chars().map(|letter| letters[..width].find(letter)).collect::<Option<Vec<_>>>();
    spelt_with("xyzw").or_else(|| spelt_with("rgba")).filter(|picked| (1..=4).contains(&picked.len()))
}

fn fit_numbers(vector: Vector<'_>, kind: SocketType) -> Option<Vector<'_>> {
    // A number that fills several components is copied, so that `2` and `[2, 3, 2]` give the same code.
    let widened =
        |width| Vector::from_fn(width, |index| vector.get(index).copied().unwrap_or_else(|| vector[0].apart()));
    match (kind, vector.len()) {
        (SocketType::Shared, _) | (SocketType::Float, 1) | (SocketType::Color, 4) => Some(vector),
        (SocketType::Vec2, 1 | 2) => Some(widened(2)),
        (SocketType::Vec3, 1 | 3) | (SocketType::Size, 1..=3) | (SocketType::Rgb, 1 | 3 | 4) => Some(widened(3)),
        (SocketType::Color, 1 | 3) => Some(widened(3).extend(vector.ir().number(1.0))),
        (SocketType::Whole(least, most), 1) => {
            let value = vector[0].known()?;
            (value.fract() == 0.0 && (least as f32..=most as f32).contains(&value)).then_some(vector)
        }
        _ => None,
    }
}

impl<'a> From<Vector<'a>> for Value<'a> {
    fn from(vector: Vector<'a>) -> Self {
        Value::Numbers(vector)
    }
}

impl<'a> From<Float<'a>> for Value<'a> {
    fn from(value: Float<'a>) -> Self {
        Value::Numbers(value.into())
    }
}

impl<'a> From<Bool<'a>> for Value<'a> {
    fn from(condition: Bool<'a>) -> Self {
        Value::Bool(condition)
    }
}

impl<'a> From<Matrix<'a>> for Value<'a> {
    fn from(matrix: Matrix<'a>) -> Self {
        Value::Matrix(matrix)
    }
}
