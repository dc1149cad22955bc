//! Reads shapes from the subset of JSON Schema that schemars generates for the authored types, and that
//! a game's own tables are reduced to.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use fwc_schemas::ContentSchema;
use serde_json::Value as Json;

use super::{
    Bound, Field, KindId, KindShape, NumberRange, OTHER_FIELDS, Shape, ShapeId, Shapes, TextMark, VariantShape,
};

impl Shapes {
    /// `nouns` follows the schema's kinds, of which the first `built_in` are not the game's own.
    pub fn read(schema: &ContentSchema, nouns: Vec<String>, built_in: usize, constants: KindId) -> Self {
        let mut reader = Reader { all: Vec::new(), schema, named: HashMap::default() };
        let mut kinds = Vec::new();
        for (name, noun) in schema.kinds.keys().zip(nouns) {
            let definition = reader.definition(name);
            let description = schema.kinds[name]["description"].as_str().unwrap_or_default().into();
            let is_table = kinds.len() >= built_in;
            kinds.push(KindShape { name: name.clone(), noun, description, definition, is_table });
        }
        let settings = reader.shape(&schema.settings);
        let graph_value = reader.named.get("NodeInput").copied();
        Self { kinds, settings, constants, graph_value, all: reader.all }
    }
}

struct Reader<'a> {
    all: Vec<Shape>,
    schema: &'a ContentSchema,
    named: HashMap<&'a str, ShapeId>,
}

impl<'a> Reader<'a> {
    /// A kind's own fields, then those that every kind has.
    fn definition(&mut self, kind: &str) -> ShapeId {
        let mut fields = self.fields(&self.schema.kinds[kind]);
        fields.extend(self.fields(&self.schema.header));
        self.add(Shape::Struct(fields))
    }

    fn shape(&mut self, schema: &'a Json) -> ShapeId {
        let Some(name) = schema["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/")) else {
            let shape = self.read(schema);
            return self.add(shape);
        };
        if let Some(id) = self.named.get(name) {
            return *id;
        }
        // The slot is taken first, because a type may contain itself.
        let id = self.add(Shape::Free);
        self.named.insert(name, id);
        self.all[id.0] = self.read(&self.schema.named[name]);
        id
    }

    fn add(&mut self, shape: Shape) -> ShapeId {
        self.all.push(shape);
        ShapeId(self.all.len() - 1)
    }

    fn read(&mut self, schema: &'a Json) -> Shape {
        if schema["x-dynamic"] == true {
            return Shape::Free;
        }
        if schema["$ref"].is_string() {
            return Shape::Either(vec![self.shape(schema)]);
        }
        let is_untyped = schema["type"].is_null();
        if is_untyped && schema["oneOf"].is_array()
            || schema["enum"].is_array() && (is_untyped || schema["type"] == "string")
        {
            return Shape::Enum(self.variants(schema));
        }
        if let Some(choices) = schema["anyOf"].as_array().filter(|_| is_untyped) {
            let values = choices.iter().filter(|choice| choice["type"] != "null" || choice["x-kept"] == true);
            return Shape::Either(values.map(|choice| self.shape(choice)).collect());
        }
        // An optional field's type is listed before "null".
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("null") => Shape::Null,
            Some("boolean") => Shape::Bool,
            Some(sort @ ("number" | "integer")) => Shape::Number(NumberRange {
                whole: sort == "integer",
                least: bound(schema, "minimum", "exclusiveMinimum", f64::max, f64::MIN),
                most: bound(schema, "maximum", "exclusiveMaximum", f64::min, f64::MAX),
                unit: schema["x-unit"].as_str().map(Into::into),
            }),
            Some("string") => {
                Shape::Text { length: length(schema, "minLength", "maxLength"), refers_to: self.referred_kind(schema) }
            }
            Some("array") => Shape::List {
                length: length(schema, "minItems", "maxItems"),
                first: items(&schema["prefixItems"]).map(|item| self.shape(item)).collect(),
                rest: self.shape(&schema["items"]),
                is_set: schema["uniqueItems"] == true,
            },
            Some("object") if schema["additionalProperties"].is_object() && schema["properties"].is_null() => {
                Shape::Map {
                    length: length(schema, "minProperties", "maxProperties"),
                    keys_refer_to: self.referred_kind(&schema["propertyNames"]),
                    values: self.shape(&schema["additionalProperties"]),
                }
            }
            Some("object") => Shape::Struct(self.fields(schema)),
            _ => Shape::Free,
        }
    }

    fn fields(&mut self, schema: &'a Json) -> Vec<Field> {
        let fields = schema["properties"].as_object().into_iter().flatten().map(|(name, field)| (name.as_str(), field));
        let others = schema.get("additionalProperties").filter(|others| others.is_object());
        fields
            .chain(others.map(|others| (OTHER_FIELDS, others)))
            .map(|(name, field)| Field {
                name: name.into(),
                shape: self.shape(field),
                required: items(&schema["required"]).any(|required| required == name),
                default: field.get("default").filter(|default| !default.is_null()).cloned(),
                description: field["description"].as_str().unwrap_or_default().into(),
                text: field
                    .get("x-text")
                    .map(|mark| if mark == "id" { TextMark::DefaultsToId } else { TextMark::Written }),
            })
            .collect()
    }

    fn variants(&mut self, schema: &'a Json) -> Vec<VariantShape> {
        let plain = items(&schema["enum"]).chain([&schema["const"]]).filter_map(Json::as_str);
        let description = schema["description"].as_str().unwrap_or_default();
        let variant =
            |name: &str, payload| VariantShape { name: name.into(), payload, description: description.into() };
        let mut variants: Vec<_> = plain.map(|name| variant(name, None)).collect();
        for (name, payload) in schema["properties"].as_object().into_iter().flatten() {
            variants.push(variant(name, Some(self.shape(payload))));
        }
        for choice in items(&schema["oneOf"]) {
            variants.extend(self.variants(choice));
        }
        variants
    }

    fn referred_kind(&self, schema: &Json) -> Option<KindId> {
        let name = schema["x-ref"].as_str()?;
        self.schema.kinds.keys().position(|kind| kind == name)
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn length(schema: &Json, least: &str, most: &str) -> RangeInclusive<usize> {
    schema[least].as_u64().map_or(0, |n| n as usize)..=schema[most].as_u64().map_or(usize::MAX, |n| n as usize)
}

fn bound(schema: &Json, inclusive: &str, exclusive: &str, tighter: fn(f64, f64) -> f64, none: f64) -> Bound {
    let excluded = schema[exclusive].as_f64();
    let value = tighter(schema[inclusive].as_f64().unwrap_or(none), excluded.unwrap_or(none));
    Bound { value, inclusive: excluded != Some(value) }
}
