//! RON text to the tree.

use std::sync::Arc;

use foldhash::HashMap;
use ron2::ast::{Expr, Ident, MapEntry, NumberKind, StructBody, StructField, TupleElement};
use ron2::error::ErrorKind;

use super::ron_advice::advise;
use super::ron_guard::{Guarded, Piece, guard};
use super::{Entry, FileId, MAX_NESTING, Name, Node, Span, Value, Variant};
use crate::diagnostics::{Findings, codes};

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
        Ok(document) => Some(reader.node(&document.value?)).filter(|_| !reader.findings.has_errors()),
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
        let mut message = error.kind().to_string();
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_lowercase();
        }
        let finding = self.findings.error(codes::SYNTAX, span, message);
        if at_end {
            finding.help("the file ends here, but a bracket or a quote is still open");
        } else {
            advise(finding, text, self.file);
        }
    }

    fn node(&mut self, expr: &Expr) -> Node {
        let span = self.span(expr.span());
        let value = match expr {
            Expr::Unit(_) => Value::Map(Arc::default()),
            Expr::Bool(flag) => Value::Bool(flag.value),
            Expr::Char(character) => Value::Text([character.value].into_iter().collect()),
            Expr::String(text) => Value::Text(text.value.as_str().into()),
            Expr::Number(number) => self.number(expr, span, &number.kind),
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

    fn number(&mut self, expr: &Expr, span: Span, kind: &NumberKind) -> Value {
        let written = &self.text[self.offset..][expr.span().start_offset..expr.span().end_offset];
        let value = if *kind == NumberKind::SpecialFloat {
            Some(Value::NotFinite)
        } else if let Ok(whole) = written.parse::<i64>() {
            Some(Value::Number(whole.into()))
        } else if *kind == NumberKind::Float || written.contains('.') {
            let plain = || written.trim_end_matches("f32").trim_end_matches("f64").replace('_', "").parse();
            written.parse().or_else(|_| plain()).ok().map(Value::float)
        } else {
            // A whole number with underscores, in another base, or past 63 bits.
            match ron2::ast::expr_to_value(expr) {
                Ok(ron2::Value::Number(ron2::value::Number::U64(whole))) => Some(Value::Number(whole.into())),
                Ok(ron2::Value::Number(number)) => Some(Value::float(number.into_f64())),
                _ => written.parse().ok().map(Value::float),
            }
        };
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
        Name { text: ident.name.trim_start_matches("r#").into(), span: self.span(&ident.span) }
    }

    fn key(&mut self, expr: &Expr) -> Name {
        let span = self.span(expr.span());
        if let Expr::String(text) = expr {
            return Name { text: text.value.as_str().into(), span };
        }
        self.findings
            .error(codes::SYNTAX, span, "a key between `{` and `}` must be in double quotes")
            .help("fields go between round brackets and need no quotes: `(name: 1)`");
        Name { text: "".into(), span }
    }
}
