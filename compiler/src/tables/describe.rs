//! Tables as `fwc inspect` and `fwc diff` see them.

use fwc_runtime::Bundle;
use fwc_runtime::tables::format::Form;
use fwc_runtime::tables::{Table, Value};
use serde_json::{Value as Json, json};

use super::CUSTOM_FIELD;
use crate::kinds::BUILT_IN;

/// Each table that has rows of its own, with their ids.
pub fn row_ids(bundle: &Bundle) -> impl Iterator<Item = (String, Vec<String>)> {
    let own = bundle.all::<Table>().filter(|table| !table.id().ends_with(&format!(".{CUSTOM_FIELD}")));
    own.map(|table| (table.id().into(), table.rows().map(|row| row.id().into()).collect()))
}

pub fn describe_row(bundle: &Bundle, table: &str, id: &str) -> Option<Json> {
    let table: Table = bundle.lookup(table).ok()?;
    Some(describe(bundle, table.lookup(id).ok()?))
}

fn describe(bundle: &Bundle, value: Value) -> Json {
    match value.form() {
        Form::Absent => Json::Null,
        Form::Bool(flag) => json!(flag),
        Form::Whole(whole) => json!(whole),
        Form::Number(number) => json!(number),
        Form::Text(text) => json!(text),
        Form::Definition { kind, index } => {
            json!(BUILT_IN.named(kind).and_then(|kind| BUILT_IN.kind(kind).id_at(bundle, index)))
        }
        Form::Curve(curve) => json!(curve.points().collect::<Vec<_>>()),
        Form::Gradient(gradient) => json!(gradient.stops().collect::<Vec<_>>()),
        Form::List(items) => items.iter().map(|item| describe(bundle, item)).collect(),
        Form::Named(fields) => fields.into_iter().map(|(name, field)| (name, describe(bundle, field))).collect(),
    }
}
