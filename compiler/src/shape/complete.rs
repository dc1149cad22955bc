//! What can only be checked after inheritance: that nothing required is missing.

use super::wording::{self, Subject};
use super::{Field, Shape, ShapeId, Shapes};
use crate::diagnostics::{Findings, codes, suggest};
use crate::tree::{Entry, Node, Span, Value};

/// Whether the authored type can be read from `node`. Mistakes that were reported as the file was
/// read make it false without a second report.
pub fn is_complete(
    shapes: &Shapes,
    node: &Node,
    shape: ShapeId,
    (noun, id, name): (&str, &str, Span),
    findings: &mut Findings,
) -> bool {
    Checker { shapes, findings }.check(node, shape, Subject::Definition { noun, id }, name)
}

struct Checker<'a> {
    shapes: &'a Shapes,
    findings: &'a mut Findings,
}

impl Checker<'_> {
    /// `name` is where `subject` is named, which is where a missing part of it is reported.
    fn check(&mut self, node: &Node, shape: ShapeId, subject: Subject, name: Span) -> bool {
        let shapes = self.shapes;
        let mut complete = true;
        match (&shapes[shape], &node.value) {
            (_, Value::Invalid) => complete = false,
            (Shape::Either(choices), value) => {
                complete = shapes.choose(choices, value).is_some_and(|choice| self.check(node, choice, subject, name))
            }
            (Shape::Struct(fields), Value::Map(entries)) => complete = self.fields(entries, fields, subject, name),
            (Shape::Map { length, values, .. }, Value::Map(entries)) => {
                for Entry { key, node } in entries.iter() {
                    if node.value.is_null() {
                        let inherited = entries.iter().filter(|entry| !entry.node.value.is_null());
                        let message = format!("{subject} inherits no {:?} to remove", key.text);
                        self.findings
                            .error(codes::NOTHING_TO_REMOVE, key.span, message)
                            .suggest(&key.text, inherited.map(|entry| entry.key.text.as_str()));
                    }
                    complete &= !node.value.is_null() && self.check(node, *values, Subject::Key(&key.text), key.span);
                }
                if let Some(message) = wording::wrong_length(subject, length, entries.len(), "entries") {
                    self.findings.error(codes::WRONG_LENGTH, name, message);
                    complete = false;
                }
            }
            (Shape::List { first, rest, .. }, Value::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    complete &=
                        self.check(item, *first.get(index).unwrap_or(rest), Subject::ItemOf(&subject), item.span);
                }
            }
            (Shape::Enum(variants), Value::Variant(variant)) => {
                let shape =
                    variants.iter().find(|shape| shape.name == variant.name.text).and_then(|shape| shape.payload);
                if let Some((payload, shape)) = variant.payload.as_ref().zip(shape) {
                    complete = self.check(payload, shape, Subject::Field(&variant.name.text), variant.name.span);
                }
            }
            (Shape::Free, value) => complete = !holds_invalid(value),
            _ => {}
        }
        complete
    }

    fn fields(&mut self, entries: &[Entry], fields: &[Field], subject: Subject, name: Span) -> bool {
        let (mut complete, mut required_found, mut strays) = (true, 0, 0);
        for Entry { key, node } in entries.iter().filter(|entry| !entry.node.value.is_null()) {
            let Some(field) = super::field_named(fields, &key.text) else {
                strays += 1;
                continue;
            };
            required_found += usize::from(field.required);
            complete &= self.check(node, field.shape, Subject::Field(&field.name), key.span);
        }
        let required = fields.iter().filter(|field| field.required);
        let missing_count = required.clone().count() - required_found;
        // An unknown field beside a missing one is most likely that field under a wrong name.
        if missing_count > strays {
            let is_missing =
                |field: &&Field| entries.iter().all(|entry| entry.key.text != field.name || entry.node.value.is_null());
            let missing: Vec<_> = required.filter(is_missing).collect();
            let names = suggest::listed(missing.iter().map(|field| format!("`{}`", field.name)), "and");
            let help: Vec<_> = missing
                .iter()
                .filter(|field| !field.description.is_empty())
                .map(|field| format!("`{}`: {}", field.name, field.description))
                .collect();
            self.findings.error(codes::MISSING_FIELD, name, format!("{subject} needs {names}")).help =
                (!help.is_empty()).then(|| help.join("\n"));
        }
        complete && missing_count == 0 && strays == 0
    }
}

pub(super) fn holds_invalid(value: &Value) -> bool {
    match value {
        Value::Invalid => true,
        Value::List(items) => items.iter().any(|item| holds_invalid(&item.value)),
        Value::Map(entries) => entries.iter().any(|entry| holds_invalid(&entry.node.value)),
        Value::Variant(variant) => variant.payload.as_ref().is_some_and(|payload| holds_invalid(&payload.value)),
        _ => false,
    }
}
