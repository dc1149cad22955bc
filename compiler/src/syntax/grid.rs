//! Rows of cells, as CSV files and workbooks both hold them.

use compact_str::CompactString;

use crate::span::Span;

/// The cells of one row that hold anything, from left to right. There is at least one.
pub type Row = Vec<Cell>;

#[derive(Debug, Clone)]
pub struct Cell {
    /// From 0.
    pub column: u32,
    pub span: Span,
    /// Trimmed, with `\n` between lines.
    pub text: CompactString,
    pub content: Content,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    /// A workbook's number. The text has a point and no grouping, whatever the sheet shows.
    Number,
    /// A workbook's date or time.
    Date,
    /// A workbook's error value, such as `#REF!`.
    Error,
    /// A formula that was saved without its result.
    NoResult,
    /// A CSV cell whose quotes do not enclose it.
    BadQuotes,
}

pub fn cell_in(row: &[Cell], column: u32) -> Option<&Cell> {
    row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index])
}
