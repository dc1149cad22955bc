//! A table is a tree of cells, laid out level by level: the rows, then what each row holds, and so on.

use std::ops::Range;

use rkyv::{Archive, Serialize};

use super::v1;
use crate::bundle::link::Link;
use crate::bundle::section::Names;
use crate::tables::Table;

#[derive(Archive, Serialize)]
pub struct TableRecord {
    /// A hash of the fields' names, order and types, and those of the tables that they refer to.
    pub layout: u64,
    pub names: Names,
    pub rows: u32,
    pub cells: Vec<Cell>,
    /// Every text, end to end. Cells with equal texts share one.
    pub text: String,
    /// Names of fields, choices, variants and kinds.
    pub labels: Vec<String>,
    /// The corners of curves, as `[x, y]`.
    pub points: Vec<[f64; 2]>,
    pub stops: Vec<Stop>,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub enum Cell {
    Absent,
    Bool(bool),
    Whole(i64),
    Number(f64),
    Text(Run),
    /// An entry of an `enum`, or a variant with no data.
    Choice {
        index: u32,
        label: u32,
    },
    /// `kind` is the label of a built-in kind.
    Definition {
        kind: u32,
        index: u32,
    },
    Row {
        table: Link<Table>,
        index: u32,
    },
    Curve(Run),
    Gradient(Run),
    /// A list or a tuple.
    List(Run),
    /// Keys and values by turns, sorted by key.
    Map(Run),
    /// `labels` is the first field's label; the rest follow it.
    Group {
        fields: Run,
        labels: u32,
    },
    /// As `Group`, but the last of `fields` is a map of the fields that the schema does not name.
    OpenGroup {
        fields: Run,
        labels: u32,
    },
    /// A variant that is written under its name, with its data in the cell `data`.
    Variant {
        index: u32,
        label: u32,
        data: u32,
    },
    /// A variant that is written as its data alone.
    Alternative {
        index: u32,
        data: u32,
    },
    /// `both` holds the key that translations are listed under, and then the text.
    Translatable {
        both: Run,
        key_length: u32,
    },
}

/// Consecutive items of one of the record's arrays.
#[derive(Archive, Serialize, Clone, Copy)]
pub struct Run {
    pub start: u32,
    pub count: u32,
}

#[derive(Archive, Serialize, Clone, Copy)]
pub struct Stop {
    pub at: f32,
    pub linear_rgba: [f32; 4],
}

impl ArchivedRun {
    #[inline]
    pub(in crate::tables) fn range(&self) -> Range<usize> {
        let start = self.start.to_native();
        start as usize..start.saturating_add(self.count.to_native()) as usize
    }
}

impl From<v1::TableRecord> for TableRecord {
    fn from(old: v1::TableRecord) -> Self {
        let v1::TableRecord { layout, names, rows, cells, text, labels, points, stops } = old;
        let cells = cells.into_iter().map(Cell::from).collect();
        let stops = stops.into_iter().map(|v1::Stop { at, linear_rgba }| Stop { at, linear_rgba }).collect();
        Self { layout, names, rows, cells, text, labels, points, stops }
    }
}

impl From<v1::Cell> for Cell {
    fn from(old: v1::Cell) -> Self {
        let run = |v1::Run { start, count }| Run { start, count };
        match old {
            v1::Cell::Absent => Self::Absent,
            v1::Cell::Bool(flag) => Self::Bool(flag),
            v1::Cell::Whole(whole) => Self::Whole(whole),
            v1::Cell::Number(number) => Self::Number(number),
            v1::Cell::Text(text) => Self::Text(run(text)),
            v1::Cell::Choice { index, label } => Self::Choice { index, label },
            v1::Cell::Definition { kind, index } => Self::Definition { kind, index },
            v1::Cell::Row { table, index } => Self::Row { table: Link::new(table as usize), index },
            v1::Cell::Curve(points) => Self::Curve(run(points)),
            v1::Cell::Gradient(stops) => Self::Gradient(run(stops)),
            v1::Cell::List(items) => Self::List(run(items)),
            v1::Cell::Map(entries) => Self::Map(run(entries)),
            v1::Cell::Group { fields, labels } => Self::Group { fields: run(fields), labels },
        }
    }
}
