//! A tree for any RON or JSON text, however broken.
//!
//! The strict parsers decide what is valid and say why. This one only finds the structure, for an editor's cursor and
//! for `recover`. When brackets do not balance, it goes by indentation to tell which one is missing.
//!
//! Its tree differs from theirs in keeping what an edit needs. `Some(x)` stays a variant, and the fields or values in a
//! variant have the span of their brackets. A value that is missing is `Invalid`, with an empty span.

use std::sync::Arc;

use compact_str::CompactString;

use super::tokens::{Token, TokenKind, tokens};
use super::{Dialect, ron};
use crate::diagnostics::Findings;
use crate::tree::{Entry, FileId, MAX_NESTING, Name, Node, Span, Value, Variant};

pub struct Parsed {
    /// `None` for text with no value in it.
    pub root: Option<Node>,
    pub tokens: Vec<Token>,
    /// The offsets of brackets and quotes that have no partner, in any order.
    pub unmatched: Vec<usize>,
}

pub fn parse(text: &str, file: FileId, dialect: Dialect) -> Parsed {
    let tokens = tokens(text, dialect);
    let goes_by_indent = !are_balanced(&tokens);
    let mut parser = Parser {
        text,
        file,
        dialect,
        tokens: &tokens,
        next: 0,
        next_line: 0,
        goes_by_indent,
        open: Vec::new(),
        unmatched: Vec::new(),
    };
    // Words before the first bracket are not the file's value, unless one names it.
    let first_bracket = tokens.iter().position(|token| matches!(token.kind, TokenKind::Open(_)));
    parser.next = first_bracket.map_or(0, |first| {
        let is_named = dialect == Dialect::Ron && first > 0 && tokens[first - 1].kind == TokenKind::Word;
        first - usize::from(is_named)
    });
    let root = parser.starts_value().then(|| parser.value());
    let mut unmatched = parser.unmatched;
    unmatched.extend(tokens.get(parser.next).map(|left_over| left_over.start));
    Parsed { root, tokens, unmatched }
}

/// The value inside any `Some(..)`.
pub fn unwrapped(node: &Node) -> &Node {
    match &node.value {
        Value::Variant(variant) if variant.name.text == "Some" && !variant.declared => {
            variant.payload.as_ref().map_or(node, unwrapped)
        }
        _ => node,
    }
}

/// The fields of a group, which RON allows a name before, or the entries of a map.
pub fn entries(node: &Node) -> &[Entry] {
    let node = unwrapped(node);
    match &node.value {
        Value::Variant(variant) => variant.named_fields().map_or(&[], |fields| fields.value.entries()),
        value => value.entries(),
    }
}

fn are_balanced(tokens: &[Token]) -> bool {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind {
            TokenKind::Open(closer) => open.push(closer),
            TokenKind::Close(closer) if open.pop() != Some(closer) => return false,
            _ => {}
        }
    }
    open.is_empty()
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
    dialect: Dialect,
    tokens: &'a [Token],
    next: usize,
    /// No token from `next` up to this one starts a line.
    next_line: usize,
    goes_by_indent: bool,
    open: Vec<Bracket>,
    unmatched: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: u8,
    /// Of the line that it opens on.
    indent: usize,
    /// Whether a line has started since.
    spans_lines: bool,
    /// Whether indentation says anything about it, which it does not in a file that has none.
    is_indented: bool,
}

/// What a closing bracket closes.
enum Closes {
    Innermost,
    Outer,
    Nothing,
}

/// What stands between one pair of brackets, each value with its key if it has one.
type Elements = Vec<(Option<Name>, Node)>;

impl Parser<'_> {
    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.file, start, end)
    }

    fn kind_at(&self, index: usize) -> Option<TokenKind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    fn starts_value(&self) -> bool {
        matches!(
            self.kind_at(self.next),
            Some(TokenKind::Open(_) | TokenKind::Text | TokenKind::OpenText | TokenKind::Word)
        )
    }

    fn starts_key(&self) -> bool {
        matches!(self.kind_at(self.next), Some(TokenKind::Text | TokenKind::OpenText | TokenKind::Word))
            && self.kind_at(self.next + 1) == Some(TokenKind::Colon)
    }

    fn value(&mut self) -> Node {
        let token = self.tokens[self.next];
        if let TokenKind::Open(closer) = token.kind {
            let (span, elements) = self.brackets(closer);
            return collection(span, closer, elements);
        }
        let name = self.name();
        let value = match (token.kind, name.text.as_str(), self.dialect) {
            (TokenKind::Text | TokenKind::OpenText, ..) => Value::Text(name.text),
            (_, "true", _) => Value::Bool(true),
            (_, "false", _) => Value::Bool(false),
            (_, "None", Dialect::Ron) | (_, "null", Dialect::Json) => Value::Null,
            (_, word, _) if word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
                ron::number(word).unwrap_or(Value::Invalid)
            }
            _ => return self.variant(name),
        };
        Node { span: name.span, value }
    }

    fn variant(&mut self, name: Name) -> Node {
        let mut span = name.span;
        let mut payload = None;
        if self.dialect == Dialect::Ron && self.kind_at(self.next) == Some(TokenKind::Open(b')')) {
            let (brackets, mut elements) = self.brackets(b')');
            span = self.span(span.start(), brackets.end());
            payload = match elements[..] {
                [(None, _)] => elements.pop().map(|(_, only)| only),
                _ => Some(collection(brackets, b')', elements)),
            };
        }
        Node { span, value: Value::Variant(Arc::new(Variant { name, payload, declared: false })) }
    }

    /// Takes a word, or text in quotes.
    fn name(&mut self) -> Name {
        let token = self.tokens[self.next];
        self.next += 1;
        let written = &self.text[token.start..token.end];
        let text: CompactString = match token.kind {
            TokenKind::Text if written.starts_with('"') && !written.contains(['\\', '\r']) => {
                written[1..written.len() - 1].into()
            }
            TokenKind::Text => match self.dialect.parse(written, self.file, &mut Findings::default()) {
                Some(Node { value: Value::Text(text), .. }) => text,
                _ => written.trim_matches('"').into(),
            },
            TokenKind::OpenText => {
                self.unmatched.push(token.start);
                written.split_once('"').map_or(written, |(_, inside)| inside).into()
            }
            _ => written.strip_prefix("r#").unwrap_or(written).into(),
        };
        Name { text, span: self.span(token.start, token.end) }
    }

    fn brackets(&mut self, closer: u8) -> (Span, Elements) {
        let opener = self.tokens[self.next];
        self.next += 1;
        if self.open.len() == MAX_NESTING {
            self.next = self.tokens.len();
        }
        self.open.push(Bracket { closer, indent: opener.indent, spans_lines: false, is_indented: opener.indent > 0 });
        let mut elements = Vec::new();
        let is_closed = loop {
            let Some(&token) = self.tokens.get(self.next) else { break false };
            match token.kind {
                TokenKind::Close(closer) => match self.closes(token, closer) {
                    Closes::Innermost => {
                        self.next += 1;
                        break true;
                    }
                    Closes::Outer => break false,
                    Closes::Nothing => {
                        self.unmatched.push(token.start);
                        self.next += 1;
                    }
                },
                TokenKind::Comma | TokenKind::Colon => self.next += 1,
                _ if self.has_left(token) => break false,
                _ => {
                    if let Some(bracket) = self.open.last_mut().filter(|_| token.starts_line) {
                        bracket.spans_lines = true;
                        bracket.is_indented |= token.indent > bracket.indent;
                    }
                    elements.push(self.element());
                }
            }
        };
        self.open.pop();
        if !is_closed {
            self.unmatched.push(opener.start);
        }
        (self.span(opener.start, self.tokens[self.next - 1].end), elements)
    }

    fn element(&mut self) -> (Option<Name>, Node) {
        if !self.starts_key() {
            return (None, self.value());
        }
        let key = self.name();
        let colon = self.tokens[self.next];
        self.next += 1;
        if self.starts_value() && !self.starts_key() && !self.has_left(self.tokens[self.next]) {
            return (Some(key), self.value());
        }
        (Some(key), Node { span: self.span(colon.end, colon.end), value: Value::Invalid })
    }

    /// Whether `token` is indented too little to be inside the innermost bracket.
    fn has_left(&self, token: Token) -> bool {
        let [_, .., innermost] = self.open[..] else { return false };
        self.goes_by_indent && token.starts_line && innermost.is_indented && token.indent <= innermost.indent
    }

    /// Of the first line that starts at the next token or after it.
    fn next_indent(&mut self) -> Option<usize> {
        self.next_line = self.next_line.max(self.next);
        while !self.tokens.get(self.next_line)?.starts_line {
            self.next_line += 1;
        }
        Some(self.tokens[self.next_line].indent)
    }

    fn closes(&mut self, token: Token, closer: u8) -> Closes {
        if !self.goes_by_indent {
            return Closes::Innermost;
        }
        let next_indent = self.next_indent();
        let Some((innermost, outer)) = self.open.split_last() else { return Closes::Innermost };
        let goes_on = |bracket: &Bracket| bracket.spans_lines && next_indent > Some(bracket.indent);
        let is_outdented = token.starts_line && token.indent < innermost.indent && !outer.is_empty();
        if innermost.closer == closer && !is_outdented {
            return if goes_on(innermost) { Closes::Nothing } else { Closes::Innermost };
        }
        match outer.iter().rfind(|bracket| bracket.closer == closer) {
            Some(bracket) if is_outdented || !goes_on(bracket) => Closes::Outer,
            None if innermost.closer == closer => Closes::Innermost,
            _ => Closes::Nothing,
        }
    }
}

fn collection(span: Span, closer: u8, elements: Elements) -> Node {
    let is_list =
        closer == b']' || closer == b')' && !elements.is_empty() && elements.iter().all(|(key, _)| key.is_none());
    let value = if is_list {
        Value::List(elements.into_iter().map(|(_, node)| node).collect())
    } else {
        Value::Map(elements.into_iter().map(entry).collect())
    };
    Node { span, value }
}

/// Among keys, a word by itself is a key that has no value yet.
fn entry((key, node): (Option<Name>, Node)) -> Entry {
    let empty_at = |offset| Span::new(node.span.file(), offset, offset);
    let text = match (key, &node.value) {
        (Some(key), _) => return Entry { key, node },
        (None, Value::Text(text)) => text.clone(),
        (None, Value::Variant(variant)) if variant.payload.is_none() => variant.name.text.clone(),
        _ => return Entry { key: Name { text: "".into(), span: empty_at(node.span.start()) }, node },
    };
    Entry { key: Name { text, span: node.span }, node: Node { span: empty_at(node.span.end()), value: Value::Invalid } }
}
