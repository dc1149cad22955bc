//! The text of one cell as a value of its column's shape. Nothing ambiguous is guessed.

use compact_str::CompactString;

use super::headings::{Headings, find_name};
use super::numbers::{self, DECIMAL_MARKS, KEPT_DIGITS};
use crate::diagnostics::{Code, Finding, Findings, codes};
use crate::shape::{Shape, ShapeId, Shapes};
use crate::syntax::grid::{Cell, Content, Row, cell_in};
use crate::syntax::ron;
use crate::tree::{Node, Value};

/// Commas and semicolons already mean too much.
const ITEM_SEPARATOR: char = '|';
const KEY_SEPARATOR: char = ':';
const FORMAT_AS_TEXT: &str = "format the column as text, and enter the value again";

pub struct CellReader<'a> {
    shapes: &'a Shapes,
    pub findings: &'a mut Findings,
    /// The sheet's decimal mark, where its numbers prove one.
    decimal_mark: Option<char>,
    is_comma_separated: bool,
    /// No spreadsheet has rounded the numbers that are written as text: one has more digits than it would keep.
    keeps_every_digit: bool,
}

/// What a message needs to know about a cell's row and column.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub heading: &'a str,
    pub id: &'a str,
    /// Whether the row extends or patches another.
    pub inherits: &'a dyn Fn() -> bool,
}

impl<'a> CellReader<'a> {
    /// It looks through all the `rows`: a number such as `2,5` settles how to read another such as `1,250`.
    pub fn new(
        shapes: &'a Shapes,
        headings: &Headings,
        rows: &[Row],
        delimiter: Option<char>,
        findings: &'a mut Findings,
    ) -> Self {
        let mut proves_point = false;
        let mut proves_comma = false;
        // A workbook's text cells are as they were typed.
        let mut keeps_every_digit = delimiter.is_none();
        for (column, shape) in headings.columns.iter().filter(|(_, shape)| holds_numbers(shapes, *shape, 0)) {
            let is_list = matches!(shapes.only_choice(*shape), Shape::List { .. });
            for cell in rows.iter().filter_map(|row| cell_in(row, *column)).filter(|cell| cell.content == Content::Text)
            {
                // A list with no separator may have been written with commas, which proves nothing.
                if is_list && !cell.text.contains([ITEM_SEPARATOR, KEY_SEPARATOR]) || cell.text.ends_with([')', ']']) {
                    continue;
                }
                for text in cell.text.split([ITEM_SEPARATOR, KEY_SEPARATOR]) {
                    keeps_every_digit |= text.len() > KEPT_DIGITS && numbers::significant_digits(text) > KEPT_DIGITS;
                    if !proves_point && text.contains('.')
                        || !proves_comma && text.contains(',')
                        || text.matches(DECIMAL_MARKS).count() > 1
                    {
                        let [point, comma] = numbers::readings(text).map(|reading| reading.is_some());
                        proves_point |= point && !comma;
                        proves_comma |= comma && !point;
                    }
                }
            }
        }
        let decimal_mark = (proves_point != proves_comma).then_some(if proves_comma { ',' } else { '.' });
        Self {
            shapes,
            findings,
            decimal_mark,
            is_comma_separated: delimiter == Some(',') && !proves_comma,
            keeps_every_digit,
        }
    }

    /// `None` after reporting a mistake.
    pub fn id(&mut self, cell: &Cell) -> Option<CompactString> {
        let label = Label { heading: "id", id: &cell.text, inherits: &|| false };
        self.is_intact(cell, label)?;
        self.text(cell, label)
    }

    /// `Invalid` after reporting a mistake.
    pub fn value(&mut self, cell: &Cell, shape: ShapeId, label: Label) -> Value {
        self.is_intact(cell, label).and_then(|()| self.read(cell, shape, label)).unwrap_or(Value::Invalid)
    }

    fn is_intact(&mut self, cell: &Cell, label: Label) -> Option<()> {
        match cell.content {
            Content::Text | Content::Number if !numbers::is_error_value(&cell.text) => return Some(()),
            Content::BadQuotes => return None,
            Content::NoResult => self
                .report(codes::DAMAGED_CELL, cell, label, "is a formula with no saved result")
                .help("open the workbook in a spreadsheet and save it, which works out every formula"),
            Content::Date => self
                .report(
                    codes::DAMAGED_CELL,
                    cell,
                    label,
                    "is a date or a time, which a spreadsheet makes of text such as `1-2`",
                )
                .help("format the column as numbers or as text, and enter the value again"),
            _ => self
                .report(codes::DAMAGED_CELL, cell, label, &format!("is the spreadsheet's error `{}`", cell.text))
                .help("mend the formula, and save the sheet again"),
        };
        None
    }

    fn report(&mut self, code: Code, cell: &Cell, label: Label, fault: &str) -> &mut Finding {
        self.findings.error(code, cell.span, format!("`{}` of row {:?} {fault}", label.heading, label.id))
    }

    fn refuse(&mut self, cell: &Cell, label: Label, expected: &str) -> Option<Value> {
        self.report(codes::WRONG_TYPE, cell, label, &format!("must be {expected}, but is {:?}", cell.text));
        None
    }

    fn read(&mut self, cell: &Cell, shape: ShapeId, label: Label) -> Option<Value> {
        let shapes = self.shapes;
        let text = cell.text.as_str();
        match shapes.only_choice(shape) {
            Shape::Enum(variants) if let Some(index) = find_name(text, variants.iter().map(|it| it.name.as_str())) => {
                Some(Value::Text(variants[index].name.as_str().into()))
            }
            Shape::Text { .. } if text == "None" && !(label.inherits)() => {
                self.report(codes::AMBIGUOUS_CELL, cell, label, "is `None`, but the row inherits nothing to clear")
                    .help("leave the cell empty for no value, or write \"None\" with its quotes for the word");
                None
            }
            _ if text == "None" => Some(Value::Null),
            Shape::Text { .. } => self.text(cell, label).map(Value::Text),
            Shape::Bool => match read_bool(text) {
                Some(flag) => Some(Value::Bool(flag)),
                None => self.refuse(cell, label, "TRUE or FALSE"),
            },
            Shape::Number(_) if is_call(text) => self.ron(cell, label),
            Shape::Number(range) => self.number(cell, range.whole, label),
            Shape::List { .. } if self.is_ron_list(text, shape) => self.ron(cell, label),
            Shape::List { first, rest, .. } => self.list(cell, first, *rest, label),
            Shape::Enum(_) if is_call(text) => self.ron(cell, label),
            Shape::Enum(_) => Some(Value::Text(cell.text.clone())),
            Shape::Struct(_) | Shape::Map { .. } if is_bracketed(text) => self.ron(cell, label),
            Shape::Struct(_) | Shape::Map { .. } => {
                self.report(codes::WRONG_TYPE, cell, label, &format!("holds several values, but is {text:?}")).help(
                    format!(
                        "give each a column, such as `{}.name`, or write them all as RON, between brackets",
                        label.heading
                    ),
                );
                None
            }
            Shape::Either(choices) => {
                let choice = choices.iter().max_by_key(|choice| self.suitability(text, **choice, 0))?;
                self.read(cell, *choice, label)
            }
            Shape::Null => self.refuse(cell, label, "`None`"),
            Shape::Free if numbers::is_number(text) => self.number(cell, false, label),
            Shape::Free if matches!(text, "TRUE" | "FALSE" | "true" | "false") => read_bool(text).map(Value::Bool),
            Shape::Free if is_bracketed(text) || text.starts_with('"') || is_variant_name(text) => {
                self.ron(cell, label)
            }
            Shape::Free => Some(Value::Text(cell.text.clone())),
        }
    }

    /// How well a cell's text suits one of a field's several shapes; higher is better.
    fn suitability(&self, text: &str, shape: ShapeId, depth: usize) -> u8 {
        let name = text.split('(').next().unwrap_or_default();
        match &self.shapes[shape] {
            Shape::Either(choices) if depth < 4 => {
                choices.iter().map(|it| self.suitability(text, *it, depth + 1)).max().unwrap_or(0)
            }
            Shape::Enum(variants) if find_name(name, variants.iter().map(|it| it.name.as_str())).is_some() => 7,
            Shape::Number(_) if numbers::is_number(text) || ["Const", "Times", "Plus"].contains(&name) => 6,
            Shape::Bool if read_bool(text).is_some() => 5,
            Shape::List { .. } if text.contains(ITEM_SEPARATOR) || self.is_ron_list(text, shape) => 5,
            Shape::Struct(_) | Shape::Map { .. } if text.starts_with(['(', '{']) => 5,
            Shape::Text { .. } => 4,
            Shape::Free => 3,
            Shape::Enum(_) => 2,
            Shape::Number(_) => 1,
            _ => 0,
        }
    }

    fn text(&mut self, cell: &Cell, label: Label) -> Option<CompactString> {
        if numbers::is_shortened(&cell.text) {
            return self.report_rounded(cell, label);
        }
        match (cell.content, cell.text.as_str()) {
            (Content::Number, text) if is_past_kept_digits(text) => self.report_rounded(cell, label),
            (_, "\"None\"") => Some("None".into()),
            _ => Some(cell.text.clone()),
        }
    }

    fn report_rounded<T>(&mut self, cell: &Cell, label: Label) -> Option<T> {
        let fault = format!("is {}, which a spreadsheet may have rounded", cell.text);
        self.report(codes::DAMAGED_CELL, cell, label, &fault).help(FORMAT_AS_TEXT);
        None
    }

    fn number(&mut self, cell: &Cell, is_whole: bool, label: Label) -> Option<Value> {
        let text = cell.text.as_str();
        if text.len() <= KEPT_DIGITS
            && let Ok(whole) = text.parse()
        {
            return Some(Value::integer(whole));
        }
        if cell.content == Content::Number {
            return if is_whole && is_past_kept_digits(text) {
                self.report_rounded(cell, label)
            } else {
                Value::decimal(text)
            };
        }
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let ends_in_lost_digits =
            digits > KEPT_DIGITS && (KEPT_DIGITS - 2..=KEPT_DIGITS).contains(&numbers::significant_digits(text));
        if is_whole && (numbers::is_shortened(text) || ends_in_lost_digits && !self.keeps_every_digit) {
            return self.report_rounded(cell, label);
        }

        if numbers::is_shortened_to_fit(text) {
            return self.report_rounded(cell, label);
        }

        let (meanings, advice) = match (numbers::readings(text), self.decimal_mark) {
            ([Some(only), None] | [None, Some(only)], _) => return Some(only),
            ([Some(same), _], _) if !text.contains(DECIMAL_MARKS) => return Some(same),
            ([Some(proven), _], Some('.')) | ([_, Some(proven)], Some(',')) => return Some(proven),
            // Spreadsheets that write a decimal comma separate their cells with semicolons.
            ([Some(point), _], None) if self.is_comma_separated && (is_whole || text.contains('.')) => {
                return Some(point);
            }
            ([Some(_), Some(_)], _) => {
                let (fraction, whole) = (text.replace(',', "."), text.replace(DECIMAL_MARKS, ""));
                (
                    format!("the fraction {fraction} or the whole number {whole}"),
                    format!("write {text}0 for the fraction or {whole} for the whole number"),
                )
            }
            _ if text.strip_suffix('%').is_some_and(numbers::is_number) => {
                ("a share of 1 or of 100".into(), "format the column as plain numbers".into())
            }
            _ if numbers::is_like_a_date(text) || text.bytes().all(|byte| byte == b'#') => {
                let fault = format!("is {text:?}, which a spreadsheet has made of a number");
                self.report(codes::DAMAGED_CELL, cell, label, &fault)
                    .help("format the column as plain numbers, and enter the value again");
                return None;
            }
            _ => return self.refuse(cell, label, "a number"),
        };
        self.report(codes::AMBIGUOUS_CELL, cell, label, &format!("is {text:?}, which could be {meanings}"))
            .help(advice);
        None
    }

    /// Text may well start with a bracket, so a list of text is RON only when a quote follows it.
    fn is_ron_list(&self, text: &str, list: ShapeId) -> bool {
        let Shape::List { first, rest, .. } = self.shapes.only_choice(list) else { return false };
        if first.is_empty() && matches!(self.shapes.only_choice(*rest), Shape::Text { .. }) {
            let is_quoted = text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['"', ']']));
            return is_quoted || is_edit(text);
        }
        let is_one_of_many =
            first.is_empty() && matches!(self.shapes.only_choice(*rest), Shape::Struct(_) | Shape::List { .. });
        text.starts_with('[') || is_edit(text) || text.starts_with('(') && !is_one_of_many
    }

    /// Items between `|`. An item that is itself a pair, such as a curve's key, has `:` between its halves.
    fn list(&mut self, cell: &Cell, first: &[ShapeId], rest: ShapeId, label: Label) -> Option<Value> {
        let text = cell.text.as_str();
        let part = |text: &str| Cell { text: text.trim().into(), ..cell.clone() };
        let is_one_fraction =
            self.decimal_mark == Some(',') && text.matches(',').count() == 1 && numbers::is_number(text);
        let is_pairs = matches!(self.shapes.only_choice(rest), Shape::List { .. });
        let is_plain =
            matches!(self.shapes.only_choice(*first.first().unwrap_or(&rest)), Shape::Number(_) | Shape::Text { .. })
                || !is_pairs && !is_bracketed(text);
        if is_plain && text.contains([',', ';', '\n']) && !text.contains(ITEM_SEPARATOR) && !is_one_fraction {
            self.report(
                codes::AMBIGUOUS_CELL,
                cell,
                label,
                &format!("is {text:?}, which could be one item or several"),
            )
            .help("put `|` between items; for one item, end it with `|`");
            return None;
        }

        let mut items = Vec::new();
        for (index, item) in text.strip_suffix(ITEM_SEPARATOR).unwrap_or(text).split(ITEM_SEPARATOR).enumerate() {
            let shape = *first.get(index).unwrap_or(&rest);
            let value = match self.shapes.only_choice(shape) {
                Shape::List { first, rest, .. } if !is_bracketed(item.trim()) => {
                    let Some((at, value)) = item.split_once(KEY_SEPARATOR) else {
                        let is_colour =
                            matches!(self.shapes.only_choice(*first.get(1).unwrap_or(rest)), Shape::Text { .. });
                        let example = if is_colour { "0: #ff8800 | 1: #000000" } else { "0: 1 | 10: 25" };
                        return self.refuse(cell, label, &format!("keys such as {example}"));
                    };
                    let mut half = |index: usize, text| {
                        let value = self.read(&part(text), *first.get(index).unwrap_or(rest), label);
                        Node { span: cell.span, value: value.unwrap_or(Value::Invalid) }
                    };
                    Some(Value::List([half(0, at), half(1, value)].into()))
                }
                Shape::Text { .. } => self.text(&part(item), label).map(Value::Text),
                _ => self.read(&part(item), shape, label),
            };
            items.push(Node { span: cell.span, value: value.unwrap_or(Value::Invalid) });
        }
        Some(Value::List(items.into()))
    }

    /// Everything in the cell is placed at the cell, since quoting makes its text differ from the file's.
    fn ron(&mut self, cell: &Cell, label: Label) -> Option<Value> {
        let mut findings = Findings::default();
        let node = ron::parse(&cell.text, cell.span.file(), &mut findings);
        for mut finding in findings.0 {
            let found = cell.text.get(finding.span.start()..).unwrap_or_default();
            if !found.is_empty() {
                finding.label = Some(format!("at `{}`", found.chars().take(20).collect::<String>()));
            }
            finding.help = finding.help.map(|help| help.replace("the file ends", "the cell ends"));
            finding.span = cell.span;
            finding.related.clear();
            self.findings.0.push(finding);
        }
        let mut node = node?;
        if let Some(number) = numbers::grouped_in_ron(&cell.text, self.decimal_mark, self.is_comma_separated) {
            self.report(codes::AMBIGUOUS_CELL, cell, label, &format!("has {number}, which could be a whole number with its thousands marked"))
                .help("between brackets, write numbers as RON does: no mark between thousands, a point before a fraction, and a space after each comma");
            return None;
        }
        node.move_spans(&|_| cell.span);
        Some(node.value)
    }
}

/// For a workbook's number.
fn is_past_kept_digits(text: &str) -> bool {
    text.trim_start_matches('-').split('.').next().is_some_and(|whole| whole.len() > KEPT_DIGITS)
}

/// `depth` bounds the search of a shape that holds itself.
fn holds_numbers(shapes: &Shapes, shape: ShapeId, depth: usize) -> bool {
    let inner = |shape: &ShapeId| depth < 4 && holds_numbers(shapes, *shape, depth + 1);
    match &shapes[shape] {
        Shape::Number(_) => true,
        Shape::List { first, rest, .. } => first.iter().chain([rest]).any(inner),
        Shape::Either(choices) => choices.iter().any(inner),
        _ => false,
    }
}

/// A CSV file has `TRUE` and `FALSE` in the spreadsheet's language.
fn read_bool(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" | "wahr" | "vrai" | "verdadero" | "verdadeiro" | "vero" | "waar" | "prawda" | "истина" => {
            Some(true)
        }
        "false" | "no" | "0" | "falsch" | "faux" | "falso" | "onwaar" | "fałsz" | "ложь" => Some(false),
        _ => None,
    }
}

fn is_variant_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_uppercase()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Such as `Burst(count: 3)`.
fn is_call(text: &str) -> bool {
    text.split_once('(').is_some_and(|(name, _)| is_variant_name(name.trim_end()))
}

/// Also one that is misspelt, which must not pass for text.
fn is_edit(text: &str) -> bool {
    text.split_once('(').is_some_and(|(name, _)| name.trim_end().eq_ignore_ascii_case("Edit"))
}

fn is_bracketed(text: &str) -> bool {
    text.starts_with(['(', '[', '{']) || is_call(text)
}
