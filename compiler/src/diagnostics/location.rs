//! A span as people and editors name it: lines and columns, or a workbook's cell.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use line_index::{LineIndex, TextSize, WideEncoding};

use super::text::{CELL_SEPARATOR, Form, SourceText};
use crate::span::Span;

/// A range in a source file. `Display` gives `file:line:column`, or `file, Sheet!C7` for a workbook.
#[derive(Clone)]
pub struct Location {
    file: Arc<Path>,
    start: Position,
    end: Position,
    sheet: Option<String>,
    pub(super) source: Arc<SourceText>,
    /// The first line, without its ending.
    pub(super) line_bytes: Range<usize>,
    bytes: Range<usize>,
}

#[derive(Clone, Copy)]
struct Position {
    line: usize,
    column: usize,
}

impl Location {
    pub(super) fn new(file: &Arc<Path>, source: &Arc<SourceText>, index: &LineIndex, span: Span) -> Self {
        let text = &source.text;
        let bytes = text.floor_char_boundary(span.start())..text.ceil_char_boundary(span.end().max(span.start()));
        let line = index.line_col(TextSize::new(bytes.start as u32)).line;
        let line_bytes: Range<usize> = index.line(line).map_or(bytes.start..bytes.start, Into::into);
        let line_text = text[line_bytes.clone()].trim_end_matches(['\r', '\n']);
        let line_bytes = line_bytes.start..bytes.start.max(line_bytes.start + line_text.len());

        let mut start = position(index, bytes.start);
        let mut end = position(index, bytes.end);
        let tab = source.tab_of_line(line as usize).filter(|_| span != Span::whole_file(span.file()));
        if let Some(tab) = tab {
            let column = text[line_bytes.start..bytes.start].matches(CELL_SEPARATOR).count() + 1;
            start = Position { line: tab.rows[line as usize - tab.first_line] as usize, column };
            end = start;
        }
        let sheet = tab.map(|tab| tab.name.clone());
        Self { file: file.clone(), start, end, sheet, source: source.clone(), line_bytes, bytes }
    }

    /// The file, starting with its content folder as that was given.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, or a workbook's row, from 1. It is 1 for a mistake about a whole file or folder.
    pub fn line(&self) -> usize {
        self.start.line
    }

    /// The character within the line, or a workbook's column, from 1.
    pub fn column(&self) -> usize {
        self.start.column
    }

    /// The line on which the range ends.
    pub fn end_line(&self) -> usize {
        self.end.line
    }

    /// The column just past the range's last character.
    pub fn end_column(&self) -> usize {
        self.end.column
    }

    /// The range in the file's bytes as they were saved. `None` for a workbook.
    pub fn bytes(&self) -> Option<Range<usize>> {
        Some(self.source.offset_in_file(self.bytes.start)?..self.source.offset_in_file(self.bytes.end)?)
    }

    /// The whole text of the file, as the build read it. No part of the public API.
    #[doc(hidden)]
    pub fn file_text(&self) -> &str {
        &self.source.text
    }

    /// The range in [`file_text`](Self::file_text). No part of the public API.
    #[doc(hidden)]
    pub fn range(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// For a cell of a workbook, the name of its sheet.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref()
    }

    /// For a cell of a workbook, its name, such as `C7`.
    pub fn cell(&self) -> Option<String> {
        self.sheet.as_ref()?;
        let mut name = self.start.line.to_string();
        let mut column = self.start.column;
        while column > 0 {
            name.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
            column = (column - 1) / 26;
        }
        Some(name)
    }

    /// The part of the range that is on its first line.
    pub(super) fn marked(&self) -> Range<usize> {
        self.bytes.start..self.bytes.end.min(self.line_bytes.end)
    }

    pub(super) fn has_text(&self) -> bool {
        match self.source.form {
            Form::Workbook(_) => self.sheet.is_some(),
            _ => !self.source.text.is_empty(),
        }
    }

    pub(super) fn file_name(&self) -> String {
        self.file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

fn position(index: &LineIndex, offset: usize) -> Position {
    let in_bytes = index.line_col(TextSize::new(offset as u32));
    let column = index.to_wide(WideEncoding::Utf32, in_bytes).map_or(0, |in_characters| in_characters.col);
    Position { line: in_bytes.line as usize + 1, column: column as usize + 1 }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sheet().zip(self.cell()) {
            Some((sheet, cell)) => write!(f, "{}, {}!{cell}", self.file_name(), sheet.replace(char::is_control, " ")),
            None => write!(f, "{}:{}:{}", self.file_name(), self.line(), self.column()),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
