//! Mentions in CSV files and workbooks.
//!
//! A value read from a sheet knows only its cell. A cell may hold a list or RON, and the same word may be in it twice
//! as different things. So the words that the tree has for a cell are lined up with the occurrences in its text.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Analysis;
use super::meaning::{Expected, Meaning};
use super::mentions::{Mention, Search};
use crate::diagnostics::text::{Form, SourceText};
use crate::diagnostics::{Findings, Locator};
use crate::source::Sources;
use crate::source::file::Syntax;
use crate::source::folder::syntax_of;
use crate::source::sheet::{Rows, SheetReader, heading_tree};
use crate::syntax::grid::Cell;
use crate::tree::{Entry, FileId, Name, Node, Span, Value};

impl Analysis {
    /// A file's sheets, before they are checked against the schema, and the text that their spans point into.
    pub(super) fn sheets(&self, file: FileId) -> Option<(Arc<SourceText>, Vec<Rows>)> {
        let files = self.files();
        let path = &files[file].path;
        let (_, folder) = files.find(path)?;
        let mut reader = SheetReader {
            shapes: &files.registry.shapes,
            names: &files.sheet_names,
            path: path.strip_prefix(&self.folders()[folder]).ok()?,
            file,
            findings: &mut Findings::default(),
        };
        if syntax_of(path) == Some(Syntax::Csv) {
            let source = files[file].source.text.clone();
            let (_, sheets) = reader.csv(source.text.as_bytes());
            return Some((source, sheets));
        }
        let max_bytes = files.limits.file_bytes;
        let (source, sheets) = reader.workbook(&self.unsaved.read(path, max_bytes).ok()?, max_bytes);
        Some((source.into(), sheets))
    }
}

impl Search<'_> {
    pub fn sheets(&self, file: FileId) -> Vec<Mention> {
        let Some((source, sheets)) = self.analysis.sheets(file) else { return Vec::new() };
        let files = self.analysis.files();
        let meaning = Meaning::new(&files.registry);
        let mut locator = Locator::default();
        let mut mentions = Vec::new();
        for sheet in sheets {
            let headings: Vec<_> = sheet.header.iter().map(|cell| cell.span).collect();
            let tree = as_file(sheet, &meaning, file);
            // For each cell and spelling, each word that is spelt so, and whether the schema makes it a reference.
            let mut words: IndexMap<(Span, &str), Vec<(Mention, bool)>> = IndexMap::new();
            meaning.visit_all(meaning.top(&tree, Expected::Kinds), &mut |cursor| {
                if let Some((word, span)) = self.word(cursor).filter(|_| cursor.trail.len() > 2) {
                    let mention = self.mention(&meaning, cursor, locator.locate(&files[file].path, &source, span));
                    words.entry((span, word)).or_default().push((mention, self.is_reference(&meaning, cursor)));
                }
            });
            for ((span, word), words) in words {
                let text = cell_text(&source, span.range());
                let mut found = occurrences(&text, word, headings.contains(&span));
                // A workbook's text has only the start of a long cell.
                let is_cut_short = matches!(source.form, Form::Workbook(_)) && text.ends_with('…');
                let in_tables = self.count_in_tables(span);
                let only_table_knows = in_tables > 0 && words.iter().all(|(_, is_reference)| !is_reference);
                if only_table_knows && in_tables < found.len() {
                    // Some of them are plain text, and nothing tells which.
                    mentions.extend(words.into_iter().map(|(mention, _)| mention).take(1));
                    continue;
                }
                // Words that come from the column's heading are first in the tree, and have no occurrence.
                for (mention, is_reference) in words.into_iter().rev() {
                    let in_cell = found.pop();
                    if (is_reference || only_table_knows) && (in_cell.is_some() || is_cut_short) {
                        mentions.push(Mention { in_cell, ..mention });
                    }
                }
            }
        }
        mentions
            .sort_by_key(|mention| (mention.location.range().start, mention.in_cell.as_ref().map(|range| range.start)));
        mentions
    }
}

/// A sheet as the tree of a content file. Each heading is a definition with no id.
fn as_file(sheet: Rows, meaning: &Meaning, file: FileId) -> Node {
    let span = Span::whole_file(file);
    let heading = |cell: &Cell| {
        Some(Entry { key: Name { text: "".into(), span }, node: heading_tree(cell, meaning.shapes, sheet.kind)? })
    };
    let headings = sheet.header.iter().filter(|cell| cell.text.contains('.') && !cell.text.starts_with('#'));
    let definitions = headings.filter_map(heading).chain(sheet.definitions);
    let kind = Entry {
        key: Name { text: meaning.registry.name(sheet.kind).into(), span },
        node: Node { span, value: Value::Map(definitions.collect()) },
    };
    Node { span, value: Value::Map([kind].into()) }
}

/// What a cell says, without a CSV file's quoting.
pub fn cell_text(source: &SourceText, cell: Range<usize>) -> String {
    let written = &source.text[cell];
    match written.trim_end().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !matches!(source.form, Form::Workbook(_)) => inside.replace("\"\"", "\""),
        _ => written.into(),
    }
}

/// Where `word` stands by itself in a cell: between quotes, which are then included, or between separators.
fn occurrences(text: &str, word: &str, is_heading: bool) -> Vec<Range<usize>> {
    let separators: &[char] = if is_heading { &['.'] } else { &['|', ':', ',', '(', ')', '[', ']'] };
    let alone = |(start, _): (usize, &str)| {
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        if before.ends_with('"') && after.starts_with('"') {
            return Some(start - 1..start + word.len() + 1);
        }
        let starts = before.trim_end().chars().next_back().is_none_or(|c| separators.contains(&c));
        let ends = after.trim_start().chars().next().is_none_or(|c| separators.contains(&c));
        let is_inside_quotes = before.matches('"').count() % 2 == 1;
        (starts && ends && !is_inside_quotes).then_some(start..start + word.len())
    };
    text.match_indices(word).filter_map(alone).collect()
}
