//! Finding the fields of a definition that are marked `x-text`.

use super::{Field, Shape, ShapeId, Shapes, TextMark};
use crate::tree::{Node, Value};

/// Is given the path to a text, the text, and its field.
pub type Visit<'v> = dyn FnMut(&[&str], &str, &Field) + 'v;

impl Shapes {
    /// Whether a value of this shape can hold a text that players see.
    pub fn has_texts(&self, shape: ShapeId) -> bool {
        let mut is_seen = vec![false; self.all.len()];
        let mut waiting = vec![shape];
        while let Some(id) = waiting.pop() {
            if std::mem::replace(&mut is_seen[id.0], true) {
                continue;
            }
            match &self[id] {
                Shape::Struct(fields) if fields.iter().any(|field| field.text.is_some()) => return true,
                Shape::Struct(fields) => waiting.extend(fields.iter().map(|field| field.shape)),
                Shape::List { rest: inner, .. } | Shape::Map { values: inner, .. } => waiting.push(*inner),
                Shape::Enum(variants) => waiting.extend(variants.iter().filter_map(|variant| variant.payload)),
                Shape::Either(choices) => waiting.extend(choices),
                _ => {}
            }
        }
        false
    }

    /// Visits each text of the definition `id`, after inheritance.
    pub fn visit_texts(&self, definition: &Node, shape: ShapeId, id: &str, visit: &mut Visit) {
        self.walk(definition, shape, id, &[], visit);
    }

    /// `id` is that of the definition or member that `node` is part of.
    fn walk(&self, node: &Node, shape: ShapeId, id: &str, path: &[&str], visit: &mut Visit) {
        match (&self[shape], &node.value) {
            (Shape::Either(choices), value) => {
                if let Some(choice) = self.choose(choices, value) {
                    self.walk(node, choice, id, path, visit);
                }
            }
            (Shape::Struct(fields), Value::Map(_)) => {
                for field in fields {
                    let path = || [path, &[&field.name]].concat();
                    match (field.text, node.get(&field.name)) {
                        (Some(_), Some(Node { value: Value::Text(text), .. })) => visit(&path(), text, field),
                        (Some(TextMark::DefaultsToId), None) => visit(&path(), id, field),
                        (
                            None,
                            Some(inner @ Node { value: Value::Map(_) | Value::List(_) | Value::Variant(_), .. }),
                        ) => {
                            self.walk(inner, field.shape, id, &path(), visit);
                        }
                        _ => {}
                    }
                }
            }
            (Shape::Map { values, .. }, Value::Map(entries)) => {
                for entry in entries.iter() {
                    self.walk(&entry.node, *values, &entry.key.text, &[path, &[&entry.key.text]].concat(), visit);
                }
            }
            (Shape::List { rest, .. }, Value::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    match item.get("id").map(|id| &id.value) {
                        // Such ids are unique in their definition, so a phase keeps its key however it is nested.
                        Some(Value::Text(id)) => {
                            self.walk(item, *rest, id, &[&path[..1], &[id.as_str()]].concat(), visit)
                        }
                        _ => self.walk(item, *rest, id, &[path, &[&index.to_string()]].concat(), visit),
                    }
                }
            }
            (Shape::Enum(variants), Value::Variant(variant)) => {
                let shape = variants.iter().find(|it| it.name == variant.name.text).and_then(|it| it.payload);
                if let (Some(shape), Some(payload)) = (shape, &variant.payload) {
                    self.walk(payload, shape, id, &[path, &[&variant.name.text]].concat(), visit);
                }
            }
            _ => {}
        }
    }
}
