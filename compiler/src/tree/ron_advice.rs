//! What probably led to a RON syntax error. The parser only knows where it could go no further.

use super::ron_guard::guard;
use super::{FileId, Span};
use crate::diagnostics::Finding;

pub fn advise(finding: &mut Finding, text: &str, file: FileId) {
    let before = text[..text.floor_char_boundary(finding.span.start())].trim_end();
    let found = text[before.len()..].trim_start();
    let byte = |at: usize| Span::new(file, at, at + 1);
    let open = guard(before).ok().and_then(|guarded| guarded.unclosed);
    let closer = open.and_then(|at| "([{".find(&before[at..=at])).map(|nth| &")]}"[nth..=nth]);
    let quote = before.strip_suffix('"').and_then(|text| text.rfind('"')).filter(|at| before[*at..].contains('\n'));

    if found.starts_with(['“', '”', '‘', '’']) {
        finding.help("write a straight quote, `\"`; a word processor may have curled it");
    } else if found.starts_with("<<<<<<<") {
        finding.help("this file has an unresolved merge conflict");
    } else if let Some(quote) = quote {
        finding.also(byte(quote), "this quote runs on past its line").help("is its closing `\"` missing?");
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

/// Whether the text ends in a name that comes after a comma, as in `Cone(5, angle`.
fn follows_unnamed_values(before: &str) -> bool {
    let rest = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    rest.len() < before.len() && rest.trim_end().ends_with(',')
}
