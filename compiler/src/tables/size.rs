//! What a row will take once its defaults are filled in, found without filling them in. Defaults inside defaults
//! multiply, so sums saturate.

use foldhash::HashMap;

use super::BAD_TABLE_SCHEMA;
use super::layout::{Field, Layout, Type, TypeId, entries_of, text_of};
use crate::diagnostics::Findings;
use crate::tree::{Node, Span, Value};

/// A cell in the bundle.
const VALUE_BYTES: usize = 16;
/// The straight pieces that one key of a smooth curve becomes.
const SMOOTH_KEY_BYTES: usize = 256;
/// A default whose own fields take defaults, and so on.
const MAX_DEFAULT_DEPTH: usize = 32;

/// The size of each default, by where it is written and its type.
#[derive(Debug, Default)]
pub struct DefaultSizes(HashMap<(Span, TypeId), usize>);

/// Values that could be several variants. Nested ones would otherwise be measured exponentially often.
type UnionSizes = HashMap<(*const Node, TypeId), usize>;

impl DefaultSizes {
    /// `None` after reporting a default that never ends.
    pub fn new(layout: &Layout, findings: &mut Findings) -> Option<Self> {
        let mut waiting: Vec<&Field> = Vec::new();
        for of in &layout.types {
            match of {
                Type::Group(group) => waiting.extend(group.fields.values()),
                Type::Tuple(tuple) => waiting.extend(&tuple.items),
                _ => {}
            }
        }
        // Each round measures the defaults that need only those of earlier rounds.
        let mut sizes = Self::default();
        for _ in 0..MAX_DEFAULT_DEPTH {
            waiting.retain(|field| {
                let Some(default) = &field.default else { return false };
                let Some(size) = sizes.of_value(layout, field.slot.type_id, default, &mut UnionSizes::default()) else {
                    return true;
                };
                sizes.0.insert((default.span, field.slot.type_id), size);
                false
            });
        }
        let Some(endless) = waiting.last() else { return Some(sizes) };
        findings
            .error(BAD_TABLE_SCHEMA, endless.span, "filling in this field's default never ends")
            .help("its default lacks a field whose default leads back to it; remove one of those defaults");
        None
    }

    pub fn of_row(&self, layout: &Layout, row: &Node) -> usize {
        self.of_value(layout, Layout::ROW, row, &mut UnionSizes::default()).unwrap_or(usize::MAX)
    }

    /// `None` if it takes a default that has not been measured.
    fn of_value(&self, layout: &Layout, id: TypeId, node: &Node, unions: &mut UnionSizes) -> Option<usize> {
        let mut size = VALUE_BYTES;
        let mut add = |more: usize| size = size.saturating_add(more);
        match (&layout[id], &node.value, entries_of(node)) {
            (Type::Union(_), ..) if let Some(known) = unions.get(&(std::ptr::from_ref(node), id)) => add(*known),
            (Type::Union(union), ..) => {
                let candidates = layout.candidates(union, node);
                let mut largest = 0;
                for &(index, data) in &candidates {
                    if let Some(slot) = union.variants[index].slot() {
                        largest = largest.max(self.of_value(layout, slot.type_id, data, unions)?);
                    }
                }
                if candidates.len() > 1 {
                    unions.insert((node, id), largest);
                }
                add(largest);
            }
            (Type::Group(group), _, Some(entries)) => {
                let mut is_written = vec![false; group.fields.len()];
                for (key, node) in entries {
                    if let Some((index, _, field)) = group.fields.get_full(key.text.as_str()) {
                        is_written[index] = true;
                        add(self.of_value(layout, field.slot.type_id, node, unions)?);
                    } else if let Some(rest) = &group.rest {
                        add(VALUE_BYTES + key.text.len());
                        add(self.of_value(layout, rest.type_id, node, unions)?);
                    }
                }
                for (field, _) in group.fields.values().zip(is_written).filter(|(_, is_written)| !is_written) {
                    add(self.of_default(field)?);
                }
            }
            (Type::Tuple(tuple), Value::List(items), _) => {
                for (index, field) in tuple.items.iter().enumerate() {
                    match items.get(index) {
                        Some(item) => add(self.of_value(layout, field.slot.type_id, item, unions)?),
                        None => add(self.of_default(field)?),
                    }
                }
                if let Some(rest) = &tuple.rest {
                    for item in items.iter().skip(tuple.items.len()) {
                        add(self.of_value(layout, rest.type_id, item, unions)?);
                    }
                }
            }
            (Type::Curve { smooth: true }, Value::List(keys), _) => add(keys.len() * SMOOTH_KEY_BYTES),
            (Type::Curve { .. } | Type::Gradient, Value::List(keys), _) => add(keys.len() * VALUE_BYTES),
            (of @ (Type::List(_) | Type::Any), Value::List(items), _) => {
                let item_type = if let Type::List(item) = of { item.type_id } else { id };
                for item in items.iter() {
                    add(self.of_value(layout, item_type, item, unions)?);
                }
            }
            (of @ (Type::Map(_) | Type::Any), _, Some(entries)) => {
                let value_type = if let Type::Map(value) = of { value.type_id } else { id };
                for (key, node) in entries {
                    add(VALUE_BYTES + key.text.len());
                    add(self.of_value(layout, value_type, node, unions)?);
                }
            }
            (Type::Text | Type::Translatable | Type::Any, ..) => add(text_of(node).map_or(0, str::len)),
            _ => {}
        }
        Some(size)
    }

    fn of_default(&self, field: &Field) -> Option<usize> {
        match &field.default {
            Some(default) => self.0.get(&(default.span, field.slot.type_id)).copied(),
            None => Some(VALUE_BYTES),
        }
    }
}
