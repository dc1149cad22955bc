//! Reading a save's version, and then the rest as the stored type of that version.
//!
//! Formats without field names, such as postcard, cannot be read until the layout is known. So the version is taken
//! from the stream, and handed back as the first field when the stored type reads itself.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_value::{Value, ValueDeserializer};

use super::Version;

const VERSION: &str = "version";
/// Formats without field names take this list's length as the most that a save holds.
const FIELDS: &[&str] = &[VERSION; 64];

/// A snapshot, as `save_versions!` declares it.
pub trait Versioned: Sized {
    const NAME: &'static str;

    /// Reads a whole save, whose version is known.
    fn read<'de, D: Deserializer<'de>>(version: u32, save: D) -> Result<Self, D::Error>;
}

pub fn deserialize<'de, T: Versioned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_struct(T::NAME, FIELDS, SaveVisitor(PhantomData))
}

pub fn unknown_version(version: u32, known: &[u32]) -> String {
    let newest = known.last().unwrap_or(&0);
    format!("the save has version {version}, and this runtime reads up to version {newest}")
}

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == N => Ok(Self),
            version => Err(D::Error::custom(format!("this part of the save has version {version}, not {N}"))),
        }
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Version,
    Other(String),
}

struct SaveVisitor<T>(PhantomData<T>);

impl<'de, T: Versioned> Visitor<'de> for SaveVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<T, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| A::Error::missing_field(VERSION))?;
        T::read(version, SeqAccessDeserializer::new(VersionFirst { version: Some(version), rest }))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut rest: A) -> Result<T, A::Error> {
        let first = match rest.next_key()? {
            Some(Key::Version) => {
                let version = rest.next_value()?;
                return T::read(version, MapAccessDeserializer::new(VersionFirst { version: Some(version), rest }));
            }
            Some(Key::Other(first)) => first,
            None => return Err(A::Error::missing_field(VERSION)),
        };
        // `serde_json::Value` and databases reorder keys, so hold the fields until the version is known.
        let mut fields = BTreeMap::from([(Value::String(first), rest.next_value::<Value>()?)]);
        while let Some((key, value)) = rest.next_entry()? {
            fields.insert(key, value);
        }
        let version = fields.get(&Value::String(VERSION.into())).ok_or_else(|| A::Error::missing_field(VERSION))?;
        let version = u32::deserialize(ValueDeserializer::new(version.clone()))?;
        T::read(version, ValueDeserializer::new(Value::Map(fields)))
    }
}

/// A save's fields, with the version that was already read put back in front.
struct VersionFirst<A> {
    version: Option<u32>,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for VersionFirst<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.into_deserializer()).map(Some),
            None => self.rest.next_element_seed(seed),
        }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for VersionFirst<A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        match self.version {
            Some(_) => seed.deserialize(VERSION.into_deserializer()).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.into_deserializer()),
            None => self.rest.next_value_seed(seed),
        }
    }
}
