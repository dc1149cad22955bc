//! Shapes and values in an author's words.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Field, NumberRange, Shape, ShapeId, Shapes, VariantShape};
use crate::diagnostics::suggest::{hidden_difference, listed};
use crate::tree::Value;

/// The value that a message is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Definition { noun: &'a str, id: &'a str },
    Field(&'a str),
    Key(&'a str),
    ItemOf(&'a Subject<'a>),
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Definition { noun, id } => write!(f, "{noun} {id:?}"),
            Self::Field(name) => write!(f, "`{}`", name.escape_debug()),
            Self::Key(key) => write!(f, "the entry for {key:?}"),
            Self::ItemOf(list) => write!(f, "an entry of {list}"),
        }
    }
}

impl Shapes {
    /// Completes "must be ..".
    pub fn expected(&self, id: ShapeId) -> String {
        match &self[id] {
            Shape::Free => "a value".into(),
            Shape::Null => "`None`".into(),
            Shape::Bool => "`true` or `false`".into(),
            Shape::Number(NumberRange { whole: true, .. }) => "a whole number".into(),
            Shape::Number(NumberRange { unit: Some(unit), .. }) => format!("a number of {unit}"),
            Shape::Number(_) => "a number".into(),
            Shape::Text { refers_to: Some(kind), .. } => {
                format!("an id from `{}`, in quotes", self.kinds[*kind].name)
            }
            Shape::Text { .. } => "text in quotes".into(),
            Shape::List { length, .. } if length.start() == length.end() => format!("a list of {}", length.start()),
            Shape::List { .. } => "a list".into(),
            Shape::Struct(_) => "a group of fields".into(),
            Shape::Map { .. } => "a map of names to values".into(),
            Shape::Enum(variants) => self.variant_list(variants),
            Shape::Either(choices) => listed(choices.iter().map(|id| self.expected(*id)), "or"),
        }
    }

    pub(super) fn variant_list(&self, variants: &[VariantShape]) -> String {
        listed(
            variants
                .iter()
                .map(|variant| format!("`{}{}`", variant.name, if variant.payload.is_some() { "(..)" } else { "" })),
            "or",
        )
    }

    /// The least that an author must write for this variant.
    pub(super) fn variant_example(&self, name: &str, payload: ShapeId, json: bool) -> String {
        let (inside, is_struct) = match &self[payload] {
            Shape::Struct(fields) => {
                let required = fields.iter().filter(|field| field.required);
                let fields: Vec<_> = required
                    .map(|Field { name, .. }| if json { format!("{name:?}: ..") } else { format!("{name}: ..") })
                    .collect();
                (fields.join(", "), true)
            }
            Shape::List { first, .. } if first.is_empty() => ("[..]".into(), false),
            _ => ("..".into(), false),
        };
        match (json, is_struct) {
            (true, true) => format!("{{{name:?}: {{{inside}}}}}"),
            (true, false) => format!("{{{name:?}: {inside}}}"),
            (false, _) => format!("{name}({inside})"),
        }
    }
}

/// As `suggest::did_you_mean`, for a field or a variant.
pub fn did_you_mean(name: &str, nearest: &str) -> String {
    let difference = hidden_difference(name, nearest).map(|difference| format!(" {difference}"));
    format!("did you mean `{nearest}`?{}", difference.unwrap_or_default())
}

/// Completes "but this is ..".
pub fn found(value: &Value) -> String {
    match value {
        Value::Null | Value::KeptNull => "empty (`None` or `null`)".into(),
        Value::Bool(flag) => format!("`{flag}`"),
        Value::Number(number) => format!("the number {number}"),
        Value::NotFinite => "a number".into(),
        Value::Text(_) => "text".into(),
        Value::List(_) => "a list".into(),
        Value::Map(entries) if entries.is_empty() => "an empty group of fields".into(),
        Value::Map(_) => "a group of fields".into(),
        Value::Variant(variant) => format!("the name `{}`", variant.name.text),
        Value::Derived(derived) => format!("`{}`", derived.name()),
        Value::Invalid => "invalid".into(),
    }
}

/// Completes "must be ..", or `None` when `number` is in range.
pub fn broken_bound(range: &NumberRange, number: f64) -> Option<String> {
    let (least, most) = (range.least, range.most);
    let (relation, bound) = if number < least.value || number == least.value && !least.inclusive {
        (if least.inclusive { "at least" } else { "above" }, least.value)
    } else if number > most.value || number == most.value && !most.inclusive {
        (if most.inclusive { "at most" } else { "below" }, most.value)
    } else {
        return None;
    };
    Some(match &range.unit {
        Some(unit) if bound != 0.0 => format!("{relation} {bound} {unit}"),
        _ => format!("{relation} {bound}"),
    })
}

/// The message for a wrong `count`, or `None` when it is in range.
pub fn wrong_length(subject: Subject, length: &RangeInclusive<usize>, count: usize, things: &str) -> Option<String> {
    let (least, most) = (*length.start(), *length.end());
    let one = if things == "entries" { "entry" } else { things.trim_end_matches('s') };
    let things = if most == 1 { one } else { things };
    if length.contains(&count) {
        return None;
    }
    Some(if least == most {
        format!("{subject} must have {least} {things}, but has {count}")
    } else if count == 0 && least == 1 {
        format!("{subject} must not be empty")
    } else if count < least {
        format!("{subject} must have at least {least} {things}, but has {count}")
    } else {
        format!("{subject} may have at most {most} {things}, but has {count}")
    })
}
