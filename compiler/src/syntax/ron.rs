//! RON text to the tree.

use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;
use ron2::ast::{Expr, Ident, MapEntry, NumberKind, StringExpr, StructBody, StructField, TupleElement};
use ron2::error::ErrorKind;

use super::advice::{advise_on_characters, advise_on_ron, report_merge_conflict};
use super::ron_guard::{Guarded, Piece, guard};
use crate::diagnostics::{Findings, codes};
use crate::tree::{Entry, FileId, MAX_NESTING, Name, Node, Span, Value, Variant};

/// `None` for a file with nothing in it, or after reporting a syntax error.
pub fn parse(text: &str, file: FileId, findings: &mut Findings) -> Option<Node> {
    let mut reader = Reader { text, file, findings, offset: 0, items: HashMap::default(), entries: HashMap::default() };
    let Guarded { text: mut rest, pieces, .. } =
        guard(text).map_err(|at| reader.too_deep(Span::new(file, at, at + 1))).ok()?;
    for piece in pieces {
        // A piece that does not parse is left in, since the first mistake may lie before it.
        if reader.read_piece(&rest, &piece).is_none() {
            break;
        }
        rest.to_mut().replace_range(piece.bytes.clone(), &" ".repeat(piece.bytes.len()));
    }
    reader.offset = 0;
    match ron2::ast::parse_document(&rest) {
        Ok(document) => {
            let tree = reader.node(&document.value?);
            if reader.findings.has_errors() { None } else { Some(tree) }
        }
        Err(error) => {
            reader.syntax_error(&error);
            None
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    file: FileId,
    findings: &'a mut Findings,
    /// Where the text that was given to the parser starts in the file.
    offset: usize,
    /// What the pieces of each long list or map held, by the offset of its bracket.
    items: HashMap<usize, Vec<Node>>,
    entries: HashMap<usize, Vec<Entry>>,
}

impl Reader<'_> {
    fn span(&self, span: &ron2::error::Span) -> Span {
        Span::new(self.file, self.offset + span.start_offset, self.offset + span.end_offset)
    }

    fn read_piece(&mut self, text: &str, Piece { bracket, bytes }: &Piece) -> Option<()> {
        let (open, close) = if text.as_bytes()[*bracket] == b'[' { ('[', ']') } else { ('{', '}') };
        let enclosed = format!("{open}{}{close}", &text[bytes.clone()]);
        self.offset = bytes.start - 1;
        match &ron2::ast::parse_document(&enclosed).ok()?.value? {
            Expr::Seq(list) => {
                let items: Vec<_> = list.items.iter().map(|item| self.node(&item.expr)).collect();
                self.items.entry(*bracket).or_default().extend(items);
            }
            Expr::Map(map) => {
                let entries: Vec<_> = map.entries.iter().map(|entry| self.entry(entry)).collect();
                self.entries.entry(*bracket).or_default().extend(entries);
            }
            _ => return None,
        }
        Some(())
    }

    fn entry(&mut self, entry: &MapEntry) -> Entry {
        Entry { key: self.key(&entry.key), node: self.node(&entry.value) }
    }

    fn too_deep(&mut self, at: Span) {
        self.findings.error(codes::LIMIT_EXCEEDED, at, format!("values are nested more than {MAX_NESTING} deep"));
    }

    fn syntax_error(&mut self, error: &ron2::error::Error) {
        let text = self.text;
        let mut span = self.span(error.span());
        let end = text.trim_end().len();
        let at_end = span.start() >= end || matches!(error.kind(), ErrorKind::Eof);
        if at_end {
            span = Span::new(self.file, end, end);
        }
        if matches!(error.kind(), ErrorKind::ExceededRecursionLimit) {
            return self.too_deep(span);
        }
        if report_merge_conflict(text, self.file, self.findings) {
            return;
        }
        let finding = self.findings.error(codes::SYNTAX, span, super::lowercase_first(error.kind()));
        if advise_on_characters(finding, text) {
            return;
        }
        if at_end {
            finding.help("the file ends here, but a bracket or a quote is still open");
        } else {
            advise_on_ron(finding, text);
        }
    }

    fn node(&mut self, expr: &Expr) -> Node {
        let span = self.span(expr.span());
        let value = match expr {
            Expr::Unit(_) => Value::Map(Arc::default()),
            Expr::Bool(flag) => Value::Bool(flag.value),
            Expr::Char(character) => Value::Text([character.value].into_iter().collect()),
            Expr::String(text) => Value::Text(string(text)),
            Expr::Number(number) => self.number(span, &number.kind),
            Expr::Option(option) => match &option.value {
                Some(some) => return self.node(&some.expr),
                None => Value::Null,
            },
            Expr::Seq(list) => {
                let earlier = self.items.remove(&span.start()).unwrap_or_default();
                Value::List(earlier.into_iter().chain(list.items.iter().map(|item| self.node(&item.expr))).collect())
            }
            Expr::Tuple(tuple) => self.tuple(&tuple.elements),
            Expr::AnonStruct(group) => self.fields(&group.fields),
            Expr::Map(map) => {
                let earlier = self.entries.remove(&span.start()).unwrap_or_default();
                Value::Map(earlier.into_iter().chain(map.entries.iter().map(|entry| self.entry(entry))).collect())
            }
            Expr::Struct(named) => {
                let payload = named.body.as_ref().map(|body| match body {
                    StructBody::Fields(body) => Node { span, value: self.fields(&body.fields) },
                    StructBody::Tuple(body) => match body.elements.as_slice() {
                        [only] => self.node(&only.expr),
                        elements => Node { span, value: self.tuple(elements) },
                    },
                });
                Value::Variant(Arc::new(Variant { name: self.name(&named.name), payload, declared: false }))
            }
            Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => {
                self.findings.error(codes::SYNTAX, span, "content has no byte strings").label("remove the `b`");
                Value::Invalid
            }
        };
        Node { span, value }
    }

    fn number(&mut self, span: Span, kind: &NumberKind) -> Value {
        let written = &self.text[span.range()];
        let value = if *kind == NumberKind::SpecialFloat { Some(Value::NotFinite) } else { number(written) };
        value.unwrap_or_else(|| {
            self.findings.error(codes::SYNTAX, span, format!("`{written}` is not a number"));
            Value::Invalid
        })
    }

    fn tuple(&mut self, elements: &[TupleElement]) -> Value {
        match elements {
            [] => Value::Map(Arc::default()),
            _ => Value::List(elements.iter().map(|element| self.node(&element.expr)).collect()),
        }
    }

    fn fields(&mut self, fields: &[StructField]) -> Value {
        Value::Map(
            fields.iter().map(|field| Entry { key: self.name(&field.name), node: self.node(&field.value) }).collect(),
        )
    }

    fn name(&self, ident: &Ident) -> Name {
        Name { text: ident.name.strip_prefix("r#").unwrap_or(&ident.name).into(), span: self.span(&ident.span) }
    }

    fn key(&mut self, expr: &Expr) -> Name {
        let span = self.span(expr.span());
        if let Expr::String(text) = expr {
            return Name { text: string(text), span };
        }
        self.findings
            .error(codes::SYNTAX, span, "a key between `{` and `}` must be in double quotes")
            .help("fields go between round brackets and need no quotes: `(name: 1)`");
        Name { text: "".into(), span }
    }
}

/// A line break in a string is `\n`, however the file ends its lines.
fn string(literal: &StringExpr) -> CompactString {
    if literal.raw.contains('\r')
        && let Ok(document) = ron2::ast::parse_document(&literal.raw.replace("\r\n", "\n"))
        && let Some(Expr::String(literal)) = document.value
    {
        return literal.value.into();
    }
    literal.value.as_str().into()
}

/// Any number that RON allows: with underscores, in another base, or with a suffix such as `u8` or `f32`.
pub(super) fn number(written: &str) -> Option<Value> {
    if let Some(plain) = Value::decimal(written) {
        return Some(plain);
    }
    let digits = written.split(['i', 'u']).next()?.replace('_', "").to_ascii_lowercase();
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if digits.trim_start_matches(['-', '+']).starts_with(prefix) {
            return i128::from_str_radix(&digits.replacen(prefix, "", 1), radix).ok().map(Value::integer);
        }
    }
    Value::decimal(digits.trim_end_matches("f32").trim_end_matches("f64"))
}
