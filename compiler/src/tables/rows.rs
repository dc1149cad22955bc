//! Checks every row against its schema, and makes the one section that holds all the tables.

use std::collections::BTreeMap;

use fwc_runtime::format::{Names, PackedSection, pack};
use fwc_runtime::tables::Table;
use jsonschema::ValidationError;
use jsonschema::paths::LocationSegment;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value as Json;

use super::encode::Encoder;
use super::{CUSTOM_FIELD, Column, Declaration, Declarations, SCHEMA_VIOLATION, Subject, Type};
use crate::diagnostics::{Findings, codes};
use crate::pipeline::{Context, Registry};
use crate::tree::{Entry, Name, Node, Place, Span, Value};

pub fn link(cx: &mut Context) -> Option<PackedSection> {
    let registry = cx.registry();
    if registry.declarations().is_empty() {
        return None;
    }
    let mut records = Vec::new();
    for declaration in registry.declarations() {
        let kind = registry.named(&declaration.name.text)?;
        let (catalog, places) = cx.whole_kind(kind);
        let rows: Vec<_> = places
            .par_iter()
            .map(|place| {
                let mut findings = Findings::default();
                let row = place.and_then(|place| check_row(declaration, place, &mut findings));
                (row, findings.owned_by(place.map_or(Span::whole_file(0), Place::span)))
            })
            .collect();

        let mut encoder = Encoder::new(cx, rows.len());
        for (index, (row, findings)) in rows.iter().enumerate() {
            encoder.report(findings);
            if let Some(row) = row {
                encoder.row(index, row, &declaration.columns);
            }
        }

        records.push(encoder.finish(layout_hash(declaration, registry), catalog.names()));
    }
    let names: Vec<_> = registry.declarations().iter().map(|declaration| declaration.table_name()).collect();
    let section = pack::<Table>(Names::new(names.iter().map(String::as_str), std::iter::empty()), &records, ());
    if section.is_none() {
        cx.error(
            codes::LIMIT_EXCEEDED,
            registry.declarations()[0].name.span,
            "the tables alone would pass the limit of 2 GiB for a bundle",
        );
    }
    section
}

/// The row with its defaults, if it passes the author's schema.
fn check_row(declaration: &Declaration, definition: Place, findings: &mut Findings) -> Option<Node> {
    let at = if declaration.subject == Subject::Table { definition } else { definition.field(CUSTOM_FIELD) };
    let unwritten = Node { span: at.span(), value: Value::Map([].into()) };
    let row = with_defaults(at.node().unwrap_or(&unwritten), &declaration.columns);
    let json = Json::deserialize(&row).ok()?;
    for error in declaration.validator.iter_errors(&json) {
        let message = format!("the schema of `{}` refuses this: {error}", declaration.table_name());
        findings
            .error(SCHEMA_VIOLATION, follow(Place::new(Some(&row), at.span()), &error), message)
            .label(format!("breaks `{}`", error.kind().keyword()));
    }
    (!findings.has_errors()).then_some(row)
}

/// Where the value that `jsonschema` complains of is written.
pub fn follow<'a>(root: Place<'a>, error: &ValidationError) -> Place<'a> {
    error.instance_path().iter().fold(root, |at, step| match step {
        LocationSegment::Property(name) => at.field(&name),
        LocationSegment::Index(index) if at.index(index).is_written() => at.index(index),
        // A key that is all digits looks like an index.
        LocationSegment::Index(index) => at.field(&index.to_string()),
    })
}

/// A default keeps its place in the schema, so a bad one is reported there, once.
fn with_defaults(group: &Node, columns: &[Column]) -> Node {
    let Value::Map(written) = &group.value else { return group.clone() };
    let mut entries: Vec<_> = written.iter().filter(|entry| !entry.node.value.is_null()).cloned().collect();
    for column in columns {
        match (entries.iter_mut().find(|entry| entry.key.text == column.name), &column.default) {
            (Some(entry), _) => entry.node = fill(&entry.node, &column.value),
            (None, Some(default)) => entries.push(Entry {
                key: Name { text: column.name.as_str().into(), span: default.span },
                node: fill(default, &column.value),
            }),
            (None, None) => {}
        }
    }
    Node { span: group.span, value: Value::Map(entries.into()) }
}

fn fill(node: &Node, of: &Type) -> Node {
    let value = match (of, &node.value) {
        (Type::Group { columns, .. }, _) => return with_defaults(node, columns),
        (Type::List(item), Value::List(items)) => Value::List(items.iter().map(|node| fill(node, item)).collect()),
        (Type::Map(value), Value::Map(entries)) => Value::Map(
            entries.iter().map(|entry| Entry { key: entry.key.clone(), node: fill(&entry.node, value) }).collect(),
        ),
        (_, value) => value.clone(),
    };
    Node { span: node.span, value }
}

/// Covers the tables that it refers to, since their rows are read through its accessors.
pub fn layout_hash(declaration: &Declaration, registry: &Registry) -> u64 {
    let mut reached = BTreeMap::new();
    let mut waiting = vec![declaration];
    while let Some(next) = waiting.pop() {
        if reached.insert(next.table_name(), Type::signature_of(&next.columns)).is_none() {
            waiting
                .extend(next.referred_kinds.iter().filter_map(|kind| registry.declaration(&kind.text, Subject::Table)));
        }
    }
    twox_hash::XxHash3_64::oneshot(Json::from_iter(reached).to_string().as_bytes())
}
