//! JSON text to the tree.

use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::advice::{advise_on_characters, report_merge_conflict};
use crate::diagnostics::{Findings, codes};
use crate::tree::{Entry, FileId, MAX_NESTING, Name, Node, Span, Value};

const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    // These are read so that the error can say what is wrong with them.
    allow_non_finite_numbers: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_extended_string_escapes: false,
};

/// `None` for a file with nothing in it, or after reporting a syntax error.
pub fn parse(text: &str, file: FileId, findings: &mut Findings) -> Option<Node> {
    let too_deep = match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &DIALECT) {
        Ok(parsed) => match node(&parsed.value?, text, file, 1) {
            Ok(node) => return Some(node),
            Err(too_deep) => too_deep,
        },
        Err(error) if matches!(error.kind(), ParseErrorKind::NestingDepthExceeded) => span(file, error.range()),
        Err(error) => {
            if !report_merge_conflict(text, file, findings) {
                let message = super::lowercase_first(error.kind());
                advise_on_characters(findings.error(codes::SYNTAX, span(file, error.range()), message), text);
            }
            return None;
        }
    };
    findings.error(codes::LIMIT_EXCEEDED, too_deep, format!("values are nested more than {MAX_NESTING} deep"));
    None
}

fn span(file: FileId, range: Range) -> Span {
    Span::new(file, range.start, range.end)
}

/// Fails with the place where nesting passes the limit.
fn node(json: &ast::Value, text: &str, file: FileId, depth: usize) -> Result<Node, Span> {
    let here = span(file, json.range());
    if depth > MAX_NESTING {
        return Err(here);
    }
    let value = match json {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
        ast::Value::NumberLit(number) => Value::decimal(number.value).unwrap_or(Value::NotFinite),
        // A line break in a string is `\n`, however the file ends its lines.
        ast::Value::StringLit(_) if text[here.range()].contains("\r\n") => {
            let literal = text[here.range()].replace("\r\n", "\n");
            parse(&literal, file, &mut Findings::default()).map_or(Value::Invalid, |node| node.value)
        }
        ast::Value::StringLit(literal) => Value::Text(literal.value.as_ref().into()),
        ast::Value::Array(list) => {
            Value::List(list.elements.iter().map(|item| node(item, text, file, depth + 1)).collect::<Result<_, _>>()?)
        }
        ast::Value::Object(object) => {
            let entries = object.properties.iter().map(|property| {
                let key = Name { text: property.name.as_str().into(), span: span(file, property.name.range()) };
                node(&property.value, text, file, depth + 1).map(|node| Entry { key, node })
            });
            Value::Map(entries.collect::<Result<_, _>>()?)
        }
    };
    Ok(Node { span: here, value })
}
