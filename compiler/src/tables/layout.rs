//! The types of a table's values. They sit in one list and refer to each other by index, so a type may contain itself.

use std::ops::Index;

use heck::ToUpperCamelCase;
use indexmap::IndexMap;
use serde_json::{Map, Value as Json, json};

use crate::tree::{Name, Node, Span, Value};

#[derive(Debug)]
pub struct Layout {
    /// The row's type comes first.
    pub types: Vec<Type>,
    /// Each kind or table that a field refers to.
    pub referred_kinds: Vec<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

#[derive(Debug)]
pub enum Type {
    /// Any JSON value.
    Any,
    Bool,
    Integer,
    Number,
    Text,
    /// Text that players see, and that a locale may replace.
    Translatable,
    Choice(Choice),
    /// The id of a definition of this kind or table.
    Reference(String),
    Curve {
        smooth: bool,
    },
    Gradient,
    List(Slot),
    Tuple(Tuple),
    Map(Slot),
    Group(Group),
    Union(Union),
}

/// One use of a type: a field, the items of a list, or the data of a variant.
#[derive(Debug, Clone)]
pub struct Slot {
    pub type_id: TypeId,
    pub nullable: bool,
    /// The bounds and annotations that apply here, for messages and editors. The validator enforces the bounds.
    pub keywords: Map<String, Json>,
}

#[derive(Debug)]
pub struct Choice {
    /// The name that it has in `$defs`.
    pub name: Option<String>,
    /// Each text and its description.
    pub options: IndexMap<String, String>,
}

#[derive(Debug)]
pub struct Tuple {
    pub items: Vec<Field>,
    /// For any items after those.
    pub rest: Option<Slot>,
}

#[derive(Debug)]
pub struct Group {
    /// The name that it has in `$defs`.
    pub name: Option<String>,
    pub fields: IndexMap<String, Field, foldhash::fast::FixedState>,
    /// For fields with other names, where the schema asks for them.
    pub rest: Option<Slot>,
}

#[derive(Debug)]
pub struct Field {
    pub slot: Slot,
    pub required: bool,
    pub default: Option<Node>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Union {
    /// The name that it has in `$defs`.
    pub name: Option<String>,
    /// The field that names the variant, for `Tagged` variants.
    pub tag: Option<String>,
    pub variants: Vec<Variant>,
}

#[derive(Debug)]
pub struct Variant {
    pub name: String,
    pub description: String,
    pub data: VariantData,
}

/// The names are serde's.
#[derive(Debug)]
pub enum VariantData {
    /// `"Stop"`
    Unit,
    /// `{ "Heal": { "amount": 3 } }`
    External(Slot),
    /// `{ "type": "heal", "amount": 3 }`. The slot holds a group.
    Tagged(Slot),
    /// Told apart by the value alone. `schemas` are JSON pointers to the branches that it must satisfy.
    Untagged { slot: Slot, schemas: Vec<String> },
}

impl Index<TypeId> for Layout {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.0]
    }
}

impl Slot {
    pub fn description(&self) -> &str {
        self.keywords.get("description").and_then(Json::as_str).unwrap_or_default()
    }
}

impl Field {
    /// Whether a row may be without a value for it.
    pub fn is_optional(&self) -> bool {
        self.slot.nullable || !self.required && self.default.is_none()
    }

    /// Whether an author must write it.
    pub fn is_needed(&self) -> bool {
        self.required && !self.slot.nullable && self.default.is_none()
    }
}

impl Variant {
    pub fn slot(&self) -> Option<&Slot> {
        match &self.data {
            VariantData::Unit => None,
            VariantData::External(slot) | VariantData::Tagged(slot) | VariantData::Untagged { slot, .. } => Some(slot),
        }
    }

    /// A tagged variant can also be written as `Heal(amount: 3)`, under this name.
    pub fn bracket_name(&self) -> String {
        self.name.to_upper_camel_case()
    }
}

/// The text of `"light"`, or of RON's `light`.
pub fn text_of(node: &Node) -> Option<&str> {
    match &node.value {
        Value::Text(text) => Some(text),
        Value::Variant(variant) if variant.payload.is_none() => Some(&variant.name.text),
        _ => None,
    }
}

/// The entries of an object, where `Heal(..)` counts as `{ "Heal": .. }`. Removed entries are left out.
pub fn entries_of(node: &Node) -> Option<impl Iterator<Item = (&Name, &Node)> + Clone> {
    let (entries, variant) = match &node.value {
        Value::Map(entries) => (&entries[..], None),
        Value::Variant(variant) => (&[][..], Some((&variant.name, variant.payload.as_ref()?))),
        _ => return None,
    };
    Some(entries.iter().map(|entry| (&entry.key, &entry.node)).chain(variant).filter(|(_, node)| !node.value.is_null()))
}

impl Layout {
    pub const ROW: TypeId = TypeId(0);

    /// The groups that a row can be: one, or one for each variant.
    pub fn row_groups(&self) -> Vec<&Group> {
        match &self[Self::ROW] {
            Type::Union(union) => {
                union.variants.iter().filter_map(|variant| self.group(variant.slot()?.type_id)).collect()
            }
            _ => self.group(Self::ROW).into_iter().collect(),
        }
    }

    pub fn has_texts(&self) -> bool {
        self.types.iter().any(|of| matches!(of, Type::Translatable))
    }

    pub fn group(&self, id: TypeId) -> Option<&Group> {
        if let Type::Group(group) = &self[id] { Some(group) } else { None }
    }

    /// The variants that `node` could be, going by its names and its sort of value, each with the part of `node` that
    /// is its data.
    pub fn candidates<'n>(&self, union: &Union, node: &'n Node) -> Vec<(usize, &'n Node)> {
        let entries = || entries_of(node).into_iter().flatten();
        let only_entry = if entries().count() == 1 { entries().next() } else { None };
        let tag = entries().find(|(key, _)| Some(key.text.as_str()) == union.tag.as_deref());
        let mut by_value = Vec::new();
        for (index, variant) in union.variants.iter().enumerate() {
            match (&variant.data, tag, only_entry) {
                (VariantData::Unit, ..) if text_of(node) == Some(&variant.name) => return vec![(index, node)],
                (VariantData::External(_), _, Some((key, data))) if key.text == variant.name => {
                    return vec![(index, data)];
                }
                (VariantData::Tagged(_), Some((_, tag)), _) if text_of(tag) == Some(&variant.name) => {
                    return vec![(index, node)];
                }
                (VariantData::Tagged(_), None, Some((key, data))) if key.text == variant.bracket_name() => {
                    return vec![(index, data)];
                }
                // The tag may be left out where it has a default.
                (VariantData::Tagged(slot), None, _) | (VariantData::Untagged { slot, .. }, ..)
                    if self.could_hold(slot.type_id, node) =>
                {
                    by_value.push((index, node));
                }
                _ => {}
            }
        }
        by_value
    }

    fn could_hold(&self, id: TypeId, node: &Node) -> bool {
        match (&self[id], &node.value) {
            (Type::Group(group), _) => entries_of(node).is_some_and(|entries| {
                let is_written = |name: &str| entries.clone().any(|(key, _)| key.text == name);
                let is_known = |key: &Name| group.rest.is_some() || group.fields.contains_key(key.text.as_str());
                entries.clone().all(|(key, _)| is_known(key))
                    && group.fields.iter().all(|(name, field)| !field.is_needed() || is_written(name))
            }),
            (Type::Map(_), _) => entries_of(node).is_some(),
            (Type::Text | Type::Translatable | Type::Reference(_), _) => text_of(node).is_some(),
            (Type::Tuple(tuple), Value::List(items)) => tuple.rest.is_some() || items.len() <= tuple.items.len(),
            (Type::List(_) | Type::Curve { .. } | Type::Gradient, Value::List(_))
            | (Type::Integer | Type::Number, Value::Number(_))
            | (Type::Bool, Value::Bool(_)) => true,
            _ => false,
        }
    }

    /// Everything that generated accessors rely on. Its hash is in bundles and in generated code, so the spelling of
    /// a layout must never change.
    pub fn signature(&self) -> Json {
        let mut nested = Signature { layout: self, parts_left: 10_000, depth_left: 32, is_cut: false };
        let mut row = nested.of(Self::ROW);
        if !nested.is_cut {
            return if row["group"].is_array() && row.get("rest").is_none() { row["group"].take() } else { row };
        }
        // A layout that contains itself, or is very large when written out, is spelt as a flat list.
        let flat = |id| Signature { layout: self, parts_left: 1, depth_left: 1, is_cut: false }.of(TypeId(id));
        json!({ "types": (0..self.types.len()).map(flat).collect::<Vec<_>>() })
    }
}

struct Signature<'a> {
    layout: &'a Layout,
    parts_left: usize,
    depth_left: usize,
    /// Some type was given by its index.
    is_cut: bool,
}

impl Signature<'_> {
    fn of(&mut self, id: TypeId) -> Json {
        if self.parts_left == 0 || self.depth_left == 0 {
            self.is_cut = true;
            return id.0.into();
        }
        self.parts_left -= 1;
        self.depth_left -= 1;
        let signature = match &self.layout[id] {
            Type::Any => json!("any"),
            Type::Bool => json!("bool"),
            Type::Integer => json!("whole"),
            Type::Number => json!("number"),
            Type::Text => json!("text"),
            Type::Translatable => json!("translatable"),
            Type::Curve { .. } => json!("curve"),
            Type::Gradient => json!("gradient"),
            Type::Choice(choice) => json!({ "choice": choice.options.keys().collect::<Vec<_>>() }),
            Type::Reference(kind) => json!({ "reference": kind }),
            Type::List(item) => json!({ "list": self.slot(item) }),
            Type::Map(value) => json!({ "map": self.slot(value) }),
            Type::Tuple(tuple) => {
                let items = tuple.items.iter().map(|item| json!([item.is_optional(), self.of(item.slot.type_id)]));
                let items = items.collect();
                self.with_rest("tuple", items, tuple.rest.as_ref())
            }
            Type::Group(group) => {
                let fields = group.fields.iter();
                let fields =
                    fields.map(|(name, field)| json!([name, field.is_optional(), self.of(field.slot.type_id)]));
                let fields = fields.collect();
                self.with_rest("group", fields, group.rest.as_ref())
            }
            Type::Union(union) => {
                let variants = union.variants.iter();
                let variants =
                    variants.map(|variant| json!([variant.name, variant.slot().map(|slot| self.slot(slot))]));
                json!({ "union": variants.collect::<Vec<_>>() })
            }
        };
        self.depth_left += 1;
        signature
    }

    fn slot(&mut self, slot: &Slot) -> Json {
        let inner = self.of(slot.type_id);
        if slot.nullable { json!({ "nullable": inner }) } else { inner }
    }

    fn with_rest(&mut self, sort: &str, parts: Json, rest: Option<&Slot>) -> Json {
        match rest {
            Some(rest) => json!({ sort: parts, "rest": self.slot(rest) }),
            None => json!({ sort: parts }),
        }
    }
}
