//! The word at the cursor, and the names that match it.

use std::ops::Range;

use crate::syntax::Dialect;
use crate::syntax::tokens::{TokenKind, tokens};

/// With more ids or paths than this, only the best matches are given.
pub const MAX_MATCHES: usize = 200;

/// The word that is being typed.
pub struct Word {
    pub range: Range<usize>,
    /// Up to the cursor, without a quote.
    pub typed: String,
    pub is_in_quotes: bool,
    /// Whether it has a double quote at each end, and nothing outside them.
    pub is_closed: bool,
    pub follows_round_bracket: bool,
    /// Whether its colon or its brackets are there already.
    pub has_rest: bool,
}

impl Word {
    /// `None` after a closing quote and in a number.
    pub fn at(text: &str, offset: usize, dialect: Dialect) -> Option<Self> {
        let tokens = tokens(text, dialect);
        let (before, after) = tokens.split_at(tokens.partition_point(|token| token.start < offset));
        let touched = before.last().filter(|token| offset <= token.end);
        let (range, token) = match touched.map(|token| (token, token.kind)) {
            Some((token, TokenKind::Text)) if offset == token.end => return None,
            Some((token, kind @ (TokenKind::Text | TokenKind::Word))) => (token.start..token.end, Some(kind)),
            Some((token, kind @ TokenKind::OpenText)) => (token.start..offset, Some(kind)),
            _ => (offset..offset, None),
        };
        let typed = &text[range.start..offset];
        if typed.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
            return None;
        }
        let previous = before.iter().nth_back(usize::from(token.is_some()));
        let next = after.first().filter(|next| !next.starts_line);
        Some(Self {
            typed: typed.trim_start_matches('"').into(),
            follows_round_bracket: previous.is_some_and(|previous| previous.kind == TokenKind::Open(b')')),
            has_rest: next.is_some_and(|next| {
                next.kind == TokenKind::Colon || next.kind == TokenKind::Open(b')') && token == Some(TokenKind::Word)
            }),
            is_in_quotes: matches!(token, Some(TokenKind::Text | TokenKind::OpenText)),
            is_closed: token == Some(TokenKind::Text) && typed.starts_with('"'),
            range,
        })
    }
}

/// The names that start with `query`, then those that hold it, then those that hold its letters in order.
pub fn best_matches<'n, T>(
    query: &str,
    names: impl Iterator<Item = (&'n str, T)>,
) -> impl Iterator<Item = (&'n str, T)> {
    let query = query.to_lowercase();
    let mut lowercase = String::new();
    let mut ranked = Vec::new();
    for (name, item) in names {
        lowercase.clear();
        lowercase.extend(name.chars().flat_map(char::to_lowercase));
        let mut letters = lowercase.chars();
        if query.chars().all(|wanted| letters.any(|letter| letter == wanted)) {
            ranked.push(((!lowercase.starts_with(&query), !lowercase.contains(&query), name.len(), name), item));
        }
    }
    if ranked.len() > MAX_MATCHES {
        ranked.select_nth_unstable_by_key(MAX_MATCHES, |(rank, _)| *rank);
        ranked.truncate(MAX_MATCHES);
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|((.., name), item)| (name, item))
}
