//! Complete rows to the cells of a `TableRecord`.

use std::collections::VecDeque;

use foldhash::HashMap;
use fwc_runtime::format::{Link, Names};
use fwc_runtime::tables::format::{Cell as Stored, Run, Stop, TableRecord};

use super::Declarations;
use super::cell::{Cell, Content};
use super::layout::{Group, VariantData};
use crate::pipeline::{Context, KindId};
use crate::tree::Span;

pub struct Encoder<'a, 'cx> {
    cx: &'a mut Context<'cx>,
    rows: usize,
    cells: Vec<Stored>,
    /// Containers that have a position, and whose contents have none yet. Taking them in turn lays the tree out by level.
    waiting: VecDeque<(usize, Cell<'a>)>,
    text: String,
    text_runs: HashMap<&'a str, Run>,
    labels: Vec<String>,
    single_labels: HashMap<&'a str, u32>,
    group_labels: HashMap<*const Group, u32>,
    /// Each kind that has been referred to, and its position among the tables if it is one.
    kinds: HashMap<&'a str, (KindId, Option<usize>)>,
    points: Vec<[f64; 2]>,
    stops: Vec<Stop>,
}

impl<'a, 'cx> Encoder<'a, 'cx> {
    pub fn new(cx: &'a mut Context<'cx>, rows: usize) -> Self {
        Self {
            cx,
            rows,
            cells: vec![Stored::Absent; rows],
            waiting: VecDeque::new(),
            text: String::new(),
            text_runs: HashMap::default(),
            labels: Vec::new(),
            single_labels: HashMap::default(),
            group_labels: HashMap::default(),
            kinds: HashMap::default(),
            points: Vec::new(),
            stops: Vec::new(),
        }
    }

    pub fn context(&mut self) -> &mut Context<'cx> {
        self.cx
    }

    /// Rows must be given in order.
    pub fn row(&mut self, index: usize, row: Cell<'a>) {
        self.cells[index] = self.encode(row);
    }

    pub fn finish(mut self, layout: u64, names: Names) -> TableRecord {
        while let Some((position, cell)) = self.waiting.pop_front() {
            self.cells[position] = self.encode(cell);
        }
        let Self { rows, cells, text, labels, points, stops, .. } = self;
        TableRecord { layout, names, rows: rows as u32, cells, text, labels, points, stops }
    }

    fn encode(&mut self, cell: Cell<'a>) -> Stored {
        match cell.content {
            Content::Absent | Content::Null => Stored::Absent,
            Content::Bool(flag) => Stored::Bool(flag),
            Content::Integer(integer) => Stored::Whole(integer),
            Content::Number(number) => Stored::Number(number.as_f64().unwrap_or_default()),
            Content::Text(text) => self.text(text),
            Content::Translatable { text, key } => {
                let both = Run { start: self.text.len() as u32, count: (key.len() + text.len()) as u32 };
                self.text.extend([&key, text]);
                Stored::Translatable { both, key_length: key.len() as u32 }
            }
            Content::Choice { index, name } => Stored::Choice { index: index as u32, label: self.label(name) },
            Content::Reference { kind, id } => self.reference(kind, id, cell.span).unwrap_or(Stored::Absent),
            Content::Curve { points, .. } => Stored::Curve(append(&mut self.points, points)),
            Content::Gradient { stops, .. } => Stored::Gradient(append(&mut self.stops, stops)),
            Content::List(items) => Stored::List(self.children(items)),
            Content::Map(entries) => {
                let key = |text| Cell { content: Content::Text(text), span: cell.span };
                Stored::Map(self.children(entries.into_iter().flat_map(|(text, value)| [key(text), value])))
            }
            Content::Group { group, fields } => {
                let fields = self.children(fields);
                let names = || append(&mut self.labels, group.fields.keys().cloned()).start;
                let labels = *self.group_labels.entry(group).or_insert_with(names);
                if group.rest.is_some() {
                    Stored::OpenGroup { fields, labels }
                } else {
                    Stored::Group { fields, labels }
                }
            }
            Content::Variant { index, variant, data } => {
                let index = index as u32;
                let data = self.children([*data]).start;
                match variant.data {
                    VariantData::External(_) => Stored::Variant { index, label: self.label(&variant.name), data },
                    _ => Stored::Alternative { index, data },
                }
            }
        }
    }

    fn children(&mut self, children: impl IntoIterator<Item = Cell<'a>>) -> Run {
        let start = self.cells.len();
        for child in children {
            let stored = match child.content {
                Content::List(_) | Content::Map(_) | Content::Group { .. } | Content::Variant { .. } => {
                    self.waiting.push_back((self.cells.len(), child));
                    Stored::Absent
                }
                _ => self.encode(child),
            };
            self.cells.push(stored);
        }
        Run { start: start as u32, count: (self.cells.len() - start) as u32 }
    }

    fn text(&mut self, text: &'a str) -> Stored {
        Stored::Text(*self.text_runs.entry(text).or_insert_with(|| {
            let start = self.text.len() as u32;
            self.text.push_str(text);
            Run { start, count: text.len() as u32 }
        }))
    }

    fn label(&mut self, name: &'a str) -> u32 {
        *self.single_labels.entry(name).or_insert_with(|| append(&mut self.labels, [name.into()]).start)
    }

    /// `None` after reporting an unknown id.
    pub fn reference(&mut self, kind: &'a str, id: &str, at: Span) -> Option<Stored> {
        let registry = self.cx.registry();
        if !self.kinds.contains_key(kind) {
            let table = registry.declarations().iter().position(|declaration| declaration.table_name() == kind);
            self.kinds.insert(kind, (registry.named(kind)?, table));
        }
        let (kind, table) = self.kinds[kind];
        let index = self.cx.index_named(kind, id, at)? as u32;
        Some(match table {
            Some(table) => Stored::Row { table: Link::new(table), index },
            None => Stored::Definition { kind: self.label(registry.kind(kind).name()), index },
        })
    }
}

fn append<T>(array: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Run {
    let start = array.len();
    array.extend(items);
    Run { start: start as u32, count: (array.len() - start) as u32 }
}
