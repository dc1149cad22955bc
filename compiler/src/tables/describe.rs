//! Tables as `fwc inspect` and `fwc diff` see them.

use fwc_runtime::Bundle;
use fwc_runtime::tables::format::Form;
use fwc_runtime::tables::{Table, Value};
use serde_json::{Value as Json, json};

use crate::pipeline::{CUSTOM_FIELD, Registry};

/// Each table that has rows of its own, with their ids.
pub fn row_ids(bundle: &Bundle) -> impl Iterator<Item = (String, Vec<String>)> {
    let own = bundle.all::<Table>().filter(|table| !table.id().ends_with(&format!(".{CUSTOM_FIELD}")));
    own.map(|table| (table.id().into(), table.rows().map(|row| row.id().into()).collect()))
}

pub fn describe_row(bundle: &Bundle, built_in: &Registry, table: &str, id: &str) -> Option<Json> {
    let table: Table = bundle.lookup(table).ok()?;
    Some(describe(bundle, built_in, table.lookup(id).ok()?))
}

fn describe(bundle: &Bundle, built_in: &Registry, value: Value) -> Json {
    match value.form() {
        Form::Absent => Json::Null,
        Form::Bool(flag) => json!(flag),
        Form::Whole(whole) => json!(whole),
        Form::Number(number) => json!(number),
        Form::Text(text) => json!(text),
        Form::Definition { kind, index } => {
            json!(built_in.named(kind).and_then(|kind| built_in.kind(kind).id_at(bundle, index)))
        }
        Form::Curve(curve) => json!(curve.points().collect::<Vec<_>>()),
        Form::Gradient(gradient) => json!(gradient.stops().collect::<Vec<_>>()),
        Form::List(items) => items.iter().map(|item| describe(bundle, built_in, item)).collect(),
        Form::Named(fields) => {
            fields.into_iter().map(|(name, field)| (name, describe(bundle, built_in, field))).collect()
        }
    }
}
