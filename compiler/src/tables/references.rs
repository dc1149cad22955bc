//! The ids in a game's own tables, for finding and renaming them.
//!
//! The outline that sources are checked against shows most. It cannot show those in a union whose variants overlap,
//! which are told apart only in a complete row, nor those that a schema gives as defaults.

use super::cell::{Cell, Content};
use super::layout::{Slot, Type};
use super::{Declaration, rows};
use crate::diagnostics::Findings;
use crate::tree::{Node, Place, Span, Value};

/// Is given a kind's name, an id, and where the id is written.
type Visit<'v> = dyn FnMut(&str, &str, Span) + 'v;

impl Declaration {
    /// Visits the references of one row, if it has no mistakes.
    pub fn visit_references(&self, id: &str, definition: Place, visit: &mut Visit) {
        let Some(row) = rows::complete(self, id, definition, &mut Findings::default()) else { return };
        row.key_references.iter().for_each(|(kind, key)| visit(kind, &key.text, key.span));
        visit_cell(&row.cell, visit);
    }

    /// Visits each id that is a field's default, which no row may be using.
    pub fn visit_default_references(&self, visit: &mut Visit) {
        let groups =
            self.layout.types.iter().filter_map(|of| if let Type::Group(group) = of { Some(group) } else { None });
        for field in groups.flat_map(|group| group.fields.values()) {
            if let Some(default) = &field.default {
                self.visit_default(&field.slot, default, visit);
            }
        }
    }

    fn visit_default(&self, slot: &Slot, value: &Node, visit: &mut Visit) {
        match (&self.layout[slot.type_id], &value.value) {
            (Type::Reference(kind), Value::Text(id)) => visit(kind, id, value.span),
            (Type::List(inner), Value::List(items)) => {
                items.iter().for_each(|item| self.visit_default(inner, item, visit))
            }
            (Type::Map(inner), Value::Map(entries)) => {
                entries.iter().for_each(|entry| self.visit_default(inner, &entry.node, visit));
            }
            (Type::Group(group), Value::Map(entries)) => {
                for entry in entries.iter() {
                    if let Some(field) = group.fields.get(entry.key.text.as_str()) {
                        self.visit_default(&field.slot, &entry.node, visit);
                    }
                }
            }
            _ => {}
        }
    }
}

fn visit_cell(cell: &Cell, visit: &mut Visit) {
    match &cell.content {
        Content::Reference { kind, id } => visit(kind, id, cell.span),
        Content::List(cells) | Content::Group { fields: cells, .. } => {
            cells.iter().for_each(|cell| visit_cell(cell, visit))
        }
        Content::Map(entries) => entries.iter().for_each(|(_, value)| visit_cell(value, visit)),
        Content::Variant { data, .. } => visit_cell(data, visit),
        _ => {}
    }
}
