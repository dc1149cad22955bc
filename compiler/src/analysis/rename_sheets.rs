//! A rename's part in sheets: edits to a CSV file, and instructions for a workbook.

use std::ops::Range;

use super::Analysis;
use super::mentions::{Mention, Role};
use super::rename::{CellChange, Renaming};
use super::sheets::cell_text;
use crate::diagnostics::suggest::plain;
use crate::syntax::edit::Splice;
use crate::syntax::grid::{Cell, Row};
use crate::syntax::literal::Literal;
use crate::syntax::{Dialect, csv};
use crate::tree::FileId;

/// What a definition has under `was` before it is renamed.
pub(super) struct FormerIds {
    pub earlier: Vec<String>,
    /// Where the new id is among them, if the rename undoes another.
    pub returns_to: Option<usize>,
}

impl FormerIds {
    /// What the cell under `was` is to say.
    fn cell(&self, old: &str) -> String {
        let mut ids = self.earlier.clone();
        match self.returns_to {
            Some(index) => ids[index] = old.into(),
            None => ids.push(old.into()),
        }
        let is_plain = |id: &String| id != "None" && id.chars().all(|c| c.is_alphanumeric() || c == '_');
        if ids.iter().all(is_plain) {
            ids.join(" | ")
        } else {
            Literal::List(ids.into_iter().map(Literal::Text).collect()).inline(Dialect::Ron)
        }
    }
}

/// The columns in which a sheet has former ids.
struct WasColumns {
    /// `was`, which holds the whole list.
    whole: Option<usize>,
    /// `was.1` and so on, each after its number, in the order of the numbers.
    numbered: Vec<(u32, usize)>,
}

impl WasColumns {
    fn of(header: &[Cell]) -> Self {
        let whole = header.iter().find(|heading| plain(&heading.text) == "was").map(|heading| heading.column as usize);
        let numbered = |heading: &Cell| {
            let number: u32 = plain(&heading.text).strip_prefix("was.")?.parse().ok()?;
            Some((number, heading.column as usize))
        };
        let mut numbered: Vec<_> = header.iter().filter_map(numbered).collect();
        numbered.sort_unstable();
        Self { whole, numbered }
    }

    /// The heading of one more numbered column.
    fn next_heading(&self) -> String {
        format!("was.{}", self.numbered.last().map_or(1, |(number, _)| number.saturating_add(1)))
    }
}

impl Analysis {
    pub(super) fn cell_changes(&self, file: FileId, renaming: &Renaming, mentions: &[&Mention]) -> Vec<CellChange> {
        let Renaming { old, new, was, .. } = renaming;
        let change = |in_cell: &[&Mention]| {
            let location = in_cell[0].location.clone();
            let mut instruction = format!("change {old:?} to {new:?}");
            if let Some(was) = was.as_ref().filter(|_| in_cell[0].role == Role::Definition) {
                let sheets = self.sheets(file).map(|(_, sheets)| sheets).unwrap_or_default();
                let sheet = sheets.iter().rfind(|sheet| sheet.header[0].span.start() < location.range().start);
                let columns = WasColumns::of(sheet.map_or(&[][..], |sheet| &sheet.header[..]));
                let step = if columns.numbered.is_empty() || columns.whole.is_some() {
                    format!("under a heading `was`, write {}", was.cell(old))
                } else if was.returns_to.is_some() {
                    format!("change the former id {new:?} to {old:?}")
                } else {
                    format!("in the first empty `was` column or a new one `{}`, write {old}", columns.next_heading())
                };
                instruction += &format!(", and in this row, {step}");
            }
            CellChange { location, instruction }
        };
        mentions.chunk_by(|a, b| a.location.range() == b.location.range()).map(change).collect()
    }

    pub(super) fn csv_splices(
        &self,
        file: FileId,
        renaming: &Renaming,
        mentions: &[&Mention],
    ) -> Result<Vec<Splice>, String> {
        let unreadable = "it cannot be read";
        let (source, sheets) = self.sheets(file).ok_or(unreadable)?;
        let sheet = sheets.first().ok_or(unreadable)?;
        let delimiter = sheet.delimiter.ok_or(unreadable)?;
        let new = renaming.new;

        let mut splices = Vec::new();
        for in_cell in mentions.chunk_by(|a, b| a.location.range() == b.location.range()) {
            let range = in_cell[0].location.range();
            let cell = cell_text(&source, range.clone());
            let is_heading = in_cell[0].within.is_none();
            let respelt = |range: Range<usize>| {
                let needs_quotes = cell[range.clone()].starts_with('"') || is_heading && new.contains('.');
                Splice { range, text: if needs_quotes { Dialect::Ron.quoted(new) } else { new.into() } }
            };
            let inside: Vec<_> = in_cell.iter().filter_map(|mention| mention.in_cell.clone()).map(respelt).collect();
            let edited = Splice::apply(&inside, &cell);
            if edited.starts_with(new) && new.starts_with(['=', '+', '-', '@']) {
                return Err(format!("a spreadsheet would take {new:?} for a formula"));
            }
            let was_quoted = source.text[range.clone()] != cell;
            splices.push(Splice { range, text: written(&edited, delimiter, was_quoted) });
        }

        let definition = mentions.iter().find(|mention| mention.role == Role::Definition);
        if let Some((was, definition)) = renaming.was.as_ref().zip(definition) {
            let mut rows = csv::Rows::new(&source.text, file, delimiter).with_empty_cells();
            rows.retain(|row| end_of(row) > sheet.header[0].span.start());
            let own = rows.iter().position(|row| end_of(row) >= definition.location.range().end).ok_or(unreadable)?;
            splices.extend(set_was(&rows, own, was, renaming.old, delimiter));
        }
        Ok(splices)
    }
}

/// `rows` starts with the header. Without a column for it, every row gets one more cell.
fn set_was(rows: &[Row], own: usize, was: &FormerIds, old: &str, delimiter: char) -> Vec<Splice> {
    let appended = |row: &Row, column: usize, text: &str| {
        Splice::insertion(end_of(row), delimiter.to_string().repeat(column + 1 - row.len()) + text)
    };
    let header = &rows[0];
    let columns = WasColumns::of(header);
    let numbered = columns.numbered.iter().map(|(_, column)| *column);
    let (filled, empty): (Vec<_>, Vec<_>) =
        numbered.partition(|column| rows[own].get(*column).is_some_and(|cell| !cell.text.is_empty()));
    // A row cannot use both the whole list and its numbered items.
    let (column, heading, cell) = if filled.is_empty() && (columns.whole.is_some() || empty.is_empty()) {
        (columns.whole, "was".to_owned(), was.cell(old))
    } else {
        let column = was.returns_to.map_or(empty.first(), |index| filled.get(index));
        (column.copied(), columns.next_heading(), old.to_owned())
    };
    let cell = written(&cell, delimiter, false);
    if let Some(column) = column {
        return vec![match rows[own].get(column) {
            Some(earlier) => Splice { range: earlier.span.range(), text: cell },
            None => appended(&rows[own], column, &cell),
        }];
    }
    let column = rows.iter().map(Vec::len).max().unwrap_or(0);
    let is_header = |row: &Row| row.iter().map(|cell| &cell.text).eq(header.iter().map(|cell| &cell.text));
    let text = |index: usize, row: &Row| match index {
        _ if index == own => cell.as_str(),
        _ if is_header(row) => heading.as_str(),
        _ => "",
    };
    rows.iter().enumerate().map(|(index, row)| appended(row, column, text(index, row))).collect()
}

fn end_of(row: &Row) -> usize {
    row.last().map_or(0, |cell| cell.span.end())
}

/// A cell as a CSV file holds it. TSV is often written with no quoting, where a quote inside a cell is only a quote.
fn written(cell: &str, delimiter: char, was_quoted: bool) -> String {
    let has_quotes = if delimiter == '\t' { cell.starts_with('"') } else { cell.contains('"') };
    if was_quoted || has_quotes || cell.contains([delimiter, '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.into()
    }
}
