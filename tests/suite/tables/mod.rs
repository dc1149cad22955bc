//! A game's own tables: the schemas that they accept, and what rows mean under them.

mod generated_enums;
mod meaning;
mod mistakes;
mod oracle;
mod rust_types;

use fwc_compiler::Build;
use fwc_tests::{built, compile_files};
use serde_json::Value;

/// Builds the table `t`, with `rows` as the inside of a RON map.
fn table(schema: &Value, rows: &str) -> Build {
    let mut schema = schema.clone();
    schema["x-fwc-table"] = "t".into();
    compile_files(&[
        ("content/t.schema.json", format!("{schema:#}")),
        ("content/t.ron", format!("(t: {{\n{rows}\n}})")),
    ])
}

/// A row as `fwc inspect` prints it.
#[track_caller]
fn row(build: &Build, table: &str, id: &str) -> Value {
    serde_json::from_str(&fwc_compiler::describe(&built(build), table, id).unwrap()).unwrap()
}
