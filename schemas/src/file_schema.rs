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
    /// Merges this over the definition with the same id in an earlier content folder. With `IfPresent`, it is no error when there is none.
    pub patch: Option<Patch>,
    /// Ids that this definition used to have. Saves that name them keep working.
    #[serde(default)]
    pub was: Vec<String>,
}

/// Whether a definition changes an earlier one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Patch {
    /// With `true`, an earlier folder must define it.
    Required(bool),
    /// It may not be there.
    Optional(OptionalPatch),
}

/// A patch of something that may not be there.
#[derive(Debug, Deserialize, JsonSchema)]
pub enum OptionalPatch {
    /// Applies only where an earlier folder defines the id.
    IfPresent,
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
const DERIVED_NUMBER: &str = "derived_number";
/// Marks a field that `Edit` cannot change, while the schema is being made.
const NOT_INHERITED: &str = "x-not-inherited";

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

    /// Gives a kind another name, in the same position, and makes every reference to it follow.
    pub fn rename_kind(&mut self, old: &str, new: &str) {
        let kinds = std::mem::take(&mut self.kinds).into_iter();
        self.kinds = kinds.map(|(name, schema)| (if name == old { new.into() } else { name }, schema)).collect();
        for schema in self.kinds.values_mut().chain(self.named.values_mut()) {
            let Ok(schema) = <&mut Schema>::try_from(schema) else { continue };
            RecursiveTransform(|schema: &mut Schema| {
                if schema.get("x-ref").is_some_and(|kind| kind == old) {
                    schema.insert("x-ref".into(), new.into());
                }
            })
            .transform(schema);
        }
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
                definition["properties"][field][NOT_INHERITED] = true.into();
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

        if let Some(parents) = named.get_mut("Parents").and_then(|parents| parents.pointer_mut("/anyOf/1")) {
            parents[NOT_INHERITED] = true.into();
        }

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
        let is_abstract = json!({ "required": ["abstract"], "properties": { "abstract": { "const": true } } });
        let patches = json!({ "required": ["patch"], "properties": { "patch": { "enum": [true, "IfPresent"] } } });
        let inherits = json!({ "required": ["extends"], "properties": { "extends": { "type": ["string", "array"], "minItems": 1 } } });
        forms.insert("may_be_incomplete".into(), json!({ "anyOf": [inherits, is_abstract, patches] }));
        forms.insert(DERIVED_NUMBER.into(), derived_number());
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
    for (keyword, value) in &mut *schema {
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
    if schema.shift_remove(NOT_INHERITED).is_none() {
        allow_derived(schema, wanted);
    }
}

/// Lets `Const`, `Times` and `Plus` stand for a number, and `Edit` for a list. Each is an object, which the
/// keywords about numbers and lists pass over.
fn allow_derived(schema: &mut Map<String, Value>, wanted: &mut Vec<String>) {
    let mut types = match schema.get("type") {
        Some(Value::Array(types)) => types.clone(),
        Some(single) => vec![single.clone()],
        None => return,
    };
    let has = |name: &str| types.iter().any(|other| other == name);
    let derived = if has("object") {
        return;
    } else if has("number") || has("integer") {
        json!({ "$ref": format!("{NAMED}{DERIVED_NUMBER}") })
    } else if has("array") && !schema.contains_key("prefixItems") {
        list_edit(schema.get("items").unwrap_or(&Value::Bool(true)), wanted)
    } else {
        return;
    };
    types.push("object".into());
    schema.insert("type".into(), types.into());
    if let Value::Array(all) = schema.entry("allOf").or_insert(json!([])) {
        all.push(derived);
    }
}

fn derived_number() -> Value {
    let constant = json!({ "description": "The value of a constant.", "type": "string", "x-ref": "constants" });
    let operand = |description: &str| {
        json!({
            "description": description, "type": ["number", "object"], "x-dynamic": true,
            "properties": { "Const": constant }, "required": ["Const"], "additionalProperties": false,
        })
    };
    json!({
        "properties": {
            "Const": constant,
            "Times": operand("Multiplies the number that is inherited or patched."),
            "Plus": operand("Adds to the number that is inherited or patched."),
        },
        "minProperties": 1, "maxProperties": 1, "additionalProperties": false,
    })
}

fn list_edit(item: &Value, wanted: &mut Vec<String>) -> Value {
    let mut part = Value::Bool(true);
    if let Some(target) = item["$ref"].as_str() {
        wanted.push(format!("{}{PARTIAL}", target.trim_start_matches(NAMED)));
        part = json!({ "$ref": format!("{target}{PARTIAL}") });
    }
    let edit = json!({
        "description": "Changes the list that is inherited or patched.",
        "type": "object",
        "properties": {
            "add": { "description": "Entries to append.", "type": "array", "items": item },
            "remove": { "description": "Entries to remove, by value or by `id`.", "type": "array" },
            "change": { "description": "Fields to merge into the entries with the same `id`.", "type": "array", "items": part },
        },
        "additionalProperties": false,
    });
    json!({ "properties": { "Edit": edit }, "required": ["Edit"], "additionalProperties": false })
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
