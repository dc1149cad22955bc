//! The JSON Schema of a content file.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Definition, Settings};

/// The fields that a definition of any kind may have.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Header {
    /// Definitions of the same kind to inherit from; a later one wins. Groups of fields and maps merge key by key, and lists and different variants replace. `None` (`null` in JSON) removes an inherited field or key.
    pub extends: Option<Parents>,
    /// Marks a template, which may be incomplete and is not shipped.
    #[serde(default)]
    pub r#abstract: bool,
    /// Merges this over the definition with the same id in an earlier content folder.
    #[serde(default)]
    pub patch: bool,
    /// Ids that this definition used to have. Saves that name them keep working.
    #[serde(default)]
    pub was: Vec<String>,
}

/// One id or several.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Parents {
    /// One parent.
    One(String),
    /// Several; a later one wins.
    Many(Vec<String>),
}

/// One kind's entry in the schema.
#[derive(Debug, Clone, Copy)]
pub struct KindSchema {
    name: &'static str,
    generate: fn(&mut SchemaGenerator) -> Schema,
}

impl KindSchema {
    /// The entry for `D`.
    pub const fn of<D: Definition>() -> Self {
        Self { name: D::KIND, generate: D::json_schema }
    }
}

/// The schemas of the authored types, which describe definitions after inheritance.
#[derive(Debug, Clone)]
pub struct ContentSchema {
    /// Each kind's name and the schema of one whole definition, without the [`Header`] fields.
    pub kinds: Map<String, Value>,
    /// The schema of [`Header`].
    pub header: Value,
    /// The schema of [`Settings`].
    pub settings: Value,
    /// What `#/$defs/..` refers to in all of those.
    pub named: Map<String, Value>,
}

const NAMED: &str = "#/$defs/";
const PARTIAL: &str = ".partial";

impl ContentSchema {
    /// Generates the schemas of these kinds.
    pub fn new(kinds: impl IntoIterator<Item = KindSchema>) -> Self {
        let mut generator = SchemaSettings::draft2020_12().into_generator();
        let mut generate = |make: fn(&mut SchemaGenerator) -> Schema| tidy(make(&mut generator));
        let kinds = kinds.into_iter().map(|kind| (kind.name.into(), generate(kind.generate))).collect();
        let (header, settings) = (generate(Header::json_schema), generate(Settings::json_schema));
        let named = generator.take_definitions(false).into_iter();
        let named = named.filter_map(|(name, schema)| Some((name, tidy(schema.try_into().ok()?)))).collect();
        Self { kinds, header, settings, named }
    }

    /// The one schema that serves every content file.
    ///
    /// A definition that inherits, patches or is abstract may leave anything out, so each type has
    /// a second, partial form.
    pub fn for_files(&self) -> Value {
        let mut named = Map::new();
        let mut kinds = Map::new();
        kinds
            .insert("$schema".into(), json!({ "description": "Where an editor finds this schema.", "type": "string" }));
        for (kind, definition) in &self.kinds {
            let mut definition = definition.clone();
            for (field, schema) in self.header["properties"].as_object().into_iter().flatten() {
                definition["properties"][field] = schema.clone();
            }
            let name = format!("{kind}.definition");
            kinds.insert(
                kind.clone(),
                json!({
                    "description": definition["description"].as_str().unwrap_or(kind),
                    "type": "object",
                    "propertyNames": { "pattern": "^[^\\u0000-\\u001f\\u007f-\\u009f]+$" },
                    "additionalProperties": {
                        "if": { "$ref": format!("{NAMED}may_be_incomplete") },
                        "then": { "$ref": format!("{NAMED}{name}{PARTIAL}") },
                        "else": { "$ref": format!("{NAMED}{name}") },
                    },
                }),
            );
            named.insert(name, definition);
        }
        named.extend(self.named.clone());

        let mut forms = Map::new();
        let mut wanted: Vec<String> = self
            .kinds
            .keys()
            .flat_map(|kind| [format!("{kind}.definition"), format!("{kind}.definition{PARTIAL}")])
            .collect();
        while let Some(name) = wanted.pop() {
            let base = name.strip_suffix(PARTIAL);
            if let (false, Some(schema)) = (forms.contains_key(&name), named.get(base.unwrap_or(&name))) {
                let mut form = schema.clone();
                loosen(&mut form, base.is_some(), &mut wanted);
                forms.insert(name, form);
            }
        }
        let is_set = |flag: &str| json!({ "required": [flag], "properties": { flag: { "const": true } } });
        let inherits = json!({ "required": ["extends"], "properties": { "extends": { "type": ["string", "array"], "minItems": 1 } } });
        forms.insert("may_be_incomplete".into(), json!({ "anyOf": [inherits, is_set("abstract"), is_set("patch")] }));
        forms.sort_keys();
        json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "fwc content",
            "description": "A file maps kind to id to definition. Times are in seconds, lengths in metres and angles in degrees.",
            "allowComments": true,
            "allowTrailingCommas": true,
            "type": "object",
            "properties": kinds,
            "additionalProperties": false,
            "$defs": forms,
        })
    }
}

/// Turns integer formats, which validators ignore, into ranges, and unwraps doc comments.
fn tidy(mut schema: Schema) -> Value {
    RecursiveTransform(|schema: &mut Schema| {
        let Some(schema) = schema.as_object_mut() else { return };
        if let Some(Value::String(text)) = schema.get_mut("description") {
            *text = text.split("\n\n").map(|paragraph| paragraph.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
        }
        let (least, most): (i64, u64) = match schema.shift_remove("format").as_ref().and_then(Value::as_str) {
            Some("uint32" | "uint") => (0, u32::MAX.into()),
            Some("uint64") => (0, u64::MAX),
            Some("int32" | "int") => (i32::MIN.into(), i32::MAX as u64),
            Some("int64") => (i64::MIN, i64::MAX as u64),
            // A larger number would become infinite as an `f32`.
            Some("float") => (-1_000_000_000, 1_000_000_000),
            _ => return,
        };
        schema.entry("minimum").or_insert(least.into());
        schema.entry("maximum").or_insert(most.into());
    })
    .transform(&mut schema);
    schema.to_value()
}

/// Lets `null` stand for any field that may be left out and, when `partial`, lets any be left out.
/// Adds the named schemas that it refers to to `wanted`.
fn loosen(schema: &mut Value, partial: bool, wanted: &mut Vec<String>) {
    let Some(schema) = schema.as_object_mut() else { return };
    if let Some(Value::String(target)) = schema.get_mut("$ref") {
        target.push_str(if partial { PARTIAL } else { "" });
        wanted.push(target.trim_start_matches(NAMED).into());
    }
    let properties = schema.get("properties").and_then(Value::as_object);
    let is_variant =
        properties.is_some_and(|all| all.len() == 1 && all.keys().all(|name| name.starts_with(char::is_uppercase)));
    if partial && !is_variant {
        schema.shift_remove("required");
        schema.shift_remove("minProperties");
    }
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => {
                for (name, field) in fields {
                    loosen(field, partial, wanted);
                    if !required.iter().any(|required| required == name) {
                        allow_null(field);
                    }
                }
            }
            ("additionalProperties", value @ Value::Object(_)) => {
                loosen(value, partial, wanted);
                if partial {
                    allow_null(value);
                }
            }
            ("oneOf" | "anyOf" | "allOf", Value::Array(choices)) => {
                choices.iter_mut().for_each(|choice| loosen(choice, partial, wanted))
            }
            ("if" | "then" | "else" | "not" | "propertyNames", value) => loosen(value, partial, wanted),
            // A list replaces the inherited one, so its items are always whole.
            ("prefixItems", Value::Array(items)) => items.iter_mut().for_each(|item| loosen(item, false, wanted)),
            ("items", item) => loosen(item, false, wanted),
            _ => {}
        }
    }
}

fn allow_null(schema: &mut Value) {
    let null_schema = json!({ "type": "null" });
    let Some(object) = schema.as_object_mut() else { return };
    if object.get("anyOf").and_then(Value::as_array).is_some_and(|choices| choices.contains(&null_schema)) {
        return;
    }
    let is_choice = ["enum", "const", "oneOf", "$ref"].iter().any(|keyword| object.contains_key(*keyword));
    match object.get_mut("type").filter(|_| !is_choice) {
        Some(Value::Array(types)) if types.contains(&"null".into()) => {}
        Some(Value::Array(types)) => types.push("null".into()),
        Some(single) => *single = json!([single.take(), "null"]),
        None => {
            // Editors show these on the field, so they stay outside the choice.
            let mut outer: Map<_, _> =
                ["description", "default"].iter().filter_map(|key| object.shift_remove_entry(*key)).collect();
            outer.insert("anyOf".into(), json!([schema.take(), null_schema]));
            *schema = outer.into();
        }
    }
}
