//! What reading a table relies on.

use std::ops::Range;

use super::v2::{ArchivedCell, ArchivedTableRecord};
use crate::bundle::verify::{Verified, Verifier, Verify, require};
use crate::tables::Table;

/// As in source files. It bounds any walk of a row.
const MAX_DEPTH: usize = 130;

impl Verify for ArchivedTableRecord {
    fn verify(&self, check: &Verifier) -> Verified {
        let rows = self.rows.to_native() as usize;
        require(self.names.fit(rows) && rows <= self.cells.len(), "its ids do not match its rows")?;

        // The first `claimed` cells have a parent. Each cell claims the next ones, so none is shared or its own ancestor.
        let mut claimed = rows;
        let mut level_end = rows;
        let mut depth = 0;
        for (position, cell) in self.cells.iter().enumerate() {
            if position == level_end {
                level_end = claimed;
                depth += 1;
            }
            require(position < claimed && depth < MAX_DEPTH, "its cells do not form a tree")?;
            if let Some(children) = children(cell) {
                require(children.start == claimed && children.end <= self.cells.len(), "its cells do not form a tree")?;
                claimed = children.end;
            }
            require(self.is_in_range(cell, check), "a cell is out of range")?;
        }

        let mut points = self.points.as_flattened().iter();
        require(points.all(|number| number.to_native().is_finite()), "a curve is not finite")?;
        let mut stops = self.stops.iter().flat_map(|stop| stop.linear_rgba.iter().chain([&stop.at]));
        require(stops.all(|number| number.to_native().is_finite()), "a gradient is not finite")
    }
}

fn children(cell: &ArchivedCell) -> Option<Range<usize>> {
    match cell {
        ArchivedCell::List(run)
        | ArchivedCell::Map(run)
        | ArchivedCell::Group { fields: run, .. }
        | ArchivedCell::OpenGroup { fields: run, .. } => Some(run.range()),
        ArchivedCell::Variant { data, .. } | ArchivedCell::Alternative { data, .. } => {
            let data = data.to_native() as usize;
            Some(data..data.saturating_add(1))
        }
        _ => None,
    }
}

impl ArchivedTableRecord {
    fn is_in_range(&self, cell: &ArchivedCell, check: &Verifier) -> bool {
        match cell {
            ArchivedCell::Number(number) => number.to_native().is_finite(),
            ArchivedCell::Text(run) => self.text.get(run.range()).is_some(),
            ArchivedCell::Translatable { both, key_length } => {
                self.text.get(both.range()).is_some_and(|both| both.is_char_boundary(key_length.to_native() as usize))
            }
            ArchivedCell::Choice { label, .. } | ArchivedCell::Variant { label, .. } => {
                (label.to_native() as usize) < self.labels.len()
            }
            ArchivedCell::Definition { kind, index } => {
                let kind = self.labels.get(kind.to_native() as usize);
                kind.is_some_and(|kind| (index.to_native() as usize) < check.count_named(kind))
            }
            ArchivedCell::Row { table, index } => {
                check.records::<Table>().get(table.index()).is_some_and(|table| *index < table.rows)
            }
            ArchivedCell::Curve(run) => self.points.get(run.range()).is_some_and(|points| !points.is_empty()),
            ArchivedCell::Gradient(run) => self.stops.get(run.range()).is_some_and(|stops| !stops.is_empty()),
            _ => true,
        }
    }
}
