//! Reading one cell.

use std::fmt;
use std::ops::Range;

use super::record::{ArchivedCell, ArchivedTableRecord};
use super::{Curve, Gradient, List, Map};
use crate::bundle::link::Link;
use crate::{Bundle, Handle, Kind};

/// A row, or one value inside a row, whose type the caller knows from the table's layout.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    bundle: &'a Bundle,
    pub(super) table: &'a ArchivedTableRecord,
    position: usize,
}

/// A type that a [`Value`] can be read as. Reading never fails: a value of another type reads as
/// zero, empty or a handle that the bundle refuses, which a matching layout rules out.
pub trait FromValue<'a> {
    /// Reads it. Allocates nothing.
    fn from_value(value: Value<'a>) -> Self;
}

/// What a value is, for tools that do not know the layout.
#[allow(missing_docs)]
pub enum Form<'a> {
    Absent,
    Bool(bool),
    Whole(i64),
    Number(f64),
    /// Text, a choice, or the id of a row.
    Text(&'a str),
    Definition {
        kind: &'a str,
        index: usize,
    },
    Curve(Curve<'a>),
    Gradient(Gradient<'a>),
    List(List<'a, Value<'a>>),
    /// A map or a group.
    Named(Vec<(&'a str, Value<'a>)>),
}

impl<'a> Value<'a> {
    #[inline]
    pub(super) fn new(bundle: &'a Bundle, table: &'a ArchivedTableRecord, position: usize) -> Self {
        Self { bundle, table, position }
    }

    #[inline]
    pub(super) fn at(self, position: usize) -> Self {
        Self { position, ..self }
    }

    #[inline]
    pub(super) fn cell(self) -> &'a ArchivedCell {
        self.table.cells.get(self.position).unwrap_or(&ArchivedCell::Absent)
    }

    #[inline]
    pub(super) fn children(self) -> Range<usize> {
        match self.cell() {
            ArchivedCell::List(run) | ArchivedCell::Map(run) | ArchivedCell::Group { fields: run, .. } => run.range(),
            _ => 0..0,
        }
    }

    /// For a reference to a row, that row; otherwise this value.
    #[inline]
    pub fn followed(self) -> Self {
        match self.cell() {
            ArchivedCell::Row { table, index } => {
                Self::new(self.bundle, self.bundle.record(*table), index.to_native() as usize)
            }
            _ => self,
        }
    }

    /// The field at `index` of a row or group, in the order that the schema declares them.
    #[inline]
    pub fn field<T: FromValue<'a>>(self, index: usize) -> T {
        T::from_value(self.at(self.children().nth(index).unwrap_or(usize::MAX)))
    }

    /// A row's id; empty for any other value.
    pub fn id(self) -> &'a str {
        self.table.names.id(self.position.try_into().unwrap_or(u32::MAX))
    }

    /// A row's position in id order.
    pub fn index(self) -> usize {
        self.position
    }

    /// Which entry of the schema's `enum` this is.
    #[inline]
    pub fn choice(self) -> usize {
        if let ArchivedCell::Choice { index, .. } = self.cell() { index.to_native() as usize } else { 0 }
    }

    #[doc(hidden)]
    pub fn form(self) -> Form<'a> {
        let label = |index: usize| self.table.labels.get(index).map_or("", |label| label.as_str());
        match self.cell() {
            ArchivedCell::Absent => Form::Absent,
            ArchivedCell::Bool(flag) => Form::Bool(*flag),
            ArchivedCell::Whole(whole) => Form::Whole(whole.to_native()),
            ArchivedCell::Number(number) => Form::Number(number.to_native()),
            ArchivedCell::Text(_) => Form::Text(FromValue::from_value(self)),
            ArchivedCell::Choice { label: name, .. } => Form::Text(label(name.to_native() as usize)),
            ArchivedCell::Definition { kind, index } => {
                Form::Definition { kind: label(kind.to_native() as usize), index: index.to_native() as usize }
            }
            ArchivedCell::Row { .. } => Form::Text(self.followed().id()),
            ArchivedCell::Curve(_) => Form::Curve(Curve::from_value(self)),
            ArchivedCell::Gradient(_) => Form::Gradient(Gradient::from_value(self)),
            ArchivedCell::List(_) => Form::List(List::from_value(self)),
            ArchivedCell::Map(_) => Form::Named(Map::from_value(self).iter().collect()),
            ArchivedCell::Group { labels, .. } => {
                let names = (labels.to_native() as usize..).map(label);
                Form::Named(names.zip(self.children().map(|field| self.at(field))).collect())
            }
        }
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form() {
            Form::Absent => f.write_str("None"),
            Form::Bool(flag) => flag.fmt(f),
            Form::Whole(whole) => whole.fmt(f),
            Form::Number(number) => number.fmt(f),
            Form::Text(text) => text.fmt(f),
            Form::Definition { kind, index } => write!(f, "{kind}[{index}]"),
            Form::Curve(curve) => curve.fmt(f),
            Form::Gradient(gradient) => gradient.fmt(f),
            Form::List(items) => f.debug_list().entries(items.iter()).finish(),
            Form::Named(fields) => f.debug_map().entries(fields).finish(),
        }
    }
}

/// Equal when they are the same cell of the same bundle.
impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.table, other.table) && self.position == other.position
    }
}

impl Eq for Value<'_> {}

impl<'a> FromValue<'a> for Value<'a> {
    #[inline]
    fn from_value(value: Self) -> Self {
        value
    }
}

impl FromValue<'_> for bool {
    #[inline]
    fn from_value(value: Value) -> Self {
        matches!(value.cell(), ArchivedCell::Bool(true))
    }
}

impl FromValue<'_> for i64 {
    #[inline]
    fn from_value(value: Value) -> Self {
        if let ArchivedCell::Whole(whole) = value.cell() { whole.to_native() } else { 0 }
    }
}

impl FromValue<'_> for f64 {
    #[inline]
    fn from_value(value: Value) -> Self {
        if let ArchivedCell::Number(number) = value.cell() { number.to_native() } else { 0.0 }
    }
}

impl<'a> FromValue<'a> for &'a str {
    #[inline]
    fn from_value(value: Value<'a>) -> Self {
        if let ArchivedCell::Text(run) = value.cell() {
            value.table.text.get(run.range()).unwrap_or_default()
        } else {
            ""
        }
    }
}

impl<K: Kind> FromValue<'_> for Handle<K> {
    #[inline]
    fn from_value(value: Value) -> Self {
        let index = match value.cell() {
            ArchivedCell::Definition { kind, index } if value.table.labels[kind.to_native() as usize] == K::NAME => {
                index.to_native()
            }
            _ => u32::MAX,
        };
        value.bundle.handle(Link::new(index as usize))
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    #[inline]
    fn from_value(value: Value<'a>) -> Self {
        (!matches!(value.cell(), ArchivedCell::Absent)).then(|| T::from_value(value))
    }
}
