//! The definitions of a file that has a syntax error, so that one half-typed definition does not take the rest with it.
//!
//! The tolerant parser finds where each definition is, and the strict one reads it.

use std::ops::Range;

use super::advice::report_merge_conflict;
use super::{Dialect, tolerant};
use crate::diagnostics::Findings;
use crate::tree::{Entry, FileId, Name, Node, Span, Value};

/// What is under one key at the top of the file.
pub struct Recovered {
    pub kind: Name,
    pub definitions: Vec<Entry>,
    /// The positions of those that cannot be read. Each keeps only its fields that `recover` was asked to keep.
    pub broken: Vec<usize>,
}

/// `findings` holds the file's first syntax error, and gains the first of each later definition.
pub fn recover(text: &str, file: FileId, dialect: Dialect, kept: &[&str], findings: &mut Findings) -> Vec<Recovered> {
    // Both sides of a conflict would be read, and reported as defining everything twice.
    if report_merge_conflict(text, file, &mut Findings::default()) {
        return Vec::new();
    }
    let parsed = tolerant::parse(text, file, dialect);
    let first_error = findings.0.first().map_or(0, |finding| finding.span.start());
    let mut reader = Reader { text, dialect, kept, first_error, doubtful: lines_of(text, parsed.unmatched), findings };
    parsed.root.iter().flat_map(tolerant::entries).map(|kind| reader.kind(kind)).collect()
}

struct Reader<'a> {
    text: &'a str,
    dialect: Dialect,
    kept: &'a [&'a str],
    first_error: usize,
    /// The lines with a bracket or a quote that has no partner. Where a definition ends there is only a guess.
    doubtful: Vec<Range<usize>>,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    fn kind(&mut self, kind: &Entry) -> Recovered {
        let mut recovered = Recovered { kind: kind.key.clone(), definitions: Vec::new(), broken: Vec::new() };
        for entry in tolerant::entries(&kind.node) {
            let has_colon = entry.node.span.start() > entry.key.span.end();
            let is_group = matches!(entry.node.value, Value::Map(_) | Value::Variant(_) | Value::Invalid)
                || self.text[entry.node.span.range()].starts_with('(');
            if !(has_colon && is_group && self.text[entry.key.span.range()].ends_with('"')) {
                continue;
            }
            let node = self.whole(entry).unwrap_or_else(|| {
                recovered.broken.push(recovered.definitions.len());
                self.kept_fields(&entry.node)
            });
            recovered.definitions.push(Entry { key: entry.key.clone(), node });
        }
        recovered
    }

    fn whole(&mut self, definition: &Entry) -> Option<Node> {
        let span = definition.node.span;
        let next_doubt = self.doubtful.partition_point(|line| line.end <= definition.key.span.start());
        if self.doubtful.get(next_doubt).is_some_and(|line| line.start <= span.end()) {
            return None;
        }
        let mut findings = Findings::default();
        let node = self.strictly(span, &mut findings);
        if span.start() > self.first_error {
            self.findings.extend(&findings);
        }
        node
    }

    fn kept_fields(&self, definition: &Node) -> Node {
        let fields = tolerant::entries(definition).iter().filter(|field| self.kept.contains(&field.key.text.as_str()));
        let read = |field: &Entry| {
            Some(Entry { key: field.key.clone(), node: self.strictly(field.node.span, &mut Findings::default())? })
        };
        Node { span: definition.span, value: Value::Map(fields.filter_map(read).collect()) }
    }

    fn strictly(&self, part: Span, findings: &mut Findings) -> Option<Node> {
        let shifted = |span: Span| Span::new(span.file(), part.start() + span.start(), part.start() + span.end());
        let node = self.dialect.parse(&self.text[part.range()], part.file(), findings);
        for finding in &mut findings.0 {
            finding.span = shifted(finding.span);
            finding.related.iter_mut().for_each(|(span, _)| *span = shifted(*span));
        }
        let mut node = node?;
        node.move_spans(&shifted);
        Some(node)
    }
}

/// The lines that hold these offsets, in order.
fn lines_of(text: &str, mut offsets: Vec<usize>) -> Vec<Range<usize>> {
    offsets.sort_unstable();
    let mut lines: Vec<Range<usize>> = Vec::new();
    for offset in offsets {
        if lines.last().is_none_or(|last| last.end <= offset) {
            let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
            lines.push(start..text[offset..].find('\n').map_or(text.len(), |end| offset + end));
        }
    }
    lines
}
