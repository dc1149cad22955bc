//! Reading one cell.

use std::ops::Range;

use super::format::v2::{ArchivedCell, ArchivedTableRecord};
use crate::bundle::link::Link;
use crate::{Bundle, Handle, Kind};

/// A row, or one value inside a row, whose type the caller knows from the table's layout.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    bundle: &'a Bundle,
    pub(super) table: &'a ArchivedTableRecord,
    position: usize,
}

/// A type that a table's value can be read as. Generated code implements it.
///
/// Reading never fails: a value of another type reads as zero, empty or a handle that the bundle refuses, which a
/// matching layout rules out.
pub trait FromValue<'a> {
    /// Reads it. Allocates nothing.
    #[doc(hidden)]
    fn from_value(value: Value<'a>) -> Self;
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
            ArchivedCell::List(run)
            | ArchivedCell::Map(run)
            | ArchivedCell::Group { fields: run, .. }
            | ArchivedCell::OpenGroup { fields: run, .. } => run.range(),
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

    /// The field at `index` of a row, group or tuple, in the order that the schema declares them.
    #[inline]
    pub fn field<T: FromValue<'a>>(self, index: usize) -> T {
        T::from_value(self.at(self.children().nth(index).unwrap_or(usize::MAX)))
    }

    /// The items of a tuple from `index` on.
    pub fn fields_from<T: FromValue<'a>>(self, index: usize) -> impl ExactSizeIterator<Item = T> {
        self.children().skip(index).map(move |position| T::from_value(self.at(position)))
    }

    /// A row's id; empty for any other value.
    pub fn id(self) -> &'a str {
        self.table.names.id(self.position.try_into().unwrap_or(u32::MAX))
    }

    /// A row's position in id order.
    pub fn index(self) -> usize {
        self.position
    }

    /// Which entry of the schema's `enum`, or which variant, this is.
    #[inline]
    pub fn choice(self) -> usize {
        match self.cell() {
            ArchivedCell::Choice { index, .. }
            | ArchivedCell::Variant { index, .. }
            | ArchivedCell::Alternative { index, .. } => index.to_native() as usize,
            _ => 0,
        }
    }

    /// The data of a variant.
    #[inline]
    pub fn data<T: FromValue<'a>>(self) -> T {
        let position = match self.cell() {
            ArchivedCell::Variant { data, .. } | ArchivedCell::Alternative { data, .. } => data.to_native() as usize,
            _ => usize::MAX,
        };
        T::from_value(self.at(position))
    }

    pub(super) fn label(self, index: u32) -> &'a str {
        self.table.labels.get(index as usize).map_or("", |label| label.as_str())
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
            ArchivedCell::Definition { kind, index } if value.label(kind.to_native()) == K::NAME => index.to_native(),
            _ => u32::MAX,
        };
        value.bundle.handle(Link::new(index as usize))
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    #[inline]
    fn from_value(value: Value<'a>) -> Self {
        if matches!(value.cell(), ArchivedCell::Absent) { None } else { Some(T::from_value(value)) }
    }
}

/// Each call covers tuples of one length, and then those that are shorter.
macro_rules! tuples {
    () => {};
    ($first:ident $($item:ident)*) => {
        impl<'a, $first: FromValue<'a>, $($item: FromValue<'a>),*> FromValue<'a> for ($first, $($item,)*) {
            #[inline]
            fn from_value(value: Value<'a>) -> Self {
                let mut items = value.children();
                let mut next = || value.at(items.next().unwrap_or(usize::MAX));
                ($first::from_value(next()), $($item::from_value(next()),)*)
            }
        }

        tuples!($($item)*);
    };
}

tuples!(A B C D E F G H I J K L);
