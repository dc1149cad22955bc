//! Mentions in CSV files and workbooks.
//!
//! A value read from a sheet knows only its cell. A cell may hold a list or RON, and the same word may be in it twice
//! as different things. So the words that the tree has for a cell are lined up with the occurrences in its text.

use std::ops::Range;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::Analysis;
use super::meaning::{Expected, Meaning};
use super::mentions::{Mention, Search};
use crate::diagnostics::text::{Form, SourceText};
use crate::diagnostics::{Findings, Locator};
use crate::pipeline::{KindId, canonical};
use crate::source::Sources;
use crate::source::file::Syntax;
use crate::source::folder::syntax_of;
use crate::source::sheet::{Rows, SheetReader, heading_tree};
use crate::syntax::grid::{Cell, cell_in};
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

    /// The id at `offset` in a CSV file, and its range there without any quotes.
    pub(super) fn id_in_csv(&self, file: FileId, offset: usize) -> Option<(KindId, String, Range<usize>)> {
        let (source, sheets) = self.sheets(file)?;
        let sheet = sheets.into_iter().next()?;
        let holds = |range: &Range<usize>| (range.start..=range.end).contains(&offset);
        let repeated = sheet.repeated_headers.iter().flatten().find(|cell| holds(&cell.span.range()));
        let heading = repeated.and_then(|cell| cell_in(&sheet.header, cell.column)).map(|cell| cell.span);

        let meaning = Meaning::new(&self.files().registry);
        let tree = as_file(sheet, &meaning, file);
        let mut in_cell = IndexSet::<(KindId, String)>::new();
        meaning.visit_all(meaning.top(&tree, Expected::Kinds), &mut |cursor| {
            let is_here =
                |(word, span): (&str, Span)| !word.is_empty() && (heading == Some(span) || holds(&span.range()));
            if cursor.trail.len() > 2 && cursor.word().is_some_and(is_here) {
                in_cell.extend(self.mentioned(&meaning, cursor));
            }
        });
        in_cell.into_iter().find_map(|(kind, id)| {
            let mentions = Search::new(self, kind, &canonical(&id)).sheets(file);
            let range = mentions.iter().filter_map(|mention| range_in_file(&source, mention)).find(holds)?;
            Some((kind, id, range))
        })
    }
}

impl Search<'_> {
    pub fn sheets(&self, file: FileId) -> Vec<Mention> {
        let Some((source, sheets)) = self.analysis.sheets(file) else { return Vec::new() };
        let files = self.analysis.files();
        let meaning = Meaning::new(&files.registry);
        let mut locator = Locator::default();
        let mut mentions = Vec::new();
        for mut sheet in sheets {
            let (header, repeated_headers) = (sheet.header.clone(), std::mem::take(&mut sheet.repeated_headers));
            let first_of_sheet = mentions.len();
            let headings: Vec<_> = header.iter().map(|cell| cell.span).collect();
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
            // A heading that is written again must go on matching the first.
            let in_headings = mentions[first_of_sheet..].iter().filter(|mention| mention.within.is_none());
            for mention in Vec::from_iter(in_headings.cloned()) {
                let Some(first) = header.iter().find(|cell| cell.span.range() == mention.location.range()) else {
                    continue;
                };
                for again in repeated_headers.iter().filter_map(|row| cell_in(row, first.column)) {
                    let [first_text, text] = [first, again].map(|cell| cell_text(&source, cell.span.range()));
                    mentions.push(Mention {
                        location: locator.locate(&files[file].path, &source, again.span),
                        in_cell: mention.in_cell.clone().and_then(|range| same_steps(&first_text, range, &text)),
                        ..mention.clone()
                    });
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

/// The part of `other` that is the same steps as `range` of `heading`. The two may differ in case and spacing.
fn same_steps(heading: &str, range: Range<usize>, other: &str) -> Option<Range<usize>> {
    if heading == other {
        return Some(range);
    }
    let [first, last] = [range.start, range.end].map(|offset| heading[..offset].matches('.').count());
    let ends: Vec<_> = other.match_indices('.').map(|(dot, _)| dot).chain([other.len()]).collect();
    Some(ends.get(first.checked_sub(1)?)? + 1..*ends.get(last)?)
}

/// Where a mention's id is in a CSV file, without any quotes.
fn range_in_file(source: &SourceText, mention: &Mention) -> Option<Range<usize>> {
    let (cell, mut id) = (mention.location.range(), mention.in_cell.clone()?);
    let text = cell_text(source, cell.clone());
    if text[id.clone()].starts_with('"') {
        id = id.start + 1..id.end - 1;
    }
    let is_quoted = source.text[cell.clone()] != text;
    let in_file = |offset: usize| {
        let quotes = if is_quoted { 1 + text[..offset].matches('"').count() } else { 0 };
        cell.start + offset + quotes
    };
    Some(in_file(id.start)..in_file(id.end))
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
