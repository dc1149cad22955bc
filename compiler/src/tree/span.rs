//! Where something was written.

/// Stays the same for a path across the builds of one `Compiler`.
pub type FileId = u32;

const FILE_BITS: u32 = 22;
/// Enough for the largest file, even when decoding triples it.
const START_BITS: u32 = 30;
const LENGTH_BITS: u32 = u64::BITS - FILE_BITS - START_BITS;

pub const MAX_FILES: usize = 1 << FILE_BITS;

/// Packed into one word, since every key and value has one and they are much of a build's memory.
/// A span of over 4,095 bytes is cut short, which is still more than a diagnostic shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span(u64);

impl Span {
    pub const fn new(file: FileId, start: usize, end: usize) -> Self {
        let length = end.saturating_sub(start) as u64;
        let length = if length > mask(LENGTH_BITS) { mask(LENGTH_BITS) } else { length };
        Self(((file as u64) << START_BITS | start as u64 & mask(START_BITS)) << LENGTH_BITS | length)
    }

    pub const fn whole_file(file: FileId) -> Self {
        Self::new(file, 0, 0)
    }

    pub fn file(self) -> FileId {
        (self.0 >> (START_BITS + LENGTH_BITS)) as FileId
    }

    pub fn start(self) -> usize {
        (self.0 >> LENGTH_BITS & mask(START_BITS)) as usize
    }

    /// It may fall inside a character.
    pub fn end(self) -> usize {
        self.start() + (self.0 & mask(LENGTH_BITS)) as usize
    }
}

const fn mask(bits: u32) -> u64 {
    (1 << bits) - 1
}
