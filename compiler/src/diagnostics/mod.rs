//! What the compiler has to say about the content.

#[macro_use]
mod code;
pub mod codes;
mod finding;
mod locate;
mod render;
pub mod suggest;

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub use code::Code;
pub use finding::{Finding, Findings};
pub use locate::locate;
pub use render::Style;

/// One mistake in the content. `Display` gives the [`Style::Plain`] form.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The name of its [`Code`].
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where the author wrote it.
    pub location: Location,
    /// A few words about the marked text, such as the nearest known name.
    pub label: Option<String>,
    /// How to fix it.
    pub help: Option<String>,
    /// Other places that are part of it.
    pub related: Vec<Related>,
}

/// Whether a diagnostic stops the build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// No bundle is made.
    Error,
    /// The content plays, but probably not as meant.
    Warning,
}

/// A second place that a diagnostic points at.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Related {
    /// Where.
    pub location: Location,
    /// Why it matters.
    pub message: String,
}

/// A position in a source file. `Display` gives `file:line:column`.
#[derive(Clone)]
pub struct Location {
    file: Arc<Path>,
    line: usize,
    column: usize,
    text: Arc<str>,
    line_bytes: Range<usize>,
    marked: Range<usize>,
}

impl Location {
    /// The file, starting with its content folder as that was given.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, from 1. It is 1 for a mistake about a whole file or folder.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    fn file_name(&self) -> String {
        self.file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file_name(), self.line, self.column)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::Plain))
    }
}
