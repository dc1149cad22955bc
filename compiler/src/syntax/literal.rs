//! A value to be written into a file, in whichever of RON and JSON that file is.

use super::Dialect;

/// A value that is longer is spread over several lines.
const MAX_WIDTH: usize = 100;

/// A value as an author would write it.
#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    /// `None` or `null`.
    None,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(serde_json::Number),
    /// Text in quotes.
    Text(String),
    /// `[1, 2]`
    List(Vec<Literal>),
    /// `(1, 2)`, which JSON writes as a list.
    Tuple(Vec<Literal>),
    /// `(mass: 1)`
    Fields(Vec<(String, Literal)>),
    /// `{ "fire": 1 }`
    Map(Vec<(String, Literal)>),
    /// `Auto`, or `Burst(count: 3)`.
    Variant(String, Option<Box<Literal>>),
    /// A value in the file's own dialect, to be written as it is. Its lines are indented from its first.
    Verbatim(String),
}

/// How the text around a value is laid out.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub dialect: Dialect,
    /// Of the line that the value starts on.
    pub indent: &'a str,
    /// One level of indentation.
    pub step: &'a str,
    pub line_ending: &'a str,
}

/// Brackets, and what is between them, each value after its key and colon if it has them.
struct Bracketed<'a> {
    open: String,
    elements: Vec<(String, &'a Literal)>,
    close: &'static str,
}

impl Literal {
    /// The value on one line.
    pub fn inline(&self, dialect: Dialect) -> String {
        let Bracketed { open, elements, close } = self.bracketed(dialect);
        let elements: Vec<_> = elements.iter().map(|(key, value)| format!("{key}{}", value.inline(dialect))).collect();
        let space = if close == "}" && !elements.is_empty() { " " } else { "" };
        format!("{open}{space}{}{space}{close}", elements.join(", "))
    }

    /// The value on one line if it fits, and otherwise with a line for each of its parts.
    pub(crate) fn laid_out(&self, layout: Layout) -> String {
        if let Self::Verbatim(text) = self {
            let lines: Vec<_> = text.lines().collect();
            return lines.join(&format!("{}{}", layout.line_ending, layout.indent));
        }
        let inline = self.inline(layout.dialect);
        let Bracketed { open, elements, close } = self.bracketed(layout.dialect);
        if layout.indent.len() + inline.len() <= MAX_WIDTH && !inline.contains('\n') || elements.is_empty() {
            return inline;
        }
        let Layout { indent, step, line_ending, .. } = layout;
        if let [(key, only)] = &elements[..]
            && key.is_empty()
        {
            return format!("{open}{}{close}", only.laid_out(layout));
        }
        let inner = Layout { indent: &format!("{indent}{step}"), ..layout };
        let line =
            |(key, value): &(String, &Self)| format!("{line_ending}{}{key}{}", inner.indent, value.laid_out(inner));
        let lines: Vec<_> = elements.iter().map(line).collect();
        let last_comma = if layout.dialect == Dialect::Ron { "," } else { "" };
        format!("{open}{}{last_comma}{line_ending}{indent}{close}", lines.join(","))
    }

    /// A plain value is all in `open`.
    fn bracketed(&self, dialect: Dialect) -> Bracketed<'_> {
        let is_ron = dialect == Dialect::Ron;
        let plain = |open: String| Bracketed { open, elements: Vec::new(), close: "" };
        match self {
            Self::None => plain(if is_ron { "None" } else { "null" }.into()),
            Self::Bool(flag) => plain(flag.to_string()),
            Self::Number(number) => plain(number.to_string()),
            Self::Text(text) => plain(dialect.quoted(text)),
            Self::Verbatim(text) => plain(text.clone()),
            Self::List(items) | Self::Tuple(items) => {
                let is_round = is_ron && matches!(self, Self::Tuple(_)) && items.len() > 1;
                let (open, close) = if is_round { ("(", ")") } else { ("[", "]") };
                Bracketed {
                    open: open.into(),
                    elements: items.iter().map(|item| (String::new(), item)).collect(),
                    close,
                }
            }
            Self::Fields(entries) | Self::Map(entries) => {
                let is_round = is_ron && matches!(self, Self::Fields(_)) && entries.iter().all(|(key, _)| is_name(key));
                let (open, close) = if is_round { ("(", ")") } else { ("{", "}") };
                let key = |key: &str| format!("{}: ", if is_round { key.into() } else { dialect.quoted(key) });
                let elements = entries.iter().map(|(name, value)| (key(name), value)).collect();
                Bracketed { open: open.into(), elements, close }
            }
            Self::Variant(name, None) if is_ron && is_name(name) => plain(name.clone()),
            Self::Variant(name, None) => plain(dialect.quoted(name)),
            Self::Variant(name, Some(inside)) if is_ron && is_name(name) => match inside.bracketed(dialect) {
                shared if shared.open == "(" => Bracketed { open: format!("{name}("), ..shared },
                _ => Bracketed { open: format!("{name}("), elements: vec![(String::new(), inside)], close: ")" },
            },
            Self::Variant(name, Some(inside)) => Bracketed {
                open: "{".into(),
                elements: vec![(format!("{}: ", dialect.quoted(name)), inside)],
                close: "}",
            },
        }
    }
}

/// Whether RON takes this as a field or a variant, with no quotes.
pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
