//! References from one definition to another.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The authored type of one content kind.
pub trait Definition: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// The kind as files spell it: `"xp_curves"`.
    const KIND: &'static str;
    /// One of them, in words: `"XP curve"`.
    const NOUN: &'static str;
}

/// The id of a `D`. The compiler checks that it exists and is not abstract.
#[derive(Deserialize, Serialize)]
#[serde(transparent, bound = "")]
pub struct Ref<D> {
    id: Box<str>,
    #[serde(skip)]
    kind: PhantomData<fn() -> D>,
}

impl<D> Ref<D> {
    /// Refers to `id`, which nothing has checked.
    pub fn new(id: &str) -> Self {
        Self { id: id.into(), kind: PhantomData }
    }

    /// The id as written.
    pub fn id(&self) -> &str {
        &self.id
    }
}

impl<D> Clone for Ref<D> {
    fn clone(&self) -> Self {
        Self::new(&self.id)
    }
}

impl<D> PartialEq for Ref<D> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<D> Eq for Ref<D> {}

impl<D> Hash for Ref<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// The id in quotes, as messages show it.
impl<D> fmt::Debug for Ref<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

impl<D: Definition> JsonSchema for Ref<D> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Ref_{}", D::KIND).into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "minLength": 1, "x-ref": D::KIND })
    }
}

/// A map whose keys are ids of `D`, in the order written.
#[derive(Deserialize, Serialize, Debug)]
#[serde(transparent, bound(deserialize = "V: Deserialize<'de>", serialize = "V: Serialize"))]
pub struct RefMap<D, V>(pub IndexMap<Ref<D>, V>);

impl<D, V> Default for RefMap<D, V> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<D, V: Clone> Clone for RefMap<D, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<D, V> Deref for RefMap<D, V> {
    type Target = IndexMap<Ref<D>, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<D: Definition, V: JsonSchema> JsonSchema for RefMap<D, V> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("RefMap_{}_{}", D::KIND, V::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "object",
            "propertyNames": generator.subschema_for::<Ref<D>>(),
            "additionalProperties": generator.subschema_for::<V>(),
        })
    }
}
