//! A row once it is complete: every default filled in, every variant chosen, and every curve baked.

use fwc_runtime::tables::format::Stop;
use serde::Deserialize;
use serde_json::{Map, Number, Value as Json};

use super::layout::{Group, Variant, VariantData};
use crate::tree::{Node, Span};

pub struct Cell<'a> {
    pub content: Content<'a>,
    /// Where a mistake in it is reported. A default's is in the schema.
    pub span: Span,
}

pub enum Content<'a> {
    /// A field with no value, which the validator does not see.
    Absent,
    Null,
    Bool(bool),
    Integer(i64),
    Number(&'a Number),
    Text(&'a str),
    /// `key` names the row and the field, as in `quests/rescue.lines.2.say`.
    Translatable {
        text: &'a str,
        key: Box<str>,
    },
    Choice {
        index: usize,
        name: &'a str,
    },
    Reference {
        kind: &'a str,
        id: &'a str,
    },
    Curve {
        keys: &'a Node,
        points: Vec<[f64; 2]>,
    },
    Gradient {
        keys: &'a Node,
        stops: Vec<Stop>,
    },
    List(Vec<Cell<'a>>),
    /// Sorted by key.
    Map(Vec<(&'a str, Cell<'a>)>),
    /// One cell for each field, and then a map of the other fields if the group has a `rest`.
    Group {
        group: &'a Group,
        fields: Vec<Cell<'a>>,
    },
    Variant {
        index: usize,
        variant: &'a Variant,
        data: Box<Cell<'a>>,
    },
}

impl Cell<'_> {
    /// As the author's schema describes it.
    pub fn to_json(&self) -> Json {
        match &self.content {
            Content::Absent | Content::Null => Json::Null,
            Content::Bool(flag) => Json::Bool(*flag),
            Content::Integer(integer) => Json::from(*integer),
            Content::Number(number) => Json::Number((*number).clone()),
            Content::Text(text)
            | Content::Translatable { text, .. }
            | Content::Choice { name: text, .. }
            | Content::Reference { id: text, .. } => Json::from(*text),
            Content::Curve { keys, .. } | Content::Gradient { keys, .. } => {
                Json::deserialize(*keys).unwrap_or_default()
            }
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Map(entries) => entries.iter().map(|(key, value)| (*key, value.to_json())).collect(),
            Content::Group { group, fields } => {
                let mut object = Map::with_capacity(fields.len());
                for (name, field) in group.fields.keys().zip(fields) {
                    if !matches!(field.content, Content::Absent) {
                        object.insert(name.clone(), field.to_json());
                    }
                }
                if let Some(Json::Object(others)) = fields.get(group.fields.len()).map(Self::to_json) {
                    object.extend(others);
                }
                Json::Object(object)
            }
            Content::Variant { variant, data, .. } => match variant.data {
                VariantData::External(_) => Json::from_iter([(variant.name.as_str(), data.to_json())]),
                _ => data.to_json(),
            },
        }
    }

    /// Gives `visit` the key, the source and the field's description of each text that players see.
    pub fn visit_texts(&self, about: &str, visit: &mut dyn FnMut(&str, &str, &str)) {
        match &self.content {
            Content::Translatable { text, key } => visit(key, text, about),
            Content::List(items) => items.iter().for_each(|item| item.visit_texts(about, visit)),
            Content::Map(entries) => entries.iter().for_each(|(_, value)| value.visit_texts(about, visit)),
            Content::Variant { data, .. } => data.visit_texts(about, visit),
            Content::Group { group, fields } => {
                let slots = group.fields.values().map(|field| &field.slot).chain(&group.rest);
                slots.zip(fields).for_each(|(slot, field)| field.visit_texts(slot.description(), visit));
            }
            _ => {}
        }
    }

    /// Where the value at `path` in `to_json` is written, or else the nearest thing around it.
    pub fn span_at(&self, path: &[String]) -> Span {
        let Some((step, further)) = path.split_first() else { return self.span };
        let inner = match &self.content {
            Content::List(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
            Content::Map(entries) => entries.iter().find(|(key, _)| key == step).map(|(_, value)| value),
            Content::Group { group, fields } => match group.fields.get_index_of(step) {
                Some(index) => fields.get(index),
                None => return fields.get(group.fields.len()).map_or(self.span, |others| others.span_at(path)),
            },
            Content::Variant { variant, data, .. } => match variant.data {
                VariantData::External(_) => Some(&**data),
                _ => return data.span_at(path),
            },
            _ => None,
        };
        inner.map_or(self.span, |inner| inner.span_at(further))
    }
}
