//! Reading a value without knowing its table's layout.

use std::fmt;

use super::format::v2::ArchivedCell;
use super::{Curve, FromValue, Gradient, List, Map, Text, Value};

/// What a value is, for tools.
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
    /// A map, a group, or a variant's name and data.
    Named(Vec<(&'a str, Value<'a>)>),
}

impl<'a> Value<'a> {
    #[doc(hidden)]
    pub fn form(self) -> Form<'a> {
        match self.cell() {
            ArchivedCell::Absent => Form::Absent,
            ArchivedCell::Bool(flag) => Form::Bool(*flag),
            ArchivedCell::Whole(whole) => Form::Whole(whole.to_native()),
            ArchivedCell::Number(number) => Form::Number(number.to_native()),
            ArchivedCell::Text(_) => Form::Text(FromValue::from_value(self)),
            ArchivedCell::Translatable { .. } => Form::Text(Text::from_value(self).source()),
            ArchivedCell::Choice { label, .. } => Form::Text(self.label(label.to_native())),
            ArchivedCell::Definition { kind, index } => {
                Form::Definition { kind: self.label(kind.to_native()), index: index.to_native() as usize }
            }
            ArchivedCell::Row { .. } => Form::Text(self.followed().id()),
            ArchivedCell::Curve(_) => Form::Curve(Curve::from_value(self)),
            ArchivedCell::Gradient(_) => Form::Gradient(Gradient::from_value(self)),
            ArchivedCell::List(_) => Form::List(List::from_value(self)),
            ArchivedCell::Map(_) => Form::Named(Map::from_value(self).iter().collect()),
            ArchivedCell::Group { labels, .. } => Form::Named(self.named_fields(labels.to_native())),
            ArchivedCell::OpenGroup { labels, .. } => {
                let mut fields = self.named_fields(labels.to_native());
                if let Some((_, others)) = fields.pop() {
                    fields.extend(Map::<Self>::from_value(others).iter());
                }
                Form::Named(fields)
            }
            ArchivedCell::Variant { label, .. } => Form::Named(vec![(self.label(label.to_native()), self.data())]),
            ArchivedCell::Alternative { .. } => self.data::<Self>().form(),
        }
    }

    fn named_fields(self, first_label: u32) -> Vec<(&'a str, Self)> {
        let names = (first_label..=u32::MAX).map(|label| self.label(label));
        names.zip(self.children().map(|field| self.at(field))).collect()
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
            Form::List(items) => items.fmt(f),
            Form::Named(fields) => f.debug_map().entries(fields).finish(),
        }
    }
}

/// A value whose schema allows anything. Reading it allocates nothing.
#[derive(Debug, Clone, Copy)]
pub enum Any<'a> {
    /// `None` or `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number written with no fraction or exponent.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// Text, or a bare name in RON.
    Text(&'a str),
    /// A list or a tuple.
    List(List<'a, Any<'a>>),
    /// A map or a group of fields. `Heal(amount: 3)` is a map whose one key is `"Heal"`.
    Map(Map<'a, Any<'a>>),
}

impl<'a> FromValue<'a> for Any<'a> {
    fn from_value(value: Value<'a>) -> Self {
        match value.cell() {
            ArchivedCell::Bool(flag) => Self::Bool(*flag),
            ArchivedCell::Whole(whole) => Self::Integer(whole.to_native()),
            ArchivedCell::Number(number) => Self::Number(number.to_native()),
            ArchivedCell::Text(_) => Self::Text(FromValue::from_value(value)),
            ArchivedCell::List(_) => Self::List(List::from_value(value)),
            ArchivedCell::Map(_) => Self::Map(Map::from_value(value)),
            _ => Self::Null,
        }
    }
}
