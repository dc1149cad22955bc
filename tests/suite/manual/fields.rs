//! Writes `docs/fields.md`: a table for each kind, followed by one for each type that it is the first to use.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fwc_schemas::ContentSchema;
use serde_json::{Map, Value};

use super::notation::{cell, range, ron};

/// The type of a value in an effect's graph. Its nodes have their own page.
pub const GRAPH_VALUE: &str = "NodeInput";

const INTRODUCTION: &str = "\
# Field reference

Every kind of definition and every field, generated from the schema that the compiler checks content against.
[Writing content](content.md) explains the syntax, and [Effect graphs](nodes.md) lists the nodes.

- **Type** gives a number's unit in brackets. Other units are given under **Meaning**.
- **Range** includes both ends unless it says \"above\" or \"below\". For a list or a map it also gives the range of each number inside.
- **Default** is in RON. A field marked \"required\" may be inherited instead, and one marked \"none\" is optional.
- A name with a capital letter is a variant. `Flat.step` is the field `step` of the variant `Flat`, written `Flat(step: 10)`.
  `keys[].time` is the field `time` of each entry in `keys`.
";

/// Whether a name in `$defs` is syntax that any value may use, which [`INTRODUCTION`] leaves to another page.
pub fn is_shared_syntax(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && !name.contains(".definition")
}

/// `files` is the schema of content files. `common` has the fields of all kinds, and the settings.
pub fn page(files: &Value, common: &ContentSchema) -> String {
    let mut types = files["$defs"].as_object().unwrap().clone();
    for (name, schema) in &common.named {
        types.entry(name).or_insert(schema.clone());
    }
    let mut kinds: Vec<_> = files["properties"].as_object().unwrap().keys().filter(|kind| *kind != "$schema").collect();
    kinds.sort();
    let mut writer = Writer {
        types: &types,
        page: INTRODUCTION.into(),
        section: String::new(),
        headings: kinds.iter().map(|kind| kind.to_string()).collect(),
        titles: BTreeMap::new(),
        pending: VecDeque::new(),
    };
    let links: Vec<_> = kinds.iter().map(|kind| format!("[`{kind}`](#{kind})")).collect();
    let links: Vec<_> = links.chunks(4).map(|line| line.join(", ")).collect();
    writer.page += &format!("\nThe kinds:\n{}.\nThe settings are under [`fwc.ron`](#fwcron).\n", links.join(",\n"));

    writer.write_section("Every kind", &common.header);
    for kind in kinds {
        let mut definition = types[&format!("{kind}.definition")].clone();
        let fields = definition["properties"].as_object_mut().unwrap();
        fields.retain(|name, _| common.header["properties"].get(name).is_none());
        writer.write_section(kind, &definition);
    }
    writer.write_section("fwc.ron", &common.settings);
    writer.page
}

struct Writer<'a> {
    types: &'a Map<String, Value>,
    page: String,
    section: String,
    /// In lower case, as their anchors are.
    headings: BTreeSet<String>,
    /// The heading of each type that has been linked to.
    titles: BTreeMap<String, String>,
    /// Types that have been linked to and not yet written.
    pending: VecDeque<String>,
}

/// What a row says of a value.
#[derive(Default)]
struct Summary {
    type_name: String,
    ranges: Vec<String>,
    /// Groups of fields inside it that have no table of their own, each with its path from the value.
    groups: Vec<(String, Value)>,
}

impl Writer<'_> {
    fn write_section(&mut self, name: &str, schema: &Value) {
        self.section = name.into();
        self.write_table(&format!("## {name}"), schema);
        while let Some(name) = self.pending.pop_front() {
            self.write_table(&format!("### {}", self.titles[&name]), &self.types[&name]);
        }
    }

    fn write_table(&mut self, heading: &str, schema: &Value) {
        let description = schema["description"].as_str().unwrap_or_else(|| panic!("{heading} has no description"));
        let mut rows = String::new();
        let choices = choices(schema);
        if choices.is_empty() {
            self.add_fields("", schema, &mut rows);
        }
        for choice in &choices {
            self.add_choice(choice, &mut rows);
        }
        self.page += &format!("\n{heading}\n\n{description}\n\n");
        if rows.is_empty() {
            self.page += "It has no fields of its own.\n";
            return;
        }
        let first = if choices.is_empty() { "Field" } else { "One of" };
        self.page += &format!("| {first} | Type | Range | Default | Meaning |\n|---|---|---|---|---|\n{rows}");
    }

    fn add_fields(&mut self, prefix: &str, group: &Value, rows: &mut String) {
        for (name, field) in group["properties"].as_object().into_iter().flatten() {
            let is_required = group["required"].as_array().is_some_and(|names| names.contains(&name.as_str().into()));
            let default = match &field["default"] {
                _ if is_required => "required".into(),
                Value::Null => "none".into(),
                value => format!("`{}`", cell(&ron(value, only_choice(field)))),
            };
            self.add_row(&format!("{prefix}{name}"), field, &default, &field["description"], rows);
        }
    }

    fn add_choice(&mut self, choice: &Value, rows: &mut String) {
        let meaning = &choice["description"];
        let first_field = choice["properties"].as_object().and_then(|fields| fields.iter().next());
        if let Some(name) = choice["const"].as_str() {
            self.add_row(name, &Value::Null, "", meaning, rows);
        } else if let Some((name, contents)) = first_field.filter(|(name, _)| name.starts_with(char::is_uppercase)) {
            self.add_row(name, contents, "", meaning, rows);
        } else {
            self.add_row("", choice, "", meaning, rows);
        }
    }

    fn add_row(&mut self, path: &str, schema: &Value, default: &str, meaning: &Value, rows: &mut String) {
        let Summary { type_name, mut ranges, groups } = self.summarise(schema);
        ranges.dedup();
        let name = if path.is_empty() { String::new() } else { format!("`{path}`") };
        let meaning = cell(meaning.as_str().unwrap_or_default());
        *rows += &format!("| {name} | {type_name} | {} | {default} | {meaning} |\n", ranges.join("; "));
        for (inner, group) in groups {
            self.add_fields(format!("{path}{inner}.").trim_start_matches('.'), &group, rows);
        }
    }

    fn summarise(&mut self, schema: &Value) -> Summary {
        let mut summary = Summary::default();
        if !schema.is_null() {
            summary.type_name = self.type_name(schema, "", &mut summary);
        }
        summary
    }

    /// Also adds the ranges and groups that it meets to `summary`.
    fn type_name(&mut self, schema: &Value, path: &str, summary: &mut Summary) -> String {
        let choices = choices(schema);
        if !choices.is_empty() {
            let names: Vec<_> = choices.iter().map(|choice| self.type_name(choice, path, summary)).collect();
            return names.join(" or ");
        }
        summary.ranges.extend(range(schema));
        if let Some(target) = referenced(schema) {
            return self.link(target);
        }
        if let Some(kind) = schema["x-ref"].as_str() {
            return format!("id in [`{kind}`](#{kind})");
        }
        if let Some(name) = schema["const"].as_str() {
            return format!("`{name}`");
        }
        let unit = schema["x-unit"].as_str().map_or(String::new(), |unit| format!(" ({unit})"));
        let types = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        match types.first().and_then(Value::as_str) {
            Some("boolean") => "true or false".into(),
            Some("integer") => format!("whole number{unit}"),
            Some("number") => format!("number{unit}"),
            Some("string") => "text".into(),
            Some("array") => self.list_name(schema, &format!("{path}[]"), summary),
            Some("object") if schema["additionalProperties"].is_object() => {
                let keys = match &schema["propertyNames"] {
                    keys if keys.get("x-ref").is_some() => self.type_name(keys, path, summary),
                    _ => "name".into(),
                };
                let values = self.type_name(&schema["additionalProperties"], &format!("{path}[]"), summary);
                format!("map from {keys} to {values}")
            }
            Some("object") => {
                summary.groups.push((path.into(), schema.clone()));
                "fields".into()
            }
            _ => panic!("the field reference cannot describe {schema}"),
        }
    }

    fn list_name(&mut self, schema: &Value, path: &str, summary: &mut Summary) -> String {
        if let Some(items) = schema["prefixItems"].as_array() {
            let names: Vec<_> = items.iter().map(|item| self.type_name(item, path, summary)).collect();
            return format!("({})", names.join(", "));
        }
        let item = self.type_name(&schema["items"], path, summary);
        match schema["minItems"].as_u64() {
            Some(count) if schema["maxItems"] == count => format!("{count} × {item}"),
            _ => format!("list of {item}"),
        }
    }

    /// A link to a type's table, which is written at the end of the first section that asks for it.
    fn link(&mut self, name: &str) -> String {
        if name == GRAPH_VALUE {
            return "[graph value](nodes.md#writing-a-value)".into();
        }
        if !self.titles.contains_key(name) {
            // Rust's names for the authored types end in `Def`, and schemars numbers those that clash.
            let mut title = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches("Def").to_owned();
            if !self.headings.insert(title.to_lowercase()) {
                title += &format!(" in {}", self.section);
            }
            self.titles.insert(name.into(), title);
            self.pending.push_back(name.into());
        }
        let title = &self.titles[name];
        format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
    }
}

fn referenced(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

/// The alternatives of a schema, without `null` and the syntax that any value may use.
fn choices(schema: &Value) -> Vec<&Value> {
    let all = ["oneOf", "anyOf"].iter().filter_map(|keyword| schema[keyword].as_array()).flatten();
    all.filter(|choice| choice["type"] != "null" && !referenced(choice).is_some_and(is_shared_syntax)).collect()
}

fn only_choice(schema: &Value) -> &Value {
    match choices(schema)[..] {
        [choice] => only_choice(choice),
        _ => schema,
    }
}
