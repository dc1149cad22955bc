//! Checks every row against its schema, and makes the one section that holds all the tables.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fwc_runtime::format::{Names, PackedSection, pack};
use fwc_runtime::tables::Table;
use fwc_runtime::tables::format::TableRecord;
use rayon::prelude::*;
use serde_json::Value as Json;

use super::complete::{Completer, Row};
use super::encode::Encoder;
use super::{Declaration, Declarations, Subject, violations};
use crate::diagnostics::{Findings, codes};
use crate::pipeline::{CUSTOM_FIELD, Context, Registry};
use crate::tree::{Node, Place, Span, Value};

/// Rows are completed this many at a time, so that only their cells stay in memory.
const ROWS_PER_BATCH: usize = 4096;

/// The extra fields of a definition that writes none.
pub static NO_FIELDS: LazyLock<Node> =
    LazyLock::new(|| Node { span: Span::whole_file(0), value: Value::Map([].into()) });

pub fn link(cx: &mut Context) -> Option<PackedSection> {
    let declarations = cx.registry().declarations();
    let first = declarations.first()?;
    let records: Vec<_> = declarations.iter().map(|declaration| record(declaration, cx)).collect::<Option<_>>()?;
    let names: Vec<_> = declarations.iter().map(|declaration| declaration.table_name()).collect();
    let section = pack::<Table>(Names::new(names.iter().map(String::as_str), std::iter::empty()), &records, ());
    if section.is_none() {
        cx.error(codes::LIMIT_EXCEEDED, first.name.span, "the tables alone would pass the limit of 2 GiB for a bundle");
    }
    section
}

fn record(declaration: &Declaration, cx: &mut Context) -> Option<TableRecord> {
    let registry = cx.registry();
    let (catalog, places) = cx.whole_kind(registry.named(&declaration.name.text)?);
    let mut encoder = Encoder::new(cx, places.len());
    for start in (0..places.len()).step_by(ROWS_PER_BATCH) {
        let batch = start..places.len().min(start + ROWS_PER_BATCH);
        let check = |index: usize| {
            let mut findings = Findings::default();
            let definition = places[index]?;
            let row = complete(declaration, &catalog.slots[index].id, definition, &mut findings);
            if let Some(row) = &row {
                violations::validate(declaration, &row.cell, &mut findings);
            }
            Some((index, row, findings.owned_by(definition.span())))
        };
        for (index, row, findings) in batch.into_par_iter().filter_map(check).collect::<Vec<_>>() {
            encoder.context().findings().extend(&findings);
            let Some(row) = row else { continue };
            for (kind, key) in row.key_references {
                encoder.reference(kind, &key.text, key.span);
            }
            encoder.row(index, row.cell);
        }
    }
    Some(encoder.finish(layout_hash(declaration, registry), catalog.names()))
}

/// The row of the definition `id`, with its defaults. `None` after reporting a mistake.
pub fn complete<'a>(
    declaration: &'a Declaration,
    id: &'a str,
    definition: Place<'a>,
    findings: &mut Findings,
) -> Option<Row<'a>> {
    complete_masked(declaration, id, definition, &[], findings)
}

/// As `complete`, with [`MASK`](super::MASK) in its texts' keys for each of `masked`, which are texts of the row itself.
pub fn complete_masked<'a>(
    declaration: &'a Declaration,
    id: &'a str,
    definition: Place<'a>,
    masked: &[&str],
    findings: &mut Findings,
) -> Option<Row<'a>> {
    let at = match declaration.subject {
        Subject::Table => definition,
        Subject::ExtraFields => definition.field(CUSTOM_FIELD),
    };
    Completer::new(declaration, id, at.span(), masked, findings).row(at.node().unwrap_or(&NO_FIELDS))
}

/// Gives `visit` the key, the source and the field's description of each `x-text` in one row. `None` when the row
/// has a mistake, which `link` reports.
pub fn visit_texts(
    declaration: &Declaration,
    id: &str,
    definition: Place,
    visit: &mut dyn FnMut(&str, &str, &str),
) -> Option<()> {
    complete(declaration, id, definition, &mut Findings::default())?.cell.visit_texts("", visit);
    Some(())
}

/// Covers the tables that it refers to, since their rows are read through its accessors.
pub fn layout_hash(declaration: &Declaration, registry: &Registry) -> u64 {
    let mut reached = BTreeMap::new();
    let mut waiting = vec![declaration];
    while let Some(next) = waiting.pop() {
        if let std::collections::btree_map::Entry::Vacant(entry) = reached.entry(next.table_name()) {
            entry.insert(next.layout.signature());
            let kinds = next.layout.referred_kinds.iter();
            waiting.extend(kinds.filter_map(|kind| registry.declaration(&kind.text, Subject::Table)));
        }
    }
    twox_hash::XxHash3_64::oneshot(Json::from_iter(reached).to_string().as_bytes())
}
