//! Makes up for three things about `ron2`. Unlike `ron`, which defines the dialect, it overflows the
//! stack on `A(A(A(..`, and it refuses `2.` and `.5` as numbers. And its syntax tree is about 40
//! times the size of the text, so a long list or map must be given to it a piece at a time.

use std::borrow::Cow;
use std::ops::Range;

use crate::tree::MAX_NESTING;

const PIECE_BYTES: usize = 32 << 10;

pub struct Guarded<'a> {
    /// Each bare decimal point is made a digit, so that the number parses and every offset stays the
    /// same. Its value must be read from the original.
    pub text: Cow<'a, str>,
    /// Each comes after any that lie inside it.
    pub pieces: Vec<Piece>,
    /// The offset of the innermost bracket that is still open at the end.
    pub unclosed: Option<usize>,
}

/// Whole entries of one list or map, each with its comma. They follow its bracket or its piece before.
pub struct Piece {
    pub bracket: usize,
    pub bytes: Range<usize>,
}

/// Fails with the offset of the first bracket past the nesting limit. Anything malformed is left for the parser.
pub fn guard(text: &str) -> Result<Guarded<'_>, usize> {
    let bytes = text.as_bytes();
    let (mut mended, mut pieces) = (Cow::Borrowed(text), Vec::new());
    // Each open bracket, and where its next piece starts.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut at = 0;
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'(' | b'[' | b'{' if open.len() == MAX_NESTING => return Err(at),
            b'(' | b'[' | b'{' => open.push((at, at + 1)),
            b')' | b']' | b'}' => _ = open.pop(),
            b',' => {
                if let Some((bracket, start)) = open.last_mut()
                    && at - *start >= PIECE_BYTES
                    && bytes[*bracket] != b'('
                {
                    pieces.push(Piece { bracket: *bracket, bytes: std::mem::replace(start, at + 1)..at + 1 });
                }
            }
            b'"' | b'\'' => at = closing_quote(text, at).unwrap_or(text.len()),
            b'/' => at = comment_end(text, at).unwrap_or(text.len()),
            b'.' if is_bare_point(text, at) => mended.to_mut().replace_range(at..=at, "0"),
            _ => {}
        }
        at += 1;
    }
    Ok(Guarded { text: mended, pieces, unclosed: open.pop().map(|(bracket, _)| bracket) })
}

/// Whether the point at `at` starts or ends a number's digits, as in `.5`, `2.` and `2.e3`, and is in no other word.
fn is_bare_point(text: &str, at: usize) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    if before.ends_with(is_in_word) {
        return false;
    }
    let after = &text[at + 1..];
    if before.len() == at {
        return after.starts_with(|c: char| c.is_ascii_digit());
    }
    let exponent = after
        .strip_prefix(['e', 'E'])
        .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+'));
    !after.starts_with(is_in_word) || exponent.is_some() || after.starts_with("f32") || after.starts_with("f64")
}

/// The offset of the last byte of the string or character that opens at `open`.
pub fn closing_quote(text: &str, open: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let before_hashes = text[..open].trim_end_matches('#');
    if bytes[open] == b'"' && before_hashes.ends_with('r') {
        let closing = format!("\"{}", &text[before_hashes.len()..open]);
        return Some(open + text[open + 1..].find(&closing)? + closing.len());
    }
    let mut at = open + 1;
    while *bytes.get(at)? != bytes[open] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

/// The offset of the last byte of the comment that opens at `open`. Block comments nest.
pub fn comment_end(text: &str, open: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    match bytes.get(open + 1)? {
        b'/' => return Some(open + text[open..].find('\n')?),
        b'*' => {}
        _ => return Some(open),
    }
    let (mut at, mut depth) = (open + 2, 1usize);
    while depth > 0 {
        (at, depth) = match bytes.get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at - 1)
}
