//! The ids in a game's own tables, for finding and renaming them.
//!
//! The outline that sources are checked against shows most. It cannot show those in a union whose variants overlap,
//! which are told apart only in a complete row, nor those that a schema spells itself.

use super::cell::{Cell, Content};
use super::complete::Row;
use super::schema::{SchemaId, schema_ids};
use super::{Declaration, Subject, rows};
use crate::diagnostics::Findings;
use crate::tree::{Node, Place, Span};

/// Is given a kind's name, an id, and where the id is written.
type Visit<'v> = dyn FnMut(&str, &str, Span) + 'v;

impl Declaration {
    /// Visits the references of one row, if it has no mistakes.
    pub fn visit_references(&self, id: &str, definition: Place, visit: &mut Visit) {
        let Some(row) = rows::complete(self, id, definition, &mut Findings::default()) else { return };
        visit_row(&row, &mut |kind, id, span| visit(kind, id, span));
    }

    /// Where its schema spells an id of `kind` that `is_id` accepts. `file` is the tree of the schema's whole file.
    pub fn ids_in_schema(&self, file: &Node, kind: &str, is_id: &dyn Fn(&str) -> bool) -> Vec<SchemaId> {
        let table = (self.subject == Subject::Table).then_some(self.name.text.as_str());
        schema_ids(file, table, kind, is_id)
    }

    /// The texts of one row whose keys hold a reference that `is_wanted` accepts, as the key of a map or the `id` of a
    /// list's item. Each has its key, and the same key with `MASK` for those references.
    pub fn texts_keyed_by(
        &self,
        id: &str,
        definition: Place,
        is_wanted: &dyn Fn(&str, &str) -> bool,
    ) -> Vec<(String, String)> {
        let Some(row) = rows::complete(self, id, definition, &mut Findings::default()) else { return Vec::new() };
        let mut wanted = Vec::new();
        visit_row(&row, &mut |kind, id, _| {
            if is_wanted(kind, id) {
                wanted.push(id);
            }
        });
        if wanted.is_empty() {
            return Vec::new();
        }
        let masked = rows::complete_masked(self, id, definition, &wanted, &mut Findings::default());
        let masked = masked.iter().flat_map(text_keys);
        text_keys(&row).into_iter().zip(masked).filter(|(key, masked)| key != masked).collect()
    }
}

fn text_keys(row: &Row) -> Vec<String> {
    let mut keys = Vec::new();
    row.cell.visit_texts("", &mut |key, _, _| keys.push(key.to_owned()));
    keys
}

fn visit_row<'a>(row: &Row<'a>, visit: &mut dyn FnMut(&str, &'a str, Span)) {
    for &(kind, key) in &row.key_references {
        visit(kind, &key.text, key.span);
    }
    visit_cell(&row.cell, visit);
}

fn visit_cell<'a>(cell: &Cell<'a>, visit: &mut dyn FnMut(&str, &'a str, Span)) {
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
