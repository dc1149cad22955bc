//! What probably led to a syntax error. A parser only knows where it could go no further.

use super::ron_guard::guard;
use crate::diagnostics::{Finding, Findings, codes, suggest};
use crate::span::{FileId, Span};

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '«'];

/// Reports the first marker that a merge left in the text, and says whether there is one.
pub fn report_merge_conflict(text: &str, file: FileId, findings: &mut Findings) -> bool {
    let starts_line = |at: &usize| *at == 0 || text[..*at].ends_with('\n');
    let first = |marker: &str| text.match_indices(marker).map(|(at, _)| at).find(starts_line);
    let Some(at) = first("<<<<<<<").or_else(|| first(">>>>>>>")) else { return false };
    findings
        .error(codes::SYNTAX, Span::new(file, at, at + 7), "this file has an unresolved merge conflict")
        .help("keep the right lines, and delete those that start with `<<<<<<<`, `=======` and `>>>>>>>`");
    true
}

/// Advice that holds for RON and JSON alike. Says whether it found the cause.
pub fn advise_on_characters(finding: &mut Finding, text: &str) -> bool {
    let file = finding.span.file();
    let at = text.floor_char_boundary(finding.span.start());
    let found = text[at..].trim_ascii_start();
    let found_at = text.len() - found.len();
    let span_of = |at: usize| Span::new(file, at, text.ceil_char_boundary(at + 1));

    let curly = if found.starts_with(CURLY_QUOTES) { Some(found_at) } else { curly_quote_before(text, at) };
    if let Some(curly) = curly {
        finding.span = span_of(curly);
        finding.message = format!("`{}` is a curly quote", &text[finding.span.range()]);
        finding.help("write a straight quote, `\"`; a word processor may have curled it");
    } else if let Some(c) = found.chars().next().filter(|c| !c.is_ascii() && !c.is_alphanumeric()) {
        finding.span = span_of(found_at);
        finding.message = format!("{} cannot stand here", suggest::character(c));
        match suggest::appearance(&c.to_string()).trim() {
            "" => finding.help("delete it, or type an ordinary space"),
            plain if plain.is_ascii() => finding.help(format!("write `{plain}`")),
            _ => finding,
        };
    } else if let Some(comma) = decimal_comma(text, found_at) {
        finding.span = span_of(comma);
        finding.message = "this number has a comma in it".into();
        finding.help("write a point before a fraction, and nothing between thousands: `1250.5`");
    } else {
        return false;
    }
    true
}

/// A curly quote that takes the place of a straight one leaves an odd number of those on its line.
fn curly_quote_before(text: &str, at: usize) -> Option<usize> {
    let line_end = text[at..].find('\n').map_or(text.len(), |end| at + end);
    let mut start = 0;
    for line in text[..line_end].split_inclusive('\n') {
        let straight = line.matches('"').count() - line.matches("\\\"").count();
        if straight % 2 == 1
            && !line.trim_start().starts_with("//")
            && let Some(curly) = line.rfind(['“', '”'])
        {
            return Some(start + curly);
        }
        start += line.len();
    }
    None
}

/// The comma of `mass: 1,5`, when the parser stopped in or just after the digits that follow it.
fn decimal_comma(text: &str, stopped_at: usize) -> Option<usize> {
    let is_digit = |c: char| c.is_ascii_digit();
    let before = text[..stopped_at].trim_end().trim_end_matches(is_digit).strip_suffix(',')?;
    let key = before.trim_end_matches(|c| is_digit(c) || c == '-' || c == '.');
    let is_number = key.len() < before.len() && text[before.len() + 1..].starts_with(is_digit);
    (is_number && key.trim_end().ends_with(':')).then_some(before.len())
}

pub fn advise_on_ron(finding: &mut Finding, text: &str) {
    let file = finding.span.file();
    let before = text[..text.floor_char_boundary(finding.span.start())].trim_end();
    let found = text[before.len()..].trim_start();
    let byte = |at: usize| Span::new(file, at, at + 1);
    let open = guard(before).ok().and_then(|guarded| guarded.unclosed);
    let closer = open.and_then(|at| "([{".find(&before[at..=at])).map(|nth| &")]}"[nth..=nth]);
    let quote = before.strip_suffix('"').and_then(|text| text.rfind('"')).filter(|at| before[*at..].contains('\n'));

    if let Some(quote) = quote {
        finding.also(byte(quote), "this quote runs on past its line").help("is its closing `\"` missing?");
    } else if let Some(word) = unquoted_path(text, text.len() - found.len()) {
        finding.span = Span::new(file, word.start, word.end);
        finding.message = format!("`{}` needs quotes", &text[word]);
        finding.help = Some(format!("write {:?}", &text[finding.span.range()]));
    } else if found.starts_with('=') {
        finding.help("write `:` between a name and its value");
    } else if found.starts_with('#') {
        finding.help("a colour goes in quotes, as \"#ff8040\", and a comment starts with `//`");
    } else if found.starts_with(':') && follows_unnamed_values(before) {
        finding.help("between one pair of round brackets, name all the values or none");
    } else if let (Some(open), Some(closer)) = (open, closer)
        && (found.starts_with([')', ']', '}']) && !found.starts_with(closer)
            || closer == ")" && before.ends_with(',') && found.starts_with('"'))
    {
        finding.also(byte(open), "this bracket is still open").help(if found.starts_with('"') {
            "is a `),` missing before this? If it names a field, leave out the quotes".to_owned()
        } else {
            format!("is a `{closer}` missing before this?")
        });
    } else if !before.ends_with([',', ':', '(', '[', '{'])
        && found.starts_with(|c: char| c.is_alphanumeric() || "\"([{".contains(c))
    {
        finding.help("is a comma or a colon missing before this?");
    }
}

/// The word around `at`, if it is something like `art/smoke1.png`.
fn unquoted_path(text: &str, at: usize) -> Option<std::ops::Range<usize>> {
    let is_in_word = |c: char| c.is_alphanumeric() || "_-./".contains(c);
    let start = text[..at].trim_end_matches(is_in_word).len();
    let end = text.len() - text[at..].trim_start_matches(is_in_word).len();
    let (stem, ending) = text[start..end].rsplit_once('.')?;
    (!stem.is_empty() && !stem.contains("//") && ending.starts_with(char::is_alphabetic)).then_some(start..end)
}

/// Whether the text ends in a name that comes after a comma, as in `Cone(5, angle`.
fn follows_unnamed_values(before: &str) -> bool {
    let rest = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    rest.len() < before.len() && rest.trim_end().ends_with(',')
}
