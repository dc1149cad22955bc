//! A table's rows as a spreadsheet saves them, read into the same tree as RON and JSON.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::cell_text::{Cell, Reader};
use super::{CSV_LAYOUT, Column, Declaration, Type};
use crate::diagnostics::{Findings, codes, suggest};
use crate::tree::{Entry, FileId, Name, Node, Span, Value};

/// The header may follow a title, notes, or Excel's `sep=;` line.
const MAX_ROWS_ABOVE_HEADER: usize = 20;

/// The field that a column fills.
struct Heading {
    path: Vec<String>,
    value: Type,
}

/// `None` for an empty file, or after reporting that the file has no header.
pub fn parse(text: &str, file: FileId, table: &Declaration, findings: &mut Findings) -> Option<Node> {
    let is_id = |cell: &Cell| plain(&cell.text) == "id";
    let found = [b',', b';', b'\t'].into_iter().filter_map(|delimiter| {
        let mut rows = rows(text, file, delimiter);
        let header = rows.by_ref().take(MAX_ROWS_ABOVE_HEADER).find(|row| row.iter().any(is_id))?;
        Some((delimiter, header, rows))
    });
    let Some((delimiter, header, rows)) =
        found.min_by_key(|(_, header, _)| (header[0].span.start(), std::cmp::Reverse(header.len())))
    else {
        if text.contains(char::is_alphanumeric) {
            findings
                .error(CSV_LAYOUT, Span::whole_file(file), "no column is headed `id`")
                .help("the first row names the fields, and one of them is the row's `id`");
        }
        return None;
    };
    let id_column = header.iter().position(is_id)?;
    let headings = read_headings(&header, id_column, table, findings);
    let rows: Vec<_> = rows.collect();
    // The reader takes the rest of the file as part of a cell whose quote is never closed.
    if let Some(last) = rows.last().and_then(|row| row.last())
        && let raw = &text[last.span.start()..]
        && raw.starts_with('"')
        && raw.matches('"').count() % 2 == 1
    {
        findings.error(codes::SYNTAX, last.span, "this quote is never closed");
        return None;
    }
    let typed_cells = rows
        .iter()
        .flat_map(|row| row.iter().zip(&headings))
        .filter_map(|(cell, heading)| Some((cell, &heading.as_ref()?.value)));
    let mut reader = Reader::new(delimiter, typed_cells, findings);

    let mut definitions = Vec::new();
    for row in &rows {
        let id = row.get(id_column).map_or(Cell { text: String::new(), span: row[0].span }, Cell::clone);
        let mut fields = Vec::new();
        for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            if header.get(column).is_none_or(|heading| heading.text.is_empty()) {
                let finding = reader.findings.error(
                    CSV_LAYOUT,
                    cell.span,
                    format!("{:?} is in a column with no heading", cell.text),
                );
                finding.help(format!(
                    "start the heading of a column of notes with `#`; a value that contains {:?} needs quotes",
                    char::from(delimiter)
                ));
            } else if let Some(heading) = &headings[column] {
                let value = reader.value(cell, &heading.value, (&header[column].text, &id.text));
                insert(&mut fields, &heading.path, Node { span: cell.span, value });
            }
        }
        if !(id.text.is_empty() && fields.is_empty()) {
            definitions.push(Entry {
                key: Name { text: id.text.into(), span: id.span },
                node: Node { span: id.span, value: Value::Map(fields.into()) },
            });
        }
    }
    let span = header[id_column].span;
    let kind = Entry {
        key: Name { text: table.name.text.clone(), span },
        node: Node { span, value: Value::Map(definitions.into()) },
    };
    Some(Node { span, value: Value::Map([kind].into()) })
}

/// The rows that have anything in them, with their cells trimmed.
fn rows(text: &str, file: FileId, delimiter: u8) -> impl Iterator<Item = Vec<Cell>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut read, mut buffer) = (0, vec![0; text.len() + 1]);
    let rows = std::iter::from_fn(move || {
        let (mut row, mut start, mut written) = (Vec::new(), read, 0);
        loop {
            let (result, consumed, produced) = reader.read_field(&text.as_bytes()[read..], &mut buffer[written..]);
            (read, written) = (read + consumed, written + produced);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::Field { record_end } => {
                    let raw = text[start..read].trim_start_matches('\n');
                    let from = read - raw.len();
                    let span = Span::new(
                        file,
                        from,
                        from + raw.strip_suffix([char::from(delimiter), '\n']).unwrap_or(raw).len(),
                    );
                    row.push(Cell { text: String::from_utf8_lossy(&buffer[..written]).trim().to_owned(), span });
                    (start, written) = (read, 0);
                    if record_end {
                        return Some(row);
                    }
                }
            }
        }
    });
    rows.filter(|row| row.iter().any(|cell| !cell.text.is_empty()))
}

/// `Top Speed`, `top-speed` and `TOP_SPEED` are one name.
pub fn plain(name: &str) -> String {
    name.chars().filter(|c| !c.is_whitespace() && !matches!(c, '_' | '-')).flat_map(char::to_lowercase).collect()
}

fn read_headings(
    header: &[Cell],
    id_column: usize,
    table: &Declaration,
    findings: &mut Findings,
) -> Vec<Option<Heading>> {
    let ids = || Type::List(Type::Text.into());
    let shared =
        [("id", Type::Text), ("extends", ids()), ("was", ids()), ("abstract", Type::Bool), ("patch", Type::Bool)];
    let shared = shared.map(|(name, value)| Column {
        name: name.into(),
        value,
        optional: true,
        default: None,
        default_bytes: 0,
        description: String::new(),
        span: table.name.span,
    });
    let row = Type::Group { name: None, columns: table.columns.iter().cloned().chain(shared).collect() };

    let mut headings: Vec<Option<Heading>> = Vec::new();
    for cell in header {
        let is_data = !cell.text.is_empty() && !cell.text.starts_with('#');
        let mut heading = is_data.then(|| read_heading(cell, &row, findings)).flatten();
        if let Some(earlier) = headings
            .iter()
            .position(|earlier| earlier.as_ref().zip(heading.as_ref()).is_some_and(|(a, b)| a.path == b.path))
        {
            findings
                .error(codes::DUPLICATE_KEY, cell.span, format!("two columns are headed {:?}", cell.text))
                .label("again here")
                .also(header[earlier].span, "first here");
            heading = None;
        }
        headings.push(heading);
    }
    headings[id_column] = None;
    headings
}

/// A dot steps into a group or a map: `engine.power`.
fn read_heading(cell: &Cell, row: &Type, findings: &mut Findings) -> Option<Heading> {
    let (mut path, mut value) = (Vec::new(), row);
    for step in cell.text.split('.').map(str::trim) {
        let columns = match value {
            Type::Map(inner) => {
                path.push(step.to_owned());
                value = inner;
                continue;
            }
            Type::Group { columns, .. } => &columns[..],
            _ => &[],
        };
        let exact = columns.iter().find(|column| column.name == step);
        let column =
            exact.or_else(|| columns.iter().find(|column| plain(&column.name) == plain(step))).or_else(|| {
                let names = || columns.iter().map(|column| column.name.as_str());
                let finding = findings.error(
                    codes::UNKNOWN_FIELD,
                    cell.span,
                    format!("the table has no field for the column {:?}", cell.text),
                );
                finding.suggest(step, names());
                let notes = "start the heading of a column of notes with `#`";
                finding.help = Some(finding.help.take().map_or(notes.into(), |known| format!("{known}; {notes}")));
                // Reading it as the field that was meant keeps each row from missing that field.
                let nearest = suggest::nearest(step, names())?;
                columns.iter().find(|column| column.name == nearest)
            })?;
        path.push(column.name.clone());
        value = &column.value;
    }
    if !Reader::can_read(value) {
        let help = "give each field of a group, or key of a map, a column such as `engine.power`; write lists of groups in RON or JSON";
        findings.error(CSV_LAYOUT, cell.span, format!("one cell cannot hold {:?}", cell.text)).help(help);
        return None;
    }
    Some(Heading { path, value: value.clone() })
}

fn insert(fields: &mut Vec<Entry>, path: &[String], node: Node) {
    let [name, rest @ ..] = path else { return };
    let key = Name { text: name.into(), span: node.span };
    if rest.is_empty() {
        return fields.push(Entry { key, node });
    }
    let position = fields.iter().position(|entry| entry.key.text == name).unwrap_or_else(|| {
        fields.push(Entry { key, node: Node { span: node.span, value: Value::Null } });
        fields.len() - 1
    });
    let mut inner = fields[position].node.value.entries().to_vec();
    insert(&mut inner, rest, node);
    fields[position].node.value = Value::Map(inner.into());
}
