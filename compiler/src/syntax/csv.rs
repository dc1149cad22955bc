//! CSV and TSV text to rows.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::grid::{Cell, Content, Row};
use crate::diagnostics::{Findings, codes};
use crate::span::{FileId, Span};

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The rows that hold anything.
#[derive(Clone)]
pub struct Rows<'a> {
    text: &'a str,
    file: FileId,
    delimiter: char,
    reader: Reader,
    offset: usize,
    buffer: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, file: FileId, delimiter: char) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Self { text, file, delimiter, reader, offset: 0, buffer: vec![0; 256] }
    }

    /// Every row with all its cells, the empty ones too.
    pub fn with_empty_cells(mut self) -> Vec<Row> {
        let (mut rows, mut row) = (Vec::new(), Row::new());
        while let Some((mut cell, ends_row)) = self.cell(row.len() as u32) {
            // An empty cell that ends its row would otherwise stand after the line ending.
            if let Some(previous) = row.last().filter(|_| cell.span.range().is_empty()) {
                cell.span = Span::new(self.file, previous.span.end() + 1, previous.span.end() + 1);
            }
            row.push(cell);
            if ends_row {
                rows.push(std::mem::take(&mut row));
            }
        }
        rows
    }

    /// The next cell, and whether it ends its row.
    fn cell(&mut self, column: u32) -> Option<(Cell, bool)> {
        let start = self.offset;
        let mut written = 0;
        let ends_row = loop {
            let input = &self.text.as_bytes()[self.offset..];
            let (result, consumed, produced) = self.reader.read_field(input, &mut self.buffer[written..]);
            self.offset += consumed;
            written += produced;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.buffer.resize(2 * self.buffer.len(), 0),
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => break record_end,
            }
        };
        let raw = self.text[start..self.offset].trim_start_matches(['\r', '\n']);
        let start = self.offset - raw.len();
        let raw = if ends_row { raw.trim_end_matches(['\r', '\n']) } else { &raw[..raw.len() - 1] };

        let mut text = String::from_utf8_lossy(&self.buffer[..written]);
        let mut content = Content::Text;
        if raw.trim_start().starts_with('"') && !is_enclosed(raw.trim_end()) {
            text = raw.into();
            // Google Sheets writes TSV with no quoting at all, so there a quote is only a quote.
            if self.delimiter != '\t' || raw.contains(['\t', '\n']) {
                content = Content::BadQuotes;
            }
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").into();
        }
        let span = Span::new(self.file, start, start + raw.len());
        Some((Cell { column, span, text: text.trim().into(), content }, ends_row))
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let mut row = Row::new();
        let mut column = 0;
        loop {
            let (cell, ends_row) = self.cell(column)?;
            column = if ends_row { 0 } else { column + 1 };
            if !cell.text.is_empty() {
                row.push(cell);
            }
            if ends_row && !row.is_empty() {
                return Some(row);
            }
        }
    }
}

/// Whether `raw` is between quotes, with every quote inside it doubled.
fn is_enclosed(raw: &str) -> bool {
    let inside = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|inside| !inside.split("\"\"").any(|part| part.contains('"')))
}

/// Says what is wrong with a cell of `Content::BadQuotes`.
pub fn report_quotes(cell: &Cell, text: &str, findings: &mut Findings) {
    let raw = &text[cell.span.range()];
    let first_line = raw.lines().next().unwrap_or_default();
    let how_to_quote = "put the whole cell between quotes, and double each quote inside it: \"say \"\"hi\"\" now\"";
    let (message, help) = if !raw.starts_with('"') {
        ("a space comes before this cell's opening quote", "remove the space, or the quotes would be read as text")
    } else if first_line.matches('"').count().is_multiple_of(2) || !raw.contains('\n') && raw.matches('"').count() > 1 {
        ("text follows this cell's closing quote", how_to_quote)
    } else if raw.matches('"').count() == 1 {
        ("this quote is never closed", how_to_quote)
    } else {
        ("this quote is not closed, so it swallows the rows below", how_to_quote)
    };
    findings.error(codes::SYNTAX, cell.span, message).help(help);
}
