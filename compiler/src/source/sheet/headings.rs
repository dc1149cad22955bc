//! The header row as a tree of fields. A dot in a heading steps into a group, a map, a variant or a list.

use std::sync::Arc;

use compact_str::CompactString;

use super::cells::{CellReader, Label};
use super::is_id;
use crate::diagnostics::suggest::{self, plain};
use crate::diagnostics::{Findings, codes};
use crate::shape::{KindId, Shape, ShapeId, Shapes};
use crate::syntax::grid::{Cell, Row, cell_in};
use crate::tree::{Entry, MAX_NESTING, Name, Node, Span, Value, Variant, merge, overlaps};

const NOTES_HELP: &str = "start the heading of a column of notes with `#`";

pub struct Headings {
    pub header: Row,
    pub id_column: u32,
    /// The shape of each column that fills a field, in order.
    pub columns: Vec<(u32, ShapeId)>,
    numeric_columns: Vec<u32>,
    root: Branch,
}

/// A value that one column fills whole, or that several fill in parts.
#[derive(Default)]
struct Branch {
    column: Option<Column>,
    parts: Vec<(Step, Branch)>,
}

struct Column {
    index: u32,
    heading: CompactString,
    shape: ShapeId,
}

#[derive(Clone, PartialEq, Eq)]
enum Step {
    Key(CompactString),
    Variant(CompactString),
    /// `is_positional` when an empty cell would shift the meaning of those after it.
    Item {
        number: u32,
        is_positional: bool,
    },
}

/// Where a heading went wrong: at which step, and what could have stood there.
struct Misstep<'a> {
    depth: usize,
    known: Vec<&'a str>,
}

impl Headings {
    pub fn read(header: Row, shapes: &Shapes, kind: KindId, findings: &mut Findings) -> Self {
        let id = header.iter().find(|cell| is_id(cell));
        let mut headings = Self {
            header: header.clone(),
            id_column: id.map_or(0, |cell| cell.column),
            columns: Vec::new(),
            numeric_columns: Vec::new(),
            root: Branch::default(),
        };
        for cell in header.iter().filter(|cell| !cell.text.starts_with('#')) {
            let first = if is_id(cell) {
                Some(headings.id_column).filter(|first| *first != cell.column)
            } else {
                read_heading(cell, shapes, kind, findings)
                    .and_then(|(path, shape)| headings.add(cell, path, shape, shapes))
            };
            if let Some(first) = first.and_then(|column| cell_in(&header, column)) {
                findings
                    .error(codes::DUPLICATE_KEY, cell.span, format!("two columns are headed {:?}", cell.text))
                    .label("again here")
                    .also(first.span, "first here");
            }
        }
        headings
    }

    /// Gives the column that already fills this field, if one does.
    fn add(&mut self, cell: &Cell, path: Vec<Step>, shape: ShapeId, shapes: &Shapes) -> Option<u32> {
        let mut branch = &mut self.root;
        for step in path {
            let is_later_item = |other: &Step| matches!((other, &step), (Step::Item { number: a, .. }, Step::Item { number: b, .. }) if a > b);
            let position = branch.parts.iter().position(|(other, _)| *other == step || is_later_item(other));
            let position = position.unwrap_or(branch.parts.len());
            if branch.parts.get(position).is_none_or(|(other, _)| *other != step) {
                branch.parts.insert(position, (step, Branch::default()));
            }
            branch = &mut branch.parts[position].1;
        }
        if let Some(first) = &branch.column {
            return Some(first.index);
        }
        branch.column = Some(Column { index: cell.column, heading: cell.text.clone(), shape });
        self.columns.push((cell.column, shape));
        if matches!(shapes.only_choice(shape), Shape::Number(_)) {
            self.numeric_columns.push(cell.column);
        }
        None
    }

    pub fn id_span(&self) -> Span {
        cell_in(&self.header, self.id_column).unwrap_or(&self.header[0]).span
    }

    pub fn is_numeric(&self, column: u32) -> bool {
        self.numeric_columns.binary_search(&column).is_ok()
    }

    /// One row's fields. `None` when it fills none.
    pub fn fields(&self, row: &[Cell], id: &str, reader: &mut CellReader) -> Option<Node> {
        let is_filled = |name: &str| {
            let part = self.root.parts.iter().find(|(step, _)| matches!(step, Step::Key(key) if key == name));
            part.and_then(|(_, branch)| cell_in(row, branch.column.as_ref()?.index)).is_some()
        };
        self.root.value(&RowCells { row, id, inherits: &|| is_filled("extends") || is_filled("patch") }, reader)
    }
}

struct RowCells<'a> {
    row: &'a [Cell],
    id: &'a str,
    inherits: &'a dyn Fn() -> bool,
}

impl Branch {
    fn value(&self, cells: &RowCells, reader: &mut CellReader) -> Option<Node> {
        let whole = self.column.as_ref().and_then(|column| {
            let cell = cell_in(cells.row, column.index)?;
            let label = Label { heading: &column.heading, id: cells.id, inherits: cells.inherits };
            Some(Node { span: cell.span, value: reader.value(cell, column.shape, label) })
        });
        match (whole, self.parts_value(cells, reader)) {
            (Some(whole), Some(parts)) => Some(combine(whole, parts, reader.findings)),
            (whole, parts) => whole.or(parts),
        }
    }

    fn parts_value(&self, cells: &RowCells, reader: &mut CellReader) -> Option<Node> {
        if self.parts.is_empty() {
            return None;
        }
        let mut entries = Vec::with_capacity(self.parts.len());
        let mut items = Vec::new();
        let mut variants = Vec::new();
        for (nth, (step, branch)) in self.parts.iter().enumerate() {
            let Some(node) = branch.value(cells, reader) else { continue };
            let name = |text: &CompactString| Name { text: text.clone(), span: node.span };
            match step {
                Step::Key(key) => entries.push(Entry { key: name(key), node }),
                Step::Variant(variant) => {
                    let span = node.span;
                    let variant = Variant { name: name(variant), payload: Some(node), declared: true };
                    variants.push(Node { span, value: Value::Variant(Arc::new(variant)) });
                }
                // In an heir, filling only the second item looks like a change to that one, but would replace the list.
                Step::Item { is_positional, .. } if nth > items.len() && (*is_positional || (cells.inherits)()) => {
                    let message = format!("row {:?} leaves an earlier item of this list empty", cells.id);
                    reader
                        .findings
                        .error(codes::SHEET_LAYOUT, node.span, message)
                        .help("fill it in, or this one would take its place");
                    return Some(Node { span: node.span, value: Value::Invalid });
                }
                Step::Item { .. } => items.push(node),
            }
        }
        let map =
            entries.first().map(|first| first.node.span).map(|span| Node { span, value: Value::Map(entries.into()) });
        let list = items.first().map(|first| first.span).map(|span| Node { span, value: Value::List(items.into()) });
        map.into_iter().chain(list).chain(variants).reduce(|first, second| combine(first, second, reader.findings))
    }
}

/// Joins what two columns say of one value, as `delivery` and `delivery.Hitscan.max_range` may.
fn combine(first: Node, second: Node, findings: &mut Findings) -> Node {
    let mut clash = None;
    match (&first.value, &second.value) {
        (Value::Invalid, _) => return first,
        (_, Value::Invalid) => return second,
        (Value::Text(name), Value::Variant(variant)) if *name == variant.name.text => return second,
        (Value::Variant(a), Value::Variant(b)) if a.name.text == b.name.text && a.payload.is_none() => return second,
        (Value::Map(_), Value::Map(_)) => overlaps(&first, &second, &mut |a, b| clash = Some((a.span, b.span))),
        (Value::Variant(a), Value::Variant(b))
            if a.name.text == b.name.text && a.payload.as_ref().is_some_and(|it| matches!(it.value, Value::Map(_))) =>
        {
            overlaps(&first, &second, &mut |a, b| clash = Some((a.span, b.span)));
        }
        _ => clash = Some((first.span, second.span)),
    }
    let Some((earlier, later)) = clash else { return merge(&first, &second) };
    findings
        .error(codes::SHEET_LAYOUT, later, "two cells of this row fill the same field")
        .also(earlier, "this is the other")
        .help("leave one of them empty");
    Node { span: later, value: Value::Invalid }
}

/// What a heading alone says, as the fields of a definition. A key in it may be an id.
pub fn heading_tree(cell: &Cell, shapes: &Shapes, kind: KindId) -> Option<Node> {
    let (path, _) = read_heading(cell, shapes, kind, &mut Findings::default())?;
    let span = cell.span;
    let wrap = |node: Node, step: Step| {
        let value = match step {
            Step::Key(text) => Value::Map([Entry { key: Name { text, span }, node }].into()),
            Step::Variant(text) => {
                Value::Variant(Arc::new(Variant { name: Name { text, span }, payload: Some(node), declared: true }))
            }
            Step::Item { .. } => Value::List([node].into()),
        };
        Node { span, value }
    };
    Some(path.into_iter().rev().fold(Node { span, value: Value::Invalid }, wrap))
}

fn read_heading(cell: &Cell, shapes: &Shapes, kind: KindId, findings: &mut Findings) -> Option<(Vec<Step>, ShapeId)> {
    let mut is_quoted = false;
    let is_step = |c: char| {
        is_quoted ^= c == '"';
        c == '.' && !is_quoted
    };
    let mut words: Vec<_> = cell.text.split(is_step).map(|word| word.trim().trim_matches('"')).collect();
    if words.len() > MAX_NESTING {
        findings.error(codes::LIMIT_EXCEEDED, cell.span, format!("values are nested more than {MAX_NESTING} deep"));
        return None;
    }
    let kind = &shapes.kinds[kind];
    let Misstep { depth, known } = match follow(shapes, kind.definition, &words, 0) {
        Ok(found) => return Some(found),
        Err(misstep) => misstep,
    };
    let owner = if kind.is_table { "the table has".to_owned() } else { format!("`{}` have", kind.name) };
    let finding =
        findings.error(codes::UNKNOWN_FIELD, cell.span, format!("{owner} no field for the column {:?}", cell.text));
    finding.suggest(words[depth], known.iter().copied());
    finding.help = Some(finding.help.take().map_or(NOTES_HELP.into(), |known| format!("{known}; {NOTES_HELP}")));
    // Reading it as the field that was meant keeps each row from missing that field.
    words[depth] = suggest::nearest(words[depth], known)?;
    follow(shapes, kind.definition, &words, 0).ok()
}

/// The steps that `words[depth..]` take from `shape`, and the shape where they end.
fn follow<'a>(
    shapes: &'a Shapes,
    shape: ShapeId,
    words: &[&str],
    depth: usize,
) -> Result<(Vec<Step>, ShapeId), Misstep<'a>> {
    let Some(&word) = words.get(depth) else { return Ok((Vec::new(), shape)) };
    let mut next_depth = depth + 1;
    let (step, next) = match &shapes[shape] {
        Shape::Either(choices) => {
            let mut furthest = Misstep { depth, known: Vec::new() };
            for choice in choices {
                match follow(shapes, *choice, words, depth) {
                    Ok(found) => return Ok(found),
                    Err(misstep) if misstep.depth > furthest.depth => furthest = misstep,
                    Err(misstep) if misstep.depth == furthest.depth => furthest.known.extend(misstep.known),
                    Err(_) => {}
                }
            }
            return Err(furthest);
        }
        Shape::Struct(fields) => {
            let names = || fields.iter().map(|field| field.name.as_str());
            // A field's own name may hold a dot.
            let found = (depth + 1..=words.len())
                .find_map(|end| Some((find_name(&words[depth..end].join("."), names())?, end)));
            if found.is_none()
                && let Some(others) = crate::shape::field_named(fields, word)
            {
                let (mut steps, end) = follow(shapes, others.shape, words, next_depth)?;
                steps.insert(0, Step::Key(word.into()));
                return Ok((steps, end));
            }
            let (index, end) = found.ok_or_else(|| Misstep { depth, known: names().collect() })?;
            next_depth = end;
            (Step::Key(fields[index].name.as_str().into()), fields[index].shape)
        }
        Shape::Enum(variants) => {
            let with_values: Vec<_> = variants.iter().filter_map(|it| Some((it.name.as_str(), it.payload?))).collect();
            let names = || with_values.iter().map(|(name, _)| *name);
            let index = find_name(word, names()).ok_or_else(|| Misstep { depth, known: names().collect() })?;
            (Step::Variant(with_values[index].0.into()), with_values[index].1)
        }
        Shape::Map { values, .. } => {
            // So may an id.
            if matches!(shapes.only_choice(*values), Shape::Number(_) | Shape::Bool | Shape::Text { .. }) {
                next_depth = words.len();
            }
            (Step::Key(words[depth..next_depth].join(".").into()), *values)
        }
        Shape::List { first, rest, length, .. } if let Ok(number) = word.parse::<u32>() => {
            let item = match first.len() {
                0 => *rest,
                _ => *first.get((number as usize).saturating_sub(1)).unwrap_or(rest),
            };
            let is_positional = !first.is_empty()
                || length.start() == length.end()
                || matches!(shapes.only_choice(item), Shape::Number(_));
            (Step::Item { number, is_positional }, item)
        }
        Shape::Free => match word.parse() {
            Ok(number) => (Step::Item { number, is_positional: true }, shape),
            Err(_) => (Step::Key(word.into()), shape),
        },
        _ => return Err(Misstep { depth, known: Vec::new() }),
    };
    let (mut steps, end) = follow(shapes, next, words, next_depth)?;
    steps.insert(0, step);
    Ok((steps, end))
}

/// The position of `word` among `names`: as it is spelt, or else whatever its case and spacing.
pub fn find_name<'a>(word: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    names.clone().position(|name| name == word).or_else(|| {
        let wanted = plain(word);
        let mut alike = names.enumerate().filter(|(_, name)| plain(name) == wanted);
        let (index, _) = alike.next()?;
        alike.next().is_none().then_some(index)
    })
}
