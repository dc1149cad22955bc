//! A table is a tree of cells laid out level by level: the rows, then what each row holds, and so on.

use std::ops::Range;

use rkyv::{Archive, Serialize};

use super::Table;
use crate::bundle::link::Link;
use crate::bundle::section::Names;
use crate::bundle::verify::{Verified, Verifier, Verify, require};

/// As in source files. It bounds any walk of a row.
const MAX_DEPTH: usize = 130;

#[derive(Archive, Serialize)]
#[allow(missing_docs)]
pub struct TableRecord {
    /// A hash of the fields' names, order and types, and those of the tables that they refer to.
    pub layout: u64,
    pub names: Names,
    pub rows: u32,
    pub cells: Vec<Cell>,
    pub text: String,
    /// Names of fields, choices and kinds.
    pub labels: Vec<String>,
    /// The corners of curves, as `[x, y]`.
    pub points: Vec<[f64; 2]>,
    pub stops: Vec<Stop>,
}

#[derive(Archive, Serialize, Clone, Copy)]
#[allow(missing_docs)]
pub enum Cell {
    Absent,
    Bool(bool),
    Whole(i64),
    Number(f64),
    Text(Run),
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
    List(Run),
    /// Keys and values by turns, sorted by key.
    Map(Run),
    /// `labels` is the first field's label; the rest follow it.
    Group {
        fields: Run,
        labels: u32,
    },
}

/// Consecutive items of one of the record's arrays.
#[derive(Archive, Serialize, Clone, Copy)]
#[allow(missing_docs)]
pub struct Run {
    pub start: u32,
    pub count: u32,
}

#[derive(Archive, Serialize, Clone, Copy)]
#[allow(missing_docs)]
pub struct Stop {
    pub at: f32,
    pub linear_rgba: [f32; 4],
}

impl ArchivedRun {
    #[inline]
    pub(super) fn range(&self) -> Range<usize> {
        let start = self.start.to_native();
        start as usize..start.saturating_add(self.count.to_native()) as usize
    }
}

impl Verify for ArchivedTableRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let rows = self.rows.to_native() as usize;
        require(self.names.fit(rows) && rows <= self.cells.len(), "its ids do not match its rows")?;
        let label = |index: u32| self.labels.get(index as usize).ok_or("a label is missing");
        // `claimed` cells have a parent. Each claims the next ones, so none is shared or its own ancestor.
        let (mut claimed, mut level_end, mut depth) = (rows, rows, 0);
        for (position, cell) in self.cells.iter().enumerate() {
            if position == level_end {
                (level_end, depth) = (claimed, depth + 1);
            }
            require(position < claimed && depth < MAX_DEPTH, "its cells do not form a tree")?;
            let fits = match cell {
                ArchivedCell::Absent | ArchivedCell::Bool(_) | ArchivedCell::Whole(_) => true,
                ArchivedCell::Number(number) => number.to_native().is_finite(),
                ArchivedCell::Text(run) => self.text.get(run.range()).is_some(),
                ArchivedCell::Choice { label: name, .. } => label(name.to_native()).is_ok(),
                ArchivedCell::Definition { kind, index } => {
                    (index.to_native() as usize) < check.count_named(label(kind.to_native())?)
                }
                ArchivedCell::Row { table, index } => {
                    check.records::<Table>().get(table.index()).is_some_and(|table| *index < table.rows)
                }
                ArchivedCell::Curve(run) => self.points.get(run.range()).is_some_and(|points| !points.is_empty()),
                ArchivedCell::Gradient(run) => self.stops.get(run.range()).is_some_and(|stops| !stops.is_empty()),
                ArchivedCell::List(run) | ArchivedCell::Map(run) | ArchivedCell::Group { fields: run, .. } => {
                    let children = run.range();
                    std::mem::replace(&mut claimed, children.end) == children.start && children.end <= self.cells.len()
                }
            };
            require(fits, "a cell is out of range")?;
        }
        let stops = self.stops.iter().flat_map(|stop| stop.linear_rgba.iter().chain([&stop.at]));
        require(
            self.points.as_flattened().iter().all(|number| number.to_native().is_finite()),
            "a curve is not finite",
        )?;
        require(stops.into_iter().all(|number| number.to_native().is_finite()), "a gradient is not finite")
    }
}
