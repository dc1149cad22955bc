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
    findings
        .sort_by_key(|finding| (file(finding.span.file()).0, finding.span.start(), finding.span.end(), finding.code));
    let same_place = |a: &Finding, b: &Finding| (a.span, a.code) == (b.span, b.code);

    let mut indexes: HashMap<FileId, TextIndex> = HashMap::default();
    let mut location = |span: Span| {
        let (path, text) = file(span.file());
        let index = indexes.entry(span.file()).or_insert_with(|| TextIndex::new(text));
        let start = text.floor_char_boundary(span.start());
        let line = index.line_starts.partition_point(|line_start| *line_start <= start);
        let line_bytes = index.line_starts[line - 1]..index.line_starts.get(line).map_or(text.len(), |next| next - 1);
        Location {
            file: path.clone(),
            line,
            column: index.characters_before(text, start) - index.characters_before(text, line_bytes.start) + 1,
            text: text.clone(),
            marked: start..text.floor_char_boundary(span.end()).clamp(start, line_bytes.end),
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

/// Finds a position quickly even in minified JSON, which is one long line.
struct TextIndex {
    line_starts: Vec<usize>,
    characters_before_block: Vec<usize>,
}

impl TextIndex {
    const BLOCK_BYTES: usize = 1024;

    fn new(text: &str) -> Self {
        let mut characters_before_block = vec![0];
        for (nth, block) in text.as_bytes().chunks(Self::BLOCK_BYTES).enumerate() {
            characters_before_block.push(characters_before_block[nth] + characters_starting_in(block));
        }
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { line_starts, characters_before_block }
    }

    fn characters_before(&self, text: &str, at: usize) -> usize {
        let block = at / Self::BLOCK_BYTES;
        self.characters_before_block[block] + characters_starting_in(&text.as_bytes()[block * Self::BLOCK_BYTES..at])
    }
}

fn characters_starting_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}
