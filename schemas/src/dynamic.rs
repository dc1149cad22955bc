//! Values whose shape the schema leaves to their owner.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, VariantAccess};

/// Any value, as it was written. JSON has no variants: `{"Add": ..}` arrives as a map with one key
/// and `"Age"` as text.
#[derive(Debug, Clone, PartialEq)]
pub enum Dynamic {
    /// `true` or `false`.
    Bool(bool),
    /// A finite number.
    Number(f64),
    /// Text.
    Text(String),
    /// A list or a tuple.
    List(Vec<Dynamic>),
    /// Fields or keys, in the order written.
    Map(IndexMap<String, Dynamic>),
    /// A RON variant, and what is in its brackets if it has any.
    Variant(String, Option<Box<Dynamic>>),
}

impl JsonSchema for Dynamic {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Dynamic".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "x-dynamic": true })
    }
}

impl<'de> Deserialize<'de> for Dynamic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Dynamic;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Dynamic, E> {
        Ok(Dynamic::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Dynamic, E> {
        Ok(Dynamic::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Dynamic, E> {
        Ok(Dynamic::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Dynamic, E> {
        Ok(Dynamic::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Dynamic, E> {
        Ok(Dynamic::Text(value.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Dynamic, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Dynamic::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Dynamic, A::Error> {
        IndexMap::deserialize(de::value::MapAccessDeserializer::new(entries)).map(Dynamic::Map)
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, data: A) -> Result<Dynamic, A::Error> {
        let (name, payload) = data.variant()?;
        Ok(Dynamic::Variant(name, payload.newtype_variant()?))
    }
}
