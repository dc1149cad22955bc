//! Changes that keep an input's structure, and put an awkward value in it.

use std::ops::Range;
use std::sync::LazyLock;

use fwc_runtime::Rng;

const WHOLES: [u64; 14] = [0, 1, 2, 3, 8, 33, 64, 255, 256, 1000, 65_536, 1 << 31, 1 << 47, u64::MAX];
const FLOATS: [f64; 12] = [0.0, -1.0, 0.5, 1.0, 1e-300, 1e-38, 1e-7, 1e9, 3e38, 1e308, f64::INFINITY, f64::NAN];
const NUMBERS: &str = "0 1 -1 2 0.5 1e-6 1e-30 5e-324 100 255 256 1000 10000 65536 1000000 1000000000 4294967295 \
                       18446744073709551615 3e38 1e308";

/// Every field, variant and node that content can name.
static VOCABULARY: LazyLock<Vec<String>> = LazyLock::new(|| {
    let schema = fwc_compiler::schema();
    let words = schema.split('"').filter(|word| !word.is_empty() && word.bytes().all(is_in_word));
    words.map(Into::into).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
});

fn pick<'a, T>(choices: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    choices.get(rng.below(choices.len() as u64) as usize)
}

/// Overwrites one number in bytes that end at a multiple of 8, as an archive does.
pub fn binary(bytes: &mut [u8], rng: &mut Rng) {
    let (whole, float) = (*pick(&WHOLES, rng).unwrap(), *pick(&FLOATS, rng).unwrap());
    let value = match rng.below(5) {
        0 => vec![whole as u8],
        1 => (whole as u32).to_le_bytes().into(),
        2 => whole.to_le_bytes().into(),
        3 => (float as f32).to_le_bytes().into(),
        _ => float.to_le_bytes().into(),
    };
    let places = bytes.len() / value.len();
    if let Some(place) = bytes.rchunks_exact_mut(value.len()).nth(rng.below(places as u64) as usize) {
        place.copy_from_slice(&value);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number,
    Field,
    Variant,
    Text,
    /// Brackets and what they hold.
    Group,
    Line,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn tokens(text: &[u8]) -> Vec<(Token, Range<usize>)> {
    let (mut tokens, mut open, mut line, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while let Some(&first) = text.get(at) {
        let run = |goes_on: fn(u8) -> bool| at + 1 + text[at + 1..].iter().take_while(|byte| goes_on(**byte)).count();
        let (token, range) = match first {
            b'0'..=b'9' => (Some(Token::Number), at..run(|byte| is_in_word(byte) || byte == b'.')),
            b'a'..=b'z' => (Some(Token::Field), at..run(is_in_word)),
            b'A'..=b'Z' => (Some(Token::Variant), at..run(is_in_word)),
            b'"' => (Some(Token::Text), at..text.len().min(run(|byte| byte != b'"') + 1)),
            b')' | b']' | b'}' => (Some(Token::Group), open.pop().unwrap_or(at)..at + 1),
            b'\n' => (Some(Token::Line), std::mem::replace(&mut line, at + 1)..at + 1),
            _ => (None, at..at + 1),
        };
        open.extend(b"([{".contains(&first).then_some(at));
        at = range.end;
        tokens.extend(token.map(|token| (token, range)));
    }
    tokens
}

/// Swaps one token of RON, JSON or CSV for another of its sort, or removes a line.
pub fn text(text: &mut Vec<u8>, rng: &mut Rng) {
    use Token::{Field, Group, Line, Number, Text, Variant};
    let sort = *pick(&[Number, Number, Number, Number, Field, Variant, Variant, Text, Text, Group, Line], rng).unwrap();
    let alike: Vec<_> = tokens(text).into_iter().filter(|(token, _)| *token == sort).map(|(_, range)| range).collect();
    let Some((old, other)) = pick(&alike, rng).zip(pick(&alike, rng)) else { return };
    let new = match (sort, rng.below(2)) {
        (Number, _) => pick(&NUMBERS.split(' ').collect::<Vec<_>>(), rng).unwrap().as_bytes().to_vec(),
        (Field | Variant, 0) => {
            let is_alike = |word: &&String| word.starts_with(char::is_uppercase) == (sort == Variant);
            pick(&VOCABULARY.iter().filter(is_alike).collect::<Vec<_>>(), rng).unwrap().as_bytes().to_vec()
        }
        (Line, 0) => Vec::new(),
        _ => text[other.clone()].to_vec(),
    };
    text.splice(old.clone(), new);
}
