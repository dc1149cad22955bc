//! The tokens of RON or JSON text that may be half typed. Any text has tokens, and comments are left out.

use super::Dialect;
use super::ron_guard::{closing_quote, comment_end};

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
    /// How far its line is indented, in bytes.
    pub indent: usize,
    pub starts_line: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// With the bracket that would close it.
    Open(u8),
    Close(u8),
    Comma,
    Colon,
    Text,
    /// Text whose closing quote is missing.
    OpenText,
    /// A name, a number, or anything else.
    Word,
}

pub fn tokens(text: &str, dialect: Dialect) -> Vec<Token> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::new();
    let mut at = 0;
    let mut line_start = Some(0);
    let mut indent = 0;
    let mut searched_to = 0;
    let mut has_open_comment = false;
    while at < bytes.len() {
        let start = at;
        at += 1;
        let kind = match bytes[start] {
            b' ' | b'\t' | b'\r' => continue,
            b'\n' => {
                line_start = Some(at);
                continue;
            }
            b'/' if bytes.get(at) == Some(&b'*') => {
                // One that is never closed ends with its line, so that typing it does not hide the rest of the file.
                // After that, no other is followed to the end of the file, which would take quadratic time.
                let end = if has_open_comment { None } else { block_comment_end(text, start, dialect) };
                has_open_comment |= end.is_none();
                at = end.unwrap_or_else(|| text[start..].find('\n').map_or(text.len(), |length| start + length));
                continue;
            }
            b'/' | b'#' if let Some(end) = trivia_end(text, start) => {
                at = end;
                continue;
            }
            b'(' => TokenKind::Open(b')'),
            b'[' => TokenKind::Open(b']'),
            b'{' => TokenKind::Open(b'}'),
            closer @ (b')' | b']' | b'}') => TokenKind::Close(closer),
            b',' => TokenKind::Comma,
            b':' => TokenKind::Colon,
            _ => {
                let kind;
                (kind, at) = word_or_text(text, start, &mut searched_to);
                kind
            }
        };
        if let Some(line_start) = line_start {
            indent = start - line_start;
        }
        tokens.push(Token { kind, start, end: at, indent, starts_line: line_start.take().is_some() });
    }
    tokens
}

/// `None` when it is not closed. Only RON's comments nest.
fn block_comment_end(text: &str, start: usize, dialect: Dialect) -> Option<usize> {
    match dialect {
        Dialect::Json => Some(start + text[start + 2..].find("*/")? + 4),
        Dialect::Ron => Some(comment_end(text, start)? + 1),
    }
}

/// The end of the line comment, or of RON's `#![..]`, that starts at `start`, if one does.
fn trivia_end(text: &str, start: usize) -> Option<usize> {
    let rest = &text[start..];
    let length = match rest.as_bytes() {
        [b'/', b'/', ..] => rest.find('\n'),
        [b'#', b'!', ..] => rest.find([']', '\n']).map(|end| end + usize::from(rest.as_bytes()[end] == b']')),
        _ => return None,
    };
    Some(start + length.unwrap_or(rest.len()))
}

fn word_or_text(text: &str, start: usize, searched_to: &mut usize) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    if bytes[start] == b'\''
        && let Some(character) = text[start + 1..].chars().next()
    {
        let last = start + 1 + character.len_utf8() + usize::from(character == '\\');
        if bytes.get(last) == Some(&b'\'') {
            return (TokenKind::Text, last + 1);
        }
    }
    let mut end = start;
    while end < bytes.len() {
        match bytes[end] {
            b'"' if matches!(text[start..end].trim_end_matches('#'), "r") || end == start => {
                return quoted(text, end, searched_to);
            }
            b' ' | b'\t' | b'\r' | b'\n' | b'(' | b'[' | b'{' | b')' | b']' | b'}' | b',' | b':' | b'"' => break,
            b'/' if matches!(bytes.get(end + 1), Some(b'/' | b'*')) => break,
            _ => end += 1,
        }
    }
    (TokenKind::Word, end)
}

/// When a closing quote is missing, the next quote opens another text, and what follows it gives that away.
/// `searched_to` is where the last search for one ended. No text is searched twice, which would take quadratic time.
fn quoted(text: &str, quote: usize, searched_to: &mut usize) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let mut closing = None;
    if quote >= *searched_to {
        closing = closing_quote(text, quote);
        *searched_to = closing.unwrap_or(text.len());
    }
    if let Some(last) = closing {
        let is_closed = match bytes.get(last + 1) {
            None | Some(b',' | b':' | b')' | b']' | b'}' | b' ' | b'\t' | b'\r' | b'\n' | b'/') => true,
            Some(next) => b"([{\"=".contains(next) && !text[quote..last].contains('\n'),
        };
        if is_closed {
            return (TokenKind::Text, last + 1);
        }
    }
    let rest = &text[quote + 1..];
    (TokenKind::OpenText, quote + 1 + rest.find([',', ':', ')', ']', '}', '\r', '\n']).unwrap_or(rest.len()))
}
