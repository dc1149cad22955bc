//! Where something was written.

use std::ops::Range;

/// Stays the same for a path across the builds of one `Compiler`.
pub type FileId = u32;

/// A range of bytes in a file's text, with its line endings as they were saved.
/// The limit on a file's size keeps offsets within 32 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span {
    file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub const fn new(file: FileId, start: usize, end: usize) -> Self {
        Self { file, start: start as u32, end: end as u32 }
    }

    pub const fn whole_file(file: FileId) -> Self {
        Self::new(file, 0, 0)
    }

    pub fn file(self) -> FileId {
        self.file
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }
}
