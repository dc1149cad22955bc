//! Reading a file's bytes: RON and JSON to the tree, CSV and workbooks to rows of cells, and PO files to entries.
//!
//! Nothing here knows a kind or a schema. What a cell means depends on its column, so rows become a tree later.

mod advice;
pub mod csv;
pub mod edit;
pub mod grid;
pub mod json;
pub mod literal;
mod ods;
pub mod po;
pub mod recover;
pub mod ron;
mod ron_guard;
pub mod tokens;
pub mod tolerant;
pub mod workbook;

pub use advice::report_merge_conflict;

use crate::diagnostics::text::{Form, SourceText};
use crate::diagnostics::{Findings, codes};
use crate::span::{FileId, Span};
use crate::tree::Node;

/// The two spellings of one tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// RON.
    Ron,
    /// JSON, with comments and trailing commas.
    Json,
}

impl Dialect {
    /// `None` for text with nothing in it, or after reporting a syntax error.
    pub(crate) fn parse(self, text: &str, file: FileId, findings: &mut Findings) -> Option<Node> {
        match self {
            Self::Ron => ron::parse(text, file, findings),
            Self::Json => json::parse(text, file, findings),
        }
    }

    /// `text` between quotes, with this dialect's escapes.
    pub(crate) fn quoted(self, text: &str) -> String {
        match self {
            Self::Ron if text.contains(char::is_control) => format!("{text:?}"),
            _ => serde_json::Value::from(text).to_string(),
        }
    }
}

/// A file's text, and the offset of the first thing in it that is not text.
pub fn decode(bytes: &[u8]) -> (SourceText, Option<usize>) {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let form = match encoding_rs::Encoding::for_bom(bytes) {
        None => Form::Utf8,
        Some(_) if encoding == encoding_rs::UTF_8 => Form::MarkedUtf8,
        Some(_) => Form::Utf16,
    };
    let mut text = text.into_owned();
    // The parsers end a line only at `\n`. This swap moves no offset.
    let lone_returns: Vec<_> =
        text.match_indices('\r').map(|(at, _)| at).filter(|at| !text[at + 1..].starts_with('\n')).collect();
    for at in lone_returns {
        text.replace_range(at..=at, "\n");
    }
    let not_text = text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' });
    (SourceText { text, form }, not_text)
}

/// Reports what `decode` found. `advice` says how to save the file.
pub fn report_encoding(file: FileId, at: usize, advice: &str, findings: &mut Findings) {
    findings.error(codes::BAD_ENCODING, Span::new(file, at, at), "this file is not UTF-8 text").help(advice);
}

/// A parser's message, begun as ours are.
fn lowercase_first(message: &impl ToString) -> String {
    let mut message = message.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}
