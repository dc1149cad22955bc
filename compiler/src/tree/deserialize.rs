//! The authored types read themselves from a tree that has already passed the schema.

use serde::de::value::{BorrowedStrDeserializer, Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::{Node, Span, Value, Variant};

static ABSENT: Node = Node { span: Span::whole_file(0), value: Value::Null };

impl<'de> IntoDeserializer<'de, Error> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> de::Deserializer<'de> for &'de Node {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value {
            Value::Null | Value::KeptNull => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => number.deserialize_any(visitor).map_err(Error::custom),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Value::Map(entries) => {
                let present = entries.iter().filter(|entry| !entry.node.value.is_null());
                visitor.visit_map(MapDeserializer::new(present.map(|entry| (entry.key.text.as_str(), &entry.node))))
            }
            Value::Variant(variant) if !variant.declared => visitor.visit_enum(&**variant),
            // Untagged enums buffer their input, and can only buffer a variant in its JSON form.
            Value::Variant(variant) => match &variant.payload {
                None => visitor.visit_borrowed_str(&variant.name.text),
                Some(payload) => {
                    visitor.visit_map(MapDeserializer::new([(variant.name.text.as_str(), payload)].into_iter()))
                }
            },
            Value::NotFinite | Value::Derived(_) | Value::Invalid => Err(Error::custom("the value is invalid")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.value {
            Value::Variant(variant) => visitor.visit_enum(&**variant),
            // Inside a free-form value, JSON's spellings have not been made into variants.
            Value::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            value => {
                let entries = value.entries().iter().map(|entry| (entry.key.text.as_str(), &entry.node));
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(entries)))
            }
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> de::EnumAccess<'de> for &'de Variant {
    type Error = Error;
    type Variant = &'de Node;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, &'de Node), Error> {
        let name = seed.deserialize(BorrowedStrDeserializer::new(&self.name.text))?;
        Ok((name, self.payload.as_ref().unwrap_or(&ABSENT)))
    }
}

impl<'de> de::VariantAccess<'de> for &'de Node {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_any(self, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_any(self, visitor)
    }
}
