//! The one tree that RON, JSON and sheets all become. It remembers where each value was written.

mod derived;
mod deserialize;
mod merge;
mod place;

use std::sync::Arc;

use compact_str::CompactString;
pub use derived::{Derived, ListEdit, Operator};
pub use merge::{merge, overlaps};
pub use place::Place;

pub use crate::span::{FileId, Span};

/// Brackets within brackets. Every recursive walk of the tree relies on it.
pub const MAX_NESTING: usize = 128;

/// Past this, an `f64` cannot hold every whole number.
const MAX_EXACT_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;

#[derive(Debug, Clone)]
pub struct Node {
    pub span: Span,
    pub value: Value,
}

/// Children are shared, so inheriting a large value costs nothing.
#[derive(Debug, Clone)]
pub enum Value {
    /// `None` or `null`: the field is absent, and so is an inherited one.
    Null,
    /// `None` or `null` where a game's own schema makes that a value. It replaces an inherited one.
    KeptNull,
    Bool(bool),
    Number(serde_json::Number),
    /// Infinite, NaN, or too large for an `f64`.
    NotFinite,
    Text(CompactString),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
    Variant(Arc<Variant>),
    /// `Const`, `Times`, `Plus` or `Edit`. It is worked out after inheritance, so no kind sees one.
    Derived(Arc<Derived>),
    /// Stands for a value whose mistake has been reported.
    Invalid,
}

#[derive(Debug, Clone)]
pub struct Entry {
    pub key: Name,
    pub node: Node,
}

#[derive(Debug, Clone)]
pub struct Variant {
    pub name: Name,
    pub payload: Option<Node>,
    /// Whether it is read in JSON's form. Only a RON variant inside a free-form value is not.
    pub declared: bool,
}

#[derive(Debug, Clone)]
pub struct Name {
    pub text: CompactString,
    pub span: Span,
}

impl Variant {
    /// The fields of what RON also allows for a group: `Vehicle(speed: 3)`.
    pub fn named_fields(&self) -> Option<&Node> {
        let payload = self.payload.as_ref()?;
        (!self.declared && matches!(payload.value, Value::Map(_))).then_some(payload)
    }
}

impl Node {
    /// The value of a map's key or a group's field.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.value.entries().iter().find(|entry| entry.key.text == key)?;
        (!entry.node.value.is_null()).then_some(&entry.node)
    }

    /// `json` as if it were written at `span`.
    pub fn from_json(json: &serde_json::Value, span: Span) -> Self {
        let value = match json {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(flag) => Value::Bool(*flag),
            serde_json::Value::Number(number) => Value::Number(number.clone()),
            serde_json::Value::String(text) => Value::Text(text.into()),
            serde_json::Value::Array(items) => {
                Value::List(items.iter().map(|item| Self::from_json(item, span)).collect())
            }
            serde_json::Value::Object(fields) => {
                let entry = |(key, value): (&String, _)| Entry {
                    key: Name { text: key.into(), span },
                    node: Self::from_json(value, span),
                };
                Value::Map(fields.iter().map(entry).collect())
            }
        };
        Self { span, value }
    }

    /// Replaces every span in a tree that has just been parsed.
    pub fn move_spans(&mut self, to: &impl Fn(Span) -> Span) {
        self.span = to(self.span);
        match &mut self.value {
            Value::List(items) => Arc::make_mut(items).iter_mut().for_each(|item| item.move_spans(to)),
            Value::Map(entries) => {
                for entry in Arc::make_mut(entries) {
                    entry.key.span = to(entry.key.span);
                    entry.node.move_spans(to);
                }
            }
            Value::Variant(variant) => {
                let variant = Arc::make_mut(variant);
                variant.name.span = to(variant.name.span);
                variant.payload.iter_mut().for_each(|payload| payload.move_spans(to));
            }
            _ => {}
        }
    }

    /// Whether the two say the same from the same files, wherever in those files they stand.
    /// The file matters because an asset's path starts from it.
    pub fn says_the_same(&self, other: &Self) -> bool {
        let same_name = |a: &Name, b: &Name| a.text == b.text && a.span.file() == b.span.file();
        self.span.file() == other.span.file()
            && match (&self.value, &other.value) {
                (Value::Null, Value::Null) | (Value::KeptNull, Value::KeptNull) => true,
                (Value::Bool(a), Value::Bool(b)) => a == b,
                // Compared as bits too, since 0.0 equals -0.0 and a bundle keeps the sign.
                (Value::Number(a), Value::Number(b)) => {
                    a == b && a.as_f64().map(f64::to_bits) == b.as_f64().map(f64::to_bits)
                }
                (Value::Text(a), Value::Text(b)) => a == b,
                (Value::List(a), Value::List(b)) => {
                    a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.says_the_same(b))
                }
                (Value::Map(a), Value::Map(b)) => {
                    let same_entry =
                        |(a, b): (&Entry, &Entry)| same_name(&a.key, &b.key) && a.node.says_the_same(&b.node);
                    a.len() == b.len() && a.iter().zip(&**b).all(same_entry)
                }
                (Value::Variant(a), Value::Variant(b)) => {
                    let same_payload = match (&a.payload, &b.payload) {
                        (Some(a), Some(b)) => a.says_the_same(b),
                        (a, b) => a.is_none() && b.is_none(),
                    };
                    same_name(&a.name, &b.name) && a.declared == b.declared && same_payload
                }
                _ => false,
            }
    }
}

impl Value {
    pub fn float(number: f64) -> Self {
        serde_json::Number::from_f64(number).map_or(Self::NotFinite, Self::Number)
    }

    /// Reads a number in base ten. A whole number keeps every digit, even when `.0` follows it.
    pub fn decimal(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if let Ok(whole) = whole.parse::<i128>()
            && fraction.bytes().all(|digit| digit == b'0')
            && (!text.contains('.') || whole.unsigned_abs() > MAX_EXACT_FLOAT as u128)
        {
            return Some(Self::integer(whole));
        }
        text.parse().ok().map(Self::float)
    }

    pub fn integer(number: i128) -> Self {
        serde_json::Number::from_i128(number).map_or_else(|| Self::float(number as f64), Self::Number)
    }

    pub fn entries(&self) -> &[Entry] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }
}

/// Rounds to the 15 digits that a spreadsheet works to, so that 1.1 times 100 is 110.
pub fn round_to_15_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// The variant that a free-form JSON object spells, if it has one key in `CamelCase`.
pub fn spelt_variant(entries: &[Entry]) -> Option<&Entry> {
    match entries {
        [only] if only.key.text.starts_with(char::is_uppercase) => Some(only),
        _ => None,
    }
}
