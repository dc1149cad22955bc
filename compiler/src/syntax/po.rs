//! A gettext PO file, with the place of each entry.

use std::path::Path;

use ferrocat_po::{PoFile, PoItem};

use super::{lowercase_first, report_merge_conflict};
use crate::diagnostics::{Findings, codes};
use crate::span::{FileId, Span};

#[derive(Debug)]
pub struct Translations {
    pub file: PoFile,
    /// The language tag that its header gives, or else its name.
    pub locale: Option<String>,
    /// The `Language` header, or else the whole file.
    pub locale_span: Span,
    /// One for each of the file's items.
    places: Vec<EntryPlace>,
}

/// The lines of one entry.
#[derive(Debug, Clone, Copy)]
pub struct EntryPlace {
    pub context: Span,
    pub source: Span,
    pub translation: Span,
}

impl Translations {
    pub fn entries(&self) -> impl Iterator<Item = (&PoItem, EntryPlace)> {
        self.file.items.iter().zip(self.places.iter().copied())
    }
}

/// `None` after reporting a syntax error.
pub fn parse(text: &str, path: &Path, file: FileId, findings: &mut Findings) -> Option<Translations> {
    if report_merge_conflict(text, file, findings) {
        return None;
    }
    let lines = lines(text, file);
    let places = places(&lines, findings)?;
    // The parser does not know an obsolete entry's `#~|`, which `msgmerge --previous` writes. This swap moves no offset.
    let parsed = match ferrocat_po::parse_po(&text.replace("\n#~|", "\n#| ")) {
        Ok(parsed) => parsed,
        Err(error) => {
            let offset = error.position().map_or(0, |position| position.offset());
            let line = lines.iter().find(|(_, span)| span.end() >= offset);
            let span = line.map_or(Span::whole_file(file), |(_, span)| *span);
            findings.error(codes::SYNTAX, span, lowercase_first(&error.message()));
            return None;
        }
    };
    if places.len() != parsed.items.len() {
        findings
            .error(codes::SYNTAX, Span::whole_file(file), "this file has more than one header")
            .help("only the first entry may have an empty `msgid`; to join PO files, use gettext's `msgcat`");
        return None;
    }

    let header = parsed.headers.iter().find(|header| header.key.eq_ignore_ascii_case("Language"));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let locale = match header.filter(|header| !header.value.is_empty()) {
        Some(header) => language_tag(&header.value),
        None => language_tag(name.rsplit('.').next().unwrap_or_default()),
    };
    let header_line = lines.iter().find(|(line, _)| line.starts_with("\"Language:"));
    let locale_span = header_line.map_or(Span::whole_file(file), |(_, span)| *span);
    Some(Translations { file: parsed, locale, locale_span, places })
}

/// Each line that is neither blank nor a comment. The lines of an obsolete entry count, without their `#~`.
fn lines(text: &str, file: FileId) -> Vec<(&str, Span)> {
    let mut lines = Vec::new();
    let mut start = 0;
    for whole in text.split_inclusive('\n') {
        let trimmed = whole.trim_ascii_start();
        let content = trimmed.strip_prefix("#~").unwrap_or(trimmed).trim_ascii_start();
        let from = start + whole.len() - content.len();
        let content = content.trim_ascii_end();
        if !content.is_empty() && !content.starts_with(['#', '|']) {
            lines.push((content, Span::new(file, from, from + content.len())));
        }
        start += whole.len();
    }
    lines
}

/// The parser keeps no positions, and reads a string with a missing quote, or a keyword that is missing or repeated,
/// as an empty text. So this finds each entry's lines, and reports those mistakes.
fn places(lines: &[(&str, Span)], findings: &mut Findings) -> Option<Vec<EntryPlace>> {
    let mut places: Vec<EntryPlace> = Vec::new();
    let mut context = None;
    let mut previous = "msgstr";
    let mut is_header = false;
    for (index, &(line, span)) in lines.iter().enumerate() {
        let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
        let inside = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if inside.is_none_or(|inside| inside.bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 1) {
            let finding = findings.error(codes::SYNTAX, span, "this line needs its text between two straight quotes");
            if line.contains(['“', '”', '„']) {
                finding.help("a curly quote cannot start or end a text; write `\"`");
            }
            return None;
        }
        let keyword = match keyword.trim_ascii_end() {
            "" if index > 0 => continue,
            plural if plural.starts_with("msgstr[") && plural.len() == "msgstr[0]".len() => "msgstr[]",
            keyword => keyword,
        };
        let allowed: &[&str] = match previous {
            "msgctxt" => &["msgid"],
            "msgid" => &["msgstr", "msgid_plural"],
            "msgid_plural" => &["msgstr[]"],
            "msgstr[]" => &["msgctxt", "msgid", "msgstr[]"],
            _ => &["msgctxt", "msgid"],
        };
        if !allowed.contains(&keyword) {
            findings.error(codes::SYNTAX, span, format!("expected `{}` here", allowed[0]));
            return None;
        }
        match keyword {
            "msgctxt" => context = Some(span),
            "msgid" => {
                let is_continued = lines.get(index + 1).is_some_and(|(next, _)| next.starts_with('"'));
                let is_empty = inside == Some("") && !is_continued;
                is_header = is_empty && index == 0;
                if is_empty && context.is_some() {
                    findings.error(codes::SYNTAX, span, "this entry has no source text");
                    return None;
                }
                if !is_empty {
                    places.push(EntryPlace {
                        context: context.take().unwrap_or(span),
                        source: span,
                        translation: span,
                    });
                }
            }
            "msgstr" if !is_header && let Some(place) = places.last_mut() => place.translation = span,
            _ => {}
        }
        previous = keyword;
    }
    if let Some((_, span)) = lines.last().filter(|_| !previous.starts_with("msgstr")) {
        findings.error(codes::SYNTAX, *span, "the file ends before this entry's `msgstr`");
        return None;
    }
    Some(places)
}

/// `de_at` or `de_AT.UTF-8` as `de-AT`. `None` for what is not a language tag.
pub fn language_tag(text: &str) -> Option<String> {
    let mut tag = String::new();
    for subtag in text.trim().split('.').next()?.split(['-', '_', '@']) {
        let is_letters = subtag.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !subtag.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return None;
        }
        let lower = subtag.to_ascii_lowercase();
        match subtag.len() {
            2 | 3 if tag.is_empty() && is_letters => tag = lower,
            _ if tag.is_empty() => return None,
            2 if is_letters => tag += &format!("-{}", subtag.to_ascii_uppercase()),
            4 if is_letters => tag += &format!("-{}{}", lower[..1].to_ascii_uppercase(), &lower[1..]),
            1..=8 => tag += &format!("-{lower}"),
            _ => return None,
        }
    }
    Some(tag)
}
