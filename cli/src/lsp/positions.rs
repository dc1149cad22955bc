//! Between the compiler's byte offsets and the protocol's positions, which count UTF-16 units within a line.

use std::collections::HashMap;
use std::ops::Range as Offsets;
use std::path::{Path, PathBuf};

use fwc_compiler::Location;
use fwc_compiler::analysis::Edit;
use gen_lsp_types::{Position, Range, TextEdit, Uri};
use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

use super::workspace::Workspace;

pub struct Lines {
    /// With a line feed for each carriage return that ends a line by itself.
    text: String,
    index: LineIndex,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let lines: Vec<_> = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
        let text = lines.join("\r\n");
        Self { index: LineIndex::new(&text), text }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(whole) = self.index.line(line).map(Offsets::<usize>::from) else { return self.text.len() };
        let length = self.text[whole.clone()].trim_end_matches(['\r', '\n']).len();
        let wide = WideLineCol { line, col: character.min(length as u32) };
        let column = self.index.to_utf8(WideEncoding::Utf16, wide).map_or(length, |narrow| narrow.col as usize);
        self.text.floor_char_boundary(whole.start + column.min(length))
    }

    pub fn offsets(&self, range: Range) -> Offsets<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn range(&self, offsets: Offsets<usize>) -> Range {
        let position = |offset: usize| {
            let narrow = self.index.line_col(TextSize::new(self.text.floor_char_boundary(offset) as u32));
            let character = self.index.to_wide(WideEncoding::Utf16, narrow).map_or(narrow.col, |wide| wide.col);
            Position { line: narrow.line, character }
        };
        Range { start: position(offsets.start), end: position(offsets.end) }
    }
}

/// Converts locations that are all of one state of the content, indexing each file once.
#[derive(Default)]
pub struct Ranges(HashMap<PathBuf, Lines>);

impl Ranges {
    /// A workbook's cell has no position, so it gets the start of the file.
    pub fn of(&mut self, location: &Location) -> Range {
        if location.sheet().is_some() {
            return Range::default();
        }
        self.0.entry(location.file().into()).or_insert_with(|| Lines::new(location.file_text())).range(location.range())
    }

    pub fn location(&mut self, workspace: &Workspace, location: &Location) -> Option<gen_lsp_types::Location> {
        Some(gen_lsp_types::Location { uri: uri(workspace, location.file())?, range: self.of(location) })
    }

    pub fn edits(&mut self, edits: &[Edit]) -> Vec<TextEdit> {
        edits.iter().map(|edit| TextEdit { range: self.of(&edit.location), new_text: edit.text.clone() }).collect()
    }
}

/// For an open file, the editor's own spelling.
pub fn uri(workspace: &Workspace, path: &Path) -> Option<Uri> {
    workspace.documents.get(path).map(|document| document.uri.clone()).or_else(|| Uri::from_file_path(path).ok())
}
