//! The types of a table's fields, read from the author's JSON Schema. Only keywords that decide a
//! type are looked at here; the rest are passed on to `jsonschema`.

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::{BAD_TABLE_SCHEMA, size};
use crate::diagnostics::{Findings, codes};
use crate::tree::{Entry, Name, Node, Span, Value};

/// A few `$ref`s that each use the one before twice would otherwise fill the memory.
const MAX_SCHEMAS: usize = 10_000;
const MAX_DEPTH: usize = 32;
/// This many values of keywords count as one part, and 16 bytes of text as one value.
const VALUES_IN_PART: usize = 100;

#[derive(Debug, Clone)]
pub enum Type {
    Bool,
    Whole,
    Number,
    Text,
    Choice {
        /// That of the `$ref` that it came through.
        name: Option<String>,
        choices: Vec<String>,
    },
    /// To a kind or a table, by name.
    Reference(String),
    Curve {
        smooth: bool,
    },
    Gradient,
    List(Box<Type>),
    Map(Box<Type>),
    Group {
        /// That of the `$ref` that it came through.
        name: Option<String>,
        columns: Vec<Column>,
    },
}

#[derive(Debug, Clone)]
pub struct Column {
    pub name: String,
    pub value: Type,
    /// Neither required nor given a default, so a row may lack it.
    pub optional: bool,
    pub default: Option<Node>,
    /// The default's size in each row that takes it.
    pub default_bytes: usize,
    pub description: String,
    pub span: Span,
}

impl Type {
    /// Everything about a group that generated accessors rely on. Its hash is in bundles and in
    /// generated code, so the spelling must never change.
    pub fn signature_of(columns: &[Column]) -> Json {
        columns.iter().map(|column| json!([column.name, column.optional, column.value.signature()])).collect()
    }

    pub fn signature(&self) -> Json {
        match self {
            Self::Bool => json!("bool"),
            Self::Whole => json!("whole"),
            Self::Number => json!("number"),
            Self::Text => json!("text"),
            Self::Curve { .. } => json!("curve"),
            Self::Gradient => json!("gradient"),
            Self::Choice { choices, .. } => json!({ "choice": choices }),
            Self::Reference(kind) => json!({ "reference": kind }),
            Self::List(item) => json!({ "list": item.signature() }),
            Self::Map(value) => json!({ "map": value.signature() }),
            Self::Group { columns, .. } => json!({ "group": Self::signature_of(columns) }),
        }
    }

    /// Gives `text` to the choice or group that this is or holds, unless that has a name.
    fn name_after(&mut self, text: &str) {
        match self {
            Self::List(inner) | Self::Map(inner) => inner.name_after(text),
            Self::Choice { name, .. } | Self::Group { name, .. } => _ = name.get_or_insert_with(|| text.into()),
            _ => {}
        }
    }
}

pub struct Reader<'a> {
    root: &'a Node,
    findings: &'a mut Findings,
    pub referred_kinds: Vec<Name>,
    schemas: usize,
    values: usize,
    depth: usize,
}

fn keyword<'n>(schema: &'n [Entry], name: &str) -> Option<&'n Node> {
    schema.iter().find(|entry| entry.key.text == name).map(|entry| &entry.node)
}

fn items(node: Option<&Node>) -> &[Node] {
    match node {
        Some(Node { value: Value::List(items), .. }) => items,
        Some(single) => std::slice::from_ref(single),
        None => &[],
    }
}

fn text(node: &Node) -> Option<&str> {
    if let Value::Text(text) = &node.value { Some(text) } else { None }
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Node, findings: &'a mut Findings) -> Self {
        Self { root, findings, referred_kinds: Vec::new(), schemas: 0, values: 0, depth: 0 }
    }

    /// The type that `schema` describes, and the schema as it is enforced. `name` is where to report.
    pub fn read(&mut self, schema: &Node, name: Span) -> Option<(Type, Json)> {
        let entries = self.inline(schema)?;
        self.deeper(schema.span, |reader| reader.read_entries(&entries, name))
    }

    fn deeper<T>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.schemas += 1;
        if self.schemas + self.values / VALUES_IN_PART > MAX_SCHEMAS || self.depth == MAX_DEPTH {
            if !self.findings.has_errors() {
                let message = format!(
                    "with its `$ref`s written out, this schema is past the limit of {MAX_SCHEMAS} parts, {MAX_DEPTH} deep"
                );
                self.findings
                    .error(codes::LIMIT_EXCEEDED, at, message)
                    .help("a type cannot contain itself; refer to another row with `x-ref`");
            }
            self.schemas = usize::MAX / 2;
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn refuse<T>(&mut self, at: Span, message: impl Into<String>, help: &str) -> Option<T> {
        self.findings.error(BAD_TABLE_SCHEMA, at, message).help(help);
        None
    }

    /// A schema's own keywords, then those of what its `$ref` names.
    fn inline(&mut self, schema: &Node) -> Option<Vec<Entry>> {
        let entries = schema.value.entries();
        let mut own: Vec<_> = entries
            .iter()
            .filter(|entry| !["$defs", "definitions"].contains(&entry.key.text.as_str()))
            .cloned()
            .collect();
        let Some(reference) = keyword(entries, "$ref") else { return Some(own) };
        let steps =
            text(reference).and_then(|pointer| pointer.strip_prefix('#')).map(|pointer| pointer.split('/').skip(1));
        let Some(target) =
            steps.and_then(|mut steps| steps.try_fold(self.root, |node, step| keyword(node.value.entries(), step)))
        else {
            return self.refuse(
                reference.span,
                "this `$ref` names nothing in this file",
                "write it as \"#/$defs/name\"; other files and URLs are never fetched",
            );
        };
        let inherited = self.deeper(reference.span, |reader| reader.inline(target))?;
        own.extend(inherited.into_iter().filter(|entry| keyword(entries, &entry.key.text).is_none()));
        Some(own)
    }

    /// A keyword that only constrains, as JSON.
    fn constraint(&mut self, node: &Node) -> Option<Json> {
        self.values += 1 + text(node).map_or(0, |text| text.len() / 16);
        match &node.value {
            Value::Map(_) => {
                let entries = self.inline(node)?;
                self.deeper(node.span, |reader| {
                    entries
                        .iter()
                        .filter(|entry| entry.key.text != "$ref")
                        .map(|entry| Some((entry.key.text.to_string(), reader.constraint(&entry.node)?)))
                        .collect()
                })
            }
            Value::List(items) => items.iter().map(|item| self.constraint(item)).collect(),
            _ => Json::deserialize(node)
                .ok()
                .or_else(|| self.refuse(node.span, "this number is not finite", "leave the keyword out for no bound")),
        }
    }

    fn read_entries(&mut self, schema: &[Entry], name: Span) -> Option<(Type, Json)> {
        let mut json = Map::new();
        for Entry { key, node } in schema.iter().filter(|entry| {
            !["$ref", "type", "properties", "items", "additionalProperties"].contains(&entry.key.text.as_str())
        }) {
            json.insert(key.text.to_string(), self.constraint(node)?);
        }
        let choices = self.choices(items(keyword(schema, "enum")));
        let sorts: Vec<_> =
            items(keyword(schema, "type")).iter().filter_map(text).filter(|sort| *sort != "null").collect();

        let (mut value, sort) = match (keyword(schema, "x-baked"), keyword(schema, "x-ref"), choices, &sorts[..]) {
            (Some(baked), ..) => (self.baked(baked, &mut json)?, "array"),
            (_, Some(kind), ..) => {
                let Some(referred) = text(kind) else {
                    return self.refuse(
                        kind.span,
                        "`x-ref` must be the name of a kind or table",
                        "for example \"weapons\"",
                    );
                };
                self.referred_kinds.push(Name { text: referred.into(), span: kind.span });
                (Type::Reference(referred.into()), "string")
            }
            (_, _, Some(choices), _) if !choices.is_empty() => (Type::Choice { name: None, choices }, "string"),
            (.., ["boolean"]) => (Type::Bool, "boolean"),
            (.., ["number"]) => (Type::Number, "number"),
            (.., ["string"]) => (Type::Text, "string"),
            (.., ["integer"]) => {
                json.entry("minimum").or_insert(i64::MIN.into());
                json.entry("maximum").or_insert(i64::MAX.into());
                (Type::Whole, "integer")
            }
            (.., ["array"]) => {
                let Some(item) = keyword(schema, "items").filter(|_| keyword(schema, "prefixItems").is_none()) else {
                    return self.refuse(
                        name,
                        "a list needs `items`, one schema for all of them",
                        "for a fixed length, add `minItems` and `maxItems`",
                    );
                };
                let (item, item_json) = self.read(item, name)?;
                json.insert("items".into(), item_json);
                (Type::List(item.into()), "array")
            }
            (.., ["object"]) => (self.object(schema, name, &mut json)?, "object"),
            _ => {
                let help = "give it one `type` (boolean, integer, number, string, array or object), an `enum` of texts, `x-ref` or `x-baked`";
                return self.refuse(name, "fwc cannot tell which type this value has", help);
            }
        };
        if let Some((_, name)) = keyword(schema, "$ref").and_then(text).and_then(|pointer| pointer.rsplit_once('/')) {
            value.name_after(name);
        }
        json.insert("type".into(), sort.into());
        Some((value, json.into()))
    }

    /// The entries of an `enum`, if they are all texts.
    fn choices(&mut self, entries: &[Node]) -> Option<Vec<String>> {
        let mut choices = IndexSet::new();
        for entry in entries.iter().filter(|entry| !entry.value.is_null()) {
            let choice = text(entry)?;
            if !choices.insert(choice.to_owned()) {
                self.findings.error(BAD_TABLE_SCHEMA, entry.span, format!("{choice:?} is in this `enum` twice"));
            }
        }
        Some(choices.into_iter().collect())
    }

    fn baked(&mut self, baked: &Node, json: &mut Map<String, Json>) -> Option<Type> {
        let number = json!({ "type": "number", "minimum": -1e15, "maximum": 1e15 });
        let (value, second) = match text(baked) {
            Some("curve") => (Type::Curve { smooth: false }, number.clone()),
            Some("smooth_curve") => (Type::Curve { smooth: true }, number.clone()),
            Some("gradient") => (Type::Gradient, json!({ "type": "string", "format": "color" })),
            _ => {
                return self.refuse(
                    baked.span,
                    "fwc cannot bake this",
                    "`x-baked` is \"curve\", \"smooth_curve\" or \"gradient\"",
                );
            }
        };
        json.insert(
            "items".into(),
            json!({ "type": "array", "prefixItems": [number, second], "minItems": 2, "maxItems": 2 }),
        );
        json.insert("minItems".into(), json.get("minItems").and_then(Json::as_u64).unwrap_or(0).max(1).into());
        Some(value)
    }

    fn object(&mut self, schema: &[Entry], name: Span, json: &mut Map<String, Json>) -> Option<Type> {
        let values = keyword(schema, "additionalProperties").filter(|values| matches!(values.value, Value::Map(_)));
        let properties = match (keyword(schema, "properties"), values) {
            (Some(properties), None) => properties.value.entries(),
            (None, Some(values)) => {
                let (value, value_json) = self.read(values, name)?;
                json.insert("additionalProperties".into(), value_json);
                return Some(Type::Map(value.into()));
            }
            _ => {
                return self.refuse(
                    name,
                    "an object needs either `properties` or `additionalProperties`",
                    "the first makes a group of fields, the second a map",
                );
            }
        };

        let required = items(keyword(schema, "required"));
        let names = || properties.iter().map(|property| property.key.text.as_str());
        for (at, wanted) in required
            .iter()
            .filter_map(|node| Some((node.span, text(node)?)))
            .filter(|(_, wanted)| !names().any(|name| name == *wanted))
        {
            self.findings
                .error(BAD_TABLE_SCHEMA, at, format!("{wanted:?} is required, but is not in `properties`"))
                .suggest(wanted, names());
        }
        let (mut columns, mut fields) = (Vec::new(), Map::new());
        for Entry { key, node } in properties {
            let Some(entries) = self.inline(node) else { continue };
            let Some((value, field)) = self.deeper(node.span, |reader| reader.read_entries(&entries, key.span)) else {
                continue;
            };
            let default = keyword(&entries, "default").filter(|default| !default.value.is_null()).cloned();
            let is_nullable = items(keyword(&entries, "type")).iter().any(|sort| text(sort) == Some("null"));
            let optional =
                default.is_none() && (is_nullable || !required.iter().any(|name| text(name) == Some(&key.text)));
            let description = field["description"].as_str().unwrap_or_default().into();
            let default_bytes = default.as_ref().map_or(0, |default| size::of_value(&value, default));
            let (name, span) = (key.text.to_string(), key.span);
            columns.push(Column { name, value, optional, default, default_bytes, description, span });
            if fields.insert(key.text.to_string(), field).is_some() {
                self.findings.error(codes::DUPLICATE_KEY, key.span, format!("`{}` is written twice", key.text));
            }
        }
        let required = columns.iter().filter(|column| !column.optional && column.default.is_none());
        json.insert("required".into(), required.map(|column| column.name.as_str()).collect());
        json.insert("properties".into(), fields.into());
        json.insert("additionalProperties".into(), false.into());
        (columns.len() == properties.len()).then_some(Type::Group { name: None, columns })
    }
}
