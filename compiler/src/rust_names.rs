//! Authors' text as Rust: names, constants and doc comments, for whatever writes part of the generated module.
//!
//! Names are ASCII, since the lints about other scripts cannot be switched off for one module.

use std::fmt::Write;

use foldhash::HashMap;
use fwc_runtime::{Bundle, Kind};
use heck::{ToSnakeCase, ToUpperCamelCase};
use twox_hash::XxHash3_64;

/// Goes on each top-level item: a file that is `include!`d cannot have attributes of its own.
pub const ITEM_ATTRIBUTES: &str = "#[allow(dead_code, missing_docs, unreachable_pub, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery)]\n#[rustfmt::skip]";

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
    fn apply(self, words: &str) -> String {
        match self {
            Self::Constant => words.to_ascii_uppercase(),
            Self::Snake => words.into(),
            Self::Type => words.to_upper_camel_case(),
        }
    }
}

/// `text` in ASCII snake_case, starting with a letter.
fn words(text: &str) -> String {
    let words = deunicode::deunicode(text).to_snake_case();
    match words.chars().next() {
        None => "unnamed".into(),
        Some(first) if first.is_ascii_digit() => format!("n{words}"),
        Some(_) => words,
    }
}

pub fn is_snake_case(text: &str) -> bool {
    words(text) == text
}

/// The name of one text. A keyword, or a name in `taken`, gains `_`.
pub fn name(text: &str, case: Case, taken: &[impl AsRef<str>]) -> String {
    let mut name = case.apply(&words(text));
    while KEYWORDS.split(' ').chain(taken.iter().map(AsRef::as_ref)).any(|taken| taken == name) {
        name.push('_');
    }
    name
}

/// A different name for each of `texts`, which must differ too.
///
/// Where texts would share a name, one that is already in snake_case keeps it and the others gain a
/// hash of their own text, so a name does not depend on the order of the texts.
pub fn unique_names(texts: &[&str], case: Case, taken: &[&str]) -> Vec<String> {
    let mut names: Vec<_> = texts.iter().map(|text| name(text, case, taken)).collect();
    // The later rounds are for names that meet in spite of the first.
    for (digits, spares_snake_case) in [(4, true), (8, false), (16, false)] {
        let mut uses: HashMap<String, usize> = HashMap::default();
        for name in &names {
            *uses.entry(name.clone()).or_default() += 1;
        }
        for (shared, text) in names.iter_mut().zip(texts).filter(|(name, _)| uses[name.as_str()] > 1) {
            if !(spares_snake_case && is_snake_case(text)) {
                let hash = format!("{:016x}", XxHash3_64::oneshot(text.as_bytes()));
                *shared = name(&format!("{} x{}", words(text), &hash[..digits]), case, taken);
            }
        }
    }
    names
}

/// The module of a kind or table. One named `rustfmt` would hide the tool from `#[rustfmt::skip]`.
pub fn module_name(kind: &str) -> String {
    name(kind, Case::Snake, &["rustfmt"])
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

/// A module for each definition that `fill` has something to say about.
pub fn part_modules<K: Kind>(bundle: &Bundle, id: fn(&K) -> &str, rust: &mut String, fill: impl Fn(&K, &mut String)) {
    let definitions: Vec<K> = bundle.all().collect();
    let ids: Vec<_> = definitions.iter().map(id).collect();
    for (definition, module) in definitions.iter().zip(unique_names(&ids, Case::Snake, &[])) {
        let mut body = String::new();
        fill(definition, &mut body);
        if !body.is_empty() {
            _ = write!(rust, "    pub mod {module} {{\n{body}    }}\n");
        }
    }
}

/// One `Id` constant for each of `ids`, whose kind is the Rust type `of`.
pub fn id_constants<'a>(rust: &mut String, of: &str, ids: impl Iterator<Item = &'a str>, indent: &str) {
    let ids: Vec<_> = ids.collect();
    for (id, name) in ids.iter().zip(unique_names(&ids, Case::Constant, &[])) {
        _ = writeln!(rust, "{indent}pub const {name}: ::fwc_runtime::Id<{of}> = ::fwc_runtime::Id::new({id:?});");
    }
}
