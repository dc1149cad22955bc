//! From findings to the diagnostics that a build returns: ordered, each once, with lines and columns.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Diagnostic, Finding, Location, Related};
use crate::tree::{FileId, Span};

pub fn locate<'a>(
    mut findings: Vec<Finding>,
    file: impl Fn(FileId) -> (&'a Arc<Path>, &'a Arc<str>),
) -> Vec<Diagnostic> {
    findings.sort_by_key(|finding| (file(finding.span.file).0, finding.span.start, finding.span.end, finding.code));
    let same_place = |a: &Finding, b: &Finding| (a.span, a.code) == (b.span, b.code);

    let mut line_starts: HashMap<FileId, Vec<usize>> = HashMap::default();
    let mut location = |span: Span| {
        let (path, text) = file(span.file);
        let starts = line_starts
            .entry(span.file)
            .or_insert_with(|| std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let start = text.floor_char_boundary(span.start as usize);
        let line = starts.partition_point(|line_start| *line_start <= start);
        let line_bytes = starts[line - 1]..starts.get(line).map_or(text.len(), |next| next - 1);
        Location {
            file: path.clone(),
            line,
            column: text[line_bytes.start..start].chars().count() + 1,
            text: text.clone(),
            marked: start..text.floor_char_boundary(span.end as usize).clamp(start, line_bytes.end),
            line_bytes,
        }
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
