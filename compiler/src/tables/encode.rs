//! Checked rows to the cells of a `TableRecord`.

use std::collections::VecDeque;

use foldhash::HashMap;
use fwc_runtime::format::{Link, Names};
use fwc_runtime::tables::format::{Cell, Run, Stop, TableRecord};
use serde::Deserialize;

use super::{Column, Declarations, Type, bake};
use crate::diagnostics::{Findings, codes};
use crate::pipeline::Context;
use crate::tree::{Node, Value};

pub struct Encoder<'a, 'cx> {
    cx: &'a mut Context<'cx>,
    rows: usize,
    cells: Vec<Cell>,
    /// Cells that have a position but no value yet. Filling them in turn lays the tree out by level.
    waiting: VecDeque<(usize, &'a Node, Wanted<'a>)>,
    text: String,
    labels: Vec<String>,
    label_runs: HashMap<Vec<&'a str>, u32>,
    points: Vec<[f64; 2]>,
    stops: Vec<Stop>,
}

enum Wanted<'a> {
    Row(&'a [Column]),
    Value(&'a Type),
}

impl<'a, 'cx> Encoder<'a, 'cx> {
    pub fn new(cx: &'a mut Context<'cx>, rows: usize) -> Self {
        let (waiting, text, labels, label_runs, points, stops) = Default::default();
        Self { cx, rows, cells: vec![Cell::Absent; rows], waiting, text, labels, label_runs, points, stops }
    }

    pub fn report(&mut self, findings: &Findings) {
        self.cx.findings().extend(findings);
    }

    pub fn row(&mut self, index: usize, row: &'a Node, columns: &'a [Column]) {
        self.waiting.push_back((index, row, Wanted::Row(columns)));
    }

    pub fn finish(mut self, layout: u64, names: Names) -> TableRecord {
        while let Some((position, node, wanted)) = self.waiting.pop_front() {
            let cell = match wanted {
                Wanted::Row(columns) => Some(self.group(node, columns)),
                Wanted::Value(of) => self.cell(node, of),
            };
            self.cells[position] = cell.unwrap_or(Cell::Absent);
        }
        let Self { rows, cells, text, labels, points, stops, .. } = self;
        TableRecord { layout, names, rows: rows as u32, cells, text, labels, points, stops }
    }

    /// `None` after a mistake that has been reported.
    fn cell(&mut self, node: &'a Node, of: &'a Type) -> Option<Cell> {
        Some(match of {
            Type::Bool => Cell::Bool(bool::deserialize(node).ok()?),
            Type::Number => Cell::Number(f64::deserialize(node).ok()?),
            Type::Whole => Cell::Whole(self.whole(node)?),
            Type::Text => self.text(<&str>::deserialize(node).ok()?),
            Type::Choice { choices, .. } => {
                let chosen = <&str>::deserialize(node).ok()?;
                let index = choices.iter().position(|choice| choice == chosen)?;
                Cell::Choice { index: index as u32, label: self.labels(vec![&choices[index]]) }
            }
            Type::Reference(kind) => self.reference(node, kind)?,
            Type::Curve { smooth } => {
                Cell::Curve(append(&mut self.points, bake::curve(node, *smooth, self.cx.findings())?))
            }
            Type::Gradient => Cell::Gradient(append(&mut self.stops, bake::gradient(node, self.cx.findings())?)),
            Type::Group { columns, .. } => self.group(node, columns),
            Type::List(item) => {
                let Value::List(items) = &node.value else { return None };
                let run = append(&mut self.cells, vec![Cell::Absent; items.len()]);
                self.waiting.extend(
                    (run.start as usize..)
                        .zip(items.iter())
                        .map(|(position, node)| (position, node, Wanted::Value(item))),
                );
                Cell::List(run)
            }
            Type::Map(value) => {
                let mut entries: Vec<_> = node.value.entries().iter().collect();
                entries.sort_by_key(|entry| &entry.key.text);
                let start = self.cells.len();
                for entry in entries {
                    let key = self.text(&entry.key.text);
                    self.cells.extend([key, Cell::Absent]);
                    self.waiting.push_back((self.cells.len() - 1, &entry.node, Wanted::Value(value)));
                }
                Cell::Map(Run { start: start as u32, count: (self.cells.len() - start) as u32 })
            }
        })
    }

    fn group(&mut self, node: &'a Node, columns: &'a [Column]) -> Cell {
        let fields = append(&mut self.cells, vec![Cell::Absent; columns.len()]);
        for (position, column) in (fields.start as usize..).zip(columns) {
            let written = node.value.entries().iter().find(|entry| entry.key.text == column.name);
            self.waiting.extend(written.map(|entry| (position, &entry.node, Wanted::Value(&column.value))));
        }
        Cell::Group { fields, labels: self.labels(columns.iter().map(|column| column.name.as_str()).collect()) }
    }

    fn whole(&mut self, node: &Node) -> Option<i64> {
        let Value::Number(number) = &node.value else { return None };
        // A default may be written as 3.0.
        let whole = number.as_i64().or_else(|| (number.as_f64()? as i128).try_into().ok());
        if whole.is_none() {
            self.cx.error(codes::OUT_OF_RANGE, node.span, format!("{number} does not fit in 64 bits"));
        }
        whole
    }

    fn text(&mut self, text: &str) -> Cell {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        Cell::Text(Run { start, count: text.len() as u32 })
    }

    fn labels(&mut self, names: Vec<&'a str>) -> u32 {
        *self
            .label_runs
            .entry(names)
            .or_insert_with_key(|names| append(&mut self.labels, names.iter().map(ToString::to_string).collect()).start)
    }

    fn reference(&mut self, node: &Node, kind: &'a str) -> Option<Cell> {
        let registry = self.cx.registry();
        let id = registry.named(kind)?;
        let index = self.cx.index_named(id, <&str>::deserialize(node).ok()?, node.span)? as u32;
        Some(match registry.declarations().iter().position(|declaration| declaration.table_name() == kind) {
            Some(table) => Cell::Row { table: Link::new(table), index },
            None => Cell::Definition { kind: self.labels(vec![registry.kind(id).name()]), index },
        })
    }
}

fn append<T>(array: &mut Vec<T>, items: Vec<T>) -> Run {
    let run = Run { start: array.len() as u32, count: items.len() as u32 };
    array.extend(items);
    run
}
