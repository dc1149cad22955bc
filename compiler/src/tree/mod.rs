//! The one tree that RON and JSON both become. It remembers where each value was written.

mod deserialize;
pub mod from_json;
pub mod from_ron;
mod merge;
mod place;
mod ron_advice;
mod ron_guard;
mod span;

use std::sync::Arc;

use compact_str::CompactString;
pub use merge::{merge, overlaps};
pub use place::Place;
pub use span::{FileId, MAX_FILES, Span};

/// Brackets within brackets. Every recursive walk of the tree relies on it.
pub const MAX_NESTING: usize = 128;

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
    Bool(bool),
    Number(serde_json::Number),
    /// Infinite, NaN, or too large for an `f64`.
    NotFinite,
    Text(CompactString),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
    Variant(Arc<Variant>),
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

impl Node {
    /// Whether the two say the same from the same files, wherever in those files they stand.
    /// The file matters because an asset's path starts from it.
    pub fn says_the_same(&self, other: &Self) -> bool {
        let same_name = |a: &Name, b: &Name| a.text == b.text && a.span.file() == b.span.file();
        self.span.file() == other.span.file()
            && match (&self.value, &other.value) {
                (Value::Null, Value::Null) => true,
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

    pub fn entries(&self) -> &[Entry] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }
}

/// The variant that a free-form JSON object spells, if it has one key in `CamelCase`.
pub fn spelt_variant(entries: &[Entry]) -> Option<&Entry> {
    match entries {
        [only] if only.key.text.starts_with(char::is_uppercase) => Some(only),
        _ => None,
    }
}
