//! From findings to the diagnostics that a build returns: ordered, each once, with lines and columns.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use line_index::LineIndex;

use super::text::SourceText;
use super::{Diagnostic, Finding, Location, Related};
use crate::span::{FileId, Span};

/// Gives spans their lines and columns, indexing each file once.
#[derive(Default)]
pub struct Locator(HashMap<FileId, LineIndex>);

impl Locator {
    pub fn locate(&mut self, path: &Arc<Path>, source: &Arc<SourceText>, span: Span) -> Location {
        let index = self.0.entry(span.file()).or_insert_with(|| LineIndex::new(&source.text));
        Location::new(path, source, index, span)
    }
}

pub fn locate<'a>(
    mut findings: Vec<Finding>,
    file: impl Fn(FileId) -> (&'a Arc<Path>, &'a Arc<SourceText>),
) -> Vec<Diagnostic> {
    findings
        .sort_by_key(|finding| (file(finding.span.file()).0, finding.span.start(), finding.span.end(), finding.code));
    let same_place = |a: &Finding, b: &Finding| (a.span, a.code) == (b.span, b.code);

    let mut locator = Locator::default();
    let mut location = |span: Span| {
        let (path, source) = file(span.file());
        locator.locate(path, source, span)
    };

    let mut diagnostics = Vec::new();
    for group in findings.chunk_by(same_place) {
        let mut said = foldhash::HashSet::default();
        for finding in group.iter().filter(|finding| finding.owner == group[0].owner && said.insert(&finding.message)) {
            diagnostics.push(Diagnostic {
                severity: finding.severity,
                code: finding.code,
                message: finding.message.clone(),
                location: location(finding.span),
                label: finding.label.clone(),
                help: finding.help.clone(),
                related: finding
                    .related
                    .iter()
                    .map(|(span, text)| Related { location: location(*span), message: text.clone() })
                    .collect(),
            });
        }
    }
    diagnostics
}
