//! What a row will take once its defaults are filled in. Defaults inside defaults multiply, so sums saturate.

use super::{Column, Type};
use crate::tree::{Entry, Node, Value};

/// A value's share of the trees and cells that it passes through.
const VALUE_BYTES: usize = 48;
/// The straight pieces that one key of a smooth curve becomes.
const SMOOTH_KEY_BYTES: usize = 256;

pub fn of_value(of: &Type, node: &Node) -> usize {
    let inside = match (of, &node.value) {
        (Type::Group { columns, .. }, value) => of_group(columns, value.entries()),
        (Type::List(item), Value::List(items)) => sum(items.iter().map(|node| of_value(item, node))),
        (Type::Map(value), Value::Map(entries)) => {
            sum(entries.iter().map(|entry| of_value(value, &entry.node).saturating_add(entry.key.text.len())))
        }
        (Type::Curve { smooth: true }, Value::List(keys)) => keys.len() * SMOOTH_KEY_BYTES,
        (_, Value::List(keys)) => keys.len() * VALUE_BYTES,
        (_, Value::Text(text)) => text.len(),
        _ => 0,
    };
    inside.saturating_add(VALUE_BYTES)
}

pub fn of_group(columns: &[Column], written: &[Entry]) -> usize {
    sum(columns.iter().map(|column| {
        let entry = written.iter().find(|entry| entry.key.text == column.name && !entry.node.value.is_null());
        entry.map_or(column.default_bytes.max(VALUE_BYTES), |entry| of_value(&column.value, &entry.node))
    }))
}

fn sum(sizes: impl Iterator<Item = usize>) -> usize {
    sizes.fold(0, usize::saturating_add)
}
