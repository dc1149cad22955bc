//! One `*.schema.json` file that declares a table or extra fields.

use std::sync::Arc;

use serde_json::Value as Json;

use super::layout::{Column, Reader, Type};
use super::{BAD_TABLE_SCHEMA, CUSTOM_FIELD, size};
use crate::diagnostics::Findings;
use crate::rust_names::is_snake_case;
use crate::shape::HEADER_FIELDS;
use crate::tree::{Name, Node, Place, Value};

const TABLE_KEYWORD: &str = "x-fwc-table";
const CUSTOM_KEYWORD: &str = "x-fwc-custom";

#[derive(Debug)]
pub struct Declaration {
    /// The table's name, or that of the kind that gains fields.
    pub name: Name,
    pub subject: Subject,
    pub description: String,
    pub columns: Vec<Column>,
    /// The author's schema with references inlined, unknown fields refused and baked types spelt out.
    pub schema: Json,
    pub validator: jsonschema::Validator,
    /// Each kind that a field refers to. They are checked once every declaration is read.
    pub referred_kinds: Vec<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Table,
    ExtraFields,
}

impl Declaration {
    /// The name of its table in the bundle.
    pub fn table_name(&self) -> String {
        match self.subject {
            Subject::Table => self.name.text.to_string(),
            Subject::ExtraFields => format!("{}.{CUSTOM_FIELD}", self.name.text),
        }
    }

    /// About how much memory it takes to bake a definition's row, defaults included.
    pub fn baked_bytes(&self, definition: &Node) -> usize {
        let at = Place::new(Some(definition), definition.span);
        let row = if self.subject == Subject::Table { at } else { at.field(CUSTOM_FIELD) };
        let written = row.node().map_or(&[][..], |row| row.value.entries());
        size::of_group(&self.columns, written)
    }

    pub fn read(root: &Node, findings: &mut Findings) -> Option<Arc<Self>> {
        let at = Place::new(Some(root), root.span);
        let (name, subject) = read_name(root, at, findings)?;
        let mut reader = Reader::new(root, findings);
        let (row, mut schema) = reader.read(root, root.span)?;
        let referred_kinds = reader.referred_kinds;
        let Type::Group { columns, .. } = row else {
            findings.error(
                BAD_TABLE_SCHEMA,
                at,
                "the schema of a row must have `\"type\": \"object\"` and `properties`",
            );
            return None;
        };
        let is_reserved = |name: &str| name == "id" || HEADER_FIELDS.contains(&name);
        for column in columns.iter().filter(|column| subject == Subject::Table && is_reserved(&column.name)) {
            findings
                .error(BAD_TABLE_SCHEMA, column.span, format!("every row already has `{}`", column.name))
                .label("choose another name");
        }
        schema
            .as_object_mut()?
            .retain(|keyword, _| !keyword.starts_with("x-fwc-") && !["$schema", "$id"].contains(&keyword.as_str()));

        let options =
            jsonschema::options().with_draft(jsonschema::Draft::Draft202012).should_validate_formats(true).offline();
        let validator = options.build(&schema).map_err(|error| {
            findings.error(
                BAD_TABLE_SCHEMA,
                super::rows::follow(at, &error),
                format!("this is not valid JSON Schema: {error}"),
            );
        });
        let description = schema["description"].as_str().unwrap_or_default().to_owned();
        Some(Arc::new(Self { name, subject, description, columns, validator: validator.ok()?, schema, referred_kinds }))
    }
}

fn read_name(root: &Node, at: Place, findings: &mut Findings) -> Option<(Name, Subject)> {
    let marks: Vec<_> = root.value.entries().iter().filter(|entry| entry.key.text.starts_with("x-fwc-")).collect();
    let [mark] = marks[..] else {
        findings.error(
            BAD_TABLE_SCHEMA,
            at,
            format!("a schema needs exactly one of `{TABLE_KEYWORD}` and `{CUSTOM_KEYWORD}` at its top"),
        );
        return None;
    };
    let Value::Text(text) = &mark.node.value else {
        findings.error(BAD_TABLE_SCHEMA, mark.node.span, format!("`{}` must be a name in quotes", mark.key.text));
        return None;
    };
    let name = Name { text: text.clone(), span: mark.node.span };
    match mark.key.text.as_str() {
        TABLE_KEYWORD if !is_snake_case(text) => {
            findings
                .error(BAD_TABLE_SCHEMA, name.span, "a table's name must be in snake_case")
                .help("it is written as a field in RON files: `vehicles`, `shop_stock`");
        }
        TABLE_KEYWORD => return Some((name, Subject::Table)),
        CUSTOM_KEYWORD => return Some((name, Subject::ExtraFields)),
        other => {
            _ = findings
                .error(BAD_TABLE_SCHEMA, mark.key.span, format!("fwc has no keyword {other:?}"))
                .suggest(other, [TABLE_KEYWORD, CUSTOM_KEYWORD])
        }
    }
    None
}
