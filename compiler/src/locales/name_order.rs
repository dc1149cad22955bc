//! A locale's order for the words of a generated gear name, taken apart so that the runtime need not parse it.

use fwc_runtime::locales::format::{NAME_WORDS, NameWord};

pub const ABOUT: &str = "The order of the words in a generated gear name. Move the placeholders, and add any words or \
    punctuation that they need. A placeholder with no word is left out, along with the text that belongs to it.";

/// The order that the runtime uses without a translation.
pub fn source() -> String {
    NAME_WORDS.map(|word| format!("{{{word}}}")).join(" ")
}

/// Text that directly follows a placeholder belongs to it, up to a space or a comma. The rest belongs to the next one.
pub fn parse(pattern: &str) -> Vec<NameWord> {
    let mut places: Vec<_> = Vec::new();
    for (word, name) in NAME_WORDS.iter().enumerate() {
        let placeholder = format!("{{{name}}}");
        places.extend(pattern.match_indices(&placeholder).map(|(at, found)| (at, at + found.len(), word as u8)));
    }
    places.sort_unstable();

    let is_separator = |character: char| character.is_whitespace() || matches!(character, ',' | '、' | '，' | '،');
    let is_opening = |character: char| matches!(character, '(' | '[' | '（' | '「' | '『' | '【' | '《');
    let mut words: Vec<NameWord> = Vec::new();
    let mut read = 0;
    for (start, end, word) in places {
        let mut gap = &pattern[read..start];
        if let Some(previous) = words.last_mut() {
            let (after, rest) = gap.split_at(gap.find(|it| is_separator(it) || is_opening(it)).unwrap_or(gap.len()));
            previous.after = after.into();
            gap = rest;
        }
        let before = gap.trim_start_matches(is_separator);
        let separator = gap[..gap.len() - before.len()].into();
        words.push(NameWord { word, separator, before: before.into(), after: String::new() });
        read = end;
    }
    if let Some(last) = words.last_mut() {
        last.after = pattern[read..].trim_end().into();
    }
    words
}
