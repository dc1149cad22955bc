//! The one tree that RON and JSON both become. It remembers where each value was written.

mod deserialize;
pub mod from_json;
pub mod from_ron;
mod merge;
mod place;
mod ron_guard;

use std::sync::Arc;

use compact_str::CompactString;
pub use merge::{merge, overlaps};
pub use place::Place;

/// Brackets within brackets. Every recursive walk of the tree relies on it.
pub const MAX_NESTING: usize = 128;

/// Stays the same for a path across the builds of one `Compiler`.
pub type FileId = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, start: usize, end: usize) -> Self {
        Self { file, start: start as u32, end: end as u32 }
    }

    pub fn whole_file(file: FileId) -> Self {
        Self::new(file, 0, 0)
    }
}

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
