//! Checking the tree against the JSON Schema of the authored types.
//!
//! A general validator would stop at `oneOf` and say that nothing matched. These checks know what
//! a field, a variant and a reference are, so they report each mistake in the author's terms, and
//! mend it well enough to go on.

mod complete;
mod conform;
mod derived;
mod edit;
mod evaluate;
mod from_schema;
mod texts;
mod wording;

use std::ops::{Index, RangeInclusive};

pub use complete::is_complete;
pub use conform::{Conformer, Reference};
pub use derived::is_written as is_derived;
pub use evaluate::{Constant, Evaluator};

use crate::tree::{Derived, Value, spelt_variant};

/// A kind's position in `Shapes::kinds`. Built-in kinds come first, and have the same in every game.
pub type KindId = usize;

/// What any definition may hold beside the fields of its kind.
pub const HEADER_FIELDS: [&str; 4] = ["extends", "abstract", "patch", "was"];

/// The name of the field that stands for every other, in a group whose schema asks for other fields.
pub const OTHER_FIELDS: &str = "*";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ShapeId(usize);

/// The shapes that one game's sources are checked against.
#[derive(Debug)]
pub struct Shapes {
    pub kinds: Vec<KindShape>,
    pub settings: ShapeId,
    /// The kind that `Const` refers to.
    pub constants: KindId,
    /// A value in an effect's graph, which is the only free shape that fwc has a catalogue for.
    pub graph_value: Option<ShapeId>,
    all: Vec<Shape>,
}

#[derive(Debug)]
pub struct KindShape {
    /// As this game's content spells it.
    pub name: String,
    /// One definition, in words.
    pub noun: String,
    pub description: String,
    /// A definition, with the fields that all kinds share.
    pub definition: ShapeId,
    /// Whether it is one of the game's own tables.
    pub is_table: bool,
}

#[derive(Debug)]
pub enum Shape {
    /// Checked by the kind that owns it.
    Free,
    /// The last choice of an `Either` in which `None` is a value, and not a removal.
    Null,
    Bool,
    Number(NumberRange),
    Text {
        length: RangeInclusive<usize>,
        refers_to: Option<KindId>,
    },
    /// `first` holds the items of a tuple; `rest` is for any after those.
    List {
        length: RangeInclusive<usize>,
        first: Vec<ShapeId>,
        rest: ShapeId,
        /// Whether no entry may be there twice.
        is_set: bool,
    },
    Struct(Vec<Field>),
    Map {
        length: RangeInclusive<usize>,
        keys_refer_to: Option<KindId>,
        values: ShapeId,
    },
    Enum(Vec<VariantShape>),
    /// Shapes that the sort of value tells apart.
    Either(Vec<ShapeId>),
}

#[derive(Debug)]
pub struct NumberRange {
    pub whole: bool,
    pub least: Bound,
    pub most: Bound,
    pub unit: Option<String>,
}

#[derive(Debug, Clone, Copy)]
pub struct Bound {
    pub value: f64,
    pub inclusive: bool,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub shape: ShapeId,
    pub required: bool,
    /// What `Times`, `Plus` and `Edit` work on when nothing is inherited.
    pub default: Option<serde_json::Value>,
    pub description: String,
    /// Set for text that players see.
    pub text: Option<TextMark>,
}

/// What `x-text` says of a field.
#[derive(Debug, Clone, Copy)]
pub enum TextMark {
    /// `true`
    Written,
    /// `"id"`: where it is left out, players see the id.
    DefaultsToId,
}

#[derive(Debug)]
pub struct VariantShape {
    pub name: String,
    pub payload: Option<ShapeId>,
    pub description: String,
}

/// The field that takes the key `name`.
pub fn field_named<'f>(fields: &'f [Field], name: &str) -> Option<&'f Field> {
    let named = |name: &str| fields.iter().find(|field| field.name == name);
    named(name).or_else(|| named(OTHER_FIELDS))
}

impl Index<ShapeId> for Shapes {
    type Output = Shape;

    fn index(&self, id: ShapeId) -> &Shape {
        &self.all[id.0]
    }
}

impl Shapes {
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds.iter().position(|kind| kind.name == name)
    }

    /// The shape itself, or for an optional value, which is a choice of one, that choice.
    pub fn only_choice(&self, id: ShapeId) -> &Shape {
        match &self[id] {
            Shape::Either(choices) if let Some(only) = self.only_value(choices) => self.only_choice(only),
            shape => shape,
        }
    }

    /// The one of `choices` that is not `None`, if there is just one.
    pub fn only_value(&self, choices: &[ShapeId]) -> Option<ShapeId> {
        match *choices {
            [only] => Some(only),
            [only, last] if matches!(self[last], Shape::Null) => Some(only),
            _ => None,
        }
    }

    fn keeps_null(&self, id: ShapeId) -> bool {
        matches!(&self[id], Shape::Either(choices) if choices.last().is_some_and(|last| matches!(self[*last], Shape::Null)))
    }

    /// The one of `choices` that `value` is meant as.
    pub fn choose(&self, choices: &[ShapeId], value: &Value) -> Option<ShapeId> {
        choices
            .iter()
            .rev()
            .copied()
            .map(|id| (self.likeness(id, value), id))
            .filter(|(likeness, _)| *likeness > 0)
            .max_by_key(|(likeness, _)| *likeness)
            .map(|(_, id)| id)
    }

    /// 0 when `value` is of another sort altogether; higher is surer.
    fn likeness(&self, id: ShapeId, value: &Value) -> u8 {
        let names = |variants: &[VariantShape], name: &str| {
            if variants.iter().any(|variant| variant.name == name) { 4 } else { 1 }
        };
        match (&self[id], value) {
            (Shape::Null, Value::Null | Value::KeptNull) => 4,
            (Shape::Either(choices), _) => choices.iter().map(|id| self.likeness(*id, value)).max().unwrap_or(0),
            (Shape::Number(_) | Shape::List { .. }, _) if derived::is_written(&self[id], value) => 3,
            (Shape::List { .. }, Value::Derived(derived)) => 3 * u8::from(matches!(**derived, Derived::Edit { .. })),
            (Shape::Number(_), Value::Derived(derived)) => 3 * u8::from(!matches!(**derived, Derived::Edit { .. })),
            (Shape::Struct(_), Value::Variant(variant)) if let Some(fields) = variant.named_fields() => {
                2 * u8::from(self.likeness(id, &fields.value) == 3)
            }
            // `Hael(amount: 3)` is as likely a misspelt variant as a group with a name, so the earlier choice wins.
            (Shape::Enum(variants), Value::Variant(variant)) if variant.named_fields().is_some() => {
                names(variants, &variant.name.text).max(2)
            }
            (Shape::Enum(variants), Value::Variant(variant)) => names(variants, &variant.name.text),
            (Shape::Enum(variants), Value::Text(name)) => names(variants, name),
            (Shape::Enum(variants), Value::Map(entries)) => match &entries[..] {
                [only] if variants.iter().any(|it| it.name == only.key.text && it.payload.is_some()) => 4,
                _ => spelt_variant(entries).map_or(0, |only| names(variants, &only.key.text)),
            },
            (Shape::List { length, .. }, Value::List(items)) => 2 + u8::from(length.contains(&items.len())),
            (Shape::Struct(fields), Value::Map(entries)) => {
                2 + u8::from(entries.iter().all(|entry| field_named(fields, &entry.key.text).is_some()))
            }
            (Shape::Free, _)
            | (Shape::Bool, Value::Bool(_))
            | (Shape::Number(_), Value::Number(_) | Value::NotFinite)
            | (Shape::Text { .. }, Value::Text(_))
            | (Shape::Map { .. }, Value::Map(_)) => 2,
            _ => 0,
        }
    }
}
