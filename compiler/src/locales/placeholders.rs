//! The parts of a text that the game fills in, which a translation must keep.

use std::collections::BTreeSet;

/// How a translation's placeholders differ from those of its source, as the end of a sentence.
pub fn mismatch(source: &str, translation: &str) -> Option<String> {
    let (wanted, found) = (placeholders(source), placeholders(translation));
    if let Some((lost, _)) = wanted.difference(&found).next() {
        return Some(format!("lacks the placeholder `{lost}`"));
    }
    let (added, _) = found.difference(&wanted).next()?;
    Some(format!("has a placeholder `{added}` that the source lacks"))
}

/// `{name}`, `{0}`, `{}`, `%s`, `%1$d` and `%(name)s`, each in a plain spelling. One with a name may be used any number
/// of times. One without comes with how many like it came before.
fn placeholders(text: &str) -> BTreeSet<(String, usize)> {
    let mut found = BTreeSet::new();
    let mut add = |spelling: String, is_named: bool| {
        let earlier = if is_named { 0 } else { found.iter().filter(|(other, _)| *other == spelling).count() };
        found.insert((spelling, earlier));
    };
    // Inside ICU's `{count, plural, one {..}}`, braces hold translated text.
    let mut depth = 0usize;
    let mut escape_end = 0;
    for (at, mark) in text.match_indices(['{', '}', '%']) {
        let rest = &text[at + 1..];
        match mark {
            "{" => {
                // `{{name}}` is a placeholder in some libraries.
                if depth == 0
                    && let Some(name) = braced_name(rest.trim_start_matches('{'))
                {
                    add(format!("{{{name}}}"), !name.is_empty());
                }
                depth += 1;
            }
            "}" => depth = depth.saturating_sub(1),
            _ if at < escape_end => {}
            _ if rest.starts_with('%') => escape_end = at + 2,
            // After a number, it is a percentage.
            _ if text[..at].ends_with(|before: char| before.is_ascii_digit()) => {}
            _ => {
                if let Some((name, conversion)) = printf_conversion(rest) {
                    add(format!("%{name}{conversion}"), !name.is_empty());
                }
            }
        }
    }
    found
}

/// `rest` follows a `{`.
fn braced_name(rest: &str) -> Option<&str> {
    let name = rest[..rest.find(['}', ',', ':'])?].trim();
    let is_name = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '.' | '$'));
    if is_name { Some(name) } else { None }
}

/// `rest` follows a `%`. Gives the name in brackets, if any, and the conversion's letter.
fn printf_conversion(rest: &str) -> Option<(&str, char)> {
    let (name, rest) = rest.split_at(if rest.starts_with('(') { rest.find(')')? + 1 } else { 0 });
    let mut letters = rest.trim_start_matches(|flag: char| flag.is_ascii_digit() || "$+-.l".contains(flag)).chars();
    let conversion = letters.next().filter(|letter| "sdiufgx".contains(*letter))?;
    Some((name, conversion))
}
