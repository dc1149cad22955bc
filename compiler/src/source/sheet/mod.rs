//! Sheets as definitions: one row each, read into the same tree as RON and JSON.
//!
//! A column's heading leads through the kind's shape to a field, and that field's shape says how to read the
//! column's cells. The rule throughout is that nothing is guessed: a cell is read right, or is an error.

mod cells;
mod headings;
mod layout;
mod naming;
mod numbers;

use std::path::Path;

use cells::CellReader;
use headings::Headings;
pub use headings::heading_tree;
use naming::Placement;
pub use naming::SheetNames;

use crate::diagnostics::suggest::plain;
use crate::diagnostics::text::SourceText;
use crate::diagnostics::{Findings, Severity, codes};
use crate::shape::{KindId, Shapes};
use crate::syntax::grid::{Cell, Content, Row, cell_in};
use crate::syntax::{self, csv, workbook};
use crate::tree::{Entry, FileId, Name, Node, Span, Value};

/// The header may follow a title, notes, or Excel's `sep=;` line.
const MAX_ROWS_ABOVE_HEADER: usize = 20;

/// Reads the sheets of one file.
pub struct SheetReader<'a> {
    pub shapes: &'a Shapes,
    pub names: &'a SheetNames,
    /// Within its content folder.
    pub path: &'a Path,
    pub file: FileId,
    pub findings: &'a mut Findings,
}

/// The definitions in one sheet.
pub struct Rows {
    pub kind: KindId,
    pub definitions: Vec<Entry>,
    pub header: Row,
    /// Further down, as where two sheets were pasted together.
    pub repeated_headers: Vec<Row>,
    /// `None` in a workbook.
    pub delimiter: Option<char>,
}

/// The file that rows came from, where it is text.
#[derive(Clone, Copy)]
struct Delimited<'a> {
    text: &'a str,
    delimiter: char,
}

impl SheetReader<'_> {
    pub fn csv(&mut self, bytes: &[u8]) -> (SourceText, Vec<Rows>) {
        // A tab of notes keeps its `#` when it is saved alone, as `#Notes.csv` or `Balance - #Notes.csv`.
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('#') || name.contains("- #") || name.contains("-#") {
            return Default::default();
        }
        let (source, not_text) = syntax::decode(bytes);
        let rows = self.csv_rows(&source.text, not_text);
        (source, rows.into_iter().collect())
    }

    fn csv_rows(&mut self, text: &str, not_text: Option<usize>) -> Option<Rows> {
        // The right delimiter finds the header first, and with the most cells.
        let headers = csv::DELIMITERS.into_iter().filter_map(|delimiter| {
            let mut rows = csv::Rows::new(text, self.file, delimiter).take(MAX_ROWS_ABOVE_HEADER);
            Some((delimiter, rows.find(|row| is_header(row))?))
        });
        let line_of = |row: &Row| text[..row[0].span.start()].rfind('\n');
        let best = headers.min_by_key(|(_, header)| (line_of(header), std::cmp::Reverse(header.len())));
        let has_text = text.contains(char::is_alphanumeric);
        let kind = self.kind_of(None, best.is_some(), has_text, Span::whole_file(self.file), not_text)?;
        if syntax::report_merge_conflict(text, self.file, self.findings) {
            return None;
        }
        let (delimiter, _) = best?;
        self.definitions(
            kind,
            csv::Rows::new(text, self.file, delimiter).collect(),
            Some(Delimited { text, delimiter }),
        )
    }

    pub fn workbook(&mut self, bytes: &[u8], max_bytes: usize) -> (SourceText, Vec<Rows>) {
        let Some((source, sheets)) = workbook::read(bytes, self.file, max_bytes, self.findings) else {
            return Default::default();
        };
        let mut all = Vec::new();
        for sheet in sheets {
            let Some(first) = sheet.rows.first() else { continue };
            let has_header = sheet.rows.iter().take(MAX_ROWS_ABOVE_HEADER).any(|row| is_header(row));
            if let Some(kind) = self.kind_of(Some(&sheet.name), has_header, true, first[0].span, None) {
                all.extend(self.definitions(kind, sheet.rows, None));
            }
        }
        (source, all)
    }

    /// The kind of a sheet that is to be read. For any other that looks like content, says why it is not.
    fn kind_of(
        &mut self,
        tab: Option<&str>,
        has_header: bool,
        has_text: bool,
        at: Span,
        not_text: Option<usize>,
    ) -> Option<KindId> {
        let placement = self.names.place(self.shapes, self.path, tab);
        let Placement::Kind { kind, is_certain } = placement else {
            if has_header {
                naming::report_unplaced(&placement, self.shapes, self.path, tab, at, self.findings);
            }
            return None;
        };
        if let Some(offset) = not_text.filter(|_| has_header || is_certain) {
            syntax::report_encoding(self.file, offset, "save it as \"CSV UTF-8\"", self.findings);
            return None;
        }
        if !has_header && has_text {
            let if_not_content = naming::how_to_pass_over(tab);
            let finding = self.findings.error(codes::SHEET_LAYOUT, at, "no column is headed `id`");
            finding.help(format!(
                "one of the first {MAX_ROWS_ABOVE_HEADER} rows must name the fields, and one of those is `id`"
            ));
            if !is_certain {
                finding.severity = Severity::Warning;
                finding
                    .allowable()
                    .help(format!("a sheet of `{}` needs one; {if_not_content}", self.shapes.kinds[kind].name));
                finding.message = "this sheet is not read, because no column is headed `id`".into();
            }
        }
        has_header.then_some(kind)
    }

    fn definitions(&mut self, kind: KindId, mut rows: Vec<Row>, csv: Option<Delimited>) -> Option<Rows> {
        let header_index = rows.iter().position(|row| is_header(row))?;
        let body = rows.split_off(header_index + 1);
        let header = rows.pop()?;
        let headings = Headings::read(header, self.shapes, kind, self.findings);
        if !layout::check(&rows, &headings, &body, csv, self.findings) {
            return None;
        }

        let mut reader = CellReader::new(self.shapes, &headings, &body, csv.map(|csv| csv.delimiter), self.findings);
        let mut definitions = Vec::with_capacity(body.len());
        let mut repeated_headers = Vec::new();
        for row in body {
            if layout::is_definition(&row, &headings, csv, reader.findings) {
                definitions.extend(definition(&row, &headings, &mut reader));
            } else if layout::repeats_header(&row, &headings) {
                repeated_headers.push(row);
            }
        }
        Some(Rows {
            kind,
            definitions,
            header: headings.header,
            repeated_headers,
            delimiter: csv.map(|csv| csv.delimiter),
        })
    }
}

fn is_id(cell: &Cell) -> bool {
    cell.content == Content::Text && cell.text.len() < 8 && plain(&cell.text) == "id"
}

fn is_header(row: &[Cell]) -> bool {
    row.iter().any(is_id)
}

/// `None` after reporting an id that cannot be read.
fn definition(row: &[Cell], headings: &Headings, reader: &mut CellReader) -> Option<Entry> {
    let id = match cell_in(row, headings.id_column) {
        Some(cell) => Name { text: reader.id(cell)?, span: cell.span },
        None => Name { text: "".into(), span: row[0].span },
    };
    let fields = headings.fields(row, &id.text, reader).map_or(Value::Map([].into()), |fields| fields.value);
    Some(Entry { node: Node { span: id.span, value: fields }, key: id })
}
