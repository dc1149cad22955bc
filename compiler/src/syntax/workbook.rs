//! Excel and OpenDocument workbooks to rows, through `calamine`.
//!
//! A workbook has no text for a span to point into, so its rows are also written out as lines.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, Sheets};

use super::grid::{Cell, Content, Row};
use crate::diagnostics::text::{CELL_SEPARATOR, Form, SourceText, Tab};
use crate::diagnostics::{Findings, codes};
use crate::tree::{FileId, Span, round_to_15_digits};

/// A few kilobytes of zip can stand for any number. This many take a few gigabytes to build.
const MAX_CELLS: usize = 30_000_000;
/// How much of a cell's text a diagnostic shows.
const SHOWN_BYTES: usize = 60;

pub struct Sheet {
    pub name: String,
    pub rows: Vec<Row>,
}

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

enum Failure {
    Unreadable(calamine::Error),
    TooLarge,
}

impl<E: Into<calamine::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Unreadable(error.into())
    }
}

/// Every sheet but those whose names start with `#`. `None` after reporting why there are none.
pub fn read(bytes: &[u8], file: FileId, max_bytes: usize, findings: &mut Findings) -> Option<(SourceText, Vec<Sheet>)> {
    let mut reader =
        SheetReader { file, cells_left: MAX_CELLS, bytes_left: max_bytes, text: String::new(), tabs: Vec::new() };
    match reader.read_all(bytes) {
        Ok(sheets) => return Some((SourceText { text: reader.text, form: Form::Workbook(reader.tabs) }, sheets)),
        Err(Failure::TooLarge) => {
            let message = format!(
                "unpacked, this workbook passes the limit of {MAX_CELLS} cells or {max_bytes} bytes (`file_bytes`)"
            );
            findings.error(codes::LIMIT_EXCEEDED, Span::whole_file(file), message);
        }
        Err(Failure::Unreadable(error)) => {
            let message = format!("cannot read this workbook: {}", super::lowercase_first(&error));
            let help = if bytes.starts_with(b"version https://git-lfs") {
                "this is a Git LFS pointer, not the workbook; run `git lfs pull`"
            } else {
                "it may be damaged or have a password; if it is not content, list it under `exclude` in fwc.ron"
            };
            findings.error(codes::UNREADABLE, Span::whole_file(file), message).help(help);
        }
    }
    None
}

struct SheetReader {
    file: FileId,
    cells_left: usize,
    bytes_left: usize,
    text: String,
    tabs: Vec<Tab>,
}

/// A sheet's rows by number, from 0.
type RowsByNumber = BTreeMap<u32, Row>;

impl SheetReader {
    fn read_all(&mut self, bytes: &[u8]) -> Result<Vec<Sheet>, Failure> {
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
        let mut ods_details = match workbook {
            Sheets::Ods(_) => super::ods::read(bytes).map_err(std::io::Error::other)?,
            _ => Default::default(),
        };
        let mut sheets = Vec::new();
        for calamine::Sheet { name, typ, .. } in workbook.sheets_metadata().to_vec() {
            if typ != SheetType::WorkSheet || name.trim_start().starts_with('#') {
                continue;
            }
            let mut rows = self.read_cells(&mut workbook, &name)?;
            let details = ods_details.remove(&name).unwrap_or_default();
            for position in details.without_result {
                self.add(&mut rows, position, &Data::Empty, true)?;
            }
            let merged = match &mut workbook {
                Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(&name)?,
                Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(&name)?,
                _ => details.merged,
            };
            for region in merged {
                let Dimensions { start, end } = region;
                // A row whose one cell is merged across columns is a title.
                if end.1 > start.1 && rows.get(&start.0).is_some_and(|row| row.len() == 1 && row[0].column == start.1) {
                    rows.remove(&start.0);
                }
                self.fill_down(&mut rows, region)?;
            }
            let rows = self.write_lines(&name, rows)?;
            sheets.push(Sheet { name, rows });
        }
        Ok(sheets)
    }

    fn read_cells(&mut self, workbook: &mut Workbook, name: &str) -> Result<RowsByNumber, Failure> {
        let mut rows = RowsByNumber::new();
        // Cell by cell, since one stray value in a far corner would make a whole range vast.
        if let Sheets::Xlsx(workbook) = workbook {
            let mut cells = workbook.worksheet_cells_reader(name)?;
            while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                self.add(&mut rows, cell.pos, &cell.value.into(), cell.formula.is_some())?;
            }
            return Ok(rows);
        }
        let values = workbook.worksheet_range(name)?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            self.add(&mut rows, (top + row as u32, left + column as u32), value, false)?;
        }
        Ok(rows)
    }

    fn add(
        &mut self,
        rows: &mut RowsByNumber,
        (row, column): (u32, u32),
        value: &Data,
        is_formula: bool,
    ) -> Result<(), Failure> {
        let (text, content) = match value {
            Data::Empty if is_formula => ("(a formula)".into(), Content::NoResult),
            Data::Empty => return Ok(()),
            Data::String(text) => (text.trim().replace("\r\n", "\n"), Content::Text),
            Data::Bool(flag) => (flag.to_string().to_uppercase(), Content::Text),
            Data::Int(number) => (number.to_string(), Content::Number),
            // What lies past the digits that a spreadsheet shows is noise, and differs between formats.
            Data::Float(number) => (round_to_15_digits(*number).to_string(), Content::Number),
            Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => ("(a date)".into(), Content::Date),
            Data::Error(error) => (error.to_string(), Content::Error),
        };
        if text.is_empty() {
            return Ok(());
        }
        self.insert(
            rows.entry(row).or_default(),
            Cell { column, span: Span::whole_file(self.file), text: text.into(), content },
        )
    }

    fn insert(&mut self, row: &mut Row, cell: Cell) -> Result<(), Failure> {
        self.cells_left = self.cells_left.checked_sub(1).ok_or(Failure::TooLarge)?;
        self.bytes_left = self.bytes_left.checked_sub(cell.text.len()).ok_or(Failure::TooLarge)?;
        if let Err(index) = row.binary_search_by_key(&cell.column, |other| other.column) {
            row.insert(index, cell);
        }
        Ok(())
    }

    /// A cell that is merged over several rows shows its value in each, though only the first holds it.
    fn fill_down(&mut self, rows: &mut RowsByNumber, Dimensions { start, end }: Dimensions) -> Result<(), Failure> {
        let first = rows.get(&start.0).and_then(|row| super::grid::cell_in(row, start.1)).cloned();
        if let Some(first) = first {
            for (_, row) in rows.range_mut(start.0..=end.0.max(start.0)).skip(1) {
                self.insert(row, first.clone())?;
            }
        }
        Ok(())
    }

    /// Writes each row as a line, and points each cell's span at it.
    fn write_lines(&mut self, name: &str, mut rows: RowsByNumber) -> Result<Vec<Row>, Failure> {
        for row in rows.values_mut() {
            let mut column = 0;
            for cell in row {
                // Empty cells take room too.
                let separators = (cell.column - column) as usize;
                self.cells_left = self.cells_left.checked_sub(separators.saturating_sub(1)).ok_or(Failure::TooLarge)?;
                self.text.extend(std::iter::repeat_n(CELL_SEPARATOR, separators));
                column = cell.column;

                let start = self.text.len();
                let shown = &cell.text[..cell.text.floor_char_boundary(SHOWN_BYTES)];
                self.text.extend(shown.chars().map(|c| if c.is_control() || c == '│' { ' ' } else { c }));
                if shown.len() < cell.text.len() {
                    self.text.push('…');
                }
                cell.span = Span::new(self.file, start, self.text.len());
            }
            self.text.push('\n');
        }
        let first_line = self.tabs.last().map_or(0, |last| last.first_line + last.rows.len());
        self.tabs.push(Tab {
            name: name.into(),
            first_line,
            rows: rows.keys().map(|row| row.saturating_add(1)).collect(),
        });
        Ok(rows.into_values().collect())
    }
}
