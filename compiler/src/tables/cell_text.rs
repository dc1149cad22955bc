//! The text of one CSV cell as a value of its column's type. Nothing ambiguous is guessed.

use super::csv::plain;
use super::{AMBIGUOUS_CELL, Type};
use crate::diagnostics::{Findings, codes};
use crate::tree::{Node, Span, Value};

/// Commas and semicolons already mean too much.
const ITEM_SEPARATOR: char = '|';
const KEY_SEPARATOR: char = ':';

#[derive(Debug, Clone)]
pub struct Cell {
    pub text: String,
    pub span: Span,
}

pub struct Reader<'a> {
    pub findings: &'a mut Findings,
    /// The file's decimal mark, where that is certain.
    decimal_mark: Option<char>,
    is_comma_separated: bool,
}

/// The number that a text is, with a point and with a comma as the decimal mark.
struct Readings([Option<Value>; 2]);

const MARKS: [char; 2] = ['.', ','];

impl<'a> Reader<'a> {
    /// `cells` are all the file's: one such as `2,5` settles how to read another such as `1,250`.
    pub fn new<'c>(
        delimiter: u8,
        cells: impl Iterator<Item = (&'c Cell, &'c Type)>,
        findings: &'a mut Findings,
    ) -> Self {
        let mut proven = [false; 2];
        let numeric = cells.filter(|(_, of)| match of {
            Type::List(item) => matches!(**item, Type::Whole | Type::Number),
            _ => matches!(of, Type::Whole | Type::Number | Type::Curve { .. } | Type::Gradient),
        });
        for text in numeric.flat_map(|(cell, _)| cell.text.split([ITEM_SEPARATOR, KEY_SEPARATOR])) {
            let [point, comma] = Readings::of(text).0.map(|reading| reading.is_some());
            proven = [proven[0] || point && !comma, proven[1] || comma && !point];
        }
        let decimal_mark = (proven[0] != proven[1]).then(|| MARKS[usize::from(proven[1])]);
        Self { findings, decimal_mark, is_comma_separated: delimiter == b',' && !proven[1] }
    }

    pub fn can_read(of: &Type) -> bool {
        match of {
            Type::Group { .. } | Type::Map(_) => false,
            Type::List(item) => !matches!(
                **item,
                Type::Group { .. } | Type::Map(_) | Type::List(_) | Type::Curve { .. } | Type::Gradient
            ),
            _ => true,
        }
    }

    /// `Invalid` after reporting a mistake.
    pub fn value(&mut self, cell: &Cell, of: &Type, name: (&str, &str)) -> Value {
        let text = cell.text.as_str();
        let part = |text: &str| Cell { text: text.trim().into(), span: cell.span };
        let node = |value| Node { span: cell.span, value };
        let items = text.split(ITEM_SEPARATOR);
        match of {
            Type::Whole | Type::Number => self.number(cell, name),
            Type::Bool => match text.to_lowercase().as_str() {
                "true" | "yes" | "1" => Value::Bool(true),
                "false" | "no" | "0" => Value::Bool(false),
                _ => self.refuse(cell, name, "TRUE or FALSE"),
            },
            Type::Choice { choices, .. } => {
                let alike: Vec<_> = choices.iter().filter(|choice| plain(choice) == plain(text)).collect();
                Value::Text(if let [only] = alike[..] { only.into() } else { text.into() })
            }
            Type::List(item) => Value::List(items.map(|text| node(self.value(&part(text), item, name))).collect()),
            Type::Curve { .. } | Type::Gradient => {
                let (second, example) = if matches!(of, Type::Gradient) {
                    (Type::Text, "keys such as 0: #ff8800 | 1: #000000")
                } else {
                    (Type::Number, "keys such as 0: 1 | 10: 25")
                };
                let Some(keys) = items.map(|key| key.split_once(KEY_SEPARATOR)).collect::<Option<Vec<_>>>() else {
                    return self.refuse(cell, name, example);
                };
                let mut key = |(at, value)| {
                    Value::List(
                        [node(self.number(&part(at), name)), node(self.value(&part(value), &second, name))].into(),
                    )
                };
                Value::List(keys.into_iter().map(|texts| node(key(texts))).collect())
            }
            Type::Text | Type::Reference(_) | Type::Group { .. } | Type::Map(_) => Value::Text(text.into()),
        }
    }

    fn refuse(&mut self, cell: &Cell, (heading, id): (&str, &str), expected: &str) -> Value {
        self.findings.error(
            codes::WRONG_TYPE,
            cell.span,
            format!("`{heading}` of row {id:?} must be {expected}, but is {:?}", cell.text),
        );
        Value::Invalid
    }

    fn number(&mut self, cell: &Cell, name: (&str, &str)) -> Value {
        let text = cell.text.as_str();
        let (meanings, advice) = match (Readings::of(text).0, self.decimal_mark) {
            ([Some(only), None] | [None, Some(only)], _) => return only,
            ([Some(same), _], _) if !text.contains(MARKS) => return same,
            ([Some(point), _], Some('.')) | ([_, Some(point)], Some(',')) => return point,
            // Spreadsheets that write a decimal comma separate their cells with semicolons.
            ([Some(point), _], None) if self.is_comma_separated && text.contains('.') => return point,
            ([Some(_), Some(_)], _) => {
                let (fraction, whole) = (text.replace(',', "."), text.replace(MARKS, ""));
                (
                    format!("the fraction {fraction} or the whole number {whole}"),
                    format!("write {text}0 for the fraction or {whole} for the whole number"),
                )
            }
            _ if text.strip_suffix('%').is_some_and(|number| Readings::of(number).0.iter().any(Option::is_some)) => {
                ("a share of 1 or of 100".into(), "format the column as plain numbers".into())
            }
            _ => return self.refuse(cell, name, "a number"),
        };
        self.findings
            .error(
                AMBIGUOUS_CELL,
                cell.span,
                format!("`{}` of row {:?} is {text:?}, which could be {meanings}", name.0, name.1),
            )
            .help(advice);
        Value::Invalid
    }
}

impl Readings {
    fn of(text: &str) -> Self {
        let text = text.trim().replace('\u{2212}', "-");
        Self([read_number(&text, '.', ','), read_number(&text, ',', '.')])
    }
}

/// Thousands may be set off by `other_mark`, a space or an apostrophe, but only in threes.
fn read_number(text: &str, decimal_mark: char, other_mark: char) -> Option<Value> {
    let (whole, fraction) =
        text.split_once(decimal_mark).map_or((text, None), |(whole, fraction)| (whole, Some(fraction)));
    let groups: Vec<_> =
        whole.split(|c: char| c == other_mark || c.is_whitespace() || matches!(c, '\'' | '’')).collect();
    if let [first, later @ ..] = &groups[..]
        && !later.is_empty()
    {
        let first = first.trim_start_matches(['-', '+']);
        let are_digits = |group: &&str| group.bytes().all(|digit| digit.is_ascii_digit());
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && later.iter().all(|group| group.len() == 3 && are_digits(group));
        is_grouped.then_some(())?;
    }
    let digits = groups.concat();
    match (fraction, digits.parse::<i64>()) {
        (None, Ok(whole)) => Some(Value::Number(whole.into())),
        (None, _) => digits.parse().ok().map(Value::float),
        (Some(fraction), _) => format!("{digits}.{fraction}").parse().ok().map(Value::float),
    }
}
