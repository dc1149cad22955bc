//! Any text as a Rust name. Names are ASCII, since the lints about other scripts cannot be switched
//! off for one module.

use foldhash::HashMap;
use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use twox_hash::XxHash3_64;

/// Of every edition, the reserved ones included.
const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen \
    if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof \
    unsafe unsized use virtual where while yield";

#[derive(Clone, Copy)]
pub enum Case {
    Constant,
    /// For functions and modules.
    Snake,
    Type,
}

impl Case {
    fn apply(self, text: &str) -> String {
        let words = deunicode::deunicode(text).to_snake_case();
        let words = match words.chars().next() {
            None => "unnamed".into(),
            Some(first) if first.is_ascii_digit() => format!("n{words}"),
            Some(_) => words,
        };
        let name = match self {
            Self::Constant => words.to_shouty_snake_case(),
            Self::Snake => words,
            Self::Type => words.to_upper_camel_case(),
        };
        if KEYWORDS.split(' ').any(|keyword| keyword == name) { name + "_" } else { name }
    }
}

/// A different name for each of `texts`, and none of them in `reserved`.
///
/// Where texts would share a name, one that is already in snake_case keeps it and the others gain a
/// hash of their own text, so a name does not depend on the order of the texts.
pub fn unique_names(texts: &[&str], case: Case, reserved: &[&str]) -> Vec<String> {
    let mut names: Vec<_> = texts.iter().map(|text| case.apply(text)).collect();
    for digits in [0, 4, 16] {
        let mut uses: HashMap<String, usize> = reserved.iter().map(|name| (name.to_string(), 1)).collect();
        names.iter().for_each(|name| *uses.entry(name.clone()).or_default() += 1);
        for (name, text) in names.iter_mut().zip(texts).filter(|(name, _)| uses[name.as_str()] > 1) {
            if digits == 0
                && (reserved.contains(&name.as_str()) || Case::Snake.apply(text).trim_end_matches('_') != *text)
                || digits > 0
            {
                let hash = format!("{:016x}", XxHash3_64::oneshot(text.as_bytes()));
                *name = case.apply(&format!("{text} x{}", &hash[..(digits + 4).min(16)]));
            }
        }
    }
    names
}

/// Kinds and tables are in snake_case already, and only a keyword needs changing.
pub fn module_name(kind: &str) -> String {
    if KEYWORDS.split(' ').any(|keyword| keyword == kind) { format!("{kind}_") } else { kind.into() }
}

/// An author's description as a doc attribute in which nothing is Markdown, HTML or a doc test.
pub fn doc(text: &str, indent: &str) -> String {
    let mut escaped = String::new();
    for character in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if character.is_ascii_punctuation() && !matches!(character, '.' | ',' | ';' | '\'' | '(' | ')') {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    if escaped.is_empty() { escaped } else { format!("{indent}#[doc = {escaped:?}]\n") }
}
