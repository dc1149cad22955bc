//! What the compiler has to say about the content.

#[macro_use]
mod code;
pub mod codes;
mod finding;
mod locate;
mod location;
mod render;
pub mod suggest;
pub mod text;

use std::fmt;

pub use code::Code;
pub use finding::{Finding, Findings};
pub use locate::{Locator, locate};
pub use location::Location;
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
